import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Page } from "playwright-core";

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
export const choices = (page: Page) => page.locator(".current .choice");
export const question = (page: Page) => page.locator(".current h2").innerText();
export const said = (page: Page) => page.locator(".said").allInnerTexts();
export const titles = (page: Page) => page.locator(".cards h3").allTextContents();

/** Does something, and waits until the turn that it causes is on show. */
export async function nextTurn(page: Page, act: () => Promise<unknown>) {
  const [shown] = await page.locator(".current").elementHandles();
  await act();
  await shown?.waitForElementState("hidden");
  await page.locator(".current").waitFor();
}

export const tap = (page: Page, name: string | RegExp) => nextTurn(page, () => button(page, name).first().click());

export const tapFirstChoice = (page: Page) => nextTurn(page, () => choices(page).first().click());

export async function say(page: Page, text: string) {
  const box = page.getByRole("textbox", { name: "Your message" });
  await box.fill(text);
  await nextTurn(page, () => box.press("Enter"));
}

/** The conversation as the server has it. */
export async function storedTurn(page: Page, server: string) {
  const saved = await page.evaluate((key) => localStorage.getItem(key), `whittle:conversation:${new URL(server)}`);
  return (await fetch(new URL(`/api/conversations/${JSON.parse(saved).value.conversationId}`, server))).json();
}

/** A shop's own site, on an origin of its own. Every address serves the last page that was published. */
export function useSite() {
  let html = "";
  const server = createServer((_, response) =>
    response.setHeader("content-type", "text/html; charset=utf-8").end(html),
  );
  const site = {
    origin: "",
    publish(body: string) {
      html = `<!doctype html><html lang="en"><title>Shop</title><main><h1>Shop</h1>${body}</main></html>`;
    },
  };
  beforeAll(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    site.origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  });
  afterAll(() => void server.close().closeAllConnections());
  return site;
}
