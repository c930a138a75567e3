//! How one player picks: the odds of a card are the product of a few weights, learned from its picks.

use crate::scene::{COLUMNS, Features, ROWS, STAGES, Scene, Stages};
use games::sushigo::scoring::table_points;
use games::sushigo::{Card, Cards, Play};
use games::{Rng, Seat};
use std::fmt;

const WEIGHTS: usize = ROWS * COLUMNS;
/// No weight is further from 1 than this factor, so that a product of six stays within `f32`.
const EXTREME: f32 = 1e5;

/// The habits of one player.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    weights: Box<[f32; WEIGHTS]>,
    /// Each weight's sum of squared gradients: the more evidence, the smaller the step (AdaGrad).
    evidence: Box<[f32; WEIGHTS]>,
}

/// The model of a player that picks at random.
impl Default for Model {
    fn default() -> Model {
        Model::from_weights([1.0; WEIGHTS])
    }
}

impl Model {
    fn from_weights(weights: [f32; WEIGHTS]) -> Model {
        Model { weights: Box::new(weights), evidence: Box::new([1.0; WEIGHTS]) }
    }

    /// Reads what `Display` writes: on each line a label, then the logarithms of a row's weights.
    pub(crate) fn parse<'a>(lines: &mut impl Iterator<Item = &'a str>) -> Option<Model> {
        let numbers = lines.take(ROWS).flat_map(|line| line.split_ascii_whitespace().skip(1));
        let weights = numbers.map(|number| Some(bounded(number.parse::<f32>().ok().filter(|n| n.is_finite())?.exp())));
        Some(Model::from_weights(weights.collect::<Option<Vec<f32>>>()?.try_into().ok()?))
    }

    /// The geometric mean of some models.
    pub fn mean(models: &[&Model]) -> Model {
        let log_sum = |index: usize| models.iter().map(|model| model.weights[index].ln()).sum::<f32>();
        Model::from_weights(std::array::from_fn(|index| (log_sum(index) / models.len() as f32).exp()))
    }

    /// A pick drawn with the odds that this player would make it.
    pub(crate) fn draw(&self, scene: &Scene<'_>, seat: Seat, rng: &mut Rng) -> Play {
        // One number serves both cards, so that playouts with the same seed stay in step.
        let mut bits = rng.next_u64();
        self.pick(scene, seat, |odds| {
            bits = bits.rotate_left(32);
            let target = (bits >> 40) as f32 / (1 << 24) as f32 * odds.iter().sum::<f32>();
            let mut sum = 0.0;
            let passed = odds[..odds.len() - 1].iter().filter(|&&odds| {
                sum += odds;
                sum <= target
            });
            passed.count()
        })
    }

    /// The likeliest pick.
    pub(crate) fn favourite(&self, scene: &Scene<'_>, seat: Seat) -> Play {
        self.pick(scene, seat, |odds| (1..odds.len()).fold(0, |best, i| if odds[i] > odds[best] { i } else { best }))
    }

    /// `select` turns odds into a position in the hand. With chopsticks it is asked again, and one
    /// more position means no second card.
    #[inline]
    fn pick(&self, scene: &Scene<'_>, seat: Seat, mut select: impl FnMut(&[f32]) -> usize) -> Play {
        let mut choose = |stages: &Stages, cards: Cards, optional: bool| {
            let features = scene.features(seat, stages);
            let mut odds = [0.0; Cards::CAPACITY + 1];
            for (odds, card) in odds.iter_mut().zip(cards.iter()) {
                *odds = self.odds(features(Some(card)));
            }
            if optional {
                odds[cards.len()] = self.odds(features(None));
            }
            cards.get(select(&odds[..cards.len() + usize::from(optional)]))
        };
        let hand = scene.hands[seat.index()];
        let first = choose(scene.stages_now(seat), hand, false).expect("every position holds a card");
        if !scene.round.table(seat).contains(Card::Chopsticks) {
            return Play::One(first);
        }
        let second = choose(&scene.stages_after(seat, first), hand.without(first).unwrap_or_default(), true);
        second.map_or(Play::One(first), |second| Play::Two(first, second))
    }

    #[inline]
    fn odds(&self, features: Features) -> f32 {
        let [a, b, c, d, e, f] = features.map(|index| self.weights[index]);
        (a * b) * (c * d) * (e * f)
    }

    /// The chance that this player makes `play`.
    pub(crate) fn chance(&self, scene: &Scene<'_>, seat: Seat, play: Play) -> f32 {
        let share = |stages: &Stages, cards: Cards, chosen: Option<Card>, optional: bool| {
            let features = scene.features(seat, stages);
            let choices = cards.iter().map(Some).chain(optional.then_some(None));
            let copies = chosen.map_or(1, |card| cards.count(card));
            copies as f32 * self.odds(features(chosen)) / choices.map(|choice| self.odds(features(choice))).sum::<f32>()
        };
        let (hand, (first, second)) = (scene.hands[seat.index()], self.in_own_order(scene, seat, play));
        let chance = share(scene.stages_now(seat), hand, Some(first), false);
        if !scene.round.table(seat).contains(Card::Chopsticks) {
            return chance;
        }
        chance * share(&scene.stages_after(seat, first), hand.without(first).unwrap_or_default(), second, true)
    }

    /// A model takes the better card first, whichever order the player names them in.
    fn in_own_order(&self, scene: &Scene<'_>, seat: Seat, play: Play) -> (Card, Option<Card>) {
        let odds = |card| self.odds(scene.features(seat, scene.stages_now(seat))(Some(card)));
        match play {
            Play::One(card) => (card, None),
            Play::Two(a, b) if !order_matters(scene.round.table(seat), a, b) && odds(b) > odds(a) => (b, Some(a)),
            Play::Two(a, b) => (a, Some(b)),
        }
    }

    /// Makes `play` likelier in scenes like this one.
    pub(crate) fn learn(&mut self, scene: &Scene<'_>, seat: Seat, play: Play, rate: f32) {
        let (hand, table) = (scene.hands[seat.index()], scene.round.table(seat));
        let features = scene.features(seat, scene.stages_now(seat));
        let (first, second) = self.in_own_order(scene, seat, play);
        self.step(hand.iter().map(Some).collect(), Some(first), features, rate);
        if table.contains(Card::Chopsticks) {
            let choices = hand.without(first).unwrap_or_default().iter().map(Some).chain([None]).collect();
            self.step(choices, second, scene.features(seat, &scene.stages_after(seat, first)), rate);
        }
    }

    /// One step up the gradient of the log-likelihood of `chosen`.
    fn step(
        &mut self,
        mut choices: Vec<Option<Card>>,
        chosen: Option<Card>,
        features: impl Fn(Option<Card>) -> Features,
        rate: f32,
    ) {
        let total: f32 = choices.iter().map(|&choice| self.odds(features(choice))).sum();
        choices.sort();
        // Different kinds have different rows, so a change for one leaves the odds of the next as they were.
        for copies in choices.chunk_by(PartialEq::eq) {
            let features = features(copies[0]);
            let gradient = f32::from(copies[0] == chosen) - copies.len() as f32 * self.odds(features) / total;
            for index in features {
                self.evidence[index] += gradient * gradient;
                let step = rate * gradient / self.evidence[index].sqrt();
                self.weights[index] = bounded(self.weights[index] * step.exp());
            }
        }
    }
}

fn bounded(weight: f32) -> f32 {
    weight.clamp(1.0 / EXTREME, EXTREME)
}

/// Whether two cards score differently when they join `table` the other way round.
pub fn order_matters(table: Cards, a: Card, b: Card) -> bool {
    let table = table.without(Card::Chopsticks).unwrap_or(table);
    table_points(table.with(a).with(b)) != table_points(table.with(b).with(a))
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds = Card::ALL.into_iter().zip(STAGES);
        let labels = kinds.flat_map(|(card, stages)| (0..stages).map(move |stage| format!("{card}/{stage}")));
        for (label, row) in labels.chain(["no-second".into()]).zip(self.weights.chunks(COLUMNS)) {
            write!(f, "{label:12}")?;
            row.iter().try_for_each(|weight| write!(f, " {:5.2}", weight.ln()))?;
            writeln!(f)?;
        }
        Ok(())
    }
}
