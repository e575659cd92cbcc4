import { groupBy, remember, rememberPair } from "../../../base/core/collections.js";
import { escapeRegex } from "../../../base/core/text.js";
import type { FactsBuilder } from "../builder.js";
import type { SyntaxNode } from "../syntax.js";
import { Form } from "./form.js";
import type { FormReader, Reading } from "./reading.js";

/** A name lies no deeper than this in the form that it names. */
const DEEPEST_NAME = 5;

/** Each call of a chain lies below the next, and reading one walks them all. So only the last few hundred are read. */
const DEEPEST_FORM = 1000;

/** After this many searches of a text for a name, one list of all its words costs less. */
const MOST_SEARCHES = 30;

interface Binder {
  /** A binding, or the function that has the name as a parameter. */
  form: Form;
  /** Where the name has that meaning. */
  scope: SyntaxNode;
}

/**
 * The forms of one syntax tree. They are found from where the text spells them and are read when asked for, so that a
 * file costs by what it has for frameworks and not by its size.
 */
export class Forms {
  readonly #forms = new Map<SyntaxNode, Form>();
  readonly #named = new Map<string, Map<Reading["is"], Form[]>>();
  /** By their path, and then by where their scope starts. */
  readonly #binders = new Map<string, Map<number, Binder[]>>();
  #words: Map<string, RegExpExecArray[]> | undefined;

  constructor(
    readonly root: SyntaxNode,
    readonly reader: FormReader | undefined,
    readonly facts: FactsBuilder,
  ) {}

  of(node: SyntaxNode | undefined): Form | undefined {
    if (!node) return undefined;
    let form = this.#forms.get(node);
    if (!form) {
      const reading = this.reader?.read(node);
      form = (reading?.is === "same" && this.of(reading.value)) || new Form(node, reading, this);
      this.#forms.set(node, form);
    }
    return form;
  }

  /** The form of one sort whose name is at an offset. For a text, the whole of the one that holds the offset. */
  at(offset: number, is: Reading["is"]): Form | undefined {
    let found: Form | undefined;
    let node: SyntaxNode | undefined = this.#nodeAt(offset);
    for (let depth = 0; node && (depth < DEEPEST_NAME || found); node = node.parent, depth++) {
      const form = this.of(node) as Form;
      const { key } = form;
      if (is === "text" && form.is === "text") found = form;
      else if (found && form.is !== "other") break;
      else if (form.is === is && key && form.at <= offset && offset < key.node.end) {
        // The last name of a member may be a name by itself.
        const { parent } = form;
        return parent?.is === is && parent.at === form.at ? parent : form;
      }
    }
    return found;
  }

  /** The forms of one sort that have a name, in source order. */
  named(name: string, is: Reading["is"]): readonly Form[] {
    if (name === "") return [];
    return rememberPair(this.#named, name, is, () =>
      this.#spelling(name).flatMap(({ index }) => this.at(index, is) ?? []),
    );
  }

  #spelling(name: string): RegExpExecArray[] {
    const { source } = this.root;
    if (this.#named.size <= MOST_SEARCHES || /[^\w$]/.test(name))
      return [...source.matchAll(new RegExp(`(?<![\\w$])${escapeRegex(name)}(?![\\w$])`, "g"))];
    this.#words ??= groupBy(source.matchAll(/[\w$]+/g), ([word]) => word);
    return this.#words.get(name) ?? [];
  }

  /** What gives a name its meaning where it stands: the bindings of the nearest function that has any, or that function. */
  bindersOf(use: Form): Form[] {
    const { path, node } = use;
    const byStart = remember(this.#binders, path, () => groupBy(this.#findBinders(use), ({ scope }) => scope.start));
    for (let around: SyntaxNode | undefined = node; around && byStart.size > 0; around = around.parent) {
      const visible = byStart.get(around.start)?.filter(({ scope }) => node.end <= scope.end);
      if (visible?.length) return visible.map(({ form }) => form);
    }
    return [];
  }

  #findBinders({ name, path }: Form): Binder[] {
    return this.named(name, "name").flatMap((form) => {
      const { parent } = form;
      if (form.path !== path || !parent) return [];
      if (parent.is === "function" && parent.items.includes(form)) return { form: parent, scope: parent.node };
      if (parent.is !== "binding" || parent.key !== form) return [];
      // A member, such as `self.router`, outlasts the function that sets it.
      const around = form.on ? undefined : parent.within(({ is }) => is === "function");
      return { form: parent, scope: around?.node ?? this.root };
    });
  }

  #nodeAt(offset: number): SyntaxNode {
    let node = this.root;
    for (let depth = 0; depth < DEEPEST_FORM; depth++) {
      const children = this.reader?.inside?.(node) ?? node.children;
      // The markup of a component comes last, though it may lie around its scripts.
      let low = 0;
      let high = children.length - 1;
      while (low < high) {
        const middle = (low + high) >> 1;
        if ((children[middle] as SyntaxNode).end <= offset) low = middle + 1;
        else high = middle;
      }
      const child = (children[low]?.start ?? 0) <= offset ? children[low] : children.at(-1);
      if (!child || child.start > offset || child.end <= offset) return node;
      node = child;
    }
    return node;
  }
}
