//! Holds a test's p-values against those of shuffles. The calibration benchmark uses this too.

use biscm::model::Model;
use biscm::network::Network;
use biscm::projection::{Correction, Projection, Test};
use biscm::{Runner, block_on};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// What one tail gave on the shuffles.
pub struct Agreement {
    /// Our p-value over the shuffles' own, where theirs is near a given level, ascending.
    pub ratios: Vec<f64>,
    /// The share of shuffles in which Benjamini-Hochberg at 0.05 gave any link.
    pub false_alarms: f64,
}

impl Agreement {
    pub fn percentile(&self, share: f64) -> f64 {
        self.ratios[((self.ratios.len() - 1) as f64 * share).round() as usize]
    }
}

/// The upper and the lower tail. A pair's p-values over the shuffles are ranked, which gives their true ones.
pub fn agreement(
    network: &Network,
    model: &Model,
    test: Test,
    count: usize,
    levels: &[f64],
) -> [Agreement; 2] {
    let test = Test { alpha: 0.3, correction: Correction::None, opposed: true, ..test };
    let project = |index| {
        let shuffled = network.shuffled(model.kind().is_masked(), 1, index);
        block_on(Projection::new(&shuffled, model, test, &Runner::default())).unwrap()
    };
    let projections: Vec<Projection> = (0..count).into_par_iter().map(project).collect();
    [Projection::links, Projection::opposed].map(|tail| {
        let (mut by_pair, mut alarms) = (BTreeMap::<_, Vec<f64>>::new(), 0);
        for projection in &projections {
            let p_values = || tail(projection).iter().map(|link| libm::exp(link.log_p));
            let step = 0.05 / projection.tests() as f64;
            alarms += usize::from(p_values().zip(1..).any(|(p, rank)| p <= step * f64::from(rank)));
            for (link, p) in tail(projection).iter().zip(p_values()) {
                by_pair.entry((link.source, link.target)).or_default().push(p);
            }
        }
        let mut ratios = Vec::new();
        for p_values in by_pair.values_mut() {
            p_values.sort_by(f64::total_cmp);
            for p in levels.iter().filter_map(|level| p_values.get((level * count as f64) as usize))
            {
                let share =
                    p_values.partition_point(|other| *other <= p * 1.0001) as f64 / count as f64;
                ratios.extend((share <= 0.08).then_some(p / share));
            }
        }
        ratios.sort_by(f64::total_cmp);
        Agreement { ratios, false_alarms: alarms as f64 / count as f64 }
    })
}
