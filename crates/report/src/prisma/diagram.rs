//! The boxes of the flow diagram, worded as in PRISMA 2020's template, for each format to draw.

use super::flow::{Flow, Tally};
use crate::gist::clipped;
use inquest_common::text::grouped;
use inquest_core::record::Rule;

/// With more databases or reasons than this, the diagram would not fit a page.
const MAX_PARTS: usize = 10;
const MAX_NAME_CHARS: usize = 80;

pub struct Diagram {
    pub rows: Vec<FlowRow>,
    pub caption: String,
}

pub struct FlowRow {
    /// Identification, Screening or Included.
    pub phase: &'static str,
    pub main: FlowBox,
    /// The records that leave the flow here.
    pub aside: Vec<FlowBox>,
}

/// A count, and those that it is made of.
pub struct FlowBox {
    pub head: String,
    pub parts: Vec<String>,
}

fn counted(label: &str, number: usize) -> String {
    format!("{label} (n\u{a0}=\u{a0}{})", grouped(number))
}

fn plain(label: &str, number: usize) -> FlowBox {
    FlowBox { head: counted(label, number), parts: Vec::new() }
}

fn divided(label: &str, tallies: &[Tally], others: &str) -> FlowBox {
    let sum = |tallies: &[Tally]| tallies.iter().map(|it| it.records).sum();
    let shown = if tallies.len() > MAX_PARTS { MAX_PARTS - 1 } else { tallies.len() };
    let (shown, rest) = tallies.split_at(shown);
    let parts = shown.iter().map(|it| counted(&clipped(&it.name, MAX_NAME_CHARS), it.records));
    let rest = (!rest.is_empty()).then(|| counted(others, sum(rest)));
    FlowBox { head: counted(label, sum(tallies)), parts: parts.chain(rest).collect() }
}

/// Those of the counts that are not zero.
fn any<const N: usize>(counts: [(&str, usize); N]) -> impl Iterator<Item = FlowBox> {
    counts.into_iter().filter(|it| it.1 > 0).map(|(label, number)| plain(label, number))
}

impl Diagram {
    pub fn of(flow: &Flow) -> Self {
        let mut rows = vec![identification(flow)];
        let mut screening = |main, aside| rows.push(FlowRow { phase: "Screening", main, aside });
        let open = any([
            ("Records awaiting another screener", flow.awaiting),
            ("Records in conflict", flow.conflicts),
        ]);
        screening(
            plain("Records screened", flow.screened),
            [plain("Records excluded", flow.excluded)].into_iter().chain(open).collect(),
        );
        if let Some(it) = &flow.full_text {
            screening(
                plain("Reports sought for retrieval", it.sought),
                vec![plain("Reports not retrieved", it.not_retrieved)],
            );
            let excluded = divided("Reports excluded", &it.reasons, "Other reasons");
            let open = any([
                ("Reports awaiting a decision", it.awaiting),
                ("Reports in conflict", it.conflicts),
            ]);
            screening(
                plain("Reports assessed for eligibility", it.assessed),
                [excluded].into_iter().chain(open).collect(),
            );
        }
        rows.push(FlowRow { phase: "Included", main: included(flow), aside: Vec::new() });
        Self { rows, caption: caption(flow) }
    }
}

fn identification(flow: &Flow) -> FlowRow {
    let duplicates = counted("Duplicate records removed", flow.duplicates);
    // Only the recall test rules the unread records out. Any other stop just leaves them.
    let (unread, waiting) = match flow.stop {
        _ if flow.unscreened == 0 => (None, 0),
        Some(Rule::COVERAGE) => (Some("Records marked as ineligible by automation tools"), 0),
        Some(_) => (Some("Records left unread when screening was ended early"), 0),
        None => (None, flow.unscreened),
    };
    let unread = unread.map(|label| counted(label, flow.unscreened));
    let removed = FlowBox {
        head: counted(
            "Records removed before screening",
            flow.duplicates + flow.unscreened - waiting,
        ),
        parts: [duplicates].into_iter().chain(unread).collect(),
    };
    FlowRow {
        phase: "Identification",
        main: divided("Records identified", &flow.databases, "Other sources"),
        aside: [removed].into_iter().chain(any([("Records not yet screened", waiting)])).collect(),
    }
}

fn included(flow: &Flow) -> FlowBox {
    let label = match flow.full_text {
        Some(_) => "Reports of included studies",
        None => "Records included on title and abstract",
    };
    let notes =
        any([("Of these, known beforehand", flow.known), ("Of these, retracted", flow.retracted)]);
    FlowBox { head: counted(label, flow.included), parts: notes.map(|it| it.head).collect() }
}

fn caption(flow: &Flow) -> String {
    let title = match flow.finished {
        true => "PRISMA 2020 flow diagram.",
        false => "PRISMA 2020 flow diagram of an unfinished review.",
    };
    let automation = (flow.stop == Some(Rule::COVERAGE) && flow.unscreened > 0).then_some(
        "The records marked as ineligible ranked lowest, and were unread when the recall test stopped the screening.",
    );
    let full_text = match flow.full_text {
        Some(_) => "Each report is counted, even if another is of the same study.",
        None => "No full text has been assessed.",
    };
    Vec::from_iter([Some(title), automation, Some(full_text)].into_iter().flatten()).join(" ")
}
