import { remember } from "../../../base/core/collections.js";
import { shortDigest } from "../../../base/core/digest.js";
import type { Facts } from "../../../base/core/facts.js";
import type { FactsReader, View, ViewFile } from "../../../base/core/view.js";
import { languageById } from "../../../index/lang/index.js";
import { Questions } from "../../../index/resolve/questions.js";

/**
 * What the languages' rules read of a view, to say where imports and free names lead. That is little: the paths, some
 * manifests, and what files declare. While it stays the same, so do all their answers, and none has to be asked again.
 */
export interface Grounds {
  /** The files of which they read more than `declaredBy` covers, each with its blob. */
  files: [path: string, blob: string][];
  /** The names that they looked up, each with a stamp of the files that had it. */
  postings: [name: string, stamp: string][];
}

export const NO_GROUNDS: Grounds = { files: [], postings: [] };

/** Changes with the parts of a file's facts that rules read of nearly every file. */
export function declaredBy(view: View, file: ViewFile): string {
  const { provides, specifiers } = view.facts(file);
  return shortDigest(JSON.stringify([file.language, provides, specifiers]));
}

const stampOf = (files: readonly ViewFile[]): string => shortDigest(files.map(({ path }) => path).join("\0"));

export const groundsHold = (view: View, { files, postings }: Grounds): boolean =>
  files.every(([path, blob]) => view.files.get(path)?.blob === blob) &&
  postings.every(([name, stamp]) => stampOf(view.posting(name)) === stamp);

/** Asks a view's rules, and adds what they read to some grounds that hold there. */
export function watchedQuestions(view: View, known: Grounds): { questions: Questions; grounds(): Grounds } {
  const [files, postings] = [new Map(known.files), new Map(known.postings)];
  /** Files with one blob share their facts, so each of them counts as read. */
  const opened = (factsId: number, isWhole: boolean) => {
    const all = view.withFacts([factsId]);
    for (const { path, blob, language } of all) if (isWhole || !languageById(language)) files.set(path, blob);
    return all[0] as ViewFile;
  };
  const proxies = new Map<number, Facts>();
  const watchedFacts = (factsId: number) =>
    new Proxy(view.facts(opened(factsId, false)), {
      get(facts, part) {
        if (part !== "provides" && part !== "specifiers") opened(factsId, true);
        return Reflect.get(facts, part);
      },
    });
  const reader: FactsReader = {
    text: (factsId) => view.text(opened(factsId, true)),
    definitions: (factsId) => view.definitions(opened(factsId, true)),
    wordCounts: (factsId) => view.wordCounts(opened(factsId, true)),
    specifiers: (factsId) => view.specifiers(opened(factsId, false)),
    facts: (factsId) => remember(proxies, factsId, () => watchedFacts(factsId)),
    postings(name) {
      const posted = view.posting(name);
      postings.set(name, stampOf(posted));
      return new Set(posted.map(({ factsId }) => factsId));
    },
  };
  const grounds = () => ({ files: [...files], postings: [...postings] });
  return { questions: new Questions(view.with([], [], reader)), grounds };
}
