//! Labelled fields that come back as they were filled in, each with its problems beside it.

use super::problems::Problems;
use crate::web::request::Request;
use maud::{Markup, html};

pub struct Fields<'a> {
    pub form: &'a Request,
    pub problems: &'a Problems,
}

impl Fields<'_> {
    fn value(&self, name: &str) -> &str {
        self.form.get(name).unwrap_or_default()
    }

    /// Whether a folded part of the form has something to show.
    pub fn any_used(&self, names: &[&str]) -> bool {
        names.iter().any(|it| self.form.get(it).is_some() || self.problem_id(it).is_some())
    }

    fn problem_id(&self, name: &str) -> Option<String> {
        (!self.problems.of(name).is_empty()).then(|| format!("{name}-problem"))
    }

    pub fn problem(&self, name: &str) -> Markup {
        html! {
            @if let Some(id) = self.problem_id(name) {
                p.problem id=(id) role="alert" tabindex="-1" { (self.problems.of(name).join("\n")) }
            }
        }
    }

    fn field(&self, label: &str, name: &str, control: Markup) -> Markup {
        html! { div.field { label for=(name) { span { (label) } } (control) (self.problem(name)) } }
    }

    pub fn area(&self, label: &str, name: &str, rows: u8, hint: &str) -> Markup {
        let problem = self.problem_id(name);
        let area = html! {
            textarea id=(name) name=(name) rows=(rows) placeholder=(hint)
                aria-invalid=[problem.as_ref().map(|_| "true")] aria-describedby=[&problem] {
                (self.value(name))
            }
        };
        self.field(label, name, area)
    }

    pub fn input(&self, label: &str, name: &str, hint: &str) -> Markup {
        let problem = self.problem_id(name);
        let input = html! {
            input id=(name) name=(name) placeholder=(hint) value=(self.value(name))
                aria-invalid=[problem.as_ref().map(|_| "true")] aria-describedby=[&problem];
        };
        self.field(label, name, input)
    }

    pub fn tick(&self, name: &str, value: &str, label: &str, detail: Markup) -> Markup {
        html! {
            label.tick {
                input type="checkbox" name=(name) value=(value)
                    checked[self.form.all(name).contains(&value)];
                span { (label) " " small { (detail) } }
            }
        }
    }
}

/// Carries a form through a page that does not show it.
pub fn hidden(form: &Request) -> Markup {
    let kept = form.fields.iter().filter(|it| !["do", "forget", "once", "token"].contains(&&*it.0));
    html! { @for (name, value) in kept { input type="hidden" name=(name) value=(value); } }
}
