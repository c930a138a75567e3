//! The player that looks after its weak colours.

use super::greedy::{Worth, best_placement};
use games::ingenious::{Placement, Player, Score, Turn};

/// Like `greedy`, but each further point in a colour is worth a twelfth less than the one before,
/// and reaching the cap is worth a bonus. It saves the tiles of its weak colours for placements that
/// pay, and re-racks whenever it may.
#[derive(Default)]
pub struct Balanced;

const FIRST_POINT: i32 = 10_000;
const BONUS_PLACEMENT: i32 = 10_000;

pub(super) const DIMINISHING: Worth = {
    let mut worth = Worth { points: [0; _], half_tile: [0; _] };
    let (mut points, mut next_point) = (0, FIRST_POINT);
    while points < Score::CAP as usize {
        worth.points[points + 1] = worth.points[points] + next_point;
        worth.half_tile[points] = next_point * 3 / 5;
        next_point = next_point * 11 / 12;
        points += 1;
    }
    worth.points[Score::CAP as usize] += BONUS_PLACEMENT;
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
