import { highest, remember } from "../core/collections.js";
import { SynapError } from "../core/errors.js";
import { isAncestor, listCommits } from "../git/history.js";
import { commitsSince, currentPlace, isHere } from "./place.js";
import type { Author, Checkpoint, Memory } from "./types.js";
import { checkedText, now, optionalText } from "./wording.js";

/** A checkpoint this many commits old no longer describes the work at hand. */
const MAX_AGE = 20;
const MAX_DIRTY_PATHS = 50;

export interface CheckpointDraft {
  text: string;
  next?: string | undefined;
  author: Author;
  dirty: string[];
}

export async function createCheckpoint(memory: Memory, draft: CheckpointDraft): Promise<Checkpoint> {
  const { store } = memory;
  const place = await currentPlace(memory);
  const text = checkedText(draft.text, "checkpoint");
  const next = optionalText(draft.next, "next step");
  const [checkpoint] = await store.write("created", (): [Checkpoint] => [
    {
      kind: "checkpoint",
      id: store.nextId("checkpoint"),
      text,
      next,
      author: draft.author,
      ...place,
      madeAt: place.head,
      ...dirtyState(memory, draft.dirty),
      done: false,
      order: nextOrder(memory),
      createdAt: now(),
    },
  ]);
  return checkpoint;
}

/** What is uncommitted, kept so that `restore` can tell later edits from those that the checkpoint knew of. */
export function dirtyState({ files }: Memory, paths: readonly string[]): Pick<Checkpoint, "dirty" | "blobs"> {
  const dirty = paths.slice(0, MAX_DIRTY_PATHS);
  return { dirty, blobs: dirty.map((path) => files.blobAt(path) ?? null) };
}

export const nextOrder = ({ store }: Pick<Memory, "store">): number =>
  highest(store.all("checkpoint"), ({ order }) => order) + 1;

/** This branch's checkpoints, the latest first, and the automatic one last. */
export const branchCheckpoints = ({ store, branch }: Pick<Memory, "store" | "branch">): Checkpoint[] =>
  store
    .all("checkpoint")
    .filter((checkpoint) => checkpoint.branch === branch)
    .sort((a, b) => Number(a.automatic ?? false) - Number(b.automatic ?? false) || b.order - a.order);

function pick(memory: Memory, id: string): Checkpoint {
  const checkpoint = id === "latest" ? branchCheckpoints(memory)[0] : memory.store.get("checkpoint", id);
  if (checkpoint) return checkpoint;
  throw new SynapError("not-found", "This branch has no checkpoint.", {
    hint: 'Make one with `synap checkpoint create --doing "…"`, or see other branches\' with `synap checkpoint list --all`.',
  });
}

/** Makes a checkpoint this branch's current one again. One from another branch is copied, so that branch keeps it. */
export async function restoreCheckpoint(memory: Memory, id: string): Promise<Checkpoint> {
  const { store, branch } = memory;
  const place = await currentPlace(memory);
  const [restored] = await store.write("restored", (): [Checkpoint] => {
    // To restore the automatic one is to keep it on purpose.
    const { automatic, ...checkpoint } = pick(memory, id);
    const ownId = checkpoint.branch === branch && !automatic ? checkpoint.id : store.nextId("checkpoint");
    return [{ ...checkpoint, id: ownId, ...place, done: false, order: nextOrder(memory) }];
  });
  return restored;
}

export async function finishCheckpoint(memory: Memory, id: string): Promise<Checkpoint> {
  const current = id === "latest" ? await currentCheckpoint(memory) : null;
  const [finished] = await memory.store.write("done", (): [Checkpoint, ...Checkpoint[]] => {
    const picked = pick(memory, current?.id ?? id);
    // Otherwise the automatic note of the same work would take its place in the header.
    const behind = branchCheckpoints(memory).filter((it) => it.automatic && !it.done && it.id !== picked.id);
    return [
      { ...picked, done: true },
      ...(picked.branch === memory.branch ? behind : []).map((it) => ({ ...it, done: true })),
    ];
  });
  return finished;
}

export interface CurrentCheckpoint extends Checkpoint {
  /** Commits since it was made or restored. */
  age: number;
}

/** The checkpoint for the header. When the latest is done, an earlier one does not come back. */
export async function currentCheckpoint(memory: Memory): Promise<CurrentCheckpoint | null> {
  const all = branchCheckpoints(memory);
  for (const checkpoint of [all[0], all.find(({ automatic }) => automatic)]) {
    if (!checkpoint || checkpoint.done) continue;
    const known = remember(ages, checkpoint, () => new Map());
    const age = await remember(known, memory.head, () => ageOf(memory, checkpoint));
    if (age < MAX_AGE) return { ...checkpoint, age };
  }
  return null;
}

// Every response asks, and the answer changes only when HEAD or the checkpoint does.
const ages = new WeakMap<Checkpoint, Map<string | null, Promise<number>>>();

async function ageOf(memory: Memory, checkpoint: Checkpoint): Promise<number> {
  const { repository, head } = memory;
  if (!(await isHere(memory, checkpoint))) return Number.POSITIVE_INFINITY;
  if (head === null || head === checkpoint.head) return 0;
  // After a rebase, the commits in between would be all those that it brought in.
  const isRewritten = checkpoint.head !== null && !(await isAncestor(repository, checkpoint.head, head));
  if (isRewritten) return (await commitsSince(memory, checkpoint)).length;
  const range = checkpoint.head === null ? [head] : [head, `^${checkpoint.head}`];
  return (await listCommits(repository, range, ["--first-parent", `--max-count=${MAX_AGE}`])).length;
}
