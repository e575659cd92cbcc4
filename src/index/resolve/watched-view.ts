import { remember } from "../../base/core/collections.js";
import type { FactsReader, View, ViewFile } from "../../base/core/view.js";

/** `provides` and `specifiers` are what rules read of nearly every file. Any other part counts as all of it. */
export type Part = "provides" | "specifiers" | "all";

interface Listeners {
  /** With no part, its facts were opened and nothing was read of them yet. */
  onRead(file: ViewFile, part?: Part): void;
  onPosting(name: string, files: readonly ViewFile[]): void;
}

/** The same files, in a view that tells what a language's rules read of them. */
export function watchedView(view: View, { onRead, onPosting }: Listeners): View {
  /** Files with one blob share their facts, so each of them counts as read. */
  const opened = (factsId: number, part?: Part) => {
    const all = view.withFacts([factsId]);
    for (const file of all) onRead(file, part);
    return all[0] as ViewFile;
  };
  const watchedFacts = (factsId: number) => {
    const all = view.withFacts([factsId]);
    return new Proxy(view.facts(opened(factsId)), {
      get(facts, name) {
        for (const file of all) onRead(file, name === "provides" || name === "specifiers" ? name : "all");
        return Reflect.get(facts, name);
      },
    });
  };
  const proxies = new Map<number, ReturnType<View["facts"]>>();
  const reader: FactsReader = {
    text: (factsId) => view.text(opened(factsId, "all")),
    definitions: (factsId) => view.definitions(opened(factsId, "all")),
    wordCounts: (factsId) => view.wordCounts(opened(factsId, "all")),
    specifiers: (factsId) => view.specifiers(opened(factsId, "specifiers")),
    facts: (factsId) => remember(proxies, factsId, () => watchedFacts(factsId)),
    postings(name) {
      const files = view.posting(name);
      onPosting(name, files);
      return new Set(files.map(({ factsId }) => factsId));
    },
    ...(view.spansRepositories && { spansRepositories: true }),
  };
  return view.with([], [], reader);
}
