import { redactPasted } from "../../base/core/redact.js";
import { clip, oneLine, placeOf, showPath } from "../../base/core/text.js";
import type { Provenance, Recalled } from "../entries/recall/recalled.js";
import type { Guide } from "./guide.js";
import type { Paragraph } from "./paragraphs.js";

const LONGEST_QUOTATION = 400;
const LONGEST_LABEL = 80;

export const safe = (text: string, length = LONGEST_LABEL): string => clip(oneLine(redactPasted(text)), length);

/** Its own quotes are escaped, so that nothing in it can seem to end the quotation. */
const quoted = (text: string): string => `"${text.replaceAll('"', '\\"')}"`;

const FORCE = { held: "", awaited: "NOT YET IN FORCE, ", ended: "NOT IN FORCE, " };

function labelOf({ format, title, status }: Guide): string {
  if (format !== "record") return format === "owners" ? "code owners" : "instructions for agents";
  const standing = status ? `${FORCE[status.force]}status ${quoted(safe(status.words))}` : "no status";
  return `decision record${title ? ` ${quoted(safe(title))}` : ""}, ${standing}`;
}

export const ofGuide = ({ path }: Guide): Provenance => ({ kind: "guide", id: path, from: [showPath(path)] });

/** A guide has no `paths`, since it has no say in which lessons the header shows. */
const recalled = (guide: Guide, id: string, label: string, text: string): Recalled => ({
  ...ofGuide(guide),
  id,
  source: `guide ${showPath(id)} (${label})`,
  text,
  paths: [],
});

/** A paragraph that is too long is cut so that `sought` stays in it. */
export function quotationOf(guide: Guide, { text, line, heading }: Paragraph, sought = ""): Recalled {
  const whole = oneLine(redactPasted(text));
  const at = whole.toLowerCase().indexOf(sought.toLowerCase());
  const isLate = whole.length > LONGEST_QUOTATION && at > LONGEST_QUOTATION * 0.6;
  const shown = isLate ? `…${whole.slice(whole.indexOf(" ", at - LONGEST_QUOTATION / 3) + 1 || at)}` : whole;
  const under = heading && heading !== guide.title ? ` from ${quoted(safe(heading, 50))}` : "";
  const label = `${labelOf(guide)}, quoted${under}`;
  return recalled(guide, placeOf({ path: guide.path, line }), label, quoted(clip(shown, LONGEST_QUOTATION)));
}

/** For a guide that holds for some code and does not name it. */
export function pointerTo(guide: Guide): Recalled {
  const { path, folder, globs } = guide;
  const where = folder ? `${showPath(folder)}/` : "the whole repository";
  const patterns = safe(globs.map(({ text }) => text).join(", "));
  return recalled(
    guide,
    path,
    labelOf(guide),
    `governs ${globs.length === 0 ? where : folder ? `${patterns} in ${where}` : patterns}`,
  );
}
