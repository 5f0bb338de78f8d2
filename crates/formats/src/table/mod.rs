//! Reads a table's headers, sections, scale and values, for every format.

mod context;
mod dating;
mod grid;
mod headers;
mod layout;
mod outline;
mod period;
mod read;
mod render;
mod scale;
mod values;

pub use context::Context;
pub use grid::{Grid, GridCell};
pub use layout::Origin;
pub use period::Stated;
pub use read::{Line, ReadTable, read};
pub use render::render;
pub use scale::is_note;

use inquest_common::regex;

/// A merged value is repeated under at most this many headers.
pub const MAX_SPAN: usize = 64;
const MAX_LABEL_BYTES: usize = 200;

/// A label is repeated on every row, so a long one is cut.
pub fn short(label: &str) -> &str {
    &label[..label.floor_char_boundary(MAX_LABEL_BYTES)]
}

/// A figure, or a dash that stands for one. A year is a label.
pub fn is_amount(cell: &str) -> bool {
    regex!(r"^[(\[$€£¥+<>~±−–\- ]*(?:\.?\d[\d.,]*[ %)\]*x†]*|[—–-] ?%?|N/?A|n/a)$").is_match(cell)
        && !regex!(r"^(19|20)\d\d\.?$|,$").is_match(cell)
}

fn is_year(cell: &str) -> bool {
    regex!(r"^(?:19|20)[0-9]{2}$").is_match(layout::without_marks(cell))
}

/// Figures with no words, such as `$4`, `12 (5%)` or `1.2–3.4`, which no header would be.
fn is_value(cell: &str) -> bool {
    let cell = layout::without_marks(cell);
    let figures = regex!(
        r"^(?:[A-Z]{1,2}\$)?[0-9 .,·()\[\]$€£¥₹₩%+<>≤≥~±/;−–—-]+(?:x|[kmMB]|bn| [mb]illion)?$"
    );
    let is_sign = regex!(r"^[ ()$€£¥₹₩%]*(?:['’]?000)?\)?$");
    (figures.is_match(cell) || is_amount(cell))
        && !is_sign.is_match(cell)
        && !period::is_period(cell)
}
