//! RIS, for reference managers and screening tools.

use super::names::Name;
use super::works::{Genre, Work, date_text};
use super::{Export, Render};

pub const FORMAT: Export = Export {
    names: &["ris"],
    help: "The sources, for reference managers and screening tools",
    extension: "ris",
    media_type: "application/x-research-info-systems; charset=utf-8",
    render: Render::Works(render),
};

fn render(works: &[Work]) -> String {
    works.iter().map(record).collect()
}

fn record(work: &Work) -> String {
    let mut text = String::new();
    let mut put = |tag: &str, value: Option<&str>| {
        text.extend(value.filter(|it| !it.is_empty()).map(|value| format!("{tag}  - {value}\n")));
    };
    let kind = match work.genre {
        Genre::Article => "JOUR",
        Genre::Preprint => "UNPB",
        Genre::WebPage => "ELEC",
        Genre::Report => "RPRT",
        Genre::Other => "GEN",
    };
    put("TY", Some(kind));
    put("ID", Some(&work.key));
    put("TI", Some(&work.title));
    for author in &work.authors {
        match author {
            Name::Person { family, given } => put("AU", Some(&format!("{family}, {given}"))),
            Name::Whole(name) => put("AU", Some(name)),
        }
    }
    put("PY", work.date.first().map(u16::to_string).as_deref());
    put("DA", (work.date.len() > 1).then(|| date_text(&work.date, "/")).as_deref());
    put("T2", work.venue.as_deref());
    put("PB", work.publisher.as_deref());
    put("DO", work.doi.as_deref());
    // RIS has no tag for a PubMed id; readers look under one of these two.
    put("AN", work.pmid.as_deref());
    put("PM", work.pmid.as_deref());
    put("UR", work.url.as_deref());
    put("Y2", work.url.as_ref().map(|_| date_text(&work.accessed, "/")).as_deref());
    put("AB", work.summary.as_deref());
    put("N1", Some(&work.note));
    text + "ER  - \n\n"
}
