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
struct Column {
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

type Summing<'a> = Box<dyn FnMut(&[u32]) -> Vec<[f32; 2]> + 'a>;

pub(super) struct Profiler<'a> {
    residuals: &'a Residuals,
    partition: &'a Partition,
    poles: &'a [i8],
    group: Grouping,
    /// For each column, the nodes with no community that rated it.
    unlinked: &'a Rows<u32>,
    summing: Option<Summing<'a>>,
    columns: Vec<Column>,
    /// The columns that a member rated.
    rated: Vec<u32>,
    /// For audience: the members' expected sum and its variance, by class of columns; `Σ P` and
    /// `Σ P²` by stratum, each column counted by its relative activity; and `Σ P²` in all.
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
            summing: residuals
                .background
                .as_ref()
                .map(|all| Box::new(all.summing(poles)) as Summing),
            columns: vec![Column::default(); residuals.columns()],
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
                let Products { product, profile, own, .. } = self.products(node);
                self.strength(product / (own * profile).sqrt().max(FIXED))
            };
            self.found.leanings.push((0..self.poles.len()).map(leaning).collect());
        }
    }

    fn sum(&mut self, members: &[u32]) {
        self.rated.drain(..).for_each(|column| self.columns[column as usize] = Column::default());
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
        let (Some(all), Some(summing)) = (&self.residuals.background, &mut self.summing) else {
            return;
        };
        self.expected = summing(members);
        let (mut strata, mut square) = (vec![[0.0; 2]; all.chances(0).len()], 0.0);
        let mut add = |class: usize, sum: f32, squares: f32| {
            let (stratum, relative) = all.strata[class];
            strata[stratum][0] += f64::from(relative * sum);
            strata[stratum][1] += f64::from(relative * squares);
            square += f64::from(squares);
        };
        for (class, &[mean, _]) in self.expected.iter().enumerate() {
            let size = all.members[class].len() as f32;
            add(class, -size * mean, size * mean * mean);
        }
        for &column in &self.rated {
            let (class, sum) =
                (all.class[column as usize] as usize, self.columns[column as usize].residual);
            add(class, sum, sum * (sum - 2.0 * self.expected[class][0]));
        }
        self.strata = strata.iter().map(|sums| sums.map(|sum| sum as f32)).collect();
        self.square = square as f32;
    }

    /// `P(c,a)` and its variance.
    #[inline(always)]
    fn at(&self, column: u32) -> [f32; 2] {
        let Column { residual, variance, .. } = self.columns[column as usize];
        self.residuals.background.as_ref().map_or([residual, variance], |all| {
            let [mean, variance] = self.expected[all.class[column as usize] as usize];
            [residual - mean, variance]
        })
    }

    fn z(&self, column: u32) -> f32 {
        let [profile, variance] = self.at(column);
        if variance > FIXED { profile / variance.sqrt() } else { 0.0 }
    }

    fn traits(&self) -> Profile {
        let mut candidates = self.rated.clone();
        if let Some(all) = &self.residuals.background {
            // A column that no member rated is most telling where many were expected to.
            let unrated = |class: usize| {
                all.members[class].iter().filter(|&&a| self.columns[a as usize].raters == 0)
            };
            let classes = (0..self.expected.len()).filter(|&class| unrated(class).next().is_some());
            for class in highest(classes, TRAITS, |&class| self.expected[class][0].into()) {
                candidates.extend(unrated(class).take(TRAITS));
            }
        }
        let width = self.residuals.width as u32;
        let described = |column: u32| {
            let Column { score, raters, .. } = self.columns[column as usize];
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

    // Stays a call, so that V8 can optimise it while a block is still running.
    #[inline(never)]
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
            let class = all.class[entry.column as usize] as usize;
            let (stratum, relative) = all.strata[class];
            sums.product += entry.score
                * (self.columns[entry.column as usize].residual - self.expected[class][0]);
            sums.own += entry.score * (1.0 - 2.0 * relative * chances[stratum]);
        }
        for (p, [sum, squares]) in chances.iter().zip(&self.strata) {
            sums.product -= p * sum;
            sums.variance += p * (1.0 - p) * squares;
        }
        Products { own: sums.own + all.square(row), profile: self.square, ..sums }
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
            let Column { score, raters, .. } = self.columns[entry.column as usize];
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
        for &node in self.rated.iter().flat_map(|&column| &self.unlinked[column as usize]) {
            if std::mem::replace(&mut seen[node as usize], true) {
                continue;
            }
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
