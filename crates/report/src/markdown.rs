//! Markdown that reads the same in CommonMark and pandoc.

use super::blocks::{Bar, Block, Chart, Inline, Line};
use super::format::{Content, Format, Render, ReportFormat};
use super::prisma::{Diagram, FlowRow};

pub const FORMAT: ReportFormat = Format {
    names: &["md"],
    help: "Markdown",
    extension: "md",
    media_type: "text/markdown; charset=utf-8",
    render: Render { only_for: None, write: |_, markdown, _| Content::Text(markdown.into()) },
};

pub fn render(blocks: &[Block]) -> String {
    Vec::from_iter(blocks.iter().map(block).filter(|it| !it.is_empty())).join("\n\n") + "\n"
}

fn block(block: &Block) -> String {
    let lines = |lines: Vec<String>| lines.join("\n");
    let row = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    match block {
        Block::Title(text) => format!("#{}", format!(" {}", line(text)).replace(" #", " \\#")),
        Block::Heading(level, text) => {
            format!("{} {}", "#".repeat(*level), escape(text).replace(" #", " \\#"))
        }
        Block::Paragraph(text) => opening(text),
        Block::Quote(text) => format!("> {}", opening(text)),
        Block::Bullets(items) => {
            lines(items.iter().map(|item| format!("- {}", opening(item))).collect())
        }
        Block::Numbered(items) | Block::References(items) => lines(
            (1..).zip(items).map(|(number, item)| format!("{number}. {}", opening(item))).collect(),
        ),
        Block::Chart(chart) => self::chart(chart),
        // The table above it has its figures.
        Block::Forest(_) => String::new(),
        Block::Flow(diagram) => flow(diagram),
        Block::Table(head, rows) => {
            let top = [
                row(head.iter().map(|cell| escape(cell).replace('|', "\\|")).collect()),
                row(vec!["---".into(); head.len()]),
            ];
            let body = rows.iter().map(|cells| {
                row(cells.iter().map(|cell| line(cell).replace('|', "\\|")).collect())
            });
            lines(top.into_iter().chain(body).collect())
        }
    }
}

/// A list of the boxes, with the records that leave the flow under the step that they leave.
fn flow(diagram: &Diagram) -> String {
    let mut text = String::new();
    let mut item = |depth: usize, line: Line| {
        text += &format!("{}- {}\n", "  ".repeat(depth), opening(&line).replace('\u{a0}', " "));
    };
    for FlowRow { main, aside, .. } in &diagram.rows {
        let parts =
            if main.parts.is_empty() { "".into() } else { format!(": {}", main.parts.join("; ")) };
        item(0, Line::new().strong(&main.head).text(parts));
        for leaving in aside {
            item(1, Line::new().text(&leaving.head));
            leaving.parts.iter().for_each(|part| item(2, Line::new().text(part)));
        }
    }
    format!("{text}\n{}", escape(&diagram.caption))
}

/// Bars of blocks in a fence, which every reader of Markdown shows alike.
fn chart(chart: &Chart) -> String {
    const WIDTH: f64 = 40.0;
    let plain = |text: &str| flat(text).replace('`', "'");
    let (Chart { title, bars }, (low, high)) = (chart, chart.extent());
    let length =
        |value: f64| (value.abs() / (high - low).max(f64::MIN_POSITIVE) * WIDTH).round() as usize;
    let (left, zero) = (length(low), if low < 0.0 { "│" } else { "" });
    let margin = bars.iter().map(|bar| bar.label.chars().count()).max().unwrap_or(0);
    let row = |bar: &Bar| {
        let block = if bar.forecast { "░" } else { "█" };
        let [below, above] =
            [bar.value.min(0.0), bar.value.max(0.0)].map(|it| block.repeat(length(it)));
        let (label, text, note) = (plain(&bar.label), plain(&bar.text), bar.note());
        format!("{label:margin$} {below:>left$}{zero}{above} {text}{note}\n")
    };
    format!("```text\n{}\n{}```", plain(title), String::from_iter(bars.iter().map(row)))
}

fn line(line: &Line) -> String {
    // To pandoc, a dollar sign in code or a link could close a formula that an amount opened.
    let closes = |text: &str| {
        text.split('$').skip(1).any(|after| !after.starts_with(|c: char| c.is_ascii_digit()))
    };
    let has_raw_dollar = line
        .0
        .iter()
        .any(|inline| matches!(inline, Inline::Code(text) | Inline::Link(text) if closes(text)));
    let escape = |text: &str| escape_with(text, has_raw_dollar);
    let mut written = String::new();
    for inline in &line.0 {
        let text = match inline {
            Inline::Text(text) => escape(text),
            Inline::Strong(text) => format!("**{}**", escape(text.trim())),
            Inline::Emphasis(text) => format!("*{}*", escape(text.trim())),
            Inline::Code(text) => code(text),
            Inline::Link(url) if is_safe_link(url) => format!("<{url}>"),
            Inline::Link(url) => escape(url),
            Inline::Cite(number, _) => format!("[{number}]"),
            Inline::InApp { .. } => continue,
        };
        // `[1](…)` would be a link.
        if written.ends_with(']') && text.starts_with('(') {
            written.push('\\');
        }
        written += &text;
    }
    written.trim().into()
}

/// A line that begins a block, where its first word must not read as a marker.
fn opening(text: &Line) -> String {
    let mut text = line(text);
    let word = text.split(' ').next().unwrap_or_default();
    let is_counter = |it: &str| {
        it.chars().all(|c| c.is_ascii_digit())
            || it.len() == 1
            || it.chars().all(|c| "ivxlcdm".contains(c))
            || it.chars().all(|c| "IVXLCDM".contains(c))
    };
    let counter = word.strip_suffix(['.', ')']).filter(|it| is_counter(it.trim_start_matches('(')));
    let is_rule = word.chars().all(|c| "-+=".contains(c));
    let at = match () {
        () if word.is_empty() => None,
        () if is_rule || word.starts_with(['#', '>', '|', ':', '%']) => Some(0),
        // A table's caption, or the definition of a link.
        () if word == "Table:" || word.starts_with('[') && word.contains("]:") => word.find(':'),
        () => counter.map(str::len),
    };
    at.into_iter().for_each(|at| text.insert(at, '\\'));
    text
}

/// Fenced by more backticks than it holds in a row, so that it stays exact.
fn code(text: &str) -> String {
    let text = flat(text);
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let pad = if longest > 0 || text.is_empty() { " " } else { "" };
    let fence = "`".repeat(longest + 1);
    format!("{fence}{pad}{text}{pad}{fence}")
}

fn is_safe_link(url: &str) -> bool {
    let is_web = url.starts_with("https://") || url.starts_with("http://");
    is_web && !url.contains(|c: char| c.is_whitespace() || steers(c) || "<>\"`".contains(c))
}

/// Whether a character could steer a terminal, or turn the text around it backwards.
fn steers(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Each run of white space as one space, so that no text can start a block.
pub fn flat(text: &str) -> String {
    let mut flat = String::new();
    for c in text.chars().filter(|&c| c.is_whitespace() || !steers(c)) {
        if !c.is_control() && !matches!(c, ' ' | '\u{2028}' | '\u{2029}') {
            flat.push(c);
        } else if !flat.ends_with(' ') {
            flat.push(' ');
        }
    }
    flat
}

/// Escapes only what could be taken for markup, so that quotes stay easy to read.
fn escape(text: &str) -> String {
    escape_with(text, false)
}

fn escape_with(text: &str, every_dollar: bool) -> String {
    let text = flat(text);
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let in_word =
            before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        match c {
            '<' if after.starts_with(|c: char| c.is_alphabetic() || "/!?".contains(c)) => {
                escaped.push_str("&lt;")
            }
            '&' if after.split(' ').next().is_some_and(|word| word.contains(';')) => {
                escaped.push_str("&amp;")
            }
            '_' if in_word => escaped.push(c),
            // No formula ends before a digit.
            '$' if !every_dollar && after.starts_with(|c: char| c.is_ascii_digit()) => {
                escaped.push(c)
            }
            '@' if in_word => escaped.push(c),
            '\\' | '`' | '*' | '_' | '[' | ']' | '~' | '^' | '$' | '@' | '{' => {
                escaped.extend(['\\', c])
            }
            _ => escaped.push(c),
        }
    }
    escaped
}
