//! Adds up records as they come, in memory that does not grow with their number.

use super::digest::Digest;
use super::{BreachSummary, FaultSummary, GameSummary, Rank, Results, wilson_interval};
use crate::config::Limits;
use crate::fault::{Fault, FaultKind};
use crate::record::{EntrantId, GameRecord, Lineup, Record};
use crate::seed::Seed;
use player_abi::{Info, Outcome};
use std::collections::BTreeMap;

/// Every share of a win among up to eight is a whole number of these, so sums are exact in any order.
const PARTS_OF_A_WIN: u64 = 840;

pub(crate) struct Tally {
    game: Info,
    seed: Seed,
    names: Vec<String>,
    limits: Limits,
    games: u64,
    digest: Digest,
    totals: Vec<Totals>,
    faults: BTreeMap<(EntrantId, FaultKind), Firsts<Fault>>,
    breaches: BTreeMap<(EntrantId, String), Firsts<String>>,
    each_game: Option<Vec<(u64, Lineup, Outcome)>>,
}

#[derive(Clone, Copy, Default)]
struct Totals {
    games: u64,
    win_parts: u64,
    score: i64,
}

/// A count, with the example from the earliest game.
struct Firsts<T> {
    count: u64,
    game: Option<u64>,
    example: T,
}

fn note<K: Ord, T: Clone>(all: &mut BTreeMap<K, Firsts<T>>, key: K, count: u64, game: Option<u64>, example: &T) {
    let known = all.entry(key).or_insert_with(|| Firsts { count: 0, game, example: example.clone() });
    known.count += count;
    if game.unwrap_or(u64::MAX) < known.game.unwrap_or(u64::MAX) {
        (known.game, known.example) = (game, example.clone());
    }
}

impl Tally {
    pub fn new(game: Info, seed: Seed, names: Vec<String>, limits: Limits) -> Tally {
        let totals = vec![Totals::default(); names.len()];
        Tally {
            game,
            seed,
            names,
            limits,
            games: 0,
            digest: Digest::default(),
            totals,
            faults: BTreeMap::new(),
            breaches: BTreeMap::new(),
            each_game: None,
        }
    }

    /// Also keeps every game's points, which does take memory for each.
    pub fn keep_each_game(&mut self) {
        self.each_game.get_or_insert_default();
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    pub fn add(&mut self, record: &Record) {
        match record {
            Record::Game(game) => self.add_game(game),
            Record::Stray(entrant, fault) => note(&mut self.faults, (*entrant, fault.kind), 1, None, fault),
        }
    }

    fn add_game(&mut self, game: &GameRecord) {
        self.games += 1;
        self.digest.add(game);
        let share = PARTS_OF_A_WIN / game.outcome.iter().filter(|standing| standing.won()).count().max(1) as u64;
        for (entrant, standing) in game.seating.iter().zip(game.outcome.iter()) {
            let totals = &mut self.totals[entrant.index()];
            totals.games += 1;
            totals.win_parts += share * u64::from(standing.won());
            totals.score += i64::from(standing.score);
        }
        for (entrant, fault) in game.faults() {
            note(&mut self.faults, (entrant, fault.kind), 1, Some(game.number), fault);
        }
        for breaches in &game.breaches {
            let key = (game.seating[breaches.seat.index()], breaches.standard.clone());
            note(&mut self.breaches, key, breaches.count, Some(game.number), &breaches.first_situation);
        }
        if let Some(each_game) = &mut self.each_game {
            each_game.push((game.number, game.seating.clone(), game.outcome.clone()));
        }
    }

    pub fn results(&self, complete: bool) -> Results {
        let name = |entrant: &EntrantId| self.names[entrant.index()].clone();
        let faults = self.faults.iter().map(|((entrant, _), firsts)| FaultSummary {
            player: name(entrant),
            first: firsts.example.clone(),
            count: firsts.count,
            first_game: firsts.game,
            reproduce: None,
        });
        let breaches = self.breaches.iter().map(|((entrant, standard), firsts)| BreachSummary {
            player: name(entrant),
            standard: standard.clone(),
            rule: self
                .game
                .standards
                .iter()
                .find(|known| known.id == standard)
                .map_or("", |known| known.rule)
                .to_owned(),
            count: firsts.count,
            first_game: firsts.game.unwrap_or_default(),
            first_situation: firsts.example.clone(),
        });
        let each_game = self.each_game.as_ref().map(|games| {
            let summary = |(number, seating, outcome): &(u64, Lineup, Outcome)| GameSummary {
                game: *number,
                players: seating.iter().map(name).collect(),
                scores: outcome.iter().map(|standing| standing.score).collect(),
                places: outcome.iter().map(|standing| standing.place).collect(),
            };
            let mut summaries: Vec<GameSummary> = games.iter().map(summary).collect();
            summaries.sort_by_key(|summary| summary.game);
            summaries
        });
        Results {
            game: self.game.name.to_owned(),
            seed: self.seed,
            games: self.games,
            complete,
            digest: self.digest.to_string(),
            ranking: self.ranking(),
            faults: faults.collect(),
            breaches: breaches.collect(),
            each_game,
        }
    }

    /// By wins, with the disqualified last. Equal wins share a rank.
    fn ranking(&self) -> Vec<Rank> {
        let mut ranking: Vec<Rank> = (0..self.names.len()).map(|index| self.unranked(EntrantId::new(index))).collect();
        let order = |a: &Rank, b: &Rank| a.disqualified.cmp(&b.disqualified).then(b.wins.total_cmp(&a.wins));
        ranking.sort_by(|a, b| order(a, b).then(b.mean_score.total_cmp(&a.mean_score)));
        for index in 0..ranking.len() {
            let tied = index > 0 && order(&ranking[index - 1], &ranking[index]).is_eq();
            ranking[index].rank = if tied { ranking[index - 1].rank } else { index + 1 };
        }
        ranking
    }

    fn unranked(&self, entrant: EntrantId) -> Rank {
        let Totals { games, win_parts, score } = self.totals[entrant.index()];
        let wins = win_parts as f64 / PARTS_OF_A_WIN as f64;
        let count = |kind: FaultKind| self.faults.get(&(entrant, kind)).map_or(0, |firsts| firsts.count);
        let faults = self
            .faults
            .range((entrant, FaultKind::Load)..=(entrant, FaultKind::Output))
            .map(|(_, firsts)| firsts.count)
            .sum();
        Rank {
            rank: 0,
            name: self.names[entrant.index()].clone(),
            games,
            wins,
            win_rate: wins / games.max(1) as f64,
            win_rate_ci: wilson_interval(wins, games as f64),
            mean_score: score as f64 / games.max(1) as f64,
            faults,
            disqualified: count(FaultKind::Load) > 0 || self.limits.disqualify(count(FaultKind::Timeout), faults),
        }
    }
}
