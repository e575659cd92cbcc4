#!/usr/bin/env node
import { existsSync } from "node:fs";
import module from "node:module";

// From Node 22 on, this saves compiling the bundle at every start.
module.enableCompileCache?.();

const cli = new URL("../dist/cli.js", import.meta.url);

if (existsSync(cli)) {
  await import(cli.href);
} else {
  console.error("error: Synap is not built.\nhint: Run `npm ci` in its checkout.");
  process.exitCode = 1;
}
