import type { Facts } from "../../base/core/facts.js";
import type { TextKind } from "../../base/core/redact.js";
import type { View, ViewFile } from "../../base/core/view.js";
import type { ContractReader } from "./contract.js";
import type { FormReader } from "./forms/reading.js";
import type { Paraphrase } from "./paraphrase.js";
import type { Scanned } from "./scan.js";
import type { Scope } from "./scope.js";
import type { SyntaxNode } from "./syntax.js";
import type { World } from "./world.js";
import type { Writes } from "./writes.js";

/** All that shared code knows of a language. */
export interface Language {
  readonly id: string;
  /** The name of its grammar in `wasm/`, if that is not its id. */
  readonly grammar?: string;
  readonly extensions: readonly string[];
  /** One line that defines `sample`, to check the grammar with. */
  readonly sample: string;
  /** For a language that is not code, how its text is redacted. Its files rank after source. */
  readonly textKind?: Exclude<TextKind, "code">;
  /** It is no code, but code depends on what it declares, as on a table or a message. */
  readonly isSchema?: boolean;
  /** A type implements an interface by having its methods, without saying so. */
  readonly isStructural?: boolean;
  /** Only an interface has subtypes. Any other base just lends its members. */
  readonly hasFinalClasses?: boolean;
  /** The files of one module share their top-level names, so no two may declare the same. */
  readonly hasPackageScope?: boolean;
  /** Without it, a changed signature's contract is `unknown`, and no call is checked against it. */
  contracts?(): Promise<ContractReader>;
  /** Without it, nothing that new code uses is called missing. Dialects share one function. */
  world?(): Promise<World>;
  /** Loaded on demand, because a query needs only the module rules. */
  extractor(): Promise<Extractor>;
  /** The key under which `View.inModule` finds the file, if that is not its path. */
  moduleKey?(path: string): string;
  /** Made once for a view, so it may keep what it reads. */
  modules(view: View): ModuleRules;
  /** The standard collections and the like, as exports, so that a type survives a trip through them. */
  library?(): Facts;
}

export interface Extractor {
  /** The unnamed tokens that `extract` looks at. The others are left out of the syntax tree. */
  readonly tokens: ReadonlySet<string>;
  /** The node types whose children `extract` never looks at. */
  readonly leaves: ReadonlySet<string>;
  /**
   * The node types and unnamed tokens that each add a path through a function, for its complexity. A name that is both
   * means the node type. They need not be among `tokens`.
   */
  readonly branches?: ReadonlySet<string>;
  /**
   * The node types, beside comments, that are text and so may hold a secret. Their children of other types, such as
   * interpolations, are code. Without it, the whole file is text.
   */
  readonly texts?: ReadonlySet<string>;
  /** What a node of those types is where it is no value: a quoted `name`, as of a module or a key, or plain `code`. */
  unlessValue?(node: SyntaxNode): "name" | "code" | undefined;
  /** Without it, no use is marked as a write. */
  readonly writes?: Writes;
  /** All that `prepare` blanks is text. Otherwise only the strings and comments in it are. */
  readonly blanksOnlyText?: boolean;
  /** Matches, with the flags `gm`, where a top-level declaration starts. Parsing starts afresh there after an error. */
  readonly declarationStart: RegExp;
  /**
   * Its grammar makes the same syntax tree from an edited one as from nothing. A scanner that leaves part of its state
   * unsaved does not, so this is set only where that has been tested.
   */
  readonly isEditable?: boolean;
  /** Gives the text that the grammar always reads in place of the source, keeping every offset. */
  prepare?(text: string): string;
  /** Gives the code in what `prepare` blanks. Its syntax tree is the last child of the root, as a `markup` node. */
  paraphrase?(text: string): Paraphrase;
  /** Respells valid syntax that the grammar lacks, keeping every offset. */
  respell?(text: string): string;
  /** Reads the text, once it is masked, in the place of a grammar. */
  scan?(text: string): Scanned;
  /** Without it, frameworks can read only its text. */
  readonly forms?: FormReader;
  extract(root: SyntaxNode, scope: Scope): void;
}

export interface Module {
  /** Tells it from every other module of the language. */
  readonly id: string;
  /** The files whose exports it has. A namespace package has none. */
  readonly files: readonly ViewFile[];
  /** A name means what any of its files exports, and not what the first does. */
  readonly isAmbiguous?: boolean;
}

export interface Problem {
  path: string;
  message: string;
}

export interface ModuleRules {
  /** `"library"` if the specifier leads out of the repository; undefined if it should be here and is not. */
  resolve(from: ViewFile, specifier: string): Module | "library" | undefined;
  /** The module that a member stands for when no file exports it. Its files have `name` as their module key. */
  submodule?(parent: Module, name: string): Module | undefined;
  /** The files whose exports give a free name its meaning, nearest first. */
  surroundings?(from: ViewFile, name: string): readonly ViewFile[];
  /** The imports that cannot be looked into, and that would supply a free name if they had it. */
  librariesFor?(from: ViewFile, name: string): readonly string[];
  /** The other files that are sure to share its top-level names, so that none may declare one of them again. */
  builtWith?(file: ViewFile): readonly ViewFile[];
  /** The exports that give a member of this name to the values of libraries, as a file sees them. */
  addedToLibrary?(from: ViewFile, name: string): readonly { file: ViewFile; key: string }[];
  /** Of several files that each give a name its meaning, the one that the usual build of a file has. */
  usualFor?(from: ViewFile, files: readonly ViewFile[]): ViewFile | undefined;
  /** The manifests that these rules cannot read, and go on without. */
  problems?(): Problem[];
  /** Whether a wildcard takes this name from a module that lists none. */
  wildcardTakes(name: string): boolean;
}
