//! The tables of the peers' figures.

use super::peers::Peer;
use super::sheet::{Sheet, listed};
use super::year::{self, MARGINS, Rate, Year, amount};
use crate::companies::lookup::Figure;
use inquest_core::record::*;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// Segments that add up to within this share of revenue need no remark.
const ROUNDING: f64 = 0.002;

/// The latest calendar year that most of the peers have, if two or more do.
pub fn like_year(peers: &[Peer]) -> Option<u16> {
    let all = Vec::from_iter(peers.iter().flat_map(|it| &it.years).map(Year::calendar));
    let counted = all.iter().map(|year| (all.iter().filter(|it| *it == year).count(), *year));
    counted.filter(|it| it.0 > 1).max().map(|it| it.1)
}

/// The like year of each peer that has it, and then each one's latest if that is another.
pub fn side_by_side(sheet: &mut Sheet, peers: &[Peer]) {
    let like = like_year(peers);
    let is_like = |it: &&Year| Some(it.calendar()) == like;
    let mut shown =
        Vec::from_iter(peers.iter().filter_map(|it| Some((it, it.years.iter().find(is_like)?))));
    let months =
        BTreeSet::from_iter(shown.iter().filter_map(|it| it.1.revenue.end.as_ref()?.get(..7)));
    let latest = peers.iter().filter_map(|it| Some((it, it.years.first()?)));
    let others = Vec::from_iter(latest.filter(|it| !is_like(&it.1)));
    let notes = [
        (true, "The figures cover all of a company's business, not only this market."),
        (
            like.is_some() && !others.is_empty(),
            "The first rows are of like years; a row after them is a company's latest year.",
        ),
        (
            like.is_none() && others.len() > 1,
            "The reports have no year in common, so the rows are not like for like.",
        ),
        (months.len() > 1, "The fiscal years end in different months."),
        (
            true,
            "Growth is on the year before. Margins are gross profit, operating income and net income, each divided by revenue.",
        ),
    ];
    let notes = notes.into_iter().filter(|it| it.0).map(|it| it.1.to_string());
    shown.extend(others);
    let restated = shown.iter().filter_map(|(peer, year)| {
        let (revenue, earlier) = (&year.revenue, year.revenue.restates.as_ref()?);
        let (name, period) = (&peer.name, revenue.period);
        Some(format!("{name} restated its {period} revenue from {}.", amount(earlier)))
    });
    let note = Some(Vec::from_iter(notes.chain(restated)).join(" "));
    let title = if peers.len() > 1 { "Peers side by side" } else { "Results" };
    let table = Table { layout: Layout::Opening, note, ..table(sheet, title, &shown) };
    sheet.table(Theme::Size, table);
    for (peer, year) in shown {
        let lacking = (0..MARGINS.len()).filter(|&at| year.margin(at).is_none());
        let lacking = Vec::from_iter(lacking.map(|at| MARGINS[at].0.to_lowercase()));
        if !lacking.is_empty() {
            let (name, period) = (&peer.name, year.revenue.period);
            sheet.lacks(format!(
                "{name}'s {} for {period}: no row was found for the profit.",
                listed(&lacking)
            ));
        }
    }
}

/// Every year that is covered, and which are not.
pub fn by_year(sheet: &mut Sheet, peers: &[Peer], asked: Option<RangeInclusive<u16>>) {
    let all =
        Vec::from_iter(peers.iter().flat_map(|it| it.years.iter().map(move |year| (it, year))));
    if all.len() > peers.len() {
        let table = table(sheet, "Results by year", &all);
        sheet.table(Theme::Size, table);
    }
    let covered = BTreeSet::from_iter(all.iter().map(|it| it.1.calendar()));
    for peer in peers {
        let Some(latest) = peer.years.first() else {
            sheet.lacks(format!("{}'s revenue: none was found for these years.", peer.name));
            continue;
        };
        let ahead = i32::from(latest.revenue.period.year) - i32::from(latest.calendar());
        let own = covered.iter().filter_map(|it| u16::try_from(i32::from(*it) + ahead).ok());
        let wanted = asked.clone().map_or(Vec::from_iter(own), Vec::from_iter);
        let is_held = |year: &u16| peer.years.iter().any(|it| it.revenue.period.year == *year);
        let lacking = wanted.into_iter().filter(|it| !is_held(it));
        let lacking = Vec::from_iter(
            lacking.map(|year| Period { year, ..latest.revenue.period }.to_string()),
        );
        let flat = peer.years.iter().rev().filter(|it| it.growth().is_none());
        let flat = Vec::from_iter(flat.map(|it| it.revenue.period.to_string()));
        let text = match (listed(&lacking), listed(&flat)) {
            (years, flat) if years.is_empty() && flat.is_empty() => continue,
            (years, flat) if flat.is_empty() => format!("results for {years}"),
            (years, flat) if years.is_empty() => {
                format!("growth in {flat}, which needs the year before")
            }
            (years, flat) => format!(
                "results for {years}, and its growth in {flat}, which needs the year before"
            ),
        };
        sheet.lacks(format!("{}'s {text}: not in the annual reports that were found.", peer.name));
    }
}

fn table(sheet: &mut Sheet, title: &str, years: &[(&Peer, &Year)]) -> Table {
    let mut row = |&(peer, year): &(&Peer, &Year)| {
        let revenue = &year.revenue;
        let end = revenue.end.as_ref().map(|end| format!(", to {end}")).unwrap_or_default();
        let mut cells = vec![figure(sheet, peer, revenue), rate(sheet, peer, year.growth(), true)];
        cells.extend((0..MARGINS.len()).map(|at| rate(sheet, peer, year.margin(at), false)));
        Row { name: format!("{} ({}{end})", peer.name, revenue.period), cells }
    };
    let rows = years.iter().map(&mut row).collect();
    let columns =
        ["Company and year", "Revenue", "Growth"].into_iter().chain(MARGINS.map(|it| it.0));
    Table::new(title, columns, rows)
}

fn figure(sheet: &mut Sheet, peer: &Peer, figure: &Figure) -> Vec<CellItem> {
    sheet.value(Theme::Size, &amount(figure), &[peer.spot_of(figure)])
}

fn rate(sheet: &mut Sheet, peer: &Peer, rate: Option<Rate>, is_change: bool) -> Vec<CellItem> {
    let Some(Rate { percent, inputs }) = rate else { return Vec::new() };
    let text = if is_change { format!("{percent:+.1}%") } else { format!("{percent:.1}%") };
    sheet.value(Theme::Size, &text, &inputs.map(|it| peer.spot_of(it)))
}

pub fn segments(sheet: &mut Sheet, peer: &Peer) {
    let Some(whole) = peer.years.first().map(|it| &it.revenue) else { return };
    if peer.segments.is_empty() {
        return sheet
            .lacks(format!("{}'s revenue by segment: no such table was found.", peer.name));
    }
    let row = |(now, before): &(Figure, Option<Figure>)| Row {
        name: peer.segment_name(now),
        cells: vec![
            figure(sheet, peer, now),
            rate(sheet, peer, before.as_ref().and_then(|it| year::growth(now, it)), true),
            rate(sheet, peer, year::share(now, whole), false),
        ],
    };
    let rows = peer.segments.iter().map(row).collect();
    let sum: f64 = peer.segments.iter().map(|it| it.0.value).sum();
    let note = ((sum - whole.value).abs() > ROUNDING * whole.value).then(|| {
        let sum = amount(&Figure { value: sum, ..whole.clone() });
        format!("These add up to {sum}, against {} for the company. Sales between segments and corporate items are the usual difference.", amount(whole))
    });
    let title = format!("{}'s segments, {}", peer.name, whole.period);
    let table = Table::new(&title, ["Segment", "Revenue", "Growth", "Share of revenue"], rows);
    sheet.table(Theme::Size, Table { note, ..table });
}
