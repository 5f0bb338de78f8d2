//! What the peers' reports state, quoted from the sections that are meant for it.

use super::findings;
use super::peers::Peer;
use super::sheet::{Sheet, listed, quotes};
use crate::answer::open::outline;
use crate::companies::market::{CUES, Framework, Statement};
use crate::companies::names;
use inquest_core::record::*;
use inquest_document::structure::SectionRole;

/// The risks shown of one report, unless that leaves a group fewer than `RISKS_A_GROUP`.
const RISKS: usize = 16;
const RISKS_A_GROUP: usize = 2;
const QUOTES_A_CELL: usize = 2;

pub fn tables(sheet: &mut Sheet, peers: &[Peer], scope: &MarketScope) {
    let risks = Vec::from_iter(peers.iter().map(|it| risk_headings(it.report())));
    for (peer, risks) in peers.iter().zip(&risks) {
        risk_table(sheet, peer, risks);
    }
    let all = Vec::from_iter(peers.iter().zip(&risks).map(|(peer, risks)| (peer, &risks[..])));
    let is_client =
        |peer: &Peer| scope.company.as_ref().is_some_and(|it| names::is_same(it, &peer.name));
    let client = Vec::from_iter(all.iter().copied().filter(|it| is_client(it.0)));
    for framework in &CUES.filings.tables {
        let subjects = if framework.own && !client.is_empty() { &client } else { &all };
        framework_table(sheet, framework, subjects);
    }
}

fn risk_headings(report: &Document) -> Vec<outline::Entry> {
    let sections = &report.structure.sections;
    let is_risk = |at: usize| sections[at].role == SectionRole::RiskFactors;
    let starts = (0..sections.len()).filter(|&at| is_risk(at) && (at == 0 || !is_risk(at - 1)));
    let lists = starts.map(|at| {
        let tree = outline::subtree(sections, at);
        let (statements, headings) =
            (outline::statements(report, tree, true), outline::subheadings(report, tree));
        if statements.len() > headings.len() { statements } else { headings }
    });
    lists.max_by_key(Vec::len).unwrap_or_default()
}

fn risk_table(sheet: &mut Sheet, peer: &Peer, risks: &[outline::Entry]) {
    if risks.is_empty() {
        return sheet.lacks(format!("{}'s risks: no list of risk factors was found.", peer.name));
    }
    let groups = Vec::from_iter(risks.chunk_by(|a, b| a.label == b.label));
    let count = |most: usize| groups.iter().map(|it| it.len().min(most)).sum::<usize>();
    let most =
        (RISKS_A_GROUP..=RISKS).rev().find(|it| count(*it) <= RISKS).unwrap_or(RISKS_A_GROUP);
    let row = |group: &&[outline::Entry]| {
        let spots = Vec::from_iter(group.iter().take(most).map(|it| peer.spot(it.quote)));
        let name = group[0].label.clone().unwrap_or_default();
        Row { name, cells: vec![sheet.quotes(Theme::Risks, &spots)] }
    };
    let rows = groups.iter().map(row).collect();
    let note = (count(most) < risks.len()).then(|| {
        format!(
            "These are the first of each group: {} of the {} headings found.",
            count(most),
            risks.len()
        )
    });
    let table = quotes(&format!("Stated risks: {}", peer.dated()), ["Group", ""], rows);
    sheet.table(Theme::Risks, Table { note, ..table });
}

/// Those that make a kind of statement. Of the risk factors, only the headings count.
pub fn sentences(report: &Document, statement: &Statement, risks: &[outline::Entry]) -> Vec<Span> {
    let sections = report
        .structure
        .sections
        .iter()
        .filter(|it| statement.may_be_in(it) && !CUES.filings.is_aside(it));
    let mut found = Vec::from_iter(sections.flat_map(|it| report.sentences(it.span)));
    found.retain(|it| report.structure.row_at(it.start).is_none());
    found.retain(|it| statement.is_made_by(it.of(&report.text)));
    let risks = risks.iter().map(|it| it.quote);
    found.extend(
        risks.filter(|it| {
            statement.risk.as_ref().is_some_and(|cue| cue.is_match(it.of(&report.text)))
        }),
    );
    found
}

/// A row for each kind of statement, and a column for each peer.
fn framework_table(sheet: &mut Sheet, framework: &Framework, peers: &[(&Peer, &[outline::Entry])]) {
    let (mut rows, mut used, mut lacking) = (Vec::new(), Vec::new(), Vec::new());
    for statement in &framework.rows {
        let mut cells = Vec::new();
        for (peer, risks) in peers {
            let mut found = sentences(peer.report(), statement, risks);
            // A sentence that another row has is repeated only for want of any other.
            if found.iter().any(|it| !used.contains(&peer.spot(*it))) {
                found.retain(|it| !used.contains(&peer.spot(*it)));
            }
            if let Some((lead, first)) = framework.lead.as_ref().zip(found.first()) {
                findings::quote(sheet, framework.theme, lead, peer, &[*first]);
            }
            let spots =
                Vec::from_iter(found.into_iter().take(QUOTES_A_CELL).map(|it| peer.spot(it)));
            cells.push(sheet.quotes(framework.theme, &spots));
            used.extend(spots);
        }
        lacking.extend(cells.iter().all(Vec::is_empty).then(|| statement.name.clone()));
        rows.push(Row { name: statement.name.clone(), cells });
    }
    // With one peer, the title says whose words they are.
    let is_alone = peers.len() == 1;
    let title = if is_alone {
        format!("{}: {}", framework.title, peers[0].0.dated())
    } else {
        framework.title.clone()
    };
    let names = inquest_document::words::capital(&listed(&lacking).to_lowercase());
    let line = format!("{names}: no statement was found in the reports.");
    sheet.digest.add_blank(Blank { table: title.clone(), labels: lacking, line });
    let names = peers.iter().map(|it| if is_alone { "" } else { it.0.name.as_str() });
    sheet.table(framework.theme, quotes(&title, [""].into_iter().chain(names), rows));
}
