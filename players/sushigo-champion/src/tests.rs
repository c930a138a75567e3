//! Whole games, and what the champion learns from them.

use super::*;
use games::Outcome;
use games::sushigo::{Adapter, Options};
use scene::Scene;

fn table(players: usize, effort: usize) -> Vec<Adapter<Champion>> {
    (0..players).map(|_| Adapter::new(Champion::new(Book::shipped(), effort))).collect()
}

fn series(table: &mut [Adapter<Champion>], games: u64) -> Vec<Outcome> {
    (0..games).map(|seed| games::play(&Options::default(), seed, table).unwrap()).collect()
}

/// A tracker at the start of a game of four, in the first seat.
fn new_tracker() -> Tracker {
    let mut tracker = Tracker::default();
    tracker.new_game(&Seating::new(Seat::new(0), vec![String::new(); 4]));
    tracker
}

#[test]
fn a_series_is_legal_and_repeats_at_every_size_of_table() {
    for players in 2..=5 {
        let [first, second] = [(); 2].map(|()| series(&mut table(players, 100), 10));
        assert_eq!(first, second);
    }
}

#[test]
fn memory_holds_one_profile_for_each_player() {
    let mut table = table(4, 0);
    series(&mut table, 5);
    assert_eq!(table[0].player.profiles.len(), 4);
}

#[test]
fn more_effort_wins_more() {
    let mut table = table(4, 0);
    table[0].player.effort = 2_000;
    let wins: f64 = series(&mut table, 40).iter().map(|outcome| outcome.win_share(Seat::new(0))).sum();
    assert!(wins > 16.0, "{wins} of 40");
}

#[test]
fn a_few_picks_give_a_style_away() {
    let (book, seat, mut rng) = (Book::shipped(), Seat::new(0), Rng::new(1));
    for (index, style) in book.0.iter().enumerate() {
        let profile = Profile::new("anyone", &book);
        let belief = (0..200).fold(profile.belief.clone(), |belief, _| {
            let round = new_tracker().sample_round(&mut rng);
            let scene = Scene::new(&round);
            let play = style.habits.draw(&scene, seat, &mut rng);
            belief
                .after(&profile.models(&book).map(|model| model.chance(&scene, seat, play) + SLIP).collect::<Vec<_>>())
        });
        assert_eq!(belief.likeliest(), index, "{}", style.label);
    }
}

#[test]
fn the_chances_of_all_picks_add_up_to_one() {
    let (book, seat, mut rng) = (Book::shipped(), Seat::new(0), Rng::new(1));
    for style in book.0.iter() {
        let round = new_tracker().sample_round(&mut rng);
        let total: f32 = round.legal(seat).map(|play| style.habits.chance(&Scene::new(&round), seat, play)).sum();
        assert!((total - 1.0).abs() < 1e-4, "{total}");
    }
}

#[test]
fn a_model_learns_a_strange_habit() {
    let (mut model, seat, mut rng) = (Book::shipped().0[0].habits.clone(), Seat::new(0), Rng::new(1));
    let mut foreseen = |deals| {
        let hits = (0..deals).filter(|_| {
            let round = new_tracker().sample_round(&mut rng);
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
    let (book, text) = (Book::shipped(), Book::shipped().to_string());
    assert_eq!(Book::parse(&text).as_ref(), Some(&book));
    assert_eq!(Book::parse(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), Some(book));
    for damaged in ["", &text[..text.len() - 100], &text.replacen(" 0.00", " NaN", 1), &format!("{text}extra 1")] {
        assert!(Book::parse(damaged).is_none());
    }
}
