//! EDGAR's wrappers: a whole submission, or one of its documents, between SGML tags.

use super::document::article;
use crate::{Format, Outcome, Reading, whole};
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_document::dates;

pub(super) const FORMAT: Format = Format::Text { fits, read };

fn fits(head: &str) -> bool {
    regex!(r"\A\s*(?:-----BEGIN PRIVACY-ENHANCED[^<]*)?(?:<SEC-DOCUMENT>|<SEC-HEADER>|<SUBMISSION>|<DOCUMENT>\s*<TYPE>)").is_match(head)
}

fn read(input: &mut dyn std::io::BufRead, reading: &mut Reading) -> Outcome {
    let text = whole(input)?;
    let mut parts = text.split("<DOCUMENT>");
    let filed = regex!(r"(?:FILED AS OF DATE:|<FILING-DATE>)\s*([0-9]{8})")
        .captures(parts.next().unwrap_or_default());
    let filed = filed.and_then(|found| dates::parse(&found[1]));
    let mut count = 0;
    for (head, body) in parts.filter_map(|part| part.split_once("<TEXT>")) {
        let field =
            |tag: &str| Some(one_line(head.split_once(tag)?.1.split(['\n', '\r', '<']).next()?));
        let kind = field("<TYPE>").unwrap_or_default();
        // Pictures, and the data files that repeat the filing's facts.
        if regex!(r"^(?:GRAPHIC|ZIP|EXCEL|JSON|EX-101.*)$").is_match(&kind)
            || kind == "XML" && count > 0
        {
            continue;
        }
        count += 1;
        let name = field("<FILENAME>").unwrap_or_else(|| format!("document {count}"));
        let key = if count == 1 { reading.name.into() } else { format!("{}#{name}", reading.name) };
        let body = body.rsplit_once("</TEXT>").map_or(body, |it| it.0).trim();
        let body = body.trim_start_matches("<XBRL>").trim_end_matches("</XBRL>");
        let document = if body.starts_with("<PDF>")
            || body.starts_with("<XML>")
            || body.starts_with("begin 6")
        {
            Err("it is encoded inside the submission; download it as a file of its own".into())
        } else if regex!(r"(?i)<(?:html|body|div|p|font)[\s>]").is_match(body) {
            article(body, &key)
        } else {
            let plain = regex!(r"</?(?:PAGE|TABLE|CAPTION|S|C|FN)>").replace_all(body, "");
            article(&format!("<pre>{}</pre>", html_escape::encode_text(&plain)), &key)
        };
        match document {
            Ok(mut document) => {
                document.meta.published = filed.clone().or(document.meta.published);
                reading.document(document);
            }
            Err(reason) => reading.skip(&name, &reason),
        }
    }
    if count == 0 {
        Err("this EDGAR submission holds no document; download it again".into())
    } else {
        Ok(())
    }
}
