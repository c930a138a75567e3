//! The trained styles of play, and their file.

use crate::model::Model;
use std::fmt;
use std::sync::{Arc, LazyLock};

const FILE: &str = "model.txt";
const HEADING: &str = "# ";

/// One way to play, and what works against it.
#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    /// For the reader of the file. It is never compared with a player's name.
    pub label: String,
    /// How such a player picks.
    pub habits: Model,
    /// How the champion picks among such players.
    pub reply: Model,
}

/// The styles that the champion can recognise: at least one.
#[derive(Clone, Debug, PartialEq)]
pub struct Book(pub Arc<[Style]>);

impl Book {
    /// The book in the package's data file. It never changes, so every player object shares one copy.
    pub(crate) fn shipped() -> Book {
        static BOOK: LazyLock<Result<Book, String>> = LazyLock::new(|| {
            let path = games::data_dir().join(FILE);
            let text = std::fs::read_to_string(&path);
            let text = text.map_err(|error| format!("cannot read {}: {error}", path.display()))?;
            Book::parse(&text).ok_or_else(|| format!("{} is damaged: restore it, or train it again", path.display()))
        });
        BOOK.clone().unwrap_or_else(|problem| panic!("{problem}"))
    }

    /// Reads what `Display` writes: for each style a heading, its habits and the reply.
    pub fn parse(text: &str) -> Option<Book> {
        let styles = text.split(HEADING).skip(1).map(|section| {
            let mut lines = section.lines().filter(|line| !line.trim().is_empty());
            let label = lines.next()?.to_owned();
            let style = Style { label, habits: Model::parse(&mut lines)?, reply: Model::parse(&mut lines)? };
            lines.next().is_none().then_some(style)
        });
        styles.collect::<Option<Arc<[Style]>>>().filter(|styles| !styles.is_empty()).map(Book)
    }
}

impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|style| write!(f, "{HEADING}{}\n{}\n{}", style.label, style.habits, style.reply))
    }
}
