import { posix } from "node:path";
import { remember } from "../../../base/core/collections.js";
import { redact } from "../../../base/core/redact.js";
import { oneLine } from "../../../base/core/text.js";
import type { View } from "../../../base/core/view.js";
import { type CodeSymbol, symbolsNamed } from "../../../index/graph/symbols.js";

/** A model's words, less each sentence that names something which does not exist. */
export interface Checked {
  /** Each as its sentences. */
  paragraphs: string[][];
  dropped: number;
  /** The code that it is about and the paths of the view decided that, and no other file's content. */
  isLocal: boolean;
}

const MOST_CHARACTERS = 6000;
const SPAN = /`([^`\n]+)`/g;
const NAME = /[A-Za-z_$][\w$]*(?:(?:\.|::|#)[A-Za-z_$][\w$]*)*/g;
const EXTENSION =
  /\.(?:[cm]?[jt]sx?|pyi?|go|rs|java|kts?|cs|[ch](?:pp)?|cc|swift|rb|php|exs?|sh|vue|svelte|json|ya?ml|toml|md|css|html|sql)$/;
/** Outside backticks, only what is spelled as no word is counts as a name: `fooBar`, `FooBar`, `foo_bar`, `a.b`, `f()`. */
const LOOKS_LIKE_CODE = /[a-z][A-Z]|[A-Za-z]_[A-Za-z]|\w{2}(?:\.|::|#)\w{2}/;
const PROPER_NOUNS =
  /^(?:(?:Java|Type|Power|Web)(?:Script|Shell|Sockets?|Assembly)|Git(?:Hub|Lab)|Open(?:AI|API|SSL)|(?:Postgre|My|No)SQL|Graph(?:QL)|(?:mac|i)OS|CommonJS|OAuth\d?|gRPC|IPv\d|LaTeX|PyP[Iy]|(?:Num|Sci|Sym|C)Py(?:thon)?|CloudFront|(?:Node|Next|Vue|Nuxt|Express|Three)\.js)$/;

const MEDIA_TYPE = /^(?:application|text|image|audio|video|multipart)\/[\w+*-]+$/;
/** A sentence that starts so is about what the one before it named. */
const REFERS_BACK = /^(?:This|That|These|Those) (?:class|function|method|helper)/;

// Making one loads its rules, which every command that imports this would feel.
const sentences = () => new Intl.Segmenter("en", { granularity: "sentence" });

/** `code` is the text that the words are about. What it spells exists too: a parameter, or a library's function. */
export function checkProse(view: View, text: string, code: () => string): Checked {
  const paragraphs = redact(text.slice(0, MOST_CHARACTERS), "prose")
    .replace(/^\s*(```|~~~)[\s\S]*?(?:^\s*\1.*|$(?![\s\S]))|^#{1,6} .*/gm, "")
    .split(/\n\s*\n|\n(?=\s*(?:[-*]|\d+\.) )/)
    .map((it) => oneLine(it.replace(/^\s*(?:[-*>]|\d+\.) /, "").replace(/(`[^`]*`)|\*\*/g, "$1")));
  let [dropped, isLocal] = [0, true];
  const exists = (named: Named) => {
    const isKnown = existsLocally(view, named, code);
    isLocal &&= isKnown !== undefined;
    return isKnown ?? isDefined(view, named);
  };
  const kept = paragraphs.map((paragraph) => {
    // A full stop inside a name ends no sentence, and one before a name that starts small does.
    const masked = paragraph
      .replace(SPAN, (span) => "X".repeat(span.length))
      .replace(/(?<=\b(?:e\.g|i\.e|vs|cf))\.|(?<=\w)\.(?=\w)/g, "x");
    const own = [...sentences().segment(masked)]
      .flatMap(({ index, segment }) =>
        paragraph.slice(index, index + segment.length).split(/(?<=[\w`)]{3}\. )(?=[a-z]+[A-Z_])/),
      )
      .map((it) => it.trim());
    let isSound = true;
    const sound = own.filter((sentence) => {
      const names = namesIn(sentence, view);
      const leansOnDropped = !isSound && names.length === 0 && REFERS_BACK.test(sentence);
      isSound = !leansOnDropped && names.every(exists);
      return isSound;
    });
    dropped += own.length - sound.length;
    return sound.filter(Boolean);
  });
  return { paragraphs: kept.filter(({ length }) => length > 0), dropped, isLocal };
}

type Named = { path: string } | { symbol: string };

function namesIn(sentence: string, view: View): Named[] {
  const isPath = (word: string, isQuoted: boolean) =>
    !word.includes("://") &&
    !PROPER_NOUNS.test(word) &&
    (EXTENSION.test(word.replace(/[#:].*/, "")) ||
      (word.includes("/") &&
        (isQuoted || /\/$|^\.{1,2}\//.test(word) || endsIn(view).has(word.split("/", 1)[0] ?? ""))));
  const read = (text: string, isQuoted: boolean) =>
    text.split(/[\s,;"'“”‘’]+/).flatMap((raw): Named[] => {
      const word = raw.replace(/^[([]+|[.:!?)\]]+$/g, "");
      if (MEDIA_TYPE.test(word)) return [];
      if (isPath(word, isQuoted)) return [{ path: word }];
      return [...raw.matchAll(NAME)].flatMap(({ 0: name, index }) => {
        const isCall = /^\((?!e?s\))/.test(raw.slice(index + name.length));
        return (isQuoted || isCall || LOOKS_LIKE_CODE.test(name)) && !PROPER_NOUNS.test(name) ? { symbol: name } : [];
      });
    });
  // Where a link leads is a name, as if it were quoted.
  return sentence
    .replace(/\]\(([^\s()`]+)\)/g, (_, to) => (to.includes("://") ? "]" : `] \`${to}\``))
    .split(SPAN)
    .flatMap((part, at) => read(part, at % 2 === 1));
}

function placeIn(named: { path: string }) {
  const [, given = "", symbol] = /^(.*?)(?::\d+(?:-\d+)?|[#:]+(.+))?$/.exec(named.path) ?? [];
  return { given, path: posix.normalize(given).replace(/^(?:\.{0,2}\/)+|\/$/g, ""), symbol };
}

const dotted = (symbol: string): string => symbol.replace(/::|#/g, ".");

/** Undefined where it takes the symbols of other files to tell. */
function existsLocally(view: View, named: Named, code: () => string): boolean | undefined {
  if ("symbol" in named) return spells(code(), named.symbol) || endsIn(view).has(dotted(named.symbol)) || undefined;
  const { given, path, symbol } = placeIn(named);
  return symbol === undefined ? endsIn(view).has(path) || spells(code(), given) : undefined;
}

function isDefined(view: View, named: Named): boolean {
  if ("symbol" in named) return hasSymbol(view, dotted(named.symbol));
  const { path, symbol = "" } = placeIn(named);
  return [...view.files.values()].some(
    (it) => `/${it.path}`.endsWith(`/${path}`) && symbolsNamed(view, symbol, [it]).length > 0,
  );
}

function hasSymbol(view: View, name: string): boolean {
  if (symbolsNamed(view, name).length > 0) return true;
  const at = name.lastIndexOf(".");
  if (at < 0) return false;
  // A field, an inherited method, or a function under its module's name.
  const [owner, member] = [name.slice(0, at), name.slice(at + 1)];
  const isOfModule = symbolsNamed(view, member).some(({ path }) =>
    `/${path}`.includes(`/${owner.replaceAll(".", "/")}`),
  );
  const isInOwner = ({ path, line, endLine }: CodeSymbol) => {
    const file = view.files.get(path);
    const lines = file ? view.text(file).split("\n", endLine) : [];
    return spells(lines.slice(line - 1).join("\n"), member);
  };
  return isOfModule || symbolsNamed(view, owner).some(isInOwner);
}

/** Whether a text has a name as a whole word. */
function spells(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0 && name !== ""; at = text.indexOf(name, at + 1)) {
    if (!/[\w$]/.test((text[at - 1] ?? "") + (text[at + name.length] ?? ""))) return true;
  }
  return false;
}

const ends = new WeakMap<View, Set<string>>();

/** Every way to name a file or a folder by the end of its path, with or without its extension. */
function endsIn(view: View): Set<string> {
  return remember(ends, view, () => {
    const all = new Set<string>();
    for (const path of view.files.keys()) {
      const parts = path.split("/");
      for (let from = 0; from < parts.length; from++) {
        for (let to = from + 1; to <= parts.length; to++) all.add(parts.slice(from, to).join("/"));
        const end = parts.slice(from).join("/");
        all.add(end.replace(/\.\w+$/, ""));
      }
    }
    return all;
  });
}
