//! What has changed since the run that this one updates.

use super::blocks::{Block, Line};
use super::composer::Composer;
use inquest_common::text::count;
use inquest_core::record::*;
use inquest_document::display::range;

/// The most entries shown in one list. The JSON has them all.
const MAX_ITEMS: usize = 6;
const MAX_ROWS: usize = 20;
const MAX_ANSWER_CHARS: usize = 300;

impl<'a> Composer<'a> {
    pub fn changes(&mut self) {
        let state = self.state;
        let Some(changes) = &state.changes else { return };
        self.heading(2, format!("What changed since {}", changes.earlier_date));
        let run = changes.earlier_run.get(..state.short_id().len()).unwrap_or(&changes.earlier_run);
        let mut line = Line::new().strong(summary(changes)).text(" This updates run ").code(run);
        line = line.text(".");
        if state.usage.failed > 0 {
            let failed = count(state.usage.failed, "search");
            line = line.text(format!(" {failed} failed this time, so changes may have been missed and what is missing may still be there."));
        }
        self.paragraph(line);
        self.listed("Changed answers", &changes.answers, |_, it| {
            let [was, now] = [&it.was, &it.now].map(|words| quoted(words));
            Line::new().text(format!("{} The answer changed from {was} to {now}.", it.question))
        });
        self.changed_figures(&changes.figures);
        self.listed("New evidence", &changes.new_evidence, Self::excerpt);
        self.listed("Gone stale", &changes.gone_stale, Self::excerpt);
        self.listed("No longer found", &changes.lost, |report, it| {
            report.excerpt(&it.excerpt).text(format!(": {}.", it.reason))
        });
        for (title, gaps) in
            [("Gaps closed", &changes.gaps_closed), ("Gaps opened", &changes.gaps_opened)]
        {
            self.listed(title, gaps, |_, question| Line::new().text(question));
        }
        self.heading(2, format!("As of {}", state.start.today));
    }

    fn listed<T>(&mut self, title: &str, items: &[T], line: impl Fn(&mut Self, &T) -> Line) {
        if items.is_empty() {
            return;
        }
        self.paragraph(Line::new().strong(title));
        let mut lines = Vec::from_iter(items.iter().take(MAX_ITEMS).map(|it| line(self, it)));
        lines.extend(more(items.len(), MAX_ITEMS));
        self.bullets(lines);
    }

    /// It is not marked as quoted, since the answer below must stand by itself.
    fn excerpt(&mut self, excerpt: &Excerpt) -> Line {
        let date = excerpt.published.as_deref().unwrap_or("undated");
        let line = Line::new().text(format!("“{}” ", excerpt.quote));
        match excerpt.claim.and_then(|id| self.state.claim(id)) {
            Some(claim) => {
                let stale =
                    if self.state.stale.contains_key(&claim.source) { ", stale" } else { "" };
                line.text(format!("({date}{stale}) ")).with(self.cite_claim(claim))
            }
            None => line.text(format!("({}, {date})", excerpt.title)),
        }
    }

    fn changed_figures(&mut self, figures: &[FigureChange]) {
        if figures.is_empty() {
            return;
        }
        let row = |it: &FigureChange| {
            let of = if it.newer_period { format!("{}: ", it.was.label) } else { String::new() };
            vec![
                Line::new().text(&it.now.label),
                Line::new().text(of + &estimate(&it.was)),
                Line::new().text(estimate(&it.now)).then(self.cites(&it.claims)),
            ]
        };
        let rows = figures.iter().take(MAX_ROWS).map(row).collect();
        self.paragraph(Line::new().strong("Changed figures"));
        self.blocks.push(Block::Table(["Figure", "Was", "Now"].map(String::from).into(), rows));
        self.blocks.extend(more(figures.len(), MAX_ROWS).map(Block::Paragraph));
    }
}

fn quoted(answer: &str) -> String {
    if answer == AnswerChange::NONE {
        return answer.into();
    }
    format!("“{}”", super::gist::clipped(answer.trim_matches(['“', '”']), MAX_ANSWER_CHARS))
}

fn more(all: usize, shown: usize) -> Option<Line> {
    (all > shown).then(|| Line::new().text(format!("The JSON has {} more.", all - shown)))
}

fn estimate(it: &Estimate) -> String {
    let verdict = it.verdict.label(it.company_reported);
    format!("{} ({verdict})", range(it.low, it.high, &it.unit))
}

fn summary(changes: &Changes) -> String {
    if changes.is_empty() {
        return "Nothing has changed: this run found the same answers, evidence, figures and gaps."
            .into();
    }
    let parts = [
        (changes.answers.len(), "changed answer", ""),
        (changes.figures.len(), "changed figure", ""),
        (changes.new_evidence.len(), "new quote", ""),
        (changes.gone_stale.len(), "claim", " gone stale"),
        (changes.lost.len(), "claim", " no longer found"),
        (changes.gaps_closed.len(), "gap", " closed"),
        (changes.gaps_opened.len(), "gap", " opened"),
    ];
    let parts = parts.into_iter().filter(|it| it.0 > 0);
    Vec::from_iter(parts.map(|(number, noun, rest)| count(number, noun) + rest)).join(", ") + "."
}
