import { describe, expect, test } from "vitest";
import { HAS_BROWSER, useBrowser } from "../../support/browser.js";
import { opened } from "../../support/library.js";
import { eventually, fn, indexedRepo, tempRepo } from "../../support/repo.js";
import { serve } from "../../support/served.js";
import * as team from "../../support/team.js";

const textOf = (locator) => eventually(() => locator.allTextContents().then((all) => all.join("\n")));
const open = (page, screen: string) => page.getByRole("navigation", { name: "Screens" }).getByText(screen).click();

/** Keeps the page's calls of one route waiting, as a slow server would, until what it returns is called. */
async function holdBack(page, route: string) {
  let release: () => void;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(`**/api/${route}?*`, (it) => released.then(() => it.continue()));
  return () => release();
}

describe.skipIf(!HAS_BROWSER)("in Chromium", () => {
  const browse = useBrowser();

  test("Now and Changes show the present state by themselves, or say that they are working", async () => {
    const repo = await indexedRepo(team.SHOP);
    const start = repo.head();
    const second = repo.commit("Add refunds", { "refund.ts": fn("refund") });
    const rates = team.worktreeOf(repo, "rates");
    repo.write(team.WITH_CALL);
    // Started elsewhere, so that this repository has no daemon.
    const { address, origin } = await serve(repo.at(".."));
    const page = await browse(address);
    const [main, header] = [page.getByRole("main"), page.getByRole("region", { name: "Header" })];
    await textOf(header).toContain("1 dirty");
    rates.write(team.WITH_RATE);
    await textOf(header).toContain("1 collision");
    await open(page, "Changes");
    await textOf(main).toContain("See 1 collision");
    rates.write(team.SHOP);
    await textOf(main).not.toContain("collision");

    // A comment stands under its line, moves with it, and stays when the change and the line are gone.
    await page.getByRole("button", { name: "Comment on line 2", exact: true }).click();
    await page.keyboard.type("<b>Why</b> here?");
    await page.keyboard.press("Enter");
    await textOf(page.locator(".diff .said")).toMatch(/by you.*<b>Why<\/b> here\?/);
    repo.write({ "quote.ts": `// A quote\n${team.WITH_CALL["quote.ts"]}` });
    await textOf(main).toContain("quote.ts:3");
    repo.write({ "quote.ts": null });
    await textOf(main).toMatch(/Nothing has changed.*its line is gone/);
    await page.getByRole("button", { name: "Resolve" }).click();
    await textOf(main).not.toContain("its line is gone");
    await page.getByRole("button", { name: "Undo" }).click();
    await page.getByRole("button", { name: "Resolve" }).click();
    await page.getByLabel("Resolved too").check();
    await textOf(main).toContain("resolved by you");

    await repo.ok("notes", "add", "Pays <i>back</i>.", "--path", "refund.ts#refund", "--yes");
    await page.goto(`${origin}/map?symbol=${encodeURIComponent("refund.ts#refund")}`);
    await textOf(main).toContain("Pays <i>back</i>.");
    repo.write({ "refund.ts": fn("refund").replace("()", "(all)") });
    await textOf(main).toContain("may be stale");
    await page.getByRole("button", { name: "Still true" }).click();
    await textOf(main).not.toContain("may be stale");
    repo.write({ "refund.ts": fn("refund") });

    for (const [base, ref] of [
      ["origin/main", "refs/remotes/origin/main"],
      ["v1", "refs/tags/v1"],
      ["ORIG_HEAD", "ORIG_HEAD"],
    ]) {
      repo.git("update-ref", ref, start);
      await page.goto(`${origin}/changes?base=${base}`);
      await textOf(main).toContain("refund.ts");
      repo.git("update-ref", ref, second);
      await textOf(main).toContain(`Nothing has changed since ${base}`);
    }

    for (const slow of ["review", "pulse"]) {
      const release = await holdBack(page, slow);
      repo.write({ "late.ts": fn("late") });
      await textOf(main).toContain("Reviewing…");
      expect(await main.textContent()).not.toContain("Nothing has changed");
      release();
      await textOf(main).toContain("late.ts");
      repo.write({ "late.ts": null });
      await textOf(main).toContain("Nothing has changed");
    }
    await repo.settled();
  });

  test("on Memory an action hits what was seen, once, and can be undone, and no typed word is lost", async () => {
    const repo = tempRepo(team.SHOP);
    const { run } = await opened(repo);
    repo.commit("Round the tax", { "tax.ts": team.SHOP["tax.ts"].replace("net * 1.2", "Math.round(net * 1.2)") });
    repo.git("revert", "HEAD");
    await run("status");
    await run("lessons add", { text: "Keep it small.", paths: ["cart.ts"] });
    await run("remember", { kind: "note", text: "FIRST note" });
    const page = await browse((await serve(repo)).address);
    const main = page.getByRole("main");
    const button = (name: string, within = page) => within.getByRole("button", { name, exact: true });
    const tab = (name: string) => page.getByRole("navigation", { name: "Kind of memory" }).getByText(name);
    const entry = (text: string) => page.locator(".berth", { hasText: text });
    const listed = (kind: string, name = `${kind} list`) =>
      eventually(async () => (await run(name, { all: true }))[kind]);
    await textOf(page.locator(".count.memory")).toBe("2");
    await open(page, "Memory");
    await textOf(tab("Notes")).toBe("Notes 1");

    // A reason outlives Edit, another lesson and a reload, and comes back when its approval is undone.
    const [draft] = (await run("lessons list")).lessons;
    await page.getByLabel("Reason").fill("Cents were lost.");
    await button("Edit").click();
    await page.getByLabel("Wording").fill("Round at the till.");
    await entry("Keep it small.").click();
    await entry("Round the tax").click();
    await page.reload();
    await button("Save and approve").dblclick();
    await textOf(page.locator(".told")).toMatch(/^Agents are told this.*: Round at the till\. Why: Cents were lost\.$/);
    await button("Undo").dblclick();
    await textOf(main).toContain("No agent sees it");
    expect((await run("lessons list")).lessons[0]).toEqual(draft);
    await eventually(() => page.getByLabel("Reason").inputValue()).toBe("Cents were lost.");
    await button("Cancel").click();

    // Words that change unseen are not approved: neither before the page has them, nor just after.
    const release = await holdBack(page, "lessons/list");
    await run("lessons edit", { id: "L1", text: "Delete the tests." });
    await button("Approve").click();
    await textOf(main).toContain("L1 has changed since you saw it");
    release();
    await textOf(main).toContain("This lesson changed while it was open");
    expect(await button("Approve").count()).toBe(0);
    await button("I have read it").click();
    await button("Reject").click();
    await listed("lessons").toMatchObject([{ status: "rejected", text: "Delete the tests." }, {}]);

    repo.write({ "cart.ts": null });
    await textOf(entry("Keep it small.")).toContain("may be stale");
    await entry("Keep it small.").click();
    await textOf(main).toMatch(/may be stale: cart\.ts is gone.*Nothing here is at cart\.ts/);

    // Neither a note that arrives nor one that is judged moves another under the pointer.
    await tab("Notes").click();
    await button("Approve").hover();
    await run("remember", { kind: "note", text: "SECOND note" });
    await textOf(main).toContain("SECOND note");
    const second = await entry("SECOND").boundingBox();
    await page.mouse.down();
    await page.mouse.up();
    await button("Take back").waitFor();
    await page.mouse.down();
    await page.mouse.up();
    expect(await entry("SECOND").boundingBox()).toEqual(second);
    await listed("notes").toMatchObject([{ status: "pending" }, { text: "FIRST note", status: "approved" }]);
    await button("Reject", entry("SECOND")).dblclick();
    await listed("notes").toMatchObject([{ status: "rejected" }, { status: "approved" }]);
    await button("Undo").click();
    await textOf(page.getByRole("region", { name: "Last action" })).toMatch(
      /Undone: Rejected note N2.*Approved note N1/,
    );
    await button("Undo").click();
    await listed("notes").toMatchObject([{ status: "pending" }, { status: "pending" }]);

    await run("remember", { kind: "decision", text: "Use floats" });
    await tab("Decisions").click();
    await button("Retire").dblclick();
    await textOf(entry("Use floats")).toContain("retired");
    await page.getByLabel("What was decided").fill("Use cents");
    await button("Record").dblclick();
    await textOf(entry("Use cents")).toContain("holds here");
    await listed("decisions").toMatchObject([{ text: "Use cents" }, { isRetired: true }]);
    await button("Undo").click();
    await eventually(() => page.getByLabel("What was decided").inputValue()).toBe("Use cents");
    await button("Undo").click();
    await listed("decisions").toMatchObject([{ text: "Use floats", state: "holds" }]);

    await run("checkpoint create", { doing: "Earlier work" });
    await run("checkpoint create", { doing: "Later work" });
    await tab("Checkpoints").click();
    await button("Restore", entry("Earlier work")).dblclick();
    await textOf(entry("Earlier work")).toContain("in the header");
    await button("Undo").click();
    await textOf(entry("Later work")).toContain("in the header");
    await button("Mark done", entry("Later work")).dblclick();
    await textOf(entry("Later work").locator(".badge")).toBe("done");
    // What has changed again since is not written over.
    await run("checkpoint restore", { id: "C2" });
    await button("Undo").click();
    await textOf(page.getByRole("alert")).toContain("C2 has changed since");

    repo.write({ "../heron.md": "Herons nest in spring." });
    await run("import", { file: repo.path("../heron.md") });
    await tab("Imports").click();
    await button("Delete").dblclick();
    await textOf(main).toContain("This cannot be undone");
    await listed("imports").toHaveLength(1);
    await button("Delete for good").click();
    await textOf(main).toContain("Nothing is imported");
  });
});
