//! The nodes of a document, and how to read them.

use crate::diagnostic::Place;

#[derive(Clone, Debug)]
pub struct Document {
    pub root: Node,
    /// In the order of their lines.
    pub comments: Vec<Comment>,
}

#[derive(Clone, Debug)]
pub struct Comment {
    pub line: usize,
    /// With its `#`, or empty for a blank line.
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub value: Value,
    /// Line 0 for a node that was not read from a file.
    pub place: Place,
    /// Whether a list or a map is written on one line.
    pub one_line: bool,
}

#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Null,
    /// Numbers and booleans too: the format says which is expected.
    Scalar {
        text: String,
        quoted: bool,
    },
    List(Vec<Node>),
    Map(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub place: Place,
    pub node: Node,
}

/// Decimal or `0x` hexadecimal, with an optional minus sign.
pub fn parse_integer(text: &str) -> Option<i128> {
    let (sign, digits) = text
        .strip_prefix('-')
        .map_or((1, text), |digits| (-1, digits));
    let magnitude = match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        Some(digits) => u64::from_str_radix(digits, 16),
        None => digits.parse(),
    };
    Some(sign * i128::from(magnitude.ok()?))
}

impl Node {
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Scalar { text, .. } => Some(text),
            _ => None,
        }
    }

    pub fn number<N: TryFrom<i128>>(&self) -> Option<N> {
        parse_integer(self.text()?)?.try_into().ok()
    }

    pub fn flag(&self) -> Option<bool> {
        self.text()?.to_ascii_lowercase().parse().ok()
    }

    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => &[],
        }
    }

    pub fn entries(&self) -> &[Entry] {
        match &self.value {
            Value::Map(entries) => entries,
            _ => &[],
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries()
            .iter()
            .find(|entry| entry.key == key)
            .map(|entry| &entry.node)
    }

    pub fn string(&self, key: &str) -> Option<String> {
        self.get(key)?.text().map(String::from)
    }

    pub fn count<N: TryFrom<i128>>(&self, key: &str) -> Option<N> {
        self.get(key)?.number()
    }

    pub fn list(&self, key: &str) -> &[Node] {
        self.get(key).map_or(&[], Node::items)
    }

    pub fn strings(&self, key: &str) -> Vec<String> {
        self.list(key)
            .iter()
            .filter_map(Node::text)
            .map(String::from)
            .collect()
    }

    pub fn map(&self, key: &str) -> &[Entry] {
        self.get(key).map_or(&[], Node::entries)
    }

    /// Where the value of `key` is, or else where this node is.
    pub fn place_of(&self, key: &str) -> &Place {
        &self.get(key).unwrap_or(self).place
    }
}
