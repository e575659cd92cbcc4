import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

const executablePath = process.env.PATH.split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

/** `.ci/services` installs it, and there a skipped test fails. */
export const HAS_BROWSER = executablePath !== undefined;

/** One headless Chromium for a suite. A page fails its test if it throws, breaks its policy or reaches for another origin. */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
  }, 120_000);
  afterAll(() => browser?.close());

  return async (address: string) => {
    const context = await browser.newContext({ viewport: { width: 1400, height: 900 } });
    const page = await context.newPage();
    page.setDefaultTimeout(60_000);
    const problems: string[] = [];
    page.on("pageerror", (error) => problems.push(String(error)));
    page.on("dialog", (dialog) => problems.push(`dialog: ${dialog.message()}`));
    page.on("console", (it) => /Content.Security.Policy|Trusted/i.test(it.text()) && problems.push(it.text()));
    page.on("request", (it) => new URL(it.url()).origin === new URL(address).origin || problems.push(it.url()));
    onTestFinished(async () => {
      await context.close();
      expect(problems).toEqual([]);
    });
    await page.goto(address);
    return page;
  };
}
