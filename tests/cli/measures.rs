//! Looking up a company's figure, and a user's own measures. Every company and figure is invented.

use crate::common::*;

/// Each row is `label|this year|the year before`.
fn table(title: &str, span: &str, year: u16, rows: &[&str]) -> String {
    let rows =
        String::from_iter(rows.iter().map(|it| format!("<tr><td>{}", it.replace('|', "<td>"))));
    format!(
        "<h2>{title}</h2><p>(In millions, except per share data)</p><table>
        <tr><td><td>{span}February 1, {}<td>{span}February 2, {year}{rows}</table>",
        year + 1
    )
}

/// Its year ends in February, and is named for the year before.
fn annual_report(year: u16, body: &str) -> String {
    format!(
        "<html><body><p>UNITED STATES SECURITIES AND EXCHANGE COMMISSION</p><p>Washington, D.C.</p>
        <p>FORM 10-K</p><p>For the fiscal year ended February 1, {}</p><p>Norvik, Inc.</p>
        <p>(Exact name of registrant as specified in its charter)</p>
        <p>This invented report is for fiscal {year}.</p>{body}</body></html>",
        year + 1
    )
}

fn filings() -> Scratch {
    const YEAR: &str = "Year ended ";
    let income = [
        "Net sales|$900|$780",
        "Cost of sales|(700)|(500)",
        "Operating income (loss)|(40)|120",
        "Income (loss) before income taxes|(50)|100",
        "Income tax (expense) benefit|10|(25)",
        "Net income (loss)|(40)|75",
        "Less: attributable to noncontrolling interests|(2)|(5)",
        "Net income (loss) attributable to Norvik|$(42)|$70",
        "Diluted earnings (loss) per share|$(0.42)|$0.71",
    ];
    let flows = [
        "Inventories|(14)|(9)",
        "Net cash provided by operating activities|130|150",
        "Purchases of property and equipment|(55)|(45)",
    ];
    let body = [
        "<p>As of February 1, 2031, we had approximately 4,100 employees, of which 900 were in Chile.</p>".into(),
        table("Marine results", YEAR, 2030, &["Net sales|$610|$500", "Operating income|33|90"]),
        table("Store statistics", YEAR, 2030, &["Average ticket|$61.25|$58.40", "Freight costs|$31|$27"]),
        table("Consolidated Statements of Operations", YEAR, 2030, &income),
        table("Consolidated Balance Sheets", "", 2030, &["Inventories|$88|$74", "Total assets|$1,300|$1,250"]),
        table("Consolidated Statements of Cash Flows", YEAR, 2030, &flows),
        table("Sales by country", YEAR, 2030, &["United States|$650|$580", "Chile|250|200", "Total|$900|$780"]),
        table("Equity method investees", YEAR, 2030, &["Goodwill|$17|$16", "Research and development|8|7"]),
    ];
    let earlier = ["Net sales|$795|$700", "Operating income|125|110", "Net income|72|64"];
    let earlier = table("Consolidated Statements of Operations", YEAR, 2029, &earlier);
    let scratch = Scratch::new();
    scratch.write("corpus/2030.html", annual_report(2030, &body.concat()));
    scratch.write("corpus/2029.html", annual_report(2029, &earlier));
    scratch
}

#[track_caller]
fn assert_values(scratch: &Scratch, settings: &[&str], cases: &[(&str, Option<f64>)]) {
    let value = |question| scratch.ask(question, settings).json()["answer"]["value"].as_f64();
    assert_eq!(Vec::from_iter(cases.iter().map(|it| (it.0, value(it.0)))), cases);
}

#[test]
fn a_figure_is_the_whole_companys_with_its_own_sign_scale_and_year() {
    let cases = [
        ("Norvik revenue", Some(900e6)),
        ("Norvik revenue in fiscal 2028", Some(700e6)),
        ("Norvik net income FY2030", Some(-42e6)),
        ("Norvik income tax expense FY2030", Some(-10e6)),
        ("Norvik income tax expense FY2029", Some(25e6)),
        ("Norvik COGS FY2030", Some(700e6)),
        ("Norvik EPS FY2030", Some(-0.42)),
        ("Norvik inventory FY2030", Some(88e6)),
        ("Norvik capex FY2030", Some(55e6)),
        ("How many employees does Norvik have?", Some(4100.0)),
        ("Norvik average ticket FY2030", Some(61.25)),
        ("Norvik Chile revenue FY2030", Some(250e6)),
    ];
    assert_values(&filings(), &[], &cases);
}

#[test]
fn a_near_miss_is_no_answer() {
    let questions = [
        "Norvik revenue FY2031",
        "Norvik Peru revenue FY2030",
        "Norvik R&D FY2030",
        "Norvik goodwill FY2030",
    ];
    assert_values(&filings(), &[], &questions.map(|it| (it, None)));
}

#[test]
fn a_restatement_wins_and_the_earlier_figure_is_noted() {
    let result = filings().ask("What was Norvik's revenue in fiscal 2029?", &[]).exits(0).json();
    assert_eq!(result["answer"]["value"], 780e6);
    assert_has(text(&result["report"]), "795");
}

#[test]
fn a_users_table_is_read_whichever_way_it_goes() {
    for table in [
        "company,year,revenue_usd_m\nOstrel,2030,800\nOstrel,2031,950\nPavo,2031,70\n",
        "Company,Metric,FY2030,FY2031,2032E\nPavo,Revenue ($m),60,70,80\nOstrel,Revenue ($m),800,950,990\n",
        "Year,Company,Measure,Value,Unit\n2031,Pavo,Sales,70,USD m\n2031,Ostrel,Capex,40,USD m\n2031,Ostrel,Sales,950,USD m\n",
    ] {
        let scratch = Scratch::new();
        scratch.write("corpus/invented.csv", table);
        assert_values(&scratch, &[], &[("What was Ostrel's revenue?", Some(950e6))]);
    }
}

const OWN: &str = r#"
[revenue]
synonyms = ["takings"]

[haulage]
labels = ["freight costs"]

[cash_after_haulage]
formula = "operating_cash_flow - haulage"
"#;

#[test]
fn a_users_measures_are_kept_with_the_run() {
    let scratch = filings();
    scratch.write("own.toml", OWN);
    let cases = [("Norvik takings", Some(900e6)), ("Norvik cash after haulage", Some(99e6))];
    assert_values(&scratch, &["figures.measures=own.toml"], &cases);
    std::fs::remove_file(scratch.path("own.toml")).unwrap();
    let result =
        scratch.inquest(&["ask", "What was Norvik's haulage in FY2029?", "--json"]).exits(0).json();
    assert_eq!(result["answer"]["value"], 27e6);
}

#[test]
fn a_fault_in_a_users_measures_is_named() {
    let scratch = filings();
    for (file, cause) in [
        ("[a]\nlabels = [", "line 2"),
        ("[a]\nlabel = [\"x\"]", "unknown field `label`"),
        ("[a]\nname = \"x\"", "[a]: give it `labels`"),
        ("[a]\nformula = \"revenue / staff\"", "there is no measure `staff`"),
        ("[a]\nformula = \"revenue +\"", "is not arithmetic"),
        ("[revenue]\nformula = \"gross_profit + cost_of_revenue\"", "rests on itself"),
    ] {
        scratch.write("own.toml", file);
        let ran = scratch.ask("Norvik revenue", &["figures.measures=own.toml"]).exits(2);
        assert_has(&ran.err, cause);
        assert_has(&ran.err, "own.toml");
    }
}

#[test]
fn a_note_s_list_of_amounts_follows_its_years() {
    let notes = "<h1>Notes to Consolidated Financial Statements</h1><h2>Note 1. Policies</h2>
        <p>Advertising costs included in selling expenses were $7 million and $6 million for the years
        ended February 1, 2031 and February 2, 2030, respectively.</p><h2>Note 2. Segments</h2>
        <p>Advertising costs were $3 million and $2 million in fiscal 2029 and fiscal 2028, respectively.</p>";
    let scratch = Scratch::new();
    scratch.write("corpus/2030.html", annual_report(2030, notes));
    for (asked, value) in [
        ("advertising costs in fiscal 2030", Some(7e6)),
        ("advertising costs in fiscal 2029", Some(6e6)),
        ("advertising costs in fiscal 2028", None),
    ] {
        let question = format!("What were Norvik's {asked}?");
        let result = scratch.ask(&question, &[]).json();
        assert_eq!(result["answer"]["value"].as_f64(), value, "{asked}");
    }
}
