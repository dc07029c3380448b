//! Call stacks. Each is defined once in a process, as are the files and functions that it names.

use bytemuck::{Pod, Zeroable};

/// The outer frames of a deeper stack are left out.
pub const MAX_FRAMES: usize = 1024;

/// The payload of [`Definition::File`](crate::record::Definition::File). Its path follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct File {
    pub id: u32,
    pub build_id_bytes: u32,
    pub build_id: [u8; 32],
    /// What the loader added to the addresses in the file.
    pub bias: u64,
    /// These two tell whether a file without a build ID is still the same. The time is in
    /// nanoseconds. Both are 0 if the file had been replaced already.
    pub bytes: u64,
    pub modified: u64,
}

impl File {
    pub fn build_id(&self) -> &[u8] {
        let length = self.build_id_bytes as usize;
        self.build_id.get(..length).unwrap_or(&self.build_id)
    }
}

/// The payload of [`Definition::Function`](crate::record::Definition::Function). Its name and
/// then the path of its source follow, in UTF-8.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Function {
    pub id: u32,
    pub name_bytes: u32,
}

/// One word of a stack's definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Frame(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The address lies inside the instruction that calls. File 0 is unknown.
    Native {
        file: u16,
        address: u64,
    },
    Python {
        function: u32,
        line: u32,
    },
}

const IS_PYTHON: u64 = 1 << 63;
const ADDRESS_BITS: u32 = 48;
/// The IDs of files are lower.
pub const FILE_IDS: u16 = 1 << 15;

impl Frame {
    #[inline]
    pub fn of(place: Place) -> Self {
        Self(match place {
            Place::Native { file, address } => {
                u64::from(file % FILE_IDS) << ADDRESS_BITS | (address % (1 << ADDRESS_BITS))
            }
            Place::Python { function, line } => {
                IS_PYTHON | u64::from(function) << 32 | u64::from(line)
            }
        })
    }

    pub fn place(self) -> Place {
        match self.0 & IS_PYTHON {
            0 => Place::Native {
                file: (self.0 >> ADDRESS_BITS) as u16,
                address: self.0 % (1 << ADDRESS_BITS),
            },
            _ => Place::Python {
                function: ((self.0 & !IS_PYTHON) >> 32) as u32,
                line: self.0 as u32,
            },
        }
    }
}
