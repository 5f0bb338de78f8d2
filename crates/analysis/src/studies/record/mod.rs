//! What a paper says of its own study: its design, size, population, arms and outcomes. No
//! neural model reads it, so it is fast enough for every record of a collection.

mod arms;
mod counts;
mod design;
mod mentions;
mod outcomes;
mod paper;
mod phrases;
mod population;
mod ranker;
mod size;
mod tokens;
mod totals;
mod vocabulary;

pub use paper::Field;
pub use ranker::Choice;
pub(crate) use vocabulary::Pattern;

use crate::read::weights::rounded;
use inquest_common::text::one_line;
use inquest_core::record::{Design, Document};
use inquest_document::authors::Name;
use paper::Paper;
use vocabulary::{Class, Scope};

/// A field that is less sure than this is left out.
const LEAST_CONFIDENCE: f64 = 0.5;
/// The arms' models were fitted on trials, and are less often right about other studies.
const BESIDE_TRIALS: f64 = 0.9;
const OUTSIDE_TRIALS: f64 = 0.78;
/// A paper with no author is named by this many words of its title.
const TITLE_WORDS: usize = 6;

/// A study's design and size.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Profile {
    pub design: Option<Field<Design>>,
    /// People, or other units such as trees or projects. Of a synthesis, those of all its studies.
    pub participants: Option<Field<u64>>,
    /// What `participants` counts, such as `women`, if the paper says so beside the number.
    pub unit: Option<String>,
    /// How many studies a synthesis holds.
    pub studies: Option<Field<u64>>,
}

/// Its texts are in the paper's words.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Record {
    pub profile: Profile,
    pub population: Option<Field<String>>,
    pub intervention: Option<Field<String>>,
    pub comparator: Option<Field<String>>,
    /// The primary ones, if it names them.
    pub outcomes: Option<Field<String>>,
}

pub fn profile(document: &Document) -> Profile {
    profile_of(&Paper::new(document))
}

/// The whole record. It takes some ten times as long as the profile.
pub fn read(document: &Document) -> Record {
    let paper = Paper::new(document);
    let profile = profile_of(&paper);
    let design = profile.design.as_ref().map(|it| it.value);
    let has = |class| paper.own(Scope::Text).any(|it| it.has(class));
    let compares = [Class::Arm, Class::Versus, Class::Compare, Class::Assign].into_iter().any(has);
    if design.map_or(profile.participants.is_none() && !compares, |it| it == Design::Opinion) {
        return Record { profile, ..Record::default() };
    }
    let population = population::read(&paper, profile.participants.as_ref());
    let outcomes = outcomes::read(&paper);
    // Every title has a subject, which is an intervention only if the paper tested it.
    let trust = match design {
        Some(Design::RandomisedTrial | Design::Protocol | Design::MetaAnalysis) => 1.0,
        Some(Design::Experiment | Design::SystematicReview) => BESIDE_TRIALS,
        _ if compares || has(Class::Give) || outcomes.is_some() => OUTSIDE_TRIALS,
        _ => 0.0,
    };
    let [intervention, comparator] = arms::read(&paper).map(|field| {
        let field = field.map(|it| Field { confidence: rounded(it.confidence * trust), ..it });
        field.filter(|it| it.confidence >= LEAST_CONFIDENCE)
    });
    // A title such as "A and B" may join the intervention to its outcome or its comparator.
    let rival = comparator.as_ref().filter(|_| paper.summary[0].has(Class::Compare));
    let is_other =
        |words: &str| outcomes.iter().chain(rival).any(|it| it.value.eq_ignore_ascii_case(words));
    let intervention = intervention.map(|field| {
        field.map(|words| match words.split_once(" and ") {
            Some((own, other)) if is_other(other) => own.into(),
            _ => words,
        })
    });
    Record { profile, population, intervention, comparator, outcomes }
}

/// "Arden 2021", or else the first words of the title.
pub fn name(document: &Document) -> String {
    let meta = &document.meta;
    let author =
        meta.authors.first().map(|author| match meta.paper.organisations.contains(author) {
            true => one_line(author),
            false => one_line(Name::parse(author).family()),
        });
    let who = author.filter(|it| !it.is_empty()).unwrap_or_else(|| {
        let title = if meta.title.is_empty() { &meta.key } else { &meta.title };
        let words = Vec::from_iter(title.split_whitespace().take(TITLE_WORDS + 1));
        match words.len() > TITLE_WORDS {
            true => {
                words[..TITLE_WORDS].join(" ").trim_end_matches([',', ':', ';']).to_owned() + "…"
            }
            false => words.join(" "),
        }
    });
    match meta.published.as_deref().and_then(|it| it.get(..4)) {
        Some(year) => format!("{who} {year}"),
        None => who,
    }
}

/// What the fitted models choose among, by their names, for `models/records/fit_records.py`. The choices
/// of a comparator depend on the intervention.
pub fn choices(document: &Document, intervention: &str) -> [(&'static str, Vec<Choice>); 3] {
    let paper = Paper::new(document);
    let arms = arms::Arms::new(&paper);
    [
        (size::MODEL, size::choices(&paper.summary, &counts::all(&paper.summary))),
        (arms::INTERVENTION, arms.interventions()),
        (arms::COMPARATOR, arms.comparators(intervention)),
    ]
}

fn profile_of(paper: &Paper) -> Profile {
    let design = design::read(paper);
    let (studies, size) = match design.as_ref().map(|it| it.value) {
        Some(design) if design.is_synthesis() => totals::of_synthesis(paper),
        Some(Design::Opinion) => (None, None),
        // Its "cases" are not people.
        Some(Design::Laboratory) => (
            None,
            size::read(paper, LEAST_CONFIDENCE).filter(|it| it.1.as_deref() != Some("cases")),
        ),
        _ => (None, size::read(paper, LEAST_CONFIDENCE)),
    };
    let (participants, unit) = size.unzip();
    Profile { design, participants, unit: unit.flatten(), studies }
}
