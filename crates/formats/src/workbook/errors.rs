//! What is said of a workbook or a sheet that cannot be read.

use crate::records::Records;

pub const PASSWORD: &str = "a workbook with a password; save a copy without it";

pub fn damaged(error: impl std::fmt::Display) -> String {
    format!("the workbook is damaged ({error}); save it again, or as CSV")
}

pub fn skip_sheet(name: &str, error: impl std::fmt::Display, records: &mut Records) {
    records.skip(format_args!("sheet `{name}`"), &damaged(error));
}
