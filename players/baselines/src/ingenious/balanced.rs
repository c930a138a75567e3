//! The player that looks after its weak colours.

use super::greedy::{Worth, best_placement};
use games::ingenious::{Placement, Player, Score, Turn};

/// Like `greedy`, but each further point in a colour is worth a fifth less than the one before, and
/// reaching the cap is worth a bonus. It re-racks whenever it may.
#[derive(Default)]
pub struct Balanced;

const FIRST_POINT: i32 = 10_000;
const BONUS_PLACEMENT: i32 = 6_000;

pub(super) const DIMINISHING: Worth = {
    let mut worth = [0; _];
    let (mut points, mut next_point) = (1, FIRST_POINT);
    while points < worth.len() {
        worth[points] = worth[points - 1] + next_point;
        next_point = next_point * 4 / 5;
        points += 1;
    }
    worth[Score::CAP as usize] += BONUS_PLACEMENT;
    worth
};

impl Player for Balanced {
    fn name(&self) -> &str {
        "balanced"
    }

    fn place(&mut self, turn: &Turn<'_>) -> Placement {
        best_placement(turn, &DIMINISHING)
    }

    fn rerack(&mut self, _: &Turn<'_>) -> bool {
        true
    }
}
