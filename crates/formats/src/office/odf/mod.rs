//! OpenDocument texts (ODT) and presentations (ODP), with every tracked change accepted.

mod body;
mod styles;

use super::blocks::{self, Kind};
use crate::math;
use crate::package::{self, Package};
use crate::xml::{Node, NodeExt};
use crate::{Format, Outcome, Reading, archive};
use body::Body;
use inquest_common::regex;
use inquest_document::Meta;
use styles::Styles;

pub const FORMAT: Format = Format::Zip { fits, read };

fn fits(zip: &mut archive::Archive) -> bool {
    regex!(r"^application/vnd\.oasis\.opendocument\.(text|presentation)")
        .is_match(&archive::media_type(zip))
}

fn read(bytes: &[u8], reading: &mut Reading) -> Outcome {
    let mut package = Package::open(bytes)?;
    let is_encrypted = |root: Node| root.descendants().any(|it| it.name() == "encryption-data");
    if package.optional("META-INF/manifest.xml", reading, is_encrypted) {
        return Err("it is encrypted; save a copy without the password".into());
    }
    let mut styles = Styles::default();
    package.optional("styles.xml", reading, |root| styles.add(root));
    let blocks = package.xml("content.xml", |root, package| {
        styles.add(root);
        let formula = &mut |path: &str| {
            let part = package::resolve("", &format!("{path}/content.xml"));
            let text = |root: Node| (root.name() == "math").then(|| math::mathml(root));
            package.optional(&part, reading, text).unwrap_or_default()
        };
        let mut body = Body { styles: &styles, notes: Vec::new(), formula };
        let mut blocks = Vec::new();
        root.all("body/text").into_iter().for_each(|it| body.blocks(it, Kind::Body, &mut blocks));
        blocks::mark_bold_headings(&mut blocks);
        root.all("body/presentation").into_iter().for_each(|it| body.slides(it, &mut blocks));
        blocks::push_notes(&mut blocks, "Footnotes", body.notes);
        blocks
    })?;
    let meta = package.optional("meta.xml", reading, |root| Meta {
        title: root.text_at("meta/title").unwrap_or_default(),
        authors: Vec::from_iter(
            root.text_at("meta/initial-creator").or(root.text_at("meta/creator")),
        ),
        ..Meta::default()
    });
    blocks::finish(blocks, meta, reading)
}
