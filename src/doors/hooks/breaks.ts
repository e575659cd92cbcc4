import type { BrokenSite } from "../../answers/review/broken.js";
import { unguardedIn, unguardedText } from "../../answers/review/change/decorators.js";
import { duplicatesIn, duplicateText } from "../../answers/review/duplicates.js";
import { droppedEffectsOf, droppedEffectText } from "../../answers/review/keys.js";
import { placesOf, problemLine, problemsOf } from "../../answers/review/problems.js";
import { uncheckedIn, uncheckedTexts } from "../../answers/review/unchecked.js";
import { groupBy } from "../../base/core/collections.js";
import { counted, firstFew, showPath } from "../../base/core/text.js";
import { catchOf, distinctSites, findingOf, isEditedIn, judgeEdits, stillBroken } from "./breakages.js";
import { type Debt, digestOf } from "./conversation.js";
import { namedIn } from "./debts.js";
import type { PushLine } from "./push.js";
import type { Turn } from "./turn.js";

const ROOM = 1500;
export const MOST_PLACES = 6;
const MOST_LEFT = 4;

export const moreProblems = (count: number): string | false =>
  count > 0 && `+${counted(count, "more problem")}: use synap_review`;

/** Tells what some edits broke, and what is left of earlier breaks. */
export async function tellBreaks(turn: Turn, debts: readonly Debt[], isLate: boolean): Promise<void> {
  const { conversation, push } = turn;
  const snapshot = await turn.snapshot();
  const { skipped, terms } = snapshot;
  const { change, latest, broken, uncertain, keep } = await judgeEdits(turn, debts);
  const edited = new Set(change.files.map(({ path }) => path));
  const isMending = conversation.known.breakages.some((it) => isEditedIn(latest, it));
  const earlier =
    isMending && turn.hasTime() ? await stillBroken(turn, conversation.known.breakages, latest) : undefined;
  // Half way through a rename, the uses that an edit has not reached yet are no news.
  const isKnown = (site: BrokenSite) =>
    earlier !== undefined &&
    (isLate || edited.has(site.path)) &&
    conversation.known.breakages.some(({ found }) => found.some((it) => findingOf(it) === findingOf(site)));
  const fresh = broken.filter((site) => !isKnown(site));
  keep(fresh);

  const edit = isLate ? "An edit that was not checked until now" : "This edit";
  const isInNewCode = ({ id, path }: BrokenSite) =>
    edited.has(path) && !change.symbols.some(({ old }) => old?.id === id);
  const sections = [
    { title: "has these errors", sites: fresh.filter(isInNewCode) },
    { title: "broke these uses", sites: fresh.filter((it) => !isInNewCode(it)) },
    { title: "may have these errors", sites: uncertain.filter(isInNewCode) },
    { title: "may have broken these uses", sites: uncertain.filter((it) => !isInNewCode(it)) },
  ];
  for (const { title, sites } of sections) {
    const isSure = !sites[0]?.doubt;
    const lines = problemsOf(sites).map((it) => {
      const text = problemLine(it, MOST_PLACES);
      // What is broken anew after it was mended is news again.
      const gist = isSure ? `${conversation.known.breakageCount} ${text}` : text;
      return { subject: `broken ${it.id} ${it.text}`, text, gist, catches: isSure ? [catchOf(turn, it, sites)] : [] };
    });
    push.add({ title: `${edit} ${title}:`, lines, room: isSure ? ROOM : ROOM / 2, isUrgent: true, more: moreProblems });
  }

  const isFresh = (site: BrokenSite) => fresh.some(({ path, line }) => path === site.path && line === site.line);
  const left = distinctSites([...(earlier ?? []), ...broken]).filter((site) => !isFresh(site));
  const isMadeAgain = !isLate && broken.length > fresh.length;
  if (left.length > 0) push.add({ lines: [{ ...leftLine(left), ...(isMadeAgain && { gist: "" }) }], room: ROOM / 2 });
  if (earlier || fresh.length > 0) push.pass(leftLine([...left, ...fresh]));

  push.add({
    title: "Make sure that these were meant to go:",
    lines: [
      ...unguardedIn(change.symbols).map((it) => ({ subject: `unguarded ${it.id}`, text: unguardedText(it) })),
      ...droppedEffectsOf(change).map((it) => ({ subject: `dropped ${it.id} ${it.key}`, text: droppedEffectText(it) })),
    ],
    room: ROOM / 2,
    isUrgent: true,
  });
  const unchecked = uncheckedTexts(uncheckedIn(change, snapshot, [...broken, ...uncertain]), MOST_PLACES);
  push.add({
    title: "These could not be checked:",
    lines: unchecked.map((text) => ({ subject: `unsure ${digestOf(text)}`, text })),
    room: ROOM / 2,
  });
  push.add({
    title: "This is already there, and could be used:",
    lines: duplicatesIn(change, terms).map((it) => ({
      subject: `duplicate ${it.id}`,
      text: duplicateText(it),
      gist: it.of,
    })),
    room: ROOM / 2,
  });
  const named = namedIn(debts);
  push.add({
    lines: skipped
      .filter(({ path, reason }) => change.unread.has(path) && named.includes(path) && !reason.startsWith("generated"))
      .map(({ path, reason }) => ({
        subject: `skipped ${path}`,
        text: `Edits of ${showPath(path)} are not checked, since it is not indexed: ${reason}.`,
      })),
    room: ROOM / 2,
  });
}

/** It is told again only when a site has come or gone, and not when one has moved. */
export function leftLine(sites: readonly BrokenSite[]): PushLine {
  const lines = [...groupBy(sites, ({ id }) => id)].map(([id, same]) => {
    const places = placesOf(same);
    return `${showPath(id)} at ${firstFew(places, MOST_PLACES)}`;
  });
  const more = lines.length > MOST_LEFT ? `; +${lines.length - MOST_LEFT} more` : "";
  return {
    subject: "left",
    text: `Left to fix: ${lines.slice(0, MOST_LEFT).join("; ")}${more}`,
    gist: `at ${sites.map(findingOf).sort()}`,
  };
}
