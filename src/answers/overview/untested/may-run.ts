import { posix } from "node:path";
import { groupBy, remember } from "../../../base/core/collections.js";
import type { Ref } from "../../../base/core/expression.js";
import type { Facts, Site } from "../../../base/core/facts.js";
import { definitionIndex, endNames, nameInKey } from "../../../base/core/naming.js";
import { unpackSites } from "../../../base/core/sites.js";
import type { ViewFile } from "../../../base/core/view.js";
import { graphOf } from "../../../index/graph/graph.js";
import { type CodeSymbol, ownerOf, symbolById } from "../../../index/graph/symbols.js";
import type { Code } from "../../../index/lang/ecosystem/ecosystem.js";
import { allImportedBy } from "../imports.js";
import type { Project } from "../project.js";
import { Unnamed } from "./unnamed.js";

const TYPES: ReadonlySet<string> = new Set(["class", "interface", "enum", "type"]);

const MEMBER_READ = /(?<=[\w)\]?]\.)[\p{L}_$][\p{L}\p{N}_$]*(?![\p{L}\p{N}_$(])/gu;

export const isRoutine = ({ kind }: CodeSymbol): boolean => kind === "function" || kind === "method";

/**
 * All that may run once some code does. It errs towards running: a member counts as soon as its name is used on anything
 * and its class is in use. So it infers no receiver, which is what makes the whole graph slow.
 */
export class MayRun {
  readonly #project: Project;
  readonly #unnamed: Unnamed;
  readonly #running = new Set<string>();
  readonly #loaded = new Set<ViewFile>();
  /** The names that running code uses without saying whose they are. */
  readonly #loose = new Set<string>();
  readonly #named: ReadonlyMap<string, CodeSymbol[]>;
  readonly #members: ReadonlyMap<string | undefined, CodeSymbol[]>;
  readonly #bodies = new Map<ViewFile, { code: Code; sites: Map<number, Site[]>; followed: Set<Ref> }>();
  readonly #pending: (() => void)[] = [];

  constructor(project: Project) {
    const symbols = project.code.flatMap((file) => project.symbolsIn(file));
    this.#project = project;
    this.#unnamed = new Unnamed(project);
    this.#named = groupBy(symbols, ({ name }) => name);
    this.#members = groupBy(symbols, ownerOf);
  }

  has({ id }: CodeSymbol): boolean {
    return this.#running.has(id);
  }

  /** Takes it that these run, and with them the top levels of their files. */
  add(symbols: readonly CodeSymbol[], files: readonly ViewFile[] = []): void {
    for (const symbol of symbols) this.#run(symbol);
    for (const file of files) this.#load(file);
    for (let step = this.#pending.pop(); step; step = this.#pending.pop()) step();
  }

  #run(symbol: CodeSymbol): void {
    if (this.has(symbol)) return;
    this.#running.add(symbol.id);
    this.#pending.push(() => {
      const file = this.#project.view.files.get(symbol.path) as ViewFile;
      this.#load(file);
      this.#follow(
        file,
        this.#bodyOf(file).sites.get(definitionIndex(this.#project.view.definitions(file), symbol.qualifiedName)) ?? [],
      );
      // Reading a member leaves no site unless its owner is known, and may run a getter.
      const body = isRoutine(symbol) ? this.#bodyOf(file).code.lines.slice(symbol.line - 1, symbol.endLine) : [];
      for (const [name] of body.join("\n").matchAll(MEMBER_READ)) this.#use(name);
      for (const member of this.#members.get(symbol.id) ?? []) {
        if (this.#runsWith(symbol, member)) this.#run(member);
      }
    });
  }

  /** What a function or a value holds may be handed to anyone. */
  #runsWith(owner: CodeSymbol, member: CodeSymbol): boolean {
    if (owner.kind === "namespace") return false;
    if (!TYPES.has(owner.kind) || !isRoutine(member)) return true;
    return this.#loose.has(member.name) || this.#unnamed.isCalledAsMember(owner, member);
  }

  #load(file: ViewFile): void {
    if (this.#loaded.has(file)) return;
    this.#loaded.add(file);
    this.#pending.push(() => {
      const project = this.#project;
      const symbols = project.symbolsIn(file);
      for (const path of allImportedBy(project, file)) this.#load(project.view.files.get(path) as ViewFile);
      const { code, sites } = this.#bodyOf(file);
      const top = sites.get(-1) ?? [];
      const imported = new Set(top.flatMap(({ kind, line }) => (kind === "imports" ? line : [])));
      // To import a name or to pass it on is not to run it.
      const isPassedOn = ({ kind, line }: Site) =>
        kind === "references" && (imported.has(line) || this.#unnamed.isInImport(code, line));
      this.#follow(
        file,
        top.filter((site) => !isPassedOn(site)),
      );
      for (const symbol of this.#unnamed.takenWholeBy(code)) this.#run(symbol);
      for (const [index, symbol] of symbols.entries()) {
        const owner = symbols[symbol.parent ?? -1];
        if (owner && owner.kind !== "namespace") continue;
        const isComputed = !isRoutine(symbol) && sites.get(index)?.some(({ kind }) => kind === "calls");
        if (isComputed || this.#unnamed.isCalledOnLoad(code, symbol)) this.#run(symbol);
      }
    });
  }

  #follow(file: ViewFile, sites: readonly Site[]): void {
    const facts = this.#project.view.facts(file);
    const { followed } = this.#bodyOf(file);
    for (const { kind, expression } of sites) {
      if (kind === "imports" || followed.has(expression)) continue;
      followed.add(expression);
      const targets = needsNoReceiver(facts, expression) ? this.#project.named(file, expression) : [];
      for (const target of targets) this.#run(target);
      // A method has overrides, and a prototype is defined elsewhere.
      const isSettled = targets.length > 0 && targets.every((it) => it.kind !== "method" && !it.isPrototype);
      if (isSettled) for (const target of targets) this.#runTwins(target);
      else if (!this.#isOfLibrary(file, facts, expression)) {
        for (const name of endNames(facts, expression)) this.#use(nameInKey(name));
      }
    }
  }

  #isOfLibrary(file: ViewFile, { expressions }: Facts, ref: Ref): boolean {
    const expression = expressions[ref];
    const owner = expression?.[0] === "member" ? expressions[expression[2]] : undefined;
    return owner?.[0] === "module" && graphOf(this.#project.view).modules.resolve(file, owner[1]).kind === "library";
  }

  /** In Go, a function may be written once for each build tag. */
  #runTwins({ name, path }: CodeSymbol): void {
    for (const twin of this.#named.get(name) ?? []) {
      if (twin.kind === "function" && posix.dirname(twin.path) === posix.dirname(path) && twin.path.endsWith(".go"))
        this.#run(twin);
    }
  }

  #use(name: string): void {
    if (this.#loose.has(name)) return;
    this.#loose.add(name);
    for (const symbol of this.#named.get(name) ?? []) {
      const owner = symbolById(this.#project.view, ownerOf(symbol) ?? "");
      if (!owner || owner.kind === "namespace" || this.has(owner)) this.#run(symbol);
    }
  }

  #bodyOf(file: ViewFile) {
    return remember(this.#bodies, file, () => ({
      sites: groupBy(unpackSites(this.#project.view.facts(file).sites), ({ owner }) => owner),
      code: this.#project.open(file),
      followed: new Set<Ref>(),
    }));
  }
}

function needsNoReceiver(facts: Facts, ref: Ref): boolean {
  const expression = facts.expressions[ref];
  if (expression?.[0] === "first") return needsNoReceiver(facts, expression.at(-1) as Ref);
  if (expression?.[0] === "member") return facts.expressions[expression[2]]?.[0] === "module";
  return ["free", "definition", "module"].includes(expression?.[0] ?? "");
}
