//! The firm that a sentence credits.

use super::phrases::{places, span};
use super::vocabulary::{WORDS, any_of};
use inquest_common::pattern;
use inquest_core::record::Span;
use inquest_document::firms::firm;

pub struct Credit {
    pub firm: String,
    /// The words that give the credit.
    pub span: Span,
    /// Whether the firm may be speaking of itself: "Norvik said that revenue rose".
    pub is_speaker: bool,
}

const NAME: &str = r"(?P<name>[A-Z][\pL0-9&-]*(?: (?:& )?[A-Z][\pL0-9&-]*){0,4})";
const ROLE: &str = r"(?:(?:an?|the) )?(?:[a-z-]+ ){0,3}?(?:(?:analysts?|researchers?|economists|report|study|survey|data|figures|estimates?|research|forecast|numbers|analysis) (?:at|by|from|of|with|published by) )?(?:the )?(?:(?:[a-z-]+ ){0,2}(?:firm|consultancy|group|house|tracker) )?";

pub fn find(text: &str, names: &[Span]) -> Option<Credit> {
    let cited = pattern!(format!(
        r"(?:\b(?:[Aa]ccording to|[Cc]iting|[Ss]ources?:|(?:estimated|compiled|reported|published|tracked|measured|supplied|provided|gathered|collected|released) by)|[,(] ?(?:per|said|says|reports|estimates|reckons)|^Per) {ROLE}{NAME}(?:['’]s?(?: [a-z]+){{1,3}})?"
    ));
    let sourced = pattern!(format!(
        r"\b(?i-u:analysts?|researchers?|report|study|survey|data|figures|estimates?|research|forecast|analysis) (?:at|by|from) {ROLE}{NAME}"
    ));
    let estimates = pattern!(format!(
        r"{NAME}(?:['’]s?)?(?: (?:latest|new|own|{evidence}|now|also|has|had))* (?:(?P<speaks>said|says|reported|reports|announced|disclosed|expects|posted|forecasts?|projects|projected|told)|puts?|pegs|pegged|sizes|sized|values|valued the|estimate[sd]?|reckons|predict(?:s|ed)|found|finds|shows?|showed|calculate[sd]|counts|counted|wrote|writes|believes|sees|gives|suggests?|indicate[sd]?|reveal(?:s|ed)?|confirm(?:s|ed)?)\b",
        evidence = any_of(&WORDS.evidence)
    ));
    let owned = pattern!(format!(
        r"\b(?:[Oo]n|[Bb]y|[Ii]n) {NAME}['’]s? (?:[a-z]+ )?(?:numbers|figures|count|estimates?|reckoning|data|view)\b"
    ));
    [cited, sourced, owned, estimates].into_iter().flat_map(|it| it.captures_iter(text)).find_map(
        |found| {
            let words = found.name("name")?;
            let name = names.iter().find(|it| it.start < words.end() && words.start() < it.end);
            // A firm such as "Market Insight Group" starts with a common word.
            let is_long = words.as_str().contains(' ') && !words.as_str().starts_with("The ");
            let name = if is_long && words.start() > 0 { words.as_str() } else { name?.of(text) };
            let all = span(found.get(0)?);
            // "Keyhaven put its revenue at" is no analyst's estimate.
            let is_speaker = found.name("speaks").is_some() || text[all.end..].starts_with(" its ");
            Some(Credit { firm: firm(name), span: all, is_speaker })
        },
    )
}

/// A firm in brackets at the end of a sentence. A word in capitals is an abbreviation.
pub fn bracketed(text: &str) -> Option<Credit> {
    let note = pattern!(format!(r"\((?P<cue>[Ss]ource: |per |via )?{NAME}\)[. ]*$"));
    let found = note.captures(text)?;
    let name = &found["name"];
    let is_firm = found.name("cue").is_some()
        || name.contains(' ') && name.contains(char::is_lowercase) && places(name).is_empty();
    is_firm.then_some(Credit { firm: firm(name), span: span(found.get(0)?), is_speaker: false })
}
