//! The layout of PDF pages. All are invented.

use inquest_document::Document;
use inquest_document::structure::SectionRole;

/// One content stream a page. The fonts are `R`, `B`, `I`, and Symbol as `S` and, as Word embeds
/// it, `W`. The form `X` holds one sentence. `extra` goes into each page's dictionary.
fn pdf(pages: &[String], extra: &str) -> Vec<u8> {
    let stream = |entries: &str, data: &str| {
        format!("<<{entries}/Length {}>>\nstream\n{data}\nendstream", data.len())
    };
    let font = |name: &str| {
        format!("<</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>")
    };
    let resources = format!(
        "<</XObject<</X 4 0 R>>/Font<</R{}/B{}/I{}/S<</Type/Font/Subtype/Type1/BaseFont/Symbol>>\
         /W<</Type/Font/Subtype/TrueType/BaseFont/ABCDEF+SymbolMT/ToUnicode 3 0 R>>>>>>",
        font("Helvetica"),
        font("Helvetica-Bold"),
        font("Helvetica-Oblique")
    );
    let kids = Vec::from_iter((0..pages.len()).map(|at| format!("{} 0 R", 6 + 2 * at))).join(" ");
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".into(),
        format!("<</Type/Pages/Count {}/Kids[{kids}]/Resources{resources}>>", pages.len()),
        stream(
            "",
            "1 begincodespacerange\n<00> <FF>\nendcodespacerange\n1 beginbfrange\n<20> <FF> <F020>\nendbfrange",
        ),
        stream(
            "/Subtype/Form/BBox[0 0 612 792]/Matrix[1 0 0 1 0 -100]",
            &text(72, 700, "Drawn in a form."),
        ),
        "<</CreationDate(D:20310402080000Z)>>".into(),
    ];
    for content in pages {
        let next = objects.len() + 2;
        objects.push(format!(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {next} 0 R{extra}>>"
        ));
        objects.push(stream("", content));
    }
    let (mut file, size) = (String::from("%PDF-1.4\n"), objects.len() + 1);
    let mut table = format!("xref\n0 {size}\n0000000000 65535 f \n");
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let trailer = format!(
        "trailer\n<</Size {size}/Root 1 0 R/Info 5 0 R>>\nstartxref\n{}\n%%EOF\n",
        file.len()
    );
    format!("{file}{table}{trailer}").into()
}

fn read_with(pages: &[String], extra: &str) -> Document {
    let mut contents = inquest_formats::bytes(&pdf(pages, extra), "file").unwrap();
    assert_eq!(contents.skipped, [""; 0]);
    contents.documents.remove(0)
}

fn read(pages: &[String]) -> Document {
    read_with(pages, "")
}

fn styled(font: &str, x: u32, y: u32, text: &str) -> String {
    format!("BT /{font} Tf {x} {y} Td ({text}) Tj ET\n")
}

fn text(x: u32, y: u32, text: &str) -> String {
    styled("R 10", x, y, text)
}

/// A line for each row, with cells parted by bars. A leading space indents, and a star is bold.
fn rows(top: u32, table: &str) -> String {
    let row = |(line, row): (u32, &str)| {
        let font = if row.starts_with('*') { "B 10" } else { "R 10" };
        let cell = |(at, cell): (u32, &str)| {
            let x =
                if at == 0 { 72 + u32::from(cell.starts_with(' ')) * 10 } else { 170 + at * 85 };
            styled(font, x, top - line * 14, cell.trim())
        };
        String::from_iter((0..).zip(row.trim_start_matches('*').split('|')).map(cell))
    };
    (0..).zip(table.lines()).map(row).collect()
}

/// Each cell as `page: row path / column path = text`.
fn cells(document: &Document) -> Vec<String> {
    let mut found = Vec::new();
    for table in &document.structure.tables {
        for row in &table.rows {
            let page = document.place(row.span.start).page.unwrap();
            found.extend(row.cells.iter().map(|cell| {
                let (row, column) =
                    (row.path.join(" > "), table.columns[cell.column].path.join(" > "));
                format!("{page}: {row} / {column} = {}", cell.span.of(&document.text))
            }));
        }
    }
    found
}

#[track_caller]
fn assert_cells(document: &Document, expected: &[&str]) {
    let found = cells(document);
    for cell in expected {
        assert!(
            found.iter().any(|it| it == cell),
            "`{cell}` is not in {found:#?}\n{}",
            document.text
        );
    }
}

const SITES: &str = "Site|2029|2030\nHolm|18|22\nNess|9|14";
const PROSE: [&str; 6] = [
    "Straw was spread on twelve plots in the first week of spring, and",
    "the beans were sown by hand between the rows of the earlier crop",
    "on the same day. The weeds were counted twice, and the soil was",
    "weighed before and after it had been dried in the oven, so that the",
    "water in it could be told from the loss of weight. The yield rose in",
    "every plot that had been covered with straw.",
];

#[test]
fn a_table_reads_alike_whichever_way_it_is_turned() {
    for (turn, page) in [
        ("0 1 -1 0 800 0", ""),
        ("0 -1 1 0 -200 700", ""),
        ("-1 0 0 -1 612 792", ""),
        ("0 1 -1 0 800 0", "/Rotate 90"),
        ("1 0 0 1 0 0", "/Rotate 270"),
    ] {
        let content = format!(
            "{}q {turn} cm {} Q",
            text(72, 760, "Turbines are listed here."),
            rows(600, SITES)
        );
        let document = read_with(&[content], page);
        assert_cells(&document, &["1: Holm / 2030 = 22", "1: Ness / 2029 = 9"]);
        assert!(document.text.contains("Turbines are listed here."), "{}", document.text);
    }
}

#[test]
fn a_table_keeps_its_headers_sections_and_scale_over_a_page() {
    let first = text(72, 200, "Sales were as follows \\(in millions\\):")
        + &rows(170, "|2029|2030\nCrops:\n Beans|$18|$22");
    for second in [
        " Peas|9|14",
        "|2029|2030\n Peas|9|14",
        "Table 1 \\(continued\\)\n\n|2029|2030\n Peas|9|14",
    ] {
        let document = read(&[first.clone(), rows(720, second)]);
        assert_cells(&document, &["1: Crops > Beans / 2030 = $22", "2: Crops > Peas / 2030 = 14"]);
        let last = document.structure.tables.last().unwrap().rows.last().unwrap();
        assert_eq!(last.cells[1].value.as_ref().unwrap().amount(), 14e6);
    }
}

#[test]
fn a_table_on_the_next_page_with_other_headers_is_another_table() {
    let document = read(&[rows(170, SITES), rows(720, "Site|2031|2032\nVoe|1|2\nSound|3|4")]);
    assert_cells(&document, &["1: Ness / 2030 = 14", "2: Voe / 2031 = 1"]);
}

#[test]
fn a_header_spans_the_columns_of_its_rule_or_of_the_labels_that_repeat() {
    let ruled = text(325, 700, "Straw")
        + "250 696 200 0.5 re f\n"
        + &text(510, 700, "Bare")
        + &rows(684, "|Low|Mid|High|All\nBeans|1|2|3|4\nPeas|5|6|7|8");
    assert_cells(&read(&[ruled]), &["1: Beans / Straw > Low = 1", "1: Peas / Straw > High = 7"]);
    let centred = text(337, 700, "Home")
        + &text(547, 700, "Abroad")
        + &rows(686, "|2028|2029|2030|2029|All\nBeans|1001|2|3001|4001|5\nPeas|6|7001|8|9|10");
    assert_cells(
        &read(&[centred]),
        &["1: Beans / Home > 2028 = 1001", "1: Peas / Abroad > 2029 = 9"],
    );
    let repeated = rows(700, "|Straw||Bare\n|Mean|SD|Mean|SD\nBeans|1.5|0.2|1.1|0.3\nPeas|5|6|7|8");
    assert_cells(&read(&[repeated]), &["1: Beans / Straw > SD = 0.2", "1: Peas / Bare > Mean = 7"]);
}

#[test]
fn wrapped_labels_and_the_cells_of_papers_stay_whole() {
    let table = "|Straw|Bare\nPlots with weeds at the end of\nthe season|12 \\(40%\\)|21 \\(70%\\)\n\
        Yield .............|4.1 \\261 0.3|3.2 \\261 0.4\nSlope|0.52|0.31\n|\\(0.04\\)|\\(0.06\\)";
    assert_cells(
        &read(&[rows(700, table)]),
        &[
            "1: Plots with weeds at the end of the season / Bare = 21 (70%)",
            "1: Yield / Straw = 4.1 ± 0.3",
            "1: Slope / Bare = 0.31 (0.06)",
        ],
    );
}

#[test]
fn cells_that_are_centred_vertically_make_one_row() {
    let page = rows(700, "|Straw|Bare")
        + &rows(684, "Mean|4.1 \\(n =\nYield|15\\)")
        + &rows(677, "||3.2")
        + &rows(650, "Weeds|7|9");
    let expected = [
        "1: Mean Yield / Straw = 4.1 (n = 15)",
        "1: Mean Yield / Bare = 3.2",
        "1: Weeds / Bare = 9",
    ];
    assert_cells(&read(&[page]), &expected);
}

#[test]
fn a_table_of_words_has_headers_too() {
    let table =
        "*Trial|Design|Country\nHolm|Parallel|Norway\nNess|Cluster|Faroe\n|randomised|Islands";
    assert_cells(
        &read(&[rows(700, table)]),
        &["1: Holm / Country = Norway", "1: Ness / Design = Cluster randomised"],
    );
}

#[test]
fn line_numbers_go_from_either_margin() {
    for (x, every, first) in [(40, 1, 1), (54, 1, 107), (400, 1, 31), (40, 5, 1)] {
        let line = |(at, line): (u32, &&str)| {
            let number = (first + at) % every == 0;
            text(77, 700 - at * 24, line)
                + &text(
                    x,
                    700 - at * 24,
                    &if number { (first + at).to_string() } else { String::new() },
                )
        };
        let document = read(&[(0..18).zip(PROSE.iter().cycle()).map(line).collect()]);
        assert_eq!(document.text, vec![PROSE.join(" "); 3].join("\n\n"), "at {x}");
    }
}

#[test]
fn the_numbers_of_a_tables_rows_stay() {
    let table = rows(700, "Week|Straw|Bare\n1|4.1|3.0\n2|4.4|3.1\n3|4.9|3.3\n4|5.2|3.2");
    assert_cells(&read(&[table]), &["1: 3 / Straw = 4.9"]);
}

#[test]
fn raised_and_lowered_text_stays_apart_from_numbers() {
    let line = "BT /R 10 Tf 72 700 Td (We grew 4,200) Tj /R 6 Tf 4 Ts (12) Tj /R 10 Tf 0 Ts \
        ( beans and 2 \\327 10) Tj /R 6 Tf 4 Ts (6) Tj /R 10 Tf 0 Ts ( cells in CO) Tj \
        /R 6 Tf -2 Ts (2) Tj /R 10 Tf 0 Ts ( on the 3) Tj /R 6 Tf 4 Ts (rd) Tj /R 10 Tf 0 Ts (.) Tj ET";
    assert_eq!(
        read(&[line.into()]).text,
        "We grew 4,200¹² beans and 2 × 10⁶ cells in CO2 on the 3rd."
    );
    // A browser draws them after the rest of the line.
    let late =
        text(72, 700, "4,200") + &text(107, 700, "beans grew.") + &styled("R 6", 97, 704, "12");
    assert_eq!(read(&[late]).text, "4,200¹² beans grew.");
}

#[test]
fn the_symbol_font_is_mapped() {
    for font in ["S", "W"] {
        let line = format!(
            "BT /R 10 Tf 72 700 Td (Keep 50 ) Tj /{font} 10 Tf (m) Tj /R 10 Tf (g at ) Tj \
            /{font} 10 Tf (-) Tj /R 10 Tf (70 ) Tj /{font} 10 Tf (\\260) Tj /R 10 Tf (C.) Tj ET"
        );
        assert_eq!(read(&[line]).text.replace('μ', "µ"), "Keep 50 µg at −70 °C.", "{font}");
    }
}

#[test]
fn struck_out_text_is_dropped_and_underlined_text_is_not() {
    // "900" stands from 126.5 to 143.2.
    let line = text(72, 700, "The price is 900450 crowns.");
    let annotation =
        "/Annots[<</Subtype/StrikeOut/QuadPoints[126.5 709 143 709 126.5 698 143 698]>>]";
    for (mark, page, price) in [
        ("126.5 703 m 143 703 l S", "", "450"),
        ("126.5 702.6 16.5 0.6 re f", "", "450"),
        ("", annotation, "450"),
        ("126.5 698.5 m 143 698.5 l S", "", "900450"),
        ("20 703 m 590 703 l S", "", "900450"),
    ] {
        assert_eq!(
            read_with(&[line.clone() + mark], page).text,
            format!("The price is {price} crowns.")
        );
    }
}

#[test]
fn headings_take_their_levels_from_their_type() {
    let headings = [
        ("B 14", "Methods"),
        ("B 10", "Plots"),
        ("I 10", "Soil"),
        ("B 10", "Weighing"),
        ("B 14", "Results"),
    ];
    let section = |(at, (font, heading)): (u32, (&str, &str))| {
        styled(font, 72, 640 - at * 50, heading)
            + &text(72, 622 - at * 50, &format!("This is all that part {at} says."))
    };
    let page = styled("B 20", 72, 700, "Straw and beans")
        + &String::from_iter((0..).zip(headings).map(section));
    let document = read(&[page]);
    let path = |part: &str| {
        document.structure.section_at(document.text.find(part).unwrap()).unwrap().path.join(" > ")
    };
    assert_eq!(
        ["part 2", "part 3", "part 4"].map(path),
        ["Methods > Plots > Soil", "Methods > Weighing", "Results"]
    );
}

#[test]
fn an_item_in_bold_type_opens_a_section_and_running_heads_go() {
    let page = |number: u32, item: &str, title: &str, body: &str| {
        text(72, 760, "Invented Farms annual report")
            + &styled("B 10", 72, 700, item)
            + &styled("B 10", 150, 700, title)
            + &text(72, 686, body)
            + &text(300, 600 - number * 40, &number.to_string())
    };
    let document = read(&[
        page(1, "Item 1.", "Business", "We grow beans."),
        page(2, "Item 1A.", "Risk Factors", "Frost may kill them."),
    ]);
    assert_eq!(
        document.text,
        "Item 1. Business\n\nWe grow beans.\n\nItem 1A. Risk Factors\n\nFrost may kill them."
    );
    assert_eq!(
        document.structure.section_at(document.text.len() - 1).unwrap().role,
        SectionRole::RiskFactors
    );
}

#[test]
fn only_a_printed_date_is_the_date_of_publication() {
    assert_eq!(read(&[text(72, 700, PROSE[5])]).meta.published, None);
    let dated = read(&[text(72, 730, "4 March 2030") + &text(72, 700, PROSE[5])]);
    assert_eq!(dated.meta.published.as_deref(), Some("2030-03-04"));
}

#[test]
fn text_is_read_once_from_forms_strings_and_overprinting() {
    let page = text(
        72,
        700,
        r"Beans \(dry\) cost \061\
5.",
    ) + "BT /R 10 Tf 72 660 Td [<5065> 20 (as) -400 (too.)] TJ ET BI /W 1 /H 1 /BPC 8 /CS /G ID ( EI /X Do "
        + &text(72, 500, "Drawn twice.")
        + "1 0 0 1 0.3 0 cm "
        + &text(72, 500, "Drawn twice.")
        + &text(900, 400, "Off the page.");
    assert_eq!(
        read(&[page]).text,
        "Beans (dry) cost 15.\n\nPeas too.\n\nDrawn in a form.\n\nDrawn twice."
    );
}

#[test]
fn a_long_file_keeps_its_pages_in_order() {
    let sentence = |number: u32| format!("Plot {} was sown.", number * number);
    let pages =
        Vec::from_iter((1..=41).map(|number| text(72, 700, &sentence(number)) + &" ".repeat(4000)));
    let document = read(&pages);
    for number in 1..=41 {
        assert_eq!(
            document.place(document.text.find(&sentence(number)).unwrap()).page,
            Some(number)
        );
    }
}
