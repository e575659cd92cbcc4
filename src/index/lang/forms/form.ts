import { HOLE } from "../../../base/core/ends.js";
import type { Draft } from "../draft.js";
import type { SyntaxNode } from "../syntax.js";
import { type Term, UNKNOWN } from "../term.js";
import type { Forms } from "./forms.js";
import type { Reading } from "./reading.js";

/** Text with a `HOLE` for each part that its blob does not spell, and what stands in each. */
export interface Template {
  text: string;
  holes: Form[];
}

/** A text of more parts than this is a document, and a name that is defined by itself would never end. */
const MOST_PARTS = 200;

/** A node as frameworks see it, the same in every language. */
export class Form {
  readonly is: Reading["is"] | "other";
  readonly #reading: Partial<Reading>;
  #held: Form | undefined;

  constructor(
    readonly node: SyntaxNode,
    reading: Reading | undefined,
    readonly forms: Forms,
  ) {
    this.is = reading?.is ?? "other";
    this.#reading = reading ?? {};
  }

  /** The offset of its name, or else of its start. */
  get at(): number {
    return (this.#reading.name ?? this.node).start;
  }

  /** Without the quotes or the colon of a key. */
  get name(): string {
    const text = this.#reading.name?.text ?? "";
    return this.is === "pair" ? text.replace(/^[:"'`]|[:"'`]$/g, "") : text;
  }

  /** The key of a pair, or what a binding binds. */
  get key(): Form | undefined {
    return this.forms.of(this.#reading.name);
  }

  get on(): Form | undefined {
    return this.forms.of(this.#reading.on);
  }

  get value(): Form | undefined {
    return this.forms.of(this.#reading.value);
  }

  get items(): Form[] {
    return this.#reading.items?.map((item) => this.forms.of(item)).filter((form) => form !== undefined) ?? [];
  }

  /** Those that go by position. */
  get args(): Form[] {
    return this.items.filter(({ is }) => is !== "pair");
  }

  /** The names that lead to it, joined by dots, whatever the language joins them with. A call among them has `()`. */
  get path(): string {
    const names: string[] = [this.name];
    for (let form = this.on; form; form = form.on) names.push(form.is === "name" ? form.name : `${form.name}()`);
    return names.reverse().join(".");
  }

  /** What its name stands for, as the extractor found. */
  get term(): Term {
    const { facts } = this.forms;
    // A name that carries its namespace, as in PHP, is used where that starts.
    return (
      facts.termAt(this.at) ?? (this.is === "name" && !this.on ? facts.termAt(this.node.start) : undefined) ?? UNKNOWN
    );
  }

  /** The declaration that it decorates or annotates. */
  get declaration(): SyntaxNode | undefined {
    return this.#reading.decorates;
  }

  /** The definition that it decorates or annotates. */
  get decorated(): Draft | undefined {
    return this.declaration && this.forms.facts.definedBy(this.declaration);
  }

  /** The nearest form that holds it. */
  get parent(): Form | undefined {
    for (let node = this.node.parent; node; node = node.parent) {
      const form = this.forms.of(node) as Form;
      // A wrapper may stand for something inside this form, and then parents would go round for ever.
      const isInside = form.node !== node && this.node.start <= form.node.start && form.node.end <= this.node.end;
      if (form !== this && form.is !== "other" && !isInside) return form;
    }
    return undefined;
  }

  /** The nearest form around it that passes a test. */
  within(test: (form: Form) => boolean): Form | undefined {
    let form = this.parent;
    while (form && !test(form)) form = form.parent;
    return form;
  }

  /** A keyword argument, an entry of a table, or an entry of a table among the arguments. */
  option(...names: string[]): Form | undefined {
    const { items } = this;
    const pairs = this.is === "call" ? items.flatMap((it) => (it.held.is === "table" ? it.held.items : it)) : items;
    return pairs.find(({ is, name }) => is === "pair" && names.includes(name))?.value;
  }

  /** For a name that its blob gives one value, that value. Anything else is itself. */
  get held(): Form {
    if (this.is !== "name") return this;
    this.#held ??= this.#follow();
    return this.#held;
  }

  #follow(): Form {
    const chain: Form[] = [this];
    for (const form of chain) {
      const binders = form.is === "name" ? this.forms.bindersOf(form) : [];
      const value = binders.length === 1 ? binders[0]?.value : undefined;
      if (value && !chain.includes(value)) chain.push(value);
    }
    return chain.at(-1) as Form;
  }

  /** The items of a list. Anything else is a list of one. */
  get each(): Form[] {
    const { held } = this;
    return held.is === "list" ? held.items : [this];
  }

  get template(): Template {
    const template: Template = { text: "", holes: [] };
    const pending: (string | Form)[] = [this];
    for (let part = pending.pop(), count = 0; part !== undefined; part = pending.pop(), count++) {
      const parts = typeof part === "string" || count > MOST_PARTS ? undefined : part.held.#reading.parts;
      if (parts)
        pending.push(...parts.map((it) => (typeof it === "string" ? it : (this.forms.of(it) as Form))).reverse());
      else if (typeof part === "string") template.text += part;
      else {
        template.text += HOLE;
        template.holes.push(part);
      }
    }
    return template;
  }

  /** Its text, if its blob spells all of it. */
  get text(): string | undefined {
    const { text, holes } = this.template;
    return holes.length === 0 ? text : undefined;
  }
}
