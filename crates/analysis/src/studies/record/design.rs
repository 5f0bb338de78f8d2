//! A study's design: by its catalogue data first, and then by what it says of itself.

use super::paper::{Field, Paper, Sentence};
use super::vocabulary::{Scope, VOCABULARY};
use inquest_common::regex;
use inquest_core::record::Design;
use inquest_document::PaperDetails;

const BY_TYPE: f64 = 0.97;
const BY_WEAK_TYPE: f64 = 0.75;
/// The methods of a full paper also describe other work, such as a parent study.
const IN_METHODS: f64 = 0.9;

pub fn read(paper: &Paper) -> Option<Field<Design>> {
    let details = &paper.document.meta.paper;
    let stated = stated(paper);
    let typed = catalogued(details, &VOCABULARY.types, BY_TYPE);
    let is_synthesis = |it: &Field<Design>| it.value.is_synthesis();
    let typed = match typed.iter().chain(&stated).any(is_synthesis) {
        true => typed,
        false => of_animals(details).or(typed),
    };
    let Some(typed) = typed else {
        let weak = catalogued(details, &VOCABULARY.weak_types, BY_WEAK_TYPE);
        // A review describes the trials that it cites in the words of a trial.
        let is_review = weak.as_ref().is_some_and(|it| it.value == Design::Opinion)
            && details.publication_types.iter().any(|it| it.eq_ignore_ascii_case("review"));
        let holds = |it: &Field<Design>| !is_review || is_synthesis(it) || it.confidence > 0.94;
        return stated.filter(holds).or(weak).or_else(|| in_methods(paper));
    };
    Some(match stated {
        Some(stated) if stated.value == typed.value => Field { confidence: BY_TYPE, ..stated },
        // Catalogues file a trial's protocol as a trial, and a meta-analysis as a review.
        Some(stated) if stated.value == Design::Protocol && stated.confidence > 0.9 => stated,
        Some(stated)
            if (typed.value, stated.value) == (Design::SystematicReview, Design::MetaAnalysis) =>
        {
            stated
        }
        _ => typed,
    })
}

fn headings(details: &PaperDetails) -> impl Iterator<Item = &str> {
    details.mesh.iter().filter_map(|it| it.trim_start_matches('*').split('/').next())
}

fn catalogued(
    details: &PaperDetails,
    types: &[(Design, String)],
    confidence: f64,
) -> Option<Field<Design>> {
    let own = details.publication_types.iter().map(String::as_str).chain(headings(details));
    let own = Vec::from_iter(own);
    types.iter().find_map(|(design, names)| {
        let name =
            own.iter().find(|own| names.split(", ").any(|it| it.eq_ignore_ascii_case(own)))?;
        let working = Some(format!("The record is catalogued as “{name}”."));
        Some(Field { value: *design, sentence: None, confidence, working })
    })
}

fn of_animals(details: &PaperDetails) -> Option<Field<Design>> {
    // Reference managers list MeSH terms among the keywords.
    let has = |name| {
        headings(details).chain(details.keywords.iter().map(|it| &**it)).any(|it| it == name)
    };
    (has("Animals") && !has("Humans")).then(|| Field {
        value: Design::Laboratory,
        sentence: None,
        confidence: BY_TYPE,
        working: Some("The record is indexed under Animals, and not under Humans.".into()),
    })
}

fn says(sentence: &Sentence, pattern: &regex::Regex) -> bool {
    let denied = regex!(r"(?:non|not|quasi|pseudo|mendelian)[- ]?randomi[sz](?:ed|ation)");
    pattern.is_match(&denied.replace_all(&sentence.lower, "nonrandom"))
}

fn stated(paper: &Paper) -> Option<Field<Design>> {
    let rules = &VOCABULARY.designs;
    let (design, confidence, sentence) =
        rules.iter().find_map(|(design, scope, sure, pattern)| {
            Some((*design, *sure, paper.own(*scope).find(|it| says(it, &pattern.0))?))
        })?;
    // A sentence can be quoted, where a title cannot.
    let mut alike = rules.iter().filter(|it| sentence.is_title() && it.0 == design);
    let quoted = alike.find_map(|rule| paper.own(Scope::Text).find(|it| says(it, &rule.3.0)));
    Some(quoted.unwrap_or(sentence).field(design, confidence))
}

fn in_methods(paper: &Paper) -> Option<Field<Design>> {
    let rules = VOCABULARY.designs.iter();
    rules.filter(|it| it.1 != Scope::Title && it.0 != Design::Opinion).find_map(|rule| {
        let sentence = paper.body().iter().find(|it| it.is_own && says(it, &rule.3.0))?;
        Some(sentence.field(rule.0, rule.2 * IN_METHODS))
    })
}
