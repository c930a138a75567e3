// Card actions, made one card at a time: first the food card, then any card and what it is spent on.

import { card, cardInWords, readSpecies, speciesBoard, traitChip } from "referee/games/evolution/pieces.js";
import { EFFECTS, nameOf } from "referee/games/evolution/words.js";
import { html } from "referee/lib/dom.js";
import { moveButton, pickable } from "referee/lib/parts.js";

/** @import { Card, Species } from "referee/games/evolution/pieces.js" */
/** @import { Controls, Scene } from "referee/games/evolution/view.js" */
/**
 * @typedef {[food: number, populations: number[][], bodies: number[][], founded: number[][], replaced: number[][]]}
 *   CardActions
 * @typedef {{ actions?: CardActions, held?: number, before?: Plan }} Plan What is decided, and the card in play.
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
  const controls = { cards, rows: new Map([[seat, row.map((species, index) => speciesBoard(species, index))]]) };

  if (!actions)
    return { ...controls, words: "Pick your food card. Its number goes to the watering hole.", buttons: [] };
  if (held === undefined) {
    const words = spent.size < hand.length ? "Pick a card to spend, or keep the rest." : "Every card is spent.";
    const undo = moveButton("Undo", () => revise(before), { quiet: true });
    return { ...controls, words, buttons: [undo, moveButton("Done", () => play(actions))] };
  }

  const [trait, settled] = [hand[held][1], { ...plan, held: undefined }];
  /** @type {Spend} */
  const spend = (change) => () => {
    const next = structuredClone(actions);
    change(next, held);
    revise({ actions: next, before: settled });
  };
  const offers = row.map((species, index) => offer(species, index, index - old.length, hand[held], spend));
  const found = spend((next, paid) => next[FOUNDED].push([paid]));
  const vacancy = pickable(
    html("div", { class: "vacancy" }, "New species"),
    { key: "new", label: "New species" },
    found,
  );
  return {
    cards,
    rows: new Map([[seat, [...offers, vacancy]]]),
    words: ["Pick what to spend it on. ", html("b", {}, `${nameOf(trait)}: `), EFFECTS[trait]],
    buttons: [moveButton("Back", () => revise(settled), { quiet: true })],
  };
}

/** @typedef {(change: (actions: CardActions, card: number) => unknown) => () => void} Spend */

/**
 * A species, with each way to spend the held card on it.
 * @param {Species} species
 * @param {number} index
 * @param {number} founding Its place among this turn's new species; negative for an old one.
 * @param {Card} held
 * @param {Spend} spend
 */
function offer(species, index, founding, [, trait], spend) {
  const fits = !species.traits.includes(trait);
  /** @type {(element: HTMLElement, label: string, change: Parameters<Spend>[0]) => HTMLElement} */
  const option = (element, label, change) => {
    const whole = `species ${index}: ${label}`;
    return pickable(element, { key: whole, label: whole }, spend(change));
  };
  const chip = (/** @type {string} */ words) => html("div", { class: "trait option" }, words);

  const traits = species.traits.map((present, slot) => {
    if (!fits || founding >= 0) return traitChip(present);
    const label = `replace ${present} with ${trait}`;
    return option(chip(`⇄ ${nameOf(present)}`), label, (next, paid) => next[REPLACED].push([index, slot, paid]));
  });
  const additions = [
    fits &&
      founding >= 0 &&
      traits.length < MAX_TRAITS &&
      option(chip(`+ ${nameOf(trait)}`), `add ${trait}`, (next, paid) => next[FOUNDED][founding].push(paid)),
    species.population < MAX_SIZE &&
      option(chip("+1 Pop"), "add 1 population", (next, paid) => next[POPULATIONS].push([index, paid])),
    species.body < MAX_SIZE && option(chip("+1 Body"), "add 1 body", (next, paid) => next[BODIES].push([index, paid])),
  ];
  return speciesBoard(species, index, [...traits, ...additions.filter((addition) => addition !== false)]);
}
