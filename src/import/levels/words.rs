//! Places an answer on a worded scale.

use crate::import::vocabulary::{PLAIN, Sense, entries, means, senses};

/// The family of a scale that is built on a word which the vocabulary lacks.
const UNLISTED: u8 = u8::MAX;

/// A word's place on a scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Word {
    /// On one side of a scale: below 0 is unfavourable.
    Polar {
        family: u8,
        strength: i8,
    },
    Middle,
    NonAnswer,
    /// On a scale with no sides. Its height is known only beside the other steps.
    Rung(Option<i8>),
}

/// Folded text as words with single spaces, if it could be an answer.
fn plain(text: &str) -> Option<String> {
    if text.len() > 48 || text.contains(|letter: char| letter.is_ascii_digit()) {
        return None;
    }
    let parts = text.split(|letter| " _.!/".contains(letter) || letter == '-' && text.len() > 1);
    Some(parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" "))
}

/// An answer less its degree and negation, with the strength that those give it.
fn graded(text: &str) -> (String, i8) {
    let (mut text, mut degree) = (format!(" {text} "), PLAIN);
    let phrases = entries().flat_map(|(sense, words)| {
        let by = if let Sense::Degree(by) = sense { Some(by) } else { None };
        words.map_while(move |word| Some((word, by?)))
    });
    let present = phrases.filter(|(phrase, _)| text.contains(phrase));
    let whole = present.map(|(phrase, by)| (format!(" {phrase} "), by));
    // The longest phrase, so that "very strongly" is not taken for "very".
    if let Some((phrase, by)) =
        whole.filter(|found| text.contains(&found.0)).max_by_key(|found| found.0.len())
    {
        // "Not very likely" is milder than "not likely".
        degree = if by == 7 && text.starts_with(&format!(" not{phrase}")) { 2 } else { by };
        text = text.replacen(&phrase, " ", 1);
    }
    let text = text.trim().trim_start_matches("i ").trim_end_matches(" it");
    match ["not ", "don't ", "do not "].iter().find_map(|not| text.strip_prefix(not)) {
        Some(pole) => (pole.into(), -degree),
        None => (text.into(), degree),
    }
}

impl Word {
    /// Looks up folded text.
    pub fn find(text: &str) -> Option<Self> {
        let is_non_answer = |part| {
            plain(part).is_some_and(|part| means(part.trim_end_matches(" it"), Sense::NonAnswer))
        };
        if is_non_answer(text) || text.contains('/') && text.split('/').any(is_non_answer) {
            return Some(Self::NonAnswer);
        }
        let text = plain(text)?;
        if means(&text, Sense::Middle)
            || ["neither", "ni ", "nem ", "né "].iter().any(|nor| text.starts_with(nor))
        {
            return Some(Self::Middle);
        } else if text.ends_with("(n a)") || text.starts_with("n a ") {
            return Some(Self::NonAnswer);
        } else if means(&text, Sense::Rung) {
            return Some(Self::Rung(None));
        }
        let (pole, degree) = graded(&text);
        senses(&pole).iter().find_map(|&sense| {
            let Sense::Pole(family, own) = sense else { return None };
            let strength =
                if own.abs() == PLAIN { own.signum() * degree } else { own * degree.signum() };
            Some(Self::Polar { family, strength })
        })
    }

    /// The places of folded texts that make a scale only together: the rungs of one ladder, or
    /// degrees of one word, as from "not at all worried" to "very worried".
    pub fn find_together(texts: &[&str]) -> Option<Vec<Self>> {
        let texts: Vec<String> = texts.iter().map(|text| plain(text)).collect::<Option<_>>()?;
        let ladder = entries().filter(|entry| entry.0 == Sense::Rung).find_map(|(_, rungs)| {
            let height = |text: &String| rungs.clone().position(|rung| rung == text);
            texts.iter().map(|text| Some(Self::Rung(Some(height(text)? as i8)))).collect()
        });
        ladder.or_else(|| {
            let graded: Vec<_> = texts.iter().map(|text| graded(text)).collect();
            let root = graded.iter().map(|word| &word.0).min_by_key(|word| word.len())?;
            let place = |(word, degree): &(String, i8)| {
                let side = match word.strip_suffix(root)? {
                    "" => 1,
                    "un" | "dis" | "in" => -1,
                    _ => return None,
                };
                Some(Self::Polar { family: UNLISTED, strength: side * degree })
            };
            let words: Vec<Self> = graded.iter().map(place).collect::<Option<_>>()?;
            let distinct = words.iter().enumerate().all(|(at, word)| !words[..at].contains(word));
            (distinct && words.iter().any(|word| word.sign() < 0)).then_some(words)
        })
    }

    /// Sorts the words of one scale, lowest first.
    pub fn rank(self) -> i8 {
        match self {
            Self::Polar { strength, .. } => 2 * strength,
            Self::Middle => 0,
            Self::NonAnswer => 1,
            Self::Rung(height) => height.unwrap_or(0) - 100,
        }
    }

    /// Tells two-sided scales apart.
    pub fn family(self) -> Option<u8> {
        if let Self::Polar { family, .. } = self { Some(family) } else { None }
    }

    pub fn sign(self) -> i8 {
        if let Self::Polar { strength, .. } = self { strength.signum() } else { 0 }
    }
}
