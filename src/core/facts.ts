export type SymbolKind =
  "function" | "method" | "class" | "interface" | "type" | "enum" | "namespace" | "property" | "variable";

/** A named declaration in a blob. Together with a path it is a symbol. */
export interface Definition {
  name: string;
  /** The names of the enclosing definitions and its own, joined by dots. Unique within the blob. */
  qualifiedName: string;
  kind: SymbolKind;
  line: number;
  endLine: number;
  /** The declaration without its body, on one line. */
  signature: string;
  /** The first paragraph of its doc comment. */
  doc?: string;
  exported: boolean;
  /** The index of the enclosing definition. */
  parent?: number;
}

/** What one blob says by itself, as plain JSON. Nothing in it depends on a path or on another blob. */
export interface Facts {
  /** In source order. */
  definitions: Definition[];
  /** Each module that the blob imports or re-exports from, as written, once. */
  specifiers: string[];
  /** Where the grammar could not follow the source. Facts near these lines may be missing. */
  errorLines: number[];
}
