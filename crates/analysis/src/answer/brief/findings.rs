//! Words what the peers' figures come to, for a brief's first lines.

use super::peers::Peer;
use super::results::like_year;
use super::sheet::Sheet;
use super::year::{self, OPERATING, Year, amount};
use crate::companies::lookup::Figure;
use inquest_common::text::one_line;
use inquest_core::record::{Span, Theme};

/// With more peers than this, the table says it better than a line for each.
const LINES: usize = 3;
/// The first page has no room for a longer quote.
const QUOTED_BYTES: usize = 330;

/// A peer's own words.
pub fn quote(sheet: &mut Sheet, theme: Theme, lead: &str, peer: &Peer, spans: &[Span]) {
    let said = spans.iter().map(|it| format!("“{}”", one_line(it.of(&peer.report().text))));
    let said = Vec::from_iter(said).join(" ");
    if said.len() <= QUOTED_BYTES && !said.ends_with(":”") {
        let spots = Vec::from_iter(spans.iter().map(|it| peer.spot(*it)));
        sheet.finding(theme, format!("{} {lead}: {said}", peer.dated()), &spots);
    }
}

fn add(sheet: &mut Sheet, text: String, figures: &[(&Peer, &Figure)]) {
    sheet.confidence = figures.iter().map(|it| it.1.sureness()).fold(sheet.confidence, f64::min);
    let spots = Vec::from_iter(figures.iter().map(|(peer, figure)| peer.spot_of(figure)));
    sheet.finding(Theme::Size, text, &spots);
}

/// Who leads on revenue and on operating margin in the like year.
pub fn comparison(sheet: &mut Sheet, peers: &[Peer]) {
    let Some(like) = like_year(peers) else { return };
    let is_like = |it: &&Year| it.calendar() == like;
    let mut years =
        Vec::from_iter(peers.iter().filter_map(|it| Some((it, it.years.iter().find(is_like)?))));
    years.sort_by(|a, b| b.1.revenue.value.total_cmp(&a.1.revenue.value));
    let (mut clauses, mut figures) = (Vec::new(), Vec::new());
    if let [(first, most), (second, next), ..] = years[..]
        && most.revenue.value > next.revenue.value
        && years.iter().all(|it| it.1.revenue.unit == most.revenue.unit)
    {
        let [own, other] = [most, next].map(|it| amount(&it.revenue));
        let word = if years.len() > 2 { "largest" } else { "larger" };
        clauses.push(format!(
            "{} had the {word} revenue ({own}, against {}'s {other})",
            first.name, second.name
        ));
        figures.extend([(first, &most.revenue), (second, &next.revenue)]);
    }
    let mut margins =
        Vec::from_iter(years.iter().filter_map(|it| Some((it.0, it.1.margin(OPERATING)?))));
    margins.sort_by(|a, b| b.1.percent.total_cmp(&a.1.percent));
    if let [(first, most), (second, next), ..] = &margins[..]
        && margins.len() == years.len()
        && most.percent - next.percent >= 0.1
    {
        let word = if years.len() > 2 { "highest" } else { "higher" };
        clauses.push(format!(
            "{} had the {word} operating margin ({:.1}%, against {}'s {:.1}%)",
            first.name, most.percent, second.name, next.percent
        ));
        figures.extend(most.inputs.map(|it| (*first, it)));
        figures.extend(next.inputs.map(|it| (*second, it)));
    }
    let whom = match years.len() {
        count if count < peers.len() => format!("{count} of the {} companies", peers.len()),
        2 => "both".into(),
        _ => "all".into(),
    };
    let when = match years.first().map(|it| it.1.revenue.period) {
        Some(period) if years.iter().all(|it| it.1.revenue.period == period) => period.to_string(),
        _ => format!("the fiscal years nearest to {like}"),
    };
    add(
        sheet,
        format!("In {when}, the latest with figures for {whom}, {}.", clauses.join(", and ")),
        &figures,
    );
}

/// Each peer's latest year, with its largest segment.
pub fn latest(sheet: &mut Sheet, peers: &[Peer]) {
    for peer in peers.iter().filter(|_| peers.len() <= LINES) {
        let Some(year) = peer.years.first() else { continue };
        let (revenue, mut figures) = (&year.revenue, vec![&year.revenue]);
        let mut text =
            format!("{}'s revenue in {} was {}", peer.name, revenue.period, amount(revenue));
        if let Some(growth) = year.growth() {
            let way = if growth.percent < 0.0 { "down" } else { "up" };
            text += &format!(", {way} {:.1}%", growth.percent.abs());
            figures.extend(growth.inputs);
        }
        if let Some(margin) = year.margin(OPERATING) {
            text += &format!(", with an operating margin of {:.1}%", margin.percent);
            figures.extend(margin.inputs);
        }
        if let [(largest, _), _, ..] = &peer.segments[..]
            && let Some(share) = year::share(largest, revenue)
        {
            let name = peer.segment_name(largest);
            text += &format!(
                ". Its largest segment was {name}, at {} ({:.1}% of revenue)",
                amount(largest),
                share.percent
            );
            figures.push(largest);
        }
        add(sheet, text + ".", &Vec::from_iter(figures.into_iter().map(|it| (peer, it))));
    }
}
