import type { FirstLook, Look, Snapshot, Workspace } from "../../engine/workspace/workspace.js";
import { Conversation, type Debt } from "./conversation.js";
import { debtOf, editedIn, MOST_EDITED } from "./debts.js";
import { Push } from "./push.js";
import { extendedMs, type Linting, type Request } from "./request.js";

/** A hook parses no more files than this, besides those that were edited. Further behind, it pushes no code. */
const MOST_BLOBS = 12;

export const PINNED = "the view is pinned by a rollback";

/** What each step of a hook works with. All steps share one reading of Git's state, which the first to need it makes. */
export class Turn {
  /** As much of it as costs no such reading. */
  readonly workspace: Omit<Workspace, "look" | "glance" | "refresh">;
  readonly conversation: Conversation;
  readonly push: Push;
  /** What earlier events left unanswered, and then what this one asks for. */
  debts: readonly Debt[];
  readonly startedAt: number;
  /** Gives the hook more time, for work that only some events turn out to need. */
  readonly extend: () => void;
  /** When work must end even so, to leave time for the rest of the push. */
  readonly lastsUntil: number;
  readonly linting: Linting | undefined;
  /** Whether it is still within its first deadline, for work that the push can do without. */
  readonly hasTime: () => boolean;
  readonly look: () => Promise<Look>;
  #glance: Promise<FirstLook> | undefined;
  #snapshot: Promise<Snapshot> | undefined;

  constructor(workspace: Workspace, { errand, room, startedAt, deadlineMs }: Request, extend: () => void) {
    this.workspace = workspace;
    this.conversation = new Conversation(workspace.location.layout.conversations, errand.seat);
    this.push = new Push(this.conversation, room);
    this.debts = this.conversation.debtsWith(debtOf(errand));
    this.extend = extend;
    this.startedAt = startedAt;
    this.lastsUntil = startedAt + extendedMs(errand, deadlineMs) - deadlineMs / 2;
    this.linting = errand.linting;
    this.hasTime = () => Date.now() - startedAt < deadlineMs;
    let look: Promise<Look> | undefined;
    this.look = () => {
      look ??= workspace.look();
      return look;
    };
  }

  glance(): Promise<FirstLook> {
    this.#glance ??= this.look().then(({ withMemory }) => withMemory());
    return this.#glance;
  }

  snapshot(): Promise<Snapshot> {
    const mostBlobs = MOST_BLOBS + Math.min(editedIn(this.debts).length, MOST_EDITED);
    this.#snapshot ??= this.glance().then(({ withView }) => withView({ mostBlobs }));
    return this.#snapshot;
  }
}
