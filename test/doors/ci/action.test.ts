import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const read = (path: string) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
const [manifest, script] = [read("action.yml"), read("bin/action/main.mjs")];
const all = (text: string, pattern: RegExp) => [...new Set(text.match(pattern))].sort();

test("every input reaches the script through its variable, and none through a shell", () => {
  const inputs = all(manifest.split("\noutputs:")[0], /(?<=^ {2})[\w-]+(?=:$)/gm);
  expect(all(script, /(?<=inputOf\(")[\w-]+/g)).toEqual(inputs);
  expect(all(manifest, /\S.*inputs\..*/g)).toEqual(
    inputs.map((it) => `INPUT_${it.toUpperCase().replaceAll("-", "_")}: \${{ inputs.${it} }}`),
  );
  expect(all(manifest, /(?<= run: ).*/g)).toEqual(
    ["install", "plan", "review"].map((step) => `node "$GITHUB_ACTION_PATH/bin/action/main.mjs" ${step}`),
  );
});

test("the steps read just the outputs that the script sets", () => {
  const wanted = all(manifest, /(?<=steps\.(?:plan|review)\.outputs\.)[\w-]+/g);
  expect(all(script, /(?<=setOutput\(")[\w-]+/g)).toEqual(wanted);
});
