//! Scores the table reader against a filing's own inline XBRL tags, which it never sees:
//! `cargo run --release --example table_accuracy -- [--misses] FILE...`.
//! `docs/benchmarks.md` says what counts as right.

mod score;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (flags, files): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|it| it == "--misses");
    let mut all = Vec::new();
    println!("cells  value   sign  scale period    all strict  file");
    for file in files {
        let contents = inquest_formats::bytes(&std::fs::read(&file)?, &file)?;
        let cells = Vec::from_iter(contents.documents.iter().flat_map(score::tagged_cells));
        print_shares(&cells, &file);
        if !flags.is_empty() {
            let misses = cells.iter().filter(|cell| !cell.is_right());
            misses.for_each(|cell| eprintln!("{}", cell.description));
        }
        all.extend(cells);
    }
    print_shares(&all, "all");
    Ok(())
}

fn print_shares(cells: &[score::Scored], name: &str) {
    let tests: [fn(&score::Scored) -> bool; 6] = [
        |it| it.value,
        |it| it.sign,
        |it| it.scale,
        |it| it.period,
        |it| it.is_right(),
        |it| it.strict,
    ];
    let shares = tests.map(|test| format!("{:7.3}", score::share(cells, test)));
    println!("{:5}{}  {name}", cells.len(), shares.concat());
}
