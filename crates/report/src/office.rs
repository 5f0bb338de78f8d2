//! What Word and Excel files share: a zip of XML parts, and the relationships among them.

use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;

/// `own_output` in the formats crate knows a file by this. Saving an edit drops it.
const COMMENT: &str = "Written by Inquest";
const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
pub const SCHEMAS: &str = "http://schemas.openxmlformats.org";
pub const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
/// How most parts' media types begin.
pub const OFFICE: &str = "application/vnd.openxmlformats-officedocument";

/// Text for an element or an attribute, on one line, less the characters that XML forbids.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in crate::markdown::flat(text).chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\u{fffe}' | '\u{ffff}' => {}
            _ => escaped.push(c),
        }
    }
    escaped
}

/// What one part points to.
#[derive(Default)]
pub struct Relationships(Vec<String>);

impl Relationships {
    /// Returns the id by which the part names its target.
    pub fn add(&mut self, kind: &str, target: &str) -> String {
        self.push(&format!("{RELATIONS}/{kind}"), target, "")
    }

    pub fn add_link(&mut self, url: &str) -> String {
        self.push(&format!("{RELATIONS}/hyperlink"), url, r#" TargetMode="External""#)
    }

    pub fn add_properties(&mut self, target: &str) {
        let kind = format!("{SCHEMAS}/package/2006/relationships/metadata/core-properties");
        self.push(&kind, target, "");
    }

    fn push(&mut self, kind: &str, target: &str, mode: &str) -> String {
        let (id, target) = (format!("rId{}", self.0.len() + 1), escape(target));
        self.0.push(format!(r#"<Relationship Id="{id}" Type="{kind}" Target="{target}"{mode}/>"#));
        id
    }
}

#[derive(Default)]
pub struct Package {
    parts: Vec<(String, Vec<u8>)>,
    types: String,
}

impl Package {
    pub fn add(&mut self, path: &str, media_type: &str, xml: &str) {
        self.add_bytes(path, media_type, format!("{DECLARATION}{xml}").into_bytes());
    }

    pub fn add_bytes(&mut self, path: &str, media_type: &str, bytes: Vec<u8>) {
        self.types += &format!(r#"<Override PartName="/{path}" ContentType="{media_type}"/>"#);
        self.parts.push((path.into(), bytes));
    }

    /// The colours and fonts that Word and Excel offer for the main part in `folder`.
    pub fn add_theme(&mut self, folder: &str, relationships: &mut Relationships) {
        let (path, xml) = ("theme/theme1.xml", include_str!("theme.xml"));
        self.add(&format!("{folder}/{path}"), &format!("{OFFICE}.theme+xml"), xml);
        relationships.add("theme", path);
    }

    /// The relationships of the part at `path`, or with an empty one, of the package.
    pub fn relate(&mut self, path: &str, Relationships(all): Relationships) {
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |at| at + 1));
        let xml = format!(
            r#"{DECLARATION}<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{}</Relationships>"#,
            all.concat()
        );
        self.parts.push((format!("{folder}_rels/{name}.rels"), xml.into_bytes()));
    }

    /// The same parts always give the same bytes.
    pub fn finish(self) -> Vec<u8> {
        self.zip().expect("a zip in memory has no write that can fail")
    }

    fn zip(self) -> zip::result::ZipResult<Vec<u8>> {
        let types = format!(
            r#"{DECLARATION}<Types xmlns="{SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>{}</Types>"#,
            self.types
        );
        let first = ("[Content_Types].xml".to_owned(), types.into_bytes());
        let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::default());
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in [first].into_iter().chain(self.parts) {
            zip.start_file(path, options)?;
            zip.write_all(&bytes)?;
        }
        zip.set_comment(COMMENT)?;
        Ok(zip.finish()?.into_inner())
    }
}
