//! `inquest cache`, and indexes that outlive their files.

use crate::common::*;
use crate::corpora::*;
use crate::harness::*;

const SECRET: &str = "zq7xv9kw3jj5";

fn indexed() -> Scratch {
    let scratch = Scratch::with(&trials(40));
    scratch.write("corpus/memo.txt", format!("The invented code is {SECRET}."));
    scratch.inquest(&["index", "corpus"]).exits(0);
    assert!(has_secret(&scratch));
    scratch
}

fn has_secret(scratch: &Scratch) -> bool {
    let files = files_under(&scratch.path("cache"));
    files.values().any(|bytes| String::from_utf8_lossy(bytes).contains(SECRET))
}

#[test]
fn it_lists_and_clears_only_what_inquest_made() {
    let scratch = indexed();
    let model = "cache/models/cross-encoder--ms-marco-MiniLM-L6-v2/config.json";
    let own = ["cache/notes.txt", "cache/index/mine/lock", "cache/models/my--model/weights"];
    for name in own.into_iter().chain([model, "cache/scores.db"]) {
        scratch.write(name, "12345");
    }
    let items = scratch.inquest(&["cache", "--json"]).exits(0).json();
    let kinds = Vec::from_iter(list(&items).iter().map(|item| text(&item["kind"])));
    assert_eq!(kinds, ["index", "scores", "model"]);
    assert!(items[0]["bytes"].as_u64() > Some(1000) && items[2]["bytes"] == 5);
    let corpus = scratch.path("corpus").canonicalize().unwrap();
    assert_has(&scratch.inquest(&["cache"]).exits(0).out, corpus.to_str().unwrap());
    scratch.inquest(&["cache", "--clear"]).exits(0);
    assert_eq!(files_under(&scratch.path("cache")).len(), own.len() + 1);
    scratch.inquest(&["cache", "--clear", "--models"]).exits(0);
    let left = files_under(&scratch.path("cache"));
    assert!(left.len() == own.len() && own.iter().all(|it| left.contains_key(&scratch.path(it))));
}

#[test]
fn an_index_goes_with_its_folder_or_with_all_of_its_files() {
    for keeps_folder in [false, true] {
        let scratch = indexed();
        std::fs::remove_dir_all(scratch.path("corpus")).unwrap();
        if keeps_folder {
            std::fs::create_dir(scratch.path("corpus")).unwrap();
        }
        scratch.write("other.txt", "An invented note.");
        scratch.inquest(&["index", "other.txt"]).exits(0);
        assert!(!has_secret(&scratch));
        assert_eq!(scratch.path("cache/index").read_dir().unwrap().count(), 1);
    }
}

#[test]
fn the_text_of_a_removed_or_edited_file_leaves_the_index() {
    for (edit, command) in [
        (None, &["index", "corpus"][..]),
        (Some("No code."), &["index", "corpus"]),
        (None, &["cache"]),
    ] {
        let (scratch, memo) = (indexed(), "corpus/memo.txt");
        match edit {
            Some(content) => scratch.write(memo, content),
            None => std::fs::remove_file(scratch.path(memo)).unwrap(),
        }
        let said = scratch.inquest(command).exits(0).err;
        assert!(!said.contains("Indexing 2"), "the other file was read again");
        assert!(!has_secret(&scratch), "{edit:?} {command:?}");
        scratch.ask(MULCH, &[]).exits(0);
    }
}

#[test]
fn an_index_that_does_not_name_its_files_is_dropped_unless_it_is_being_built() {
    let scratch = Scratch::new();
    scratch.write("cache/index/0123456789abcdef/lock", "");
    scratch.write("cache/index/0123456789abcdef/data/old.store", SECRET);
    let lock = std::fs::File::open(scratch.path("cache/index/0123456789abcdef/lock")).unwrap();
    lock.lock().unwrap();
    assert_has(&scratch.inquest(&["cache", "--clear"]).exits(2).err, "is being built");
    assert!(has_secret(&scratch));
    lock.unlock().unwrap();
    scratch.inquest(&["cache"]).exits(0);
    assert!(!has_secret(&scratch));
}
