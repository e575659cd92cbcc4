import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { Database } from "../../../src/base/db/database.js";
import { findRepository } from "../../../src/base/git/repository.js";
import { readFlagged, readStatus, type Status } from "../../../src/base/git/status.js";
import { listTree } from "../../../src/base/git/tree.js";
import { filesIn, HeadTree } from "../../../src/index/sync/head-tree.js";
import { WatchedStatus } from "../../../src/index/sync/watched-status.js";
import { tempRepo } from "../../support/repo.js";

const PATHS = ["a/x", "a/b/y", "z", "out/o"];

/** `$` is a path. Most of these move HEAD or the index and touch no file. */
const COMMANDS = [
  "write $",
  "write $",
  "write $",
  "delete $",
  "add -f $",
  "add -N $",
  "rm --cached -f $",
  "reset -- $",
  "commit -m Step",
  "commit -a -m Step",
  "reset --soft other",
  "reset other",
  "reset --hard",
  "read-tree other",
  "checkout -m other",
  "checkout -m main",
  "checkout --detach",
  "stash",
  "stash pop",
  "update-index --assume-unchanged $",
  "update-index --no-assume-unchanged $",
];

/** What a random run seldom does: an edit that is hidden and then shown, and a file that leaves the index and returns. */
const OPENING = [
  "update-index --assume-unchanged z",
  "write z",
  "update-index --no-assume-unchanged z",
  "rm --cached a/x",
  "reset",
  "reset --soft other",
];

const shown = ({ branch, head, dirty }: Status) => [branch, head, dirty.map((it) => it.change + it.path).sort()];

test.skipIf(process.platform !== "linux")("a status of only what Git has moved is that of all files", async () => {
  const repo = tempRepo({ ".gitignore": "out/\n", "a/x": "1", "a/b/y": "1", z: "1" });
  repo.git("checkout", "-b", "other");
  repo.commit("Other", { "a/x": "2", "a/b/y": null, w: "2" });
  repo.git("checkout", "main");
  const repository = await findRepository(repo.root);
  const db = await Database.open(repo.path("../synap.db"));
  const trees = new HeadTree(repository, db, "");
  const watched = new WatchedStatus(repository, trees, expect.unreachable, 0);
  onTestFinished(() => {
    watched.close();
    db.close();
  });
  const read = async () => watched.read(Promise.resolve(await readFlagged(repository)));
  // Git's settings are trusted only at this age.
  await sleep(2100);
  await read().then(read);

  const step = fc.tuple(fc.constantFrom(...COMMANDS), fc.constantFrom(...PATHS));
  const steps = fc.sample(step, { seed: 5, numRuns: 50 }).map(([command, path]) => command.replace("$", path));
  for (const [at, command] of [...OPENING, ...steps].entries()) {
    const [verb, ...args] = command.split(" ");
    if (verb === "write" || verb === "delete") repo.write({ [args[0]]: verb === "write" ? `Step ${at}` : null });
    else repo.tryGit(verb, ...args);
    const [seen, whole] = await Promise.all([read(), readStatus(repository)]);
    expect(shown(seen), `${at}: ${command}`).toEqual(shown(whole));
    if (verb !== "commit" && verb !== "checkout") continue;
    const [tree, listed] = [await trees.at(whole.head), await listTree(repository, whole.head)];
    expect(new Map(tree)).toEqual(listed);
    expect(filesIn(tree, "a")).toBe([...listed.keys()].filter((path) => path.startsWith("a/")).length);
  }
});
