import fc from "fast-check";
import { expect, test } from "vitest";
import { SpanIndex } from "../../../src/index/lang/span-index.js";

test("finds what a scan does, however the spans overlap", () => {
  const spans = fc.array(fc.tuple(fc.nat(20), fc.nat(10)).map(([start, length]) => ({ start, end: start + length })));
  const agrees = (all, at: number, length: number) => {
    const index = new SpanIndex(all);
    const around = all.filter(({ start, end }) => start <= at && at < end).sort((a, b) => b.start - a.start);
    const inside = all.filter(({ start }) => at <= start && start < at + length).sort((a, b) => a.start - b.start);
    expect(index.around(at)).toBe(around[0]);
    expect(index.firstIn(at, at + length)).toBe(inside[0]);
  };
  fc.assert(fc.property(spans, fc.nat(30), fc.nat(10), agrees), { seed: 1, numRuns: 300 });
});
