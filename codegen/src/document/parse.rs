//! Text to a tree. JSON is read as the subset of YAML that it is.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

use granit_parser::{Event, Marker, Parser, ScalarStyle, Span, StrInput};

use super::tree::{Comment, Document, Entry, Node, Value};
use crate::diagnostic::{Errors, Place, Result};
use crate::limits;

impl Document {
    /// The text of a file within the size limit, without a byte-order mark.
    pub fn read_text(path: &Path) -> Result<String> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| Errors::io(path, "read this file", error))?;
        let file = Place::file(path);
        if bytes.len() as u64 > limits::FILE_BYTES {
            let message = format!("the file is larger than {} MiB", limits::FILE_BYTES >> 20);
            return Err(Errors::one(&file, message, "split it into several files"));
        }
        match str::from_utf8(&bytes) {
            Ok(text) => Ok(text.trim_start_matches('\u{feff}').to_owned()),
            Err(error) => {
                let lines = || bytes[..error.valid_up_to()].split(|&byte| byte == b'\n');
                let place = file.at(
                    lines().count(),
                    lines().next_back().map_or(0, <[u8]>::len) + 1,
                );
                Err(Errors::one(
                    &place,
                    "the text is not UTF-8",
                    "save the file as UTF-8",
                ))
            }
        }
    }

    pub fn parse(path: &Path, text: &str) -> Result<Document> {
        let mut reader = Reader {
            parser: Parser::new_from_str(text),
            file: Place::file(path),
            comments: Vec::new(),
            anchors: HashMap::new(),
            copied: 0,
        };
        let mut root = None;
        while let Some((event, span)) = reader.next()? {
            match event {
                Event::StreamStart { .. } | Event::StreamEnd { .. } => {}
                Event::DocumentStart { .. } | Event::DocumentEnd { .. } => {}
                _ => match reader.node(event, span, 0)? {
                    Node {
                        value: Value::Null, ..
                    } => {}
                    node if root.is_none() => root = Some(node),
                    node => {
                        return Err(Errors::one(
                            &node.place,
                            "a second document",
                            "put it in a file of its own",
                        ));
                    }
                },
            }
        }
        let mut comments = reader.comments;
        let blank = (1..)
            .zip(text.lines())
            .filter(|(_, line)| line.trim().is_empty());
        comments.extend(blank.map(|(line, _)| Comment {
            line,
            text: String::new(),
        }));
        comments.sort_by_key(|comment| comment.line);
        let root = root.unwrap_or(Node {
            place: reader.file.at(1, 1),
            ..Node::default()
        });
        Ok(Document { root, comments })
    }
}

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    file: Place,
    comments: Vec<Comment>,
    anchors: HashMap<usize, Node>,
    /// How many values anchors and aliases have copied so far.
    copied: usize,
}

impl<'a> Reader<'a> {
    fn place(&self, marker: &Marker) -> Place {
        self.file.at(marker.line(), marker.col() + 1)
    }

    fn next(&mut self) -> Result<Option<(Event<'a>, Span)>> {
        loop {
            match self.parser.next().transpose() {
                Ok(Some((Event::Comment { value, .. }, span))) => {
                    self.comments.push(Comment {
                        line: span.start.line(),
                        text: format!("#{}", value.trim_end()),
                    });
                }
                Ok(event) => return Ok(event),
                Err(error) => {
                    let remedy = "correct the YAML or JSON here; indent with spaces, and quote text that holds : , [ or {";
                    return Err(Errors::one(
                        &self.place(error.marker()),
                        error.info(),
                        remedy,
                    ));
                }
            }
        }
    }

    fn node(&mut self, event: Event<'a>, span: Span, depth: usize) -> Result<Node> {
        let mut node = Node {
            place: self.place(&span.start),
            ..Node::default()
        };
        check_depth(depth, &node.place)?;
        let anchor = match event {
            Event::Scalar {
                value,
                style,
                anchor_id,
                ..
            } => {
                let quoted = !matches!(style, ScalarStyle::Plain { .. });
                if quoted || !matches!(&*value, "" | "~" | "null") {
                    node.value = Value::Scalar {
                        text: value.into_owned(),
                        quoted,
                    };
                }
                anchor_id
            }
            Event::SequenceStart { anchor_id, .. } => {
                node.value = Value::List(self.children(&mut node, depth)?);
                anchor_id
            }
            Event::MappingStart { anchor_id, .. } => {
                node.value = Value::Map(pair_up(self.children(&mut node, depth)?)?);
                anchor_id
            }
            Event::Alias { anchor_id, .. } => {
                let Some(original) = self.anchors.get(&anchor_id) else {
                    return Err(Errors::one(
                        &node.place,
                        "an alias inside its own anchor",
                        "write the value out",
                    ));
                };
                return copy(original, &node.place, depth, &mut self.copied);
            }
            _ => 0,
        };
        if anchor != 0 {
            self.anchors
                .insert(anchor, copy(&node, &node.place, depth, &mut self.copied)?);
        }
        Ok(node)
    }

    fn children(&mut self, parent: &mut Node, depth: usize) -> Result<Vec<Node>> {
        let mut children = Vec::new();
        while let Some((event, span)) = self.next()? {
            if matches!(event, Event::SequenceEnd { .. } | Event::MappingEnd { .. }) {
                parent.one_line = span.start.line() == parent.place.line;
                break;
            }
            children.push(self.node(event, span, depth + 1)?);
        }
        Ok(children)
    }
}

fn check_depth(depth: usize, place: &Place) -> Result<()> {
    if depth > limits::NESTING {
        let message = format!("nested more than {} deep", limits::NESTING);
        return Err(Errors::one(
            place,
            message,
            "give inner types names of their own",
        ));
    }
    Ok(())
}

/// Clones `node` for the anchor or alias at `place`, once the limits are known to allow it.
fn copy(node: &Node, place: &Place, depth: usize, copied: &mut usize) -> Result<Node> {
    fn weigh(node: &Node, place: &Place, depth: usize, copied: &mut usize) -> Result<()> {
        check_depth(depth, place)?;
        // Long text counts as many values, or a few aliases could fill the memory.
        let keys: usize = node.entries().iter().map(|entry| entry.key.len()).sum();
        *copied += 1 + (keys + node.text().map_or(0, str::len)) / limits::NAME_BYTES;
        if *copied > limits::ALIASED_VALUES {
            let message = format!(
                "aliases expand to more than {} values",
                limits::ALIASED_VALUES
            );
            return Err(Errors::one(place, message, "use fewer aliases"));
        }
        let values = node.entries().iter().map(|entry| &entry.node);
        node.items()
            .iter()
            .chain(values)
            .try_for_each(|child| weigh(child, place, depth + 1, copied))
    }
    weigh(node, place, depth, copied)?;
    Ok(node.clone())
}

fn pair_up(keys_and_values: Vec<Node>) -> Result<Vec<Entry>> {
    let mut nodes = keys_and_values.into_iter();
    let mut entries = Vec::new();
    while let (Some(key), Some(node)) = (nodes.next(), nodes.next()) {
        let Value::Scalar { text, .. } = key.value else {
            return Err(Errors::one(
                &key.place,
                "a key that is not text",
                "write a name before the colon, in quotes if it is `null`",
            ));
        };
        entries.push(Entry {
            key: text,
            place: key.place,
            node,
        });
    }
    Ok(entries)
}
