//! The middle rung: rules of thumb, with no look-ahead.

use games::evolution::{
    Action4, Card, Choice, FeedingChoice, Growth, NewSpecies, Player, Species, State, Trait, Traits,
};

/// Plays its best food card, founds species that eat early or fast, and cashes its cards in as traits at the end.
#[derive(Default)]
pub struct Grazer;

impl Player for Grazer {
    fn name(&self) -> &str {
        "grazer"
    }

    fn choose(&mut self, choice: &Choice) -> Action4 {
        choose(&choice.species, &choice.hand, is_last_turn(choice))
    }

    fn feed_next(&mut self, state: &State) -> FeedingChoice {
        feed_next(&state.species, state.other_rows(), state.options())
    }
}

/// The traits that win the race for food, the best first.
const EATING: [Trait; 4] = [Trait::LongNeck, Trait::Foraging, Trait::Cooperation, Trait::Fertile];
/// A deal takes at least four cards for each player, and extinctions usually take about two more.
pub(super) const CARDS_FOR_A_TURN: usize = 6;

pub(super) fn is_last_turn(choice: &Choice) -> bool {
    choice.deck.is_some_and(|deck| deck < CARDS_FOR_A_TURN * (choice.before.len() + 1 + choice.after.len()))
}

pub(super) fn choose(row: &[Species], hand: &[Card], last_turn: bool) -> Action4 {
    let rank = |card: usize| EATING.iter().position(|&kind| kind == hand[card].kind()).unwrap_or(EATING.len());
    let food = (0..hand.len()).max_by_key(|&card| (hand[card].food(), rank(card))).unwrap_or(0);
    let mut action = Action4::new(food);
    // The best traits come first, and the cards to pay with last.
    let mut spare: Vec<usize> = (0..hand.len()).filter(|&card| card != food).collect();
    spare.sort_by_key(|&card| (rank(card), -hand[card].food()));

    let mut populations: Vec<u8> = row.iter().map(|one| one.population).collect();
    let mut appetites: Vec<u8> = row.iter().map(|one| appetite(one.traits)).collect();
    if spare.len() >= 2 && (last_turn || rank(spare[0]) < 2) {
        let mut new = NewSpecies { card: spare.pop().unwrap_or_default(), traits: Vec::new() };
        let mut traits = Traits::NONE;
        spare.retain(|&card| {
            let wanted = rank(card) < EATING.len() || last_turn && hand[card].kind() != Trait::Carnivore;
            let Some(more) = traits.with(hand[card].kind()).filter(|_| wanted) else { return true };
            traits = more;
            new.traits.push(card);
            false
        });
        action.new_species.push(new);
        populations.push(1);
        appetites.push(appetite(traits));
    }
    for species in (0..populations.len()).rev() {
        let wanted = appetites[species].saturating_sub(populations[species]);
        let cards = spare.drain(spare.len().saturating_sub(wanted.into())..);
        action.populations.extend(cards.map(|card| Growth { species, card }));
    }
    action
}

/// About as many tokens as a species with these traits can hope for in a turn.
fn appetite(traits: Traits) -> u8 {
    (2 + u8::from(traits.contains(Trait::LongNeck))) * (1 + u8::from(traits.contains(Trait::Foraging)))
}

/// Takes the most tokens, and first of all keeps alive a species that has not eaten.
pub(super) fn feed_next<'a>(
    own: &[Species],
    others: impl Iterator<Item = &'a [Species]> + Clone,
    options: impl Iterator<Item = FeedingChoice>,
) -> FeedingChoice {
    let meal = |species: usize| {
        let one = &own[species];
        let second = one.has(Trait::Foraging) && one.food + 1 < one.population;
        let shared = one.has(Trait::Cooperation) && own.get(species + 1).is_some_and(Species::is_hungry);
        let rescued = if one.food == 0 { 1 + one.traits.len() as i32 } else { 0 };
        4 * (1 + i32::from(second)) * (1 + i32::from(shared)) + 2 * rescued
    };
    let merit = |option: &FeedingChoice| match *option {
        FeedingChoice::Pass => 0,
        FeedingChoice::Vegetarian { species } => meal(species),
        FeedingChoice::Fat { tokens, .. } => 2 * tokens as i32,
        FeedingChoice::Attack { species, owner, defender } => {
            let Some(prey) = others.clone().nth(owner).map(|row| row[defender]) else { return 0 };
            if prey.has(Trait::Horns) { 1 } else { meal(species) + prey.traits.len() as i32 }
        }
    };
    options.max_by_key(merit).unwrap_or(FeedingChoice::Pass)
}
