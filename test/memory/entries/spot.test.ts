import { expect, test } from "vitest";
import { extractFacts } from "../../../src/index/lang/extract.js";
import { findSpot, spotOf } from "../../../src/memory/entries/comments/spot.js";
import { versionOf } from "../../../src/memory/entries/ties/sketch.js";

const priced = (name: string) => [
  `export function ${name}(items) {`,
  "  if (!items) return null;",
  "  const net = sum(items, 'net');",
  "  const tax = sum(items, 'tax');",
  "",
  "  return round(net + tax, currency, 2);",
  "}",
];
const CODE = [...priced("total"), ...priced("refund")];

async function fileOf(lines: string[], language = "typescript") {
  const text = `${lines.join("\n")}\n`;
  return { text, definitions: (await extractFacts(language, text)).definitions };
}

/** Where a line is afterwards, with `~` if it has changed. */
async function followed(line: number, after: string[], before = CODE) {
  const found = findSpot(await fileOf(after), JSON.parse(JSON.stringify(spotOf(await fileOf(before), line))));
  return found ? `${found.line}${found.isChanged ? "~" : ""}` : "gone";
}

test("every line follows what is put above it, and its function when that moves or is renamed", async () => {
  for (let line = 1; line <= CODE.length; line++) {
    expect(await followed(line, ["import { sum } from './sum';", "", ...CODE])).toBe(`${line + 2}`);
    expect(await followed(line, [...priced("refund"), ...priced("total")])).toBe(`${((line + 6) % 14) + 1}`);
    expect(await followed(line, [...priced("quote"), ...CODE])).toBe(`${line + 7}`);
  }
  expect(await followed(10, CODE.with(7, "export function repay(items) {"))).toBe("10");
});

test("a line is followed through a formatter, which may split or join it", async () => {
  const split = CODE.toSpliced(5, 1, "  return round(", "    net + tax,", "    currency,", "    2,", "  );");
  expect(await followed(6, split)).toBe("6");
  expect(await followed(13, split)).toBe("17");
  expect(await followed(8, CODE, split)).toBe("6");
  expect(
    await followed(
      11,
      CODE.map((it) => it.replaceAll("'", '"').replace(";", "").replace("  ", "\t")),
    ),
  ).toBe("11");
});

test("an edited line keeps its comment, and says so", async () => {
  expect(await followed(4, CODE.with(3, "  const tax = sum(items, 'vat');"))).toBe("4~");
  expect(await followed(4, CODE.toSpliced(2, 1, "  check(items);", "  const net = 0;"))).toBe("5");
});

test("a deleted line hands its comment to no neighbour, twin or look-alike", async () => {
  for (const line of [2, 3, 4, 6, 9, 10, 11, 13])
    expect(await followed(line, CODE.toSpliced(line - 1, 1))).toBe("gone");
  for (const line of [1, 3, 5, 6, 7]) expect(await followed(line, priced("refund"))).toBe("gone");
  expect(await followed(3, CODE.with(2, "  throw new Error('closed');"))).toBe("gone");

  const rows = Array.from({ length: 40 }, (_, at) => `export const rate${at} = rateOf(table, ${at});`);
  expect(await followed(20, rows.toSpliced(19, 1), rows)).toBe("gone");
  expect(await followed(20, rows.toSpliced(10, 20), rows)).toBe("gone");
});

test("of lines that are all the same, only their order tells", async () => {
  const same = Array(60).fill("step();");
  expect(await followed(30, ["// One", ...same], same)).toBe("31");
  expect(await followed(30, same.slice(1), same)).toBe("gone");
  const table = [...Array(1500).fill("step();"), "stop();", "step();"];
  expect([await followed(700, ["", ...table], table), await followed(1502, ["", ...table], table)]).toEqual([
    "gone",
    "1503",
  ]);
});

test("a symbol's version changes with its code, and not with its name or its layout", async () => {
  const version = async (...lines: string[]) =>
    versionOf("tax.py", lines, (await fileOf(lines, "python")).definitions[0]);
  const first = await version("def tax(net):", "    if net:", "        log('a', net)", "    return net");
  expect(
    await version("def vat(net):", "  if net:", "    log(", '      "a",', "      net,", "    )", "  return net"),
  ).toBe(first);
  expect(await version("def tax(net):", "    if net:", "        log('a', net)", "        return net")).not.toBe(first);
  expect(await version("@cache", "def tax(net):", "    if net:", "        log('a', net)", "    return net")).not.toBe(
    first,
  );
  const joining = (glue: string) => version("def tax(all):", `    return ${glue}.join(all)`);
  expect(new Set(await Promise.all(['", "', "', '", '","', '" "', '""'].map(joining))).size).toBe(4);
});
