//! A user's own program: one JSON query in, JSON Lines out.

use super::{Link, SERVICES, Service};
use crate::terms::Terms;
use crate::{Found, Provider, Reply};
use inquest_common::error::{Error, Result};
use inquest_common::text::one_line;
use inquest_core::record::{Document, Failure, Kind, Proposal, ProviderInfo, Span, sha256};
use inquest_formats::Contents;
use serde_json::{Map, Value, json};
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::sync::Semaphore;

pub const SERVICE: Service = Service {
    name: "command",
    label: "your program",
    kinds: &[Kind::Own],
    key: None,
    follows: false,
    defaults: "
        # A program and its arguments. No shell reads them.
        run = []
    ",
    open,
};

const AT_ONCE: usize = 4;
/// How much of the end of its standard error a failure shows.
const STDERR_TAIL_BYTES: usize = 300;

#[derive(serde::Deserialize)]
struct Settings {
    run: Vec<String>,
}

struct Command {
    link: Link,
    program: String,
    arguments: Vec<String>,
    running: Semaphore,
}

fn open(link: Link) -> Result<Arc<dyn Provider>> {
    let mut run = link.settings::<Settings>()?.run.into_iter();
    let program = run.next().filter(|program| !program.is_empty()).ok_or_else(|| {
        let next = r#"Give it, as in --set 'sources.command.run=["python3", "search.py"]'."#;
        Error::new("the source `command` needs a program in `sources.command.run`", next)
    })?;
    Ok(Arc::new(Command {
        link,
        program,
        arguments: run.collect(),
        running: Semaphore::new(AT_ONCE),
    }))
}

#[async_trait::async_trait]
impl Provider for Command {
    fn info(&self) -> ProviderInfo {
        self.link.info.clone()
    }

    async fn search(&self, query: &Proposal) -> Reply {
        let Terms { all, any, .. } = Terms::new(query, usize::MAX);
        let (text, limit, page) = (&query.text, query.limit, query.page);
        let sent =
            json!({ "query": text, "terms": all, "any_of": any, "limit": limit, "page": page });
        let sent = sent.to_string();
        let _turn = self.running.acquire().await;
        let patience = Duration::from_secs_f64(self.link.policy.net.timeout_seconds);
        let output = tokio::time::timeout(patience, self.run(&sent)).await.unwrap_or_else(|_| {
            Err(Failure::passing(format!(
                "{} did not end within net.timeout_seconds",
                self.program
            )))
        });
        let result = |(at, document): (usize, Document)| {
            let passage = Span::new(0, document.text.len());
            Found { document: document.into(), passage, score: super::web::by_rank(at) }
        };
        let found = output.and_then(|output| documents(&output));
        Reply {
            sent,
            found: found.map(|all| all.into_iter().take(limit).enumerate().map(result).collect()),
        }
    }
}

impl Command {
    /// Its standard output. The program is killed when this is dropped.
    async fn run(&self, query: &str) -> Result<Vec<u8>, Failure> {
        let program = &self.program;
        let mut command = tokio::process::Command::new(program);
        command.args(&self.arguments).kill_on_drop(true);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // What it prints is recorded, so it is not shown other services' keys.
        for key in SERVICES.iter().filter_map(|service| service.key) {
            command.env_remove(key);
        }
        let mut child = command
            .spawn()
            .map_err(|error| Failure::lasting(format!("cannot start {program}: {error}")))?;
        let input = child.stdin.take();
        let ask = async move {
            // A program need not read its query, and then the pipe is closed.
            if let Some(mut input) = input {
                let _ = input.write_all(format!("{query}\n").as_bytes()).await;
            }
            Ok(())
        };
        let ((), output, complaint) = tokio::try_join!(
            ask,
            self.drain(child.stdout.take()),
            self.drain(child.stderr.take())
        )?;
        let status = child.wait().await.map_err(Failure::passing)?;
        if status.success() {
            return Ok(output);
        }
        let end = &complaint[complaint.len().saturating_sub(STDERR_TAIL_BYTES)..];
        let said = String::from_utf8_lossy(end);
        Err(Failure::passing(one_line(&format!("{program} failed ({status}) {said}"))))
    }

    async fn drain(&self, pipe: Option<impl AsyncRead + Unpin>) -> Result<Vec<u8>, Failure> {
        let megabytes = self.link.policy.net.max_megabytes;
        let (most, mut bytes) = ((megabytes as u64).saturating_mul(1 << 20), Vec::new());
        if let Some(pipe) = pipe {
            pipe.take(most).read_to_end(&mut bytes).await.map_err(Failure::passing)?;
        }
        if bytes.len() as u64 >= most {
            let message = format!("its output is larger than net.max_megabytes ({megabytes})");
            return Err(Failure::lasting(message));
        }
        Ok(bytes)
    }
}

/// Reads the lines as those of a corpus are read, except that one bad line fails them all.
fn documents(output: &[u8]) -> Result<Vec<Document>, Failure> {
    let bad =
        |why: String| Failure::passing(one_line(&format!("its output cannot be read: {why}")));
    let text = String::from_utf8_lossy(output);
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Ok(Vec::new());
    }
    // The readers would take anything else for plain text.
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        serde_json::from_str::<Map<String, Value>>(line)
            .map_err(|_| bad(format!("line {number} is not a JSON object")))?;
    }
    let Contents { mut documents, skipped } =
        inquest_formats::bytes(text.as_bytes(), SERVICE.name).map_err(bad)?;
    for Document { meta, text, .. } in &mut documents {
        meta.file = None;
        // With no id a record is named by its line, which differs from search to search.
        if meta.key.starts_with(&format!("{}#", SERVICE.name)) {
            meta.key = sha256(&*text)[..12].into();
        }
    }
    skipped.into_iter().next().map_or(Ok(documents), |fault| Err(bad(fault)))
}

#[test]
fn fuzz_replies() {
    inquest_fuzz::run(SERVICE.name, &["fixtures/records/beans.jsonl"], |output| {
        documents(output).iter().flatten().for_each(inquest_fuzz::assert_sound);
    });
}
