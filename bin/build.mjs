// Copies the grammars into wasm/ and bundles src/ into dist/.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { vocabularyTable } from "./vocabulary.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));

const grammars = JSON.parse(readFileSync(join(root, "wasm/manifest.json"), "utf8"));
for (const [name, { from }] of Object.entries(grammars)) {
  copyFileSync(join(root, "node_modules", from), join(root, "wasm", `${name}.wasm`));
}

const common = {
  absWorkingDir: root,
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // The `main` of jsonc-parser is a UMD wrapper, whose imports a bundler cannot follow.
  mainFields: ["module", "main"],
  // These find files beside themselves at run time, or are too big to be worth a second copy.
  external: [
    "better-sqlite3",
    "web-tree-sitter",
    "piscina",
    "isomorphic-git",
    "iovalkey",
    "undici7",
    "ink",
    "react",
    "ai",
    "@ai-sdk/*",
    "@pydantic/genai-prices",
    "@github/keytar",
    "@parcel/watcher",
  ],
  logLevel: "warning",
};

// Stored facts are tied to a hash of all that makes them, so no change to an extractor can leave stale ones in use.
// Minifying keeps comments and layout out of the hash.
const worker = await build({ ...common, entryPoints: ["src/index/sync/worker.ts"], minify: true, write: false });
const extractor = createHash("sha256").update(worker.outputFiles[0].contents);
for (const name of Object.keys(grammars)) extractor.update(readFileSync(join(root, "wasm", `${name}.wasm`)));

rmSync(join(root, "dist"), { recursive: true, force: true });
const shipped = {
  ...common,
  // Less text compiles sooner. Names stay, for the stack traces in the log.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  define: { EXTRACTOR_VERSION: JSON.stringify(extractor.digest("hex").slice(0, 12)) },
};
await build({
  ...shipped,
  entryPoints: {
    library: "src/doors/library/index.ts",
    worker: "src/index/sync/worker.ts",
    starter: "src/base/git/starter-process.ts",
    keyring: "src/base/llm/keyring-process.ts",
  },
  outdir: "dist",
  // Bundled CommonJS packages use `require` and `__filename`, which an ES module lacks.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url), __filename = import.meta.url;',
  },
});

await build({ ...shipped, entryPoints: ["src/doors/hooks/gate.ts"], format: "cjs", outfile: "dist/gate.cjs" });

// The library's types. `npm run typecheck` is what checks them.
const declare = [
  "--noEmit",
  "false",
  "--noCheck",
  "--declaration",
  "--emitDeclarationOnly",
  "--rootDir",
  ".",
  "--outDir",
  "dist/types",
];
execFileSync(process.execPath, [join(root, "node_modules/typescript/bin/tsc"), ...declare], {
  cwd: root,
  stdio: ["ignore", 2, 2],
});

/** One function, which bin/synap.js compiles from its cache and calls. Its parts still run only when asked for. */
async function bundle(entry, name, cachedApart) {
  const { outputFiles } = await build({
    ...shipped,
    entryPoints: [entry],
    format: "cjs",
    supported: { "dynamic-import": false },
    define: { ...shipped.define, "import.meta.url": "ownUrl" },
    banner: {
      js: '(function (require, __filename, preload, module) { "use strict"; const ownUrl = require("node:url").pathToFileURL(__filename).href;',
    },
    footer: { js: "})" },
    write: false,
  });
  // In ASCII it is read without decoding. esbuild escapes strings, and leaves regular expressions as they are.
  const code = outputFiles[0].text.replace(
    /[\u0080-\uffff]/g,
    (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const hash = createHash("sha256").update(code).digest("hex").slice(0, 12);
  writeFileSync(join(root, "dist", name), `// ${hash} ${cachedApart}\n${code}`);
}
await bundle("src/doors/hooks/entry.ts", "hook.cjs", "hook");
await bundle(
  "src/doors/cli/entry.ts",
  "synap.cjs",
  "hook mcp init start status search symbol context trace review overview export lessons wiki recall why reverts remember " +
    "checkpoint decisions notes memory import imports usage whatsup collisions team run install doctor recover",
);
writeFileSync(
  join(root, "dist/o200k.bin"),
  vocabularyTable(join(root, "node_modules/gpt-tokenizer/data/o200k_base.tiktoken")),
);

await build({
  absWorkingDir: root,
  entryPoints: ["main.tsx", "style.css", "index.html", "icon.svg"].map((name) => `src/doors/dashboard/${name}`),
  loader: { ".html": "copy", ".svg": "copy" },
  outdir: "dist/dashboard",
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: ["chrome120", "firefox121", "safari17.2"],
  logLevel: "warning",
});
