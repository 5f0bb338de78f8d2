//! The commands, their flags, and the variables of the environment.

use super::{ROOT, pin};
use crate::common::*;
use crate::harness::files_under;
use regex::Regex;

/// Each argument or flag of a command's short help, on one line.
fn entries(help: &str) -> Vec<String> {
    let opens = Regex::new(r"^ {2,6}(-|<|\[[A-Z])").unwrap();
    let lines = help.lines().skip_while(|line| !["Arguments:", "Options:"].contains(line));
    let mut entries: Vec<String> = Vec::new();
    for line in
        lines.take_while(|line| !line.starts_with("Example")).filter(|it| it.starts_with(' '))
    {
        match entries.last_mut().filter(|_| !opens.is_match(line)) {
            Some(entry) => *entry += &format!(" {}", line.trim()),
            None => entries.push(line.trim().into()),
        }
    }
    entries
}

/// Whether the flag may be given twice. A last `--help` keeps the command from running.
fn repeats(scratch: &Scratch, command: &str, flag: &str, value: &str) -> bool {
    let value = if value == "FIELD=NAME" { "title=a" } else { "1" };
    scratch.inquest(&[command, flag, value, flag, value, "--help"]).code == Some(0)
}

fn of_command(scratch: &Scratch, command: &str) -> Vec<String> {
    let help = scratch.inquest(&[command, "-h"]).exits(0).out;
    let head =
        Regex::new(r"^(?:(-\w), )?(--[\w-]+|[<\[][A-Z]+[>\]](?:\.\.\.)?)(?: <([^>]+)>)?").unwrap();
    let note = Regex::new(r"\[(default|env|possible values): ([^\]=]+)").unwrap();
    let usage = help.lines().find(|line| line.starts_with("Usage:")).unwrap();
    let (mut lines, mut places) = (vec![command.to_string()], 1..);
    for entry in entries(&help) {
        let parts = head.captures(&entry).unwrap_or_else(|| panic!("cannot read: {entry}"));
        let name = &parts[2];
        let mut facts =
            Vec::from_iter(parts.get(1).map(|short| format!("short {}", short.as_str())));
        match parts.get(3) {
            _ if !name.starts_with('-') => {
                facts.push(format!("argument {}", places.next().unwrap()))
            }
            None => facts.push("switch".into()),
            Some(value) => {
                facts.push(format!("takes {}", value.as_str()));
                facts.extend(
                    repeats(scratch, command, name, value.as_str()).then(|| "repeats".into()),
                );
                // A new flag that had to be given would lack this line, and be a break all the same.
                facts.extend((!usage.contains(&format!("{name} <"))).then(|| "optional".into()));
            }
        }
        for note in note.captures_iter(&entry) {
            let what = note[1].replace("possible values", "value");
            facts.extend(note[2].split(", ").map(|value| format!("{what} {value}")));
        }
        lines.extend(facts.iter().map(|fact| format!("{command} {name}: {fact}")));
    }
    lines
}

#[test]
fn the_commands_and_their_flags() {
    let scratch = Scratch::new();
    let commands = crate::help::commands(&scratch);
    let version = scratch.inquest(&["--version"]).exits(0).out.starts_with("inquest ");
    let flags = commands.iter().flat_map(|command| of_command(&scratch, command));
    pin("flags", flags.chain(version.then(|| "--version".into())));
}

#[test]
fn the_variables_that_are_read() {
    let name = Regex::new(r#""((?:INQUEST|HF)_[A-Z_]+|[A-Z_]+_(?:KEY|AUTH|TOKEN))""#).unwrap();
    let files = files_under(format!("{ROOT}/src").as_ref()).into_values();
    let code = String::from_iter(files.map(|bytes| String::from_utf8(bytes).unwrap()));
    // That one only tells tests where the collections are.
    pin(
        "environment",
        name.captures_iter(&code).map(|it| it[1].to_string()).filter(|it| it != "INQUEST_DATA"),
    );
}

#[test]
fn the_services_names() {
    let checkup = Scratch::new().inquest(&["doctor", "--json"]).json();
    pin("sources", list(&checkup["services"]).iter().map(|it| text(&it["name"]).to_string()));
}
