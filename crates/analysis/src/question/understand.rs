//! The record of how a subquestion was understood.

use super::{AnswerType, ParsedQuestion};
use inquest_core::record::{AnswerKind, Form, Operation, Question, Topic};

pub fn understand(topic: &Topic) -> Question {
    let ask = ParsedQuestion::with_form(&topic.ask, topic.form);
    let (kind, operation) = match (topic.form, ask.answer) {
        (Form::Statement, _) => (AnswerKind::Verdict, Operation::Test),
        (Form::Fact, AnswerType::Amount) => (AnswerKind::Amount, Operation::LookUp),
        (Form::Fact, _) => (AnswerKind::Span, Operation::LookUp),
        (Form::Open | Form::Trend, _) => (AnswerKind::Summary, Operation::Summarise),
    };
    let (kind, operation) = match super::operation(&topic.ask, topic.form) {
        Some(Operation::List) if kind != AnswerKind::Amount => (AnswerKind::List, Operation::List),
        Some(Operation::Explain) => (kind, Operation::Explain),
        _ => (kind, operation),
    };
    Question {
        kind,
        operation,
        subjects: ask.names.iter().map(|name| name.of(&ask.text).into()).collect(),
        measure: ask.words(|need| !need.in_name),
        period: ask.period.map(|period| period.to_string()),
        ..Question::default()
    }
}
