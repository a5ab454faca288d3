//! The gradient of the log-likelihood, from passes over the cells on every thread.

use super::cells::Cells;
use super::row::ClassRow;
use super::{Problem, Tables};
use crate::model::multipliers::normalise;
use crate::model::{Multipliers, accumulate};
use crate::{Result, Runner};
use std::cell::Cell;
use std::ops::Range;

/// About the passes of a hard fit. The page counts on that many, or on those taken if they are more.
const PASSES: f64 = 200.0;

/// Gets a class's run and its place there, its cells, its own row of one table to write, and the
/// other layer's whole table to add to.
type Visit<'a> = dyn Fn([usize; 2], &ClassRow, &mut [f64], &mut [f64]) + Sync + 'a;

/// Multipliers, and how well they fit.
pub(super) struct Iterate {
    pub logs: Tables,
    pub multipliers: Multipliers,
    /// The observed less the expected totals.
    pub gradient: Tables,
    /// The largest of those, relative to its scale.
    pub residual: f64,
}

pub(super) struct Likelihood<'a> {
    pub cells: &'a Cells,
    pub problem: &'a Problem,
    runner: Runner,
    /// The layer with more classes. Passes run along it, and add into a table of the other.
    pub outer: usize,
    /// Each layer's classes, in the runs that threads take.
    pub runs: [Vec<Range<usize>>; 2],
    /// What each total's residual is relative to: itself, or 1 for each node.
    pub scales: Tables,
    /// The cost of one pass, and the passes so far.
    cost: f64,
    passes: Cell<f64>,
}

impl<'a> Likelihood<'a> {
    pub fn new(cells: &'a Cells, problem: &'a Problem, runner: &Runner) -> Self {
        let mut scales = cells.counts.clone();
        for (scales, sizes) in scales.iter_mut().zip(&cells.sizes) {
            problem.keep_totals(scales, cells.width);
            for (scales, size) in scales.chunks_exact_mut(cells.width).zip(sizes) {
                scales.iter_mut().for_each(|scale| *scale = scale.max(*size));
            }
        }
        Self {
            cells,
            problem,
            runner: runner.part(0.0..0.0),
            outer: usize::from(cells.sizes[1].len() > cells.sizes[0].len()),
            runs: [0, 1].map(|side| cells.runs(side)),
            scales,
            cost: cells.cost(),
            passes: Cell::new(0.0),
        }
    }

    /// Half the tolerance is left for the rounding in undoing the presolve.
    pub fn is_solved(&self, point: &Iterate) -> bool {
        point.residual <= self.problem.tolerance / 2.0
    }

    /// One pass over the cells. `visit` gets the number of each run of a layer, and its classes.
    pub async fn pass<T: Send>(
        &self,
        side: usize,
        visit: &(dyn Fn(usize, Range<usize>) -> T + Sync),
    ) -> Result<Vec<T>> {
        self.passes.set(self.passes.get() + 1.0);
        self.runner.afford(self.passes.get().max(PASSES) * self.cost, "Fitting the model")?;
        let runs = &self.runs[side];
        self.runner.map_shared(runs.len(), &|run| visit(run, runs[run].clone())).await
    }

    /// A pass that gives a table for `side`, and one for the other layer.
    pub async fn sum(
        &self,
        multipliers: &Multipliers,
        side: usize,
        visit: &Visit<'_>,
    ) -> Result<Tables> {
        let (cells, width) = (self.cells, self.cells.width);
        let run = |run: usize, classes: Range<usize>| {
            let mut row = ClassRow::new(cells, multipliers, side);
            let mut own = vec![0.0; classes.len() * width];
            let mut others = vec![0.0; cells.counts[1 - side].len()];
            for (place, own) in own.chunks_exact_mut(width).enumerate() {
                row.seek(classes.start + place);
                visit([run, place], &row, own, &mut others);
            }
            [own, others]
        };
        let join = |mut all: Tables, [own, others]: Tables| {
            all[0].extend(own);
            accumulate(&mut all[1], &others);
            all
        };
        Ok(self.pass(side, &run).await?.into_iter().reduce(join).unwrap_or_default())
    }

    /// The expected counts of one layer.
    pub async fn expected(&self, logs: &Tables, side: usize) -> Result<Vec<f64>> {
        let multipliers = self.multipliers(logs);
        let [counts, _] = self.sum(&multipliers, side, &|_, row, own, _| row.expected(own)).await?;
        Ok(counts)
    }

    pub async fn at(&self, logs: Tables) -> Result<Iterate> {
        let multipliers = self.multipliers(&logs);
        let both = |_, row: &ClassRow, own: &mut [f64], others: &mut [f64]| {
            row.expected(own);
            row.add_expected(others);
        };
        let (mut gradient, mut residual) = (self.sum(&multipliers, self.outer, &both).await?, 0.0);
        gradient.swap(0, self.outer);
        for (side, gradient) in gradient.iter_mut().enumerate() {
            gradient
                .iter_mut()
                .zip(&self.cells.counts[side])
                .for_each(|(g, count)| *g = count - *g);
            self.problem.keep_totals(gradient, self.cells.width);
            residual = self.relative(side, gradient).max(residual);
        }
        Ok(Iterate { logs, multipliers, gradient, residual })
    }

    /// The largest of one layer's errors, relative to its scale.
    pub fn relative(&self, side: usize, errors: &[f64]) -> f64 {
        let pairs = errors.iter().zip(&self.scales[side]);
        pairs.fold(
            0.0,
            |most, (error, scale)| {
                if error.abs() > most * scale { error.abs() / scale } else { most }
            },
        )
    }

    fn multipliers(&self, logs: &Tables) -> Multipliers {
        let (mut logs, width) = (logs.clone(), self.cells.width);
        // Where state 0 weighs over `e^-200` in every cell, raising the smallest multipliers to
        // `e^-300` changes no count, and keeps a long scale's powers in plain numbers.
        if !self.cells.listed {
            logs.iter_mut().for_each(|logs| normalise(logs, width));
            if logs.iter().flatten().step_by(width).all(|&log| log > -100.0) {
                let finite = logs.iter_mut().flatten().filter(|log| log.is_finite());
                finite.for_each(|log| *log = log.max(-300.0));
            }
        }
        Multipliers::new(width, logs)
    }
}
