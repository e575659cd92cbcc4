import { isTestPath } from "../../../base/core/paths.js";
import type { ViewFile } from "../../../base/core/view.js";
import { entryPointsIn } from "../entry-points.js";
import { allImportedBy } from "../imports.js";
import type { Project } from "../project.js";
import { MayRun } from "./may-run.js";
import { offeredBy } from "./unnamed.js";

const STARTS_PROCESSES = /\b(?:child_process|execa|subprocess|os\/exec|assert_cmd|CARGO_BIN_EXE|ProcessBuilder|Open3)/;
const DRIVES_BROWSER = /["'][@\w/-]*(?:playwright|puppeteer|selenium|webdriver)|\bcy\.visit\(/;
const MARKUP = /\.(?:[jt]sx|vue|svelte|astro)$/;
/** The compiler turns JSX into calls of these. */
const JSX_RUNTIME = /(?:^|\/)jsx-(?:dev-)?runtime\.\w+$/;

/** All that the tests may run: from their own code, and from the programs and pages that they may start. */
export function runByTests(project: Project): MayRun {
  const { view, code } = project;
  const tests = code.filter(({ path }) => isTestPath(path));
  const doTests = (pattern: RegExp) => tests.some((file) => pattern.test(view.text(file)));
  const programs = (doTests(STARTS_PROCESSES) ? entryPointsIn(project, ".") : []).flatMap(({ kind, path, line }) =>
    code.flatMap((file) => (kind !== "library" && file.path === path ? { file, line } : [])),
  );
  const loaded = [
    ...(doTests(DRIVES_BROWSER) ? pagesOf(project) : []),
    ...(tests.some(({ path }) => /\.[jt]sx$/.test(path)) ? code.filter(({ path }) => JSX_RUNTIME.test(path)) : []),
  ];
  const mayRun = new MayRun(project);
  mayRun.add(
    [
      ...code.flatMap((file) => project.symbolsIn(file).filter(({ isTest }) => isTest || isTestPath(file.path))),
      ...programs.flatMap(({ file, line }) => project.symbolsIn(file).filter((it) => it.line === line)),
      ...loaded.flatMap((file) => offeredBy(project, file)),
    ],
    [...tests, ...programs.map(({ file }) => file), ...loaded],
  );
  return mayRun;
}

/** Code for a browser that no other code imports. */
function pagesOf(project: Project): ViewFile[] {
  const source = project.sourceIn(".");
  const imported = new Set(source.flatMap((file) => allImportedBy(project, file)));
  return source.filter(
    (file) =>
      !imported.has(file.path) && (MARKUP.test(file.path) || /\b(?:document|window)\.\w/.test(project.view.text(file))),
  );
}
