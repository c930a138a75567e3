// The page that `referee replay --format html` writes.

import { html, pageData } from "referee/lib/dom.js";
import { masthead } from "referee/lib/panels.js";
import { mountReplay } from "referee/lib/replay.js";

const { title, number, replay } = /** @type {{ title: string, number: number, replay: string }} */ (pageData());
const main = html("main");
document.body.append(masthead(title, html("p", {}, `Replay of game ${number}`)), main);
await mountReplay(main, replay, { keys: document.body });
