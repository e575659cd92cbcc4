import { createRequire } from "node:module";
import type parse from "spdx-expression-parse";

export type Expression = parse.Info;
export type Term = parse.LicenseInfo;

// Required and not bundled, since no other answer needs them.
const require = createRequire(import.meta.url);
const parser: typeof parse = require("spdx-expression-parse");
export const IDS: readonly string[] = [...require("spdx-license-ids"), ...require("spdx-license-ids/deprecated")];

const BY_LOWER_CASE = new Map(IDS.map((id) => [id.toLowerCase(), id]));
/** The parser recurses for each operator. */
const LONGEST = 1000;

/** Undefined for a text that is not SPDX. By that standard, the case of an identifier does not matter. */
export function parseExpression(text: string): Expression | undefined {
  if (text.length > LONGEST) return undefined;
  try {
    return parser(text.replace(/\s+/g, " ").replace(/[\w.-]+/g, (id) => BY_LOWER_CASE.get(id.toLowerCase()) ?? id));
  } catch {
    return undefined;
  }
}

export function showExpression(expression: Expression, outer?: string): string {
  if ("license" in expression) {
    const { license, plus, exception } = expression;
    return `${license}${plus ? "+" : ""}${exception ? ` WITH ${exception}` : ""}`;
  }
  const { left, conjunction, right } = expression;
  const text = [left, right].map((it) => showExpression(it, conjunction)).join(` ${conjunction.toUpperCase()} `);
  return outer && outer !== conjunction ? `(${text})` : text;
}

export const termsOf = (expression: Expression): Term[] =>
  "license" in expression ? [expression] : [...termsOf(expression.left), ...termsOf(expression.right)];
