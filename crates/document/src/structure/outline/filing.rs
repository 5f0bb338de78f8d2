//! The outline of a securities filing: Parts, Items, statements and notes. Their wording gives
//! their rank, since filings set them all in the same bold type, or in none.

use super::entry::Entry;
use super::node::{Node, Rank};
use super::vocabulary::{VOCABULARY, name};
use crate::structure::SectionRole;
use inquest_common::pattern;
use std::collections::HashSet;

const PART: Rank = (0, 0);
const ITEM: Rank = (1, 0);
const STATEMENT: Rank = (2, 0);
const NOTE: Rank = (3, 0);
/// Other headings follow, in the reader's order.
const OTHER: u8 = 4;
const MAX_TITLE_BYTES: usize = 180;
/// The form is named this near the start.
const COVER_BYTES: usize = 6000;

pub fn is_filing(entries: &[Entry]) -> bool {
    let mut cover = entries.iter().take_while(|it| it.line.span.start < COVER_BYTES);
    let form = pattern!(r"^(?:[^a-z]*|.*Commission.*)\b(?i-u:form) (?:10-[KQ]|20-F|40-F|8-K)\b");
    let titles = || entries.iter().filter(|it| it.is_title());
    let items = titles().filter(|it| item(&it.line.text).is_some());
    cover.any(|it| form.is_match(&it.line.text))
        || items.filter(|it| VOCABULARY.filing.role(&it.name).is_some()).count() >= 2
        || titles().any(|it| VOCABULARY.filing.role(&it.name) == Some(SectionRole::Notes))
}

pub fn is_item_or_part(text: &str) -> bool {
    item(text).is_some() || part(text).is_some()
}

/// The numeral of a line such as "PART II — OTHER INFORMATION".
pub fn part(text: &str) -> Option<&str> {
    let part = pattern!(r"^(?:PART|Part) (IV|I{1,3})(?:[ .:—–-]+[A-Z][A-Za-z ]{4,40})?\.?$");
    Some(part.captures(text)?.get(1)?.as_str())
}

struct Item<'a> {
    number: String,
    /// The line up to the end of its title.
    heading: &'a str,
    has_title: bool,
    /// The section's text follows in the same paragraph.
    is_run_in: bool,
}

fn item(text: &str) -> Option<Item<'_>> {
    let label = pattern!(
        r"^(?:ITEM|Item)[Ss]? ?([0-9]{1,2}(?:\.[0-9]{2}|[A-Ka-k])?)(?:\.? (?:and|AND|&) [0-9]{1,2}[A-C]?)?(?:[ .:—–-]+|$)"
    );
    let found = label.captures(text)?;
    let title = &text[found[0].len()..];
    let end = pattern!(r"[A-Za-z]{2}\. [A-Z]").find(title).map(|it| it.start() + 2);
    let title = &title[..end.unwrap_or(title.len())];
    // "Item 7 of this report", or the end of a cross-reference that a page break cut off.
    let is_reference =
        pattern!(r#"^[^A-Z\[(]|[”"]|\b(?:this|our|herein|is|are)\b"#).is_match(title);
    let is_long = title.len() > MAX_TITLE_BYTES && !found[1].contains('.');
    (!is_reference && !is_long).then(|| Item {
        number: found[1].to_uppercase(),
        heading: text[..found[0].len() + title.len()].trim_end_matches(['.', ' ']),
        has_title: !title.is_empty(),
        is_run_in: end.is_some(),
    })
}

/// The headings among the lines that are evidence.
pub fn nodes(entries: &[Entry]) -> Vec<Node> {
    let lines = || entries.iter().enumerate().filter(|(_, it)| it.excluded.is_none());
    let mut numeral = "";
    let mut titled = HashSet::new();
    for (_, entry) in lines() {
        numeral = part(&entry.line.text).unwrap_or(numeral);
        let item = item(&entry.line.text).filter(|it| it.has_title && !it.is_run_in);
        titled.extend(item.map(|it| (numeral, it.number)));
    }
    let mut walk = Walk { titled, ..Walk::default() };
    for (at, entry) in lines() {
        walk.line(at, entry, &entries[at + 1..]);
    }
    walk.nodes
}

#[derive(Default)]
struct Walk<'a> {
    nodes: Vec<Node>,
    /// The Items, by Part and number, that have a line of their own with a title.
    titled: HashSet<(&'a str, String)>,
    part: &'a str,
    item: String,
    item_role: Option<SectionRole>,
    in_notes: bool,
    /// The line that was taken as the title of the one before it.
    joined: Option<usize>,
}

impl<'a> Walk<'a> {
    fn line(&mut self, at: usize, entry: &'a Entry, rest: &[Entry]) {
        let text = &*entry.line.text;
        if self.joined == Some(at) {
            return;
        }
        if let Some(numeral) = part(text) {
            // A Part or an Item that is open already is a running head.
            if std::mem::replace(&mut self.part, numeral) != numeral {
                self.open(Node::new(at, text, PART, None), String::new());
            }
        } else if let Some(item) = item(text) {
            self.item(at, item, rest.first());
        } else if entry.is_title() && entry.named != Some(SectionRole::Contents) {
            self.heading(at, entry, rest);
        }
    }

    fn open(&mut self, node: Node, item: String) {
        (self.item, self.item_role, self.in_notes) = (item, node.role, false);
        self.nodes.push(node);
    }

    fn item(&mut self, at: usize, item: Item, next: Option<&Entry>) {
        let is_weak = !item.has_title || item.is_run_in;
        if item.number == self.item
            || is_weak && self.titled.contains(&(self.part, item.number.clone()))
        {
            return;
        }
        let title = next.filter(|it| !item.has_title && it.is_title());
        let heading = match title.filter(|it| !is_item_or_part(&it.line.text)) {
            Some(title) => {
                self.joined = Some(at + 1);
                format!("{}. {}", item.heading, title.line.text.trim_end_matches('.'))
            }
            // A tab between the number and the title may have been lost.
            None => pattern!(r"^([^.]*[0-9][A-K]?\.)([A-Z])").replace(item.heading, "$1 $2").into(),
        };
        let role = VOCABULARY.filing.role(&name(&heading));
        self.open(Node::new(at, &heading, ITEM, role), item.number);
    }

    fn heading(&mut self, at: usize, entry: &Entry, rest: &[Entry]) {
        use SectionRole::{FinancialStatements, Notes};
        let text = &*entry.line.text;
        let role = entry.stated.or_else(|| VOCABULARY.filing.role(&entry.name));
        let is_marked = entry.level.is_some();
        if matches!(&*entry.name, "signature" | "signatures") && (is_marked || !self.in_notes)
            || pattern!(r"^(?:EXHIBIT|Exhibit) [0-9]{1,3}(?:\.[0-9]+)?$").is_match(text)
                && !self.nodes.is_empty()
        {
            let is_leaf = entry.name.starts_with("signature");
            return self.open(Node { is_leaf, ..Node::new(at, text, PART, None) }, String::new());
        }
        // The notes' title, and the company's name above it, head every page of them.
        let is_running = |it: &Entry| VOCABULARY.filing.role(&it.name) == Some(Notes);
        if self.in_notes && (is_running(entry) || rest.first().is_some_and(is_running)) {
            return;
        }
        // The discussion has headings such as "Consolidated Balance Sheets" too.
        let may_hold_statements = matches!(self.item_role, None | Some(FinancialStatements));
        let note = pattern!(r"^(?:NOTE|Note) [0-9]{1,2}[A-Z]?\b[ .:—–-]*(?:[A-Z]|$)");
        let numbered = pattern!(r"^\(?[0-9]{1,2}[.)] ?[A-Z]");
        let opens_notes = |it: &Entry| pattern!(r"^(?:NOTE |Note |\(?)1\b").is_match(&it.line.text);
        let is_audit = entry.name.starts_with("report");
        let (rank, role) = match role {
            _ if note.is_match(text) && (is_marked || self.in_notes && !text.ends_with('.'))
                || self.in_notes && is_marked && numbered.is_match(text) =>
            {
                if !may_hold_statements || text.to_lowercase().contains("continued") {
                    return;
                }
                (NOTE, Some(Notes))
            }
            // Item 15 lists the notes by name, and no note follows that.
            Some(Notes) if is_marked || rest.iter().take(4).any(opens_notes) => {
                self.in_notes = true;
                (if may_hold_statements { STATEMENT } else { ITEM }, role)
            }
            Some(FinancialStatements)
                if is_marked && may_hold_statements && (!self.in_notes || is_audit) =>
            {
                self.in_notes = false;
                (STATEMENT, role)
            }
            _ => match entry.level {
                Some(level) => ((level.saturating_add(OTHER), 0), role),
                None => return,
            },
        };
        // Statements that are printed after the last Item are no part of it.
        let is_appended = rank == STATEMENT && self.item == "16";
        if is_appended || rank == ITEM {
            (self.item, self.item_role) = (String::new(), None);
        }
        // Outside a form's Items, nothing says where a statement ends.
        let is_leaf = rank == STATEMENT && !self.in_notes && self.titled.is_empty();
        self.nodes.push(Node { is_root: is_appended, is_leaf, ..Node::new(at, text, rank, role) });
    }
}
