//! Reads a table's headers, sections, scale and values, for every format.

mod cell_text;
mod context;
mod dating;
mod grid;
mod headers;
mod layout;
mod limits;
mod outline;
mod period;
mod read;
mod render;
mod scale;
mod values;

pub use cell_text::is_amount;
pub use context::Context;
pub use grid::{Grid, GridCell};
pub use layout::Origin;
pub use limits::{MAX_SPAN, short};
pub use period::Stated;
pub use read::{Line, ReadTable, read};
pub use render::render;
pub use scale::is_note;

use inquest_common::regex;

/// Figures with no words, such as `$4`, `12 (5%)` or `1.2–3.4`, which no header would be.
fn is_value(cell: &str) -> bool {
    let cell = cell_text::without_marks(cell);
    let figures = regex!(
        r"^(?:[A-Z]{1,2}\$)?[0-9 .,·()\[\]$€£¥₹₩%+<>≤≥~±/;−–—-]+(?:x|[kmMB]|bn| [mb]illion)?$"
    );
    let is_sign = regex!(r"^[ ()$€£¥₹₩%]*(?:['’]?000)?\)?$");
    (figures.is_match(cell) || is_amount(cell))
        && !is_sign.is_match(cell)
        && !period::is_period(cell)
}
