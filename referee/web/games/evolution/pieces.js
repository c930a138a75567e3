// Draws cards and species.

import { creature } from "referee/games/evolution/art.js";
import { EFFECTS, nameOf } from "referee/games/evolution/words.js";
import { classes, html } from "referee/lib/dom.js";
import { signed } from "referee/lib/parts.js";

/** @import { Trait } from "referee/games/evolution/words.js" */
/** @typedef {[food: number, trait: Trait]} Card */
/** @typedef {[label: string, value: unknown][]} SpeciesJson */
/** @typedef {{ food: number, body: number, population: number, traits: Trait[], fat: number }} Species */

/**
 * @param {SpeciesJson} pairs
 * @returns {Species}
 */
export function readSpecies(pairs) {
  const { "fat-food": fat = 0, ...rest } = Object.fromEntries(pairs);
  return /** @type {Species} */ ({ ...rest, fat });
}

/** @param {Card} card */
export function cardInWords([food, trait]) {
  return `${nameOf(trait)}, food ${signed(food)}`;
}

/**
 * @param {Card} held
 * @param {string} [use] What it is spent on.
 */
export function card(held, use) {
  const [food, trait] = held;
  const label = cardInWords(held) + (use ? `, spent on: ${use}` : "");
  return html(
    "div",
    { class: classes("card", use && "spent"), title: `${label}. ${EFFECTS[trait]}`, role: "img", "aria-label": label },
    creature([trait], 3),
    html("b", { class: classes("value", food < 0 && "drought") }, signed(food)),
    html("span", { class: "trait-name" }, nameOf(trait)),
    use && html("span", { class: "use" }, use),
  );
}

/** @param {Trait} trait */
export function traitChip(trait) {
  return html("div", { class: classes("trait", trait), title: EFFECTS[trait] }, nameOf(trait));
}

/**
 * @param {Species} species
 * @param {number} index
 */
export function speciesInWords({ food, body, population, traits, fat }, index) {
  const facts = [`population ${population}`, `${food} fed`, `body ${body}`, ...traits, fat > 0 && `${fat} fat`];
  return `species ${index}: ${facts.filter(Boolean).join(", ")}`;
}

/**
 * A species, with a token for each of its population that has eaten and an empty ring for each that has not.
 * @param {Species} species
 * @param {number} index
 * @param {HTMLElement[]} [chips] In place of its traits.
 */
export function speciesBoard(species, index, chips = species.traits.map(traitChip)) {
  const { food, body, population, traits, fat } = species;
  const mouths = Array.from({ length: population }, (_, mouth) => html("i", { class: classes(mouth < food && "fed") }));
  /** @type {(label: string, value: number | string) => HTMLElement} */
  const figure = (label, value) => html("span", {}, `${label} `, html("b", {}, value));
  return html(
    "div",
    { class: "species", role: "group", "aria-label": speciesInWords(species, index) },
    creature(traits, body),
    html("span", { class: "index" }, `#${index}`),
    html("div", { class: "mouths", title: `${food} of ${population} fed` }, mouths),
    html("div", { class: "figures" }, figure("Pop", population), figure("Body", body)),
    traits.includes("fat-tissue") && html("div", { class: "figures" }, figure("Fat", `${fat} of ${body}`)),
    chips,
  );
}
