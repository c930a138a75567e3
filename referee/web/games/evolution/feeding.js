// A feeding: one of the person's species, and then, unless it can only eat, its prey or an amount of fat.

import { readSpecies, speciesBoard, speciesInWords } from "referee/games/evolution/pieces.js";
import { moveButton, pickable } from "referee/lib/parts.js";

/** @import { Controls, Scene } from "referee/games/evolution/view.js" */
/** @typedef {false | number | number[]} Feeding A pass, an eater, [storer, tokens] or [attacker, owner, defender]. */
/** @typedef {{ eater?: number }} Meal */

/**
 * @param {Scene} scene
 * @param {number} seat
 * @returns {Controls}
 */
export function feeding({ view, names, legal, draft, play, revise }, seat) {
  const { eater } = /** @type {Meal} */ (draft ?? {});
  const all = /** @type {Feeding[]} */ (legal).flatMap((choice) => (choice === false ? [] : [[choice].flat()]));
  const optionsOf = (/** @type {number | undefined} */ species) => all.filter((option) => option[0] === species);
  const [meals, stores, attacks] = [1, 2, 3].map((size) => optionsOf(eater).filter(({ length }) => length === size));

  /** @type {(owner: number, index: number, choice: { legal: boolean, selected?: boolean }, onPick: () => void) => HTMLElement} */
  const choose = (owner, index, choice, onPick) => {
    const species = readSpecies(view.players[owner].species[index]);
    const label = `${names[owner]}'s ${speciesInWords(species, index)}`;
    return pickable(speciesBoard(species, index), { key: `${owner} ${index}`, label, ...choice }, onPick);
  };

  const own = view.players[seat].species.map((_, index) => {
    const [options, selected] = [optionsOf(index), index === eater];
    return choose(seat, index, { legal: eater === undefined && options.length > 0, selected }, () => {
      if (selected) revise();
      else if (options.some((option) => option.length > 1)) revise({ eater: index });
      else play(index);
    });
  });
  const rows = new Map([[seat, own]]);
  if (eater === undefined) {
    return { rows, words: "Pick a species to feed.", buttons: [moveButton("Feed no more", () => play(false))] };
  }

  for (const [position, owner] of attacks.length > 0 ? view.others.entries() : []) {
    const prey = view.players[owner].species.map((_, index) => {
      const open = attacks.some((attack) => attack[1] === position && attack[2] === index);
      return choose(owner, index, { legal: open }, () => play([eater, position, index]));
    });
    rows.set(owner, prey);
  }
  const buttons = [
    ...meals.map(() => moveButton("Eat", () => play(eater))),
    ...stores.map((store) => moveButton(`Store ${store[1]} fat`, () => play(store))),
    moveButton("Back", () => revise(), { quiet: true }),
  ];
  const attack = stores.length > 0 ? "Pick a species to attack, or store fat." : "Pick a species to attack.";
  return { rows, words: attacks.length > 0 ? attack : `How does species ${eater} feed?`, buttons };
}
