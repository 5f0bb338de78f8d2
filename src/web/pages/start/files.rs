//! The part of the form that takes files: a place to drop them, and the remembered collections.

use super::fields::Fields;
use crate::web::collections::{Collection, DRAFT, MAX_COLLECTION_MB, MAX_FILE_MB, MAX_FILES};
use inquest_common::text::{count, grouped};
use maud::{Markup, html};

pub fn sources(fields: &Fields, all: &[Collection]) -> Markup {
    html! {
        h2 {
            span data-for="answer table survey brief" { "Your files" }
            span data-for="review" { "Your database exports" }
            span data-for="draft" { "Files to check it against" }
        }
        div.uploads data-file-mb=(MAX_FILE_MB) data-total-mb=(MAX_COLLECTION_MB) data-files=(MAX_FILES) {
            div.drop {
                span { "Drop files or a folder here" }
                (picker("Choose files", html! { input type="file" multiple hidden; }))
                (picker("Choose a folder", html! { input type="file" webkitdirectory hidden; }))
                small {
                    "Copies stay on this computer. Up to " (MAX_FILE_MB) " MB a file; "
                    (grouped(MAX_FILES)) " files and " (grouped(MAX_COLLECTION_MB)) " MB a collection."
                }
            }
            (list(fields, all.iter().filter(|it| !it.is_draft())))
        }
        (fields.area("Or type the paths of files or folders, one a line", "corpus", 1, "~/Documents/papers"))
    }
}

pub fn draft(fields: &Fields, all: &[Collection]) -> Markup {
    html! {
        div.uploads data-title=(DRAFT) data-file-mb=(MAX_FILE_MB) data-total-mb=(MAX_FILE_MB) data-files="1" {
            div.drop {
                span { "Drop your draft here" }
                (picker("Choose a draft", html! { input type="file" hidden; }))
                small { "Word, Markdown or plain text" }
            }
            (list(fields, all.iter().filter(|it| it.is_draft())))
        }
        (fields.area("Or paste its text", "draft", 4, ""))
    }
}

fn picker(label: &str, input: Markup) -> Markup {
    html! { button type="button" data-picks { (label) } (input) }
}

fn list<'a>(fields: &Fields, collections: impl Iterator<Item = &'a Collection>) -> Markup {
    html! {
        p.progress role="status" {}
        ul.collections { @for collection in collections { (item(fields, collection)) } }
    }
}

pub fn item(fields: &Fields, collection: &Collection) -> Markup {
    let name = collection.name();
    let detail = html! {
        @if collection.is_uploaded {
            (count(collection.files().count(), "file")) ", copied here"
        } @else {
            (collection.root.display())
        }
    };
    let field = if collection.is_draft() { "draft_file" } else { "collection" };
    html! {
        li id={ "collection-" (collection.id) } {
            (fields.tick(field, &collection.id, &name, detail))
            button.quiet name="forget" value=(collection.id) aria-label={ "Forget " (name) } { "Forget" }
        }
    }
}
