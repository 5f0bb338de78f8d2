//! A review's merged and doubtful records, each pair side by side.

use crate::web::app::App;
use crate::web::layout::{filters, paged, query};
use crate::web::reply::Reply;
use crate::web::view::View;
use inquest_common::error::{Error, Result};
use inquest_common::text::grouped;
use inquest_core::record::{Import, SourceId, name_of};
use inquest_engine::duplicates::{Choice, Duplicates, Pair, Status};
use inquest_report::html::table;
use maud::{Markup, html};
use std::collections::HashSet;

const TAB: &str = "duplicates";
const LISTS: [Status; 3] = [Status::Possible, Status::Merged, Status::Separate];
/// The parts of the address that say who is looking, and at which part of the list.
const PLACE: [&str; 4] = ["as", "show", "find", "page"];

pub fn page(view: &View) -> Result<Markup> {
    let (state, request) = (view.state, view.request);
    let mut pairs = Duplicates::open(view.ledger, state)?.pairs()?;
    let names = LISTS.map(name_of);
    let counts = LISTS.map(|status| pairs.iter().filter(|pair| pair.status == status).count());
    let choices = Vec::from_iter(names.iter().map(String::as_str).zip(counts));
    let (shown, find) =
        (request.get("show").unwrap_or(&names[0]), request.get("find").unwrap_or_default());
    let words = find.to_lowercase();
    let is_found = |pair: &Pair| {
        let mut metas = pair.records.iter().map(|it| &it.source.meta);
        metas.any(|it| {
            [&it.key, &it.title]
                .into_iter()
                .chain(&it.authors)
                .any(|it| it.to_lowercase().contains(&words))
        })
    };
    pairs.retain(|pair| name_of(pair.status) == shown && is_found(pair));
    let (pairs, pager) = paged(request, pairs);
    let imports = Vec::from_iter(state.setup.providers.iter().flat_map(|it| &it.imports));
    Ok(html! {
        h1 { "Duplicates" }
        @if !imports.is_empty() {
            details {
                summary { (grouped(imports.iter().map(|it| it.records).sum())) " records were imported" }
                (table(["File", "Database", "Records"], html! {
                    @for Import { file, database, records } in imports {
                        tr { td { (file) } td { (database) } td { (grouped(*records)) } }
                    }
                }))
            }
        }
        p.muted {
            "Both records of a possible pair are screened until you merge them. A meeting's "
            "abstract and the full paper are usually kept as two reports."
        }
        (filters(request, &choices))
        form.inline {
            input type="hidden" name="show" value=(shown);
            input type="hidden" name="as" value=[request.get("as")];
            input type="search" name="find" value=(find) data-key="/"
                aria-label="Find a title, an author or a key" placeholder="Find a title, an author or a key";
        }
        @for pair in &pairs { (side_by_side(view, pair)) }
        (pager)
    })
}

fn side_by_side(view: &View, pair: &Pair) -> Markup {
    let [a, b] = &pair.records;
    let rows = a.fields().into_iter().zip(b.fields());
    let rows = rows.filter(|((_, a), (_, b))| !a.is_empty() || !b.is_empty());
    let is_merged = pair.status == Status::Merged;
    html! {
        form.card.duplicates method="post" action=(view.url(TAB)) data-swap {
            input type="hidden" name="first" value=(a.source.id);
            input type="hidden" name="second" value=(b.source.id);
            input type="hidden" name="seen" value=(name_of(pair.status));
            @for name in PLACE {
                input type="hidden" name=(name) value=[view.request.get(name)];
            }
            p.muted {
                @if pair.is_decided { "Settled by a person" }
                @else if is_merged { "Merged: " (pair.reason) }
                @else { "In doubt: " (pair.reason) }
            }
            table {
                thead { tr {
                    td {}
                    th scope="col" { (a.source.meta.key) @if is_merged { " (kept)" } }
                    th scope="col" { (b.source.meta.key) }
                } }
                tbody {
                    @for ((name, a), (_, b)) in rows {
                        tr {
                            th scope="row" { (name) }
                            @if name == "File" {
                                td { (a) } td { (b) }
                            } @else {
                                td { div { (marked(&a, &b)) } } td { div { (marked(&b, &a)) } }
                            }
                        }
                    }
                }
            }
            @if !view.state.is_first_look() {
                div.inline {
                    @if is_merged {
                        button name="verdict" value="separate" { "Undo the merge" }
                    } @else {
                        button name="verdict" value="keep-first" { "One work: keep the left" }
                        button name="verdict" value="keep-second" { "One work: keep the right" }
                    }
                    @if pair.status == Status::Possible {
                        button name="verdict" value="separate" { "Different works" }
                    }
                }
            }
        }
    }
}

/// A text, with the words marked that the other lacks.
fn marked(text: &str, other: &str) -> Markup {
    let plain = |word: &str| word.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let theirs = HashSet::<_>::from_iter(other.split(' ').map(plain));
    html! {
        @for word in text.split(' ') {
            @if other.is_empty() || text.is_empty() || theirs.contains(&plain(word)) { (word) } @else { mark { (word) } }
            " "
        }
    }
}

pub fn act(app: &App, view: &View) -> Result<Reply> {
    let request = view.request;
    let incomplete = || Error::new("that is no decision on a pair", "Use the page's buttons.");
    let field = |name| request.get(name).ok_or_else(incomplete);
    let (first, second) = (SourceId(field("first")?.into()), SourceId(field("second")?.into()));
    let (kept, other, same) = match field("verdict")? {
        "keep-first" => (first, second, true),
        "keep-second" => (second, first, true),
        "separate" => (first, second, false),
        _ => return Err(incomplete()),
    };
    let choice = Choice { kept, other, same, seen: Some(field("seen")?.into()) };
    app.manager.deduplicate(&view.state.run, &choice)?;
    let place = PLACE.map(|name| (name, request.get(name).unwrap_or_default()));
    Ok(Reply::Redirect(view.url(TAB) + &query(&place)))
}
