//! OLE compound files, the container of Office files before 2007 and of later ones with a password.

pub const SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";

/// The names at the top level. Those further down belong to embedded objects.
pub fn names(bytes: &[u8]) -> Result<Vec<String>, String> {
    let file = cfb::CompoundFile::open(std::io::Cursor::new(bytes)).map_err(|error| {
        format!("an old or password-protected Office file that is damaged ({error}); save it as DOCX or XLSX")
    })?;
    Ok(file.read_root_storage().map(|entry| entry.name().into()).collect())
}

pub fn why_not_read(names: &[String]) -> &'static str {
    let reason = |name: &String| match name.as_str() {
        "EncryptedPackage" => Some("an Office file with a password; save a copy without it"),
        "WordDocument" => Some("an old Word file (.doc); save it as DOCX"),
        "PowerPoint Document" => Some("an old PowerPoint file (.ppt); save it as PPTX"),
        "__properties_version1.0" => Some("an Outlook message (.msg); save it as .eml or PDF"),
        _ => None,
    };
    names.iter().find_map(reason).unwrap_or("an old Office file of an unknown kind; save it as PDF")
}
