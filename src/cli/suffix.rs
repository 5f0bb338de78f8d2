//! Chooses a format from the flag that names one, and the suffix of the file that `-o` names.

use super::overwrite::refusal;
use inquest_common::error::{Error, Result};
use inquest_core::Workflow;
use inquest_report::export::{EXPORTS, Export};
use inquest_report::{Format, REPORTS, ReportFormat};
use std::path::Path;

/// Programs would fail to open text under these suffixes.
const BINARY: [&str; 14] = [
    "doc", "docx", "epub", "gz", "odp", "ods", "odt", "pdf", "pptx", "rtf", "svg", "xls", "xlsx",
    "zip",
];

/// In lower case, and spelled as the formats spell it. Empty if there is none.
pub fn suffix(path: &Path) -> String {
    let suffix = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match suffix.as_str() {
        "htm" => "html".into(),
        "markdown" => "md".into(),
        "gv" => "dot".into(),
        _ => suffix,
    }
}

pub fn by_suffix<'a, R>(formats: &'a [Format<R>], path: &Path) -> Option<&'a Format<R>> {
    let suffix = suffix(path);
    formats.iter().find(|format| format.extension == suffix)
}

/// Refuses a name under which a format's file would not open. Text may have any text's suffix.
pub fn check_name<R>(format: &Format<R>, path: &Path) -> Result<()> {
    let suffix = suffix(path);
    let is_other = BINARY.contains(&suffix.as_str())
        || format.is_binary() && (suffix == "txt" || by_suffix(REPORTS, path).is_some());
    if suffix == format.extension || !is_other {
        return Ok(());
    }
    let fault = format!("the format is {}, which is not what .{suffix} means", format.name());
    let next = format!("End the name with .{}, or ask for another format.", format.extension);
    Err(Error { next, ..refusal(path, &fault) })
}

/// The format that was named, or else the suffix's, or else Markdown.
pub fn report_format(named: Option<&str>, output: Option<&Path>) -> Result<&'static ReportFormat> {
    let named = named.and_then(|name| Format::find(REPORTS, name));
    let Some(path) = output else { return Ok(named.unwrap_or(&REPORTS[0])) };
    if let Some(format) = named.or_else(|| by_suffix(REPORTS, path)) {
        return check_name(format, path).map(|()| format);
    }
    let (suffix, export) = (suffix(path), by_suffix(EXPORTS, path));
    if export.is_none() && !BINARY.contains(&suffix.as_str()) {
        return Ok(&REPORTS[0]);
    }
    let other = export.map_or("", |_| " `inquest export` writes that kind of file.");
    let next = format!("End the name with one of {}.{other}", endings(|_| true));
    Err(Error { next, ..refusal(path, &format!("a report cannot be a .{suffix} file")) })
}

/// Refuses a format that only another kind of run has.
pub fn check_workflow(format: &ReportFormat, workflow: Workflow) -> Result<()> {
    if format.fits(workflow) {
        return Ok(());
    }
    let cause = format!("this kind of run has no report in the format {}", format.name());
    let is_offered = |it: &Export| {
        it.extension == format.extension && (workflow == Workflow::Review || !it.is_for_reviews())
    };
    let export = match EXPORTS.iter().any(is_offered) {
        true => format!(" `inquest export` also writes a .{} file.", format.extension),
        false => String::new(),
    };
    Err(Error::new(cause, format!("Choose one of {}.{export}", endings(|it| it.fits(workflow)))))
}

fn endings(keep: impl Fn(&ReportFormat) -> bool) -> String {
    let kept = REPORTS.iter().filter(|it| keep(it));
    Vec::from_iter(kept.map(|it| format!(".{}", it.extension))).join(", ")
}
