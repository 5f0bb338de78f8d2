//! A market brief: a first screen, a section for each part of the request, and what to do.

use super::search;
use super::wording::Wording;
use crate::blocks::{Block, Line};
use crate::composer::Composer;
use crate::phrases::verb;
use crate::prose::written;
use inquest_common::text::count;
use inquest_core::record::*;
use inquest_core::state::Chapter;
use std::collections::HashSet;

const OPENING_FIGURES: usize = 3;
const SIZE_FIGURES: usize = 10;
const LEADERS: usize = 4;
const WARNINGS: usize = 4;

pub const WORDING: Wording = Wording { title, body: |report| report.brief(), ..search::WORDING };

fn title(report: &mut Composer) {
    let state = report.state;
    let market = state.market_scope().map_or("", |scope| &scope.market);
    report.heading(1, format!("Market brief: the {market} market"));
    report.paragraph(Line::new().text("The request: ").text(&state.start.question));
}

fn theme(sub: &Subquestion) -> Option<Theme> {
    sub.topic.market.as_ref()?.theme
}

impl<'a> Composer<'a> {
    fn brief(&mut self) {
        let prose = written(self.state);
        let section = |heading: &str| prose?.sections.iter().find(|it| it.heading == heading);
        self.summary(prose);
        for Chapter { heading, subquestion: sub } in self.state.chapters() {
            self.heading(2, &heading);
            self.chapter(sub, section(&heading));
        }
        self.closing(prose.is_some(), section(CLOSING));
        self.verification();
        self.arithmetic();
        self.gaps();
        self.method();
        prose.into_iter().for_each(|prose| self.cited_quotes(prose));
    }

    fn summary(&mut self, prose: Option<&'a Prose>) {
        let state = self.state;
        self.heading(2, "Summary");
        prose.into_iter().for_each(|prose| self.sentences(&prose.answer));
        if !state.has_direct_evidence() {
            self.paragraph(Line::new().strong("No direct evidence was found."));
        }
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
        self.warnings();
        self.trust();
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

    fn chapter(&mut self, sub: &'a Subquestion, text: Option<&'a Section>) {
        let state = self.state;
        text.iter().flat_map(|it| &it.paragraphs).for_each(|sentences| self.sentences(sentences));
        let mut claims = state.family_findings(sub);
        if claims.is_empty() {
            self.paragraph(Line::new().text("No direct evidence was found for this part."));
        } else if text.is_none() && theme(sub) == Some(Theme::Strategy) {
            self.paragraph(
                Line::new()
                    .text("This is the evidence that bears on a decision. It is not advice."),
            );
        }
        if sub.topic.form == Form::Trend && self.series(sub.id) {
            claims.retain(|it| it.stance == Stance::Contradiction);
        } else if theme(sub) == Some(Theme::Size) {
            self.key_figures(&[sub.id], SIZE_FIGURES);
            self.series(sub.id);
        }
        let tables =
            Vec::from_iter(state.tables.iter().filter(|it| it.subquestion == Some(sub.id)));
        let items =
            state.tables.iter().flat_map(|it| &it.rows).flat_map(|it| it.cells.iter().flatten());
        let cited =
            text.iter().flat_map(|it| it.paragraphs.iter().flatten()).flat_map(|it| &it.claims);
        let shown = items.map(|it| &it.claim).chain(cited).filter_map(|&id| state.claim(id));
        let shown = HashSet::<_>::from_iter(shown.map(|it| &it.quote));
        // The text may pass over support, but not over what speaks against it.
        claims.retain(|it| {
            !shown.contains(&it.quote) && (text.is_none() || it.stance == Stance::Contradiction)
        });
        claims.sort_by_key(|it| {
            (it.stance != Stance::Contradiction, state.stale.contains_key(&it.source))
        });
        let mut quotes = self.state.one_per_origin(&claims);
        quotes.truncate(state.policy.report.quotes);
        tables.iter().for_each(|table| self.brief_table(table));
        if !tables.is_empty() && !quotes.is_empty() {
            self.heading(3, "Also in the sources");
        }
        let quotes = quotes.into_iter().map(|claim| self.marked_quote(claim)).collect();
        self.bullets(quotes);
        if let Some(branch) =
            state.branches.get(&sub.id).filter(|_| state.family_findings(sub).is_empty())
        {
            let label = "Nearby: related, but does not settle it";
            self.list(label, &state.claims_of(branch), state.policy.report.nearby);
        }
    }

    fn closing(&mut self, is_written: bool, text: Option<&'a Section>) {
        self.heading(2, CLOSING);
        if !is_written {
            let note = "This brief is made of quotes and tables, and gives no advice. Recommendations need a language model: see ";
            return self.paragraph(Line::new().text(note).code("--model").text("."));
        }
        let sentences = text.iter().flat_map(|it| it.paragraphs.iter().flatten());
        let (advice, views): (Vec<_>, Vec<_>) =
            sentences.partition(|it| it.kind == SentenceKind::Advice);
        views.into_iter().for_each(|it| self.sentences(std::slice::from_ref(it)));
        self.heading(3, "Recommendations");
        let passed = advice.len();
        if passed > 0 {
            let items = advice.into_iter().map(|it| self.sentence(it)).collect();
            self.blocks.push(Block::Numbered(items));
        }
        if passed < RECOMMENDATIONS {
            self.paragraph(Line::new().text(format!(
                "{RECOMMENDATIONS} recommendations were asked for, and {passed} {} given and passed the checks.",
                verb(passed, "was", "were")
            )));
        }
    }
}
