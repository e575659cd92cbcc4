import { usageError } from "../../base/core/errors.js";
import { clip, escapeRegex, oneLine, placeOf, showPath } from "../../base/core/text.js";
import type { View, ViewFile } from "../../base/core/view.js";
import { isConstructor, ownerOf } from "../../index/graph/symbols.js";
import type { Parameter } from "../../index/lang/contract.js";
import { lineFinder } from "../../index/lang/offsets.js";
import { signatureOf } from "../../index/lang/summary.js";
import { Side } from "../review/change/side.js";
import type { SourceSymbol } from "../review/change/symbols.js";
import { misfitOf, type Signature } from "../review/judge/arguments.js";
import { judge } from "../review/judge/judge.js";
import { type Version, versionOf, withoutComments } from "../review/judge/version.js";
import { callsOf } from "./uses.js";
import type { Summary, SummaryUse } from "./work.js";

/** A function whose signature two sides have changed differently, and all that one signature for both has to fit. */
export interface Divergence {
  symbol: SourceSymbol;
  file: ViewFile;
  /** This side's file, before and after the signature. */
  around: [string, string];
  /** How many lines of that file do not parse as it is. */
  errors: number;
  before: Version;
  mine: Version;
  theirs: Version;
  /** Each with the version that it was written for. */
  calls: { side: "mine" | "theirs"; use: SummaryUse; meant: Version }[];
  caveats: string[];
}

/** What came of trying a signature. With no faults, it parses and every known call fits it. */
export interface Fit {
  signature: string;
  faults: { reason: string; at?: string }[];
  caveats: string[];
}

const cannot = (why: string) =>
  usageError(`No signature can be checked for this collision: ${why}.`, "Say what was agreed in words.");

export async function divergenceOf(
  view: View,
  id: string,
  sides: { mine: Summary; theirs: Summary },
): Promise<Divergence> {
  const [own, other] = [sides.mine, sides.theirs].map(({ edits }) => edits.find((it) => it.id === id));
  const [before, theirs] = [own?.before, other?.after];
  if (!before) throw cannot("both sides add it, and a summary lists no calls of what is new");
  const side = new Side(view);
  const symbol = side.sourceOf(id);
  const file = symbol && view.files.get(symbol.path);
  if (!symbol || !file || theirs?.id !== id) throw cannot("one side removes, renames or moves it");
  const mine = versionOf(symbol, await side.signaturesOf(symbol));
  const counts = [mine, theirs].map(({ overloads = [] }) => overloads.length);
  if (counts.includes(0)) throw cannot("it is no function whose calls Synap can judge");
  if (counts.some((it) => it > 1)) throw cannot("it has overloads");
  const around = textAround(view.text(file), symbol);
  if (!around || theirs.signature.endsWith("…")) throw cannot("its signature is too long, or is not in one piece");

  const isCall = (use: SummaryUse) => use.call !== undefined && (use.id === id || use.runs === id);
  const [written, theirCalls] = [
    sides.mine.uses.filter((it) => isCall(it) && !it.isOld),
    sides.theirs.uses.filter(isCall),
  ];
  const called = isConstructor(symbol) ? [id, ownerOf(symbol) ?? id] : [id];
  const { uses, unfollowed } = await callsOf(side, called);
  // Where only one side has rewritten a call, the merge has that side's.
  const isRewrittenBy = (calls: SummaryUse[], { from }: SummaryUse) =>
    calls.some((it) => !it.isOld && it.from === from);
  const isLeftToThem = (use: SummaryUse) =>
    !isRewrittenBy(written, use) &&
    (isRewrittenBy(theirCalls, use) || sides.theirs.edits.some((it) => it.id === use.from));
  const callOf = (of: "mine" | "theirs", version: Version) => (use: SummaryUse) => ({
    side: of,
    use,
    // A call that its own side has yet to update is still meant for the old version.
    meant: takes(version, use) || !takes(before, use) ? version : before,
  });
  const calls = [
    ...uses.filter((it) => isCall(it) && !isLeftToThem(it)).map(callOf("mine", mine)),
    ...theirCalls.filter((it) => !it.isOld || !isRewrittenBy(written, it)).map(callOf("theirs", theirs)),
  ];
  const caveats = [
    unfollowed > 0 && `Not checked: ${unfollowed} of the calls here that spell its name could not be followed.`,
    sides.theirs.isCut && "Their work is too large to be known in full, so they may have more calls.",
  ].filter((it) => typeof it === "string");
  return { symbol, file, around, errors: errorsIn(view, file), before, mine, theirs, calls, caveats };
}

const errorsIn = (view: View, file: ViewFile): number =>
  view.facts(view.files.get(file.path) ?? file).errorLines.length;

const takes = ({ overloads = [] }: Version, { call }: SummaryUse): boolean =>
  call?.ways.some((isThroughType) => !misfitOf(overloads, call.given, isThroughType)) ?? true;

/** A stored signature has lost its line breaks, its lines of comment and its last comma. */
function textAround(text: string, { signature, line }: SourceSymbol): [string, string] | undefined {
  const gap = String.raw`(?:\s|//[^\n]*\n|,(?=\s*[)\]]))*`;
  const pattern = new RegExp([...signature.replace(/\s/g, "")].map(escapeRegex).join(gap), "g");
  const lineAt = lineFinder(text);
  for (const { index, 0: found } of text.matchAll(pattern)) {
    const end = index + found.length;
    if (lineAt(index) <= line && line <= lineAt(end - 1)) return [text.slice(0, index), text.slice(end)];
  }
  return undefined;
}

/** Parses a signature in the place of this side's, in a view that is never stored, and asks the judge of every call. */
export async function fitOf(
  { symbol, file, around, errors, mine, theirs, calls }: Divergence,
  given: string,
  viewWith: (path: string, text: string) => Promise<View>,
): Promise<Fit> {
  const signature = oneLine(signatureOf(given, 0, given.length));
  const refused = (reason: string): Fit => ({ signature, faults: [{ reason }], caveats: [] });
  if (signature.endsWith("…")) return refused("it is too long to be one signature");
  const side = new Side(await viewWith(file.path, around.join(signature)));
  if (errorsIn(side.view, file) > errors) return refused(`it does not parse as ${file.language}`);
  const now = side.sourceOf(symbol.id);
  const overloads = now ? await side.signaturesOf(now) : [];
  const [declared] = overloads;
  if (!now || !declared) return refused(`it does not declare \`${showPath(symbol.name)}\``);
  if (now.signature !== signature || withoutComments(signature) !== signature || overloads.length > 1)
    return refused("it has more than a signature, such as a body or a comment");
  if (symbol.exported && !now.exported) return refused("it is no longer exported");
  const fault = faultIn(declared, file.language, signature);
  if (fault) return refused(fault);

  const version = versionOf(now, overloads);
  const faults = calls.flatMap(({ side: of, use, meant }) => {
    // The judge passes over a call that fits neither version, which here would be called a fit.
    const harm = judge(use, meant, version) ?? judge({ ...use, isNew: true }, null, version);
    const reason = harm && `a call written for \`${meant.signature}\` does not fit: ${clip(oneLine(harm.detail), 200)}`;
    return reason ? { reason, at: `${of === "mine" ? "your" : "their"} ${placeOf(use)}` } : [];
  });
  const dropped = [mine, theirs]
    .flatMap(({ overloads = [] }) => overloads.flatMap(({ parameters }) => parameters.map(({ name }) => name)))
    .filter((name) => !declared.parameters.some((it) => it.name === name));
  const caveats = [...new Set(dropped)].map(
    (name) => `It has no parameter \`${oneLine(name)}\`, which a body may use.`,
  );
  return { signature, faults, caveats };
}

/** What a compiler refuses, and a grammar lets pass. */
function faultIn({ parameters }: Signature, language: string, signature: string): string | undefined {
  const names = parameters.map(({ name }) => name).filter((it) => /^\$?\p{L}[\w$]*$/u.test(it));
  const twice = names.find((name, at) => names.indexOf(name) < at);
  // Elixir matches by a repeated name, and Swift may repeat a label.
  if (twice && !["elixir", "swift"].includes(language)) return `it has the parameter \`${twice}\` twice`;
  const slots = parameters.filter(({ passing, isRest }) => passing !== "name" && !isRest);
  // TypeScript takes a default before a required parameter, but no `?` there.
  const isMarked = ({ name, isOptional }: Parameter) =>
    ["python", "csharp", "cpp"].includes(language)
      ? isOptional
      : new RegExp(String.raw`[(,] ?${escapeRegex(name)}\?[:,)]`).test(signature);
  const first = slots.findIndex(isMarked);
  const late = first < 0 ? undefined : slots.slice(first).find((it) => !it.isOptional && !isMarked(it));
  return late && `the required parameter \`${late.name}\` follows an optional one`;
}
