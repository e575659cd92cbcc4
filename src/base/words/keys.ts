/** A stem of the text; a stem of a definition's name; a definition's exact name. */
export type Field = "text" | "name" | "exact";

const SEEDS: Record<Field, number> = { text: 0x811c9dc5, name: 0x9e3779b9, exact: 0x7f4a7c15 };

/** FNV-1a. Two stems that share a key only blur a score. */
export function keyOf(field: Field, word: string): number {
  let hash = SEEDS[field];
  for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ word.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}
