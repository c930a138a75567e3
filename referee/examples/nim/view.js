// Draws Nim. A click on a stone takes it, and all that lie after it in its heap.

import { html } from "referee/lib/dom.js";
import { instruction, pickable, place } from "referee/lib/parts.js";

/** @typedef {import("referee/lib/stage.js").Scene<{ heaps: number[] }, { heap: number, stones: number }>} Scene */

export const rules = ["Take as many stones as you like from one heap. Whoever takes the last stone wins."];

/** @param {Scene} scene */
export function draw(scene) {
  const places = scene.names.map((_, seat) => place(scene, seat, {}));
  const heaps = scene.view.heaps.map((size, heap) => {
    const stones = Array.from({ length: size }, (_, left) => stone(scene, heap, size - left));
    return html("div", { class: "heap" }, stones);
  });
  const advice = instruction(scene, "Pick the first stone to take.");
  return html("div", { class: "game" }, html("div", { class: "places" }, places), heaps, advice);
}

/**
 * @param {Scene} scene
 * @param {number} heap
 * @param {number} stones How many go with this one.
 */
function stone(scene, heap, stones) {
  const element = html("div", { class: "stone" });
  if (scene.legal.length === 0) return element;
  const label = `${stones} from heap ${heap}`;
  return pickable(element, { key: label, label }, () => scene.play({ heap, stones }));
}
