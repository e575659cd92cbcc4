// What a text may cost to parse. Each limit counts work, never time, so a file that one index skips, all do.

/** Its message is the reason that the file is listed with. */
export class OverLimit extends Error {}

const TOO_COSTLY = "too costly to parse";

export class OutOfMemory extends OverLimit {
  constructor() {
    super(TOO_COSTLY);
  }
}

export const tooDeep = (): OverLimit => new OverLimit("nested too deeply");
export const tooCostly = (): OverLimit => new OverLimit(TOO_COSTLY);

/** A qualified name repeats those around it, so names grow with the square of this. */
export const DEEPEST_DEFINITION = 100;
/**
 * Extractors recurse, and a worker has a larger stack than the main thread, so the stack must not be what stops one.
 * A node that starts where its parent does adds nothing: long chains of calls and operators are common, and are safe.
 */
export const DEEPEST_SYNTAX = 1000;

/** Where a grammar is ambiguous, one step can take memory that grows with the square of the text. */
export const MOST_PARSER_BYTES = 512 * 1024 * 1024;

/** tree-sitter reports progress once in this many steps, and is handed this many characters at a time. */
const STEPS_PER_REPORT = 100;
const CHARACTERS_PER_READ = 5000;
/** A lexer that asks for its column reads its line again, as Scala's does for most tokens. That takes only a little. */
const CHARACTERS_AFTER_STEP_BACK = 128;

const STEPS = { base: 200_000, perCharacter: 12, most: 12_000_000 };
/** A step of recovery from a syntax error takes many times as long as another. */
const MOST_RECOVERY_STEPS = 100_000;
/** A comment or string that never ends is read to the end of the text from wherever one opens. */
const READS = { base: 10_000_000, perCharacter: 20 };

/** The work that is left for one text, however many pieces it is parsed in. */
export class Allowance {
  readonly #mostSteps: number;
  readonly #mostCharacters: number;
  #steps: number;
  #characters: number;
  #lastRead = { end: 0, size: CHARACTERS_PER_READ };
  #recoverySteps = 0;

  /** It starts with the work that `earlier` has counted. */
  constructor({ length }: string, earlier?: Allowance) {
    this.#mostSteps = Math.min(STEPS.most, STEPS.base + STEPS.perCharacter * length);
    this.#mostCharacters = READS.base + READS.perCharacter * length;
    this.#steps = earlier ? earlier.#steps : 0;
    this.#characters = earlier ? earlier.#characters : 0;
  }

  get isSpent(): boolean {
    return this.#isPast(1) || this.#recoverySteps > MOST_RECOVERY_STEPS;
  }

  /** Whether so much is left that the text would fit though it were parsed another way. */
  get isAmple(): boolean {
    return !this.#isPast(1 / 4);
  }

  #isPast(share: number): boolean {
    return this.#steps > share * this.#mostSteps || this.#characters > share * this.#mostCharacters;
  }

  /** Returns whether to stop. */
  step(isRecovering: boolean): boolean {
    if (isRecovering) this.#recoverySteps += STEPS_PER_REPORT;
    this.#steps += STEPS_PER_REPORT;
    return this.isSpent;
  }

  /** The lexer cannot be interrupted, so once all is spent it finds the end of the text wherever it looks. */
  read(text: string, from: number): string {
    const last = this.#lastRead;
    const size = from < last.end ? CHARACTERS_AFTER_STEP_BACK : Math.min(2 * last.size, CHARACTERS_PER_READ);
    const part = this.isSpent ? "" : text.slice(from, from + size);
    this.#lastRead = { end: from + part.length, size };
    this.#characters += part.length;
    return part;
  }
}

const LONG_BLANK = /(?<!\s)\s{256}\s*/g;
const MOST_BLANK_SQUARED = 50_000_000;

/** Patterns and lexers that look past blank space do so from each place in it. */
export function checkBlanks(text: string): void {
  let squared = 0;
  for (const [blank] of text.matchAll(LONG_BLANK)) squared += blank.length ** 2;
  if (squared > MOST_BLANK_SQUARED) throw tooCostly();
}
