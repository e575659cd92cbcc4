import { LRUCache } from "lru-cache";
import { shortDigest } from "../../../base/core/digest.js";
import type { Definition } from "../../../base/core/facts.js";
import { hashOf } from "../../reverts/tokens.js";
import type { Sample } from "../../reverts/types.js";

const SAMPLED = 20;

/** A file after one edit is the file before the next, and each is compared with every earlier attempt. */
const lately = new LRUCache<string, ReadonlySet<number>>({
  max: 4,
  memoMethod(text) {
    const words = (text.match(/[\w\u00c0-\uffff]+/g) ?? []).map(hashOf);
    return new Set(words.map((word, at) => Math.imul(word ^ ((words[at - 1] ?? 0) >>> 1), 0x2c1b3c6d) >>> 8));
  },
});

/** The hashes of each two words in a row. Layout changes none of them. */
export const pairsIn = (text: string): ReadonlySet<number> => lately.memo(text);

/** Enough of a text to tell later how much of it is left. */
export function sketchOf(text: string): Sample {
  const pairs = [...pairsIn(text)].sort((a, b) => a - b);
  return { count: pairs.length, marks: pairs.slice(0, SAMPLED) };
}

/** The share of a sketched text that is still there. Growth lowers it only past twice the size. */
export function likeness({ count, marks }: Sample, pairs: ReadonlySet<number>): number {
  if (count === 0) return 1;
  return (marks.filter((mark) => pairs.has(mark)).length / marks.length) * Math.min(1, (2 * count + 20) / pairs.size);
}

/** A symbol's lines without its name, so that it reads the same after a rename. */
export const bodyOf = (lines: readonly string[], { line, endLine, name }: Definition): string =>
  lines
    .slice(line - 1, endLine)
    .join("\n")
    .replace(/[\w$]+/g, (word) => (word === name ? "" : word));

/** In one of these, a space or a last comma is code too. A Rust lifetime opens none. */
const STRING = /"(?:\\.|[^"\\\n])*"|(?<![&<])'(?:\\.|[^'\\\n])*'/g;

/** A digest of a symbol's code with its decorators. Neither its name nor a formatter's choices change it. */
export function versionOf(path: string, lines: readonly string[], symbol: Definition): string {
  const body = bodyOf(lines, { ...symbol, line: symbol.startLine ?? symbol.line });
  const bare = (/\.(?:pyi?|ipynb|ya?ml|scala)$/.test(path) ? withDepths(body) : body)
    .replace(STRING, (it) => it.replace(/[\s,]/g, (sign) => `\\${sign.charCodeAt(0)}`))
    .replace(/,(?=\s*[)\]}])|;(?=[ \t]*(?:$|\}))/gm, "")
    .replaceAll("'", '"');
  return shortDigest((bare.match(/[\w\u00c0-\uffff]+|\S/g) ?? []).join(" "));
}

/** For a language in which indentation has meaning: each line outside brackets starts with how deep it is. */
function withDepths(body: string): string {
  let [widths, open] = [[] as number[], 0];
  return body.replace(/^([ \t]*)(\S.*)/gm, (_, { length }: string, code: string) => {
    const isStart = open <= 0;
    if (isStart) widths = [...widths.filter((it) => it < length), length];
    open = Math.max(0, open + code.split(/[([{]/).length - code.split(/[)\]}]/).length);
    return isStart ? `${widths.length} ${code}` : code;
  });
}
