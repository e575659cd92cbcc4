import type { Entry } from "../core/entry.js";

const isText = (value: unknown): boolean => typeof value === "string";
const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every(isText);
const isObject = (value: unknown): boolean => typeof value === "object" && value !== null;
const orAbsent = (test: (value: unknown) => boolean) => (value: unknown) => value === null || test(value);

const WRITTEN = { text: isText, createdAt: isText };
const PLACE = { branch: orAbsent(isText), head: orAbsent(isText) };

/** The fields of memory that every answer relies on. One garbled byte can take a field away and leave valid JSON. */
const FIELDS = new Map<string, Record<string, (value: unknown) => boolean>>([
  ["lesson", { ...WRITTEN, status: isText, paths: isTexts, reverted: isTexts, revert: orAbsent(isText) }],
  ["decision", { ...WRITTEN, ...PLACE, paths: isTexts, landed: isTexts, anchor: orAbsent(isObject) }],
  ["checkpoint", { ...WRITTEN, ...PLACE, dirty: isTexts }],
  ["baseline", { commits: isTexts }],
  ["pruned", { last: isObject, origins: isTexts }],
]);

export function isEntry(value: Record<string, unknown> | undefined): value is Record<string, unknown> & Entry {
  if (typeof value?.kind !== "string" || typeof value.id !== "string") return false;
  return Object.entries(FIELDS.get(value.kind) ?? {}).every(([name, isSound]) => isSound(value[name]));
}
