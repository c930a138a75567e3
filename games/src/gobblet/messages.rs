//! What the players are told. The moves are enough to rebuild the game, so the prompt is empty.

use super::{Color, Move};
use player_abi::Message;
use serde::{Deserialize, Serialize};

/// What both seats are told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// The board is empty.
    Start {
        /// The players' moves, both counted, after which the game is drawn.
        max_moves: u16,
    },
    /// The referee made a move of the random opening for this side.
    Opening(Color, Move),
    /// This side moved.
    Moved(Color, Move),
    /// The game is over.
    End(Ending),
}

impl Message for Event {}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Ending {
    /// Who won; none in a draw.
    pub winner: Option<Color>,
    /// What ended it.
    pub reason: Reason,
}

/// What ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The winner completed a line.
    Four,
    /// The loser lifted a piece off the winner's line, and left the line standing.
    Revealed,
    /// The same position stood for the third time.
    Repetition,
    /// The moves ran out.
    MoveLimit,
    /// The loser was thrown out of the game.
    Forfeit,
}

impl Event {
    pub(super) fn narrate(self, names: &[String]) -> Option<String> {
        let name = |color: Color| match names.get(color.seat().index()) {
            Some(name) => format!("{name} ({color})"),
            None => color.to_string(),
        };
        Some(match self {
            Event::Start { .. } => return None,
            Event::Opening(color, step) => format!("The random opening plays {step} for {}.", name(color)),
            Event::Moved(color, step) => format!("{} plays {step}.", name(color)),
            Event::End(Ending { winner, reason }) => {
                let result = winner.map_or("A draw".to_owned(), |color| format!("{} wins", name(color)));
                let cause = match reason {
                    Reason::Four => "four in a line",
                    Reason::Revealed => "the last move uncovered four in a line",
                    Reason::Repetition => "the same position for the third time",
                    Reason::MoveLimit => "the move limit is reached",
                    Reason::Forfeit => "the other side is out of the game",
                };
                format!("{result}: {cause}.")
            }
        })
    }
}
