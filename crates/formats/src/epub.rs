//! EPUB books: the chapters in reading order, as one document.

use crate::builder::Builder;
use crate::package::{self, Package};
use crate::xml::{Node, NodeExt};
use crate::{Format, Outcome, Reading, archive, html};
use inquest_common::{decode, regex};
use inquest_document::{Meta, dates, identifiers};
use std::collections::{HashMap, HashSet};

const CONTAINER: &str = "META-INF/container.xml";
const MAX_STYLE_BYTES: usize = 128 << 20;

pub(super) const FORMATS: &[Format] =
    &[Format::Zip { fits: |zip| archive::has(zip, CONTAINER), read }];

fn read(bytes: &[u8], reading: &mut Reading) -> Outcome {
    let mut package = Package::open(bytes)?;
    let main = package.xml(CONTAINER, |root, _| {
        Some(package::resolve("", root.first("rootfiles/rootfile")?.attribute("full-path")?))
    })?;
    let main = main.ok_or("it does not name its list of chapters; get a new copy")?;
    let (mut meta, chapters) = package.xml(&main, |root, _| (meta(root), chapters(root, &main)))?;
    meta.key = reading.name.into();
    // Books without DRM list their fonts here too.
    let encrypted: HashSet<_> = package.optional("META-INF/encryption.xml", reading, |root| {
        let parts = root.descendants().filter(|it| it.name() == "CipherReference");
        parts.filter_map(|it| Some(package::resolve("", it.attribute("URI")?))).collect()
    });
    if chapters.iter().any(|chapter| encrypted.contains(chapter)) {
        return Err("it is encrypted (DRM); get a copy without protection".into());
    }
    let (mut builder, mut stylesheets) = (Builder::default(), Stylesheets::default());
    for chapter in &chapters {
        let text = stylesheets.chapter(chapter, &mut package);
        if let Err(reason) = text.and_then(|text| html::write_body(&text, &mut builder)) {
            reading.skip(chapter, &reason);
        }
    }
    let document = builder.finish(meta);
    reading.document(document.ok_or("it holds no text; run OCR on it if it is made of pictures")?);
    Ok(())
}

/// The parts of the spine, without the table of contents.
fn chapters(root: Node, main: &str) -> Vec<String> {
    let items = root.all("manifest/item");
    let items: HashMap<_, _> = items.iter().map(|it| (it.attribute("id"), it)).collect();
    let chapter = |entry: Node| {
        let item = items.get(&entry.attribute("idref"))?;
        let attribute = |name| item.attribute(name).unwrap_or_default();
        let is_text = !attribute("media-type").starts_with("image/")
            && !attribute("properties").split(' ').any(|it| it == "nav");
        is_text.then(|| package::resolve(main, attribute("href")))
    };
    root.all("spine/itemref").into_iter().filter_map(chapter).collect()
}

fn meta(root: Node) -> Meta {
    let all = |name: &str| root.all(&format!("metadata/{name}"));
    let texts = |name| all(name).into_iter().map(Node::full_text).filter(|it| !it.is_empty());
    // Where the author gives no date, tools write the moment at which they made the file.
    let saved = root.having("metadata/meta", "property", "dcterms:modified").map(Node::full_text);
    let is_publication = |date: &Node| {
        date.attribute("event").is_none_or(|event| event.contains("publication"))
            && saved != Some(date.full_text())
    };
    let mut dates = all("date").into_iter().filter(is_publication);
    Meta {
        title: texts("title").next().unwrap_or_default(),
        authors: texts("creator").collect(),
        publisher: texts("publisher").next(),
        doi: texts("identifier").find_map(|it| identifiers::doi(&it)),
        published: dates.find_map(|date| dates::parse(&date.full_text())),
        ..Meta::default()
    }
}

/// Books often raise or strike out text by a class that a stylesheet of their own defines.
#[derive(Default)]
struct Stylesheets {
    by_part: HashMap<String, String>,
    copied_bytes: usize,
}

impl Stylesheets {
    /// A chapter, with a copy of each stylesheet that it links to.
    fn chapter(&mut self, part: &str, package: &mut Package) -> Result<String, String> {
        let mut text = decode::text(&package.take(part)?);
        let mut styles = String::new();
        for link in regex!(r#"(?i)<link\s[^<>]*href=["']([^"'<>]+\.css)"#).captures_iter(&text) {
            let css = self
                .by_part
                .entry(package::resolve(part, &link[1]))
                .or_insert_with_key(|name| decode::text(&package.take(name).unwrap_or_default()));
            self.copied_bytes += css.len();
            if self.copied_bytes > MAX_STYLE_BYTES {
                return Err(format!(
                    "the chapters link to more than the limit of {} MB of stylesheets; convert the book to PDF",
                    MAX_STYLE_BYTES >> 20
                ));
            }
            styles.extend(["<style>", css, "</style>"]);
        }
        text.insert_str(text.find("</head>").unwrap_or(text.len()), &styles);
        Ok(text)
    }
}
