import { DEFAULT_EXPORT } from "../core/expression.js";
import type { Facts } from "../core/facts.js";
import { providedName } from "../core/view.js";

/** The names under which `View.posting` must find a blob: those it defines, and those its expressions end in. */
export function postingsOf({ definitions, expressions, provides = [] }: Facts): string[] {
  const names = new Set([...definitions.map(({ name }) => name), ...provides.map(providedName)]);
  for (const expression of expressions) {
    if (expression[0] !== "free" && expression[0] !== "member") continue;
    // Default imports are found through a module's importers. A posting for them would list half the repository.
    const isDefaultImport =
      expression[0] === "member" && expression[1] === DEFAULT_EXPORT && expressions[expression[2]]?.[0] === "module";
    if (!isDefaultImport) names.add(expression[1]);
  }
  return [...names];
}
