/** A word or a sign. Line breaks and spaces are none, so layout plays no part. */
export interface Token {
  hash: number;
  /** `local` may be a local's name, `declared` surely is, and `called` is if it is declared nearby. */
  role?: "local" | "declared" | "called" | undefined;
}

/** FNV-1a. */
export function hashOf(text: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value;
}

const WORD_OR_SIGN = /[\w\u00c0-\uffff]+|[^\s"']/g;

export const textTokens = (line: string): Token[] =>
  (line.match(WORD_OR_SIGN) ?? []).map((it) => ({ hash: hashOf(it) }));

const STRING = String.raw`"(?:\\.|[^"\\]){0,500}"|'(?:\\.|[^'\\]){0,500}'|\x60[^\x60]{0,500}\x60`;
const NAME = String.raw`[A-Za-z_$\u00c0-\uffff][\w$\u00c0-\uffff]*`;
/** What formatters add and drop is left out: quotes, brackets around one thing, and separators. */
const SIGN = String.raw`\d\w*|[^\s;,(){}"'\x60\\]`;

const lexerWith = (comment: string) => ({
  pattern: new RegExp(`${comment}|(${STRING})|(${NAME})|(${SIGN})`, "g"),
  known: new Map<string, Token[]>(),
});
/** Versions of a file share most of their lines. With this many known, all are forgotten, which costs less than choosing. */
const MOST_KNOWN = 20_000;
const SLASHED = lexerWith(String.raw`//.*|/\*.*?(?:\*/|$)|^\*(?:[ /].*|$)`);
const HASHED = lexerWith("#(?!\\{).*");
const DASHED = lexerWith("--.*");
const HAS_HASH_COMMENTS = /\.(?:pyi?|rb|rake|gemspec|exs?|sh|bash)$/;

/** Any change may need the same import, so it says nothing of which one this is. */
const IMPORT = /^\s*(?:import\s|from \S+ import |use [\w:]|using [\w.]+;|#include)/;

const DECLARING = new Set("as const def for function let val var".split(" "));
const KEYWORDS = new Set([
  ...DECLARING,
  ...`and assert async await bool break case catch class continue default defer del delete do elif else elsif end enum
  except export extends false final finally float fn from fun func go if impl import in instanceof int interface is
  lambda match mut new nil not null number of or pass private pub public raise range return self static string struct
  super switch this throw true try type typeof undefined unless void when while with yield`.split(/\s+/),
]);

/** Reads the code of one line, without its comments. A hunk may start anywhere, so no line depends on another. */
export function codeReader(path: string): (line: string) => Token[] {
  const { pattern, known } = HAS_HASH_COMMENTS.test(path) ? HASHED : path.endsWith(".lua") ? DASHED : SLASHED;
  return (line) => {
    let tokens = known.get(line);
    if (tokens) return tokens;
    if (known.size >= MOST_KNOWN) known.clear();
    tokens = IMPORT.test(line) ? [] : lex(line.trim(), pattern);
    known.set(line, tokens);
    return tokens;
  };
}

function lex(code: string, pattern: RegExp): Token[] {
  const tokens: Token[] = [];
  let previous = "";
  // `matchAll` would copy the pattern for each line.
  for (let from = 0; ; ) {
    pattern.lastIndex = from;
    const match = pattern.exec(code);
    if (!match) return tokens;
    from = pattern.lastIndex;
    const { 0: whole, 1: string, 2: name, 3: sign } = match;
    if (sign) tokens.push({ hash: hashOf(sign), role: undefined });
    else if (name) tokens.push({ hash: hashOf(name), role: roleOf(name, previous, code, match.index) });
    else if (string) {
      // What is in braces may be interpolated.
      const parts = string.slice(1, -1).split(/\$?\{([^{}]*)\}/);
      tokens.push(
        ...parts.flatMap((it, at) => (at % 2 ? lex(it, pattern) : textTokens(it.replace(/\\(?=["'])/g, "")))),
      );
    }
    previous = whole;
  }
}

/** Members, types, constants and the names of arguments have none. */
function roleOf(name: string, previous: string, code: string, at: number): Token["role"] {
  const lead = code.slice(Math.max(0, at - 2), at);
  if (KEYWORDS.has(name) || (previous === "." && lead !== "..") || lead === "::" || lead === "->") return undefined;
  const next = code.slice(at + name.length, at + name.length + 3);
  if (DECLARING.has(previous) || next === " :=" || (at === 0 && next === " = ")) return "declared";
  if (next[0] === "(" || /^[A-Z]/.test(name)) return "called";
  return /^=[^=>\s]/.test(next) ? undefined : "local";
}
