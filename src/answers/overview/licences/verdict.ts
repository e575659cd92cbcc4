import { sortedBy } from "../../../base/core/collections.js";
import { type Expression, showExpression, type Term, termsOf } from "./spdx.js";

/** From the best to the worst. */
export const VERDICTS = ["fits", "conditions", "unknown", "conflict"] as const;

export interface Judgement {
  verdict: (typeof VERDICTS)[number];
  why?: string;
}

/** What a licence asks of those who ship the code. One that is not here is not judged. */
const KINDS = {
  restricted:
    /^(?:SSPL-|BUSL-|Elastic-|FSL-|PolyForm-|Hippocratic-|SUL-|JSON$|CC-BY-(?:NC|ND)|LicenseRef-(?:Proprietary|Commons-Clause)$)/i,
  copyleft: /^(?:A?GPL-|EUPL-|OSL-|CECILL-[12]|RPL-|Sleepycat$|CC-BY-SA-|Parity-|CPAL-|QPL-|GFDL-|ODbL-)/,
  weak: /^(?:LGPL-|MPL-|EPL-|CDDL-|CPL-|MS-RL$|CECILL-C$|APSL-|OFL-|Artistic-1)/,
  permissive:
    /^(?:MIT(?:-0|-CMU)?|X11|ISC|0BSD|BSD-[1-4]-Clause(?:-Patent|-Clear|-Views|-Attribution)?|Apache-(?:1\.1|2\.0)|Unlicense|CC0-1\.0|CC-BY-[\d.]+|Zlib|zlib-acknowledgement|BSL-1\.0|BlueOak-1\.0\.0|Python-2\.0(?:\.1)?|PSF-2\.0|CNRI-Python|WTFPL|Unicode-(?:3\.0|DFS-\d+)|ICU|NCSA|HPND|PostgreSQL|UPL-1\.0|AFL-[\d.]+|Artistic-2\.0|ZPL-2\.[01]|W3C|curl|[lL]ibpng(?:-2\.0)?|OpenSSL|MS-PL|PHP-3\.01?|Ruby|CDLA-Permissive-[\d.]+|MulanPSL-2\.0|bzip2-1\.0\.6|Beerware|ECL-2\.0|NTP|IJG|libtiff)$/,
};

/** Exceptions that let other code link to a copyleft library under its own terms. */
const LINKING =
  /^(?:Classpath-|GCC-|LLVM-|GPL-3\.0-linking|LGPL-3\.0-linking|Linux-syscall|Bootloader-|Bison-|Autoconf-|Libtool-|Font-|OCaml-LGPL|WxWindows-|eCos-|freertos-|GNAT-|FLTK-)/;
/** What the Free Software Foundation holds to be incompatible with every GPL, and with version 2 alone. */
const AGAINST_GPL =
  /^(?:EPL-|CDDL-|CPL-|MPL-1|MPL-2\.0-no|MS-[PR]L|APSL-|BSD-4-Clause$|OpenSSL|Apache-1|AFL-|PHP-|Artistic-1)/;
const AGAINST_GPL_2 = /^(?:Apache-2\.0|ECL-2\.0|LGPL-3)/;

const FITS: Judgement = { verdict: "fits" };

const kindOf = ({ license }: Term) =>
  (Object.keys(KINDS) as (keyof typeof KINDS)[]).find((kind) => KINDS[kind].test(license));

export const worstOf = (all: readonly Judgement[]): Judgement => ranked(all).at(-1) ?? FITS;

const ranked = (all: readonly Judgement[]) => sortedBy(all, ({ verdict }) => [VERDICTS.indexOf(verdict)]);

/** Whether a project may ship a dependency. A project without a licence is taken for closed. */
export function judge(dependency: Expression, own: Expression | undefined): Judgement {
  return worstOf((own ? bindingTerms(own) : [undefined]).map((term) => judgeUnder(dependency, term)));
}

/** The project's users may take any side of an OR, so each must hold. Of an AND, the copyleft governs the whole. */
function bindingTerms(own: Expression): Term[] {
  if ("license" in own) return [own];
  if (own.conjunction === "or") return [own.left, own.right].flatMap(bindingTerms);
  const strict = [own.left, own.right]
    .map(bindingTerms)
    .filter((it) => it.every((term) => kindOf(term) === "copyleft"));
  return strict.length > 0 ? strict.flat() : termsOf(own);
}

/** The project may choose a side of a dependency's OR, and must meet both sides of an AND. */
function judgeUnder(dependency: Expression, own: Term | undefined): Judgement {
  if ("license" in dependency) return judgeTerm(dependency, own);
  const [better, worse] = ranked([dependency.left, dependency.right].map((it) => judgeUnder(it, own)));
  return (dependency.conjunction === "or" ? better : worse) as Judgement;
}

function judgeTerm(term: Term, own: Term | undefined): Judgement {
  const kind = kindOf(term);
  const name = showExpression(term);
  // Two private licences may share a name and nothing else.
  if (own && showExpression(own) === name && !name.includes("LicenseRef-")) return FITS;
  if (!kind) return { verdict: "unknown", why: `Synap does not know the terms of ${name}` };
  if (kind === "restricted") return { verdict: "conflict", why: "it limits who may use it, or for what" };

  const ownVersions = own ? gplVersions(own) : [];
  const isExcepted = LINKING.test(term.exception ?? "");
  if (own && ownVersions.length > 0 && !isExcepted) {
    const isAgainst = AGAINST_GPL.test(term.license) || (AGAINST_GPL_2.test(term.license) && !ownVersions.includes(3));
    if (isAgainst) return { verdict: "conflict", why: `its terms are incompatible with ${showExpression(own)}` };
    if (kind === "weak" && /^(?:LGPL|MPL)-/.test(term.license)) return FITS;
    const shared = gplVersions(term).filter((version) => ownVersions.includes(version));
    if (shared.length > 0) {
      const isStricter = shared[0] !== ownVersions[0] || (isAffero(term) && !isAffero(own));
      return isStricter ? { verdict: "conditions", why: `the whole must then be shipped as ${name} allows` } : FITS;
    }
  }
  if (kind === "permissive") return FITS;
  if (kind === "weak" || isExcepted) {
    const relink = term.license.startsWith("LGPL") ? ", and users must be able to replace it" : "";
    return { verdict: "conditions", why: `changes to it must stay open${relink}` };
  }
  const network = isAffero(term) ? ", even as a service" : "";
  return { verdict: "conflict", why: `copyleft: what is built on it must have its licence${network}` };
}

const isAffero = ({ license }: Term): boolean => license.startsWith("AGPL-3");

/** The versions of the GPL under which it may be taken. */
function gplVersions({ license, plus }: Term): number[] {
  const version = Number(/^(?:GPL|AGPL(?=-3))-(\d)/.exec(license)?.[1]);
  const isOpenEnded = plus || license.endsWith("-or-later");
  return [1, 2, 3].filter((it) => it === version || (isOpenEnded && it > version));
}
