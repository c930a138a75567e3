//! What the terminal shows while games are played.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::io::{self, Write};
use std::os::fd::OwnedFd;

/// A bar on standard error, if that is a terminal. It is cleared when dropped.
pub(super) fn bar(games: u64) -> ProgressBar {
    counting(games, "games")
}

/// The same for other `things` than games.
pub(super) fn counting(total: u64, things: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left")
        .expect("the template is valid");
    ProgressBar::new(total).with_message(things).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// While this lives, standard output goes to standard error. That keeps what libraries print
/// without isolation out of the results.
pub(super) struct DivertedStdout(OwnedFd);

impl DivertedStdout {
    pub fn new() -> io::Result<DivertedStdout> {
        let saved = rustix::io::fcntl_dupfd_cloexec(io::stdout(), 0)?;
        rustix::stdio::dup2_stdout(io::stderr())?;
        Ok(DivertedStdout(saved))
    }
}

impl Drop for DivertedStdout {
    fn drop(&mut self) {
        let _ = io::stdout().flush();
        rustix::stdio::dup2_stdout(&self.0).expect("both descriptors are open");
    }
}
