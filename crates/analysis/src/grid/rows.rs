//! Whether a study belongs in a table: by its design, arms and population, and not by how much
//! its text resembles the topic.

use super::columns::COLUMNS;
use super::criteria::Criteria;
use crate::studies::record::{self, Field, Record};
use inquest_common::regex;
use inquest_core::record::{Design, Document, Failure};
use inquest_document::words;
use inquest_inference::Models;

/// As much of a text as an abstract takes.
const OPENING_BYTES: usize = 5000;
/// Phrases whose vectors are further apart than this are not worth asking the entailer about.
const LEAST_COSINE: f32 = 0.3;
const LEAST_ENTAILMENT: f64 = 0.95;

/// How a premise and a hypothesis open.
const TESTED: [&str; 2] = ["The study tested", "The study tested a kind of"];
const STUDIED: [&str; 2] = ["The study was of", "The study was of"];

/// Why the study is not a row, if it is not. Blocks.
pub fn objection(
    models: Option<&Models>,
    criteria: &Criteria,
    document: &Document,
) -> Result<Option<String>, Failure> {
    let record = record::read(document);
    if let Some(objection) = of_design(criteria, &record) {
        return Ok(Some(objection));
    }
    let title = &document.meta.title;
    let opening = &document.text[..document.text.floor_char_boundary(OPENING_BYTES)];
    let opening = format!("{title}. {opening}");
    let value =
        |field: &Option<Field<String>>| field.as_ref().map_or(String::new(), |it| it.value.clone());
    let [intervention, comparator, population, outcomes] =
        [&record.intervention, &record.comparator, &record.population, &record.outcomes].map(value);
    for wanted in &criteria.purposes {
        if !names(&opening, wanted) {
            return Ok(Some(format!("does not mention {wanted}")));
        }
    }
    let allocation = regex!(
        r"(?i)\b(?:randomi[sz]ed|assigned|allocated|divided)\b[^.]*? (?:to|into) ((?:[^.]|\.[0-9])+)"
    );
    let allocation = allocation.captures_iter(&opening).map(|it| it[1].to_owned());
    let groups = regex!(r"(?i)(?:[\w-]+ ){1,2}(?:group|arm|intervention|program(?:me)?)\b");
    let groups = groups.find_iter(&opening).map(|it| it.as_str().to_owned());
    let mut arms =
        Vec::from_iter(allocation.take(2).chain(groups).chain([intervention.clone(), comparator]));
    // A title goes on from what was tested to whom it was given, and why.
    let tested =
        regex!(r"(?i) (?:on|in|among|after|during|receiving|undergoing) ").split(title).next();
    arms.extend(
        tested
            .filter(|_| intervention.is_empty() || record.profile.studies.is_some())
            .map(String::from),
    );
    for wanted in &criteria.arms {
        let is_subject =
            criteria.parts() == 1 && names(&population, wanted) && names(title, wanted);
        let is_titled = names(title, wanted)
            && !names(&outcomes, wanted)
            && !names(&population, wanted)
            && (criteria.parts() == 1
                || tested.is_some_and(|it| names(it, wanted))
                || intervention.is_empty());
        // A paper that names it once reports on something else in the same trial.
        let is_arm = arms.iter().any(|it| names(it, wanted)) && mentions(&opening, wanted) > 1;
        let is_named = is_subject || is_titled || is_arm || names(&intervention, wanted);
        if !is_named && !is_kind_of(models, TESTED, &intervention, wanted)? {
            return Ok(Some(match intervention.is_empty() {
                true => format!("does not say that it tested {wanted}"),
                false => format!("tested {intervention}, and not {wanted}"),
            }));
        }
    }
    let counted = record.profile.participants.as_ref().and_then(|it| it.sentence);
    let counted = counted.map_or("", |it| it.of(&document.text));
    let setting = regex!(r"(?i) (?:in|among|with|for|after|during|of) (.*)").captures(title);
    let setting = setting.map_or(String::new(), |it| it[1].into());
    let setting = regex!(r"(?i) (?:in|among) ")
        .split(if population.is_empty() { title } else { &setting })
        .last();
    let described = format!("{}. {population}. {counted}", setting.unwrap_or_default());
    let of_people =
        opening.split(". ").filter(|it| !it.contains("risk") && !it.contains("prevent"));
    let of_people = Vec::from_iter(of_people).join(". ");
    for wanted in &criteria.populations {
        // People who are at risk of a disease do not have it.
        let is_at_risk = |text: &str| {
            let at_risk = regex!(r"(?i)\bat (?:\w+ ){0,2}risk (?:of|for) ((?:\S+ ?){1,3})");
            at_risk.captures_iter(text).any(|it| names(&it[1], wanted)) && !wanted.contains("risk")
        };
        // What a paper says again and again is its subject, wherever it says it.
        let is_named = names(&described, wanted)
            || mentions(&of_people, wanted) > 2 * usize::from(!population.is_empty());
        let fits = !is_at_risk(&described)
            && (is_named || is_kind_of(models, STUDIED, &population, wanted)?);
        if !fits {
            return Ok(Some(format!("is not a study in {wanted}")));
        }
    }
    Ok(None)
}

fn of_design(criteria: &Criteria, record: &Record) -> Option<String> {
    let design = record.profile.design.as_ref().map(|it| it.value);
    let fits = match design {
        _ if criteria.designs.is_empty() => design != Some(Design::Opinion),
        Some(design) => criteria.designs.contains(&design),
        None => criteria.designs.contains(&Design::Experiment) && record.comparator.is_some(),
    };
    (!fits).then(|| match design {
        Some(design) => format!("its design is: {}", design.name()),
        None => "does not state its design".into(),
    })
}

/// How many sentences name it.
fn mentions(text: &str, phrase: &str) -> usize {
    text.split(". ").filter(|it| names(it, phrase)).count()
}

/// Whether a text has the key words of a phrase, or of one of its alternatives.
fn names(text: &str, phrase: &str) -> bool {
    let terms = words::terms(text);
    let generic = words::term_set(&COLUMNS.topic.generic);
    regex!(r"(?i) or ").split(phrase).any(|phrase| {
        let all = words::content_terms(phrase);
        let key = Vec::from_iter(all.iter().filter(|it| !generic.contains(*it)));
        let key = if key.is_empty() { all.iter().collect() } else { key };
        // The letter of "vitamin A" or the number of "type 2" must follow its word.
        let mut labels = regex!(r"\w{4,} (?:[A-Z0-9]\b|[a-z]$)").find_iter(phrase);
        key.iter().all(|it| terms.contains(it))
            && labels.all(|it| words::find_phrase(&terms, &words::terms(it.as_str())).is_some())
    })
}

/// Whether the study's own words are a case of those wanted, as yoga is of exercise.
fn is_kind_of(
    models: Option<&Models>,
    frames: [&str; 2],
    own: &str,
    wanted: &str,
) -> Result<bool, Failure> {
    let Some(models) = models.filter(|_| !own.is_empty()) else { return Ok(false) };
    let embedder = models.embedder().map_err(Clone::clone)?;
    let vectors = embedder.embed_queries(&[own.into(), wanted.into()])?;
    let [a, b] = &vectors[..] else { return Ok(false) };
    if a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>() < LEAST_COSINE {
        return Ok(false);
    }
    let pair = (format!("{} {own}.", frames[0]), format!("{} {wanted}.", frames[1]));
    let found = models.entailer().map_err(Clone::clone)?.entail(&[pair])?;
    Ok(found.first().is_some_and(|it| it.entails >= LEAST_ENTAILMENT))
}
