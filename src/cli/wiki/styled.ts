import { Marked, type MarkedExtension } from "marked";
import { markedTerminal } from "marked-terminal";

const WIDEST = 110;

/** Markdown as a terminal shows it. */
export function styled(markdown: string): string {
  const width = Math.min(WIDEST, process.stdout.columns || 80);
  const options = { width, reflowText: true, emoji: false, showSectionPrefix: false, tab: 2 };
  return (new Marked(markedTerminal(options) as MarkedExtension).parse(markdown) as string).trimEnd();
}
