//! Finds the pairs that could pass a correction, without holding the others.
//!
//! The threshold depends on how many pairs pass it. So a pass over the pairs counts each one's
//! greatest possible strength in a histogram, and keeps those above a guess at the threshold. The
//! histogram then gives the true threshold, or a refusal. Only a dense graph needs a second pass.

use crate::network::Layer;
use crate::runner::Task;
use crate::words::grouped;
use crate::{Error, ErrorKind, Result, Runner};
use serde::{Deserialize, Serialize};

/// The histogram's bins, from the weakest pairs to the strongest. The last is open.
pub(super) const BINS: usize = 1024;

/// Which pairs a pass keeps.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Cutoff {
    /// The lowest bin.
    pub bin: usize,
    /// The most pairs for one tail of one block.
    room: usize,
}

/// One block's pairs on one tail.
#[derive(Serialize, Deserialize)]
pub(crate) struct Selected<P> {
    histogram: Vec<u64>,
    kept: Vec<(u16, P)>,
}

impl<P> Default for Selected<P> {
    fn default() -> Self {
        Self { histogram: vec![0; BINS], kept: Vec::new() }
    }
}

impl<P> Selected<P> {
    /// Counts a pair that belongs in `bin` or below.
    #[inline(always)]
    pub fn count(&mut self, bin: usize) {
        self.histogram[bin] += 1;
    }

    /// The same, and keeps the pair if it makes the cutoff.
    #[inline(always)]
    pub fn add(&mut self, bin: usize, cutoff: Cutoff, pair: impl FnOnce() -> P) {
        self.count(bin);
        if bin >= cutoff.bin && self.kept.len() < cutoff.room {
            self.kept.push((bin as u16, pair()));
        }
    }
}

/// A pass over the pairs. Each block gives the upper tail, and then the lower if that is wanted.
pub(super) trait PairPass: Task<Output = Vec<Selected<Self::Pair>>> {
    type Pair;

    fn set_cutoff(&mut self, cutoff: Cutoff);
}

/// For each tail, the pairs that could pass.
///
/// `threshold` gives the lowest bin that can pass among so many candidates. `guess` is a generous
/// guess at their number, which affects only the time.
pub(super) async fn select<T: PairPass>(
    pass: &mut T,
    threshold: &dyn Fn(u64) -> usize,
    guess: u64,
    layer: Layer,
    runner: &Runner,
) -> Result<Vec<Vec<T::Pair>>> {
    let most = runner.budget().pairs;
    // The first pass holds under a gigabyte, so that a refusal comes before memory runs out.
    let room = ((4 * guess + (1 << 22)).min(most).min(1 << 25) / pass.blocks() as u64) as usize;
    let mut cutoff = Cutoff { bin: threshold(guess), room };
    loop {
        pass.set_cutoff(cutoff);
        let blocks = runner.map(pass).await?;
        let (firsts, counts): (Vec<usize>, Vec<u64>) = (0..blocks[0].len())
            .map(|tail| {
                lowest_bin(&mut blocks.iter().map(|block| &block[tail].histogram), threshold)
            })
            .unzip();
        if counts.iter().sum::<u64>() > most {
            return Err(too_many(counts.iter().sum(), most, layer));
        }
        let first = firsts.iter().copied().fold(BINS, usize::min);
        if first < cutoff.bin || blocks.iter().flatten().any(|part| part.kept.len() == cutoff.room)
        {
            cutoff = Cutoff { bin: first, room: usize::MAX };
            continue;
        }
        let mut tails: Vec<_> = counts.iter().map(|&n| Vec::with_capacity(n as usize)).collect();
        for block in blocks {
            for ((part, pairs), &first) in block.into_iter().zip(&mut tails).zip(&firsts) {
                let passing = part.kept.into_iter().filter(|pair| usize::from(pair.0) >= first);
                pairs.extend(passing.map(|pair| pair.1));
            }
        }
        return Ok(tails);
    }
}

/// The lowest bin that could hold a link, and the number of pairs from there up.
fn lowest_bin(
    histograms: &mut dyn Iterator<Item = &Vec<u64>>,
    threshold: &dyn Fn(u64) -> usize,
) -> (usize, u64) {
    let mut at_least = vec![0; BINS];
    for histogram in histograms {
        at_least.iter_mut().zip(histogram).for_each(|(sum, count)| *sum += count);
    }
    (1..BINS).rev().for_each(|bin| at_least[bin - 1] += at_least[bin]);
    let mut first = threshold(u64::MAX);
    while threshold(at_least[first]) > first {
        first = threshold(at_least[first]);
    }
    (first, at_least[first])
}

fn too_many(count: u64, most: u64, layer: Layer) -> Error {
    let message = format!(
        "Up to {} pairs could be links, and the limit here is {}. Lower alpha, choose a stricter \
         correction, or leave out the {} with few ratings.",
        grouped(count),
        grouped(most),
        layer.name()
    );
    Error::new(ErrorKind::Limit, message)
}
