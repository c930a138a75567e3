//! The rung that looks ahead.

use super::strategy::{Strategy, best};
use games::sushigo::{Play, Round, Tracker};
use games::{Rng, Seat};

const DEALS: usize = 10;

/// Tries each choice in ten sampled deals, with random picks to the end of the round.
#[derive(Default)]
pub(super) struct MonteCarlo;

impl Strategy for MonteCarlo {
    const NAME: &str = "montecarlo";

    fn pick(tracker: &Tracker, rng: &mut Rng) -> Play {
        let me = tracker.seat();
        // Every choice meets the same deals and the same luck, so that ten are enough to compare them.
        let deals: [_; DEALS] = std::array::from_fn(|_| (tracker.sample_round(rng), Rng::new(rng.next_u64())));
        best(tracker.known().legal(me), |play| {
            let playouts = deals.iter().cloned().map(|(mut round, mut rng)| {
                round.play_turn(|round, seat| if seat == me { play } else { round.random_pick(seat, &mut rng) });
                round.play_out(|round, seat| round.random_pick(seat, &mut rng));
                lead(&round, me)
            });
            playouts.sum::<i32>()
        })
    }
}

/// How far `me` would be ahead of the others, summed over them, if the game ended with this round.
fn lead(round: &Round, me: Seat) -> i32 {
    let totals = round.final_totals();
    round.playing().iter().map(|seat| totals[me.index()] - totals[seat.index()]).sum()
}
