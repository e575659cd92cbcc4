import { remember } from "../core/collections.js";
import type { Site } from "../core/facts.js";
import { endNames } from "../core/naming.js";
import { unpackSites } from "../core/sites.js";
import { symbolById } from "../graph/symbols.js";
import { type Given, misfitOf } from "./arguments.js";
import type { Change } from "./change.js";
import type { Finding } from "./finding.js";
import type { Subject } from "./lost.js";
import type { Naming } from "./probe.js";
import type { Callable } from "./side.js";

/** Finds the sites that still lead to a symbol, which no longer takes them. */
export class MisfitSites {
  readonly #change: Change;
  readonly #oldIds: Map<string, string>;
  /** The ids whose contract is not what it was. */
  readonly #altered: Set<string>;
  readonly #callables = new Map<string, Promise<{ old: Callable; now: Callable } | undefined>>();

  constructor(change: Change) {
    this.#change = change;
    const { symbols } = change;
    this.#oldIds = new Map(symbols.flatMap(({ old, now }) => (old && now ? [[now.id, old.id]] : [])));
    this.#altered = new Set(symbols.flatMap((it) => (it.change === "identical" ? [] : (it.now?.id ?? []))));
  }

  async of(subject: Subject, site: Site, { ids, aliased, isOpen }: Naming): Promise<Finding | undefined> {
    const isCertain = ids.length === 1 && !isOpen;
    for (const id of ids) {
      const target = isCertain ? (aliased.at(-1) ?? id) : id;
      const finding =
        this.#hidden(subject, id) ?? (site.kind === "calls" ? await this.#misfit(subject, site, target) : undefined);
      if (finding) return isCertain ? finding : { ...finding, doubt: "it may lead to another symbol" };
    }
    return undefined;
  }

  /** The resolver finds a member whatever its visibility. */
  #hidden({ file }: Subject, id: string): Finding | undefined {
    const { before, after } = this.#change;
    const [old, now] = this.#altered.has(id) ? [symbolById(before.view, id), symbolById(after.view, id)] : [];
    const isPrivate = (signature: string) => /^[^(=]*\bprivate\b/.test(signature);
    if (!old || !now || now.path === file.path || isPrivate(old.signature) || !isPrivate(now.signature))
      return undefined;
    return { id, reason: "unexported", detail: "now private" };
  }

  async #misfit(subject: Subject, site: Site, id: string): Promise<Finding | undefined> {
    const { before, after } = this.#change;
    // The same words may now lead elsewhere, as to the base's method when an override is removed.
    const former = before.probe.naming(subject.displaced, site.expression);
    const formerId = former.ids.length === 1 ? (former.aliased.at(-1) ?? former.ids[0]) : undefined;
    const oldId = formerId && symbolById(before.view, formerId) ? formerId : (this.#oldIds.get(id) ?? id);
    if (oldId === id && !this.#altered.has(id) && symbolById(after.view, id)?.kind !== "class") return undefined;
    const callables = await remember(this.#callables, `${oldId}\n${id}`, async () => {
      const [old, now] = [await before.callable(oldId), await after.callable(id)];
      const shape = ({ overloads }: Callable) => JSON.stringify(overloads.map(({ parameters }) => parameters));
      return old && now && shape(old) !== shape(now) ? { old, now } : undefined;
    });
    if (!callables) return undefined;

    const { old, now } = callables;
    const { givens, isShared } = await this.#givenAt(subject, site);
    const ways = this.#waysOf(subject, site);
    const refusal = ({ overloads }: Callable, given: Given) => {
      const misfits = ways.map((isThroughType) => misfitOf(overloads, given, isThroughType));
      return misfits.includes(undefined) ? undefined : misfits[0];
    };
    const refused = givens.flatMap((given) => {
      const misfit = refusal(now, given);
      return misfit ? { ...misfit, fitted: !refusal(old, given) } : [];
    });
    const first = refused.find(({ fitted }) => fitted) ?? refused[0];
    if (!first || (isShared && refused.length < givens.length)) return undefined;
    const isLenient = [...old.overloads, ...now.overloads].some((signature) => signature.isLenient);
    // A call that fits neither declaration, in a file that nobody touched, is a sign that it was misread.
    if (!first.fitted && (isLenient || subject.old === undefined) && before.view.files.has(subject.file.path))
      return undefined;
    const doubt =
      (isLenient && "its language does not count arguments") ||
      (now.overloads.some(({ isWrapped }) => isWrapped) && "a decorator may take other arguments") ||
      undefined;
    return { id: now.id, reason: first.reason, detail: first.detail, doubt };
  }

  /** The arguments of the calls that a site stands for. `isShared` if other sites on its line spell the same name. */
  async #givenAt({ file, facts }: Subject, site: Site): Promise<{ givens: Given[]; isShared: boolean }> {
    const invocations = (await this.#change.after.contractsIn(file)).invocations.filter(
      ({ line }) => line === site.line,
    );
    const spelled = unpackSites(facts.sites)
      .filter(({ kind, line }) => kind === "calls" && line === site.line)
      .map(({ expression }) => endNames(facts, expression));
    const names = endNames(facts, site.expression);
    const givens = invocations.filter(({ name }) => names.includes(name));
    if (givens.length > 0)
      return { givens, isShared: spelled.filter((it) => it.some((name) => names.includes(name))).length > 1 };

    // Under an alias the names differ, and the call is the only one on its line that nothing else accounts for.
    const unclaimed = invocations.filter(({ name }) => !spelled.some((it) => it.includes(name)));
    const unmatched = spelled.filter((it) => !invocations.some(({ name }) => it.includes(name)));
    const isAlone = unmatched.length === 1 && unclaimed.every(({ name }) => name === unclaimed[0]?.name);
    return { givens: isAlone ? unclaimed : [], isShared: false };
  }

  /** Whether the call may go through a type, and so give the receiver as an argument; and whether it may not. */
  #waysOf({ file, facts }: Subject, { expression: ref }: Site): boolean[] {
    const expression = facts.expressions[ref];
    const owners = expression?.[0] === "member" ? this.#change.after.probe.values(file, expression[2]) : [];
    if (owners.length > 0 && owners.every(({ kind }) => kind === "type")) return [true];
    const isBound = owners.length > 0 && owners.every(({ kind }) => kind === "instance" || kind === "super");
    return isBound ? [false] : [false, true];
  }
}
