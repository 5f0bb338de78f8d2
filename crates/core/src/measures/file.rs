//! Reads the built-in measures, lays a user's over them, and checks the result.

use super::measure::FUNCTIONS;
use super::{Label, Measure};
use inquest_common::error::{Error, Result};
use inquest_common::regex;
use toml::{Table, Value};

const BUILT_IN: &str = include_str!("../../policies/knowledge/measures.toml");
/// A formula may rest on this many others, counted each time that they are used.
const MAX_STEPS: usize = 200;

/// The user's measures come last.
pub fn read(own: &str, name: &str) -> Result<Vec<Measure>> {
    let fault = |what: String| {
        let cause = format!("the measures in {name} cannot be used: {what}");
        Error::new(cause, "Fix the file; docs/companies.md has an example.")
    };
    let parse = |text: &str| {
        toml::from_str::<Table>(text).map_err(|error| {
            let before = error.span().and_then(|it| text.get(..it.start)).unwrap_or_default();
            fault(format!("line {}: {}", before.matches('\n').count() + 1, error.message()))
        })
    };
    let mut tables = Vec::from_iter(parse(BUILT_IN)?);
    for (id, mut fields) in parse(own)? {
        if let Some(at) = tables.iter().position(|it| it.0 == id) {
            extend(&mut fields, tables.remove(at).1);
        }
        tables.push((id, fields));
    }
    let all = tables.into_iter().map(|(id, fields)| {
        measure(&id, fields).map_err(|what| fault(format!("[{id}]: {}", what.trim())))
    });
    let all = all.collect::<Result<Vec<_>>>()?;
    for measure in all.iter().rev() {
        check_inputs(measure, &all).map_err(|what| fault(format!("[{}]: {what}", measure.id)))?;
    }
    Ok(all)
}

/// The user's lists go before the built-in ones, and their other fields replace them.
fn extend(own: &mut Value, built_in: Value) {
    let (Value::Table(own), Value::Table(built_in)) = (own, built_in) else { return };
    for (key, value) in built_in {
        match (own.get_mut(&key), value) {
            (Some(Value::Array(first)), Value::Array(rest)) => first.extend(rest),
            (Some(_), _) => {}
            (None, value) => drop(own.insert(key, value)),
        }
    }
}

fn measure(id: &str, fields: Value) -> Result<Measure, String> {
    if !regex!("^[a-z][a-z0-9_]*$").is_match(id) || FUNCTIONS.contains(&id) {
        return Err("an id is lower-case letters, digits and `_`, and is no function's name".into());
    }
    let mut measure: Measure = fields.try_into().map_err(|it: toml::de::Error| it.to_string())?;
    measure.id = id.into();
    if measure.name.trim().is_empty() {
        measure.name = id.replace('_', " ");
    }
    if !measure.is_reported() && measure.formula.is_none() {
        return Err("give it `labels`, `us_gaap`, `ifrs` or a `formula`".into());
    }
    if measure.formula.as_deref().is_some_and(|it| !is_well_formed(it)) {
        return Err("its formula is not arithmetic such as `net_income / average(equity)`".into());
    }
    let symbols = regex!(r"[\w.]+|\S").find_iter(measure.formula.as_deref().unwrap_or_default());
    if symbols.count() > Measure::MAX_SYMBOLS {
        return Err("its formula is too long; make a part of it a measure of its own".into());
    }
    measure.patterns = measure.labels.iter().map(|it| Label::new(it)).collect();
    Ok(measure)
}

fn is_well_formed(formula: &str) -> bool {
    let tokens = regex!(r"[A-Za-z_][A-Za-z0-9_]*(?: *\()?|[0-9]+(?:\.[0-9]+)?|\S");
    let (mut wants_value, mut depth) = (true, 0);
    for token in tokens.find_iter(formula).map(|it| it.as_str()) {
        let opens = token.strip_suffix('(').map(str::trim_end);
        match (wants_value, token) {
            (true, _) if opens.is_some_and(|it| it.is_empty() || FUNCTIONS.contains(&it)) => {
                depth += 1;
            }
            (true, _)
                if opens.is_none() && token.starts_with(|c: char| c.is_ascii_alphanumeric()) =>
            {
                wants_value = false;
            }
            (false, ")") if depth > 0 => depth -= 1,
            (false, "+" | "-" | "*" | "/") => wants_value = true,
            _ => return false,
        }
    }
    !wants_value && depth == 0
}

fn check_inputs(measure: &Measure, all: &[Measure]) -> Result<(), String> {
    let mut waiting = Vec::from_iter(measure.inputs());
    for _ in 0..MAX_STEPS {
        let Some(id) = waiting.pop() else { return Ok(()) };
        if id == measure.id {
            return Err("its formula rests on itself".into());
        }
        let input = all.iter().find(|it| it.id == id);
        waiting.extend(input.ok_or_else(|| format!("there is no measure `{id}`"))?.inputs());
    }
    Err("its formula goes round in a circle, or rests on too many others".into())
}
