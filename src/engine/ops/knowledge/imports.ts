import { existsSync } from "node:fs";
import { resolve } from "node:path";
import * as z from "zod";
import { usageError } from "../../../base/core/errors.js";
import { type ItemHead, originOf } from "../../../base/core/item.js";
import { clip, counted, firstFew, lines, showPath } from "../../../base/core/text.js";
import { forgetDeliveries } from "../../../base/usage/activity.js";
import { defineOperation, limitInput, queryInput } from "../define.js";
import { requireConsent } from "../input/consent.js";
import { list as titled } from "../text/listing.js";

const MOST_SHOWN = 20;

const itemLine = (item: ItemHead) => `${item.id}  ${originOf(item)}`;

const ingestOperation = defineOperation({
  name: "import",
  description:
    "Import chats and documents, for `recall` and `why`: exports of ChatGPT and Claude, transcripts of Claude Code and Codex, Markdown and text",
  input: z.object({
    file: z.string().min(1).max(4000).describe("A file, a folder or a zip"),
    match: queryInput.optional().describe("Only what has all of these words"),
    since: z.iso
      .date("is not a day such as 2026-03-01")
      .optional()
      .describe("Only what was written to on or after this day"),
    dryRun: z.boolean().default(false).describe("Only show what would come in"),
  }),
  arguments: ["file"],
  readsOutside: true,
  async run({ vault, cwd, location, progress }, { file, ...choice }) {
    const path = [resolve(file), resolve(cwd, file)].find(existsSync);
    if (!path)
      throw usageError(
        `There is no file or folder ${showPath(clip(file, 200))}.`,
        "Give an export, a transcript, a document, or a folder or zip of them.",
      );
    const { ingest } = await import("../../../knowledge/vault/ingest.js");
    const [reading, indexing] = ["reading", "indexing"].map((doing) => progress?.({ doing, what: "MB", least: 20 }));
    const report = await ingest(vault, path, choice, reading?.update).finally(reading?.stop);
    if (report.import) location.log.write("memory", `import ${report.import}: ${counted(report.added, "item")}`);
    await vault.use(() => {}, { onProgress: indexing?.update }).finally(indexing?.stop);
    return { ...report, dryRun: choice.dryRun };
  },
  render: (it) =>
    lines(
      `${it.dryRun ? "Would import" : "Imported"} ${counted(it.added, "item")}${it.import ? ` as ${it.import}` : ""}` +
        `${it.grown > 0 ? `, ${it.grown} of them new parts of earlier conversations` : ""}.` +
        `${it.known > 0 ? ` Already there: ${it.known}.` : ""}${it.filtered > 0 ? ` Not chosen: ${it.filtered}.` : ""}`,
      ...it.items.slice(0, MOST_SHOWN).map((item) => `  ${itemLine(item)}`),
      it.added > MOST_SHOWN && `  +${it.added - MOST_SHOWN} more`,
      it.masked > 0 && `What looked like a secret is masked in ${counted(it.masked, "item")}.`,
      it.abandoned > 0 && `Left out ${counted(it.abandoned, "message")} that an edit or a retry had replaced.`,
      titled("could not be read", it.problems, ({ file, problem }) => `${showPath(file)}: ${problem}`, MOST_SHOWN),
      it.passedOver.length > 0 && `Passed over: ${firstFew(it.passedOver.map(showPath), 4)}.`,
    ),
});

const list = defineOperation({
  name: "imports list",
  description: "List the imports, or the items of one",
  input: z.object({
    id: queryInput.optional().describe("An import, such as I2"),
    limit: limitInput(100).describe("The most items to give"),
  }),
  arguments: ["id"],
  async run({ vault }, { id, limit }) {
    const { itemsAt } = await import("../../../knowledge/vault/remove.js");
    if (vault.isEmpty && id === undefined) return { imports: [], items: [], omitted: 0 };
    return vault.use((store) => {
      const rows = id === undefined ? [] : itemsAt(vault, store, id).rows;
      const segments = id === undefined ? vault.journal.segments() : [];
      return {
        imports: segments.map((it) => ({ id: it.id, ...vault.journal.header(it), items: store.count(it.name) })),
        items: rows.slice(0, limit).map(({ id, source, title, date, part }) => ({ id, source, title, date, part })),
        omitted: Math.max(0, rows.length - limit),
      };
    });
  },
  render: ({ imports, items, omitted }) =>
    lines(
      ...imports.map((it) => `${it.id}  ${it.at.slice(0, 10)}  ${counted(it.items, "item")} from ${showPath(it.from)}`),
      ...items.map(itemLine),
      omitted > 0 && `+${omitted} more. Raise --limit.`,
    ) || "Nothing is imported. `synap import <file>` brings in a chat export or a document.",
});

const remove = defineOperation({
  name: "imports remove",
  description: "Delete an import, or one conversation or document, for good",
  input: z.object({ id: queryInput.min(1).describe("An import, such as I2, or an item") }),
  arguments: ["id"],
  async run(call, { id }) {
    const { vault, wiki, location } = call;
    const { itemsAt, removeItems } = await import("../../../knowledge/vault/remove.js");
    const { rows } = await vault.use((store) => itemsAt(vault, store, id));
    await requireConsent(call, `Delete ${firstFew(rows.map(itemLine), 3)} for good?`, {
      what: "Deleting an import",
      declined: ["Nothing was deleted.", "`synap imports list` shows what there is."],
    });
    const ids = new Set(rows.map((it) => it.id));
    // Before the items, whose ids would otherwise be lost to a crash in between.
    const distilled = wiki.all("distilled").filter((it) => ids.has(it.id));
    if (distilled.length > 0) {
      await wiki.erase(distilled);
      await (await import("../../../knowledge/wiki/files/write.js")).writeTopics(call);
    }
    forgetDeliveries(location.layout, (text) => text.match(/V[0-9a-f]{10}/g)?.some((it) => ids.has(it)) ?? false);
    const removed = await removeItems(vault, id);
    location.log.write("memory", `removed ${counted(removed.length, "imported item")}`);
    return { removed };
  },
  render: ({ removed }) => `Deleted ${counted(removed.length, "item")}.`,
});

export const vaultOperations = [ingestOperation, list, remove] as const;
