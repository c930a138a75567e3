//! What the champion has found out about one player, from its picks alone.

use crate::book::Book;
use crate::model::Model;
use games::Rng;

/// Everyone is taken to have scored this much in each of a few rounds before the first.
const FIRST_PACE: f32 = 13.0;
const FIRST_ROUNDS: f32 = 6.0;
/// No model is ever ruled out, because a player can change its ways.
const LEAST_BELIEF: f32 = 1e-6;

/// One player of the series.
pub struct Profile {
    /// Only for finding the same player again when the seats change.
    pub name: String,
    /// A model fitted to this player, from the end of its first round on.
    pub fitted: Option<Model>,
    /// Which of [`Profile::models`] it follows, judged by the finished rounds.
    pub belief: Belief,
    /// Its mean points in a round, and the rounds behind that mean.
    pub pace: f32,
    rounds: f32,
}

impl Profile {
    pub fn new(name: &str, book: &Book) -> Profile {
        let belief = Belief(vec![1.0 / book.0.len() as f32; book.0.len()]);
        Profile { name: name.to_owned(), fitted: None, belief, pace: FIRST_PACE, rounds: FIRST_ROUNDS }
    }

    /// The models that might describe it: each style of the book, and then the fitted one.
    pub fn models<'a>(&'a self, book: &'a Book) -> impl Iterator<Item = &'a Model> {
        book.0.iter().map(|style| &style.habits).chain(&self.fitted)
    }

    /// Starts the fitted model from `model`. It gets half of the belief, and has to earn the rest.
    pub fn start_fitting(&mut self, model: &Model) {
        self.fitted = Some(model.clone());
        self.belief.0.push(1.0);
    }

    pub fn note_round(&mut self, points: i32) {
        self.rounds += 1.0;
        self.pace += (points as f32 - self.pace) / self.rounds;
    }
}

/// The odds of each of a player's possible models.
#[derive(Clone, Default)]
pub struct Belief(Vec<f32>);

impl Belief {
    /// Bayes' rule: `likelihoods` has each model's chance of making the picks that were seen.
    pub fn after(&self, likelihoods: &[f32]) -> Belief {
        let odds = self.0.iter().zip(likelihoods).map(|(prior, likelihood)| prior * likelihood);
        let total: f32 = odds.clone().sum();
        Belief(odds.map(|odds| (odds / total).max(LEAST_BELIEF)).collect())
    }

    pub fn likeliest(&self) -> usize {
        (0..self.0.len()).fold(0, |best, index| if self.0[index] > self.0[best] { index } else { best })
    }

    pub fn draw(&self, rng: &mut Rng) -> usize {
        let mut left = rng.fraction() as f32 * self.0.iter().sum::<f32>();
        let reached = self.0.iter().position(|odds| {
            left -= odds;
            left < 0.0
        });
        reached.unwrap_or_else(|| self.likeliest())
    }
}
