//! Schemas in the small part of JSON Schema that every server takes.

use schemars::generate::SchemaSettings;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

/// For a type made of structs, lists, strings, booleans and unit enums.
pub fn schema_of<T: schemars::JsonSchema>() -> Value {
    // As written, a field with a default is required too, so `required` has the fields' order.
    let settings = SchemaSettings::default().for_serialize().with(|it| it.inline_subschemas = true);
    plain(settings.into_generator().into_root_schema_for::<T>().as_value())
}

fn plain(schema: &Value) -> Value {
    let variants = variants(schema);
    match schema["type"].as_str() {
        _ if !variants.is_empty() => json!({ "type": "string", "enum": variants }),
        Some("object") => {
            let properties = properties(schema);
            let required: Vec<_> = properties.iter().map(|(name, _)| name).collect();
            let properties: Map<_, _> =
                properties.iter().map(|(name, inner)| (name.to_string(), plain(inner))).collect();
            json!({
                "type": "object",
                "properties": properties,
                "required": required,
                "additionalProperties": false,
            })
        }
        Some("array") => json!({ "type": "array", "items": plain(&schema["items"]) }),
        _ => json!({ "type": schema["type"] }),
    }
}

/// An enum's names. schemars splits one whose variants have comments into a `oneOf`.
pub fn variants(schema: &Value) -> Vec<&str> {
    let list = |name: &str| schema[name].as_array().into_iter().flatten();
    let own = list("enum").chain([&schema["const"]]).filter_map(Value::as_str);
    own.chain(list("oneOf").flat_map(variants)).collect()
}

/// An object's properties and their schemas, in the order of `required`.
pub fn properties(schema: &Value) -> Vec<(&str, &Value)> {
    let all = schema["properties"].as_object().into_iter().flatten();
    let mut all: Vec<_> = all.map(|(name, inner)| (name.as_str(), inner)).collect();
    let place = |name: &str| schema["required"].as_array()?.iter().position(|it| it == name);
    all.sort_by_key(|(name, _)| place(name).unwrap_or(usize::MAX));
    all
}

/// JSON in which each schema lists its properties as they were declared, where a `Value` would
/// sort them. A model writes in the schema's order, and a reason must precede its verdict.
pub struct Ordered<'a>(pub &'a Value);

struct Properties<'a>(&'a Value);

impl Serialize for Ordered<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;
        let Value::Object(fields) = self.0 else { return self.0.serialize(serializer) };
        let mut map = serializer.serialize_map(Some(fields.len()))?;
        for (name, value) in fields {
            match name.as_str() {
                "properties" => map.serialize_entry(name, &Properties(self.0))?,
                _ => map.serialize_entry(name, &Ordered(value))?,
            }
        }
        map.end()
    }
}

impl Serialize for Properties<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(properties(self.0).into_iter().map(|(name, it)| (name, Ordered(it))))
    }
}

impl std::fmt::Display for Ordered<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&serde_json::to_string(self).map_err(|_| std::fmt::Error)?)
    }
}
