import { closeSync, openSync, rmSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "../sandbox.js";
import { median, megabytesIn, quantile, repeat } from "../speed/measure.js";
import { markdownTable, size, time } from "../speed/report.js";
import { synap } from "../tools.js";

/** At about 23 kB each, the second is a gigabyte. */
const CONVERSATIONS = [10_000, 47_000];
const MESSAGES = 12;
const WORDS = 50_000;
const SYLLABLES = "ka to mi ren su lo ba vid ne por gal fe du shi wen ac ri mo tel zu".split(" ");

const wordOf = (rank) => [...(rank + 20).toString(20)].map((it) => SYLLABLES[Number.parseInt(it, 20)]).join("");

/** Seeded, with the skew of real text: a few words are in every conversation, and most in few. */
function wordSource(seed) {
  const words = Array.from({ length: WORDS }, (_, rank) => wordOf(rank));
  return () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return words[Math.floor(WORDS ** (seed / 2_147_483_647)) - 1];
  };
}

function writeExport(path, count) {
  const [word, fd] = [wordSource(7), openSync(path, "w")];
  const words = (length) => Array.from({ length }, word).join(" ");
  for (let n = 0; n < count; n++) {
    const nodes = Array.from({ length: MESSAGES }, (_, at) => {
      const text = Array.from({ length: at % 2 ? 34 : 6 }, () => `${words(12)}.`).join(" ");
      const message = {
        id: `m${at}`,
        author: { role: at % 2 ? "assistant" : "user", metadata: {} },
        create_time: 1.7e9 + n,
        content: { content_type: "text", parts: [text] },
        status: "finished_successfully",
        recipient: "all",
        metadata: {},
      };
      return [`m${at}`, { id: `m${at}`, parent: at > 0 ? `m${at - 1}` : null, children: [], message }];
    });
    const chat = {
      id: `c${n}`,
      title: words(4),
      create_time: 1.7e9 + n,
      current_node: `m${MESSAGES - 1}`,
      mapping: Object.fromEntries(nodes),
    };
    writeSync(fd, `${n === 0 ? "[" : ","}${JSON.stringify(chat)}`);
  }
  writeSync(fd, "]");
  closeSync(fd);
}

async function measure(scratch, count) {
  const [root, path] = [join(scratch, "vault"), join(scratch, "conversations.json")];
  const sandbox = new Sandbox(synap, scratch);
  writeExport(path, count);
  const exported = statSync(path).size / 2 ** 20;
  sandbox.run(scratch, [["init", "--vault", root]]);
  const { ms, megabytes, stdout } = sandbox.run(root, [["import", path, "--json"]]);
  if (JSON.parse(stdout).added !== count) throw new Error("Some conversations were not imported.");

  const [word, server] = [wordSource(11), await sandbox.serve(root)];
  const ask = async (n) => {
    const answer = await server.call(["synap_recall", { query: Array.from({ length: 1 + (n % 4) }, word).join(" ") }]);
    if (!answer.text.includes("- import V")) throw new Error(`Nothing was recalled:\n${answer.text}`);
    return answer.ms;
  };
  const times = (await repeat(103, ask)).slice(3);
  await server.close();
  const disk = megabytesIn(root);
  rmSync(root, { recursive: true });
  return {
    exported,
    ms,
    perMegabyte: ms / exported,
    megabytes,
    disk,
    median: median(times),
    p95: quantile(times, 0.95),
  };
}

export async function vaultSuite({ scratch }) {
  const [small, large] = [await measure(scratch, CONVERSATIONS[0]), await measure(scratch, CONVERSATIONS[1])];
  const row = (label, key, show, target, isMet) => [
    label,
    show(small[key]),
    show(large[key]),
    target ? `${target}: ${isMet ? "met" : "MISSED"}` : "",
  ];
  const rows = [
    row("the export", "exported", size),
    row("importing it", "ms", time),
    row("for each MB", "perMegabyte", time, "1.3× the first", large.perMegabyte <= 1.3 * small.perMegabyte),
    row("peak memory", "megabytes", size, "400 MB", large.megabytes < 400),
    row("size on disk", "disk", size),
    row("MCP: recall, median", "median", time),
    row("MCP: recall, p95", "p95", time, "100 ms for the first", small.p95 < 100),
  ];
  const head = ["", ...CONVERSATIONS.map((count) => `${count} conversations`), "target"];
  return { table: markdownTable(head, rows), missed: rows.filter((it) => it[3].endsWith("MISSED")).length };
}
