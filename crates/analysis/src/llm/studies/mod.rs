//! A specialist reads papers as studies. What passes the checks is weighed as the local reader's
//! readings are, and where something fails, the local reading stands.

pub(super) mod direction;
pub(super) mod paper;
pub(super) mod profile;
pub(super) mod result;

use super::exhibits::{self, lean};
use super::prompt::Job;
use super::{Team, delegate_model};
use crate::answer::Judged;
use crate::question::pico;
use crate::studies::record;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::words;
use inquest_inference::Models;
use paper::Refusal;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

/// The reply's tokens for one paper. Those that are left out take few, and leave room to think.
const TOKENS_A_PAPER: usize = 320;

#[derive(Deserialize, JsonSchema)]
pub struct Appraisals {
    studies: Vec<Counted>,
    left_out: Vec<Uncounted>,
}

#[derive(Deserialize, JsonSchema)]
struct Counted {
    id: String,
    design: String,
    design_quote: String,
    participants: String,
    studies_held: String,
    size_quote: String,
    indirect: bool,
    result: result::Offered,
}

#[derive(Deserialize, JsonSchema)]
struct Uncounted {
    id: String,
    reason: Reason,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Reason {
    OtherIntervention,
    OtherComparator,
    OtherOutcome,
    OtherPopulation,
    Laboratory,
    NoResult,
}

fn label(at: usize) -> String {
    format!("p{}", at + 1)
}

/// The calls for these papers, each with the indices of those that it reads.
pub fn jobs(
    state: &State,
    team: &Team,
    topic: &Topic,
    papers: &[Judged],
) -> Vec<(Job, Vec<usize>)> {
    let model = delegate_model(state, topic);
    let asked = topic.pico().map(|it| Pico { hypothesis: None, ..it.clone() });
    let job = Job::new::<Appraisals>(state, "studies", "specialist", model)
        .by(topic.member.as_ref())
        .with("Subquestion", [&topic.ask])
        .with("Comparison", asked);
    let shown = papers.iter().enumerate().map(|(at, Judged { passage, .. })| {
        let document = &passage.document;
        let shown = json!({
            "id": label(at),
            "source": exhibits::title(&document.meta),
            "date": document.meta.published,
            "text": paper::shown(document, [passage.reading.passage]),
        });
        (at, lean(shown))
    });
    let window = team.window(state, model);
    let most = paper::per_call(state, window, TOKENS_A_PAPER, papers.len());
    let finish = |group: Vec<(usize, _)>| {
        let (places, shown): (Vec<_>, Vec<_>) = group.into_iter().unzip();
        (job.clone().with("Papers", shown), places)
    };
    job.groups(state, window, most, shown).into_iter().map(finish).collect()
}

impl Appraisals {
    /// What stands of the reading of the paper at `at`, and what was refused. Blocks.
    pub fn check(
        &self,
        models: Option<&Models>,
        sub: &Subquestion,
        at: usize,
        judged: &Judged,
    ) -> (Appraisal, Vec<Rejection>) {
        let (source, document) = (&judged.passage.reading.source, &*judged.passage.document);
        let is_own = |id: &str| id.trim().eq_ignore_ascii_case(&label(at));
        let (mut appraisal, mut refused) = (Appraisal::new(sub.id, source.clone()), Vec::new());
        if let Some(said) = self.studies.iter().find(|it| is_own(&it.id)) {
            match result::check(models, document, sub.topic.pico(), &said.result) {
                Ok(result) => {
                    let is_far = sub.topic.pico().is_some_and(|it| is_far(document, it, &result));
                    let is_indirect = said.indirect || is_far;
                    appraisal.result = Some(StudyResult { is_indirect, ..result });
                    said.add_profile(document, &mut appraisal, &mut refused);
                }
                Err(refusal) => refused.push(refusal),
            }
            let design = appraisal.design.as_ref().map(|it| it.value);
            let design = design.or_else(|| record::profile(document).design.map(|it| it.value));
            if design == Some(Design::Laboratory) && pico::names_people(&sub.topic.ask) {
                appraisal.left_out = appraisal.result.take().map(|_| Exclusion::Laboratory);
            }
        } else if let Some(said) = self.left_out.iter().find(|it| is_own(&it.id)) {
            match exclusion(document, sub.topic.pico(), said.reason) {
                Ok(reason) => appraisal.left_out = Some(reason),
                Err(refusal) => refused.push(refusal),
            }
        }
        (appraisal, refused.into_iter().map(|it| it.of(sub.id, source)).collect())
    }
}

impl Counted {
    /// What the local reader read too is left to it, with its working.
    fn add_profile(&self, document: &Document, to: &mut Appraisal, refused: &mut Vec<Refusal>) {
        let local = record::profile(document);
        let design = profile::design(document, &self.design, &self.design_quote);
        to.design = profile::beside(document, local.design, design, refused);
        let size = profile::count(document, &self.participants, &self.size_quote);
        to.participants = profile::beside(document, local.participants, size, refused);
        let held = profile::count(document, &self.studies_held, &self.size_quote)
            .or_else(|_| profile::count(document, &self.studies_held, &self.design_quote));
        to.studies = profile::beside(document, local.studies, held, refused);
    }
}

/// Whether only the model's word ties a result to the question.
fn is_far(document: &Document, asked: &Pico, result: &StudyResult) -> bool {
    let has_any = |text: &str, name: &str| {
        let terms = words::term_set(text);
        words::content_terms(name).iter().any(|it| terms.contains(it))
    };
    !has_any(&format!("{} {}", document.meta.title, document.text), &asked.intervention)
        && !has_any(&result.effect.outcome, &asked.outcome)
}

/// A paper cannot be left out for lacking what the local reader firmly finds in it.
fn exclusion(document: &Document, asked: Option<&Pico>, why: Reason) -> Result<Exclusion, Refusal> {
    let reason = match why {
        Reason::OtherIntervention => Exclusion::OtherIntervention,
        Reason::OtherComparator => Exclusion::OtherComparator,
        Reason::OtherOutcome => Exclusion::OtherOutcome,
        Reason::OtherPopulation => Exclusion::OtherPopulation,
        Reason::Laboratory => Exclusion::Laboratory,
        Reason::NoResult => Exclusion::NoResult,
    };
    let Some(asked) = asked else { return Ok(reason) };
    let Some(found) = direction::local(document, asked).filter(direction::is_firm) else {
        return Ok(reason);
    };
    let title = words::term_set(&document.meta.title);
    let is_titled = |name: &str| words::content_terms(name).iter().all(|it| title.contains(it));
    let design = record::profile(document).design.map(|it| it.value);
    let has_it = match why {
        Reason::OtherIntervention => is_titled(&asked.intervention),
        Reason::OtherPopulation => is_titled(&asked.population),
        Reason::OtherComparator => {
            let own = &found.effect.comparator;
            !own.is_empty() && (asked.comparator.is_empty() || is_same_name(own, &asked.comparator))
        }
        Reason::OtherOutcome => is_same_name(&found.effect.outcome, &asked.outcome),
        Reason::Laboratory => design.is_some_and(|it| it != Design::Laboratory),
        Reason::NoResult => design.is_some_and(|it| it < Design::Laboratory),
    };
    let why = format!("the model passed over ({}), though it gives the result", name_of(&reason));
    match found.spans.first().filter(|_| has_it) {
        Some(span) => Err(Refusal::new(span.of(&document.text), why)),
        None => Ok(reason),
    }
}
