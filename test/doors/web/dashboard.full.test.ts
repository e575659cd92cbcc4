import { describe, expect, test } from "vitest";
import { SHOP, TAX } from "../../knowledge/wiki/support.js";
import { HAS_BROWSER, useBrowser } from "../../support/browser.js";
import { conversationIn } from "../../support/hook.js";
import { agentAt } from "../../support/mcp.js";
import { mockProvider } from "../../support/provider.js";
import { eventually, fn, indexedRepo, tempRepo } from "../../support/repo.js";
import { agentTokenOf, serve } from "../../support/served.js";
import * as team from "../../support/team.js";
import { CACHE } from "../hooks/shop.js";

const textOf = (locator) => eventually(() => locator.allTextContents().then((all) => all.join("\n")));
const open = (page, screen: string) => page.getByRole("navigation", { name: "Screens" }).getByText(screen).click();
const press = (page, name: string) => page.getByRole("button", { name, exact: true }).click();

describe.skipIf(!HAS_BROWSER)("in Chromium", () => {
  const browse = useBrowser();

  test("Team shows a collision as it arises, and what is agreed there reaches the other worktree", async () => {
    const repo = await indexedRepo(team.SHOP);
    const page = await browse((await serve(repo)).address);
    await open(page, "Team");
    await textOf(page.getByRole("main")).toContain("Nobody else has work in progress");

    const rates = team.worktreeOf(repo, "rates");
    rates.write(team.WITH_RATE);
    await rates.ok("checkpoint", "create", "--doing", "<img src=x onerror=alert(1)>");
    repo.write(team.WITH_CALL);
    await textOf(page.getByRole("main")).toMatch(
      /with rates.*addTax\(net: number, rate: number\).*quote\.ts:4.*<img src=x/s,
    );
    await press(page, "Noise");
    await eventually(() => repo.header()).not.toContain("collision");
    await page.getByLabel("What was agreed").fill("Rates lands first.");
    await press(page, "Resolve");
    await textOf(page.getByRole("main")).toContain("Agreed: Rates lands first.");
    expect(await rates.ok("decisions", "list")).toContain("Rates lands first.");
  });

  test("a correction's ban is seen before it is approved, its violation is a change, and a rejection can be undone", async () => {
    const repo = await indexedRepo({ "tax.ts": "console.log('<img src=x>');\n" });
    const chat = conversationIn(repo);
    await chat.edit("cart.ts", fn("total"));
    await chat.prompt("Never use console.log in this repo.");
    const page = await browse((await serve(repo)).address);
    const main = () => textOf(page.getByRole("main"));
    await open(page, "Memory");
    await main().toMatch(/Its words suggest a ban.*matches 1 line.*tax.ts:1 console.log\('<img src=x>'\)/s);
    await press(page, "Reject");
    await main().toContain("[erased]");
    await press(page, "Undo");
    await press(page, "Add this ban");
    await page.getByRole("button", { name: "Remove" }).waitFor();
    await page.getByLabel("What to forbid").fill("(");
    await press(page, "Forbid");
    await main().toContain("unterminated group");
    await press(page, "Approve");
    await main().toContain("fired 0 times");
    await open(page, "Now");
    await main().toContain("Nothing was caught. A hook last told");
    const pushed = await chat.edit("cart.ts", `${fn("total")}console.log(2);\n`);
    const tiles = () => textOf(page.getByRole("navigation", { name: "Catches" }));
    await tiles().toMatch(/Violations caught 1 .*Mended by the agent 0 of 1/);
    await page.getByRole("link", { name: "what was sent" }).click();
    await textOf(page.getByRole("region", { name: "What the agent got" })).toBe(pushed);
    await open(page, "Memory");
    await page.getByRole("link", { name: "Checks" }).click();
    await main().toMatch(/New uses of console.*enforced.*current change.*cart.ts:2.*hooks caught.*told/s);
    await open(page, "Changes");
    await main().toContain("cart.ts:2 violates lesson L1: Never use console.log");
    await open(page, "Now");
    await chat.edit("cart.ts", fn("total"));
    await tiles().toContain("Mended by the agent 1 of 1");

    await chat.edit("<img src=x>.ts", CACHE);
    repo.write({ "<img src=x>.ts": null });
    await open(page, "Memory");
    await page.getByRole("link", { name: "Discarded" }).click();
    await main().toMatch(/Discarded attempts.*<img src=x>\.tswritten on main/s);
  });

  test("the demo's topics are a graph whose pages lead to their sources, and a note is approved beside its diff", async () => {
    const repo = tempRepo().at("..", "demo");
    await repo.at("..").ok("demo", "--keep", "demo");
    await repo.ok("remember", "note", "<b>Rates</b> are fractions.");
    const page = await browse((await serve(repo)).address);
    await open(page, "Wiki");
    await page.getByRole("link", { name: "Graph of topics" }).click();
    await page.getByRole("img", { name: "Topics and their links" }).waitFor();
    await textOf(page.getByRole("main")).toContain("4 pages");
    await page.getByRole("navigation", { name: "Pages" }).getByText("Token lifetime").click();
    await page.locator("article").getByRole("link", { name: "Caching" }).first().click();
    await textOf(page.locator("article")).toContain("not seen by the other Workers");
    await page.locator("article").getByRole("link", { name: /^V/ }).click();
    await textOf(page.getByRole("main")).toMatch(/untrusted.*eight workers that share no memory/s);

    await page.getByRole("link", { name: "Notes" }).click();
    await textOf(page.locator(".diff .added")).toContain("<b>Rates</b> are fractions.");
    await press(page, "Approve");
    await eventually(() => repo.ok("recall", "fractions")).toContain("note N1");
  });

  test("a lesson approved on the page is in the next MCP response, which Activity then shows", async () => {
    const repo = await indexedRepo(SHOP);
    const { address, origin } = await serve(repo);
    const agent = await agentAt(`${origin}/mcp`, await agentTokenOf(repo));
    const page = await browse(address);
    await open(page, "Memory");
    await textOf(page.getByRole("main")).toContain("No lessons yet");
    expect(page.url()).not.toContain("code=");

    repo.commit("Round the tax", { "src/money/tax.ts": TAX.replace("net * rate()", "Math.round(net * rate())") });
    repo.git("revert", "HEAD");
    await textOf(page.locator(".diff .added")).toContain("Math.round(net * rate())");
    await page.getByLabel("Reason").fill("Cents were lost.");
    await press(page, "Approve");
    await textOf(page.getByRole("main")).toContain("Agents are told this.");
    expect(await agent.header()).toMatch(/lesson L1 .*Round the tax.*Why: Cents were lost\./);

    await press(page, "Edit");
    await page.getByLabel("Wording").fill("Round at the till.");
    await press(page, "Save as pending");
    await textOf(page.locator("blockquote")).toBe("Round at the till.");
    expect(await agent.header()).not.toContain("lesson L1");
    await press(page, "Reject");
    await eventually(() => repo.lessons()).toMatchObject([{ status: "rejected", text: "Round at the till." }]);

    await page.getByRole("link", { name: "Checkpoints" }).click();
    await page.getByLabel("What you are doing").fill("Moving the till");
    await page.keyboard.press("Enter");
    await textOf(page.locator(".notes")).toContain("Moving the till");

    await open(page, "Activity");
    const got = page.getByRole("region", { name: "What the agent got" });
    const { text } = await agent.call("symbol", { name: "addTax" });
    expect(text).toContain("Moving the till");
    await textOf(got).toBe(text);
    const pushed = await conversationIn(repo).start();
    await textOf(got).toBe(pushed);
    await textOf(page.getByRole("navigation", { name: "Deliveries" })).toMatch(/^push claude SessionStart.*\d+ tokens/);
  });

  test("the page follows a branch switch and an edit, and says when Synap is gone", async () => {
    const repo = await indexedRepo(SHOP);
    repo.git("checkout", "-b", "refunds");
    repo.commit("Add refunds", { "src/money/refund.ts": fn("refundOrder") });
    repo.git("checkout", "main");
    const server = await serve(repo);
    const page = await browse(server.address);
    const [header, pack] = ["Header", "Pack"].map((name) => page.getByRole("region", { name }));
    await page.getByLabel("Task").fill("refundOrder fails");
    await textOf(header).toBe(await repo.header());
    await textOf(pack).toMatch(/^\[synap\] main @/);

    repo.git("checkout", "refunds");
    await textOf(header).toMatch(/^\[synap\] refunds @/);
    await textOf(pack).toBe((await repo.json("context", "refundOrder fails")).text);
    await textOf(page.locator(".scores li").first()).toMatch(/^src\/money\/refund.ts \d/);
    await page.reload();
    await textOf(pack).toContain("refundOrder");
    await open(page, "Now");
    await eventually(() => page.getByLabel("Task").inputValue()).toBe("");
    await page.goBack();
    await eventually(() => page.getByLabel("Task").inputValue()).toBe("refundOrder fails");

    await open(page, "Changes");
    await textOf(page.getByRole("main")).toContain("Nothing has changed");
    repo.write({ "src/money/tax.ts": TAX.replace("net: number", "net: number, land: string") });
    await textOf(page.getByRole("main")).toMatch(/Broken sites3.*src\/cart\/cart.ts:11.*test\/tax.test.ts/s);
    await textOf(page.locator(".diff .added")).toContain("land: string");

    server.child.kill();
    await textOf(page.getByRole("alert")).toContain("Synap is not answering");
    await server.ended;
    const again = await serve(repo, ["run", "--port", server.port]);
    await textOf(page.getByRole("heading")).toBe("Open the address that Synap printed");
    await page.goto(again.address);
    await textOf(header).toContain("1 dirty");
  });

  test("hostile names, messages, pages and lessons stay text", async () => {
    const tag = '<img src=x onerror="alert(1)">';
    const path = `src/${tag}#?%.ts`;
    const source = `/** <script>alert(2)</script> [go](javascript:alert(3)) */\nexport function trap() {\n  return "${"</pre>"}<b id=made>";\n}\n`;
    const repo = await indexedRepo({ ...SHOP, [path]: source });
    repo.commit(`${tag} <script>alert(4)</script>`, { [path]: source.replace("return", "throw") });
    repo.git("revert", "HEAD");
    repo.git("checkout", "-b", "<svg/onload=alert(5)>");
    repo.write({ [path]: `${source}// ${tag}\n` });
    await repo.ok("decisions", "add", tag, "--reason", tag);
    await repo.ok("wiki", "list");
    const edit = `${tag}\n\n[run](javascript:alert(6)) ![pixel](https://example.test/p.png) <a id=made href=x>\n\n## Uses`;
    repo.write({ ".synap/wiki/overview.md": `${edit}\n` });
    const { address, origin } = await serve(repo);
    await (await agentAt(`${origin}/mcp`, await agentTokenOf(repo))).call("symbol", { name: path });

    const page = await browse(address);
    const main = page.getByRole("main");
    const shows = async (text: string) => {
      await textOf(main).toContain(text);
      expect(
        await page.locator('#root :is(script, #made, [onerror], [onload], [href^="javascript"]), main img').count(),
      ).toBe(0);
    };
    await shows(path);
    await textOf(page.getByRole("banner")).toContain("<svg/onload=alert(5)>");
    for (const [screen, text] of [
      ["Activity", path],
      ["Changes", `// ${tag}`],
      ["Memory", "<script>alert(4)</script>"],
      ["Wiki", "![pixel]"],
    ]) {
      await open(page, screen);
      await shows(text);
    }
    await page.getByLabel("Find a page").fill("onerror");
    await page.getByRole("link", { name: path, exact: true }).first().click();
    await shows("<script>alert(2)</script> [go](javascript:alert(3))");
    await main.getByRole("link", { name: "trap" }).click();
    await shows("</pre><b id=made>");
    await page.goto(`${origin}/memory?kind=decisions`);
    await shows(`Because: ${tag}`);
  });

  test("by keyboard, the map leads from modules to a symbol, and search does too", async () => {
    const repo = await indexedRepo(SHOP);
    const page = await browse((await serve(repo)).address);
    await page.getByRole("region", { name: "Header" }).waitFor();
    await page.keyboard.press("3");
    const parts = page.getByRole("navigation", { name: "Parts" });
    for (const name of ["money/", "tax.ts", "addTax"]) await parts.getByRole("link", { name }).press("Enter");
    const card = (title: string) => page.locator(".card", { has: page.getByRole("heading", { name: title }) });
    await textOf(page.getByRole("region", { name: "Source" })).toContain("return net * rate();");
    await textOf(card("Callers")).toContain("Cart.total");
    await textOf(card("Tests")).toContain("test/tax.test.ts");

    await page.keyboard.press("/");
    await page.keyboard.type("cart total");
    await page.keyboard.press("Enter");
    await textOf(page.getByRole("region", { name: "Source" })).toContain("- discount");
    expect(new URL(page.url()).searchParams.get("symbol")).toBe("src/cart/cart.ts#Cart.total");

    // A lone node stands in the middle of the canvas, above its label.
    await page.goto(new URL("/map?path=src/cart", page.url()).href);
    const canvas = page.getByRole("img", { name: "Graph of 1 part" });
    await canvas.locator("canvas").first().waitFor();
    await canvas.click();
    await textOf(parts).toContain("Cart.total");

    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await press(page, "Dark theme");
    await page.reload();
    await page.getByRole("button", { name: "Light theme" }).waitFor();
    expect(await background()).not.toBe(light);
  });

  test("the wiki has diagrams and backlinks, usage has charts, and another repository shares nothing", async () => {
    const repo = await indexedRepo(SHOP);
    const provider = await mockProvider();
    const paying = repo.at(".");
    Object.assign(paying.env, provider.env);
    await paying.ok("wiki", "build", "--yes");
    await repo.ok("lessons", "add", "ONLY-HERE", "--yes");
    const other = repo.at("../other");
    repo.git("init", "-b", "trunk", other.root);
    await other.ok("init");

    const { address } = await serve(repo);
    const page = await browse(address);
    const main = page.getByRole("main");
    await open(page, "Wiki");
    await page.getByRole("navigation", { name: "Pages" }).getByText("Architecture").click();
    await textOf(page.getByRole("img", { name: "Diagram" }).locator("text")).toBe("src/money/\nsrc/cart/");
    await main.getByRole("article").getByRole("link", { name: "src/money/" }).first().click();
    await main.getByRole("article").getByRole("link", { name: "tax.ts" }).first().click();
    await textOf(page.locator(".card", { hasText: "Backlinks" })).toMatch(/src\/cart\/cart.ts.*test\/tax.test.ts/);

    await open(page, "Usage");
    const { inputTokens } = await repo.json("usage", "show");
    await textOf(page.locator("canvas tr:last-child")).toContain(`In ${inputTokens.toLocaleString("en-US")}`);

    await open(page, "Now");
    await textOf(main).toContain("ONLY-HERE");
    await page.getByLabel("Repository").selectOption({ label: "other" });
    await textOf(main).toContain("[synap] trunk · no commits yet");
    for (const [screen, advice] of [
      ["Activity", "synap install"],
      ["Map", "Nothing to draw"],
      ["Memory", "write your own"],
      ["Usage", "synap setup"],
    ]) {
      await open(page, screen);
      await textOf(main).toContain(advice);
    }

    const stranger = await browse(address);
    await textOf(stranger.getByRole("alert")).toContain("This address has been used");
  });
});
