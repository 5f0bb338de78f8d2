//! Opens a link in the user's browser.

use inquest_common::private;
use maud::html;
use std::process::{Command, Stdio};
use tempfile::TempDir;

const OPENER: &str = if cfg!(target_os = "macos") {
    "open"
} else if cfg!(windows) {
    "explorer"
} else {
    "xdg-open"
};

/// Whether a browser would open in front of the person who gave the command.
pub fn is_at_hand() -> bool {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|it| !it.is_empty());
    let has_display =
        cfg!(any(target_os = "macos", windows)) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
    has_display && !is_set("SSH_CONNECTION") && !is_set("SSH_TTY")
}

/// Other users can read a program's arguments, so the browser is given an owner-only page that
/// leads to the link. That page lasts as long as the returned folder.
pub fn open(link: &str) -> std::io::Result<TempDir> {
    let folder = private::temporary_folder(&std::env::temp_dir())?;
    let path = folder.path().join("inquest.html");
    let page = html! {
        (maud::DOCTYPE)
        meta http-equiv="refresh" content={ "0; url=" (link) };
        title { "Inquest" }
        a href=(link) { "Open Inquest" }
    };
    private::write(&path, page.into_string())?;
    let mut opener = Command::new(OPENER);
    opener.arg(&path).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // Or the Ctrl-C that ends the server would end the browser too.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut opener, 0);
    let mut child = opener.spawn()?;
    std::thread::spawn(move || child.wait());
    Ok(folder)
}
