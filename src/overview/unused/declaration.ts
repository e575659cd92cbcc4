import type { Facts } from "../../core/facts.js";
import { unpackSites } from "../../core/sites.js";
import type { CodeSymbol } from "../../graph/symbols.js";

/** Names that a language, its runtime or a test runner looks for. */
const CALLED_UNSEEN = new RegExp(
  `^(?:${[
    String.raw`_|_\w+_|__(?:construct|destruct|clone|invoke|[gs]et|isset|unset|call\w*|toString|sleep|wakeup|\w*serialize)`,
    "[Mm]ain|init|deinit|default|constructor|initialize\\w*|finalize|method_missing|respond_to_missing|inherited|included",
    String.raw`(?:read|write)(?:Object\w*|Resolve|Replace)|serialVersionUID|command_not_found_handle`,
    String.raw`(?:[Tt]est|Benchmark|Example|Fuzz|pytest_|set[Uu]p|tear[Dd]own)\w*`,
  ].join("|")})$`,
);
/** Methods that JavaScript and its hosts call on any object that has them. */
const PROTOCOL =
  /^(?:to[A-Z]\w*|valueOf|then|catch|finally|next|return|throw|get|set|has|apply|construct|ownKeys|\w+Property\w*|\w+PrototypeOf|handleEvent|start|pull|cancel|transform|flush|write|close|abort|fetch|alarm|(?:on|ng|webSocket)\w+)$/;
const BOUND_ELSEWHERE = /\b(?:override|abstract|virtual|extern|native|external|operator|partial|declare)\b/;
const ANNOTATION = /^\s*(?:@|#\[|\[\[?\w|\/\/(?:go:|export )|__attribute__)/;
const COMMENT = /^\s*(?:\/\/|\/?\*|#(?!\[|if|el|end|def|inc))/;
/** What comes before the name of a function that is a value, or that is put on another object. */
const HANDED_OVER = /(?:(?:[(=,:?&|!]|=>|\breturn|\bdefault|\bnew)\s*(?:async\s+)?(?:function\s*\*?|class)\s*|\.)$/;
const KINDS: ReadonlySet<string> = new Set(["function", "method", "class", "interface", "type", "enum", "variable"]);

/** One file's declarations, read for signs that something uses them without spelling their names. */
export class Declarations {
  readonly #facts: Facts;
  readonly #lines: string[];
  #callLines: number[] | undefined;

  constructor(facts: Facts, text: string) {
    this.#facts = facts;
    this.#lines = text.split("\n");
  }

  /** Its source, with the comment above it. */
  textOf({ line, endLine }: CodeSymbol): string {
    let start = line - 1;
    while (COMMENT.test(this.#lines[start - 1] ?? "")) start--;
    return this.#lines.slice(start, endLine).join("\n");
  }

  /** Whether the only way to it is by its name. */
  needsName(symbol: CodeSymbol, index: number): boolean {
    const { name, kind, signature, line, parent } = symbol;
    const { shapes, definitions, extensions = [] } = this.#facts;
    if (!KINDS.has(kind) || symbol.isTest || CALLED_UNSEEN.test(name) || BOUND_ELSEWHERE.test(signature)) return false;
    if (!/^#?[\p{L}\p{N}_]+[?!]?$/u.test(name) || this.#isAnnotated(line)) return false;
    // A base class can enrol its subclasses, and can call their methods.
    if (kind === "class" && shapes[index]?.bases) return false;
    if (extensions.some(({ bases, members }) => bases.length > 0 && Object.hasOwn(members, name))) return false;
    if (kind === "variable" && !this.#isInert(symbol)) return false;

    const owner = parent === undefined ? undefined : definitions[parent];
    if (owner && (owner.isTest || !["class", "function", "method", "namespace"].includes(owner.kind))) return false;
    if (owner && BOUND_ELSEWHERE.test(owner.signature.replace("abstract", ""))) return false;
    if (owner && parent !== undefined && !isPrivate(symbol)) {
      if (shapes[parent]?.bases || this.#isAnnotated(owner.line)) return false;
      if (kind === "method" && (owner.kind !== "class" || PROTOCOL.test(name))) return false;
    }
    const own = this.#lines[line - 1] ?? "";
    const before = own.slice(
      0,
      Math.max(0, own.search(new RegExp(`(?<![\\w$])${name.replace("?", "")}(?![\\w$])`, "u"))),
    );
    const above = this.#lines.findLast((text, at) => at < line - 1 && text.trim() !== "" && !COMMENT.test(text));
    return !before.includes("@") && !HANDED_OVER.test(`${above ?? ""}\n${before}`);
  }

  /** Looks above it, past comments and the arguments of a decorator, up to the end of what came before. */
  #isAnnotated(line: number): boolean {
    if (ANNOTATION.test(this.#lines[line - 1] ?? "")) return true;
    let open = 0;
    for (let at = line - 2; at >= 0; at--) {
      const text = this.#lines[at] ?? "";
      if (ANNOTATION.test(text)) return true;
      if (COMMENT.test(text) || text.trim() === "") continue;
      open += text.split(/[)\]]/).length - text.split(/[([]/).length;
      // In C and its kin, a return type may have a line to itself.
      if (open <= 0 && !/^\s*(?:static|private|public|export)\b[\w\s*]*$/.test(text)) return false;
    }
    return false;
  }

  /** Whether a variable could go with nothing else changing: it calls nothing, and numbers no neighbour. */
  #isInert({ line, endLine, parent }: CodeSymbol): boolean {
    this.#callLines ??= unpackSites(this.#facts.sites).flatMap((site) => (site.kind === "calls" ? site.line : []));
    const text = this.#lines.slice(line - 1, endLine).join("\n");
    const isPlain =
      parent === undefined && /^\S[^=,{[(]*=/.test(text) && !/\b(?:iota|await|require|import)\b/.test(text);
    return isPlain && !this.#callLines.some((at) => line <= at && at <= endLine);
  }
}

/** By a keyword or by syntax, so that not even a base class can call it. */
export const isPrivate = ({ name, signature }: CodeSymbol): boolean =>
  name.startsWith("#") || /\b(?:(?:file)?private|defp)\b/.test(signature) || /^__/.test(name);
