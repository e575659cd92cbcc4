import { clip, oneLine } from "../../../base/core/text.js";
import { type Expression, IDS, parseExpression } from "./spdx.js";
import { licenceInTexts } from "./texts.js";

/** What a package says of its licence. */
export interface Claim {
  /** The field that should hold an SPDX expression. */
  declared?: string | undefined;
  /** Other names for it, such as Python's classifiers. All are taken to apply. */
  names?: readonly string[];
  /** Its licence files, which are read only if nothing else tells. */
  texts?(): string[];
  /** Why it cannot be known, or why it is in doubt. */
  doubt?: string | undefined;
}

export interface Reading {
  expression: Expression | undefined;
  /** Why it is a guess or unknown. Without this, the package states it. */
  doubt?: string;
}

/** A name without the words and marks that people add or leave out. */
const gistOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/\b(?:the|licen[cs]ed?|software|version|gnu)\b|v(?=\d)|\.0\b/g, "")
    .replace(/\bor later\b|\+/g, "orlater")
    .replace(/[^a-z\d.]/g, "");

/** A name that could be several licences, such as `BSD` or `GPL`, is left out. */
const NAMES = new Map([
  ...IDS.map((id) => [gistOf(id), id] as const),
  ...Object.entries({
    "Apache Software License": "Apache-2.0",
    "ISC License (ISCL)": "ISC",
    "Python Software Foundation License": "PSF-2.0",
    PSF: "PSF-2.0",
    Expat: "MIT",
    "New BSD": "BSD-3-Clause",
    "Modified BSD": "BSD-3-Clause",
    "3-Clause BSD": "BSD-3-Clause",
    "Simplified BSD": "BSD-2-Clause",
    "2-Clause BSD": "BSD-2-Clause",
    "Mozilla Public License 2.0": "MPL-2.0",
    "Zope Public License": "ZPL-2.1",
    "GNU General Public License v2": "GPL-2.0",
    "GNU General Public License v3": "GPL-3.0",
    "GNU Affero General Public License v3": "AGPL-3.0",
    UNLICENSED: "LicenseRef-Proprietary",
    Proprietary: "LicenseRef-Proprietary",
    Commercial: "LicenseRef-Proprietary",
    "Other/Proprietary License": "LicenseRef-Proprietary",
  }).map(([name, id]) => [gistOf(name), id] as const),
]);

/** A classifier ends with a short name in brackets. */
const idNamed = (name: string): string | undefined =>
  NAMES.get(gistOf(name)) ?? NAMES.get(gistOf(/^[^(]+\(([^()]+)\)$/.exec(name)?.[1] ?? ""));

export function readClaim(claim: Claim): Reading {
  const { expression, doubt } = readWords(claim);
  const doubts = [claim.doubt, (expression || !claim.doubt) && doubt].filter(Boolean);
  return { expression, ...(doubts.length > 0 && { doubt: doubts.join("; ") }) };
}

function readWords({ declared: given = "", names = [], texts }: Claim): Reading {
  const declared = given.trim().replace(/^UNKNOWN$/, "");
  const stated = parseExpression(declared);
  if (stated) return { expression: stated };
  // npm's and Composer's own words for all rights reserved.
  if (/^(?:UNLICENSED|proprietary)$/.test(declared)) return { expression: { license: "LicenseRef-Proprietary" } };

  const isText = declared.length > 200;
  const fault = declared !== "" && !isText && `"${clip(oneLine(declared), 60)}" is not an SPDX expression`;
  const guess = (ids: readonly (string | undefined)[] | undefined, ground: string): Reading | undefined => {
    const expression = ids?.length && ids.every(Boolean) && parseExpression([...new Set(ids)].join(" AND "));
    return expression ? { expression, doubt: [fault, ground].filter(Boolean).join("; ") } : undefined;
  };
  const named = fault ? guess([idNamed(declared)], "") : undefined;
  if (named) return named;
  // Words that are not understood may add to what a file or a classifier says, or take from it.
  const isVague =
    !fault ||
    /^(?:SEE LICEN[CS]E IN .*|LICEN[CS]E\S*|(?:BSD|L?GPL|Apache|Dual)(?:[ -](?:Licen[cs]e|like|style))?)$/i.test(
      declared,
    );
  const files = isVague ? (isText ? [declared] : (texts?.() ?? [])) : [];
  // A permissive text beside the word GPL is that of some part.
  const inFiles = () => {
    const ids = licenceInTexts(files);
    return /GPL/i.test(`${fault} ${names}`) && !ids?.some((id) => id.includes("GPL")) ? undefined : ids;
  };
  const found = isVague
    ? (guess(names.map(idNamed), "by its classifiers") ?? guess(inFiles(), "by its licence text"))
    : undefined;
  const lack = files.length > 0 ? "its licence text was not recognised" : !fault && "it names no licence";
  const vague = names.length > 0 && !fault && `"${clip(oneLine(names.join(", ")), 60)}" names no one licence`;
  return found ?? { expression: undefined, doubt: [fault, vague || lack].filter(Boolean).join("; ") };
}
