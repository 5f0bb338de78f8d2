//! The index is only a cache: whatever befalls it, it is built again.

use super::*;
use crate::common::faults::{Fault, Grain};
use std::path::{Path, PathBuf};

/// The index's files, in an order that holds although each build names them anew.
fn index_files(scratch: &Scratch) -> Vec<PathBuf> {
    let mut files = files_under(&scratch.path("cache/index"));
    files.retain(|_, bytes| !bytes.is_empty());
    let mut files = Vec::from_iter(files.into_keys());
    files.sort_by_key(|path| path.extension().map(ToOwned::to_owned));
    files.dedup_by_key(|path| {
        path.extension().filter(|it| *it != "json").unwrap_or(path.as_os_str()).to_owned()
    });
    files
}

fn with_each_file(harm: impl Fn(&Path, Vec<u8>)) {
    let scratch = small();
    let expected = findings(&scratch.inquest(SMALL_RUN).exits(0).json());
    let kinds = index_files(&scratch).len();
    assert!(kinds > 6);
    for at in 0..kinds {
        std::fs::remove_dir_all(scratch.path("cache/index")).unwrap();
        scratch.inquest(&["index", "corpus"]).exits(0);
        let path = index_files(&scratch).swap_remove(at);
        harm(&path, std::fs::read(&path).unwrap());
        assert_eq!(findings(&scratch.inquest(SMALL_RUN).exits(0).json()), expected, "{path:?}");
    }
}

#[test]
fn a_file_is_cut_short() {
    with_each_file(|path, bytes| std::fs::write(path, &bytes[..bytes.len() / 2]).unwrap());
}

#[test]
fn a_file_is_garbled() {
    with_each_file(|path, mut bytes| {
        let middle = bytes.len() / 2;
        bytes[middle..].iter_mut().take(16).for_each(|byte| *byte ^= 1);
        std::fs::write(path, bytes).unwrap();
    });
}

#[test]
fn a_file_is_removed() {
    with_each_file(|path, _| std::fs::remove_file(path).unwrap());
}

#[test]
fn a_count_in_the_manifest_is_changed() {
    let scratch = small();
    let expected = scratch.inquest(&["index", "corpus"]).exits(0).out;
    let manifest = index_files(&scratch).into_iter().find(|it| it.ends_with("manifest")).unwrap();
    let sound = std::fs::read_to_string(&manifest).unwrap();
    std::fs::write(manifest, sound.replace(r#""documents":3"#, r#""documents":7"#)).unwrap();
    let ran = scratch.inquest(&["index", "corpus"]).exits(0);
    assert_has(&ran.err, "Indexing");
    assert_eq!(ran.out, expected);
}

#[test]
fn an_update_is_killed_at_each_step() {
    let scratch = finished();
    let mut positions = 0;
    loop {
        scratch.write("corpus/new.txt", format!("Invented plot {positions} has mulch."));
        let position = (Fault::Kill, Grain::Commit, positions);
        if scratch.strike(&["index", "corpus"], "cache", position).is_none() {
            break;
        }
        assert_eq!(scratch.inquest(&["index", "corpus", "--json"]).exits(0).json()["documents"], 4);
        positions += 1;
    }
    assert!(positions > 5);
}
