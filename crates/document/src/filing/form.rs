//! The cover of a form that is filed with the SEC.

use super::fiscal;
use super::text::{OPENING_BYTES, first_date, head};
use crate::Filing;
use crate::structure::{Cell, Table};
use inquest_common::pattern;
use jiff::civil::Date;

/// The regulator and the form are named within this many bytes of each other.
const HEADER_BYTES: usize = 600;
const SIGNATURES_BYTES: usize = 3000;
/// A report is signed within this many days of its period's end.
const DAYS_TO_SIGN: i32 = 550;

pub fn read(opening: &str, text: &str, tables: &[Table]) -> Option<Filing> {
    let header = pattern!(
        r"(?m)(?:^|STATES |States )(?:SECURITIES\s+AND\s+EXCHANGE\s+COMMISSION|Securities and Exchange Commission)(?: [A-Z][A-Z .,&-]{0,80})?\W+(?i-u:washington)"
    );
    let cover = &opening[header.find(opening)?.end()..];
    let form = pattern!(r"\b(?i-u:form)\s+(10|20|40|8|6)[-‑–]([KQF](?:/A)?)\b");
    let form = form.captures(head(cover, HEADER_BYTES))?;
    let form = format!("{}-{}", &form[1], &form[2]);
    let lead = match form.trim_end_matches("/A") {
        "10-Q" => {
            pattern!(r"(?i-u)\bfor the (?:fiscal )?(?:quarterly period|quarter|period) ended")
        }
        "8-K" => pattern!(r"(?i-u)\bdate of report"),
        _ => pattern!(r"(?i-u)\bfor the (?:fiscal )?year ended"),
    };
    let end = lead.find(cover).and_then(|it| first_date(head(&cover[it.end()..], 70)));
    let period = end.and_then(|end| match form.trim_end_matches("/A") {
        "10-Q" => fiscal::quarter(end, text),
        "8-K" => None,
        _ => fiscal::year(end, text),
    });
    let (company, ticker) = (
        registrant(cover).or_else(|| signatory(text)).unwrap_or_default(),
        symbol(tables, text).or_else(|| ticker(cover, text)),
    );
    Some(Filing { company, ticker, form, period, period_end: end.map(|it| it.to_string()) })
}

/// The name above "(Exact name of registrant …)", or else the first line that is a firm's name.
fn registrant(cover: &str) -> Option<String> {
    let note = pattern!(r"(?i-u)\(?exact\s+name\s+of\s+(?:the\s+)?registrant").find(cover);
    let above = note.and_then(|note| cover[..note.start()].lines().rev().find_map(name_in));
    let legal = pattern!(
        r"(?i-u)\b(?:inc|incorporated|corp|corporation|co|company|ltd|limited|plc|llc|l\.p|n\.v|s\.a)\.?$"
    );
    let named = || {
        head(cover, 1200).lines().filter_map(name_in).find(|it| is_name(it) && legal.is_match(it))
    };
    above.filter(|it| is_name(it)).or_else(named).map(String::from)
}

/// The name over the signatures, for a cover that shows only a logo.
fn signatory(text: &str) -> Option<String> {
    let formula =
        pattern!(r"(?i-u:\bundersigned,? (?:there|here)unto duly authori[sz]ed)\W+").find(text)?;
    let signatures = head(&text[formula.end()..], 300);
    let end = pattern!(r"(?i-u)\bby\b|/s/").find(signatures)?.start();
    let mut parts =
        pattern!(r"[\n;]|(?i-u:\(registrant\))").split(&signatures[..end]).map(str::trim);
    parts.find(|it| is_name(it) && first_date(it).is_none()).map(String::from)
}

/// What is left of a line without the file number and the rules that may precede a name.
fn name_in(line: &str) -> Option<&str> {
    let lead = pattern!(r"^.*(?:\b[0-9]{1,3}[-‑–][0-9]{3,6}\b|__)");
    let name = line[lead.find(line).map_or(0, |it| it.end())..].trim_matches([' ', '_', '-', ')']);
    name.contains(char::is_alphabetic).then_some(name)
}

fn is_name(name: &str) -> bool {
    let cover_words = pattern!(
        r"(?i-u)[:;$]|\b(?:common stock|par value|jurisdiction|commission|registrant|report|period|pursuant|ended|filer|number|form|section|shell|logo|jpe?g|png)\b"
    );
    name.split(' ').count() <= 9 && name.contains(char::is_uppercase) && !cover_words.is_match(name)
}

/// The first in the cover's table of securities.
fn symbol(tables: &[Table], text: &str) -> Option<String> {
    tables.iter().take_while(|it| it.span.start < OPENING_BYTES).find_map(|table| {
        let is_symbol = |cell: &&Cell| {
            let column = table.columns.get(cell.column);
            column.is_some_and(|it| it.path.concat().to_lowercase().contains("symbol"))
        };
        let symbol = table.rows.first()?.cells.iter().find(is_symbol)?.span.of(text);
        pattern!(r"^[A-Z]{1,5}(?:\.[A-Z])?$").is_match(symbol).then(|| symbol.into())
    })
}

/// The same where the table was read as text, or else the symbol that the stock trades under.
fn ticker(cover: &str, text: &str) -> Option<String> {
    let listed = pattern!(
        r"\b([A-Z]{1,5}(?:\.[A-Z])?);?\s+(?:(?:The|THE) )?(?:New York Stock|NEW YORK STOCK|Nasdaq|NASDAQ|NYSE)"
    );
    let table = pattern!(r"(?i-u)\btrading\b").find(cover).map(|it| head(&cover[it.end()..], 500));
    let traded = pattern!(
        r#"(?:[Oo]ur|Company['’]s) (?i-u:(?:class [a-c] )?(?:common stock|ordinary shares|common shares))[^.]{0,160} symbol:? [“"‘']?([A-Z]{1,5}(?:\.[A-Z])?)\b"#
    );
    let found = table.and_then(|it| listed.captures(it)).or_else(|| traded.captures(text))?;
    Some(found[1].into()).filter(|it| !matches!(&found[1], "THE" | "LLC" | "NYSE") && it != "STOCK")
}

/// The day on which it was signed, which is nearly always the day it was filed.
pub fn signed(text: &str, period_end: Option<&str>) -> Option<String> {
    let end: Date = period_end?.parse().ok()?;
    let formula = pattern!(r"(?i-u)duly caused (?:and authorized )?(?:this|the) ").find(text)?;
    let signatures = head(&text[formula.end()..], SIGNATURES_BYTES);
    let day = first_date(&pattern!(r"(?:st|nd|rd|th) day of").replace_all(signatures, ""))?;
    (0..DAYS_TO_SIGN).contains(&(day - end).get_days()).then(|| day.to_string())
}
