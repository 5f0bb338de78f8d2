//! Tries each part of a request in turn, so that a failure is put beside the field that caused it.

use super::problems::{Problems, cause, plain, without_code};
use super::want::Want;
use super::{read, services};
use crate::web::app::App;
use crate::web::request::Request;
use inquest_common::error::Error;
use inquest_core::record::{Kind, ProviderInfo, Requester};
use inquest_engine::{RunConfig, RunRequest, preview};
use inquest_search::services::Service;
use std::path::Path;

/// A run that is ready to start, and what it would use.
pub struct Checked {
    pub config: RunConfig,
    pub files: Option<ProviderInfo>,
    pub services: Vec<ProviderInfo>,
    /// Each with its server's address.
    pub models: Vec<(String, String)>,
}

/// Reads the files, and contacts nothing.
pub fn check(app: &App, form: &Request) -> Result<Checked, Problems> {
    let (request, want) = (read::run_request(app, form)?, Want::of(form));
    if want != Want::Review {
        check_settings(&request, form)?;
        check_names(&request, want)?;
    }
    let config = request.check(Requester::Person).map_err(|error| {
        let field = match want {
            Want::Table if error.cause.contains("column") => "columns",
            Want::Table if error.cause.contains("row") => "rows",
            Want::Draft => "draft",
            _ => "question",
        };
        Problems::one(field, plain(&error))
    })?;
    let models = preview::models(&config).map_err(|error| model_problem(&error))?;
    let services = open_services(&config, &app.manager.ledger)?;
    let files = preview::files(&config).map_err(|it| Problems::one("corpus", file_problem(&it)))?;
    preview::known_papers(&config).map_err(|error| {
        Problems::one("known", format!("{} {}", cause(&error), without_code(&error.next)))
    })?;
    Ok(Checked { config, files, services, models })
}

fn check_settings(request: &RunRequest, form: &Request) -> Result<(), Problems> {
    let load = |set| {
        RunRequest { policy: request.policy.clone(), set, ..RunRequest::default() }.load_policy()
    };
    let Err(error) = load(request.set.clone()) else { return Ok(()) };
    let policy = load(Vec::new()).map_err(|error| match error.next.contains("--trust") {
        true => {
            Problems::one("policy", cause(&error) + " Only a run in a terminal can approve that.")
        }
        false => Problems::one("policy", plain(&error)),
    })?;
    let mut lines = form.lines("set").into_iter();
    let problem = match lines.find(|line| policy.with(std::slice::from_ref(line)).is_err()) {
        Some(line) => format!("“{line}” is not a setting with a value that it can have."),
        None => plain(&error),
    };
    Err(Problems::one("set", problem))
}

fn check_names(request: &RunRequest, want: Want) -> Result<(), Problems> {
    for name in &request.sources {
        let problem = match Service::find(name) {
            Err(_) => format!("There is no service “{name}”. Tick those that you want."),
            Ok(it)
                if it.kinds == [Kind::Registry] && !matches!(want, Want::Answer | Want::Survey) =>
            {
                format!("{} serves only an answer or a survey. Untick it.", it.label)
            }
            Ok(_) => continue,
        };
        return Err(Problems::one("sources", problem));
    }
    Ok(())
}

fn open_services(config: &RunConfig, ledger: &Path) -> Result<Vec<ProviderInfo>, Problems> {
    preview::services(config, ledger).map_err(|error| {
        let mut problems = Problems::default();
        for name in &config.inputs.sources {
            let mut alone = config.clone();
            alone.inputs.sources = vec![name.clone()];
            let Err(error) = preview::services(&alone, ledger) else { continue };
            let has_contact = config.policy.net.contact.contains('@');
            let lack = Service::find(name).ok().and_then(|it| services::lack(it, has_contact));
            let (field, problem) = lack.unwrap_or(("sources", plain(&error)));
            problems.add(field, problem);
        }
        if problems.is_empty() { Problems::one("sources", plain(&error)) } else { problems }
    })
}

fn model_problem(error: &Error) -> Problems {
    if error.cause.contains("price") {
        return Problems::one("dollars", "That model's price is not known. Leave this empty.");
    }
    // The last sentence of this advice names a setting, which the form has as a field.
    let next = error.next.split(" For another host").next().unwrap_or_default();
    let next = next.replace("PROVIDER/NAME", "provider/name");
    Problems::one("model", plain(&Error::new(&error.cause, next)))
}

fn file_problem(error: &Error) -> String {
    let empty = error.cause.strip_prefix("the corpus ");
    match empty.and_then(|it| it.split_once(" is empty: it holds no readable document")) {
        Some((name, reasons)) => format!(
            "“{name}” holds no document that can be read. Add others, such as PDFs, Word files or exports.{}",
            without_code(reasons)
        ),
        None => plain(error),
    }
}
