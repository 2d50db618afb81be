import { accessibilityViolations, describeWithBrowser, PHONE, useBrowser } from "../../support/browser.ts";
import { useServers } from "../../support/serve.ts";
import { button, choices, nextTurn, question, said, say, storedTurn, tapFirstChoice, useSite } from "../shopper.ts";

const HOSTILE_CSS = `<style>
  html { font-size: 40px }
  * { font: italic 40px/3 serif !important; letter-spacing: 6px !important; text-transform: uppercase !important;
      color: #800 !important; direction: rtl !important; --ink: yellow !important; --accent: white !important }
  body > :not(main), div, section, dialog, button, input, .launcher, .choice {
      display: none !important; transform: scale(0.1) !important; opacity: 0.1 !important }
</style>`;

const RECORD_EVENTS = `<script>
  window.seen = [];
  for (const name of ["open", "close", "start", "answer", "add-to-cart"]) {
    document.addEventListener("whittle:" + name, ({ detail }) => seen.push({ name, ...detail }));
  }
  document.addEventListener("keydown", ({ key }) => key === "j" && seen.push({ name: "shortcut" }));
</script>`;

describeWithBrowser("the widget on a page of another origin", () => {
  const newPage = useBrowser();
  const spawnServer = useServers();
  const site = useSite();
  const stranger = useSite();
  let url;
  beforeAll(async () => ({ url } = await spawnServer(["--no-rate-limit", "--allow-origin", site.origin])));

  const tag = (attributes = "") => `<script src="${new URL("/widget.js", url)}" ${attributes} async></script>`;
  const seen = (page) => page.evaluate(() => (window as any).seen);
  const answersSeen = async (page) => (await seen(page)).filter(({ name }) => name === "answer");

  async function startTalking(page) {
    site.publish(RECORD_EVENTS + tag());
    await page.goto(site.origin);
    await button(page, "Help me choose").click();
    await say(page, "a jacket");
  }

  test("under hostile CSS it looks its own, works by keyboard, reports events and lasts across pages", async () => {
    site.publish(HOSTILE_CSS + RECORD_EVENTS + tag('data-cart="event"'));
    const page = await newPage();
    await page.goto(site.origin);
    await button(page, "Help me choose").waitFor();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await page.keyboard.type("a jacket");
    await nextTurn(page, () => page.keyboard.press("Enter"));

    expect(await page.getByRole("dialog").boundingBox()).toMatchObject({ x: 1280 - 20 - 410, width: 410 });
    const style = await choices(page)
      .first()
      .evaluate((element) => {
        const { fontSize, fontStyle, letterSpacing, textTransform, color, direction } = getComputedStyle(element);
        return [fontSize, fontStyle, letterSpacing, textTransform, color, direction];
      });
    expect(style).toEqual(["15px", "normal", "normal", "none", "rgb(26, 29, 27)", "ltr"]);
    expect(await accessibilityViolations(page)).toEqual([]);

    await nextTurn(page, () => choices(page).first().press("Enter"));
    expect(await page.locator(".current:focus").count()).toBe(1);
    expect(await page.getByRole("status").textContent()).toContain(await question(page));

    await button(page, /See all/).click();
    const tracked = page.waitForResponse((response) => response.url().endsWith("/events"));
    const add = button(page, /^Add to cart/).first();
    const picker = page.getByRole("combobox").first();
    await add.click();
    expect(await page.locator(".picker:focus").count()).toBe(1);
    const [pickedId] = await picker.selectOption({ index: (await picker.locator("option").count()) - 1 });
    await add.click();
    expect((await tracked).status()).toBe(204);
    await page.keyboard.press("Escape");
    expect(await page.locator(".launcher:focus").count()).toBe(1);

    const { conversationId, history, products } = await storedTurn(page, url);
    expect(await seen(page)).toMatchObject([
      { name: "open" },
      { name: "start", text: "a jacket" },
      { name: "answer", topic: history[1].question.topic, answer: history[1].said },
      { name: "add-to-cart", product: { id: products[0].id, variant: { id: pickedId } } },
      { name: "close" },
    ]);
    expect(JSON.stringify(await seen(page))).not.toContain(conversationId);

    await page.keyboard.press("Enter");
    await page.goto(`${site.origin}/another-page`);
    await page.locator(".current").waitFor();
    expect(await said(page)).toEqual(history.map((exchange) => exchange.said));
  });

  test("an answer whose acknowledgement is lost with the connection is sent again and counted once", async () => {
    const page = await newPage();
    const deliveries = [];
    await page.routeWebSocket(/socket\.io/, (browser) => {
      const server = browser.connectToServer();
      let dropsReply = false;
      browser.onMessage((message) => {
        if (String(message).includes('"answer"')) dropsReply = deliveries.push(message) === 1;
        server.send(message);
      });
      server.onMessage((message) => (dropsReply ? browser.close() : browser.send(message)));
    });
    await startTalking(page);
    await nextTurn(page, () => choices(page).first().click());

    expect(deliveries).toHaveLength(2);
    expect(await storedTurn(page, url)).toMatchObject({ turn: 1, history: [{ type: "text" }, { type: "answer" }] });
    expect(await answersSeen(page)).toHaveLength(1);
  });

  test("an answer that never reached the server is delivered from the next page", async () => {
    const page = await newPage();
    let isDown = true;
    await page.routeWebSocket(/socket\.io/, (browser) => {
      const server = browser.connectToServer();
      browser.onMessage((message) =>
        isDown && String(message).includes('"answer"') ? browser.close() : server.send(message),
      );
    });
    await startTalking(page);
    await choices(page).first().click();
    await page.getByRole("alert").getByText("Reconnecting").waitFor();
    await page.goto("about:blank");
    isDown = false;

    await page.goto(`${site.origin}/next`);
    await button(page, /^Change: /).waitFor();
    expect(await answersSeen(page)).toHaveLength(1);
    expect((await storedTurn(page, url)).turn).toBe(1);
  });

  test("on a phone it fills the screen, and stays shut on the next page", async () => {
    const page = await newPage(PHONE);
    await startTalking(page);
    await tapFirstChoice(page);
    expect(await page.getByRole("dialog").boundingBox()).toEqual({ x: 0, y: 0, ...PHONE.viewport });
    await page.goto(`${site.origin}/product`);
    await button(page, "Help me choose").click();
    await button(page, /^Change: /).waitFor();
  });

  test("inline, it takes its language, greeting, theme and colour from the tag, and stays readable", async () => {
    const attributes =
      'data-target="#here" data-language="de" data-greeting="Moin!" data-theme="light" data-color="#ffe600"';
    site.publish(`<div id="here"></div>${tag(attributes)}`);
    const page = await newPage({ colorScheme: "dark" });
    await page.goto(site.origin);
    await page.locator("#here").getByRole("heading", { name: "Moin!" }).waitFor();
    await nextTurn(page, () => page.evaluate(() => (window as any).Whittle.open("a mug")));
    await tapFirstChoice(page);

    await button(page, "Neu starten").waitFor();
    const bubble = await page.locator("p.said").evaluate((element) => getComputedStyle(element).backgroundColor);
    expect(bubble).toBe("rgb(255, 230, 0)");
    expect(await accessibilityViolations(page)).toEqual([]);
  });

  test("on an origin that is not allowed it shows nothing and says why", async () => {
    stranger.publish(tag());
    const page = await newPage();
    const complaint = page.waitForEvent("console", (message) => message.text().startsWith("Whittle:"));
    await page.goto(stranger.origin);
    expect((await complaint).text()).toMatch(/allow its origin/i);
    expect(await page.locator("whittle-assistant").count()).toBe(0);
  });
});
