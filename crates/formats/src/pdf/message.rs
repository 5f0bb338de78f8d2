//! What the parser's process sends to its parent.

use inquest_common::is_default;
use serde::{Deserialize, Serialize};

/// The most that the parser may use, and so the longest message.
pub const MAX_MEMORY_BYTES: u64 = 2 << 30;

#[derive(Serialize, Deserialize)]
pub enum Message {
    Opened(Result<Info, String>),
    Page(Result<Page, String>),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Info {
    pub pages: u32,
    pub title: Option<String>,
    pub author: Option<String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Page {
    pub number: u32,
    pub has_pictures: bool,
    pub is_ocr: bool,
    /// Why its image was not read, if it looks like a scan.
    pub unread_scan: Option<String>,
    /// The text of each direction of writing, turned upright.
    pub layers: Vec<Vec<Run>>,
}

/// Text on one line with no wide gap. In points; `y` grows upwards.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Run {
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub y: f32,
    pub size: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_bold: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_italic: bool,
    /// The ends of the rule under it, which shows the columns that a header spans.
    #[serde(default, skip_serializing_if = "is_default")]
    pub underline: Option<(f32, f32)>,
}

impl Run {
    pub fn append(&mut self, separator: &str, other: &Run) {
        // The longer part sets the size and the baseline, not a note number or a bullet.
        if other.text.len() > self.text.len() {
            (self.size, self.y) = (other.size, other.y);
        }
        // Punctuation is often set in another style than its words.
        if self.is_punctuation() {
            (self.is_bold, self.is_italic) = (other.is_bold, other.is_italic);
        } else if !other.is_punctuation() {
            self.is_bold &= other.is_bold;
            self.is_italic &= other.is_italic;
        }
        self.right = self.right.max(other.right);
        self.text.push_str(separator);
        self.text.push_str(&other.text);
    }

    pub fn is_punctuation(&self) -> bool {
        self.text.len() < 16 && !self.text.contains(char::is_alphanumeric)
    }

    pub fn centre(&self) -> f32 {
        self.left.midpoint(self.right)
    }
}
