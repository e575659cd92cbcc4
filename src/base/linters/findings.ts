import { stripVTControlCharacters } from "node:util";
import { redact } from "../core/redact.js";
import { clip, oneLine } from "../core/text.js";

/** One fault that a linter reports. */
export interface Finding {
  line: number;
  message: string;
}

const LONGEST = { line: 2000, message: 200 };

const FILE = "(?<file>(?:[A-Za-z]:)?[^:]+?)";
const PLACE = String.raw`${FILE}:(?<line>\d+)(?::\d+)?`;
/** The forms that give a finding on one line: that of GitHub's workflow commands, of TypeScript, and of compilers. */
const WHOLE = [
  /^::\w+ (?=(?:[^:]*,)?file=(?<file>[^,]+))(?=(?:[^,]*,)*line=(?<line>\d+)).*?::(?<message>.+)/,
  new RegExp(String.raw`^(?! )${FILE}\((?<line>\d+),\d+\): (?<message>.+)`),
  new RegExp(`^(?! )${PLACE}:? (?<message>.+)`),
];
/** Ruff's and Rust's, under the message. */
const ARROW = new RegExp(`^ *--> ${PLACE}$`);
/** ESLint's, under the file's name. */
const ROW = /^ +(?<line>\d+):\d+ +(?<message>\S.*)/;
/** Such a name, which the further lines of a long message must not be taken for. */
const NAME = /^(?:\/.+|[A-Za-z]:\\.+|\S+\.\w+|<text>)$/;
/** ShellCheck's, over the source and the messages that point into it. */
const HEADING = /^In (?<file>.+) line (?<line>\d+):$/;
const POINTER = /^\s*\^[-^]* (?<message>.+)/;

/** As it may be stored and pushed. A linter quotes the source, which may hold a secret. */
export const worded = (text: string): string => clip(oneLine(redact(text, "prose")), LONGEST.message);

export const linesOf = (output: string): string[] =>
  stripVTControlCharacters(output)
    .split(/\r?\n/)
    .map((line) => line.slice(0, LONGEST.line));

/** What a linter's output reports, with each file as the linter spells it. Messages are not yet `worded`. */
export function findingsIn(output: string): (Finding & { file: string })[] {
  let [previous, title, name] = ["", "", ""];
  let heading: Record<string, string> | undefined;
  return linesOf(output).flatMap((text) => {
    const groupsOf = (form: RegExp) => form.exec(text)?.groups;
    const [arrow, row, pointer] = [groupsOf(ARROW), groupsOf(ROW), groupsOf(POINTER)];
    heading = groupsOf(HEADING) ?? heading;
    const found: Record<string, string> | undefined =
      (arrow && { ...arrow, message: title }) ??
      (row && { ...row, file: name }) ??
      (pointer && heading && { ...heading, ...pointer }) ??
      WHOLE.map(groupsOf).find(Boolean);
    if (/^\S/.test(text)) title = text.trim();
    if (previous === "" && NAME.test(text)) name = text;
    previous = text;
    const unescaped = (part = "") =>
      text.startsWith("::") ? part.replace(/%(?:0[AD]|2[5C]|3A)/g, decodeURIComponent) : part;
    const [file, message] = [unescaped(found?.file), unescaped(found?.message)];
    // Ruff marks what it can fix, and Biome rules off each finding.
    const plain = message.replace(/ \[\*\]|━+/g, "");
    return file && /\p{L}/u.test(plain) ? { file, line: Math.max(1, Number(found?.line)), message: plain } : [];
  });
}
