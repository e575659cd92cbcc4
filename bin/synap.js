#!/usr/bin/env node
import module from "node:module";

const require = module.createRequire(import.meta.url);
// Importing it as an ES module would load all of its streams and promises.
const { existsSync } = require("node:fs");

// From Node 22 on, this saves compiling the bundle at every start.
module.enableCompileCache?.();

const cli = new URL("../dist/cli.js", import.meta.url);

const args = process.argv.slice(2);

if (!existsSync(cli)) {
  console.error("error: Synap is not built.\nhint: Run `npm ci` in its checkout.");
  process.exitCode = 1;
} else if (args[0] === "hook" && !args.some((word) => word.startsWith("-"))) {
  require("../dist/hook.cjs");
} else {
  await import(cli.href);
}
