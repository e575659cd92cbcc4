import { diffLines } from "diff";

const DECLARATIONS = [
  [/\.py$/, /^\s+(\w+) = |\bfor (\w+) in\b|\bas (\w+):/gm],
  [/\.go$/, /\b(\w+) :=|^\s+var (\w+)/gm],
  [/./, /^\s+.*?\b(?:const|let|var) (\w+)/gm],
];

/** The new text of a file, with another name for each local that its added lines declare. */
export function renameLocals(path, before, after) {
  const parts = diffLines(before, after).filter(({ removed }) => !removed);
  const added = parts.flatMap(({ added, value }) => (added ? value : [])).join("");
  const [, declaration] = DECLARATIONS.find(([paths]) => paths.test(path));
  const names = [...new Set([...added.matchAll(declaration)].map(([, ...groups]) => groups.find(Boolean)))];
  if (names.length === 0) return after;
  const use = new RegExp(`(?<![\\w$]|[^.]\\.)(?:${names.join("|")})(?![\\w$])`, "g");
  return parts
    .map(({ added, value }) => (added ? value.replace(use, (name) => `other${names.indexOf(name)}`) : value))
    .join("");
}
