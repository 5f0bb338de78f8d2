//! Reads each paper for the question, and either counts it or says why not.

use super::papers::Paper;
use super::population::{self, Population};
use crate::answer::{Cite, Evidence, Finding};
use crate::question::{ParsedQuestion, TextTerms, pico};
use crate::studies::effects::{self, FoundEffect};
use crate::studies::record::{self, Field};
use crate::studies::reports::StudyIdentity;
use crate::studies::weigh::Entry;
use inquest_core::record::*;
use inquest_inference::Models;

/// A paper's fit falls by this much for each point that it matches worse than the best.
const FALL: f64 = 0.45;
/// What is left of it if the title does not name the intervention, and if no control arm is found.
const IN_PASSING: f64 = 0.5;
const UNCONTROLLED: f64 = 0.5;
/// And if the result is only of a subgroup, or a change within an arm.
const ASIDE: f64 = 0.5;
/// Among several papers, a result is of something else if it fits this much worse than the best.
const WORSE_FIT: f64 = 0.55;

/// A paper that has a result for the question.
pub struct Counted<'a> {
    pub paper: &'a Paper<'a>,
    pub found: FoundEffect,
    pub population: Population,
    /// Whether its title, if it has one, names the intervention.
    is_its_subject: bool,
}

#[derive(Default)]
pub struct Readings<'a> {
    pub counted: Vec<Counted<'a>>,
    pub left_out: Vec<LeftOut>,
}

pub fn read<'a>(
    models: Option<&Models>,
    evidence: &Evidence,
    asked: &Pico,
    papers: &'a [Paper<'a>],
) -> Result<Readings<'a>, Failure> {
    let mut all = Readings::default();
    let is_condition = asked.hypothesis == Some(Hypothesis::Benefits)
        && papers.iter().any(|it| effects::is_condition(&asked.outcome, it.document()));
    for paper in papers {
        match read_one(models, evidence, asked, paper, is_condition)? {
            Ok(counted) => all.counted.push(counted),
            Err(reason) => all.leave_out(paper, reason),
        }
    }
    let best = all.counted.iter().map(|it| it.found.fit).fold(0.0, f64::max);
    let has_own = all.counted.iter().any(|it| it.population == Population::Same);
    let mut counted = std::mem::take(&mut all.counted);
    // Of two reports, the one that fits better stands for the study.
    counted.sort_by(|a, b| b.fit().total_cmp(&a.fit()));
    let mut studies: Vec<(StudyIdentity, &Paper)> = Vec::new();
    for it in counted {
        let identity = StudyIdentity::new(it.paper.document(), &it.paper.profile);
        let first = studies.iter().find(|(own, paper)| {
            own.is_same_study(&identity) || paper.judged.origin == it.paper.judged.origin
        });
        match first {
            _ if it.found.fit < WORSE_FIT * best => {
                all.leave_out(it.paper, Exclusion::OtherOutcome)
            }
            _ if has_own && it.population == Population::Unsaid => {
                all.leave_out(it.paper, Exclusion::OtherPopulation);
            }
            Some((_, first)) => all.leave_out(it.paper, Exclusion::SecondReportOf(source(first))),
            None => {
                studies.push((identity, it.paper));
                all.counted.push(it);
            }
        }
    }
    Ok(all)
}

pub fn source(paper: &Paper) -> SourceId {
    paper.judged.passage.reading.source.clone()
}

impl Readings<'_> {
    fn leave_out(&mut self, paper: &Paper, reason: Exclusion) {
        self.left_out.push(LeftOut { source: source(paper), reason });
    }
}

fn read_one<'a>(
    models: Option<&Models>,
    evidence: &Evidence,
    asked: &Pico,
    paper: &'a Paper<'a>,
    is_condition: bool,
) -> Result<Result<Counted<'a>, Exclusion>, Failure> {
    if let Some(reason) = paper.judged.left_out() {
        return Ok(Err(reason.clone()));
    }
    if let Some(result) = paper.judged.result() {
        let population = if result.is_indirect { Population::Near } else { Population::Same };
        return Ok(Ok(Counted { paper, found: result.into(), population, is_its_subject: true }));
    }
    let is_only_work = evidence.works == Some(1);
    let mut found = effects::read(models, paper.document(), asked)?;
    // In "does it work for migraine", the outcome is a condition, and any main result will do.
    if found.as_ref().is_err_and(|it| *it == Exclusion::OtherOutcome)
        && is_its_condition(asked, paper)
        || is_condition && effects::is_of(&asked.outcome, paper.document())
    {
        let of_condition =
            Pico { outcome: String::new(), population: asked.outcome.clone(), ..asked.clone() };
        found = effects::read(models, paper.document(), &of_condition)?;
    }
    let population = match population::of(&asked.population, paper) {
        Population::Near if is_only_work => Population::Same,
        other => other,
    };
    let is_of_people = !pico::names_animals(&evidence.topic.ask)
        && (pico::names_people(&evidence.topic.ask) || !is_only_work);
    let title = TextTerms::new(&paper.document().meta.title);
    let arm = found.as_ref().map_or("", |it| it.effect.intervention.as_str());
    let is_named =
        |name: &str| ParsedQuestion::with_form(name, Form::Statement).coverage(&title) >= 0.5;
    let is_its_subject = title.terms.is_empty() || is_named(&asked.intervention) || is_named(arm);
    Ok(match (found, paper.design()) {
        (Err(Exclusion::OtherIntervention), _) => Err(Exclusion::OtherIntervention),
        (_, Some(Design::Laboratory)) if is_of_people => Err(Exclusion::Laboratory),
        (_, Some(Design::Protocol | Design::Opinion)) if !is_only_work => Err(Exclusion::NoResult),
        (Ok(_), _) if population == Population::Other => Err(Exclusion::OtherPopulation),
        (found, _) => found.map(|found| Counted { paper, found, population, is_its_subject }),
    })
}

fn is_its_condition(asked: &Pico, paper: &Paper) -> bool {
    let ask = ParsedQuestion::with_form(&asked.outcome, Form::Statement);
    asked.hypothesis == Some(Hypothesis::Benefits)
        && asked.population.is_empty()
        && ask.coverage(&TextTerms::new(&paper.document().meta.title)) > 0.99
}

impl Counted<'_> {
    pub fn fit(&self) -> f64 {
        let subject = if self.is_its_subject { 1.0 } else { IN_PASSING };
        let control = if self.is_controlled() { 1.0 } else { UNCONTROLLED };
        let whole = if self.found.is_aside { ASIDE } else { 1.0 };
        self.found.fit
            * whole
            * self.found.confidence
            * subject
            * control
            * (-FALL * self.paper.behind).exp()
    }

    pub fn is_controlled(&self) -> bool {
        let effect = &self.found.effect;
        !effect.comparator.is_empty() || effect.estimate.is_some()
    }

    /// Its quotes take their stances once the answer is known.
    pub fn entry(&self) -> Entry<Span> {
        fn cited<T: Copy>(field: &Option<Field<T>>) -> Option<Cited<T, Span>> {
            field.as_ref().map(|it| Cited { value: it.value, claim: it.sentence })
        }
        let (document, profile) = (self.paper.document(), &self.paper.profile);
        let study = Study {
            source: source(self.paper),
            name: record::name(document),
            design: cited(&profile.design),
            participants: cited(&profile.participants),
            studies: cited(&profile.studies),
            effect: self.found.effect.clone(),
            claims: self.found.spans.clone(),
            weight: 0.0,
            within: None,
        };
        let year = document.meta.published.as_deref().and_then(|it| it.get(..4)?.parse().ok());
        Entry { study, year, fit: self.fit(), is_indirect: self.population != Population::Same }
    }

    /// Only the sentences that give the effect take a side.
    pub fn cite(&self, span: Span, stance: Stance, score: f64) -> Cite {
        let quote = match self.found.spans.iter().position(|it| *it == span) {
            Some(0) => Quote::new(span, stance, score),
            Some(_) => Quote::new(span, stance, score / 2.0),
            None => Quote::new(span, Stance::Nearby, 0.0),
        };
        Cite::Finding(Finding { reading: self.paper.judged.passage.reading.clone(), quote })
    }
}
