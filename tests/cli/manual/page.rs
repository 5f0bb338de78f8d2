//! A page of the manual, taken apart.

use super::ROOT;
use regex::Regex;
use std::path::Path;

pub struct Page {
    /// From the root of the repository.
    pub path: String,
    pub blocks: Vec<Block>,
    /// The lines outside the blocks.
    prose: Vec<String>,
}

pub struct Block {
    pub language: String,
    pub text: String,
}

/// A command, and the output that is shown under it.
pub struct Shown {
    pub command: String,
    pub comment: String,
    pub output: Vec<String>,
}

/// What stands between backticks.
pub fn spans(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

impl Page {
    pub fn all() -> Vec<Self> {
        let docs = std::fs::read_dir(Path::new(ROOT).join("docs")).unwrap();
        let docs = docs.map(|it| format!("docs/{}", it.unwrap().file_name().display()));
        let paths = ["README.md", "ARCHITECTURE.md", "CHANGELOG.md"].map(String::from);
        let paths = paths.into_iter().chain(docs);
        paths.filter(|path| path.ends_with(".md")).map(|path| Self::read(&path)).collect()
    }

    pub fn read(path: &str) -> Self {
        Self::parse(path, &std::fs::read_to_string(Path::new(ROOT).join(path)).unwrap())
    }

    pub fn parse(path: &str, text: &str) -> Self {
        let mut page = Self { path: path.into(), blocks: Vec::new(), prose: Vec::new() };
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            let Some(info) = line.trim_start().strip_prefix("```") else {
                page.prose.push(line.into());
                continue;
            };
            let inside = Vec::from_iter(lines.by_ref().take_while(|line| line.trim() != "```"));
            let language = info.split(',').next().unwrap().into();
            page.blocks.push(Block { language, text: inside.join("\n") });
        }
        page
    }

    /// What stands between backticks in the prose.
    pub fn spans(&self) -> impl Iterator<Item = &str> {
        self.prose.iter().flat_map(|line| spans(line))
    }

    /// The cells of the first table under a heading, without its header.
    pub fn table(&self, heading: &str) -> Vec<Vec<String>> {
        let is_heading =
            |line: &str| line.starts_with('#') && line.trim_start_matches('#').trim() == heading;
        let lines = self.prose.iter().skip_while(|line| !is_heading(line));
        let rows = lines.skip_while(|it| !it.starts_with('|')).take_while(|it| it.starts_with('|'));
        let cells = |row: &String| row.split('|').skip(1).map(String::from).collect();
        let rows = Vec::from_iter(rows.skip(2).map(cells));
        assert!(!rows.is_empty(), "{} has no table under {heading}", self.path);
        rows
    }

    /// The anchors that GitHub gives the headings.
    pub fn anchors(&self) -> Vec<String> {
        let headings = self.prose.iter().filter(|line| line.starts_with('#'));
        let anchor = |heading: &String| {
            let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
            words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
        };
        headings.map(anchor).collect()
    }

    /// Each relative link, as a path from the root and an anchor.
    pub fn links(&self) -> Vec<(String, Option<String>)> {
        let link = Regex::new(r"\]\(([^):#]*)(?:#([^)]*))?\)").unwrap();
        let folder = self.path.rsplit_once('/');
        let resolve = |file: &str| match (file, folder) {
            ("", _) => self.path.clone(),
            (_, None) => file.into(),
            (_, Some((folder, _))) => {
                file.strip_prefix("../").map_or_else(|| format!("{folder}/{file}"), String::from)
            }
        };
        let links = self.prose.iter().flat_map(|line| link.captures_iter(line));
        links.map(|it| (resolve(&it[1]), it.get(2).map(|anchor| anchor.as_str().into()))).collect()
    }
}

impl Block {
    pub fn commands(&self) -> Vec<Shown> {
        let prompt = if self.language == "console" { "$ " } else { "" };
        let mut all: Vec<Shown> = Vec::new();
        let mut lines = self.text.lines().filter(|line| !line.is_empty());
        while let Some(line) = lines.next() {
            let Some(first) = line.strip_prefix(prompt) else {
                all.last_mut().expect("output follows a command").output.push(line.into());
                continue;
            };
            let mut whole = first.to_string();
            while whole.ends_with('\\') || shlex::split(&whole).is_none() {
                let next = lines.next().unwrap_or_else(|| panic!("this has no end: {whole}"));
                whole = format!("{whole}\n{next}");
            }
            let (command, comment) = whole.split_once(" # ").unwrap_or((&whole, ""));
            let (command, comment) = (command.trim().replace("\\\n", ""), comment.into());
            all.push(Shown { command, comment, output: Vec::new() });
        }
        all
    }
}
