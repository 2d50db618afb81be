import { AxeBuilder } from "@axe-core/playwright";
import { type Browser, type BrowserContext, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { describeNeeding, findProgram } from "./needs.ts";

const executablePath = findProgram("chromium", "chromium-browser", "google-chrome");

export const describeWithBrowser = describeNeeding("Chromium on the PATH", executablePath);

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

export const launchBrowser = () => chromium.launch({ executablePath });

/**
 * Call inside `describeWithBrowser`. Returns a function that opens a page as a new visitor. Pages close after each
 * test, and an uncaught error in one fails the test.
 */
export function useBrowser() {
  let browser: Browser;
  const contexts: BrowserContext[] = [];
  const errors: string[] = [];

  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterEach(async () => {
    await Promise.all(contexts.splice(0).map((context) => context.close()));
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => browser.close());

  return async (options: BrowserContextOptions = {}) => {
    // Without animation, axe and clicks never meet a half-faded element.
    const context = await browser.newContext({ ...DESKTOP, locale: "en-US", reducedMotion: "reduce", ...options });
    contexts.push(context);
    context.setDefaultTimeout(20_000);
    context.on("weberror", (failure) => errors.push(String(failure.error())));
    return context.newPage();
  };
}

/** What axe finds wrong with the page, one line for each element. */
export async function accessibilityViolations(page: Page) {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}
