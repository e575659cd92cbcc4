#!/usr/bin/env node
import { existsSync } from "node:fs";

const cli = new URL("../dist/cli.js", import.meta.url);

if (existsSync(cli)) {
  await import(cli.href);
} else {
  console.error("error: Synap is not built.\nhint: Run `npm ci` in its checkout.");
  process.exitCode = 1;
}
