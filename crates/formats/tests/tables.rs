//! Tables, read through HTML. Every table is invented.

use inquest_document::Document;

/// Rows are lines and cells are parted by `|`. `3*` before a cell spans columns, `^` makes it
/// bold, and each `>` indents it. Any other line is a paragraph, and an empty one ends a table.
fn read(page: &str) -> Document {
    let cell = |text: &str| {
        let (span, text) = text.split_once('*').filter(|it| it.0.len() == 1).unwrap_or(("1", text));
        let weight = if text.starts_with('^') { 700 } else { 400 };
        let words = text.trim_start_matches(['^', '>']);
        let indent = 9 * text[..text.len() - words.len()].matches('>').count();
        format!("<td colspan={span} style='font-weight:{weight};padding-left:{indent}pt'>{words}")
    };
    let lines = Vec::from_iter(page.lines().map(str::trim));
    let parts = lines.chunk_by(|a, b| a.contains('|') && b.contains('|')).map(|part| {
        let row = |row: &&str| format!("<tr>{}", String::from_iter(row.split('|').map(cell)));
        match part[0].contains('|') {
            true => format!("<table>{}</table>", String::from_iter(part.iter().map(row))),
            false => format!("<p>{}</p>", part[0]),
        }
    });
    let html = format!("<html><body>{}", String::from_iter(parts));
    inquest_formats::bytes(html.as_bytes(), "page").unwrap().documents.remove(0)
}

fn rows(page: &str) -> Vec<String> {
    let document = read(page);
    let rows = document.structure.tables.iter().flat_map(|table| &table.rows);
    rows.map(|row| row.span.of(&document.text).into()).collect()
}

/// For each row, its values as `amount unit end/months`.
fn values(page: &str) -> Vec<String> {
    let document = read(page);
    let rows = document.structure.tables.iter().flat_map(|table| &table.rows);
    let rows = rows.map(|row| {
        let values = row.cells.iter().filter_map(|cell| cell.value.as_ref()).map(|value| {
            let period = value.period.as_ref().map(|it| match it.months {
                Some(months) => format!("{}/{months}", it.end),
                None => it.end.clone(),
            });
            let parts = [Some(value.amount().to_string()), value.unit.clone(), period];
            Vec::from_iter(parts.into_iter().flatten()).join(" ")
        });
        Vec::from_iter(values).join("; ")
    });
    rows.collect()
}

#[test]
fn signs_in_cells_of_their_own_join_their_number_once() {
    let table = "|3*2031||3*2030
        Sales|$|(3,406|)||$|1,120|
        Margin|2*46.2|%||2*(44.1|)%";
    assert_eq!(
        rows(table),
        ["Sales — 2031: $(3,406); 2030: $1,120.", "Margin — 2031: 46.2%; 2030: (44.1)%."]
    );
    assert_eq!(values(table), ["-3406 USD 2031; 1120 USD 2030", "46.2 % 2031; -44.1 % 2030"]);
}

#[test]
fn a_header_of_any_depth_gives_each_column_its_period() {
    let table = "|4*Harbour division
        |2*Three Months Ended|2*Year Ended
        |2*June 30,|2*June 30,
        |2031|2030|2031|2030
        Trips|1|2|3|4";
    assert_eq!(values(table), ["1 2031-06-30/3; 2 2030-06-30/3; 3 2031-06-30/12; 4 2030-06-30/12"]);
    assert!(
        rows(table)[0].starts_with("Trips — Harbour division Three Months Ended June 30, 2031: 1;")
    );
}

#[test]
fn a_group_named_over_its_first_column_covers_the_rest() {
    assert_eq!(
        rows("|North||South|\n|Men|Women|Men|Women\nCrew|1|2|3|4"),
        ["Crew — North Men: 1; North Women: 2; South Men: 3; South Women: 4."]
    );
}

#[test]
fn the_scale_is_found_wherever_its_note_stands() {
    for page in [
        "Results\n(in thousands)\n|2031\nSales|$48",
        "Sales were as follows (dollars in thousands):\n|2031\nSales|$48",
        "(In thousands)|2031\nSales|$48",
        "$000|2031\nSales|$48",
        "|2031\n|(in thousands)\nSales|$48",
        "|2031\nGoods:|(in thousands)\nSales|$48",
        "|2031 ($ thousands)\nSales|$48",
        "|2031\n2*(in thousands)|\nSales|$48",
        "|2031\nSales (in thousands)|$48",
        "|2031\nSales|$48\nAmounts in thousands.|",
        "|2031\nSales|$48\nAmounts in thousands of dollars.",
        "Tabular amounts are in thousands.\nIt was a calm year for the whole fleet.\n|2031\nSales|$48",
    ] {
        assert_eq!(values(page), ["48000 USD 2031"], "{page}");
        assert_eq!(rows(page)[0].matches("thousand").count(), 1, "{page}");
    }
    assert_eq!(rows("€ million|2031\nSales|48"), ["Sales (EUR in millions) — 2031: 48."]);
}

#[test]
fn a_scale_does_not_reach_what_it_was_not_written_for() {
    assert_eq!(
        values("It is used in millions of homes, as follows:\n|2031\nPrice|$48"),
        ["48 USD 2031"]
    );
    let page = "(in millions)\n|2031\nSales|$48\nThe fares that we charge are set out below.\n|2031\nAdult|$4";
    assert_eq!(values(page), ["48000000 USD 2031", "4 USD 2031"]);
}

#[test]
fn a_note_over_one_column_is_for_that_column() {
    let table = "|Options|Price|Value\n|||(in millions)\nGranted|1,200|$3.50|$4";
    assert_eq!(values(table), ["1200 shares; 3.5 USD; 4000000 USD"]);
}

#[test]
fn a_year_among_amounts_is_no_amount() {
    assert_eq!(values("(in millions)|Matures|Owed\nBond|2040|$1,200"), ["1200000000 USD"]);
}

#[test]
fn shares_and_amounts_per_share_have_their_own_scales() {
    let table = "(In millions, except shares, which are in thousands, and per share data)
        |2031
        Net income|$90
        Dividends ($0.50 per share)|(20)
        Earnings per share:|
        >Diluted|$2.25
        Shares used in computing earnings per share:|
        >Diluted|40,000
        Tax rate|21%";
    assert_eq!(
        values(table),
        [
            "90000000 USD 2031",
            "-20000000 USD 2031",
            "2.25 USD 2031",
            "40000000 shares 2031",
            "21 % 2031"
        ]
    );
    let mixed = "(in millions, except share data)\n|Shares|Amount\nIssued|1,200|$3";
    assert_eq!(rows(mixed), ["Issued — Shares: 1,200; Amount: $3 million."]);
}

#[test]
fn a_percent_sign_carries_down_a_column_of_rates_only() {
    assert_eq!(
        values("|2031\nStatutory rate|21.0%\nCredits|(1.5)\nEffective rate|19.5%")[1],
        "-1.5 % 2031"
    );
    assert_eq!(values("|Drug\nWomen|45%\nAge|63\nSmokers|20%")[1], "63");
    assert_eq!(values("|n (%)|Dose (mg)\nWomen|45|5"), ["45; 5 mg"]);
}

#[test]
fn rows_carry_their_sections_and_indented_parents() {
    let table = "|2031
        ^Assets|
        Current assets:|
        >Cash|1
        >Total current assets|1
        Ships|2
        >Ferries|1
        >Tugs|1
        ^Liabilities|
        Loans|3";
    let labels = Vec::from_iter(
        rows(table).into_iter().map(|row| row.split(" — ").next().unwrap().to_string()),
    );
    let expected = [
        "Assets: Current assets: Cash",
        "Assets: Current assets: Total current assets",
        "Assets: Ships",
        "Assets: Ships: Ferries",
        "Assets: Ships: Tugs",
        "Liabilities: Loans",
    ];
    assert_eq!(labels, expected);
}

#[test]
fn in_accounts_an_indented_row_is_a_part_only_if_the_parts_add_up() {
    assert_eq!(rows("|2031\nRevenue|$9\n>Fuel|2\n>Wages|3")[1], "Fuel — 2031: 2.");
    assert_eq!(rows("|2031\nRevenue|$9\n>Cars|4\n>Freight|5")[1], "Revenue: Cars — 2031: 4.");
}

#[test]
fn a_rows_unit_does_not_reach_its_p_value() {
    assert_eq!(
        values("|Drug|Placebo|P value\nSmokers (%)|40.5|32.5|0.25"),
        ["40.5 %; 32.5 %; 0.25"]
    );
}

#[test]
fn a_row_with_missing_values_is_no_section() {
    let table = "Ship|Trips\nTern|4\nGull|\nSkua|5";
    assert_eq!(rows(table), ["Ship: Tern — Trips: 4.", "Ship: Skua — Trips: 5."]);
    assert!(read(table).text.contains("Gull"));
}

#[test]
fn a_row_of_values_is_never_taken_for_headers() {
    assert_eq!(rows("Beans|$|4\nPeas|5|%"), ["Beans — $4.", "Peas — 5%."]);
    assert_eq!(rows("Owner|Ada\nTown|Tarnvik"), ["Owner — Ada.", "Town — Tarnvik."]);
    assert_eq!(rows("|A|B\nDesign|open|blind\nSize|4|5")[0], "Design — A: open; B: blind.");
}

#[test]
fn new_headers_in_the_body_replace_the_old() {
    let table = "|2*2031\n|Cost|Value\nBonds|1|2\n|2*2030\nBonds|3|4";
    assert_eq!(rows(table)[1], "Bonds — 2030 Cost: 3; 2030 Value: 4.");
}

#[test]
fn a_table_that_runs_on_keeps_its_headers_and_scale() {
    let page = "(in millions)|2031|2030\nSales|$4|$3\nCosts|2|1\n\nTax|1|1\nProfit|1|1";
    assert_eq!(rows(page)[2], "Tax (in millions) — 2031: 1; 2030: 1.");
}

#[test]
fn balances_and_the_changes_between_them_have_their_own_periods() {
    let down = "|Total\nBalance at March 31, 2030|5\nProfit|2\nBalance at March 31, 2031|7";
    assert_eq!(values(down), ["5 2030-03-31", "2 2031-03-31/12", "7 2031-03-31"]);
    let across = "Year ended December 31,|2031\nBalance at beginning of year|5\nProfit|2";
    assert_eq!(values(across), ["5 2030-12-31", "2 2031-12-31/12"]);
}

#[test]
fn the_text_above_dates_a_table_only_if_it_reports_on_that_day() {
    assert_eq!(
        values("Loans as of May 31, 2031 were as follows:\n|Amount\nBank|5"),
        ["5 2031-05-31"]
    );
    assert_eq!(values("Loans signed on May 31, 2031 are as follows:\n|Amount\nBank|5"), ["5"]);
}

#[test]
fn marks_and_exponents_stay_out_of_a_value() {
    let table =
        "|Count\nCrew|4,200<sup>12</sup>\nCells|2 × 10<sup>6</sup>\nGerms|10<sup>6</sup>\nNone|–";
    assert_eq!(values(table), ["4200", "2000000", "", ""]);
}
