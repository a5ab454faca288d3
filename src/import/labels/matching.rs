//! Finds which column of a names file holds ids, and which layer's they are.

use super::{LabelTable, Matches};
use crate::Result;
use crate::import::names::Name;
use crate::import::vocabulary::Sense;
use crate::import::wording::{invalid, listed, question, quoted};
use crate::import::{ImportSettings, Imported};
use crate::network::Layer;
use crate::words::grouped;
use serde::{Deserialize, Serialize};

/// How a names file was matched.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct NamesMatch {
    /// The match in words.
    pub sentence: String,
    /// The layer that was named.
    pub layer: Layer,
    /// How many of its nodes the file has.
    pub matched: u32,
    /// How many nodes it has.
    pub nodes: u32,
    /// The file's columns, as the settings refer to them.
    pub columns: Vec<String>,
    /// The position of the ids among them.
    pub id: u32,
    /// The position of the names.
    pub name: Option<u32>,
}

/// A column's ids, as found among a layer's.
pub struct Found {
    pub key: usize,
    pub layer: Layer,
    pub matches: Matches,
    count: usize,
    /// The share of the layer that is found, and of the ids in either that are in both.
    covered: f64,
    overlap: f64,
}

impl LabelTable {
    pub(super) fn key(&self, imported: &Imported, settings: &ImportSettings) -> Result<Found> {
        let given = settings
            .labels_id
            .as_deref()
            .map(|given| self.column(given, "labels_id"))
            .transpose()?;
        let [items, users] = Layer::BOTH.map(|layer| {
            settings
                .labels_layer
                .is_none_or(|wanted| wanted == layer)
                .then(|| self.best_key(imported, layer, given))?
        });
        let (items, users) = match (items, users) {
            (Some(items), Some(users)) => (items, users),
            (Some(only), None) | (None, Some(only)) => return Ok(only),
            (None, None) => {
                let layer = settings.labels_layer.unwrap_or_default();
                let examples =
                    listed(imported.network.ids(layer).iter().take(3).map(|id| quoted(id)));
                let which = given.map_or("No column holds".into(), |at| {
                    format!("{} holds no", self.heading.mention(at))
                });
                let error = invalid(format!(
                    "{which} ids of the ratings. The {} have ids such as {examples}.",
                    layer.name()
                ));
                let reset = [("labels_id", ().into()), ("labels_layer", ().into())];
                let chosen = given.is_some() || settings.labels_layer.is_some();
                return Err(if chosen { error.offering("Look for the ids", reset) } else { error });
            }
        };
        // Ids from 1 upwards fit both layers. What tells them apart is, weightiest first: that the
        // other's ids are hardly in the file, the file's words, and that it lists just this layer.
        let evidence = |own: &Found, other: &Found| {
            let alone = 5.0 * other.covered < own.covered && 5.0 * other.overlap < own.overlap;
            let exact = own.overlap >= 0.95 && other.overlap < 0.9;
            let fits = 2.0 * own.covered >= other.covered || own.overlap >= other.overlap;
            let words = (self.key_words(own, imported), if fits { self.words_for(own) } else { 0 });
            (alone && 2 * other.count < own.count, words, exact)
        };
        let [for_items, for_users] = [evidence(&items, &users), evidence(&users, &items)];
        if for_items != for_users || settings.unchecked {
            let closer = users.overlap > items.overlap;
            return Ok(if (for_users, closer) > (for_items, false) { users } else { items });
        }
        let [of_items, of_users] = [&items, &users].map(Found::share);
        Err(question(format!("Its ids match {of_items}, and {of_users}. Which does it name?"))
            .with_hint("Choose with `labels_layer` items or `labels_layer` users.")
            .offering("The items", [("labels_layer", "items".into())])
            .offering("The users", [("labels_layer", "users".into())]))
    }

    /// The column that holds a layer's ids. One that is named so beats one that fits a little better.
    fn best_key(&self, imported: &Imported, layer: Layer, given: Option<usize>) -> Option<Found> {
        let may_be_key = |&at: &usize| {
            given.map_or(
                at == 0
                    || self.columns[at].is_distinct()
                    || Name::new(&self.heading.names[at]).is_id(),
                |given| given == at,
            )
        };
        let find = |key: usize| {
            let matches = self.columns[key].find(imported.network.ids(layer));
            let count = matches.iter().flatten().count();
            let either =
                (matches.len() + self.columns[key].texts.len()).saturating_sub(count).max(count);
            let [covered, overlap] = [matches.len(), either].map(|all| count as f64 / all as f64);
            (count > 0).then_some(Found { key, layer, matches, count, covered, overlap })
        };
        let all: Vec<Found> = (0..self.columns.len()).filter(may_be_key).filter_map(find).collect();
        let most = all.iter().map(|found| found.count).max()?;
        let merit = |found: &Found| {
            let name = Name::new(&self.heading.names[found.key]);
            let row_numbers = self.counters[found.key] && name.is_index() && !name.is_id();
            (
                self.key_words(found, imported),
                name.is_id(),
                !row_numbers,
                found.count,
                usize::MAX - found.key,
            )
        };
        all.into_iter().filter(|found| 2 * found.count >= most).max_by_key(merit)
    }

    /// How strongly the name of the column of ids points to the layer.
    fn key_words(&self, found: &Found, imported: &Imported) -> u8 {
        let title = &self.heading.names[found.key];
        let name = Name::new(title);
        let same =
            !name.is_index() && imported.keys[found.layer as usize].eq_ignore_ascii_case(title);
        let role = [name.item(), name.user()][found.layer as usize]
            .filter(|role| role.exact || name.label().is_none());
        4 * u8::from(same) + role.map_or(0, |role| role.tier)
    }

    /// How many of the file's other words point to the layer.
    fn words_for(&self, found: &Found) -> usize {
        let (role, topic): (fn(&Name) -> _, _) = match found.layer {
            Layer::Items => (Name::item, Sense::Topical),
            Layer::Users => (Name::user, Sense::Personal),
        };
        let file = self.name.rsplit('/').next().unwrap_or_default().split(['.', '-', '_', ' ']);
        let names = self.heading.names.iter().map(String::as_str).chain(file).map(Name::new);
        // "Author" and "country" may describe either.
        let points = |name: &Name| {
            name.is(topic)
                || role(name).is_some_and(|role| role.tier > 1 || found.layer == Layer::Items)
        };
        names.filter(points).count()
    }

    pub(super) fn describe(&self, found: &Found, names: Option<usize>) -> NamesMatch {
        let source = names.map_or("It gives no names".into(), |at| {
            format!("Names come from {}", self.heading.mention(at))
        });
        let (file, key) = (quoted(&self.name), self.heading.mention(found.key));
        NamesMatch {
            sentence: format!("In {file}, {key} matches {}. {source}.", found.share()),
            layer: found.layer,
            matched: found.count as u32,
            nodes: found.matches.len() as u32,
            columns: self.heading.references().into_iter().take(self.columns.len()).collect(),
            id: found.key as u32,
            name: names.map(|at| at as u32),
        }
    }
}

impl Found {
    fn share(&self) -> String {
        let [count, all] = [self.count, self.matches.len()].map(|count| grouped(count as u64));
        format!("{count} of the {all} {}", self.layer.name())
    }
}
