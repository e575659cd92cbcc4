import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { clones, SHOP } from "../../support/team.js";
import { inTerminal } from "../../support/terminal.js";

const FILE = ".synap-team.toml";

test("a shared team is offered, joined only on a person's word, and not left when the file changes", async () => {
  const { remote, members } = await clones(SHOP, "ada");
  const [ada] = members;
  const joined = () => remote.git("for-each-ref", "refs/synap").split("\n").length;
  expect(await ada.ok("team", "join", "--team", "shop", "--share")).toContain(`Wrote ${FILE}`);
  expect(readFileSync(ada.path(FILE), "utf8")).toMatch(/^#.*\nteam = "shop"\ntransport = "git"\nremote = "origin"\n$/);
  ada.commit("Share the team");
  ada.git("push", "-q", "origin", "HEAD:main");
  ada.git("clone", "-q", remote.root, "../bo");
  const bo = ada.at("..", "bo");
  onTestFinished(() => bo.settled());

  const installed = await inTerminal(bo, ["install", "zed", "--yes"], "y\n");
  expect(installed.screen).toMatch(/invites you to the team "shop".*signatures.*Nothing was sent/s);
  expect(installed.screen).toContain(`your Git remote origin, at ${remote.root}`);
  expect(await bo.synap("team", "join")).toMatch(/invites you.*needs the user's word.*\[exit 2\]/s);
  expect((await inTerminal(bo, ["init"], "\n")).screen).toMatch(/\[y\/N\].*Nothing was sent/s);
  expect(joined()).toBe(1);
  expect((await inTerminal(bo, ["init"], "y\n")).screen).toContain("Joined as Test, with 1 other member");
  expect(joined()).toBe(2);
  expect(await bo.ok("team", "join")).toContain("Joined as");

  let connections = 0;
  const server = createServer((socket) => socket.destroy(void connections++)).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const moved = `\ufeffteam = "shop"\r\ntransport = "valkey"\r\nserver = "redis://127.0.0.1:${server.address().port}"\r\n`;
  bo.commit("Move the team", { [FILE]: moved });
  bo.env.SYNAP_TEAM_PASSWORD = "open-sesame";
  expect(await bo.synap("init")).toMatch(/still goes to yours, on the remote origin.*\[exit 0\]/s);
  expect(await bo.synap("team", "join", "--yes")).toMatch(/with SYNAP_TEAM_PASSWORD.*needs a person.*\[exit 2\]/s);
  expect(await bo.json("team", "status")).toMatchObject({
    transport: "git",
    problem: null,
    members: [{ name: "ada" }],
  });
  await bo.ok("team", "leave");
  expect(await bo.synap("init", "--yes")).toMatch(/invites you.*Nothing was sent/s);
  expect(connections).toBe(0);
  expect(await bo.synap("team", "join", "--yes")).toContain("Nothing was joined");
  expect(connections).toBeGreaterThan(0);

  // A file that does not parse is no reason to fall back on the remote, nor to write over it.
  bo.write({ [FILE]: "team = \n" });
  expect(await bo.synap("init")).toMatch(/cannot be used: line 1 is not TOML.*\[exit 0\]/s);
  expect(await bo.synap("team", "join", "--yes")).toMatch(/line 1 is not TOML.*\[exit 1\]/s);
  expect(await bo.synap("team", "join", "--remote", "origin", "--share")).toMatch(/Replacing .* needs the user's word/);
  expect([readFileSync(bo.path(FILE), "utf8"), joined()]).toEqual(["team = \n", 1]);
});
