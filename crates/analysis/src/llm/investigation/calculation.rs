//! Turns a model's formula over cited figures into a calculation with its working.

use super::figures;
use super::reply::Asked;
use super::shared_evidence::SharedEvidence;
use crate::companies::formula::written;
use crate::companies::measures::Measures;
use crate::llm::exhibits::{self, clipped, sanitized};
use inquest_common::regex;
use inquest_core::arithmetic::{self, POINTS};
use inquest_core::record::*;
use inquest_document::words;
use std::collections::BTreeSet;

const NAME_BYTES: usize = 40;
const FORMULA_BYTES: usize = 600;
/// What a label may say of a result, besides the words of the question and of the inputs.
const ARITHMETIC: &str = "difference gap change growth compound annual rate ratio share percentage \
    percent points sum total combined average mean minus less plus per fiscal year quarter";

impl SharedEvidence {
    pub(super) fn calculate(&mut self, asked: &Asked) {
        let name = clipped(&asked.target, NAME_BYTES).to_lowercase();
        let calculation = match self.calculation(&name, &asked.text) {
            Ok(calculation) => calculation,
            Err(why) => {
                self.calculations.remove(&name);
                return self.note(ActionKind::Calculate, &asked.text, Err(why));
            }
        };
        let mut done = self.actions.iter().filter_map(|it| it.calculation.as_deref());
        if !done.any(|it| it.working == calculation.working && it.inputs == calculation.inputs) {
            let action =
                self.action_of(ActionKind::Calculate, &asked.text, calculation.statement());
            self.actions
                .push(Action { calculation: Some(Box::new(calculation.clone())), ..action });
        }
        self.calculations.insert(name, calculation);
    }

    /// The text is "label = formula", in which `[1,234 p2]` cites a figure and `[k1]` a result.
    fn calculation(&self, name: &str, text: &str) -> Result<Computation, String> {
        let (label, formula) = text.split_once('=').unwrap_or(("", text));
        let formula = clipped(formula, FORMULA_BYTES).replace('#', "?");
        let formula = formula.replace('×', "*").replace('÷', "/").replace(['−', '–'], "-");
        let years = figures::years(label);
        let (mut operands, mut inputs, mut scales) = (Vec::new(), Vec::new(), Vec::new());
        let (mut bare, mut end) = (String::new(), 0);
        for found in regex!(r"\[[^\[\]]*\]|[A-Za-z]\w*").find_iter(&formula) {
            let cited = found.as_str().trim_matches(['[', ']', ' ']);
            let (operand, behind) = match self.calculations.get(&cited.to_lowercase()) {
                Some(earlier) => (earlier.result.clone(), earlier.inputs.clone()),
                None if !found.as_str().starts_with('[') => continue,
                None => {
                    let (words, id) = cited.rsplit_once([' ', '@']).unwrap_or((cited, ""));
                    let entry = self.place(id).map(|at| &self.entries[at]);
                    let entry =
                        entry.ok_or(format!("[{cited}] names no passage or calculation"))?;
                    let located = figures::locate(entry, words, &years)
                        .ok_or(format!("{id} does not hold the figure {words}"))?;
                    scales.push((located.operand.unit.clone(), located.scale));
                    let (label, text) = (Some(located.label), located.operand.text.clone());
                    (located.operand, vec![CitedItem { label, text, cites: vec![located.cite] }])
                }
            };
            bare += &format!("{}#{} ", &formula[end..found.start()], operands.len());
            end = found.end();
            operands.push(operand);
            for input in behind {
                if !inputs.contains(&input) {
                    inputs.push(input);
                }
            }
        }
        bare += &formula[end..];
        let (value, unit) = arithmetic::evaluate(&bare, &operands)?;
        let scale = scales.iter().filter(|it| it.0 == unit).map(|it| it.1).reduce(f64::min);
        let result = Operand { text: shown(value, &unit, scale), value, unit };
        Ok(Computation {
            name: name.into(),
            label: sanitized(label)
                .filter(|it| self.bears_out(it, &inputs))
                .map(|it| words::capital(&it)),
            working: format!("{} = {}", working(&bare, &operands), result.text),
            formula: bare,
            operands,
            result,
            inputs,
        })
    }

    /// A label's names must be those of its inputs, and its years those of their columns.
    fn bears_out(&self, label: &str, inputs: &[CitedItem]) -> bool {
        let (mut dates, mut known) = (BTreeSet::new(), words::term_set(ARITHMETIC));
        for (input, cite) in
            inputs.iter().flat_map(|it| it.cites.iter().map(move |cite| (it, cite)))
        {
            let own = input.label.as_deref().unwrap_or_default();
            known.extend(words::terms(own));
            dates.extend(figures::years(own));
            let source = self.passages().find(|it| it.reading.source == cite.reading.source);
            let Some(document) = source.map(|it| &it.document) else { continue };
            let span = cite.quote.span;
            known.extend(words::terms(&exhibits::context(document, span)));
            known.extend(words::terms(span.of(&document.text)));
            if document.structure.row_at(span.start).is_none() {
                dates.extend(figures::years(span.of(&document.text)));
            }
        }
        let asked = self.subs.iter().flat_map(|sub| sub.topic.ask.split_whitespace());
        let common = asked.filter(|it| !it.contains(|c: char| c.is_uppercase() || c.is_numeric()));
        known.extend(common.flat_map(words::terms));
        let measures = Measures::of(&self.policy);
        known.extend(measures.all().iter().flat_map(|it| it.names()).flat_map(words::terms));
        words::content_terms(label).iter().all(|it| known.contains(it))
            && figures::years(label).iter().all(|it| dates.contains(it))
    }
}

fn shown(value: f64, unit: &str, scale: Option<f64>) -> String {
    let decimals = if value.abs() < 0.1 { 4 } else { 2 };
    match unit {
        _ if arithmetic::is_ratio(unit) => written(value, "", 1.0, Some(decimals)),
        "%" | POINTS | "days" => written(value, unit, 1.0, Some(decimals)),
        _ => {
            let natural = [1e9, 1e6].into_iter().find(|it| value.abs() >= *it);
            let scale = scale.filter(|it| value.abs() >= *it).or(natural).unwrap_or(1.0);
            let is_part = scale == 1.0 && value.fract() != 0.0;
            written(value, unit, scale, is_part.then_some(decimals))
        }
    }
}

/// The formula with each operand written out.
fn working(formula: &str, operands: &[Operand]) -> String {
    let symbol = |symbol: &str| match symbol {
        "*" => " × ".into(),
        "/" => " ÷ ".into(),
        "-" => " − ".into(),
        "+" => " + ".into(),
        _ => {
            let at = symbol.strip_prefix('#').and_then(|it| it.parse::<usize>().ok());
            at.and_then(|at| operands.get(at)).map_or(symbol.into(), |it| it.text.clone())
        }
    };
    regex!(r"#[0-9]+|\S")
        .find_iter(formula)
        .map(|it| symbol(it.as_str()))
        .collect::<Vec<String>>()
        .concat()
}
