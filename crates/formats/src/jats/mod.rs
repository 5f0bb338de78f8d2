//! JATS, the XML in which PubMed Central and publishers give whole articles.

mod body;
mod front;
mod table;

use crate::records::{Records, gather};
use crate::xml::{self, Node, NodeExt};
use crate::xml_records::{self, XmlRecord};
use crate::{Format, Outcome, Reading};
use inquest_common::regex;
use inquest_document::{Document, MarkKind};
use std::io::BufRead;

pub(super) const FORMATS: &[Format] = &[Format::Text { fits, read }];

/// HTML has an `article` too, but no `front`.
fn fits(head: &str) -> bool {
    xml_records::root(head).is_some_and(|root| !root.eq_ignore_ascii_case("html"))
        && regex!(r"(?s)<article[\s>].*?<front[\s>]").is_match(head)
}

fn read(input: &mut dyn BufRead, reading: &mut Reading) -> Outcome {
    gather(reading, |records| {
        // A lone article is known by its file, as a PDF is, so the first waits for a second.
        let (mut first, mut count) = (None, 0);
        let outcome = xml_records::split(input, &["article"], |record| {
            for mut document in articles(&record, records) {
                count += 1;
                let meta = &mut document.meta;
                let id = meta.doi.clone().or(meta.pmid.as_ref().map(|id| format!("pmid:{id}")));
                meta.key = id.unwrap_or_else(|| format!("{}#{count}", records.file()));
                if count == 1 {
                    first = Some(document);
                } else {
                    first.take().into_iter().chain([document]).for_each(|it| records.document(it));
                }
            }
        });
        if let Some(mut document) = first {
            document.meta.key = records.file().into();
            records.document(document);
        }
        outcome
    })
}

/// An article, and the meeting abstracts that it holds. Peer reviews and replies are left out.
fn articles(record: &XmlRecord, records: &mut Records) -> Vec<Document> {
    let read = |article: Node| {
        let is_abstract =
            |it: &Node| it.attribute("article-type").is_some_and(|it| it.contains("abstract"));
        let inner = article.descendants().filter(|it| it.name() == "sub-article");
        let all = [article].into_iter().chain(inner.filter(is_abstract));
        Vec::from_iter(all.filter_map(document))
    };
    let documents = record.parse(read).or_else(|reason| {
        let mended = xml_records::balanced(&record.xml()?);
        let tree = xml::parse(&mended).map_err(|_| reason.clone())?;
        records.skip(&record.place, &format!("{reason}. What could be parsed of it was read"));
        Ok::<_, String>(tree.root_element().elements().flat_map(read).collect())
    });
    match &documents {
        Ok(found) if found.is_empty() => records.skip(&record.place, "the article has no text"),
        Ok(_) => {}
        Err(reason) => records.skip(&record.place, reason),
    }
    documents.unwrap_or_default()
}

fn document(article: Node) -> Option<Document> {
    let meta = front::meta(article);
    let title_only =
        || Document { text: meta.title.clone(), meta: meta.clone(), ..Document::default() };
    let mut document = body::write(article)
        .finish(meta.clone())
        .or_else(|| (!meta.title.is_empty()).then(title_only))?;
    // The labels of a table's rows can look like the turns of a transcript.
    document.marks.retain(|mark| matches!(mark.kind, MarkKind::Heading(_)));
    Some(document)
}
