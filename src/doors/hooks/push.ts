import { randomUUID } from "node:crypto";
import { clip } from "../../base/core/text.js";
import type { Caught, Ending, Haul } from "../../base/usage/catches.js";
import type { Tallied } from "../../base/usage/store.js";
import type { Outcomes } from "../../base/usage/traffic.js";
import { type Conversation, type ConversationLine, type Debt, digestOf, type OpenCatch } from "./conversation.js";

export interface PushLine {
  /** What it is about. A conversation hears of a subject again only when the line has changed. */
  subject: string;
  text: string;
  /** What counts as a change, if not every change of the text does. */
  gist?: string;
  /** They count only if the line is sent. */
  catches?: readonly LineCatch[];
}

export interface LineCatch extends Omit<Caught, "id" | "path"> {
  /** What it is of, however it is worded. Until it has ended, the same again is no new catch. */
  of: string;
  paths: string[];
  /** Within what that holds, if not within the session. */
  scope?: string;
}

interface Section {
  /** Shown if any of its lines is. */
  title?: string;
  lines: readonly PushLine[];
  /** The most characters for its lines. */
  room: number;
  /** The most characters for one of them. */
  longestLine?: number;
  /** Its first line is told even where earlier sections have taken all the room. */
  isUrgent?: boolean;
  /** Counts the lines that did not fit. */
  more?(count: number): string | false;
}

/** With counts and urgent lines it stays under 8,000, past which some host hands the model only a preview. */
export const ROOM = 6500;
export const LONGEST_LINE = 500;
export const MARK = "[synap]";

/** What one hook is about to tell a conversation. Nothing counts as told until `deliver`. */
export class Push {
  /** What else to record along with it. */
  readonly record: Required<Pick<ConversationLine, "told">> & ConversationLine = { told: {} };
  readonly outcomes: Outcomes = {};
  readonly haul: Haul = { caught: [], ended: {} };
  readonly #conversation: Conversation;
  readonly #sections: { title: string | undefined; lines: PushLine[]; more: string | false }[] = [];
  readonly #afterwards: (() => void)[] = [];
  #room: number;

  constructor(conversation: Conversation, room: number) {
    this.#conversation = conversation;
    this.#room = room;
  }

  isNew(line: PushLine): boolean {
    const told = this.record.told[line.subject] ?? this.#conversation.known.told.get(line.subject);
    return told === undefined || told !== digestOf(line.gist ?? line.text);
  }

  /** Whether a line that was added quotes these words. */
  quotes(words: string): boolean {
    return this.#sections.some(({ lines }) => lines.some(({ text }) => text.includes(words)));
  }

  /** The lines that were added so far. */
  get text(): string {
    return this.#sections.flatMap(({ lines }) => lines.map(({ text }) => text)).join("\n");
  }

  /** The characters that are left. */
  get room(): number {
    return this.#room;
  }

  /** Takes a line as known without saying it. */
  pass({ subject, text, gist = text }: PushLine): void {
    this.record.told[subject] = digestOf(gist);
  }

  add({ title, lines, room, longestLine = LONGEST_LINE, isUrgent, more }: Section): void {
    const fresh = lines.filter((line) => this.isNew(line));
    const taken: PushLine[] = [];
    let left = Math.min(room, this.#room - (title?.length ?? 0));
    for (const line of fresh) {
      const text = clip(line.text, longestLine);
      left -= text.length + 1;
      if (left < 0 && !(isUrgent && taken.length === 0)) break;
      this.#room -= text.length + 1;
      this.pass(line);
      taken.push({ ...line, text });
    }
    if (taken.length === 0) return;
    this.#room -= title?.length ?? 0;
    this.#sections.push({ title, lines: taken, more: more?.(fresh.length - taken.length) ?? false });
  }

  /** Notes what the agent is stopped for. False if that cannot be remembered, since it would then be stopped for ever. */
  stopFor(keys: readonly string[]): boolean {
    this.record.stopped = [...new Set([...(this.record.stopped ?? []), ...keys])];
    return this.#conversation.record({});
  }

  /** Counts something that has happened to these lessons, if the push is delivered. */
  tally(outcome: Tallied, lessons: readonly { id: string }[]): void {
    if (lessons.length > 0)
      this.outcomes[outcome] = [...(this.outcomes[outcome] ?? []), ...lessons.map(({ id }) => id)];
  }

  /** Notes what became of a catch, if the conversation was told of it. */
  end(of: string, ending: Ending): void {
    const open = this.#openCatch(of);
    if (!open) return;
    this.haul.ended[open.id] = ending;
    this.record.catches = { ...this.record.catches, [of]: null };
  }

  /** Keeps a catch open under another name, as when its file has moved. */
  follow(of: string, now: string): void {
    const open = this.#conversation.known.catches.get(of);
    if (open) this.record.catches = { ...this.record.catches, [of]: null, [now]: open };
  }

  #openCatch(of: string): OpenCatch | undefined {
    return this.record.catches?.[of] ?? this.#conversation.known.catches.get(of);
  }

  #open({ of, paths, scope = this.#conversation.session, ...caught }: LineCatch): Caught {
    const known = this.#openCatch(of);
    const id = known?.id ?? digestOf(`${scope} ${of}`);
    const all = [...new Set([...(known?.paths ?? []), ...paths])];
    if (caught.stop !== "refused") this.record.catches = { ...this.record.catches, [of]: { id, paths: all } };
    return { id, path: paths[0], ...caught };
  }

  settle(debts: readonly Debt[]): void {
    if (debts.length > 0) this.record.settled = [...(this.record.settled ?? []), ...debts.map(({ id }) => id)];
  }

  /** For what is to be recorded elsewhere, and only if the push is delivered. */
  afterwards(record: () => void): void {
    this.#afterwards.push(record);
  }

  /** Records it as told, and gives its text, which is empty if there is nothing to say. */
  deliver(by: string = randomUUID()): string {
    for (const record of this.#afterwards) record();
    const caught = this.#sections
      .flatMap(({ lines }) => lines)
      .flatMap(({ subject, catches = [] }) => catches.map((it) => [subject, this.#open(it)] as const));
    const { told, ...rest } = this.record;
    if ([told, rest].every((part) => Object.keys(part).length === 0)) return "";
    const saidBeside = this.#conversation.claim({ ...this.record, by });
    this.haul.caught = caught.flatMap(([subject, it]) => (saidBeside.has(subject) ? [] : it));
    const text = this.#sections
      .flatMap(({ title, lines, more }) => {
        const own = lines.filter(({ subject }) => !saidBeside.has(subject)).map((line) => line.text);
        return own.length > 0 ? [title, ...own, more].filter(Boolean) : [];
      })
      .join("\n");
    return text === "" || text.startsWith(MARK) ? text : `${MARK} ${text}`;
  }
}
