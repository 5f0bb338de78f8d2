//! Sets the findings of two runs side by side. Ids mean nothing across runs, so subquestions
//! are matched by their words, sources by their keys and figures by their labels.

use inquest_common::text::one_line;
use inquest_core::record::*;
use inquest_core::state::State;
use std::collections::HashSet;

/// All but what became of the earlier claims, which takes the sources' texts.
pub fn compare(was: &State, now: &State) -> Changes {
    let is_new = |claim: &&Claim| {
        let repeats = was.rejections.iter().map(|it| (&it.source, &it.quote));
        let mut seen = was.claims.iter().map(|it| (&it.source, &it.quote)).chain(repeats);
        !seen.any(|(source, quote)| {
            is_same(now, &claim.source, was, source) && one_line(quote) == one_line(&claim.quote)
        })
    };
    let new = evidence(now).into_iter().filter(is_new);
    let mut changes = Changes {
        earlier_run: was.run.clone(),
        earlier_date: was.start.today.clone(),
        figures: figures(was, now),
        new_evidence: new.map(|claim| excerpt(now, claim)).collect(),
        ..Changes::default()
    };
    for (sub, _) in now.searched() {
        let Some((old, _)) = was.searched().find(|(old, _)| old.topic.ask == sub.topic.ask) else {
            continue;
        };
        let is_gap = |state: &State, sub| state.standing(sub, &state.policy) == Standing::Gap;
        let question = sub.topic.text.clone();
        match (is_gap(was, old), is_gap(now, sub)) {
            (true, false) => changes.gaps_closed.push(question.clone()),
            (false, true) => changes.gaps_opened.push(question.clone()),
            _ => {}
        }
        if !matches!(sub.topic.role, Role::Lead | Role::Perspective)
            && let Some([was, now]) = changed_answer((was, old), (now, sub))
        {
            changes.answers.push(AnswerChange { question, was, now });
        }
    }
    changes
}

/// What one subquestion came to in each of two runs, if that differs.
fn changed_answer(
    (was, old): (&State, &Subquestion),
    (now, new): (&State, &Subquestion),
) -> Option<[String; 2]> {
    if was.seeks_answers() && now.seeks_answers() {
        let answers = [was.answer(old.id), now.answer(new.id)];
        let is_same = match answers {
            [Some(before), Some(after)] => before.agrees_with(after),
            [before, after] => before == after,
        };
        if !is_same {
            return Some(answers.map(|it| it.map_or(AnswerChange::NONE, |it| &it.text).into()));
        } else if new.topic.form != Form::Trend {
            return None;
        }
    }
    // A trend may gain a period, and a run that only gathered quotes has just its count of them.
    let (before, after) = (was.summary(old), now.summary(new));
    (!before.agrees_with(&after))
        .then(|| [before, after].map(|it| it.value.unwrap_or_else(|| it.conclusion.to_string())))
}

/// The claims that bear directly on a subquestion, each quote once, best first.
pub fn evidence(state: &State) -> Vec<&Claim> {
    let (mut claims, mut seen) = (state.standing_claims(), HashSet::new());
    claims.retain(|claim| claim.stance.is_direct() && seen.insert((&claim.source, claim.span)));
    claims
}

pub fn excerpt(state: &State, claim: &Claim) -> Excerpt {
    let source = state.sources.get(&claim.source);
    Excerpt {
        claim: Some(claim.id),
        quote: claim.quote.clone(),
        title: source.map(Source::label).unwrap_or_default().into(),
        published: source.and_then(|it| it.meta.published.clone()),
    }
}

/// Whether two runs' sources are one work, which may have been edited or moved.
pub fn is_same(state: &State, id: &SourceId, other: &State, other_id: &SourceId) -> bool {
    let Some(b) = other.sources.get(other_id) else { return false };
    state.records(id).any(|a| {
        a.meta.key == b.meta.key
            || a.meta.doi.is_some() && a.meta.doi == b.meta.doi
            || (&a.text, &a.meta.title, &a.meta.url) == (&b.text, &b.meta.title, &b.meta.url)
    })
}

/// The other run's claim with the same words from the same source.
pub fn counterpart<'a>(state: &State, claim: &Claim, other: &'a State) -> Option<&'a Claim> {
    other.claims.iter().find(|it| {
        it.quote == claim.quote
            && is_same(state, &claim.source, other, &it.source)
            && other.stands(it)
    })
}

/// A run's checks of one label, taken together.
struct Known {
    estimate: Estimate,
    period: Option<Period>,
    claims: Vec<ClaimId>,
    /// Of the values that stand behind it, for telling a new value from a new rounding.
    slack: f64,
    is_material: bool,
}

impl Known {
    /// Its label, whatever the period.
    fn subject(&self) -> Option<(String, &str)> {
        Some((self.estimate.label.replace(&self.period?.to_string(), ""), &self.estimate.unit))
    }

    fn end(&self) -> Option<(u16, u8)> {
        self.period.map(|period| (period.year, period.quarter.unwrap_or(4)))
    }
}

fn known(state: &State) -> Vec<Known> {
    let mut all: Vec<Known> = Vec::new();
    for check in &state.fact_check.checks {
        let Verification { label, low, high, unit, verdict, company_reported, claims, .. } =
            check.clone();
        let own = state.fact_check.figures.iter().filter(|it| claims.contains(&it.claim));
        let own = own.map(|it| &it.quantity);
        let own =
            Vec::from_iter(own.filter(|it| it.unit == unit && low <= it.low && it.high <= high));
        let (period, slack) = (
            own.iter().find_map(|it| it.period),
            own.iter().map(|it| it.slack).fold(0.0, f64::max),
        );
        match all.iter_mut().find(|it| (&it.estimate.label, &it.estimate.unit) == (&label, &unit)) {
            // An outlier does not unsettle a figure that is triangulated.
            Some(same) if same.estimate.verdict == Confirmation::Triangulated => {}
            Some(same) if verdict != Confirmation::Triangulated => {
                same.estimate.low = same.estimate.low.min(low);
                same.estimate.high = same.estimate.high.max(high);
                same.claims.extend(claims);
                same.is_material |= check.material;
            }
            same => {
                let estimate = Estimate { label, low, high, unit, verdict, company_reported };
                let new = Known { estimate, period, claims, slack, is_material: check.material };
                match same {
                    Some(same) => *same = new,
                    None => all.push(new),
                }
            }
        }
    }
    all
}

fn figures(was: &State, now: &State) -> Vec<FigureChange> {
    let (before, after) = (known(was), known(now));
    let change = |new: &Known| {
        let of = |old: &Known, newer_period| FigureChange {
            was: old.estimate.clone(),
            now: new.estimate.clone(),
            newer_period,
            claims: new.claims.clone(),
        };
        let b = &new.estimate;
        let is_near = |old: &Known| {
            let (a, slack) = (&old.estimate, old.slack.max(new.slack));
            (a.low - b.low).abs() <= slack && (a.high - b.high).abs() <= slack
        };
        // A new source may word the label otherwise.
        let shares_quote = |old: &Known| {
            let claims = old.claims.iter().filter_map(|&id| was.claim(id));
            claims.filter_map(|it| counterpart(was, it, now)).any(|it| new.claims.contains(&it.id))
        };
        let in_unit = || before.iter().filter(|old| old.estimate.unit == b.unit);
        let same = in_unit().find(|old| old.estimate.label == b.label).or_else(|| {
            in_unit().find(|old| old.period == new.period && is_near(old) && shares_quote(old))
        });
        if let Some(old) = same {
            return (!is_near(old) || old.estimate.verdict != b.verdict).then(|| of(old, false));
        }
        // A quarter follows a quarter, and a year a year.
        let is_like = |it: &&Known| {
            let is_quarter = |it: &Known| it.period.map(|period| period.quarter.is_some());
            it.period.is_some()
                && it.subject() == new.subject()
                && is_quarter(it) == is_quarter(new)
        };
        let last = before.iter().filter(is_like).max_by_key(|it| it.end())?;
        (last.end() < new.end()).then(|| of(last, true))
    };
    after.iter().filter(|it| it.is_material).filter_map(change).collect()
}
