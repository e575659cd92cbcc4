import { expect, test } from "vitest";
import { mockProvider } from "../../support/provider.js";
import { clones, SHOP } from "../../support/team.js";
import { inTerminal } from "../../support/terminal.js";

const work = (parameter: string, caller: string, given: string) => ({
  "tax.ts": `export function addTax(net: number, ${parameter}) {\n  return net * 1.2345;\n}\n`,
  [`${caller}.ts`]: `import { addTax } from "./tax.js";\nexport const ${caller} = () => addTax(${given});\n`,
});
const UNFIT = "export function addTax(net: number, rate: number)";
const FIT = "export function addTax(net: number, rate: number, land?: string)";

test("a model's signature is asked for with consent, judged, metered, and shared only once a person accepts it", async () => {
  const [ada, bo] = (await clones(SHOP, "ada", "bo")).members;
  const replies = [UNFIT, "I cannot (", UNFIT, `Here:\n\`\`\`ts\n${FIT} {}\n\`\`\``, FIT];
  const { env, requests, url } = await mockProvider((_, at) => replies[at]);
  ada.write(work("rate: number", "cart", "1, 2"));
  bo.write(work("rate: number, land: string", "quote", '1, 2, "DE"'));
  for (const member of [bo, ada]) await member.ok("team", "join");
  const [{ key }] = (await ada.json("collisions", "list")).collisions;
  const draft = ["collisions", "resolve", key, "--draft"];
  expect(await ada.synap(...draft)).toContain("A draft needs a model");

  Object.assign(ada.env, env);
  expect(await ada.synap(...draft)).toMatch(/gets of the code:.*B: .*land: string.*needs the user's word/s);
  expect(requests).toEqual([]);
  expect(await ada.synap(...draft, "--yes")).toMatch(/their quote.ts:2.*once more.*does not parse.*\[exit 1\]/s);
  expect(requests[1].prompt).toContain("gives 3 arguments where it takes 2");
  expect(await ada.synap(...draft, "--yes")).toContain(
    `accept it, as it is or changed:\n    synap collisions resolve ${key} --signature '${FIT}'`,
  );
  expect(await ada.synap("collisions", "resolve", key, "--signature", UNFIT)).toMatch(/is refused.*\[exit 2\]/s);
  expect((await ada.json("decisions", "list")).decisions).toEqual([]);
  for (const { prompt } of requests) expect(prompt).not.toMatch(/1\.2345|quote|cart|DE/);

  // Agreeing to the wiki's prose opts the repository in, so the only question left is about the draft.
  await ada.ok("init", "--yes");
  const { screen } = await inTerminal(ada, draft, "y\n");
  expect(screen).toContain(new URL(url).host);
  expect(screen).toMatch(/fits 1 call here and 1 of theirs.*send it to the team\? \[y\/N\].*D1/s);
  for (const member of [ada, bo]) await member.ok("team", "status");
  expect((await bo.json("collisions", "list")).collisions[0].resolution.text).toContain(FIT);
  expect(await bo.ok("recall", "--kind", "decision")).toContain(FIT);
  expect(await bo.ok("recall", "--since", "1d")).toContain("have no date: teammates' decisions");
  expect(ada.git("diff", "tax.ts")).toContain(`+${UNFIT} {`);

  expect(await ada.ok("usage", "show")).toContain("signature draft");
  await ada.ok("usage", "cap", "--tokens", "1");
  expect(await ada.synap(...draft)).toContain("could pass the cap");
  expect(requests).toHaveLength(5);
});
