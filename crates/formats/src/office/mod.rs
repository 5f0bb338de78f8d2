//! Files of word processors and presentation programs. Each reader turns its markup into
//! [`blocks::Block`]s of styled text, and `blocks` writes them all by the same rules.

mod blocks;
mod chart;
mod docx;
mod fields;
mod limits;
mod line;
mod odf;
mod pptx;
mod rtf;
mod table;

use crate::Format;

pub(super) const FORMATS: &[Format] = &[docx::FORMAT, pptx::FORMAT, odf::FORMAT, rtf::FORMAT];
