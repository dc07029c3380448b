//! Reads functions: first their signatures, then, when all types have sizes, the roles of their parameters.

use std::collections::HashMap;

use super::{Loader, Names, Usage};
use crate::diagnostic::{Errors, Place, quoted};
use crate::document::{Entry, Node};
use crate::limits;
use crate::model::{
    Class, Endpoint, Function, Kind, Param, Resolved, Role, Size, Style, Type, Types,
};

pub(super) fn read_style(node: &Node) -> Option<Style> {
    Some(match node.get("style")?.text()? {
        "call" => Style::Call,
        "event" => Style::Event,
        _ => Style::Scope,
    })
}

impl Loader {
    pub(super) fn read_signatures(&mut self, api: usize, tree: &Node) {
        for Entry {
            key: name,
            place,
            node,
        } in tree.map("functions")
        {
            let annotates = ["text", "out", "sdk_params"]
                .iter()
                .any(|key| node.get(key).is_some());
            if annotates && node.get("params").or(node.get("params_from")).is_none() {
                self.errors.add(
                    place,
                    format!("`{name}` has annotations, but no parameters"),
                    "check the spelling of its name",
                );
                self.broken.insert(name.clone());
            }
            if node.get("header").is_some() {
                self.names.claim(name, place, &mut self.errors);
            }
            let returns = node
                .get("returns")
                .map_or(Some(Type::primitive("void")), |of| {
                    self.bare_type(of, Usage::Result)
                });
            let params = self.read_params(node);
            if returns.is_none() || params.is_none() {
                self.broken.insert(name.clone());
            }
            let param = |(name, of): (String, Type)| Param {
                sdk_name: name.clone(),
                sdk_type: of.clone(),
                name,
                of,
                offset: 0,
                role: Role::Value,
                retyped: false,
            };
            let function = Function {
                name: name.clone(),
                returns: returns.unwrap_or(Type::primitive("void")),
                params: params.into_iter().flatten().map(param).collect(),
                params_from: node.string("params_from"),
                size: Size::EMPTY,
                symbol: node.string("symbol"),
                aliases: node.strings("aliases"),
                success: Vec::new(),
                style: read_style(node),
                endpoint: None,
                stream: None,
                header: node.string("header"),
                doc: node.string("doc"),
                place: place.clone(),
            };
            self.model.apis[api]
                .functions
                .insert(name.clone(), function);
        }
    }

    fn read_params(&mut self, node: &Node) -> Option<Vec<(String, Type)>> {
        if let Some(source) = node.get("params_from") {
            return match self
                .model
                .types
                .0
                .get(source.text()?)
                .map(|definition| &definition.kind)
            {
                Some(Kind::Record(record))
                    if !record.is_union
                        && record.fields.iter().all(|field| field.bits.is_none()) =>
                {
                    Some(
                        record
                            .fields
                            .iter()
                            .map(|field| (field.name.clone(), field.of.clone()))
                            .collect(),
                    )
                }
                _ => {
                    self.errors.add(
                        &source.place,
                        "no plain struct has this name",
                        "define the struct, or list `params`",
                    );
                    None
                }
            };
        }
        let mut names = Names::default();
        let read = |item: &Node| {
            let (name, of) = self.named_declaration(item, Usage::Param)?;
            names
                .claim(&name, &item.place, &mut self.errors)
                .then_some((name, of))
        };
        // Collected in two steps, so that the first bad parameter does not hide the next.
        let params: Vec<_> = node.list("params").iter().map(read).collect();
        params.into_iter().collect()
    }

    pub(super) fn read_roles(&mut self, trees: &[(&str, Node)]) {
        let type_nodes = trees.iter().flat_map(|(_, tree)| tree.map("types"));
        let type_nodes: HashMap<_, _> = type_nodes
            .map(|entry| (entry.key.as_str(), &entry.node))
            .collect();
        for (api, (_, tree)) in trees.iter().enumerate() {
            for Entry {
                key: name, node, ..
            } in tree.map("functions")
            {
                let sdk_params = node.map("sdk_params").iter();
                let sdk_params = sdk_params.filter_map(|entry| {
                    Some((entry, self.named_declaration(&entry.node, Usage::Param)?))
                });
                let sdk_params: Vec<_> = sdk_params.collect();
                let Some(function) = self.model.apis[api].functions.get_mut(name) else {
                    continue;
                };
                if self.broken.contains(name) {
                    continue;
                }
                let mut roles = Roles {
                    function,
                    types: &self.model.types,
                    type_nodes: &type_nodes,
                    errors: &mut self.errors,
                };
                roles.place_params();
                roles.read_sdk_params(sdk_params);
                roles.read_texts(node);
                roles.read_outs(node);
                roles.read_retyped(node);
                roles.read_success(node);
                roles.find_stream();
                roles.find_endpoint();
            }
            self.settle_styles(api, tree);
        }
    }

    fn settle_styles(&mut self, api: usize, tree: &Node) {
        let api = &mut self.model.apis[api];
        for table in &mut api.tables {
            let table_style = tree
                .get("tables")
                .and_then(|tables| tables.get(&table.name))
                .and_then(read_style);
            for operation in &mut table.operations {
                let function = &api.functions[&operation.name];
                let natural = match function.endpoint {
                    _ if table.c_struct.is_some() => Style::Call,
                    Some(_) => Style::Scope,
                    None => Style::Event,
                };
                operation.style = function.style.or(table_style).unwrap_or(natural);
                // A scope with no wrapper is opened and closed by other operations.
                if operation.wrapped
                    && operation.style == Style::Scope
                    && function.endpoint.is_none()
                    && !self.broken.contains(&function.name)
                {
                    let remedy = "add a parameter whose enum has the keys `begin` and `end`";
                    self.errors.add(
                        &function.place,
                        "nothing tells the beginning of this scope from its end",
                        remedy,
                    );
                }
            }
        }
    }
}

struct Roles<'a> {
    function: &'a mut Function,
    types: &'a Types,
    type_nodes: &'a HashMap<&'a str, &'a Node>,
    errors: &'a mut Errors,
}

impl<'a> Roles<'a> {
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
                names.claim(&param.sdk_name, &self.function.place, self.errors);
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

    fn find_stream(&mut self) {
        self.function.stream = (0..self.function.params.len()).find(|&position| {
            let flag = self.type_key(&self.function.params[position].of, "stream");
            flag.and_then(Node::flag) == Some(true) && self.pointee(position).is_some()
        });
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
