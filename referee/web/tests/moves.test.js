// Makes the moves that take several steps: Ingenious's tiles, and Evolution's card actions and feedings.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, settled, sitDown } from "./support.js";

const browser = await launch();
after(() => browser.close());

test("a tile is placed by keyboard, and earns the points that its cells showed", async (t) => {
  const page = await sitDown(t, browser, ["ingenious", "--against", "random", "--seed", "1"]);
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

/** Picks a card of the hand by its place, and anything else by its name. */
async function press(page, ...choices) {
  for (const choice of choices) {
    const named = () => page.getByRole("button", { name: choice });
    await (typeof choice === "number" ? page.locator(".own .card").nth(choice) : named()).press("Enter");
  }
}

/** The action that the last of these choices sends, and that the referee accepts. */
async function move(page, ...choices) {
  const answered = page.waitForResponse(/move/);
  await press(page, ...choices);
  const response = await answered;
  await settled(page);
  assert.equal(await page.locator(".refusal").textContent(), "");
  return response.request().postDataJSON();
}

test("a carnivore is built, attacks and has its trait replaced, by keyboard", async (t) => {
  const page = await sitDown(t, browser, ["evolution", "--against", "grazer", "--seed", "2"]);
  await press(page, 3, 2, "new species", 1, "1: add Trait", 0, "0: add Pop", "Undo", 0, "1: add Body");
  assert.deepEqual(await page.locator(".own .use").allTextContents(), ["Body #1", "Trait #1", "New #1", "Food"]);
  assert.deepEqual(await move(page, "Done"), [3, [], [[1, 0]], [[2, 1]], []]);

  await press(page, "Human's species 1");
  assert.equal(await page.locator(".species.legal").count(), 2);
  assert.deepEqual(await move(page, "grazer#2's species 0"), [1, 1, 0]);
  await page.getByText("Human's species 1 attacks grazer#2's species 0").waitFor();

  const replacing = [4, 0, "replace carnivore with fat-tissue", 1, "0: add Pop", "Done"];
  assert.deepEqual(await move(page, ...replacing), [4, [[0, 1]], [], [], [[1, 0, 0]]]);
});

test("a species with fat tissue is asked whether it eats or stores", async (t) => {
  const page = await sitDown(t, browser, ["evolution", "--against", "grazer", "--seed", "3"]);
  await move(page, 3, 1, "new species", 0, "1: add Trait", 2, "1: add Body", "Done");
  await press(page, "Human's species 1");
  assert.deepEqual(await page.locator(".instruction button").allTextContents(), ["Eat", "Store 1 fat", "Back"]);
  assert.deepEqual(await move(page, "Store 1 fat"), [1, 1]);
  await page.getByText("Fat 1 of 1").waitFor();
});
