import { shortDigest } from "../../../base/core/digest.js";
import type { View, ViewFile } from "../../../base/core/view.js";
import { languageById } from "../../../index/lang/index.js";
import { Questions } from "../../../index/resolve/questions.js";
import { watchedView } from "../../../index/resolve/watched-view.js";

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
  const watched = watchedView(view, {
    onRead({ path, blob, language }, part) {
      if (part === "all" || !languageById(language)) files.set(path, blob);
    },
    onPosting: (name, posted) => postings.set(name, stampOf(posted)),
  });
  const grounds = () => ({ files: [...files], postings: [...postings] });
  return { questions: new Questions(watched), grounds };
}
