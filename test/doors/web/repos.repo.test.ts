import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { agentAt, agentIn, CLIENTS } from "../../support/mcp.js";
import { fn, Repo, tempDir } from "../../support/repo.js";
import { agentTokenOf, serve } from "../../support/served.js";

/** A home, which is no repository, with initialised ones in it. */
async function homeWith(...names: string[]) {
  const sandbox = tempDir();
  const home = new Repo(sandbox, sandbox);
  const repos = await Promise.all(
    names.map(async (name, at) => {
      const repo = home.at(name);
      mkdirSync(repo.root, { recursive: true });
      repo.git("init", "-q", "-b", "main");
      repo.commit("Start", { "src/a.ts": fn(`shared${at}`) });
      await repo.ok("init");
      return repo;
    }),
  );
  return { home, repos };
}

test("memory never crosses between repositories with like names", async () => {
  const { home, repos } = await homeWith("job/api", "fun/api", "red-fox", "red/fox", "山川", "花鳥");
  await Promise.all([0, 2, 4].map((at) => repos[at].ok("lessons", "add", "ONLY-HERE", "--yes")));
  const names = (await home.json("repos")).repos.map(({ name }) => name);
  expect(names).toEqual(["fox", "fun/api", "job/api", "red-fox", "山川", "花鳥"]);

  const { origin, send, signIn } = await serve(home);
  const { token } = (await signIn()).json;
  const agents = [await agentIn(home), await agentAt(`${origin}/mcp`, await agentTokenOf(home))];
  for (const [at, { root }] of repos.entries()) {
    const ask = async (name: string, body = {}) =>
      (await send(`/api/${name}?repo=${encodeURIComponent(root)}`, { token, body })).text;
    const texts = [await ask("status"), await ask("lessons/list")];
    for (const { call } of agents) texts.push((await call("recall", { query: "only here", repo: root })).text);
    texts.push(await ask("activity"));
    expect([root, texts.map((it) => it.includes("ONLY-HERE"))]).toEqual([root, Array(5).fill(at % 2 === 0)]);
  }
  expect(await repos[1].ok("recall", "only here")).not.toContain("ONLY-HERE");
  expect(await repos[1].ok("search", "--all", "ONLY-HERE")).toBe("No matches.\n");
  expect((await agents[0].call("recall", { repo: "api" })).body).toContain("Give one of fun/api, job/api.");
});

test("`repos` lists and forgets, and `search --all` covers what is listed", async () => {
  const { home, repos } = await homeWith("shop", "blog", "old");
  const [shop, blog, old] = repos;
  blog.write({ "new.ts": fn("sharedNew") });
  rmSync(old.root, { recursive: true });
  expect(await home.synap("search", "--all", "shared", "--symbol")).toMatchInlineSnapshot(`
    "blog  <tmp>/blog
      new.ts:1  function sharedNew  export function sharedNew()
      src/a.ts:1  function shared1  export function shared1()

    shop  <tmp>/shop
      src/a.ts:1  function shared0  export function shared0()
    old was not searched: It is missing. \`synap repos forget\` drops it.
    [exit 0]"
  `);
  expect(await home.synap("search", "--all", "/(/")).toMatch(/Invalid regular expression.*\[exit 2\]/s);
  expect(await home.synap("repos")).toMatchInlineSnapshot(`
    "blog  <tmp>/blog
    old   <tmp>/old  (missing)
    shop  <tmp>/shop
    \`synap repos forget --missing\` drops the missing ones.
    [exit 0]"
  `);

  // As an editor on Windows would save it.
  const folder = home.path(".config/synap/repos");
  for (const name of readdirSync(folder))
    writeFileSync(join(folder, name), `\ufeff${readFileSync(join(folder, name), "utf8").replace("\n", "\r\n")}`);
  await home.ok("repos", "forget", "--missing");
  await blog.at("src").ok("repos", "forget", ".");
  expect(await home.synap("repos", "forget", "blog")).toContain("not a registered repository");
  expect((await home.json("search", "--all", "shared", "--symbol")).results).toMatchObject([
    { repo: shop.root, path: "src/a.ts" },
  ]);
  expect((await (await agentIn(home)).call("recall", { repo: blog.root })).body).toContain(
    "not one of your repositories",
  );

  shop.git("worktree", "add", "../side");
  await home.at("side").ok("init");
  await blog.ok("init", "--no-register");
  expect((await home.json("repos")).repos).toMatchObject([{ root: shop.root }]);

  home.write({ file: "" });
  blog.env.XDG_CONFIG_HOME = home.path("file");
  expect(await blog.synap("init")).toMatch(/could not be added to your repositories.*\[exit 0\]/s);
});

describe.each(Object.keys(CLIENTS))("with %s", (kind) => {
  test("a server outside any repository follows the client's roots, and never guesses", async () => {
    const { home, repos } = await homeWith("code/my shop", "blog");
    const [shop, blog] = repos;
    mkdirSync(home.path("notes"));
    const { origin } = await serve(blog, ["mcp", "start", "--http", "--port", "0"]);
    const roots: string[] = [];
    const agents = [
      await agentIn(home, kind, roots),
      await agentAt(`${origin}/mcp`, await agentTokenOf(home), kind, roots),
    ];
    for (const { call, client } of agents) {
      expect((await client.listTools()).tools.every(({ inputSchema }) => inputSchema.properties.repo)).toBe(true);
      const within = async (folders: string[], input = {}) => {
        roots.splice(0, roots.length, ...folders);
        return (await call("search", { query: "shared", ...input })).text;
      };
      expect(await within([shop.path("src"), home.path("notes")])).toContain("shared0");
      expect(
        (await client.getPrompt({ name: "briefing", arguments: { task: "shared0" } })).messages[0].content.text,
      ).toContain("src/a.ts");
      expect(await within([blog.root])).toContain("shared1");
      expect(await within([home.path("code")])).toContain("shared0");
      expect(await within([shop.root, blog.root])).toMatch(/several repositories.\nhint: Give `repo`/);
      expect(await within([shop.root, blog.root], { repo: "my shop" })).toContain("shared0");
      expect(await within([home.path("notes")])).toMatch(/^\[synap\] not initialised.*Or give `repo`: blog, my shop/s);
    }
  });
});

test("a server that has a repository serves its worktrees, and no other", async () => {
  const { home, repos } = await homeWith("shop", "blog");
  const [shop, blog] = repos;
  shop.git("worktree", "add", "../side");
  const { address } = await serve(shop, ["mcp", "start", "--http", "--port", "0"]);
  const agents = [
    await agentIn(shop, undefined, [blog.root]),
    await agentAt(address, await agentTokenOf(home), undefined, [blog.root]),
  ];
  for (const { call, client } of agents) {
    const search = async (input = {}) => (await call("search", { query: "shared", ...input })).text;
    expect(JSON.stringify(await client.listTools())).toContain('"repo"');
    expect(await search()).toContain("shared0");
    expect(await search({ repo: home.path("side") })).toMatch(/^\[synap\] side @/);
    expect(await search({ repo: blog.root })).toContain("answers only for");
    expect(await search({ all: true })).toContain("synap repos allow");
  }
});

test("neither a reused path, lost roots nor an uninitialised project leads to another repository's memory", async () => {
  const { home, repos } = await homeWith("shop", "blog");
  const [shop, blog] = repos;
  await shop.ok("lessons", "add", "ONLY-HERE", "--yes");
  const { address, origin } = await serve(shop, ["mcp", "start", "--http", "--port", "0"]);
  const [token, side] = [await agentTokenOf(home), home.path("side")];
  const agent = await agentAt(`${origin}/mcp`, token);

  shop.git("worktree", "add", side);
  expect((await agent.call("recall", { repo: side })).text).toContain("ONLY-HERE");
  expect(await (await agentAt(address, token, undefined, [side])).header()).toMatch(/^\[synap\] side @/);
  shop.git("worktree", "remove", side);
  blog.git("worktree", "add", side);
  expect((await agent.call("recall", { repo: side })).text).not.toContain("ONLY-HERE");

  // This client fails as it lists its roots.
  const lost = await agentAt(`${origin}/mcp`, token, undefined, [undefined]);
  expect((await lost.call("recall")).body).toContain("did not say which folder");

  home.git("init", "stranger");
  const stranger = await agentIn(home.at("stranger"));
  expect((await stranger.call("recall", { repo: "shop" })).text).toMatch(
    /^\[synap\] not initialised.*`synap init` there\.$/s,
  );
});

test("`symbol --all` and `review --all` name a library's users, and nothing else crosses", async () => {
  const { repos } = await homeWith("tax", "shop");
  const [tax, shop] = repos;
  tax.commit("Publish", { "package.json": '{ "name": "tax", "main": "fee.js" }', "fee.js": fn("fee") });
  shop.write({ "due.js": "import { fee } from 'tax';\nexport const due = () => fee();\n" });
  expect(await tax.ok("symbol", "fee", "--all")).toContain(`${shop.root}/due.js:2  due`);
  expect((await tax.json("symbol", "fee", "--all")).symbols[0].callers).toEqual([
    { repo: shop.root, id: "due.js#due", path: "due.js", line: 2, certainty: "resolved" },
  ]);
  expect(await tax.ok("symbol", "fee")).not.toContain("due");

  tax.write({ "fee.js": fn("toll") });
  expect(await tax.ok("review", "--all")).toContain(`at ${shop.root}/due.js:1,2`);
  expect((await tax.json("review", "--all")).broken[0]).toMatchObject({
    repo: shop.root,
    path: "due.js",
    id: "fee.js#fee",
  });
  expect(await tax.ok("review")).not.toContain("due");
  const agent = await agentIn(tax);
  for (const [tool, input] of [
    ["review", {}],
    ["symbol", { name: "toll" }],
  ])
    expect((await agent.call(tool, { ...input, all: true })).text).not.toContain("due.js");
});

test("a tool searches only the repositories that the user has allowed, within one limit", async () => {
  const { home, repos } = await homeWith("shop", "blog", "diary");
  const [shop, blog] = repos;
  shop.write({ "src/b.ts": fn("sharedA") + fn("sharedB") });
  const { address } = await serve(shop, ["mcp", "start", "--http", "--port", "0"]);
  const agents = [await agentIn(shop), await agentAt(address, await agentTokenOf(home))];
  const searches = (input = {}) =>
    Promise.all(
      agents.map(
        async ({ call }) => (await call("search", { query: "shared", mode: "symbol", all: true, ...input })).text,
      ),
    );
  const isRefused = async () => {
    for (const text of await searches()) {
      expect(text).toMatch(/^\[synap\] main @ .*`synap repos allow <name>`/s);
      expect(text).not.toMatch(/blog|diary|shared1/);
    }
  };
  expect(await blog.synap("repos", "allow")).toMatch(/needs the user's word.*\[exit 2\]/s);
  await isRefused();

  await home.ok("repos", "allow", "blog", "--yes");
  await blog.ok("init");
  expect(await home.ok("repos")).toMatch(/blog {2}\(agents may search it\)\n.*diary\n/);
  for (const text of await searches({ limit: 2 })) {
    expect(text.match(/^ {2}src\/.*/gm)).toEqual([expect.any(String), expect.stringContaining("shared1")]);
    expect(text).toContain(`\n${blog.root}\n`);
    expect(text).toContain("More matches were left out");
    expect(text).not.toMatch(/diary|shared2/);
  }
  for (const text of await searches({ path: shop.path("src/b.ts") })) expect(text).toContain("sharedA");
  expect((await agents[0].call("symbol", { name: "shared0", all: true })).body).toContain("answers for one repository");
  await blog.ok("repos", "deny");
  await isRefused();

  // Another project takes the path.
  await blog.ok("repos", "allow", "--yes");
  rmSync(blog.path(".git"), { recursive: true });
  for (const text of await searches()) expect(text).toMatch(/blog was not searched.* and 0 others/s);
  blog.git("init", "-q");
  await blog.ok("init", "--no-register");
  await isRefused();
});
