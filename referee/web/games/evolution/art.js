// Draws the watering hole, and a creature whose size is its body and on which every trait shows.

import { svg } from "referee/lib/dom.js";
import { circle, lettering, path, picture } from "referee/lib/parts.js";

/** @import { Trait } from "referee/games/evolution/words.js" */
/** @import { Child } from "referee/lib/dom.js" */
/**
 * Where a creature's parts are. It faces right, and its trunk is an ellipse about (0, 0).
 * @typedef {{ rx: number, ry: number, ground: number, head: [number, number], hide: string }} Build
 * @typedef {Partial<Record<Trait, (build: Build) => Child>>} Features
 */

const [INK, BONE, LEAF, EARTH, FOOD] = ["#33291f", "#fff8e6", "#3f8a45", "#8a6238", "#ffd166"];
const [GRAZER, HUNTER] = ["#7fb069", "#de7247"];
const LEG = 9;

/** @type {Features} */
const BEHIND = {
  herding: ({ ground, hide }) => companions(ground, hide),
  "pack-hunting": () => [paw(-29, -13), paw(-19, -21), paw(-7, -24)],
  climbing: ({ ground }) => [
    path(`M-33 ${ground}V${ground - 42}M-33 ${ground}h62M-33 ${ground - 31}l9-7`, "none", EARTH, 4),
    circle(-31, ground - 45, 7, LEAF),
    circle(-22, ground - 42, 6, LEAF),
  ],
  "fat-tissue": ({ rx, ry, hide }) => [-0.4, 0.3].map((along) => oval(along * rx, -ry, 5.5, 6.5, hide)),
  foraging: ({ ground }) =>
    group([33, ground], path("M-7 0c-4-7 1-12 4-10 1-6 9-4 8 1 4 2 3 9 1 9z", LEAF), [
      circle(-3, -5, 1.7, "#e23b4e"),
      circle(1.5, -9, 1.7, "#e23b4e"),
      circle(3, -3, 1.7, "#e23b4e"),
    ]),
};

/** @type {Features} */
const IN_FRONT = {
  "hard-shell": ({ rx, ry }) => [
    path(`M${-rx - 2} 2a${rx + 1} ${ry + 5} 0 0 1 ${2 * rx + 1} 0z`, "#b08d57", INK, 1),
    path(`M-5 2l-2-6 3-5h7l3 5-2 6M-7-4H${2 - rx}M6-4H${rx - 3}`, "none", INK, 0.8),
  ],
  ambush: ({ ground }) =>
    [-20, -8, 4, 16].map((x) =>
      group([x, ground + 1], path("M-5 0l-3-14 6 8 2-14 3 14 6-9-3 15z", LEAF, "#24562a", 0.6)),
    ),
  burrowing: ({ ground }) =>
    group([0, ground + 1], path("M-30 0q6-13 14-9 15 5 31 0 8-4 14 9z", EARTH, INK, 0.8), [
      circle(-24, -13, 1.3, EARTH),
      circle(-29, -9, 1.6, EARTH),
    ]),
  horns: ({ head }) => group(head, path("M-3-4q-4-5-1-10 0 5 4 9zM2-5q0-6 5-9-2 5-2 10z", BONE, INK, 0.8)),
  "warning-call": ({ head }) => group(head, path("M12-2q2 3 0 6M15-5q4 6 0 12", "none", "#c62f22", 1.6)),
  fertile: ({ ground }) =>
    [-32, -21, -26.5].map((x, index) => oval(x, ground - (index === 2 ? 2 : 3.5), 3.2, 4.2, BONE)),
  scavenger: ({ ground }) =>
    group(
      [23, ground - 1],
      path(
        "M-6-1.2a2.2 2.2 0 1 0-2 1.2 2.2 2.2 0 1 0 2 1.2H6a2.2 2.2 0 1 0 2-1.2 2.2 2.2 0 1 0-2-1.2z",
        BONE,
        INK,
        0.8,
      ),
    ),
  symbiosis: ({ ry }) =>
    group(
      [-4, -ry - 5],
      path("M-1 2v3M1 2v3", "none", INK, 0.7),
      path("M-8-3l5 1q3 0 3-3 2-3 5 0l3 1-3 1q0 6-6 5-5 0-7-5z", "#3f8fd6", INK, 0.7),
      circle(3, -4.5, 0.6, INK),
    ),
  cooperation: ({ ground }) =>
    group([30, ground - 13], circle(-3, 0, 3, FOOD, INK, 0.8), path("M2 0h7M6-3l3 3-3 3", "none", INK, 1.4)),
};

/**
 * @param {Trait[]} traits
 * @param {number} body
 */
export function creature(traits, body) {
  const [rx, ry, hunts] = [12 + body, 7 + 0.7 * body, traits.includes("carnivore")];
  const ground = ry + LEG - 2;
  /** @type {Build} */
  const build = {
    rx,
    ry,
    ground,
    head: [rx + 4, traits.includes("long-neck") ? ground - 41 : -ry - 3],
    hide: hunts ? HUNTER : GRAZER,
  };
  const features = (/** @type {Features} */ layer) => traits.map((trait) => svg("g", {}, layer[trait]?.(build)));
  return picture(
    "-40 -55 80 60",
    null,
    svg("rect", { x: -40, y: -55, width: 80, height: 60, fill: hunts ? "#fbe0c8" : "#e2f0e4" }),
    path("M-40-8q20-7 40-2t40-3V5h-80z", hunts ? "#ecc596" : "#c9dfa5"),
    group([-2, -ground], features(BEHIND), animal(build), face(build, hunts), features(IN_FRONT)),
  );
}

/**
 * Each limb is drawn twice, wide in ink and then narrow in hide, so that they share one outline.
 * @param {Build} build
 */
function animal({ rx, ry, ground, head: [x, y], hide }) {
  const legs = [-0.6, -0.25, 0.3, 0.62].map((along) => `M${along * rx} 0V${ground - 1.5}`).join("");
  const tail = `M${3 - rx} -4Q${-rx - 6} 1 ${-rx - 12} -6Q${-rx - 8} 7 ${3 - rx} 4z`;
  /** @type {(colour: string, edge: number) => SVGElement[]} */
  const layer = (colour, edge) => [
    path(legs, "none", colour, 3.2 + edge),
    path(`M${rx - 5} 0Q${x - 1} -2 ${x - 1} ${y}`, "none", colour, 5.5 + edge),
    path(tail, colour, colour, edge),
    svg("ellipse", { rx: rx + edge / 2, ry: ry + edge / 2, fill: colour }),
    svg("ellipse", { cx: x + 2, cy: y, rx: 7 + edge / 2, ry: 4.8 + edge / 2, fill: colour }),
  ];
  const spots = [-0.45, 0, 0.45].map((along) => circle(along * rx, Math.abs(along) * 3 - ry / 2, 1.6, "#0002"));
  return [...layer(INK, 2), ...layer(hide, 0), ...spots];
}

/**
 * @param {Build} build
 * @param {boolean} hunts
 */
function face({ head }, hunts) {
  const mouth = hunts
    ? [path("M1 1.5l1.5 3 1.3-3 1.4 3 1.3-3 1.3 2.5L9 1z", "#fff", INK, 0.6), path("M-1-3.8l4 1.5", "none", INK, 1)]
    : path("M4 1.8q2.5 1 4.3-.3", "none", INK, 0.7);
  return group(head, circle(1, -1.3, 1.1, INK), mouth);
}

/**
 * Smaller members of the herd, further off.
 * @param {number} ground
 * @param {string} hide
 */
function companions(ground, hide) {
  const far = () => animal({ rx: 12, ry: 7, ground: 14, head: [16, -10], hide });
  const spots = [`-26 ${ground - 27}`, `-6 ${ground - 34}`];
  return spots.map((spot) => svg("g", { transform: `translate(${spot}) scale(.45)`, opacity: 0.65 }, far()));
}

/**
 * @param {number} x
 * @param {number} y
 */
function paw(x, y) {
  const toes = [
    circle(-3.4, -2.4, 1.2, INK),
    circle(-1.2, -4.4, 1.2, INK),
    circle(1.4, -4.4, 1.2, INK),
    circle(3.5, -2.4, 1.2, INK),
  ];
  return group([x, y], path("M-3 2q0-4 3-4t3 4q-3-1-6 0z", INK, INK, 0.8), toes);
}

/**
 * @param {number} cx
 * @param {number} cy
 * @param {number} rx
 * @param {number} ry
 * @param {string} fill
 */
function oval(cx, cy, rx, ry, fill) {
  return svg("ellipse", { cx, cy, rx, ry, fill, stroke: INK, "stroke-width": 1 });
}

/**
 * @param {[number, number]} origin
 * @param {Child[]} shapes
 */
function group([x, y], ...shapes) {
  return svg("g", { transform: `translate(${x} ${y})` }, ...shapes);
}

/** @param {number} tokens */
export function wateringHole(tokens) {
  const spots = Array.from({ length: Math.min(tokens, 24) }, (_, index) => {
    const [ring, angle] = index < 10 ? [1, (index * Math.PI) / 5] : [1.45, (index * Math.PI) / 7];
    return circle(32 * ring * Math.sin(angle), -14 * ring * Math.cos(angle), 3.4, FOOD, "#6b4e00", 0.8);
  });
  return picture(
    "-70 -32 140 64",
    `Watering hole: ${tokens} food`,
    path("M-66 2C-68-22-30-31 2-30 40-29 68-20 66 2 64 24 30 31-2 30-36 29-64 24-66 2z", "#c9b07c"),
    path("M-59 1C-60-18-27-26 2-26 35-26 60-17 59 1 58 20 27 26-2 26-32 26-57 20-59 1z", "#2b78b0"),
    path("M-58 14l-5-17M-55 15l-1-22M-52 17l4-14M57-10l1-17M60-8l5-14", "none", "#7fc072", 2),
    spots,
    lettering(0, 0, 17, "#fff", tokens),
  );
}
