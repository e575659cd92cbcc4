import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { basename } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { open } from "../../../dist/library.js";
import { opened, sync, syncedRepo } from "../../support/library.js";
import { agentIn } from "../../support/mcp.js";
import type { Repo } from "../../support/repo.js";

const PATHS = ["a.ts", "b.ts", "lib/c.ts", "lib/index.ts", "p.py", "pkg/q.py", "pkg/__init__.py", "tool"];
const NAMES = ["red", "green", "blue"];
const BRANCHES = ["main", "one", "two"];

/** A file that defines one name and calls, imports or re-exports another, so that edits move edges in other files. */
const source = (path: string, own: string, used: string, variant: number): string =>
  byName(path, own, used, variant) + byType(path, own, used) + byKey(path, own, used);

/** What its function returns depends on an edit that no importer sees, and so does where their calls of a method lead. */
const byType = (path: string, own: string, used: string): string =>
  path.endsWith(".py")
    ? `class Of${own}:\n    def mix(self): pass\ndef make(): return Of${own}()\nfrom pkg.q import make as other\nother().mix()\n`
    : `export class Of${own} { mix() {} }\nexport const make = () => new Of${own}();\n` +
      `import { make as other, Of${used} as Base } from "${path.includes("/") ? ".." : "."}/b";\n` +
      "other().mix();\nclass Sub extends Base { mix() {} }\n";

/** It also provides keys of its own name, and uses those of the other. */
const byKey = (path: string, own: string, used: string): string =>
  path.endsWith(".py")
    ? `from fastapi import FastAPI\napp = FastAPI()\n@app.get("/${own}/{id}")\n@bus.on("${own}.done")\n` +
      `def serve(): return os.getenv("APP_${used}"), db.execute("SELECT ${used} FROM paints")\n`
    : `process.env.APP_${own} = "1";\nexport const ask = (id) => [fetch("/${used}/" + id), bus.emit("${used}.done")];\n` +
      `db.query("CREATE TABLE paints (${own} INT)");\n`;

function byName(path: string, own: string, used: string, variant: number): string {
  // A file with no ending changes its language with its shebang.
  if (path === "tool")
    return (
      ["#!/usr/bin/env python3\n", "#!/usr/bin/env node\n", ""][variant % 3] +
      byName(variant % 3 === 1 ? "a.ts" : "p.py", own, used, variant)
    );
  if (path.endsWith(".py")) {
    const from = ["p", "pkg", "pkg.q"][variant % 3];
    return `from ${from} import ${variant < 3 ? used : "*"}\n\ndef ${own}():\n    ${used}()\n`;
  }
  const from = `${path.includes("/") ? ".." : "."}/${["a", "b", "lib", "lib/c"][variant % 4]}`;
  if (variant >= 4) return `export * from "${from}";\nexport function ${own}() {}\n`;
  return `import { ${used} as used } from "${from}";\nexport function ${own}() { used(); }\n`;
}

const path = fc.constantFrom(...PATHS);
const name = fc.constantFrom(...NAMES);
const branch = fc.constantFrom(...BRANCHES);
const git = (...words) =>
  fc.tuple(fc.constant("git"), ...words.map((it) => (typeof it === "string" ? fc.constant(it) : it)));

const step = fc.oneof(
  { weight: 8, arbitrary: fc.tuple(fc.constant("write"), path, name, name, fc.nat(5)) },
  { weight: 5, arbitrary: fc.constant(["commit"]) },
  { weight: 3, arbitrary: git("checkout", branch) },
  fc.tuple(fc.constant("delete"), path),
  git("add", path),
  git("mv", "-f", path, path),
  git("rm", "--cached", path),
  git("restore", path),
  git("commit", "-a", "--amend", "--no-edit"),
  git("checkout", "--detach", "HEAD~1"),
  git("reset", fc.constantFrom("--hard", "--soft", "--mixed"), fc.constantFrom("HEAD", "HEAD~1")),
  git("stash", fc.constantFrom("-u", "pop")),
  git(fc.constantFrom("merge", "rebase", "cherry-pick"), fc.constantFrom(...BRANCHES, "--abort")),
  git("revert", "HEAD"),
  git("update-index", fc.constantFrom("--assume-unchanged", "--no-assume-unchanged"), path),
);

function apply(repo: Repo, [action, ...args]) {
  if (action === "write") repo.write({ [args[0]]: source(...args) });
  else if (action === "delete") repo.write({ [args[0]]: null });
  else if (action === "commit") repo.commit("Work");
  // Many steps make no sense in the state that they meet. Git refuses those, as it would a user's.
  else repo.tryGit(...args);
}

function freshCopy(repo: Repo): Repo {
  const copy = repo.at("../fresh");
  rmSync(copy.root, { recursive: true, force: true });
  cpSync(repo.root, copy.root, { recursive: true, filter: (from) => ![".synap", "synap"].includes(basename(from)) });
  return copy;
}

/** Every edge from both of its ends, and a ranking. */
async function answersOf({ run }: Pick<Awaited<ReturnType<typeof opened>>, "run">) {
  const outlines = await Promise.all(PATHS.map((name) => run("symbol", { name })));
  const { files, items } = await run("context", { task: "Let Ofred.mix take a paint" });
  return { outlines, files, items };
}

test("after each Git operation or edit, a process that lasts answers as a fresh index does", {
  timeout: 600_000,
}, async () => {
  const linked = new Set();
  const property = fc.asyncProperty(fc.array(step, { minLength: 30, maxLength: 34 }), async (steps) => {
    const repo = await syncedRepo(Object.fromEntries(PATHS.map((it, n) => [it, source(it, NAMES[n % 3], "red", n)])));
    for (const other of BRANCHES.slice(1)) repo.git("branch", other);
    // Both live through every step, so that their caches are tested along with what is stored.
    const [agent, lasting] = [await agentIn(repo), await opened(repo)];
    for (const one of steps) {
      apply(repo, one);
      // The disk is a second witness, against a fault that a fresh index would share.
      const onDisk = PATHS.filter(
        (it) => existsSync(repo.path(it)) && readFileSync(repo.path(it), "utf8").includes(" red("),
      );
      const { body } = await agent.call("search", { query: "/ red\\(/", limit: 100 });
      expect([...new Set(body.match(/^[^:\n]+(?=:\d)/gm))].sort()).toEqual(onDisk.sort());

      const fresh = await open(freshCopy(repo).root, { init: true });
      expect(await answersOf(lasting)).toEqual(await answersOf(fresh).finally(fresh.close));
    }

    const fresh = freshCopy(repo);
    await sync(fresh);
    const exported = await repo.ok("export");
    expect(exported).toBe(await fresh.ok("export"));
    for (const [, noun] of exported.matchAll(/"via":"(\w+)/g)) linked.add(noun);
    await agent.client.close();
  });
  const { SYNAP_TEST_SEED = "20", SYNAP_TEST_RUNS = "1" } = process.env;
  await fc.assert(property, { seed: Number(SYNAP_TEST_SEED), numRuns: Number(SYNAP_TEST_RUNS), endOnFailure: true });
  expect([...linked]).toEqual(expect.arrayContaining(["environment", "event"]));
});
