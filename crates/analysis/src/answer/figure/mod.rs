//! Answers a question about companies' figures: code looks each up, and does the arithmetic.

mod conclude;
mod missing;
mod record;
mod side;
mod style;

use super::{Cite, Evidence, Finding, Outcome};
use crate::Passage;
use crate::companies::formula::{Evaluator, Missing};
use crate::companies::lookup::{self, Figure, Item, Wanted};
use crate::companies::measures::Measures;
use crate::companies::names::{self, Names};
use crate::question::figure::{self, Company, FigureQuestion, Goal, Step, Subject};
use inquest_core::record::*;
use inquest_document::Filing;
use inquest_inference::Models;
use side::{Side, SideResult};

/// What every step of an answer reads from.
struct Solver<'a> {
    ask: &'a FigureQuestion,
    evaluator: Evaluator<'a>,
    /// One for each of the evaluator's documents.
    passages: Vec<&'a Passage>,
}

/// `None` leaves the question to the other readers.
pub fn answer(models: Option<&Models>, evidence: &Evidence) -> Result<Option<Outcome>, Failure> {
    let topic = &evidence.topic;
    if topic.market.is_some() || !topic.cues.is_empty() {
        return Ok(None);
    }
    let is_planned = evidence.question.operation == Operation::Calculate;
    let passages = sources(evidence);
    let documents = Vec::from_iter(passages.iter().map(|it| it.document.clone()));
    // A company in a user's table is known as if it had filed.
    let listed = lookup::companies(&documents).into_iter();
    let mut filings = Vec::from_iter(documents.iter().filter_map(|it| it.meta.filing.clone()));
    let filed = filings.clone();
    let unfiled = listed.filter(|name| !filed.iter().any(|it| it.company == *name));
    filings.extend(unfiled.map(|company| Filing { company, ..Filing::default() }));
    // A trend over calls is a series of the sentences that the judge quoted.
    filings.retain(|it| it.form != Filing::CALL || topic.form == Form::Fact);
    let is_talk = filings.iter().all(|it| it.form == Filing::CALL);
    if filings.is_empty() && !is_planned {
        return Ok(None);
    }
    let measures = Measures::of(&evidence.policy);
    let mentions = Names::new(&evidence.policy).find(&topic.ask, &filings);
    let Some(mut ask) = figure::parse(&topic.ask, &mentions, &Vec::from_iter(&filings), &measures)
    else {
        return Ok(None);
    };
    if ask.companies.is_empty() {
        let planned = evidence.question.subjects.iter().filter(|_| is_planned).cloned();
        let mut all = Vec::from_iter(planned);
        if all.is_empty() && ask.of_all && filed.is_empty() {
            all.extend(filings.iter().map(|it| it.company.clone()));
        }
        let is_one = filed.len() == documents.len() && lookup::companies(&documents).len() == 1;
        if all.is_empty() && is_talk && is_one {
            all.extend(filed.first().map(|it| it.company.clone()));
        }
        ask.companies.extend(all.into_iter().map(|name| Company { written: name.clone(), name }));
    }
    let is_held = |it: &&Company| filings.iter().any(|own| names::is_same(&own.company, &it.name));
    let absent = ask.companies.iter().find(|it| !is_held(it));
    // Other readers know the sources that are no filings.
    let is_final = ask.is_certain && (is_planned || absent.is_none() && !is_talk);
    let refusal = |missing: String| Outcome { missing: Some(missing), ..Outcome::default() };
    if ask.companies.is_empty() {
        return Ok(None);
    }
    if let Some(fault) = ask.fault.clone() {
        return Ok(is_final.then(|| refusal(fault)));
    }
    let evaluator = Evaluator {
        models,
        measures: &measures,
        documents: &documents,
        definitions: &ask.definitions,
    };
    let solver = Solver { ask: &ask, evaluator, passages };
    match solver.results().and_then(|all| solver.conclude(all)) {
        Ok(best) => Ok(Some(Some(best).into())),
        Err(Missing::Failed(failure)) => Err(failure),
        Err(_) if !is_final => Ok(None),
        Err(Missing::Unsound(why)) => Ok(Some(refusal(why))),
        Err(Missing::Input(wanted)) => {
            let outcome = solver.missing(&wanted)?;
            let absent = absent.filter(|it| {
                wanted.company.as_ref() == Some(&it.name) && outcome.closest.is_empty()
            });
            Ok(Some(
                absent.map_or(outcome, |it| {
                    refusal(format!("No filing of {} was found.", it.shown()))
                }),
            ))
        }
    }
}

/// One passage of each source.
fn sources(evidence: &Evidence) -> Vec<&Passage> {
    let sides = evidence.parts.iter().flat_map(|it| &it.passages);
    let mut found: Vec<&Passage> = Vec::new();
    for judged in evidence.passages.iter().chain(sides) {
        if found.iter().all(|it| it.reading.source != judged.passage.reading.source) {
            found.push(&judged.passage);
        }
    }
    found
}

impl Solver<'_> {
    /// What is asked for, for each company and each subject.
    fn results(&self) -> Result<Vec<SideResult>, Missing> {
        let (ask, mut all) = (self.ask, Vec::new());
        for company in &ask.companies {
            let subjects =
                if ask.by_segment { self.segments(company)? } else { ask.subjects.clone() };
            for subject in subjects {
                let is_company = ask.companies.len() > 1;
                let name =
                    if is_company { company.written.clone() } else { subject.written.clone() };
                all.push(self.work(Side { company: company.clone(), subject, name })?);
            }
        }
        // "In which year was it highest?"
        if ask.step == Step::Series && matches!(ask.goal, Goal::Pick(_) | Goal::Rank(_)) {
            all = all.into_iter().flat_map(|it| self.by_period(it)).collect();
        }
        Ok(all)
    }

    /// The question's subject, once for each of the segments that report revenue.
    fn segments(&self, company: &Company) -> Result<Vec<Subject>, Missing> {
        let Evaluator { measures, documents, .. } = self.evaluator;
        let wanted = Wanted::new(Some(&company.name), Item::Measure("revenue".into()))
            .at(self.ask.times.last());
        let scopes =
            lookup::segments(measures, documents, &wanted).into_iter().filter_map(|it| it.scope);
        let subject = |scope: String| {
            let own = self.ask.subjects.first()?;
            let expression = figure::scoped(own.expression.clone(), &scope, &[]);
            Some(Subject { expression, written: scope, is_share: own.is_share })
        };
        let subjects = Vec::from_iter(scopes.filter_map(subject));
        if subjects.len() < 2 {
            return Err(Missing::Unsound(format!(
                "No table of {}'s segments was found for that period.",
                company.shown()
            )));
        }
        Ok(subjects)
    }

    fn cite(&self, figure: &Figure, stance: Stance) -> Cite {
        let passage = self.passages[figure.document];
        let value = Some(figure.cell.of(&passage.document.text).into());
        let quote = Quote { value, ..Quote::new(figure.quote, stance, 1.0) };
        Cite::Finding(Finding { reading: passage.reading.clone(), quote })
    }
}
