//! A Sushi Go player that takes whichever card scores the most right now.

use games::sushigo::scoring::table_points;
use games::sushigo::{Card, Cards, Play, Player, Points, TurnResult};
use games::{Seat, Seating};

#[derive(Default)]
struct Greedy {
    seat: Seat,
    hand: Vec<Card>,
    table: Cards,
}

impl Player for Greedy {
    fn name(&self) -> &str {
        "sushigo-greedy"
    }

    // Seats change from game to game.
    fn new_game(&mut self, seating: &Seating) {
        self.seat = seating.seat();
    }

    fn receive_hand(&mut self, hand: &[Card]) {
        self.hand = hand.to_vec();
    }

    fn give_cards_played(&mut self) -> Play {
        let mut best = self.hand[0];
        for &card in &self.hand {
            if table_points(self.table.with(card)) > table_points(self.table.with(best)) {
                best = card;
            }
        }
        Play::One(best)
    }

    // The results are in seat order. The others' tables are here too.
    fn receive_turn_results(&mut self, results: &[TurnResult<'_>]) {
        self.table = results[self.seat.index()].player_table_hand.iter().copied().collect();
    }

    fn end_round(&mut self, _points: &Points<'_>) {
        self.table = Cards::EMPTY;
    }
}

games::sushigo::export_player!(Greedy);

#[cfg(test)]
mod tests {
    use super::*;
    use games::sushigo::{Adapter, Options};

    #[test]
    fn finishes_a_pair_of_tempura_before_taking_a_squid() {
        let mut player = Greedy { table: Cards::EMPTY.with(Card::Tempura), ..Greedy::default() };
        player.receive_hand(&[Card::Squid, Card::Tempura, Card::Egg]);
        assert_eq!(player.give_cards_played(), Play::One(Card::Tempura));
    }

    #[test]
    fn plays_whole_games_legally() {
        for seed in 0..20 {
            let mut players = [(); 4].map(|()| Adapter::new(Greedy::default()));
            assert_eq!(games::play(&Options::default(), seed, &mut players).err(), None);
        }
    }
}
