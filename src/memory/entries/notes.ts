import { isDeepStrictEqual } from "node:util";
import { groupBy, highest } from "../../base/core/collections.js";
import { SynapError, usageError } from "../../base/core/errors.js";
import { clip, oneLine } from "../../base/core/text.js";
import type { MemoryStore } from "./store.js";
import { located, symbolsNow, tied, withStale } from "./ties/ties.js";
import type { AppliesTo, Author, Memory, NoteRevision, SymbolName } from "./types.js";
import { asMemoryText, checkedText, now } from "./wording.js";

export const MAX_TITLE_LENGTH = 80;
const MOST_VERSIONS = 10;

export interface NoteDraft extends Pick<AppliesTo, "paths" | "symbols"> {
  text: string;
  /** The id or the title of the note. One that no note has is the title of a new one. */
  note?: string | undefined;
  /** The revision that its author read. None, or 0, for a new note. */
  revision?: number | undefined;
  key?: string | undefined;
  author: Author;
}

const approvedOf = (store: MemoryStore, note: string): NoteRevision[] =>
  store
    .all("note")
    .filter((it) => it.note === note && it.status === "approved")
    .sort((a, b) => (a.revision ?? 0) - (b.revision ?? 0));

/** Each note as it reads now. */
export const notesInForce = (store: MemoryStore): NoteRevision[] =>
  [...groupBy(store.all("note"), ({ note }) => note).keys()].flatMap((note) => approvedOf(store, note).at(-1) ?? []);

/** The same, at the paths that their files have here. */
export const notesHere = (memory: Memory): NoteRevision[] =>
  notesInForce(memory.store).map((it) => located(memory, it));

/** Those about one symbol, each of which says why if it is stale. */
export const notesOn = (memory: Memory, { path, name }: SymbolName): NoteRevision[] =>
  notesHere(memory)
    .filter(
      (it) => it.paths.includes(path) && symbolsNow(memory, it).some((own) => own.path === path && own.name === name),
    )
    .map((it) => withStale(memory, it));

/** The text that a proposal was written against. */
export const baseOf = (store: MemoryStore, { note, base }: NoteRevision): NoteRevision | undefined =>
  store.all("note").find((it) => it.note === note && it.revision === base);

export const revisionOf = (store: MemoryStore, note: string): number => approvedOf(store, note).at(-1)?.revision ?? 0;

/** The number that a proposal has, or would get. */
export const numberOf = (store: MemoryStore, { note, revision }: NoteRevision): number =>
  revision ?? highest(store.all("note"), (it) => (it.note === note && it.revision) || 0) + 1;

const isSameTitle = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

const stale = (note: string, read: number, current: number, hint: string) =>
  new SynapError(
    "stale",
    `Note ${note} is at revision ${current}, and this was written against ${read === 0 ? "none" : read}. Nothing was changed.`,
    { hint },
  );

/** Every revision starts pending. Sent again, it gives what the first sending made. */
export async function proposeNote(
  memory: Memory,
  draft: NoteDraft,
): Promise<{ proposal: NoteRevision; isRepeat: boolean }> {
  const { store } = memory;
  const { author, revision: base = 0 } = draft;
  const [text, name, key] = [
    checkedText(draft.text, "note"),
    draft.note && asMemoryText(draft.note),
    draft.key ? asMemoryText(draft.key) : null,
  ];
  let repeated: NoteRevision | undefined;
  const [made] = await store.write("proposed", (): NoteRevision[] => {
    const all = store.all("note");
    const isNamed = (it: NoteRevision) =>
      name !== undefined && (isSameTitle(it.note, name) || isSameTitle(it.title, clip(name, MAX_TITLE_LENGTH)));
    const isAboutSame = (it: NoteRevision) =>
      draft.paths.length === 0 || isDeepStrictEqual([it.paths, it.symbols ?? []], [draft.paths, draft.symbols ?? []]);
    const isSame = (it: NoteRevision) =>
      it.text === text && it.base === base && (!name || isNamed(it)) && isAboutSame(it);
    repeated = all.find((it) => (key === null ? it.status === "pending" && isSame(it) : it.key === key));
    if (repeated && !isSame(repeated))
      throw usageError(
        `That key was used for ${repeated.id}, which says something else. Nothing was saved.`,
        "Give a new key for a new proposal.",
      );
    if (repeated) return [];

    const target = all.find((it) => it.status !== "rejected" && isNamed(it));
    if (!target && (base > 0 || /^N\d+$/i.test(name ?? ""))) {
      throw new SynapError(
        "not-found",
        name ? `There is no note ${clip(name, 80)}.` : "A revision was given, and no note.",
        { hint: "Give `note` as `recall` shows it, or neither for a new one." },
      );
    }
    const current = target ? revisionOf(store, target.note) : 0;
    if (target && current !== base)
      throw stale(target.note, base, current, `Recall ${target.note}, and propose again with revision ${current}.`);
    const id = store.nextId("note");
    const title =
      target?.title ?? clip(name || oneLine(text.split("\n", 1).join().replace(/^#+ */, "")), MAX_TITLE_LENGTH);
    const earlier = target && draft.paths.length === 0 && approvedOf(store, target.note).at(-1);
    const scope: AppliesTo = earlier ? located(memory, earlier) : draft;
    const { paths, symbols, ties, named } = tied(memory, { ...scope, text }, true);
    return [
      {
        kind: "note",
        id,
        note: target?.note ?? id,
        base,
        title,
        text,
        paths,
        symbols,
        ties,
        named,
        status: "pending",
        author,
        key,
        createdAt: now(),
      },
    ];
  });
  return { proposal: made ?? (repeated as NoteRevision), isRepeat: !made };
}

/** The one way to `approved`. Of two proposals against one revision, only the first to be approved can be. */
export function settleNote(store: MemoryStore, id: string, status: NoteRevision["status"]): Promise<NoteRevision> {
  return store.writeOne(status, () => {
    const proposal = store.get("note", id);
    const current = revisionOf(store, proposal.note);
    const isLatest = current === (proposal.status === "approved" ? proposal.revision : proposal.base);
    if (!isLatest && status !== proposal.status && [status, proposal.status].includes("approved")) {
      throw stale(
        proposal.note,
        proposal.base,
        current,
        proposal.status === "approved" ? "Reject the later revisions first." : "Reject it, and have it proposed again.",
      );
    }
    return { ...proposal, status, ...(status === "approved" && { revision: numberOf(store, proposal) }) };
  });
}

/** Ties an approved revision to today's code. It stays true of the versions that other branches may still have. */
export const confirmNote = (memory: Memory, id: string): Promise<NoteRevision> =>
  memory.store.writeOne("confirmed", () => {
    const before = located(memory, memory.store.get("note", id));
    const note = tied(memory, before, true);
    const earlier = before.ties?.flatMap(({ versions = [] }) => versions) ?? [];
    const ties = note.ties?.map((it) =>
      it.versions ? { ...it, versions: [...new Set([...it.versions, ...earlier])].slice(0, MOST_VERSIONS) } : it,
    );
    return { ...note, ties };
  });
