//! Prints what the readers make of files: `cargo run --example read -- [--json] FILE...`.

fn main() -> std::io::Result<()> {
    let (flags, files): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|it| it == "--json");
    for file in files {
        let contents = match inquest_formats::bytes(&std::fs::read(&file)?, &file) {
            Ok(contents) => contents,
            Err(reason) => {
                eprintln!("{file}: {reason}");
                continue;
            }
        };
        contents.skipped.iter().for_each(|part| eprintln!("{file}: {part}"));
        for document in contents.documents {
            match flags.is_empty() {
                true => println!("{}\n{}\n", serde_json::to_string(&document.meta)?, document.text),
                false => println!("{}", serde_json::to_string(&document)?),
            }
        }
    }
    Ok(())
}
