//! Archives, markup that no reader knows, and mixed encodings. All content is invented.

use inquest_formats::Contents;
use std::io::{Cursor, Write};
use zip::CompressionMethod::{self, Deflated, Stored};

const NOTE: &[u8] = b"The Tarnvik ferry carried 410 cars in May.";
const RECORDS: &[u8] = b"title,abstract\nBeans,They grew.\nPeas,They did not.\n";

fn zip(method: CompressionMethod, members: &[(&str, &[u8])]) -> Vec<u8> {
    let options = zip::write::SimpleFileOptions::default().compression_method(method);
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        archive.start_file(*name, options).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn gzip(content: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(content).unwrap();
    encoder.finish().unwrap()
}

fn tar(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, content) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        archive.append_data(&mut header, name, *content).unwrap();
    }
    archive.into_inner().unwrap()
}

fn read(file: &[u8]) -> Contents {
    inquest_formats::bytes(file, "box").unwrap()
}

fn refusal(file: &[u8]) -> String {
    inquest_formats::bytes(file, "box").unwrap_err()
}

fn keys(contents: &Contents) -> Vec<&str> {
    contents.documents.iter().map(|it| &*it.meta.key).collect()
}

#[test]
fn each_member_is_read_under_its_own_name_and_a_bad_one_costs_only_itself() {
    let members: &[(&str, &[u8])] = &[
        ("notes/a.txt", NOTE),
        ("logo.png", &[0; 100]),
        ("__MACOSX/notes/._a.txt", &[0; 100]),
        (".git/HEAD", NOTE),
        ("b.csv", RECORDS),
    ];
    for file in [zip(Deflated, members), zip(Stored, members), tar(members), gzip(&tar(members))] {
        let contents = read(&file);
        assert_eq!(keys(&contents), ["box/notes/a.txt", "box/b.csv#1", "box/b.csv#2"]);
        assert_eq!(contents.documents[1].meta.file.as_deref(), Some("box/b.csv"));
        assert!(
            matches!(&contents.skipped[..], [it] if it.starts_with("box/logo.png: not a kind"))
        );
    }
}

#[test]
fn a_gzipped_file_keeps_its_name() {
    assert_eq!(keys(&read(&gzip(RECORDS))), ["box#1", "box#2"]);
    assert!(refusal(&gzip(RECORDS)[..30]).contains("copy"));
}

#[test]
fn a_damaged_member_is_never_read_in_part() {
    let members = [("a.txt", NOTE), ("b.txt", &b"It carried 520 cars in June."[..])];
    let mut flipped = zip(Stored, &members);
    let at = flipped.windows(3).position(|it| it == b"520").unwrap();
    flipped[at] = b'9';
    for file in [&flipped[..], &tar(&members)[..3 * 512 + 13]] {
        let mut contents = Contents::default();
        let path = std::env::temp_dir().join(format!("inquest-damaged-{}", std::process::id()));
        std::fs::write(&path, file).unwrap();
        inquest_formats::file(&path, "box", &Default::default(), &mut contents).ok();
        std::fs::remove_file(path).unwrap();
        assert_eq!(keys(&contents), ["box/a.txt"]);
        assert!(contents.skipped[0].starts_with("box/b.txt: it is damaged"));
    }
}

#[test]
fn archives_nest_up_to_a_limit() {
    let nested = |depth| (0..depth).fold(NOTE.to_vec(), |inner, _| zip(Stored, &[("a", &inner)]));
    assert_eq!(keys(&read(&nested(4))), ["box/a/a/a/a"]);
    assert!(read(&nested(5)).skipped[0].contains("deeper than the limit of 4"));
}

#[test]
fn the_limit_on_size_is_shared_by_all_levels() {
    let inner = gzip(&vec![0; 12 << 20]);
    let contents = read(&zip(Deflated, &[("a", &inner), ("b", &inner), ("c", &inner)]));
    let is_past = Vec::from_iter(contents.skipped.iter().map(|it| it.contains("expands past")));
    assert_eq!(is_past, [false, false, true]);
}

#[test]
fn the_parts_of_an_unknown_document_are_not_read_as_files() {
    let file = zip(Stored, &[("[Content_Types].xml", b"<Types/>"), ("visio/page.txt", NOTE)]);
    assert!(refusal(&file).contains("save it as PDF"));
    assert!(refusal(&zip(Stored, &[])).contains("no files"));
    assert!(refusal(b"7z\xbc\xaf\x27\x1c").contains("unpack it"));
}

#[test]
fn unknown_markup_is_listed_with_the_next_step() {
    for (file, kind) in [
        ("<?xml version=\"1.0\"?>\n<stock><item>Beans</item></stock>", "XML of an unknown kind"),
        ("<stock>\n<item n=\"a,b\">Beans</item>\n</stock>\n", "XML of an unknown kind"),
        ("<svg xmlns=\"http://www.w3.org/2000/svg\"><text>Beans</text></svg>", "SVG"),
        ("% Draft\n\\documentclass{article}\n\\begin{document}Beans\\end{document}", "LaTeX"),
        ("\\section{Results}\nBeans grew \\cite{moss}.\n", "LaTeX"),
        ("%!PS-Adobe-3.0\n/Times findfont (Beans) show\n", "PostScript"),
        ("{\n \"cells\": [{\"cell_type\": \"markdown\", \"source\": [\"Beans\"]}]}", "notebook"),
    ] {
        let reason = refusal(file.as_bytes());
        assert!(reason.contains(kind) && reason.contains("; "), "{reason}");
    }
}

#[test]
fn a_text_that_only_shows_markup_is_read() {
    for file in [
        "# Notes\n\nStart with:\n\n```\n\\documentclass{article}\n```\n",
        "<p align=\"center\">Beans</p>\n\n# Notes\n\nThey grew.",
        "<Ada> The beans grew.\n<Tom> So did the peas.\n",
    ] {
        assert_eq!(read(file.as_bytes()).documents.len(), 1, "{file}");
    }
}

#[test]
fn stray_bytes_of_another_encoding_are_reported_wherever_they_are() {
    let (plain, accented) = ("The beans grew.\n".repeat(9000), "Søren’s café.\n".repeat(9000));
    let (plain, accented, stray) = (plain.as_bytes(), accented.as_bytes(), &b"A caf\xe9.\n"[..]);
    for parts in [
        [accented, plain, stray],
        [plain, "Søren’s.\n".as_bytes(), stray],
        [stray, plain, accented],
        [b"\xef\xbb\xbf", plain, stray],
    ] {
        assert!(read(&parts.concat()).skipped[0].contains("mixes UTF-8"));
    }
    for parts in [[plain, accented], [plain, stray]] {
        assert!(read(&parts.concat()).skipped.is_empty());
    }
}
