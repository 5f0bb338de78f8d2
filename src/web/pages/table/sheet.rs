//! The table itself: headings that sort it, and cells that open in place.

use super::address::{Sort, sorted_url, url};
use super::rows::{Row, is_awaited};
use crate::web::view::View;
use inquest_core::record::{GridRequest, SubId};
use inquest_core::state::Cell;
use inquest_report::cells::{status, text};
use inquest_report::html::badge;
use maud::{Markup, html};

pub struct Sheet<'a> {
    pub view: &'a View<'a>,
    pub grid: &'a GridRequest,
    pub is_running: bool,
    pub open: Option<SubId>,
    /// The arrow keys move among the cells, so only this one is a stop for Tab.
    pub stop: Option<SubId>,
}

impl Sheet<'_> {
    /// `editor` goes under the row of the open cell.
    pub fn table(&self, rows: &[Row], editor: Option<&Markup>) -> Markup {
        let first = if self.grid.rows.is_empty() { "Source" } else { "Name" };
        let headings = [first].into_iter().chain(self.grid.columns.iter().map(String::as_str));
        let is_open = |row: &Row| row.cells.iter().any(|it| Some(it.sub.id) == self.open);
        html! {
            div.scroll id="sheet" {
                table.cells {
                    thead { tr { @for (column, name) in headings.enumerate() { (self.heading(column, name)) } } }
                    tbody {
                        @for row in rows {
                            (self.row(row))
                            @if let Some(editor) = editor.filter(|_| is_open(row)) {
                                tr.opened id="opened" { td colspan=(self.grid.columns.len() + 1) { (editor) } }
                            }
                        }
                    }
                }
            }
        }
    }

    /// It sorts upwards, then downwards, and then gives the first order back.
    fn heading(&self, column: usize, name: &str) -> Markup {
        let sort = Sort::of(self.view).filter(|it| it.column == column);
        let (next, hint) = match sort.map(|it| it.is_descending) {
            None => (Some(false), "Sort, lowest first"),
            Some(false) => (Some(true), "Sort, highest first"),
            Some(true) => (None, "Undo the sorting"),
        };
        let next = next.map(|is_descending| Sort { column, is_descending });
        html! {
            th scope="col" aria-sort=[sort.map(Sort::direction)] {
                a id={ "sort-" (column) } href=(sorted_url(self.view, self.open, next)) title=(hint) data-sort {
                    (name)
                }
            }
        }
    }

    fn row(&self, row: &Row) -> Markup {
        let view = self.view;
        html! {
            tr.values id={ "row-" (row.number) } {
                th scope="row" {
                    @if let Some(source) = row.source {
                        a.peek href=(view.source_url(source)) tabindex="-1" { (row.name) }
                        @if view.state.quotes_preprint(source) { " " (badge("preprint")) }
                        @if view.state.is_retracted(source) { " " (badge("retracted")) }
                    } @else {
                        (row.name)
                    }
                }
                @for cell in &row.cells { (self.cell(cell)) }
                @for _ in row.cells.len()..self.grid.columns.len() {
                    @if self.is_running {
                        td.waiting { div { span { "waiting" } } }
                    } @else {
                        td.not-searched { div { span { "not searched" } } }
                    }
                }
            }
        }
    }

    fn cell(&self, cell: &Cell) -> Markup {
        let id = Some(cell.sub.id);
        let (class, text) = match self.is_running && is_awaited(self.view.state, cell) {
            true => ("waiting".into(), "waiting".into()),
            false => (status(cell).replace(' ', "-"), text(cell)),
        };
        html! {
            td class=(class) {
                a id=(cell.sub.id) href=(url(self.view, id)) data-cell aria-expanded=(id == self.open)
                    tabindex=(if id == self.stop { "0" } else { "-1" }) {
                    span { (text) }
                    @if cell.check.is_some() { " " (badge(status(cell))) }
                }
            }
        }
    }
}
