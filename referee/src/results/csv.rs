//! Results as CSV: the ranking, and each table that was asked for after an empty line.

use super::{GameSummary, Rank, Results};
use crate::text::spreadsheet_cell;
use anyhow::Result;
use serde::Serialize;
use std::io::Write;

const RANKING: &str = "rank,name,games,wins,win_rate,win_rate_low,win_rate_high,mean_score,\
                       rating,rating_low,rating_high,close_to_next,faults,disqualified,seed,complete";

impl Results {
    pub(super) fn write_csv(&self, out: &mut dyn Write) -> Result<()> {
        let row = |rank: &Rank| {
            let name = spreadsheet_cell(&rank.name).into_owned();
            let wins = (rank.games, rank.wins, rank.win_rate, rank.win_rate_ci, rank.mean_score);
            let rating =
                (rank.rating, rank.rating_ci.map_or([None; 2], |interval| interval.map(Some)), rank.close_to_next);
            (rank.rank, name, wins, rating, rank.faults, rank.disqualified, self.seed, self.complete)
        };
        write_table(RANKING, self.ranking.iter().map(row), out)?;
        if let Some(games) = &self.each_game {
            writeln!(out)?;
            write_table("game,seat,name,score,place", games.iter().flat_map(seat_rows), out)?;
        }
        if let Some(pairings) = &self.head_to_head {
            let rows = pairings.iter().map(|pair| {
                (spreadsheet_cell(&pair.player), spreadsheet_cell(&pair.opponent), pair.ahead, pair.level, pair.behind)
            });
            writeln!(out)?;
            write_table("player,opponent,ahead,level,behind", rows, out)?;
        }
        Ok(())
    }
}

fn seat_rows(game: &GameSummary) -> impl Iterator<Item = impl Serialize> {
    let seats = game.players.iter().enumerate();
    seats.map(|(seat, name)| (game.game, seat, spreadsheet_cell(name), game.scores[seat], game.places[seat]))
}

fn write_table(header: &str, rows: impl Iterator<Item = impl Serialize>, out: &mut dyn Write) -> Result<()> {
    // Written here first, so that a closed pipe is an `io::Error` like any other.
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(header.split(','))?;
    for row in rows {
        csv.serialize(row)?;
    }
    Ok(out.write_all(&csv.into_inner()?)?)
}
