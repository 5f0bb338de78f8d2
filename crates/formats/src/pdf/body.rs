//! The style of the body text, which headings stand out from.

/// How most of the document is set.
pub struct Body {
    pub size: f32,
    pub is_bold: bool,
    /// From one baseline to the next, in ems.
    pub leading: f32,
}
