import { remember } from "../../base/core/collections.js";
import type { Shape } from "../../base/core/facts.js";
import { aliasesOf, aliasPosting, basePosting, endNames, memberPosting, nameInKey } from "../../base/core/naming.js";
import type { Evaluator } from "./evaluator.js";
import { entryOf } from "./outline.js";
import type { Reads, Recorded } from "./reads.js";
import type { Targets } from "./targets.js";
import {
  definitionOf,
  isNominal,
  isTarget,
  type Nominal,
  type Target,
  typeOf,
  type Unit,
  type Value,
} from "./value.js";

/** A member, with the type that declares it. */
interface Owned {
  readonly type: Target;
  readonly member: Target;
}

const instanceOf = ({ unit, index }: Target): Nominal => unit.plain.nominal("instance", index);

const isImplicit = (type: Target): boolean =>
  type.unit.language.isStructural === true && definitionOf(type).kind === "interface";

/** Which types are subtypes of which, and which members override which. */
export class Hierarchy {
  readonly #evaluator: Evaluator;
  readonly #targets: Targets;
  readonly #reads: Reads;
  readonly #ancestors = new Map<Target, Recorded<ReadonlySet<Target>>>();
  readonly #members = new Map<string, Recorded<readonly Owned[]>>();
  readonly #below = new Map<Target, Recorded<readonly Target[]>>();
  readonly #fits = new Map<Target, Map<Target, Recorded<boolean>>>();

  constructor(evaluator: Evaluator, targets: Targets) {
    this.#evaluator = evaluator;
    this.#targets = targets;
    this.#reads = evaluator.modules.reads;
  }

  /** The members that a call by this name may run in place of the type's own, when the receiver is of a subtype. */
  overriding(type: Target, name: string): Target[] {
    // A type may fit an interface by a method of one that it embeds, which alone does not.
    if (isImplicit(type))
      return this.#subtypes(type).flatMap((other) => (other === type ? [] : this.#found(other, name)));
    return this.#membersNamed(name).flatMap((owned) => (this.#isSubtype(owned.type, type) ? owned.member : []));
  }

  /** For a type, its subtypes at any depth. For a member, those that override or implement it. */
  implementations(target: Target): Target[] {
    const { name, kind } = definitionOf(target);
    const isType = kind === "class" || kind === "interface" || kind === "namespace" || kind === "type";
    const found = isType ? this.#subtypes(target) : this.#owners(target).flatMap((type) => this.overriding(type, name));
    return [...new Set(found)].filter((other) => other !== target);
  }

  /** The members that a member overrides or implements, nearest first. */
  overridden(target: Target): Target[] {
    const { name } = definitionOf(target);
    const found = this.#owners(target).flatMap((type) => {
      const implicit = type.unit.language.isStructural
        ? this.#membersNamed(name).filter((owned) => this.#isSubtype(type, owned.type))
        : [];
      const declared = [...this.#ancestorsOf(type)].flatMap((ancestor) => this.#declared(ancestor, name));
      return [...declared, ...implicit.map(({ member }) => member)];
    });
    return [...new Set(found)].filter((other) => other !== target);
  }

  /** Where types fit interfaces by their methods, what else they build on is embedded, and never stands in for them. */
  #isSubtype(type: Target, base: Target): boolean {
    if (!base.unit.language.isStructural) return this.#ancestorsOf(type).has(base);
    if (!isImplicit(base) || isImplicit(type) || type.unit.language !== base.unit.language) return false;
    const fits = remember(this.#fits, base, () => new Map());
    return this.#reads.remember(fits, type, () =>
      this.#required(base).every((name) => this.#arity(type, name) === this.#arity(base, name)),
    );
  }

  #required(base: Target): string[] {
    return [base, ...this.#ancestorsOf(base)].flatMap((type) => Object.keys(instanceOf(type).shape.members ?? {}));
  }

  #arity(type: Target, name: string): number | undefined {
    const [method] = this.#ask(() =>
      this.#evaluator.lookUp(instanceOf(type), name).flatMap((entry) => this.#evaluator.values(entry)),
    );
    return method?.kind === "closure" && method.expression[0] === "function" ? method.expression.length : undefined;
  }

  /** In look-up order, without the type itself. */
  #ancestorsOf(type: Target): ReadonlySet<Target> {
    return this.#reads.remember(this.#ancestors, type, () => {
      const lineage = this.#ask(() => this.#evaluator.lineage(instanceOf(type)));
      const isBase = (other: Target) =>
        other !== type && (!type.unit.language.hasFinalClasses || definitionOf(other).kind === "interface");
      return new Set(lineage.filter(isNominal).map(typeOf).filter(isBase));
    });
  }

  #declared(type: Target, name: string): Target[] {
    return this.#namedAs(name, () => this.#evaluator.ownEntries(instanceOf(type), name));
  }

  #found(type: Target, name: string): Target[] {
    return this.#namedAs(name, () => this.#evaluator.lookUp(instanceOf(type), name));
  }

  /** An alias is left out, since the edges into a symbol are found by its name. */
  #namedAs(name: string, entries: () => readonly Value[]): Target[] {
    return this.#ask(entries)
      .flatMap((entry) => this.#targets.namedBy(entry))
      .filter(isTarget)
      .filter((member) => [name, nameInKey(name)].includes(definitionOf(member).name));
  }

  #owners(member: Target): Target[] {
    const { name } = definitionOf(member);
    return this.#typesIn(member.unit, ({ members }) => entryOf(members, name) !== undefined).filter((type) =>
      this.#declared(type, name).includes(member),
    );
  }

  #membersNamed(name: string): readonly Owned[] {
    return this.#reads.remember(this.#members, name, () => {
      const types = this.#evaluator.modules
        .posted(memberPosting(name), "types")
        .flatMap((unit) => this.#typesIn(unit, ({ members }) => entryOf(members, name) !== undefined));
      return [...new Set(types)].flatMap((type) => this.#declared(type, name).map((member) => ({ type, member })));
    });
  }

  /** With the type itself. */
  #subtypes(root: Target): readonly Target[] {
    return this.#reads.remember(this.#below, root, () => this.#findSubtypes(root));
  }

  #findSubtypes(root: Target): Target[] {
    const partly = isImplicit(root) ? this.#required(root).flatMap((name) => this.#membersNamed(name)) : [];
    const found = new Set([root, ...partly.map(({ type }) => type)]);
    const names = new Set<string>();
    const read = new Set<Unit>();
    const isBelow = (type: Target) => [...this.#ancestorsOf(type)].some((ancestor) => found.has(ancestor));
    for (const base of found) {
      for (const unit of this.#inheritors(definitionOf(base).name, names)) {
        if (read.has(unit)) continue;
        read.add(unit);
        for (const type of this.#typesIn(unit, ({ bases }) => !!bases?.length)) if (isBelow(type)) found.add(type);
      }
    }
    return isImplicit(root) ? [...found].filter((type) => type === root || this.#isSubtype(type, root)) : [...found];
  }

  /** The files with a base of this name, or of any name that it is passed on under. Names in `tried` are passed over. */
  #inheritors(name: string, tried: Set<string>): Unit[] {
    if (tried.has(name)) return [];
    tried.add(name);
    const aliases = this.#evaluator.modules
      .posted(aliasPosting(name), "blob")
      .flatMap(({ facts }) => aliasesOf(facts).filter(({ expression }) => endNames(facts, expression).includes(name)));
    return [
      ...this.#evaluator.modules.posted(basePosting(name), "types"),
      ...aliases.flatMap((alias) => this.#inheritors(alias.name, tried)),
    ];
  }

  /** The types that a file declares or extends, of those whose part there passes a test. */
  #typesIn(unit: Unit, wanted: (part: Pick<Shape, "members" | "bases">) => boolean): Target[] {
    const { shapes, extensions = [] } = unit.facts;
    const extended = extensions
      .filter(wanted)
      .flatMap(({ type }) => this.#evaluator.valuesAt(unit, type))
      .flatMap((value) => (value.kind === "type" && value.environment.unit.file ? typeOf(value) : []));
    return [...shapes.flatMap((shape, index) => (wanted(shape) ? unit.target(index) : [])), ...extended];
  }

  #ask(question: () => readonly Value[]): readonly Value[] {
    return this.#evaluator.memo.ask(question, []);
  }
}
