import { expect, test } from "vitest";
import { invitationOf } from "../../../src/answers/team/invitation.js";
import { formatTeamFile, parseTeamFile, teamFileOf } from "../../../src/answers/team/team-file.js";

// All of this only reads text. Nothing here connects to a host, or looks one up.

const served = (server: string) => `transport = "valkey"\nserver = ${JSON.stringify(server)}`;
const pushed = (remote: string) => `transport = "git"\nremote = ${JSON.stringify(remote)}`;
const remote = (name: string, url: string, pushUrl = url) => ({ name, url, pushUrl });
const ORIGIN = remote("origin", "git@git.acme.test:acme/shop.git");

test.each([
  ["is not TOML", ["team = ", '{ "team": "a" }']],
  ["merge conflict", ['<<<<<<< HEAD\nteam = "a"\n=======\n>>>>>>> b']],
  ["`transport` must be", ["", 'transport = "http"']],
  ["is none of", ['transport = "git"\nsever = "rediss://kv.test"', 'password = "hunter2"']],
  ["must be a string", ["team = 7", `team = "${"a".repeat(301)}"`]],
  ["Git takes no", ['transport = "git"\nserver = "rediss://kv.test"']],
  ["takes a `server`", ['transport = "valkey"']],
  [
    "control or invisible",
    ['team = "a\\u001b[2J"', 'team = "a\u00a0b"', served("rediss://kv.test\n"), served("rediss://k\u200bv.test")],
  ],
  ["in the clear", [served("redis://kv.test"), served("valkey://localhost.kv.test")]],
  ["no password", [served("rediss://dev:hunter2@kv.test"), served("rediss://kv.test?password=hunter2")]],
  ["no URL of a Valkey", [served("https://kv.test"), served("kv.test")]],
  ["hides its host", [served("rediss://git.acme.test@kv.test"), served("rediss://kv.test#@git.acme.test")]],
  ["could pass for", [served("rediss://git.аcme.test"), served("rediss://xn--cme-5cd.test"), pushed("gіt.test/a/b")]],
  ["disguised spelling", [served("rediss://0x7f000001"), served("rediss://%6bv.test")]],
  [
    "link-local, metadata",
    [
      ...["169.254.169.254", "0xa9fea9fe", "2852039166", "[::ffff:169.254.1.1]", "[fe80::1]", "[fd00:ec2::254]"],
      ...["metadata.google.internal.", "169-254-169-254.dns.test", "100.100.100.200", "0.0.0.0"],
    ].flatMap((host) => [served(`rediss://${host}:6379`), pushed(`https://${host}/a/b`)]),
  ],
  ["not encrypted", [pushed("http://git.acme.test/acme/shop"), pushed("git://git.acme.test/acme/shop")]],
  [
    "no plain address",
    [
      ...["ext::sh -c id", "fd::7", "--upload-pack=id", "-oProxyCommand=id:a", "ssh://-oProxyCommand=id/a"],
      ...["/srv/shop.git", "../shop", "~/shop", "C:/shop", "\\\\host\\share", "file:///srv/shop", "file://host/shop"],
      "https://ada:hunter2@git.acme.test/acme/shop",
    ].map(pushed),
  ],
])("a file is refused: %s", (why, sources) => {
  for (const source of sources) {
    expect(() => parseTeamFile(source), source).toThrow(why);
    expect(() => parseTeamFile(source), source).not.toThrow(/hunter2|\p{Cc}/u);
  }
});

test("a file picks one of the clone's own remotes, however either spells it", () => {
  const fork = remote("origin", "https://git.acme.test/bo/shop");
  const upstream = remote("up", "https://git.acme.test/Acme/shop.git", "https://bo:hunter2@push.acme.test/acme/shop");
  for (const named of ["git.acme.test/acme/shop", ORIGIN.url, "ssh://git@git.acme.test:22/acme/shop", "up"]) {
    expect(invitationOf(parseTeamFile(pushed(named)), [fork, upstream])).toEqual({
      wishes: { remote: "up" },
      destination: expect.stringContaining("up, at https://push.acme.test/acme/shop,"),
      warning: "That is not your usual remote, origin.",
    });
  }
  expect(invitationOf({}, [ORIGIN, upstream])).toMatchObject({ wishes: { remote: "origin" }, warning: undefined });
  expect(invitationOf({}, [remote("origin", "http://git.acme.test/a")]).warning).toContain("not encrypted");
  expect(() => invitationOf({ remote: "git.other.test/acme/shop" }, [ORIGIN])).toThrow("none of this clone's");
});

test("a server that is not the remote's host comes with a warning", () => {
  const warning = (host: string) => invitationOf(parseTeamFile(served(`rediss://${host}`)), [ORIGIN]).warning;
  expect(warning("GIT.acme.test:6380")).toBeUndefined();
  expect(warning("kv.other.test")).toContain("is not the host of your remote, git.acme.test");
  for (const host of ["git.acrne.test", "git.acme.test.other.test"]) expect(warning(host)).toContain("looks like");
});

test("what is shared has no login and no path", () => {
  const shared = (url: string, settings = {}) =>
    formatTeamFile(
      teamFileOf({ remote: "origin", server: null, ca: "/home/ada/ca.pem", name: "ada", ...settings }, url),
    )
      .split("\n")
      .slice(1, -1);
  const team = 'team = "git.acme.test/acme/shop"';
  for (const url of ["https://ada:hunter2@git.acme.test/acme/shop.git?token=hunter2", "ada@git.acme.test:acme/shop"])
    expect(shared(url)).toEqual([team, 'transport = "git"', 'remote = "git.acme.test/acme/shop"']);
  for (const url of ["/home/ada/shop", "file:///home/ada/shop", "C:\\ada", "box:/home/ada/shop", "ext::ssh ada@box"])
    expect(shared(url), url).toEqual(['transport = "git"', 'remote = "origin"']);
  expect(shared(ORIGIN.url, { server: "rediss://ada@kv.test/2" })).toEqual([
    team,
    'transport = "valkey"',
    'server = "rediss://kv.test:6379/2"',
  ]);
});
