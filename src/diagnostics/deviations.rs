//! How much each motif varies from one random network to the next.

use super::{Motifs, Probe, Signed};
use crate::model::{Model, Sampler};
use crate::network::{Layer, States};
use crate::random::Random;
use crate::runner::Task;
use crate::{Result, Runner};
use serde::{Deserialize, Serialize};

/// Each node's standard deviations over `samples` networks. A class's nodes pool their draws.
pub(super) async fn sampled(
    model: &Model,
    probe: Probe,
    samples: usize,
    runner: &Runner,
) -> Result<Vec<Motifs>> {
    let classes = model.classes(probe.layer);
    let task = Draws {
        model: model.clone(),
        layer: probe.layer,
        signs: probe.sets(),
        seed: probe.seed,
        samples,
    };
    let mut pooled = vec![[RunningVariance::default(); 5]; classes.len()];
    for part in runner.map(&task).await? {
        pooled
            .as_flattened_mut()
            .iter_mut()
            .zip(part.as_flattened())
            .for_each(|(all, part)| all.merge(*part));
    }
    Ok(classes
        .of_node
        .iter()
        .map(|&class| pooled[class as usize].map(RunningVariance::deviation))
        .collect())
}

/// A running mean and sum of squared deviations.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct RunningVariance {
    count: f64,
    mean: f64,
    squares: f64,
}

impl RunningVariance {
    fn merge(&mut self, other: Self) {
        let (count, gap) = (self.count + other.count, other.mean - self.mean);
        if other.count > 0.0 {
            self.squares += other.squares + gap * gap * self.count * other.count / count;
            (self.count, self.mean) = (count, self.mean + gap * other.count / count);
        }
    }

    fn deviation(self) -> f64 {
        if self.count > 1.0 { (self.squares / (self.count - 1.0)).sqrt() } else { f64::NAN }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Draws {
    model: Model,
    layer: Layer,
    signs: [States; 2],
    seed: u32,
    samples: usize,
}

impl Task for Draws {
    type Output = Vec<[RunningVariance; 5]>;

    fn blocks(&self) -> usize {
        self.samples.min(16)
    }

    fn run(&self, block: usize) -> Self::Output {
        let (classes, sampler) = (self.model.classes(self.layer), Sampler::new(&self.model));
        let users = self.model.classes(Layer::Users).of_node.len();
        let mut pooled = vec![[RunningVariance::default(); 5]; classes.len()];
        for sample in (block..self.samples).step_by(self.blocks()) {
            let drawn = sampler.draw(&mut Random::new(self.seed, sample));
            for (motifs, &class) in Signed::of_cells(&drawn, users, self.signs)
                .motifs(self.layer)
                .iter()
                .zip(&classes.of_node)
            {
                let defined = pooled[class as usize]
                    .iter_mut()
                    .zip(motifs)
                    .filter(|(_, value)| !value.is_nan());
                defined.for_each(|(all, &mean)| {
                    all.merge(RunningVariance { count: 1.0, mean, squares: 0.0 })
                });
            }
        }
        pooled
    }
}
