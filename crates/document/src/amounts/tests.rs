use super::{Amount, find, parse, scale_note};

fn shown(it: &Amount) -> String {
    format!("{} {}", it.value(), it.currency.or(it.unit).unwrap_or_default()).trim().into()
}

#[test]
fn a_cell_gives_its_sign_scale_and_unit() {
    for (cell, wanted) in [
        ("$(1,234)", "-1234 USD"),
        (" $  ( 1,234 ) ", "-1234 USD"),
        ("($1,234.5)", "-1234.5 USD"),
        ("$(1.2 million)", "-1200000 USD"),
        ("−€4.5m", "-4500000 EUR"),
        ("US$4.1bn", "4100000000 USD"),
        ("46.2%", "46.2 %"),
        ("(4.2)%", "-4.2 %"),
        ("(4.2 %)", "-4.2 %"),
        ("+30 bps", "30 bps"),
        ("1.250,50 €", "1250.5 EUR"),
        ("1\u{a0}250,5", "1250.5"),
        ("CHF 1'250", "1250 CHF"),
        ("₹1,23,456", "123456 INR"),
        ("1.234.567", "1234567"),
        ("0,125", "0.125"),
        (".05", "0.05"),
        ("12M", "12000000"),
        ("12m", "12 m"),
        ("8 weeks", "8 week"),
        ("twenty-five percent", "25 %"),
    ] {
        assert_eq!(parse(cell).as_ref().map(shown).as_deref(), Some(wanted), "{cell}");
    }
    for cell in ["", "—", "n/a", "$", "3-4", "1.2.3", "4th", "12 stores", "(12", "2024-03-01"] {
        assert_eq!(parse(cell), None, "{cell}");
    }
}

#[test]
fn prose_keeps_asides_ranges_and_names_apart_from_signs() {
    let text = "IL-6 in v1.2.3 fell -3% (12%), CI 0.5,0.7, by 3-4 mg; 2023 $ 45 and 5m euros.";
    assert_eq!(
        Vec::from_iter(find(text).iter().map(shown)),
        ["-3 %", "12 %", "0.5", "0.7", "3", "4 mg", "2023", "45 USD", "5000000 EUR"]
    );
}

#[test]
fn a_note_gives_its_scale_and_currency() {
    for (text, wanted) in [
        ("(In millions, except per share amounts)", Some((1e6, None))),
        ("Dollars in thousands", Some((1e3, Some("USD")))),
        ("in billions of euros", Some((1e9, Some("EUR")))),
        ("($ in millions)", Some((1e6, Some("USD")))),
        ("in € million", Some((1e6, Some("EUR")))),
        ("Revenue, £m", Some((1e6, Some("GBP")))),
        ("HK$'000", Some((1e3, Some("HKD")))),
        ("Sales rose $5 million in March", None),
        ("Depth in m", None),
    ] {
        assert_eq!(scale_note(text).map(|it| (it.scale, it.currency)), wanted, "{text}");
    }
}
