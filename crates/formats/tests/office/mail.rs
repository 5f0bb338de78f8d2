use crate::*;

const HEADERS: &str = "From: Inga Moss <inga@depot.example>\nSubject: =?utf-8?Q?Caf=C3=A9?=\n\
    Date: Mon, 2 Mar 2026 23:30:00 -0800\n";

fn multipart(kind: &str, parts: &[&str]) -> String {
    let parts = String::from_iter(parts.iter().map(|part| format!("--{kind}\n{part}\n")));
    format!("Content-Type: multipart/{kind}; boundary={kind}\n\n{parts}--{kind}--\n")
}

#[test]
fn a_body_is_decoded_in_any_encoding() {
    for body in [
        &b"Content-Transfer-Encoding: base64\n\nSXQgY29zdCDCozUu\n"[..],
        b"Content-Type: text/plain; charset=latin1\nContent-Transfer-Encoding: quoted-printable\n\nIt co=\nst =A35.",
        b"\nIt cost \xa35.\r\n",
    ] {
        let document = read([HEADERS.as_bytes(), body].concat());
        assert_eq!(paragraphs(&document), ["Café", "It cost £5."]);
        let meta = document.meta;
        assert_eq!((&*meta.title, &*meta.authors[0]), ("Café", "Inga Moss"));
        assert_eq!(meta.published.as_deref(), Some("2026-03-02"));
    }
}

#[test]
fn wrapped_lines_are_joined_and_quoted_ones_stay_marked() {
    let long = "The depot at Kelby, which opened in the spring, holds";
    let document = read(format!(
        "{HEADERS}\nHello,\n{long}\n4,300 pallets.\n>50 are new.\n> {long}\n> how many?\n"
    ));
    let expected = [
        "Hello,",
        &format!("{long} 4,300 pallets."),
        ">50 are new.",
        &format!("> {long} how many?"),
    ];
    assert_eq!(paragraphs(&document)[1..], expected);
}

#[test]
fn the_html_body_is_preferred_and_attachments_are_files_of_their_own() {
    let html = "Content-Type: text/html\n\n<p>It is <s>4</s>10<sup>6</sup> <font face=Symbol>m</font>g.</p>";
    let parts = [
        &*multipart("alternative", &["\nIt is 4106 mg.", html]),
        "Content-Type: application/rtf; name=a.rtf\n\n{\\rtf1 Attached.}",
        "Content-Type: image/png\nContent-ID: <logo>\n\n\0\0\0",
        "Content-Type: application/octet-stream; name=b.bin\n\n\0\0\0",
        &format!("Content-Type: message/rfc822\n\n{HEADERS}\nForwarded."),
    ];
    let file = format!("{HEADERS}{}", multipart("mixed", &parts));
    let contents = inquest_formats::bytes(file.as_bytes(), "file").unwrap();
    let texts = Vec::from_iter(contents.documents.iter().map(|it| (&*it.meta.key, &*it.text)));
    let expected = [
        ("file", "Café\n\nIt is 10⁶ µg."),
        ("file/a.rtf", "Attached."),
        ("file/attachment 3", "Café\n\nForwarded."),
    ];
    assert_eq!(texts, expected);
    assert!(contents.skipped.len() == 1 && contents.skipped[0].starts_with("file/b.bin"));
}

#[test]
fn a_saved_page_has_its_address_and_not_the_date_of_saving() {
    let page = "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\
        Content-Location: https://courier.example/a\n\n<html><title>Tides</title><p class=3D\"a\">Caf=C3=A9 opens.";
    let parts = multipart("related", &[page, "Content-Type: text/css\n\np { color: red }"]);
    let document =
        read(format!("From: <Saved by Blink>\nDate: Mon, 2 Mar 2026 09:00:00 -0000\n{parts}"));
    assert_eq!((&*document.text, document.meta.published), ("Café opens.", None));
    assert_eq!(document.meta.url.as_deref(), Some("https://courier.example/a"));
}

#[test]
fn a_mailbox_gives_a_source_for_each_message() {
    let entry =
        |text| format!("From inga@depot.example Mon Mar  2 09:00:00 2026\n{HEADERS}\n{text}\n\n");
    let file = entry(">From May.\nFrom June too.") + &entry("Second.");
    let documents = inquest_formats::bytes(file.as_bytes(), "file").unwrap().documents;
    let texts = Vec::from_iter(documents.iter().map(|it| (&*it.meta.key, &*it.text)));
    assert_eq!(
        texts,
        [("file#1", "Café\n\nFrom May.\n\nFrom June too."), ("file#2", "Café\n\nSecond.")]
    );
}

#[test]
fn a_memo_is_not_mail() {
    assert!(
        read("From: Inga Moss\nTo: All\nDate: 2 March 2026\n\nWe close.").text.contains("To: All")
    );
}

#[test]
fn encryption_and_limits_are_named() {
    let reason = |rest: &str| {
        inquest_formats::bytes(format!("{HEADERS}{rest}").as_bytes(), "file").unwrap_err()
    };
    assert!(reason(&multipart("encrypted", &["\nVersion: 1"])).contains("encrypted"));
    assert!(reason(&"Content-Type: message/rfc822\n\n".repeat(100_000)).contains("limit"));
}

#[test]
fn a_frameset_gives_its_frames() {
    let part =
        |html| format!("Content-Type: text/html\nContent-Location: file:///C:/a\n\n<html>{html}");
    let parts = multipart("related", &[&part("<frameset></frameset>"), &part("<p>It is 180.")]);
    assert_eq!(read(format!("MIME-Version: 1.0\n{parts}")).text, "It is 180.");
}

#[test]
fn apple_mails_notes_are_left_out() {
    let message = format!("{HEADERS}\nWe close.\n");
    assert_eq!(read(format!("{}  \n{message}<plist/>", message.len())).text, "Café\n\nWe close.");
}

#[test]
fn an_attachment_that_is_cut_short_costs_only_itself() {
    let attachment =
        "Content-Type: application/pdf; name=a.pdf\nContent-Transfer-Encoding: base64\n\nJVBE";
    let file = format!("{HEADERS}{}", multipart("mixed", &["\nKept.", attachment]));
    let contents = inquest_formats::bytes(&file.as_bytes()[..file.len() - 12], "file").unwrap();
    assert_eq!(contents.documents[0].text, "Café\n\nKept.");
    assert_eq!(contents.skipped, ["file/a.pdf: it is damaged or cut short; save the mail again"]);
}
