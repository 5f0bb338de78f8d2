//! Under the library, a PDF cannot end the program that reads it.

use crate::common::*;
use crate::corpora::MULCH;
use crate::documents::{page, pdf};

const FINDING: &str = "Mulch increased bean yield by a third on the invented terraces.";

/// A file of 1 MB whose one page has 8 GB of content: the same stream, over and over.
fn bomb() -> Vec<u8> {
    let objects = [
        "<</Type/Catalog/Pages 2 0 R>>".into(),
        "<</Type/Pages/Count 1/Kids[3 0 R]>>".into(),
        format!(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]/Contents[{}]>>",
            "4 0 R ".repeat(8192)
        ),
        format!("<</Length {}>>\nstream\n{}\nendstream", 1 << 20, "q Q ".repeat(1 << 18)),
    ];
    let (mut file, mut table) = (String::from("%PDF-1.4\n"), String::new());
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let trailer = format!("trailer\n<</Size 5/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", file.len());
    format!("{file}xref\n0 5\n0000000000 65535 f \n{table}{trailer}").into()
}

#[test]
fn a_pdf_that_exhausts_memory_costs_that_file_only() {
    if std::env::var_os("HOSTED").is_some() {
        // Were the bomb parsed here, this would end the process and spare the machine.
        rlimit::Resource::DATA.set(3 << 30, 3 << 30).unwrap();
        let report = inquest::Investigation::new(MULCH).mind("lexical").corpus("corpus").run();
        println!("{}", report.unwrap().markdown());
        return;
    }
    let scratch = Scratch::new();
    scratch.write("corpus/bomb.pdf", bomb());
    scratch.write("corpus/sound.pdf", pdf(&[page(&[(72, 700, 10, FINDING)])], ""));
    // A copy of this test program is the caller. It has no PATH to find the command on.
    let like = scratch.command(&[]);
    let mut host = std::process::Command::new(std::env::current_exe().unwrap());
    host.args(["library_pdf::", "--nocapture"]).current_dir(scratch.path(""));
    host.env_clear().envs(like.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let ran = Ran::from(host.env("HOSTED", "1").env("PATH", "").output().unwrap()).exits(0);
    assert_has(&ran.out, FINDING);
    let start: String = scratch.one("SELECT body FROM events WHERE kind = 'run'");
    assert_has(&start, "bomb.pdf");
    assert_has(&start, "passed the limit of 2 GB");
}
