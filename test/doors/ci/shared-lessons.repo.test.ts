import { expect, test } from "vitest";
import { agentIn } from "../../support/mcp.js";
import { fn, indexedRepo } from "../../support/repo.js";

const LOGS = "console.log(1);\n";

test("the lessons of another commit judge a change, which cannot weaken them, add to them or hide from them", async () => {
  const repo = await indexedRepo({
    "src/a.ts": fn("a"),
    "src/b.ts": fn("b"),
    "src/old/c.ts": fn("c"),
    ".gitattributes": "src/old/** linguist-generated\n",
    ".synap-lessons/log [it].toml":
      '\ufefftext = "Use the logger."\r\npaths = ["src"]\r\nforbid = [\'console\\.log\']\r\n',
    ".synap-lessons/bad.toml": "text = \n",
  });
  const review = () => repo.json("review", "--base", "main", "--lessons-from", "main");
  repo.git("switch", "-qc", "work");
  repo.commit("Log", {
    "src/a.ts": fn("a") + LOGS,
    "src/old/c.ts": LOGS,
    "script.ts": `${LOGS}debugger;\n`,
    ".synap-lessons/log [it].toml": 'text = "Use the logger."\n',
    ".synap-lessons/new.toml": "text = \"No debugger.\"\nforbid = ['debugger']\n",
  });
  const lesson = "log%20%5bit%5d";
  expect(await review()).toMatchObject({
    violations: [{ lesson, path: "src/a.ts", line: 2 }],
    uncheckedLessons: ["bad"],
    caveats: expect.arrayContaining([expect.stringMatching(/^Lesson bad could not be read: /)]),
  });
  expect((await repo.lessons()).filter(({ status }) => status !== "pending")).toEqual([]);
  const agent = await agentIn(repo);
  expect(JSON.stringify(await agent.call("review", { lessonsFrom: "main" }))).toContain("only the lessons that");

  repo.git("reset", "-q", "--hard", "main");
  repo.git("mv", "src", "lib");
  repo.commit("Move", { "lib/d.ts": LOGS, "lib/old/c.ts": null, ".synap-lessons/bad.toml": null });
  expect(await review()).toMatchObject({ violations: [{ lesson, path: "lib/d.ts" }], uncheckedLessons: [] });

  repo.git("reset", "-q", "--hard", "main");
  repo.commit("Hide", {
    ".synapignore": "src/new.ts\n",
    "src/new.ts": LOGS,
    "src/b.ts": `// @generated\n${LOGS}`,
    ".synap-lessons/bad.toml": null,
  });
  const hidden = await repo.synap("review", "--base", "main", "--lessons-from", "main", "--fail-on", "violations");
  expect(hidden).toContain(
    `This change takes src/b.ts, src/new.ts out of the index, so ${lesson} could not be checked.`,
  );
  expect(hidden).toContain("[exit 1]");
});
