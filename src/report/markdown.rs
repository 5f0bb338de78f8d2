//! Markdown that reads the same in CommonMark and pandoc.

use super::page::{Bar, Block, Chart, Inline, Line};

pub fn render(blocks: &[Block]) -> String {
    blocks.iter().map(block).collect::<Vec<_>>().join("\n\n") + "\n"
}

fn block(block: &Block) -> String {
    let lines = |lines: Vec<String>| lines.join("\n");
    let row = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    match block {
        Block::Heading(level, text) => {
            format!("{} {}", "#".repeat(*level), escape(text).replace('{', "\\{"))
        }
        Block::Paragraph(text) => line(text),
        Block::Quote(text) => format!("> {}", line(text)),
        Block::Bullets(items) => {
            lines(items.iter().map(|item| format!("- {}", line(item))).collect())
        }
        Block::Numbered(items) => lines(
            (1..).zip(items).map(|(number, item)| format!("{number}. {}", line(item))).collect(),
        ),
        Block::Chart(chart) => self::chart(chart),
        Block::Table(head, rows) => {
            let top = [
                row(head.iter().map(|cell| escape(cell)).collect()),
                row(vec!["---".into(); head.len()]),
            ];
            let body = rows.iter().map(|cells| {
                row(cells.iter().map(|cell| line(cell).replace('|', "\\|")).collect())
            });
            lines(top.into_iter().chain(body).collect())
        }
    }
}

/// Bars of blocks in a fence, which every reader of Markdown shows alike.
fn chart(Chart { title, bars }: &Chart) -> String {
    const WIDTH: f64 = 40.0;
    let plain = |text: &str| flat(text).replace('`', "'");
    let most = bars.iter().map(|bar| bar.value.abs()).fold(f64::MIN_POSITIVE, f64::max);
    let margin = bars.iter().map(|bar| bar.label.chars().count()).max().unwrap_or(0);
    let row = |bar: &Bar| {
        let block = if bar.forecast { "░" } else { "█" };
        let blocks = block.repeat((bar.value.abs() / most * WIDTH).round() as usize);
        format!("{:margin$} {blocks} {}\n", plain(&bar.label), plain(&bar.text))
    };
    format!("```text\n{}\n{}```", plain(title), String::from_iter(bars.iter().map(row)))
}

fn line(line: &Line) -> String {
    let inline = |inline: &Inline| match inline {
        Inline::Text(text) => escape(text),
        Inline::Strong(text) => format!("**{}**", escape(text.trim())),
        Inline::Emphasis(text) => format!("*{}*", escape(text.trim())),
        Inline::Code(text) => format!("`{}`", flat(text).replace('`', "'")),
        Inline::Link(url) if is_safe_link(url) => format!("<{url}>"),
        Inline::Link(url) => escape(url),
        Inline::Cite(number, _) => format!("[{number}]"),
    };
    line.0.iter().map(inline).collect::<String>().trim().into()
}

fn is_safe_link(url: &str) -> bool {
    let is_web = url.starts_with("https://") || url.starts_with("http://");
    is_web && !url.contains(|c: char| c.is_whitespace() || c.is_control() || "<>\"`".contains(c))
}

/// Each run of white space as one space, so that no text can start a block.
fn flat(text: &str) -> String {
    let mut flat = String::new();
    for c in text.chars().filter(|c| c.is_whitespace() || !c.is_control()) {
        if !c.is_ascii_whitespace() {
            flat.push(c);
        } else if !flat.ends_with(' ') {
            flat.push(' ');
        }
    }
    flat
}

/// Escapes only what could be taken for markup, so that quotes stay easy to read.
fn escape(text: &str) -> String {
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
            '$' if after.starts_with(|c: char| c.is_ascii_digit() || c == ' ') => escaped.push(c),
            '\\' | '`' | '*' | '_' | '[' | ']' | '~' | '^' | '$' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}
