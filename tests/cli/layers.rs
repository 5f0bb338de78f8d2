//! Dependencies point one way: each folder uses only those above it in `ARCHITECTURE.md`.

use std::path::Path;

#[test]
fn each_folder_uses_only_those_above_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let map = std::fs::read_to_string(root.join("ARCHITECTURE.md")).unwrap();
    let order = Vec::from_iter(
        map.lines().filter_map(|line| line.strip_prefix("| `src/")?.split('`').next()),
    );
    let folders = std::fs::read_dir(root.join("src")).unwrap().map(|it| it.unwrap().path());
    for folder in folders.filter(|path| path.is_dir()) {
        let name = folder.file_name().unwrap().to_str().unwrap();
        let place = order
            .iter()
            .position(|it| *it == name)
            .unwrap_or_else(|| panic!("{name} is not on the map"));
        for (path, content) in crate::harness::files_under(&folder) {
            let code = String::from_utf8(content).unwrap();
            let below = order[place + 1..].iter().find(|other| {
                ["::", ";"].iter().any(|end| code.contains(&format!("crate::{other}{end}")))
            });
            assert_eq!(below, None, "{} uses a folder below it", path.display());
        }
    }
}
