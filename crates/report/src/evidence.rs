//! What an answer rests on, laid out by its kind, and what else a reader must weigh.

use super::answer::is_quoted;
use super::blocks::{Block, Line};
use super::composer::Composer;
use super::quotes::{Highlight, row};
use inquest_common::text::one_line;
use inquest_core::record::*;

impl<'a> Composer<'a> {
    pub fn evidence(&mut self, sub: &'a Subquestion, answer: &'a Answer) {
        let is_comparison = !is_quoted(answer)
            && answer.items.len() > 1
            && answer.items.iter().all(|item| item.label.is_some());
        if is_comparison {
            self.comparison(sub, answer);
        } else if is_quoted(answer) {
            self.entries(answer);
        }
        let is_listed = |id: &ClaimId| {
            is_quoted(answer) && answer.items.iter().any(|item| item.claims.contains(id))
        };
        let has_sides =
            answer.kind == AnswerKind::Verdict && !is_comparison && answer.statement.is_none();
        for claim in self.claims(answer.claims.iter().filter(|id| !is_listed(id))) {
            let side =
                answer.items.iter().find(|it| is_comparison && it.claims.contains(&claim.id));
            let highlight = match (side, answer.kind) {
                (Some(side), _) => Highlight::of(claim, Some(&side.text), None),
                (None, AnswerKind::Span | AnswerKind::Amount) => {
                    Highlight::of(claim, Some(&answer.text), answer.value)
                }
                (None, _) => Highlight::of(claim, None, None),
            };
            self.with_steps(claim, has_sides, &highlight);
        }
    }

    /// A claim, after the hops that led to it and before the figures behind it.
    pub fn with_steps(&mut self, claim: &'a Claim, has_sides: bool, highlight: &Highlight) {
        let plain = Highlight::default();
        for step in self.serving(Serves::LeadsTo(claim.id)).into_iter().rev() {
            if !self.was_quoted(step) {
                self.block_quote("", step, &plain);
            }
        }
        let label = match claim.stance {
            _ if !has_sides || claim.serves.is_some() => "",
            Stance::Support => "Supports:",
            Stance::Contradiction => "Contradicts:",
            Stance::Nearby => "",
        };
        if !self.was_quoted(claim) {
            self.block_quote(label, claim, highlight);
        }
        for figures in self.serving(Serves::FiguresOf(claim.id)) {
            if !self.was_quoted(figures) {
                self.block_quote("Its figures:", figures, &plain);
            }
        }
    }

    fn comparison(&mut self, sub: &Subquestion, answer: &'a Answer) {
        let side = |item: &'a Item| {
            let name = item.label.as_deref().unwrap_or_default();
            let line = if name == answer.text { Line::strong } else { Line::text };
            vec![
                line(Line::new(), name),
                line(Line::new(), &item.text).then(self.cites(&item.claims)),
            ]
        };
        let rows = answer.items.iter().map(side).collect();
        let is_list =
            sub.topic.question.as_ref().is_some_and(|it| it.operation == Operation::LookUp);
        let head = match answer.statement {
            Some(_) => ["Figure", "Value"],
            None => [if is_list { "For" } else { "Compared" }, "Found"],
        };
        self.blocks.push(Block::Table(head.map(String::from).into(), rows));
    }

    /// The entries of a list or a summary, under the names of their groups.
    fn entries(&mut self, answer: &'a Answer) {
        for group in answer.items.chunk_by(|a, b| a.label == b.label) {
            if let Some(label) = &group[0].label {
                self.paragraph(Line::new().strong(label));
            }
            let mut lines = Vec::new();
            for item in group {
                let claims = self.claims(&item.claims);
                let is_sentence = |it: &&Claim| one_line(&it.quote) == one_line(&item.text);
                let is_row = |it: &&Claim| row(self.state, it, &Highlight::default()).is_some();
                if answer.kind == AnswerKind::Summary || claims.iter().any(is_row) {
                    self.bullets(std::mem::take(&mut lines));
                    for claim in claims {
                        self.with_steps(claim, false, &Highlight::of(claim, None, None));
                    }
                } else {
                    // A phrase leaves the rest of its sentence unquoted.
                    let whole = claims.iter().copied().filter(is_sentence);
                    whole.for_each(|claim| self.mark_quoted(claim));
                    let is_stale =
                        claims.iter().all(|it| self.state.stale.contains_key(&it.source));
                    let line =
                        Line::new().text(&item.text).text(if is_stale { " (stale)" } else { "" });
                    lines.push(line.then(self.cites(&item.claims)));
                }
            }
            self.bullets(lines);
        }
    }

    /// In a report with no sections: the findings that its answer does not cite, if they could
    /// change a reader's mind.
    pub fn other_evidence(&mut self, sub: &'a Subquestion) {
        let state = self.state;
        let Some(branch) = state.branches.get(&sub.id) else { return };
        let answer = state.answer(sub.id);
        let cited = self.claims(answer.iter().flat_map(|it| &it.claims));
        let mut others = state.findings(sub);
        others.retain(|it| !self.was_quoted(it) && !cited.iter().any(|own| own.id == it.id));
        state.closest_first(sub, &mut others);
        let is_new_origin = |it: &Claim| {
            !cited
                .iter()
                .any(|own| state.origin_of(own) == state.origin_of(it) && own.stance == it.stance)
        };
        let (mut support, against): (Vec<_>, Vec<_>) = others
            .into_iter()
            .filter(|it| is_new_origin(it))
            .partition(|it| it.stance == Stance::Support);
        let label = match answer.map(|it| it.kind) {
            Some(AnswerKind::Verdict) if sub.topic.form == Form::Statement => "Support",
            Some(AnswerKind::Span | AnswerKind::Amount) => {
                let is_given = |it: &Claim| cited.iter().any(|own| own.value == it.value);
                support.retain(|it| it.value.is_some() && !is_given(it));
                "Other figures in the sources"
            }
            Some(AnswerKind::Summary) => "Also in the sources",
            _ => {
                support.clear();
                ""
            }
        };
        let most = state.policy.report.quotes;
        self.list("Contradiction", &state.one_per_origin(&against), most);
        self.list(label, &state.one_per_origin(&support), most);
        self.copies(branch);
    }

    /// What the policy's own angles on a broad question found, if anything.
    pub fn angles(&mut self) {
        let state = self.state;
        for sub in super::composer::perspectives(state) {
            let mut claims = state.findings(sub);
            claims.retain(|claim| !self.was_quoted(claim));
            self.list(&sub.topic.text, &claims, state.policy.report.quotes);
        }
    }

    /// The sources that were quoted and count for less or nothing, unless they are cited above.
    pub fn not_counted(&mut self) {
        let state = self.state;
        let retracted = state.claims.iter().filter(|it| state.is_retracted(&it.source));
        let mut stale = state.standing_claims();
        stale.retain(|it| it.stance.is_direct() && state.stale.contains_key(&it.source));
        for (why, mut claims) in [("retracted", Vec::from_iter(retracted)), ("stale", stale)] {
            claims.retain(|it| !self.cited.contains(&&it.source));
            if !claims.is_empty() {
                let ids = Vec::from_iter(claims.iter().map(|it| it.id));
                let line = Line::new().strong(format!("Not counted, because {why}:"));
                let line = line.then(self.cites(&ids)).text(".");
                self.paragraph(line);
            }
        }
    }
}
