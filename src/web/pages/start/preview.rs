//! The last look before a run: what was read, what was not, and who will see what.

use super::check::Checked;
use super::fields::hidden;
use super::problems::without_code;
use super::want::Want;
use crate::web::layout::frame;
use crate::web::request::Request;
use inquest_common::text::{count, grouped};
use inquest_core::record::ProviderInfo;
use maud::{Markup, html};

const LISTED: usize = 200;

pub fn page(form: &Request, checked: &Checked) -> String {
    let (config, want) = (&checked.config, Want::of(form));
    let main = html! {
        main id="main" {
            h1 { "Ready to start" }
            form.card.start.preview method="post" action="/runs" {
                (hidden(form))
                input type="hidden" name="once" value=(config.id);
                p.muted { (want.name()) }
                p.subject { (config.question) }
                @if let Some(draft) = &config.inputs.draft {
                    p { (count(draft.sentences.len(), "factual sentence")) " will be checked." }
                    @for part in &draft.unread { p { "Not read: " (part) } }
                }
                @if let Some(info) = &checked.files { (files(info)) }
                h2 { "Who will see it" }
                (audience(checked))
                @if want != Want::Review && config.inputs.mind == "local" {
                    p.muted { "The first run downloads small reading models, which work on this computer." }
                }
                p.onward {
                    // It is not focused, or an Enter that is held down would skip this page.
                    button.primary { "Start" }
                    button formaction="/" name="do" value="change" { "Change something" }
                    span.muted role="status" {}
                }
            }
        }
    };
    frame("Ready to start", html! {}, main)
}

fn files(info: &ProviderInfo) -> Markup {
    html! {
        h2 { "Your files" }
        p {
            (count(info.works.unwrap_or_default(), "document")) " in " (info.label)
            @if info.duplicates > 0 { ", not counting " (count(info.duplicates, "duplicate")) }
            "." @if info.unread.is_empty() { " Everything could be read." }
        }
        @if !info.unread.is_empty() {
            div.unread {
                strong { "Could not be read (" (grouped(info.unread.len())) ")" }
                ul tabindex="0" {
                    @for it in info.unread.iter().take(LISTED) {
                        li { (it.path) ": " span.muted { (without_code(&it.reason)) } }
                    }
                    @if info.unread.len() > LISTED {
                        li { "and " (grouped(info.unread.len() - LISTED)) " more" }
                    }
                }
            }
        }
    }
}

fn host(address: &str) -> String {
    let url = url::Url::parse(address).ok();
    url.as_ref().and_then(|it| it.host_str()).unwrap_or(address).into()
}

fn audience(Checked { config, services, models, files }: &Checked) -> Markup {
    let (inputs, search) = (&config.inputs, &config.policy.search);
    let asked = if inputs.draft.is_some() { "the draft's sentences" } else { "your question" };
    let services = Vec::from_iter(services.iter().filter(|it| it.name != "ledger"));
    let is_named = |it: &ProviderInfo| inputs.sources.contains(&it.name);
    let sends_dois = files.is_some() && search.check_retractions;
    let shares_files =
        search.share_private || search.public_sources.iter().any(|it| it == "corpus");
    let sites = std::collections::BTreeSet::from_iter(inputs.urls.iter().map(|it| host(it)));
    html! {
        @if services.is_empty() && models.is_empty() && sites.is_empty() {
            p { "Nobody else. Your words and your files stay on this computer." }
        } @else {
            ul {
                @for service in &services {
                    li {
                        strong { (service.label) } " will see the words of " (asked)
                        @if service.is_registry() && !is_named(service) { ", if it is about a treatment" }
                        @if sends_dois && service.checks_retractions {
                            ", and the DOIs of papers quoted from your files, to look for retractions"
                        }
                        "."
                    }
                }
                @for (model, address) in models {
                    li {
                        strong { (model) } ", at " (address) ", will see " (asked) " and the passages read"
                        @if files.is_some() { ", including those from your files" } "."
                    }
                }
                @for site in &sites { li { strong { (site) } " will see a visit to its page." } }
            }
            @if !services.is_empty() {
                p.muted {
                    "Pages that the services point to may be visited too. "
                    @if files.is_some() && shares_files {
                        "Your settings let words from your files go to these services. "
                    } @else if files.is_some() {
                        "No words from your files go to a public service. "
                    }
                    "Nothing has been sent yet."
                }
            }
        }
    }
}
