//! Knows a request for a table of studies, such as "for each trial of X, give the design and N".

use super::columns::StudyColumn;
use super::criteria::{Criteria, studies};
use inquest_common::regex;
use inquest_common::text::one_line;
use inquest_core::record::GridRequest;

const MAX_BYTES: usize = 600;
/// A longer entry of a list is a further request, and no column.
const COLUMN_WORDS: usize = 8;

/// The grid that a question asks for. It must name both studies and what to give of each.
pub fn requested(question: &str) -> Option<GridRequest> {
    let text = one_line(Some(question).filter(|it| it.len() <= MAX_BYTES)?);
    let polite = regex!(
        r"(?i)^(?:(?:please|(?:can|could|would) you),? )+|,? (?:please|(?:in|as) a table)\W*$"
    );
    let text = polite.replace_all(&text, "");
    let text = text.trim_end_matches(['.', '?', '!']);
    if let Some(opening) = regex!(r"(?i)^(?:for|from|in) (?:each|every|all)(?: of)? ").find(text) {
        return rows_first(&text[opening.end()..]);
    }
    let lead = regex!(
        r"(?ix)^(?:
            (?:(?:make|build|create|produce|draw\ up|prepare|compile|give|show|i\ need|i\ want|i'd\ like)\ (?:me\ )?)?
            (?:an?\ )?(?:(?:evidence|summary|comparison)\ )?(?:table|grid|list|spreadsheet)\ (?:of|with|showing|comparing|listing)
          | list | tabulate | compare | summari[sz]e | extract | report | find | (?:give|show|tell)(?:\ me)? | what\ (?:is|was|are|were)
        )\ "
    );
    let rest = &text[lead.find(text)?.end()..];
    rows_first(rest).or_else(|| columns_first(rest))
}

/// "trials of X, with their design and size"
fn rows_first(text: &str) -> Option<GridRequest> {
    let joint = regex!(
        r"(?ix)
          (?:[,:;]|\ [-–—])?\ (?:and\ )?(?:please\ )?
            (?:give|list|show|report|extract|state|provide|tabulate|summari[sz]e|tell|what\ (?:is|was|are|were))\ (?:me\ )?
        | ,?\ (?:(?:along\ )?with|and|including|by)\ (?:their|its|(?:the\ )?columns?(?:\ for|:)?)\ # possessive
        | ,?\ (?:showing|giving|listing)\ | :\ # plain
        | ,?\ (with|by|including)\ # may be part of the topic"
    );
    joint.captures_iter(text).find_map(|found| {
        let joint = found.get_match();
        let columns = columns(&text[joint.end()..])?;
        let is_sure = found.get(1).is_none() || StudyColumn::named(&columns[0]).is_some();
        grid(&text[..joint.start()], columns).filter(|_| is_sure)
    })
}

/// "the design and size of each trial of X"
fn columns_first(text: &str) -> Option<GridRequest> {
    let joint = regex!(r"(?i),? (?:of|for|in|from|across) ((?:each|every|all)(?: of)? )?");
    joint.captures_iter(text).find_map(|found| {
        let joint = found.get_match();
        let (columns, rows) = (columns(&text[..joint.start()])?, &text[joint.end()..]);
        let known = columns.iter().filter(|it| StudyColumn::named(it).is_some()).count();
        // "The design and size of the trial" asks about one.
        let is_plural = studies(rows)?.0.of(rows).ends_with('s');
        let is_table = if found.get(1).is_some() { known > 0 } else { known > 1 && is_plural };
        grid(rows, columns).filter(|_| is_table)
    })
}

fn columns(list: &str) -> Option<Vec<String>> {
    let list = regex!(r"(?i),? (?:of|for|in) each(?: one)?$").replace(list, "");
    let mut columns: Vec<String> = Vec::new();
    for entry in regex!(r"(?i)[,;] ?(?:and )?| and | & ").split(&list) {
        let entry = regex!(r"(?i)^(?:the|its|their) ").replace(entry.trim(), "");
        if !entry.contains(char::is_alphanumeric) || entry.split(' ').count() > COLUMN_WORDS {
            return None;
        }
        if !columns.iter().any(|it| it.eq_ignore_ascii_case(&entry)) {
            columns.push(entry.into());
        }
    }
    Some(columns)
}

fn grid(rows: &str, columns: Vec<String>) -> Option<GridRequest> {
    let rows = regex!(r"(?i)^(?:(?:all|each|every|of|the|my|these) )+").replace(rows.trim(), "");
    let (noun, designs) = studies(&rows)?;
    // "Open source licences" and "paper mills" are not studies.
    let goes_on = regex!(r"(?i)^(?:$| (?:of|on|in|for|about|into|that|which|among|\w+ing)\b)");
    let is_head = goes_on.is_match(&rows[noun.end..]);
    let is_vague = designs.is_empty() && !noun.of(&rows).to_lowercase().starts_with("stud");
    if !is_head || is_vague && columns.iter().all(|it| StudyColumn::named(it).is_none()) {
        return None;
    }
    let names_any = !designs.is_empty() || Criteria::parse(&rows).parts() > 0;
    Some(GridRequest { topic: names_any.then(|| rows.into()), columns, ..GridRequest::default() })
}
