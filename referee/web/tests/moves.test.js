// Makes the moves that take several steps: Ingenious's tiles, and Evolution's card actions and feedings.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, open, serve, settled } from "./support.js";

const browser = await launch();
after(() => browser.close());

async function sitDown(t, ...args) {
  const page = await open(t, browser, await serve(t, ...args));
  await page.getByLabel("Pace").selectOption("Instant");
  await settled(page);
  return page;
}

test("a tile is placed by keyboard, and earns the points that its cells showed", async (t) => {
  const page = await sitDown(t, "ingenious", "--against", "random", "--seed", "1");
  const colour = (await page.locator(".half").first().getAttribute("aria-label")).split(",")[0];
  await page.locator(".half").first().press("Enter");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.locator(".board .legal:focus").count(), 1);
  await page
    .getByRole("button", { name: `for 1 ${colour}` })
    .first()
    .press("Enter");
  const second = await page.locator(".board .legal:focus").getAttribute("aria-label");
  await page.keyboard.press("Enter");
  await page.locator(".log li").nth(1).waitFor();
  await settled(page);
  const points = (await page.locator(".own .track b").allTextContents()).reduce((sum, text) => sum + Number(text), 0);
  assert.equal(points, 1 + Number(second.match(/for (\d+)/)[1]));
});

test("card actions are built, undone and sent by keyboard", async (t) => {
  const page = await sitDown(t, "evolution", "--against", "random", "--seed", "1");
  const card = (index) => page.locator(".own .card").nth(index).press("Enter");
  const choose = (name) => page.getByRole("button", { name, exact: true }).press("Enter");
  await card(0);
  for (const [index, use] of ["new species", "species 1: add Trait", "species 0: add Body"].entries()) {
    await card(index + 1);
    await choose(use);
  }
  await choose("Undo");
  await card(3);
  await choose("species 1: add Pop");
  assert.deepEqual(await page.locator(".own .use").allTextContents(), ["Food", "New #1", "Trait #1", "Pop #1"]);
  const sent = page.waitForRequest(/move/);
  await choose("Done");
  assert.deepEqual((await sent).postDataJSON(), [0, [[1, 3]], [], [[1, 2]], []]);
});

/** Runs in the page. It fills the watering hole, spends every card, and prefers the rarer moves. */
function clickEagerly() {
  const choices = [...document.querySelectorAll(".stage .legal")];
  const words = (choice) => choice.ariaLabel ?? choice.textContent;
  const food = (choice) => Number(words(choice).match(/food \+(\d)/)?.[1] ?? 0);
  const wishes = [
    /replace(?! (carn|fat))/,
    /add Trait/,
    /^Store/,
    /^Carn|^Fat/,
    /food/,
    /new species/,
    /add Body/,
    /carnivore|fat-tissue/,
    /species \d/,
  ];
  const wished = wishes.map((wish) => choices.find((choice) => wish.test(words(choice)))).find(Boolean);
  const first = document.querySelector(".own .card.legal") && !document.querySelector(".own .use");
  (first ? choices.sort((a, b) => food(b) - food(a))[0] : (wished ?? choices[0])).click();
}

test("traits are replaced, fat is stored and prey is attacked by clicks", async (t) => {
  const page = await sitDown(t, "evolution", "--against", "grazer", "--seed", "1");
  const missing = new Set(["replacement", "fat", "attack"]);
  page.on("request", (request) => {
    const action = request.postDataJSON();
    if (action?.[4]?.length > 0) missing.delete("replacement");
    missing.delete({ 2: "fat", 3: "attack" }[action?.length]);
  });
  for (let clicks = 0; missing.size > 0; clicks++) {
    assert(clicks < 600, `no ${[...missing]} came about`);
    if (await page.locator(".result").count()) await page.getByRole("button", { name: "New game" }).click();
    else await page.evaluate(clickEagerly);
    await settled(page);
    assert.equal(await page.locator(".refusal").textContent(), "");
  }
});
