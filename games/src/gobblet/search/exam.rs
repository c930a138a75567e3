//! The task as a game for one seat, so that solvers are built, confined and limited like players.

use super::log::MAX_LOG_BYTES;
use super::{Solution, Task};
use player_abi::{Game, Illegal, Info, Legal, Message, Observer, Outcome, Rng, Seat, Seats, Viewer};
use serde::{Deserialize, Serialize};
use std::fmt;

/// One solver on one position. Its score is its number of visits, or 0 without a proven value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exam {
    task: Task,
    verdict: Option<Verdict>,
    ejected: Seats,
}

/// The options of an [`Exam`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// The position. Left out, each game draws a small one.
    pub task: Option<Task>,
}

impl From<Task> for Options {
    fn from(task: Task) -> Options {
        Options { task: Some(task) }
    }
}

/// What a solver hands in.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    /// No value. It is the only answer that the referee can list without doing the task itself.
    GiveUp,
    /// A value and its proof.
    Solved {
        /// The value of the position.
        value: i32,
        /// The visits, as the SDK logs them.
        log: Vec<u8>,
    },
}

/// Postcard's form, but the log is copied whole: it can have tens of millions of bytes.
impl Message for Answer {
    fn encode(&self, out: &mut Vec<u8>) {
        match self {
            Answer::GiveUp => Header(None).encode(out),
            Answer::Solved { value, log } => {
                Header(Some((*value, log.len()))).encode(out);
                out.extend_from_slice(log);
            }
        }
    }

    fn decode(input: &mut &[u8]) -> Option<Answer> {
        Some(match Header::decode(input)? {
            Header(None) => Answer::GiveUp,
            Header(Some((value, length))) => Answer::Solved { value, log: input.split_off(..length)?.to_vec() },
        })
    }
}

/// The value, and the length of the log.
#[derive(Clone, Serialize, Deserialize)]
struct Header(Option<(i32, usize)>);

impl Message for Header {}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Answer::GiveUp => f.write_str("no value"),
            Answer::Solved { value, .. } => write!(f, "the value {value}"),
        }
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// How an exam ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The solver gave up or was thrown out.
    Unsolved,
    /// The visits prove the value.
    Proven(Solution),
}

impl Message for Verdict {}

/// An exam, as anyone sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct View {
    /// The position to solve.
    pub task: Task,
    /// How it ended, once it has.
    pub verdict: Option<Verdict>,
}

impl Exam {
    fn finish(&mut self, verdict: Verdict, out: &mut impl Observer<Verdict>) {
        self.verdict = Some(verdict);
        out.tell(Seats::NONE, verdict);
    }
}

impl Game for Exam {
    const INFO: Info = {
        let mut info = Info::new("gobblet-solver", "Prove a Gobblet position's value in few visits", 1..=1, 1);
        info.max_action_bytes = MAX_LOG_BYTES + 32;
        info
    };

    type Options = Options;
    type Event = Verdict;
    type Prompt = Task;
    type Action = Answer;
    type View = View;

    fn new(options: &Options, _seats: usize, mut rng: Rng, _: &mut impl Observer<Verdict>) -> Exam {
        let task = options.task.unwrap_or_else(|| Task::draw(&mut rng, 2));
        Exam { task, verdict: None, ejected: Seats::NONE }
    }

    fn to_act(&self) -> Seats {
        Seats::all(self.verdict.is_none().into())
    }

    fn prompt(&self, _: Seat) -> Task {
        self.task
    }

    fn legal(&self, _: Seat) -> Legal<Answer> {
        Legal::some(vec![Answer::GiveUp])
    }

    fn apply(&mut self, seat: Seat, answer: Answer, out: &mut impl Observer<Verdict>) -> Result<(), Illegal> {
        if !self.to_act().contains(seat) {
            return Err(Illegal::new("no answer is due"));
        }
        let verdict = match answer {
            Answer::GiveUp => Verdict::Unsolved,
            Answer::Solved { value, log } => Verdict::Proven(self.task.check(value, &log)?),
        };
        self.finish(verdict, out);
        Ok(())
    }

    fn eject(&mut self, seat: Seat, out: &mut impl Observer<Verdict>) {
        self.ejected = self.ejected.with(seat);
        self.finish(Verdict::Unsolved, out);
    }

    fn outcome(&self) -> Outcome {
        let nodes = match self.verdict {
            Some(Verdict::Proven(solution)) => solution.nodes as i32,
            _ => 0,
        };
        Outcome::rank(1, self.ejected, |_| (nodes, ()))
    }

    fn view(&self, _: Viewer) -> View {
        View { task: self.task, verdict: self.verdict }
    }

    fn redeal_unseen(&mut self, _: Seat, _: &mut Rng) {}

    fn callback(&self, _: Seat) -> &'static str {
        "solve"
    }

    fn narrate(verdict: &Verdict, names: &[String]) -> Option<String> {
        let name = names.first()?;
        Some(match verdict {
            Verdict::Unsolved => format!("{name} proves no value."),
            Verdict::Proven(Solution { value, nodes }) => format!("{name} proves the value {value} in {nodes} visits."),
        })
    }
}
