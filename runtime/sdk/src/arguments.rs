//! Arguments as text, spelled as AMD's SDK spells them, because tools match on it.

use core::ffi::{CStr, c_char, c_void};
use core::ops::ControlFlow;
use std::ffi::CString;
use std::io::Write;

use roctap_generated::descriptors::{Field, OPERATIONS, Role, Shape, Type};

use super::Status;
use super::abi::*;
use super::domain::Domain;

pub struct Argument<'a> {
    pub number: u32,
    pub address: *const c_void,
    /// How many pointers its type has.
    pub indirection: i32,
    pub type_name: &'static CStr,
    pub name: &'static CStr,
    pub text: &'a CStr,
    /// How many of them `text` has followed.
    pub dereferences: i32,
}

/// # Safety
/// `start` points to the arguments of this operation. Pointers among them are null or readable,
/// as far as `max_dereferences` goes, and so are strings.
pub unsafe fn each(
    domain: &Domain,
    operation: u32,
    start: *const c_void,
    (max_dereferences, has_returned): (i32, bool),
    mut visit: impl FnMut(Argument) -> ControlFlow<()>,
) -> Status {
    if domain.payload.size == 0 {
        return Err(ROCPROFILER_STATUS_ERROR_NOT_IMPLEMENTED);
    }
    let found = domain.table_operations().nth(operation as usize);
    let (_, index) = found.ok_or(ROCPROFILER_STATUS_ERROR_OPERATION_NOT_FOUND)?;
    let is_inquiry_table = OPERATIONS[index].name == c"callback_functions";
    let parameters = if is_inquiry_table {
        &[]
    } else {
        OPERATIONS[index].parameters
    };
    let is_gone = has_returned && frees(OPERATIONS[index].name);
    let limit = if is_gone { 0 } else { max_dereferences };
    let value_of = |at: usize| Value {
        of: parameters[at].of.get(),
        address: start.cast::<u8>().wrapping_add(parameters[at].offset),
    };
    for (at, parameter) in parameters.iter().enumerate() {
        let value = value_of(at);
        let mut printer = Printer {
            text: Vec::new(),
            followed: 0,
            limit,
        };
        // SAFETY: the payload holds this operation's arguments, as the program passed them.
        unsafe {
            match parameter.role {
                Role::CountedText { length } => {
                    printer.string(value, value_of(length).number() as usize)
                }
                _ => printer.argument(value),
            }
        }
        let argument = Argument {
            number: at as u32,
            address: value.address.cast(),
            indirection: indirection(value.of),
            type_name: value.of.mangled,
            name: parameter.name,
            text: &CString::new(printer.text).unwrap_or_default(),
            dereferences: printer.followed,
        };
        if visit(argument).is_break() {
            break;
        }
    }
    Ok(())
}

/// Whether the function may free what it is pointed to. Going by the name also covers those of
/// later releases, and a wrong guess only shows an address in place of its content.
fn frees(function: &CStr) -> bool {
    let name = function.to_string_lossy().to_lowercase();
    let verbs = ["destroy", "free", "release", "unload", "unregister"];
    // That is a memory order.
    verbs
        .iter()
        .any(|verb| name.replace("screlease", "").contains(verb))
}

fn indirection(of: &Type) -> i32 {
    match of.shape {
        Shape::Pointer(to) => 1 + indirection(to.get()),
        Shape::FunctionPointer => 1,
        _ => 0,
    }
}

/// What lies at `address`. It is readable wherever an unsafe function here takes one.
#[derive(Clone, Copy)]
struct Value {
    of: &'static Type,
    address: *const u8,
}

impl Value {
    unsafe fn number(self) -> i128 {
        let (mut bytes, size) = ([0; 16], self.of.size.min(8));
        // SAFETY: see the type.
        unsafe {
            self.address
                .copy_to_nonoverlapping(bytes.as_mut_ptr(), size)
        };
        let signed = matches!(
            self.of.shape,
            Shape::Signed | Shape::Enum { signed: true, .. }
        );
        let unused = if signed { 128 - 8 * size } else { 0 };
        i128::from_le_bytes(bytes) << unused >> unused
    }

    unsafe fn pointer(self) -> *const u8 {
        // SAFETY: see the type.
        unsafe { self.address.cast::<*const u8>().read_unaligned() }
    }

    fn field(self, field: &Field) -> Self {
        Self {
            of: field.of.get(),
            address: self.address.wrapping_add(field.offset),
        }
    }

    /// The name of its struct or enum, from `11hsa_agent_s` or its `const` form.
    fn tag(self) -> &'static str {
        let mangled = self.of.mangled.to_str().unwrap_or_default();
        mangled.trim_start_matches(|letter: char| letter == 'K' || letter.is_ascii_digit())
    }
}

/// Enums that are shown by name, and what is cut from the front of the name. Others are numbers.
const NAMED_ENUMS: &[(&str, &str)] = &[
    ("hipGraphNodeType", "hipGraphNodeType"),
    ("hipMemAllocationHandleType", "hipMemHandleType"),
    ("hipMemcpyKind", "hipMemcpy"),
    ("ompt_thread_t", "ompt_thread_"),
    ("ompt_scope_endpoint_t", "ompt_"),
    ("ompt_dispatch_t", "ompt_"),
    ("ompt_sync_region_t", "ompt_"),
    ("ompt_target_data_op_t", "ompt_"),
    ("ompt_task_status_t", "ompt_"),
    ("ompt_work_t", "ompt_"),
];
const PERMISSIONS: [&str; 4] = ["NONE", "READ_ONLY", "WRITE_ONLY", "READ_WRITE"];
/// Records that are shown in the order of their fields, without braces.
const BARE_RECORDS: &[&str] = &[
    "hsa_agent_s",
    "hsa_amd_memory_access_desc_s",
    "hsa_amd_memory_pool_s",
    "hsa_amd_vmem_alloc_handle_s",
    "hsa_ext_control_directives_s",
    "hsa_ext_program_s",
];

struct Printer {
    text: Vec<u8>,
    followed: i32,
    limit: i32,
}

impl Printer {
    fn put(&mut self, text: impl core::fmt::Display) {
        // Writing to a vector cannot fail.
        let _ = write!(self.text, "{text}");
    }

    fn address(&mut self, address: *const u8) {
        if address.is_null() {
            self.put(0)
        } else {
            self.put(format_args!("{address:p}"))
        }
    }

    unsafe fn string(&mut self, value: Value, longest: usize) {
        // SAFETY: the string ends at a NUL or after `longest` bytes.
        unsafe {
            let start = value.pointer();
            if start.is_null() {
                return self.put("(null)");
            }
            let length = libc::strnlen(start.cast::<c_char>(), longest);
            self.text.extend(core::slice::from_raw_parts(start, length));
        }
    }

    unsafe fn argument(&mut self, value: Value) {
        let Shape::Pointer(to) = value.of.shape else {
            // SAFETY: see `Value`.
            return unsafe { self.value(value, false) };
        };
        // SAFETY: see `Value`, and the promise to `each`.
        unsafe {
            let target = Value {
                of: to.get(),
                address: value.pointer(),
            };
            match target.of.shape {
                Shape::Char => self.string(value, isize::MAX as usize),
                Shape::Void | Shape::Opaque => self.address(target.address),
                _ if target.address.is_null() => self.put("(null)"),
                Shape::Pointer(to) if matches!(to.get().shape, Shape::Void) => {
                    self.address(target.address)
                }
                _ if self.followed >= self.limit => self.address(target.address),
                _ => {
                    self.followed += 1;
                    self.argument(target);
                }
            }
        }
    }

    /// A record inside one that is shown in braces is `abridged`.
    unsafe fn value(&mut self, value: Value, abridged: bool) {
        // SAFETY: see `Value`.
        unsafe {
            match value.of.shape {
                Shape::Bool => self.put(value.number() != 0),
                Shape::Char | Shape::Signed | Shape::Unsigned => self.put(value.number()),
                Shape::Float if value.of.size == 4 => {
                    self.put(f32::from_bits(value.number() as u32))
                }
                Shape::Float => self.put(f64::from_bits(value.number() as u64)),
                Shape::Pointer(_) | Shape::FunctionPointer => self.address(value.pointer()),
                Shape::Array { .. } | Shape::Void | Shape::Opaque => self.address(value.address),
                Shape::Enum { values, .. } => self.enumerator(value.tag(), value.number(), values),
                Shape::Record { .. } if abridged => self.put("{}"),
                Shape::Record { fields, .. } => self.record(value, fields),
            }
        }
    }

    fn enumerator(&mut self, tag: &str, number: i128, values: &[(&CStr, i64)]) {
        if tag == "hsa_access_permission_t" {
            return self.put(PERMISSIONS.get(number as usize).unwrap_or(&PERMISSIONS[0]));
        }
        let Some((_, prefix)) = NAMED_ENUMS.iter().find(|(named, _)| *named == tag) else {
            return self.put(number);
        };
        let name = values
            .iter()
            .find(|&&(_, value)| i128::from(value) == number);
        let name = name.and_then(|(name, _)| name.to_str().ok()?.strip_prefix(prefix));
        self.put(name.unwrap_or("Unknown"));
    }

    unsafe fn record(&mut self, value: Value, fields: &[Field]) {
        let is_pointer = |field: &&Field| indirection(field.of.get()) > 0;
        let is_padding = |field: &&Field| field.name.to_bytes().starts_with(b"reserved");
        // SAFETY: see `Value`.
        unsafe {
            match (value.tag(), fields) {
                ("ompt_data_t", [number, ..]) => self.value(value.field(number), false),
                ("ompt_dependence_t", _) => self.put("(dependence)"),
                ("ompt_frame_t", _) => self.fields(value, fields.iter(), true, false),
                (tag, _) if BARE_RECORDS.contains(&tag) => {
                    self.fields(
                        value,
                        fields.iter().filter(|field| !is_padding(field)),
                        false,
                        false,
                    );
                }
                _ => self.fields(
                    value,
                    fields.iter().rev().filter(|field| !is_pointer(field)),
                    true,
                    true,
                ),
            }
        }
    }

    unsafe fn fields<'a>(
        &mut self,
        record: Value,
        fields: impl Iterator<Item = &'a Field>,
        braces: bool,
        abridged: bool,
    ) {
        self.put(if braces { "{" } else { "" });
        for (at, field) in fields.enumerate() {
            self.put(format_args!(
                "{}{}=",
                if at > 0 { ", " } else { "" },
                field.name.to_string_lossy()
            ));
            // SAFETY: see `Value`.
            unsafe {
                match record.field(field) {
                    grid if !braces
                        && grid.of.size == 24
                        && matches!(grid.of.shape, Shape::Array { count: 3, .. }) =>
                    {
                        let [x, y, z] = grid.address.cast::<[u64; 3]>().read_unaligned();
                        self.put(format_args!("({x},{y},{z})"));
                    }
                    group if !braces && group.tag() == "hsa_dim3_s" => {
                        let [x, y, z] = group.address.cast::<[u32; 3]>().read_unaligned();
                        self.put(format_args!("({x},{y},{z})"));
                    }
                    other => self.value(other, abridged),
                }
            }
        }
        self.put(if braces { "}" } else { "" });
    }
}
