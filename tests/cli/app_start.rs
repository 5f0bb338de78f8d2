//! The app's start form, over plain HTTP.

use crate::common::app::{App, Page};
use crate::common::*;
use crate::corpora::*;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

const ID: &str = "0123456789abcdef";
const NOTE: &str = "An invented trial. Mulch increased bean yield in all plots.";
const STORE: &str = ".inquest.db-files";

fn upload(app: &App, [collection, title, name]: [&str; 3], text: &str) -> Page {
    let mut query = url::form_urlencoded::Serializer::new(String::new());
    query.extend_pairs([("collection", collection), ("title", title), ("name", name)]);
    let headers = [format!("Host: {}", app.host), format!("Authorization: Bearer {}", app.token)];
    app.send(&format!("POST /uploads?{}", query.finish()), &headers, text)
}

fn files_under(path: &std::path::Path) -> Vec<String> {
    let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter().flatten();
    let files = entries.filter(|it| it.file_type().is_file());
    files.map(|it| it.file_name().to_string_lossy().into()).collect()
}

#[test]
fn uploads_are_searched_kept_private_and_removed_when_forgotten() {
    let scratch = Scratch::new();
    let app = App::serve(&scratch);
    for (name, text) in [
        ("a/note.md", NOTE),
        ("a/note.md", NOTE),
        ("a/note.md", "Invented peas."),
        ("bad.pdf", "%PDF-1.4"),
    ] {
        assert_eq!(upload(&app, [ID, "Beans", name], text).status, 204);
    }
    assert_eq!(files_under(&scratch.path(STORE)), ["note (2).md", "note.md", "bad.pdf"]);
    #[cfg(unix)]
    for entry in walkdir::WalkDir::new(scratch.path(STORE)).into_iter().flatten() {
        let mode = std::os::unix::fs::MetadataExt::mode(&entry.path().metadata().unwrap());
        assert_eq!(mode & 0o077, 0, "{entry:?}");
    }
    let form = [("question", MULCH), ("collection", ID), ("mind", "lexical")];
    let preview = app.post("/", &form).body;
    for phrase in ["2 documents in Beans", "Could not be read (1)", "bad.pdf", "Nobody else"] {
        assert_has(&preview, phrase);
    }
    assert!(!scratch.path("inquest.db").exists());
    let run = app.post("/runs", &form).leads_to();
    assert_has(&app.settled(&run), "Mulch increased bean yield");

    let app = App::serve(&scratch);
    assert_has(&app.get("/").body, "3 files, copied here");
    assert_has(&app.post("/", &[("forget", ID)]).body, "Forget “Beans”?");
    assert_eq!(files_under(&scratch.path(STORE)).len(), 3);
    assert_has(&app.post("/", &[form[0], ("forget", ID), ("do", "forget")]).body, MULCH);
    assert_eq!(files_under(&scratch.path(STORE)), [""; 0]);
    assert_eq!(files_under(&scratch.path("cache/index")), [""; 0]);
    assert_has(&app.post("/runs", &form).body, "has since been forgotten");
    assert_has(&app.get(&run).body, "Mulch increased bean yield");
}

#[test]
fn an_upload_needs_the_token_a_plain_name_and_a_size_within_the_limit() {
    let scratch = Scratch::new();
    let app = App::serve(&scratch);
    let outside = scratch.path("out.md");
    let names = [
        "../out.md",
        "a/../../out.md",
        "..\\out.md",
        "",
        "a//b",
        "a\0b",
        outside.to_str().unwrap(),
    ];
    let odd = [["..", "t", "out.md"], [ID, "..", "out.md"], [ID, "../..", "out.md"]];
    for names in names.map(|name| [ID, "t", name]).into_iter().chain(odd) {
        assert_eq!(upload(&app, names, NOTE).status, 400, "{names:?}");
    }
    let request = format!("POST /uploads?collection={ID}&name=out.md");
    assert_eq!(app.send(&request, &[format!("Host: {}", app.host)], NOTE).status, 401);
    // The reply comes though no byte of the file is sent.
    let (mut stream, mut status) = (TcpStream::connect(&app.host).unwrap(), [0; 12]);
    let headers = format!("Host: {}\r\nAuthorization: Bearer {}", app.host, app.token);
    write!(stream, "{request} HTTP/1.1\r\n{headers}\r\nContent-Length: 209715201\r\n\r\n").unwrap();
    stream.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 413");
    assert!(!scratch.path(STORE).exists() && !outside.exists());
}

#[test]
fn each_mistake_is_put_beside_its_field_in_plain_words() {
    let scratch = Scratch::with(&trials(3));
    std::fs::create_dir(scratch.path("empty")).unwrap();
    let app = App::serve(&scratch);
    for (given, field, words) in [
        (("corpus", "corpus\nempty"), "corpus", "“empty” holds no document"),
        (("corpus", "nowhere"), "corpus", "There is no file or folder"),
        (("sources", "tarot"), "sources", "no service “tarot”"),
        (("sources", "tavily"), "sources", "needs a key"),
        (("sources", "searxng"), "sources", "is not set up"),
        (("sources", "sec-facts"), "contact", "e-mail address"),
        (("model", "olama/qwen3"), "model", "Did you mean “ollama”?"),
        (("model", "xyzzy/qwen3"), "model", "The providers are"),
        (("rounds", "many"), "rounds", "whole number"),
        (("minutes", "-1"), "minutes", "above 0"),
        (("set", "budget.rounds=x"), "set", "is not a setting"),
        (("policy", "none.toml"), "policy", "none.toml"),
        (("urls", "ftp"), "urls", "must start with"),
        (("want", "table"), "columns", "at least one column"),
        (("want", "draft"), "draft", "Add your draft"),
    ] {
        let refused = app.post("/", &[given, ("question", MULCH), ("corpus", "corpus")]);
        assert_eq!(refused.status, 400, "{given:?}");
        let (_, rest) = refused.body.split_once(&format!(" id=\"{field}-problem\"")).expect(field);
        let problem = rest.split("</p>").next().unwrap();
        assert_has(problem, words);
        assert!(!["--", "u32", "os error", "`"].iter().any(|it| problem.contains(it)), "{problem}");
        assert_has(&refused.body, &format!(">{MULCH}</textarea>"));
    }
    assert!(!scratch.path("inquest.db").exists());
}

#[test]
fn a_run_that_fails_as_it_opens_gives_its_form_back() {
    let scratch = Scratch::with(&trials(3));
    let app = App::serve(&scratch);
    std::fs::write(scratch.path("inquest.db"), "no ledger at all").unwrap();
    let form = [("question", MULCH), ("corpus", "corpus"), ("mind", "lexical"), ("rounds", "3")];
    let page = app.settled(&app.post("/runs", &form).leads_to());
    for phrase in ["The run could not start.", &format!(">{MULCH}</textarea>"), "value=\"3\""] {
        assert_has(&page, phrase);
    }
}

#[test]
fn the_preview_names_services_and_the_model_server_and_contacts_none() {
    let scratch = Scratch::with(&trials(3));
    let (app, server) = (App::serve(&scratch), TcpListener::bind("127.0.0.1:0").unwrap());
    let url = format!("http://{}", server.local_addr().unwrap());
    let set = format!("sources.openalex.base_url={url}\nroute.sources=openalex");
    let form = [("question", MULCH), ("set", &set), ("model", "llamacpp/any"), ("server", &url)];
    let unnamed = app.post("/", &form).body;
    assert_has(&unnamed, "OpenAlex</strong> will see the words of your question.");
    assert_has(&unnamed, &format!("llamacpp/any</strong>, at {url}/v1, will see"));
    let with_files = [&form[..], &[("corpus", "corpus")]].concat();
    assert!(!app.post("/", &with_files).body.contains("OpenAlex"));
    let named = app.post("/", &[&with_files[..], &[("sources", "openalex")]].concat()).body;
    assert_has(&named, "and the DOIs of papers quoted from your files");
    server.set_nonblocking(true).unwrap();
    assert!(server.accept().is_err());
}

#[test]
fn a_form_that_is_sent_again_starts_one_run_and_its_path_is_remembered() {
    let mut scratch = Scratch::with(&trials(3));
    let home = scratch.path("");
    scratch.set("HOME", home.to_str().unwrap());
    let form =
        [("question", MULCH), ("corpus", "\"~/corpus\""), ("mind", "lexical"), ("once", "1")];
    let app = App::serve(&scratch);
    let [run, other] = std::thread::scope(|scope| {
        let send = || scope.spawn(|| app.post("/runs", &form).leads_to());
        [send(), send()].map(|it| it.join().unwrap())
    });
    app.settled(&run);
    let restarted = App::serve(&scratch);
    assert_eq!([&other, &restarted.post("/runs", &form).leads_to()], [&run; 2]);
    assert_eq!(scratch.count("runs"), 1);
    let page = restarted.get("/").body;
    let id = &page.split_once("id=\"collection-").unwrap().1[..ID.len()];
    assert!(!restarted.post("/", &[("forget", id), ("do", "forget")]).body.contains(id));
    assert!(!files_under(&scratch.path("corpus")).is_empty());
}

#[test]
fn each_choice_starts_its_kind_of_run_and_ignores_the_others_fields() {
    let scratch = Scratch::with(&trials(3));
    let app = App::serve(&scratch);
    let form = [
        ("question", MULCH),
        ("corpus", "corpus"),
        ("mind", "lexical"),
        ("rounds", "1"),
        ("columns", "participants"),
        ("draft", "Mulch increased bean yield by 12%."),
        ("include", "beans"),
    ];
    for want in ["answer", "table", "survey", "brief", "draft"] {
        app.settled(&app.post("/runs", &[&form[..], &[("want", want)]].concat()).leads_to());
    }
    let kinds: Vec<String> = scratch.column(
        "SELECT (body ->> '$.policy.name') || iif(body ->> '$.inputs.grid' IS NULL, '', ' table')
                || iif(body ->> '$.inputs.draft' IS NULL, '', ' draft') AS kind
         FROM events WHERE events.kind = 'run' ORDER BY 1",
    );
    assert_eq!(kinds, ["default", "default draft", "default table", "literature", "market"]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_browser_is_opened_on_a_private_page_and_only_at_a_display() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::fs::PermissionsExt;
    let scratch = Scratch::new();
    let opener = scratch.path("xdg-open");
    std::fs::write(&opener, "#!/bin/sh\necho \"$@\" > opened\n").unwrap();
    std::fs::set_permissions(&opener, PermissionsExt::from_mode(0o700)).unwrap();
    for (args, variables, opens) in [
        (&["serve"][..], &[][..], false),
        (&["serve"], &["DISPLAY", "SSH_CONNECTION"], false),
        (&["serve", "--no-open"], &["DISPLAY"], false),
        (&["serve"], &["DISPLAY"], true),
    ] {
        let mut command = scratch.command(args);
        command.env("PATH", scratch.path("")).env("TMPDIR", scratch.path(""));
        let mut child = command.envs(variables.iter().map(|it| (it, "set"))).spawn().unwrap();
        let first_line =
            |pipe: &mut dyn Read| BufReader::new(pipe).lines().next().unwrap().unwrap();
        let link = first_line(child.stdout.as_mut().unwrap());
        let said = first_line(child.stderr.as_mut().unwrap());
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(said.contains("If no browser opens"), opens, "{args:?} with {variables:?}");
        if opens {
            let mut tries = (0..1200).map(|_| {
                std::thread::sleep(std::time::Duration::from_millis(20));
                std::fs::read_to_string(scratch.path("opened")).unwrap_or_default()
            });
            let argument = tries.find(|it| it.ends_with('\n')).unwrap();
            assert!(!argument.contains(link.split_once("token=").unwrap().1));
            let page = std::path::Path::new(argument.trim());
            assert_has(&std::fs::read_to_string(page).unwrap(), &link);
            assert_eq!(page.metadata().unwrap().permissions().mode() & 0o077, 0);
        }
    }
}
