//! Holds a tree to the format. What does not fit is reported and removed, so that later stages can
//! trust the rest and go on to find more.

use std::collections::HashMap;

use super::keys::{FILE, Keys, Shape, VERSION};
use crate::diagnostic::{Errors, Place, quoted};
use crate::document::{Entry, Node, Value};
use crate::limits;

pub fn is_identifier(text: &str) -> bool {
    text.len() <= limits::NAME_BYTES
        && text.starts_with(|c: char| !c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn is_header_path(text: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(|c| c != '.')
            && part
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c))
    };
    text.len() <= limits::NAME_BYTES
        && (text.ends_with(".h") || text.ends_with(".hpp"))
        && text.split('/').all(is_part)
}

/// Whether anything of the file can be used.
pub fn validate(root: &mut Node, errors: &mut Errors) -> bool {
    if let Some(version) = root
        .count::<usize>("format")
        .filter(|&version| version != VERSION)
    {
        let message =
            format!("format {version} is not known to this roctap, which reads format {VERSION}");
        errors.add(root.place_of("format"), message, "use a newer roctap");
        return false;
    }
    fits(root, &Shape::Record(&FILE), errors);
    true
}

fn fits(node: &mut Node, shape: &Shape, errors: &mut Errors) -> bool {
    match shape {
        Shape::Count if node.number::<i32>().is_some_and(|count| count >= 0) => return true,
        Shape::Integer if node.number::<i128>().is_some() => return true,
        Shape::Flag if node.flag().is_some() => return true,
        _ => {}
    }
    match (shape, &mut node.value) {
        (Shape::List(item), Value::List(items)) => {
            items.retain_mut(|node| fits(node, item, errors));
            true
        }
        (Shape::Map(key, value), Value::Map(entries)) => {
            remove_duplicates(entries, errors);
            entries.retain_mut(|entry| {
                text_fits(&entry.key, key, &entry.place, errors)
                    & fits(&mut entry.node, value, errors)
            });
            true
        }
        // `key:` with nothing after it is how people write an empty list or map.
        (Shape::List(_) | Shape::Map(..), Value::Null) => true,
        (Shape::Record(keys), Value::Map(_) | Value::Null)
        | (Shape::TextOr(keys), Value::Map(_)) => record_fits(node, keys, errors),
        _ => {
            let found = match &node.value {
                Value::Scalar { text, .. } => return text_fits(text, shape, &node.place, errors),
                Value::Null => "nothing",
                Value::List(_) => "a list",
                Value::Map(_) => "a map",
            };
            errors.add(
                &node.place,
                format!("found {found}"),
                format!("write {}", describe(shape)),
            );
            false
        }
    }
}

fn text_fits(text: &str, shape: &Shape, place: &Place, errors: &mut Errors) -> bool {
    let problem = match shape {
        Shape::Text | Shape::TextOr(_) => return true,
        Shape::Name if is_identifier(text) => return true,
        Shape::HeaderPath if is_header_path(text) => return true,
        Shape::Choice(choices) if choices.contains(&text) => return true,
        Shape::Name => "is no identifier",
        _ => "does not fit here",
    };
    errors.add(
        place,
        format!("{} {problem}", quoted(text)),
        format!("write {}", describe(shape)),
    );
    false
}

fn record_fits(node: &mut Node, keys: &Keys, errors: &mut Errors) -> bool {
    for key in keys.required.iter().filter(|key| node.get(key).is_none()) {
        let value = if *key == "format" {
            VERSION.to_string()
        } else {
            "...".into()
        };
        errors.add(
            &node.place,
            format!("this {} has no `{key}`", keys.name),
            format!("add `{key}: {value}`"),
        );
    }
    if let Value::Map(entries) = &mut node.value {
        remove_duplicates(entries, errors);
        entries.retain_mut(
            |entry| match keys.keys.iter().find(|(key, ..)| *key == entry.key) {
                Some((_, shape, _)) => fits(&mut entry.node, shape, errors),
                None => {
                    let known: Vec<_> = keys.keys.iter().map(|(key, ..)| *key).collect();
                    let message = format!("unknown key {} in a {}", quoted(&entry.key), keys.name);
                    errors.add(
                        &entry.place,
                        message,
                        format!("use one of: {}", known.join(", ")),
                    );
                    false
                }
            },
        );
    }
    keys.required.iter().all(|key| node.get(key).is_some())
}

fn remove_duplicates(entries: &mut Vec<Entry>, errors: &mut Errors) {
    let mut first_lines = HashMap::new();
    entries.retain(|entry| {
        let Some(line) = first_lines.get(&entry.key) else {
            first_lines.insert(entry.key.clone(), entry.place.line);
            return true;
        };
        let message = format!(
            "duplicate name {}, first given on line {line}",
            quoted(&entry.key)
        );
        errors.add(&entry.place, message, "rename or remove one of them");
        false
    });
}

fn describe(shape: &Shape) -> String {
    match shape {
        Shape::Text => "text, in quotes if it holds a colon or a bracket".into(),
        Shape::Name => format!(
            "a name of at most {} ASCII letters, digits and _, not starting with a digit",
            limits::NAME_BYTES
        ),
        Shape::HeaderPath => "a relative path such as hsa/hsa.h".into(),
        Shape::Count => format!("a whole number from 0 to {}", i32::MAX),
        Shape::Integer => "a whole number".into(),
        Shape::Flag => "true or false".into(),
        Shape::Choice(choices) => format!("one of: {}", choices.join(", ")),
        Shape::List(_) => "a list, such as [a, b]".into(),
        Shape::Map(..) | Shape::Record(_) => "a map of `key: value`".into(),
        Shape::TextOr(_) => "text, or a map of `key: value`".into(),
    }
}
