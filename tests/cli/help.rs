//! Every command's help, and the completion scripts.

use crate::common::*;
use std::process::Command;

pub fn commands(scratch: &Scratch) -> Vec<String> {
    let help = scratch.inquest(&["--help"]).exits(0).out;
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let lines = lines.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names = lines.filter_map(|line| line.split_whitespace().next());
    names.filter(|name| *name != "help").map(String::from).collect()
}

/// The arguments that each example gives to `inquest`.
fn examples(help: &str) -> Vec<Vec<String>> {
    let lines = help.lines().skip_while(|line| !line.starts_with("Example")).skip(1);
    let arguments = |line: &str| {
        let words = shlex::split(line).unwrap_or_else(|| panic!("a shell cannot read: {line}"));
        let own = words.into_iter().skip_while(|word| word != "inquest").skip(1);
        own.take_while(|word| !["|", ">", ">>", "&&"].contains(&word.as_str())).collect()
    };
    lines.take_while(|line| !line.is_empty()).map(arguments).collect()
}

#[test]
fn every_command_has_examples_whose_flags_parse() {
    let scratch = Scratch::new();
    // A last --help keeps an example from running, yet all before it is parsed.
    scratch.inquest(&["run", "--corpse", "x", "--help"]).exits(2);
    let names = commands(&scratch);
    assert!(names.len() > 15, "{names:?}");
    for name in names.iter().map(|name| Some(name.as_str())).chain([None]) {
        let help =
            scratch.inquest(&Vec::from_iter(name.into_iter().chain(["--help"]))).exits(0).out;
        let examples = examples(&help);
        let is_own =
            |words: &Vec<String>| name.is_none_or(|name| words.iter().any(|it| it == name));
        assert!(examples.iter().any(is_own), "no example in:\n{help}");
        for words in examples {
            let words = words.iter().map(String::as_str).chain(["--help"]);
            scratch.inquest(&Vec::from_iter(words)).exits(0);
        }
        if help.contains("--policy <") {
            assert_has(&help, "market,");
        }
    }
}

#[test]
fn each_shell_is_given_every_command() {
    let scratch = Scratch::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = scratch.inquest(&["completions", shell]).exits(0).out;
        commands(&scratch).iter().for_each(|name| assert_has(&script, name));
        assert!(!script.contains("parse-pdf"), "{shell} offers a hidden command");
    }
    assert_has(&scratch.inquest(&["completions", "dos"]).exits(2).err, "bash");
}

#[test]
#[cfg(unix)]
fn bash_completes_commands_names_and_paths() {
    let scratch = Scratch::new();
    scratch.write("complete.bash", scratch.inquest(&["completions", "bash"]).exits(0).out);
    scratch.write("research.db", "");
    let complete = |line: &str| {
        let script = format!(
            r#"source complete.bash; COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _inquest inquest "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD-1]}}"
            echo "${{COMPREPLY[@]}}""#
        );
        let bash =
            Command::new("bash").args(["-c", &script]).current_dir(scratch.path("")).output();
        Ran::from(bash.unwrap()).exits(0).out.trim().to_string()
    };
    assert_eq!(complete("inquest veri"), "verify");
    assert_eq!(complete("inquest run --corp"), "--corpus");
    assert_eq!(complete("inquest run --policy ma"), "market");
    assert_eq!(complete("inquest doctor --source pub"), "pubmed");
    assert_eq!(complete("inquest why --ledger rese"), "research.db");
}

#[test]
fn a_reader_that_has_left_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let scratch = Scratch::new();
    let output = scratch.command(&["completions", "zsh"]).stdout(writer).output().unwrap();
    assert_eq!(Ran::from(output).exits(0).err, "");
}

#[test]
fn a_question_with_no_command_is_pointed_to_run() {
    assert_has(&Scratch::new().inquest(&["Does it work?"]).exits(2).err, "inquest run \"QUESTION");
}
