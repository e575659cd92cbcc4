import { remember } from "../../../base/core/collections.js";
import type { CodeRows, RowChange } from "../../../base/db/code-rows.js";
import type { Graph } from "../../../index/graph/graph.js";
import { type Grounds, NO_GROUNDS, watchedQuestions } from "./grounds.js";

type Read = [question: string, answer: string];

const KIND = "reads";
const PER_ROW = 100;

/** A read of a file's facts. Any other is an answer of the rules. */
const isLook = ([question]: Read): boolean => question.startsWith('["look"');

/** What was read to make the cards. Many files rest on the same read, so each is stored and asked once, under a number. */
export class ReadTable {
  readonly #graph: Graph;
  /** Null where a number is free. */
  readonly #reads: (Read | null)[] = [];
  readonly #verdicts: (boolean | undefined)[];
  readonly #numbers = new Map<string, number>();
  readonly #free: number[] = [];
  readonly #changedRows = new Set<number>();
  readonly #watched: ReturnType<typeof watchedQuestions>;
  readonly #areRulesSame: boolean;
  /** Whether the grounds cover every read. */
  readonly #isGrounded: boolean;

  /** With `grounds`, those of all stored reads are known to hold. */
  constructor(graph: Graph, rows: CodeRows, grounds: Grounds | undefined) {
    this.#graph = graph;
    for (const [row, reads] of rows.all<(Read | null)[]>(KIND)) {
      for (const [at, read] of reads.entries()) this.#reads[Number(row) * PER_ROW + at] = read;
    }
    this.#verdicts = new Array(this.#reads.length);
    this.#watched = watchedQuestions(graph.view, grounds ?? NO_GROUNDS);
    this.#areRulesSame = grounds !== undefined;
    // The first pass has enough to do, and the next one asks everything again.
    this.#isGrounded = this.#reads.length > 0;
  }

  holds(number: number): boolean {
    this.#verdicts[number] ??= this.#ask(number);
    return this.#verdicts[number];
  }

  #ask(number: number): boolean {
    const stored = this.#reads[number];
    if (!stored) return false;
    if (this.#areRulesSame && !isLook(stored)) return true;
    const read = { question: JSON.parse(stored[0]) as string[], answer: stored[1] };
    const holds = (isLook(stored) ? this.#graph.modules : this.#watched).questions.holds(read);
    // It now names today's version of a file. The facts of the earlier one will be collected.
    if (holds && read.answer !== stored[1]) this.#put(number, [stored[0], read.answer]);
    return holds;
  }

  /** Of all reads that are now in the table. */
  grounds(): Grounds | undefined {
    return this.#isGrounded ? this.#watched.grounds() : undefined;
  }

  /** Frees every number but these, which must hold. Only after that may reads be added. */
  keepOnly(numbers: Iterable<readonly number[]>): void {
    const isKept = new Uint8Array(this.#reads.length);
    for (const own of numbers) for (const number of own) isKept[number] = 1;
    for (let number = this.#reads.length - 1; number >= 0; number--) {
      const read = this.#reads[number];
      if (read && isKept[number]) this.#numbers.set(read[0], number);
      else {
        if (read) this.#put(number, null);
        this.#free.push(number);
      }
    }
  }

  /** Of a read of this view. */
  numberOf(read: Read): number {
    return remember(this.#numbers, read[0], () => {
      const number = this.#free.pop() ?? this.#reads.length;
      this.#put(number, read);
      if (this.#isGrounded && !isLook(read))
        this.#watched.questions.holds({ question: JSON.parse(read[0]), answer: read[1] });
      return number;
    });
  }

  /** What has yet to be stored. */
  takeChanges(): RowChange[] {
    const changes = Array.from(this.#changedRows, (row): RowChange => {
      const reads = this.#reads.slice(row * PER_ROW, (row + 1) * PER_ROW);
      return [KIND, String(row), reads.some(Boolean) ? reads : undefined];
    });
    this.#changedRows.clear();
    return changes;
  }

  #put(number: number, read: Read | null): void {
    this.#reads[number] = read;
    this.#changedRows.add(Math.floor(number / PER_ROW));
  }
}
