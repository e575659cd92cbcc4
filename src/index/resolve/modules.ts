import { compareText, remember } from "../../base/core/collections.js";
import type { Ref } from "../../base/core/expression.js";
import { EMPTY_FACTS, type Extension } from "../../base/core/facts.js";
import { extensionKey } from "../../base/core/naming.js";
import { providedName, type View, type ViewFile } from "../../base/core/view.js";
import { languageById, languageOf } from "../lang/index.js";
import type { Language, Module, ModuleRules, Problem } from "../lang/language.js";
import { type Aspect, entryOf } from "./outline.js";
import { Questions } from "./questions.js";
import type { Reads, Recorded } from "./reads.js";
import { type Closure, LIBRARY, type ModuleValue, UNKNOWN, Unit } from "./value.js";

const languagesOf = (paths: Iterable<string>) => new Set(Array.from(paths, (path) => languageOf(path) ?? ""));

type Imported = ModuleValue | typeof LIBRARY | typeof UNKNOWN;

/**
 * The files of a view as modules: what a specifier leads to, and where a module's names come from. Every way from one file
 * into another leads through here, and says which aspect of that file it opens.
 */
export class Modules {
  readonly view: View;
  readonly questions: Questions;
  readonly reads: Reads;
  readonly #units = new Map<ViewFile | Language, Unit>();
  readonly #values = new Map<string, ModuleValue[]>();
  readonly #extensions = new Map<string, Recorded<{ unit: Unit; extension: Extension }[]>>();
  readonly #valueOf = new WeakMap<Module, ModuleValue>();

  constructor(view: View) {
    this.view = view;
    this.questions = new Questions(view);
    this.reads = this.questions.reads;
  }

  /** Undefined for a file that is only text. */
  unit(file: ViewFile): Unit | undefined {
    const language = languageById(file.language);
    return language && remember(this.#units, file, () => new Unit(file, this.view.facts(file), language));
  }

  resolve(from: ViewFile | undefined, specifier: string): Imported {
    const language = from && languageById(from.language);
    if (!language) return UNKNOWN;
    const module = this.questions.resolve(from, specifier);
    return module === "library" ? LIBRARY : module ? this.#value(module, language) : UNKNOWN;
  }

  /** The files that a specifier leads to. */
  imported(from: ViewFile, specifier: string): readonly ViewFile[] {
    const source = this.resolve(from, specifier);
    return source.kind === "module" ? source.module.files : [];
  }

  submodule({ module, language }: ModuleValue, name: string): ModuleValue | undefined {
    const child = this.questions.submodule(language, module, name);
    return child && this.#value(child, language);
  }

  /** Finds an export, through any number of wildcards. */
  exported(files: readonly ViewFile[], name: string): Closure | typeof LIBRARY | undefined {
    const seen = new Set<ViewFile>();
    let passesOnLibrary = false;
    const pending = files.toReversed();
    for (let file = pending.pop(); file; file = pending.pop()) {
      if (seen.has(file)) continue;
      seen.add(file);
      const unit = this.unit(file);
      const ref = entryOf(unit?.facts.exports.names, name);
      if (ref !== undefined) this.questions.look(file, "export", name);
      if (unit && ref !== undefined && !this.#importsFromItself(unit, ref, name)) return unit.plain.closure(ref);

      this.questions.look(file, "offers");
      for (const specifier of unit?.facts.exports.wildcards?.toReversed() ?? []) {
        const source = this.resolve(file, specifier);
        if (source.kind === "module") pending.push(...source.module.files.filter((f) => this.#wildcardTakes(f, name)));
        else passesOnLibrary ||= source === LIBRARY;
      }
    }
    return passesOnLibrary ? LIBRARY : undefined;
  }

  /** What stands in for the module as a whole. */
  wholes({ module }: ModuleValue): Closure[] {
    return module.files.flatMap((file) => {
      this.questions.look(file, "whole");
      const unit = this.unit(file);
      const whole = unit?.facts.exports.whole;
      return unit && whole !== undefined ? [unit.plain.closure(whole)] : [];
    });
  }

  free({ file, language }: Unit, name: string): Closure | typeof LIBRARY {
    const around = file && this.questions.surroundings(file, name);
    const found = around && this.exported(around, name);
    return found?.kind === "closure" ? found : this.fromLibrary(language, name);
  }

  addedToLibrary({ file }: Unit, name: string): (Closure | typeof LIBRARY)[] {
    const places = file ? this.questions.addedToLibrary(file, name) : [];
    return places.flatMap((place) => this.exported([place.file], place.key) ?? []);
  }

  /** The extensions of every type with this name. */
  extensionsNamed(name: string): { unit: Unit; extension: Extension }[] {
    return this.reads.remember(this.#extensions, name, () =>
      this.posted(providedName(extensionKey(name)), "types").flatMap((unit) =>
        (unit.facts.extensions ?? []).flatMap((extension) => (extension.name === name ? { unit, extension } : [])),
      ),
    );
  }

  /** The files posted under a name. */
  posted(name: string, aspect: Aspect): Unit[] {
    return this.questions.posting(name).flatMap((file) => this.opened(file, aspect) ?? []);
  }

  opened(file: ViewFile, aspect: Aspect): Unit | undefined {
    this.questions.look(file, aspect);
    return this.unit(file);
  }

  problems(): Problem[] {
    const rules = new Set(
      [...this.view.fromPaths(languagesOf)]
        .flatMap((id) => languageById(id) ?? [])
        .map((language) => this.rules(language)),
    );
    return [...rules].flatMap((each) => each.problems?.() ?? []).sort((a, b) => compareText(a.path, b.path));
  }

  fromLibrary(language: Language, name: string): Closure | typeof LIBRARY {
    const library = remember(
      this.#units,
      language,
      () => new Unit(undefined, language.library?.() ?? EMPTY_FACTS, language),
    );
    const ref = entryOf(library.facts.exports.names, name);
    return ref === undefined ? LIBRARY : library.plain.closure(ref);
  }

  rules(language: Language): ModuleRules {
    return this.questions.rules(language);
  }

  /** A probe may ask about another version of a file, whose modules have the ids of the view's own but other files. */
  #value(module: Module, language: Language): ModuleValue {
    const known = this.#valueOf.get(module);
    if (known?.language === language) return known;
    const namesakes = remember(this.#values, `${language.id} ${module.id}`, () => []);
    const isSame = ({ module: { files } }: ModuleValue) =>
      files.length === module.files.length && files.every((file, at) => file === module.files[at]);
    const value = namesakes.find(isSame) ?? { kind: "module", module, language };
    if (!namesakes.includes(value)) namesakes.push(value);
    this.#valueOf.set(module, value);
    return value;
  }

  #wildcardTakes(file: ViewFile, name: string): boolean {
    const unit = this.opened(file, "offers");
    return !!unit && (unit.facts.exports.listed?.includes(name) ?? this.rules(unit.language).wildcardTakes(name));
  }

  /** As a package does to name one of its submodules. */
  #importsFromItself({ file, facts }: Unit, ref: Ref, name: string): boolean {
    const expression = facts.expressions[ref];
    const owner = expression?.[0] === "member" && expression[1] === name ? facts.expressions[expression[2]] : undefined;
    const source = owner?.[0] === "module" ? this.resolve(file, owner[1]) : undefined;
    return source?.kind === "module" && source.module.files.some((other) => other === file);
  }
}
