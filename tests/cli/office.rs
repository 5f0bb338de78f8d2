//! RTF, mail and slides, from the file to the quote. All are invented.

use crate::common::*;
use std::io::Write;

const DEPOT: &str = "How many pallets does the Kelby depot hold?";

#[test]
fn an_attachment_is_quoted_without_its_markup_or_its_struck_out_text() {
    let mail = "From: depot@freight.example\nDate: Mon, 2 Mar 2026 09:00:00 +0000\nSubject: Note\n\
        Content-Type: multipart/mixed; boundary=b\n\n--b\n\nSee the note.\n--b\n\
        Content-Type: application/rtf; name=note.rtf\nContent-Transfer-Encoding: quoted-printable\n\n\
        {\\rtf1 The Kelby depot holds {\\strike 2,100}4,3=\n00{\\super 12} pallets.\\par}\n--b--\n";
    let scratch = Scratch::new();
    scratch.write("corpus/mail.eml", mail);
    let result = scratch.ask(DEPOT, &[]).exits(0).json();
    assert_eq!(claims(&result, "support")[0]["quote"], "The Kelby depot holds 4,300¹² pallets.");
    assert_has(text(&result["report"]), "mail.eml/note.rtf");
    scratch.inquest(&["verify"]).exits(0);
}

#[test]
fn a_quote_from_a_presentation_cites_its_slide() {
    let slide = |text| format!("<sld><sp><p><r><t>{text}</t></r></p></sp></sld>");
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in [
        (
            "ppt/presentation.xml",
            "<p xmlns:r='r'><sldIdLst><sldId r:id='a'/><sldId r:id='b'/></sldIdLst></p>",
        ),
        (
            "ppt/_rels/presentation.xml.rels",
            "<R><R Id='a' Target='a.xml'/><R Id='b' Target='b.xml'/></R>",
        ),
        ("ppt/a.xml", &slide("Welcome to the spring meeting.")),
        ("ppt/b.xml", &slide("The Kelby depot holds 4,300 pallets.")),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    let scratch = Scratch::new();
    scratch.write("corpus/talk.pptx", zip.finish().unwrap().into_inner());
    let result = scratch.ask(DEPOT, &[]).exits(0).json();
    assert_eq!(claims(&result, "support")[0]["page"], 2);
}
