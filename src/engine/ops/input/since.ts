import { usageError } from "../../../base/core/errors.js";
import { clip, oneLine } from "../../../base/core/text.js";

const HINT = "Give a date such as 2026-03-01, an age such as 7d or 2 weeks, or a commit or tag.";
const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];

/** How each unit is spelled, and how long it is in milliseconds or in months of the calendar. */
const UNITS: [RegExp, { ms: number } | { months: number }][] = [
  [/^(?:s|secs?|seconds?)$/, { ms: 1000 }],
  [/^(?:mins?|minutes?)$/, { ms: MINUTE }],
  [/^(?:h|hrs?|hours?)$/, { ms: HOUR }],
  [/^(?:d|days?)$/, { ms: DAY }],
  [/^(?:w|wks?|weeks?)$/, { ms: 7 * DAY }],
  [/^(?:mos?|months?)$/, { months: 1 }],
  [/^(?:y|yrs?|years?)$/, { months: 12 }],
];
const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const MONTHS = "january february march april may june july august september october november december".split(" ");

export const badSince = (given: string, why: string, hint = HINT) =>
  usageError(`\`since\` cannot be "${clip(oneLine(given), 60)}": ${why}.`, hint);

/**
 * The time that a date or an age names, in milliseconds. Undefined for other words, which may name a commit. Git's own
 * reader of dates would take any nonsense for now.
 */
export function timeNamed(given: string, now = Date.now()): number | undefined {
  const text = given.trim().toLowerCase();
  const at = ageIn(text, now) ?? dateIn(text);
  if (at === undefined) return undefined;
  if (Number.isNaN(at)) throw badSince(given, "there is no such time");
  // East of Greenwich, today's date begins before UTC's does.
  if (at > now + 14 * HOUR) throw badSince(given, "that is in the future");
  return at;
}

function ageIn(text: string, now: number): number | undefined {
  const date = new Date(now);
  if (text === "today" || text === "yesterday") {
    date.setDate(date.getDate() - Number(text === "yesterday"));
    return date.setHours(0, 0, 0, 0);
  }
  const words = text.replace(/^(?:the )?(?:last|past)[ .]+(?=\d)|[ .]+ago$/g, "");
  const [, digits, word = "", unit = ""] =
    /^(?:(\d{1,3}(?:\.\d+)?|\d+(?= ))[ .]*|([a-z]+)[ .]+)([a-z]+)$/.exec(words) ?? [];
  const count = digits ? Number(digits) : /^(?:an?|last|past)$/.test(word) ? 1 : NUMBERS.indexOf(word);
  if (count < 0) return undefined;
  if (unit === "m") throw badSince(text, "that may be minutes or months", `Give ${count}min or ${count}mo.`);
  const length = UNITS.find(([spelling]) => spelling.test(unit))?.[1];
  if (!length) return undefined;
  if ("ms" in length) return now - count * length.ms;
  const day = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() - Math.ceil(count * length.months));
  // A month before 31 March is the end of February, and not 3 March.
  return date.getUTCDate() === day ? date.getTime() : date.setUTCDate(0);
}

/** In UTC unless it has a zone, since that is how answers show days. */
function dateIn(text: string): number | undefined {
  if (/^\d{1,2}([/.-])\d{1,2}\1\d{4}$|^\d{1,2}\/\d{1,2}(?:\/\d\d)?$/.test(text))
    throw badSince(text, "the day and the month may be either way round", "Give the year first, as in 2026-03-01.");
  const {
    year,
    month = "1",
    day = "1",
    time = "0:00",
    zone = "z",
  } = [
    /^(?<year>\d{4})[-/](?<month>\d\d?)(?:[-/](?<day>\d\d?)(?:[t ](?<time>\d\d?:\d\d(?::\d\d(?:\.\d+)?)?) ?(?<zone>z|[+-]\d\d:?\d\d)?)?)?$/,
    /^(?<year>(?:19|20)\d\d)(?:(?<month>[01]\d)(?<day>[0-3]\d))?$/,
    /^(?:(?<day>\d\d?)(?:st|nd|rd|th|\.)? )?(?<month>[a-z]{3,9})[.,]? (?<year>\d{4})$/,
    /^(?<month>[a-z]{3,9})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})$/,
  ]
    .map((form) => form.exec(text)?.groups)
    .find(Boolean) ?? {};
  if (!year) return undefined;
  const number = Number(month) || MONTHS.findIndex((it) => it.startsWith(month)) + 1;
  const date = `${year}-${String(number).padStart(2, "0")}-${day.padStart(2, "0")}`;
  // `Date` rolls 30 February over into March.
  if (!new Date(date).toJSON()?.startsWith(date)) return Number.NaN;
  return Date.parse(`${date}T${time.replace(/^\d:/, "0$&")}${zone.toUpperCase().replace(/(\d\d)(\d\d)$/, "$1:$2")}`);
}
