import { explain } from "../../base/core/errors.js";
import { addressIn } from "./address.js";
import type { Alone } from "./alone.js";
import { Conversation } from "./conversation.js";
import { debtOf, fewPaths, filesOf, tellMissed } from "./debts.js";
import type { Routed } from "./errands.js";
import { Push } from "./push.js";
import type { Errand, Reply, Request } from "./request.js";
import { askDaemon } from "./socket.js";

const onlyReads = ({ read, edited, command }: Errand): boolean => read.length > 0 && edited.length === 0 && !command;

/**
 * Sees one errand through. All that it does by itself needs neither Git nor the database, so that it can still say
 * what was left undone when those hang or fail.
 */
export class Attendance {
  /** Undefined while there is none. */
  reply: Reply | undefined;
  readonly #routed: Routed;
  readonly #request: Request;
  readonly #conversation: Conversation;
  readonly #alone: () => Promise<Alone>;
  /** No daemon answered, and Git did. */
  #isLocated = false;

  constructor(
    routed: Routed,
    terms: Pick<Request, "name" | "isPreview" | "room" | "startedAt" | "deadlineMs">,
    alone: () => Promise<Alone>,
  ) {
    const { worktree, errand } = routed;
    this.#routed = routed;
    this.#alone = alone;
    this.#request = { ...terms, errand, root: worktree.root, by: errand.id };
    this.#conversation = new Conversation(worktree.layout.conversations, errand.seat);
  }

  async attend(onExtend: () => void): Promise<void> {
    const { worktree, errand } = this.#routed;
    const { reset, edited } = errand;
    // Written first, since a host kills a hook that is stuck. Reads are too many, and worth less, unless only a
    // later event can answer them.
    const owed = onlyReads(errand) && !errand.isMute ? undefined : debtOf(errand);
    if (owed || reset) this.#conversation.record({ reset, edited, owed });
    try {
      const address = addressIn(worktree.layout);
      if (address) {
        this.reply = await askDaemon(address, this.#request, onExtend);
        if (this.reply) return;
        // It may have died between recording a push and sending it.
        this.#conversation.record({ lost: this.#request.by });
        this.#request.by += "+";
      }
      this.reply = await (await this.#alone()).answerAlone(worktree, this.#request, onExtend, () => {
        this.#isLocated = true;
      });
    } catch (error) {
      const { code, message, hint } = explain(error);
      this.reply = { failure: { code, message, hint } };
    }
  }

  /** The text for the agent. If there is no answer by now, what the errand owes is left for the next event. */
  async conclude(deadlineMs: number): Promise<string> {
    const { output, failure } = this.reply ?? {};
    const text = output ?? (await this.#miss(deadlineMs));
    // Only now, so as not to compete with the answer. A Git that hangs would only hang another process.
    if (this.#isLocated && !failure && !this.#request.isPreview)
      await (await this.#alone()).prepareNext(this.#routed.worktree, output === undefined);
    return text;
  }

  async #miss(deadlineMs: number): Promise<string> {
    const failure = this.reply?.failure;
    const { worktree, errand } = this.#routed;
    const { name, room, by, startedAt, isPreview } = this.#request;
    // An answer that is recorded as told may yet be on its way.
    this.#conversation.record({ lost: by, owed: onlyReads(errand) ? debtOf(errand) : undefined });
    const conversation = new Conversation(worktree.layout.conversations, errand.seat);
    const push = new Push(conversation, room);
    const why = failure?.message ?? `it took over ${deadlineMs} ms`;
    // At these steps any text would stop the agent.
    const isGate = errand.step === "call" || errand.step === "end";
    if (!errand.isMute && !isGate) tellMissed(push, conversation, errand, why);
    const text = push.deliver();

    const outcome =
      errand.edited.length > 0 ? `did not check the edit of ${fewPaths(errand.edited)}` : "pushed nothing";
    const line = `${name} ${outcome}: ${failure ? `${why} ${failure.hint}` : `${why}, and was late`}`;
    const { Log } = await import("../../base/journal/log.js");
    new Log(worktree.layout.log).write(failure ? "error" : "hook", line, failure?.stack);
    // Counting imports SQLite too, and failing there would drop the alarm.
    if (failure?.code === "cannot-load" || isPreview) return text;
    const [input, ms] = [filesOf(errand), Math.round(Date.now() - startedAt)];
    await (await this.#alone()).countMiss(worktree, { via: "hook", name, input, text, ms, isError: true });
    return text;
  }
}
