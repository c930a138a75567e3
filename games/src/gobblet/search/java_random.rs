//! The generator of `java.util.Random`, from which the course draws its openings.

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const STATE_MASK: u64 = (1 << 48) - 1;

pub(super) struct JavaRandom(u64);

impl JavaRandom {
    pub(super) fn new(seed: i32) -> JavaRandom {
        JavaRandom((i64::from(seed).cast_unsigned() ^ MULTIPLIER) & STATE_MASK)
    }

    /// Java's `nextInt(bound)`.
    pub(super) fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            self.0 = self.0.wrapping_mul(MULTIPLIER).wrapping_add(11) & STATE_MASK;
            let bits = self.0 >> 17;
            if bound.is_power_of_two() {
                return ((bound * bits) >> 31) as usize;
            }
            // A draw from the last, partial block would favour small numbers.
            if bits - bits % bound + bound <= 1 << 31 {
                return (bits % bound) as usize;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_what_java_draws() {
        for (seed, expected) in [(0, [0, 43, 15, 23, 15]), (10, [9, 15, 16, 26, 46]), (-1, [41, 5, 0, 55, 4])] {
            let mut random = JavaRandom::new(seed);
            assert_eq!([48, 45, 64, 56, 100].map(|bound| random.below(bound)), expected);
        }
    }
}
