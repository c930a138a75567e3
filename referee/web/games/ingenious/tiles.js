// Draws hexagons and tiles. Each colour has a symbol of its own.

import { svg } from "referee/lib/dom.js";
import { path, picture } from "referee/lib/parts.js";

/** @typedef {keyof typeof LOOKS} Colour */

/** Symbols fit a hexagon of radius 10 about the origin. */
const LOOKS = {
  blue: { face: "#2f7fd8", ink: "#fff", symbol: "M0-5.6C2-2.6 4-.6 4 1.6A4 4 0 0 1-4 1.6C-4-.6-2-2.6 0-5.6z" },
  orange: { face: "#f28a2e", ink: "#4a2200", symbol: "M0-5.4L5 3.6H-5z" },
  yellow: { face: "#f7dc55", ink: "#574400", symbol: "M1.6-4.9A5 5 0 1 0 4.9 2.2A4.3 4.3 0 0 1 1.6-4.9z" },
  purple: { face: "#8348b8", ink: "#fff", symbol: "M0-5.8L4.2 0 0 5.8-4.2 0z" },
  red: { face: "#d63a3a", ink: "#fff", symbol: "M0 5C-8-.5-4-7 0-2.6 4-7 8-.5 0 5z" },
  green: { face: "#5cc46a", ink: "#0c3d17", symbol: "M-1.7-5h3.4v3.3H5v3.4H1.7V5h-3.4V1.7H-5v-3.4h3.3z" },
};

export const COLOURS = /** @type {Colour[]} */ (Object.keys(LOOKS));

/**
 * A hexagon about the origin, with a flat top.
 * @param {number} radius
 * @param {string} kind Its class.
 */
export function hexagon(radius, kind) {
  const corners = [0, 1, 2, 3, 4, 5].map((corner) => (corner * Math.PI) / 3);
  const points = corners.map((angle) => [Math.cos(angle), Math.sin(angle)].map((part) => (radius * part).toFixed(2)));
  return svg("polygon", { points: points.join(" "), class: kind });
}

/**
 * One half of a tile, about the origin.
 * @param {Colour} colour
 */
export function face(colour) {
  const { face, ink, symbol } = LOOKS[colour];
  return svg("g", { fill: face }, hexagon(8.4, "face"), path(symbol, ink));
}

/**
 * One half by itself, as in a hand or a score.
 * @param {Colour} colour
 * @param {string | null} label
 */
export function chip(colour, label) {
  return picture("-9 -8 18 16", label, face(colour));
}

/** @param {Colour} colour */
export function paint(colour) {
  return LOOKS[colour].face;
}
