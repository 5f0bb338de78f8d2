//! Targets: a site's robots.txt, and the names of the app's uploads.

#[path = "../../../../src/web/upload_names.rs"]
mod upload_names;

use inquest_fuzz::run_on_text;
use std::path::{Component, Path};
use std::time::Duration;

#[test]
fn robots() {
    let page = "http://127.0.0.1:0/papers/a%20b.pdf?page=2".parse().unwrap();
    run_on_text("robots", &[], |text| {
        let robots = inquest_http::Robots::new(text);
        robots.allows(&page);
        assert_eq!(robots.book(|_| true), Some(Duration::ZERO));
        assert!(robots.book(|_| true).unwrap() <= robots.delay.unwrap_or_default());
    });
}

/// An input is a collection's title, and then a file's name on each line.
#[test]
fn uploads() {
    run_on_text("uploads", &[], |text| {
        let Some((title, names)) = text.split_once('\n') else { return };
        for name in names.split('\n').take(20).filter(|it| upload_names::are_safe(title, it)) {
            let path = Path::new(title).join(name);
            assert!(path.components().all(|it| matches!(it, Component::Normal(_))), "{path:?}");
            assert_eq!(path.components().count(), 1 + name.split('/').count(), "{path:?}");
        }
    });
}
