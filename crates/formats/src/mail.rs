//! Mail (EML and mbox), and web pages saved in the same format (MHT).

use crate::builder::Builder;
use crate::{Format, Outcome, Reading, html};
use inquest_common::text::{normalise, one_line};
use inquest_common::{decode, regex};
use inquest_document::{Meta, dates};
use mail_parser::decoders::{base64::base64_decode, quoted_printable::quoted_printable_decode};
use mail_parser::{Encoding, Message, MessageParser, MessagePart, MimeHeaders};
use regex::bytes;
use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::LazyLock;

/// Each part has its own character set, so the file cannot be decoded as one text.
pub(super) const FORMATS: &[Format] = &[Format::Binary { fits, read }];

/// The parser nests attached messages without limit, and frees them by recursion.
const MAX_ATTACHED_MESSAGES: usize = 1000;
/// A shorter line was ended by its writer, and not by wrapping.
const MIN_WRAPPED_CHARS: usize = 45;
const DAMAGED: &str = "it is damaged or cut short; save the mail again";

/// A memo may also open with "From:" and "Date:", but it has no address or MIME header there.
fn fits(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(without_preamble(head));
    let block = regex!(r"\A(?:From \S+ .*\n)?(?:[!-9;-~]+:.*\n(?:[ \t]+\S.*\n)*)+").find(&head);
    let headers = block.map_or("", |it| it.as_str());
    let has = |pattern: &regex::Regex| pattern.is_match(headers);
    has(regex!(r"(?im)^content-type:\s*(?:multipart|text|message|application)/"))
        && has(regex!(r"(?im)^(?:mime-version|from|subject):"))
        || has(regex!(r"(?im)^from:.*(?:\n[ \t].*)*\S(?:@| at )\S"))
            && has(regex!(
                r"(?im)^(?:message-id:|received:|content-transfer-encoding:|date:.*\d:\d\d)"
            ))
}

/// Apple Mail writes the length of the message before it, and its own notes after it.
fn without_preamble(bytes: &[u8]) -> &[u8] {
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
    let mut lines = bytes.splitn(2, |&byte| byte == b'\n');
    let length = lines.next().and_then(|line| str::from_utf8(line).ok()?.trim().parse().ok());
    length.zip(lines.next()).map_or(bytes, |(length, rest)| &rest[..rest.len().min(length)])
}

fn read(bytes: &[u8], reading: &mut Reading) -> Outcome {
    let bytes = without_preamble(bytes);
    if !bytes.starts_with(b"From ") {
        return message(bytes, None, reading);
    }
    for (number, entry) in (1..).zip(mailbox(bytes)) {
        if let Err(reason) = message(entry, Some(number), reading) {
            reading.skip(&format!("message {number}"), &reason);
        }
    }
    Ok(())
}

/// The parser's own splitter ends a message at any line that starts with "From ", but not every
/// program escapes such a line of text.
fn mailbox(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    static SEPARATOR: LazyLock<bytes::Regex> = LazyLock::new(|| {
        bytes::Regex::new(r"(?m-u)^From \S+ .*\d:\d\d.*\d{4}.*\n").expect("the pattern is valid")
    });
    SEPARATOR.split(bytes).filter(|entry| !entry.trim_ascii().is_empty())
}

/// `number` is its place in a mailbox.
fn message(bytes: &[u8], number: Option<usize>, reading: &mut Reading) -> Outcome {
    let text = String::from_utf8_lossy(bytes);
    let attached = regex!(r"(?i)message/(?:rfc822|global)|multipart/digest").find_iter(&text);
    if attached.count() > MAX_ATTACHED_MESSAGES {
        return Err(format!(
            "it holds more than the limit of {MAX_ATTACHED_MESSAGES} messages; save them as an mbox file"
        ));
    }
    let message = MessageParser::default().parse(bytes).ok_or(DAMAGED)?;
    let root = message.parts.first().ok_or(DAMAGED)?;
    if matches!(subtype(root), "encrypted" | "pkcs7-mime" | "x-pkcs7-mime") {
        return Err("it is encrypted or sealed with S/MIME; print it to PDF".into());
    }
    let place = number.map_or(String::new(), |number| format!("#{number}"));
    let key = format!("{}{place}", reading.name);
    let sender = message.from().and_then(|it| it.first());
    let is_sent = sender.and_then(|it| it.address()).is_some_and(|it| it.contains('@'));
    if let Some(page) = message.html_bodies().find(|it| it.is_text_html())
        && !is_sent
        && page.content_location().is_some()
    {
        return saved_page(&message, page, &key, reading);
    }
    let meta = Meta {
        key,
        title: one_line(message.subject().unwrap_or_default()),
        authors: Vec::from_iter(sender.and_then(|it| it.name().or(it.address())).map(one_line)),
        published: message.date().and_then(|date| dates::full_date(&date.to_rfc3339())),
        ..Meta::default()
    };
    let mut builder = Builder::default();
    builder.paragraph(&meta.title);
    // These are the HTML form of each piece of the body that has one, and else its text.
    for part in message.html_bodies().filter(|it| it.is_text()) {
        let place = number.map_or("its body".into(), |it| format!("the body of message {it}"));
        if part.is_encoding_problem {
            reading.skip(&place, DAMAGED);
            continue;
        }
        let text = text_of(&message, part);
        if !part.is_text_html() {
            write_text(&text, part, &mut builder);
        } else if let Err(reason) = html::write_body(&text, &mut builder) {
            reading.skip(&place, &reason);
        }
    }
    let document = builder.finish(meta);
    let is_empty = document.is_none();
    document.into_iter().for_each(|document| reading.document(document));
    match attachments(&message, number, reading) {
        0 if is_empty => Err("the message is empty".into()),
        _ => Ok(()),
    }
}

/// Its `Date` header is when it was saved, and its other parts are pictures, styles and frames.
fn saved_page(message: &Message, page: &MessagePart, key: &str, reading: &mut Reading) -> Outcome {
    let text = text_of(message, page);
    // All the text of a frameset is in its frames. Excel saves its sheets so.
    if regex!(r"(?i)<frameset\b").is_match(&text) {
        let frames = Vec::from_iter(message.attachments().filter(|it| it.is_text_html()));
        for (at, frame) in (1..).zip(&frames) {
            reading.member(&format!("frame {at}"), &bytes_of(message, frame)[..]);
        }
        if !frames.is_empty() {
            return Ok(());
        }
    }
    let mut document = html::article(&text, key)?;
    let address = page.content_location().filter(|it| regex!("^https?://").is_match(it));
    document.meta.url = document.meta.url.or(address.map(one_line));
    reading.document(document);
    Ok(())
}

/// Reads each as a file of its own, and counts them.
fn attachments(message: &Message, number: Option<usize>, reading: &mut Reading) -> usize {
    let is_file = |part: &&MessagePart| {
        let is_inline_picture = part.content_type().is_some_and(|it| it.ctype() == "image")
            && (part.content_id().is_some() || part.content_location().is_some());
        !is_inline_picture && !subtype(part).ends_with("-signature")
    };
    let mut names = HashSet::new();
    for (at, part) in (1..).zip(message.attachments().filter(is_file)) {
        let folder = number.map_or(String::new(), |number| format!("{number}/"));
        let name = match part.attachment_name() {
            Some(name) if !names.contains(&format!("{folder}{name}")) => format!("{folder}{name}"),
            Some(name) => format!("{folder}{name} ({at})"),
            None => format!("{folder}attachment {at}"),
        };
        match part.is_encoding_problem {
            true => reading.skip_member(&name, DAMAGED),
            false => reading.member(&name, &bytes_of(message, part)[..]),
        }
        names.insert(name);
    }
    names.len()
}

fn subtype<'a>(part: &'a MessagePart) -> &'a str {
    part.content_type().and_then(|it| it.subtype()).unwrap_or_default()
}

fn parameter<'a>(part: &'a MessagePart, name: &str) -> Option<&'a str> {
    part.content_type()?.attribute(name)
}

/// The parser takes text that names no character set for UTF-8, which would lose its accents.
fn bytes_of<'a>(message: &'a Message, part: &'a MessagePart) -> Cow<'a, [u8]> {
    let range = part.raw_body_offset() as usize..part.raw_end_offset() as usize;
    let raw = message.raw_message.get(range);
    let raw = raw.filter(|_| part.is_text() && parameter(part, "charset").is_none());
    let decoded = raw.and_then(|raw| match part.encoding {
        Encoding::None => Some(raw.into()),
        Encoding::Base64 => base64_decode(raw).map(Cow::from),
        Encoding::QuotedPrintable => quoted_printable_decode(raw).map(Cow::from),
    });
    decoded.unwrap_or(part.contents().into())
}

fn text_of(message: &Message, part: &MessagePart) -> String {
    decode::text(&bytes_of(message, part))
}

/// Joins the lines that were wrapped. Quoted text keeps one `>`, as its writer is not the sender.
fn write_text(text: &str, part: &MessagePart, builder: &mut Builder) {
    let deletes_space = parameter(part, "delsp").is_some_and(|it| it.eq_ignore_ascii_case("yes"));
    let text = normalise(text);
    let text = if deletes_space { text.replace(" \n", "") } else { text };
    let (mut was_wrapped, mut last_depth) = (false, 0);
    for line in text.lines() {
        let words = line.trim_start_matches(['>', ' ', '\t']);
        let depth = line[..line.len() - words.len()].matches('>').count();
        // In ">50 mg" the sign means "more than", and in ">From " it is a mailbox's escape.
        let line = line.strip_prefix('>').filter(|it| it.starts_with("From ")).unwrap_or(line);
        let is_quoted = regex!(r"^\s*>(?:[^\d=]|$)").is_match(line);
        let (words, depth) = if is_quoted { (words, depth) } else { (line, 0) };
        let is_item = regex!(r"^\s*(?:[-*•]|\d{1,2}[.)]) ").is_match(words);
        match was_wrapped && depth == last_depth && !is_item {
            true => builder.extend(words),
            false if is_quoted && !words.is_empty() => builder.paragraph(&format!("> {words}")),
            false => builder.paragraph(words),
        }
        (was_wrapped, last_depth) = (words.trim().chars().count() >= MIN_WRAPPED_CHARS, depth);
    }
}
