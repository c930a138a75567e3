//! The chance to win the game, judged at the end of a round.

use games::sushigo::scoring::BySeat;
use games::sushigo::{ROUNDS, Round};
use games::{Outcome, Seat, Seats};

/// For no, one and two rounds to come: the lead in points that makes a win e times as likely.
const POINTS_SCALE: [f32; ROUNDS] = [3.0, 4.5, 6.0];
/// For one and two rounds to come: the same for a lead in puddings.
const PUDDINGS_SCALE: [f32; ROUNDS - 1] = [0.7, 1.0];
/// In the last round, the part of the judgement that goes to the margin, to choose among sure wins or sure losses.
const MARGIN_PART: f32 = 0.1;

/// The chance that `me` wins after this finished `round`. `pace` has each seat's usual points in a round.
pub fn win_chance(round: &Round, me: Seat, pace: &BySeat<f32>) -> f32 {
    let (playing, puddings) = (round.playing(), round.puddings());
    let to_come = ROUNDS - 1 - round.index();
    if to_come == 0 {
        let totals = round.final_totals();
        let ejected = Seats::all(round.players()).except(playing);
        let outcome =
            Outcome::rank(round.players(), ejected, |seat| (0, (totals[seat.index()], puddings[seat.index()])));
        let margin = softmax(playing, totals.map(|total| total as f32), POINTS_SCALE[0])[me.index()];
        return (1.0 - MARGIN_PART) * outcome.win_share(me) as f32 + MARGIN_PART * margin;
    }
    let (totals, puddings) = (round.totals(), puddings.map(f32::from));
    let most = softmax(playing, puddings, PUDDINGS_SCALE[to_come - 1]);
    let fewest = softmax(playing, puddings, -PUDDINGS_SCALE[to_come - 1]);
    let penalty = if round.players() == 2 { 0.0 } else { 6.0 };
    let expected = std::array::from_fn(|seat| {
        totals[seat] as f32 + to_come as f32 * pace[seat] + 6.0 * most[seat] - penalty * fewest[seat]
    });
    softmax(playing, expected, POINTS_SCALE[to_come])[me.index()]
}

/// Each seat's chance to end with the highest value, or with a negative `scale` the lowest.
fn softmax(seats: Seats, values: BySeat<f32>, scale: f32) -> BySeat<f32> {
    let mut odds = BySeat::<f32>::default();
    for seat in seats.iter() {
        odds[seat.index()] = (values[seat.index()] / scale).exp();
    }
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}
