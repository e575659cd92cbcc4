import { readFileSync, rmSync } from "node:fs";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { locate } from "../../../src/engine/workspace/location.js";
import { initialise } from "../../../src/engine/workspace/state.js";
import { Workspace } from "../../../src/engine/workspace/workspace.js";
import { marksOf, sealed } from "../../../src/knowledge/wiki/edits/seal.js";
import { writePages } from "../../../src/knowledge/wiki/files/write.js";
import { pageSetOf } from "../../../src/knowledge/wiki/page-set.js";
import { generate, materialOf } from "../../../src/knowledge/wiki/pages/render.js";
import { approveLesson, proposeLesson } from "../../../src/memory/entries/lessons/lessons.js";
import { fn, tempRepo } from "../../support/repo.js";
import { allStored, pageFile, pagePath, pagesIn, SHOP, TAX } from "./support.js";

const { SYNAP_TEST_SEED = "20", SYNAP_TEST_RUNS = "1" } = process.env;

const FILES = {
  ...SHOP,
  "src/money/index.ts": 'export { addTax as gross } from "./tax.js";\nexport * from "./format.js";\n',
  "src/cart/quote.ts":
    'import * as money from "../money/index.js";\nimport { Cart } from "./cart.js";\nexport function quote(cart: Cart) {\n  return money.gross(cart.total(0)) + money.shown(1);\n}\n',
  "src/cart/README.md": "This is where things are bought and paid for.\n",
  "src/ledger/__init__.py": "from .books import Book\n",
  "src/ledger/books.py": 'class Book:\n    """Holds entries."""\n    def add(self):\n        return self\n',
  "src/ledger/close.py":
    'from . import Book, books\n\ndef close():\n    return Book().add(), books.Book\n\nif __name__ == "__main__":\n    close()\n',
};

async function wikiOf(files) {
  const repo = tempRepo(files);
  const location = await locate(repo.root);
  await initialise(location, () => {});
  /** As a new process does, it knows only what is stored. */
  async function withSnapshot(use) {
    const workspace = new Workspace(location, () => {});
    onTestFinished(() => workspace.close());
    return use(await workspace.refresh()).finally(() => workspace.close());
  }
  const write = (signal?: AbortSignal): Promise<string[]> => withSnapshot((now) => writePages(now, signal));
  /** Each page as it is made with no card and no stamp, by asking the resolver for its users. */
  const fromNothing = () =>
    withSnapshot(async (now) => {
      const pages = [...pageSetOf(now.view).pages.values()];
      const material = await materialOf(now, pages);
      const texts = pages.map((page) => [page.name, generate(material, page)]);
      return Object.fromEntries(texts.map(([name, text]) => [name, sealed(text, marksOf(text))]));
    });
  const folder = () => Object.fromEntries(pagesIn(repo).map((name) => [name, pageFile(repo, name)]));
  const teach = (path: string, text: string) =>
    withSnapshot(async ({ memory }) => {
      const { id } = await proposeLesson(memory, {
        text,
        paths: [path],
        symbols: [],
        source: "user",
        days: 7,
        branch: null,
      });
      await approveLesson(memory, id, { text });
    });
  return { repo, teach, withSnapshot, write, fromNothing, folder };
}

test("after each change, the folder is the one that is written from nothing", async () => {
  const { repo, teach, withSnapshot, write, fromNothing, folder } = await wikiOf(FILES);
  const originals = Object.keys(FILES);
  const words = [
    ...new Set(
      Object.values(FILES)
        .join()
        .match(/[A-Za-z_]\w+/g),
    ),
  ];
  const present = () =>
    repo.git("ls-files", "-co", "--exclude-standard", "*.ts", "*.py", "*.md").split("\n").filter(Boolean);
  const pick = <T>(items: readonly T[], choice: number) => items[choice % items.length];
  const change = (file: number, edit: (text: string) => string | null) => {
    const path = pick(present(), file);
    repo.write({ [path]: edit(readFileSync(repo.path(path), "utf8")) });
    repo.git("add", "-A");
    return path;
  };
  const steps: Record<string, (a: number, b: number, c: number) => unknown> = {
    word: (file, place, choice) =>
      change(file, (text) => {
        const { 0: word, index } = pick([...text.matchAll(/\w+|$/g)], place);
        return text.slice(0, index) + pick(words, choice) + text.slice(index + word.length);
      }),
    line: (file, place) =>
      change(file, (text) =>
        text
          .split("\n")
          .toSpliced(place % 4, 1)
          .join("\n"),
      ),
    shift: (file) => change(file, (text) => `\n${text}`),
    remove: (file) => change(file, () => null),
    restore: (file) => repo.write({ [pick(originals, file)]: FILES[pick(originals, file)] }),
    rename: (file, to, name) => {
      const path = pick(present(), file);
      const next = `${pick(["src/money", "src/cart", "src/ledger", "test"], to)}/moved${name}.${path.split(".").at(-1)}`;
      repo.write({ [next]: readFileSync(repo.path(path), "utf8"), [path]: null });
      repo.git("add", "-A");
    },
    commit: (number) => repo.commit(`Change ${number}`, { "src/money/tax.ts": `${TAX}// ${number}\n` }),
    revert: (number) => {
      repo.commit(`Try ${number}`, { "src/cart/quote.ts": FILES["src/cart/quote.ts"] + fn(`tried${number}`) });
      repo.git("revert", "--no-edit", "HEAD");
    },
    lesson: (file, number) => teach(pick(present(), file), `Mind rule ${number}.`),
    prose: (file) =>
      withSnapshot(async ({ view, wiki }) => {
        const pageSet = pageSetOf(view);
        const page = pick([...pageSet.pages.values()], file);
        const text = "It serves `Cart.total`. It is like `quote`. It is beside `books.py`.";
        const about = { id: pageSet.keyOf(page), page: page.name, blobs: pageSet.blobsOf(page), model: "mock" };
        await wiki.append(() => [
          { kind: "prose", ...about, text, promptVersion: 1, isAbridged: false, createdAt: "" },
        ]);
      }),
  };
  const any = fc.noBias(fc.nat(100_000));
  const kinds = [...Object.keys(steps), "word", "word", "restore"];
  const round = fc.tuple(
    fc.shuffledSubarray(kinds, { minLength: kinds.length }),
    fc.array(fc.tuple(any, any, any), { minLength: kinds.length }),
  );
  await write();
  for (const [order, choices] of fc.sample(round, {
    seed: Number(SYNAP_TEST_SEED),
    numRuns: Number(SYNAP_TEST_RUNS),
  })) {
    repo.commit("Start again", { ...FILES, "round.txt": choices.join() });
    for (const [at, kind] of order.entries()) {
      await steps[kind](...choices[at]);
      await write();
      expect(folder(), `after step ${at}, a ${kind}`).toEqual(await fromNothing());
    }
  }
});

test("a change makes only the pages that show it, and those of the project", async () => {
  const { repo, teach, write } = await wikiOf(FILES);
  const made = async () => (await write()).filter((name) => name.includes("/"));
  await write();
  repo.write({
    "src/money/tax.ts": TAX.replace("return net * rate();", "const gross = net * rate();\n  return gross;"),
  });
  expect(await made()).toEqual(["files/src/money/tax.ts.md", "modules/src/money.md"]);

  // Only through the index does the quote reach it.
  repo.write({ "src/money/index.ts": 'export * from "./format.js";\n' });
  expect(await made()).toContain("files/src/money/tax.ts.md");
  expect(pageFile(repo, "files/src/money/tax.ts.md")).not.toContain("quote.ts");

  await teach("src/ledger/close.py", "Close the books last.");
  expect(await made()).toEqual(["modules/src/ledger.md", "files/src/ledger/close.py.md"]);
  rmSync(repo.path(pagePath("files/src/cart/cart.ts.md")));
  repo.write({ "notes.txt": "No page shows this.\n" });
  expect(await made()).toEqual(["files/src/cart/cart.ts.md"]);
});

test("a card goes when a setting or a declaration gives its imports another end", async () => {
  const tsconfig = (to: string) => JSON.stringify({ compilerOptions: { paths: { "@tax": [`./src/${to}.ts`] } } });
  const { repo, write } = await wikiOf({
    "tsconfig.json": tsconfig("a"),
    "src/a.ts": fn("tax"),
    "src/b.ts": fn("tax"),
    "src/user.ts": 'import { tax } from "@tax";\ntax();\n',
    "src/Rate.java": "package old;\npublic class Rate {}\n",
    "src/Till.java": "package shop;\npublic class Till { Rate rate; }\n",
  });
  const after = (files) => Promise.resolve(repo.write(files)).then(() => write());
  await write();
  // The second update is the first to note what the rules read.
  await after({ "src/a.ts": `\n${fn("tax")}` });
  await after({ "tsconfig.json": tsconfig("b") });
  expect(["a", "b"].map((it) => pageFile(repo, `files/src/${it}.ts.md`).includes("user.ts"))).toEqual([false, true]);
  await after({ "src/Rate.java": "package shop;\npublic class Rate {}\n" });
  expect(pageFile(repo, "files/src/Rate.java.md")).toContain("Till.java");
});

test("a pass that is ended keeps its pages, and has made the central ones first", async () => {
  const users = Array.from({ length: 110 }, (_, at) => [
    `src/user${at}.ts`,
    `import "./zenith.js";\n${fn(`use${at}`)}`,
  ]);
  const { repo, withSnapshot, write } = await wikiOf({ ...Object.fromEntries(users), "src/zenith.ts": fn("zenith") });
  const ending = new AbortController();
  const pass = withSnapshot((now) => {
    const save = now.wiki.saveAllDerived.bind(now.wiki);
    now.wiki.saveAllDerived = (values) => save(values).then(() => ending.abort());
    return writePages(now, ending.signal);
  });
  await expect(pass).rejects.toThrow(/abort/);
  expect(pagesIn(repo)).toEqual(expect.arrayContaining(["overview.md", "files/src/zenith.ts.md"]));
  const made = pagesIn(repo);
  expect((await write()).sort()).toEqual(pagesIn(repo).filter((name) => !made.includes(name)));
});

test("no card keeps the names of a file that becomes ignored", async () => {
  const secret = `import { addTax } from "./money/tax.js";\nexport const hiddenMargin = () => addTax(1);\n`;
  const { repo, write } = await wikiOf({ ...SHOP, "src/margin.ts": secret });
  await write();
  expect(allStored(repo)).toContain('["hiddenMargin"]');
  repo.write({ ".synapignore": "src/margin.ts\n" });
  await write();
  expect(allStored(repo)).not.toContain("hiddenMargin");
});
