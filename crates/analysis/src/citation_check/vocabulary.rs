//! The word lists that the rules use.

use inquest_document::words::{is_stop_word, term, term_set};
use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Class {
    Content,
    Small,
    /// It reports or connects, and needs no quote.
    Frame,
    /// It denies the rest of its clause.
    Not,
    /// It denies the whole of its clause, as "unchanged" does.
    Null,
    /// It denies only the next words, as "without" does.
    Lacking,
    Hedge,
    Link,
    Cause,
    /// It claims so much that a quote must have it too.
    Strong,
    /// One end of a pair in `OPPOSITES`.
    Pole(usize, bool),
}

/// The pair of `OPPOSITES` for amounts.
pub const AMOUNT: usize = 0;
const OPPOSITES: &[(&str, &str)] = &[
    (
        "increase raise rise rose risen high higher highest greater greatest more elevate elevation enhance promote
         boost grow grew grown growth up upregulate gain climb jump surge expand larger bigger stimulate augment exceed",
        "decrease reduce reduction low lower lowest fewer less fell fall fallen drop cut decline down downregulate
         loss lose lost shrink shrank smaller diminish inhibit inhibition suppress attenuate prevent prevention block",
    ),
    (
        "improve improvement better best benefit beneficial superior ameliorate alleviate protect protective outperform",
        "worsen worse worst harm harmful inferior impair impairment exacerbate aggravate deteriorate poor poorer detrimental",
    ),
    ("longer lengthen prolong", "shorter shorten"),
    ("faster accelerate", "slow slower decelerate delay"),
    ("stronger strong strengthen", "weaker weak weaken"),
    ("positive", "negative inverse"),
    ("earlier early", "later late"),
    ("older oldest", "younger youngest"),
    ("above ahead beat surpass", "below behind miss"),
    ("majority", "minority"),
    ("safe", "unsafe dangerous"),
    ("cheaper cheap", "dearer costlier expensive"),
];

/// Matched as written.
const EXACT: &[(Class, &str)] = &[
    (Class::Not, "not no never neither nor none cannot nothing nobody fail fails failed unable unlikely insufficient hardly little"),
    (Class::Null, "unchanged unaffected unaltered unrelated ineffective nonsignificant insignificant absent dispensable"),
    (Class::Lacking, "without non lack lacks lacked lacking absence"),
    (
        Class::Hedge,
        "may might could would possibly possible potentially perhaps probably probable likely presumably apparently
         suggest suggests suggested suggesting appear appears appeared seem seems seemed expect expects expected
         expecting anticipate anticipates anticipated forecast forecasts projected guided hypothesize hypothesized
         hypothesise hypothesised postulated speculate whether if unclear uncertain allegedly alleged reportedly
         plans planned intend intends hope hopes should will",
    ),
    (Class::Cause, "cause causes caused causing causal causally leads led because due drives drove driven induces triggers triggered"),
    (
        Class::Strong,
        "always every everyone entirely completely prove proves proved proven cure cures cured guarantee guarantees
         definitively conclusively eliminates eliminated meta randomised randomized systematic blind retracted",
    ),
    (Class::Content, "falls"),
    (Class::Small, "against across per via versus vs et al since around about approximately roughly nearly almost just only same own out off like including given"),
];

/// Matched by stem.
const STEMMED: &[(Class, &str)] = &[
    (Class::Link, "associate association correlate correlation link relate relationship tied"),
    (
        Class::Frame,
        "according find found finding report show shown say said state note tell told add conclude conclusion observe
         describe indicate demonstrate reveal write wrote explain announce see saw seen study trial research
         researcher author colleague paper article analysis review source evidence data result work document call
         one another others second separate however whereas although though yet contrast meanwhile overall moreover
         furthermore additionally addition likewise similarly thus therefore respectively compare comparison relative
         disagree conflict differently mixed both third recent earnings executive officer chief financial cfo ceo company firm management group put give gave
         take took taken receive use make made come came occur reach stood total amount level rate period fiscal quarter year",
    ),
];

/// What may head a section, beside the words of the run itself.
const HEADING: &str = "answer summary overview background context introduction key main evidence finding limit
    limitation caveat gap open question unknown uncertainty confidence certainty quality strength agree agreement
    disagree disagreement conflict contested debate implication outlook recommendation advice next step practical
    practice policy method mechanism effect outcome impact cost risk benefit harm safety trend driver factor
    interpretation meaning mean know known remain missing bottom line short brief detail figure number timeline history
    perspective view consideration option trade offs future further performance financial clinical support difference
    differ vary matter size scale population dose guidance need watch weigh unclear stand explanation base picture
    role market segment share competitor competition competitive rival landscape player vendor supplier buyer customer
    consumer user demand supply price pricing revenue sales margin profit profitability growth forecast estimate
    latest current strategy strategic opportunity threat barrier challenge entry position positioning product
    technology regulation regulatory industry sector region regional channel adoption investment funding look want
    choose choice criteria priority preference structure dynamics development change takeaway lesson scope
    definition design subgroup population applicability relevance reliability consistency alternative action";

/// Words that stand for one another, beside those of the lexicon.
const SAME: &[&str] = &[
    "effect effective affect impact influence",
    "incidence risk odds likelihood chance",
    "mortality death die died dying",
    "change differ difference alter",
    "need necessary require",
    "test evaluate assess examine investigate",
    "worth value estimate put",
    "held hold share",
];

pub fn are_synonyms(a: &str, b: &str) -> bool {
    static GROUPS: LazyLock<Vec<BTreeSet<String>>> =
        LazyLock::new(|| SAME.iter().map(|it| term_set(it)).collect());
    GROUPS.iter().any(|group| group.contains(a) && group.contains(b))
}

pub fn classify(lower: &str, stem: &str) -> Class {
    static BY_WORD: LazyLock<HashMap<&str, Class>> = LazyLock::new(|| {
        let each = |&(class, list): &(Class, &'static str)| {
            list.split_whitespace().map(move |it| (it, class))
        };
        EXACT.iter().flat_map(each).collect()
    });
    static BY_STEM: LazyLock<HashMap<String, Class>> = LazyLock::new(|| {
        let poles = OPPOSITES.iter().enumerate().flat_map(|(pair, &(up, down))| {
            [(Class::Pole(pair, true), up), (Class::Pole(pair, false), down)]
        });
        let lists = STEMMED.iter().copied().chain(poles);
        lists
            .flat_map(|(class, list)| list.split_whitespace().map(move |it| (term(it), class)))
            .collect()
    });
    let listed = BY_WORD.get(lower).or_else(|| BY_STEM.get(stem)).copied();
    listed.unwrap_or(if is_stop_word(lower) { Class::Small } else { Class::Content })
}

pub fn is_heading_word(stem: &str) -> bool {
    static STEMS: LazyLock<BTreeSet<String>> = LazyLock::new(|| term_set(HEADING));
    STEMS.contains(stem)
}

pub fn listed(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}
