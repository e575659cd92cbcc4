import { expect, test } from "vitest";
import { EVERYTHING } from "../../knowledge/vault/fixtures.js";
import { opened } from "../../support/library.js";
import { agentIn } from "../../support/mcp.js";
import { fn, tempRepo } from "../../support/repo.js";

test("`recall` filters every kind before it cuts, with words, with a path and with neither", async () => {
  const repo = tempRepo({ "a.ts": fn("a"), "AGENTS.md": "Never cache tokens in `a.ts`.\n" });
  repo.write({ "a.ts": fn("a") + fn("cached") });
  repo.git("commit", "-qam", "Cache tokens", "--author", "Zoë User Lovelace <zoe@example.test>");
  const first = repo.head();
  repo.git("tag", "v1");
  repo.git("revert", "--no-edit", "HEAD");
  const revert = repo.head();
  const record = "# Tokens\n\nStatus: accepted\n\n## Decision\n\nWe cache tokens in Valkey.\n";
  const last = repo.commit("Cache tokens elsewhere", { "a.ts": fn("b"), "docs/adr/0001-tokens.md": record });
  repo.at("..", "in").write(EVERYTHING);
  const synap = await opened(repo);
  await synap.run("import", { file: "../in" });
  await synap.run("decisions add", { text: "Cache tokens for a minute." });
  await synap.run("lessons add", { text: "Cache tokens per user." });
  const agent = await agentIn(repo);
  await agent.call("remember", { kind: "decision", text: "Cache no refresh tokens." });
  const ids = async (input: object) => (await synap.run("recall", input)).results.map(({ id }) => id);
  const chat = "V044d62a35b";

  for (const query of ["cache tokens", ""]) {
    const best = (filter: object) => ids({ query, limit: 1, ...filter });
    expect(await best({ kind: "Reverts" })).toEqual([revert]);
    expect(await best({ source: "zoe" })).toEqual([first]);
    expect(await best({ source: "agent" })).toEqual(["D2"]);
    expect(await best({ kind: ["decision"], source: "user" })).toEqual(["D1"]);
    expect(await best({ source: "AGENTS.md" })).toEqual(["AGENTS.md:1"]);
    expect(await ids({ query, kind: "guide", since: "v1" })).toEqual(["docs/adr/0001-tokens.md:7"]);
    expect(await ids({ query, kind: "commit,revert", since: "v1" })).toEqual([revert, last]);
    expect(await ids({ query, source: "chatgpt", since: "2026-03-01 18:00" })).toContain(chat);
    expect(await ids({ query, source: "chatgpt", since: "2026-03-02" })).not.toContain(chat);
    expect((await ids({ query, since: "1h", source: "user,agent,git,guide" })).sort()).toEqual(["D1", "D2", "L1"]);
  }
  expect((await ids({ source: "user" })).sort()).toEqual(["D1", "L1"]);
  expect(await ids({ query: "a.ts", source: "Lovelace", limit: 1 })).toEqual([first]);
  expect(await ids({ query: "a.ts", kind: "guide", since: "2023-11-14" })).toContain("AGENTS.md:1");
  repo.write({ "AGENTS.md": "Never cache tokens.\n" });
  expect(await ids({ kind: "guide", since: "1h" })).toEqual(["AGENTS.md:1"]);

  expect((await agent.call("recall", { query: "minute", kind: "lesson", since: "", source: "" })).body).toMatch(
    /^Nothing in memory matches.\nThe filters hid every match.* kind decision; source user; dated up to 2\d{3}-/,
  );
  expect(await synap.text("recall", { query: "zebra", kind: "lesson" })).not.toContain("filters");
  expect(await repo.ok("recall", "--kind", "lesson", "--kind", "revert")).toMatch(/^- lesson L1.*\n- revert .*\n$/);
  expect(await repo.synap("recall", "--since", "banana")).toMatch(/no date, age, commit or tag.*\[exit 2\]/s);
  await expect(ids({ kind: "lessen" })).rejects.toThrow("must be one of lesson, decision");
});
