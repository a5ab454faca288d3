//! Finding nodes by what a person types: in any letter case, with or without accents and punctuation.

use super::{Named, Roster};
use crate::sort::highest;

/// The base letter of each accented Latin one, in runs from the given code point. `_` has none.
/// The crate unicode-normalization would add 24 kB gzipped, and take the first visit past 1 MB.
const BASE_LETTERS: [(usize, &[u8]); 3] = [
    (0xe0, b"aaaaaa_ceeeeiiiidnooooo_ouuuuy_yaaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiii__jjkkkllllllllllnnnnnnnnnoooooo__rrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs"),
    (0x1a0, b"oo_____________uu____________________________aaiioouuuuuuuuuu_aaaa____ggkkoooo__j___gg__nnaa__ooaaaaeeeeiiiioooorrrruuuusstt"),
    (0x1e00, b"aabbbbbbccddddddddddeeeeeeeeeeffgghhhhhhhhhhiiiikkkkkkllllllllmmmmmmnnnnnnnnoooooooopppprrrrrrrrssssssssssttttttttuuuuuuuuuuvvvvwwwwwwwwwwxxxxyyzzzzzzhtwy______aaaaaaaaaaaaaaaaaaaaaaaaeeeeeeeeeeeeeeeeiiiioooooooooooooooooooooooouuuuuuuuuuuuuuyyyyyyyy"),
];
/// Greek and Cyrillic letters that are often typed as the one beside them.
const VARIANTS: [&str; 2] = ["άέήίϊΐόύϋΰώςё", "αεηιιιουυυωσе"];

/// `text` in lower case, without accents or punctuation, and with one space before each word.
pub(super) fn folded(text: &str) -> String {
    let mut folded = String::with_capacity(text.len() + 1);
    for word in text.to_lowercase().split_whitespace() {
        let start = folded.len();
        // Combining accents are not alphanumeric, so they go with the punctuation.
        for letter in word.chars().filter(|letter| letter.is_alphanumeric()) {
            if folded.len() == start {
                folded.push(' ');
            }
            match letter {
                'ß' => folded.push_str("ss"),
                'æ' => folded.push_str("ae"),
                'œ' => folded.push_str("oe"),
                _ if letter.is_ascii() => folded.push(letter),
                _ => folded.push(base(letter).unwrap_or(letter)),
            }
        }
    }
    folded
}

fn base(letter: char) -> Option<char> {
    let latin = BASE_LETTERS
        .iter()
        .find_map(|(first, run)| run.get((letter as usize).checked_sub(*first)?));
    match latin {
        Some(&base) => (base != b'_').then_some(base.into()),
        None => VARIANTS[0].chars().zip(VARIANTS[1].chars()).find(|v| v.0 == letter).map(|v| v.1),
    }
}

/// How a node answers a search, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Match {
    /// The name is the text, letter for letter.
    Exact,
    /// The name starts with the text's whole words.
    FirstWords,
    /// The name starts with the text.
    Start,
    /// The id is the text.
    Id,
    /// Each word of the text starts a word of the name.
    Words,
    /// The name holds each word of the text.
    WithinName,
    /// The id does.
    WithinId,
}

impl Roster {
    /// How each node matches `text`, if its name or id holds every word of it.
    pub(super) fn matches(&self, text: &str) -> Vec<Option<Match>> {
        let (text, key) = (text.trim(), folded(text));
        let words: Vec<&str> = key.split_whitespace().collect();
        let spaced: Vec<String> = words.iter().map(|word| format!(" {word}")).collect();
        let holds = |name: &str| words.iter().all(|word| name.contains(word));
        let of_node = |node: usize| {
            let (label, id) = (self.label(node), &self.ids()[node]);
            if label == text {
                return Some(Match::Exact);
            }
            if key.is_empty() {
                return (label.contains(text) || id.contains(text)).then_some(Match::WithinName);
            }
            let name = folded(label);
            Some(match name.strip_prefix(&key) {
                Some(rest) if rest.is_empty() || rest.starts_with(' ') => Match::FirstWords,
                Some(_) => Match::Start,
                None if id.eq_ignore_ascii_case(text) => Match::Id,
                None if spaced.iter().all(|word| name.contains(word.as_str())) => Match::Words,
                None if holds(&name) => Match::WithinName,
                None if id != label && holds(&folded(id)) => Match::WithinId,
                None => return None,
            })
        };
        (0..self.ids().len()).map(of_node).collect()
    }

    /// The `most` best matches for `text`, the most rated first among equals.
    pub fn search(&self, text: &str, most: usize) -> Vec<Named> {
        let matches = self.matches(text).into_iter().enumerate();
        let found = matches.filter_map(|(node, found)| Some((node, found? as u8)));
        let score =
            |&(node, rank): &(usize, u8)| f64::from(self.ratings()[node]) - 1e10 * f64::from(rank);
        highest(found, most, score).into_iter().map(|(node, _)| self.named(node)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::folded;

    #[test]
    fn case_accents_and_punctuation_fold_away() {
        for (written, typed) in [
            ("Léon: The Professional", "leon the professional"),
            ("Ame\u{301}lie", "amelie"),
            ("Schindler’s  List", "schindler's list"),
            ("Spider-Man - 2", "spiderman 2"),
            ("Łódź, Straße, İzmir, Ștefan, Žižek", "lodz strasse izmir stefan zizek"),
            ("Nguyễn Thị Hương, Ỹ", "nguyen thi huong y"),
            ("ΟΔΥΣΣΕΎΣ Ёлки", "οδυσσευσ елки"),
        ] {
            assert_eq!(folded(written), folded(typed));
        }
        assert_eq!(folded("千と千尋 (2001)"), " 千と千尋 2001");
    }
}
