import { firstOfEach, increase } from "../../../base/core/collections.js";
import type { ViewFile } from "../../../base/core/view.js";
import { symbolAt } from "../../../index/graph/symbols.js";
import { contractReaderOf } from "../../../index/lang/read-contracts.js";
import type { TypeContracts, TypeDeclaration, TypeUse } from "../../../index/lang/type-contract.js";
import type { BrokenSite } from "../broken.js";
import { type Change, hasNewErrors } from "../change/change.js";
import { tightenedBy, typeContractsIn, wordingOf } from "../change/tightened.js";
import { TypeFinder } from "../change/type-finder.js";
import { judge } from "../judge/judge.js";
import type { Harm } from "../judge/use.js";
import { versionOf } from "../judge/version.js";
import { type Claim, claimsOf } from "./claims.js";
import { claimsOfImplementer } from "./implementers.js";

type Claimant = TypeUse | TypeDeclaration;

interface Ruling {
  claim: Claim;
  /** The symbol that it is in. */
  from: string;
  harm: Harm | undefined;
}

const claimantsIn = ({ types, uses }: TypeContracts): Claimant[] => [
  ...types.filter(({ form, bases }) => form !== "record" && bases.length > 0),
  ...uses,
];

/** The names of the types, functions and members through which a claimant is held to something. */
function namesIn(claimant: Claimant): string[] {
  const names: string[] = [];
  JSON.stringify("form" in claimant ? claimant.bases : { ...claimant, given: undefined }, (key, value) => {
    if (key === "name" || key === "key") names.push(value);
    return value;
  });
  return names;
}

/**
 * The implementations, literals, matches and type arguments that do not fit their type, and that fitted it or were not
 * there before the change. A line that is among the `known` broken ones needs no second word.
 */
export async function nonconformingSites(change: Change, known: readonly BrokenSite[]): Promise<BrokenSite[]> {
  const { before, after } = change;
  const tightened = await tightenedBy(change);
  const [past, present] = [new TypeFinder(before), new TypeFinder(after)];
  const olds = new Map(change.files.map(({ path, old }) => [path, old]));
  const found: BrokenSite[] = [];
  for (const file of new Set([...change.files.flatMap(({ now }) => now ?? []), ...tightened.files])) {
    if (!(await contractReaderOf(file.language))?.types || hasNewErrors(change, file.path)) continue;
    const isChanged = olds.has(file.path);
    const old = isChanged ? olds.get(file.path) : before.view.files.get(file.path);
    const formers = claimantsIn(await typeContractsIn(before, old));
    const kept = new Set(isChanged ? formers.map(wordingOf) : []);
    const suspects = claimantsIn(await typeContractsIn(after, file)).filter(
      (it) =>
        (isChanged && !kept.has(wordingOf(it))) ||
        ("form" in it && it.members.some(({ name }) => tightened.members.has(name))) ||
        namesIn(it).some((name) => tightened.names.has(name)),
    );
    const harmed = (await rulingsOn(present, file, suspects)).filter(({ harm }) => harm);
    if (harmed.length === 0) continue;

    const names = new Set(suspects.flatMap(namesIn));
    const earlier = old
      ? await rulingsOn(
          past,
          old,
          formers.filter((it) => namesIn(it).some((name) => names.has(name))),
        )
      : [];
    for (const { claim, from, harm } of broughtIn(harmed, earlier)) {
      if (!harm || hasNewErrors(change, claim.symbol.path)) continue;
      const { isGuess: _, ...rest } = harm;
      const kind = claim.supply.as === "implementation" || claim.supply.as === "override" ? "inherits" : "references";
      found.push({ path: file.path, line: claim.line, ...rest, kind, from });
    }
  }
  const placeOf = ({ path, line }: BrokenSite) => `${line} ${path}`;
  const taken = new Set(known.filter(({ doubt }) => !doubt).map(placeOf));
  return firstOfEach(
    found.filter((it) => !taken.has(placeOf(it))),
    (it) => `${placeOf(it)} ${it.id}`,
  );
}

async function rulingsOn(finder: TypeFinder, file: ViewFile, claimants: readonly Claimant[]): Promise<Ruling[]> {
  const reader = (await contractReaderOf(file.language))?.types;
  const rulings: Ruling[] = [];
  if (!reader) return rulings;
  for (const claimant of claimants) {
    const claims =
      "form" in claimant
        ? await claimsOfImplementer(finder, file, claimant, reader)
        : await claimsOf(finder, file, claimant, [...(reader.universal ?? [])]);
    for (const claim of claims) {
      const { symbol, supply, demand, line } = claim;
      const from = symbolAt(finder.side.view, file, line)?.id ?? file.path;
      const version = { ...versionOf({ ...symbol, text: symbol.signature, opening: "" }, []), demand };
      rulings.push({ claim, from, harm: judge({ path: file.path, from, kind: "references", supply }, null, version) });
    }
  }
  return rulings;
}

/** Leaves out each harm that the file had before, and each guess against a claim that was not seen to be sound. */
function broughtIn(harmed: readonly Ruling[], earlier: readonly Ruling[]): Ruling[] {
  const faultOf = ({ harm }: Ruling) => harm?.detail.replace(/; the nearest .*/, "");
  const subjectOf = ({ claim: { supply, symbol }, from }: Ruling) =>
    supply.as === "override"
      ? `${supply.title} ${supply.member.name}`
      : `${supply.as} ${supply.as === "read" ? supply.name : symbol.name} ${"title" in supply ? supply.title : from.split("#").at(-1)}`;
  const faults = new Map<string | undefined, number>();
  for (const it of earlier) increase(faults, faultOf(it));
  const sound = new Set(earlier.filter(({ harm }) => !harm).map(subjectOf));
  const unsound = new Set(earlier.filter(({ harm }) => harm).map(subjectOf));
  return harmed.filter((it) =>
    it.harm?.isGuess ? sound.has(subjectOf(it)) && !unsound.has(subjectOf(it)) : increase(faults, faultOf(it), -1) < 0,
  );
}
