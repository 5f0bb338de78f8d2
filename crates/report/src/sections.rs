//! A section for each subquestion, with support, contradictions and nearby work kept apart.

use super::blocks::{Block, Line, Page};
use super::composer::{Composer, is_laid_out, perspectives};
use super::gaps::{has_sides, status};
use super::phrases::verb;
use inquest_core::record::*;
use inquest_core::state::Branch;
use std::collections::BTreeMap;

impl<'a> Composer<'a> {
    pub fn sections(&mut self) {
        self.state.searched().for_each(|(sub, branch)| self.section(sub, branch));
    }

    fn section(&mut self, sub: &'a Subquestion, branch: &'a Branch) {
        let state = self.state;
        if is_laid_out(state, sub.id) {
            return;
        }
        let is_answered = sub.topic.form != Form::Statement
            && state.series_of(sub.id).next().is_none()
            && state.is_answered(sub);
        let (mut direct, mut nearby): (Vec<_>, Vec<_>) =
            state.claims_of(branch).into_iter().partition(|claim| claim.stance.is_direct());
        // Beside a plain answer, related passages are only noise. So are those that merely
        // hold a perspective's cue.
        if is_answered || !sub.topic.cues.is_empty() {
            nearby.clear();
        }
        let has_own_point = !direct.is_empty()
            && (sub.topic.form == Form::Trend || sub.topic.role == Role::Perspective);
        // A survey's quote stands under the angle that it speaks to.
        let angles = perspectives(state).filter(|it| it.part_of == Some(sub.id));
        let theirs = Vec::from_iter(angles.flat_map(|it| state.findings(it)));
        direct.retain(|it| {
            !theirs.iter().any(|own| (&own.source, own.span) == (&it.source, it.span))
        });
        // A section that would only point to quotes above, its sides or the gaps adds nothing.
        if direct.is_empty() && has_sides(state, sub)
            || super::series::reasons_for(state, sub).len() > 1
            || !has_own_point && direct.iter().chain(&nearby).all(|claim| self.was_quoted(claim))
        {
            return self.copies(branch);
        }
        let title = if sub.id == SubId::ROOT { "The evidence" } else { &sub.topic.text };
        self.heading(2, format!("{title} ({})", status(state, sub, branch)));
        if let Some(lead) = &sub.topic.raised_by {
            let line = Line::new().text("Raised by ").with(self.cite(&lead.source));
            self.paragraph(line.text(format!(", which names {}.", lead.name)));
        }
        if sub.topic.form == Form::Trend && self.series(sub.id) {
            return;
        }
        let is_listed = |claim: &&Claim| !matches!(claim.serves, Some(Serves::FiguresOf(_)));
        direct.retain(is_listed);
        nearby.retain(is_listed);
        self.state.closest_first(sub, &mut direct);
        let (support, against): (Vec<_>, Vec<_>) =
            direct.into_iter().partition(|claim| claim.stance == Stance::Support);
        let settings = &state.policy.report;
        match sub.topic.form {
            Form::Trend if state.dispute(sub).is_some() => {
                self.list("Figures in conflict", &support, settings.quotes)
            }
            Form::Trend if state.timeline(&support).len() > 1 => self.table(&support),
            Form::Statement => self.list("Support", &support, settings.quotes),
            _ if !state.is_answered(sub) => {
                self.list("Quotes that do not settle it", &support, settings.quotes)
            }
            // Only a statement has sides.
            _ => self.list("Findings", &support, settings.quotes),
        }
        self.list("Contradiction", &against, settings.quotes);
        self.list("Nearby: related, but does not settle it", &nearby, settings.nearby);
        self.copies(branch);
    }

    /// At most `most` new quotes. Those already quoted are only cited, and do not count.
    pub fn list(&mut self, label: &str, claims: &[&'a Claim], most: usize) {
        let (mut above, mut items, mut places) = (Vec::new(), Vec::new(), most);
        let mut pointers = 0;
        for (at, &claim) in claims.iter().enumerate() {
            let is_new = !self.was_quoted(claim);
            if places == 0 || !is_new && (at >= most || at > 0 && !claim.stance.is_direct()) {
                continue;
            }
            places -= usize::from(is_new);
            let mut figures = self.serving(Serves::FiguresOf(claim.id));
            figures.retain(|it| !self.was_quoted(it));
            if !is_new && figures.is_empty() {
                above.push(claim);
                continue;
            }
            pointers += usize::from(!is_new && pointers == items.len());
            let item = self.quote(claim);
            let add = |item: Line, it| item.text(" Its figures: ").then(self.quote(it));
            items.push(figures.into_iter().fold(item, add));
        }
        above.dedup_by_key(|claim| &claim.source);
        if !above.is_empty() {
            let cite = |line: Line, claim| line.text(" ").with(self.cite_claim(claim));
            let cites = above.into_iter().fold(Line::new().text("Quoted above:"), cite);
            items.insert(pointers, cites.text("."));
        }
        if items.is_empty() {
            return;
        }
        let more = claims.iter().filter(|claim| !self.was_quoted(claim)).count();
        if more > 0 && claims[0].stance.is_direct() {
            let show =
                format!("inquest show {} --run {}", claims[0].subquestion, self.state.short_id());
            items.push(Line::new().text(format!("And {more} more: ")).command(
                show,
                Page::Sources,
                "see the sources",
            ));
        }
        self.paragraph(Line::new().strong(label));
        self.bullets(items);
    }

    fn table(&mut self, claims: &[&'a Claim]) {
        let series = self.state.timeline(claims);
        let row = |(when, claim): (String, &'a Claim)| {
            vec![
                Line::new().text(when),
                Line::new().text(claim.value.as_deref().unwrap_or_default()),
                self.quote(claim),
            ]
        };
        let rows = series.into_iter().map(row).collect::<Vec<_>>();
        self.paragraph(Line::new().strong("Findings, in date order"));
        self.blocks.push(Block::Table(
            ["Period", "Value", "What the source says"].map(String::from).into(),
            rows,
        ));
    }

    pub fn copies(&mut self, branch: &'a Branch) {
        let state = self.state;
        let mut groups: BTreeMap<&SourceId, Vec<&SourceId>> = BTreeMap::new();
        for tie in state.origins.values().filter(|tie| state.accepts(branch, &tie.source)) {
            groups.entry(&tie.to).or_default().push(&tie.source);
        }
        let claims = state.claims_of(branch);
        groups
            .retain(|first, _| claims.iter().any(|it| it.source == **first && self.was_quoted(it)));
        groups.retain(|first, _| self.tied.insert(first));
        for (first, others) in groups {
            let cite = |line: Line, source: &&'a SourceId| line.text(" ").with(self.cite(source));
            let line = others.iter().fold(Line::new().text("Counted once:"), cite);
            let line =
                line.text(format!(" {} not independent of ", verb(others.len(), "is", "are")));
            let line = line.with(self.cite(first)).text(".");
            self.paragraph(line);
        }
    }
}
