//! Workbooks. Each format gives its cells in order, and they are read as a sheet's rows.

mod cells;
mod errors;
mod number_format;
mod ods;
mod rich_text;
mod xls;
mod xls_runs;
mod xlsx;

use crate::{Format, archive};
pub use number_format::NumberFormat;

pub(super) const FORMATS: &[Format] = &[
    Format::Zip { fits: |zip| archive::has(zip, "xl/workbook.xml"), read: xlsx::read },
    Format::Zip {
        fits: |zip| archive::media_type(zip).contains("opendocument.spreadsheet"),
        read: ods::read,
    },
    Format::Ole { fits: |names| names.iter().any(|name| xls::is_workbook(name)), read: xls::read },
];
