//! One community's profile, and how each node compares with it.

use super::residuals::Residuals;
use super::{Found, LEADING, Placement, Profile, Trait};
use crate::community::{Grouping, Partition};
use crate::network::Rows;
use crate::sort::highest;

/// The traits kept on each side of a profile.
const TRAITS: usize = 10;
/// A variance below this is that of cells which the counts fix.
const FIXED: f32 = 1e-5;

/// The members' sums in one column, over their entries.
#[derive(Clone, Copy, Default)]
struct ColumnSums {
    residual: f32,
    variance: f32,
    score: f32,
    raters: u32,
}

/// Sums over a row's columns: `r P`, `v P²`, `P²` and `r²`.
#[derive(Default)]
struct Products {
    product: f32,
    variance: f32,
    profile: f32,
    own: f32,
}

pub(super) struct Profiler<'a> {
    residuals: &'a Residuals,
    partition: &'a Partition,
    poles: &'a [i8],
    group: Grouping,
    /// For each column, the nodes with no community that rated it.
    unlinked: &'a Rows<u32>,
    columns: Vec<ColumnSums>,
    /// The columns that a member rated.
    rated: Vec<u32>,
    /// For audience, by stratum: the members' expected sum and its variance; and `Σ P` and `Σ P²`,
    /// each column counted by its relative activity. Then `Σ P²` over all columns.
    expected: Vec<[f32; 2]>,
    strata: Vec<[f32; 2]>,
    square: f32,
    pub found: Found,
}

impl<'a> Profiler<'a> {
    pub fn new(
        residuals: &'a Residuals,
        partition: &'a Partition,
        poles: &'a [i8],
        group: Grouping,
        unlinked: &'a Rows<u32>,
    ) -> Self {
        Self {
            columns: vec![ColumnSums::default(); residuals.columns()],
            found: Found::new(residuals),
            rated: Vec::new(),
            expected: Vec::new(),
            strata: Vec::new(),
            square: 0.0,
            residuals,
            partition,
            poles,
            group,
            unlinked,
        }
    }

    /// Adds what the community at this position gives to `found`.
    pub fn profile(&mut self, position: usize) {
        let (members, community) = (&self.partition.members()[position], position as u32 + 1);
        self.sum(members);
        for &column in &self.rated {
            // Someone who gave one answer throughout is no evidence.
            let community = if self.at(column)[1] > FIXED { community } else { 0 };
            let placement = Placement { community, z: self.z(column), pole: 1 };
            self.found.others[column as usize / self.residuals.width].improve(placement);
        }
        self.found.profiles.push(self.traits());
        for &member in members {
            let Products { product, profile, own, .. } = self.products(member as usize);
            let product = product * f32::from(self.poles[member as usize]);
            let fit = (product - own) / (own * (profile - 2.0 * product + own)).sqrt();
            self.found.fit.push(if fit.is_finite() { fit.clamp(-1.0, 1.0) } else { 0.0 });
        }
        self.place_unlinked(community);
        if position < LEADING {
            let leaning = |node: usize| {
                if !(1..=LEADING as u32).contains(&self.partition.of_node()[node]) {
                    return 0.0;
                }
                let Products { product, profile, own, .. } = self.products(node);
                self.strength(product / (own * profile).sqrt().max(FIXED))
            };
            self.found.leanings.push((0..self.poles.len()).map(leaning).collect());
        }
    }

    fn sum(&mut self, members: &[u32]) {
        self.rated
            .drain(..)
            .for_each(|column| self.columns[column as usize] = ColumnSums::default());
        let mirror = self.residuals.ranks.map_or(0.0, |steps| steps as f32 + 1.0);
        for &member in members {
            let pole = f32::from(self.poles[member as usize]);
            for entry in &self.residuals.rows[member as usize] {
                let column = &mut self.columns[entry.column as usize];
                self.rated.extend((column.raters == 0).then_some(entry.column));
                column.residual += pole * entry.residual;
                column.variance += entry.variance;
                column.score += if pole > 0.0 { entry.score } else { mirror - entry.score };
                column.raters += 1;
            }
        }
        let Some(all) = &self.residuals.background else { return };
        self.expected = vec![[0.0; 2]; all.powers.len()];
        for &member in members {
            let pole = f32::from(self.poles[member as usize]);
            for (sums, p) in self.expected.iter_mut().zip(all.chances(member as usize)) {
                *sums = [sums[0] + pole * p, sums[1] + p * (1.0 - p)];
            }
        }
        // First as if no member had rated anything.
        let unrated =
            || self.expected.iter().zip(&all.powers).map(|([mean, _], powers)| (mean, powers));
        let mut square: f64 =
            unrated().map(|(mean, [squares, _])| f64::from(mean * mean * squares)).sum();
        let mut strata: Vec<[f64; 2]> = unrated()
            .map(|(mean, [squares, cubes])| [-mean * squares, mean * mean * cubes].map(f64::from))
            .collect();
        for &column in &self.rated {
            let ((stratum, relative), sum) =
                (all.columns[column as usize], self.columns[column as usize].residual);
            let gain = sum * (sum - 2.0 * relative * self.expected[stratum as usize][0]);
            let sums = &mut strata[stratum as usize];
            *sums = [sums[0] + f64::from(relative * sum), sums[1] + f64::from(relative * gain)];
            square += f64::from(gain);
        }
        self.strata = strata.iter().map(|sums| sums.map(|sum| sum as f32)).collect();
        self.square = square as f32;
    }

    /// `P(c,a)` and its variance.
    #[inline(always)]
    fn at(&self, column: u32) -> [f32; 2] {
        let ColumnSums { residual, variance, .. } = self.columns[column as usize];
        let Some(all) = &self.residuals.background else { return [residual, variance] };
        let (stratum, relative) = all.columns[column as usize];
        let [mean, variance] = self.expected[stratum as usize];
        [residual - relative * mean, relative * variance]
    }

    fn z(&self, column: u32) -> f32 {
        let [profile, variance] = self.at(column);
        if variance > FIXED { profile / variance.sqrt() } else { 0.0 }
    }

    fn traits(&self) -> Profile {
        let mut candidates = self.rated.clone();
        if let Some(all) = &self.residuals.background {
            // A column that no member rated is most telling where many were expected to.
            let unrated = all.by_activity.iter().filter(|&&a| self.columns[a as usize].raters == 0);
            candidates.extend(unrated.take(4 * TRAITS));
        }
        let width = self.residuals.width as u32;
        let described = |column: u32| {
            let ColumnSums { score, raters, .. } = self.columns[column as usize];
            let count = if self.residuals.ranks.is_some() { raters as f32 } else { 1.0 };
            Trait {
                node: column / width,
                step: (width > 1).then_some((column % width) as u8),
                observed: score / count,
                expected: (score - self.at(column)[0]) / count,
                z: self.z(column),
                own: Vec::new(),
                rest: Vec::new(),
            }
        };
        let [favoured, rejected] = [1.0, -1.0].map(|side| {
            let strength = |&column: &u32| f64::from(side * self.z(column));
            let top = highest(candidates.iter().copied(), TRAITS, strength);
            top.into_iter().filter(|column| strength(column) > 0.0).map(described).collect()
        });
        Profile { favoured, rejected }
    }

    fn products(&self, row: usize) -> Products {
        let (entries, mut sums) = (&self.residuals.rows[row], Products::default());
        let Some(all) = &self.residuals.background else {
            for entry in entries {
                let profile = self.columns[entry.column as usize].residual;
                sums.product += entry.residual * profile;
                sums.variance += entry.variance * profile * profile;
                sums.profile += profile * profile;
                sums.own += entry.residual * entry.residual;
            }
            return sums;
        };
        let chances = all.chances(row);
        for entry in entries {
            let (stratum, relative) = all.columns[entry.column as usize];
            sums.product += entry.score * self.at(entry.column)[0];
            sums.own += entry.score * (1.0 - 2.0 * relative * chances[stratum as usize]);
        }
        for ((p, [sum, squares]), [activity, _]) in
            chances.iter().zip(&self.strata).zip(&all.powers)
        {
            sums.product -= p * sum;
            sums.variance += p * (1.0 - p) * squares;
            sums.own += p * p * activity;
        }
        Products { profile: self.square, ..sums }
    }

    /// Either end of a topic belongs to it.
    fn strength(&self, value: f32) -> f32 {
        if self.group == Grouping::Topics { value.abs() } else { value }
    }

    /// Whether a row's plain scores fall as the members' rise. Residuals alone can be opposed merely
    /// because each rater's own average is taken out.
    fn falls_with_score(&self, row: usize) -> bool {
        let [mut count, mut own, mut theirs, mut products] = [0.0; 4];
        for entry in &self.residuals.rows[row] {
            let ColumnSums { score, raters, .. } = self.columns[entry.column as usize];
            if raters > 0 {
                let (x, y) = (f64::from(entry.score), f64::from(score) / f64::from(raters));
                (count, own, theirs, products) =
                    (count + 1.0, own + x, theirs + y, products + x * y);
            }
        }
        self.residuals.ranks.is_none() || count * products < own * theirs
    }

    fn place_unlinked(&mut self, community: u32) {
        let mut seen = vec![false; self.poles.len()];
        let raters = self.rated.iter().flat_map(|&column| &self.unlinked[column as usize]);
        let fresh = raters.filter(|&&node| !std::mem::replace(&mut seen[node as usize], true));
        // In a full table, the first few columns hold them all.
        for &node in fresh.take(self.poles.len() - self.partition.members().values().len()) {
            let Products { product, variance, .. } = self.products(node as usize);
            let z = self.strength(product) / variance.sqrt();
            if variance > FIXED
                && z > 0.0
                && (product > 0.0 || self.falls_with_score(node as usize))
            {
                let pole = if product < 0.0 { -1 } else { 1 };
                self.found.nearest[node as usize].improve(Placement { community, z, pole });
            }
        }
    }
}
