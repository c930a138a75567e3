//! The player that takes the most points on offer.

use games::ingenious::{Colour, Placement, Player, Score, Turn};

/// Makes the placement that adds most to its six scores together. It never re-racks.
#[derive(Default)]
pub struct Greedy;

impl Player for Greedy {
    fn name(&self) -> &str {
        "greedy"
    }

    fn place(&mut self, turn: &Turn<'_>) -> Placement {
        best_placement(turn, &POINTS)
    }
}

/// What it is worth to have each number of points in one colour.
pub(super) type Worth = [i32; Score::CAP as usize + 1];

const POINTS: Worth = {
    let mut worth = [0; _];
    let mut points = 0;
    while points < worth.len() {
        worth[points] = points as i32;
        points += 1;
    }
    worth
};

/// The placement that gains the most `worth`: the first of them, if several do.
pub(super) fn best_placement(turn: &Turn<'_>, worth: &Worth) -> Placement {
    let mut best = (-1, None);
    rate_placements(turn, worth, |gain, placement| {
        if gain > best.0 {
            best = (gain, Some(placement));
        }
    });
    best.1.expect("a player on turn has a placement")
}

/// Calls `found` with each legal placement and the `worth` that it gains.
#[inline]
pub(super) fn rate_placements(turn: &Turn<'_>, worth: &Worth, mut found: impl FnMut(i32, Placement)) {
    let gain = |colour: Colour, points: u8| {
        let before = turn.score[colour];
        worth[usize::from((before + points).min(Score::CAP))] - worth[usize::from(before)]
    };
    let ways = turn.hand.orientations();
    for cells in turn.board.spots() {
        let lines = cells.map(|cell| turn.board.lines(cell));
        for &[one, other] in &ways {
            let (first, second) = (lines[0][one.index()], lines[1][other.index()]);
            let total = if one == other { gain(one, first + second) } else { gain(one, first) + gain(other, second) };
            found(total, Placement::new(cells, [one, other]));
        }
    }
}
