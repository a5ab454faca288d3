//! What a column's name says of its use.

use super::vocabulary::{Sense, entries, means, senses};

/// How strongly a name points to a use. Greater is stronger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Strength {
    /// From 3 for a word that leaves no doubt, down to 1.
    pub tier: u8,
    /// Whether the name is the word itself or its id, unlike `user_name` or `taste_rating`.
    pub exact: bool,
    id: bool,
}

fn strength(role: fn(u8) -> Sense, word: &str, (exact, id): (bool, bool)) -> Option<Strength> {
    let senses = senses(word);
    Some(Strength { tier: (1..=3).find(|&tier| senses.contains(&role(tier)))?, exact, id })
}

/// A column's name, as its words in lower case, less any remark in brackets.
#[derive(Clone, Default)]
pub struct Name {
    words: Vec<String>,
    whole: String,
}

impl Name {
    pub fn new(text: &str) -> Self {
        let text = text.split(['(', '[']).next().unwrap_or(text);
        let (mut spaced, mut after_small) = (String::new(), false);
        for letter in text.chars().take(80) {
            spaced.extend((after_small && letter.is_uppercase()).then_some(' '));
            spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
            after_small = letter.is_lowercase();
        }
        let words: Vec<String> = spaced.split_whitespace().map(str::to_lowercase).collect();
        Self { whole: words.concat(), words }
    }

    /// Ranks `user_id` over `user` over `user_name`.
    fn key(&self, role: fn(u8) -> Sense) -> Option<Strength> {
        let whole = &self.whole[..];
        if whole.is_empty() || whole.ends_with(char::is_numeric) {
            return None;
        }
        let ids = ["id", "ids", "number", "no", "nr", "num", "code", "key", "idx", "index"];
        let ids =
            ids.iter().filter_map(|end| whole.strip_suffix(end)).chain(whole.strip_prefix("id"));
        let names = ["name", "title", "text", "s"].iter().filter_map(|end| whole.strip_suffix(end));
        let nouns: Vec<&str> = self
            .words
            .iter()
            .map(String::as_str)
            .filter(|word| !means(word, Sense::Filler))
            .collect();
        let names = names.chain(nouns.first().copied().filter(|_| nouns.len() == 1));
        let before_id = self.words.windows(2).filter(|pair| pair[1] == "id" || pair[1] == "code");
        let names = names.chain(before_id.map(|pair| &pair[0][..]));
        // "From country" and "To country".
        let directed = self
            .words
            .first()
            .filter(|word| self.words.len() == 2 && ["from", "to"].contains(&&word[..]));
        let names = names.chain(directed.map(String::as_str));
        let stems = ids.map(|stem| (stem, (true, true))).chain([(whole, (true, false))]);
        let stems = stems.chain(names.map(|stem| (stem, (false, false))));
        stems.filter_map(|(stem, form)| strength(role, stem, form)).max()
    }

    pub fn user(&self) -> Option<Strength> {
        let response = Strength { tier: 2, exact: false, id: true };
        self.key(Sense::User).or((self.whole == "responseid").then_some(response))
    }

    pub fn item(&self) -> Option<Strength> {
        self.key(Sense::Item)
    }

    pub fn rating(&self) -> Option<Strength> {
        let ends = [self.words.first(), self.words.last()].into_iter().flatten();
        let part = ends.filter_map(|word| strength(Sense::Rating, word, (false, false))).max();
        let part = part
            .filter(|part| part.tier > 1 && !(self.is_fact() || self.is_id() || self.is_time()));
        let whole = strength(Sense::Rating, self.whole.trim_end_matches("code"), (true, false));
        whole.or(part.map(|part| Strength { tier: part.tier - 1, ..part }))
    }

    /// Whether the whole name has this sense.
    pub fn is(&self, sense: Sense) -> bool {
        means(&self.whole, sense)
    }

    /// Whether a short name has this sense as a whole, or in its first or last word.
    pub fn hints(&self, sense: Sense) -> bool {
        let mut ends = self.words.first().into_iter().chain(self.words.last());
        self.is(sense) || self.words.len() <= 3 && ends.any(|word| means(word, sense))
    }

    /// Whether any of its words has this sense.
    pub fn mentions(&self, sense: Sense) -> bool {
        self.words.iter().any(|word| means(word, sense))
    }

    fn ends_in(&self, endings: &[&str]) -> bool {
        self.words.len() <= 3 && self.words.last().is_some_and(|last| endings.contains(&&last[..]))
    }

    pub fn is_time(&self) -> bool {
        self.is(Sense::Time) || self.ends_in(&["time", "date", "timestamp"])
    }

    /// Whether it names a key of some kind.
    pub fn is_id(&self) -> bool {
        self.ends_in(&["id", "uuid"])
    }

    /// Whether it is what pandas, R or a person calls the rows' numbers.
    pub fn is_index(&self) -> bool {
        self.whole.is_empty() || self.is(Sense::Index)
    }

    /// Whether it names a figure worked out from a row, or a survey tool's own column.
    pub fn is_bookkeeping(&self) -> bool {
        let is_total = |word: &str| means(word, Sense::Total);
        let is_measure = |word: &str| {
            let rates = |word| strength(Sense::Rating, word, (false, false)).is_some();
            rates(word) || rates(word.trim_end_matches('s'))
        };
        let sums = match &self.words[..] {
            [word] => is_total(word) || means(word, Sense::Statistic),
            // "Total score" and "n_votes" are figures, but "Total Recall" and "Mean Girls" are not.
            [first, _] if first == "n" || first == "num" => true,
            [first, last] if is_total(first) => is_measure(last),
            [_, last] | [_, _, last] => is_total(last) || means(last, Sense::Appendix),
            _ => false,
        };
        sums || self.is(Sense::Tool)
    }

    /// Whether it names what describes a row or sums it up, and so is no item of a wide table.
    pub fn is_fact(&self) -> bool {
        self.is_bookkeeping() || self.is(Sense::Personal) || self.is(Sense::Fact)
    }

    /// How strongly it names a column of names.
    pub fn label(&self) -> Option<u8> {
        let ending = entries().find_map(|(sense, mut words)| match sense {
            Sense::Label(tier) if words.any(|word| self.whole.ends_with(word)) => Some(tier),
            _ => None,
        });
        ending.map(|tier| tier + u8::from(self.is(Sense::Label(3))))
    }
}

/// What like-named columns have in common: `Q#_#` for `Q3_1`, the question before `[row]`, or
/// `like` for `like_up`.
pub fn stem(name: &str) -> Option<String> {
    if let Some((question, _)) = name.split_once('[').filter(|parts| !parts.0.is_empty()) {
        return Some(question.into());
    }
    let Some(digit) = name.find(|c: char| c.is_ascii_digit()).filter(|&at| at < 24) else {
        let cut = name.find(" - ").or_else(|| name.find(['_', '.', ':'])).filter(|&at| at > 0)?;
        return Some(name[..cut].into());
    };
    let code = name[digit..].split(' ').next()?.trim_end_matches(['.', ':', ')']);
    let mut shape: Vec<char> =
        code.chars().map(|c| if c.is_ascii_digit() { '#' } else { c }).collect();
    shape.dedup();
    Some(name[..digit].chars().chain(shape).collect())
}

/// Whether a row's id says that the row sums up the others.
pub fn is_total(id: &str) -> bool {
    let word = id.trim_end_matches(':');
    let word = word.strip_prefix("Grand ").unwrap_or(word);
    word.len() <= 12
        && word.chars().all(char::is_alphabetic)
        && means(&word.to_lowercase(), Sense::Total)
}

/// Whether it may say so, as "Item mean" does, but "Max" or "Mean Girls" as well.
pub fn may_be_total(id: &str) -> bool {
    let statistic = |word: &String| means(word, Sense::Total) || means(word, Sense::Statistic);
    Name::new(id).words.iter().any(statistic)
}
