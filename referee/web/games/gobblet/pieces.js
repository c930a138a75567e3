// Gobblet's pieces, each in a box 100 wide and high.

import { svg } from "referee/lib/dom.js";
import { circle, lettering, path } from "referee/lib/parts.js";

/** @typedef {{ color: "white" | "black", size: number }} Piece */

const WOODS = {
  white: { top: "#fff8e6", side: "#ecd9ae", edge: "#6b4f25", ink: "#3a2a12" },
  black: { top: "#4b4142", side: "#272122", edge: "#0d0a0a", ink: "#fff8e6" },
};

/** @param {Piece} piece */
export function nameOf({ color, size }) {
  return `${color} ${size}`;
}

/**
 * An upturned cup, with its size on top.
 * @param {Piece} piece
 */
export function cup({ color, size }) {
  const { top, side, edge, ink } = WOODS[color];
  const [rx, height] = [8 + 6.5 * size, 8 + 6.5 * size];
  const [ry, y] = [rx * 0.58, 48 - height / 2];
  const rim = `a${rx} ${ry} 0 0 0 ${2 * rx} 0`;
  return svg(
    "g",
    { class: "cup" },
    svg("ellipse", { cx: 52, cy: y + height + 2, rx: rx + 2, ry: ry + 1, fill: "#0003" }),
    path(`M${50 - rx} ${y}v${height}${rim}v${-height}z`, side, edge),
    path(`M${50 - rx} ${y + height * 0.7}${rim}`, "none", "#8a6a3a99", 1.2),
    svg("ellipse", { cx: 50, cy: y, rx, ry, fill: top, stroke: edge, "stroke-width": 1.5 }),
    lettering(50, y, 10 + 3 * size, ink, size),
  );
}

/**
 * The pieces under the top one, small, up the left edge.
 * @param {Piece[]} pile From the bottom.
 */
export function covered(pile) {
  return pile.slice(0, -1).flatMap(({ color, size }, index) => {
    const [{ top, edge, ink }, y] = [WOODS[color], 88 - 18 * index];
    return [circle(11, y, 8.5, top, edge, 1), lettering(11, y, 12, ink, size)];
  });
}
