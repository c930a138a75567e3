//! The ingenious ladder.
