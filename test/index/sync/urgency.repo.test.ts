import { expect, onTestFinished, test } from "vitest";
import { Database } from "../../../src/base/db/database.js";
import { FactsStore } from "../../../src/base/db/facts-store.js";
import { locate } from "../../../src/engine/workspace/location.js";
import { initialise } from "../../../src/engine/workspace/state.js";
import { Workspace } from "../../../src/engine/workspace/workspace.js";
import { Indexer } from "../../../src/index/sync/indexer.js";
import { fn, tempRepo } from "../../support/repo.js";

const others = (folder: string, count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`${folder}/m${n}.ts`, fn(`${folder}${n}`)]));

test("a caller with little patience has the likeliest files indexed first", async () => {
  const repo = tempRepo({
    "README.md": "# Cranes\n",
    ...others("e2e", 30),
    ...others("src", 30),
    "test/lift.ts": "liftLoad(1);\n",
    "z/lift-load.ts": fn("liftLoad"),
  });
  repo.commit("Add a hook", { "test/hook.ts": fn("hook") });
  repo.write({ "test/dirty.ts": fn("dirty") });
  const location = await locate(repo.root);
  await initialise(location, () => {});
  const workspace = new Workspace(location);
  onTestFinished(() => workspace.close());

  const { view } = await workspace.refresh({ patienceMs: 60_000, question: "who calls liftLoad?" });
  const order = [...view.files.values()].sort((a, b) => a.factsId - b.factsId).map(({ path }) => path);
  expect(order.slice(0, 4)).toEqual(["test/dirty.ts", "z/lift-load.ts", "test/lift.ts", "test/hook.ts"]);
  expect([...new Set(order.slice(4).map((path) => path.split("/")[0]))]).toEqual(["src", "e2e", "README.md"]);
});

test("a run that is under way turns to what is preferred, takes on a new edit, and leaves nothing out", async () => {
  const repo = tempRepo(others("src", 150));
  const location = await locate(repo.root);
  await initialise(location, () => {});
  const db = await Database.open(location.layout.database);
  onTestFinished(() => db.close());
  const store = new FactsStore(db);
  const indexer = new Indexer(location.repository, store, () => {});
  const blobs = repo.git("ls-files", "--stage").match(/\b[0-9a-f]{40}\b/g);
  const wanted = blobs.map((blob) => ({ blob, language: "typescript" }));
  const edited = { blob: "e".repeat(40), language: "typescript", bytes: Buffer.from(fn("edited")) };

  let asked = [];
  const parsed = await indexer.index(wanted, () => {
    if (asked.length > 0) return;
    asked = [edited, wanted.findLast((it) => !store.find(it))];
    indexer.prefer(asked);
  });
  expect(asked.map((it) => store.find(it).id)).toEqual([65, 66]);
  expect(parsed).toBe(151);
});
