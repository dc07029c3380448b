//! From the files of a definitions folder to a validated model, reporting every error on the way.

pub(crate) mod declaration;
mod derived;
mod functions;
mod roles;
mod sizes;
mod sources;
mod tables;
mod types;

use std::collections::{HashMap, HashSet};

#[cfg(feature = "import")]
pub use sources::IMPORTED;
pub use sources::{Sources, is_imported};

use crate::diagnostic::{Errors, Place, Result};
use crate::document::Node;
use crate::model::{Api, Header, Import, Model, SdkNames, Type};
use crate::{keywords, lock};
use declaration::Declaration;

impl Sources {
    pub fn load(&self) -> Result<Model> {
        let mut loader = Loader::default();
        let (trees, whole) = self.merge(&mut loader.errors);
        // With a file missing, most further errors would only be its echoes.
        if whole {
            loader.load(&trees);
        }
        let model = loader.errors.or(loader.model)?;
        lock::check(&model, &self.lock_path(), &self.lock)?;
        Ok(model)
    }
}

#[derive(Default)]
struct Loader {
    model: Model,
    errors: Errors,
    /// What has each name in C's one namespace.
    names: Names,
    /// Every type that was written anywhere, to be checked once all are defined.
    uses: Vec<(Type, Usage, Place)>,
    /// Sizes and offsets as the files state them, by type.
    stated: HashMap<String, sizes::Stated>,
    /// Types and functions whose fault has been reported, and should not be again through their users.
    broken: HashSet<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Usage {
    /// The target of a typedef, which may be incomplete.
    Alias,
    Field,
    Param,
    Result,
}

#[derive(Default)]
struct Names(HashMap<String, Place>);

impl Names {
    /// Whether the name was still free.
    fn claim(&mut self, name: &str, place: &Place, errors: &mut Errors) -> bool {
        let first = self.0.insert(keywords::in_any(name), place.clone());
        if let Some(first) = &first {
            errors.add(
                place,
                format!("duplicate name `{name}`, also defined at {first}"),
                "rename or remove one of them",
            );
        }
        first.is_none()
    }
}

impl Loader {
    fn load(&mut self, trees: &[(&str, Node)]) {
        for (api, (name, tree)) in trees.iter().enumerate() {
            self.model.apis.push(read_api(name, tree));
            self.read_types(api, tree);
        }
        for (api, (_, tree)) in trees.iter().enumerate() {
            self.read_signatures(api, tree);
            self.read_tables(api, tree);
            self.derive_types(api, tree);
        }
        self.compute_sizes();
        for (api, (_, tree)) in trees.iter().enumerate() {
            self.read_constants(api, tree);
            self.read_headers(tree);
        }
        self.read_roles(trees);
        self.check_uses();
    }

    fn declaration(&mut self, node: &Node, usage: Usage) -> Option<Declaration> {
        let declaration = declaration::parse(node.text()?);
        let declaration = declaration
            .map_err(|(problem, remedy)| self.errors.add(&node.place, problem, remedy))
            .ok()?;
        self.uses
            .push((declaration.of.clone(), usage, node.place.clone()));
        Some(declaration)
    }

    fn named_declaration(&mut self, node: &Node, usage: Usage) -> Option<(String, Type)> {
        let Declaration { name, of } = self.declaration(node, usage)?;
        if name.is_none() {
            self.errors.add(
                &node.place,
                format!("`{of}` declares no name"),
                format!("write `{}`", of.declare("name")),
            );
        }
        Some((name?, of))
    }

    fn bare_type(&mut self, node: &Node, usage: Usage) -> Option<Type> {
        let Declaration { name, of } = self.declaration(node, usage)?;
        if let Some(name) = name {
            self.errors.add(
                &node.place,
                format!("a type is expected, without the name `{name}`"),
                format!("write `{of}`"),
            );
        }
        Some(of)
    }

    /// The one of `keys` that `node` has.
    fn one_of<'a>(
        &mut self,
        node: &'a Node,
        keys: &[&'static str],
        place: &Place,
    ) -> Option<(&'static str, &'a Node)> {
        let given: Vec<_> = keys
            .iter()
            .filter_map(|&key| Some((key, node.get(key)?)))
            .collect();
        if let [only] = given[..] {
            return Some(only);
        }
        let problem = if given.is_empty() {
            "this is not defined"
        } else {
            "this is defined in two ways"
        };
        self.errors.add(
            place,
            problem,
            format!(
                "check its spelling, and give exactly one of: {}",
                keys.join(", ")
            ),
        );
        None
    }

    fn read_headers(&mut self, tree: &Node) {
        for entry in tree.map("headers") {
            for name in entry.node.list("declares") {
                self.uses.push((
                    Type::named(name.text().unwrap_or_default()),
                    Usage::Alias,
                    name.place.clone(),
                ));
            }
            let header = Header {
                doc: entry.node.string("doc"),
                includes: entry.node.strings("includes"),
                includes_after: entry.node.strings("includes_after"),
                declares: entry.node.strings("declares"),
            };
            self.names.claim(&entry.key, &entry.place, &mut self.errors);
            self.model.headers.insert(entry.key.clone(), header);
        }
    }
}

fn read_api(name: &str, tree: &Node) -> Api {
    let sdk = tree.get("api").and_then(|api| {
        let name = api.string("sdk_name")?;
        Some(SdkNames {
            args_type: api
                .string("args_type")
                .unwrap_or(format!("rocprofiler_{name}_api_args_t")),
            no_args_type: api
                .string("no_args_type")
                .unwrap_or(format!("rocprofiler_{name}_api_no_args")),
            name,
        })
    });
    let import = tree.get("import").map(|import| Import {
        header: import.string("header").unwrap_or_default(),
        public_defines: import.strings("public_defines"),
        package: import.string("package"),
        defines: import.strings("defines"),
        root: import.string("root"),
        version_macro: import.string("version_macro"),
        version_header: import.string("version_header"),
        callback_enum: import.string("callback_enum"),
        callback_prefix: import.string("callback_prefix").unwrap_or_default(),
        callback_list: import.string("callback_list"),
        types: import.strings("types"),
        extend: import
            .get("extend")
            .iter()
            .flat_map(|extend| {
                extend
                    .entries()
                    .iter()
                    .map(|entry| (entry.key.clone(), extend.strings(&entry.key)))
            })
            .collect(),
        public_headers: import.strings("public_headers"),
        level: import.strings("level"),
        fallback_header: import.string("fallback_header"),
        fallback_guard: import.string("fallback_guard"),
    });
    Api {
        name: name.into(),
        sdk,
        import,
        ..Api::default()
    }
}
