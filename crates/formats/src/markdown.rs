//! Markdown, as it reads when it is shown.

use crate::builder::Builder;
use crate::table::{Grid, GridCell};
use crate::{html, scripts};
use inquest_common::regex;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use std::ops::Range;

/// Whether a text has marks that a plain one would hardly have. Lists are as common in both.
pub fn fits(text: &str) -> bool {
    regex!(r"(?m)^#{1,6} +\S|^```|\S\n={3,} *$|\*\*\w[^*\n]*\*\*|\[[^\[\]\n]+\]\([^()\s]*[/.#][^()\s]*\)")
        .is_match(text)
        || changes_meaning(text)
}

/// Whether it has a table, a footnote, or raised or struck-out text, which read wrongly as they are.
pub fn changes_meaning(text: &str) -> bool {
    regex!(
        r"(?m)\|.*\n[ \t]*\|?(?:[ \t]*:?-+:?[ \t]*\|)+(?:[ \t]*:?-+:?)?[ \t]*$|~~[^~\s][^~]*~~|^\[\^[^\]\s]+\]:|(?i:</(?:su[bp]|del|s|strike|table)>)"
    )
    .is_match(text)
}

pub fn write(text: &str, builder: &mut Builder) {
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH;
    let mut writer = Writer { source: text, builder, state: State::default() };
    for (event, range) in Parser::new_ext(text, options).into_offset_iter() {
        writer.event(event, range);
    }
    writer.end_paragraph();
}

struct Writer<'a> {
    source: &'a str,
    builder: &'a mut Builder,
    state: State,
}

#[derive(Default)]
struct State {
    /// The open paragraph, heading or cell.
    text: String,
    /// A list's number or a footnote's mark, for the paragraph that follows.
    prefix: String,
    /// The inline elements that change their text, and where in it each starts.
    open: Vec<(Inline, usize)>,
    /// The next number of each open list that has numbers.
    lists: Vec<Option<u64>>,
    table: Option<Grid>,
    html: String,
    in_heading: bool,
    in_fence: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Inline {
    Dropped,
    Raised,
    Lowered,
}

impl Writer<'_> {
    fn event(&mut self, event: Event, range: Range<usize>) {
        match event {
            Event::Start(tag) => self.start(tag, range),
            Event::End(tag) => self.end(tag, range),
            Event::Text(text) | Event::Code(text) => self.state.text.push_str(&text),
            Event::Html(html) => self.state.html.push_str(&html),
            Event::InlineHtml(tag) => self.inline_html(&tag),
            Event::FootnoteReference(label) => {
                self.state.text.push_str(&scripts::superscript(&label))
            }
            Event::SoftBreak | Event::HardBreak => self.line_break(range.end),
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag, range: Range<usize>) {
        match tag {
            Tag::Emphasis | Tag::Strong | Tag::Strikethrough if self.is_literal(&range) => {
                self.push_marks(&tag.to_end(), &range);
            }
            Tag::Strikethrough | Tag::Image { .. } => self.open(Inline::Dropped),
            Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::TableCell => {}
            Tag::TableHead | Tag::TableRow => {
                self.state.table.iter_mut().for_each(|table| table.rows.push(Vec::new()));
            }
            block => {
                self.end_paragraph();
                self.start_block(block);
            }
        }
    }

    fn start_block(&mut self, tag: Tag) {
        let state = &mut self.state;
        match tag {
            Tag::Heading { .. } => state.in_heading = true,
            Tag::Table(_) => state.table = Some(Grid::default()),
            Tag::List(first) => state.lists.push(first),
            Tag::Item => {
                if let Some(Some(number)) = state.lists.last_mut() {
                    state.prefix = format!("{number}. ");
                    *number += 1;
                }
            }
            Tag::FootnoteDefinition(label) => state.prefix = scripts::superscript(&label) + " ",
            Tag::CodeBlock(kind) => state.in_fence = matches!(kind, CodeBlockKind::Fenced(_)),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd, range: Range<usize>) {
        match tag {
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough
                if self.is_literal(&range) =>
            {
                self.push_marks(&tag, &range);
            }
            TagEnd::Strikethrough | TagEnd::Image => self.close(Inline::Dropped),
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::TableRow => {}
            TagEnd::Heading(level) => {
                let text = self.take_text();
                self.builder.heading(level as u8, &text);
                self.state.in_heading = false;
            }
            TagEnd::TableCell => self.end_cell(range),
            TagEnd::TableHead => {
                // A table with no header must still have the row, so it is left empty.
                if let Some(table) = &mut self.state.table {
                    table.rows.retain(|row| row.iter().any(|cell| !cell.text.is_empty()));
                    table.header_rows = table.rows.len();
                }
            }
            TagEnd::Table => {
                self.state.table.take().into_iter().for_each(|it| self.builder.table(it))
            }
            TagEnd::CodeBlock => {
                let separator = if self.state.in_fence { "\n" } else { "\n\n" };
                self.take_text().split(separator).for_each(|line| self.builder.paragraph(line));
            }
            TagEnd::HtmlBlock => self.html_block(),
            TagEnd::List(_) => drop(self.state.lists.pop()),
            _ => {
                self.end_paragraph();
                self.state.prefix.clear();
            }
        }
    }

    /// The stars of `2*3*4` are signs, and a single tilde means "about".
    fn is_literal(&self, range: &Range<usize>) -> bool {
        let (before, span) = (&self.source[..range.start], &self.source[range.clone()]);
        let joins = |outside: Option<char>, inside: Option<char>| {
            [outside, inside].iter().all(|c| c.is_some_and(|c| c.is_ascii_digit()))
        };
        let inside = span.trim_matches('*');
        span.starts_with('~') && !span.starts_with("~~")
            || joins(before.chars().last(), inside.chars().next())
            || joins(self.source[range.end..].chars().next(), inside.chars().last())
    }

    fn push_marks(&mut self, tag: &TagEnd, range: &Range<usize>) {
        let length = if *tag == TagEnd::Strong { 2 } else { 1 };
        self.state.text.push_str(&self.source[range.start..range.start + length]);
    }

    fn open(&mut self, inline: Inline) {
        self.state.open.push((inline, self.state.text.len()));
    }

    fn close(&mut self, inline: Inline) {
        let Some((_, start)) = self.state.open.pop_if(|it| it.0 == inline) else { return };
        let text = &mut self.state.text;
        let inside = text.split_off(start);
        match inline {
            Inline::Dropped => {}
            Inline::Raised => text.push_str(&scripts::superscript(&inside)),
            Inline::Lowered => text.push_str(&scripts::subscript(text, &inside)),
        }
    }

    fn html_block(&mut self) {
        let html = std::mem::take(&mut self.state.html);
        // Markup past the HTML reader's limits still has text.
        if html::write_body(&html, self.builder).is_err() {
            self.builder.paragraph(&html::plain_text(&html));
        }
    }

    fn inline_html(&mut self, tag: &str) {
        let element = regex!(r"(?s)\A<(/?)(\w+)(?:\s+[\w-]+=.*)?\s*/?>\z");
        let Some(found) = element.captures(tag) else {
            // The middle of `a<b and c>d` is text, and a comment is not.
            return self.state.text.extend((!tag.starts_with("<!")).then_some(tag));
        };
        let inline = match &*found[2].to_lowercase() {
            "sup" => Inline::Raised,
            "sub" => Inline::Lowered,
            "del" | "s" | "strike" => Inline::Dropped,
            "br" | "p" | "li" | "ul" | "ol" | "div" => return self.state.text.push(' '),
            "a" | "abbr" | "b" | "cite" | "code" | "em" | "font" | "i" | "img" | "ins" | "kbd"
            | "mark" | "small" | "span" | "strong" | "u" => return,
            // Such as `<name>`.
            _ => return self.state.text.push_str(tag),
        };
        if found[1].is_empty() { self.open(inline) } else { self.close(inline) }
    }

    /// A line that starts with a label is a speaker's turn or a field, and not a wrapped one.
    fn line_break(&mut self, next: usize) {
        let (state, rest) = (&mut self.state, &self.source[next..]);
        let is_label =
            regex!(r"\A[ >*_]*\p{Lu}[\p{L}.'’-]*(?:,? [(\p{Lu}][\p{L}.'’)-]*){0,6}[*_]*:[*_\s]");
        let is_unspaced = |c: char| inquest_document::words::is_unspaced(c) || "、。，".contains(c);
        if state.open.is_empty() && !state.in_heading && is_label.is_match(rest) {
            self.end_paragraph();
        } else if !(state.text.ends_with(is_unspaced) && rest.starts_with(is_unspaced)) {
            state.text.push(' ');
        }
    }

    fn end_cell(&mut self, range: Range<usize>) {
        let (text, source) = (self.take_text(), self.source[range].trim());
        let indent = text.chars().take_while(|c| c.is_whitespace()).count() as f32;
        let is_bold = source.starts_with("**") && source.ends_with("**");
        if let Some(row) = self.state.table.as_mut().and_then(|table| table.rows.last_mut()) {
            row.push(GridCell { indent, is_bold, ..GridCell::new(text.trim()) });
        }
    }

    fn take_text(&mut self) -> String {
        while let Some(&(inline, _)) = self.state.open.last() {
            self.close(inline);
        }
        std::mem::take(&mut self.state.text)
    }

    fn end_paragraph(&mut self) {
        let text = self.take_text();
        if !text.trim().is_empty() {
            self.builder.paragraph(&(std::mem::take(&mut self.state.prefix) + &text));
        }
    }
}
