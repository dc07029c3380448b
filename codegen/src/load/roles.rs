//! Reads what the parameters and the result of one function mean.

use std::collections::HashMap;

use super::loader::Names;
use crate::diagnostic::{Errors, Place, quoted};
use crate::document::{Entry, Node};
use crate::limits;
use crate::model::{
    Amount, Class, Collective, Endpoint, Function, Kind, Resolved, Role, Size, Stream,
    StreamSource, StreamUse, Type, Types,
};

pub(super) struct Roles<'a> {
    pub function: &'a mut Function,
    pub types: &'a Types,
    pub type_nodes: &'a HashMap<&'a str, &'a Node>,
    pub errors: &'a mut Errors,
}

impl<'a> Roles<'a> {
    pub fn read(&mut self, node: &Node, sdk_params: Vec<(&Entry, (String, Type))>) {
        self.place_params();
        self.read_sdk_params(sdk_params);
        self.read_texts(node);
        self.read_outs(node);
        self.read_retyped(node);
        self.read_success(node);
        self.find_endpoint();
        self.read_collective(node);
        self.function.effect = node.string("effect").map(|it| it.to_string());
    }

    fn position(&mut self, name: &str, place: &Place) -> Option<usize> {
        let params = &self.function.params;
        let position = params.iter().position(|param| param.name == name);
        if position.is_none() {
            let names: Vec<_> = params.iter().map(|param| param.name.as_str()).collect();
            let message = format!("`{}` has no parameter `{name}`", self.function.name);
            self.errors
                .add(place, message, format!("use one of: {}", names.join(", ")));
        }
        position
    }

    fn place_params(&mut self) {
        for param in &mut self.function.params {
            param.offset = self
                .function
                .size
                .append(self.types.size(&param.of).unwrap_or(Size::EMPTY));
        }
        self.function.size = self.function.size.padded();
    }

    fn read_sdk_params(&mut self, declarations: Vec<(&Entry, (String, Type))>) {
        let first = declarations.first().map(|(entry, _)| entry.place.clone());
        let place = first.unwrap_or_default();
        for (entry, (name, of)) in declarations {
            let Some(position) = self.position(&entry.key, &entry.place) else {
                continue;
            };
            let param = &mut self.function.params[position];
            if self.types.size(&of) != self.types.size(&param.of) {
                let message = format!("`{of}` differs from `{}` in size or alignment", param.of);
                self.errors.add(
                    &entry.node.place,
                    message,
                    "use a type with the same layout",
                );
            }
            (param.sdk_name, param.sdk_type) = (name, of);
        }
        if self
            .function
            .params
            .iter()
            .any(|param| param.sdk_name != param.name)
        {
            let mut names = Names::default();
            for param in &self.function.params {
                names.claim(&param.sdk_name, &place, self.errors);
            }
        }
    }

    fn assign(&mut self, position: usize, role: Role, place: &Place) {
        let param = &mut self.function.params[position];
        if param.role != Role::Value {
            self.errors
                .add(place, format!("`{}` has two roles", param.name), "keep one");
        }
        param.role = role;
    }

    fn pointee(&self, position: usize) -> Option<Type> {
        match self.types.resolve(&self.function.params[position].of) {
            Resolved::Pointer(to, _) => Some(to.clone()),
            _ => None,
        }
    }

    fn read_texts(&mut self, node: &Node) {
        for item in node.list("text") {
            let name = item.text().unwrap_or_default();
            let Some(position) = self.position(name, &item.place) else {
                continue;
            };
            let is_char = |to: Type| matches!(self.types.resolve(&to), Resolved::Primitive(to) if to.class == Class::Char);
            if !self.pointee(position).is_some_and(is_char) {
                self.errors.add(
                    &item.place,
                    format!("`{name}` is no pointer to char"),
                    "remove it from `text`",
                );
            }
            let length = node
                .get("lengths")
                .and_then(|lengths| lengths.get(name))
                .and_then(|length| {
                    let position = self.position(length.text()?, &length.place)?;
                    if self
                        .types
                        .integer(&self.function.params[position].of)
                        .is_none()
                    {
                        self.errors.add(
                            &length.place,
                            "a length that is no integer",
                            "name the parameter that counts the bytes",
                        );
                    }
                    Some(position)
                });
            self.assign(position, Role::Text { length }, &item.place);
        }
        for entry in node
            .map("lengths")
            .iter()
            .filter(|entry| !node.strings("text").contains(&entry.key))
        {
            self.errors.add(
                &entry.place,
                format!("`{}` is no text", entry.key),
                "add it to `text`",
            );
        }
    }

    fn read_outs(&mut self, node: &Node) {
        for item in node.list("out") {
            let name = item.text().unwrap_or_default();
            let Some(position) = self.position(name, &item.place) else {
                continue;
            };
            match self
                .pointee(position)
                .filter(|to| (1..=limits::OUT_BYTES).contains(&self.types.bytes(to)))
            {
                Some(to) => self.assign(position, Role::Out(to), &item.place),
                None => {
                    let message = format!(
                        "`{name}` does not point to an object of at most {} bytes",
                        limits::OUT_BYTES
                    );
                    self.errors
                        .add(&item.place, message, "remove it from `out`");
                }
            }
        }
    }

    fn read_retyped(&mut self, node: &Node) {
        for item in node.list("retyped") {
            let Some(position) = self.position(item.text().unwrap_or_default(), &item.place) else {
                continue;
            };
            let param = &mut self.function.params[position];
            if param.role != Role::Value {
                let message = format!("`{}` is followed, so its type must not change", param.name);
                self.errors.add(
                    &item.place,
                    message,
                    "remove it from `retyped`, or from `out` and `text`",
                );
            }
            param.retyped = true;
        }
    }

    pub fn read_stream(&mut self, node: &Node, per_thread_suffix: Option<&str>) {
        let stated = node.get("stream_use").and_then(Node::text);
        let has_suffix = per_thread_suffix.is_some_and(|end| self.function.name.ends_with(end));
        let usage = match stated {
            Some("none") => return,
            Some("creates") => StreamUse::Creates,
            Some("destroys") => StreamUse::Destroys,
            Some("works_on_per_thread") => StreamUse::WorksOnPerThread,
            None if has_suffix => StreamUse::WorksOnPerThread,
            _ => StreamUse::WorksOn,
        };
        let source = match node.get("stream") {
            Some(path) => {
                let Some(source) = self.stated_stream(path, usage) else {
                    return;
                };
                Some(source)
            }
            None => (0..self.function.params.len())
                .map(|param| StreamSource { param, field: None })
                .find(|source| self.leads_to_stream(source, usage)),
        };
        if source.is_some() || usage == StreamUse::WorksOnPerThread {
            self.function.stream = Some(Stream { usage, source });
        } else if stated.is_some() {
            self.errors.add(
                node.place_of("stream_use"),
                format!("no parameter of `{}` gives its stream", self.function.name),
                "say where the handle is with `stream`, or mark its type with `stream: true`",
            );
        }
    }

    fn stated_stream(&mut self, path: &Node, usage: StreamUse) -> Option<StreamSource> {
        let text = path.text()?;
        let mut parts = text.splitn(2, '.');
        let source = StreamSource {
            param: self.position(parts.next()?, &path.place)?,
            field: parts.next().map(String::from),
        };
        if !self.leads_to_stream(&source, usage) {
            self.errors.add(
                &path.place,
                format!("{} does not lead to a stream", quoted(text)),
                "name a parameter that is a stream, or that points to the one it creates, \
                 or write PARAMETER.FIELD for a field that is a stream and does not vary",
            );
            return None;
        }
        Some(source)
    }

    fn leads_to_stream(&self, source: &StreamSource, usage: StreamUse) -> bool {
        let pointee = self.pointee(source.param);
        match (
            &source.field,
            pointee.as_ref().map(|to| self.types.resolve(to)),
        ) {
            (Some(name), Some(Resolved::Record(owner, record))) => {
                record.fields.iter().any(|field| {
                    field.name == *name
                        && self.is_stream(&field.of)
                        && !self.types.varies(owner, field)
                })
            }
            (Some(_), _) => false,
            (None, _) if usage == StreamUse::Creates => {
                pointee.as_ref().is_some_and(|to| self.is_stream(to))
            }
            (None, _) => self.is_stream(&self.function.params[source.param].of),
        }
    }

    fn is_stream(&self, of: &Type) -> bool {
        self.type_key(of, "stream").and_then(Node::flag) == Some(true)
            && matches!(self.types.resolve(of), Resolved::Pointer(..))
    }

    /// The value of `key` in the definition of `of`, or else of what that is a typedef of.
    fn type_key(&self, of: &Type, key: &str) -> Option<&'a Node> {
        let Type::Named { name, .. } = of else {
            return None;
        };
        self.type_nodes.get(name.as_str())?.get(key).or_else(|| {
            match &self.types.0.get(name)?.kind {
                Kind::Typedef(target) => self.type_key(target, key),
                _ => None,
            }
        })
    }

    /// The number that `node` gives as a value of `of`.
    fn value_of(&mut self, of: &Type, node: &Node) -> Option<i128> {
        let (integer, named) = match self.types.resolve(of) {
            Resolved::Enum(_, values) => (Some(values.underlying), values.value(node.text()?)),
            _ => (self.types.integer(of), None),
        };
        let value = named
            .or(node.number())
            .filter(|&value| integer.is_some_and(|integer| integer.holds(value)));
        if value.is_none() {
            let message = format!("{} is no value of `{of}`", quoted(node.text()?));
            self.errors.add(
                &node.place,
                message,
                "give one of its names, or a number if it is an integer",
            );
        }
        value
    }

    fn read_success(&mut self, node: &Node) {
        let returns = self.function.returns.clone();
        let values = node
            .get("success")
            .or(self.type_key(&returns, "success"))
            .map_or(&[][..], Node::items);
        self.function.success = values
            .iter()
            .filter_map(|value| self.value_of(&returns, value))
            .collect();
    }

    fn read_collective(&mut self, node: &Node) {
        self.function.collective = match (node.get("collective"), node.string("grouping")) {
            (Some(stated), _) => Some(Collective::Operation(self.amount(stated))),
            (None, Some(word)) if word == "begins" => Some(Collective::BeginsGroup),
            (None, Some(_)) => Some(Collective::EndsGroup),
            (None, None) => None,
        };
    }

    fn amount(&mut self, stated: &Node) -> Option<Amount> {
        let (count, element_type) = match (stated.get("count"), stated.get("type")) {
            (None, None) => return None,
            (Some(count), Some(element_type)) => (count, element_type),
            _ => {
                let remedy = "give both `count` and `type`, or neither";
                self.errors.add(&stated.place, "half of an amount", remedy);
                return None;
            }
        };
        let mut amount = Amount {
            count: self.position(count.text()?, &count.place)?,
            element_type: self.position(element_type.text()?, &element_type.place)?,
            element_bytes: Vec::new(),
        };
        if self
            .types
            .integer(&self.function.params[amount.count].of)
            .is_none()
        {
            let remedy = "name the parameter that counts the elements";
            self.errors
                .add(&count.place, "a count that is no integer", remedy);
        }
        let of = self.function.params[amount.element_type].of.clone();
        let (Resolved::Enum(_, values), Some(sizes)) =
            (self.types.resolve(&of), self.type_key(&of, "element_bytes"))
        else {
            let message = format!("`{of}` is no enum with `element_bytes`");
            self.errors.add(
                &element_type.place,
                message,
                "give the size of each data type there",
            );
            return None;
        };
        for Entry { key, place, node } in sizes.entries() {
            match values.values.iter().find(|value| value.name == *key) {
                Some(value) => amount.element_bytes.push((value.value, node.number()?)),
                None => self.errors.add(
                    place,
                    format!("`{of}` has no value `{key}`"),
                    "check the spelling",
                ),
            }
        }
        Some(amount)
    }

    fn find_endpoint(&mut self) {
        self.function.endpoint = (0..self.function.params.len()).find_map(|param| {
            let of = self.function.params[param].of.clone();
            let (begin, end) = (self.type_key(&of, "begin")?, self.type_key(&of, "end")?);
            Some(Endpoint {
                param,
                begin: self.value_of(&of, begin)?,
                end: self.value_of(&of, end)?,
            })
        });
    }
}
