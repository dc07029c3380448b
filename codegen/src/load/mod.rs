//! From the files of a definitions folder to a validated model, reporting every error on the way.

pub(crate) mod declaration;
mod derived;
mod flags;
mod functions;
mod loader;
mod merge;
mod releases;
mod roles;
mod sdk;
mod sizes;
mod tables;
mod types;

use crate::diagnostic::Result;
use crate::document::Node;
use crate::lock;
use crate::model::{Api, Header, Import, Model, SdkNames, Type};
use crate::sources::Sources;
use loader::{Loader, Usage};

impl Sources {
    pub fn load(&self) -> Result<Model> {
        let mut loader = Loader::default();
        let (trees, whole) = merge::merge(self, &mut loader.errors);
        // With a file missing, most further errors would only follow from that.
        if whole {
            loader.load(&trees);
        }
        let model = loader.errors.or(loader.model)?;
        lock::check(&model, &self.lock_path(), &self.lock)?;
        Ok(model)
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
        self.check_varies(trees);
        self.read_flags(trees);
        self.read_sdk_keys(trees);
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
            args_bytes: api.count("args_bytes"),
            no_args_type: api
                .string("no_args_type")
                .unwrap_or(format!("rocprofiler_{name}_api_no_args")),
            data_type: api
                .string("data_type")
                .unwrap_or(format!("rocprofiler_callback_tracing_{name}_api_data_t")),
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
        report: tree.get("api").and_then(|api| api.string("report")),
        sdk,
        import,
        ..Api::default()
    }
}
