//! The types whose JSON, the course's, has a shape that postcard cannot read. Each has a compact form too.

use super::{Action, Action4, FeedingChoice, Species};
use arrayvec::ArrayVec;
use serde::de::{self, Error as _, SeqAccess};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

impl Serialize for Species {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return (self.food, self.body, self.population, self.traits, self.fat).serialize(serializer);
        }
        let mut pairs = serializer.serialize_seq(None)?;
        pairs.serialize_element(&("food", self.food))?;
        pairs.serialize_element(&("body", self.body))?;
        pairs.serialize_element(&("population", self.population))?;
        pairs.serialize_element(&("traits", self.traits))?;
        if self.fat > 0 {
            pairs.serialize_element(&("fat-food", self.fat))?;
        }
        pairs.end()
    }
}

impl<'de> Deserialize<'de> for Species {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Species, D::Error> {
        let species = if deserializer.is_human_readable() {
            deserializer.deserialize_seq(SpeciesPairs)?
        } else {
            let (food, body, population, traits, fat) = Deserialize::deserialize(deserializer)?;
            Species { food, body, population, traits, fat }
        };
        species.checked().map_err(D::Error::custom)
    }
}

struct SpeciesPairs;

impl<'de> de::Visitor<'de> for SpeciesPairs {
    type Value = Species;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a species: [["food", n], ["body", n], ["population", n], ["traits", [...]]]"#)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pairs: A) -> Result<Species, A::Error> {
        Ok(Species {
            food: required(&mut pairs, "food")?,
            body: required(&mut pairs, "body")?,
            population: required(&mut pairs, "population")?,
            traits: required(&mut pairs, "traits")?,
            fat: optional(&mut pairs, "fat-food")?.unwrap_or(0),
        })
    }
}

fn optional<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(pairs: &mut A, label: &str) -> Result<Option<T>, A::Error> {
    match pairs.next_element::<(String, T)>()? {
        Some((found, _)) if found != label => Err(A::Error::custom(format!("expected {label:?}, not {found:?}"))),
        pair => Ok(pair.map(|(_, value)| value)),
    }
}

fn required<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(pairs: &mut A, label: &'static str) -> Result<T, A::Error> {
    optional(pairs, label)?.ok_or_else(|| A::Error::missing_field(label))
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a feeding is false, species, [species, tokens] or [species, owner, defender]")]
enum FeedingJson {
    Pass(bool),
    Vegetarian(usize),
    Fat(usize, usize),
    Attack(usize, usize, usize),
}

/// The compact form is the list of a choice's numbers.
impl Serialize for FeedingChoice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (json, numbers): (_, &[usize]) = match *self {
            Self::Pass => (FeedingJson::Pass(false), &[]),
            Self::Vegetarian { species } => (FeedingJson::Vegetarian(species), &[species]),
            Self::Fat { species, tokens } => (FeedingJson::Fat(species, tokens), &[species, tokens]),
            Self::Attack { species, owner, defender } => {
                (FeedingJson::Attack(species, owner, defender), &[species, owner, defender])
            }
        };
        if serializer.is_human_readable() { json.serialize(serializer) } else { numbers.serialize(serializer) }
    }
}

impl<'de> Deserialize<'de> for FeedingChoice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<FeedingChoice, D::Error> {
        if !deserializer.is_human_readable() {
            return Ok(match ArrayVec::<usize, 3>::deserialize(deserializer)?[..] {
                [species] => Self::Vegetarian { species },
                [species, tokens] => Self::Fat { species, tokens },
                [species, owner, defender] => Self::Attack { species, owner, defender },
                _ => Self::Pass,
            });
        }
        match FeedingJson::deserialize(deserializer)? {
            FeedingJson::Pass(true) => Err(D::Error::custom("true is no feeding: a pass is false")),
            FeedingJson::Pass(false) => Ok(Self::Pass),
            FeedingJson::Vegetarian(species) => Ok(Self::Vegetarian { species }),
            FeedingJson::Fat(species, tokens) => Ok(Self::Fat { species, tokens }),
            FeedingJson::Attack(species, owner, defender) => Ok(Self::Attack { species, owner, defender }),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Action")]
enum CompactAction {
    Choose(Action4),
    Feed(FeedingChoice),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Action", untagged)]
#[serde(expecting = "expected card actions, [food, [[species, card], ...], [[species, card], ...], \
    [[card, trait card, ...], ...], [[species, slot, card], ...]], \
    or a feeding: false, species, [species, tokens] or [species, owner, defender]")]
enum JsonAction {
    Choose(Action4),
    Feed(FeedingChoice),
}

impl Serialize for Action {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            JsonAction::serialize(self, serializer)
        } else {
            CompactAction::serialize(self, serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Action {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Action, D::Error> {
        if deserializer.is_human_readable() {
            JsonAction::deserialize(deserializer)
        } else {
            CompactAction::deserialize(deserializer)
        }
    }
}

#[cfg(feature = "schema")]
mod schema {
    use crate::evolution::{Action, Action4, FeedingChoice, Species, Traits};
    use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
    use std::borrow::Cow;

    impl JsonSchema for Species {
        fn schema_name() -> Cow<'static, str> {
            "Species".into()
        }

        fn json_schema(generator: &mut SchemaGenerator) -> Schema {
            let pair = |label: &str, value: Schema| json_schema!({"type": "array", "prefixItems": [{"const": label}, value], "minItems": 2, "maxItems": 2});
            let size = |least: u8| json_schema!({"type": "integer", "minimum": least, "maximum": Species::MAX});
            let pairs = [
                pair("food", size(0)),
                pair("body", size(0)),
                pair("population", size(1)),
                pair("traits", generator.subschema_for::<Traits>()),
                pair("fat-food", size(0)),
            ];
            json_schema!({"type": "array", "prefixItems": pairs, "minItems": 4, "maxItems": 5})
        }
    }

    impl JsonSchema for FeedingChoice {
        fn schema_name() -> Cow<'static, str> {
            "FeedingChoice".into()
        }

        fn json_schema(generator: &mut SchemaGenerator) -> Schema {
            let index = generator.subschema_for::<usize>();
            json_schema!({
                "description": "false, species, [species, tokens] or [species, owner, defender]",
                "oneOf": [{"const": false}, index, {"type": "array", "items": index, "minItems": 2, "maxItems": 3}],
            })
        }
    }

    impl JsonSchema for Action {
        fn schema_name() -> Cow<'static, str> {
            "Action".into()
        }

        fn json_schema(generator: &mut SchemaGenerator) -> Schema {
            json_schema!({"oneOf": [generator.subschema_for::<Action4>(), generator.subschema_for::<FeedingChoice>()]})
        }
    }
}
