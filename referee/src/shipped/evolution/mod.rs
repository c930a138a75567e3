//! Evolution, and the programs that its course asks for.

mod client;
mod harness;
mod listing;
mod server;
mod shapes;

use crate::{GameEntry, Tool};
use harness::{read, xattack, xfeed, xsilly, xstep, xstep4};

pub(super) fn entry() -> GameEntry {
    GameEntry::new(baselines::evolution::PLAYERS)
        .with_tool(Tool::json("xattack", "Says whether a species can be attacked", |input| read(input, xattack)))
        .with_tool(Tool::json("xfeed", "Gives the silly player's feeding choice", |input| read(input, xfeed)))
        .with_tool(Tool::json("xsilly", "Gives the silly player's card actions", |input| read(input, xsilly)))
        .with_tool(Tool::json("xstep", "Plays one step of the feeding", |input| read(input, xstep)))
        .with_tool(Tool::json("xstep4", "Plays card actions and the whole feeding", |input| read(input, xstep4)))
        .with_tool(Tool::command("main", "Ranks N silly players on the sorted deck", listing::main))
        .with_tool(Tool::command("server", "Deals a game over the course's TCP protocol", server::main))
        .with_tool(Tool::command("client", "Plays the silly strategy over that protocol", client::main))
}
