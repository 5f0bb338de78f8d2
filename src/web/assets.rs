//! The styles, scripts and icon, which are built into the binary.

use super::reply::{Reply, not_found};

const STYLES: &[&str] = &[
    inquest_report::html::STYLE,
    include_str!("assets/frame.css"),
    include_str!("assets/forms.css"),
    include_str!("assets/start.css"),
    include_str!("assets/lists.css"),
    include_str!("assets/reading.css"),
    include_str!("assets/review.css"),
    include_str!("assets/stop.css"),
    include_str!("assets/table.css"),
];

const SCRIPTS: &[(&str, &str)] = &[
    ("app.js", include_str!("assets/app.js")),
    ("follow.js", include_str!("assets/follow.js")),
    ("forms.js", include_str!("assets/forms.js")),
    ("keys.js", include_str!("assets/keys.js")),
    ("menu.js", include_str!("assets/menu.js")),
    ("morph.js", include_str!("assets/morph.js")),
    ("panel.js", include_str!("assets/panel.js")),
    ("server.js", include_str!("assets/server.js")),
    ("start.js", include_str!("assets/start.js")),
    ("stop.js", include_str!("assets/stop.js")),
    ("table.js", include_str!("assets/table.js")),
];

pub fn find(name: &str) -> Reply {
    match (name, SCRIPTS.iter().find(|it| it.0 == name)) {
        (_, Some(&(_, script))) => Reply::Asset("text/javascript", script.into()),
        ("app.css", _) => Reply::Asset("text/css", STYLES.concat()),
        ("icon.svg", _) => Reply::Asset("image/svg+xml", include_str!("assets/icon.svg").into()),
        _ => not_found(),
    }
}
