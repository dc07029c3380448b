//! What the steps of loading share: the model so far, the errors, and the names in use.

use std::collections::{HashMap, HashSet};

use super::declaration::{self, Declaration};
use crate::diagnostic::{Errors, Place};
use crate::document::Node;
use crate::keywords;
use crate::model::{Model, Type};

#[derive(Default)]
pub struct Loader {
    pub model: Model,
    pub errors: Errors,
    /// What has each name in C's one namespace.
    pub names: Names,
    /// Every type that was written anywhere, to be checked once all are defined.
    pub uses: Vec<(Type, Usage, Place)>,
    /// Sizes and offsets as the files state them, by type.
    pub stated: HashMap<String, Stated>,
    /// Types and functions whose fault has been reported, and should not be again through their users.
    pub broken: HashSet<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    /// The target of a typedef, which may be incomplete.
    Alias,
    Field,
    Param,
    Result,
}

#[derive(Default)]
pub struct Names(HashMap<String, Place>);

impl Names {
    /// Whether the name was still free.
    pub fn claim(&mut self, name: &str, place: &Place, errors: &mut Errors) -> bool {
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

#[derive(Default)]
pub struct Stated {
    pub size: Option<(usize, Place)>,
    pub align: Option<(usize, Place)>,
    pub fields: Vec<StatedField>,
}

pub struct StatedField {
    pub offset: Option<usize>,
    pub place: Place,
}

impl Loader {
    pub fn declaration(&mut self, node: &Node, usage: Usage) -> Option<Declaration> {
        let declaration = declaration::parse(node.text()?);
        let declaration = declaration
            .map_err(|(problem, remedy)| self.errors.add(&node.place, problem, remedy))
            .ok()?;
        self.uses
            .push((declaration.of.clone(), usage, node.place.clone()));
        Some(declaration)
    }

    pub fn named_declaration(&mut self, node: &Node, usage: Usage) -> Option<(String, Type)> {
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

    pub fn bare_type(&mut self, node: &Node, usage: Usage) -> Option<Type> {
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
    pub fn one_of<'a>(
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
}
