import { remember } from "../../base/core/collections.js";
import type { Ref } from "../../base/core/expression.js";
import { operandsOf } from "../../base/core/naming.js";
import type { Evaluator } from "./evaluator.js";
import type { Recorded } from "./reads.js";
import {
  type Closure,
  definitionOf,
  LIBRARY,
  type Named,
  type Target,
  UNKNOWN,
  type Unit,
  type Value,
} from "./value.js";

/**
 * Finds the symbols that expressions name. The last step is always a look-up by name, never an inferred value:
 * see `endNames`, which must list every name that this can follow.
 */
export class Targets {
  readonly #evaluator: Evaluator;
  readonly #classes = new Map<Unit, Recorded<readonly Value[]>>();
  readonly #methods = new Map<Unit, Map<string, Recorded<readonly Target[]>>>();

  constructor(evaluator: Evaluator) {
    this.#evaluator = evaluator;
  }

  of(unit: Unit, ref: Ref): readonly Named[] {
    return this.namedBy(unit.plain.closure(ref));
  }

  namedBy(entry: Value): readonly Named[] {
    return this.#evaluator.memo.ask(() => this.#named(entry), [UNKNOWN]);
  }

  /** The symbol that a variable is another name for, and so on down the chain. */
  aliased(target: Target): Target[] {
    const chain = [target];
    for (const { unit, index } of chain) {
      const { alias, value } = unit.facts.shapes[index] ?? {};
      const [next, ...others] = alias && value !== undefined ? this.of(unit, value).filter((it) => it !== LIBRARY) : [];
      if (next?.kind === "target" && others.length === 0 && !chain.includes(next)) chain.push(next);
    }
    return chain.slice(1);
  }

  /** For a member of an untyped receiver: the methods of that name in the classes that the file defines or imports. */
  candidates(unit: Unit, ref: Ref): readonly Target[] {
    const { expression } = unit.plain.closure(ref);
    if (expression[0] === "first") return this.candidates(unit, expression[2] as Ref);
    if (
      expression[0] !== "member" ||
      !this.#evaluator.valuesAt(unit, expression[2]).every((value) => value === UNKNOWN)
    )
      return [];
    const name = expression[1];
    const methodsOf = (type: Value) =>
      this.#evaluator.memo.ask(() => this.#evaluator.lookUp(type, name).flatMap((entry) => this.#named(entry)), []);
    const isMethod = (named: Named): named is Target =>
      named.kind === "target" && definitionOf(named).kind === "method";
    const known = remember(this.#methods, unit, () => new Map());
    return this.#evaluator.modules.reads.remember(known, name, () =>
      [...new Set(this.#classesIn(unit).flatMap(methodsOf))].filter(isMethod),
    );
  }

  #classesIn(unit: Unit): readonly Value[] {
    return this.#evaluator.modules.reads.remember(this.#classes, unit, () => {
      const { definitions, expressions } = unit.facts;
      const defined = definitions.flatMap(({ kind }, index) => (kind === "class" ? [unit.target(index)] : []));
      const imported = expressions.flatMap((expression, ref) => {
        const source = expression[0] === "member" ? expressions[expression[2]] : expression;
        return source?.[0] === "module" || expression[0] === "free" ? this.of(unit, ref) : [];
      });
      return [...new Set([...defined, ...imported])].flatMap((named) =>
        named.kind === "target" && definitionOf(named).kind === "class"
          ? [named.unit.plain.nominal("instance", named.index)]
          : [],
      );
    });
  }

  #named(entry: Value): readonly Named[] {
    if (entry.kind !== "closure") return entry === LIBRARY ? [LIBRARY] : entry === UNKNOWN ? [UNKNOWN] : [];
    if (!entry.environment.unit.file) return [LIBRARY];
    return this.#evaluator.memo.get(entry.targets, () => [...new Set(this.#follow(entry))]);
  }

  #follow({ environment, expression }: Closure): readonly Named[] {
    const { unit } = environment;
    const all = (entries: readonly Value[]) => entries.flatMap((entry) => this.#named(entry));
    switch (expression[0]) {
      case "definition":
        return [unit.target(expression[1])];
      case "library":
        return [LIBRARY];
      case "free":
        return this.#named(this.#evaluator.modules.free(unit, expression[1]));
      case "module": {
        const module = this.#evaluator.modules.resolve(unit.file, expression[1]);
        return module.kind === "module" ? all(this.#evaluator.modules.wholes(module)) : [module];
      }
      case "member": {
        const written = environment.closure(expression[2]);
        const owners = this.#evaluator.values(written);
        return all(owners.flatMap((owner) => this.#evaluator.lookUpAt(written, owner, expression[1])));
      }
      case "union":
        return all(operandsOf(expression).map((ref) => environment.closure(ref)));
      case "first": {
        // As for a bare name that may be a member of `this`: a library's base class must not hide what comes next.
        const passed: Named[] = [];
        for (const ref of operandsOf(expression)) {
          const named = this.#named(environment.closure(ref));
          if (named.some(({ kind }) => kind === "target")) return named;
          passed.push(...named);
        }
        return passed;
      }
      default:
        return [UNKNOWN];
    }
  }
}
