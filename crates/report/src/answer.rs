//! The first screen: the answer as the heading, how sure it is, and then each part's.

use super::blocks::{Block, Line};
use super::composer::{Composer, is_laid_out, perspectives};
use super::phrases::{confidence, sentence};
use super::prose::written;
use super::quotes::Highlight;
use inquest_core::record::*;
use inquest_core::state::{Conclusion, State};

/// A longer text does not fit a heading.
const TITLE_BYTES: usize = 300;
const KEY_FIGURES: usize = 3;

fn fits(text: &str) -> bool {
    text.len() <= TITLE_BYTES && !text.contains('\n')
}

/// The subquestion whose change over time opens the report, whatever else is asked.
pub fn opening_trend<'a>(state: &'a State, root: &'a Subquestion) -> Option<&'a Subquestion> {
    let parts = state.headline_parts(root);
    let first = parts.first().filter(|_| root.topic.role == Role::Heading).map_or(root, |it| it);
    (first.topic.form == Form::Trend && state.change(first).is_some()).then_some(first)
}

/// Whether an answer is the sources' own words, which its quotes give in full.
pub fn is_quoted(answer: &Answer) -> bool {
    matches!(answer.kind, AnswerKind::List | AnswerKind::Summary) && answer.statement.is_none()
}

/// The stance of the claims that speak against a plain yes or no.
fn opposing(answer: &Answer) -> Option<Stance> {
    match (answer.kind, &*answer.text) {
        (AnswerKind::Verdict, "yes") if answer.items.is_empty() => Some(Stance::Contradiction),
        (AnswerKind::Verdict, "no") if answer.items.is_empty() => Some(Stance::Support),
        _ => None,
    }
}

impl<'a> Composer<'a> {
    /// A source that was outweighed is not cited for the answer.
    pub fn cites_for(&mut self, answer: &Answer) -> Line {
        // The table that follows cites each of several studies.
        if let Some(synthesis) = &answer.synthesis {
            let [study] = &synthesis.studies[..] else { return Line::new() };
            return self.cites(&study.claims);
        }
        let mut claims = self.claims(&answer.claims);
        if claims.iter().any(|it| Some(it.stance) != opposing(answer)) {
            claims.retain(|it| Some(it.stance) != opposing(answer));
        }
        self.cites(&Vec::from_iter(claims.iter().map(|it| it.id)))
    }

    /// Names the sources that speak against a yes or a no, whether or not they were weighed.
    fn dissent(&mut self, sub: &Subquestion, answer: &Answer) -> Line {
        let (against, agreeing): (Vec<_>, Vec<_>) = self
            .state
            .findings(sub)
            .into_iter()
            .partition(|it| Some(it.stance) == opposing(answer));
        let others = against.iter().filter(|it| agreeing.iter().any(|own| own.source != it.source));
        let others = Vec::from_iter(others.map(|it| it.id));
        if others.is_empty() || answer.synthesis.is_some() || sub.topic.form != Form::Statement {
            return Line::new();
        }
        let line = Line::new().text(" ").strong("But the sources disagree:").text(" see");
        line.then(self.cites(&others)).text(".")
    }

    pub fn title(&mut self) {
        let state = self.state;
        let question = state.start.asked();
        let root = state.graph.get(SubId::ROOT).filter(|_| state.seeks_answers());
        let (heading, is_asked) = match root.and_then(|root| self.headline(root)) {
            Some(heading) => (heading, false),
            None => {
                let is_missing = root.is_some_and(|it| !state.is_answered(it));
                let lead = if is_missing && written(state).is_none() { "Not found: " } else { "" };
                let first_line = question.lines().next().unwrap_or_default();
                let cut = &first_line[..first_line.floor_char_boundary(TITLE_BYTES)];
                let title = if question.len() <= TITLE_BYTES { question } else { cut };
                (Line::new().text(lead).text(title), title == question)
            }
        };
        self.blocks.push(Block::Title(heading));
        if !is_asked {
            self.paragraph(Line::new().text("Asked: ").text(&state.start.question));
        }
        let Some(root) = root else { return };
        let line = match opening_trend(state, root) {
            Some(sub) => self.trend_details(sub.id),
            None => self.certainty(root),
        };
        let line = line.then(super::understood::line(state));
        let quotes_follow = is_asked
            && written(state).is_none()
            && state.changes.is_none()
            && !is_laid_out(state, root.id);
        self.paragraph(match state.answer(root.id).filter(|it| quotes_follow && is_quoted(it)) {
            Some(_) => line.text(" The answer, in the sources' own words:"),
            None => line,
        });
    }

    /// What the run came to, if that fits a heading.
    fn headline(&mut self, root: &'a Subquestion) -> Option<Line> {
        let state = self.state;
        if let Some(change) = opening_trend(state, root).and_then(|sub| state.change(sub)) {
            return Some(Line::new().text(change.text).then(self.cites(&change.claims)));
        }
        let conclusion = state.summary(root).conclusion;
        let text = conclusion.to_string();
        match (conclusion, state.answer(root.id)) {
            (Conclusion::NotFound, _) => None,
            (
                Conclusion::Given { is_sure, .. },
                Some(answer @ Answer { statement: Some(said), .. }),
            ) => {
                let line = match said.split_once(": ").filter(|_| answer.synthesis.is_some()) {
                    _ if is_sure => Line::new().text(said),
                    Some((verdict, why)) => {
                        Line::new().text(format!("Probably {}: {why}", verdict.to_lowercase()))
                    }
                    None => Line::new().text("Probably: ").text(said),
                };
                fits(said).then(|| match answer.synthesis {
                    Some(_) => line.then(self.cites_for(answer)),
                    None => line.then(self.cites(&answer.claims)),
                })
            }
            (_, Some(Answer { survey: Some(_), synthesis: None, .. })) => None,
            (Conclusion::Given { .. }, Some(answer)) if answer.kind == AnswerKind::Summary => {
                // One sentence cannot stand for a survey, or for the text of a model.
                let explains = root
                    .topic
                    .question
                    .as_ref()
                    .is_some_and(|it| it.operation == Operation::Explain);
                let is_one = state.one_per_origin(&self.claims(&answer.claims)).len() == 1
                    && perspectives(state).next().is_none();
                let claim = state.claim(*answer.claims.first()?);
                let is_plain = self.is_short && written(state).is_none();
                let claim = claim.filter(|_| is_plain && (explains || is_one))?;
                let is_row = super::quotes::row(state, claim, &Highlight::default()).is_some();
                (fits(&claim.quote) && !is_row).then(|| {
                    self.in_title = Some(claim.id);
                    Line::new().text(format!("“{}”", claim.quote)).then(self.cites(&[claim.id]))
                })
            }
            (Conclusion::Given { .. }, Some(answer)) => {
                fits(&text).then(|| Line::new().text(text).then(self.cites_for(answer)))
            }
            _ => Some(Line::new().text(text)),
        }
    }

    /// How sure the answer is and how it was worked out, or what is missing.
    fn certainty(&mut self, sub: &'a Subquestion) -> Line {
        let state = self.state;
        let answer = match (state.summary(sub).conclusion, state.answer(sub.id)) {
            (Conclusion::Given { .. }, Some(answer)) => answer,
            (Conclusion::NotFound, _) => return self.missing(sub),
            _ => return Line::new(),
        };
        if let Some(survey) = answer.survey.as_ref().filter(|_| answer.synthesis.is_none()) {
            return if written(state).is_some() { Line::new() } else { self.survey_scope(survey) };
        }
        let (line, figure) = (Line::new(), confidence(answer.confidence));
        let line = match answer.is_sure() {
            true => line.strong("Sure").text(format!(" (confidence {figure}).")),
            // A part's answer has just said "probably", on the same line.
            false if sub.id != SubId::ROOT && !is_quoted(answer) => {
                line.text(format!("Confidence {figure}."))
            }
            false => line.strong("Probably").text(format!(" (confidence {figure}).")),
        };
        let line = line.then(self.dissent(sub, answer));
        let line = match &answer.working {
            Some(working) if working.starts_with(char::is_lowercase) => {
                line.text(" Working: ").text(sentence(working))
            }
            Some(working) => line.text(" ").text(sentence(working)),
            None => line,
        };
        match state.origins_of(answer) {
            0 if self
                .claims(&answer.claims)
                .iter()
                .any(|it| state.stale.contains_key(&it.source)) =>
            {
                line.text(" ").strong("All the evidence for it is stale.")
            }
            _ => line,
        }
    }

    /// What follows the heading: the quotes behind the answer, and the answers of the parts.
    pub fn answer(&mut self) {
        let state = self.state;
        let Some(root) = state.graph.get(SubId::ROOT) else { return };
        match opening_trend(state, root) {
            Some(first) => {
                if !state.seeks_answers() {
                    self.trend(first.id).into_iter().for_each(|line| self.paragraph(line));
                }
                let others = state.headline_parts(root).into_iter().filter(|it| it.id != first.id);
                others.for_each(|part| self.part(part));
            }
            None => {
                if !state.seeks_answers() {
                    let conclusion = state.summary(root).conclusion;
                    self.paragraph(Line::new().strong(format!("{conclusion}.")));
                }
                self.grounds(root);
            }
        }
    }

    fn part(&mut self, part: &'a Subquestion) {
        let state = self.state;
        let line = Line::new().strong(sentence(&part.topic.text)).text(" ");
        let trend = (part.topic.form == Form::Trend).then(|| self.trend(part.id)).flatten();
        if let Some(trend) = trend.or_else(|| self.why(part)) {
            return self.paragraph(line.then(trend));
        }
        let line = match (state.summary(part).conclusion, state.answer(part.id)) {
            (Conclusion::Given { .. }, Some(answer)) if is_quoted(answer) => line,
            (given @ Conclusion::Given { .. }, Some(answer)) => {
                let text = given.to_string();
                let end = if text.ends_with('.') { " " } else { ". " };
                line.text(text).then(self.cites_for(answer)).text(end)
            }
            (conclusion, _) => line.text(format!("{conclusion}. ")),
        };
        let asked = part.topic.pico().filter(|_| is_laid_out(state, part.id));
        let asked = asked.map(|it| format!(" Understood as: {}.", super::studies::pico(it)));
        let line = line.then(self.certainty(part)).text(asked.unwrap_or_default());
        self.paragraph(line);
        self.grounds(part);
    }

    fn grounds(&mut self, sub: &'a Subquestion) {
        let state = self.state;
        let answer = state.answer(sub.id);
        if let Some(answer) = answer.filter(|_| is_laid_out(state, sub.id)) {
            answer.synthesis.iter().for_each(|it| self.synthesis(sub, it));
            return answer.survey.iter().for_each(|it| self.survey(it));
        }
        if sub.topic.form == Form::Fact && (answer.is_some() || !state.seeks_answers()) {
            self.key_figures(&[sub.id], KEY_FIGURES);
        }
        let mut parts = state.headline_parts(sub);
        match answer {
            _ if sub.topic.role == Role::Heading => {}
            Some(answer) => {
                self.evidence(sub, answer);
                // The answer's own entries have shown the sides.
                parts.retain(|it| it.topic.role != Role::Side || answer.items.is_empty());
            }
            // The sides show what was found of a comparison, and what was not.
            None if state.seeks_answers() && parts.iter().any(|it| it.topic.role == Role::Side) => {
            }
            None => self.closest(sub),
        }
        parts.into_iter().for_each(|part| self.part(part));
        if self.is_short && answer.is_none_or(|it| it.statement.is_none()) {
            self.other_evidence(sub);
        }
    }
}
