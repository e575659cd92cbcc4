import * as z from "zod";
import { HOTSPOT_COMMITS } from "../../../answers/overview/hotspots.js";
import type { MappedKey } from "../../../answers/overview/keys.js";
import { isWithin } from "../../../answers/overview/product.js";
import { projectOf } from "../../../answers/overview/project.js";
import { SynapError } from "../../../base/core/errors.js";
import { clip, counted, firstFew, lines, oneLine, placeOf, printable, showPath } from "../../../base/core/text.js";
import { recentChanges } from "../../../base/git/changes.js";
import { STILL_MINING } from "../../../memory/entries/lessons/describe-reverts.js";
import { defineOperation, limitInput, queryInput } from "../define.js";
import { requireWorktreePath } from "../input/paths.js";
import { caveatsOf, historyCaveats } from "../text/caveats.js";

/** The end of the last line starts no further one. */
const linesIn = (text: string): string[] => (text === "" ? [] : text.replace(/\n$/, "").split("\n"));

const MOST_KEYS = 1000;

function keyText({ noun, key, handler, providers, users }: MappedKey): string {
  const answers = handler ? `  ${showPath(handler)}` : "";
  return lines(
    `${noun} ${oneLine(key)}${answers}  at ${firstFew(providers.map(placeOf), 2)}`,
    users.length > 0 && `    used at ${firstFew(users.map(placeOf), 4)}`,
  );
}

export const map = defineOperation({
  name: "map",
  description: "List the parts of the repository, a folder or a file, with what each uses, its heat and its reverts",
  input: z.object({
    path: queryInput.default("").describe("A folder or a file. Leave it out for the modules"),
    limit: limitInput(60).describe("The most parts to give, the largest first"),
    source: z.boolean().default(false).describe("For a file, give its text as the index has it, with secrets masked"),
    links: z.boolean().default(false).describe("List its routes, and the events, tables and settings that link it"),
  }),
  async run(call, input) {
    const { view, graph, memory, state, location } = call;
    const { fileLevel, folderLevel } = await import("../../../answers/overview/level.js");
    const path = (input.path && requireWorktreePath(call, input.path)) || ".";
    const [project, file] = [projectOf(view), view.files.get(path)];
    const caveats = caveatsOf(call, true);
    const linked = async () => {
      const all = input.links ? (await import("../../../answers/overview/keys.js")).keysAt(project, path) : undefined;
      return all && { keys: all.slice(0, MOST_KEYS), omitted: Math.max(0, all.length - MOST_KEYS) };
    };
    if (file) {
      const source = input.source ? linesIn(view.text(file)) : undefined;
      return {
        path,
        isFile: true,
        ...fileLevel(project, graph, file, input.limit),
        source,
        links: await linked(),
        caveats,
      };
    }
    if (path !== "." && ![...view.files.keys()].some((it) => isWithin(path, it))) {
      const { reason } = call.skipped.find((it) => it.path === path) ?? {};
      throw new SynapError("not-found", `No indexed file is at ${showPath(clip(path, 200))}.`, {
        hint: reason ? `It was skipped: ${reason}.` : "Give a folder or a file from the repository's root.",
      });
    }
    const head = state.pin ?? state.head;
    const [changes, reverts] = await Promise.all([
      recentChanges(location.repository, head, HOTSPOT_COMMITS),
      memory.reverts(head),
    ]);
    const reverted = reverts.all
      .filter((revert) => reverts.isTelling(revert))
      .map(({ paths }) => paths.flatMap((it) => reverts.pathsOf(it)));
    const level = await folderLevel(project, path, { changes, reverted }, input.limit);
    if (reverts.isBehind) caveats.push(STILL_MINING);
    caveats.push(...(await historyCaveats(call)));
    return { path, isFile: false, ...level, source: undefined, links: await linked(), caveats };
  },
  render({ nodes, edges, omitted, isFile, source, links, caveats }) {
    if (links)
      return lines(
        links.keys.length === 0 && "No route is known here, and no other key that links two places.",
        ...links.keys.map(keyText),
        links.omitted > 0 && `+${links.omitted} more. Give a narrower path.`,
        ...caveats,
      );
    if (source) return lines(...source.map((text, at) => `${at + 1}  ${printable(text)}`.trimEnd()), ...caveats);
    const labels = new Map(nodes.map(({ id, kind, label }) => [id, showPath(kind === "folder" ? `${label}/` : label)]));
    return lines(
      nodes.length === 0 &&
        (isFile
          ? "This file defines no symbols. `--source` gives its text."
          : "There is no code here in a language that Synap parses."),
      ...nodes.map(({ id, size, heat, reverts }) => {
        const uses = edges.flatMap(({ from, to }) => (from === id ? (labels.get(to) ?? []) : []));
        const figures = isFile
          ? `${counted(size, "line")}, complexity ${heat}`
          : `${counted(size, "symbol")}, heat ${heat}, ${counted(reverts, "revert")}`;
        return `${labels.get(id)}  ${figures}${uses.length > 0 ? `  uses ${firstFew(uses, 4)}` : ""}`;
      }),
      omitted > 0 && `+${omitted} smaller. Raise the limit.`,
      ...caveats,
    );
  },
});
