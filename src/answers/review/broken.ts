import { isDeepStrictEqual } from "node:util";
import { firstOfEach, groupBy, sortedBy } from "../../base/core/collections.js";
import type { EdgeKind } from "../../base/core/edge.js";
import type { Ref } from "../../base/core/expression.js";
import type { Facts } from "../../base/core/facts.js";
import { aliasesOf, endingIn } from "../../base/core/naming.js";
import { isTestPath } from "../../base/core/paths.js";
import { unpackSites } from "../../base/core/sites.js";
import { contractReaderOf } from "../../index/lang/read-contracts.js";
import { isSource } from "../../index/sync/file-language.js";
import type { Change } from "./change/change.js";
import type { FileChange } from "./change/files.js";
import { droppedKeySites } from "./finders/dropped-keys.js";
import { fieldSites } from "./finders/fields.js";
import { fromOf } from "./finders/invocations.js";
import { LostSites, type Subject } from "./finders/lost.js";
import { lostTraitSites } from "./finders/lost-traits.js";
import { MisfitSites } from "./finders/misfits.js";
import { missingSites } from "./finders/missing.js";
import { NamesakeSites } from "./finders/namesakes.js";
import { nonconformingSites } from "./finders/nonconforming.js";
import { redeclaredSites } from "./finders/redeclared.js";
import { redefinedSites } from "./finders/redefined.js";
import { suspectsOf } from "./finders/suspects.js";
import { syntaxSites } from "./finders/syntax.js";
import { testOnlySites } from "./finders/test-only.js";
import { withoutUnbuilt } from "./finders/unbuilt.js";
import { unlinkedSites } from "./finders/unlinked.js";
import { wrongCalls } from "./finders/written.js";
import type { Harm } from "./judge/use.js";
import { standInSites } from "./stand-ins.js";

export interface BrokenSite extends Harm {
  /** The root of the repository that it is in, if that is another. */
  repo?: string;
  /** After the change. */
  path: string;
  line: number;
  kind: EdgeKind;
  /** The symbol that the site is in, or the path for a file's top level. */
  from: string;
}

/**
 * The sites that a change breaks, and those that it may. Each is judged as it stands after the change, so one that was
 * updated along with its target is sound, and a new use of something removed is not.
 */
export async function brokenSites(change: Change): Promise<{ broken: BrokenSite[]; uncertain: BrokenSite[] }> {
  const { before, after } = change;
  const { names, files } = suspectsOf(change);
  const changed = new Map(change.files.map((file) => [file.path, file]));
  const [lost, misfits] = [new LostSites(change), new MisfitSites(change)];
  const found: BrokenSite[] = syntaxSites(change);
  const namesakes = new NamesakeSites(change);
  const areModulesKept = change.files.every((file) => keepsModules(change, file));

  for (const file of files) {
    const facts = after.view.facts(file);
    const { old } = changed.get(file.path) ?? {};
    const isChanged = changed.has(file.path);
    const displaced = isChanged
      ? { ...file, path: old?.path ?? file.path, moduleKey: old?.moduleKey ?? file.moduleKey }
      : (before.view.files.get(file.path) ?? file);
    const named = new Set([...names].flatMap((name) => endingIn(facts, name)));
    // In a changed file, a name can also go free because its import was dropped.
    const isSuspect = (ref: Ref) => named.has(ref) || (old !== undefined && facts.expressions[ref]?.[0] === "free");
    const sites = unpackSites(facts.sites);
    const reader = await contractReaderOf(file.language);
    const subject: Subject = { file, facts, sites, isChanged, old, displaced, reader };
    const inFile: BrokenSite[] = [];
    for (const site of sites) {
      const { kind, line, expression } = site;
      if (!(kind === "imports" ? isChanged || !areModulesKept : isSuspect(expression))) continue;
      const naming = kind === "imports" ? undefined : after.probe.naming(file, expression);
      const harm = !naming
        ? lost.ofImport(subject, site)
        : naming.ids.length === 0
          ? ((await lost.ofUse(subject, site)) ?? (await namesakes.of(subject, site)))
          : await misfits.of(subject, site, naming);
      if (harm) inFile.push({ path: file.path, line, ...harm, kind, from: fromOf(subject, site) });
    }
    if (inFile.length === 0) continue;
    const lines = after.linesOf(file);
    const mayTolerate = inFile.some(({ line }) => reader?.mayTolerate?.(lines.slice(0, line)));
    const tolerant = mayTolerate ? (await after.contractsIn(file)).tolerant : [];
    for (const site of distinct(inFile)) {
      const tolerance = tolerant.find(
        ({ line, endLine, name }) => line <= site.line && site.line <= endLine && (!name || endsIn(site.id, name)),
      );
      found.push(tolerance ? { ...site, doubt: tolerance.why } : site);
    }
  }
  const told = new Set(found.map(({ path, line, id }) => `${path}:${line} ${id}`));
  found.push(...distinct(await wrongCalls(change)).filter(({ path, line, id }) => !told.has(`${path}:${line} ${id}`)));
  found.push(...(await nonconformingSites(change, found)));
  found.push(...(await missingSites(change, found)));
  found.push(...(await redefinedSites(change, found)));
  found.push(...(await fieldSites(change, found)));
  found.push(...(await droppedKeySites(change, found)));
  found.push(...(await lostTraitSites(change)));
  found.push(...testOnlySites(change));
  found.push(...redeclaredSites(change));
  const unlinked = unlinkedSites(change);
  found.push(...unlinked, ...standInSites(change, unlinked, found));
  const sites = sortedBy(await withoutUnbuilt(after, found), ({ path, line }) => [isTestPath(path), path, line]);
  return { broken: sites.filter(({ doubt }) => !doubt), uncertain: sites.filter(({ doubt }) => doubt) };
}

const endsIn = (id: string, name: string): boolean => id.split(/[#.]/).at(-1) === name;

/** Whether every import elsewhere still leads where it did. Following them all is most of the work where a name is common. */
function keepsModules({ before, after }: Change, { old, now }: FileChange): boolean {
  if (!old || !now || old.path !== now.path || !isSource(now.language)) return false;
  const [was, is] = [before.view.facts(old), after.view.facts(now)];
  // A module can be imported by a name that this file passes it on under.
  const passedOn = (facts: Facts) =>
    aliasesOf(facts).flatMap(({ name, expression }) =>
      /^(?:module|member)$/.test(facts.expressions[expression]?.[0] ?? "") ? name : [],
    );
  const kept = new Set(passedOn(is));
  const hasSameSources = isDeepStrictEqual([was.specifiers, was.provides], [is.specifiers, is.provides]);
  return hasSameSources && passedOn(was).every((name) => kept.has(name));
}

/** One harm for a symbol on a line. Where a module is lost, its import speaks for the names on that line. */
function distinct(sites: readonly BrokenSite[]): BrokenSite[] {
  return [...groupBy(sites, ({ path, line }) => `${path}:${line}`).values()].flatMap((onLine) => {
    const imported = onLine.find(({ kind }) => kind === "imports");
    return imported ?? firstOfEach(onLine, ({ id }) => id);
  });
}
