import { isDeepStrictEqual } from "node:util";
import { remember } from "../../base/core/collections.js";
import type { Facts } from "../../base/core/facts.js";
import type { View, ViewFile } from "../../base/core/view.js";
import { languageById } from "../lang/index.js";
import type { Language, ModuleRules } from "../lang/language.js";
import { postingsOf } from "../lang/postings.js";
import { watchedView } from "./watched-view.js";

/** What the rules have read of one file. Only the small parts are kept to compare, and any other counts as all of it. */
interface Consulted {
  parts: Partial<Record<"provides" | "specifiers", readonly string[] | undefined>>;
  isWhole: boolean;
  /** The names under which they found it. */
  postings: Set<string>;
}

/**
 * Who imports each file. Finding that resolves every specifier of the repository, so it is done once for all views with the
 * same paths. It goes from one to the next by their differences, unless the languages' rules have read what differs.
 */
class Importers {
  /** A copy, which keeps nothing alive that was worked out for the view. */
  #view: View | undefined;
  readonly #imports = new Map<string, readonly string[]>();
  readonly #importers = new Map<string, Set<string>>();
  readonly #consulted = new Map<string, Consulted>();
  readonly #postings = new Set<string>();

  /** Moves on to a view, unless that would mean starting again. */
  follow(view: View): boolean {
    const last = this.#view;
    const changed = last ? view.differences(last).map((it) => view.files.get(it) as ViewFile) : undefined;
    if (changed?.length === 0) return true;
    const isLocal = (file: ViewFile) =>
      file.language === last?.files.get(file.path)?.language && this.#isAsConsulted(view, file);
    if (changed?.every(isLocal) === false) return false;
    this.#resolve(view, changed ?? view.files.values());
    this.#view = view.with([], []);
    return true;
  }

  of(path: string): string[] {
    return [...(this.#importers.get(path) ?? [])].sort();
  }

  #isAsConsulted(view: View, file: ViewFile): boolean {
    const { parts = {}, isWhole = false, postings = new Set() } = this.#consulted.get(file.path) ?? {};
    const isSame = ([part, then]: [string, unknown]) => isDeepStrictEqual(view.facts(file)[part as keyof Facts], then);
    const posted = this.#postings.size > 0 ? postingsOf(view.facts(file)).filter((it) => this.#postings.has(it)) : [];
    return !isWhole && Object.entries(parts).every(isSame) && isDeepStrictEqual(new Set(posted), postings);
  }

  #resolve(view: View, files: Iterable<ViewFile>): void {
    const watched = this.#watched(view);
    const rules = new Map<Language["modules"], ModuleRules>();
    for (const file of files) {
      const language = languageById(file.language);
      for (const path of this.#imports.get(file.path) ?? []) this.#importers.get(path)?.delete(file.path);
      const paths = (language ? view.specifiers(file) : []).flatMap((specifier) => {
        const { modules } = language as Language;
        const module = remember(rules, modules, () => modules(watched)).resolve(file, specifier);
        return typeof module === "object" ? module.files.map(({ path }) => path) : [];
      });
      this.#imports.set(file.path, paths);
      for (const path of paths) remember(this.#importers, path, () => new Set()).add(file.path);
    }
  }

  #watched(view: View): View {
    const consulted = ({ path }: ViewFile) =>
      remember(this.#consulted, path, () => ({ parts: {}, isWhole: false, postings: new Set<string>() }));
    return watchedView(view, {
      onRead(file, part) {
        if (part === "all") consulted(file).isWhole = true;
        else if (part === "specifiers") consulted(file).parts.specifiers = view.specifiers(file);
        else if (part) consulted(file).parts.provides = view.facts(file).provides;
      },
      onPosting: (name, files) => {
        this.#postings.add(name);
        for (const file of files) consulted(file).postings.add(name);
      },
    });
  }
}

/** A check asks the views before and after a change by turns, and one may not lead to the other. */
const MOST_KEPT = 2;

const noneYet = (): Importers[] => [];

/** The files with a specifier that leads to this one. */
export function importersIn(view: View, path: string): string[] {
  const kept = view.fromPaths(noneYet);
  // Taken out meanwhile, since one that fails half way is of no view.
  const all = kept.splice(0);
  const found = [...all, new Importers()].find((it) => it.follow(view)) as Importers;
  kept.push(...[found, ...all.filter((it) => it !== found)].slice(0, MOST_KEPT));
  return found.of(path);
}
