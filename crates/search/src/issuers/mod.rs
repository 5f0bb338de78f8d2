//! Which listed companies a question is about. One that it only mentions is none of them.

mod index;
mod mentions;
mod vocabulary;

pub use index::{Issuer, Issuers, Meaning};

use inquest_common::regex;
use inquest_core::record::{Proposal, Purpose};
use inquest_document::words;
use mentions::Mention;

const MAX_SUGGESTIONS: usize = 4;

#[derive(Debug, Clone, PartialEq)]
pub struct Subject {
    pub written: String,
    pub meaning: Meaning,
}

impl Subject {
    pub fn issuer(&self) -> Option<&Issuer> {
        match &self.meaning {
            Meaning::One(issuer) => Some(issuer),
            _ => None,
        }
    }

    /// Why it has no company, and what the user can do.
    pub fn problem(&self) -> Option<String> {
        let written = &self.written;
        match &self.meaning {
            Meaning::One(_) => None,
            Meaning::Unlisted => Some(format!(
                "The SEC's ticker file has no company called “{written}”, so no filing of it was read. If it is listed in the US, give its ticker, as in “ticker MSFT”."
            )),
            Meaning::Ambiguous(all) => {
                let some = all.iter().take(MAX_SUGGESTIONS);
                let some =
                    Vec::from_iter(some.map(|it| format!("{} (ticker {})", it.name, it.ticker)));
                let more = if all.len() > some.len() { ", or another" } else { "" };
                Some(format!(
                    "“{written}” may mean {}{more}, so no filing of it was read. Give the full name or the ticker.",
                    some.join(", or ")
                ))
            }
        }
    }
}

impl Issuers {
    /// In the question's order.
    pub fn subjects(&self, question: &str) -> Vec<Subject> {
        let mut all: Vec<Subject> = Vec::new();
        for Mention { span, meaning, .. } in choose(question, mentions::find(self, question)) {
            let subject = Subject { written: span.of(question).into(), meaning };
            let cik = |it: &Subject| it.issuer().map(|it| it.cik);
            let is_same =
                |it: &Subject| *it == subject || cik(it).is_some() && cik(it) == cik(&subject);
            if !all.iter().any(is_same) {
                all.push(subject);
            }
        }
        all
    }

    /// The subjects that are well-known companies, as written.
    pub fn known_subjects(&self, question: &str) -> Vec<String> {
        let all = choose(question, mentions::find(self, question)).into_iter();
        all.filter(|it| it.is_known).map(|it| it.span.of(question).into()).collect()
    }

    /// The text that says whom a search is about, and its subjects.
    pub fn of_search<'a>(&self, query: &'a Proposal) -> (&'a str, Vec<Subject>) {
        let own = query.text.as_str();
        let texts = match query.question.as_deref() {
            None => vec![own],
            Some(question) if has_own_subject(query) => vec![own, question],
            Some(question) => vec![question],
        };
        let mut all = texts.into_iter().map(|text| (text, self.subjects(text)));
        all.find(|it| !it.1.is_empty()).unwrap_or_default()
    }

    /// Whether a question seems to be about a company's affairs. This needs no ticker file.
    pub fn is_about_a_company(&self, question: &str) -> bool {
        let cues = words::spans(question).any(|it| vocabulary::is_cue(it.of(question)));
        choose(question, mentions::find(self, question)).iter().any(|it| {
            let (typed, after) = (it.span.of(question), &question[it.span.end..]);
            // A place or a person is in the dictionary, and most companies are not.
            let is_coined = !inquest_document::english::is_name(typed);
            it.is_known && cues
                || is_coined && mentions::leads_to_cue(after, if it.owns { 3 } else { 1 })
                || is_coined
                    && regex!(r"(?i)\b(?:revenues?|income|earnings|margins?|eps) (?:of|for|at) $")
                        .is_match(&question[..it.span.start])
        }) || regex!(r"\$[A-Z]{2,5}\b").is_match(question) && cues
    }
}

/// Whether a search may turn from its question's company to another. Most are only key words,
/// in which a subject cannot be told from a product.
pub fn has_own_subject(query: &Proposal) -> bool {
    matches!(query.purpose, Purpose::Person | Purpose::Lead) || query.lead.is_some()
}

/// A cell of a grid as a question whose subject is its row. A row in capitals is a ticker.
pub fn row_question(row: &str, column: &str) -> String {
    let mark = if regex!("^[A-Z]{1,5}$").is_match(row) { "$" } else { "" };
    format!("{mark}{}'s {column}", words::capital(row))
}

/// Keeps the mentions that the question is about.
fn choose(text: &str, found: Vec<Mention>) -> Vec<Mention> {
    let mut lists: Vec<Vec<Mention>> = Vec::new();
    for mention in found {
        let joint = regex!(
            r"(?i)^\.?(?:['’]s?)?(?:,|,? (?:and|or|&|vs\.?|versus)|/) ?(?:the |ticker )?\$?$"
        );
        let joins = |list: &&mut Vec<Mention>| {
            list.last().is_some_and(|it| joint.is_match(&text[it.span.end..mention.span.start]))
        };
        match lists.last_mut().filter(joins) {
            Some(list) => list.push(mention),
            None => lists.push(vec![mention]),
        }
    }
    let before = |list: &[Mention]| {
        text[..list[0].span.start].trim_end_matches('$').trim_end_matches("ticker ")
    };
    let owns = |list: &[Mention]| list.iter().any(|it| it.owns);
    let is_plain = |list: &[Mention]| list.iter().any(|it| it.is_plain);
    lists.retain(|list| {
        let (before, after) = (before(list), &text[list[list.len() - 1].span.end..]);
        // What a company owns, as in "Norvik's CRM revenue", is a product or a part of it.
        let is_owned = regex!(r"(?i)(?:\w['’]s|s['’]|\bits|\btheir) $").is_match(before)
            && !regex!(r"(?i)\b(?:what|who|how|where|when)['’]s $").is_match(before);
        let is_placed = owns(list)
            || mentions::leads_to_cue(after, 1)
            || regex!(
                r"(?i)(?:\b(?:of|for|at|does|did|do|is|was|has|compare|between|than)|[,:]) $"
            )
            .is_match(before);
        !is_owned && (is_plain(list) || is_placed)
    });
    let is_object = |list: &[Mention]| {
        let object = regex!(
            r"(?i)\b(?:from|with|on|about|against|to|by|in|mentions?|buy|acquir\w+|pay|acquisition of) $"
        );
        let rival = regex!(r"(?i)\b(?:compar\w+|relative)\b.*\b(?:with|to|against) $");
        object.is_match(before(list)) && !rival.is_match(before(list))
    };
    if lists.iter().any(|it| !is_object(it) && (is_plain(it) || owns(it) || is_agent(before(it)))) {
        lists.retain(|it| !is_object(it));
    }
    let compares = regex!(r"(?i)\b(?:vs|versus|compar\w+|than|relative|rank\w*)\b").is_match(text);
    // Beside a sure company, a doubtful name is more likely its product or segment.
    let is_listed = |it: &Mention| matches!(it.meaning, Meaning::One(_));
    let is_sure =
        |list: &[Mention]| is_plain(list) || list.iter().any(|it| it.owns && is_listed(it));
    if lists.iter().any(|it| is_sure(it)) {
        let is_rival =
            |list: &[Mention]| compares && (owns(list) || before(list).ends_with("than "));
        lists.retain(|it| is_sure(it) || is_rival(it) || is_agent(before(it)));
    }
    let is_another = |list: &[Mention]| {
        let (joined, whose) =
            (regex!(r"(?i)(?:\b(?:and|or|did|does)|[,;]) $"), regex!(r"(?i)\b(?:of|at|for) $"));
        compares || owns(list) || joined.is_match(before(list)) || whose.is_match(before(list))
    };
    let kept = lists.into_iter().enumerate().filter(|(at, list)| *at == 0 || is_another(list));
    kept.flat_map(|it| it.1).collect()
}

/// Whether the name after these words is the one that does something.
fn is_agent(before: &str) -> bool {
    regex!(r"(?i)\b(?:does|did) $").is_match(before)
}
