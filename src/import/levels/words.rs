//! The usual worded scales.

/// Opposed words, unfavourable then favourable. A row is one family of answers.
const POLES: [(&str, &str); 17] = [
    (
        "disagree|stimme nicht zu|trifft nicht zu|pas d'accord|en desacuerdo|oneens|discordo",
        "agree|stimme zu|trifft zu|d'accord|de acuerdo|eens|concordo",
    ),
    (
        "no|not|n|nay|noe|false|against|nein|non|não|nee|contre|-",
        "yes|y|yea|aye|true|for|ja|oui|sí|si|sim|pour|+",
    ),
    (
        "dislike|disliked|down|downvote|thumbs down|👎|negative",
        "like|liked|up|upvote|thumbs up|👍|positive",
    ),
    ("dissatisfied|unsatisfied|unhappy", "satisfied|happy"),
    (
        "unfavorable|unfavourable|unfavorably|unfavourably",
        "favorable|favourable|favorably|favourably",
    ),
    ("oppose|opposed", "support|favor|favour|in favor|in favour"),
    ("disapprove|reject", "approve|accept"),
    ("unlikely", "likely"),
    ("unimportant", "important"),
    ("inaccurate|untrue", "accurate"),
    ("poor|bad|below average", "good"),
    ("worse", "better"),
    ("difficult|hard", "easy"),
    ("uncomfortable", "comfortable"),
    ("useless|unhelpful|ineffective", "useful|helpful|effective"),
    ("uninterested|distrust|rotten", "interested|trust|fresh|recommended"),
    ("incorrect|wrong|fail", "correct"),
];

/// Words that are strong by themselves, with their family in [`POLES`].
const EXTREMES: [(&str, usize, i8); 6] = [
    ("hate|hated", 2, -9),
    ("love|loved", 2, 9),
    ("terrible|awful|horrible", 10, -9),
    ("above average", 10, 3),
    ("great", 10, 8),
    ("excellent|outstanding", 10, 9),
];

/// Words that set the strength of a pole, which alone has strength 5.
const DEGREES: [(&str, i8); 8] = [
    ("a little|a bit|slightly|mildly|plutôt|eher", 1),
    ("somewhat|tend to|partly|partially|rather|probably|algo", 2),
    ("moderately|fairly", 3),
    ("mostly|quite", 4),
    ("a moderate amount", 6),
    ("very much|a lot|very|much|really|highly|muy", 7),
    ("very strongly", 9),
    (
        "a great deal|strongly|extremely|completely|totally|definitely|at all|tout à fait|du tout|\
         voll und ganz|voll|überhaupt|gar|totalmente|helemaal",
        8,
    ),
];

const MIDDLES: &str = "neutral|undecided|maybe|abstain|abstained|abstention|pass|present|ok|okay|\
    fair|average|mixed|indifferent|same|about the same|teils teils|weder noch|enthaltung|neutre|\
    it's okay|it's ok|might or might not";

/// Answers that take no side because they are no answer.
const NON_ANSWERS: &str = "don't know|dont know|do not know|i don't know|not sure|unsure|\
    no opinion|not applicable|prefer not to say|prefer not to answer|no answer|not voting|absent|\
    did not vote|skip|skipped|unfamiliar|never heard of|haven't seen|not seen|refused";

/// Scales with an order but no favourable end, lowest first.
const LADDERS: [&str; 3] = [
    "never|almost never|very rarely|rarely|seldom|occasionally|sometimes|about half the time|\
     often|frequently|usually|very often|very frequently|most of the time|almost always|always",
    "none|very low|low|medium|moderate|high|very high",
    "not at all|very little|a little|a little bit|slightly|somewhat|moderately|quite a bit|very|\
     a lot|very much|a great deal|extremely",
];

/// A word's place on a scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Word {
    /// On one side of a scale: below 0 is unfavourable.
    Polar {
        family: usize,
        strength: i8,
    },
    Middle,
    NonAnswer,
    /// On a scale with no sides.
    Rung {
        ladder: usize,
        height: i8,
    },
}

fn among(words: &str, text: &str) -> bool {
    words.split('|').any(|word| word == text)
}

impl Word {
    /// Looks up text that is in lower case.
    pub fn find(text: &str) -> Option<Self> {
        if text.len() > 48 || text.contains(|letter: char| letter.is_ascii_digit()) {
            return None;
        }
        let parts =
            text.split(|letter| " _.!/".contains(letter) || letter == '-' && text.len() > 1);
        let parts = parts.filter(|part| !part.is_empty());
        let text = parts.collect::<Vec<_>>().join(" ").replace('’', "'");
        if among(MIDDLES, &text) || text.starts_with("neither") || text.starts_with("ni ") {
            return Some(Self::Middle);
        }
        if among(NON_ANSWERS, text.trim_end_matches(" it")) || text.ends_with("(n a)") {
            return Some(Self::NonAnswer);
        }
        let rung = LADDERS.iter().enumerate().find_map(|(ladder, words)| {
            let height = words.split('|').position(|word| word == text)? as i8;
            Some(Self::Rung { ladder, height })
        });
        rung.or_else(|| Self::polar(&text))
    }

    fn polar(text: &str) -> Option<Self> {
        let (mut text, mut degree) = (format!(" {text} "), 5);
        // The longest phrase first, so that "very strongly" is not taken for "very".
        let phrases =
            DEGREES.iter().flat_map(|&(words, by)| words.split('|').map(move |w| (w, by)));
        let present = phrases.filter(|(phrase, _)| text.contains(phrase));
        let whole = present.map(|(phrase, by)| (format!(" {phrase} "), by));
        let longest = whole.filter(|found| text.contains(&found.0)).max_by_key(|f| f.0.len());
        if let Some((phrase, by)) = longest {
            // "Not very likely" is milder than "not likely".
            degree = if text.starts_with(" not very ") { 2 } else { by };
            text = text.replacen(&phrase, " ", 1);
        }
        let text = text.trim().trim_start_matches("i ").trim_end_matches(" it");
        let negated = ["not ", "don't ", "do not "].iter().find_map(|not| text.strip_prefix(not));
        let (pole, side) = negated.map_or((text, 1), |pole| (pole, -1));
        let usual = POLES.iter().enumerate().find_map(|(family, (against, toward))| {
            let sign = i8::from(among(toward, pole)) - i8::from(among(against, pole));
            (sign != 0).then_some((family, sign * degree))
        });
        let extreme = || EXTREMES.iter().find(|e| among(e.0, pole)).map(|e| (e.1, e.2));
        let (family, strength) = usual.or_else(extreme)?;
        Some(Self::Polar { family, strength: strength * side })
    }

    /// Sorts the words of one scale, lowest first.
    pub fn rank(self) -> i8 {
        match self {
            Self::Polar { strength, .. } => 2 * strength,
            Self::Middle => 0,
            Self::NonAnswer => 1,
            Self::Rung { height, .. } => height,
        }
    }

    /// Tells scales apart. Words that suit any scale have none.
    pub fn family(self) -> Option<usize> {
        match self {
            Self::Polar { family, .. } => Some(family),
            Self::Rung { ladder, .. } => Some(POLES.len() + ladder),
            Self::Middle | Self::NonAnswer => None,
        }
    }

    pub fn sign(self) -> i8 {
        if let Self::Polar { strength, .. } = self { strength.signum() } else { 0 }
    }
}
