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
use inquest_common::text::one_line;

/// A merged cell is repeated, so its reach is bounded.
pub const MAX_SPAN: usize = 64;
const MAX_LABEL_BYTES: usize = 200;
const MAX_HEADER_ROWS: usize = 8;

/// The bytes that copies of merged cells may still take, so that a small file stays small.
pub struct Copies(usize);

impl Copies {
    pub fn for_file_of(bytes: usize) -> Self {
        Self(bytes.saturating_mul(32).clamp(1 << 16, 1 << 26))
    }

    /// Whether there is room for this many more cells of this length. If so, it is taken.
    pub fn allow(&mut self, count: usize, bytes: usize) -> bool {
        let cost = count.saturating_mul(bytes + size_of::<String>());
        self.0.checked_sub(cost).map(|left| self.0 = left).is_some()
    }
}

/// A label is repeated on every row, so a long one is cut.
pub fn short(label: &str) -> &str {
    &label[..label.floor_char_boundary(MAX_LABEL_BYTES)]
}

/// `Label — Column: value; Column: value.`
pub fn sentence(label: &str, values: &[(String, String)]) -> String {
    let value = |(column, value): &(String, String)| match column.trim_end_matches(':') {
        "" => value.clone(),
        column => format!("{}: {value}", short(column)),
    };
    let values: Vec<_> = values.iter().map(value).collect();
    let label = label.trim_end_matches([':', '.', ' ']);
    let dash = if label.is_empty() || values.is_empty() { "" } else { " — " };
    let row = format!("{label}{dash}{}", values.join("; "));
    if row.is_empty() || row.ends_with(['.', '!', '?']) { row } else { row + "." }
}

/// A merged cell's text stands in each place of `grid` that it covers. `headers` is the
/// number of rows that the file marks as such; with none, the cells decide.
pub fn sentences(grid: &[Vec<String>], headers: usize) -> Vec<String> {
    let tidy = |row: &Vec<String>| row.iter().map(|cell| one_line(cell)).collect::<Vec<_>>();
    let mut grid: Vec<_> = grid.iter().map(tidy).collect();
    grid.retain(|row| row.iter().any(|cell| !cell.is_empty()));
    // Rows that are one cell wide, above the rest, are the table's title.
    let titles = grid.iter().take_while(|row| row.iter().all(|cell| *cell == row[0])).count();
    let (titles, grid) = grid.split_at(titles);
    let headers = match headers.saturating_sub(titles.len()) {
        0 => guess_headers(grid),
        marked => marked,
    };
    let (head, body) =
        grid.split_at(if headers < grid.len() { headers.min(MAX_HEADER_ROWS) } else { 0 });
    let column = |at: usize| {
        let mut parts: Vec<_> = head.iter().filter_map(|row| row.get(at).cloned()).collect();
        parts.retain(|part| !part.is_empty());
        parts.dedup();
        short(&parts.join(" ")).to_string()
    };
    let columns: Vec<_> = (0..grid.iter().map(Vec::len).max().unwrap_or(0)).map(column).collect();
    let row = |row: &Vec<String>| {
        let mut values: Vec<_> = columns.iter().cloned().zip(join_signs(row)).collect();
        values.dedup();
        let (corner, label) = values.remove(0);
        values.retain(|(_, value)| !value.is_empty());
        if row.iter().all(|cell| *cell == label) {
            return label;
        }
        match corner.is_empty() || label.is_empty() || corner == label {
            true => sentence(&label, &values),
            false => sentence(&format!("{corner}: {label}"), &values),
        }
    };
    titles.iter().map(|row| row[0].clone()).chain(body.iter().map(row)).collect()
}

/// Financial tables give `$`, `%` and `)` cells of their own.
fn join_signs(row: &[String]) -> Vec<String> {
    let mut row = row.to_vec();
    for at in 2..row.len() {
        if ["$", "€", "£"].contains(&&*row[at - 1]) || ["%", ")", ")%"].contains(&&*row[at]) {
            row[at] = std::mem::take(&mut row[at - 1]) + &row[at];
        }
    }
    row
}

fn guess_headers(grid: &[Vec<String>]) -> usize {
    let is_header = |row: &Vec<String>| !row.iter().skip(1).any(|cell| is_amount(cell));
    let [first, second, rest @ ..] = grid else { return 0 };
    // Two columns of words are a list of names and values.
    let is_list = first.len() == 2 && !first[0].is_empty() && is_header(second);
    if is_list || !is_header(first) {
        return 0;
    }
    let has_groups = first.windows(2).any(|pair| !pair[0].is_empty() && pair[0] == pair[1]);
    let shares_corner = second[0].is_empty() || second[0] == first[0];
    1 + usize::from(has_groups && shares_corner && is_header(second) && !rest.is_empty())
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
