import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../package.json" with { type: "json" };

export const VERSION = manifest.version;

// This module runs from `dist/` when bundled and from `src/core/` under test, so the depth is not fixed.
const findRoot = (dir: string): string =>
  existsSync(join(dir, "package.json")) || dir === dirname(dir) ? dir : findRoot(dirname(dir));

const root = findRoot(dirname(fileURLToPath(import.meta.url)));

/** The absolute path of a file that ships with Synap. */
export const packagePath = (...parts: string[]): string => join(root, ...parts);
