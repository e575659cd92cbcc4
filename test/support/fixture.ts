import { expect } from "vitest";
import type { Edge } from "../../src/base/core/edge.js";
import { Graph } from "../../src/index/graph/graph.js";
import { anew, viewOf } from "./memory-view.js";
import { checkSurvival } from "./survival.js";

const FILE = /^(?:\/\/|#|--) file: (\S+)$/;
const CARET =
  /^(\s*(?:\/\/|#|--)\s*)\^ (?:(inherits|references|imports) )?(resolved|possible|unknown|library)(?: (\S+))?$/;

/** Splits a fixture at its `// file:`, `# file:` or `-- file:` lines. */
export function filesOf(fixture: string): Record<string, string> {
  const indent = /^ *(?=\S)/m.exec(fixture)?.[0].length ?? 0;
  const files: Record<string, string> = {};
  let path: string | undefined;
  for (const line of fixture.split("\n").map((text) => text.slice(indent))) {
    const next = FILE.exec(line)?.[1];
    if (next) path = next;
    else if (path) files[path] = `${files[path] ?? ""}${line}\n`;
  }
  return files;
}

/**
 * Checks the edges of a fixture against its carets. `^ resolved a.ts#f` is a call on the code line above; another kind
 * of edge is named first. `^ unknown` marks a call that counts as unresolved, and `^ library` one that does not.
 * Every `calls` and `inherits` edge must have its caret, and `edgesTo` must agree with `edgesFrom` for every symbol.
 * Then it is edited at random, to see that nothing stale is kept.
 */
export async function checkEdges(fixture: string): Promise<void> {
  const files = filesOf(fixture);
  const view = await viewOf(files);
  const resolver = new Graph(view).resolver;
  const edges = [...view.files.keys()].flatMap((path) => resolver.edgesFrom(path));

  const expected: string[] = [];
  for (const file of view.files.values()) {
    let line = 0;
    for (const [index, text] of view.text(file).split("\n").entries()) {
      const [, , kind = "calls", certainty, to] = CARET.exec(text) ?? [];
      if (!certainty) line = index + 1;
      else if (to) expected.push(`${file.path}:${line} ${kind} ${certainty} ${to}`);
      else {
        const owner = view.definitions(file).findLast((d) => d.line <= line && line <= d.endLine);
        const unknown = resolver.edgesIn(file.path, owner?.qualifiedName ?? "").unknown;
        expect(unknown > 0, `${file.path}:${line} has unknown calls`).toBe(certainty === "unknown");
      }
    }
  }
  const show = ({ path, line, kind, certainty, to }: Edge) => `${path}:${line} ${kind} ${certainty} ${to}`;
  const actual = edges.filter(
    (edge) => edge.kind === "calls" || edge.kind === "inherits" || expected.includes(show(edge)),
  );
  expect(actual.map(show).sort()).toEqual(expected.sort());

  for (const file of view.files.values()) {
    const importers = edges.filter((edge) => edge.to === file.path).map((edge) => edge.path);
    expect(resolver.importersOf(file.path)).toEqual([...new Set(importers)]);
    for (const { qualifiedName } of view.definitions(file)) {
      // A new resolver each time, so that an answer which depends on earlier questions shows.
      const into = new Graph(anew(view)).resolver.edgesTo(file.path, qualifiedName).edges;
      expect(into).toEqual(edges.filter((edge) => edge.to === `${file.path}#${qualifiedName}`));
    }
  }
  await checkSurvival(files, view);
}
