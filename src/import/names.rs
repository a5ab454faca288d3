//! What a column's name says of its use.

/// Names without case, spaces or endings such as "id". An earlier list outranks a later one.
const USERS: [&str; 3] = [
    "user usr uid rater reviewer voter respondent panelist taster assessor annotator critic \
     judge participant nutzer benutzer teilnehmer befragter utilisateur répondant usuario \
     usuário utente gebruiker användare bruger bruker käyttäjä użytkownik uživatel kullanıcı \
     пользователь 用户 用戶 ユーザー 사용자",
    "customer cust client person member subject subj student worker coder viewer reader \
     listener player senator legislator icpsr mp mep deputy justice employee patient account \
     profile reviewprofile resp pid kunde cliente klant personne persona participante votante \
     wähler",
    "author country ccode email emailaddress visitor session case source src from",
];
const ITEMS: [&str; 3] = [
    "item iid product movie film book isbn asin parentasin artikel produkt produit producto \
     produto prodotto objet ítem película pelicula filme elokuva товар фильм 商品 物品 电影 アイテム 映画 \
     상품 영화",
    "question statement business restaurant song track album artist game app anime joke \
     recipe hotel wine beer video show course sku article bill roll rollcall rcid resolution \
     motion proposal stimulus frage buch livre libro pregunta vraag domanda",
    "comment tid qid post place venue object task issue topic candidate brand variable title \
     titel titre título titulo target dst to",
];
const RATINGS: [&str; 3] = [
    "rating ratings stars star starrating overall bewertung sterne évaluation evaluation notation \
     calificación calificacion valoración valoracion puntuación puntuacion avaliação valutazione \
     beoordeling waardering betyg ocena hodnocení puan оценка рейтинг 评分 評分 評価 평점",
    "vote score rate cast grade voto stimme nota",
    "answer response value note points level choice position opinion label liked like weight wert \
     antwort réponse respuesta resposta valor valeur",
];
const TIMES: &str = "timestamp time date datetime created createdat updated updatedat ts ratedat \
    when datum zeit zeitstempel horodateur fecha marcatemporal data";

/// Words that mark a column as a fact about the row, if they are its whole name.
const FACTS: &str = "age gender sex race ethnicity education income region state city zip postcode \
    group cohort condition class party wave year season month day week round cluster segment status \
    progress finished consent weight weights language score rank n sd min max comments notes \
    alter geschlecht âge sexe edad sexo género jahr année año lastpage seed collector ip ipaddress \
    userlanguage distributionchannel locationlatitude locationlongitude externalreference \
    recipientfirstname recipientlastname recipientemail qrecaptchascore firstname lastname";
/// Words that name a figure worked out from the ratings.
const TOTALS: &str = "total totals subtotal all sum mean average avg median count stdev std summe \
    gesamt mittelwert durchschnitt moyenne somme promedio totale totaal итого 合计 合計";

/// Words around a noun that leave its meaning alone, as in "name of reviewer".
const FILLERS: &str = "id identifiant identifier identificador name nom nombre nome title titre \
    titel título code numéro of du de del der des do da la the your unique";

/// How strongly a name points to a use. Greater is stronger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Strength {
    /// From 3 for a word that leaves no doubt, down to 1.
    pub tier: u8,
    /// Whether the name is the word itself or its id, unlike `user_name` or `taste_rating`.
    pub exact: bool,
    id: bool,
}

fn strength(lists: &[&str; 3], word: &str, (exact, id): (bool, bool)) -> Option<Strength> {
    let tier = 3 - lists.iter().position(|list| among(list, word))? as u8;
    Some(Strength { tier, exact, id })
}

/// Whether a list that spaces part holds a word.
fn among(words: &str, word: &str) -> bool {
    // A search for the letters rules out most names far faster than a walk through the list.
    words.contains(word) && words.split(' ').any(|known| known == word)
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
    fn key(&self, lists: &[&str; 3]) -> Option<Strength> {
        let whole = &self.whole[..];
        if whole.is_empty() || whole.ends_with(char::is_numeric) {
            return None;
        }
        let ids = ["id", "ids", "number", "no", "nr", "num", "code", "key", "idx", "index"];
        let ids =
            ids.iter().filter_map(|end| whole.strip_suffix(end)).chain(whole.strip_prefix("id"));
        let names = ["name", "title", "text", "s"].iter().filter_map(|end| whole.strip_suffix(end));
        let nouns: Vec<&str> =
            self.words.iter().map(String::as_str).filter(|word| !among(FILLERS, word)).collect();
        let names = names.chain(nouns.first().copied().filter(|_| nouns.len() == 1));
        let before_id = self.words.windows(2).filter(|pair| pair[1] == "id");
        let names = names.chain(before_id.map(|pair| &pair[0][..]));
        let stems = ids.map(|stem| (stem, (true, true))).chain([(whole, (true, false))]);
        let stems = stems.chain(names.map(|stem| (stem, (false, false))));
        stems.filter_map(|(stem, form)| strength(lists, stem, form)).max()
    }

    pub fn user(&self) -> Option<Strength> {
        let response = Strength { tier: 2, exact: false, id: true };
        self.key(&USERS).or((self.whole == "responseid").then_some(response))
    }

    pub fn item(&self) -> Option<Strength> {
        self.key(&ITEMS)
    }

    pub fn rating(&self) -> Option<Strength> {
        let ends = [self.words.first(), self.words.last()].into_iter().flatten();
        let part = ends.filter_map(|word| strength(&RATINGS, word, (false, false))).max();
        let part = part
            .filter(|part| part.tier > 1 && !(self.is_fact() || self.is_id() || self.is_time()));
        let whole = strength(&RATINGS, self.whole.trim_end_matches("code"), (true, false));
        whole.or(part.map(|part| Strength { tier: part.tier - 1, ..part }))
    }

    pub fn is_time(&self) -> bool {
        let last = self.words.last().filter(|_| self.words.len() <= 3);
        among(TIMES, &self.whole) || last.is_some_and(|word| among("time date timestamp", word))
    }

    /// Whether the two differ only in a number, as Q1 and Q2 do.
    pub fn is_sibling(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|name| name.whole.trim_end_matches(char::is_numeric));
        own == others && !own.is_empty() && own != self.whole
    }

    /// Whether it names a key of some kind.
    pub fn is_id(&self) -> bool {
        self.words.len() <= 3 && self.words.last().is_some_and(|word| among("id uuid", word))
    }

    /// Whether it is what pandas, R or a person calls the rows' numbers.
    pub fn is_index(&self) -> bool {
        self.whole.is_empty() || among("unnamed0 index idx row rowid x 1 id no nr", &self.whole)
    }

    /// Whether it names what describes a row or sums it up, and so is no item of a wide table.
    pub fn is_fact(&self) -> bool {
        let counts = |word: &String| among("n num duration", word) || among(TOTALS, word);
        let sums = match &self.words[..] {
            [word] => counts(word),
            // "Total score" and "n_votes" are figures, but "Total Recall" and "Mean Girls" are not.
            [first, last] if counts(first) => among("n num", first) || is_measure(last),
            [_, last] | [_, _, last] => among(TOTALS, last) || among("text other comment", last),
            _ => false,
        };
        sums || among(FACTS, &self.whole)
    }

    /// How strongly it names the column of a labels file that holds the names.
    pub fn label(&self) -> Option<u8> {
        let ends = |words: &str| words.split(' ').any(|word| self.whole.ends_with(word));
        let names = "title name label titel titre nom nombre título";
        let texts = "text body description question statement";
        [among(names, &self.whole), ends(names), ends(texts)]
            .iter()
            .position(|&found| found)
            .map(|at| 3 - at as u8)
    }
}

fn is_measure(word: &str) -> bool {
    RATINGS.iter().any(|list| among(list, word) || among(list, word.trim_end_matches('s')))
}

/// Whether a row's id says that the row sums up the others.
pub fn is_total(id: &str) -> bool {
    let word = id.trim_end_matches(':');
    let word = word.strip_prefix("Grand ").unwrap_or(word);
    word.len() <= 12 && word.chars().all(char::is_alphabetic) && among(TOTALS, &word.to_lowercase())
}

/// Whether it may say so, as "Item mean" does, but "Max" or "Mean Girls" as well.
pub fn may_be_total(id: &str) -> bool {
    let statistic =
        |word: &String| among(TOTALS, word) || among("n sd min max variance deviation", word);
    Name::new(id).words.iter().any(statistic)
}
