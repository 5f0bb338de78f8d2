//! A market brief: a first screen, a section for each part of the request, and what to do.

use super::brief_summary::theme;
use super::search;
use super::wording::Wording;
use crate::blocks::{Block, Line, Page};
use crate::composer::Composer;
use crate::phrases::verb;
use crate::prose::written;
use crate::tables::is_filed;
use inquest_core::record::*;
use inquest_core::state::Chapter;
use std::collections::HashSet;

const SIZE_FIGURES: usize = 10;

pub const WORDING: Wording = Wording { title, body: |report| report.brief(), ..search::WORDING };

fn title(report: &mut Composer) {
    let state = report.state;
    let market = state.market_scope().map_or("", |scope| &scope.market);
    report.heading(1, format!("Market brief: the {market} market"));
    report.paragraph(Line::new().text("The request: ").text(&state.start.question));
}

impl<'a> Composer<'a> {
    fn brief(&mut self) {
        let prose = written(self.state);
        let section = |heading: &str| prose?.sections.iter().find(|it| it.heading == heading);
        self.summary(prose);
        let (mut empty, mut retold) = (Vec::new(), Vec::new());
        for Chapter { heading, subquestion: sub } in self.state.chapters() {
            let start = self.blocks.len();
            retold.extend(self.chapter(sub, section(&heading)));
            match self.blocks.len() > start {
                true => self.blocks.insert(start, Block::Heading(2, heading)),
                false => empty.push(sub),
            }
        }
        self.closing(prose.is_some(), section(CLOSING));
        prose.into_iter().for_each(|prose| self.set_apart(prose));
        self.verification();
        self.arithmetic();
        self.what_is_missing(&empty);
        self.method();
        self.as_stated(&retold);
        prose.into_iter().for_each(|prose| self.cited_quotes(prose));
    }

    /// All that the brief lacks, in one place. `empty` are the parts that have no section.
    fn what_is_missing(&mut self, empty: &[&Subquestion]) {
        let state = self.state;
        let mut items = Vec::from_iter(state.digest.missing.iter().map(|it| Line::new().text(it)));
        // A company's report settles what it says of itself, with however few origins.
        if state.digest.findings.is_empty() {
            items.extend(crate::gaps::lines(state));
        } else {
            let unlisted = empty.iter().filter(|it| theme(it).is_none());
            let line =
                |it: &&Subquestion| format!("{}: no direct evidence was found.", it.topic.text);
            items.extend(unlisted.map(|it| Line::new().text(line(it))));
        }
        if !items.is_empty() {
            self.heading(2, "What is missing");
            self.bullets(items);
        }
    }

    fn as_stated(&mut self, tables: &[&Table]) {
        if !tables.is_empty() {
            self.heading(2, "In the companies' own words");
            tables.iter().for_each(|table| self.brief_table(table));
        }
    }

    /// Returns the lists of annual reports' quotes that its text stands in for.
    fn chapter(&mut self, sub: &'a Subquestion, text: Option<&'a Section>) -> Vec<&'a Table> {
        let state = self.state;
        text.into_iter().for_each(|it| self.text_blocks(&it.blocks));
        let mut claims = state.family_findings(sub);
        if !claims.is_empty() && text.is_none() && theme(sub) == Some(Theme::Strategy) {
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
        let is_own = |it: &&Table| it.subquestion == Some(sub.id) && it.layout != Layout::Opening;
        let is_retold = |table: &&Table| {
            let is_quote = |it: &CellItem| {
                !it.is_written && state.claim(it.claim).is_some_and(|it| is_filed(state, it))
            };
            let items = || table.rows.iter().flat_map(|it| it.cells.iter().flatten());
            let is_list = table.layout == Layout::Quotes && items().count() > 1;
            text.is_some() && is_list && items().all(is_quote)
        };
        let (retold, tables): (Vec<_>, Vec<_>) =
            state.tables.iter().filter(is_own).partition(is_retold);
        let items =
            state.tables.iter().flat_map(|it| &it.rows).flat_map(|it| it.cells.iter().flatten());
        let cited = text
            .iter()
            .flat_map(|it| &it.blocks)
            .flat_map(TextBlock::sentences)
            .flat_map(|it| &it.claims);
        let cited = cited.chain(state.digest.findings.iter().flat_map(|it| &it.claims));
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
        retold
    }

    fn closing(&mut self, is_written: bool, text: Option<&'a Section>) {
        self.heading(2, CLOSING);
        if !is_written {
            let note = "This brief is made of quotes and tables, and gives no advice. Recommendations need a language model: see ";
            let line = Line::new().text(note).command("--model", Page::Start, "the start page");
            return self.paragraph(line.text("."));
        }
        let blocks = text.into_iter().flat_map(|it| &it.blocks);
        let (paragraphs, others): (Vec<_>, Vec<_>) =
            blocks.partition(|it| matches!(it, TextBlock::Paragraph(_)));
        let sentences = paragraphs.into_iter().flat_map(TextBlock::sentences);
        let (advice, views): (Vec<_>, Vec<_>) =
            sentences.partition(|it| it.kind == SentenceKind::Advice);
        views.into_iter().for_each(|it| self.sentences(std::slice::from_ref(it)));
        others.into_iter().for_each(|it| self.text_blocks(std::slice::from_ref(it)));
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
