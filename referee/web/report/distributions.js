// Each player's scores, as histograms over one scale.

import { svg } from "referee/lib/dom.js";
import { Scale, cell, count, number, section, sheet, small } from "referee/report/parts.js";
import { nameCell, playerRow, report } from "referee/report/players.js";

const { lowest, width, count: bins } = report.bins;
/** A whole score stands in the middle of its unit. */
const scale = new Scale(lowest - 0.5, lowest + width * bins - 0.5);
const HEIGHT = report.players.length > 8 ? 40 : 68;
const FLOOR = HEIGHT - 11;
/** Among a few scores, such as loss, draw and win, a shape says little, so bars are comparable between players. */
const FEW = bins <= 5;

export function distributions() {
  const rows = report.players.flatMap(({ scores, mean_score }, index) => {
    if (!scores) return [];
    const [least, lower, median, upper, most] = scores.quartiles;
    const label = `Half of the scores are from ${number(lower)} to ${number(upper)}`;
    const box = [
      svg("line", { x1: scale.at(lower), x2: scale.at(upper), y1: FLOOR + 5, y2: FLOOR + 5, class: "whisker" }),
      svg("circle", { cx: scale.at(median), cy: FLOOR + 5, r: 3.5, class: "dot" }),
    ];
    return playerRow(
      index,
      nameCell(index),
      cell(scale.strip(label, HEIGHT, bars(scores.counts), box)),
      cell(number(median)),
      cell(number(mean_score, 1)),
      cell(small(`${number(least)} to ${number(most)}`)),
    );
  });
  const explanation =
    `How often each player made each score${FEW ? "" : ", with its tallest bar at full height"}. ` +
    "The line beneath spans the middle half of its games, and the dot is the median.";
  /** @type {Parameters<typeof sheet>[1]} */
  const columns = [["Player", "words"], [scale.axis(number), "chart"], "Median", "Mean", "Range"];
  return section("scores", "Scores", explanation, sheet("Scores", columns, rows));
}

/** @param {number[]} counts */
function bars(counts) {
  const tallest = FEW ? counts.reduce((sum, games) => sum + games) : Math.max(...counts);
  return counts.flatMap((games, bin) => {
    if (games === 0) return [];
    const [first, height] = [lowest + bin * width, Math.max(1, ((FLOOR - 4) * games) / tallest)];
    const scores = width === 1 ? number(first) : `${number(first)} to ${number(first + width - 1)}`;
    const shape = { x: scale.at(first - 0.5 + width * 0.06), width: `${88 / bins}%`, y: FLOOR - height, height };
    return svg("rect", { ...shape, class: "bar" }, svg("title", {}, `${scores}: ${count(games, "game")}`));
  });
}
