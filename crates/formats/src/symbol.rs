//! Fonts that draw other characters than the text holds: in Symbol, `m` is a micro sign.

use inquest_common::regex;

/// Adobe's Symbol encoding from 0x20 and from 0xA0. Pieces of tall brackets are whole brackets.
const SYMBOL_LOW: &str = " !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_\
    ‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼";
const SYMBOL_HIGH: &str = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓\
    ◊⟨®©™∑((([[[{{{| ⟩∫∫∫∫)))]]]}}}";
/// Word and LibreOffice store the characters of such fonts from this private-use code point on.
const PRIVATE_USE: u32 = 0xf000;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Font {
    #[default]
    Text,
    Symbol,
    Wingdings,
    /// Other fonts of pictures.
    Dingbats,
}

impl Font {
    pub fn named(name: &str) -> Self {
        let name = name.trim().trim_matches(['"', '\'']).to_lowercase();
        match name.as_str() {
            "wingdings" => Self::Wingdings,
            _ if !name.contains("symbol") && !name.contains("ding") => Self::Text,
            _ if regex!(r"^(symbol ?(mt|ps|std)?|standard symbols.*)$").is_match(&name) => {
                Self::Symbol
            }
            _ if regex!("(wing|web)dings|dingbats").is_match(&name) => Self::Dingbats,
            _ => Self::Text,
        }
    }

    /// The character that a reader sees.
    pub fn decode(self, c: char) -> char {
        match (u8::try_from(u32::from(c).wrapping_sub(PRIVATE_USE)), u8::try_from(c)) {
            // A private-use character that has lost its font is nearly always Symbol's.
            (Ok(code), _) if self == Self::Text => Self::Symbol.glyph(code),
            (Ok(code), _) => self.glyph(code),
            // These were typed as themselves, in a run that kept the font of its neighbour.
            _ if c.is_whitespace() || matches!(c, 'µ' | '×' | '÷') => c,
            (_, Ok(code)) => self.glyph(code),
            _ => c,
        }
    }

    /// The character at a position in the font.
    pub fn glyph(self, code: u8) -> char {
        let symbol = |table: &str, first: u8| table.chars().nth(usize::from(code - first));
        match (self, code) {
            (Self::Text, _) | (_, ..=b' ') => char::from(code),
            (Self::Symbol, 0xa0..) => symbol(SYMBOL_HIGH, 0xa0).unwrap_or(' '),
            (Self::Symbol, _) => symbol(SYMBOL_LOW, 0x20).unwrap_or(' '),
            (Self::Wingdings, 0x6f..=0x72 | 0xa8) => '☐',
            (Self::Wingdings, 0x78 | 0xfd) => '☒',
            (Self::Wingdings, 0xdf | 0xe7) => '←',
            (Self::Wingdings, 0xe0 | 0xe8) => '→',
            (Self::Wingdings, 0xe1 | 0xe9) => '↑',
            (Self::Wingdings, 0xe2 | 0xea) => '↓',
            (Self::Wingdings, 0xfb) => '✗',
            (Self::Wingdings, 0xfc) => '✓',
            (Self::Wingdings, 0xfe) => '☑',
            _ => '•',
        }
    }
}
