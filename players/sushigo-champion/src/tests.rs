//! Whole games, and what the champion learns from them.

use super::*;
use games::Outcome;
use games::sushigo::{Adapter, Options};
use scene::Scene;

fn table(players: usize, model: &Model, effort: usize) -> Vec<Adapter<Champion>> {
    (0..players).map(|_| Adapter::new(Champion::new(model.clone(), effort))).collect()
}

fn series(table: &mut [Adapter<Champion>], games: u64) -> Vec<Outcome> {
    (0..games).map(|seed| games::play(&Options::default(), seed, table).unwrap()).collect()
}

#[test]
fn a_series_is_legal_and_repeats_at_every_size_of_table() {
    for players in 2..=5 {
        let [first, second] = [(); 2].map(|()| series(&mut table(players, &read_model(), 100), 10));
        assert_eq!(first, second);
    }
}

#[test]
fn memory_holds_one_profile_for_each_player() {
    let mut table = table(4, &Model::default(), 0);
    series(&mut table, 5);
    assert_eq!(table[0].player.profiles.len(), 4);
}

#[test]
fn more_effort_wins_more() {
    let mut table = table(4, &read_model(), 0);
    table[0].player.effort = 2_000;
    let wins: f64 = series(&mut table, 40).iter().map(|outcome| outcome.win_share(Seat::new(0))).sum();
    assert!(wins > 16.0, "{wins} of 40");
}

#[test]
fn a_model_learns_a_strange_habit() {
    let (mut model, mut tracker, mut rng) = (read_model(), Tracker::default(), Rng::new(1));
    let seat = Seat::new(0);
    tracker.new_game(&Seating::new(seat, vec![String::new(); 4]));
    let mut foreseen = |deals| {
        let hits = (0..deals).filter(|_| {
            let round = tracker.sample_round(&mut rng);
            let (scene, habit) = (Scene::new(&round), Play::One(round.hand(seat).iter().max().unwrap()));
            let guess = model.draw(&scene, seat, &mut rng);
            model.learn(&scene, seat, habit, RIVAL_LEARNING_RATE);
            guess == habit
        });
        hits.count()
    };
    let [early, _, late] = [100, 1000, 100].map(&mut foreseen);
    assert!(late > 85 && late > early, "{early}, then {late} of 100");
}

#[test]
fn the_model_file_is_read_exactly_and_a_damaged_one_is_refused() {
    let text = std::fs::read_to_string(MODEL_FILE).unwrap();
    let model = Model::parse(&text).unwrap();
    assert_eq!(Model::parse(&model.to_string()).as_ref(), Some(&model));
    assert_eq!(Model::parse(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), Some(model));
    for damaged in ["", &text[..text.len() / 2], &text.replacen("0.00", "NaN", 1), &format!("{text}extra 1")] {
        assert_eq!(Model::parse(damaged), None);
    }
}
