//! Tallies of what one rival does with weak and strong cards.

use games::highlow::Bid;

/// A bid, as far as it says something about the card.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stance {
    Quit,
    /// Stayed for less than the highest bid.
    Stay,
    /// Bid 10.
    Push,
}

impl Stance {
    pub fn of(bid: Bid) -> Stance {
        match bid {
            Bid::Quit => Stance::Quit,
            Bid::MAX => Stance::Push,
            Bid::Stay(_) => Stance::Stay,
        }
    }
}

const GRADES: usize = 8;
const PRICES: usize = 3;

/// A kind of bidding situation: how likely the card is to win, and how high the stake is already.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    grade: u8,
    price: u8,
}

impl Spot {
    /// Certain losers and certain winners have grades of their own.
    pub fn new(win_chance: f32, stake: u8) -> Spot {
        let grade = if win_chance >= 1.0 { GRADES - 1 } else { (win_chance * (GRADES - 2) as f32).ceil() as usize };
        Spot { grade: grade as u8, price: u8::from(stake > 2) + u8::from(Bid::Stay(stake) == Bid::MAX) }
    }
}

/// How often a rival did what. A hidden card counts in fractions, by how likely each card was.
pub(super) struct Habits {
    /// Swaps and keeps, when its own card was the worse and when it was the better.
    swaps: [[f32; 2]; 2],
    bids: [[[f32; 3]; GRADES]; PRICES],
}

/// A mild belief that a rival plays sensibly, which a few rounds outweigh.
impl Default for Habits {
    fn default() -> Habits {
        let by_grade = |stay: f32| {
            std::array::from_fn(|grade| {
                let strength = (grade as f32 + 0.5) / GRADES as f32;
                [2.0 * (1.0 - strength), stay, 2.0 * strength]
            })
        };
        Habits { swaps: [[3.0, 1.0], [1.0, 3.0]], bids: [1.0, 1.0, 0.0].map(by_grade) }
    }
}

impl Habits {
    pub fn keep_chance(&self, had_better: bool) -> f32 {
        let [swapped, kept] = self.swaps[usize::from(had_better)];
        kept / (swapped + kept)
    }

    pub fn note_swap(&mut self, had_better: bool, kept: bool, weight: f32) {
        self.swaps[usize::from(had_better)][usize::from(kept)] += weight;
    }

    /// The chance of each [`Stance`].
    pub fn stance_chances(&self, spot: Spot) -> [f32; 3] {
        let counts = self.bids[usize::from(spot.price)][usize::from(spot.grade)];
        let total: f32 = counts.iter().sum();
        counts.map(|count| count / total)
    }

    pub fn note_bid(&mut self, spot: Spot, stance: Stance, weight: f32) {
        self.bids[usize::from(spot.price)][usize::from(spot.grade)][stance as usize] += weight;
    }
}
