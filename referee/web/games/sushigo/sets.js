// Sorts the cards on a table into the sets that score together.

/** @import { Card } from "referee/games/sushigo/cards.js" */
/** @typedef {{ cards: Card[], caption: string }} CardSet */

/** @type {Partial<Record<Card, number>>} */
const NIGIRI = { egg: 1, salmon: 2, squid: 3 };
/** @type {Partial<Record<Card, number>>} */
const ROLLS = { maki1: 1, maki2: 2, maki3: 3 };
const DUMPLINGS = [0, 1, 3, 6, 10, 15];
/** @type {Partial<Record<Card, number>>} */
const FULL_SET = { tempura: 2, sashimi: 3 };

/**
 * @param {Card[]} table In the order played, which decides what lies on wasabi.
 * @returns {CardSet[]}
 */
export function sets(table) {
  /** @type {Card[][]} */
  const piles = [];
  for (const card of table) {
    const pile = piles.find((pile) => joins(card, pile));
    if (pile) pile.push(card);
    else piles.push([card]);
  }
  return piles.map((cards) => ({ cards, caption: caption(cards) }));
}

/**
 * @param {Card} card
 * @param {Card[]} pile
 */
function joins(card, [first, ...rest]) {
  if (card in NIGIRI) return first === "wasabi" && rest.length === 0;
  if (card in ROLLS) return first in ROLLS;
  return card === first && card !== "wasabi" && rest.length + 1 !== FULL_SET[card];
}

/** @param {Card[]} cards */
function caption(cards) {
  const [first, count] = [cards[0], cards.length];
  /** @param {Partial<Record<Card, number>>} values */
  const sum = (values) => cards.reduce((total, card) => total + (values[card] ?? 0), 0);
  switch (first) {
    case "tempura":
    case "sashimi":
      return count === FULL_SET[first] ? `+${first === "tempura" ? 5 : 10}` : `${count} of ${FULL_SET[first]}`;
    case "dumpling":
      return `+${DUMPLINGS[Math.min(count, 5)]}`;
    case "wasabi":
      return count === 1 ? "×3" : `+${3 * sum(NIGIRI)}`;
    case "pudding":
      return "kept";
    case "chopsticks":
      return "take 2";
    default:
      return first in NIGIRI ? `+${sum(NIGIRI)}` : `${sum(ROLLS)} maki`;
  }
}
