import { distance } from "fastest-levenshtein";
import * as z from "zod";
import { apiOf } from "../../../answers/overview/api.js";
import { dependenciesOf } from "../../../answers/overview/deps.js";
import { HOTSPOT_COMMITS, hotspotsOf } from "../../../answers/overview/hotspots.js";
import { mapOf } from "../../../answers/overview/map.js";
import { isWithin } from "../../../answers/overview/product.js";
import { type Project, projectOf } from "../../../answers/overview/project.js";
import { routesOf } from "../../../answers/overview/routes.js";
import { sensitiveSymbolsOf } from "../../../answers/overview/sensitive.js";
import { tourOf } from "../../../answers/overview/tour/index.js";
import { NOT_JUDGED, untestedIn } from "../../../answers/overview/untested/index.js";
import { unusedIn } from "../../../answers/overview/unused/index.js";
import { textsOf } from "../../../answers/overview/unused/texts.js";
import { usageError } from "../../../base/core/errors.js";
import { isTestPath } from "../../../base/core/paths.js";
import { clip, lines, oneLine, showPath } from "../../../base/core/text.js";
import { recentChanges } from "../../../base/git/changes.js";
import { type Call, defineOperation, queryInput } from "../define.js";
import { readingsOf, requireWorktreePath } from "../input/paths.js";
import { findPage, readPage, requirePage } from "../knowledge/wiki.js";
import { pageWithin } from "../knowledge/wiki-text.js";
import { caveatsOf, historyCaveats } from "../text/caveats.js";
import { budgetInput, withinBudget } from "../text/listing.js";
import { unparsedCaveats } from "../text/unread.js";
import { renderOverview } from "./overview-text.js";

const TOPICS = {
  map: (project: Project, folder: string) => ({ topic: "map" as const, ...mapOf(project, folder) }),
  api: (project: Project, folder: string) => ({ topic: "api" as const, ...apiOf(project, folder) }),
  routes: (project: Project, folder: string) => ({ topic: "routes" as const, routes: routesOf(project, folder) }),
  deps: (project: Project, folder: string) => ({ topic: "deps" as const, ...dependenciesOf(project, folder) }),
  async hotspots(project: Project, folder: string, { location, state }: Call) {
    const changes = await recentChanges(location.repository, state.pin ?? state.head, HOTSPOT_COMMITS);
    return { topic: "hotspots" as const, commits: changes.length, hotspots: hotspotsOf(project, folder, changes) };
  },
  unused: (project: Project, folder: string, { incomplete, view, location, skipped }: Call) => ({
    topic: "unused" as const,
    // A use may be in a file that is not indexed yet.
    ...(incomplete
      ? { symbols: [], spared: { api: 0, dynamic: 0, unparsed: 0 } }
      : unusedIn(project, folder, textsOf(view, location.repository, skipped))),
  }),
  security: (project: Project, folder: string) => ({
    topic: "security" as const,
    symbols: sensitiveSymbolsOf(project, folder),
  }),
  tour: (project: Project, folder: string) => ({ topic: "tour" as const, ...tourOf(project, folder) }),
  async licences(project: Project, folder: string, { location, skipped }: Call) {
    const { licencesOf } = await import("../../../answers/overview/licences/index.js");
    const ground = { root: location.repository.root, skipped, env: process.env };
    return { topic: "licences" as const, ...licencesOf(project, folder, ground) };
  },
  untested: (project: Project, folder: string, { incomplete }: Call) => ({
    topic: "untested" as const,
    // A test may be in a file that is not indexed yet.
    ...(incomplete ? NOT_JUDGED : untestedIn(project, folder)),
  }),
};

type Topic = keyof typeof TOPICS;

export type Overview = Awaited<ReturnType<(typeof TOPICS)[Topic]>>;

const TOPIC_NAMES = Object.keys(TOPICS) as Topic[];

/** Other words that someone may have for a topic. */
const SYNONYMS: Record<Topic, RegExp> = {
  map: /^(?:arch|struct|entry|module|summ|overv)/,
  api: /^(?:api|export|public)/,
  routes: /^(?:rout|endpoint|url|http)/,
  deps: /^(?:dep|cycl|circ|import|pack)/,
  hotspots: /^(?:hot|churn|complex)/,
  unused: /^(?:unus|dead|orphan)/,
  security: /^(?:sec|auth|sensit|vuln)/,
  tour: /^(?:tour|onboard|read|guide|walk|start)/,
  licences: /^(?:licen|spdx|legal|sbom)/,
  untested: /^(?:untest|test|cover|uncover)/,
};

export const overview = defineOperation({
  name: "overview",
  description: "Map the repository: entry points, modules, central symbols, tests. Use first in unfamiliar code.",
  input: z.object({
    topic: queryInput
      .trim()
      .optional()
      .describe(`Instead: ${TOPIC_NAMES.slice(1).join(", ")}; a wiki page: wiki, architecture, a file or module`),
    path: queryInput.optional().describe("Only this folder"),
    budget: budgetInput(1500),
  }),
  arguments: ["topic"],
  takesFolder: true,
  tool: { readOnly: true },
  async run(call, { budget, ...given }) {
    const asked = given.topic?.replace(/^licenses$/i, "licences");
    const { topic, path } = isPagelessFolder(call, asked ?? "")
      ? { topic: "map", path: asked }
      : { ...given, topic: asked };
    const page = pageAsked(call, topic ?? "", path);
    if (page)
      return { topic: "page" as const, ...(await readPage(call, page)), budget, caveats: caveatsOf(call, true) };
    const answer = TOPICS[topicNamed(call, topic || "map")];
    const folder = folderAt(call, path ?? "");
    const project = projectOf(call.view);
    const files = project.sourceIn(folder).length;
    const overview: Overview = await answer(project, folder, call);
    const ofHistory = overview.topic === "hotspots" ? await historyCaveats(call) : [];
    return {
      ...overview,
      folder,
      files,
      budget,
      caveats: [
        ...(overview.topic === "licences" ? licenceCaveats(call) : caveatsOf(call, files > 0)),
        ...(["unused", "untested"].includes(overview.topic) && files > 0 ? unparsedCaveats(call) : []),
        ...(overview.topic === "licences" ? [] : manifestCaveats(project)),
        ...ofHistory,
      ],
    };
  },
  paths: (result) => (result.topic === "page" && result.kind === "file" ? [result.of] : []),
  render(result) {
    if (result.topic === "page") {
      const remark = result.wait ?? false;
      return pageWithin(result.budget, result.markdown, remark, ...result.caveats);
    }
    const { folder, files, budget, caveats, ...overview } = result;
    const place = folder === "." ? "This repository" : `${showPath(folder)}/`;
    const nothing =
      files === 0 && overview.topic !== "licences" && `${place} has no code in a language that Synap parses.`;
    // Without code, a map can still tell what the project says of itself.
    const isTold = files > 0 || overview.topic === "map" || overview.topic === "licences";
    return withinBudget(budget, (limit) => lines(isTold && renderOverview(overview, limit), nothing, ...caveats));
  },
});

/** The fixtures of a package manager may be broken on purpose. */
const manifestCaveats = ({ manifests }: Project): string[] =>
  manifests
    .flatMap(({ problems }) => problems)
    .filter(({ path }) => !isTestPath(path))
    .slice(0, 2)
    .map(({ path, message }) => `Read without ${showPath(path)}: ${clip(oneLine(message), 160)}`);

const licenceCaveats = ({ incomplete, state }: Call): string[] => [
  ...(incomplete ? ["The index is incomplete, so manifests may be missing. Ask again in a moment."] : []),
  ...(state.pin ? ["The view is rolled back, but lock files are read as they are on the disk."] : []),
];

const isFolder = ({ view }: Call, path: string): boolean => [...view.files.keys()].some((it) => isWithin(path, it));

const isPagelessFolder = (call: Call, topic: string): boolean =>
  topic.includes("/") && !findPage(call, topic) && isFolder(call, readingsOf(call, topic)[0] ?? "");

/** A topic wins over a folder of the same name, whose page is `wiki` with that `path`. */
function pageAsked(call: Call, topic: string, path: string | undefined) {
  const word = topic.toLowerCase();
  if (word === "wiki") return requirePage(call, path ?? "");
  if (word === "" || TOPIC_NAMES.some((name) => name === word)) return undefined;
  return /[./]/.test(topic) ? requirePage(call, topic) : findPage(call, topic);
}

function topicNamed(call: Call, given: string): Topic {
  const word = given.toLowerCase();
  const topic = TOPIC_NAMES.find((name) => name === word);
  if (topic) return topic;
  const near =
    TOPIC_NAMES.find((name) => SYNONYMS[name].test(word)) ??
    TOPIC_NAMES.find((name) => distance(name, word) <= name.length / 2);
  const advice = isFolder(call, readingsOf(call, given)[0] ?? "")
    ? "For a folder, give `path`. "
    : near && `Did you mean ${near}? `;
  throw usageError(
    `There is no topic "${showPath(clip(given, 100))}".`,
    `${advice ?? ""}The topics are ${TOPIC_NAMES.join(", ")}, and the wiki's pages.`,
  );
}

function folderAt(call: Call, given: string): string {
  const path = given && requireWorktreePath(call, given);
  if (path === "" || isFolder(call, path)) return path || ".";
  const shown = showPath(clip(path, 200));
  throw call.view.files.has(path)
    ? usageError(`${shown} is a file, not a folder.`, "Ask `symbol` for a file's outline.")
    : usageError(`No indexed file is in ${shown}.`, "Give a folder from the repository's root.");
}
