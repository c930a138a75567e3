// Sushi Go's cards. Each dish is drawn in a box 60 wide and 44 high.

import { html, svg } from "referee/lib/dom.js";
import { circle, lettering, path, picture } from "referee/lib/parts.js";

/**
 * @typedef {"tempura" | "sashimi" | "dumpling" | "maki1" | "maki2" | "maki3" | "egg" | "salmon" | "squid" | "pudding"
 *   | "wasabi" | "chopsticks"} Card
 * @typedef {{ name: string, worth: string, colour: string, dish: () => SVGElement[] }} Face
 */

const INK = "#33262a";
const RICE = "#fffdf6";
const NORI = "#1f3a30";

/** @type {Record<Card, Face>} */
const FACES = {
  tempura: { name: "Tempura", worth: "2 → 5", colour: "#cdb8ec", dish: tempura },
  sashimi: { name: "Sashimi", worth: "3 → 10", colour: "#c4e28c", dish: sashimi },
  dumpling: { name: "Dumpling", worth: "1 3 6 10 15", colour: "#a5cdf0", dish: dumpling },
  maki1: { name: "1 maki", worth: "most 6, 3", colour: "#f29488", dish: () => roll(30, 22, 15) },
  maki2: {
    name: "2 maki",
    worth: "most 6, 3",
    colour: "#f29488",
    dish: () => [...roll(17, 22, 12), ...roll(43, 22, 12)],
  },
  maki3: {
    name: "3 maki",
    worth: "most 6, 3",
    colour: "#f29488",
    dish: () => [...roll(30, 12, 10.5), ...roll(18.5, 32, 10.5), ...roll(41.5, 32, 10.5)],
  },
  egg: { name: "Egg", worth: "1", colour: "#ffe29a", dish: () => nigiri("#ffc928", path("M25 10h10v27H25z", NORI)) },
  salmon: {
    name: "Salmon",
    worth: "2",
    colour: "#ffe29a",
    dish: () => nigiri("#fb7d4b", path("M20 14l-4 9M29 12l-4 10M38 13l-4 9M46 16l-3 7", "none", "#ffe3d1", 1.8)),
  },
  squid: {
    name: "Squid",
    worth: "3",
    colour: "#ffe29a",
    dish: () => nigiri("#ece4ff", path("M16 16l7 6m0-8l-7 9M27 13l7 8m0-8l-7 8M38 14l7 9m0-7l-7 6", "none", "#8f76c9")),
  },
  pudding: { name: "Pudding", worth: "end ±6", colour: "#f9c6d6", dish: pudding },
  wasabi: { name: "Wasabi", worth: "nigiri ×3", colour: "#ffc978", dish: wasabi },
  chopsticks: { name: "Chopsticks", worth: "take 2", colour: "#a9e6de", dish: chopsticks },
};

/** @param {Card} kind */
export function nameOf(kind) {
  return FACES[kind].name;
}

/**
 * A whole card, as it is held.
 * @param {Card} kind
 */
export function card(kind) {
  const { name, worth, colour, dish } = FACES[kind];
  const face = picture(
    "0 0 64 88",
    name,
    svg("rect", { width: 64, height: 88, rx: 6.4, fill: RICE }),
    svg("rect", { x: 2, y: 2, width: 60, height: 84, rx: 4.6, fill: colour }),
    path("M2 69h60v12.4a4.6 4.6 0 0 1-4.6 4.6H6.6A4.6 4.6 0 0 1 2 81.4z", "#ffffffa8"),
    lettering(32, 11.5, 9, INK, name),
    svg("g", { transform: "translate(2 21)" }, dish()),
    lettering(32, 77.5, worth.length > 1 ? 8.8 : 13, INK, worth),
  );
  return html("div", { class: "card" }, face);
}

/**
 * Only the dish, for a card that is shown small.
 * @param {Card} kind
 */
export function plate(kind) {
  const { name, colour, dish } = FACES[kind];
  const face = picture(
    "0 0 64 64",
    name,
    svg("rect", { width: 64, height: 64, rx: 6.4, fill: RICE }),
    svg("rect", { x: 2, y: 2, width: 60, height: 60, rx: 4.6, fill: colour }),
    svg("g", { transform: "translate(2 10)" }, dish()),
  );
  return html("div", { class: "card", title: name }, face);
}

function tempura() {
  return [
    path("M42 15l2-13 5 7 8 1-9 10z", "#ee5a44", INK),
    path(
      "M7 34q-2-7 5-8 2-5 8-4 3-5 9-4 2-6 8-5 5-4 9 1 5 4 1 9 0 6-6 7-2 6-9 5-4 5-10 3-4 4-9 1-5 1-6-5z",
      "#f6bd4f",
      INK,
    ),
    path("M15 32l3 1M23 27l2 2M27 33l3-1M33 23l2 2M39 19l2 1M37 28l2-1", "none", "#b9771b"),
  ];
}

function sashimi() {
  const slice = (/** @type {number} */ x) => [
    path(`M${x} 32l6-22q1-3 4-2l7 2q3 1 2 4l-6 21z`, "#e8465c", INK),
    path(`M${x + 7} 16l7 4m-9 3l7 4`, "none", "#ffc2c9"),
  ];
  return [path("M4 32h52q-3 8-12 8H16q-9 0-12-8z", RICE, INK), ...slice(8), ...slice(21), ...slice(34)];
}

function dumpling() {
  return [
    path("M5 31q1-8 7-11 1-7 8-7 3-6 10-4 7-2 10 4 7 0 8 7 6 3 7 11-8 7-25 7T5 31z", "#fff1d6", INK),
    path("M12 20l5 6M20 13l4 10M30 9v13M40 13l-4 10M48 20l-5 6", "none", "#b98d54"),
  ];
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
function roll(x, y, radius) {
  return [
    circle(x, y, radius, NORI),
    circle(x, y, radius * 0.76, RICE),
    circle(x - radius * 0.1, y, radius * 0.32, "#ee5a44"),
    circle(x + radius * 0.22, y + radius * 0.14, radius * 0.2, "#6dbb4a"),
  ];
}

/**
 * @param {string} colour
 * @param {SVGElement} markings
 */
function nigiri(colour, markings) {
  return [
    path("M11 22h38q4 15-7 15H18q-11 0-7-15z", RICE, INK),
    path("M5 25Q7 10 30 10t25 15q0 4-5 3-20-6-40 0-5 1-5-3z", colour, INK),
    markings,
  ];
}

function pudding() {
  return [
    path("M6 35h48q-3 6-10 6H16q-7 0-10-6z", RICE, INK),
    path("M13 35l5-19q1-4 5-4h14q4 0 5 4l5 19z", "#ffdf7e", INK),
    path("M17 20l1-4q1-4 5-4h14q4 0 5 4l1 4q-3 4-6 1-3 6-7 1-3 3-6-1-4 3-7-1z", "#96501f", INK),
    circle(30, 8, 4, "#dc2f45", INK),
  ];
}

function wasabi() {
  return [
    path("M4 35q26-10 52 0-26 11-52 0z", "#2f7a45", INK),
    path("M14 33q-4-8 5-11-2-8 7-10 4-2 4-8 9 4 8 11 7 2 5 8 7 4 3 10-16 5-32 0z", "#9ad253", INK),
    path("M19 22q8 4 16 1M27 14q5 3 11 1M22 30q12 2 21-7", "none", "#4c8c2b"),
  ];
}

function chopsticks() {
  return [
    path("M9 34q7-5 16 0l-1 6q-7-3-14 0z", "#4a78b8", INK),
    path("M5 34L50 3l3 4L6 35z", "#c8402f", INK, 1.2),
    path("M10 38l44-24 3 5-46 20z", "#c8402f", INK, 1.2),
    path("M44 8l2 3M48 18l2 3", "none", "#ffe29a", 2),
  ];
}
