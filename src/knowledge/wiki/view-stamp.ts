import { memoized } from "../../base/core/collections.js";
import { digest } from "../../base/core/digest.js";
import type { View, ViewFile } from "../../base/core/view.js";

type Sums = [number, number];

/** A copy, which keeps nothing alive that was worked out for the view. */
let last: { view: View; sums: Sums } | undefined;

/** Changes with any file's path or blob. It is a sum over the files, so a view that follows another costs what differs. */
export const viewStamp = memoized((view: View): string => {
  const sums: Sums = last ? [...last.sums] : [0, 0];
  for (const path of last ? view.differences(last.view) : view.files.keys()) {
    add(sums, last?.view.files.get(path), -1);
    add(sums, view.files.get(path), 1);
  }
  last = { view: view.with([], []), sums };
  return sums.join(" ");
});

/** Two hashes of 32 bits, of which a proper one would take ten times as long. */
function add(sums: Sums, file: ViewFile | undefined, sign: 1 | -1): void {
  if (!file) return;
  let [first, second] = [1, 2];
  for (const text of [file.blob, file.path]) {
    for (let at = 0; at < text.length; at++) {
      first = Math.imul(first ^ (first >>> 15) ^ text.charCodeAt(at), 0x2c1b3c6d);
      second = Math.imul(second ^ (second >>> 13) ^ text.charCodeAt(at), 0x85ebca6b);
    }
  }
  sums[0] = (sums[0] + sign * (first ^ (first >>> 16))) >>> 0;
  sums[1] = (sums[1] + sign * (second ^ (second >>> 16))) >>> 0;
}

const digestOf = (paths: Iterable<string>): string => digest([...paths].join("\0"));

/** Changes when a file comes, goes or moves. */
export const pathsStamp = (view: View): string => view.fromPaths(digestOf);
