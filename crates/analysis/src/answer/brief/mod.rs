//! What annual reports give a market brief: the peers' results, the competitors that they name,
//! and what they state of drivers, risks and their position. Their structure says where each is,
//! so no model reads them.

mod drivers;
mod findings;
mod look_up;
mod peers;
mod results;
mod rivals;
mod sheet;
mod stated;
mod year;

pub use sheet::{Admit, Sheet};

use crate::companies::measures::Measures;
use inquest_core::policy::Policy;
use inquest_core::record::{Document, MarketScope};
use std::sync::Arc;

/// `None` if no report is about the market. `admit` makes a claim of each span that is used.
pub fn read<'a>(
    request: &str,
    scope: &MarketScope,
    policy: &Policy,
    reports: &[Arc<Document>],
    admit: Admit<'a>,
) -> Option<Sheet<'a>> {
    let mut peers = peers::find(request, scope, reports);
    if peers.is_empty() {
        return None;
    }
    let measures = Measures::of(policy);
    let asked = look_up::read(request, &measures, &mut peers);
    let mut sheet = Sheet::new(admit);
    results::side_by_side(&mut sheet, &peers);
    findings::comparison(&mut sheet, &peers);
    findings::latest(&mut sheet, &peers);
    results::by_year(&mut sheet, &peers, asked);
    peers.iter().for_each(|peer| results::segments(&mut sheet, peer));
    rivals::tables(&mut sheet, &peers, &scope.market);
    peers.iter().for_each(|peer| drivers::table(&mut sheet, peer, peers.len()));
    stated::tables(&mut sheet, &peers, scope);
    Some(sheet)
}
