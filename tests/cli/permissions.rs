//! What holds a user's text is for that user alone, whatever the umask.

use crate::common::*;
use crate::corpora::*;
use crate::harness::*;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};

fn without_umask(scratch: &Scratch, args: &[&str]) -> Ran {
    let mut command = scratch.command(args);
    // SAFETY: `umask` may be called between fork and exec.
    unsafe {
        command.pre_exec(|| {
            libc::umask(0);
            Ok(())
        });
    }
    command.output().unwrap().into()
}

fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().permissions().mode() & 0o777
}

fn all_under(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    walkdir::WalkDir::new(path).into_iter().map(|entry| entry.unwrap().into_path())
}

#[track_caller]
fn assert_private(scratch: &Scratch, names: &[&str]) {
    for path in names.iter().flat_map(|name| all_under(&scratch.path(name))) {
        assert_eq!(mode(&path) & 0o077, 0, "{}", path.display());
    }
}

fn open_up(folder: &Path) {
    for path in all_under(folder) {
        let mode = if path.is_dir() { 0o755 } else { 0o644 };
        std::fs::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap();
    }
}

#[test]
fn all_that_a_run_and_its_exports_create_is_private() {
    let scratch = Scratch::with(&trials(3));
    // The default mind opens the scores, even where it finds no model.
    let run = ["run", MULCH, "--corpus=corpus", "--set=net.retry_seconds=[]", "-o", "report.md"];
    without_umask(&scratch, &run).exits(0);
    without_umask(&scratch, &["export", "--format=ledger", "-o", "one.db"]).exits(0);
    assert_private(&scratch, &["inquest.db", "one.db", "report.md", "cache", "data/inquest"]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_side_files_of_a_ledger_are_private() {
    let scratch = Scratch::with(&trials(3));
    scratch.kill(&run_args(MULCH, "corpus", &[]));
    let names = std::fs::read_dir(scratch.path("")).unwrap().map(|it| it.unwrap().file_name());
    let names = names.map(|name| name.into_string().unwrap());
    let names = Vec::from_iter(names.filter(|name| name.starts_with("inquest.db")));
    assert_eq!(names.len(), 4, "{names:?}");
    assert_private(&scratch, &Vec::from_iter(names.iter().map(String::as_str)));
}

#[test]
fn a_ledger_made_in_an_empty_file_or_through_a_link_is_private() {
    let scratch = Scratch::with(&trials(3));
    scratch.write("empty.db", "");
    open_up(&scratch.path("empty.db"));
    std::os::unix::fs::symlink("target.db", scratch.path("link.db")).unwrap();
    for ledger in ["--ledger=empty.db", "--ledger=link.db"] {
        without_umask(&scratch, &[run_args(MULCH, "corpus", &[]), vec![ledger]].concat()).exits(0);
    }
    assert_private(&scratch, &["empty.db", "target.db"]);
}

#[test]
fn an_open_cache_is_restricted_and_the_users_own_files_in_it_are_not() {
    let scratch = Scratch::with(&trials(3));
    scratch.ask(MULCH, &[]).exits(0);
    scratch.write("cache/scores.db", "");
    scratch.write("cache/photos/one.txt", "mine");
    ["cache", "data"].iter().for_each(|name| open_up(&scratch.path(name)));
    scratch.inquest(&["runs"]).exits(0);
    assert_private(&scratch, &["cache/index", "cache/scores.db", "data/inquest"]);
    let modes = ["cache", "cache/photos", "cache/photos/one.txt"].map(|it| mode(&scratch.path(it)));
    assert_eq!(modes, [0o755, 0o755, 0o644]);
}
