//! Seeded random numbers, the same on every platform.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// A generator.
pub(crate) struct Random(Pcg32);

impl Random {
    /// One of a seed's independent streams.
    pub fn new(seed: u32, stream: usize) -> Self {
        Self(Pcg32::seed_from_u64(u64::from(seed) << 32 | stream as u64))
    }

    /// Uniform, strictly between 0 and 1.
    pub fn unit(&mut self) -> f64 {
        ((self.0.next_u64() >> 12) as f64 + 0.5) / (1u64 << 52) as f64
    }

    /// A whole number below `count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// The numbers below `count`, in random order.
    pub fn permutation(&mut self, count: usize) -> Vec<u32> {
        let mut order: Vec<u32> = (0..count as u32).collect();
        for last in 1..count {
            order.swap(last, self.below(last + 1));
        }
        order
    }
}
