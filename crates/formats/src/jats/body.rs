//! An article's text: its abstracts, sections, tables, captions and declarations.

use super::{front, table};
use crate::builder::Builder;
use crate::table::Grid;
use crate::xml::{Node, NodeExt};
use crate::xml_inline::{self, text, text_at, texts_at};
use inquest_common::regex;
use inquest_document::structure::SectionRole;
use roxmltree::NodeId;
use std::collections::{HashMap, HashSet};

/// These may stand inside a paragraph, which they interrupt.
const BLOCKS: &[&str] = &["list", "def-list", "disp-quote", "statement", "array", "speech"];
/// These may stand anywhere, even in mid-sentence, so they follow their paragraph.
const FLOATS: &[&str] =
    &["table-wrap", "table-wrap-group", "fig", "fig-group", "boxed-text", "supplementary-material"];

struct Writer<'a, 'i> {
    builder: Builder,
    /// Headings wait for text, so that a section left empty leaves no trace.
    headings: Vec<(u8, String, Option<SectionRole>)>,
    /// By id, the floats that stand after the body. Each goes where it is first cited.
    floats: HashMap<&'a str, Node<'a, 'i>>,
    written: HashSet<NodeId>,
}

pub fn write(article: Node) -> Builder {
    let late =
        || article.elements().filter(|it| matches!(it.name(), "floats-group" | "floats-wrap"));
    let in_back = article.all("back/sec").into_iter();
    let floats = late().chain(in_back).flat_map(|part| part.descendants()).filter(is_float);
    let floats = floats.filter_map(|it| Some((it.attribute("id")?, it))).collect();
    let mut writer = Writer {
        builder: Builder::default(),
        headings: Vec::new(),
        floats,
        written: HashSet::new(),
    };
    let description = front::description(article);
    // An abstract cites no table, and must not draw one under its heading.
    let floats = std::mem::take(&mut writer.floats);
    for summary in description.iter().flat_map(|it| it.all("abstract")) {
        let is_main = matches!(summary.attribute("abstract-type"), None | Some("structured"));
        let title = if is_main { Some("Abstract".into()) } else { text_at(summary, "title") };
        writer.section(summary, 1, title.or(Some("Summary".into())));
    }
    writer.floats = floats;
    if let Some(body) = article.first("body") {
        // Text before the first heading is not the abstract's.
        let has_abstract = description.is_some_and(|it| it.first("abstract").is_some());
        writer.headings.extend(has_abstract.then(|| (1, "Main text".into(), None)));
        writer.children(body, 0);
    }
    // Taken out, so that a declaration does not draw a table under its heading either.
    writer.floats.clear();
    for part in article.all("back").into_iter().flat_map(Node::elements) {
        writer.back_matter(part);
    }
    article.all("front/notes").into_iter().for_each(|notes| writer.back_matter(notes));
    description.into_iter().for_each(|it| writer.declarations(it));
    late().for_each(|group| writer.section(group, 1, Some("Tables and figures".into())));
    writer.builder
}

/// What the markup says that a section is for.
fn role(section: Node) -> Option<SectionRole> {
    let kind = section.attribute("sec-type").or(section.attribute("notes-type"));
    let kind = kind.unwrap_or(section.name()).to_lowercase();
    Some(match kind.split('|').next()? {
        "abstract" => SectionRole::Abstract,
        "intro" | "introduction" => SectionRole::Introduction,
        "methods" | "materials" | "subjects" => SectionRole::Methods,
        "results" => SectionRole::Results,
        "discussion" => SectionRole::Discussion,
        "conclusions" => SectionRole::Conclusion,
        "ack" | "coi-statement" | "funding-information" => SectionRole::Declarations,
        _ => return None,
    })
}

fn is_float(node: &Node) -> bool {
    FLOATS.contains(&node.name())
}

/// "Table 2. Outcomes at six months", from the label and the caption.
fn caption(float: Node) -> String {
    let parts =
        float.all("caption").into_iter().flat_map(|caption| match caption.first_element_child() {
            Some(first) if matches!(first.name(), "title" | "p") => caption.elements().collect(),
            _ => vec![caption],
        });
    let parts = text_at(float, "label").into_iter().chain(parts.map(text));
    parts.filter(|part| !part.is_empty()).fold(String::new(), |all, part| {
        match all.chars().last() {
            None => part,
            Some('.' | ':' | '?' | '!') => format!("{all} {part}"),
            Some(_) => format!("{all}. {part}"),
        }
    })
}

impl<'a, 'i> Writer<'a, 'i> {
    fn out(&mut self) -> &mut Builder {
        self.headings
            .drain(..)
            .for_each(|(level, title, role)| self.builder.heading_with_role(level, &title, role));
        &mut self.builder
    }

    fn line(&mut self, text: &str) {
        let repeats_heading = self.headings.last().is_some_and(|it| it.1 == text.trim());
        if !text.trim().is_empty() && !repeats_heading {
            self.out().paragraph(text);
        }
    }

    fn heading(&mut self, level: u8, title: String, role: Option<SectionRole>) {
        self.headings.retain(|waiting| waiting.0 < level);
        self.headings.push((level, title, role));
    }

    fn section(&mut self, node: Node<'a, 'i>, level: u8, title: Option<String>) {
        let Some(title) = title else { return self.children(node, level - 1) };
        self.heading(level, title, role(node));
        self.children(node, level);
        self.headings.retain(|waiting| waiting.0 < level);
    }

    /// `level` is that of the section that holds them.
    fn children(&mut self, node: Node<'a, 'i>, level: u8) {
        // Some files put an abstract's or a note's text in no paragraph.
        if has_loose_text(node) && node.first("p").or(node.first("sec")).is_none() {
            return self.paragraph(node, level);
        }
        node.elements().for_each(|child| self.block(child, level));
    }

    fn block(&mut self, node: Node<'a, 'i>, level: u8) {
        match node.name() {
            "title" | "label" | "caption" | "ref-list" | "sec-meta" | "object-id" | "graphic"
            | "permissions" | "kwd-group" | "alt-text" => {}
            "sec" | "app" | "ack" | "notes" => {
                let title = text_at(node, "title").or_else(|| text_at(node, "label"));
                self.section(node, level.saturating_add(1), title);
            }
            "p" => self.paragraph(node, level),
            "table" | "array" => self.out().table(table::grid(node)),
            "def-item" => {
                let parts = ["term", "def"].into_iter().flat_map(|it| texts_at(node, it));
                self.line(&Vec::from_iter(parts).join(": "));
            }
            "disp-formula" | "preformat" | "code" | "attrib" | "verse-line" | "speaker" => {
                self.line(&text(node));
            }
            _ if is_float(&node) => self.float(node, level),
            _ => {
                self.line(
                    &text_at(node, "title").filter(|_| node.name() == "list").unwrap_or_default(),
                );
                self.children(node, level);
            }
        }
    }

    fn paragraph(&mut self, node: Node<'a, 'i>, level: u8) {
        let mut words = String::new();
        for child in node.children().filter(|it| !is_float(it)) {
            if BLOCKS.contains(&child.name()) {
                self.line(&std::mem::take(&mut words));
                self.block(child, level);
            } else {
                xml_inline::write(child, &mut words);
            }
        }
        self.line(&words);
        node.elements().filter(is_float).for_each(|float| self.float(float, level));
        let links = node.descendants().filter(|it| it.name() == "xref");
        for id in links.filter_map(|link| link.attribute("rid")).flat_map(str::split_whitespace) {
            // Floats may cite each other, and following that would have no bound on its depth.
            if !node.ancestors().any(|it| is_float(&it))
                && let Some(float) = self.floats.remove(id)
            {
                self.float(float, level);
            }
        }
    }

    fn float(&mut self, node: Node<'a, 'i>, level: u8) {
        if !self.written.insert(node.id()) {
            return;
        }
        match node.name() {
            "table-wrap" => {
                let (caption, notes) = (caption(node), table::notes(node));
                let tables = Vec::from_iter(
                    ["table", "alternatives/table"].iter().flat_map(|it| node.all(it)),
                );
                let Some((last, others)) = tables.split_last() else {
                    self.line(&caption);
                    node.elements()
                        .filter(|it| it.name() != "table-wrap-foot")
                        .for_each(|it| self.block(it, level));
                    return notes.iter().for_each(|note| self.line(note));
                };
                let caption = Some(caption).filter(|it| !it.is_empty());
                for part in others {
                    self.out().table(Grid { caption: caption.clone(), ..table::grid(*part) });
                }
                self.out().table(Grid { caption, notes, ..table::grid(*last) });
            }
            "supplementary-material" => {
                [node].into_iter().chain(node.all("media")).for_each(|it| self.line(&caption(it)));
            }
            // A box's headings would claim the text that follows it.
            "boxed-text" => {
                self.line(&caption(node));
                self.boxed(node, level);
            }
            _ => {
                self.line(&caption(node));
                self.children(node, level);
            }
        }
    }

    fn boxed(&mut self, node: Node<'a, 'i>, level: u8) {
        for child in node.elements() {
            match child.name() {
                "sec" => self.boxed(child, level),
                "title" => self.line(&text(child)),
                _ => self.block(child, level),
            }
        }
    }

    fn back_matter(&mut self, part: Node<'a, 'i>) {
        let usual = match part.name() {
            "ref-list" | "bio" | "title" | "label" => return,
            "fn-group" if part.first("title").is_none() => return self.footnotes(part, true),
            "ack" => "Acknowledgements",
            "glossary" => "Abbreviations",
            "app-group" => "Appendix",
            _ => "Footnotes",
        };
        self.section(part, 1, text_at(part, "title").or(Some(usual.into())));
    }

    /// Funding and competing interests, which many journals put in the front matter.
    fn declarations(&mut self, description: Node<'a, 'i>) {
        description.all("author-notes").into_iter().for_each(|it| self.footnotes(it, false));
        let groups = ["funding-group", "support-group/funding-group"];
        let groups = Vec::from_iter(groups.iter().flat_map(|path| description.all(path)));
        let mut lines =
            Vec::from_iter(groups.iter().flat_map(|it| texts_at(*it, "funding-statement")));
        if lines.is_empty() {
            let awards = groups.iter().flat_map(|group| group.all("award-group"));
            let funders = awards.flat_map(|award| texts_at(award, "funding-source"));
            let mut funders =
                Vec::from_iter(funders.chain(texts_at(description, "contract-sponsor")));
            funders.dedup();
            lines
                .extend((!funders.is_empty()).then(|| format!("Funding: {}.", funders.join("; "))));
        }
        self.heading(1, "Funding".into(), Some(SectionRole::Declarations));
        lines.iter().for_each(|line| self.line(line));
    }

    /// Each note goes under the heading of its kind. `all` keeps those that declare nothing.
    fn footnotes(&mut self, group: Node<'a, 'i>, all: bool) {
        let mut last = "";
        for note in group.all("fn") {
            let kind = note.attribute("fn-type").unwrap_or_default();
            let about = format!("{kind}\n{}", text(note));
            let title = match () {
                () if regex!(r"(?i)\A(?:coi|conflict)|\n\W*(?:competing|conflicts? of) interest").is_match(&about) => "Competing interests",
                () if regex!(r"(?i)\A(?:financial-disclosure|supported-by)|\n\W*(?:fund|financial support|sources? of (?:support|funding))").is_match(&about) => "Funding",
                () if all => "Footnotes",
                () => continue,
            };
            if std::mem::replace(&mut last, title) != title {
                self.heading(1, title.into(), None);
            }
            self.children(note, 1);
        }
    }
}

fn has_loose_text(node: Node) -> bool {
    node.children().any(|it| it.is_text() && it.text().is_some_and(|text| !text.trim().is_empty()))
}
