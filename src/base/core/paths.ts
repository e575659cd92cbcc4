import { isAbsolute, posix, relative, sep } from "node:path";

// Below the root, a folder named `testing` is usually a library of helpers that the project ships.
const TEST_FOLDER = /^testing\/|(?:^|\/)(?:[Tt]ests?|__tests__|spec|e2e|testdata|[\w.-]+[.-][Tt]ests|\w+Tests?)\//;
const TEST_FILE =
  /[._-](?:test|spec)\.[^/]+$|(?:^|\/)(?:test_[^/]+|tests|conftest)\.\w+$|[a-z]Tests?\.(?:java|kt|scala|cs|php|swift)$/;

/** Whether a file holds tests or their support, by the conventions of the common test runners. */
export const isTestPath = (path: string): boolean => TEST_FOLDER.test(path) || TEST_FILE.test(path);

const SIDE_FOLDER =
  /(?:^|\/)(?:_?examples?|bench(?:marks?|es)?|fuzz|playgrounds?|fixtures?|mocks|__\w+__|vendor|node_modules|third[_-]party|template-[^/]+|\.[^/]+)\//i;
const TOP_SIDE_FOLDER = /^(?:samples?|demos?|scripts|tests?[-_][^/]+|[^/]+[-_]tests?)\//i;
/** Among source, `docs` is a feature like any other, and so is a Go package of that name. */
const DOCUMENTATION = /^(?!(?:.*\/)?(?:src|lib|app)\/)(?:.*\/)?docs?\/(?![^/]+\.go$)/i;
const BUILD_FILE =
  /(?:^|\/)(?:[^/]+\.config(?:\.\w+)?\.[cm]?[jt]s|\.[^/]+|(?:setup|noxfile)\.py|build\.rs|mix\.exs|Package(?:@.*)?\.swift|[^/]+\.(?:gradle\.kts|gemspec))$/;
/** Below these, a folder is part of a package's name: `com/example`. */
const PACKAGE_FOLDERS = /(?<=(?:^|\/)(?:java|kotlin|scala)\/)(?:(?!examples\/)[^/]+\/)+/;

/** Whether, seen from a folder, a file stands beside the product, as tests, examples and vendored code do. */
export function isAside(folder: string, path: string): boolean {
  const below = (folder === "." ? path : path.slice(folder.length + 1)).replace(PACKAGE_FOLDERS, "");
  return (
    isTestPath(below) ||
    [TOP_SIDE_FOLDER, SIDE_FOLDER, DOCUMENTATION, BUILD_FILE].some((pattern) => pattern.test(below))
  );
}

const RELATIVE_PATH = /(?<![\w./\\@$+:-])[\w.@$+\u0080-\uffff-][\w./@$+\u0080-\uffff-]{0,300}\.[A-Za-z]\w{0,9}\b/g;

/** A text that was written in a folder, with each path that leads from there to a file spelled from the root. */
export function rootedIn(text: string, folder: string, files: { has(path: string): boolean }): string {
  if (folder === "") return text;
  return text.replace(RELATIVE_PATH, (path) => (files.has(posix.join(folder, path)) ? posix.join(folder, path) : path));
}

/** The path of a file from a folder that holds it. It is `.` for the folder itself. */
export function pathWithin(folder: string, file: string): string | undefined {
  const path = relative(folder, file).replaceAll(sep, "/");
  return path === ".." || path.startsWith("../") || isAbsolute(path) ? undefined : path || ".";
}

/** A file of another repository is shown by its whole path, which is what it takes to open it. */
export const pathAcross = ({ repo, path }: { repo?: string | undefined; path: string }): string =>
  repo === undefined ? path : `${repo}/${path}`;

/** Without a wildcard it is a plain path, even one that looks like a pattern, such as `app/[id]`. */
export const isPattern = (path: string): boolean => /[*?]/.test(path);
