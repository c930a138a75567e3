//! Results as a table, JSON or CSV.

use super::{BreachSummary, FaultSummary, GameSummary, Results};
use crate::text::{self, spreadsheet_cell};
use anyhow::Result;
use comfy_table::{CellAlignment, Table, presets};
use std::io::Write;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Table,
    Json,
    Csv,
}

/// A table without rules. Columns are aligned right, but for those listed in `left`.
pub(crate) fn plain_table(header: &[&str], left: &[usize], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header.to_vec()).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        column.set_cell_alignment(if left.contains(&index) { CellAlignment::Left } else { CellAlignment::Right });
    }
    table.trim_fmt()
}

impl Results {
    pub fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        match format {
            Format::Table => self.write_table(out),
            Format::Json => Ok(writeln!(out, "{}", serde_json::to_string_pretty(self)?)?),
            Format::Csv => self.write_csv(out),
        }
    }

    fn write_table(&self, out: &mut dyn Write) -> Result<()> {
        if let Some(games) = &self.each_game {
            games.iter().try_for_each(|game| write_game(game, out))?;
            writeln!(out)?;
        }
        let state = if self.complete { "" } else { " (incomplete)" };
        writeln!(out, "{}: {}{state}, seed {}\n", self.game, text::count(self.games, "game"), self.seed)?;
        let rows = self.ranking.iter().map(|rank| {
            vec![
                rank.rank.to_string(),
                format!("{}{}", rank.name, if rank.disqualified { " (disqualified)" } else { "" }),
                format!("{:.1}", rank.wins),
                format!("{:.1}%", 100.0 * rank.win_rate),
                format!("{:.1}–{:.1}%", 100.0 * rank.win_rate_ci[0], 100.0 * rank.win_rate_ci[1]),
                format!("{:.1}", rank.mean_score),
                rank.faults.to_string(),
            ]
        });
        writeln!(
            out,
            "{}",
            plain_table(&["Rank", "Player", "Wins", "Win rate", "95% interval", "Mean points", "Faults"], &[1], rows)
        )?;
        writeln!(out, "\ndigest {}", self.digest)?;
        self.breaches.iter().try_for_each(|breach| write!(out, "\n{breach}"))?;
        self.faults.iter().try_for_each(|fault| write!(out, "\n{fault}"))?;
        Ok(())
    }

    /// The ranking and, after an empty line, a row for each seat of each game.
    fn write_csv(&self, out: &mut dyn Write) -> Result<()> {
        let mut csv = csv::Writer::from_writer(&mut *out);
        csv.write_record([
            "rank",
            "name",
            "games",
            "wins",
            "win_rate",
            "win_rate_low",
            "win_rate_high",
            "mean_score",
            "faults",
            "disqualified",
            "seed",
            "complete",
        ])?;
        for rank in &self.ranking {
            let name = spreadsheet_cell(&rank.name);
            csv.serialize((
                rank.rank,
                name,
                rank.games,
                rank.wins,
                rank.win_rate,
                rank.win_rate_ci,
                rank.mean_score,
                rank.faults,
                rank.disqualified,
                self.seed,
                self.complete,
            ))?;
        }
        csv.flush()?;
        drop(csv);
        let Some(games) = &self.each_game else { return Ok(()) };
        writeln!(out)?;
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(["game", "seat", "name", "score", "place"])?;
        for game in games {
            for (seat, name) in game.players.iter().enumerate() {
                csv.serialize((game.game, seat, spreadsheet_cell(name), game.scores[seat], game.places[seat]))?;
            }
        }
        Ok(csv.flush()?)
    }
}

fn write_game(game: &GameSummary, out: &mut dyn Write) -> std::io::Result<()> {
    let points: Vec<String> =
        game.players.iter().zip(&game.scores).map(|(name, score)| format!("{name} {score}")).collect();
    writeln!(out, "game {}: {}", game.game, points.join(", "))
}

impl std::fmt::Display for FaultSummary {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {} ({})", self.player, self.first.kind, text::count(self.count, "fault"))?;
        if let Some(game) = self.first_game {
            write!(f, ", first in game {game}")?;
        }
        if !self.first.call.is_empty() {
            write!(f, ", in {}", self.first.call)?;
        }
        writeln!(f, "\n  {}", self.first.detail)?;
        self.first.log.lines().try_for_each(|line| writeln!(f, "  | {line}"))?;
        self.reproduce.iter().try_for_each(|command| writeln!(f, "  To see it again: {command}"))
    }
}

impl std::fmt::Display for BreachSummary {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(f, "{} breached {} {}: {}", self.player, self.standard, text::count(self.count, "time"), self.rule)?;
        writeln!(f, "  First in game {}: {}", self.first_game, self.first_situation)
    }
}
