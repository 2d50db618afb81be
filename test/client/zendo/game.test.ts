import { observe } from "../../../eval/zendo/game.ts";
import { createGameServer } from "../../../eval/zendo/play/server.ts";
import { generateRule } from "../../../eval/zendo/rules/generator.ts";
import { listen } from "../../../server/api/listen.ts";
import { seeded } from "../../../server/inquiry/random.ts";
import { accessibilityViolations, describeWithBrowser, PHONE, useBrowser } from "../../support/browser.ts";

describeWithBrowser("Zendo in a browser", () => {
  const newPage = useBrowser();
  const server = createGameServer(() => seeded(1000));
  let url: string;
  beforeAll(async () => void (url = await listen(server, { host: "127.0.0.1", port: 0 })));
  afterAll(() => server.close());

  test("a player finds the secret rule by keyboard, across a reload", async () => {
    const secret = generateRule("easy", seeded(1000));
    const page = await newPage();
    const press = (name: string | RegExp, group?: string) =>
      (group ? page.getByRole("group", { name: group }) : page).getByRole("button", { name }).press("Enter");
    await page.goto(url);
    await press(/^Easy/);
    await press("Add red");
    await press("Add blue");
    await press("Small", "Size");
    await press(/^1,/, "Rests on");
    await press("7 left");
    await page
      .getByRole("region", { name: "Evidence" })
      .getByRole("img", { name: "(2) small blue, upright, stacked on 1" })
      .waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);

    await page.reload();
    for (let left = 6; left > 0; left--) {
      await press("Hint");
      await page.getByText(/would learn the most|already points/).waitFor();
      await press(`${left} left`);
      await page.getByText(`No. ${8 - left}`, { exact: true }).waitFor();
    }
    const shown = page.waitForResponse(/tests$/);
    await press("On to the tests");
    const { tests } = await (await shown).json();
    for (const [index, { scene }] of tests.entries())
      await press(observe(secret, scene).follows ? "Follows" : "Breaks", `Test ${index + 1}`);
    await press("Reveal the rule");
    const result = page.getByRole("region", { name: "Result" });
    expect(await result.textContent()).toContain(secret.text);
    expect(await result.textContent()).toContain("You, with 6 hints 8/8");
    expect(await accessibilityViolations(page)).toEqual([]);
  });

  test("on a phone, the machine finds the player's rule after an answer is taken back", async () => {
    const page = await newPage({ ...PHONE, colorScheme: "dark" });
    const tap = (name: string) => page.getByRole("button", { name }).tap();
    const evidence = page.getByRole("region", { name: "Evidence" }).getByRole("listitem");
    await page.goto(url);
    for (const name of ["I have a rule in mind", "Add red", "Add blue", "This follows my rule", "Breaks", "Take back"])
      await tap(name);
    await evidence.nth(1).waitFor({ state: "detached" });

    for (
      let count = 1;
      (await page.getByRole("heading", { level: 1 }).textContent()) !== "Is this your rule?";
      count++
    ) {
      const scene = await page.locator(".stage svg").getAttribute("aria-label");
      await tap(scene!.includes("green") ? "Breaks" : "Follows");
      await evidence.nth(count).waitFor();
    }
    expect(await page.locator(".stage").textContent()).toBe("no block is green");
    expect(await accessibilityViolations(page)).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(PHONE.viewport.width);
    await tap("That's my rule");
    await page.getByRole("heading", { name: "Found it" }).waitFor();
  });
});
