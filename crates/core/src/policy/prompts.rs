//! The Markdown that prompts are layered from: built in, or from a user's folder.

use super::Team;
use crate::record::Layer;
use inquest_common::error::{Error, Result};
use inquest_common::files::Files;
use std::path::{Path, PathBuf};

macro_rules! built_in {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../../policies/", $name))),)*]
    };
}

pub const PROMPTS: &[(&str, &str)] = built_in![
    "guide.md",
    "rules.md",
    "knowledge/evidence.md",
    "knowledge/market-sizing.md",
    "knowledge/five-forces.md",
    "knowledge/swot.md",
    "knowledge/jobs-to-be-done.md",
    "roles/lead.md",
    "roles/specialist.md",
    "roles/checker.md",
    "roles/synthesizer.md",
    "tasks/plan.md",
    "tasks/investigate.md",
    "tasks/perspectives.md",
    "tasks/read.md",
    "tasks/studies.md",
    "tasks/cells.md",
    "tasks/rescope.md",
    "tasks/outline.md",
    "tasks/write.md",
    "tasks/answer.md",
    "tasks/check.md",
    "tasks/repair.md",
];

impl Team {
    /// The user's folder of prompts, if there is one, and then each file that is read from it.
    pub fn prompt_paths(&self, files: &dyn Files) -> Vec<PathBuf> {
        if self.prompts.is_empty() {
            return Vec::new();
        }
        let folder = Path::new(&self.prompts);
        let paths =
            self.layer_names().map(|name| folder.join(name)).filter(|path| files.exists(path));
        [folder.to_path_buf()].into_iter().chain(paths).collect()
    }

    fn layer_names(&self) -> impl Iterator<Item = String> {
        let fixed = PROMPTS.iter().map(|it| it.0.to_string());
        let frameworks = self.frameworks.iter().map(|name| format!("knowledge/{name}.md"));
        fixed.filter(|name| !name.starts_with("knowledge/")).chain(frameworks)
    }

    /// Every layer that this team needs. A file that the user's folder lacks is the built-in one.
    pub fn layers(&self, files: &dyn Files) -> Result<Vec<Layer>> {
        let folder = Some(Path::new(&self.prompts)).filter(|_| !self.prompts.is_empty());
        if let Some(folder) = folder.filter(|folder| !files.is_dir(folder)) {
            let cause = format!("team.prompts names {}, which is no folder", folder.display());
            return Err(Error::new(cause, "`inquest init` makes one."));
        }
        let layer = |name: String| {
            let own = folder.map(|folder| folder.join(&name)).filter(|path| files.exists(path));
            let text = match (own, PROMPTS.iter().find(|it| it.0 == name)) {
                (Some(path), _) => read(files, &path)?,
                (None, Some((_, text))) => text.to_string(),
                (None, None) => {
                    let cause = format!("team.frameworks needs {name}, which does not exist");
                    return Err(Error::new(cause, "Put it in the folder that team.prompts names."));
                }
            };
            Ok(layer_of(name, &text))
        };
        self.layer_names().map(layer).collect()
    }
}

fn layer_of(name: String, text: &str) -> Layer {
    let marked = text.trim_start().strip_prefix("<!-- version");
    let (version, text) = marked.and_then(|rest| rest.split_once("-->")).unwrap_or(("none", text));
    Layer { name, version: version.trim().into(), text: text.trim().into() }
}

/// For a run that stored its prompts before this one existed.
pub fn built_in_layer(name: &str) -> Option<Layer> {
    PROMPTS.iter().find(|it| it.0 == name).map(|it| layer_of(name.into(), it.1))
}

fn read(files: &dyn Files, path: &Path) -> Result<String> {
    let text = files.read(path)?;
    if text.trim().is_empty() || text.contains('\0') {
        let cause = format!("the prompt {} is empty, or is not text", path.display());
        return Err(Error::new(cause, "Mend it, or delete it to use the built-in one."));
    }
    Ok(text)
}
