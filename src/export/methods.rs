//! A methods paragraph with one run's numbers, and its references.

use crate::analysis::{Analysis, Summary};
use crate::community::{Algorithm, Grouping};
use crate::network::LinkRule;
use crate::projection::{Correction, Method};
use crate::words::grouped;

/// The range of the medians in docs/method.md.
const AGREEMENT: &str = "0.9 to 1.4 times";

/// Each work as the paragraph cites it, and in full.
const REFERENCES: [(&str, &str); 10] = [
    (
        "Barndorff-Nielsen, 1986",
        "Barndorff-Nielsen, O. E. (1986). Inference on full or partial parameters based on the standardized signed log likelihood ratio. Biometrika 73, 307-322.",
    ),
    (
        "Becatti et al., 2019",
        "Becatti, C., Caldarelli, G. and Saracco, F. (2019). Entropy-based randomization of rating networks. Physical Review E 99, 022306.",
    ),
    (
        "Benjamini and Hochberg, 1995",
        "Benjamini, Y. and Hochberg, Y. (1995). Controlling the false discovery rate: a practical and powerful approach to multiple testing. Journal of the Royal Statistical Society B 57, 289-300.",
    ),
    (
        "Benjamini and Yekutieli, 2001",
        "Benjamini, Y. and Yekutieli, D. (2001). The control of the false discovery rate in multiple testing under dependency. Annals of Statistics 29, 1165-1188.",
    ),
    (
        "Blondel et al., 2008",
        "Blondel, V. D., Guillaume, J.-L., Lambiotte, R. and Lefebvre, E. (2008). Fast unfolding of communities in large networks. Journal of Statistical Mechanics, P10008.",
    ),
    (
        "Hájek, 1964",
        "Hájek, J. (1964). Asymptotic theory of rejective sampling with varying probabilities from a finite population. Annals of Mathematical Statistics 35, 1491-1523.",
    ),
    (
        "Holm, 1979",
        "Holm, S. (1979). A simple sequentially rejective multiple test procedure. Scandinavian Journal of Statistics 6, 65-70.",
    ),
    (
        "Saracco et al., 2017",
        "Saracco, F., Straka, M. J., Di Clemente, R., Gabrielli, A., Caldarelli, G. and Squartini, T. (2017). Inferring monopartite projections of bipartite networks: an entropy-based approach. New Journal of Physics 19, 053022.",
    ),
    (
        "Skovgaard, 1987",
        "Skovgaard, I. M. (1987). Saddlepoint expansions for conditional distributions. Journal of Applied Probability 24, 875-887.",
    ),
    (
        "Traag et al., 2019",
        "Traag, V. A., Waltman, L. and van Eck, N. J. (2019). From Louvain to Leiden: guaranteeing well-connected communities. Scientific Reports 9, 5233.",
    ),
];

pub(super) fn paragraph(analysis: &Analysis) -> String {
    let summary = analysis.summary();
    let sentences = [
        summary.preparation.iter().map(|step| format!("{step} ")).collect(),
        data(&summary),
        model(&summary),
        test(&summary),
        correction(&summary),
        communities(&summary),
    ];
    let text =
        format!("{}The analysis used biscm {}.", sentences.concat(), env!("CARGO_PKG_VERSION"));
    let cited: Vec<&str> = REFERENCES
        .iter()
        .filter(|(short, _)| text.contains(short))
        .map(|(_, full)| *full)
        .collect();
    format!("{text}\n\nReferences\n\n{}\n", cited.join("\n"))
}

fn data(Summary { settings, ratings, users, items, levels, .. }: &Summary) -> String {
    let cut = match settings.min_ratings {
        ..=1 => String::new(),
        least => {
            format!(", after leaving out {} with fewer than {least} ratings", settings.layer.name())
        }
    };
    let [ratings, users, items] = [ratings, users, items].map(|&count| grouped(count as u64));
    format!(
        "We analysed {ratings} ratings by {users} users of {items} items (levels: {}){cut}. ",
        levels.join(", ")
    )
}

fn model(Summary { model, log_likelihood, max_residual, .. }: &Summary) -> String {
    let name = model.full_name();
    format!(
        "The null model was {name}: the distribution of greatest entropy that keeps, on average, {}. It was fitted by maximum likelihood (log-likelihood {log_likelihood:.1}, largest relative residual {max_residual:.0e}). ",
        model.keeps()
    )
}

fn test(summary: &Summary) -> String {
    let Summary { settings, method, link, levels, steps, .. } = summary;
    let [positive, negative] =
        [&summary.positive, &summary.negative].map(|levels| levels.join(", "));
    let (layer, other) = (settings.layer.name(), settings.layer.other().name());
    let count = |matching: String| format!("counted the {other} for which {matching}");
    let statistic = match link {
        LinkRule::Liked => count(format!("both ratings were positive ({positive})")),
        LinkRule::Agree => {
            count(format!("both ratings were positive ({positive}) or both negative ({negative})"))
        }
        LinkRule::Disagree => count(format!(
            "one rating was positive ({positive}) and the other negative ({negative})"
        )),
        LinkRule::Same => count("both ratings were the same".into()),
        LinkRule::Correlated => {
            let scoring = if summary.ordered || steps.len() == 2 {
                "by its rank among"
            } else {
                "as one of the categories"
            };
            let rest =
                if steps.len() < levels.len() { ", with any other level as no rating" } else { "" };
            format!(
                "scored each rating {scoring} {}{rest}, summed the products of the two residuals from the model over the {other} common to both",
                steps.join(", ")
            )
        }
    };
    let tail = match (method, link) {
        (Method::Paper, _) => "tested that count against the exact upper tail of its Poisson-binomial distribution under the model (Saracco et al., 2017)".into(),
        (Method::Calibrated, _) => format!(
            "tested that against the tables in which every user and item has exactly its observed counts. The p-values are approximate: they come from biscm's calibrated test, which corrects the model for fixed counts (Hájek, 1964) and takes a saddlepoint tail (Barndorff-Nielsen, 1986{}), and which typically gives {AGREEMENT} the p-value of Monte Carlo shuffles. A link had to rest on at least {} {other}",
            if *link == LinkRule::Liked { "; Skovgaard, 1987" } else { "" },
            settings.min_shared
        ),
    };
    format!(
        "For each of the {} pairs of {layer}, we {statistic}, and {tail}. ",
        grouped(summary.tests)
    )
}

fn correction(Summary { settings, method, edges, opposed, .. }: &Summary) -> String {
    let control = match settings.correction {
        Correction::Bh => "Controlling the false discovery rate (Benjamini and Hochberg, 1995)",
        Correction::By => {
            "Controlling the false discovery rate under any dependence (Benjamini and Yekutieli, 2001)"
        }
        Correction::Holm => "Controlling the family-wise error rate (Holm, 1979)",
        Correction::Bonferroni => "The Bonferroni correction",
        Correction::None => "Testing each pair without correction",
    };
    let kind = match method {
        Method::Calibrated => "the lower tail",
        Method::Paper => "pairs with one positive and one negative rating",
    };
    let opposed = opposed.map_or(String::new(), |count| {
        format!(
            ", and {} opposed links from {kind}, corrected as a family of their own",
            grouped(count as u64)
        )
    });
    format!(
        "{control} at alpha = {} left {} links{opposed}. ",
        settings.alpha,
        grouped(*edges as u64)
    )
}

fn communities(summary: &Summary) -> String {
    let Summary { settings, communities, modularity: Some(modularity), .. } = summary else {
        return String::new();
    };
    let algorithm = match settings.communities {
        Algorithm::Leiden => {
            "Leiden method (Traag et al., 2019), with greedy rather than random refinement"
        }
        Algorithm::Louvain => "Louvain method (Blondel et al., 2008)",
    };
    let graph = match (summary.method, summary.link, summary.group) {
        (_, LinkRule::Disagree, _) => {
            "the unweighted graph of agreement links, validated in the same way"
        }
        (Method::Paper, ..) => "the unweighted graph of links",
        (_, _, Grouping::Camps) => {
            "the graph of links, each weighted by the square of its normal quantile"
        }
        (_, _, Grouping::Topics) => {
            "the graph of links, and of opposed links whose plain correlation was more than two standard errors below zero, each weighted by the square of its normal quantile"
        }
    };
    let stability = match settings.resamples {
        0 => String::new(),
        count => format!(
            "Stability was measured by repeating the analysis on {count} resamples of the {}, drawn with replacement. ",
            settings.layer.other().name()
        ),
    };
    format!(
        "On {graph}, the best of {} runs of the {algorithm}, at resolution {} and with seed {}, found {communities} communities. Their modularity at resolution 1 was {modularity:.3}. {stability}",
        crate::community::search::RUNS,
        settings.resolution,
        settings.seed
    )
}
