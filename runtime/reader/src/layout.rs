//! Checks a schema, so that decoding by it cannot go wrong, and sizes its records.

use std::collections::HashMap;
use std::sync::Arc;

use miniz_oxide::inflate::decompress_to_vec_with_limit;
use roctap_format::process::{SEGMENT_CAPACITY, description_checksum};
use roctap_format::record::MAX_OPERATIONS;

use crate::roles::{MarkerRole, OpenMpRole};
use crate::schema::{Operation, Role, Schema, Shape, Style, Type, TypeIndex};

const MAX_SCHEMA_BYTES: usize = 16 << 20;
const MAX_NESTING: usize = 32;
/// The most numbers that one value may print as. Unions could otherwise multiply them.
const MAX_PARTS: usize = 1 << 16;

pub struct Layouts {
    pub schema: Schema,
    /// One for each operation.
    pub operations: Vec<Layout>,
}

pub struct Layout {
    pub begin_bytes: usize,
    pub end_bytes: usize,
    /// Of each parameter among the inputs. That of a text means nothing.
    pub offsets: Vec<usize>,
    pub openmp: OpenMpRole,
    pub marker: MarkerRole,
}

/// The ranks of a job all carry one schema, which is parsed and held once.
#[derive(Default)]
pub struct SchemaCache(HashMap<Vec<u8>, Arc<Layouts>>);

impl SchemaCache {
    pub fn load(&mut self, deflated: &[u8]) -> Result<Arc<Layouts>, String> {
        if let Some(known) = self.get(deflated) {
            return Ok(known);
        }
        let layouts = Layouts::parse(deflated)
            .map_err(|reason| format!("its schema is invalid: {reason}"))?;
        Ok(self
            .0
            .entry(deflated.to_vec())
            .or_insert(Arc::new(layouts))
            .clone())
    }

    /// The one that a file was written with, by its command line and its header's checksum.
    pub fn find(&self, command: &[u8], checksum: u32) -> Option<Arc<Layouts>> {
        let mut known = self.0.iter();
        let (_, layouts) =
            known.find(|(schema, _)| description_checksum(command, schema) == checksum)?;
        Some(layouts.clone())
    }

    pub fn get(&self, deflated: &[u8]) -> Option<Arc<Layouts>> {
        self.0.get(deflated).cloned()
    }
}

impl Layouts {
    fn parse(deflated: &[u8]) -> Result<Self, String> {
        let json = decompress_to_vec_with_limit(deflated, MAX_SCHEMA_BYTES).map_err(|_| {
            format!(
                "it does not inflate to {} MiB or less",
                MAX_SCHEMA_BYTES >> 20
            )
        })?;
        let schema: Schema = serde_json::from_slice(&json).map_err(|error| error.to_string())?;
        if schema.operations.len() > MAX_OPERATIONS {
            return Err(format!("more than {MAX_OPERATIONS} operations"));
        }
        let mut extents = Vec::new();
        for described in &schema.types {
            let extent = extent_of(described, &schema, &extents);
            extents.push(extent.ok_or_else(|| format!("type {:?}", described.name))?);
        }
        let layout = |operation| {
            layout_of(operation, &schema).ok_or_else(|| format!("operation {:?}", operation.name))
        };
        let operations = schema
            .operations
            .iter()
            .map(layout)
            .collect::<Result<_, _>>()?;
        Ok(Self { schema, operations })
    }
}

#[derive(Clone, Copy)]
struct Extent {
    nesting: usize,
    parts: usize,
}

/// `earlier` holds the extents of the types before this one, the only ones that it may use.
fn extent_of(described: &Type, schema: &Schema, earlier: &[Extent]) -> Option<Extent> {
    let mut extent = Extent {
        nesting: 0,
        parts: 1,
    };
    let mut include = |member: TypeIndex, offset: usize, count: usize| {
        let inner = earlier.get(member)?;
        extent.nesting = extent.nesting.max(inner.nesting + 1);
        extent.parts = extent.parts.checked_add(inner.parts.checked_mul(count)?)?;
        let end = schema.types[member]
            .size
            .checked_mul(count)?
            .checked_add(offset)?;
        (end <= described.size).then_some(())
    };
    let fits = match &described.shape {
        Shape::Signed | Shape::Unsigned | Shape::Bool | Shape::Address | Shape::Enum { .. } => {
            (1..=8).contains(&described.size)
        }
        Shape::Float => matches!(described.size, 4 | 8),
        Shape::Record { fields } => fields
            .iter()
            .all(|field| include(field.type_index, field.offset, 1).is_some()),
        Shape::Array { element, count } => include(*element, 0, *count).is_some(),
        Shape::Opaque => true,
    };
    let small = described.size <= SEGMENT_CAPACITY && extent.parts <= MAX_PARTS;
    (fits && small && extent.nesting <= MAX_NESTING).then_some(extent)
}

fn layout_of(operation: &Operation, schema: &Schema) -> Option<Layout> {
    let marker = MarkerRole::of(operation, schema.tables.get(operation.table)?);
    let size = |index: TypeIndex| Some(schema.types.get(index)?.size);
    let (mut inputs, mut offsets) = (0, Vec::new());
    let mut outputs = operation.result.map_or(Some(0), size)?;
    for parameter in &operation.parameters {
        let own = size(parameter.type_index)?;
        offsets.push(inputs);
        match parameter.role {
            Role::Text => {}
            Role::Value => inputs += own,
            Role::Out(pointee) => {
                inputs += own;
                outputs += 1 + size(pointee)?;
            }
        }
    }
    let end_bytes = if operation.style == Style::Call {
        outputs
    } else {
        inputs
    };
    let openmp = OpenMpRole::of(operation);
    (inputs + outputs <= SEGMENT_CAPACITY).then_some(Layout {
        begin_bytes: inputs,
        end_bytes,
        offsets,
        openmp,
        marker,
    })
}
