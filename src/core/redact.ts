/**
 * How a text writes a secret next to its name. In `code` only a string literal can be one, in `config` any
 * value is, and in `prose` a bare value is one when it does not read as a word or an expression.
 */
export type TextKind = "code" | "config" | "prose";

const MASK = "[redacted]";

const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,24}PRIVATE KEY(?: BLOCK)?-----)([^]{0,20000}?)(?=-----END |-----BEGIN |$)/g;
const KEY_MATERIAL = /[A-Za-z0-9+/]{16,}={0,2}/g;

const ISSUED_TOKEN = new RegExp(
  String.raw`\b(?:${[
    "(?:AKIA|ASIA)[A-Z0-9]{16}",
    "gh[pousr]_[A-Za-z0-9]{30,}",
    String.raw`github_pat_\w{30,}`,
    String.raw`glpat-[\w-]{20,}`,
    "(?:npm|hf)_[A-Za-z0-9]{34,}",
    String.raw`sk-(?=[\w-]{0,60}\d)[\w-]{20,}`,
    "[sr]k_(?:live|test)_[A-Za-z0-9]{16,}",
    String.raw`xox[abeprs]-[\w-]{10,}`,
    String.raw`AIza[\w-]{35}`,
    String.raw`eyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{8,}`,
  ].join("|")})`,
  "g",
);

const URL_PASSWORD = /(:\/\/[^\s:/@'"`]{0,100}:)([^\s/@'"`]{1,200})(?=@)/g;
const BEARER = /(\bBearer )((?=[\w.~+/-]{0,60}\d)[\w.~+/-]{20,}=*)/g;

const NAMED_VALUE =
  /((pass(?:word|wd|phrase)|secret|token|credentials?|(?:api|access|secret|private|signing)[_.-]?key)["']?(?:: ?str(?:ing)?(?= ?=))?[ \t]{0,40}(?::=|=>|[:=](?![=>:]))[ \t]{0,40})(?:(["'`])([^"'`\n\\]{1,500})\3|([^\s"'`]{1,500}))/gi;

/** `$VAR`, `${…}`, `{{ … }}`, `<your key>` and the like stand for a secret without being one. */
const PLACEHOLDER = /^[$%<{[(|*]|\$\{|^(?:true|false|null|none|yes|no|read|write|inherit)$/i;

function isSecret(name: string, value: string, quoted: boolean, kind: TextKind): boolean {
  if (PLACEHOLDER.test(value) || value.toLowerCase() === name.toLowerCase()) return false;
  if (kind === "config") return true;
  const opaque = value.length >= 8 && /\d/.test(value) && !/[\s()[\]{}]/.test(value);
  if (!quoted) return kind === "prose" && opaque;
  // To a lexer or a `fetch` call, "token" and "credentials" are ordinary words with ordinary values.
  if (/^(?:token|credential)/i.test(name)) return opaque;
  return value.length >= 6 && !/\s/.test(value);
}

/** Masks secret values. Line numbers and string delimiters stay, so redacted source parses as the original does. */
export function redact(text: string, kind: TextKind): string {
  return text
    .replace(PRIVATE_KEY, (_, begin: string, body: string) => begin + body.replace(KEY_MATERIAL, MASK))
    .replace(ISSUED_TOKEN, MASK)
    .replace(BEARER, `$1${MASK}`)
    .replace(URL_PASSWORD, (whole, lead: string, value: string) => (PLACEHOLDER.test(value) ? whole : lead + MASK))
    .replace(NAMED_VALUE, (whole, lead: string, name: string, quote = "", inQuotes?: string, bare?: string) =>
      isSecret(name, inQuotes ?? bare ?? "", quote !== "", kind) ? `${lead}${quote}${MASK}${quote}` : whole,
    );
}
