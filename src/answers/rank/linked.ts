import { firstOfEach, highest } from "../../base/core/collections.js";
import { groupPosting } from "../../base/core/ends.js";
import { ANY_METHOD, ROUTES } from "../../base/core/routes.js";
import type { View } from "../../base/core/view.js";
import { type Graph, graphOf } from "../../index/graph/graph.js";
import { symbolById, testsTitled } from "../../index/graph/symbols.js";
import { fitOf } from "../../index/links/routes/fit.js";
import { segmentsOf } from "../../index/links/routes/paths.js";
import type { Corpus } from "./corpus.js";
import type { Pointer } from "./named.js";
import type { Task } from "./task.js";

/** A symbol or a line that a key leads to, and how. `why` quotes the repository, never the task. */
type Lead = { path: string; line: number; why: string };

const URL_PATH =
  /(?:\b(GET|POST|PUT|PATCH|DELETE) +|(?<![^\s`"'(]))(?:https?:\/\/(?:localhost|127\.0\.0\.1)(?::\d+)?)?(\/[\w{}:<>/-]{2,200})(?![\w/-]|\.\w)/g;
const QUOTED = /"([^"\n]{8,150})"|`([^`\n]{8,150})`|(?<!\w)'([^'\n]{8,150})'/g;
const MOST_OF_EACH = 4;
/** All routes are joined at once. This bounds the files for that, by the size of their word counts. */
const MOST_FOR_ROUTES = 400_000;

/** Where a URL or a test's title in the task leads, which words alone may not show. */
export function linkedPlaces(view: View, { byPath }: Corpus, { text }: Task): (Pointer & { why: string })[] {
  const each = (pattern: RegExp, leadsOf: (graph: Graph, groups: (string | undefined)[]) => Lead[]) =>
    firstOfEach(text.matchAll(pattern), ([all]) => all)
      .slice(0, MOST_OF_EACH)
      .map((match) => leadsOf(graphOf(view), match));
  return [...each(URL_PATH, handlersOf), ...each(QUOTED, testedBy)].flatMap((leads) =>
    leads.flatMap(({ path, line, why }) => {
      const document = byPath.get(path);
      return document ? { document, line, why, strength: 1 / leads.length } : [];
    }),
  );
}

function handlersOf({ view, links }: Graph, [, method, url = ""]: (string | undefined)[]): Lead[] {
  const files = view.posting(groupPosting(ROUTES.kind, ROUTES.group));
  if (files.reduce((sum, file) => sum + view.wordCounts(file).length, 0) > MOST_FOR_ROUTES) return [];
  const fits = links.joined(ROUTES).provided.flatMap((end) => {
    const [own = "", path = ""] = end.key.split(" ");
    const fit = fitOf(segmentsOf(path), segmentsOf(url));
    return fit && fit.literals > 0 && [method ?? own, ANY_METHOD].includes(own) ? { end, score: fit.score } : [];
  });
  const best = highest(fits, ({ score }) => score);
  return fits
    .filter(({ score }) => score === best)
    .map(({ end: { symbols, file, line, key } }) => {
      const handler = symbolById(view, symbols[0] ?? "");
      // A handler without a name goes by the function that registers it, and there the route's own line is nearer.
      const isAround = handler?.path === file.path && handler.line <= line && line <= handler.endLine;
      return { ...(handler && !isAround ? handler : { path: file.path, line }), why: `it answers ${key}` };
    });
}

function testedBy({ view, resolver }: Graph, [, ...quoted]: (string | undefined)[]): Lead[] {
  const title = quoted.join("");
  const tests = title.includes(" ") ? testsTitled(view, title).slice(0, MOST_OF_EACH) : [];
  return tests.flatMap((test) => {
    const calls = resolver.edgesIn(test.path, test.qualifiedName).edges.filter(({ kind }) => kind === "calls");
    const called = [...new Set(calls.map(({ to }) => to))].flatMap((id) => symbolById(view, id) ?? []);
    return [
      { ...test, why: "the task names this test" },
      ...called.map((it) => ({ ...it, why: "the test that the task names calls it" })),
    ];
  });
}
