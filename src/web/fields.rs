//! Labelled fields that come back as they were filled in.

use super::request::Request;
use maud::{Markup, html};

pub struct Fields<'a>(pub &'a Request);

impl Fields<'_> {
    fn value(&self, name: &str) -> &str {
        self.0.get(name).unwrap_or_default()
    }

    pub fn area(&self, label: &str, name: &str, rows: u8, hint: &str) -> Markup {
        html! {
            label {
                span { (label) }
                textarea name=(name) rows=(rows) placeholder=(hint) required[name == "question"] {
                    (self.value(name))
                }
            }
        }
    }

    pub fn input(&self, label: &str, name: &str, hint: &str) -> Markup {
        html! {
            label { span { (label) } input name=(name) placeholder=(hint) value=(self.value(name)); }
        }
    }

    pub fn select(&self, label: &str, name: &str, options: &[(&str, &str)]) -> Markup {
        html! {
            label {
                span { (label) }
                select name=(name) {
                    @for &(key, text) in options {
                        option value=(key) selected[self.value(name) == key] { (text) }
                    }
                }
            }
        }
    }
}
