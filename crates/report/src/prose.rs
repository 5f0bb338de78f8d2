//! The parts of a report that a language model wrote, and the quotes that they rest on.

use super::blocks::Line;
use super::composer::Composer;
use super::phrases::verb;
use inquest_common::text::{count, grouped};
use inquest_core::record::*;
use inquest_core::state::State;
use std::collections::BTreeSet;

pub fn ids(claims: &[ClaimId]) -> String {
    Vec::from_iter(claims.iter().map(ClaimId::to_string)).join(", ")
}

/// The prose that the report holds, if any passed.
pub fn written(state: &State) -> Option<&Prose> {
    state.prose.as_ref().filter(|prose| prose.is_written())
}

/// Who wrote the text and how it was checked, or why the report is made of quotes.
pub fn provenance(state: &State) -> String {
    let Some(prose) = &state.prose else { return String::new() };
    let trouble = prose.trouble.as_deref().map(|it| it.trim_end_matches('.'));
    if written(state).is_none() {
        return format!(" This report is made of quotes, because {}.", trouble.unwrap_or_default());
    }
    let check = match prose.entailed {
        true => "by word rules and an entailment model",
        false => "by word rules alone, with no entailment model",
    };
    let left_out = match prose.left_out {
        0 => String::new(),
        some => format!("; {some} failed and {} left out", verb(some, "was", "were")),
    };
    let replaced = match prose.replaced {
        0 => String::new(),
        some => format!("; {some} gave way to {}", verb(some, "its quote", "their quotes")),
    };
    let trouble = trouble.map(|it| format!(" Part of the text is missing, because {it}."));
    format!(
        " The model wrote the text, and each sentence was checked against its quotes {check}{replaced}{left_out}. Interpretations, confidence notes and advice are its own view.{}",
        trouble.unwrap_or_default()
    )
}

/// What the language models used.
pub fn usage(state: &State) -> Option<String> {
    let (spent, calls) = (state.calls.spent(), &state.calls.exchanges);
    let models = BTreeSet::from_iter(calls.values().map(|call| call.model.as_str()));
    let unusable = match calls.values().filter(|call| call.fault.is_some()).count() {
        0 => String::new(),
        some => format!("; {some} gave nothing usable"),
    };
    let usd = if spent.usd > 0.0 { format!(" (${:.3})", spent.usd) } else { String::new() };
    (!calls.is_empty()).then(|| {
        format!(
            "{} to {} took {} tokens{usd}{unusable}.",
            count(calls.len(), "call"),
            Vec::from_iter(models).join(" and "),
            grouped(spent.tokens)
        )
    })
}

impl<'a> Composer<'a> {
    /// The heading and the sides come first and are not the model's, so that it cannot hide one.
    pub fn written_answer(&mut self, prose: &'a Prose) {
        let state = self.state;
        let Some(root) = state.graph.get(SubId::ROOT).filter(|_| !prose.answer.is_empty()) else {
            self.answer();
            return self.text_blocks(&prose.details);
        };
        let trend = state.searched().map(|it| it.0).find(|sub| sub.topic.form == Form::Trend);
        let in_title = super::answer::opening_trend(state, root).filter(|_| state.seeks_answers());
        if let Some(sub) = trend.filter(|sub| in_title.is_none_or(|it| it.id != sub.id)) {
            self.trend(sub.id).into_iter().for_each(|line| self.paragraph(line));
        }
        if let Some(synthesis) = state.answer(root.id).and_then(|it| it.synthesis.as_ref()) {
            self.synthesis(root, synthesis);
        } else if root.topic.form == Form::Statement {
            self.sides(&state.findings(root));
        }
        self.sentences(&prose.answer);
        self.text_blocks(&prose.details);
        let is_fact = |it: &&Answer| matches!(it.kind, AnswerKind::Span | AnswerKind::Amount);
        state.answer(root.id).filter(is_fact).into_iter().for_each(|it| self.evidence(root, it));
    }

    /// Who is on each side.
    fn sides(&mut self, findings: &[&'a Claim]) {
        let mut line = Line::new();
        for (stance, label) in
            [(Stance::Support, "Supports:"), (Stance::Contradiction, "Contradicts:")]
        {
            let side = Vec::from_iter(findings.iter().copied().filter(|it| it.stance == stance));
            let ids = Vec::from_iter(self.state.one_per_origin(&side).iter().map(|it| it.id));
            if !ids.is_empty() {
                line = line.strong(label).then(self.cites(&ids)).text(". ");
            }
        }
        self.paragraph(line);
    }

    pub fn written_sections(&mut self, prose: &'a Prose) {
        for section in &prose.sections {
            self.heading(2, &section.heading);
            self.text_blocks(&section.blocks);
        }
        self.set_apart(prose);
    }

    fn cited_by(&self, prose: &Prose) -> Vec<&'a Claim> {
        let ids = BTreeSet::from_iter(prose.sentences().flat_map(|sentence| &sentence.claims));
        ids.into_iter().filter_map(|&id| self.state.claim(id)).collect()
    }

    /// Each side of a subquestion that the text passes over is quoted all the same.
    pub fn passed_over(&mut self, prose: &Prose) {
        let (state, cited) = (self.state, self.cited_by(prose));
        let is_cited = |it: &Claim| cited.iter().any(|claim| claim.source == it.source);
        let mut has_heading = false;
        for (sub, branch) in state.searched() {
            // Its studies were weighed, and a quote that was not counted is on no side.
            let weighed = state.answer(sub.id).and_then(|it| it.synthesis.as_ref());
            if let Some(synthesis) = weighed {
                if sub.id != SubId::ROOT && !prose.answer.is_empty() {
                    self.heading(2, &sub.topic.text);
                    self.synthesis(sub, synthesis);
                }
                continue;
            }
            for (stance, word) in [(Stance::Contradiction, "Against"), (Stance::Support, "On")] {
                let mut side = state.claims_of(branch);
                side.retain(|claim| claim.stance == stance && claim.serves.is_none());
                let is_told = stance == Stance::Support && side.iter().any(|it| is_cited(it));
                let is_told = is_told || stance == Stance::Support && self.is_short;
                side.retain(|claim| !is_told && !is_cited(claim) && !self.was_quoted(claim));
                if side.is_empty() {
                    continue;
                }
                if !std::mem::replace(&mut has_heading, true) {
                    self.heading(2, "Evidence that the text leaves out");
                }
                let label = format!("{word}: {}", sub.topic.text);
                self.list(&label, &self.state.one_per_origin(&side), state.policy.report.quotes);
            }
        }
    }

    /// The working of what a model had calculated, where a sentence cites all its inputs and
    /// neither that nor the answer shows it.
    fn calculations(&mut self, prose: &Prose) {
        let state = self.state;
        let answer = state.answer(SubId::ROOT).and_then(|it| it.working.as_ref());
        let mut lines = Vec::new();
        for calculation in state.calculations() {
            let claims = calculation.cites().map(|it| state.claim_for(it));
            let Some(claims) = Option::<Vec<_>>::from_iter(claims) else { continue };
            let is_used =
                prose.sentences().any(|it| claims.iter().all(|id| it.claims.contains(id)));
            let mut texts = prose.sentences().map(|it| &it.text).chain(answer);
            if is_used && !texts.any(|it| it.contains(&calculation.working)) {
                lines.push(Line::new().text(calculation.statement()).then(self.cites(&claims)));
            }
        }
        if !lines.is_empty() {
            self.heading(2, "The calculations behind the text");
            self.bullets(lines);
        }
    }

    pub fn cited_quotes(&mut self, prose: &Prose) {
        self.calculations(prose);
        let mut claims = self.cited_by(prose);
        claims.sort_by_key(|it| (self.cited.iter().position(|id| **id == it.source), it.span));
        self.heading(2, "The quotes behind the text");
        let line = |claim: &'a Claim| {
            Line::new().code(claim.id.to_string()).text(" ").then(self.quote(claim))
        };
        let items = claims.into_iter().map(line).collect();
        self.bullets(items);
    }
}
