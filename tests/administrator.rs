//! The administrator, as a user of the library calls it.

use baselines::ingenious::{Balanced, Greedy, Planner};
use games::ingenious::{Adapter, Cell, Hand, Ingenious, Placement, Player, Score, Turn};
use games::{Seating, Standing, highlow};
use referee::Administrator;
use referee::administrator::{Ranking, Refusal};
use std::cell::RefCell;
use std::rc::Rc;

/// Plays as `greedy` does until the moment that it is named after.
struct Offender(&'static str);

impl Player for Offender {
    fn name(&self) -> &str {
        self.0
    }

    fn new_game(&mut self, _: &Seating, _: &Hand) {
        assert_ne!(self.0, "new_game");
    }

    fn place(&mut self, turn: &Turn) -> Placement {
        let has_capped_a_colour = turn.score.capped() > 0;
        match self.0 {
            "bonus" if has_capped_a_colour => Placement::new([Cell::new(0, -5); 2], turn.hand[0].colours()),
            _ => Greedy.place(turn),
        }
    }

    fn rerack(&mut self, _: &Turn) -> bool {
        assert_ne!(self.0, "rerack");
        true
    }

    fn end_game(&mut self, _: &[Standing], _: &[Score]) {
        assert_ne!(self.0, "end_game");
    }
}

impl Drop for Offender {
    fn drop(&mut self) {
        assert_ne!(self.0, "drop");
    }
}

/// Plays as `planner` does, and keeps the scores that its adapter worked out.
struct Witness(Planner, Rc<RefCell<Vec<Score>>>);

impl Player for Witness {
    fn name(&self) -> &str {
        "witness"
    }

    fn place(&mut self, turn: &Turn) -> Placement {
        self.0.place(turn)
    }

    fn end_game(&mut self, _: &[Standing], scores: &[Score]) {
        self.1.replace(scores.to_vec());
    }
}

fn names(ranking: &Ranking) -> Vec<&str> {
    ranking.survivors.iter().map(|survivor| survivor.name.as_str()).collect()
}

#[test]
fn it_takes_exactly_its_number_of_players_and_runs_once() {
    let too_many = Administrator::<Ingenious>::new(7).err().unwrap();
    assert_eq!(too_many.to_string(), "ingenious is for 2 to 6 players, not 7");
    let mut administrator = Administrator::<Ingenious>::new(2).unwrap();
    administrator.register("ada", Adapter::new(Greedy)).unwrap();
    assert_eq!(administrator.register("ada", Adapter::new(Greedy)), Err(Refusal::NameTaken("ada".into())));
    assert_eq!(administrator.run(1).unwrap_err().to_string(), "the game cannot start: it needs 1 more player");
    administrator.register("bob", Adapter::new(Greedy)).unwrap();
    assert_eq!(administrator.register("cyd", Adapter::new(Greedy)), Err(Refusal::Full));
    assert_eq!(administrator.run(1).unwrap().survivors.len(), 2);
    assert_eq!(administrator.run(1), Err(Refusal::AlreadyRun));
}

#[test]
fn an_offender_is_ejected_at_any_moment_and_the_others_keep_track_of_the_game() {
    for (moment, reason) in [
        ("new_game", "panic in new_game"),
        ("bonus", "illegal in place: played"),
        ("rerack", "panic in rerack"),
        ("end_game", "panic in end_game"),
        ("drop", "panic in drop"),
    ] {
        let scores = Rc::default();
        let play = |seed| {
            let mut administrator = Administrator::<Ingenious>::new(3).unwrap();
            administrator.register("witness", Adapter::new(Witness(Planner::default(), Rc::clone(&scores)))).unwrap();
            administrator.register("offender", Adapter::new(Offender(moment))).unwrap();
            administrator.register("balanced", Adapter::new(Balanced)).unwrap();
            administrator.run(seed).unwrap()
        };
        // Not every game has a bonus or a re-rack.
        let ranking = (1..20).map(play).find(|ranking| !ranking.ejected.is_empty()).expect(moment);

        assert_eq!((ranking.survivors.len(), ranking.survivors[0].ordinal), (2, 1), "{moment}:\n{ranking}");
        assert_eq!(ranking.ejected[0].name, "offender");
        assert!(ranking.ejected[0].reason.starts_with(reason), "{ranking}");
        for survivor in &ranking.survivors {
            let seat = if survivor.name == "witness" { 0 } else { 2 };
            assert_eq!(survivor.score, i32::from(scores.borrow()[seat].lowest()));
        }
    }
}

#[test]
fn the_ranking_is_empty_if_nobody_survives() {
    let mut administrator = Administrator::<Ingenious>::new(2).unwrap();
    for name in ["ada", "bob"] {
        administrator.register(name, Adapter::new(Offender("new_game"))).unwrap();
    }
    let ranking = administrator.run(1).unwrap();
    assert_eq!((names(&ranking), ranking.ejected.len()), (vec![], 2));
}

#[test]
fn it_runs_any_game_and_the_same_seed_gives_the_same_ranking() {
    let run = |seed| {
        let mut administrator = Administrator::with_options(4, highlow::Options::with_shuffles(20)).unwrap();
        for builtin in baselines::highlow::PLAYERS {
            administrator.register(builtin.name, (builtin.create)()).unwrap();
        }
        administrator.run(seed).unwrap()
    };
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
    assert_eq!(names(&run(1))[2..], ["obliging", "random"]);
}
