//! The text and the width of each character code of a font.

use super::file::File;
use crate::symbol;
use foldhash::HashMap;
use inquest_common::regex;
use pdf_oxide::fonts::{Encoding, FontInfo, cff_encoding};
use pdf_oxide::object::{Object, ObjectRef};
use std::cell::RefCell;
use std::rc::Rc;

/// Each font holds its program, so a file that is joined from many must not keep them all.
const MAX_CACHED: usize = 128;

/// The fonts that pages share.
#[derive(Default)]
pub struct Fonts(HashMap<ObjectRef, Rc<Font>>);

impl Fonts {
    pub fn load(&mut self, file: &File, font: &Object) -> Rc<Font> {
        let Some(id) = font.as_reference() else { return Font::load(file, font).into() };
        if self.0.len() >= MAX_CACHED && !self.0.contains_key(&id) {
            self.0.clear();
        }
        self.0.entry(id).or_insert_with(|| Font::load(file, font).into()).clone()
    }
}

/// The default stands for a font that is missing or damaged.
#[derive(Default)]
pub struct Font {
    info: Option<FontInfo>,
    codes: Codes,
    symbols: symbol::Font,
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_vertical: bool,
    /// The height of its letters at size 1, if its glyphs are drawn to a scale of their own.
    pub em: Option<f32>,
    glyphs: RefCell<HashMap<u32, (Rc<str>, f32)>>,
}

/// How many bytes make one character code.
#[derive(Default, Clone, Copy)]
enum Codes {
    #[default]
    One,
    Two,
    /// One for ASCII, else two.
    Mixed,
    ShiftJis,
    Utf8,
}

impl Font {
    fn load(file: &File, font: &Object) -> Self {
        let Some(font) = file.resolve(font) else { return Self::default() };
        let Ok(mut info) = FontInfo::from_dict(&font, &file.pdf) else { return Self::default() };
        if let Some(own) = own_encoding(file, &font) {
            info.encoding = Encoding::Custom(own);
            info.byte_to_char_table.take();
        }
        let name = info.base_font.rsplit('+').next().unwrap_or_default();
        let widths = info.widths.iter().flatten().filter(|width| **width > 0.0);
        let mean_width = widths.clone().sum::<f32>() * info.font_matrix_a / widths.count() as f32;
        Self {
            codes: codes(&info),
            symbols: symbol::Font::named(name.split([',', '-']).next().unwrap_or_default()),
            is_bold: info.is_bold()
                || regex!(r"(?i)bold|-medi(ital)?$|^(cm|sf)bx|[.-]bd?i?$").is_match(name),
            is_italic: regex!(r"(?i)ital|oblique|^(cm|sf)ti|[.-]b?it?$").is_match(name),
            is_vertical: info.wmode == 1,
            em: (info.subtype == "Type3" && mean_width > 0.0 && !(0.2..1.2).contains(&mean_width))
                .then_some(mean_width * 2.0),
            glyphs: RefCell::default(),
            info: Some(info),
        }
    }

    /// Parts the first character's code from the rest of a string.
    pub fn split_code<'a>(&self, string: &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
        string.split_at_checked(match (self.codes, string.first()?) {
            (Codes::Two, _) => 2,
            (Codes::One, _) | (_, ..0x80) | (Codes::ShiftJis, 0xa0..0xe0) => 1,
            (Codes::Utf8, first) => first.leading_ones().min(4) as usize,
            _ => 2,
        })
    }

    /// A character's text, and its width at size 1.
    pub fn glyph(&self, code: &[u8]) -> (Rc<str>, f32) {
        let code = code.iter().fold(0, |code, &byte| code << 8 | u32::from(byte));
        let width = |info: &FontInfo| info.get_glyph_width(code as u16) * info.font_matrix_a;
        let look_up = || (self.text(code).into(), self.info.as_ref().map_or(0.5, width));
        self.glyphs.borrow_mut().entry(code).or_insert_with(look_up).clone()
    }

    fn text(&self, code: u32) -> String {
        let text = self.info.as_ref().and_then(|info| info.char_to_unicode(code));
        let text = text.unwrap_or_else(|| match (self.codes, u8::try_from(code)) {
            (Codes::One, Ok(byte)) => char::from(byte).into(),
            _ => char::REPLACEMENT_CHARACTER.into(),
        });
        // Word gives Symbol's characters private codes, and others give those of Latin letters.
        let decode = |c: char| match (self.symbols, c) {
            (symbol::Font::Text, _) => c,
            (symbol::Font::Symbol, '\u{f020}'..='\u{f0ff}' | 'A'..='Z' | 'a'..='z')
            | (symbol::Font::Wingdings | symbol::Font::Dingbats, _) => self.symbols.decode(c),
            _ => c,
        };
        text.chars().map(decode).collect()
    }
}

fn codes(info: &FontInfo) -> Codes {
    let width = || info.to_unicode.as_ref().map(|map| map.code_width());
    match &info.encoding {
        _ if info.subtype != "Type0" => Codes::One,
        Encoding::Standard(name) if name.contains("OneByte") => Codes::One,
        Encoding::Standard(name) if name.contains("RKSJ") => Codes::ShiftJis,
        Encoding::Standard(name) if name.contains("UTF8") => Codes::Utf8,
        Encoding::Standard(name) if regex!("EUC|GBK|B5|UHC").is_match(name) => Codes::Mixed,
        Encoding::Standard(name) if regex!("Identity|UCS2|UTF16").is_match(name) => Codes::Two,
        Encoding::Standard(_) | Encoding::Custom(_) if width() == Some(1) => Codes::One,
        _ => Codes::Two,
    }
}

/// A compact font with no `/Encoding` entry uses the table in its own program. The library
/// assumes a standard one instead, and so loses ligatures, dashes and quotation marks.
fn own_encoding(file: &File, font: &Object) -> Option<std::collections::HashMap<u8, char>> {
    if ["Encoding", "ToUnicode"].iter().any(|key| file.entry(font, key).is_some()) {
        return None;
    }
    let descriptor = file.entry(font, "FontDescriptor")?;
    cff_encoding::parse_cff_encoding(&file.stream(descriptor.as_dict()?.get("FontFile3")?).ok()?)
}
