//! A figure over time: its opening line, its table and chart, and the reasons given.

use super::blocks::{Bar, Block, Chart, Line};
use super::composer::Composer;
use super::rivals;
use inquest_common::text::count;
use inquest_core::record::*;
use inquest_core::state::State;
use inquest_document::display::amount;
use std::collections::BTreeSet;

/// The most measures that stand side by side.
const COLUMNS: usize = 3;

fn results(series: &Series) -> Vec<&Point> {
    series.points.iter().filter(|point| !point.forecast).collect()
}

fn skipped_quarters(series: &Series) -> usize {
    let place =
        |it: &Point| Some(usize::from(it.period.year) * 4 + usize::from(it.period.quarter?));
    let places = Vec::from_iter(results(series).into_iter().filter_map(place));
    places.windows(2).map(|it| it[1].saturating_sub(it[0] + 1)).sum()
}

/// For a bare "why?" beside a question about change, the points that come with a reason.
pub fn reasons_for<'a>(state: &'a State, sub: &Subquestion) -> Vec<&'a Point> {
    let asks_why = sub.topic.text.to_lowercase().trim_matches(['?', '.']).ends_with("why");
    let parts =
        sub.part_of.filter(|_| asks_why).map(|id| state.graph.parts(id)).unwrap_or_default();
    let series = parts.iter().find_map(|part| state.series_of(part.id).next());
    series.into_iter().flat_map(results).filter(|point| point.reason.is_some()).collect()
}

impl<'a> Composer<'a> {
    /// The first and the latest of the stated reasons.
    pub fn why(&mut self, sub: &Subquestion) -> Option<Line> {
        let reasons = reasons_for(self.state, sub);
        let [first, .., last] = reasons[..] else { return None };
        let line = Line::new().text(format!(
            "The sources give a reason for {}. The first, for ",
            count(reasons.len(), "period")
        ));
        Some(line.then(self.reason(first)).text(" The latest, for ").then(self.reason(last)))
    }

    fn reason(&mut self, point: &Point) -> Line {
        let speaker = self.state.claim(point.claim).and_then(|claim| claim.place.speaker.as_ref());
        let speaker = String::from_iter(speaker.map(|name| format!(" ({name})")));
        let words = point.reason.as_deref().unwrap_or_default();
        Line::new()
            .text(format!("{}: “… {words}.”{speaker}", point.period))
            .then(self.cites(&[point.claim]))
    }

    /// The first and last values, and then the details.
    pub fn trend(&mut self, sub: SubId) -> Option<Line> {
        let change = self.state.change(self.state.graph.get(sub)?)?;
        let line = Line::new().strong(format!("{}.", change.text)).then(self.cites(&change.claims));
        Some(line.then(self.trend_details(sub)))
    }

    /// The size of the change, and the date of the latest source.
    pub fn trend_details(&self, sub: SubId) -> Line {
        let (state, mut line) = (self.state, Line::new());
        let Some(series) = state.series_of(sub).next() else { return line };
        let [first, .., last] = results(series)[..] else { return line };
        if let Some(change) = series.change.as_ref() {
            let apart = amount((last.value - first.value).abs(), &series.unit);
            let apart = if change.unit == "%" { format!("{apart}, or ") } else { String::new() };
            let size = amount(change.value.abs(), &change.unit);
            line = line
                .text(format!(" That is a change of {apart}{size} ("))
                .code(&change.formula)
                .text(").");
        }
        if let [from, .., to] = &series.years[..] {
            let [a, b] =
                [from, to].map(|it| format!("{} in {}", amount(it.value, &it.unit), it.label));
            line = line.text(format!(" Whole years sum to {a} and {b}."));
        }
        let dates = series.points.iter().filter_map(|it| {
            state.sources.get(&state.claim(it.claim)?.source)?.meta.published.as_ref()
        });
        line.text(match dates.max() {
            Some(date) => format!(" The latest source for it is dated {date}."),
            None => " The sources are undated.".into(),
        })
    }

    /// Says whether the subquestion has a series.
    pub fn series(&mut self, sub: SubId) -> bool {
        let mut left = Vec::from_iter(self.state.series_of(sub));
        if left.is_empty() || !self.charted.insert(sub) {
            return !left.is_empty();
        }
        let is_trend = self.state.graph.get(sub).is_some_and(|it| it.topic.form == Form::Trend);
        while let Some(&main) = left.first() {
            // A measure of other periods would only add rows of blanks.
            let is_beside = |other: &Series| {
                let has = |point: &&Point| other.points.iter().any(|it| it.period == point.period);
                main.points.iter().filter(has).count() * 2 >= main.points.len()
            };
            let beside = Vec::from_iter(left.extract_if(.., |it| is_beside(it)).take(COLUMNS));
            self.dated_table(&beside);
            if let skipped @ 1.. = skipped_quarters(main) {
                let quarters = count(skipped, "quarter");
                self.paragraph(
                    Line::new().text(format!("No figure was found for {quarters} in between.")),
                );
            }
            self.chart(main);
            let years = Vec::from_iter(main.years.iter().map(|year| self.calculation(year)));
            if !years.is_empty() {
                self.paragraph(Line::new().strong(format!("{}, by year", main.label)));
                self.bullets(years);
            }
            self.reasons(main);
            // A question about one thing's change is not about every other series in its quotes.
            if is_trend {
                break;
            }
        }
        true
    }

    fn dated_table(&mut self, all: &[&'a Series]) {
        let periods = BTreeSet::from_iter(all.iter().flat_map(|it| &it.points).map(|it| it.period));
        let mut rows = Vec::new();
        for period in periods {
            let cells = all.iter().map(|series| {
                match series.points.iter().find(|it| it.period == period) {
                    Some(point) => self.point(series, point),
                    None => Line::new().text("not found"),
                }
            });
            rows.push([Line::new().text(period.to_string())].into_iter().chain(cells).collect());
        }
        let head = ["Period".into()].into_iter().chain(all.iter().map(|it| it.label.clone()));
        self.blocks.push(Block::Table(head.collect(), rows));
    }

    fn point(&mut self, series: &Series, point: &Point) -> Line {
        let mut line = Line::new();
        for (at, it) in rivals::values(self.state, series, point).into_iter().enumerate() {
            let notes = match (point.forecast, it.disputed) {
                (true, true) => " (disputed forecast, not a result)",
                (true, false) => " (forecast, not a result)",
                (false, true) => " (disputed)",
                (false, false) => "",
            };
            let (before, value) = (if at == 0 { "" } else { "; " }, it.text);
            line = line.text(format!("{before}{value}{notes}")).then(self.cites(&it.claims));
        }
        line
    }

    fn chart(&mut self, series: &Series) {
        let mut bars = Vec::new();
        for point in &series.points {
            bars.extend(rivals::values(self.state, series, point).into_iter().map(|it| Bar {
                label: point.period.to_string(),
                value: it.value,
                text: it.text,
                forecast: point.forecast,
                disputed: it.disputed,
            }));
        }
        self.blocks.push(Block::Chart(Chart { title: series.label.clone(), bars }));
    }

    fn reasons(&mut self, series: &'a Series) {
        let explained =
            Vec::from_iter(results(series).into_iter().filter(|it| it.reason.is_some()));
        let items = Vec::from_iter(explained.iter().map(|point| self.reason(point)));
        for claim in Vec::from_iter(explained.iter().filter_map(|it| self.state.claim(it.claim))) {
            self.mark_quoted(claim);
        }
        if !items.is_empty() {
            self.paragraph(Line::new().strong("The stated reasons, in date order"));
            self.bullets(items);
        }
    }
}
