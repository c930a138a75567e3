//! What crosses the boundary. In JSON, [`Start`], [`Rivals`], [`State`] and [`Action`] are exactly
//! the messages of the course's TCP protocol.

use super::{Action4, Card, FeedingChoice, Happening, PlayerState, Row, Species, Table};
use player_abi::{Message, Seat};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A notification.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// A turn begins. The next prompt is to choose.
    Start(Start),
    /// An entry of the log. Players are told only `dealt`, just before `start`; the rest is for replays.
    Happened(Happening),
    /// For replays only: what a seat has after the deal, which its card actions refer to by index.
    Holds(Seat, Start),
}

impl Event {
    pub(super) fn narrate(&self, names: &[String]) -> Option<String> {
        fn numbered(items: &[impl fmt::Display]) -> String {
            items.iter().enumerate().map(|(index, item)| format!("({index}) {item}")).collect::<Vec<_>>().join("; ")
        }
        match self {
            Event::Start(_) => None,
            Event::Happened(happening) => Some(happening.narrate(names)),
            Event::Holds(seat, Start { species, hand, .. }) => Some(format!(
                "{} has species {}. Cards: {}.",
                names.get(seat.index())?,
                numbered(species),
                numbered(hand)
            )),
        }
    }
}

/// A request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Prompt {
    /// Play cards from the hand that `start` brought.
    Choose(Rivals),
    /// Pick one of several ways to feed.
    FeedNext(State),
}

/// An answer. In JSON it has no tag, as the two shapes differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// The answer to [`Prompt::Choose`].
    Choose(Action4),
    /// The answer to [`Prompt::FeedNext`].
    Feed(FeedingChoice),
}

impl Message for Event {}
impl Message for Prompt {}
impl Message for Action {}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Choose(action) => action.fmt(f),
            Action::Feed(choice) => choice.fmt(f),
        }
    }
}

/// Defines a struct that is written as the array of its fields.
macro_rules! array_struct {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                ($(&self.$field,)*).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let ($($field,)*) = Deserialize::deserialize(deserializer)?;
                Ok($name { $($field,)* })
            }
        }

        #[cfg(feature = "schema")]
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                let mut schema = <($($type,)*)>::json_schema(generator);
                schema.insert("description".into(), stringify!([$($field),*]).into());
                schema
            }
        }
    };
}

array_struct! {
    /// What a player has after the deal. In JSON: `[hole, bag, species, hand]`.
    Start {
        /// The tokens in the watering hole.
        hole: usize,
        /// The food in your bag.
        bag: usize,
        /// Your row: at least one species.
        species: Row,
        /// Your whole hand: at least four cards.
        hand: Vec<Card>,
    }
}

array_struct! {
    /// The other players' rows after the deal. In JSON: `[before, after]`.
    Rivals {
        /// Those before you in turn order, from the starting player.
        before: Vec<Row>,
        /// Those after you.
        after: Vec<Row>,
    }
}

array_struct! {
    /// What a player knows when it is to feed. In JSON: `[bag, species, hand, hole, others]`.
    State {
        /// The food in your bag.
        bag: usize,
        /// Your row.
        species: Row,
        /// Your hand.
        hand: Vec<Card>,
        /// The tokens in the watering hole: at least 1.
        hole: usize,
        /// The other players' rows, in turn order from the one after you.
        others: Vec<Row>,
    }
}

impl State {
    /// Your ways to feed: vegetarians, then fat tissue (filled up), then attacks, each from the left.
    ///
    /// It is also legal to store less fat, and to pass.
    pub fn options(&self) -> impl Iterator<Item = FeedingChoice> {
        FeedingChoice::options(&self.species, self.other_rows())
    }

    /// [`others`](State::others), as [`silly::feed_next`](super::silly::feed_next) takes them.
    pub fn other_rows(&self) -> impl ExactSizeIterator<Item = &[Species]> + Clone {
        self.others.iter().map(Vec::as_slice)
    }

    /// A table to look ahead on, where you are player 0 and it is your turn to feed.
    ///
    /// What you cannot know is left empty: the deck, and the others' hands and bags. Nobody has passed.
    pub fn table(&self) -> Table {
        let me = PlayerState::new(self.species.clone(), self.hand.clone(), self.bag);
        let others = self.others.iter().map(|row| PlayerState::new(row.clone(), Vec::new(), 0));
        Table::new([me].into_iter().chain(others).collect(), self.hole, Vec::new())
    }
}
