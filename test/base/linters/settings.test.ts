import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lintersOf, lintsFile } from "../../../src/base/linters/settings.js";
import { tempDir } from "../../support/repo.js";

const SHOP = { root: "/work/shop", commonDir: "/work/shop/.git" };
const RUFF = { command: '"ruff check"', files: '["*.py"]', repositories: '["/work/shop"]' };

function read(text: string, repository = SHOP) {
  const path = join(tempDir(), "linters.toml");
  writeFileSync(path, text);
  return lintersOf(path, repository);
}

const toml = (fields = {}) =>
  `[[linter]]\n${Object.entries({ ...RUFF, ...fields })
    .flatMap(([name, value]) => (value === undefined ? [] : `${name} = ${value}\n`))
    .join("")}`;

test("a linter is for the repositories that it names, with their worktrees", () => {
  const namesIn = (root: string, commonDir = `${root}/.git`) =>
    read(toml(), { root, commonDir }).map(({ name }) => name);
  expect([namesIn("/work/shop"), namesIn("/tmp/tree", SHOP.commonDir)]).toEqual([["ruff"], ["ruff"]]);
  expect([namesIn("/work/shop-fork"), namesIn("/work")]).toEqual([[], []]);
});

test("a BOM and CRLF change nothing", () =>
  expect(read(`\ufeff${toml().replaceAll("\n", "\r\n")}`)).toEqual(read(toml())));

test.each([
  ['"ruff check"', "ruff", ["ruff", "check", "--no-fix", "{file}"], false],
  ['"uv run flake8 -"', "flake8", ["uv", "run", "flake8", "-"], true],
  [
    '"npx eslint --stdin --stdin-filename={file}"',
    "eslint",
    ["npx", "eslint", "--stdin", "--stdin-filename={file}"],
    true,
  ],
  ['["/my tools/lint.sh", "{file}", "-q"]', "lint", ["/my tools/lint.sh", "{file}", "-q"], false],
])("the command %s", (given, name, command, readsStdin) =>
  expect(read(toml({ command: given }))).toMatchObject([{ name, command, readsStdin }]),
);

test("its files are patterns from its folder, and the last that matches decides", () => {
  const [linter] = read(toml({ folder: '"web/"', files: '["*.ts", "!vendor/", "bin/run"]' }));
  const paths = ["web/a.ts", "web/src/[id]/b.ts", "web/bin/run", "web/vendor/c.ts", "api/d.ts", "web/e.tsx"];
  expect(paths.filter((path) => lintsFile(linter, path))).toEqual(paths.slice(0, 3));
});

test("a bare name stands for that name in any folder, as in `.gitignore`", () => {
  const [linter] = read(toml({ files: '["Dockerfile", "./src/*.py", "!vendor/"]' }));
  const paths = ["api/Dockerfile", "src/a.py", "api/vendor/Dockerfile", "api/src/a.py"];
  expect(paths.filter((path) => lintsFile(linter, path))).toEqual(paths.slice(0, 2));
});

test.each([
  ["[[linter]\n", "line 1 is not TOML"],
  ['[linter]\ncommand = "ruff"', "starts with the line `[[linter]]`"],
  [toml({ repositories: undefined }), "linter 1 needs `repositories`"],
  [toml({ repositories: '["shop"]' }), "needs `repositories`"],
  [toml({ command: '"ruff check | head"' }), "no shell runs"],
  [toml({ command: '" "' }), "needs `command`"],
  [toml({ files: '["*.{js,ts}"]' }), "braces"],
  [toml({ folder: '"../other"' }), "`folder`"],
  [toml({ seconds: "60" }), "at most 6"],
  [toml() + toml({ timeout: "2" }), "linter 2 has `timeout`"],
])("a mistake is named: %j", (text, problem) => expect(() => read(text)).toThrow(problem));
