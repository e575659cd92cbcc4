import { clip, oneLine } from "../core/text.js";
import { digest } from "../git/patch.js";
import type { CodeSymbol } from "../graph/symbols.js";
import type { Signature } from "../review/arguments.js";
import type { Side } from "../review/side.js";
import type { Version } from "../review/symbols.js";
import { type Edition, MOST } from "./work.js";

export const shortDigest = (text: string): string => digest(text).slice(0, 12);

/** A value is the body of a variable, and a one-line function may have its body in its stored signature. */
export function signatureOf({ signature, kind, name }: CodeSymbol): string {
  const text = oneLine(signature);
  if (kind === "macro") return name;
  if (kind === "variable" || kind === "property") return clip(text.split(/\s*=(?!>)/, 1).join(), MOST.signature);
  return clip(text, MOST.signature);
}

/** What a use was written against. A class is called through its constructor, so that is part of it. */
export const contractDigest = (signature: string, overloads: readonly Signature[] = []): string =>
  shortDigest(JSON.stringify(overloads.length > 0 ? overloads.map(shapeOf) : signature));

const shapeOf = ({ parameters, returns, isAsync }: Signature) => [
  parameters.map(({ name, type, passing, isOptional, isRest }) => [name, type ?? "", passing, isOptional, isRest]),
  returns ?? "",
  Boolean(isAsync),
];

export async function overloadsOf(side: Side, symbol: CodeSymbol): Promise<Signature[]> {
  const overloads = await side.signaturesOf(symbol);
  return overloads
    .slice(0, MOST.overloads)
    .map(({ line: _, name: __, ...signature }: Signature & { line?: number; name?: string }) =>
      signature.isConstructor ? { ...signature, hasReceiver: false } : signature,
    );
}

export async function editionOf(side: Side, version: Version, withOverloads: boolean): Promise<Edition> {
  const overloads = withOverloads ? await overloadsOf(side, version) : [];
  return {
    id: version.id,
    line: version.line,
    signature: signatureOf(version),
    digest: shortDigest(version.text),
    ...(overloads.length > 0 && { overloads }),
  };
}
