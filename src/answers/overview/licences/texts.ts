/** A licence's own phrases, in lower case and without punctuation, and about how many characters its text has. */
const TEXTS: [id: string, phrases: RegExp, length: number][] = [
  ["AGPL-3.0", /gnu affero general public license version 3 19 november 2007/, 34_000],
  ["LGPL-3.0", /gnu lesser general public license version 3 29 june 2007/, 7500],
  ["LGPL-2.1", /gnu lesser general public license version 2 1 february 1999/, 26_000],
  ["GPL-3.0", /gnu general public license version 3 29 june 2007/, 34_500],
  ["GPL-2.0", /gnu general public license version 2 june 1991/, 17_500],
  ["MPL-2.0", /mozilla public license version 2 0 1 definitions/, 15_000],
  ["EPL-2.0", /eclipse public license v 2 0 the accompanying program/, 13_500],
  ["EPL-1.0", /eclipse public license v 1 0 the accompanying program/, 11_000],
  ["SSPL-1.0", /server side public license version 1/, 30_000],
  ["BUSL-1.1", /business source license 1 1/, 4500],
  ["Elastic-2.0", /elastic license 2 0/, 3800],
  ["LicenseRef-Commons-Clause", /commons clause license condition/, 1200],
  ["Apache-2.0", /apache license version 2 0 january 2004/, 10_000],
  ["Apache-2.0", /licensed under the apache license version 2 0 the license you may not use/, 550],
  ["JSON", /shall be used for good not evil/, 0],
  [
    "MIT",
    /permission is hereby granted free of charge to any person obtaining a copy .{0,80}to deal in the software without restriction .{0,400}permission notice .{0,40}shall be included/,
    1050,
  ],
  [
    "ISC",
    /permission to use copy modify and (?:or )?distribute this software for any purpose with or without fee is hereby granted provided that/,
    720,
  ],
  ["0BSD", /for any purpose with or without fee is hereby granted the software is provided/, 620],
  ["BSD-4-Clause", /all advertising materials mentioning features or use of this software/, 200],
  ["BSD-3-Clause", /redistributions in binary form must reproduce .{0,500}endorse or promote products/, 1450],
  [
    "BSD-2-Clause",
    /redistributions in binary form must reproduce .{0,220}provided with the distribution this software is provided/,
    1250,
  ],
  ["Unlicense", /this is free and unencumbered software released into the public domain/, 1200],
  ["CC0-1.0", /cc0 1 0 universal/, 7000],
  ["BSL-1.0", /boost software license version 1 0/, 1350],
  ["Zlib", /the origin of this software must not be misrepresented/, 850],
  ["BlueOak-1.0.0", /blue oak model license version 1 0 0/, 1500],
];

/** Room for the holders of the copyright, and for a line or two of introduction. */
const SLACK = 900;
/** None of the short licences has these words, so they are a condition that someone added. */
const ADDED_TERMS =
  /non ?commercial|not (?:be used )?for commercial|commercial (?:use|purposes?) (?:is|are|requires)|may not (?:be )?(?:sell|sold)|general public license/;

/**
 * The licences whose texts some files hold, all of which are taken to apply. Undefined if a file has much more than
 * those, since a contract may well quote the MIT licence of one of its parts.
 */
export function licenceInTexts(texts: readonly string[]): string[] | undefined {
  const ids = texts.map((text) => {
    const words = text.toLowerCase().replace(/[^a-z\d]+/g, " ");
    const found = TEXTS.map(([id, phrases, length]) => ({
      id,
      length: length * (words.split(phrases).length - 1),
      isThere: phrases.test(words),
    })).filter(({ isThere }) => isThere);
    const expected = found.reduce((sum, { length }) => sum + length, 0);
    const isAltered =
      found.every(({ length }) => length < 5000) && ADDED_TERMS.test(words) && !words.includes("unencumbered");
    return found.length === 0 || words.length > expected + SLACK || isAltered ? undefined : found.map(({ id }) => id);
  });
  if (ids.includes(undefined)) return undefined;
  const all = new Set(ids.flatMap((it) => it ?? []));
  // The LGPL is a list of additions to the GPL, which comes with it.
  if (all.has("LGPL-3.0")) all.delete("GPL-3.0");
  return [...all];
}
