//! Addresses that are safe to link to. One malformed target makes Word call the file damaged.

use inquest_common::regex;

/// Word's own limit is a little higher.
const MAX_BYTES: usize = 2000;

/// A web address as a strict URI, or `None` if it should stay text.
pub fn target(url: &str) -> Option<String> {
    let site = regex!(r"\Ahttps?://(?:[A-Za-z0-9][A-Za-z0-9-]*\.?)+(?::[0-9]{1,4})?").find(url)?;
    let rest = &url.as_bytes()[site.end()..];
    if rest.first().is_some_and(|first| !b"/?#".contains(first)) {
        return None;
    }
    let mut target = site.as_str().to_owned();
    for (at, &byte) in rest.iter().enumerate() {
        let is_kept = match byte {
            b'%' => rest.get(at + 1..at + 3).is_some_and(|it| it.iter().all(u8::is_ascii_hexdigit)),
            b'#' => !target.contains('#'),
            _ => byte.is_ascii_alphanumeric() || b"-._~:/?@!$&'()*+,;=".contains(&byte),
        };
        match is_kept {
            true => target.push(char::from(byte)),
            false => target += &format!("%{byte:02X}"),
        }
    }
    (target.len() <= MAX_BYTES).then_some(target)
}
