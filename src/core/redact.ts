/**
 * How a text writes a secret next to its name. In `code` only a string or a comment can hold one, in `config` any
 * value is one, and in `prose` a bare value is one when it does not read as a word or an expression. In `shell`
 * any assigned word is one, but a command may follow it on the line.
 */
export type TextKind = "code" | "config" | "prose" | "shell";

export const MASK = "[redacted]";

// Only what can stand between the lines of a key, so that a lone marker in code takes nothing with it.
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,24}PRIVATE KEY(?: BLOCK)?-----(?:(?:\\[nr]|[\s"',+]|[A-Z][\w-]+: .*\n){1,40}[A-Za-z0-9+/=]{16,})+/g;
const KEY_MATERIAL = /(?<!\\)[A-Za-z0-9+/=]{16,}/g;

const ISSUED_TOKEN = new RegExp(
  String.raw`\b(?:${[
    "(?:AKIA|ASIA)[A-Z0-9]{16}",
    "gh[pousr]_[A-Za-z0-9]{30,}",
    String.raw`github_pat_\w{30,}`,
    String.raw`glpat-[\w-]{20,}`,
    "(?:npm|hf)_[A-Za-z0-9]{34,}",
    String.raw`sk-(?=[\w-]{0,60}[A-Za-z0-9]{20})[\w-]{20,}`,
    "[sr]k_(?:live|test)_[A-Za-z0-9]{16,}",
    String.raw`xox[abeprs]-[\w-]{10,}`,
    String.raw`AIza[\w-]{35}`,
    String.raw`eyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{8,}`,
  ].join("|")})`,
  "g",
);

/** Places where whatever follows is a secret. The first group is kept and the second is masked. */
const MARKED_VALUES = [
  /(:\/\/[^\s:/@'"`]{0,100}:)([^\s/@'"`]{1,200})(?=@)/g,
  /(\bB(?:earer|asic) |"auth": ?")((?=[\w.~+/-]{0,60}\d)[\w.~+/-]{16,}=*)/g,
  /(<(?:password|secret|token|apiKey)>)([^<\n]{1,500})(?=<\/)/gi,
];

const STRONG_NAME = "pass(?:word|wd|phrase)|secret|(?:api|access|secret|private|signing)[_.-]?key(?:_base)?";
/** To a lexer, a renderer or a `fetch` call, these are ordinary words with ordinary values. */
const WEAK_NAME = "token|credentials?|pass|pwd";

const IS_STRONG = new RegExp(STRONG_NAME, "i");

const NAMED_VALUE = new RegExp(
  String.raw`((${STRONG_NAME}|${WEAK_NAME})(?:["']\]?)?(?:: ?str(?:ing)?(?= ?=))?[ \t]{0,40}` +
    String.raw`(:=|=>|\|\||\?\?|[:=](?![=>:]))[ \t]{0,40}(?:[bru](?=["']))?)` +
    String.raw`(?:(["'\x60])([^"'\x60\n\\]{1,500})\4|([^\s"'\x60;&]{1,500}))`,
  "gi",
);

const CONFIG_NAME = `(?:${STRONG_NAME}|token|[_.-]pass|[_.-]pwd)`;
const CONFIG_VALUES = [
  // `name: value` to the end of the line, and a Dockerfile's `ENV NAME value`.
  String.raw`^((?:[ \t-]*[\w.-]{0,80}${CONFIG_NAME}[ \t]*[:=]|ENV \w{0,80}${CONFIG_NAME} )[ \t]*)([^\s"'#|>][^\n]*?)(?= #|$)`,
  // A Kubernetes variable, whose value is on the line after its name.
  String.raw`(name: \w{0,80}${CONFIG_NAME}\n[ \t]+value: ["']?)([^\n"']+)`,
].map((source) => new RegExp(source, "gim"));
const SHELL_VALUES = [
  // `name: value` in a here-document, the default in `${NAME:-value}`, and curl's `-u user:password`.
  String.raw`^([ \t-]*[\w.-]{0,80}${CONFIG_NAME}:[ \t]+)([^\s"'#|>][^\n]*?)(?= #|$)`,
  String.raw`(\$\{\w{0,80}${CONFIG_NAME}:?[-=])([^\s"'$}][^\n"'$}]{0,200})(?=\})`,
  String.raw`(\bcurl .{0,200}(?:-u|--user) ["']?[^\s:]{1,100}:)([^\s"';&|)]{1,200})`,
].map((source) => new RegExp(source, "gim"));
const VALUES_BY_KIND = { code: [], prose: [], config: CONFIG_VALUES, shell: SHELL_VALUES };
const CONFIG_BLOCK = new RegExp(String.raw`^(( *)[\w.-]{0,80}${CONFIG_NAME}: [|>][+-]?)((?:\n\2 +.*)+)`, "gim");

/** `$VAR`, `${…}`, `{{ … }}`, `<your key>` and the like stand for a secret without being one. */
const PLACEHOLDER = /^\$(?:[A-Z_]+$|[a-z_]+$|\()|^[%<{[(|>*]|\$\{|^(?:true|false|null|none|yes|no|read|write|inherit)$/;
/** A route, a header's name or a label: it talks of a secret, and is none. */
const MENTION = new RegExp(String.raw`^\.{0,2}/|^https?://|^\D*(?:${STRONG_NAME})\D*$`, "i");

/** Masks secret values. Line numbers and string delimiters stay, so redacted source parses as the original does. */
export function redact(text: string, kind: TextKind): string {
  let masked = text.replace(PRIVATE_KEY, (key) => key.replace(KEY_MATERIAL, MASK)).replace(ISSUED_TOKEN, MASK);
  for (const pattern of [...MARKED_VALUES, ...VALUES_BY_KIND[kind]]) {
    masked = masked.replace(pattern, (whole, lead: string, value: string) =>
      PLACEHOLDER.test(value) ? whole : lead + MASK,
    );
  }
  if (kind === "config" || kind === "shell") {
    masked = masked.replace(
      CONFIG_BLOCK,
      (_, lead: string, _indent, block: string) => lead + block.replace(/\S.*/g, MASK),
    );
  }
  return maskNamedValues(masked, kind);
}

interface NamedValue {
  name: string;
  sign: string;
  value: string;
  quote: string;
  /** The line up to the name. */
  before: string;
  /** The quote of the string that holds the name and its sign, if one does. */
  within: string | undefined;
}

function maskNamedValues(text: string, kind: TextKind): string {
  return text.replace(NAMED_VALUE, (whole, lead: string, name, sign, quote = "", quoted, bare, at: number) => {
    const before = text.slice(Math.max(0, at - 300), at).replace(/^.*\n/s, "");
    const found = { name, sign, value: quoted ?? bare, quote, before, within: openQuote(before + lead) };
    const isSecret = !PLACEHOLDER.test(found.value) && (quote ? isQuotedSecret : isBareSecret)(found, kind);
    // The bracket that closes `$(… --token=x)` is no part of the value.
    const closing = kind === "shell" && !quote ? (/\)+$/.exec(bare)?.[0] ?? "") : "";
    return isSecret ? `${lead}${quote}${MASK}${quote}${closing}` : whole;
  });
}

const isWeak = (name: string): boolean => !IS_STRONG.test(name);

const isOpaque = (value: string): boolean =>
  value.length >= 8 && /\d/.test(value) && !/[\s()[\]{}]|^\.{0,2}\//.test(value);

function isQuotedSecret({ name, sign, value, quote, before, within }: NamedValue, kind: TextKind): boolean {
  // In `"secret=" + value + "&"`, what looks like a quoted value is the code between two strings.
  if (quote === within) return false;
  if (kind === "shell" && (quote === "`" || (quote === '"' && value.startsWith("$")))) return false;
  if (isWeak(name)) return isOpaque(value);
  if (kind === "config" || kind === "shell") return true;
  const isTernary = sign === ":" && /\? *["'][^"']*$/.test(before);
  const isLabel = sign !== "=" && /\s/.test(value);
  return value.length >= 6 && !isTernary && !isLabel && !MENTION.test(value);
}

function isBareSecret({ name, sign, value, before, within }: NamedValue, kind: TextKind): boolean {
  if (kind === "shell" && /^[$-]/.test(value)) return false;
  if ((kind === "config" || kind === "shell") && sign === "=" && !/^pass$/i.test(name)) return true;
  const isText = kind !== "code" || within !== undefined || /(?:^|\s)(?:\/\/|#|\*) /.test(before);
  return isText && isOpaque(value);
}

/** The quote of the string that is open at the end of the start of a line, if one is. */
const openQuote = (line: string): string | undefined =>
  /["'`]/.exec(line.replace(/\\./g, "").replace(/(["'`]).*?\1/g, ""))?.[0];

const PASTED_VALUES = [
  // A line of an `.env` file, and a connection string of Azure's.
  /^([ \t>]*(?:export )?[A-Z\d_]{0,80}(?:PASS(?:WORD|WD|PHRASE)?|SECRET|TOKEN|(?:API|ACCESS|SECRET|PRIVATE|SIGNING)_?KEY)=["']?)([^\s"']+)/gm,
  /(\b(?:AccountKey|SharedAccessKey)=)([\w+/=]{16,})/g,
  // A label in prose or in Markdown, before a value with a digit in it.
  /(\b(?:password|passphrase|secret|(?:api|access|secret|private) (?:key|token))\*{0,2}(?::| is)\*{0,2} {1,4}`?)((?=[^\s`]{0,60}\d)[^\s`]{8,200})/gi,
  ...SHELL_VALUES.slice(-1),
];

/** For a chat or a document, into which people paste settings and commands amid their prose. */
export const redactPasted = (text: string): string =>
  redact(
    PASTED_VALUES.reduce(
      (masked, pattern) =>
        masked.replace(pattern, (whole, lead: string, value: string) =>
          PLACEHOLDER.test(value) ? whole : lead + MASK,
        ),
      text,
    ),
    "prose",
  );
