//! The parts of a document that is a zip archive of XML, such as DOCX, ODT or EPUB.

use crate::Reading;
use crate::archive::{self, Archive};
use crate::xml::{self, Node, NodeExt};
use inquest_common::text::one_line;
use inquest_document::Meta;
use std::collections::{HashMap, HashSet};
use std::io::Read;

const MAX_PART_BYTES: u64 = 128 << 20;

pub struct Package<'a> {
    zip: Archive<'a>,
    taken: HashSet<String>,
}

/// The parts that a part of an Office file refers to.
#[derive(Default)]
pub struct Relationships {
    pub by_id: HashMap<String, String>,
    /// By the last word of the type, such as `notesSlide`.
    pub by_type: HashMap<String, String>,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, String> {
        Ok(Self { zip: archive::open(bytes)?, taken: HashSet::new() })
    }

    pub fn has(&self, name: &str) -> bool {
        archive::has(&self.zip, name)
    }

    /// A part is given once, so that many references to it cannot make a small file huge.
    pub fn take(&mut self, name: &str) -> Result<Vec<u8>, String> {
        let entry = (self.zip.by_name(name))
            .map_err(|_| format!("its part {name} is missing; get a new copy"))?;
        if !self.taken.insert(name.into()) {
            return Err(format!("its part {name} is used twice, and was read the first time"));
        }
        let mut bytes = Vec::new();
        entry.take(MAX_PART_BYTES + 1).read_to_end(&mut bytes).map_err(archive::damaged)?;
        if bytes.len() as u64 > MAX_PART_BYTES {
            return Err(format!(
                "its XML is past the limit of {} MB; split it",
                MAX_PART_BYTES >> 20
            ));
        }
        Ok(bytes)
    }

    /// What `read` makes of a part's root element.
    pub fn xml<T>(
        &mut self,
        name: &str,
        read: impl FnOnce(Node, &mut Self) -> T,
    ) -> Result<T, String> {
        let bytes = self.take(name)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let document = xml::parse(&text).map_err(|cause| {
            format!("damaged XML ({cause}); save it again from the program that made it")
        })?;
        Ok(read(document.root_element(), self))
    }

    /// For a part that may be absent. If it is damaged, it is listed and costs only itself.
    pub fn optional<T: Default>(
        &mut self,
        name: &str,
        reading: &mut Reading,
        read: impl FnOnce(Node) -> T,
    ) -> T {
        let result = self.has(name).then(|| self.xml(name, |root, _| read(root)));
        result.and_then(|it| it.inspect_err(|why| reading.skip(name, why)).ok()).unwrap_or_default()
    }

    pub fn relationships(&mut self, part: &str, reading: &mut Reading) -> Relationships {
        let (folder, file) = part.rsplit_once('/').unwrap_or_default();
        self.optional(&format!("{folder}/_rels/{file}.rels"), reading, |root| {
            let mut found = Relationships::default();
            for link in root.elements() {
                let attribute = |name| link.attribute(name).unwrap_or_default();
                let target = resolve(part, attribute("Target"));
                let kind = attribute("Type").rsplit('/').next().unwrap_or_default();
                found.by_type.insert(kind.into(), target.clone());
                found.by_id.insert(attribute("Id").into(), target);
            }
            found
        })
    }

    /// The title and authors of a DOCX or PPTX file.
    pub fn core_properties(&mut self, reading: &mut Reading) -> Meta {
        self.optional("docProps/core.xml", reading, |root| {
            let creator = root.text_at("creator").unwrap_or_default();
            Meta {
                title: root.text_at("title").unwrap_or_default(),
                authors: creator.split(';').map(one_line).filter(|it| !it.is_empty()).collect(),
                ..Meta::default()
            }
        })
    }
}

/// The name of the part that a link in the part `from` leads to.
pub fn resolve(from: &str, link: &str) -> String {
    let link = link.split('#').next().unwrap_or_default();
    let link = percent_encoding::percent_decode_str(link).decode_utf8_lossy();
    let mut path = Vec::from_iter(from.split('/').filter(|_| !link.starts_with('/')));
    path.pop();
    for step in link.split('/') {
        match step {
            "" | "." => {}
            ".." => drop(path.pop()),
            name => path.push(name),
        }
    }
    path.join("/")
}
