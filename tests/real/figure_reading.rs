//! Figures as they are read from real earnings calls.

use crate::common::*;
use crate::data;
use serde_json::Value;

const WITH_LEASES: &str = "capital expenditure including finance leases";
const CASH_PAID: &str = "cash paid for property and equipment";

#[test]
#[ignore = "needs the collections"]
fn twenty_quarters_of_capital_expenditure_are_read_with_cash_paid_apart() {
    let scratch = Scratch::new();
    let question = "How has Microsoft's capital expenditure changed since fiscal 2020, and why?";
    let calls = data("earnings-calls");
    scratch
        .inquest(&["run", question, "--corpus", &calls, "--policy", "market", "--mind", "lexical"]);
    let sql = "SELECT json_group_array(json(value)) FROM events, json_each(body, '$.figures')
               WHERE kind = 'fact_check' AND type = 'object'";
    let figures: Value = serde_json::from_str(&scratch.column::<String>(sql)[0]).unwrap();
    let level = |measure: &str, year: u16, quarter: u8| {
        let period = serde_json::json!({"year": year, "quarter": quarter, "fiscal": true});
        let mut found = list(&figures).iter().filter(|it| {
            it["measure"] == measure
                && it["period"] == period
                && it["change"].is_null()
                && it["forecast"].is_null()
        });
        let figure = found.next().unwrap_or_else(|| panic!("no {measure} for {period}"));
        assert!(found.all(|other| other["low"] == figure["low"]), "{measure} for {period}");
        assert_eq!(
            [&figure["company"], &figure["metric"], &figure["unit"]],
            ["Microsoft", "spending", "USD"]
        );
        assert_eq!(figure["company_reported"], true);
        figure["low"].as_f64().unwrap()
    };
    for (year, total) in (2020..).zip([19.0e9, 24.2e9, 29.2e9, 31.9e9, 55.7e9]) {
        let quarters = [1, 2, 3, 4].map(|quarter| level(WITH_LEASES, year, quarter));
        assert!((quarters.iter().sum::<f64>() - total).abs() < 1.0, "FY{year}: {quarters:?}");
    }
    assert_eq!([level(CASH_PAID, 2022, 1), level(CASH_PAID, 2024, 4)], [5.8e9, 13.9e9]);
}
