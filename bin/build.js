// Copies the grammars into wasm/ and bundles src/ into dist/.
import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));

const grammars = JSON.parse(readFileSync(join(root, "wasm/manifest.json"), "utf8"));
for (const [name, { from }] of Object.entries(grammars)) {
  copyFileSync(join(root, "node_modules", from), join(root, "wasm", `${name}.wasm`));
}

rmSync(join(root, "dist"), { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: { cli: "src/cli/main.ts", worker: "src/sync/worker.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // These find files beside themselves at run time, or are too big to be worth a second copy.
  external: ["better-sqlite3", "web-tree-sitter", "piscina", "gpt-tokenizer", "isomorphic-git"],
  // Bundled CommonJS packages call `require`, which an ES module lacks.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
  logLevel: "warning",
});
