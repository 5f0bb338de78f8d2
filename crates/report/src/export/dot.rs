//! The graph of subquestions, for Graphviz.

use super::text::plain;
use super::{Export, Render};
use inquest_core::record::{Standing, name_of};
use inquest_core::state::State;
use std::collections::BTreeSet;

const LINE_WIDTH: usize = 36;
const HEAD: &str = r##"digraph inquest {
  rankdir=RL;
  node [shape=box, style="rounded,filled", fontname="Helvetica", fontsize=11, margin="0.15,0.08"];
  edge [fontname="Helvetica", fontsize=9, color="#666666"];
"##;

pub const FORMAT: Export = Export {
    names: &["dot"],
    help: "The graph of subquestions, for Graphviz",
    extension: "dot",
    media_type: "text/vnd.graphviz; charset=utf-8",
    render: Render::Run(|state, _| render(state)),
};

fn render(state: &State) -> String {
    let mut lines = Vec::new();
    let mut sources = BTreeSet::new();
    for sub in state.graph.outline() {
        let id = sub.id;
        let standing = state.standing(sub, &state.policy);
        let (status, colour) = match standing {
            _ if state.branches.get(&id).is_some_and(|it| it.dropped) => {
                ("dropped".into(), "#e4e4e4")
            }
            Standing::Covered => (name_of(standing), "#c9ead3"),
            Standing::Contested => (name_of(standing), "#fde3a7"),
            Standing::Gap => (name_of(standing), "#f8cfcb"),
        };
        let text = label(&sub.topic.text);
        lines.push(format!(r#"{id} [label="{text}\n({id}, {status})", fillcolor="{colour}"]"#));
        lines.extend(sub.part_of.map(|to| format!(r#"{id} -> {to} [label="part of"]"#)));
        let needs = |to| format!(r#"{id} -> {to} [label="depends on", style=dashed]"#);
        lines.extend(sub.depends_on.iter().map(needs));
        if let Some(source) = sub.topic.raised_by.as_ref().map(|lead| &lead.source) {
            let node = escape(&plain(&source.0));
            if sources.insert(source) {
                let title = label(state.sources.get(source).map_or(&source.0, |it| it.label()));
                lines.push(format!(r#""{node}" [label="{title}", shape=note, style=solid]"#));
            }
            lines.push(format!(r#"{id} -> "{node}" [label="raised by", style=dotted]"#));
        }
    }
    format!("{HEAD}{}}}\n", String::from_iter(lines.iter().map(|line| format!("  {line};\n"))))
}

fn label(text: &str) -> String {
    let text = plain(text);
    textwrap::wrap(&text, LINE_WIDTH).iter().map(|it| escape(it)).collect::<Vec<_>>().join("\\n")
}

/// Graphviz reads entities in every label.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('<', "&lt;")
}
