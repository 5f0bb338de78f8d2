//! Plans a question about companies' figures as one subquestion, however long its wording.

use crate::Draft;
use crate::companies::formula::{Expression, describe};
use crate::companies::measures::Measures;
use crate::companies::names::{self, Names};
use crate::question::figure::{self, FigureQuestion, Goal, Step};
use inquest_common::text::one_line;
use inquest_core::policy::Policy;
use inquest_core::record::{AnswerKind, Form, Operation, Question, Role, Topic};
use inquest_document::{Filing, firms};

/// `None` unless it surely asks for figures that only these filings could give. `is_most` says
/// that they are most of the sources, so that a company with none need not be sought further.
pub fn plan(question: &str, filings: &[&Filing], is_most: bool, policy: &Policy) -> Option<Draft> {
    // These policies ask for more than one answer.
    if filings.is_empty() || policy.plan.as_statement || policy.report.brief || policy.figures.check
    {
        return None;
    }
    let (text, measures) = (one_line(question), Measures::of(policy));
    let mentions = Names::new(policy).find(&text, filings.iter().copied());
    let ask = figure::parse(&text, &mentions, filings, &measures).filter(|it| it.is_certain)?;
    let mut companies = Vec::from_iter(ask.companies.iter().map(|it| it.name.clone()));
    if companies.is_empty() && is_most {
        for filing in filings.iter().filter(|it| !it.company.is_empty()) {
            if !companies.iter().any(|it| names::is_same(it, &filing.company)) {
                companies.push(filing.company.clone());
            }
        }
        if companies.len() > 1 && !ask.of_all {
            return None;
        }
    }
    let has_statements = |company: &String| {
        let mut own = filings.iter().filter(|it| names::is_same(&it.company, company)).peekable();
        own.peek().is_none() && is_most || own.any(|it| it.form != Filing::CALL)
    };
    if companies.is_empty() || !companies.iter().all(has_statements) {
        return None;
    }
    let question = Question {
        kind: kind(&ask, companies.len()),
        operation: Operation::Calculate,
        subjects: companies.iter().map(|it| firms::firm(it)).collect(),
        measure: measure(&ask, &measures),
        period: ask.times.text(),
        ..Question::default()
    };
    Some(Draft::new(
        Topic { question: Some(question), ..Topic::new(&text, Role::Question, Form::Fact) },
        None,
    ))
}

fn kind(ask: &FigureQuestion, companies: usize) -> AnswerKind {
    let is_one = companies * ask.subjects.len() == 1 && !ask.by_segment && ask.step != Step::Series;
    match ask.goal {
        Goal::Beyond(..) | Goal::Exceeds(_) => AnswerKind::Verdict,
        Goal::Pick(_) | Goal::Either(_) => AnswerKind::Span,
        Goal::Gap | Goal::Total => AnswerKind::Amount,
        Goal::State if is_one => AnswerKind::Amount,
        Goal::State | Goal::Rank(_) => AnswerKind::List,
    }
}

/// "revenue · Marine · change"
fn measure(ask: &FigureQuestion, measures: &Measures) -> String {
    let subjects = ask.subjects.iter().map(|it| match &it.expression {
        Expression::Term(term) => {
            let name = describe(measures, &term.item, None, term.basis);
            term.scope.as_ref().map_or(name.clone(), |scope| format!("{name} · {scope}"))
        }
        other => other.text(measures),
    });
    let step = match ask.step {
        Step::Level | Step::Series => "",
        Step::Change { .. } => " · change",
        Step::Cagr => " · compound annual growth",
        Step::Average => " · average",
        Step::Sum => " · total",
    };
    Vec::from_iter(subjects).join(", ") + step
}
