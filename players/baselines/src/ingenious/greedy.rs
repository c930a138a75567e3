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

/// How a strategy values one colour, by the points that it has in it.
pub(super) struct Worth {
    /// Having those points.
    pub points: [i32; Score::CAP as usize + 1],
    /// Keeping half a tile of that colour for a later turn.
    pub half_tile: [i32; Score::CAP as usize + 1],
}

const POINTS: Worth = {
    let mut worth = Worth { points: [0; _], half_tile: [0; _] };
    let mut points = 0;
    while points < worth.points.len() {
        worth.points[points] = points as i32;
        points += 1;
    }
    worth
};

/// The placement that gains the most `worth`: the first of them, if several do.
pub(super) fn best_placement(turn: &Turn<'_>, worth: &Worth) -> Placement {
    let mut best = (i32::MIN, None);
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
        worth.points[usize::from((before + points).min(Score::CAP))] - worth.points[usize::from(before)]
    };
    let spent = Colour::ALL.map(|colour| worth.half_tile[usize::from(turn.score[colour])]);
    let ways = turn.hand.orientations();
    for cells in turn.board.spots() {
        let lines = cells.map(|cell| turn.board.lines(cell));
        for &[one, other] in &ways {
            let (first, second) = (lines[0][one.index()], lines[1][other.index()]);
            let total = if one == other { gain(one, first + second) } else { gain(one, first) + gain(other, second) };
            found(total - spent[one.index()] - spent[other.index()], Placement::new(cells, [one, other]));
        }
    }
}
