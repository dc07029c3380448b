//! Finds the parameters that the model reads by their names, once for each schema.

use roctap_reader::Integer;
use roctap_reader::schema::{Operation, Schema};

/// What a schema lacks, such as ``the number `slot` of `gpu_kernel_launch` ``.
pub struct Missing(pub String);

#[derive(Clone, Copy)]
pub struct Parameters<'t> {
    pub schema: &'t Schema,
    pub operation: &'t Operation,
}

impl Parameters<'_> {
    pub fn integer(self, name: &str) -> Result<Integer, Missing> {
        Integer::find(self.schema, self.operation, name).ok_or_else(|| self.missing("number", name))
    }

    /// For parameters of any type, with spaces between their names.
    pub fn require(self, names: &str) -> Result<(), Missing> {
        let is_absent = |name: &&str| self.operation.parameters.iter().all(|it| it.name != *name);
        match names.split_whitespace().find(is_absent) {
            Some(name) => Err(self.missing("field", name)),
            None => Ok(()),
        }
    }

    fn missing(self, what: &str, name: &str) -> Missing {
        Missing(format!("the {what} `{name}` of `{}`", self.operation.name))
    }
}
