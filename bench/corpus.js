import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";

/**
 * The repositories that are measured. `symbol` is asked for its callers, `edit` is the file that is edited, and
 * `back` is how many commits away the other end of a checkout is. The calls in the folders of `callers` are scored.
 * One with no `commit` serves only for the tasks of SWE-bench.
 */
export const CORPUS = [
  {
    name: "hono",
    url: "honojs/hono",
    commit: "28a9c128",
    symbol: "compose",
    edit: "src/compose.ts",
    back: 400,
    callers: ["src"],
  },
  {
    name: "vite",
    url: "vitejs/vite",
    commit: "a98c8d95",
    symbol: "resolveConfig",
    edit: "packages/vite/src/node/config.ts",
    back: 400,
    callers: ["packages/vite/src"],
  },
  {
    name: "flask",
    url: "pallets/flask",
    commit: "2ac89889",
    symbol: "render_template",
    edit: "src/flask/app.py",
    back: 400,
    callers: ["src", "tests"],
  },
  {
    name: "pytest",
    url: "pytest-dev/pytest",
    commit: "df87db7b",
    symbol: "getfslineno",
    edit: "src/_pytest/fixtures.py",
    back: 400,
    callers: ["src"],
  },
  { name: "sympy", url: "sympy/sympy", commit: "e950d313", symbol: "trigsimp", edit: "sympy/core/expr.py", back: 200 },
  { name: "sphinx", url: "sphinx-doc/sphinx" },
  {
    name: "gin",
    url: "gin-gonic/gin",
    commit: "dcaa4296",
    symbol: "cleanPath",
    edit: "gin.go",
    back: 400,
    callers: ["."],
  },
];

export const git = (cwd, ...args) =>
  execFileSync("git", args, { cwd, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 30 }).trim();

/** Clones a repository of the corpus at its pinned commit, so that the user's own clone is never written to. */
export function cloneTo(target, folder, { name, url, commit }) {
  const source = join(folder, name);
  if (!existsSync(source)) throw new Error(`Clone https://github.com/${url} into ${source} first.`);
  git(".", "clone", "--quiet", "--shared", "--no-checkout", source, target);
  git(target, "checkout", "--quiet", "-B", "bench", commit);
  return target;
}

/** A file's text with one more function at its end. */
export function withFunction(path, name) {
  const added = {
    ".py": `\ndef ${name}():\n    pass`,
    ".go": `func ${name}() {}`,
    ".ts": `export function ${name}() {}`,
  };
  return `${readFileSync(path, "utf8")}\n${added[extname(path)]}\n`;
}
