//! Tells a retracted or withdrawn work, and the notice that retracts one. Neither is evidence.

use crate::Document;
use inquest_common::regex;

/// A stamp or a statement of retraction stands in this many lines at the top.
const TOP_LINES: usize = 4;
const TOP_BYTES: usize = 1000;

/// Whether a document says so itself, in its title or at the top of its text.
pub fn is_declared(Document { meta, text, .. }: &Document) -> bool {
    let top = &text[..text.floor_char_boundary(TOP_BYTES)];
    let is_stamp = |line: &str| {
        // In the text only capitals count: "Withdrawn: 4 patients" is a line of a report.
        let stamp = regex!(
            r"^\W*(?:RETRACTED(?: ARTICLE)?(?:\s*:\s*\p{L}|\W*$)|WITHDRAWN(?:\s*:\s*\p{L}|\W*$))"
        );
        stamp.is_match(line) || is_statement(line)
    };
    let lines = top.lines().filter(|line| !line.trim().is_empty());
    in_title(&meta.title) || is_mentioned(top) && lines.take(TOP_LINES).any(is_stamp)
}

/// A quick test that spares most texts the others.
fn is_mentioned(text: &str) -> bool {
    regex!(r"(?i-u)retract|withdr|remov").is_match(text)
}

pub fn in_title(title: &str) -> bool {
    is_mentioned(title) && (without_label(title) != title || is_notice(title))
}

/// A title as it was before a publisher or a database labelled it.
pub fn without_label(title: &str) -> &str {
    if !is_mentioned(title) {
        return title;
    }
    let before = regex!(
        r"^\W*(?:(?i:retracted|withdrawn)(?i: article| paper| chapter| publication| manuscript| preprint)?|REMOVED|TEMPORARY REMOVAL)(?:\s*[:：\])*|—]+|\s+[-–]+\s|–\s|\.\s|\W*$)\s*"
    );
    // With no punctuation, only a change of case sets a label apart.
    let in_capitals =
        regex!(r"^\W*(?:RETRACTED|WITHDRAWN)(?: ARTICLE)? +(\p{Lu}(?:\p{Ll}| \p{Ll}))");
    let after = regex!(
        r"(?i)\s*[(\[](?:retracted|withdrawn)(?: article| paper| publication)?(?:[)\]]\W*$|\. .*| in\s*:.*)|\s*[-–—:] (?-i:RETRACTED|WITHDRAWN)\W*$"
    );
    let start = before.find(title).map(|found| found.end());
    let start = start.or_else(|| Some(in_capitals.captures(title)?.get(1)?.start()));
    let title = &title[start.unwrap_or(0)..];
    after.find(title).map_or(title, |found| &title[..found.start()])
}

/// The title of a notice. "Retraction of the eyelid" and "Withdrawal: a guide" are none.
pub fn is_notice(title: &str) -> bool {
    let notice = regex!(
        r#"(?ix)^\W*(?:
            (?:(?:editorial|partial|authors?|publisher)['’s]*\ )?retraction(?:\s*[:.\]—]|\s+[-–]\s|\W*$)
          | (?:retraction|withdrawal)\ (?:note|notice|statement)(?:\s*[:.\]—]|\s+[-–]\s|\ (?:to|for|regarding)\b|\W*$)
          | retraction\ (?:of|for|to)(?:\s*[:"“‘']|\ .{1,60}\ et\ al\b)
          | (?:notice|statement)\ of\ retraction\b
          | (?:notice|statement)\ of\ withdrawal\s*:
        )|\(retraction\ of\ (?:vol\b|[0-9])|\[retraction\ of\s*:"#
    );
    notice.is_match(title)
}

/// "This article has been withdrawn at the request of…", at the start of a text.
fn is_statement(text: &str) -> bool {
    let statement = regex!(
        r"(?ix)^\W*(?:(?:abstract|arxiv\ admin\ note)\W+)?(?:
            this\ (?:article|paper|manuscript|preprint|submission|chapter|version|work)
            \ (?:has\ been|was|is)\ (?:now\ |being\ |temporarily\ )?(?:retracted|withdrawn|removed\ by\ arxiv)
          | (?:the\ authors?|we|i)\ (?:have\ |has\ |hereby\ )?(?:withdrawn?|retract(?:ed)?)
            \ (?:this|their|our|my)\ (?:article|paper|manuscript|preprint|submission)
        )\b"
    );
    statement.is_match(text)
}

/// arXiv has no flag. A withdrawal's reason goes in the comment, which may also speak of
/// another paper, a theorem or a conference.
pub fn in_arxiv_comment(comment: &str) -> bool {
    let withdrawn = regex!(
        r"(?ix)^\W*(?:(?:the|this|our)\ )?(?:(?:paper|article|manuscript|preprint|submission|draft)\ )?
            (?:has\ been\ |is\ |was\ )?(?:withdrawn|retracted)(?:\W*$|\s*[:,(–—-]|\ (?:by|due|because|for|as|since|owing|pending|at|after|following)\b)
          | \b(?:withdraw(?:ing)?|retract(?:ing)?)\ (?:this|the|our|my)\ (?:paper|article|manuscript|preprint|submission)\b"
    );
    let elsewhere = regex!(r"(?i)withdrawn from (?:[^a]|a[^r])");
    let mut clauses = comment.split(['.', ';']);
    clauses.any(|it| (is_statement(it) || withdrawn.is_match(it)) && !elsewhere.is_match(it))
}

/// A list of publication types, as PubMed, Europe PMC, Scopus or Web of Science words them.
pub fn in_types(types: &str) -> bool {
    let kind = regex!(
        r"(?i)^(?:(?:retracted|withdrawn)(?: publication| article| paper)?|retraction(?: of publication| notice)?|preprint[- ](?:withdrawal|removal))$"
    );
    items(types).any(|item| kind.is_match(item))
}

/// Notes and keywords, where "retraction" and "withdrawn" may be a work's subject.
fn in_notes(notes: &str) -> bool {
    let label = regex!(
        r"(?i)^(?:retracted(?: publication| article| paper)?|retraction of publication)$|^(?:retraction (?:in|of)|retracted)\s*:"
    );
    let in_capitals = regex!(r"(?:^|\. )(?:RETRACTED|WITHDRAWN)(?:[.:]|$)");
    is_mentioned(notes)
        && items(notes).any(|it| label.is_match(it) || in_capitals.is_match(it) || is_statement(it))
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    let items = list.split([';', ',', '|', '/', '\n', '"', '[', ']', '{', '}']);
    items.map(|item| item.trim_matches([' ', '\t', '.', '*']))
}

/// Whether a value tells of a retraction.
pub type Test = fn(&str) -> bool;

/// The test for a record's field of this name or tag, if such a field can tell of a retraction.
pub fn field_test(name: &str) -> Option<Test> {
    let types = regex!(
        r"(?i-u)^(?:(?:pub|publication|doc|document|article|item|reference|sub)?[ _-]?types?(?:list| of work)?|pt|dt|m3|genre|pubstate|publication[ _-]?status)$"
    );
    let notes = regex!(r"(?i-u)^(?:notes?|n1|annote|annotation|addendum|extra|comments?)$");
    let flag = regex!(r"(?i-u)^(?:is[ _-]?)?retracted\??$");
    match name.trim() {
        name if types.is_match(name) => Some(in_types),
        name if notes.is_match(name) => {
            Some(|notes| in_notes(notes) || notes.trim().eq_ignore_ascii_case("withdrawn"))
        }
        name if regex!(r"(?i-u)^(?:keywords|kw|(?:manual )?tags)$").is_match(name) => {
            Some(in_notes)
        }
        name if flag.is_match(name) => {
            Some(|value| regex!(r"(?i)^\s*(?:true|yes|y|x|1|retracted)\s*$").is_match(value))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles() {
        for title in [
            "RETRACTED: Kelp",
            "Retracted: Kelp",
            "RETRACTED ARTICLE: Kelp",
            "[Retracted] Kelp",
            "(Withdrawn) Kelp",
            "WITHDRAWN - Kelp",
            "WITHDRAWN—Kelp",
            "RETRACTED Kelp",
            "TEMPORARY REMOVAL: Kelp",
            "Kelp [Retracted]",
            "Kelp (Retracted article. See vol. 9, pg. 4, 2022)",
        ] {
            assert!(in_title(title) && !is_notice(title), "{title}");
            assert_eq!(without_label(title), "Kelp");
        }
        for title in [
            "Retraction: Kelp",
            "Retraction Note to: Kelp",
            "Retraction notice to “Kelp”",
            "Retraction for Orrel et al., Kelp",
            "Notice of Retraction. Kelp",
            "Kelp (Retraction of Vol 8, Pg 1, 2021)",
        ] {
            assert!(in_title(title) && is_notice(title), "{title}");
        }
        for title in [
            "Withdrawn behaviour in children",
            "WITHDRAWN BEHAVIOUR IN CHILDREN",
            "Withdrawn-depressed children",
            "Withdrawn/depressed scores",
            "Retracted publications: a survey",
            "Retracted nipples",
            "Retraction of the eyelid",
            "Withdrawal: a guide",
            "Why drugs are withdrawn",
        ] {
            assert!(!in_title(title), "{title}");
        }
    }

    #[test]
    fn comments_on_arxiv() {
        for comment in [
            "This paper has been withdrawn by the author due to an error",
            "Withdrawn",
            "12 pages. Paper withdrawn, since Lemma 2 is false",
            "We withdraw this paper because of an error",
            "arXiv admin note: This version has been removed by arXiv administrators",
        ] {
            assert!(in_arxiv_comment(comment), "{comment}");
        }
        for comment in [
            "Supersedes the withdrawn arXiv:9901.00001",
            "v2: Theorem 3 is withdrawn",
            "This paper was withdrawn from the conference",
        ] {
            assert!(!in_arxiv_comment(comment), "{comment}");
        }
    }
}
