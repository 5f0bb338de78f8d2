//! Targets: a language model's formulas, and a user's measures with theirs.

use inquest_analysis::companies::formula::Expression;
use inquest_core::arithmetic::evaluate;
use inquest_core::measures::Measures;
use inquest_core::record::Operand;
use inquest_fuzz::run_on_text;

#[test]
fn formulas() {
    let operands = [(800.0, "USD"), (640.0, "USD"), (0.0, "USD"), (12.5, "%"), (-3.0, "")];
    let operands =
        operands.map(|(value, unit)| Operand { value, unit: unit.into(), text: "".into() });
    let measures = Measures::built_in();
    run_on_text("formulas", &[], |text| {
        for line in text.lines() {
            if let Ok((value, _)) = evaluate(line, &operands) {
                assert!(value.is_finite() && line.contains('#'), "{line} gives {value}");
            }
            Expression::parse(line).inspect(|it| assert_ne!(it.text(&measures), ""));
        }
    });
}

#[test]
fn measures() {
    run_on_text("measures", &[], |file| {
        let Ok(measures) = Measures::with(file, "mine.toml") else { return };
        for formula in measures.all().iter().filter_map(|it| it.formula.as_ref()) {
            let terms = Expression::parse(formula).map(|it| it.terms().len());
            assert!(terms.is_some(), "`{formula}` is accepted, and cannot be worked out");
        }
        measures.find("What was the berth margin, and revenue per berth?");
    });
}
