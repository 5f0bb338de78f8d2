//! Markdown and plain text. All content is invented.

use inquest_document::Document;

fn read(file: &str) -> Document {
    inquest_formats::bytes(file.as_bytes(), "file").unwrap().documents.remove(0)
}

#[test]
fn it_reads_as_it_is_shown() {
    for (markdown, text) in [
        ("The fare is ~~€4~~ <del>€6</del> **€5**.", "The fare is €5."),
        (
            "It took 4,200<sup>12</sup> cars and 2 × 10<sup>6</sup> people.",
            "It took 4,200¹² cars and 2 × 10⁶ people.",
        ),
        ("It took 4,200[^1] cars.\n\n[^1]: In May.", "It took 4,200¹ cars.\n\n¹ In May."),
        ("See [the *plan*](https://example.org/a)\nfor CO<sub>2</sub>.", "See the plan for CO2."),
        (
            "# Sums\n\n2*3*4 is ~24, if a<b and c>d. <!-- Check. -->",
            "Sums\n\n2*3*4 is ~24, if a<b and c>d.",
        ),
        ("# Steps\n\n3. Sow\n   - beans\n4. Reap", "Steps\n\n3. Sow\n\nbeans\n\n4. Reap"),
    ] {
        assert_eq!(read(markdown).text, text);
    }
}

#[test]
fn headings_nest_and_the_first_is_the_title() {
    let document =
        read("Ferry *plan*\n===\n\n3 May 2030\n\n## Fares\n\n### Adults\n\nThey pay €5.");
    assert_eq!(document.meta.title, "Ferry plan");
    assert_eq!(document.meta.published.as_deref(), Some("2030-05-03"));
    let section = document.structure.section_at(document.text.len() - 1).unwrap();
    assert!(section.path.ends_with(&["Fares".into(), "Adults".into()]), "{section:?}");
}

#[test]
fn a_table_keeps_its_headers_in_either_notation() {
    for table in [
        "| Ticket | 2030 |\n|---|--:|\n| Adult | ~~€3~~ €4 |\n| Child | €2 |",
        "<table><tr><th>Ticket<th>2030<tr><td>Adult<td><s>€3</s> €4<tr><td>Child<td>€2</table>",
    ] {
        let document = read(&format!("# Fares\n\n{table}\n"));
        assert!(document.text.contains("Adult — 2030: €4"), "{}", document.text);
        assert_eq!(document.structure.tables.len(), 1);
    }
}

#[test]
fn plain_text_and_transcripts_stay_as_they_are() {
    let turns = "ADA MOSS:  We grew *a lot*.\nTOM REED:  By how much?\n".repeat(3);
    for text in
        ["Notes\n\n- one,\n  wrapped\n\n    5 * 3 is a_b_c", &format!("# Call\n\n{}", turns.trim())]
    {
        assert_eq!(read(text).text, text);
    }
}

#[test]
fn speakers_in_bold_are_found() {
    let document = read(&"**Ada Moss:** We grew.\n**Tom Reed:** So did we.\n".repeat(2));
    assert_eq!(document.place(document.text.len() - 1).speaker.as_deref(), Some("Tom Reed"));
}
