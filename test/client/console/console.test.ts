import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { accessibilityViolations, describeWithBrowser, PHONE, useBrowser } from "../../support/browser.ts";
import { ADMIN_TOKEN, useFolders, useServers } from "../../support/serve.ts";
import { button, choices, question, say, tapFirstChoice, titles, useSite } from "../shopper.ts";

const MARKUP = "<img src=x onerror=alert(1)>";

const teapots = ["Red", "Green", "Blue"].flatMap((colour) =>
  ["Porcelain", "Glass", "Iron", "Clay"].map((material, index) => ({
    id: `${colour}-${material}`,
    title: `${colour} ${material} Teapot`,
    category: "Teapots",
    price: 20 + 15 * index,
    currency: "EUR",
    attributes: { colour, material },
    url: `https://shop.example/${colour}-${material}`,
  })),
);
const file = (name, products) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(products.map((product) => JSON.stringify(product)).join("\n")),
});

describeWithBrowser("the console", () => {
  const newPage = useBrowser();
  const spawnServer = useServers();
  const site = useSite();
  const newFolder = useFolders();
  let url;
  beforeAll(async () => {
    const catalog = join(newFolder(), "first.jsonl");
    writeFileSync(catalog, file("", teapots.slice(1)).buffer);
    ({ url } = await spawnServer(["--no-rate-limit", "--catalog", catalog]));
  });

  const link = (page, name) => page.getByRole("link", { name, exact: true });
  const post = (path, body) =>
    fetch(new URL(path, url), {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });

  async function signIn(options = {}) {
    const page = await newPage(options);
    await page.goto(new URL(`/console#token=${ADMIN_TOKEN}`, url).href);
    return page;
  }
  async function upload(page, products) {
    await page.getByLabel("Upload an export").setInputFiles(file("teapots.jsonl", products));
    await page.getByText("Imported.").waitFor();
  }
  async function openShop(query) {
    const shopper = await newPage();
    await shopper.goto(url);
    await say(shopper, query);
    return shopper;
  }

  test("it is closed without the right token", async () => {
    const page = await newPage();
    await page.goto(new URL("/console", url).href);
    await page.getByLabel("Token").fill("a-wrong-token");
    await button(page, "Sign in").click();
    await page.getByText("That token is not this server’s.").waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);

    await page.getByLabel("Token").fill(ADMIN_TOKEN);
    await button(page, "Sign in").click();
    await page.getByText("first.jsonl").waitFor();
    await button(page, "Sign out").click();
    await page.reload();
    await page.getByLabel("Token").waitFor();
  });

  test("a merchant goes from an upload to a script tag that works on their site", async () => {
    const page = await signIn({ permissions: ["clipboard-read", "clipboard-write"] });
    await page.getByLabel("Upload an export").setInputFiles(file("empty.jsonl", []));
    await page.locator(".outcome.error").waitFor();
    expect(page.url()).not.toContain(ADMIN_TOKEN);

    await upload(page, [...teapots, { id: "untitled" }]);
    expect(await page.locator(".figures dd").allInnerTexts()).toEqual(["12", "0", "0", "1"]);
    await page.getByText("line 13").waitFor();
    await say(page, "a teapot");
    expect((await titles(page))[0]).toContain("Teapot");

    await page.getByLabel("Greeting").fill("Tea time?");
    await page.locator(".preview").getByText("Tea time?").waitFor();
    await button(page, "Save appearance").click();
    await page.getByText("Saved").waitFor();
    await page.getByLabel("Site that may show").fill(`${site.origin}/some/page`);
    await button(page, "Allow").click();
    await button(page, `Remove ${site.origin}`).waitFor();
    await button(page, "Copy the tag").click();
    await page.getByText("Copied").waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);

    site.publish(await page.evaluate(() => navigator.clipboard.readText()));
    await page.goto(site.origin);
    await button(page, "Help me choose").click();
    await page.getByRole("heading", { name: "Tea time?" }).waitFor();
    await say(page, "a green glass teapot");
    expect((await titles(page))[0]).toBe("Green Glass Teapot");
  });

  test("a reworded question reaches shoppers, and a hidden one does not", async () => {
    const page = await signIn({ colorScheme: "dark" });
    const shopper = await openShop("a teapot");
    const asked = await question(shopper);
    const askedAfresh = async () =>
      (await (await post("/api/conversations", { message: "a teapot" })).json()).question.text;

    await link(page, "Questions").click();
    await button(page, `Reword: ${asked}`).click();
    await page.getByLabel("Your wording").fill("What takes your fancy?");
    await button(page, "Save").click();
    await button(page, "Reword: What takes your fancy?").waitFor();
    expect(await askedAfresh()).toBe("What takes your fancy?");
    expect(await accessibilityViolations(page)).toEqual([]);

    await page.getByRole("switch", { name: "Ask: What takes your fancy?" }).click();
    await page.getByRole("switch", { checked: false }).waitFor();
    expect([asked, "What takes your fancy?"]).not.toContain(await askedAfresh());
  });

  test("on a phone, a conversation shows in the results, can be replayed and can be deleted", async () => {
    const page = await signIn(PHONE);
    const shopper = await openShop("one teapot please");
    const choice = await choices(shopper).first().innerText();
    await tapFirstChoice(shopper);
    await shopper.context().route("https://shop.example/**", (route) => route.fulfill({ body: "" }));
    const tracked = shopper.waitForResponse((response) => response.url().endsWith("/events"));
    await shopper
      .getByRole("link", { name: /^View product/ })
      .first()
      .click();
    await tracked;

    await link(page, "Results").click();
    await page.getByRole("row", { name: "1 1 0" }).first().waitFor();
    expect(await page.locator(".figures dd").nth(1).innerText()).toMatch(/^1 /);
    expect(await accessibilityViolations(page)).toEqual([]);

    await link(page, "Conversations").click();
    await page.getByText(/deleted \d+ days after its last turn/).waitFor();
    await link(page, "one teapot please").waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);
    await link(page, "one teapot please").click();
    await page.getByRole("heading", { name: `Answered “${choice}”` }).waitFor();
    expect(await page.locator(".bars").nth(1).innerText()).toMatch(/Asked\s+\d\.\d\d bits/);
    expect(await accessibilityViolations(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);

    page.once("dialog", (dialog) => dialog.accept());
    await button(page, "Delete conversation").click();
    await page.getByRole("table").or(page.getByText("No conversations yet.")).waitFor();
    expect(await link(page, "one teapot please").count()).toBe(0);

    await shopper.getByRole("textbox").fill("in red");
    await shopper.keyboard.press("Enter");
    await shopper.getByText("That conversation has ended.").waitFor();
    await shopper.waitForFunction(() => document.querySelector("input").value === "in red");
  });

  test("markup and script links stay text for the shopper and the merchant", async () => {
    const page = await signIn();
    const script = "javascript:alert(1)";
    await upload(
      page,
      teapots.map((each) => ({
        ...each,
        title: `${each.title} ${MARKUP}`,
        url: script,
        cartUrl: script,
        image: script,
      })),
    );
    const shopper = await openShop(`teapot ${MARKUP}`);
    const activeContent = (each) => each.locator('img, [href^="javascript"]').count();
    expect(await shopper.locator(".said").innerText()).toBe(`teapot ${MARKUP}`);
    expect((await titles(shopper))[0]).toContain("Teapot");
    expect(await activeContent(shopper)).toBe(0);

    await link(page, "Conversations").click();
    await link(page, `teapot ${MARKUP}`).click();
    await page.getByRole("heading", { name: `Typed “teapot ${MARKUP}”` }).waitFor();
    expect(await activeContent(page)).toBe(0);
  });

  test("what the shop does not sell is listed as unmet demand and can be exported", async () => {
    await post("/api/conversations", { message: "a trampoline" });
    const page = await signIn();
    await link(page, "Unmet demand").click();
    await page.getByRole("row", { name: /trampoline/ }).waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);
    const download = page.waitForEvent("download");
    await button(page, "Export CSV").click();
    const cells = parse(readFileSync(await (await download).path()), { bom: true }).flat();
    expect(cells).toContain("trampoline");
  });
});
