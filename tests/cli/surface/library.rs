//! The library's exported names and signatures.

use super::{ROOT, pin};
use crate::harness::files_under;
use inquest::*;
use regex::Regex;

/// What signatures do not show. It fails by not compiling.
const _: () = {
    const fn shared<T: Send + Sync + Unpin + 'static>() {}
    shared::<(Investigation, Delegate, Report, Claim, Stance, StopRule, Error, ErrorKind)>();
    shared::<(Query, Document, Passage, Verdict, Failure, Box<dyn Provider>, Box<dyn Judge>)>();
};

/// A file's declarations, one a line, with no comments and no names of parameters.
fn declarations(code: &str) -> Vec<String> {
    let lines =
        code.lines().filter(|line| !line.trim().is_empty() && !line.trim().starts_with("//"));
    let code = Vec::from_iter(lines).join("\n");
    let function = Regex::new(r"(?m)^ *(pub )?fn [^{;]*[{;]").unwrap();
    let (parameter, gap) =
        (Regex::new(r"([(,] ?)(\w+: |mut )").unwrap(), Regex::new(r",?\n *\)|\n *").unwrap());
    let joined = function.replace_all(&code, |found: &regex::Captures| {
        let line = gap.replace_all(
            &found[0],
            |gap: &regex::Captures| if gap[0].ends_with(')') { ")" } else { " " },
        );
        parameter.replace_all(&line.replace("( ", "("), "$1").into_owned()
    });
    joined.lines().map(String::from).collect()
}

/// A line for each public part of the exported items that a file declares.
fn facts(code: &str, exported: &[&str]) -> Vec<String> {
    let item = Regex::new(r"^(?:pub (\w+)|impl(?: (\S+) for)?) (\w+)").unwrap();
    let derive = Regex::new(r"^#\[derive\((.*)\)\]").unwrap();
    let (mut facts, mut marks, mut open) = (Vec::new(), Vec::new(), None);
    for line in declarations(code) {
        let bare = line.trim().trim_end_matches([' ', '{', ',']);
        if let Some(member) = line.strip_prefix("    ").filter(|it| !it.starts_with(' ')) {
            let Some((name, kind)): &Option<(String, String)> = &open else { continue };
            let is_public = member.starts_with("pub ")
                || kind == "enum" && member.starts_with(char::is_uppercase)
                || kind == "trait" && member.starts_with("fn ");
            facts.extend(is_public.then(|| format!("{name}: {bare}")));
        } else if let Some(traits) = derive.captures(&line) {
            marks.extend(traits[1].split(", ").map(|it| format!("impl {it}")));
        } else if line == "#[non_exhaustive]" {
            marks.push(line);
        } else if !line.starts_with([' ', '#']) {
            let marks = std::mem::take(&mut marks);
            open = item.captures(&line).filter(|it| exported.contains(&&it[3])).map(|it| {
                let (name, kind) =
                    (it[3].to_string(), it.get(1).map_or("impl", |kind| kind.as_str()));
                let implements =
                    it.get(2).map(|it| format!("impl {}", it.as_str().rsplit(':').next().unwrap()));
                let own = implements.or((kind != "impl").then(|| bare.into()));
                facts.extend(marks.into_iter().chain(own).map(|fact| format!("{name}: {fact}")));
                (name, kind.to_string())
            });
        }
    }
    facts
}

#[test]
fn the_librarys_items() {
    let root = std::fs::read_to_string(format!("{ROOT}/src/lib.rs")).unwrap();
    let export = Regex::new(r"(?m)^pub (?:use \w+::\{?([^;}]+)|\w+ (\w+))").unwrap();
    let lists = export.captures_iter(&root).map(|it| it.get(1).or(it.get(2)).unwrap().as_str());
    let exported =
        Vec::from_iter(lists.flat_map(|it| it.split([',', ' ', '\n'])).filter(|it| !it.is_empty()));
    let files = files_under(format!("{ROOT}/src/api").as_ref()).into_values();
    let files = files.map(|bytes| String::from_utf8(bytes).unwrap()).chain([root.clone()]);
    let lines = files.flat_map(|code| facts(&code, &exported));
    pin("library", lines.chain(exported.iter().map(|name| format!("{name}: exported"))));
}
