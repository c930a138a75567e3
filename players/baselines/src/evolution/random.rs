//! The bottom rung.

use games::evolution::{Action4, Card, Choice, FeedingChoice, Growth, NewSpecies, Player, Replacement, Species, State};
use games::{Rng, Setup};

/// Gives each card a random use, and keeps it if that use is illegal. Feeds at random, but never passes.
#[derive(Default)]
pub struct Random {
    rng: Rng,
}

impl Player for Random {
    fn name(&self) -> &str {
        "random"
    }

    fn init(&mut self, setup: &Setup) {
        self.rng = Rng::new(setup.seed);
    }

    fn choose(&mut self, choice: &Choice) -> Action4 {
        random_action(&choice.species, &choice.hand, &mut self.rng)
    }

    fn feed_next(&mut self, state: &State) -> FeedingChoice {
        state.options().nth(self.rng.below(state.options().count())).unwrap_or(FeedingChoice::Pass)
    }
}

pub(super) fn random_action(row: &[Species], hand: &[Card], rng: &mut Rng) -> Action4 {
    let mut action = Action4::new(rng.below(hand.len()));
    let mut cards: Vec<usize> = (0..hand.len()).filter(|&card| card != action.food).collect();
    rng.shuffle(&mut cards);
    while let Some(card) = cards.pop() {
        let species = rng.below(row.len() + action.new_species.len());
        let mut longer = action.clone();
        match rng.below(4) {
            0 => longer.populations.push(Growth { species, card }),
            1 => longer.bodies.push(Growth { species, card }),
            2 => longer.replacements.push(Replacement { species, slot: rng.below(3), card }),
            _ => {
                let traits = cards.split_off(cards.len().saturating_sub(rng.below(4)));
                longer.new_species.push(NewSpecies { card, traits });
            }
        }
        if longer.check(row, hand).is_ok() {
            action = longer;
        }
    }
    action
}
