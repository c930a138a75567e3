//! The player that looks ahead.

use super::balanced::DIMINISHING;
use super::greedy::{best_placement, rate_placements};
use games::ingenious::{Action, Colour, Ingenious, Placement, Player, Score, Turn};
use games::{Game, Rng, Seat, Setup};
use std::cmp::Reverse;

/// Takes the placements that `balanced` likes best, and plays each on for a few turns in games with
/// imagined tiles, everyone playing as `balanced`. It keeps the one that leaves it furthest ahead.
#[derive(Default)]
pub struct Planner {
    rng: Rng,
    candidates: Vec<Candidate>,
}

struct Candidate {
    placement: Placement,
    gain: i32,
    lead: f32,
}

const CANDIDATES: usize = 16;
/// The games imagined before each cut of the candidates.
const WORLDS: usize = 3;
/// A playout lasts this many turns, or until the player has had its next.
const TURNS: usize = 4;
/// A colour counts about a third as much as one that has this many points fewer.
const SOFTNESS: f32 = 8.0;

impl Player for Planner {
    fn name(&self) -> &str {
        "planner"
    }

    fn init(&mut self, setup: &Setup) {
        self.rng = Rng::new(setup.seed);
    }

    fn place(&mut self, turn: &Turn<'_>) -> Placement {
        let candidates = &mut self.candidates;
        candidates.clear();
        rate_placements(turn, &DIMINISHING, |gain, placement| {
            candidates.push(Candidate { placement, gain, lead: 0.0 })
        });
        candidates.sort_by_key(|candidate| Reverse(candidate.gain));
        candidates.truncate(CANDIDATES);
        // Dropping the worse half each time spends most of the effort on the close calls.
        while candidates.len() > 1 {
            for _ in 0..WORLDS {
                let world = turn.imagine(&mut self.rng);
                for candidate in candidates.iter_mut() {
                    candidate.lead += play_on(world.clone(), turn, candidate.placement);
                }
            }
            candidates.sort_by(|a, b| b.lead.total_cmp(&a.lead));
            candidates.truncate(candidates.len() / 2);
        }
        candidates[0].placement
    }

    fn rerack(&mut self, _: &Turn<'_>) -> bool {
        true
    }
}

/// How far ahead of the others' mean the player is, a few turns after `placement`.
fn play_on(mut game: Ingenious, start: &Turn<'_>, placement: Placement) -> f32 {
    let (mut seat, mut action) = (start.seat, Action::Place(placement));
    let mut turns_left = TURNS.max(start.survivors.len() + 1);
    loop {
        game.apply(seat, action, &mut ()).expect("the action is legal");
        let Some(turn) = game.turn() else { break };
        turns_left -= usize::from(turn.seat != seat || start.survivors.len() == 1);
        if turns_left == 0 {
            break;
        }
        seat = turn.seat;
        action = if turn.owed > 0 { Action::Place(best_placement(&turn, &DIMINISHING)) } else { Action::Rerack };
    }
    let strength_of = |seat: Seat| strength(game.scores()[seat.index()]);
    let others = start.survivors.without(start.seat);
    strength_of(start.seat) - others.iter().map(strength_of).sum::<f32>() / others.len().max(1) as f32
}

/// A soft minimum of the six colours: the weakest counts most, but each counts.
fn strength(score: Score) -> f32 {
    -Colour::ALL.iter().map(|&colour| (-f32::from(score[colour]) / SOFTNESS).exp()).sum::<f32>().ln()
}
