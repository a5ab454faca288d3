//! The method on dense arrays, with no shortcut.

use biscm::model::{Model, ModelKind};
use biscm::network::{Cell, Layer, LinkRule, Network, Rows, Signs, States};
use biscm::projection::{Correction, Link, Test};

/// For each node of a layer and each of the other, the chance of each state.
pub type Cube = Vec<Vec<Vec<f64>>>;

pub fn turned(cube: &Cube, layer: Layer) -> Cube {
    match layer {
        Layer::Items => cube.clone(),
        Layer::Users => (0..cube[0].len())
            .map(|user| cube.iter().map(|row| row[user].clone()).collect())
            .collect(),
    }
}

pub fn expected(network: &Network, model: &Model) -> Cube {
    let [items, users] = Layer::BOTH.map(|layer| network.nodes(layer));
    (0..items).map(|item| (0..users).map(|user| model.cell(item, user)).collect()).collect()
}

/// Each item's ratings as chances of 0 and 1, in the states that `state` maps them to.
pub fn certain(
    cells: &Rows<Cell>,
    users: usize,
    states: usize,
    state: impl Fn(usize) -> usize,
) -> Cube {
    let sure = |state: usize| {
        (0..states).map(|other| f64::from(u8::from(other == state))).collect::<Vec<f64>>()
    };
    let mut cube = vec![vec![sure(0); users]; cells.len()];
    cells
        .entries()
        .for_each(|(item, cell)| cube[item as usize][cell.node()] = sure(state(cell.state())));
    cube
}

/// The network in the model's states.
pub fn observed(network: &Network, model: &Model, positive: States) -> Cube {
    let state =
        |state| if model.kind() == ModelKind::Bicm { positive.has(state).into() } else { state };
    certain(network.cells(Layer::Items), network.nodes(Layer::Users), model.states(), state)
}

pub fn chance(cell: &[f64], set: States) -> f64 {
    set.iter().map(|state| cell[state]).sum()
}

/// The chance that two rows match in each column.
pub fn matches(
    first: &[Vec<f64>],
    second: &[Vec<f64>],
    Signs { positive, negative, rule }: Signs,
) -> Vec<f64> {
    let both = |(a, b): (&Vec<f64>, &Vec<f64>)| match rule {
        LinkRule::Liked => chance(a, positive) * chance(b, positive),
        LinkRule::Agree => {
            chance(a, positive) * chance(b, positive) + chance(a, negative) * chance(b, negative)
        }
        LinkRule::Disagree => {
            chance(a, positive) * chance(b, negative) + chance(a, negative) * chance(b, positive)
        }
        LinkRule::Correlated => unreachable!("a correlation counts no matches"),
        LinkRule::Same => (1..a.len()).map(|state| a[state] * b[state]).sum(),
    };
    first.iter().zip(second).map(both).collect()
}

pub fn convolved(chances: &[f64]) -> Vec<f64> {
    chances.iter().fold(vec![1.0], |mass, q| {
        let at = |k: usize| mass.get(k).copied().unwrap_or(0.0);
        (0..=mass.len()).map(|k| at(k) * (1.0 - q).max(0.0) + at(k.wrapping_sub(1)) * q).collect()
    })
}

/// The chance of `observed` successes or more.
pub fn tail(chances: &[f64], observed: usize) -> f64 {
    let mut mass = vec![0.0; observed + 1];
    mass[0] = 1.0;
    for q in chances {
        for k in (0..observed).rev() {
            mass[k + 1] += mass[k] * q;
            mass[k] *= (1.0 - q).max(0.0);
        }
    }
    mass[observed]
}

/// Every pair with its p-value and adjusted p-value, strongest first.
pub fn all_pairs(network: &Network, model: &Model, test: Test) -> Vec<Link> {
    let [seen, p] = [observed(network, model, test.signs.positive), expected(network, model)]
        .map(|cube| turned(&cube, test.layer));
    let signs = if model.kind() == ModelKind::Bicm {
        Signs { positive: States::only(1), ..test.signs }
    } else {
        test.signs
    };
    let link = |(i, j): (usize, usize)| {
        let (observed, q) =
            (matches(&seen[i], &seen[j], signs).iter().sum::<f64>(), matches(&p[i], &p[j], signs));
        let log_p = tail(&q, observed as usize).ln();
        Link {
            source: i as u32,
            target: j as u32,
            sign: 1,
            shared: observed as u32,
            observed: observed as f32,
            z: 0.0,
            expected: q.iter().sum(),
            log_p,
            log_q: 0.0,
        }
    };
    let mut links: Vec<Link> =
        (0..p.len()).flat_map(|j| (0..j).map(move |i| (i, j))).map(link).collect();
    links.sort_by(|a, b| a.log_p.total_cmp(&b.log_p));
    let (m, p) = (links.len(), links.iter().map(|link| link.log_p.exp()).collect::<Vec<f64>>());
    for (rank, link) in links.iter_mut().enumerate() {
        let step_up =
            || (rank..m).map(|k| p[k] * m as f64 / (k + 1) as f64).fold(f64::INFINITY, f64::min);
        link.log_q = match test.correction {
            Correction::Bh => step_up(),
            Correction::By => step_up() * (1..=m).map(|k| 1.0 / k as f64).sum::<f64>(),
            Correction::Holm => (0..=rank).map(|k| p[k] * (m - k) as f64).fold(0.0, f64::max),
            Correction::Bonferroni => p[rank] * m as f64,
            Correction::None => p[rank],
        }
        .ln();
    }
    links
}

/// Each row's motifs: the observed ones for chances of 0 and 1, or else the expected.
pub fn motifs(cube: &Cube, signs: Signs) -> Vec<[f64; 5]> {
    let m = [signs.positive, signs.negative].map(|set| {
        cube.iter()
            .map(|row| row.iter().map(|cell| chance(cell, set)).collect())
            .collect::<Vec<Vec<f64>>>()
    });
    let (rows, columns) = (0..cube.len(), 0..cube[0].len());
    let degrees = m
        .each_ref()
        .map(|m| columns.clone().map(|a| m.iter().map(|row| row[a]).sum()).collect::<Vec<f64>>());
    let sum = |term: &dyn Fn(usize) -> f64| columns.clone().map(term).sum::<f64>();
    let annd = |i: usize, s: usize, t: usize| {
        sum(&|a| m[s][i][a] * (degrees[t][a] - m[t][i][a] + f64::from(u8::from(s == t))))
            / sum(&|a| m[s][i][a])
    };
    let opposed = |i: usize, j: usize| sum(&|a| m[0][i][a] * m[1][j][a]);
    let boards = |i: usize, j: usize| {
        opposed(i, j) * opposed(j, i) - sum(&|a| m[0][i][a] * m[1][i][a] * m[0][j][a] * m[1][j][a])
    };
    rows.clone()
        .map(|i| {
            [
                annd(i, 0, 0),
                annd(i, 0, 1),
                annd(i, 1, 0),
                annd(i, 1, 1),
                rows.clone().filter(|&j| j != i).map(|j| boards(i, j)).sum(),
            ]
        })
        .collect()
}
