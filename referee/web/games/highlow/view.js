// Draws highlow: each player's card and decisions, the dealer-card, and the last showdown.

import { card, chart, nameOf } from "referee/games/highlow/cards.js";
import { classes, html } from "referee/lib/dom.js";
import { counts, instruction, moveButton, place, rivals, signed, tag } from "referee/lib/parts.js";

/** @import { Card } from "referee/games/highlow/cards.js" */
/** @typedef {"keep" | "swap" | "quit" | { bid: number }} Action */
/** @typedef {{ card: Card | null, swap: "keep" | "swap" | null, bid: "quit" | { bid: number } | null }} Part */
/**
 * @typedef {object} View
 * @property {Card | null} card
 * @property {Card} dealer_card
 * @property {number} shuffles
 * @property {number} shuffle
 * @property {number} round
 * @property {number[]} order
 * @property {"swap" | "bid" | null} prompt
 * @property {number} stake
 * @property {Card[]} seen
 * @property {Action[]} allowed
 * @property {(Part & { score: number, ejected: boolean })[]} players
 * @property {{ stake: number, players: Part[], payoffs: number[] } | null} last_round
 */
/** @typedef {import("referee/lib/stage.js").Scene<View, Action>} Scene */

export const rules = [
  "Stay in with the highest or the lowest card, and you win. Aces are high, and among equal ranks clubs are lowest, then diamonds, hearts and spades.",
  "In turn, each player keeps their card or swaps it for the dealer-card. Then each quits or bids, never less than an earlier bid.",
  "The highest bid is the stake for all who stay. Each loser pays the stake, each quitter pays 2, and the winners split it all.",
  "No card comes back in the ten rounds of a shuffle. The highest score at the end wins.",
];

const ORDINALS = ["1st", "2nd", "3rd", "4th"];

/** @param {Scene} scene */
export function draw(scene) {
  const { view, seat } = scene;
  return html(
    "div",
    { class: "game highlow" },
    counts(
      ["Shuffle", `${view.shuffle} of ${view.shuffles}`],
      ["Round", `${view.round} of 10`],
      ["Stake", view.stake || "none"],
    ),
    html(
      "div",
      { class: "places" },
      rivals(scene).map((rival) => player(scene, rival)),
    ),
    html(
      "div",
      { class: "middle" },
      html("section", { class: "dealer" }, html("h3", {}, "Dealer-card"), card(view.dealer_card)),
      seat !== null && player(scene, seat),
    ),
    advice(scene),
    html(
      "div",
      { class: "memory" },
      html("section", { class: "place" }, html("h3", {}, "Last showdown"), showdown(scene)),
      html("section", { class: "place" }, html("h3", {}, "Not yet seen"), chart(view.seen, view.card)),
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function player(scene, seat) {
  const { card: held, swap, bid, score, ejected } = scene.view.players[seat];
  const turn = scene.view.order.indexOf(seat);
  const decisions = html(
    "div",
    { class: "decisions" },
    html("h3", {}, `Plays ${ORDINALS[turn]}`),
    swap && tag(swap === "keep" ? "kept" : "swapped"),
    bid &&
      (bid === "quit"
        ? tag("quit", "bad")
        : html("span", { class: "chip", role: "img", "aria-label": `bid ${bid.bid}` }, bid.bid)),
  );
  const holding = html("div", { class: classes("holding", bid === "quit" && "quit") }, card(held), decisions);
  return place(scene, seat, { score: signed(score), ejected }, turn >= 0 && holding);
}

/** @param {Scene} scene */
function showdown({ view, names }) {
  if (!view.last_round) return html("p", {}, "The first is still to come.");
  const { players, payoffs } = view.last_round;
  const columns = players.map(({ card: held, bid }, seat) =>
    html(
      "li",
      { class: classes(bid === "quit" && "quit") },
      html("bdi", { title: names[seat] }, names[seat]),
      bid && card(held),
      bid && tag(`${bid === "quit" ? "quit " : ""}${signed(payoffs[seat])}`, payoffs[seat] > 0 ? "good" : undefined),
    ),
  );
  return html("ul", { class: "showdown" }, columns);
}

/** @param {Action} action */
function label(action) {
  return typeof action === "string" ? { keep: "Keep", swap: "Swap", quit: "Quit" }[action] : `Bid ${action.bid}`;
}

/** @param {Scene} scene */
function advice(scene) {
  const { view, legal, play } = scene;
  const question =
    view.prompt === "swap" ? `Keep your card, or take the ${nameOf(view.dealer_card)}?` : "Quit for 2, or bid?";
  const duty = view.allowed.length === 1 ? label(view.allowed[0]).toLowerCase() : "bid";
  const hint = view.allowed.length < legal.length && html("small", {}, `The obligations say: ${duty}.`);
  return instruction(
    scene,
    [question, hint],
    legal.map((action) => moveButton(label(action), () => play(action))),
  );
}
