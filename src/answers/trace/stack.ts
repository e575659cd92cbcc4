import { posix } from "node:path";
import { highest, sortedBy } from "../../base/core/collections.js";
import type { Certainty } from "../../base/core/edge.js";
import type { View, ViewFile } from "../../base/core/view.js";
import { type CodeSymbol, symbolAt, symbolsIn, symbolsNamed } from "../../index/graph/symbols.js";
import { languageOf } from "../../index/lang/index.js";
import type { Frame } from "./frames.js";

/** A frame at today's code. */
export interface PlacedFrame {
  /** A symbol, or a path for a file's top level. */
  id: string;
  path: string;
  line: number;
  certainty: Certainty;
  /** The text of that line. */
  source: string;
  /** How today's code differs from the trace's. */
  note?: string;
}

/** What follows one of these is a path within some package, which is this repository only if all of it matches. */
const INSTALLED = /^.*\/(?:node_modules|(?:site|dist)-packages|pkg\/mod|\.cargo\/registry\/src\/[^/]+)\//;
const RUNTIME =
  /^(?:node:|internal\/|<|\/rustc\/|javax?\/|jdk\/|sun\/|kotlin\/|scala\/)|\/lib\/python[\d.]+\/(?!(?:site|dist)-)|\/(?:local\/go|libexec|go[\d.-]+)\/src\//i;
const BUILD_FOLDERS = new Set(["dist", "build", "out", "lib", "esm", "cjs", "src"]);

const stemOf = (path: string): string => posix.basename(path, posix.extname(path));
const stemOfFile = ({ path }: ViewFile): string => stemOf(path);

/** Maps each frame to the view, or to null if it is not this repository's. */
export function placeFrames(view: View, frames: readonly Frame[]): (PlacedFrame | null)[] {
  return frames.map((given) => {
    // A panic's message gives only a place, which the backtrace below it repeats with the function's name.
    const isNamedTwin = (other: Frame) =>
      other.names.length > 0 && other.line === given.line && other.file.endsWith(given.file);
    const frame = (given.names.length === 0 && frames.find(isNamedTwin)) || given;
    if (RUNTIME.test(frame.file)) return null;
    const files = view.withKey(stemOfFile, stemOf(frame.file)).filter(({ path }) => isSameKind(frame.file, path));
    const ranked = files.map((file) => ({ file, fit: fitOf(view, frame, file) })).filter(({ fit }) => fit > 0);
    const best = ranked.filter(({ fit }) => fit === highest(ranked, (it) => it.fit));
    if (best[0]) return placeIn(view, frame, best[0].file, best.length === 1 ? "resolved" : "possible");
    return INSTALLED.test(`/${frame.file}`) ? null : placeByName(view, frame);
  });
}

/** A trace of compiled TypeScript names `.js` files. */
const isSameKind = (traced: string, path: string): boolean =>
  posix.extname(traced) === posix.extname(path) || (/\.[cm]?js$/.test(traced) && /\.[cm]?[jt]sx?$/.test(path));

/** How well a file fits a frame: by the folders that their paths end in, then by having its function. 0 for not at all. */
function fitOf(view: View, frame: Frame, file: ViewFile): number {
  const isInstalled = INSTALLED.test(`/${frame.file}`);
  const foldersOf = (path: string) => path.split("/").slice(0, -1).reverse();
  const traced = foldersOf(`/${frame.file}`.replace(INSTALLED, "/").slice(1));
  const own = foldersOf(file.path);
  const isAlike = (a = "", b = "") => a === b || (BUILD_FOLDERS.has(a) && BUILD_FOLDERS.has(b));
  let shared = 0;
  while (shared < own.length && shared < traced.length && isAlike(traced[shared], own[shared])) shared++;

  const hasFunction = namedIn(view, frame, file) !== undefined;
  const isWhole = shared === traced.length || (!isInstalled && shared === own.length);
  // A file name alone is too common to go by, as is part of another package's path.
  const isConvincing = isWhole ? shared > 0 || hasFunction || frame.names.length === 0 : !isInstalled && hasFunction;
  return isConvincing ? 1 + shared * 2 + Number(hasFunction) : 0;
}

/** The symbol with the frame's name: the one whose owner matches, else the one at its line, else the nearest. */
function namedIn(view: View, { names, line }: Frame, file: ViewFile): CodeSymbol | undefined {
  const qualified = `.${names.slice(-2).join(".")}`;
  const distance = (symbol: CodeSymbol) => Math.max(0, symbol.line - line, line - symbol.endLine);
  const namesakes = symbolsIn(view, file).filter(({ name, kind }) => kind !== "test" && name === names.at(-1));
  return sortedBy(namesakes, (it) => [!`.${it.qualifiedName}`.endsWith(qualified), distance(it)])[0];
}

function placeIn(view: View, frame: Frame, file: ViewFile, certainty: Certainty): PlacedFrame {
  const named = namedIn(view, frame, file);
  const atLine = symbolAt(view, file, frame.line);
  // The lines of compiled code say nothing of the source's.
  const hasSameLines = posix.extname(frame.file) === posix.extname(file.path);
  if (named && !(hasSameLines && named.line <= frame.line && frame.line <= named.endLine)) {
    return placed(view, file, named.line, { id: named.id, certainty, note: `line ${frame.line} in the trace` });
  }
  if (named)
    return placed(view, file, frame.line, { id: named.kind === "class" ? (atLine ?? named).id : named.id, certainty });

  const name = frame.names.at(-1);
  if (name === undefined && hasSameLines)
    return placed(view, file, frame.line, { id: atLine?.id ?? file.path, certainty });
  // A runtime also names functions that are no symbols, such as a callback by the property that it was given as.
  const isStillThere = name === undefined || view.text(file).includes(name);
  const guess = { id: atLine?.id ?? file.path, certainty: "possible", note: "placed by its line alone" } as const;
  if (isStillThere) return placed(view, file, frame.line, guess);
  const gone = { id: file.path, certainty: "possible", note: `${name} is no longer in this file` } as const;
  return placeByName(view, frame) ?? placed(view, file, frame.line, gone);
}

/** For a function that has moved to another file, if nothing else has its name. */
function placeByName(view: View, { file: traced, names }: Frame): PlacedFrame | null {
  if (names.length === 0 || languageOf(traced) === undefined) return null;
  const like = (name: string) => symbolsNamed(view, name).filter(({ path }) => isSameKind(traced, path));
  const qualified = like(names.slice(-2).join("."));
  // In the JVM's frames the class is always named, so a bare method of the same name is another's.
  const [symbol, other] =
    qualified.length > 0 || /\.(?:java|kt|scala)$/.test(traced) ? qualified : like(names.at(-1) ?? "");
  const file = symbol && !other && view.files.get(symbol.path);
  if (!file) return null;
  const note = `in ${posix.basename(traced)} in the trace`;
  return placed(view, file, symbol.line, { id: symbol.id, certainty: "possible", note });
}

function placed(
  view: View,
  file: ViewFile,
  line: number,
  what: Pick<PlacedFrame, "id" | "certainty" | "note">,
): PlacedFrame {
  const source = view.text(file).split("\n", line)[line - 1] ?? "";
  return { ...what, path: file.path, line, source: source.trim() };
}
