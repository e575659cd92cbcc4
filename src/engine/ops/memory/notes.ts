import { structuredPatch } from "diff";
import * as z from "zod";
import { clip, firstFew, lines, oneLine, showPath } from "../../../base/core/text.js";
import {
  baseOf,
  confirmNote,
  MAX_TITLE_LENGTH,
  type NoteDraft,
  notesInForce,
  numberOf,
  proposeNote,
  revisionOf,
  settleNote,
} from "../../../memory/entries/notes.js";
import type { MemoryStore } from "../../../memory/entries/store.js";
import { idOf } from "../../../memory/entries/ties/ties.js";
import type { NoteRevision } from "../../../memory/entries/types.js";
import { asSeen, stampOf } from "../../../memory/entries/upkeep/seen.js";
import { asMemoryText, asNoteText, rewordings } from "../../../memory/entries/wording.js";
import { type Call, defineOperation } from "../define.js";
import { requireConsent } from "../input/consent.js";
import { pathsInput } from "../input/paths.js";
import { scopeOf } from "../input/scope.js";
import { seenInput } from "../input/seen.js";

/** Its symbols, and the paths that have none. */
const aboutOf = ({ paths, symbols = [] }: NoteRevision): string[] => [
  ...symbols.map(idOf),
  ...paths.filter((path) => !symbols.some((it) => it.path === path)),
];

const aboutText = (it: NoteRevision): string =>
  it.paths.length > 0 ? `, about ${firstFew(aboutOf(it).map(showPath), 2)}` : "";

export function shownNote(store: MemoryStore, proposal: NoteRevision) {
  // What it is about decides where it is shown, so that is reviewed too.
  const whole = (it: NoteRevision | undefined) =>
    it ? `${lines(it.text, it.paths.length > 0 && `about: ${aboutOf(it).map(showPath).join(", ")}`)}\n` : "";
  const { hunks } = structuredPatch("", "", whole(baseOf(store, proposal)), whole(proposal));
  return {
    ...proposal,
    revision: numberOf(store, proposal),
    isStale: proposal.status === "pending" && proposal.base !== revisionOf(store, proposal.note),
    isCurrent: proposal.status === "approved" && proposal.revision === revisionOf(store, proposal.note),
    stamp: stampOf(proposal),
    diff: hunks.flatMap((it) => [`@@ -${it.oldStart} +${it.newStart} @@`, ...it.lines]),
  };
}

export type ShownNote = ReturnType<typeof shownNote>;

export const noteHeading = ({ id, note, title, base, author }: NoteRevision): string =>
  `${base === 0 ? "new note" : `note ${note} after revision ${base}`}${note === id || base > 0 ? "" : ` ${note}`}, ${JSON.stringify(title)}${author === "agent" ? ", by an agent" : ""}`;

const noteText = (it: ShownNote): string =>
  lines(`${it.id} ${it.isStale ? "stale" : it.status}: ${noteHeading(it)}`, ...it.diff);

export const proposedText = (it: NoteRevision & { isRepeat: boolean }): string =>
  it.status === "approved" && !it.isRepeat
    ? `Saved note ${it.note} at revision ${it.revision}.`
    : `${it.isRepeat ? "Already proposed as" : "Proposed"} ${it.id}: ${noteHeading(it)}. ${it.status === "pending" ? "No agent sees it until the user approves it." : `The user has ${it.status} it.`}`;

/** Proposes a note, and tells its author of whatever was not kept as given. */
export async function proposeFor(call: Call, draft: Omit<NoteDraft, "author">) {
  const made = await proposeNote(call.memory, { ...draft, author: call.author });
  const { text, note: title = "" } = draft;
  for (const notice of [...rewordings(text, asNoteText), ...rewordings(title)]) call.tell?.(notice);
  if (asMemoryText(title).length > MAX_TITLE_LENGTH)
    call.tell?.(`The title was cut to ${MAX_TITLE_LENGTH} characters.`);
  return made;
}

export const noteInputs = {
  note: z.string().max(200).optional().describe("A note's id or title"),
  revision: z.int().min(0).max(100_000).optional().describe("To change a note: the revision you read"),
  key: z.string().max(200).optional().describe("A note's idempotency key"),
};

const id = z.string().min(1).max(40).describe("A proposal, such as N3");

const add = defineOperation({
  name: "notes add",
  description: "Write a note, or a new revision of one. It is approved if you confirm, and otherwise pending",
  input: z.object({
    text: z.string().describe("Its whole text, or - for stdin"),
    ...noteInputs,
    paths: pathsInput.describe("A file, a folder, a pattern or a symbol's id that it is about"),
  }),
  arguments: ["text"],
  freeText: true,
  fromStdin: true,
  async run(call, input) {
    const { store } = call.memory;
    const { proposal, isRepeat } = await proposeFor(call, { ...input, ...scopeOf(call, input.paths) });
    const isAgreed = proposal.status === "pending" && (await call.confirm("Let agents recall it?"));
    return isAgreed
      ? { ...(await settleNote(store, proposal.id, "approved")), isRepeat: false }
      : { ...proposal, isRepeat };
  },
  render: proposedText,
});

const list = defineOperation({
  name: "notes list",
  description: "List the notes, and the proposals that await review",
  input: z.object({ all: z.boolean().default(false).describe("Earlier revisions and rejected proposals too") }),
  run({ memory: { store } }, { all }) {
    const current = notesInForce(store);
    const listed = store.all("note").filter((it) => all || it.status === "pending" || current.includes(it));
    return { notes: listed.map((it) => shownNote(store, it)).reverse() };
  },
  render: ({ notes }) =>
    lines(
      ...notes.map(
        (it) =>
          `${it.id.padEnd(4)} ${(it.isStale ? "stale" : it.status).padEnd(9)}${noteHeading(it)}${aboutText(it)}${it.text === it.title ? "" : `: ${clip(oneLine(it.text), 100)}`}`,
      ),
    ) || 'No notes. Write one with `synap notes add "…"`. Agents propose theirs with synap_remember.',
});

const show = defineOperation({
  name: "notes show",
  description: "Show what a proposal changes",
  input: z.object({ id }),
  arguments: ["id"],
  run: ({ memory: { store } }, input) => shownNote(store, store.get("note", input.id)),
  render: noteText,
});

export const approveNote = defineOperation({
  name: "notes approve",
  description:
    "Make a proposal the note's next revision. For a stale note, this confirms that it still holds. It needs a terminal or --yes",
  input: z.object({ id, seen: seenInput }),
  arguments: ["id"],
  async run(call, input) {
    const given = call.memory.store.get("note", input.id);
    // A note goes by the id of its first revision, and it is the latest that is confirmed.
    const current = given.status === "approved" && notesInForce(call.memory.store).find((it) => it.note === given.note);
    const proposal = current || given;
    const memory = asSeen(call.memory, "note", proposal.id, input.seen);
    const { store } = memory;
    const question = current
      ? `${proposal.text}\nDoes it hold for the code as it is now?`
      : `${noteText(shownNote(store, proposal))}\nApprove it?`;
    await requireConsent(call, question, {
      what: "Approving a note",
      declined: ["It was not approved.", "`synap notes reject` turns it down."],
    });
    const saved = await (current ? confirmNote(memory, proposal.id) : settleNote(store, proposal.id, "approved"));
    return { ...shownNote(store, saved), isConfirmed: Boolean(current) };
  },
  render: ({ note, revision, isConfirmed }) =>
    `Note ${note} is at revision ${revision}${isConfirmed ? ", and is tied to the code as it is now" : ""}.`,
});

export const rejectNote = defineOperation({
  name: "notes reject",
  description: "Turn a proposal down, or take back a note's last revision",
  input: z.object({ id, seen: seenInput }),
  arguments: ["id"],
  async run(call, input) {
    const { store } = asSeen(call.memory, "note", input.id, input.seen);
    if (store.get("note", input.id).status === "approved") {
      await requireConsent(call, "It is approved. Take it back?", {
        what: "Taking back a note",
        declined: ["It stays.", "`synap notes add` writes a new revision."],
      });
    }
    return shownNote(store, await settleNote(store, input.id, "rejected"));
  },
  render: ({ id }) => `Rejected ${id}.`,
});

export const noteOperations = [add, list, show, approveNote, rejectNote] as const;
