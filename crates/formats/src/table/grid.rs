//! A table as a file lays it out, before its headers are told from its values.

#[derive(Default)]
pub struct Grid {
    /// Only if the file marks one. Otherwise the text above the table is searched.
    pub caption: Option<String>,
    /// Footnotes and other text that the file ties to the table, which may give its scale.
    pub notes: Vec<String>,
    /// The number of rows that the file marks as headers. With 0, the cells decide.
    pub header_rows: usize,
    /// As in HTML, a merged cell stands once, and the places that it covers are left out.
    pub rows: Vec<Vec<GridCell>>,
}

#[derive(Clone, Default)]
pub struct GridCell {
    pub text: String,
    /// How many columns and rows it covers. 0 counts as 1.
    pub width: usize,
    pub height: usize,
    /// How far its text is indented, in any unit that the whole table shares.
    pub indent: f32,
    pub is_bold: bool,
}

impl GridCell {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}
