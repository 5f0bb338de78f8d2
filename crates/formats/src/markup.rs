//! Markup that no reader knows. Its tags and commands would be quoted as if they were prose, so
//! the file is listed as not read.

use super::{Format, Outcome, Reading};
use inquest_common::regex;
use std::io::{BufRead, Read};

pub(super) const FORMATS: &[Format] = &[Format::Text { fits: |head| kind(head).is_some(), read }];

/// A notebook is JSON, so it is told before the readers of JSON are asked.
pub(super) const NOTEBOOK: Format = Format::Text { fits: is_notebook, read };

/// Enough of a file for `kind`, however decoding has changed its length.
const HEAD_BYTES: u64 = 3 * super::HEAD_BYTES;

fn read(input: &mut dyn BufRead, _: &mut Reading) -> Outcome {
    let mut head = Vec::new();
    input.take(HEAD_BYTES).read_to_end(&mut head).map_err(|error| error.to_string())?;
    let head = String::from_utf8_lossy(&head).replace("\r\n", "\n").replace('\r', "\n");
    let (kind, next_step) = kind(super::lines::unfenced(&head)).unwrap_or(("markup", SAVE));
    Err(format!("it is {kind}, which Inquest does not read; {next_step}"))
}

const SAVE: &str = "save it as PDF, DOCX or plain text";
const PANDOC: &str = "convert it to DOCX or Markdown, for example with pandoc";

/// What the markup is called, and what to do about it.
fn kind(head: &str) -> Option<(&'static str, &'static str)> {
    let head = head.trim_start();
    // A text that shows markup in a block of code is about it, and not written in it.
    let before_code = head.split("```").next().unwrap_or_default();
    let lines = |pattern: &regex::Regex| pattern.find_iter(before_code).count();
    Some(match () {
        () if is_notebook(head) => {
            ("a Jupyter notebook", "export it as Markdown or HTML, for example with nbconvert")
        }
        () if head.starts_with("%!") => {
            ("PostScript", "convert it to PDF, for example with ps2pdf")
        }
        () if head.starts_with('<') => return xml_kind(head),
        () if is_latex(before_code) => ("LaTeX", "compile it to PDF, or convert it with pandoc"),
        () if regex!(r"\ABEGIN:V(?:CALENDAR|CARD)").is_match(head) => {
            ("a calendar or a list of contacts", "export it as CSV")
        }
        () if lines(regex!(r"(?m)^\.(?:TH|SH|SS|PP|TP|Dd|Sh|Pp)\b")) > 2 => ("troff", PANDOC),
        () if lines(regex!(r"(?m)^@(?:prefix|base) .*<.+> *\.$")) > 0 => {
            ("RDF", "export it as CSV")
        }
        () if lines(regex!(r"(?m)^\{\{[A-Za-z ]+(?:\||$)|^\{\| *class=|<ref[ >]")) > 2 => {
            ("MediaWiki markup", PANDOC)
        }
        () => return None,
    })
}

fn is_notebook(head: &str) -> bool {
    regex!(r#"\A\s*\{\s*"(?:cells|metadata|nbformat\w*)"\s*:"#).is_match(head)
        && regex!(r#""(?:cell_type|nbformat)"\s*:"#).is_match(head)
}

/// Markdown may hold LaTeX's formulas, but not its preamble, sections or references.
fn is_latex(text: &str) -> bool {
    let commands = regex!(
        r"(?m)^[ \t]*\\(?:(?:sub)*section|chapter|paragraph|caption|usepackage|bibitem|begin\{(?:abstract|figure|table|tabular|itemize|enumerate))\b|\\(?:cite[pt]?|ref|emph)\{"
    );
    regex!(r"(?m)^[ \t]*\\(?:document(?:class|style)\b|begin\{document\}|input texinfo)")
        .is_match(text)
        || commands.find_iter(text).count() > 1 && !regex!(r"(?m)^#{1,6} ").is_match(text)
}

fn xml_kind(head: &str) -> Option<(&'static str, &'static str)> {
    let opening = regex!(
        r"(?s)\A(?:(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\])?\s*>)\s*)*<([A-Za-z_][\w.-]*:)?([A-Za-z_][\w.-]*)(?:\s[^<>]*)?/?>"
    );
    let is_declared = head.starts_with("<?xml") || head.starts_with("<!DOCTYPE");
    let Some(found) = opening.captures(head) else {
        return is_declared.then_some(("XML of an unknown kind", CONVERT_XML));
    };
    let root = &found[2];
    // Markdown may open with a tag of HTML, and a plain text with `<Name>`.
    let is_html = regex!(
        r"(?i)\A(?:a|b|blockquote|br|center|details|div|em|figure|font|h[1-6]|hr|i|img|link|ol|p|picture|pre|s|script|section|small|span|strong|style|su[bp]|table|u|ul)\z"
    );
    let closes = head.trim_end().ends_with('>') && head.contains("</")
        || head.matches("</").count() > head.lines().count() / 4 + 10
        || found[0].contains("xmlns");
    if !is_declared && (is_html.is_match(root) || !closes) {
        return None;
    }
    Some(match root {
        "svg" => ("an SVG picture", "save it as PDF if its text matters"),
        "Workbook" => ("an Excel 2003 XML workbook", "save it as XLSX"),
        "wordDocument" | "package" | "document" if found.get(1).is_some() => {
            ("an office document saved as XML", "save it as DOCX or XLSX")
        }
        "rss" | "feed" => ("a news feed", "save its articles as HTML or PDF"),
        "xbrl" => ("an XBRL instance", "use the filing's HTML, which holds the same facts"),
        _ => ("XML of an unknown kind", CONVERT_XML),
    })
}

const CONVERT_XML: &str = "convert it to HTML or text, or to CSV or JSON if it holds records";
