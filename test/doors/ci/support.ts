import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import addFormats from "ajv-formats";
import { expect } from "vitest";

export const SHOP = {
  "tax.ts": "export function addTax(net: number) {\n  return net * 1.2;\n}\n",
  "cart.ts": 'import { addTax } from "./tax.js";\nexport const total = () => addTax(1);\n',
};
export const NEEDS_RATE = {
  "tax.ts": "export function addTax(net: number, rate: number) {\n  return net * rate;\n}\n",
};
export const GIVES_RATE = { "cart.ts": SHOP["cart.ts"].replace("(1)", "(1, 2)") };
export const NO_CONSOLE = { ".synap-lessons/logger.toml": "text = \"Use the logger.\"\nforbid = ['console\\.log']\n" };

// OASIS wrote it in draft 4, which Ajv does not know by name. The keywords that it uses mean the same in draft 7.
const { $schema, id, ...schema } = JSON.parse(
  readFileSync(new URL("samples/sarif-schema-2.1.0.json", import.meta.url), "utf8"),
);
const ajv = addFormats(new Ajv({ strict: false, allErrors: true, unicodeRegExp: false, code: { optimize: false } }));

export function faultsInSarif(log: unknown) {
  return ajv.validate(schema, log) ? [] : ajv.errors;
}

/** The one run of a log, which must be valid. */
export function sarifRun(text: string) {
  const log = JSON.parse(text);
  expect(faultsInSarif(log)).toEqual([]);
  expect(log.$schema).toBe(id);
  return log.runs[0];
}

/** What GitHub's runner makes of some output, by the rules of its `ActionCommand`. Any other line fails the test. */
export function commandsIn(output: string) {
  return output
    .trimEnd()
    .split(/\r\n|[\r\n]/)
    .map((line) => {
      const [, name, properties = "", text] = /^::(error|warning|notice)(?: (.*?))?::(.*)$/s.exec(line) ?? [];
      expect(name, line).toBeDefined();
      const pairs = properties.split(",").flatMap((it) => (it ? [it.split(/=(.*)/s, 2)] : []));
      const unescaped = pairs.map(([key, value]) => [key, value.replace(/%(?:0D|0A|3A|2C|25)/g, decodeURIComponent)]);
      return { name, ...Object.fromEntries(unescaped), text: text.replace(/%(?:0D|0A|25)/g, decodeURIComponent) };
    });
}
