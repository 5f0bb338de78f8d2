//! A market brief's first page: its findings, the peers' figures, and how far to trust them.

use crate::blocks::Line;
use crate::composer::Composer;
use crate::tables::is_filed;
use inquest_common::text::count;
use inquest_core::record::*;
use std::collections::HashSet;

const OPENING_FIGURES: usize = 3;
const LEADERS: usize = 4;
const WARNINGS: usize = 4;

pub fn theme(sub: &Subquestion) -> Option<Theme> {
    sub.topic.market.as_ref()?.theme
}

impl<'a> Composer<'a> {
    pub(super) fn summary(&mut self, prose: Option<&'a Prose>) {
        let state = self.state;
        self.heading(2, "Summary");
        if let Some(prose) = prose {
            self.sentences(&prose.answer);
            self.text_blocks(&prose.details);
        }
        if !state.has_direct_evidence() {
            self.paragraph(Line::new().strong("No direct evidence was found."));
        }
        let finding = |it: &Item| Line::new().text(&it.text).then(self.cites(&it.claims));
        // A quote that the model's opening has just retold would be said twice.
        let told = Vec::from_iter(
            prose
                .iter()
                .flat_map(|it| &it.answer)
                .filter(|it| it.kind == SentenceKind::Fact)
                .flat_map(|it| &it.claims),
        );
        let is_told =
            |it: &Item| it.text.contains('“') && it.claims.iter().all(|id| told.contains(&id));
        let findings =
            state.digest.findings.iter().filter(|it| !is_told(it)).map(finding).collect();
        self.bullets(findings);
        let sizes = state.searched().filter(|(sub, _)| theme(sub) == Some(Theme::Size));
        let sizes = Vec::from_iter(sizes.map(|(sub, _)| sub));
        match sizes
            .iter()
            .filter(|it| it.topic.form == Form::Trend)
            .find_map(|it| self.trend(it.id))
        {
            Some(trend) => self.paragraph(trend),
            None => {
                self.key_figures(&Vec::from_iter(sizes.iter().map(|it| it.id)), OPENING_FIGURES)
            }
        }
        self.leaders();
        if prose.is_none() {
            self.highlights();
        }
        for table in state.tables.iter().filter(|it| it.layout == Layout::Opening) {
            self.brief_table(table);
        }
        self.warnings();
        let mut direct = state.standing_claims();
        direct.retain(|it| it.stance.is_direct());
        let is_cut = matches!(state.stopped_by(), Some(Rule::BLOCKED | Rule::BUDGET | Rule::HUMAN));
        if is_cut
            || state.digest.findings.is_empty()
            || !direct.iter().all(|it| is_filed(state, it))
        {
            return self.trust();
        }
        self.trust_in_filings(&direct);
    }

    /// Counting origins says nothing of a company's own figures.
    fn trust_in_filings(&mut self, claims: &[&Claim]) {
        let state = self.state;
        let age = match claims.iter().filter(|it| state.stale.contains_key(&it.source)).count() {
            0 => String::new(),
            stale => {
                let which = if stale == claims.len() { "All" } else { "Some" };
                let months = count(state.policy.fresh.stale_months as usize, "month");
                format!(
                    " {which} of it was filed more than {months} ago, so look for newer reports."
                )
            }
        };
        let line = Line::new().strong("How far to trust this: it is the companies' own account.");
        let rest = match state.policy.has_model() {
            true => " Word rules and a language model sorted the quotes, and can be wrong.",
            false => " Word rules sorted the quotes and can be wrong.",
        };
        self.paragraph(line.text(format!(" No outside source confirms it.{age}{rest}")));
        self.warnings_of_run();
    }

    /// The competitors that have a figure for their share.
    fn leaders(&mut self) {
        let tables =
            self.state.tables.iter().filter(|it| it.columns.get(1).is_some_and(|it| it == "Share"));
        let shares =
            tables.flat_map(|it| &it.rows).filter_map(|row| Some((&row.name, row.cells.first()?)));
        let shares = shares.filter(|(_, items)| items.iter().any(|it| it.value.is_some()));
        let items = Vec::from_iter(
            shares
                .take(LEADERS)
                .map(|(name, items)| Line::new().text(format!("{name}: ")).then(self.cell(items))),
        );
        if !items.is_empty() {
            self.paragraph(Line::new().strong("Market shares"));
            self.bullets(items);
        }
    }

    /// The first quote that is not stale in the tables of buyers and of trends.
    fn highlights(&mut self) {
        let state = self.state;
        let tables = state.tables.iter().filter(|it| ["Buyers", "Trends"].contains(&&*it.title));
        let first = |table: &'a Table| {
            let items = table.rows.iter().flat_map(|row| row.cells.iter().flatten());
            let mut claims = items.filter_map(|item| state.claim(item.claim));
            Some((&table.title, claims.find(|it| !state.stale.contains_key(&it.source))?))
        };
        let line = |(title, claim): (&String, _)| {
            Line::new().text(format!("{title}: ")).then(self.marked_quote(claim))
        };
        let items = Vec::from_iter(tables.filter_map(first).map(line));
        if !items.is_empty() {
            self.paragraph(Line::new().strong("From the other parts"));
            self.bullets(items);
        }
    }

    /// What the fact check found that a reader should know before repeating a figure.
    fn warnings(&mut self) {
        let check = &self.state.fact_check;
        let material = Vec::from_iter(check.checks.iter().filter(|it| it.material));
        if material.is_empty() {
            return;
        }
        let verdicts = Vec::from_iter(material.iter().map(|it| it.verdict_label()));
        let tally = ["triangulated", "company-reported", "unconfirmed", "conflicting"]
            .map(|word| (verdicts.iter().filter(|it| it.starts_with(word)).count(), word));
        let tally =
            tally.iter().filter(|it| it.0 > 0).map(|(number, word)| format!("{number} {word}"));
        let tally = format!(
            " Of {}: {}.",
            count(material.len(), "figure"),
            Vec::from_iter(tally).join(", ")
        );
        self.paragraph(Line::new().strong("Before you repeat a figure.").text(tally));
        let named = |lead: &str, test: &dyn Fn(&Verification) -> bool| {
            let mut seen = HashSet::new();
            let labels = material.iter().filter(|it| test(it)).map(|it| &*it.label);
            let labels = Vec::from_iter(labels.filter(|it| seen.insert(*it)));
            let more = if labels.len() > WARNINGS { "; and others" } else { "" };
            let listed = labels[..labels.len().min(WARNINGS)].join("; ");
            (!labels.is_empty()).then(|| Line::new().text(format!("{lead}: {listed}{more}.")))
        };
        let disputed = named("Sources disagree on", &|it| it.verdict == Confirmation::Conflicting);
        // The early points of a trend that was asked for are old by their nature.
        let trends = self.state.searched().filter(|(sub, _)| sub.topic.form == Form::Trend);
        let series = trends.flat_map(|(sub, _)| self.state.series_of(sub.id));
        let early = series.flat_map(|it| it.points.iter().rev().skip(1));
        let early = HashSet::<_>::from_iter(
            early.filter_map(|it| self.state.claim(it.claim)).map(|it| &it.source),
        );
        let is_early =
            |id: &ClaimId| self.state.claim(*id).is_some_and(|it| early.contains(&it.source));
        let stale =
            named("Only stale sources give", &|it| it.stale && !it.claims.iter().any(is_early));
        let mut formulas = HashSet::new();
        let flagged = check
            .calculations
            .iter()
            .filter(|it| it.flag.is_some() && formulas.insert(&it.formula));
        let flagged = flagged.take(WARNINGS).map(|it| self.calculation(it));
        let items = disputed.into_iter().chain(stale).chain(flagged).collect();
        self.bullets(items);
    }
}
