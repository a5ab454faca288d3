use super::*;
use crate::block_on;
use crate::model::ModelKind;
use crate::model::fit::tests::large_and_sparse;
use crate::network::{LinkRule, Signs, States};
use crate::projection::{Correction, Family, Method, Projection, Test, screen};

/// `P(V ≥ observed)`, by convolving every trial.
fn plain_tail(chances: impl Iterator<Item = f64>, observed: usize) -> f64 {
    let (mut short, mut tail) = (vec![0.0; observed], 0.0);
    short[0] = 1.0;
    for q in chances {
        let mut rising = 0.0;
        for chance in &mut short {
            (*chance, rising) = (*chance * (1.0 - q) + rising, *chance * q);
        }
        tail += rising;
    }
    tail
}

/// Pairs are sampled by their ids and not from the links, so a missed link shows.
#[test]
fn a_large_sparse_network_loses_no_link_to_the_screen_or_the_cubature() {
    let (network, runner, layer) = (large_and_sparse(), Runner::default(), Layer::Items);
    let (positive, negative) = (States::only(3), States::only(1));
    let model = block_on(Model::fit(&network, ModelKind::Biscm, positive, &runner)).unwrap();
    let (cells, users) = (network.cells(layer), network.nodes(Layer::Users));
    let items: Vec<usize> =
        (0..cells.len()).filter(|item| item % 30 == 0 && *item < 2700).collect();
    let rows: Vec<Vec<Vec<f64>>> =
        items.iter().map(|&item| (0..users).map(|user| model.cell(item, user)).collect()).collect();
    for (rule, states) in [(LinkRule::Liked, 3..4), (LinkRule::Same, 1..4)] {
        let (signs, alpha, correction) =
            (Signs { positive, negative, rule }, 0.005, Correction::None);
        let test = Test {
            method: Method::Paper,
            layer,
            signs,
            min_shared: 3,
            opposed: false,
            alpha,
            correction,
        };
        let projection = block_on(Projection::new(&network, &model, test, &runner)).unwrap();
        let (mut links, mut near_misses) = (0, 0);
        for (a, b) in (0..items.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let ends = (items[a] as u32, items[b] as u32);
            let link = projection.links().iter().find(|link| (link.source, link.target) == ends);
            let own = cells[items[a]].iter().filter(|cell| states.contains(&cell.state()));
            let observed =
                own.filter(|cell| cells.state(items[b], cell.node()) == cell.state()).count();
            let chances = rows[a].iter().zip(&rows[b]);
            let chances = chances.map(|(p, q)| states.clone().map(|s| p[s] * q[s]).sum::<f64>());
            let p = if observed > 0 { plain_tail(chances.clone(), observed) } else { 1.0 };
            assert_eq!(link.is_some(), p <= alpha, "{ends:?}: {p}");
            near_misses += usize::from(p > alpha && p < 4.0 * alpha);
            if let Some(link) = link {
                links += 1;
                assert!((link.log_p - libm::log(p)).abs() < 1e-6);
                assert!((link.expected / chances.sum::<f64>() - 1.0).abs() < 1e-7);
            }
        }
        assert!(links > 100 && near_misses > 50, "{links} {near_misses}");

        let (matching, family) =
            (Matching::new(&model, signs).unwrap(), Family::new(correction, projection.tests()));
        let screened = screen::candidates(&network, &model, &matching, test, family, &runner);
        let mut candidates = block_on(screened).unwrap();
        assert!(candidates.len() < 2 * projection.links().len(), "the screen ruled out too little");
        let (task, _) = Exact::new(&mut candidates, &model, layer, &matching);
        let reach = |case: &Case| Attempt::series(case.observed, case.guess)[0].reach;
        let by_cubature =
            task.cases.iter().filter(|case| task.columns(case, reach(case)) > 0).count();
        assert!(10 * by_cubature > task.cases.len(), "{by_cubature} of {}", task.cases.len());
    }
}
