// Draws a game that has no view of its own: its JSON as nested lists, and a button for each legal action.

import { html } from "referee/lib/dom.js";
import { instruction, moveButton, place } from "referee/lib/parts.js";

/** @import { Scene } from "referee/lib/stage.js" */

/** @param {Scene<unknown, unknown, unknown>} scene */
export function draw(scene) {
  const actions = scene.legal.map((action) => moveButton(inWords(action), () => scene.play(action)));
  const places = scene.names.map((_, seat) => place(scene, seat, { note: `seat ${seat}` }));
  return html(
    "div",
    { class: "game plain" },
    html("div", { class: "places" }, places),
    html("section", { class: "place" }, outline(scene.view)),
    instruction(scene, "Choose a move.", actions),
  );
}

/**
 * @param {unknown} value
 * @returns {value is object}
 */
function isNested(value) {
  return typeof value === "object" && value !== null;
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function inWords(value) {
  if (!isNested(value)) return String(value ?? "none");
  if (Array.isArray(value)) return `[${value.map(inWords).join(", ")}]`;
  return Object.entries(value)
    .map(([key, part]) => `${key.replaceAll("_", " ")} ${inWords(part)}`)
    .join(", ");
}

/**
 * @param {unknown} value
 * @returns {Element | string}
 */
function outline(value) {
  if (!isNested(value) || (Array.isArray(value) && !value.some(isNested))) return inWords(value);
  const rows = Object.entries(value).map(([key, part]) => [
    html("dt", {}, key.replaceAll("_", " ")),
    html("dd", {}, outline(part)),
  ]);
  return html("dl", { class: "outline" }, rows);
}
