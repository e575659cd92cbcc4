import { Protocol, RECEIVER, type Ref } from "../../base/core/expression.js";
import type { Extension, Shape } from "../../base/core/facts.js";
import { nameInKey, operandsOf } from "../../base/core/naming.js";
import { linearise } from "./linearise.js";
import { Memo } from "./memo.js";
import type { Modules } from "./modules.js";
import { entryOf } from "./outline.js";
import {
  type Closure,
  type Environment,
  isNominal,
  LIBRARY,
  type ModuleValue,
  type Nominal,
  sameValue,
  UNKNOWN,
  type Unit,
  type Value,
} from "./value.js";

const MOST_VALUES = 256;

const operands = ({ environment, expression }: Closure, skip = 0): Closure[] =>
  operandsOf(expression, skip).map((ref) => environment.closure(ref));

/** Works out what expressions evaluate to in a view. No value at all means "no such thing", unlike `UNKNOWN`. */
export class Evaluator {
  readonly memo: Memo;

  constructor(readonly modules: Modules) {
    this.memo = new Memo(modules.reads);
  }

  /** Asks from outside. The other methods are steps of some question, and need `memo.ask` around them. */
  valuesAt(unit: Unit, ref: Ref): readonly Value[] {
    return this.memo.ask(() => this.values(unit.plain.closure(ref)), [UNKNOWN]);
  }

  values(value: Value): readonly Value[] {
    return value.kind === "closure" ? this.memo.get(value.values, () => distinct(this.#evaluate(value))) : [value];
  }

  /** The entries under a name, not yet evaluated, so that a caller can also ask what they name. */
  lookUp(owner: Value, name: string): readonly Value[] {
    switch (owner.kind) {
      case "unknown":
      case "library":
        return [owner];
      case "module":
        return this.#inModule(owner, name);
      case "closure":
        return this.#inObject(owner, name);
      default:
        return this.#inLineage(owner, name);
    }
  }

  /** The same for a value of the expression `written`, whose file may see members that were added to a library's types. */
  lookUpAt(written: Closure, owner: Value, name: string): readonly Value[] {
    const entries = this.lookUp(owner, name);
    if (entries.length === 0 || !entries.every(isOfLibrary)) return entries;
    const added = this.modules.addedToLibrary(written.environment.unit, name);
    return added.length === 0 || isPath(written) ? entries : added;
  }

  #evaluate(closure: Closure): readonly Value[] {
    const { environment, expression } = closure;
    const { unit } = environment;
    const each = (ref: number, step: (value: Value) => readonly Value[]) =>
      this.values(environment.closure(ref)).flatMap(step);

    switch (expression[0]) {
      case "unknown":
        return [UNKNOWN];
      case "library":
        return [LIBRARY];
      case "function":
      case "object":
      case "generic":
        return [closure];
      case "definition":
        return this.#definition(environment, expression[1]);
      case "module": {
        const module = this.modules.resolve(unit.file, expression[1]);
        const wholes = module.kind === "module" ? this.#all(this.modules.wholes(module)) : [];
        // The module answers for the members of its whole. Here the whole is wanted for calls and construction.
        return [module, ...wholes.filter((whole) => whole.kind !== "unknown" && !isObject(whole))];
      }
      case "free":
        return this.values(this.modules.free(unit, expression[1]));
      case "member":
        return each(expression[2], (owner) => this.#member(owner, expression[1], environment.closure(expression[2])));
      case "union":
      case "value":
        return this.#all(operands(closure));
      case "first":
        return this.#first(operands(closure));
      case "call":
        return each(expression[2], (callee) => this.#call(callee, operands(closure, 1)));
      case "instance": {
        const types = this.values(environment.closure(expression[2]));
        // Where a type and a variable share a name, the type is meant.
        const nominals = types.filter((type) => type.kind === "type");
        return (nominals.length > 0 ? nominals : types).flatMap((type) => this.#instance(type, operands(closure, 1)));
      }
      case "super":
        return each(expression[2], (self) => [isNominal(self) ? self.environment.nominal("super", self.index) : self]);
      case "await":
        return each(expression[2], (value) => this.#await(value));
      case "parameter":
        return each(expression[2], (callee) => this.#parameter(callee, expression[1]));
      case "variable": {
        const bound = environment.bindings.get(expression[1]);
        const values = bound ? this.values(bound) : [];
        return values.some((value) => value !== UNKNOWN) ? values : this.values(environment.closure(expression[2]));
      }
    }
  }

  /** A library's base class answers for every name, so what it alone offers must not hide what comes next. */
  #first(choices: readonly Closure[]): readonly Value[] {
    let fallback: readonly Value[] | undefined;
    for (const choice of choices) {
      const values = this.values(choice);
      if (values.every((value) => value === UNKNOWN)) continue;
      if (values.some((value) => value !== UNKNOWN && value !== LIBRARY) || this.#isDeclared(choice)) return values;
      fallback ??= values;
    }
    return fallback ?? [UNKNOWN];
  }

  /** Whether some declaration, and not just the lack of one, makes an expression a library's value. */
  #isDeclared(closure: Closure): boolean {
    const { environment, expression } = closure;
    if (expression[0] === "first") return operands(closure).some((choice) => this.#isDeclared(choice));
    if (expression[0] === "free") return this.modules.free(environment.unit, expression[1]) !== LIBRARY;
    if (expression[0] !== "member") return true;
    const owners = this.values(environment.closure(expression[2]));
    return owners.some((owner) => this.lookUp(owner, expression[1]).some(({ kind }) => kind === "closure"));
  }

  #all(entries: readonly Value[]): Value[] {
    return entries.flatMap((entry) => this.values(entry));
  }

  #definition(environment: Environment, index: number): readonly Value[] {
    const { value, members, type } = environment.unit.facts.shapes[index] as Shape;
    const contents = value === undefined ? [] : this.values(environment.closure(value));
    if (members) return [environment.unit.plain.nominal("type", index), ...contents.filter((v) => v !== UNKNOWN)];
    if (type !== undefined) return [environment.nominal("type", index), ...contents];
    return value === undefined ? [UNKNOWN] : contents;
  }

  #member(owner: Value, name: string, written: Closure): readonly Value[] {
    const entries = this.lookUpAt(written, owner, name);
    // A library's module may hand out one of the standard types, as `typing` does.
    return owner === LIBRARY && entries[0] === LIBRARY
      ? this.values(this.modules.fromLibrary(written.environment.unit.language, name))
      : this.#all(entries);
  }

  #inModule(owner: ModuleValue, name: string): readonly Value[] {
    if (owner.module.isAmbiguous) return owner.module.files.flatMap((f) => this.modules.exported([f], name) ?? []);
    const exported = this.modules.exported(owner.module.files, name);
    const found = exported?.kind === "closure" ? exported : (this.modules.submodule(owner, name) ?? exported);
    if (found) return [found];
    // A whole that is a module comes with its own whole already evaluated, so one step is enough and cycles end.
    return this.#all(this.modules.wholes(owner)).flatMap((whole) =>
      whole.kind === "module"
        ? (this.modules.exported(whole.module.files, name) ?? this.#inWholes(whole, name))
        : this.lookUp(whole, name),
    );
  }

  #inWholes(owner: ModuleValue, name: string): readonly Value[] {
    return this.#all(this.modules.wholes(owner)).flatMap((whole) =>
      whole.kind === "module" ? [] : this.lookUp(whole, name),
    );
  }

  #inObject({ environment, expression }: Closure, name: string): readonly Value[] {
    const names = expression[0] === "object" ? expression[1] : [];
    const at =
      names.includes(name) || !/^[\p{L}_$]/u.test(name) ? names.indexOf(name) : names.indexOf(Protocol.anyMember);
    if (at >= 0) return [environment.closure(expression[at + 2] as number)];
    // The library's types are written out only as far as inference needs. Positions are left to tuples.
    const isOpen = (!environment.unit.file || expression[0] !== "object") && /^[\p{L}_]+$/u.test(nameInKey(name));
    return isOpen ? [LIBRARY] : [];
  }

  #inLineage(owner: Nominal, name: string): readonly Value[] {
    const self = owner.environment.nominal("instance", owner.index);
    let beyond: readonly Value[] = [];
    for (const ancestor of this.lineage(self).slice(owner.kind === "super" ? 1 : 0)) {
      if (isNominal(ancestor)) {
        const entries = this.ownEntries(ancestor, name, self);
        if (entries.length > 0) return entries;
      } else {
        const entries = this.lookUp(ancestor, name);
        if (entries.some((entry) => entry.kind === "closure")) return entries;
        if (beyond.length === 0) beyond = entries;
      }
    }
    return beyond;
  }

  /** What a type or its extensions declare under a name, leaving its bases aside. */
  ownEntries(type: Nominal, name: string, self = type): readonly Closure[] {
    const ref = entryOf(type.shape.members, name);
    if (ref !== undefined) return [type.environment.with(RECEIVER, self).closure(ref)];
    return this.#extensions(type, ({ members }) => entryOf(members, name) ?? []).map(([environment, entry]) =>
      environment.with(RECEIVER, self).closure(entry),
    );
  }

  /** The expressions that `pick` takes from a type's extensions, each with the instance's type arguments bound. */
  #extensions(
    { environment, index, shape }: Nominal,
    pick: (extension: Extension) => Ref | Ref[],
  ): [Environment, Ref][] {
    const name = environment.unit.facts.definitions[index]?.name ?? "";
    const isExtended = (type: Value) =>
      type.kind === "type" && type.index === index && type.environment.unit === environment.unit;
    return this.modules.extensionsNamed(name).flatMap(({ unit, extension }) => {
      const refs = [pick(extension)].flat();
      if (refs.length === 0 || !this.values(unit.plain.closure(extension.type)).some(isExtended)) return [];
      const typeArguments = (shape.variables ?? []).map((variable) => environment.bindings.get(variable));
      const bound = unit.plain.withAll(extension.variables, typeArguments);
      return refs.map((ref): [Environment, Ref] => [bound, ref]);
    });
  }

  /** What a type and its extensions build on, not yet evaluated. */
  bases(self: Nominal): readonly Closure[] {
    return [
      ...(self.shape.bases ?? []).map((ref) => self.environment.closure(ref)),
      ...this.#extensions(self, (extension) => extension.bases).map(([environment, ref]) => environment.closure(ref)),
    ];
  }

  /** The keys of the members that a type and its extensions declare. */
  ownKeys(type: Nominal): string[] {
    const name = type.environment.unit.facts.definitions[type.index]?.name ?? "";
    const added = this.modules.extensionsNamed(name).flatMap(({ extension }) => Object.keys(extension.members));
    return [...Object.keys(type.shape.members ?? {}), ...added.filter((key) => this.ownEntries(type, key).length > 0)];
  }

  /** An instance as each of its classes, in look-up order. */
  lineage(self: Nominal): readonly Value[] {
    return this.memo.get(self.lineage, () => {
      const bases = this.#all(this.bases(self));
      const lineages = bases.map((base) => (isNominal(base) ? this.lineage(base) : [base]));
      // Library classes are all one value here, which would tie unrelated branches together. They go last.
      const known = lineages.map((lineage) => lineage.filter((value) => value !== LIBRARY && value !== UNKNOWN));
      const beyond = [LIBRARY, UNKNOWN].filter((value) => lineages.some((lineage) => lineage.includes(value)));
      return [self, ...linearise(known, sameValue), ...beyond];
    });
  }

  #instance(type: Value, typeArguments: readonly Closure[]): readonly Value[] {
    if (type.kind === "type") {
      const { environment, shape, index } = type;
      const bound = environment.withAll(shape.variables ?? [], typeArguments);
      return shape.type === undefined ? [bound.nominal("instance", index)] : this.values(bound.closure(shape.type));
    }
    if (type.kind === "closure" && type.expression[0] === "generic") {
      return this.values(type.environment.withAll(type.expression[1], typeArguments).closure(type.expression[2]));
    }
    if (type.kind === "closure" && type.expression[0] === "function") return [type];
    if (type.kind === "module") return [];
    return this.#all(this.lookUp(type, Protocol.construct)).flatMap((maker) => this.#call(maker, []));
  }

  /** The functions that calling a value runs, with the type variables that the arguments settle. */
  #signatures(callee: Value, args: readonly Closure[]): readonly Value[] {
    const isFunction = (value: Value) => value.kind === "closure" && value.expression[0] !== "object";
    const overloads = isFunction(callee)
      ? [callee]
      : this.#all(this.lookUp(callee, callee.kind === "type" ? Protocol.construct : Protocol.call));
    return overloads.flatMap((overload) => {
      if (overload.kind !== "closure" || overload.expression[0] !== "generic") return [overload];
      const { environment, expression } = overload;
      const parameters = operands(environment.closure(expression[2]), 2).map((parameter) => parameter.expression);
      const inferred = expression[1].map(
        (name) => args[parameters.findIndex((p) => p[0] === "variable" && p[1] === name)],
      );
      return this.values(environment.withAll(expression[1], inferred).closure(expression[2]));
    });
  }

  #call(callee: Value, args: readonly Closure[]): readonly Value[] {
    if (callee.kind === "type") {
      const isClass = callee.environment.unit.facts.definitions[callee.index]?.kind === "class";
      return isClass ? this.#instance(callee, []) : [];
    }
    return this.#signatures(callee, args).flatMap((signature) =>
      signature.kind === "closure" && signature.expression[0] === "function"
        ? this.values(signature.environment.closure(signature.expression[2]))
        : [signature],
    );
  }

  #parameter(callee: Value, position: number): readonly Value[] {
    return this.#signatures(callee, []).flatMap((signature) => {
      if (signature.kind !== "closure" || signature.expression[0] !== "function") return [];
      const rest = signature.expression[1];
      const isRest = rest >= 0 && position >= rest;
      // After the return value comes the receiver, at position -1.
      const declared = this.#all(
        operands(signature, 1)
          .slice((isRest ? rest : position) + 1)
          .slice(0, 1),
      );
      const known = declared.filter((value) => value !== UNKNOWN);
      return isRest ? known.flatMap((list) => this.#all(this.lookUp(list, Protocol.element))) : known;
    });
  }

  #await(value: Value): readonly Value[] {
    const found = value.kind === "closure" || value.kind === "instance" ? this.lookUp(value, Protocol.awaited) : [];
    const entries = found.filter(({ kind }) => kind === "closure");
    return entries.length > 0 ? this.#all(entries) : [value];
  }
}

const isOfLibrary = (entry: Value): boolean =>
  entry === LIBRARY || (entry.kind === "closure" && !entry.environment.unit.file);

/** Whether it names a module or a type from an import, as `std::fs` does, and so has no methods. */
const isPath = (closure: Closure): boolean =>
  /^(?:module|free)$/.test(closure.expression[0]) ||
  (/^(?:member|union|first)$/.test(closure.expression[0]) && operands(closure).some(isPath));

const isObject = (value: Value): boolean => value.kind === "closure" && value.expression[0] === "object";

/**
 * Of instances that differ only in type arguments, the first is kept. Otherwise each overload in a chain of calls would
 * multiply them.
 */
function distinct(values: readonly Value[]): readonly Value[] {
  if (values.length < 2) return values;
  const kept: Value[] = [];
  for (const value of values) {
    if (!kept.some((other) => sameValue(other, value)) && kept.push(value) > MOST_VALUES) return [UNKNOWN];
  }
  return kept;
}
