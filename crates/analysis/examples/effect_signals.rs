//! Prints what the effect reader finds for labelled questions, with the signals of each statement,
//! which `models/effects/fit_effects.py` fits its weights on.
//!
//! Each line of input has `corpus` (a file under FOLDER), `intervention`, `comparator` and
//! `outcome`, and `source` if the file holds several records.
//!
//! Run: `cargo run --release --example effect_signals -- FOLDER < QUESTIONS.jsonl`

use inquest_analysis::studies::effects;
use inquest_common::progress::Quiet;
use inquest_core::policy::Policy;
use inquest_core::record::Pico;
use inquest_formats::{Contents, Options};
use inquest_inference::Models;
use serde_json::{Value, json};
use std::error::Error;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args().nth(1).ok_or("give the folder of the papers")?);
    let models = Models::open(&Policy::built_in("default")?.net, true, Arc::new(Quiet));
    let models = models.map_err(|failure| failure.to_string())?;
    let (mut open, mut contents) = (String::new(), Contents::default());
    for line in std::io::stdin().lines() {
        let mut item: Value = serde_json::from_str(&line?)?;
        let name = item["corpus"].as_str().ok_or("a question has no corpus")?;
        if name != open {
            (open, contents) = (name.into(), Contents::default());
            inquest_formats::file(&folder.join(name), name, &Options::default(), &mut contents)
                .map_err(|error| format!("{name}: {error:?}"))?;
        }
        let source = item["source"].as_str();
        let mut documents = contents.documents.iter();
        let Some(document) = documents.find(|it| source.is_none_or(|key| it.meta.key == key))
        else {
            continue;
        };
        let asked: Pico = serde_json::from_value(item.clone())?;
        let found = match asked.intervention.is_empty() {
            true => effects::main(Some(&models), document).map(|it| it.ok_or(Value::Null)),
            false => {
                effects::read(Some(&models), document, &asked).map(|it| it.map_err(|it| json!(it)))
            }
        };
        item["found"] = match found.map_err(|failure| failure.to_string())? {
            Ok(it) => json!({
                "effect": it.effect,
                "confidence": it.confidence,
                "fit": it.fit,
                "quotes": Vec::from_iter(it.spans.iter().map(|it| it.of(&document.text))),
            }),
            Err(exclusion) => json!({ "excluded": exclusion }),
        };
        let statements = effects::statements(Some(&models), document, &asked);
        let statements = statements.map_err(|failure| failure.to_string())?;
        item["texts"] = statements.iter().map(|it| it.span.of(&document.text)).collect();
        item["statements"] = json!(statements);
        writeln!(std::io::stdout(), "{item}")?;
    }
    Ok(())
}
