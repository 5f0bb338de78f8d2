//! Judges a review's criteria from a study's record. What a record does not say counts for it.

use super::criterion::{Alternative, Criterion, Polarity, WORDS};
use crate::question::pico::Groups;
use crate::studies::effects::Synonyms;
use crate::studies::record::{self, Field, Profile};
use inquest_common::regex;
use inquest_core::policy::Review;
use inquest_core::record::{Design, Document};
use inquest_document::words;
use std::cell::LazyCell;

/// A field that is less sure than this rules nothing out.
const SURE: f64 = 0.85;
/// As much of a text as an abstract takes.
const OPENING_BYTES: usize = 7000;

pub struct Criteria {
    pub include: Vec<Criterion>,
    pub exclude: Vec<Criterion>,
}

/// What a record says of its study, as far as it is asked.
struct Study<'a> {
    document: &'a Document,
    profile: &'a Profile,
    /// Its title, population and intervention.
    subject: &'a dyn Fn() -> String,
}

/// Whether something holds, and the part of the record that says so. `None` if it does not say.
type Finding = Option<(bool, String)>;

impl Criteria {
    pub fn new(review: &Review) -> Self {
        let parse = |texts: &[String]| texts.iter().map(|it| Criterion::parse(it)).collect();
        Self { include: parse(&review.include), exclude: parse(&review.exclude) }
    }

    /// Why the criteria rule a record out, if they do.
    pub fn objection(&self, document: &Document, profile: &Profile) -> Option<String> {
        let subject = LazyCell::new(|| subject(document));
        let study = Study { document, profile, subject: &|| String::clone(&subject) };
        let barred = self.exclude.iter().find_map(|criterion| {
            let met = |it| study.meets(it, true).filter(|found| found.0);
            let (_, why) = criterion.alternatives.iter().find_map(met)?;
            Some(format!("meets the exclusion “{}”: {why}", criterion.text))
        });
        barred.or_else(|| {
            self.include.iter().find_map(|criterion| {
                let failed = |it| study.meets(it, false).filter(|found| !found.0);
                let all = criterion.alternatives.iter().map(failed).collect::<Option<Vec<_>>>()?;
                Some(format!(
                    "does not meet the criterion “{}”: {}",
                    criterion.text,
                    all.first()?.1
                ))
            })
        })
    }
}

fn subject(document: &Document) -> String {
    let record = record::read(document);
    let fields = [record.population, record.intervention].into_iter().flatten().map(|it| it.value);
    Vec::from_iter([document.meta.title.clone()].into_iter().chain(fields)).join(". ")
}

fn sure<T: Copy>(field: &Option<Field<T>>) -> Option<T> {
    field.as_ref().filter(|it| it.confidence >= SURE).map(|it| it.value)
}

impl Study<'_> {
    /// A subject can be worded in too many ways to be found absent, so it is looked for only
    /// where it `excludes`.
    fn meets(&self, wanted: &Alternative, excludes: bool) -> Finding {
        match wanted.polarity {
            Polarity::Unclear => return None,
            Polarity::Negated => return self.has_design(&wanted.designs).map(|it| (!it.0, it.1)),
            Polarity::Plain | Polarity::Qualified => {}
        }
        let parts = [
            (!wanted.designs.is_empty()).then(|| self.has_design(&wanted.designs)),
            wanted.is_of_humans.then(|| self.is_of_animals()),
            wanted.groups.as_ref().map(|it| self.is_of(it)),
            wanted.participants.as_ref().map(|range| {
                let size = sure(&self.profile.participants)?;
                Some((range.contains(&size), format!("it has {size} participants")))
            }),
            (!wanted.terms.is_empty()).then(|| excludes.then(|| self.is_about(wanted)).flatten()),
        ];
        let parts = Vec::from_iter(parts.into_iter().flatten());
        if let Some(failed) = parts.iter().flatten().find(|it| !it.0) {
            return Some(failed.clone());
        }
        let all = parts.into_iter().collect::<Option<Vec<_>>>()?;
        all.into_iter().next().filter(|_| wanted.polarity == Polarity::Plain)
    }

    fn has_design(&self, wanted: &[Design]) -> Finding {
        let own = self.profile.design.as_ref()?;
        let text = &self.document.text;
        let opening = || {
            let opening = &text[..text.floor_char_boundary(OPENING_BYTES)];
            format!("{}. {opening}", self.document.meta.title).to_lowercase()
        };
        let wants = |design| wanted.contains(&design);
        let wants_trial = wants(Design::RandomisedTrial);
        if own.value == Design::Experiment && wants_trial && !wants(Design::Experiment) {
            let is_denied = WORDS.not_randomised.0.is_match(&opening());
            return is_denied.then(|| (false, "it was not randomised".into()));
        }
        // A study has one design on its record, and may be of two.
        let may_be_both = match own.value {
            design if wants(design) => false,
            Design::Laboratory => {
                wants(Design::Experiment) || wants_trial && opening().contains("random")
            }
            Design::RandomisedTrial | Design::Experiment => wants(Design::Laboratory),
            Design::SystematicReview => wants(Design::MetaAnalysis),
            _ => false,
        };
        let design = sure(&self.profile.design).filter(|_| !may_be_both)?;
        Some((wants(design), format!("its design is {}", design.name())))
    }

    /// The finding against a criterion that asks for people.
    fn is_of_animals(&self) -> Finding {
        let is_laboratory = sure(&self.profile.design) == Some(Design::Laboratory);
        is_laboratory.then(|| (false, "it is an animal or laboratory study".into()))
    }

    fn is_of(&self, wanted: &Groups) -> Finding {
        // Rats, too, are adult or male.
        if self.is_of_animals().is_some() {
            return None;
        }
        let own = Groups::of(&(self.subject)());
        if wanted.excludes(&own) {
            return Some((false, "it is of another age or sex".into()));
        }
        own.is_within(wanted).then(|| (true, "it is of that age or sex".into()))
    }

    fn is_about(&self, wanted: &Alternative) -> Finding {
        let denied = regex!(r"(?i)\bnon[- ]\S+|\b(?:without|no|not|excluding)\b[^.:;]*|\S+-free\b");
        let subject = denied.replace_all(&(self.subject)(), " ").into_owned();
        let terms = words::term_set(&Synonyms::of(&wanted.text).gloss(&subject));
        wanted.terms.is_subset(&terms).then(|| (true, "that is its subject".into()))
    }
}
