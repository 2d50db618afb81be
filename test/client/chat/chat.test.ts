import { accessibilityViolations, describeWithBrowser, PHONE, useBrowser } from "../../support/browser.ts";
import { useServers } from "../../support/serve.ts";
import { button, choices, nextTurn, question, said, say, storedTurn, tap, tapFirstChoice, titles } from "../shopper.ts";

describeWithBrowser("the chat page on the demo shop", () => {
  const newPage = useBrowser();
  const spawnServer = useServers();
  let url;
  beforeAll(async () => ({ url } = await spawnServer(["--no-rate-limit"])));

  async function visit(options = {}) {
    const page = await newPage(options);
    await page.goto(url);
    return page;
  }
  const field = async (page) => Number(await page.locator(".field strong").innerText());

  test("a whole conversation narrows the field to a pick, and a reload resumes it", async () => {
    const page = await visit();
    await page.getByRole("heading", { name: "What are you looking for?" }).waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);
    await say(page, "a jacket");
    const atFirst = await field(page);
    await tapFirstChoice(page);

    const view = async () => [await said(page), await question(page), await titles(page)];
    const before = await view();
    await page.reload();
    await page.locator(".current").waitFor();
    expect(await view()).toEqual(before);
    expect(await accessibilityViolations(page)).toEqual([]);

    while (await choices(page).count()) await tapFirstChoice(page);
    expect(await field(page)).toBeLessThan(atFirst);
    const { products, question: last } = await storedTurn(page, url);
    expect(last).toBeNull();
    expect(await page.locator(".current h3").innerText()).toBe(products[0].title);
    expect(await titles(page)).toEqual(products.map(({ title }) => title));

    await button(page, "Start over").click();
    await page.reload();
    await page.getByRole("heading", { name: "What are you looking for?" }).waitFor();
  });

  test("a shopper picks several options, changes that answer, turns a product down and undoes it", async () => {
    const page = await visit({ reducedMotion: "no-preference" });
    await tap(page, /Ask me questions/);
    const { question: asked } = await storedTurn(page, url);
    const ids = asked.options.map(({ id }) => id);
    await button(page, "Why this question?").click();
    await page.getByText(asked.why).waitFor();

    await button(page, "Pick several").click();
    await choices(page).nth(0).click();
    await choices(page).nth(1).click();
    await tap(page, "Continue");
    expect((await storedTurn(page, url)).history).toMatchObject([{ optionIds: [ids[0], ids[1]] }]);

    await button(page, /^Change: /).click();
    await page.locator(".editor .choice").first().click();
    await tap(page, "Continue");
    expect((await storedTurn(page, url)).history).toMatchObject([{ optionIds: [ids[1]] }]);

    const [leader] = await titles(page);
    await tap(page, `Not this one: ${leader}`);
    expect(await titles(page)).not.toContain(leader);
    await tap(page, "Undo");
    expect((await titles(page))[0]).toBe(leader);
  });

  test("on a dark phone, a wish that nothing meets can be dropped, a chip removed, and the leaders compared", async () => {
    const page = await visit({ ...PHONE, colorScheme: "dark" });
    await say(page, "a jacket under $2");
    await page.locator(".notice").waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);
    await tap(page, /^Drop .*\$2/);
    expect(await page.locator(".notice").count()).toBe(0);

    await say(page, "under $150");
    await tap(page, /^Remove: .*150/);
    expect(await page.locator(".chips").innerText()).not.toContain("150");

    await button(page, /See all/).click();
    const leaders = (await titles(page)).slice(0, 3);
    await button(page, "Compare").click();
    expect(await page.locator(".comparison thead th").allTextContents()).toEqual(leaders);
    expect(await accessibilityViolations(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });

  test("a second tab follows the first, and a double click is one answer", async () => {
    const page = await visit();
    await tap(page, /Ask me questions/);
    const other = await page.context().newPage();
    await nextTurn(other, () => other.goto(url));
    await nextTurn(other, () => tapFirstChoice(page));
    expect(await said(other)).toEqual(await said(page));

    await choices(page).first().hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await say(page, "under $100");
    expect((await storedTurn(page, url)).history.map(({ type }) => type)).toEqual(["answer", "text"]);
  });
});
