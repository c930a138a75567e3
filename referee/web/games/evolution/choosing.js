// Card actions, made one card at a time: first the food card, then any card and what it is spent on.

import { card, cardInWords, readSpecies, speciesBoard, traitChip } from "referee/games/evolution/pieces.js";
import { EFFECTS, nameOf } from "referee/games/evolution/words.js";
import { html } from "referee/lib/dom.js";
import { moveButton, pickable } from "referee/lib/parts.js";

/** @import { Card, Species } from "referee/games/evolution/pieces.js" */
/** @import { Controls, Scene } from "referee/games/evolution/view.js" */
/** @import { Trait } from "referee/games/evolution/words.js" */
/**
 * @typedef {[food: number, populations: number[][], bodies: number[][], founded: number[][], replaced: number[][]]}
 *   CardActions
 * @typedef {{ actions?: CardActions, held?: number, before?: Plan }} Plan What is decided, and the card in play.
 */
/**
 * @typedef {(actions: CardActions, card: number) => unknown} Change
 * @typedef {(change: Change) => (() => void) | null} Spend Makes a click's handler, if a card is in play.
 */

const [POPULATIONS, BODIES, FOUNDED, REPLACED] = /** @type {const} */ ([1, 2, 3, 4]);
const [MAX_SIZE, MAX_TRAITS] = [7, 3];

/**
 * What each spent card is for, by its place in the hand.
 * @param {CardActions | null | undefined} actions
 * @param {number} existing How many species the player had.
 * @returns {Map<number, string>}
 */
export function uses(actions, existing) {
  const spent = new Map();
  if (!actions) return spent;
  const [food, populations, bodies, founded, replaced] = actions;
  spent.set(food, "Food");
  populations.forEach(([species, paid]) => spent.set(paid, `Pop #${species}`));
  bodies.forEach(([species, paid]) => spent.set(paid, `Body #${species}`));
  replaced.forEach(([species, , paid]) => spent.set(paid, `Trait #${species}`));
  for (const [offset, [paid, ...traits]] of founded.entries()) {
    spent.set(paid, `New #${existing + offset}`);
    traits.forEach((trait) => spent.set(trait, `Trait #${existing + offset}`));
  }
  return spent;
}

/**
 * The row as the actions will leave it.
 * @param {Species[]} row
 * @param {Card[]} hand
 * @param {CardActions | undefined} actions
 */
function planned(row, hand, actions) {
  if (!actions) return row;
  const [, populations, bodies, founded, replaced] = actions;
  const born = founded.map(([, ...cards]) => cards.map((index) => hand[index][1]));
  const next = structuredClone([
    ...row,
    ...born.map((traits) => ({ food: 0, body: 0, population: 1, traits, fat: 0 })),
  ]);
  for (const [species, slot, index] of replaced) {
    if (next[species].traits[slot] === "fat-tissue") next[species].fat = 0;
    next[species].traits[slot] = hand[index][1];
  }
  populations.forEach(([species]) => next[species].population++);
  bodies.forEach(([species]) => next[species].body++);
  return next;
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @returns {Controls}
 */
export function choosing({ view: { hand, players }, draft, play, revise }, seat) {
  const plan = /** @type {Plan} */ (draft ?? {});
  const { actions, held, before } = plan;
  const old = players[seat].species.map(readSpecies);
  const [row, spent] = [planned(old, hand, actions), uses(actions, old.length)];

  const cards = hand.map((one, index) => {
    if (spent.has(index)) return card(one, spent.get(index));
    const selected = index === held;
    const choice = { key: `card ${index}`, label: cardInWords(one), legal: held === undefined, selected };
    return pickable(card(one), choice, () => {
      if (actions) revise({ ...plan, held: selected ? undefined : index });
      else revise({ actions: [index, [], [], [], []], before: plan });
    });
  });
  /** @type {Spend} */
  const spend = (change) => {
    if (!actions || held === undefined) return null;
    return () => {
      const next = structuredClone(actions);
      change(next, held);
      revise({ actions: next, before: { actions, before } });
    };
  };
  const trait = held === undefined ? null : hand[held][1];
  const offers = row.map((species, index) => offer(species, index, index - old.length, trait, spend));
  const found = spend((next, paid) => next[FOUNDED].push([paid]));
  const vacancy = option(html("div", { class: "vacancy" }, "New species"), "new species", found);
  const controls = { cards, rows: new Map([[seat, [...offers, vacancy]]]) };

  if (!actions)
    return { ...controls, words: "Pick your food card. Its number goes to the watering hole.", buttons: [] };
  if (trait) {
    const words = ["Pick what to spend it on. ", html("b", {}, `${nameOf(trait)}: `), EFFECTS[trait]];
    return { ...controls, words, buttons: [moveButton("Back", () => revise({ actions, before }), { quiet: true })] };
  }
  const words = spent.size < hand.length ? "Pick a card to spend, or keep the rest." : "Every card is spent.";
  const undo = moveButton("Undo", () => revise(before), { quiet: true });
  return { ...controls, words, buttons: [undo, moveButton("Done", () => play(actions))] };
}

/**
 * A way to spend a card. It stays in view while it cannot be picked, so that the hand does not move about.
 * @param {HTMLElement} element
 * @param {string} label
 * @param {(() => void) | null | false} onPick
 */
function option(element, label, onPick) {
  element.classList.add("option");
  return onPick ? pickable(element, { key: label, label }, onPick) : element;
}

/**
 * A species, with each way to spend a card on it.
 * @param {Species} species
 * @param {number} index
 * @param {number} founding Its place among this turn's new species; negative for an old one.
 * @param {Trait | null} trait That of the card in play.
 * @param {Spend} spend
 */
function offer(species, index, founding, trait, spend) {
  const fits = trait !== null && !species.traits.includes(trait);
  const chips = species.traits.map((present, slot) => {
    const replace = fits && founding < 0 && spend((next, paid) => next[REPLACED].push([index, slot, paid]));
    const chip = option(traitChip(present), `species ${index}: replace ${present} with ${trait}`, replace);
    if (replace) chip.prepend("⇄");
    return chip;
  });
  /** @type {(words: string, allowed: boolean, change: Change) => HTMLElement} */
  const addition = (words, allowed, change) =>
    option(
      html("div", { class: "addition" }, `+ ${words}`),
      `species ${index}: add ${words}`,
      allowed && spend(change),
    );
  if (founding >= 0 && chips.length < MAX_TRAITS) {
    chips.push(addition("Trait", fits, (next, paid) => next[FOUNDED][founding].push(paid)));
  }
  const growth = html(
    "div",
    { class: "growth" },
    addition("Pop", species.population < MAX_SIZE, (next, paid) => next[POPULATIONS].push([index, paid])),
    addition("Body", species.body < MAX_SIZE, (next, paid) => next[BODIES].push([index, paid])),
  );
  return speciesBoard(species, index, [growth, ...chips]);
}
