//! The table's address, which holds the open cell, the order of the rows and the checker's name.

use crate::web::layout::query;
use crate::web::view::View;
use inquest_core::record::SubId;

#[derive(Clone, Copy, PartialEq)]
pub struct Sort {
    /// 0 for the rows' names, and then the columns from 1.
    pub column: usize,
    pub is_descending: bool,
}

impl Sort {
    pub fn of(view: &View) -> Option<Self> {
        let column = view.request.get("sort")?.parse().ok()?;
        Some(Self { column, is_descending: view.request.get("order") == Some("descending") })
    }

    /// As `aria-sort` has it.
    pub fn direction(self) -> &'static str {
        if self.is_descending { "descending" } else { "ascending" }
    }
}

/// The page with a cell open, or with none.
pub fn url(view: &View, cell: Option<SubId>) -> String {
    sorted_url(view, cell, Sort::of(view))
}

pub fn sorted_url(view: &View, cell: Option<SubId>, sort: Option<Sort>) -> String {
    address(view, cell, sort, None)
}

/// The same, saying which cell has just been checked.
pub fn saved_url(view: &View, cell: Option<SubId>, saved: SubId) -> String {
    address(view, cell, Sort::of(view), Some(saved))
}

fn address(view: &View, cell: Option<SubId>, sort: Option<Sort>, saved: Option<SubId>) -> String {
    let [cell, saved] = [cell, saved].map(|id| id.map(|it| it.to_string()).unwrap_or_default());
    let column = sort.map(|it| it.column.to_string()).unwrap_or_default();
    view.url("table")
        + &query(&[
            ("cell", &cell),
            ("as", view.request.get("as").unwrap_or_default()),
            ("sort", &column),
            ("order", sort.map_or("", Sort::direction)),
            ("saved", &saved),
        ])
}

/// Where a cell's form goes. The form itself has the cell and the name.
pub fn form_url(view: &View) -> String {
    let kept = ["sort", "order"].map(|name| (name, view.request.get(name).unwrap_or_default()));
    view.url("table") + &query(&kept)
}
