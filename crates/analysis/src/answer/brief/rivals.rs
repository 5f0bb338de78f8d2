//! The competitors that the peers' reports name, and which of them the brief has no figures for.

use super::peers::Peer;
use super::sheet::{Sheet, listed, quotes};
use crate::companies::market::filers::{self, Named};
use inquest_common::text::count;
use inquest_core::record::*;

/// How many competitors the first page names.
const NAMED: usize = 8;

/// Each once, with how many peers name it.
type Tally = Vec<(Named, usize)>;

fn add(tally: &mut Tally, named: Named) {
    match tally.iter_mut().find(|it| it.0.is(&named.name)) {
        Some(known) => known.1 += 1,
        None => tally.push((named, 1)),
    }
}

pub fn tables(sheet: &mut Sheet, peers: &[Peer], market: &str) {
    let theme = Theme::Competitors;
    let (mut rows, mut quoted, mut cited) = (Vec::new(), Vec::new(), Vec::new());
    let (mut others, mut namers) = (Tally::new(), Vec::new());
    for peer in peers {
        let found = filers::competitors(peer.report(), market);
        if found.is_empty() {
            sheet.lacks(format!("{}'s competitors: no names were found in its report.", peer.name));
            continue;
        }
        let spots = Vec::from_iter(found.iter().map(|it| peer.spot(it.0)));
        let mut own = Tally::new();
        found.into_iter().flat_map(|it| it.1).for_each(|named| add(&mut own, named));
        let names = Vec::from_iter(own.iter().map(|it| it.0.label())).join("; ");
        rows.push(Row { name: peer.dated(), cells: vec![sheet.value(theme, &names, &spots)] });
        quoted.push(Row { name: peer.dated(), cells: vec![sheet.quotes(theme, &spots)] });
        own.retain(|it| peers.iter().all(|peer| !it.0.is(&peer.name)));
        if !own.is_empty() {
            namers.push(&peer.name);
            cited.extend(spots);
        }
        own.into_iter().for_each(|it| add(&mut others, it.0));
    }
    sheet.table(
        theme,
        Table::new("Competitors that the reports name", ["Named by", "Competitors"], rows),
    );
    sheet.table(theme, quotes("Competitors, as stated", ["Company", ""], quoted));
    if others.is_empty() {
        return;
    }
    others.sort_by_key(|it| std::cmp::Reverse(it.1));
    let names = Vec::from_iter(others.iter().map(|it| it.0.label()));
    let mut first = Vec::from_iter(names.iter().take(NAMED).cloned());
    first.extend((names.len() > NAMED).then(|| format!("{} more", names.len() - NAMED)));
    let verb = if namers.len() > 1 { "name" } else { "names" };
    let noun = if peers.len() > 1 { "other competitor" } else { "competitor" };
    let them = if names.len() > 1 { "them" } else { "it" };
    let text = format!(
        "{} {verb} {}: {}. The annual reports give no figures for {them}.",
        listed(&namers),
        count(names.len(), noun),
        listed(&first)
    );
    sheet.finding(theme, text, &cited);
    sheet.lacks(format!(
        "Annual figures for {}: no report of theirs on this market was found.",
        listed(&names)
    ));
}
