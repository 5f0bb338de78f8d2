//! The smallest piece of text on a page.

use std::rc::Rc;

/// Stands for a word that could not be made out, so that its neighbours do not close up.
pub const UNREAD_WORD: &str = "[illegible]";

/// A letter, or a whole word from OCR. In points; `y` is the baseline's, and grows upwards.
pub struct Glyph {
    pub text: Rc<str>,
    pub left: f32,
    pub right: f32,
    pub y: f32,
    pub size: f32,
    pub is_bold: bool,
    pub is_italic: bool,
}
