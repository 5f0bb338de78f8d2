//! How far to trust the answer: how much it rests on, who sorted it, and what was searched.

use super::blocks::Line;
use super::composer::{Composer, is_laid_out};
use super::phrases::verb;
use inquest_common::text::count;
use inquest_core::record::*;
use inquest_core::state::{Search, State};

/// With fewer independent sources than this, the evidence is called thin.
const THIN: usize = 5;

impl Composer<'_> {
    pub fn trust(&mut self) {
        let state = self.state;
        let mut claims = state.standing_claims();
        claims.retain(|claim| claim.stance.is_direct());
        let origins = self.state.one_per_origin(&claims);
        let facts = [basis(state, &claims, &origins), open(state)].into_iter().flatten();
        let facts = Vec::from_iter(facts).join("; ");
        let is_sample = !origins.is_empty() && super::workflows::search::is_still_finding(state);
        let line = Line::new()
            .strong(format!("How far to trust this: {}.", level(state, &claims, origins.len())))
            .text(if facts.is_empty() { facts } else { format!(" {facts}.") })
            .text(match is_sample {
                true => " Relevant sources were still turning up, so take these as a sample.",
                false => "",
            })
            .text(format!(" {}", caveats(state)))
            .text(super::prose::provenance(state));
        self.paragraph(line.then(searched(state)).then(unsearched(state)));
        self.notes();
    }

    /// What a short report keeps of the above: all that went wrong.
    pub fn warnings_of_run(&mut self) {
        let state = self.state;
        self.paragraph(Line::new().text(super::prose::provenance(state)).then(unsearched(state)));
        self.notes();
    }

    fn notes(&mut self) {
        let state = self.state;
        self.unsearched_parts();
        let notices = super::steering::notices(state);
        self.bullets(notices.map(|notice| Line::new().text("Note: ").message(notice)).collect());
    }
}

fn level(state: &State, claims: &[&Claim], origins: usize) -> &'static str {
    let mut checks = state.checks_of(claims).peekable();
    match state.stopped_by() {
        Some(Rule::BLOCKED | Rule::BUDGET | Rule::HUMAN) => "the search was cut short",
        _ if claims.is_empty() => "finding nothing does not show that nothing exists",
        _ if claims.iter().all(|it| state.stale.contains_key(&it.source)) => {
            "all the evidence is stale"
        }
        _ if checks.peek().is_some()
            && super::figures::is_about_figures(state)
            && checks.all(|it| it.company_reported) =>
        {
            "the figures are the company's own"
        }
        _ if state.searched().all(|(sub, _)| sub.topic.form == Form::Fact) => {
            "check the quotes against the question"
        }
        _ if origins < THIN => "the evidence is thin",
        _ => "several sources bear on it",
    }
}

/// How many sources there are, and how recent. `origins` holds a claim of each.
fn basis(state: &State, claims: &[&Claim], origins: &[&Claim]) -> Option<String> {
    let date = |claim: &&Claim| state.sources.get(&claim.source)?.meta.published.as_ref();
    let undated = origins.iter().filter(|claim| date(claim).is_none()).count();
    let dates = match claims.iter().filter_map(date).max() {
        None => "none is dated".into(),
        Some(last) if undated == 0 => format!("the latest is from {last}"),
        Some(last) => {
            format!(
                "the latest is from {last}, and {undated} {} undated",
                verb(undated, "is", "are")
            )
        }
    };
    let sources = count(origins.len(), "independent source");
    let bear = verb(origins.len(), "bears", "bear");
    let parts = if state.searched().count() > 1 { " or its parts" } else { "" };
    (!origins.is_empty())
        .then(|| format!("{sources} {bear} directly on the question{parts}; {dates}"))
}

/// A further hop is a step toward its question, which the reader did not ask apart.
fn open(state: &State) -> Option<String> {
    let asked = || state.searched().filter(|(sub, _)| sub.topic.role != Role::Lead);
    let all = asked().count();
    let gaps =
        asked().filter(|(sub, _)| state.standing(sub, &state.policy) == Standing::Gap).count();
    (gaps > 0 && all > 1)
        .then(|| format!("{gaps} of {all} subquestions {} open", verb(gaps, "is", "are")))
}

/// What holds for every report.
pub fn caveats(state: &State) -> String {
    let weighs = |it: &Answer| {
        it.synthesis.is_some()
            || it.kind == AnswerKind::Verdict && it.working.is_some() && it.statement.is_none()
    };
    let is_weighed = state.searched().any(|(sub, _)| state.answer(sub.id).is_some_and(weighs));
    let counted = if is_weighed { "" } else { " Sources are counted, not weighed for quality." };
    let agreement =
        match state.graph.get(SubId::ROOT).map(|root| (root.topic.role, root.topic.form)) {
            Some((Role::Question, Form::Open)) if !is_laid_out(state, SubId::ROOT) => {
                " Whether the sources agree is checked only for a yes-or-no question."
            }
            _ => "",
        };
    format!("{} sorted the quotes and can be wrong.{counted}{agreement}", sorter(state))
}

fn sorter(state: &State) -> &'static str {
    if state.judgments.iter().any(|it| it.verdict.judge.contains('/')) {
        "A language model"
    } else if state.setup.mind == "lexical" || state.setup.judge == "lexical" {
        "Word rules"
    } else {
        "Small models"
    }
}

fn was_asked(state: &State, provider: &ProviderInfo, test: fn(&Search) -> bool) -> bool {
    state.searches.values().any(|it| it.query.provider == provider.name && test(it))
}

/// The labels of the providers that answered a search.
pub fn answered(state: &State) -> Vec<&str> {
    let providers = state.setup.providers.iter();
    providers.filter(|it| was_asked(state, it, Search::succeeded)).map(|it| &*it.label).collect()
}

fn searched(state: &State) -> Line {
    match answered(state) {
        labels if labels.is_empty() => Line::new(),
        labels => Line::new().text(" Searched: ").codes(labels).text(", and nothing else."),
    }
}

fn unsearched(state: &State) -> Line {
    let silent = state.setup.providers.iter().filter(|it| !was_asked(state, it, Search::succeeded));
    let (paused, mut failed): (Vec<_>, Vec<_>) =
        silent.partition(|it| state.deferred().any(|query| query.provider == it.name));
    failed.retain(|it| was_asked(state, it, |search| search.failure().is_some()));
    let groups = [(failed, "every try failed"), (paused, "it asked for a pause")];
    let groups = groups.into_iter().filter(|(providers, _)| !providers.is_empty());
    groups.fold(Line::new(), |line, (providers, why)| {
        let line = line.text(" ").strong(format!("Not searched, because {why}:"));
        line.text(" ").codes(providers.iter().map(|it| it.label.as_str())).text(".")
    })
}
