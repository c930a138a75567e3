//! The feeding: the traits that act by themselves, the queue, eating and attacks.

use super::{FeedingChoice, Happening, Species, Table, Trait};
use player_abi::Illegal;

impl Table {
    /// Lets fertile, long neck and fat tissue act, in that order, and queues everyone to feed.
    pub fn begin_feeding(&mut self) {
        self.record(Happening::FeedingBegan { hole: self.hole });
        self.for_each_with(Trait::Fertile, 0, Table::breed);
        self.for_each_with(Trait::LongNeck, 0, Table::eat);
        self.for_each_with(Trait::FatTissue, 0, Table::use_fat);
        self.front = 0;
        for player in &mut self.players {
            player.queued = true;
        }
    }

    /// Plays the feeding on until a player has a choice to make. None when the feeding is over.
    ///
    /// On the way, a player without an option leaves the queue, and a lone option is carried out.
    pub fn next_to_feed(&mut self) -> Option<usize> {
        while self.hole > 0 {
            let mut queue = (0..self.players.len()).map(|steps| self.after(self.front, steps));
            let player = queue.find(|&player| self.players[player].queued)?;
            self.front = player;
            let first_two = {
                let mut options = self.options(player);
                (options.next(), options.next())
            };
            match first_two {
                (None, _) => self.players[player].queued = false,
                (Some(only), None) => self.carry_out(player, only),
                (Some(_), Some(_)) => return Some(player),
            }
        }
        None
    }

    /// The ways in which `player` can feed, in the order of [`State::options`](super::State::options).
    #[inline]
    pub fn options(&self, player: usize) -> impl Iterator<Item = FeedingChoice> {
        FeedingChoice::options(&self.players[player].species, self.others(player))
    }

    /// Carries out a player's choice and moves the queue on, or refuses it and changes nothing.
    pub fn feed(&mut self, player: usize, choice: FeedingChoice) -> Result<(), Illegal> {
        choice.check(&self.players[player].species, self.others(player))?;
        self.carry_out(player, choice);
        Ok(())
    }

    fn carry_out(&mut self, player: usize, choice: FeedingChoice) {
        match choice {
            FeedingChoice::Pass => {
                self.players[player].queued = false;
                self.note(player, |seat| Happening::Passed { seat });
            }
            FeedingChoice::Vegetarian { species } => self.eat(player, species),
            FeedingChoice::Fat { species, tokens } => {
                let tokens = tokens.min(self.hole) as u8;
                self.hole -= usize::from(tokens);
                self.players[player].species[species].fat += tokens;
                self.note(player, |seat| Happening::StoredFat { seat, species, tokens });
            }
            FeedingChoice::Attack { species, owner, defender } => {
                self.attack(player, species, self.after(player, owner + 1), defender);
            }
        }
        self.front = self.after(player, 1);
    }

    /// One feeding, with all that foraging and cooperation add to it.
    fn eat(&mut self, player: usize, species: usize) {
        let Some(eater) = self.players[player].species.get_mut(species) else { return };
        let appetite = eater.population.saturating_sub(eater.food).min(1 + u8::from(eater.has(Trait::Foraging)));
        let tokens = usize::from(appetite).min(self.hole) as u8;
        if tokens == 0 {
            return;
        }
        eater.food += tokens;
        let shares = if eater.has(Trait::Cooperation) { tokens } else { 0 };
        self.hole -= usize::from(tokens);
        self.note(player, |seat| Happening::Ate { seat, species, tokens });
        for _ in 0..shares {
            self.eat(player, species + 1);
        }
    }

    fn attack(&mut self, player: usize, species: usize, owner: usize, defender: usize) {
        let (attacker, prey) = (self.players[player].species[species], self.players[owner].species[defender]);
        let (target, horns) = (self.players[owner].seat, prey.has(Trait::Horns));
        self.note(player, |seat| Happening::Attacked { seat, species, target, defender, horns });
        self.shrink(owner, defender, prey.population - 1);
        if horns && !self.shrink(player, species, attacker.population - 1) {
            return;
        }
        self.eat(player, species);
        self.for_each_with(Trait::Scavenger, player, Table::eat);
    }

    fn breed(&mut self, player: usize, species: usize) {
        let population = &mut self.players[player].species[species].population;
        if *population < Species::MAX {
            *population += 1;
            self.note(player, |seat| Happening::Bred { seat, species });
        }
    }

    fn use_fat(&mut self, player: usize, species: usize) {
        let one = &mut self.players[player].species[species];
        let tokens = one.fat.min(one.population.saturating_sub(one.food));
        if tokens > 0 {
            one.fat -= tokens;
            one.food += tokens;
            self.note(player, |seat| Happening::UsedFat { seat, species, tokens });
        }
    }

    /// Visits the species with a trait: round the table from the `first` player, each row from the left.
    #[inline]
    fn for_each_with(&mut self, kind: Trait, first: usize, act: impl Fn(&mut Table, usize, usize)) {
        for player in (first..self.players.len()).chain(0..first) {
            for species in 0..self.players[player].species.len() {
                if self.players[player].species[species].has(kind) {
                    act(self, player, species);
                }
            }
        }
    }
}
