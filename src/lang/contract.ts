import type { SyntaxNode } from "./syntax.js";

export interface Parameter {
  name: string;
  /** As written. */
  type?: string | undefined;
  /** How a caller gives it. */
  passing: "position" | "name" | "either";
  isOptional: boolean;
  /** It takes all remaining arguments of its kind: `...rest`, `*args`, `**options`. */
  isRest: boolean;
}

/** What one declaration of a function, method or constructor asks of its callers. An overload is one more. */
export interface Declared {
  name: SyntaxNode;
  /** Without the receiver. */
  parameters: Parameter[];
  /** It declares a receiver, such as `self`, which a call through the type gives as its first argument. */
  hasReceiver?: boolean;
  /** Constructing the enclosing class calls it. */
  isConstructor?: boolean;
  /** As written. */
  returns?: string | undefined;
  isAsync?: boolean;
}

/** What one call or construction gives. */
export interface Invocation {
  /** The last name of the callee, on the line that its edge has. */
  name: SyntaxNode;
  positional: number;
  names: string[];
  /** Some arguments are spread, so their number is not known. */
  hasSpread: boolean;
}

/**
 * Reads contracts off the nodes of a syntax tree, as the language's extractor has it copied. Only changed files and
 * their callers are ever asked about, so none of this is stored with the facts.
 */
export interface ContractReader {
  /** Undefined for a node that declares nothing callable. */
  declared(node: SyntaxNode): Declared | undefined;
  /** Undefined for a node that is no call. */
  invocation(node: SyntaxNode): Invocation | undefined;
}
