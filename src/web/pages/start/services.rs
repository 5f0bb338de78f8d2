//! The services as tick boxes, and what each still needs.

use super::fields::Fields;
use inquest_core::record::Kind;
use inquest_search::services::{SERVICES, Service};
use maud::{Markup, html};

fn holds(service: &Service) -> &'static str {
    match service.kinds.first() {
        Some(Kind::Literature) => "Research papers",
        Some(Kind::Reference) => "An encyclopaedia",
        Some(Kind::Registry) => "Registered trials",
        Some(Kind::Web) => "The web and news",
        Some(Kind::News) => "News",
        Some(Kind::Filings) => "US companies' filings",
        _ => "Your own",
    }
}

fn needs_contact(service: &Service) -> bool {
    service.kinds.contains(&Kind::Filings)
}

/// The variable of a key that the service cannot do without, and does not have.
fn missing_key(service: &Service) -> Option<&'static str> {
    service.key.filter(|_| service.kinds.contains(&Kind::Web) && service.secret().is_none())
}

fn needs_setting_up(service: &Service) -> bool {
    ["base_url = \"\"", "run = []"].iter().any(|blank| service.defaults.contains(blank))
}

fn name(service: &Service) -> String {
    match service.kinds == [Kind::Own] && service.label.starts_with(char::is_lowercase) {
        true => service.label[..1].to_uppercase() + &service.label[1..],
        false => service.label.into(),
    }
}

/// Why a service may have failed to open: the field to mend, and how.
pub fn lack(service: &Service, has_contact: bool) -> Option<(&'static str, String)> {
    let name = name(service);
    if needs_contact(service) && !has_contact {
        Some(("contact", format!("{name} answers only those who give an e-mail address.")))
    } else if let Some(key) = missing_key(service) {
        let place = "a file named .env, in the folder where Inquest was started";
        Some((
            "sources",
            format!("{name} needs a key. Untick it, or put {key}=your key in {place}."),
        ))
    } else {
        let next = "Untick it, or name a policy file that sets it up, under More options.";
        needs_setting_up(service).then(|| ("sources", format!("{name} is not set up. {next}")))
    }
}

pub fn section(fields: &Fields) -> Markup {
    let detail = |service: &Service| {
        html! {
            (holds(service))
            @if needs_contact(service) { em { " · needs a contact address" } }
            @if missing_key(service).is_some() { em { " · needs a key" } }
            @if needs_setting_up(service) { em { " · needs setting up" } }
        }
    };
    html! {
        details open[fields.any_used(&["sources", "contact", "urls"])] {
            summary { "Search online too" }
            p.muted data-for="answer table survey brief" {
                "With no files and nothing ticked, the usual public services are searched. "
                "You will see which before anything is sent."
            }
            fieldset.services aria-label="Services" {
                @for it in SERVICES.iter() { (fields.tick("sources", it.name, &name(it), detail(it))) }
            }
            (fields.problem("sources"))
            div.pair {
                (fields.input("Your e-mail address, which services will see", "contact", "you@example.org"))
                (fields.area("Web pages to read, one a line", "urls", 1, "https://…"))
            }
        }
    }
}
