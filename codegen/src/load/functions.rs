//! Reads functions: first their signatures, then, when all types have sizes, the roles of their parameters.

use std::collections::HashMap;

use super::loader::{Loader, Names, Usage};
use super::roles::Roles;
use crate::document::{Entry, Node};
use crate::model::{Function, Kind, Param, Role, Size, Style, Type};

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
            let has = |keys: &[&str]| keys.iter().any(|key| node.get(key).is_some());
            let annotates = has(&[
                "text",
                "out",
                "sdk_params",
                "retyped",
                "stream",
                "stream_use",
                "collective",
                "grouping",
                "effect",
            ]) || (has(&["success", "aliases", "symbol"]) && !has(&["returns"]));
            if annotates && !has(&["params", "params_from"]) {
                self.errors.add(
                    place,
                    format!("`{name}` has annotations, but no parameters"),
                    "check the spelling of its name",
                );
                self.broken.insert(name.clone());
            }
            // An annotation in another file may have named the function first.
            let elsewhere = node
                .get("params")
                .filter(|params| params.place.file != place.file);
            let place = elsewhere.map_or(place, |params| &params.place);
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
                member: node.string("member").unwrap_or(format!("{name}_fn")),
                aliases: node.strings("aliases"),
                success: Vec::new(),
                style: read_style(node),
                endpoint: None,
                stream: None,
                collective: None,
                effect: None,
                has_stack: ["effect", "collective", "grouping"]
                    .iter()
                    .any(|key| has(&[key])),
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
            let per_thread_suffix = tree
                .get("api")
                .and_then(|api| api.string("per_thread_suffix"));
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
                roles.read(node, sdk_params);
                roles.read_stream(node, per_thread_suffix.as_deref());
            }
            self.settle_styles(api, tree);
            self.read_stacks(api, tree);
        }
    }

    fn read_stacks(&mut self, api: usize, tree: &Node) {
        for item in tree.get("api").map_or(&[][..], |it| it.list("stacks")) {
            let text = item.text().unwrap_or_default();
            let (glob, mut is_matched) = (glob::Pattern::new(text).unwrap_or_default(), false);
            let functions = self.model.apis[api].functions.values_mut();
            for function in functions.filter(|it| glob.matches(&it.name)) {
                (function.has_stack, is_matched) = (true, true);
            }
            if !is_matched {
                let problem = format!("`{text}` matches no function of this API");
                self.errors.add(
                    &item.place,
                    problem,
                    "check its spelling; `*` stands for any letters",
                );
            }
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
