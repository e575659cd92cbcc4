import { memoized, remember, rememberPair } from "../../base/core/collections.js";
import { unlessFailed } from "../../base/core/errors.js";
import type { View, ViewFile } from "../../base/core/view.js";
import { languageById } from "../lang/index.js";
import type { Language, Module, ModuleRules } from "../lang/language.js";
import { importersIn } from "./importers.js";
import { type Aspect, looksAlike } from "./outline.js";
import { type Read, Reads, type Recorded } from "./reads.js";

/** No path has it. */
const BETWEEN = "\0";

const pathsText = memoized((files: readonly ViewFile[]) => files.map(({ path }) => path).join(BETWEEN));

const moduleText = (module: Module | "library" | undefined): string =>
  typeof module === "object" ? [module.id, module.isAmbiguous, pathsText(module.files)].join(BETWEEN) : (module ?? "");

const versionText = ({ blob, language, factsId }: ViewFile): string => `${blob} ${language} ${factsId}`;

/**
 * All that resolving asks of a view. Each question is recorded with its answer, and can be put again to another view.
 * A language's rules keep caches of their own, so it is their answers that are recorded, and not what they read.
 */
export class Questions {
  readonly view: View;
  readonly reads = new Reads((read) => this.holds(read));
  readonly #rules = new Map<Language["modules"], ModuleRules>();
  readonly #looks = new Map<ViewFile, Map<string, Read>>();
  readonly #postings = new Map<string, Recorded<readonly ViewFile[]>>();
  readonly #resolved = new Map<ViewFile, Map<string, Recorded<Module | "library" | undefined>>>();
  readonly #verdicts = new Map<string, boolean>();

  constructor(view: View) {
    this.view = view;
  }

  /** What is asked of them directly is not recorded. */
  rules(language: Language): ModuleRules {
    // Dialects share their rules, and so what those have read.
    return remember(this.#rules, language.modules, () => language.modules(this.view));
  }

  /** Says that something is about to be read of another file's facts. */
  look(file: ViewFile, aspect: Aspect, name = ""): void {
    const read = () => ({ question: ["look", file.path, aspect, name], answer: versionText(file) });
    this.reads.note(rememberPair(this.#looks, file, aspect === "export" ? ` ${name}` : aspect, read));
  }

  posting(name: string): readonly ViewFile[] {
    return this.reads.remember(this.#postings, name, () =>
      this.#noted(["posting", name], this.view.posting(name), pathsText),
    );
  }

  /** The files with a specifier that leads to this one. */
  importers(path: string): readonly string[] {
    return this.#noted(["importers", path], importersIn(this.view, path), (paths) => paths.join(BETWEEN));
  }

  resolve(from: ViewFile, specifier: string): Module | "library" | undefined {
    const known = remember(this.#resolved, from, () => new Map());
    return this.reads.remember(known, specifier, () =>
      this.#noted(["resolve", from.path, specifier], this.#rulesOf(from)?.resolve(from, specifier), moduleText),
    );
  }

  submodule(language: Language, parent: Module, name: string): Module | undefined {
    const rules = this.rules(language);
    if (!rules.submodule) return undefined;
    const question = ["submodule", language.id, name, parent.id, pathsText(parent.files)];
    return this.#noted(question, rules.submodule(parent, name), moduleText);
  }

  surroundings(from: ViewFile, name: string): readonly ViewFile[] {
    const files = this.#rulesOf(from)?.surroundings?.(from, name);
    return files ? this.#noted(["surroundings", from.path, name], files, pathsText) : [];
  }

  addedToLibrary(from: ViewFile, name: string): readonly { file: ViewFile; key: string }[] {
    const places = this.#rulesOf(from)?.addedToLibrary?.(from, name);
    const text = () => places?.flatMap(({ file, key }) => [file.path, key]).join(BETWEEN) ?? "";
    return places ? this.#noted(["addedToLibrary", from.path, name], places, text) : [];
  }

  usualFor(from: ViewFile, files: readonly ViewFile[]): ViewFile | undefined {
    const usual = this.#rulesOf(from)?.usualFor?.(from, files);
    return this.#noted(["usualFor", from.path, pathsText(files)], usual, (it) => it?.path ?? "");
  }

  /** Whether this view says the same. */
  holds(read: Read): boolean {
    if (read.question[0] === "look") return this.#looksTheSame(read);
    const { basis } = this.reads.record(() => this.#askAgain(read.question));
    return basis !== undefined && "answer" in basis && basis.answer === read.answer;
  }

  #askAgain([kind, subject = "", name = "", id = "", paths = ""]: readonly string[]): unknown {
    if (kind === "posting") return this.posting(subject);
    if (kind === "importers") return this.importers(subject);
    if (kind === "submodule") {
      const [language, files] = [languageById(subject), this.#filesAt(paths)];
      return language && files && this.submodule(language, { id, files }, name);
    }
    const from = this.view.files.get(subject);
    if (!from) return undefined;
    if (kind === "resolve" || kind === "surroundings" || kind === "addedToLibrary") return this[kind](from, name);
    const files = kind === "usualFor" && this.#filesAt(name);
    return files && this.usualFor(from, files);
  }

  #looksTheSame(read: Read): boolean {
    const [, path = "", aspect, name = ""] = read.question;
    const file = this.view.files.get(path);
    const [blob, language, id] = read.answer.split(" ");
    if (!file || file.language !== language) return false;
    if (file.blob === blob) return true;
    const isAlike = remember(this.#verdicts, [path, id, aspect, name].join(BETWEEN), () => {
      // The facts of a text that was only in memory are gone with it, and stored ones may have been collected.
      const factsId = Number(id);
      const then = factsId < 0 ? undefined : unlessFailed(() => this.view.facts({ ...file, factsId }));
      return then !== undefined && looksAlike(then, this.view.facts(file), aspect as Aspect, name);
    });
    if (isAlike && file.factsId >= 0) read.answer = versionText(file);
    return isAlike;
  }

  #noted<T>(question: string[], value: T, textOf: (value: T) => string): T {
    this.reads.note({ question, answer: textOf(value) });
    return value;
  }

  #rulesOf(file: ViewFile): ModuleRules | undefined {
    const language = languageById(file.language);
    return language && this.rules(language);
  }

  #filesAt(paths: string): ViewFile[] | undefined {
    const files = (paths === "" ? [] : paths.split(BETWEEN)).map((path) => this.view.files.get(path));
    return files.every((file) => file !== undefined) ? files : undefined;
  }
}
