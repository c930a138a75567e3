//! An Evolution player that spends its cards at random. Start from here, and make `choose` cleverer.

use games::evolution::{Action4, Choice, FeedingChoice, Growth, NewSpecies, Player, Species, State};
use games::{Rng, Setup};

/// One object plays one game. Keep what you want to remember in its fields.
#[derive(Default)]
struct MyPlayer {
    rng: Rng,
}

impl Player for MyPlayer {
    fn name(&self) -> &str {
        "evolution-random"
    }

    // With this seed as its only source of chance, a game that went wrong can be repeated.
    fn init(&mut self, setup: &Setup) {
        self.rng = Rng::new(setup.seed);
    }

    // Cards and species are indexes into `choice.hand` and `choice.species`. You always hold four cards or more.
    fn choose(&mut self, choice: &Choice) -> Action4 {
        let mut cards: Vec<usize> = (0..choice.hand.len()).collect();
        self.rng.shuffle(&mut cards);

        // One card must be your food card. Its `food()` goes to the watering hole.
        let mut action = Action4::new(cards[0]);

        // One card pays for a new species, and up to three more become its traits.
        action.new_species.push(NewSpecies { card: cards[1], traits: vec![cards[2]] });

        // `action.bodies` and `action.replacements` are the other uses for a card.
        let species = self.rng.below(choice.species.len());
        if choice.species[species].population < Species::MAX {
            action.populations.push(Growth { species, card: cards[3] });
        }

        // An illegal action ends your game: `action.check(&choice.species, &choice.hand)` tells you first.
        // To try one out, `choice.imagine(&mut self.rng)` gives you a table to play on.
        action
    }

    // You are asked only when you have two options or more. `state.table()` lets you try them out.
    fn feed_next(&mut self, state: &State) -> FeedingChoice {
        let options: Vec<FeedingChoice> = state.options().collect();
        *self.rng.choose(&options)
    }
}

games::evolution::export_player!(MyPlayer);

#[cfg(test)]
mod tests {
    use super::MyPlayer;
    use games::evolution::{Adapter, Options};

    #[test]
    fn plays_whole_games_legally() {
        for seed in 0..20 {
            let mut players = [(); 4].map(|()| Adapter::new(MyPlayer::default()));
            let outcome = games::play(&Options::default(), seed, &mut players).unwrap();
            assert!(outcome.iter().any(|standing| standing.won()));
        }
    }
}
