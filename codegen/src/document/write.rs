//! Editing a tree, and writing it out with every comment beside the line that it was beside.

use super::tree::{Comment, Document, Entry, Node, Value, parse_integer};
use crate::diagnostic::Place;

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Node {
            value,
            ..Node::default()
        }
    }
}

impl Node {
    /// A number or a boolean.
    pub fn plain(value: impl ToString) -> Node {
        Value::Scalar {
            text: value.to_string(),
            quoted: false,
        }
        .into()
    }

    pub fn words(text: impl ToString) -> Node {
        Value::Scalar {
            text: text.to_string(),
            quoted: true,
        }
        .into()
    }

    pub fn list_of(items: impl IntoIterator<Item = Node>) -> Node {
        Value::List(items.into_iter().collect()).into()
    }

    pub fn map_of<'a>(entries: impl IntoIterator<Item = (&'a str, Node)>) -> Node {
        let entry = |(key, node): (&str, Node)| Entry {
            key: key.into(),
            place: Place::default(),
            node,
        };
        Value::Map(entries.into_iter().map(entry).collect()).into()
    }

    pub fn on_one_line(self) -> Node {
        Node {
            one_line: true,
            ..self
        }
    }

    /// The value of `key`, which is added at the end if it is new.
    pub fn entry(&mut self, key: &str) -> &mut Node {
        let mut entries = match std::mem::take(&mut self.value) {
            Value::Map(entries) => entries,
            _ => Vec::new(),
        };
        let index = entries
            .iter()
            .position(|entry| entry.key == key)
            .unwrap_or_else(|| {
                entries.push(Entry {
                    key: key.into(),
                    place: Place::default(),
                    node: Node::default(),
                });
                entries.len() - 1
            });
        self.value = Value::Map(entries);
        let Value::Map(entries) = &mut self.value else {
            unreachable!()
        };
        &mut entries[index].node
    }

    /// The node that these keys lead to, if there is one.
    pub fn find_mut(&mut self, keys: &[&str]) -> Option<&mut Node> {
        keys.iter().try_fold(self, |node, key| {
            node.get(key)?;
            Some(node.entry(key))
        })
    }

    pub fn remove_keys(&mut self, unwanted: impl Fn(&str) -> bool) {
        if let Value::Map(entries) = &mut self.value {
            entries.retain(|entry| !unwanted(&entry.key));
        }
    }

    /// Removes the node that these keys lead to if it is empty, and each map that this leaves empty.
    pub fn remove_if_empty(&mut self, keys: &[&str]) {
        let [key, inner @ ..] = keys else { return };
        let Some(node) = self.find_mut(&[key]) else {
            return;
        };
        node.remove_if_empty(inner);
        if node.items().is_empty() && node.entries().is_empty() {
            self.remove_keys(|other| other == *key);
        }
    }

    pub fn items_mut(&mut self) -> &mut Vec<Node> {
        if !matches!(self.value, Value::List(_)) {
            self.value = Value::List(Vec::new());
        }
        let Value::List(items) = &mut self.value else {
            unreachable!()
        };
        items
    }

    fn is_literal(&self) -> bool {
        matches!(self.value, Value::Scalar { quoted: false, .. })
            && (self.number::<i128>().is_some() || self.flag().is_some())
    }

    fn to_json(&self) -> serde_json::Value {
        match &self.value {
            Value::Null => serde_json::Value::Null,
            Value::Scalar { text, .. } if !self.is_literal() => text.as_str().into(),
            Value::Scalar { .. } => match (self.number::<i64>(), self.number::<u64>()) {
                (Some(number), _) => number.into(),
                (_, Some(number)) => number.into(),
                _ => self.flag().into(),
            },
            Value::List(items) => items.iter().map(Node::to_json).collect(),
            Value::Map(entries) => entries
                .iter()
                .map(|entry| (&entry.key, entry.node.to_json()))
                .collect(),
        }
    }
}

impl Document {
    pub fn to_json(&self) -> String {
        format!("{:#}\n", self.root.to_json())
    }

    pub fn to_yaml(&self) -> String {
        let mut writer = Writer {
            out: String::new(),
            comments: &self.comments,
        };
        writer.block(&self.root, 0, false);
        writer.comments_before(usize::MAX, 0);
        writer.out
    }
}

struct Writer<'a> {
    out: String,
    /// Those not yet written.
    comments: &'a [Comment],
}

impl Writer<'_> {
    fn comments_before(&mut self, line: usize, indent: usize) {
        while let Some(comment) = self.take_comment(|comment| comment.line < line) {
            if !comment.is_empty() {
                self.out += &format!("{:indent$}{comment}\n", "");
            } else if !self.out.ends_with("\n\n") {
                self.out.push('\n');
            }
        }
    }

    fn take_comment(&mut self, due: impl Fn(&Comment) -> bool) -> Option<String> {
        let (comment, rest) = self
            .comments
            .split_first()
            .filter(|(comment, _)| due(comment))?;
        self.comments = rest;
        Some(comment.text.clone())
    }

    fn end_line(&mut self, line: usize) {
        if let Some(comment) = self.take_comment(|comment| comment.line == line) {
            self.out += &format!("  {comment}");
        }
        self.out.push('\n');
    }

    /// With `after_dash`, the first line has been begun.
    fn block(&mut self, node: &Node, indent: usize, mut after_dash: bool) {
        let mut begin = |writer: &mut Self, line, text: &str| {
            if !std::mem::take(&mut after_dash) {
                writer.comments_before(line, indent);
                writer.out += &" ".repeat(indent);
            }
            writer.out += text;
        };
        for item in node.items() {
            begin(self, item.place.line, "- ");
            if is_block(item) {
                self.block(item, indent + 2, true);
            } else {
                self.out += &inline(item, false);
                self.end_line(item.place.line);
            }
        }
        for Entry { key, place, node } in node.entries() {
            begin(self, place.line, &format!("{}:", scalar(key, false)));
            if is_block(node) {
                self.end_line(place.line);
                self.block(node, indent + 2, false);
            } else {
                self.out += &format!(" {}", inline(node, false));
                self.end_line(place.line);
            }
        }
    }
}

fn is_block(node: &Node) -> bool {
    !node.one_line && node.items().len() + node.entries().len() > 0
}

fn inline(node: &Node, in_brackets: bool) -> String {
    match &node.value {
        Value::Null => "null".into(),
        Value::Scalar { text, .. } if node.is_literal() => text.clone(),
        // As its author left it.
        Value::Scalar {
            text,
            quoted: false,
        } if !(text.contains('\n') || in_brackets && text.contains([',', '[', ']', '{', '}'])) => {
            text.clone()
        }
        Value::Scalar { text, .. } => scalar(text, in_brackets),
        Value::List(items) => {
            let items: Vec<_> = items.iter().map(|item| inline(item, true)).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Map(entries) => {
            let entry = |entry: &Entry| {
                format!(
                    "{}: {}",
                    scalar(&entry.key, true),
                    inline(&entry.node, true)
                )
            };
            format!(
                "{{{}}}",
                entries.iter().map(entry).collect::<Vec<_>>().join(", ")
            )
        }
    }
}

/// Bare where every YAML reader takes it for text, and else in JSON's quotes.
fn scalar(text: &str, in_brackets: bool) -> String {
    let harmless = |c: char| {
        c.is_ascii_alphanumeric() || "_ *()=-./".contains(c) || (!in_brackets && ",[]".contains(c))
    };
    let bare = text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && !text.ends_with(' ')
        && text.chars().all(harmless)
        && !["null", "true", "false"].contains(&&*text.to_ascii_lowercase())
        && parse_integer(text).is_none();
    if bare {
        text.into()
    } else {
        serde_json::Value::from(text).to_string()
    }
}
