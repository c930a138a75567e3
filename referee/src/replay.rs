//! Steps through a recorded game, from its deal and its moves.

use crate::fault::Fault;
use crate::record::{Ejection, GameRecord};
use crate::seed::{Purpose, Seed};
use crate::table::{Rules, Table};
use anyhow::{Context, Result};
use player_abi::{Seat, Seats};
use serde_json::Value;
use std::io::Write;

pub(crate) struct Replay<'a> {
    record: &'a GameRecord,
    /// In seat order.
    pub names: Vec<String>,
    /// The game as it stands after the latest step.
    pub table: Box<dyn Table>,
    moves: &'a [u8],
    moves_made: u32,
    ejections: &'a [Ejection],
}

pub(crate) enum Step<'a> {
    Move { seat: Seat, words: String, action: Value },
    Ejection { seat: Seat, fault: Option<&'a Fault> },
}

impl<'a> Replay<'a> {
    /// `entrants` are the names of everyone in the match.
    pub fn new(rules: &dyn Rules, seed: Seed, entrants: &[String], record: &'a GameRecord) -> Replay<'a> {
        let names: Vec<String> = record.seating.iter().map(|id| entrants[id.index()].clone()).collect();
        let table = rules.deal_narrated(names.clone(), seed.rng(Purpose::Deal, record.deal));
        Replay { record, names, table, moves: &record.moves, moves_made: 0, ejections: &record.ejections }
    }

    /// Makes the next move or ejection, unless the game is over.
    pub fn step(&mut self) -> Result<Option<Step<'a>>> {
        if let [ejection, later @ ..] = self.ejections
            && ejection.after_moves == self.moves_made
        {
            self.ejections = later;
            self.table.eject(ejection.seat);
            return Ok(Some(Step::Ejection { seat: ejection.seat, fault: ejection.fault.as_ref() }));
        }
        let Some(seat) = self.table.to_act().first() else { return Ok(None) };
        self.moves_made += 1;
        let (words, action) = self.table.apply_recorded(seat, &mut self.moves).with_context(|| {
            format!(
                "move {} of game {} does not fit the game: the record is damaged",
                self.moves_made, self.record.number
            )
        })?;
        Ok(Some(Step::Move { seat, words, action }))
    }

    /// Writes the whole game for a person to read.
    pub fn write_text(mut self, out: &mut dyn Write) -> Result<()> {
        let seats = Seats::all(self.names.len());
        let seating: Vec<String> = seats.iter().map(|seat| format!("{} in {seat}", self.names[seat.index()])).collect();
        writeln!(out, "Game {}: {}.", self.record.number, seating.join(", "))?;
        loop {
            for (_, sentence) in self.table.take_narration() {
                writeln!(out, "       {sentence}")?;
            }
            match self.step()? {
                Some(Step::Move { seat, words, .. }) => {
                    writeln!(out, "{:>5}. {}: {words}", self.moves_made, self.names[seat.index()])?
                }
                Some(Step::Ejection { seat, fault }) => {
                    let why = fault.map_or("it is disqualified".to_owned(), Fault::to_string);
                    writeln!(out, "    !  {} is ejected: {why}", self.names[seat.index()])?;
                }
                None => break,
            }
        }
        let mut standings: Vec<_> = self.record.outcome.iter().zip(&self.names).collect();
        standings.sort_by_key(|(standing, _)| standing.place);
        for (standing, name) in standings {
            let ejected = if standing.ejected { " (ejected)" } else { "" };
            writeln!(out, "Place {}: {name} with {}{ejected}", standing.place, standing.score)?;
        }
        Ok(())
    }
}
