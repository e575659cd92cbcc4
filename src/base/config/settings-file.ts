import { readFileSync } from "node:fs";
import { parse, TomlError } from "smol-toml";
import { type SynapError, systemCode } from "../core/errors.js";
import { decode } from "../core/text.js";

/** The fields of one of the user's TOML files. One that is not there has none. */
export function readSettings(path: string, fail: (problem: string) => SynapError): Record<string, unknown> {
  try {
    return parse(decode(readFileSync(path)));
  } catch (error) {
    if (/^(ENOENT|ENOTDIR)$/.test(systemCode(error))) return {};
    // The parser's message quotes the line, where someone may have pasted a key.
    throw fail(
      error instanceof TomlError ? `line ${error.line} is not TOML` : `it cannot be read (${systemCode(error)})`,
    );
  }
}
