import { statSync } from "node:fs";
import * as z from "zod";
import { clip, counted, lines, placeOf, showPath } from "../../../base/core/text.js";
import { currentCheckpoint } from "../../../memory/entries/checkpoints/checkpoints.js";
import { decisionsInForce } from "../../../memory/entries/decisions/decisions.js";
import { expiryOf } from "../../../memory/entries/lessons/lessons.js";
import { sharingProblems } from "../../../memory/entries/lessons/shared.js";
import { notesInForce } from "../../../memory/entries/notes.js";
import { fromEntry } from "../../../memory/entries/recall/recalled.js";
import { driftText, RELANDED } from "../../../memory/entries/ties/ties.js";
import { LESSON_STATUSES } from "../../../memory/entries/types.js";
import { spentMemory, verifyMemory } from "../../../memory/entries/upkeep/upkeep.js";
import { defineOperation } from "../define.js";
import { historyCaveats } from "../text/caveats.js";
import { discards } from "./discards.js";

const status = defineOperation({
  name: "memory status",
  description: "Show how much memory there is, and what needs attention",
  input: z.object({}),
  async run(call) {
    const { memory, location } = call;
    const { store } = memory;
    const lessons = store.all("lesson");
    const reverts = await memory.reverts();
    const [next] = lessons
      .flatMap((it) => (expiryOf(it) === undefined ? [] : { id: it.id, at: expiryOf(it) ?? 0 }))
      .sort((a, b) => a.at - b.at);
    return {
      lessons: Object.fromEntries(
        LESSON_STATUSES.map((it) => [it, lessons.filter((lesson) => lesson.status === it).length]),
      ),
      nextExpiry: next ? { id: next.id, at: new Date(next.at).toISOString() } : null,
      decisions: { here: (await decisionsInForce(memory)).length, all: store.all("decision").length },
      checkpoints: { current: (await currentCheckpoint(memory))?.id ?? null, all: store.all("checkpoint").length },
      notes: {
        approved: notesInForce(store).length,
        pending: store.all("note").filter((it) => it.status === "pending").length,
      },
      reviews: {
        saved: store.all("review").length,
        openComments: store.all("comment").filter(({ resolution }) => !resolution).length,
      },
      reverts: { found: reverts.all.filter(({ noise }) => !noise).length, standing: (await reverts.standing()).length },
      stale: (await verifyMemory(memory)).doubts.length,
      prunable: spentMemory(memory).length,
      problems: sharingProblems(memory),
      caveats: await historyCaveats(call),
      journal: { path: location.layout.journal, bytes: statSync(location.layout.journal).size },
    };
  },
  render({ lessons, nextExpiry, decisions, checkpoints, notes, reviews, reverts, ...rest }) {
    const { stale, prunable, problems, journal, caveats } = rest;
    const counts = Object.entries(lessons).flatMap(([name, count]) => (count > 0 ? `${count} ${name}` : []));
    return lines(
      `lessons      ${counts.join(", ") || "none"}${nextExpiry ? `; ${nextExpiry.id} expires next, on ${nextExpiry.at.slice(0, 10)}` : ""}`,
      `decisions    ${decisions.here} here, ${decisions.all} on all branches`,
      `checkpoints  ${checkpoints.current ? `${checkpoints.current} is current` : "none current"}, ${checkpoints.all} on all branches`,
      notes.approved + notes.pending > 0 && `notes        ${notes.approved} approved, ${notes.pending} pending`,
      reviews.saved + reviews.openComments > 0 &&
        `reviews      ${reviews.saved} saved, ${counted(reviews.openComments, "open comment")} on all branches`,
      `reverts      ${reverts.found} in this history, ${reverts.standing} still standing`,
      stale > 0 && `stale        ${stale} may no longer be true: \`synap memory verify\``,
      prunable > 0 && `spent        ${prunable} could be deleted: \`synap memory prune\``,
      ...problems.map((problem) => `unreadable   ${problem}`),
      `journal      ${showPath(journal.path)} (${Math.ceil(journal.bytes / 1024)} kB)`,
      ...caveats,
    );
  },
});

const verify = defineOperation({
  name: "memory verify",
  description: "Report the memory whose file or symbol is gone or much changed. It also names what is gone in guides",
  input: z.object({
    skipGuides: z.boolean().default(false).describe("Leave out the guides, for which the history is searched"),
  }),
  async run(call, { skipGuides }) {
    const { checked, doubts } = await verifyMemory(call.memory);
    const stale = doubts.map(({ entry, drifts, isRelanded }) => {
      const { kind, id, text, paths } = fromEntry(entry);
      const why = [...drifts.map(driftText), ...(isRelanded ? [RELANDED] : [])];
      return { kind, id, text, paths, problems: drifts, relanded: isRelanded, why: why.join("; ") };
    });
    const { caveats, ...guides } = skipGuides
      ? { checked: 0, stale: [], caveats: [] }
      : await (await import("../../../memory/guides/verify/verify.js")).verifyGuides(call);
    return { checked, stale, guides, caveats: [...caveats, ...(guides.checked > 0 ? await historyCaveats(call) : [])] };
  },
  render: ({ checked, stale, guides, caveats }) =>
    lines(
      `Checked ${counted(checked, "lesson, decision or note", "lessons, decisions and notes")}: ${stale.length || "none"} may be stale.`,
      ...stale.map(({ kind, id, text, why }) => `${kind} ${id}: ${why}\n    ${clip(text, 200)}`),
      stale.some(({ kind }) => kind === "lesson") &&
        "If a lesson still holds, `synap lessons approve <id>` ties it to today's code. If not, `synap lessons retire <id>`.",
      stale.some(({ kind }) => kind === "decision") &&
        "Replace a decision with `synap decisions supersede <id> …`, or end it with `synap decisions retire <id>`.",
      stale.some(({ kind }) => kind === "note") &&
        "If a note still holds, `synap notes approve <id>`. If not, `synap notes add --note <id> --revision <n> …`.",
      guides.checked > 0 &&
        `Checked ${counted(guides.checked, "guide")}: ${guides.stale.length > 0 ? counted(guides.stale.length, "mention") : "no mention"} of a path or symbol that is gone.`,
      ...guides.stale.map((it) => `${placeOf(it)}: ${it.why}`),
      ...caveats,
    ),
});

export const memoryOperations = [status, verify, discards];
