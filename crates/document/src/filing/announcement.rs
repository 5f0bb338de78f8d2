//! The headline of an earnings release, and the header of an earnings call's transcript.

use super::text::{first_date, head};
use crate::periods::{self, Period};
use crate::{Filing, firms};
use inquest_common::pattern;

/// A headline stands in the first lines, after a logo or the contacts.
const HEADER_LINES: usize = 12;
const MAX_HEADLINE_BYTES: usize = 250;

pub fn read(title: &str, opening: &str, text: &str) -> Option<Filing> {
    let lines = || std::iter::once(title).chain(opening.lines().take(HEADER_LINES));
    let lines = || lines().map(|it| head(it.trim_start_matches(['#', ' ']), MAX_HEADLINE_BYTES));
    let call = || lines().take(4).find_map(|line| call(line, opening));
    let mut filing = lines().find_map(|line| release(line, opening, text)).or_else(call)?;
    filing.ticker = filing.ticker.or_else(|| ticker(&filing.company, opening));
    Some(filing)
}

/// "Norvik Reports Third-Quarter 2025 Results", if the company wrote it and not a newspaper.
fn release(headline: &str, opening: &str, text: &str) -> Option<Filing> {
    let parts = pattern!(
        r"^(.{2,60}?) (?i-u:reports|announces|delivers|posts) (.*?\b(?i-u:results|earnings)\b(?: (?i-u:for) [^;:]*)?)"
    );
    let found = parts.captures(headline)?;
    let wire = pattern!(
        r"(?i-u)business wire|prnewswire|globe ?newswire|today (?:announced|reported)|(?:announced|reported) today|for immediate release"
    );
    let is_own =
        wire.is_match(opening) || pattern!(r"(?i-u)forward[ -]looking statements").is_match(text);
    // Others give the date of the results, or those of a trial or a vote.
    let is_other =
        pattern!(r"(?i-u)\b(?:date|call|webcast|timing|trial|study|phase|tender|offer|meeting)\b");
    let period = period(&found[2]).filter(|_| is_own && !is_other.is_match(headline))?;
    let (company, form) = (name(&found[1])?, Filing::RELEASE.into());
    Some(Filing { company, form, period: Some(period), ..Filing::default() })
}

/// "Norvik (NRVK) Q3 2025 Earnings Call", over people's turns to speak.
fn call(header: &str, opening: &str) -> Option<Filing> {
    let kind = pattern!(r"(?i-u)\b(?:earnings|results)(?: results)?(?: conference)? call\b")
        .find(header)?;
    let is_spoken =
        pattern!(r"(?i-u)\boperator\b|\bgood (?:morning|afternoon|evening|day)\b|\bfor joining\b");
    let rest = header[kind.end()..].to_lowercase();
    let is_header =
        !pattern!(r"\b(?:highlights|summary|takeaways|recap|preview|notes)\b").is_match(&rest);
    (is_spoken.is_match(opening) && is_header).then_some(())?;
    let before = &header[..kind.start()];
    let dated = pattern!(
        r"\([^)]*\)|(?i-u)\b(?:edited |transcript(?: of)?|fy ?'?[0-9]*|q[1-4]|(?:first|second|third|fourth|1st|2nd|3rd|4th)[ -]quarter|(?:and )?full[ -]year|fiscal(?: year)?|financial$|(?:19|20)[0-9]{2})\b"
    );
    let company =
        name(dated.replace_all(before, "").trim_matches([' ', ',', ':', '-', '–', '—', '|']))?;
    let symbol = pattern!(r"\((?:[A-Za-z]+: ?)?([A-Z]{1,5}(?:\.[A-Z])?)\)").captures(before);
    let (form, period) = (Filing::CALL.into(), period(header));
    let mut filing = Filing { company, form, period, ..Filing::default() };
    filing.ticker = symbol.map(|it| it[1].into());
    // A header may give only the ticker. The host then names the company's site.
    let site = pattern!(r"\b([A-Z][a-z]+)(?:\.com/investor| Investor Relations)").captures(opening);
    if let Some(site) = site.filter(|_| pattern!(r"^[A-Z]{1,5}$").is_match(&filing.company))
        && !site[1].eq_ignore_ascii_case(&filing.company)
        && site[1][..1] == filing.company[..1]
    {
        filing.ticker = Some(std::mem::replace(&mut filing.company, site[1].into()));
    }
    Some(filing)
}

/// A few words with capitals.
fn name(words: &str) -> Option<String> {
    let name = pattern!(
        r"^(?:[\p{Lu}0-9]|\p{Ll}+\p{Lu})[^ :;]*(?: (?:[\p{Lu}0-9&][^ :;]*|of|and|plc)){0,5}$"
    );
    name.is_match(words).then(|| firms::firm(words))
}

/// The one year that a headline names, with its quarter. "Fourth quarter and full year" is the
/// fourth quarter's report.
fn period(headline: &str) -> Option<Period> {
    let years = Vec::from_iter(periods::years(headline).map(|it| it.0));
    let quarters = periods::quarters(headline);
    let (year, quarter) = (years.first()?.year, quarters.first().map(|it| it.0));
    let fiscal =
        years.iter().any(|it| it.fiscal) || pattern!(r"(?i-u)\bfiscal\b").is_match(headline);
    // A day's year need not be the fiscal year's name, and a half is no period of ours.
    let is_unclear = years.iter().any(|it| it.year != year)
        || quarters.iter().any(|it| Some(it.0) != quarter)
        || first_date(headline).is_some()
        || quarter.is_none()
            && pattern!(r"(?i-u)quarter|half|\bh[12]\b|months|interim").is_match(headline);
    (!is_unclear).then_some(Period { year, quarter, fiscal })
}

/// "(NYSE: NRVK)", just after the company's name.
fn ticker(company: &str, opening: &str) -> Option<String> {
    let symbol = pattern!(r"\((?:NYSE|NASDAQ|Nasdaq)[A-Za-z ]{0,12}: ?([A-Z]{1,5}(?:\.[A-Z])?)\b");
    let found = symbol.captures(opening)?;
    let at = found.get(0)?.start();
    let before = opening[opening.floor_char_boundary(at.saturating_sub(60))..at].to_lowercase();
    before.contains(&company.to_lowercase()).then(|| found[1].into())
}

/// The date in a release's dateline, which a dash or the wire's name follows.
pub fn date(opening: &str) -> Option<String> {
    let dateline =
        pattern!(r"[A-Z][a-z]{2,8}\.? [0-9]{1,2}, [0-9]{4}\)? ?(?:[-–—] ?[A-Z(-]|/PRN|\(GLOBE)");
    Some(first_date(dateline.find(opening)?.as_str())?.to_string())
}
