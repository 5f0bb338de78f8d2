//! Figures of a segment, product or region from table cells.

use super::candidate::{Candidate, Place, Source, best_of_each_period};
use super::labels::{Coverage, Line, TableLabels};
use super::target::{Fit, Scope, Target};
use super::{breakdown, cells};
use crate::companies::measures::{CUES, Words};

/// `wholes` are the same document's figures of the whole company.
pub fn read(
    source: &Source,
    target: &Target,
    scope: &Scope,
    wholes: &[Candidate],
) -> Vec<Candidate> {
    let (mut found, carried) = (Vec::new(), target.own_words());
    for breakdown in breakdown::find(source, target, &best_of_each_period(wholes)) {
        for (at, part) in breakdown.parts.into_iter().enumerate() {
            let degree = scope.fit(part.figure.scope.as_deref().unwrap_or_default(), &carried);
            // "Rooms" inside one segment's block is not all the company's rooms.
            let rank = 2 * usize::from(!breakdown.top.contains(&at))
                + usize::from(breakdown.is_across && !breakdown.is_labelled);
            found.extend(degree.map(|degree| Candidate { fit: Fit { degree, rank }, ..part }));
        }
    }
    for (table, sheet) in source.sheets() {
        for (at, (row, line)) in table.rows.iter().zip(&sheet.lines).enumerate() {
            let mut near = line.names.iter().chain(&sheet.columns).chain(&sheet.context);
            if !near.any(|it| it.has(&scope.words))
                || sheet.statement.is_none() && sheet.is_aside(line)
            {
                continue;
            }
            for cell in &row.cells {
                let place = sheet
                    .columns
                    .get(cell.column)
                    .and_then(|it| place(target, scope, sheet, line, it));
                let reading = place.and_then(|_| cells::read(source, target, table, row, cell));
                let Some((place, mut reading)) = place.zip(reading) else { continue };
                reading.value = cells::signed(target, table, at, reading.value);
                let column = &table.columns[cell.column].path;
                let mut names = row.path.iter().rev().chain(column);
                let name = names.find(|it| scope.is(&Words::of(it))).unwrap_or(&scope.text);
                let candidate = source.candidate(target, &target.name, reading, place, Fit::EXACT);
                found.push(candidate.of_scope(name));
            }
        }
    }
    found
}

/// Whether the words around a cell name the measure and the scope, and nothing else.
fn place(
    target: &Target,
    scope: &Scope,
    sheet: &TableLabels,
    line: &Line,
    column: &Words,
) -> Option<Place> {
    let is_both = |words: &Words| {
        let rest = words.without(&scope.words);
        let rest = rest.without_any(&CUES.segments);
        words.has(&scope.words) && target.fit(&rest).is_some()
    };
    let depths = line.names.iter().enumerate().map(|(depth, it)| (depth, it.under(column)));
    // Further sections could narrow it, unless they only repeat the measure or give the year.
    let is_all = |depth: usize| {
        let is_plain = |it: &Words| {
            let rest =
                it.without_any(&CUES.plain).keeping(|term| !term.starts_with(char::is_numeric));
            rest.is_empty() || rest.has_any(&CUES.segments) || target.fit(it).is_some()
        };
        line.sections.iter().skip(depth).all(is_plain)
    };
    let mut own = depths.filter(|it| is_all(it.0)).map(|it| it.1);
    if own.clone().any(|it| is_both(&it)) {
        return Some(Place::Checked);
    }
    let is_of_whole = sheet.statement.is_some() || sheet.coverage == Coverage::Whole;
    let completes = |words: Words| {
        let mut context = sheet.context.iter().filter(|it| !it.is_empty());
        (words.has(&scope.words) || !is_of_whole) && context.any(|it| is_both(&words.under(it)))
    };
    own.any(completes).then_some(Place::Unchecked)
}

/// The operating segments' figures, from the breakdown that is most plainly by segment.
pub fn segments(source: &Source, target: &Target, whole: &Candidate) -> Vec<Candidate> {
    let plainness = |sheet: &TableLabels| {
        let [stub, caption, heading, above] = &sheet.context;
        let has =
            |words: &[&Words], cues: &[Words]| i32::from(words.iter().any(|it| it.has_any(cues)));
        let rows = Vec::from_iter(sheet.lines.iter().filter_map(|it| it.names.last()));
        2 * has(&[stub, caption], &CUES.segments)
            + has(&[heading, above], &CUES.segments)
            + has(&rows, &CUES.segments)
            - 3 * has(&[stub, caption], &CUES.other_breakdowns)
    };
    let all = breakdown::find(source, target, &[whole]).into_iter().rev();
    let best = all
        .map(|it| (plainness(it.sheet), it))
        .filter(|it| it.0 > 0)
        .max_by_key(|it| (it.0, it.1.is_across, it.1.is_labelled));
    let Some((_, best)) = best else { return Vec::new() };
    let is_segment = |part: &Candidate| {
        let name = Words::of(part.figure.scope.as_deref().unwrap_or_default());
        part.figure.value != 0.0 && !name.is_empty() && !name.has_any(&CUES.reconciling)
    };
    best.top.iter().map(|&at| best.parts[at].clone()).filter(is_segment).collect()
}
