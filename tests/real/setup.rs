//! Finds the collections and the models, and fails where one is missing.

use crate::common::{DEMO, HARBOUR, Scratch, list, text};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const NO_RERANKER: &str = "No model could be loaded";
pub const NO_STANCE: &str = "Stance was not checked";

pub fn folder(variable: &str, default: PathBuf) -> PathBuf {
    std::env::var_os(variable).map_or(default, |path| std::path::absolute(path).unwrap())
}

pub fn cache() -> PathBuf {
    folder("INQUEST_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"))
}

pub fn data(name: &str) -> String {
    let default = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let path = folder("INQUEST_DATA", default).join(name);
    assert!(path.exists(), "{} is missing; INQUEST_DATA names the data folder", path.display());
    path.to_str().unwrap().into()
}

/// A scratch folder that can reach the hub as this user would, with the shared cache.
fn with_hub() -> Scratch {
    let mut scratch = Scratch::new();
    scratch.set("HF_ENDPOINT", "");
    scratch.set("HTTPS_PROXY", "");
    let is_for_network = |name: &str| {
        name == "HF_ENDPOINT"
            || name.starts_with("SSL_CERT_")
            || name.to_uppercase().ends_with("_PROXY")
    };
    for (name, value) in std::env::vars_os() {
        if name.to_str().is_some_and(is_for_network) {
            scratch.set(name, value);
        }
    }
    scratch.set("INQUEST_CACHE", cache());
    scratch
}

/// The notices of runs that download the models. A notice of a failure names the model.
static NOTICES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let notices = |(question, policy)| {
        let args = ["run", question, "--corpus", HARBOUR, "--policy", policy, "--json"];
        let result = with_hub().inquest(&args).json();
        Vec::from_iter(list(&result["notices"]).iter().map(|notice| text(notice).to_string()))
    };
    [(DEMO, "default"), ("Eelgrass returns after dredging.", "claim")].map(notices).concat()
});

#[track_caller]
pub fn require(model: &str, failure: &str) {
    if let Some(notice) = NOTICES.iter().find(|notice| notice.contains(failure)) {
        panic!(
            "THE {model} IS MISSING, so this test checked nothing.\n{notice}\n\
             Allow the download, set HF_ENDPOINT to a mirror, or set INQUEST_CACHE to a cache that holds it."
        );
    }
}

/// A scratch folder for a test that needs the reranker.
#[track_caller]
pub fn online() -> Scratch {
    require("RERANKER", NO_RERANKER);
    with_hub()
}

/// A scratch folder for a test that needs the models that read stance too.
#[track_caller]
pub fn with_entailment() -> Scratch {
    let scratch = online();
    require("STANCE MODEL", NO_STANCE);
    scratch
}
