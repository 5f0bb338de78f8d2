//! The font table, which decides what a byte of text means.

use crate::symbol::Font;
use encoding_rs::{Encoding, WINDOWS_1252};
use std::collections::HashMap;

const UTF_8_CODE_PAGE: u16 = 65001;

#[derive(Default)]
pub struct Fonts {
    /// The document's code page, for fonts that name none.
    pub code_page: Option<u16>,
    pub default: i32,
    /// A code page that some text was in, and that cannot be decoded.
    pub unknown_code_page: Option<u16>,
    fonts: HashMap<i32, Font>,
    code_pages: HashMap<i32, u16>,
    /// The font that is being defined.
    current: i32,
}

impl Fonts {
    pub fn define(&mut self, word: &str, number: i32) {
        let code_page = match word {
            "f" => return self.current = number,
            "fcharset" => charset_code_page(number),
            "cpg" => number.try_into().ok(),
            _ => None,
        };
        self.code_pages.extend(code_page.map(|it| (self.current, it)));
    }

    pub fn set_name(&mut self, name: &str) {
        self.fonts.insert(self.current, Font::named(name));
    }

    pub fn font(&self, id: Option<i32>) -> Font {
        self.fonts.get(&id.unwrap_or(self.default)).copied().unwrap_or_default()
    }

    pub fn decode(&mut self, bytes: &[u8], id: Option<i32>) -> String {
        match self.font(id) {
            Font::Text => {}
            font => return bytes.iter().map(|&byte| font.glyph(byte)).collect(),
        }
        let own = self.code_pages.get(&id.unwrap_or(self.default)).copied();
        self.decode_in(bytes, own.filter(|_| self.code_page != Some(UTF_8_CODE_PAGE)))
    }

    /// Without a code page, the document's is used.
    pub fn decode_in(&mut self, bytes: &[u8], code_page: Option<u16>) -> String {
        let code_page = code_page.or(self.code_page).filter(|&it| it != 0);
        let encoding: Option<&Encoding> = code_page.and_then(codepage::to_encoding_no_replacement);
        if encoding.is_none() && code_page.is_some() && !bytes.is_ascii() {
            self.unknown_code_page = self.unknown_code_page.or(code_page);
            // Another code page would give the wrong letters.
            let known = |&byte: &u8| if byte.is_ascii() { byte.into() } else { '\u{fffd}' };
            return bytes.iter().map(known).collect();
        }
        encoding.unwrap_or(WINDOWS_1252).decode_without_bom_handling(bytes).0.into()
    }
}

fn charset_code_page(charset: i32) -> Option<u16> {
    Some(match charset {
        0 => 1252,
        77 => 10000,
        128 => 932,
        129 => 949,
        134 => 936,
        136 => 950,
        161 => 1253,
        162 => 1254,
        163 => 1258,
        177 => 1255,
        178 => 1256,
        186 => 1257,
        204 => 1251,
        222 => 874,
        238 => 1250,
        _ => return None,
    })
}
