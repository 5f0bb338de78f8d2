//! The manual is true: its commands run, its SQL and policies load, and what it names exists.
//!
//! A command's comment may say `needs …`, and then it is only parsed, or `exits N`. The output in
//! a `console` block is an excerpt, in order, where `…` stands for any text.

mod page;
mod tables;

use crate::common::*;
use crate::harness::files_under;
use page::{Block, Page, Shown};
use regex::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::{Command, Stdio};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Where a reader stands: in a checkout, with `inquest` installed.
const SHELL: &str = r#"exec 2>&1; set -o pipefail
inquest() { "$INQUEST" "$@"; }
cargo() { [ "$1 $2 $3" = "run --release --" ] && inquest "${@:4}"; }
"#;

fn checkout() -> Scratch {
    let scratch = Scratch::new();
    for (path, content) in files_under(&Path::new(ROOT).join("fixtures")) {
        scratch.write(path.strip_prefix(ROOT).unwrap().to_str().unwrap(), content);
    }
    scratch
}

fn shell(scratch: &Scratch, script: &str) -> Ran {
    let like = scratch.command(&[]);
    let mut bash = Command::new("bash");
    bash.args(["-c", &format!("{SHELL}{script}")]).current_dir(scratch.path("")).env_clear();
    bash.envs(like.get_envs().filter_map(|(name, value)| Some((name, value?))));
    bash.env("INQUEST", like.get_program()).env("PATH", std::env::var_os("PATH").unwrap());
    bash.stdin(Stdio::null()).output().unwrap().into()
}

fn ends(ran: Ran, codes: &[i32]) -> Result<String, String> {
    match ran.code {
        Some(code) if codes.contains(&code) => Ok(ran.out),
        code => Err(format!("it ended with {code:?}:\n{}{}", ran.out, ran.err)),
    }
}

/// Checks the flags and settings of a command that cannot run here.
fn parse(scratch: &Scratch, words: &[&str]) -> Result<(), String> {
    // A last --help keeps it from running, yet all before it is parsed.
    ends(scratch.inquest(&[words, &["--help"]].concat()), &[0])?;
    let named = words.windows(2).filter(|it| ["--set", "--source", "--policy"].contains(&it[0]));
    // A policy file is the reader's own.
    let named = named.filter(|it| !it[1].ends_with(".toml")).flatten().copied();
    let doctor = Vec::from_iter(["doctor"].into_iter().chain(named));
    ends(scratch.inquest(&doctor), &[0, 1]).map(drop)
}

/// The width of a column is not held against the manual.
fn squeeze(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

fn follow(scratch: &Scratch, shown: &Shown) -> Result<(), String> {
    let words = shlex::split(&shown.command).ok_or("a shell cannot read it")?;
    let words = Vec::from_iter(words.iter().map(String::as_str));
    if words.starts_with(&["cargo", "test"]) && !shown.comment.starts_with("needs ") {
        let ci = std::fs::read_to_string(Path::new(ROOT).join(".ci/run")).unwrap();
        // CI only builds with less optimisation.
        let ci = ci.replace(" --config .ci/lighter.toml", "");
        let is_called = ci.lines().any(|line| line.ends_with(&shown.command));
        return is_called.then_some(()).ok_or(".ci/run does not call it".into());
    }
    let mut script = shown.command.as_str();
    if let Some(needs) = shown.comment.strip_prefix("needs ") {
        match script.split_once(" | ") {
            // Only the program after the pipe is missing.
            Some((own, tool)) if tool.split(' ').next() == needs.split([' ', ',']).next() => {
                script = own;
            }
            _ if words[0] == "inquest" => {
                let own = words[1..].split(|word| ["|", ">"].contains(word)).next().unwrap();
                return parse(scratch, own);
            }
            _ => return Ok(()),
        }
    }
    // These would wait for ever, or call a server that is not the test's.
    let is_live =
        |word: &&str| ["serve", "--model", "--try"].contains(word) || word.contains("://");
    if words.iter().any(is_live) {
        return Err("it cannot run here, and has no `# needs …`".into());
    }
    let status = shown.comment.strip_prefix("exits ").map_or("0", |rest| &rest[..1]);
    let output = ends(shell(scratch, script), &[status.parse().unwrap()])?;
    let mut lines = output.lines();
    for line in &shown.output {
        let pattern = Vec::from_iter(line.split('…').map(|it| regex::escape(&squeeze(it))));
        let pattern = Regex::new(&format!("^{}$", pattern.join(".*"))).unwrap();
        if !lines.any(|real| pattern.is_match(&squeeze(real))) {
            return Err(format!("it does not go on to print `{line}`:\n{output}"));
        }
    }
    Ok(())
}

fn gives_rows(scratch: &Scratch, sql: &str) -> Result<(), String> {
    let rows = scratch.db().prepare(sql).and_then(|mut statement| statement.exists([]));
    rows.map_err(|error| error.to_string())?.then_some(()).ok_or("it gives no row".into())
}

/// A first line such as `# mine.toml` names the file, for the commands after it.
fn loads(scratch: &Scratch, policy: &str) -> Result<(), String> {
    let name = policy.lines().next().and_then(|line| line.strip_prefix("# "));
    let name = name.filter(|name| name.ends_with(".toml")).unwrap_or("shown.toml");
    scratch.write(name, policy);
    if name == "measures.toml" {
        let run = ["run", "revenue", "--corpus", name, "--mind=lexical"];
        let set = ["--set", "figures.measures=measures.toml"];
        return ends(scratch.inquest(&[&run[..], &set].concat()), &[0, 1]).map(drop);
    }
    ends(scratch.inquest(&["doctor", "--policy", name, "--trust"]), &[0]).map(drop)
}

/// Does what a page shows, from the top, in one folder.
fn faults_in_blocks(page: &Page) -> Vec<String> {
    let scratch = checkout();
    let mut faults = Vec::new();
    let mut note = |what: &str, result: Result<(), String>| {
        faults.extend(result.err().map(|fault| format!("{}: {what}\n  {fault}", page.path)));
    };
    for block @ Block { language, text } in &page.blocks {
        match language.as_str() {
            "sh" | "console" => {
                block.commands().iter().for_each(|it| note(&it.command, follow(&scratch, it)));
            }
            "sql" => note(text, gives_rows(&scratch, text)),
            "toml" if text.contains("[dependencies]") => {}
            "toml" => note(text, loads(&scratch, text)),
            "json" => {
                let parsed = serde_json::from_str::<serde_json::Value>(text);
                note(text, parsed.map(drop).map_err(|error| error.to_string()));
            }
            "rust" | "text" => {}
            _ => note(text, Err("its language is not one that is checked".into())),
        }
    }
    faults
}

fn faults_in_links(page: &Page) -> Vec<String> {
    let resolves = |(file, anchor): &(String, Option<String>)| {
        Path::new(ROOT).join(file).exists()
            && anchor.as_ref().is_none_or(|it| Page::read(file).anchors().contains(it))
    };
    let dead = page.links().into_iter().filter(|link| !resolves(link));
    dead.map(|link| format!("{}: a dead link to {link:?}", page.path)).collect()
}

/// The help of each command, by its name.
fn helps() -> BTreeMap<String, String> {
    let scratch = Scratch::new();
    let top = scratch.inquest(&["--help"]).exits(0).out;
    let listed = Regex::new(r"(?m)^  ([a-z]+)  ").unwrap();
    let names = listed.captures_iter(&top).map(|it| it[1].to_string());
    let mut helps = BTreeMap::from_iter(
        names.map(|name| (name.clone(), scratch.inquest(&["help", &name]).exits(0).out)),
    );
    let subcommands = helps["review"].lines().skip_while(|line| *line != "Commands:").skip(1);
    let subcommands = subcommands.map_while(|line| line.split_whitespace().next());
    let of_each = subcommands.map(|name| scratch.inquest(&["help", "review", name]).out);
    helps.insert("review".into(), helps["review"].clone() + &String::from_iter(of_each));
    helps.insert(String::new(), top.clone() + &String::from_iter(helps.values().cloned()));
    helps
}

/// `*` and a placeholder such as `NAME` stand for any part of a key.
fn has_key(table: &toml::Value, parts: &[&str]) -> bool {
    let Some((part, rest)) = parts.split_first() else { return true };
    let is_any = *part == "*" || part.chars().all(char::is_uppercase);
    let mut entries = table.as_table().into_iter().flatten();
    entries.any(|(name, value)| (is_any || name == part) && has_key(value, rest))
}

/// Commands, flags, settings and paths of the repository that the prose names in vain.
fn faults_in_prose(page: &Page, helps: &BTreeMap<String, String>) -> Vec<String> {
    let scratch = Scratch::new();
    scratch.inquest(&["init"]).exits(0);
    let policy = std::fs::read_to_string(scratch.path("policies/mine.toml")).unwrap();
    let policy: toml::Value = toml::from_str(&policy).unwrap();
    let flag = Regex::new(r"--[a-z][a-z-]*").unwrap();
    let key = Regex::new(r"(?:^|[ \[])([a-z]+(?:\.[\w*-]+)+)(?:$|[ =\]])").unwrap();
    let file = Regex::new(r"\.(md|rs|toml|html|json|db|docx|xlsx)$").unwrap();
    let path = Regex::new(r"^(src|crates|tests|fixtures|examples|benches|\.ci)/[\w./-]*$").unwrap();
    let is_true = |span: &str| {
        let mut words = span.split(' ');
        let command = match words.next().unwrap_or("") {
            "inquest" => words.next().filter(|word| !word.starts_with('-')).or(Some("")),
            // The one flag of cargo's that is named alone.
            "--release" => None,
            word if word.starts_with("--") => Some(""),
            word => helps.contains_key(word).then_some(word),
        };
        let has_flags = |help: &String| {
            let known = BTreeSet::from_iter(flag.find_iter(help).map(|it| it.as_str()));
            flag.find_iter(span).all(|it| known.contains(it.as_str()))
        };
        let keys = key.captures_iter(span).map(|it| it.get(1).unwrap().as_str());
        let mut keys = keys.filter(|it| !file.is_match(it)).map(|it| Vec::from_iter(it.split('.')));
        command.is_none_or(|name| helps.get(name).is_some_and(has_flags))
            && keys.all(|parts| policy.get(parts[0]).is_none() || has_key(&policy, &parts))
            && (!path.is_match(span) || Path::new(ROOT).join(span).exists())
    };
    let untrue = page.spans().filter(|span| !is_true(span));
    untrue.map(|span| format!("{}: `{span}` names what does not exist", page.path)).collect()
}

#[track_caller]
fn assert_none(faults: impl Fn(&Page) -> Vec<String>) {
    let faults = Vec::from_iter(Page::all().iter().flat_map(faults));
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn what_each_page_shows_works() {
    assert_none(faults_in_blocks);
}

#[test]
fn every_link_resolves() {
    assert_none(faults_in_links);
}

#[test]
fn what_the_prose_names_exists() {
    let helps = helps();
    assert_none(|page| faults_in_prose(page, &helps));
}

#[test]
fn the_readme_links_to_every_page() {
    let linked = BTreeSet::from_iter(Page::read("README.md").links().into_iter().map(|it| it.0));
    for page in Page::all().iter().filter(|page| page.path != "README.md") {
        assert!(linked.contains(&page.path), "{}", page.path);
    }
}

#[test]
fn each_page_that_the_code_names_exists() {
    let page = Regex::new(r"docs/[a-z-]+\.md").unwrap();
    let folders = ["src", "crates", "policies"].map(|it| files_under(&Path::new(ROOT).join(it)));
    for (path, content) in folders.into_iter().flatten() {
        for named in page.find_iter(&String::from_utf8_lossy(&content)).map(|it| it.as_str()) {
            assert!(Path::new(ROOT).join(named).exists(), "{} names {named}", path.display());
        }
    }
}

#[test]
fn each_kind_of_mistake_is_caught() {
    let helps = helps();
    let count = |text: &str| {
        let page = Page::parse("docs/wrong.md", text);
        [faults_in_blocks(&page), faults_in_links(&page), faults_in_prose(&page, &helps)]
            .concat()
            .len()
    };
    let run =
        "```sh\ninquest run 'Does shore power reduce noise?' --corpus fixtures/harbour\n```\n";
    for (right, from, to) in [
        ("```sh\ninquest index fixtures/documents\n```", "documents", "absent"),
        ("```sh\ninquest why # exits 2\n```", "2", "1"),
        ("```sh\ninquest serve # needs a browser\n```", "needs", "in"),
        ("```sh\ninquest serve --port 1 # needs a browser\n```", "port", "part"),
        ("```sh\ninquest run Why --set budget.rounds=1 # needs a key\n```", "rounds", "laps"),
        ("```sh\ninquest run Why --source arxiv # needs a key\n```", "arxiv", "archive"),
        ("```sh\ninquest doctor | wc # needs wc\n```", "doctor", "why"),
        ("```sh\ncargo test --release\n```", "release", "all"),
        ("```console\n$ inquest index fixtures/documents\n3 records: …\n```", "3", "2"),
        ("```toml\n[budget]\nrounds = 1\n```", "rounds", "laps"),
        ("```json\n{}\n```", "}", ""),
        ("```text\ninquest\n```", "text", "bash"),
        (&format!("{run}```sql\nSELECT id FROM claims;\n```"), "claims", "claims WHERE 0"),
        ("[a](ledger.md)", "ledger", "lodger"),
        ("[a](../README.md#limits)", "limits", "limit"),
        ("`inquest why`", "why", "because"),
        ("`inquest why --all`", "all", "corpus"),
        ("`--corpus`", "corpus", "corp"),
        ("`--set sources.NAME.base_url=x`", "base_url", "address"),
        ("`src/lib.rs`", "lib", "lob"),
    ] {
        assert_eq!((count(right), count(&right.replace(from, to))), (0, 1), "{right}");
    }
}
