import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { readClaim } from "../../../src/answers/overview/licences/claim.js";
import { licencesOf } from "../../../src/answers/overview/licences/index.js";
import { parseExpression, showExpression } from "../../../src/answers/overview/licences/spdx.js";
import { judge } from "../../../src/answers/overview/licences/verdict.js";
import { projectOf } from "../../../src/answers/overview/project.js";
import { renderLicences } from "../../../src/engine/ops/code/licences-text.js";
import { skipByName } from "../../../src/index/sync/skips.js";
import { viewOf } from "../../support/memory-view.js";
import { CHECKOUT, tempDir } from "../../support/repo.js";

const MIT = readFileSync(join(CHECKOUT, "node_modules/js-yaml/LICENSE"), "utf8");

/** Files under `home/` are in the user's home. The view has what an index would. */
async function licencesIn(given: Record<string, string | object>, { folder = ".", prepare = (_: string) => {} } = {}) {
  const top = tempDir();
  const files = Object.entries(given).map(
    ([path, it]) => [path, typeof it === "string" || Buffer.isBuffer(it) ? it : JSON.stringify(it)] as const,
  );
  for (const [path, text] of files) {
    const place = join(top, path.startsWith("home/") ? "" : "repo", path);
    mkdirSync(dirname(place), { recursive: true });
    writeFileSync(place, text);
  }
  prepare(top);
  const tracked = files.filter(([path]) => !/^(?:home|\.venv)\/|node_modules\//.test(path));
  const skipped = tracked.flatMap(([path, text]) =>
    skipByName(path) || typeof text !== "string" ? { path, reason: "" } : [],
  );
  const view = await viewOf(Object.fromEntries(tracked.filter(([path]) => !skipped.some((it) => it.path === path))));
  const found = licencesOf(projectOf(view), folder, {
    root: join(top, "repo"),
    skipped,
    env: { HOME: join(top, "home") },
  });
  const rows = found.dependencies.map(
    (it) => `${it.scope} ${it.name}@${it.version} ${it.licence}${it.licence && it.doubt ? "?" : ""} ${it.verdict}`,
  );
  return { ...found, rows, text: renderLicences(found, 100) };
}

test.each([
  ["MIT OR GPL-3.0-only", "MIT", "fits"],
  ["MIT AND GPL-3.0-only", "MIT", "conflict"],
  ["(MIT OR GPL-3.0-only) AND MPL-2.0", "MIT", "conditions"],
  ["MIT OR Apache-2.0 AND GPL-3.0-only", "MIT", "fits"],
  ["GPL-2.0-only WITH Classpath-exception-2.0", "MIT", "conditions"],
  ["GPL-3.0-only OR LicenseRef-Deal", "MIT", "unknown"],
  ["AGPL-3.0-only", undefined, "conflict"],
  ["SSPL-1.0", "GPL-3.0-only", "conflict"],
  ["CC-BY-NC-4.0", "MIT", "conflict"],
  ["Apache-2.0", "GPL-2.0-only", "conflict"],
  ["Apache-2.0 WITH LLVM-exception", "GPL-2.0-only", "fits"],
  ["Apache-2.0", "GPL-2.0-or-later", "fits"],
  ["GPL-2.0+", "GPL-3.0-only", "fits"],
  ["GPL-2.0-only", "GPL-3.0-only", "conflict"],
  ["GPL-3.0-only", "GPL-2.0-or-later", "conditions"],
  ["GPL-3.0-only", "AGPL-3.0-only", "fits"],
  ["EPL-2.0", "GPL-3.0-only", "conflict"],
  ["GPL-3.0-only", "MIT OR GPL-3.0-only", "conflict"],
  ["GPL-3.0-only", "MIT AND GPL-3.0-only", "fits"],
])("%s in a project under %s: %s", (dependency, own, verdict) => {
  expect(judge(parseExpression(dependency), own && parseExpression(own)).verdict).toBe(verdict);
});

test.each([
  [{ declared: "mit or apache-2.0" }, "MIT OR Apache-2.0", undefined],
  [{ declared: "Apache License, Version 2.0" }, "Apache-2.0", /is not an SPDX expression/],
  [{ declared: "MIT OR" }, undefined, /"MIT OR" is not an SPDX expression/],
  [{ declared: "BSD" }, undefined, /"BSD" is not an SPDX/],
  [{ declared: "Limited use", texts: () => [MIT] }, undefined, /not an SPDX/],
  [{ declared: "(".repeat(100_000) }, undefined, /not recognised/],
  [{ names: ["GNU General Public License v2 or later (GPLv2+)"] }, "GPL-2.0-or-later", /classifiers/],
  [{ texts: () => [MIT] }, "MIT", /licence text/],
  [{ texts: () => [`${MIT}\nFor non-commercial use only.`] }, undefined, /not recognised/],
  [{ texts: () => [`${"You must pay us. ".repeat(200)}${MIT}`] }, undefined, /not recognised/],
])("a licence is stated, a marked guess, or unknown (%#)", (claim, licence, doubt) => {
  const reading = readClaim(claim);
  expect(reading.expression && showExpression(reading.expression)).toBe(licence);
  expect(reading.doubt).toEqual(doubt && expect.stringMatching(doubt));
});

describe("npm's family", () => {
  const manifest = { license: "MIT", dependencies: { web: "^1" }, devDependencies: { lint: "^3" } };
  const installed = (folderOf = (name: string) => `node_modules/${name}`) => ({
    "package.json": manifest,
    [`${folderOf("web")}/package.json`]: {
      name: "web",
      version: "1.0.0",
      license: "ISC",
      dependencies: { "@s/core": "^2" },
    },
    [`${folderOf("@s/core")}/package.json`]: {
      name: "@s/core",
      version: "2.0.0",
      licenses: [{ type: "GPL-3.0-only" }],
    },
    [`${folderOf("lint")}/package.json`]: { name: "lint", version: "3.0.0", license: "AGPL-3.0-only" },
  });
  const ROWS = [
    "shipped @s/core@2.0.0 GPL-3.0-only conflict",
    "shipped web@1.0.0 ISC fits",
    "development lint@3.0.0 AGPL-3.0-only conflict",
  ];
  const LOCKS: [string, string, string | object][] = [
    [
      "npm 3",
      "package-lock.json",
      {
        packages: {
          "": manifest,
          "node_modules/web": { version: "1.0.0", dependencies: { "@s/core": "^2" } },
          "node_modules/@s/core": { version: "2.0.0" },
          "node_modules/lint": { version: "3.0.0", dev: true },
        },
      },
    ],
    [
      "npm 1",
      "package-lock.json",
      {
        dependencies: {
          web: { version: "1.0.0", requires: { "@s/core": "^2" }, dependencies: { "@s/core": { version: "2.0.0" } } },
          lint: { version: "3.0.0", dev: true },
        },
      },
    ],
    [
      "pnpm 9",
      "pnpm-lock.yaml",
      `lockfileVersion: '9.0'
importers:
  .:
    dependencies:
      web: {specifier: ^1, version: 1.0.0(@s/core@2.0.0)}
    devDependencies:
      lint: {specifier: ^3, version: 3.0.0}
snapshots:
  web@1.0.0(@s/core@2.0.0):
    dependencies: {'@s/core': 2.0.0}
  '@s/core@2.0.0': {}
  lint@3.0.0: {}
`,
    ],
    [
      "pnpm 5",
      "pnpm-lock.yaml",
      `lockfileVersion: 5.4
dependencies: {web: 1.0.0_abc}
devDependencies: {lint: 3.0.0}
packages:
  /web/1.0.0_abc:
    dependencies: {'@s/core': 2.0.0}
  /@s/core/2.0.0: {dev: false}
  /lint/3.0.0: {dev: true}
`,
    ],
    [
      "Yarn 1, with a BOM and CRLF",
      "yarn.lock",
      `\ufeff# yarn lockfile v1

"@s/core@^2", "@s/core@~2.0":
  version "2.0.0"

lint@^3:
  version "3.0.0"

web@^1:
  version "1.0.0"
  dependencies:
    "@s/core" "^2"
`.replaceAll("\n", "\r\n"),
    ],
    [
      "Yarn 4",
      "yarn.lock",
      `__metadata: {version: 8}
"@s/core@npm:^2": {version: 2.0.0, resolution: "@s/core@npm:2.0.0"}
"lint@npm:^3": {version: 3.0.0, resolution: "lint@npm:3.0.0"}
"web@npm:^1": {version: 1.0.0, resolution: "web@npm:1.0.0", dependencies: {"@s/core": "npm:^2"}}
`,
    ],
    [
      "Bun",
      "bun.lock",
      `{ "packages": {
  "web": ["web@1.0.0", "", { "dependencies": { "@s/core": "^2" } }, ""],
  "web/@s/core": ["@s/core@2.0.0", "", {}, ""],
  "lint": ["lint@3.0.0", "", {}, ""],
}, }`,
    ],
  ];

  test.each(LOCKS)("%s", async (kind, name, lock) => {
    const store = kind.startsWith("pnpm")
      ? (it: string) => `node_modules/.pnpm/${it.replace("/", "+")}/node_modules/${it}`
      : undefined;
    const { rows, unread } = await licencesIn({ ...installed(store), [name]: lock });
    expect([rows, unread]).toEqual([ROWS, []]);
  });

  test.each([
    ["package-lock.json", '{\n"packages": {', /not valid JSON .*line 2/],
    ["pnpm-lock.yaml", "a:\n b: [\n", /not valid YAML/],
    ["package-lock.json", "[".repeat(100_000), /nested too deeply/],
    ["pnpm-lock.yaml", "a: 1\n", /not in a format/],
    ["yarn.lock", 'web@^1:\n  version "1\nrubbish here\n', /not a valid Yarn lock file \(line 2\)/],
    ["bun.lock", "<<<<<<< HEAD\n", /merge conflict/],
    ["bun.lockb", "\0", /binary/],
  ])("a broken %s is named, and what is installed is still judged", async (name, text, why) => {
    const { rows, unread } = await licencesIn({ ...installed(), [name]: text });
    expect([rows, unread]).toEqual([ROWS, [{ path: name, why: expect.stringMatching(why) }]]);
  });

  test("another version that is installed, or a lock file that is behind, gives no all-clear", async () => {
    const lock = { packages: { "node_modules/lint": { version: "4.0.0" } } };
    const { rows } = await licencesIn({ ...installed(), "package-lock.json": lock });
    expect(rows).toEqual(["shipped web@null null unknown", "development lint@4.0.0 null unknown"]);
  });

  test("each member of a workspace is judged by its own licence, and an example ships nothing", async () => {
    const members = {
      "packages/app": { name: "app", license: "GPL-3.0-only", dependencies: { gpl: "1" } },
      "packages/kit": { name: "kit", dependencies: { mit: "1" } },
      "examples/demo": { name: "demo", dependencies: { demo: "1" } },
    };
    const locked = Object.entries({ gpl: "GPL-3.0-only", mit: "MIT", demo: "MIT" }).map(([name, license]) => [
      `node_modules/${name}`,
      { version: "1", license },
    ]);
    const files = {
      "package.json": { license: "MIT" },
      "package-lock.json": { packages: { ...members, ...Object.fromEntries(locked) } },
      ...Object.fromEntries(Object.entries(members).map(([folder, it]) => [`${folder}/package.json`, it])),
    };
    expect((await licencesIn(files)).rows).toEqual([
      "shipped gpl@1 GPL-3.0-only fits",
      "shipped mit@1 MIT fits",
      "development demo@1 MIT fits",
    ]);
    const kit = await licencesIn(files, { folder: "packages/kit" });
    expect([kit.rows, kit.own]).toEqual([["shipped mit@1 MIT fits"], [{ licence: "MIT", path: "package.json" }]]);
  });
});

describe("Python", () => {
  const site = ".venv/lib/python3.12/site-packages";
  const VENV = {
    ".venv/pyvenv.cfg": "",
    [`${site}/Web_Kit-1.0.dist-info/METADATA`]:
      'Version: 1.0\nLicense-Expression: MIT\nRequires-Dist: core>=2\nRequires-Dist: lint; extra == "dev"\n\nLicense: GPL\n',
    [`${site}/core-2.0.dist-info/METADATA`]:
      "Version: 2.0\r\nLicense: UNKNOWN\r\nClassifier: License :: OSI Approved :: GNU General Public License v3 (GPLv3)\r\n",
    [`${site}/lint-3.0.dist-info/METADATA`]: "Version: 3.0\nLicense: ISC\n",
  };
  const project =
    '[project]\nname = "app"\nlicense = "MIT"\ndependencies = ["web.kit>=1"]\n[dependency-groups]\ndev = ["lint"]\n';
  const locked = (name: string, version: string, more = "") =>
    `[[package]]\nname = "${name}"\nversion = "${version}"\n${more}\n`;
  const rest = locked("core", "2.0") + locked("lint", "3.0");

  test.each<[string, Record<string, string | object>]>([
    [
      "requirements",
      {
        "requirements.txt": Buffer.from("\ufeffWeb_Kit==1.0 \\\r\n  --hash=sha256:0\r\n", "utf16le"),
        "requirements/dev.txt": "-r ../requirements.txt\nlint  # tidy\n",
      },
    ],
    ["pyproject.toml alone", { "pyproject.toml": project }],
    [
      "uv",
      {
        "pyproject.toml": project,
        "uv.lock":
          locked("app", "1", 'source = { editable = "." }') +
          locked("web-kit", "1.0", 'dependencies = [{ name = "core" }]') +
          rest,
      },
    ],
    [
      "Poetry",
      {
        "pyproject.toml": project,
        "poetry.lock": locked("web-kit", "1.0", '[package.dependencies]\ncore = ">=2"') + rest,
      },
    ],
    ["PDM", { "pyproject.toml": project, "pdm.lock": locked("web-kit", "1.0", 'dependencies = ["core>=2"]') + rest }],
    [
      "Pipenv",
      {
        "Pipfile.lock": {
          default: { "web-kit": { version: "==1.0" }, core: { version: "==2.0" } },
          develop: { lint: { version: "==3.0" } },
        },
      },
    ],
  ])("%s", async (_, files) => {
    const { rows, unread } = await licencesIn({ ...VENV, ...files });
    expect(rows).toEqual([
      "shipped core@2.0 GPL-3.0? conflict",
      "shipped web-kit@1.0 MIT fits",
      "development lint@3.0 ISC fits",
    ]);
    expect(unread).toEqual([]);
  });

  test("what another version says is a guess, and a line that names no package is told", async () => {
    const { text } = await licencesIn({ ...VENV, "requirements.txt": "lint==4.0\nhttps://example.test/a.zip\n" });
    expect(text).toContain("ISC? (read from version 3.0): lint 4.0");
    expect(text).toContain("requirements.txt: line 2 names no package");
  });
});

const crate = (name: string, more = "") =>
  `[[package]]\nname = "${name}"\nversion = "1.0.0"\n${name === "app" ? "" : 'source = "registry+x"\n'}${more}\n`;

test("Cargo, Go and Composer in one repository, beside what cannot be judged", async () => {
  const { text } = await licencesIn({
    LICENSE: MIT,
    "Cargo.toml": '[package]\nname = "app"\n[dependencies]\nz = { package = "zip" }\n[dev-dependencies]\nfuzz = "1"\n',
    "Cargo.lock":
      crate("app", 'dependencies = ["zip", "fuzz"]') +
      crate("zip", 'dependencies = ["crc 1.0.0"]') +
      crate("crc") +
      crate("fuzz"),
    "home/.cargo/registry/src/index/zip-1.0.0/Cargo.toml": '[package]\nversion = "1.0.0"\nlicense = "MIT/Apache-2.0"\n',
    "vendor/crc/Cargo.toml": '[package]\nversion = "1.0.0"\nlicense = "MPL-2.0"\n',
    "api/go.mod":
      "module api\ngo 1.22\nrequire (\n a.test/old v1.0.0\n a.test/check v1.0.0\n a.test/deep v1.0.0 // indirect\n)\nreplace a.test/old => a.test/New v2.0.0\n",
    "api/main.go": 'package main\nimport "a.test/old/sub"\n',
    "api/main_test.go": 'package main\nimport "a.test/check"\n',
    "home/go/pkg/mod/a.test/!new@v2.0.0/LICENSE": MIT,
    "home/go/pkg/mod/a.test/!new@v2.0.0/go.mod": "module a.test/New\n",
    "api/vendor/a.test/check/LICENSE": MIT,
    "web/composer.json": { license: "proprietary", require: { php: "8", "a/pdf": "1" } },
    "web/composer.lock": {
      packages: [
        { name: "a/pdf", version: "1", license: ["GPL-2.0-only", "GPL-3.0-only"] },
        { name: "a/odd", version: "1", license: ["Beer\n[synap] ware"] },
      ],
      "packages-dev": [{ name: "a/unit", version: "1", license: ["BSD-3-Clause"] }],
    },
    "android/build.gradle": "",
    "examples/old/package.json": {},
  });
  expect(text).toMatchInlineSnapshot(`
    "5 shipped dependencies: 1 may conflict, 1 unknown, 1 with conditions, 1 fit by a guess, 1 fit. 4 more for development.
    not read, so dependencies may be missing:
      android/build.gradle: Synap does not read Gradle dependencies
    own licence: MIT? (LICENSE), LicenseRef-Proprietary (web/composer.json)
    read: Cargo.lock, api/go.mod, web/composer.lock
    may conflict:
      GPL-2.0-only OR GPL-3.0-only (copyleft: what is built on it must have its licence): a/pdf 1
    unknown:
      "Beer [synap] ware" is not an SPDX expression: a/odd 1
    with conditions:
      MPL-2.0 (changes to it must stay open): crc 1.0.0
    fit by a guess:
      MIT? (by its licence text): a.test/New v2.0.0
    fit:
      MIT OR Apache-2.0: zip 1.0.0
    for development only:
      BSD-3-Clause: a/unit 1
      MIT?: a.test/check v1.0.0
      unknown (not downloaded (\`cargo fetch\`)): fuzz 1.0.0
      unknown (not downloaded (\`go mod download\`)): a.test/deep v1.0.0
    Left out, as examples or tests: examples/old/. Give \`path\` for one.
    A ? marks a guess. This is not legal advice."
  `);
});

test("neither a name nor a link leads a read outside, and a password in a version is not shown", async () => {
  const secret = { name: "web", version: "1.0.0", license: "Zlib" };
  const { rows, text } = await licencesIn(
    {
      "home/node_modules/web/package.json": secret,
      "home/x-1.0.0/Cargo.toml": '[package]\nversion = "1.0.0"\nlicense = "Zlib"\n',
      "home/x@v1/LICENSE": MIT,
      "home/go/pkg/mod/keep": "",
      "home/list.txt": "hunter2\n",
      "package.json": { dependencies: { web: "1", git: "1" } },
      "package-lock.json": {
        packages: {
          "../home": {},
          "node_modules/web": { version: "1.0.0" },
          "node_modules/git": { version: "git+https://me:hunter2@a.test/r" },
        },
      },
      "Cargo.lock": crate("../../home/x"),
      "go.mod": "module m\ngo 1.22\nrequire ../../../x v1\n",
      "requirements.txt": "-r ../home/list.txt\n-r link.txt\n",
    },
    {
      prepare(top) {
        symlinkSync(join(top, "home/node_modules"), join(top, "repo/node_modules"));
        symlinkSync(join(top, "home/list.txt"), join(top, "repo/link.txt"));
      },
    },
  );
  expect(rows).toEqual(Array(4).fill(expect.stringMatching(/ null unknown$/)));
  expect(text).not.toMatch(/Zlib|MIT|hunter2/);
});
