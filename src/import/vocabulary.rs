//! Every word that the importer knows. Words only rank the readings of a file: the checks that
//! refute a reading look at its values.

use super::interner::Interner;
use Sense::*;
use std::sync::LazyLock;

/// What a word can mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    /// Names the column of users, from 3 for beyond doubt down to 1. So for the next three.
    User(u8),
    Item(u8),
    Rating(u8),
    /// Ends the name of a column of names.
    Label(u8),
    /// Names a column of votes, whose numbers are often codes.
    Vote,
    Count,
    Time,
    /// Names a fact about a person.
    Personal,
    /// Names a fact about an item.
    Topical,
    /// Names a fact about a row of either kind.
    Fact,
    /// Names a column that a survey tool keeps for itself.
    Tool,
    /// Ends the name of a column that goes with a question, and is no question itself.
    Appendix,
    /// Names a figure worked out from the ratings.
    Total,
    Statistic,
    /// Names the rows' numbers.
    Index,
    /// Leaves a noun's meaning alone, as in "name of reviewer".
    Filler,
    /// One side of a family of answers, with its strength. Below 0 is unfavourable.
    Pole(u8, i8),
    /// Sets the strength of a pole.
    Degree(i8),
    Middle,
    NonAnswer,
    /// A step of a scale that has an order and no sides. Its entry lists the lowest first.
    Rung,
}

/// The strength of a pole that has no degree.
pub const PLAIN: i8 = 5;

/// Words in lower case, parted by `|`. Columns' names are written without their spaces.
#[rustfmt::skip]
const WORDS: &[(Sense, &str)] = &[
    (User(3), "user|usr|uid|rater|reviewer|voter|respondent|panelist|taster|assessor|annotator|critic|judge|\
        participant|nutzer|benutzer|teilnehmer|befragter|utilisateur|répondant|usuario|usuário|utente|gebruiker|\
        användare|bruger|bruker|käyttäjä|użytkownik|uživatel|kullanıcı|пользователь|用户|用戶|ユーザー|사용자"),
    (User(2), "customer|cust|client|person|member|subject|subj|student|worker|coder|viewer|reader|listener|\
        player|senator|legislator|icpsr|mp|mep|deputy|justice|employee|patient|account|describe|reviewprofile|\
        resp|pid|kunde|cliente|klant|personne|persona|participante|votante|wähler|shopper|buyer|councillor|\
        deputado|diputado|député|deputato|senador|abgeordneter"),
    (User(1), "author|country|ccode|email|emailaddress|visitor|session|case|source|src|from|basket|order|\
        invoice|transaction|household|exporter|reporter|location"),
    (Item(3), "item|iid|product|movie|film|book|isbn|asin|parentasin|artikel|produkt|produit|producto|produto|\
        prodotto|objet|ítem|película|pelicula|filme|elokuva|товар|фильм|商品|物品|电影|アイテム|映画|상품|영화"),
    (Item(2), "question|statement|business|restaurant|song|track|album|artist|game|app|anime|joke|recipe|hotel|\
        wine|beer|video|show|course|sku|stock|article|bill|roll|rollcall|rcid|resolution|motion|proposal|\
        voteid|votenumber|voteevent|division|stimulus|frage|buch|livre|libro|pregunta|vraag|domanda|commodity|\
        votacao|votação|votacion|votación|votazione|scrutin|abstimmung"),
    (Item(1), "comment|tid|qid|post|place|venue|object|task|issue|topic|candidate|brand|variable|title|titel|\
        titre|título|titulo|target|dst|to|contestant|problem"),
    (Rating(3), "rating|ratings|stars|star|starrating|overall|bewertung|sterne|évaluation|evaluation|notation|\
        calificación|calificacion|valoración|valoracion|puntuación|puntuacion|avaliação|valutazione|beoordeling|\
        waardering|betyg|ocena|hodnocení|puan|оценка|рейтинг|评分|評分|評価|평점"),
    (Rating(2), "vote|score|rate|cast|grade|voto|stimme|nota"),
    (Rating(1), "answer|response|value|note|points|level|choice|position|opinion|label|liked|like|weight|wert|\
        antwort|réponse|respuesta|resposta|valor|valeur|option|liking|correct|iscorrect|recommended|isrecommended"),
    (Label(3), "title|name|label|titel|titre|nom|nombre|título"),
    (Label(1), "text|body|description|question|statement"),
    (Vote, "vote|cast|voto|stimme"),
    (Count, "count|counts|plays|playcount|listens|visits|views|clicks|quantity|qty|amount|frequency|freq|\
        abundance|exports|export|imports|import|sales|purchases|n|times|anzahl|menge|cantidad|quantité"),
    (Time, "timestamp|time|date|datetime|created|createdat|updated|updatedat|ts|ratedat|when|datum|zeit|\
        zeitstempel|horodateur|fecha|marcatemporal|data"),
    (Personal, "age|agegroup|gender|sex|race|ethnicity|education|educ|income|occupation|religion|marital|\
        married|party|zip|zipcode|postcode|alter|geschlecht|âge|sexe|edad|sexo|género|idade|leeftijd|geslacht"),
    (Topical, "genre|genres|category|director|publisher|brand|price|released|releasedate|tags"),
    (Fact, "region|state|city|group|cohort|condition|class|wave|year|season|month|day|week|round|cluster|\
        segment|language|trial|trialindex|block|jahr|année|año"),
    (Tool, "status|progress|finished|consent|weight|weights|score|rank|comments|notes|lastpage|seed|collector|\
        ip|ipaddress|userlanguage|startlanguage|distributionchannel|locationlatitude|locationlongitude|\
        locationaccuracy|responseset|responsetype|externalreference|recipientfirstname|recipientlastname|\
        recipientemail|qrecaptchascore|firstname|lastname|email|emailaddress|duration"),
    (Appendix, "text|other|comment|complete"),
    (Total, "total|totals|subtotal|all|sum|mean|average|avg|median|count|stdev|std|summe|gesamt|mittelwert|\
        durchschnitt|moyenne|somme|promedio|totale|totaal|итого|合计|合計"),
    (Statistic, "n|num|sd|min|max|variance|deviation"),
    (Index, "unnamed0|index|idx|row|rowid|x|1|id|no|nr"),
    (Filler, "id|identifiant|identifier|identificador|name|nom|nombre|nome|title|titre|titel|título|code|\
        numéro|of|du|de|del|der|des|do|da|la|the|your|unique"),

    (Pole(0, -PLAIN), "disagree|stimme nicht zu|trifft nicht zu|lehne ab|pas d'accord|en désaccord|\
        en desacuerdo|oneens|mee oneens|discordo|in disaccordo"),
    (Pole(0, PLAIN), "agree|stimme zu|trifft zu|d'accord|de acuerdo|eens|mee eens|concordo|d'accordo"),
    (Pole(1, -PLAIN), "no|not|n|nay|noe|false|against|nein|dagegen|non|não|nee|nej|nei|tegen|contre|contra|\
        en contra|contrario|-|unchecked|unselected"),
    (Pole(1, PLAIN), "yes|y|yea|aye|true|for|ja|dafür|oui|sí|si|sì|sim|voor|pour|a favor|favorevole|+|checked|\
        selected"),
    (Pole(2, -9), "hate|hated"),
    (Pole(2, -PLAIN), "dislike|disliked|down|downvote|thumbs down|👎|negative"),
    (Pole(2, PLAIN), "like|liked|up|upvote|thumbs up|👍|positive"),
    (Pole(2, 9), "love|loved"),
    (Pole(3, -PLAIN), "dissatisfied|unsatisfied|unhappy|unzufrieden|insatisfait|insatisfecho|insatisfeito"),
    (Pole(3, PLAIN), "satisfied|happy|zufrieden|satisfait|satisfecho|satisfeito"),
    (Pole(4, -PLAIN), "unfavorable|unfavourable|unfavorably|unfavourably"),
    (Pole(4, PLAIN), "favorable|favourable|favorably|favourably"),
    (Pole(5, -PLAIN), "oppose|opposed"),
    (Pole(5, PLAIN), "support|favor|favour|in favor|in favour"),
    (Pole(6, -PLAIN), "disapprove|reject"),
    (Pole(6, PLAIN), "approve|accept"),
    (Pole(7, -PLAIN), "unlikely"),
    (Pole(7, PLAIN), "likely"),
    (Pole(8, -PLAIN), "unimportant"),
    (Pole(8, PLAIN), "important"),
    (Pole(9, -PLAIN), "inaccurate|untrue"),
    (Pole(9, PLAIN), "accurate"),
    (Pole(10, -9), "terrible|awful|horrible"),
    (Pole(10, -PLAIN), "poor|bad|below average"),
    (Pole(10, 3), "above average"),
    (Pole(10, PLAIN), "good"),
    (Pole(10, 8), "great"),
    (Pole(10, 9), "excellent|outstanding"),
    (Pole(11, -PLAIN), "worse"),
    (Pole(11, PLAIN), "better"),
    (Pole(12, -PLAIN), "difficult|hard"),
    (Pole(12, PLAIN), "easy"),
    (Pole(13, -PLAIN), "uncomfortable"),
    (Pole(13, PLAIN), "comfortable"),
    (Pole(14, -PLAIN), "useless|unhelpful|ineffective"),
    (Pole(14, PLAIN), "useful|helpful|effective"),
    (Pole(15, -PLAIN), "uninterested|distrust|rotten"),
    (Pole(15, PLAIN), "interested|trust|fresh|recommended"),
    (Pole(16, -PLAIN), "incorrect|wrong|fail"),
    (Pole(16, PLAIN), "correct"),
    (Degree(1), "a little|a bit|slightly|mildly|plutôt|eher"),
    (Degree(2), "somewhat|tend to|partly|partially|rather|probably|algo|parcialmente|em parte"),
    (Degree(3), "moderately|fairly"),
    (Degree(4), "mostly|quite"),
    (Degree(6), "a moderate amount"),
    (Degree(7), "very much|a lot|very|much|really|highly|so|too|muy|muito|sehr|très"),
    (Degree(8), "a great deal|strongly|extremely|completely|totally|definitely|at all|tout à fait|du tout|\
        voll und ganz|voll|überhaupt|gar|totalmente|plenamente|helemaal"),
    (Degree(9), "very strongly"),
    (Middle, "neutral|undecided|maybe|abstain|abstained|abstention|pass|present|ok|okay|fair|average|mixed|\
        indifferent|same|about the same|teils teils|weder noch|enthaltung|enthalten|neutre|neutro|neutraal|\
        indiferente|abstención|abstenção|astenuto|avstår|it's okay|it's ok|might or might not"),
    (NonAnswer, "don't know|dont know|do not know|i don't know|dk|not sure|unsure|no opinion|can't say|\
        not applicable|does not apply|doesn't apply|prefer not to say|prefer not to answer|no answer|\
        no response|not answered|missing|refused|refusal|skip|skipped|unfamiliar|never heard of|haven't seen|\
        not seen|not voting|nv|absent|did not vote|didnotvote|no vote|excused|paired|not present|recused|\
        weiß nicht|weiss nicht|keine angabe|nicht abgegeben|nichtabgegeben|abwesend|entschuldigt|\
        je ne sais pas|ne sait pas|non votant|no sabe|no sé|ausente|não sei|assente|weet niet|frånvarande"),
    (Rung, "never|almost never|very rarely|rarely|seldom|occasionally|sometimes|about half the time|often|\
        frequently|usually|very often|very frequently|most of the time|almost always|always"),
    (Rung, "none|very low|low|medium|moderate|high|very high"),
    (Rung, "not at all|very little|a little|a little bit|slightly|somewhat|moderately|quite a bit|very|a lot|\
        very much|a great deal|extremely"),
    (Rung, "none|minimal|mild|moderate|severe|very severe"),
    (Rung, "not at all|several days|more than half the days|nearly every day"),
    (Rung, "none of the time|a little of the time|some of the time|most of the time|all of the time"),
    (Rung, "never|yearly|monthly|weekly|daily"),
    (Rung, "nie|sehr selten|selten|gelegentlich|manchmal|oft|häufig|sehr oft|immer"),
    (Rung, "jamais|rarement|parfois|souvent|très souvent|toujours"),
    (Rung, "nunca|casi nunca|raramente|a veces|às vezes|a menudo|frequentemente|casi siempre|siempre|sempre"),
];

static INDEX: LazyLock<(Interner, Vec<Vec<Sense>>)> = LazyLock::new(|| {
    let (mut words, mut senses) = (Interner::default(), Vec::new());
    for (sense, word) in entries().flat_map(|(sense, all)| all.map(move |word| (sense, word))) {
        let at = words.intern(word);
        senses.resize(words.len(), Vec::new());
        senses[at].push(sense);
    }
    (words, senses)
});

/// Each entry of the table, with its words.
pub fn entries() -> impl Iterator<Item = (Sense, std::str::Split<'static, char>)> {
    WORDS.iter().map(|(sense, words)| (*sense, words.split('|')))
}

/// What a word in lower case can mean.
pub fn senses(word: &str) -> &'static [Sense] {
    INDEX.0.find(word).map_or(&[], |at| &INDEX.1[at])
}

pub fn means(word: &str, sense: Sense) -> bool {
    senses(word).contains(&sense)
}
