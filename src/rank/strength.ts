import { stemsOf, tellingStems } from "../core/stems.js";
import { hitsOf, keyOf, passageOf } from "../core/word-counts.js";
import type { Ranked, Ranking } from "./rank.js";

/** `strong` is worth pushing unasked, and `weak` is worth showing to someone who asked. */
export type Strength = "none" | "weak" | "strong";

/** The words in which people steer a conversation. Most repositories also have a symbol of each name. */
const SMALL_TALK: ReadonlySet<string> = new Set(
  stemsOf(
    `ahead anything better branch broken build change check clean code commit continue done else error everything explain
    fail file fine first get go good great hello help hey hi keep know last let line lint look message much need new next
    nice ok okay one open pass perfect pr proceed pull push ready retry review right run same see show sound start step
    still stop summarise summarize summary sure tell test thank thing think try undo update wait want way work write wrong
    yeah yes`,
  ),
);

const LEADING = 3;

/** How sure it is that the best files are what the task is about. Scores cannot tell, since they are relative. */
export function strengthOf(ranking: Ranking): Strength {
  const strengths = ranking.files.slice(0, LEADING).map((ranked) => strengthIn(ranked, ranking));
  return strengths.includes("strong") ? "strong" : strengths.includes("weak") ? "weak" : "none";
}

function strengthIn({ document, named, frame, symbols, quote, example }: Ranked, { task, words }: Ranking): Strength {
  const isNamed = symbols.some(({ mention, strength }) => mention.isCode && strength > 0.1);
  if (named || frame || isNamed || (quote?.runs ?? 0) >= 3) return "strong";

  const best = words
    .passagesOf(document)
    .map(({ passage }) => passage)
    .slice(0, LEADING);
  const has = (field: "text" | "name", stem: string) =>
    hitsOf(document.counts, keyOf(field, stem)).some((hit) => best.includes(passageOf(hit)));
  const worthOf = (stems: string[]) => stems.reduce((sum, stem) => sum + (words.rarities.get(stem) ?? 0), 0);
  const judge = (stems: string[]) => {
    const inNames = stems.filter((stem) => document.stems.includes(stem) || has("name", stem));
    const found = stems.filter((stem) => inNames.includes(stem) || has("text", stem));
    return { named: inNames.length, found: found.length, share: worthOf(found) / (worthOf(stems) || 1) };
  };

  const all = tellingStems(task.title);
  const title = judge(all.filter((stem) => !SMALL_TALK.has(stem)));
  const isStrong =
    (title.named >= 2 && title.share >= 0.2) ||
    (title.named >= 1 && title.share >= (title.found >= 2 ? 0.35 : 0.9)) ||
    (title.found >= 3 && title.share >= 0.6);
  if (isStrong) return "strong";
  const whole = judge(task.terms.flatMap(({ stem, inTitle }) => (inTitle === 0.5 ? [] : stem)));
  return whole.found >= 3 || whole.share >= (whole.named > 0 ? 0.1 : 0.25) || example ? "weak" : "none";
}
