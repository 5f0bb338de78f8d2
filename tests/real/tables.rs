//! The table reader against the inline XBRL tags of real filings.

#[path = "../../crates/formats/examples/table_accuracy/score.rs"]
mod score;

use crate::data;
use score::{Scored, share};

/// The companies that the reader was not debugged on.
const HELD_OUT: [&str; 5] = [
    "ba-10-k-2025-02-03",
    "hd-10-k-2025-03-21",
    "ko-10-k-2025-02-20",
    "nvda-10-k-2025-02-26",
    "v-10-k-2024-11-13",
];

#[test]
#[ignore = "needs the collections"]
fn cells_are_read_as_their_tags_give_them() {
    let cells = Vec::from_iter(HELD_OUT.iter().flat_map(|name| {
        let file = std::fs::read(data(&format!("filings-html/{name}.html"))).unwrap();
        score::tagged_cells(&inquest_formats::bytes(&file, name).unwrap().documents[0])
    }));
    // A table that is not read at all must not raise the share.
    assert!(cells.len() >= 7300, "{}", cells.len());
    let (right, strict) = (share(&cells, Scored::is_right), share(&cells, |cell| cell.strict));
    let miss = cells.iter().find(|cell| !cell.is_right()).map(|cell| &cell.description);
    assert!(right >= 0.97 && strict >= 0.67, "{right}, strictly {strict}; one miss: {miss:?}");
}
