//! A result as the page draws it. Long columns of numbers cross as typed arrays.

use crate::analysis::{Analysis, Summary};
use crate::import::Receipt;
use crate::model::ModelKind;
use crate::network::Attribute;
use crate::projection::Link;
use crate::sort::sorted;
use js_sys::{Float32Array, Float64Array, Uint32Array};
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
    /// False only in such a page under `taste`.
    has_model: bool,
    /// The wording of every null model.
    models: Vec<ModelWording>,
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
    /// From -1 to 1, or NaN for a node with no link.
    x: Raw<Float32Array>,
    y: Raw<Float32Array>,
    /// From 1, or 0 for a node with no link.
    community: Raw<Uint32Array>,
    degree: Raw<Uint32Array>,
    ratings: Raw<Uint32Array>,
    links: Links,
    communities: Vec<Community<'a>>,
    attributes: Vec<Colouring<'a>>,
    /// The number of links at each alpha, as far as has been tested.
    curve: Vec<CurvePoint>,
}

/// Links, strongest first, column by column.
#[derive(Serialize, Tsify)]
pub struct Links {
    source: Raw<Uint32Array>,
    target: Raw<Uint32Array>,
    observed: Raw<Uint32Array>,
    expected: Raw<Float64Array>,
    log10_p: Raw<Float64Array>,
    log10_q: Raw<Float64Array>,
}

#[derive(Serialize, Tsify)]
pub struct Community<'a> {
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
            has_model: study.model().is_ok(),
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
        let community = |at: usize| Community {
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
            degree: column(nodes().map(|node| analysis.graph().degree(node) as u32)),
            ratings: Raw(roster.ratings().into()),
            links: Links::new(analysis.links()),
            communities: (0..members.len()).map(community).collect(),
            attributes: roster.attributes().iter().map(colouring).collect(),
            curve: alphas
                .into_iter()
                .map(|alpha| CurvePoint { alpha, links: projection.links_at(alpha) })
                .collect(),
        }
    }
}

impl Links {
    pub fn new(links: &[Link]) -> Self {
        Self {
            source: column(links.iter().map(|link| link.source)),
            target: column(links.iter().map(|link| link.target)),
            observed: column(links.iter().map(|link| link.observed)),
            expected: column(links.iter().map(|link| link.expected)),
            log10_p: column(links.iter().map(Link::log10_p)),
            log10_q: column(links.iter().map(Link::log10_q)),
        }
    }
}
