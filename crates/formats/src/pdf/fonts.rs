//! Repairs the text of fonts whose encoding is only in the embedded font program.
//!
//! A compact font with no `/Encoding` entry uses the table in its own program. The parser
//! assumes a standard one instead, and so loses ligatures, dashes and quotation marks.

use pdf_oxide::PdfDocument;
use pdf_oxide::extractors::TextExtractor;
use pdf_oxide::fonts::{Encoding, FontInfo, cff_encoding};
use pdf_oxide::layout::{TextChar, TextSpan};
use pdf_oxide::object::Object;
use std::collections::HashMap;

pub fn entry(pdf: &PdfDocument, dictionary: &Object, key: &str) -> Option<Object> {
    resolve(pdf, dictionary.as_dict()?.get(key)?)
}

fn resolve(pdf: &PdfDocument, object: &Object) -> Option<Object> {
    object.as_reference().map_or_else(|| Some(object.clone()), |it| pdf.load_object(it).ok())
}

/// `None` for a page that needs no repair. It gives single letters, because such files
/// set some lines so tightly that the parser would run their words together.
/// Text that is turned on its side comes apart, as spans.
pub fn letters_with_own_encodings(
    pdf: &PdfDocument,
    index: usize,
    content: &[u8],
) -> Option<(Vec<TextChar>, Vec<TextSpan>)> {
    let resources = entry(pdf, &pdf.get_page(index).ok()?, "Resources")?;
    let fonts = entry(pdf, &resources, "Font")?;
    let fonts = fonts.as_dict()?.iter().filter_map(|(name, it)| Some((name, resolve(pdf, it)?)));
    let fonts: Vec<_> = fonts.map(|(name, font)| (name, own_encoding(pdf, &font), font)).collect();
    if fonts.iter().all(|(_, own, _)| own.is_none()) || pdf.get_page_rotation(index).ok()? != 0 {
        return None;
    }
    let mut extractor = TextExtractor::new();
    extractor.set_resources(resources);
    extractor.set_document(pdf);
    for (name, own, font) in fonts {
        let mut font = FontInfo::from_dict(&font, pdf).ok()?;
        if let Some(own) = own {
            font.encoding = Encoding::Custom(own);
            font.byte_to_char_table.take();
        }
        extractor.add_font(name.clone(), font);
    }
    let mut turned = extractor.extract_text_spans(content).ok()?;
    turned.retain(|span| span.rotation_degrees.abs() > 1.0);
    let mut letters = extractor.extract(content).ok()?;
    letters.retain(|letter| letter.rotation_degrees.abs() <= 1.0);
    Some((letters, turned))
}

fn own_encoding(pdf: &PdfDocument, font: &Object) -> Option<HashMap<u8, char>> {
    if ["Encoding", "ToUnicode"].iter().any(|key| entry(pdf, font, key).is_some()) {
        return None;
    }
    let program = entry(pdf, &entry(pdf, font, "FontDescriptor")?, "FontFile3")?;
    cff_encoding::parse_cff_encoding(&program.decode_stream_data().ok()?)
}
