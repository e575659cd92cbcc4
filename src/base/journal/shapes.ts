import type { Entry } from "../core/entry.js";

type Test = (value: unknown) => boolean;

const isText: Test = (value) => typeof value === "string";
const isNumber: Test = (value) => typeof value === "number";
const isId: Test = (value) => typeof value === "string" && /^[A-Z]\d+$/.test(value);
const orNull = (test: Test) => (value: unknown) => value === null || test(value);
const optional = (test: Test) => (value: unknown) => value === undefined || test(value);
const listOf = (test: Test) => (value: unknown) => Array.isArray(value) && value.every(test);
const having = (fields: Record<string, Test>) => (value: unknown) =>
  typeof value === "object" &&
  value !== null &&
  Object.entries(fields).every(([name, test]) => test((value as Record<string, unknown>)[name]));

const isTexts = listOf(isText);
const WRITTEN = { id: isId, text: isText, createdAt: isText };
const PLACE = { branch: orNull(isText), head: orNull(isText) };
const SCOPE = {
  paths: isTexts,
  symbols: optional(listOf(having({ path: isText, name: isText }))),
  ties: optional(listOf(having({ path: isText, sketch: optional(having({ marks: listOf(isNumber) })) }))),
};
const BANS = { bans: optional(listOf(having({ kind: isText, pattern: isText }))) };
const CARRIED = { landed: isTexts, anchor: orNull(having({ commit: isText, paths: isTexts, marks: isTexts })) };
const isSetting = having({ before: isText, own: isText, after: isText });
const isSpot = having({
  line: isNumber,
  skipped: isNumber,
  setting: isSetting,
  rivals: listOf(isSetting),
  ranks: listOf(listOf(isNumber)),
  floor: isNumber,
});
const COMMENTED = { spot: isSpot, code: isText, resolution: orNull(having({ by: isText, at: isText })) };
const JUDGED = {
  files: listOf(having({ path: isText })),
  dirty: isTexts,
  blobs: listOf(orNull(isText)),
  cut: having({}),
};

/** The fields of memory that every answer relies on. One garbled byte can take a field away and leave valid JSON. */
const SHAPES = new Map<string, Test>([
  ["lesson", having({ ...WRITTEN, ...SCOPE, ...BANS, status: isText, reverted: isTexts, revert: orNull(isText) })],
  ["decision", having({ ...WRITTEN, ...PLACE, ...SCOPE, ...CARRIED })],
  ["comment", having({ ...WRITTEN, ...PLACE, ...SCOPE, ...CARRIED, ...COMMENTED })],
  ["review", having({ ...WRITTEN, ...PLACE, ...JUDGED, report: isText })],
  ["checkpoint", having({ ...WRITTEN, ...PLACE, dirty: isTexts })],
  ["note", having({ ...WRITTEN, ...SCOPE, note: isText, base: isNumber, title: isText, status: isText })],
  ["distilled", having({ item: having({ title: isText }), entries: listOf(having({ title: isText, text: isText })) })],
  ["baseline", having({ commits: isTexts })],
  ["pruned", having({ last: having({}), origins: isTexts })],
]);

export const isEntry = (value: Record<string, unknown> | undefined): value is Record<string, unknown> & Entry =>
  typeof value?.kind === "string" && typeof value.id === "string" && (SHAPES.get(value.kind)?.(value) ?? true);
