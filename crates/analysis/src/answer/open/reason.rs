//! Answers why an amount moved with its report's own explanation. The measure, the part of the
//! company, the period and the direction must all be those that were asked about.

use super::explanation;
use super::measures::{Amount, Names, is_measure};
use super::movement::{self, Movement, Way};
use super::subject::{Subject, Subjects, cite};
use super::wanted::Wanted;
use crate::answer::{Candidate, CandidateItem, Evidence, Judged, Outcome, parts};
use crate::question::OPEN_WORDS;
use crate::read::weights::signals;
use inquest_common::text::one_line;
use inquest_core::record::{AnswerKind, Document, Failure, Span};
use inquest_document::periods::Period;
use inquest_document::words;
use inquest_inference::Models;

/// With no company named, this many of the best sources are read whole.
const SOURCES: usize = 10;

pub fn answer(
    models: Option<&Models>,
    evidence: &Evidence,
    subjects: &Subjects,
) -> Result<Outcome, Failure> {
    let (wanted, named) = (&subjects.wanted, subjects.named());
    let read =
        |it: &&Subject| Some((it.company.unwrap_or_default().to_string(), of_subject(it, wanted)?));
    // A question about a span of years is about no one report's movement.
    let is_span = words::term_set(&wanted.rest).contains("sinc");
    let found = match named.is_empty() {
        _ if is_span => None,
        false => named.iter().map(read).collect::<Option<Vec<_>>>().map(parts::side_by_side),
        true => {
            let all = Vec::from_iter(subjects.all.iter().take(SOURCES));
            of_any(all.iter().filter_map(read).collect(), subjects)
        }
    };
    if let Some(found) = found {
        return Ok(found);
    }
    // Any other sentence of a filing would explain another measure, part or period.
    let is_of_measure = asked(wanted, &Names::new("")).0.measures().next().is_some();
    let has_forms = evidence.passages.iter().any(|it| {
        subjects.admits(it)
            && it.passage.document.meta.filing.as_ref().is_some_and(|it| it.is_form())
    });
    if is_of_measure && has_forms && !is_span {
        let missing =
            "No sentence was found that explains that change for that company and period.";
        return Ok(Outcome { missing: Some(missing.into()), ..Outcome::default() });
    }
    explanation::answer(models, evidence, subjects)
}

/// Where the question names no company, only one may fit it.
fn of_any(mut found: Vec<(String, Outcome)>, subjects: &Subjects) -> Option<Outcome> {
    let companies = subjects.all.iter().filter(|it| it.company.is_some()).count();
    let fitting = found.iter().filter(|it| !it.0.is_empty()).count();
    if fitting > 1
        || fitting == 1 && companies > 1 && !subjects.wanted.keys.iter().any(|it| it.is_name)
    {
        let missing = "The question does not say which company it is about.";
        return Some(Outcome { missing: Some(missing.into()), ..Outcome::default() });
    }
    found.sort_by_key(|it| it.1.best.is_none());
    found.into_iter().next().map(|it| it.1)
}

/// What the question says moved, and which way.
fn asked(wanted: &Wanted, names: &Names) -> (Amount, Option<Way>) {
    let (mut rest, way) = (wanted.rest.clone(), Way::find(&wanted.rest));
    while let Some((_, word)) = Way::find(&rest) {
        rest.replace_range(word.start..word.end, "");
    }
    let mut amount = names.read(&rest);
    amount.terms.retain(|it| !OPEN_WORDS.filler.has(it) && it != "last" && it != "come");
    (amount, way.map(|it| it.0))
}

/// `None` if its documents do not speak of that movement.
fn of_subject(subject: &Subject, wanted: &Wanted) -> Option<Outcome> {
    subject.documents(wanted.period).into_iter().find_map(|judged| {
        let document = &judged.passage.document;
        let names = Names::new(&document.text);
        let (amount, way) = asked(wanted, &names);
        let period = wanted.period.or(Period::of(&document.meta)).map(Period::when);
        let all = movement::find(document, &names);
        let timely =
            all.iter().filter(|it| period.is_none() || it.period.map(Period::when) == period);
        let fits =
            Vec::from_iter(timely.filter_map(|it| Some((narrowing(&amount, it, document)?, it))));
        let least = fits.iter().map(|it| it.0).min()?;
        let fits = Vec::from_iter(fits.into_iter().filter(|it| it.0 == least).map(|it| it.1));
        let sign = way.map_or(fits[0].sign, |it| it.sign(&amount));
        // The whole is discussed before its parts, so the first says which way it went.
        let is_true = fits[0].sign == sign;
        let explained =
            fits.iter().filter(|it| is_true && it.sign == sign && !it.explanation.is_empty());
        // The summary at the front says less than the measure's own section.
        let heading =
            |it: &Movement| names.read(document.heading(it.sentence.start).unwrap_or_default());
        let is_headed = |it: &Movement| !heading(it).terms.is_disjoint(&amount.terms);
        if let Some(best) = explained.min_by_key(|it| !is_headed(it)) {
            return Some(Some(candidate(judged, best, least, is_headed(best))).into());
        }
        let title = &document.meta.title;
        let missing = match is_true {
            true => format!("{title} reports that change, and no sentence there gives its cause."),
            false => format!("{title} does not report that change: it says otherwise."),
        };
        let closest = vec![cite(judged, fits[0].sentence, 0.5)];
        Some(Outcome { missing: Some(missing), closest, ..Outcome::default() })
    })
}

/// How many words make a movement's amount narrower than the one asked about. `None` if it is
/// another amount.
fn narrowing(asked: &Amount, movement: &Movement, document: &Document) -> Option<usize> {
    let own = &movement.amount.terms;
    let title = words::term_set(&document.meta.title);
    let is_given = |it: &String| {
        own.contains(it) || movement.scope.contains(it) || !is_measure(it) && title.contains(it)
    };
    if own.is_disjoint(&asked.terms) || !asked.terms.iter().all(is_given) {
        return None;
    }
    // Outside a filing, a heading seldom names a part of a company.
    let scope = movement
        .scope
        .iter()
        .filter(|_| document.meta.filing.as_ref().is_some_and(|it| it.is_form()));
    let is_further = |it: &&String| !asked.terms.contains(*it) && !title.contains(*it);
    let further = Vec::from_iter(own.iter().chain(scope).filter(is_further));
    // "Cloud revenue" may be "cloud and hosting revenue", but "revenue" is the whole company's.
    let names_part = asked.terms.iter().any(|it| !is_measure(it) && !title.contains(it));
    let is_loose = names_part && further.len() <= 3 && !further.iter().any(|it| is_measure(it));
    (further.is_empty() || is_loose).then_some(further.len())
}

fn candidate(judged: &Judged, movement: &Movement, narrowing: usize, is_headed: bool) -> Candidate {
    let text = |span: Span| one_line(span.of(&judged.passage.document.text));
    let item = |&span: &Span| CandidateItem {
        label: None,
        text: text(span),
        cites: vec![cite(judged, span, 0.9)],
    };
    let signals = signals([("narrower", narrowing as f64 / 3.0), ("headed", f64::from(is_headed))]);
    let found = Candidate::new(AnswerKind::Summary, &text(movement.sentence), "movement", signals);
    let items = movement.explanation.iter().map(item).collect();
    Candidate { items, ..found.citing([cite(judged, movement.sentence, 0.9)]) }
}
