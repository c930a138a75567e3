//! Runs programming competitions on board and card games.

mod submission;
