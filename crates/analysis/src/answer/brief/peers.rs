//! The companies whose annual reports are about a brief's market.

use super::sheet::Spot;
use super::year::Year;
use crate::companies::lookup::Figure;
use crate::companies::market::filers;
use crate::companies::names;
use inquest_common::regex;
use inquest_core::record::{Document, MarketScope};
use inquest_document::Period;
use std::cmp::Reverse;
use std::sync::Arc;

pub struct Peer {
    pub name: String,
    /// Its reports, the latest first.
    pub reports: Vec<Arc<Document>>,
    /// The index of each among all the reports.
    indexes: Vec<usize>,
    /// The report that it is quoted from: the latest, unless earlier years were asked for.
    pub quoted: usize,
    /// The years that the brief covers, the latest first.
    pub years: Vec<Year>,
    /// The revenue of each segment in the first of those, with that of the year before.
    pub segments: Vec<(Figure, Option<Figure>)>,
}

impl Peer {
    pub fn report(&self) -> &Document {
        &self.reports[self.quoted]
    }

    /// A span of the report that it is quoted from.
    pub fn spot(&self, span: inquest_document::Span) -> Spot {
        (self.indexes[self.quoted], span)
    }

    pub fn spot_of(&self, figure: &Figure) -> Spot {
        (self.indexes[figure.document], figure.quote)
    }

    /// A segment's name, spelled out if its report shortens it: "Marine Services (MS)".
    pub fn segment_name(&self, segment: &Figure) -> String {
        let (short, text) =
            (segment.scope.clone().unwrap_or_default(), &self.reports[segment.document].text);
        let long = || {
            let line = text[..text.find(&format!("({short})"))?].rsplit('\n').next()?;
            let name = regex!(r"(?:\p{Lu}[\w’'-]+,? (?:& |and )?){2,9}$").find(line)?.as_str();
            name.starts_with(short.chars().next()?).then(|| format!("{name}({short})"))
        };
        long().unwrap_or(short)
    }

    /// "Norvik (FY2031)"
    pub fn dated(&self) -> String {
        let period = Period::of(&self.report().meta);
        period.map_or(self.name.clone(), |it| format!("{} ({it})", self.name))
    }
}

/// A company that the request names is a peer, whatever its reports call the market.
pub fn find(request: &str, scope: &MarketScope, reports: &[Arc<Document>]) -> Vec<Peer> {
    let mut order = Vec::from_iter(reports.iter().enumerate());
    // An amendment seldom holds the whole report.
    order.sort_by_key(|(_, it)| Reverse((Period::of(&it.meta).map(Period::when), it.text.len())));
    let mut peers: Vec<Peer> = Vec::new();
    for (index, report) in order {
        let Some(filing) = report.meta.filing.as_ref().filter(|it| !it.company.is_empty()) else {
            continue;
        };
        let known = peers.iter().position(|it| names::is_same(&it.name, &filing.company));
        let at = known.unwrap_or(peers.len());
        peers.extend(known.is_none().then(|| Peer {
            name: filing.company.clone(),
            reports: Vec::new(),
            indexes: Vec::new(),
            quoted: 0,
            years: Vec::new(),
            segments: Vec::new(),
        }));
        peers[at].reports.push(report.clone());
        peers[at].indexes.push(index);
    }
    let asked = names::find(request, reports.iter().filter_map(|it| it.meta.filing.as_ref()));
    peers.retain(|peer| {
        asked.iter().any(|it| names::is_same(&it.company, &peer.name))
            || peer.reports.iter().any(|it| filers::in_market(it, &scope.market).is_some())
    });
    peers.sort_by(|a, b| a.name.cmp(&b.name));
    peers
}
