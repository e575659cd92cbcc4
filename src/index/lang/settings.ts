import { createRequire } from "node:module";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import type * as Toml from "smol-toml";
import { remember } from "../../base/core/collections.js";
import { MASK } from "../../base/core/redact.js";
import type { View, ViewFile } from "../../base/core/view.js";
import type { Problem } from "./language.js";

export type Table = Readonly<Record<string, unknown>>;

/** What a JSON or TOML file says. One that does not parse says nothing, and has a problem. */
interface Settings {
  readonly table: Table;
  readonly problem?: Problem;
}

export const asTable = (value: unknown): Table => (typeof value === "object" && value !== null ? (value as Table) : {});

export const asText = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

/** The table that a dotted key leads to, or an empty one. */
export const tableAt = (table: unknown, key: string): Table =>
  key.split(".").reduce((outer, part) => asTable(outer[part]), asTable(table));

/** Every string in a value, in the order written. */
export const stringsIn = (value: unknown): string[] =>
  typeof value === "string" ? [value] : Object.values(asTable(value)).flatMap(stringsIn);

/** Views that are made from one another share their files, so an edit elsewhere parses nothing again. */
const known = new WeakMap<ViewFile, Settings>();

export function settingsIn(view: View, file: ViewFile | undefined): Settings {
  if (!file) return { table: {} };
  // Read each time, since a view may be recording what is read of it.
  const text = view.text(file);
  return remember(known, file, () => {
    const parsed = despiteMasks(text, file.language === "toml" ? parseToml : parseJson);
    return typeof parsed === "string"
      ? { table: {}, problem: { path: file.path, message: parsed } }
      : { table: parsed };
  });
}

/** Gives the table, or what is wrong with the text. */
export type Parser = (text: string) => Table | string;

const STAND_IN = 7_310_000_000;
const STAND_INS = /7310\d{6}/g;

/**
 * Where a value or a key has no quotes, a mask breaks the syntax, so the parser is given a number in its place.
 * Each has its own, since two masked keys would otherwise be one key that is given twice.
 */
function despiteMasks(text: string, parser: Parser): Table | string {
  if (!text.includes(MASK)) return parser(text);
  let next = STAND_IN;
  const withMasks = (value: unknown): unknown => {
    if (typeof value === "string") return value.replace(STAND_INS, (it) => (Number(it) < next ? MASK : it));
    if (Array.isArray(value)) return value.map(withMasks);
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withMasks(inner)]));
  };
  return withMasks(parser(text.replaceAll(MASK, () => String(next++)))) as Table | string;
}

export function parseJson(text: string): Table | string {
  const errors: ParseError[] = [];
  const json = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return asTable(json);
  const line = text.slice(0, first.offset).split("\n").length;
  return `not valid JSON (${printParseErrorCode(first.error)} on line ${line})`;
}

export function parseToml(text: string): Table | string {
  // Every hook loads the module rules, and those cannot wait for an `import()`.
  const toml: typeof Toml = createRequire(import.meta.url)("smol-toml");
  try {
    return toml.parse(text, { integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (!(error instanceof toml.TomlError)) throw error;
    return `not valid TOML (${/: (.*)/.exec(error.message)?.[1]} on line ${error.line})`;
  }
}
