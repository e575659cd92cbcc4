import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { eventually, run } from "../../support/repo.js";
import { HAS_KEYRING, realKeyring } from "../../support/services.js";
import { clones, HAS_VALKEY, realValkey, SHOP } from "../../support/team.js";
import { screenOf } from "../../support/terminal.js";

test.skipIf(!HAS_VALKEY || !HAS_KEYRING)(
  "Valkey's password comes from the keyring or the environment, and is kept nowhere else",
  async () => {
    const [{ members }, { url, ca, password, admin }, keyring] = await Promise.all([
      clones(SHOP, "ada"),
      realValkey(),
      realKeyring(),
    ]);
    const [ada] = members;
    Object.assign(ada.env, keyring.env, { SYNAP_TEAM_PASSWORD: password });
    expect(await ada.synap("team", "join", url())).toMatch(/cannot be reached.*certificate.*--ca/s);
    expect(await ada.synap("team", "join", url("reader"), "--ca", ca)).toMatch(/refused this login \(NOPERM/);
    expect(await ada.synap("team", "join", `${url()}/3`, "--ca", ca)).toMatch(/refused this login \(NOPERM.*select/);
    delete ada.env.SYNAP_TEAM_PASSWORD;
    expect(await ada.synap("team", "join", url(), "--ca", ca)).toMatch(/refused this login/);

    const terminal = screenOf(ada, ["team", "join", url(), "--ca", ca]);
    await eventually(terminal.text).toContain("Password");
    terminal.type(`${password}\r`);
    await eventually(terminal.text).toContain("Joined as ada");
    expect(keyring.count()).toBe(1);
    expect(await ada.ok("doctor")).toMatch(/team.*reached/);
    expect((await run("grep", ["-rl", password, ada.sandbox])).stdout).toBe("");

    admin(["acl", "setuser", "dev", "resetpass", ">another"]);
    expect(await ada.synap("doctor")).toMatch(/team.*unauthorised: .*WRONGPASS.*\[exit 1\]/s);
  },
);

test.skipIf(!HAS_VALKEY)("a team's file names a server and no user, whom a teammate is asked for", async () => {
  const [{ members }, { url, ca, password }] = await Promise.all([clones(SHOP, "ada", "bo"), realValkey()]);
  const [ada, bo] = members;
  for (const { env } of members) env.SYNAP_TEAM_PASSWORD = password;
  await ada.ok("team", "join", url(), "--ca", ca, "--team", "shop");
  expect(await ada.ok("team", "join", "--share")).toContain("--ca <file>");
  const file = readFileSync(ada.path(".synap-team.toml"), "utf8");
  expect(file).toMatch(/\nteam = "shop"\ntransport = "valkey"\nserver = "rediss:\/\/127.0.0.1:\d+"\n$/);
  bo.write({ ".synap-team.toml": file });

  const terminal = screenOf(bo, ["team", "join", "--ca", ca]);
  await eventually(terminal.text).toContain("[y/N]");
  terminal.type("y\r");
  await eventually(terminal.text).toContain("Your user");
  terminal.type("dev\r");
  await eventually(terminal.text).toContain("Joined as bo, with 1 other member");
  await terminal.ended;
  await bo.ok("team", "leave");
  expect(await bo.ok("team", "join", url(), "--ca", ca)).toContain("with 1 other member");
});
