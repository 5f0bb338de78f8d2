//! RIS, for reference managers and screening tools.

use super::works::{Genre, Work, date_text};
use super::{Export, Render};
use inquest_document::authors::Name;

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
        Genre::Book => "BOOK",
        Genre::Chapter => "CHAP",
        Genre::ConferencePaper => "CONF",
        Genre::Thesis => "THES",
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
            // A comma at the end, or a doubled one inside, keeps EndNote from dividing it.
            Name::Organisation(name) if name.contains(',') => {
                put("AU", Some(&name.replacen(',', ",,", 1)));
            }
            Name::Organisation(name) => put("AU", Some(&format!("{name},"))),
            Name::Whole(name) => put("AU", Some(name)),
        }
    }
    put("PY", work.date.first().map(u16::to_string).as_deref());
    put("DA", (work.date.len() > 1).then(|| date_text(&work.date, "/")).as_deref());
    put("T2", work.venue.as_deref());
    let paper = &work.paper;
    put("VL", paper.volume.as_deref());
    put("IS", paper.issue.as_deref());
    let pages = paper.pages.as_deref().unwrap_or_default();
    let is_range = |(first, last): &(&str, &str)| {
        !first.is_empty() && first != last && last.chars().all(char::is_alphanumeric)
    };
    let (first, last) = pages.split_once('-').filter(is_range).unwrap_or((pages, ""));
    put("SP", Some(first));
    put("EP", Some(last));
    put("M3", Some(&paper.publication_types.join("; ")));
    put("PB", work.publisher.as_deref());
    put("DO", work.doi.as_deref());
    // RIS has no tag for a PubMed id; readers look under one of these two.
    put("AN", work.pmid.as_deref());
    put("PM", work.pmid.as_deref());
    put("UR", work.url.as_deref());
    put("Y2", work.url.as_ref().map(|_| date_text(&work.accessed, "/")).as_deref());
    put("AB", work.summary.as_deref());
    work.all_keywords().iter().for_each(|keyword| put("KW", Some(keyword)));
    put("N1", Some(&work.note));
    work.labelled_notes().for_each(|note| put("N1", Some(&note)));
    text + "ER  - \n\n"
}
