//! A result as the page draws it. Long columns of numbers cross as typed arrays.

use crate::analysis::{Analysis, FEWEST_PEOPLE, HeatmapOrder, Summary};
use crate::import::Receipt;
use crate::model::ModelKind;
use crate::network::Attribute;
use crate::predict::Quantity;
use crate::projection::Projection;
use crate::sort::sorted;
use js_sys::{Float32Array, Float64Array, Int8Array, Uint32Array};
use serde::{Serialize, Serializer};
use tsify::Tsify;
use wasm_bindgen::JsCast;

/// The levels of alpha at which the curve counts links.
const CURVE: [f64; 19] = [
    1e-6, 3e-6, 1e-5, 3e-5, 1e-4, 3e-4, 0.001, 0.002, 0.003, 0.005, 0.01, 0.02, 0.03, 0.05, 0.075,
    0.1, 0.15, 0.2, 0.3,
];
const LEADERS: usize = 8;

/// A JavaScript value that is passed on as it is.
pub struct Raw<T>(T);

impl<T: JsCast> Serialize for Raw<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_wasm_bindgen::preserve::serialize(&self.0, serializer)
    }
}

#[wasm_bindgen::prelude::wasm_bindgen(typescript_custom_section)]
const RAW: &str = "type Raw<T> = T;";

pub fn column<V, T: for<'a> From<&'a [V]>>(values: impl IntoIterator<Item = V>) -> Raw<T> {
    Raw(T::from(&values.into_iter().collect::<Vec<V>>()))
}

/// A finished analysis.
#[derive(Serialize, Tsify)]
#[tsify(rename = "Result")]
pub struct Outcome<'a> {
    summary: Summary,
    receipt: &'a Receipt,
    graph: Graph<'a>,
    /// False only in a page that was saved without the ratings.
    has_ratings: bool,
    /// The heatmaps that such a page holds.
    group_heatmaps: Option<GroupHeatmaps>,
    /// Those that it never holds.
    private_heatmaps: &'a [Quantity],
    /// The smallest group of people on whom it gives totals.
    fewest_people: usize,
    /// The wording of every null model.
    models: Vec<ModelWording>,
}

#[derive(Serialize, Tsify)]
pub struct GroupHeatmaps {
    order: HeatmapOrder,
    quantities: Vec<Quantity>,
}

#[derive(Serialize, Tsify)]
pub struct ModelWording {
    kind: ModelKind,
    title: &'static str,
    /// What the model keeps on average.
    keeps: &'static str,
}

/// The chosen layer's nodes, column by column, and their links.
#[derive(Serialize, Tsify)]
pub struct Graph<'a> {
    ids: &'a [String],
    labels: Vec<&'a str>,
    /// From -1 to 1, or NaN for a node that has neither a link nor a nearest community.
    x: Raw<Float32Array>,
    y: Raw<Float32Array>,
    /// From 1, or 0 for a node with no link.
    community: Raw<Uint32Array>,
    /// A member's own community, another node's inferred one, or 0.
    nearest: Raw<Uint32Array>,
    /// The z of an inferred community. NaN for a member, and 0 with no evidence.
    evidence: Raw<Float32Array>,
    /// 1, or -1 at the far end of a topic, or 0 with no nearest community.
    pole: Raw<Int8Array>,
    /// A member's correlation with the rest of its community, or NaN.
    fit: Raw<Float32Array>,
    /// Shares of the resamples, if the settings ask for any.
    stability: Option<Stability>,
    degree: Raw<Uint32Array>,
    ratings: Raw<Uint32Array>,
    links: Links,
    communities: Vec<Community<'a>>,
    attributes: Vec<Colouring<'a>>,
    /// The number of links at each alpha, as far as has been tested.
    curve: Vec<CurvePoint>,
}

#[derive(Serialize, Tsify)]
pub struct Stability {
    communities: Raw<Float32Array>,
    /// NaN for a node with no community.
    nodes: Raw<Float32Array>,
    links: Raw<Float32Array>,
}

/// The links and then the opposed links, each kind strongest first, column by column.
#[derive(Serialize, Tsify)]
pub struct Links {
    source: Raw<Uint32Array>,
    target: Raw<Uint32Array>,
    /// 1, or -1 for an opposed link.
    sign: Raw<Int8Array>,
    /// z squared, or 1 in the paper's method.
    weight: Raw<Float32Array>,
    z: Raw<Float32Array>,
    /// The nodes of the other layer behind the link.
    shared: Raw<Uint32Array>,
    /// A number of matches or, for shared opinion in the calibrated method, a correlation.
    observed: Raw<Float32Array>,
    expected: Raw<Float64Array>,
    log10_p: Raw<Float64Array>,
    log10_q: Raw<Float64Array>,
}

#[derive(Serialize, Tsify)]
pub struct Community<'a> {
    /// What defines it, for want of a name.
    title: String,
    size: usize,
    /// The best connected members.
    leaders: &'a [u32],
}

/// An attribute of the nodes.
#[derive(Serialize, Tsify)]
pub struct Colouring<'a> {
    name: &'a str,
    values: &'a [String],
    /// Each value as a number if this is a measurement, and otherwise empty.
    numbers: Raw<Float64Array>,
    /// Node `n` has the values at `held[starts[n]..starts[n + 1]]`.
    starts: Raw<Uint32Array>,
    held: Raw<Uint32Array>,
}

#[derive(Serialize, Tsify)]
pub struct CurvePoint {
    alpha: f64,
    links: usize,
}

impl<'a> Outcome<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        let study = analysis.study();
        Self {
            summary: analysis.summary(),
            receipt: study.receipt(),
            graph: Graph::new(analysis),
            has_ratings: study.network().is_ok(),
            group_heatmaps: analysis
                .group_heatmaps()
                .map(|held| GroupHeatmaps { order: held.order(), quantities: held.quantities() }),
            private_heatmaps: analysis.private_heatmaps(),
            fewest_people: FEWEST_PEOPLE,
            models: ModelKind::ALL
                .map(|kind| ModelWording { kind, title: kind.title(), keeps: kind.keeps() })
                .into(),
        }
    }
}

impl<'a> Graph<'a> {
    fn new(analysis: &'a Analysis) -> Self {
        let (roster, projection, members) =
            (analysis.study().nodes(), analysis.projection(), analysis.partition().members());
        let nodes = || 0..roster.ids().len();
        let [x, y] = [0, 1].map(|axis| {
            column(
                nodes().map(|node| analysis.position(node).map_or(f32::NAN, |point| point[axis])),
            )
        });
        let nearest = || analysis.profiles().nearest.iter();
        let community = |(at, title): (usize, String)| Community {
            title,
            size: members[at].len(),
            leaders: &members[at][..members[at].len().min(LEADERS)],
        };
        let colouring = |Attribute { name, values, numbers, of_node }: &'a Attribute| Colouring {
            name,
            values,
            numbers: Raw(numbers[..].into()),
            starts: column(
                [0].into_iter().chain((0..of_node.len()).map(|node| of_node.span(node).end as u32)),
            ),
            held: Raw(of_node.values().into()),
        };
        let mut alphas =
            [&CURVE[..], &[projection.test().alpha, projection.widest_alpha()]].concat();
        alphas.retain(|&alpha| alpha <= projection.widest_alpha());
        alphas = sorted(alphas, |&alpha| alpha);
        alphas.dedup();
        Self {
            ids: roster.ids(),
            labels: nodes().map(|node| roster.label(node)).collect(),
            x,
            y,
            community: Raw(analysis.partition().of_node().into()),
            nearest: column(nearest().map(|node| node.community)),
            evidence: column(nearest().map(|node| node.z)),
            pole: column(nearest().map(|node| node.pole)),
            fit: Raw(analysis.profiles().fit[..].into()),
            stability: analysis.stability().map(|shares| Stability {
                communities: Raw(shares.communities[..].into()),
                nodes: Raw(shares.nodes[..].into()),
                links: Raw(shares.links[..].into()),
            }),
            degree: column(nodes().map(|node| analysis.graph().degree(node) as u32)),
            ratings: Raw(roster.ratings().into()),
            links: Links::new(projection),
            communities: analysis.titles().into_iter().enumerate().map(community).collect(),
            attributes: roster.attributes().iter().map(colouring).collect(),
            curve: alphas
                .into_iter()
                .map(|alpha| CurvePoint { alpha, links: projection.links_at(alpha) })
                .collect(),
        }
    }
}

impl Links {
    fn new(projection: &Projection) -> Self {
        let (links, test) = (projection.all_links(), projection.test());
        Self {
            source: column(links.iter().map(|link| link.source)),
            target: column(links.iter().map(|link| link.target)),
            sign: column(links.iter().map(|link| link.sign)),
            weight: column(links.iter().map(|link| test.weight(link))),
            z: column(links.iter().map(|link| link.z)),
            shared: column(links.iter().map(|link| link.shared)),
            observed: column(links.iter().map(|link| link.observed)),
            expected: column(links.iter().map(|link| link.expected)),
            log10_p: column(links.iter().map(|link| link.log10_p())),
            log10_q: column(links.iter().map(|link| link.log10_q())),
        }
    }
}
