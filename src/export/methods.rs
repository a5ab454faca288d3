//! A methods paragraph with one run's numbers, and its references.

use crate::analysis::{Analysis, Summary};
use crate::community::Method;
use crate::network::LinkRule;
use crate::projection::Correction;
use crate::words::grouped;

/// Each work as the paragraph cites it, and in full.
const REFERENCES: [(&str, &str); 7] = [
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
        "Holm, 1979",
        "Holm, S. (1979). A simple sequentially rejective multiple test procedure. Scandinavian Journal of Statistics 6, 65-70.",
    ),
    (
        "Saracco et al., 2017",
        "Saracco, F., Straka, M. J., Di Clemente, R., Gabrielli, A., Caldarelli, G. and Squartini, T. (2017). Inferring monopartite projections of bipartite networks: an entropy-based approach. New Journal of Physics 19, 053022.",
    ),
    (
        "Traag et al., 2019",
        "Traag, V. A., Waltman, L. and van Eck, N. J. (2019). From Louvain to Leiden: guaranteeing well-connected communities. Scientific Reports 9, 5233.",
    ),
];

pub(super) fn paragraph(analysis: &Analysis) -> String {
    let summary = analysis.summary();
    let sentences = [data(&summary), model(&summary), test(&summary), communities(&summary)];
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

fn model(Summary { settings, log_likelihood, max_residual, .. }: &Summary) -> String {
    let name = settings.model.full_name();
    format!(
        "The null model was {name}: the distribution of greatest entropy that keeps, on average, {}. It was fitted by maximum likelihood (log-likelihood {log_likelihood:.1}, largest relative residual {max_residual:.0e}). ",
        settings.model.keeps()
    )
}

fn test(Summary { settings, positive, negative, link, tests, edges, .. }: &Summary) -> String {
    let (positive, negative) = (positive.join(", "), negative.join(", "));
    let matching = match link {
        LinkRule::Liked => format!("both ratings were positive ({positive})"),
        LinkRule::Agree => {
            format!("both ratings were positive ({positive}) or both negative ({negative})")
        }
        LinkRule::Disagree => {
            format!("one rating was positive ({positive}) and the other negative ({negative})")
        }
        LinkRule::Same => "both ratings were the same".into(),
    };
    let control = match settings.correction {
        Correction::Bh => "Controlling the false discovery rate (Benjamini and Hochberg, 1995)",
        Correction::By => {
            "Controlling the false discovery rate under any dependence (Benjamini and Yekutieli, 2001)"
        }
        Correction::Holm => "Controlling the family-wise error rate (Holm, 1979)",
        Correction::Bonferroni => "The Bonferroni correction",
        Correction::None => "Testing each pair without correction",
    };
    format!(
        "For each of the {} pairs of {}, we counted the {} for which {matching}, and tested that count against the exact upper tail of its Poisson-binomial distribution under the model (Saracco et al., 2017). {control} at alpha = {} left {} links. ",
        grouped(*tests),
        settings.layer.name(),
        settings.layer.other().name(),
        settings.alpha,
        grouped(*edges as u64)
    )
}

fn communities(Summary { settings, communities, modularity, link, .. }: &Summary) -> String {
    let Some(modularity) = modularity else { return String::new() };
    let method = match settings.communities {
        Method::Leiden => "Leiden method (Traag et al., 2019)",
        Method::Louvain => "Louvain method (Blondel et al., 2008)",
    };
    let graph = match link {
        LinkRule::Disagree => "the unweighted graph of agreement links, validated in the same way",
        _ => "this unweighted graph",
    };
    format!(
        "On {graph}, the best of {} runs of the {method}, with resolution {} and seed {}, found {communities} communities with modularity {modularity:.3}. ",
        crate::community::search::RUNS,
        settings.resolution,
        settings.seed
    )
}
