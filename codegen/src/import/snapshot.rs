//! What one set of headers says about an API: its tables, callbacks and versions.

use std::collections::BTreeSet;

use super::bindings::Declarations;
use super::clang::{self, CALLBACK_TYPES};
use super::folders::IncludeFolder;
use crate::diagnostic::{Errors, Place, Result};
use crate::model::{
    Api, EnumValue, Field, Function, Import, Kind, Layout, Prefix, Record, Resolved, Signature,
    TableVersion, Type,
};

pub struct Snapshot {
    pub declarations: Declarations,
    pub level: Option<usize>,
    pub root: Option<TableVersion>,
    pub tables: Vec<SeenTable>,
    pub callbacks: Vec<SeenCallback>,
    /// Of slots and callbacks, in their order.
    pub signatures: Vec<(String, Signature)>,
    /// Each function whose slot is not named `FUNCTION_fn`, with the name that it has.
    pub members: Vec<(String, String)>,
}

pub struct SeenTable {
    /// As the definitions have it, or else derived from the struct's.
    pub name: String,
    pub c_struct: String,
    pub prefix: Prefix,
    /// With layout 0: the headers do not number layouts.
    pub version: TableVersion,
    pub root_member: Option<(String, usize)>,
    pub slots: Layout,
}

pub struct SeenCallback {
    pub name: String,
    pub number: u32,
}

impl Snapshot {
    /// What the definitions have for one of `signatures`. A callback is known by its number.
    pub fn known_function<'a>(&self, api: &'a Api, name: &str) -> Option<&'a Function> {
        let callback = self.callbacks.iter().find(|callback| callback.name == name);
        let by_number = callback.and_then(|callback| {
            api.operations()
                .find(|(_, operation, _)| operation.callback == Some(callback.number))
        });
        by_number
            .map(|(.., function)| function)
            .or(api.functions.get(name))
    }

    pub fn new_signatures<'a>(
        &'a self,
        api: &'a Api,
    ) -> impl Iterator<Item = &'a (String, Signature)> {
        self.signatures
            .iter()
            .filter(|(name, _)| self.known_function(api, name).is_none())
    }
}

pub fn take(api: &Api, import: &Import, folder: &IncludeFolder) -> Result<Snapshot> {
    let mut declarations = clang::read_api(import, folder)?;
    extend_enums(import, &mut declarations);
    let mut reader = Reader {
        api,
        found: &declarations,
        place: Place::file(&folder.join(&import.header)),
        errors: Errors::default(),
        signatures: Vec::new(),
        members: Vec::new(),
    };
    let (root, tables) = match &import.root {
        Some(root) => reader.rooted_tables(root).unzip(),
        None => (
            None,
            Some(
                api.tables
                    .iter()
                    .filter_map(|table| reader.table(table.c_struct.as_ref()?, None))
                    .collect(),
            ),
        ),
    };
    let callbacks = reader.callbacks(import);
    let mut parts = import
        .level
        .iter()
        .map(|name| usize::try_from(*declarations.constants.get(name)?).ok());
    let level = parts
        .try_fold(0, |level, part| Some(level * 1000 + part?))
        .filter(|_| !import.level.is_empty());
    let Reader {
        errors,
        signatures,
        members,
        ..
    } = reader;
    errors.or(Snapshot {
        declarations,
        level,
        root,
        tables: tables.unwrap_or_default(),
        callbacks,
        signatures,
        members,
    })
}

/// A slot is named `hipMalloc_fn`, or else has a type such as `PfnRocJpegCreate`.
fn function_of_slot(slot: &Field) -> String {
    let spelled = slot.of.to_string();
    match (slot.name.strip_suffix("_fn"), spelled.strip_prefix("Pfn")) {
        (Some(name), _) => name.into(),
        (None, Some(name)) if !name.is_empty() => name[..1].to_lowercase() + &name[1..],
        (None, _) => slot.name.clone(),
    }
}

fn extend_enums(import: &Import, found: &mut Declarations) {
    for (name, prefixes) in &import.extend {
        let named = Type::named(name);
        let Resolved::Enum(name, own) = found.types.resolve(&named) else {
            continue;
        };
        let (name, mut extended) = (name.to_owned(), own.clone());
        let enums = found
            .types
            .0
            .values()
            .filter_map(|definition| match &definition.kind {
                Kind::Enum(other) => {
                    Some(other.values.iter().map(|value| (value.value, &value.name)))
                }
                _ => None,
            });
        // The values of anonymous enums arrive as constants.
        let values = enums
            .flatten()
            .chain(found.constants.iter().map(|(name, &value)| (value, name)));
        let belongs = |name: &str| {
            prefixes.iter().any(|prefix| name.starts_with(prefix)) && own.value(name).is_none()
        };
        let values: BTreeSet<_> = values.filter(|(_, name)| belongs(name)).collect();
        extended
            .values
            .extend(values.into_iter().map(|(value, name)| EnumValue {
                name: name.clone(),
                value,
                doc: None,
            }));
        found
            .types
            .0
            .entry(name)
            .and_modify(|definition| definition.kind = Kind::Enum(extended));
    }
}

/// What a struct's name and its macros' names have in common, such as `pcsampling`.
fn core_name(name: &str, api: &str) -> String {
    let mut core_name = name.to_lowercase().replace('_', "");
    for filler in ["table", "api", "ext"] {
        core_name = core_name
            .strip_suffix(filler)
            .unwrap_or(&core_name)
            .to_owned();
    }
    core_name.strip_prefix(api).unwrap_or(&core_name).to_owned()
}

struct Reader<'a> {
    api: &'a Api,
    found: &'a Declarations,
    place: Place,
    errors: Errors,
    signatures: Vec<(String, Signature)>,
    members: Vec<(String, String)>,
}

impl<'a> Reader<'a> {
    fn record(&mut self, name: &str) -> Option<(&'a Record, usize)> {
        let definition = self.found.types.0.get(name);
        if let Some((Kind::Record(record), Some(size))) =
            definition.map(|definition| (&definition.kind, definition.size))
        {
            return Some((record, size.bytes));
        }
        self.errors.add(
            &self.place,
            format!("the headers define no struct {name}"),
            "check that these are the API's headers",
        );
        None
    }

    fn version(
        &mut self,
        c_struct: &str,
        stated: Option<&String>,
        size: usize,
        prefix: Prefix,
    ) -> TableVersion {
        let stems = self
            .found
            .constants
            .keys()
            .filter_map(|name| name.strip_suffix("_MAJOR_VERSION"));
        let similar = stems
            .filter(|stem| core_name(stem, &self.api.name) == core_name(c_struct, &self.api.name))
            .min();
        let stem = stated.map(String::as_str).or(similar);
        let number = |part| {
            u32::try_from(
                *self
                    .found
                    .constants
                    .get(&format!("{}_{part}_VERSION", stem?))?,
            )
            .ok()
        };
        if number("MAJOR").is_none() && prefix == Prefix::Version {
            let remedy =
                "define the table in api.yaml, and name the macro's stem as its `version_macro`";
            self.errors.add(
                &self.place,
                format!("no macro gives the major version of {c_struct}"),
                remedy,
            );
        }
        TableVersion {
            major: number("MAJOR").unwrap_or(0),
            step: number("STEP").unwrap_or(0),
            size,
            layout: 0,
        }
    }

    fn rooted_tables(&mut self, root: &str) -> Option<(TableVersion, Vec<SeenTable>)> {
        let (record, size) = self.record(root)?;
        let mut tables = Vec::new();
        for member in &record.fields[1..] {
            if let Resolved::Pointer(to, _) = self.found.types.resolve(&member.of)
                && let Resolved::Record(c_struct, _) = self.found.types.resolve(to)
            {
                tables.extend(self.table(c_struct, Some((member.name.clone(), member.offset))));
            } else {
                self.errors.add(
                    &self.place,
                    format!("{root}.{} points to no table", member.name),
                    "roctap cannot follow this root",
                );
            }
        }
        Some((
            self.version(
                root,
                self.api.import.as_ref()?.version_macro.as_ref(),
                size,
                Prefix::Version,
            ),
            tables,
        ))
    }

    fn table(&mut self, c_struct: &str, root_member: Option<(String, usize)>) -> Option<SeenTable> {
        let (record, size) = self.record(c_struct)?;
        let (first, fields) = record.fields.split_first()?;
        let prefix = if self.found.types.integer(&first.of).is_some() {
            Prefix::Size
        } else {
            Prefix::Version
        };
        let mut slots = Vec::new();
        for field in fields {
            let name = &function_of_slot(field);
            if field.name != format!("{name}_fn") {
                self.members.push((name.clone(), field.name.clone()));
            }
            self.add_signature(name, &field.of, &format!("slot {c_struct}.{}", field.name));
            slots.push((name.to_owned(), field.offset));
        }
        let known = self
            .api
            .tables
            .iter()
            .find(|table| table.c_struct.as_deref() == Some(c_struct));
        let derived_name = c_struct.trim_end_matches("Table").trim_end_matches("Api");
        Some(SeenTable {
            name: known.map_or(derived_name, |table| &table.name).into(),
            c_struct: c_struct.into(),
            prefix,
            version: self.version(
                c_struct,
                known.and_then(|table| table.version_macro.as_ref()),
                size,
                prefix,
            ),
            root_member,
            slots,
        })
    }

    fn add_signature(&mut self, name: &str, of: &Type, what: &str) {
        let Resolved::FunctionPointer(signature) = self.found.types.resolve(of) else {
            let message = format!("{what} is a variadic function, or no function pointer");
            return self.errors.add(
                &self.place,
                message,
                "no wrapper can pass such arguments on; use headers without it",
            );
        };
        // `decltype(f)*` loses the names of f's parameters, even those within their types.
        let nameless = signature.params.iter().all(|(name, _)| name.is_none());
        let declared = self
            .found
            .functions
            .get(name)
            .filter(|declared| nameless && declared.params.len() == signature.params.len());
        let mut signature = signature.clone();
        for (position, (name, of)) in signature.params.iter_mut().enumerate() {
            if let Some((declared_name, declared_type)) =
                declared.map(|declared| &declared.params[position])
            {
                name.clone_from(declared_name);
                if matches!(
                    (&of, declared_type),
                    (Type::FunctionPointer(_), Type::FunctionPointer(_))
                ) {
                    of.clone_from(declared_type);
                }
            }
            name.get_or_insert(format!("arg{}", position + 1));
        }
        self.signatures.push((name.into(), signature));
    }

    fn callbacks(&mut self, import: &Import) -> Vec<SeenCallback> {
        let Some(numbers) = import.callback_enum.as_ref().map(Type::named) else {
            return Vec::new();
        };
        let types = &self.found.types;
        let Resolved::Enum(_, numbers) = types.resolve(&numbers) else {
            self.errors.add(
                &self.place,
                format!("the headers define no enum {numbers}"),
                "check that these are the API's headers",
            );
            return Vec::new();
        };
        let listed = types.0.get(CALLBACK_TYPES).map(|list| &list.kind);
        let listed = if let Some(Kind::Record(list)) = listed {
            &list.fields[..]
        } else {
            &[]
        };
        let mut callbacks = Vec::new();
        for first in numbers.without_aliases() {
            // A callback that was renamed keeps its old name as an alias.
            let aliases = numbers
                .values
                .iter()
                .filter(|value| value.value == first.value);
            let is_listed = |name: &str| listed.iter().find(|field| field.name == name);
            let rank = |name: &str| {
                (
                    self.api
                        .functions
                        .contains_key(name.trim_start_matches(&import.callback_prefix)),
                    is_listed(name).is_some(),
                )
            };
            let long = &aliases
                .max_by_key(|value| rank(&value.name))
                .unwrap_or(first)
                .name;
            let name = long.strip_prefix(&import.callback_prefix).unwrap_or(long);
            let own_typedef =
                Some(format!("{long}_t")).filter(|typedef| types.0.contains_key(typedef));
            match is_listed(long)
                .map(|field| field.of.clone())
                .or(own_typedef.map(Type::named))
            {
                Some(of) => self.add_signature(name, &of, &format!("callback {long}")),
                None if self.api.functions.contains_key(name) => {}
                None => self.errors.add(
                    &self.place,
                    format!("nothing gives the type of {long}"),
                    format!("define `{name}` under `functions`"),
                ),
            }
            callbacks.push(SeenCallback {
                name: name.into(),
                number: first.value as u32,
            });
        }
        callbacks
    }
}
