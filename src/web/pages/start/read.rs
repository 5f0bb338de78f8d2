//! Reads the form into a request. Fields that the chosen kind does not show are ignored.

use super::problems::{Problems, plain};
use super::want::Want;
use crate::web::app::App;
use crate::web::request::Request;
use inquest_core::policy::Specialist;
use inquest_core::record::{DraftRequest, GridRequest};
use inquest_engine::{RunRequest, check_url, read_draft};
use inquest_search::corpus::files_of;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

const FORGOTTEN: &str = "Something that you ticked has since been forgotten. Add it again.";
const MAX_COUNT: u32 = 1_000_000;

/// A path as a file manager, a shell or a person writes it.
pub fn typed_path(text: &str) -> PathBuf {
    let quotes = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
    let inside = quotes.iter().find_map(|it| text.strip_prefix(it.0)?.strip_suffix(it.1));
    let text = inside.unwrap_or(text);
    let url = url::Url::parse(text).ok().filter(|it| it.scheme() == "file");
    let at_home = Path::new(text).strip_prefix("~").ok().zip(dirs::home_dir());
    let at_home = at_home.map(|(rest, home)| home.join(rest));
    url.and_then(|it| it.to_file_path().ok()).or(at_home).unwrap_or(text.into())
}

pub fn run_request(app: &App, form: &Request) -> Result<RunRequest, Problems> {
    let want = Want::of(form);
    let request = RunRequest { policy: Some(want.policy().into()), ..RunRequest::default() };
    let mut reader = Reader { app, form, request, problems: Problems::default() };
    reader.files();
    match want {
        Want::Review => reader.review(),
        _ => reader.options(want),
    }
    match (want, form.get("question")) {
        (Want::Table, topic) => reader.table(topic),
        (Want::Draft, _) => reader.draft(),
        (_, Some(text)) if text.contains(char::is_alphanumeric) => {
            reader.request.question = text.into()
        }
        _ => reader.problems.add("question", "Type your question."),
    }
    if reader.problems.is_empty() { Ok(reader.request) } else { Err(reader.problems) }
}

struct Reader<'a> {
    app: &'a App,
    form: &'a Request,
    request: RunRequest,
    problems: Problems,
}

impl Reader<'_> {
    fn has_files(&self) -> bool {
        self.form.get("corpus").or(self.form.get("collection")).is_some()
    }

    fn is_online(&self) -> bool {
        self.form.get("sources").or(self.form.get("urls")).is_some()
    }

    fn files(&mut self) {
        let mut paths = Vec::from_iter(self.form.lines("corpus").iter().map(|it| typed_path(it)));
        for id in self.form.all("collection") {
            match self.app.collections.find(id) {
                Some(collection) => paths.push(collection.root),
                None => self.problems.add("corpus", FORGOTTEN),
            }
        }
        for path in &paths {
            let shown = path.display();
            let problem = match path.metadata().map_err(|error| error.kind()) {
                Ok(it) if it.is_dir() && files_of(path).is_empty() => {
                    format!("“{shown}” holds no document. Choose another folder.")
                }
                Ok(_) => continue,
                Err(ErrorKind::PermissionDenied) => format!("You may not read “{shown}”."),
                Err(_) => format!("There is no file or folder “{shown}”. Check its spelling."),
            };
            self.problems.add("corpus", problem);
        }
        self.request.corpus = paths;
    }

    fn table(&mut self, topic: Option<&str>) {
        let (rows, columns) = (self.form.lines("rows"), self.form.lines("columns"));
        if columns.is_empty() {
            self.problems.add("columns", "Give at least one column, such as revenue.");
        }
        if topic.is_none() && rows.is_empty() && (self.is_online() || !self.has_files()) {
            let next = "Name the rows, or type a question. Only your own files need neither.";
            self.problems.add("rows", next);
        }
        let topic = topic.map(String::from);
        self.request.grid = Some(GridRequest { topic, rows, columns, review: None });
    }

    fn draft(&mut self) {
        match self.given_draft() {
            Ok(draft) => self.request.draft = Some(draft),
            Err(problem) => self.problems.add("draft", problem),
        }
        if !self.has_files() && !self.is_online() {
            self.problems
                .add("corpus", "Add files, or tick a service, to check the draft against.");
        }
    }

    fn given_draft(&self) -> Result<DraftRequest, String> {
        let read = match (self.form.get("draft"), self.form.all("draft_file").as_slice()) {
            (Some(text), []) => read_draft(text.as_bytes(), None),
            (None, [id]) => {
                let file = self.app.collections.find(id).filter(|it| it.is_draft());
                let path = file.and_then(|it| it.files().next()).ok_or(FORGOTTEN)?.into_path();
                read_draft(&std::fs::read(&path).map_err(|_| FORGOTTEN)?, Some(&path))
            }
            (None, []) => return Err("Add your draft, or paste its text.".into()),
            _ => return Err("Give one draft: tick one file, or paste the text.".into()),
        };
        read.map_err(|error| plain(&error))
    }

    fn review(&mut self) {
        let form = self.form;
        if !self.has_files() {
            self.problems.add("corpus", "The review has no records. Add each database's export.");
        }
        let names = form.lines("screeners");
        let distinct =
            std::collections::HashSet::<_>::from_iter(names.iter().map(|it| it.to_lowercase()));
        if distinct.len() < names.len() {
            self.problems.add("screeners", "Give each screener one name of their own.");
        }
        let list = |name| format!("review.{name}={}", serde_json::json!(form.lines(name)));
        self.request.set = vec![list("reasons"), list("screeners")];
        let is_share = |it| it > 1.0 && it <= 100.0;
        if let Some(percent) = self.number("target", is_share, "Give a percentage, such as 95.") {
            self.request.set.push(format!("stop.recall.target={:?}", percent / 100.0));
        }
        let request = &mut self.request;
        request.judge = Some("human".into());
        [request.include, request.exclude, request.known] =
            ["include", "exclude", "known"].map(|name| form.lines(name));
    }

    fn number(&mut self, field: &'static str, fits: fn(f64) -> bool, next: &str) -> Option<f64> {
        let given = self.form.get(field)?;
        let number = given.trim_matches(['%', '$', ' ']).parse().ok().filter(|it| fits(*it));
        if number.is_none() {
            self.problems.add(field, format!("“{given}” will not do. {next}"));
        }
        number
    }

    fn limits(&mut self) {
        let is_count = |it: f64| it.fract() == 0.0 && (1.0..=MAX_COUNT.into()).contains(&it);
        for (field, key) in [("rounds", "rounds"), ("searches", "queries")] {
            let number = self.number(field, is_count, "Give a whole number from 1 to a million.");
            self.request.set.extend(number.map(|it| format!("budget.{key}={it}")));
        }
        let is_amount = |it: f64| it > 0.0 && it <= MAX_COUNT.into();
        for (field, key, scale) in [("minutes", "seconds", 60.0), ("dollars", "usd", 1.0)] {
            let number = self.number(field, is_amount, "Give a number above 0, such as 5.");
            self.request.set.extend(number.map(|it| format!("budget.{key}={:?}", it * scale)));
        }
    }

    fn options(&mut self, want: Want) {
        let form = self.form;
        self.request.set = form.lines("set");
        self.limits();
        let Self { request, problems, .. } = self;
        let text = |name| form.get(name).map(String::from);
        (request.mind, request.model) = (text("mind"), text("model"));
        request.sources = form.all("sources").into_iter().map(String::from).collect();
        request.urls = form.lines("urls");
        if let Some(path) = form.get("policy") {
            request.policy = Some(typed_path(path).to_string_lossy().into());
        }
        if request.urls.iter().any(|it| check_url(it).is_err()) {
            problems.add(
                "urls",
                "Each address must start with https:// or http://, and hold no password.",
            );
        }
        let is_mail =
            |it: &str| it.contains('@') && it.bytes().all(|it| (b' '..=b'~').contains(&it));
        match form.get("contact") {
            Some(mail) if is_mail(mail) => request.set.push(format!("net.contact={mail}")),
            Some(_) => problems.add("contact", "Give an e-mail address, such as you@example.org."),
            None => {}
        }
        match form.get("server") {
            Some(url) if check_url(url).is_ok() && !url.contains(['@', '?']) => {
                request.set.push(format!("llm.base_url={url}"));
            }
            Some(_) => problems.add(
                "server",
                "Give an address such as http://localhost:8080/v1, with no key in it.",
            ),
            None => {}
        }
        if want.is_search() {
            request.judge = form.get("by_person").map(|_| "human".into());
            match form.lines("delegates").iter().map(|it| Specialist::parse(it)).collect() {
                Ok(delegates) => request.delegates = delegates,
                Err(_) => {
                    problems.add("delegates", "Give each a name, a colon, and what to look into.")
                }
            }
        }
    }
}
