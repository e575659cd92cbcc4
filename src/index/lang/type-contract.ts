import type { SyntaxNode } from "./syntax.js";

/** A name as it is written, on the line that its site has. */
export interface Mention {
  name: string;
  line: number;
}

/** A type as one file tells it. Its names are resolved only when a use of it is judged. */
export type Written =
  | { kind: "unknown" }
  /** It has no fields, and no string is one: a number, `null`. */
  | { kind: "plain" }
  /** One string, or with no value any string. */
  | { kind: "text"; value?: string }
  | ({ kind: "named" } & Mention)
  | { kind: "object"; members: Member[]; isOpen: boolean }
  | { kind: "list"; of: Written }
  | { kind: "either" | "all"; parts: Written[] }
  /** A function that gives this type, and what one of this type gives. */
  | { kind: "function" | "returned"; of: Written }
  /** No more than this type. That bounds its strings, and says nothing of its fields. */
  | { kind: "within"; of: Written }
  | { kind: "partial" | "required" | "element"; of: Written }
  | { kind: "pick" | "omit" | "record"; of: Written; keys: Written }
  | { kind: "member"; of: Written; key: string }
  /** That of a variable or field, or of a function's parameter or result at a position. */
  | ({ kind: "value" | "parameter" | "result"; at: number } & Mention);

export interface Range {
  fewest: number;
  most: number;
}

export interface Member extends Mention {
  /** A literal, a match or a type that only promises to be like its owner may leave it out. */
  isOptional?: boolean;
  /** A subtype has to define it. */
  isAbstract?: boolean;
  /** It is an error unless a base has it. */
  isOverride?: boolean;
  isFinal?: boolean;
  /** How widely it is seen, which no override may narrow: 1 by subtypes, 2 by all. */
  access?: number;
  type?: Written | undefined;
  /** The type of a field, as its text has it. */
  spelling?: string | undefined;
  /** The types of its parameters, where an implementation has to have the same. */
  parameters?: string[] | undefined;
  returns?: string | undefined;
  /** How many arguments it takes, where an implementation may ignore some. */
  takes?: Range | undefined;
  /** It may ignore none, and has to take every call that its base takes. */
  takesAll?: boolean;
}

export interface Base {
  type: Written;
  /** A `class` may lend any member. An `interface` lends only its own defaults, and a `promise` lends nothing. */
  role: "class" | "interface" | "promise";
}

export interface TypeDeclaration extends Mention {
  /** A `record` is written as a literal, and a `part` gives members to a type that is declared elsewhere. */
  form: "class" | "interface" | "record" | "enum" | "alias" | "part";
  members: Member[];
  bases: Base[];
  /** It may leave members to its subtypes. */
  isAbstract?: boolean;
  /** It may have members that are not written here, from a macro or an index signature. */
  isOpen?: boolean;
  /** Only its own package can write a literal of it, or match it with no default. */
  isGuarded?: boolean;
  /** What an alias stands for. */
  aliased?: Written;
  typeParameters?: Range | undefined;
  lifetimes?: number;
}

/** A function, variable or field, for the types that it expects and gives. */
export interface ValueDeclaration extends Mention {
  parameters?: Written[];
  /** The last parameter takes all remaining arguments. */
  hasRest?: boolean;
  results?: Written[];
  type?: Written;
  /** All the keys of the literal that a constant holds, where that alone gives it its type. */
  keys?: string[];
  /** For a method that is declared apart from its type. */
  method?: { owner: string; member: Member };
}

export type TypeUse = { line: number } & (
  | {
      kind: "literal";
      type: Written;
      given: Mention[];
      /** A spread may give the rest, or the language does. */
      isOpen: boolean;
      /** Those that it gives whether or not the type has them, as an element does its children. */
      implied?: string[];
    }
  /** A field is taken from a value or a type by a name that is no site, as in a destructuring. */
  | { kind: "read"; type: Written; name: string }
  /** A literal or pattern that has every field, in order. */
  | { kind: "tuple"; type: Written; count: number }
  | { kind: "text"; type: Written; value: string }
  /** A value is used as an interface that its type need not name. */
  | { kind: "conversion"; type: Written; value: Written }
  /** It has no default. With `mayBeNarrowed`, earlier code can have ruled some members out. */
  | { kind: "match"; cases: Mention[]; mayBeNarrowed?: boolean }
  /** `lifetimes` is left out where they may be elided. */
  | { kind: "arguments"; name: string; count: number; lifetimes?: number | undefined }
);

/** What the types of a file ask of their users, and the places in it that have to fit some type. */
export interface TypeContracts {
  types: TypeDeclaration[];
  values: ValueDeclaration[];
  uses: TypeUse[];
}

export interface TypeReading extends TypeContracts {
  mention(node: SyntaxNode): Mention;
}

export interface TypeReader {
  /** Adds what one node declares or uses. */
  read(node: SyntaxNode, reading: TypeReading): void;
  /** Whether a whole file is held to no type. */
  skips?(languageId: string, text: string): boolean;
  /** The members that every object has. */
  readonly universal?: ReadonlySet<string>;
  /** Any file can give a type or an interface more members, in a `part` of its name. */
  readonly hasExtensions?: boolean;
  /** A class can have a base in the role of a `promise`, whose members need not be definitions. */
  readonly hasPromises?: boolean;
  /** A class that lacks an abstract member fails only when it is constructed. */
  readonly failsOnConstruction?: boolean;
}

export const UNKNOWN_TYPE: Written = { kind: "unknown" };

export const namedType = (name: SyntaxNode | undefined, { mention }: TypeReading): Written =>
  name ? { kind: "named", ...mention(name) } : UNKNOWN_TYPE;

export const exactly = (count: number): Range => ({ fewest: count, most: count });

export function enclosing(node: SyntaxNode, type: RegExp): SyntaxNode | undefined {
  let outer = node.parent;
  while (outer && !type.test(outer.type)) outer = outer.parent;
  return outer;
}

/** Where the grammar lost its way, members may be missing. */
export const hasError = (node: SyntaxNode | undefined): boolean =>
  node?.children.some((child) => child.type === "ERROR" || child.child("ERROR")) ?? false;
