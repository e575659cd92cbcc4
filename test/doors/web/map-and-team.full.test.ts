import { describe, expect, test } from "vitest";
import { HAS_BROWSER, useBrowser } from "../../support/browser.js";
import { agentAt } from "../../support/mcp.js";
import { eventually, indexedRepo } from "../../support/repo.js";
import { agentTokenOf, serve } from "../../support/served.js";
import { clones, SHOP, WITH_CALL, WITH_RATE, withDaemon, worktreeOf } from "../../support/team.js";

const textOf = (locator) => eventually(() => locator.allTextContents().then((all) => all.join("\n")));

const FACTORY = "ReflectiveTypeAdapterFactoryForSerializedRecords";
const JAVA = `core/src/main/java/com/example/shop/internal/${FACTORY}.java`;

describe.skipIf(!HAS_BROWSER)("in Chromium", () => {
  const browse = useBrowser();

  test("the map leads to a test's text and cuts no name, and Activity finds what was typed", async () => {
    const secret = `ghp_${"a1".repeat(18)}`;
    const repo = await indexedRepo({
      ...SHOP,
      "api/app.js":
        'import express from "express";\nconst app = express();\nfunction list() {}\napp.get("/a&lt;b", list);\n',
      "web/load.js":
        'export const load = () => fetch("/a&lt;b");\nexport const pay = (bus) => bus.emit("order.paid");\n',
      "api/mail.js": 'export const listen = (bus) => bus.on("order.paid", () => {});\n',
      "test/100%25.test.js": `import { addTax } from "../tax.js";\n${"\n".repeat(200)}verify("<b id=made>${secret}", () => addTax(1));\n`,
      [JAVA]: `class ${FACTORY} {\n  void createBoundFieldForEachDeclaredRecordComponent() {}\n  void read() {}\n}\n`,
    });
    const { address, origin } = await serve(repo);
    const page = await browse(address);
    await page.getByRole("region", { name: "Header" }).waitFor();
    await page.goto(`${origin}/map?symbol=tax.ts%23addTax`);
    const tests = page.locator(".card", { has: page.getByRole("heading", { name: "Tests" }) });
    await tests.getByRole("link").click();
    const source = page.getByRole("region", { name: "Source" });
    await textOf(source).toContain('verify("<b id=made>[redacted]", () => addTax(1));');
    expect(await page.locator("#made").count()).toBe(0);
    await eventually(() => source.evaluate((it) => it.scrollTop)).toBeGreaterThan(0);

    await page.goto(`${origin}/map`);
    await page.getByRole("link", { name: "by a route or another key" }).click();
    const keys = page.getByRole("region", { name: "Routes and links" });
    await textOf(keys).toMatch(/GET \/a&lt;blistserved atapp.js:4requested atload.js:1.*order.paid/);
    await page.getByLabel("Find a key").fill("mail");
    await page.getByRole("img", { name: "Graph of 1 key" }).waitFor();
    await keys.getByRole("link", { name: "load.js:2" }).click();
    await textOf(source).toContain("bus.emit");

    await page.goto(`${origin}/map?path=${JAVA}`);
    const parts = page.getByRole("navigation", { name: "Parts" });
    await textOf(parts.getByRole("link")).toMatch(/^ createBoundFieldForEachDeclaredRecordComponent\d/m);
    for (const width of [1400, 1010, 360]) {
      await page.setViewportSize({ width, height: 800 });
      const clipped = () =>
        [...document.querySelectorAll("main, .parts, .parts span")]
          .filter((it) => it.scrollWidth > it.clientWidth)
          .map((it) => it.textContent);
      await eventually(() => page.evaluate(clipped)).toEqual([]);
    }
    await page.getByRole("link", { name: "Text", exact: true }).click();
    await textOf(source).toContain("void read() {}");

    const agent = await agentAt(`${origin}/mcp`, await agentTokenOf(repo));
    const text = String.raw`Open "C:\Größe\a%20b"`;
    for (const it of [text, "Something else"]) await agent.call("remember", { kind: "lesson", text: it });
    await page.goto(`${origin}/activity`);
    const deliveries = page.getByRole("navigation", { name: "Deliveries" }).getByRole("link");
    await eventually(() => deliveries.count()).toBe(2);
    await page.getByLabel("Filter").fill(text);
    await eventually(() => deliveries.count()).toBe(1);
    await page.reload();
    await textOf(deliveries).toContain(text);
    expect(await page.getByLabel("Filter").inputValue()).toBe(text);
  });

  test("Team is live only with a daemon, shows a new break, and links to the files that are on this machine", async () => {
    const { members } = await clones(SHOP, "ada", "bo");
    const [ada, bo] = members;
    const quotes = worktreeOf(ada, "quotes");
    ada.write(WITH_RATE);
    quotes.write({ ...WITH_CALL, "cart.ts": null });
    bo.write({ "far.ts": WITH_CALL["quote.ts"] });
    for (const it of [bo, ada]) await it.ok("team", "join");
    // Outside a repository, `run` starts no daemon.
    const page = await browse((await serve(ada.at(".."))).address);
    const [main, label] = [page.getByRole("main"), page.locator(".live")];
    await page.getByRole("navigation", { name: "Screens" }).getByText("Team").click();
    await textOf(label).toBe("No daemon");
    await textOf(main).toMatch(/No daemon runs for this repository.*They use it atfar.ts:4/s);
    await textOf(main.getByRole("link")).toBe("quote.ts:4\nquote.ts");

    const card = page.locator(".card", { hasText: "with quotes" });
    await card.getByLabel("What was agreed").fill("Rates lands first.");
    await card.getByRole("button", { name: "Resolve" }).click();
    await textOf(card).toContain("Agreed: Rates lands first.");
    await withDaemon(ada);
    await textOf(label).toBe("Live");
    quotes.write({ "refund.ts": WITH_CALL["quote.ts"].replace("quote", "refund") });
    await textOf(card).toContain("This break is new since decision D1.");

    // One that sorts first does not slide in above those that are there.
    worktreeOf(ada, "aaa").write(WITH_CALL);
    await textOf(page.locator(".steady .note")).toBe("with bo on bo-work\nwith quotes\nwith aaa");

    await card.getByRole("link", { name: "refund.ts:4" }).click();
    await textOf(page.getByRole("region", { name: "Source" })).toContain("export function refund()");
    await textOf(page.getByRole("banner")).toContain("quotes");
  });
});
