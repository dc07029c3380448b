//! rocprofiler-systems' regions, with the values that their annotations have at each call.

use core::ffi::c_void;

use roctap_format::LossCause;
use roctap_format::annotation::{MAX_ANNOTATION_TEXT_BYTES, MAX_ANNOTATIONS, ValueType};
use roctap_format::record::{Code, Kind, MAX_TEXT_BYTES};
use roctap_generated::rocprofsys::args::*;
use roctap_generated::rocprofsys::types::*;
use roctap_generated::{Operation, TextArgument};

use crate::pause;
use crate::process::Process;
use crate::thread::{Record, Thread, append_text};
use crate::writer::Writer;

/// # Safety
/// The name and the annotations are as `annotation.h` describes them.
pub unsafe fn push(call: rocprofsys_push_category_region) {
    if pause::records_begin(rocprofsys_region::INDEX) {
        // SAFETY: the program passed a name and `count` annotations.
        unsafe { record_region(Kind::Begin, call) };
    }
}

/// # Safety
/// As for [`push`].
pub unsafe fn pop(call: rocprofsys_push_category_region) {
    if pause::records_end(rocprofsys_region::INDEX) {
        // SAFETY: the program passed a name and `count` annotations.
        unsafe { record_region(Kind::End, call) };
    }
}

/// # Safety
/// As for [`push`].
pub unsafe fn progress(call: rocprofsys_annotated_progress) {
    if pause::is_recording() {
        // SAFETY: the program passed a name and `count` annotations.
        unsafe {
            record(
                Kind::Instant,
                rocprofsys_mark { message: call.name },
                call.annotations,
                call.count,
            )
        };
    }
}

unsafe fn record_region(kind: Kind, call: rocprofsys_push_category_region) {
    let region = rocprofsys_region {
        message: call.name,
        category: call.category,
    };
    // SAFETY: the program passed a name and `count` annotations.
    unsafe { record(kind, region, call.annotations, call.count) };
}

unsafe fn record<O: Operation>(
    kind: Kind,
    arguments: O,
    annotations: *const rocprofsys_annotation_t,
    count: usize,
) {
    let record = Record {
        kind,
        operation: O::INDEX,
        payload_bytes: O::INPUT_BYTES,
        spare_bytes: 0,
    };
    // SAFETY: the texts and annotations are the program's, and the record is small.
    unsafe {
        let before = |writer: &Writer, process: &Process| {
            arguments
                .texts()
                .as_ref()
                .iter()
                .try_for_each(|text| append_text(writer, process, text))?;
            append_all(writer, process, annotations, count)
        };
        Thread::with(|thread| {
            thread.append_after(before, &record, |to| arguments.write_inputs(to))
        });
    }
}

unsafe fn append_all(
    writer: &Writer,
    process: &Process,
    annotations: *const rocprofsys_annotation_t,
    count: usize,
) -> Result<(), LossCause> {
    let note = |problem: core::fmt::Arguments| process.run.note(problem);
    if annotations.is_null() && count > 0 {
        note(format_args!(
            "a region's annotations were a null pointer, although their count was not 0"
        ));
        return Ok(());
    }
    if count > MAX_ANNOTATIONS {
        note(format_args!(
            "a region had over {MAX_ANNOTATIONS} annotations; the rest are left out"
        ));
    }
    let mut text_bytes = 0;
    for position in 0..count.min(MAX_ANNOTATIONS) {
        // SAFETY: the program passed `count` annotations.
        let annotation = unsafe { annotations.add(position).read() };
        let Some(value_type) = type_of(&annotation) else {
            continue;
        };
        let value_text =
            (value_type == ValueType::Text).then_some(annotation.value.cast_const().cast());
        // SAFETY: its name is a C string, and its value is what its type says.
        unsafe {
            let texts =
                [Some(annotation.name), value_text].map(|start| start.map(|start| measured(start)));
            text_bytes += texts
                .iter()
                .flatten()
                .map(|text| text.length.unwrap_or(0))
                .sum::<usize>();
            if text_bytes > MAX_ANNOTATION_TEXT_BYTES {
                note(format_args!(
                    "a region's annotations had over {} MiB of text; the rest are left out",
                    MAX_ANNOTATION_TEXT_BYTES >> 20
                ));
                break;
            }
            texts
                .iter()
                .flatten()
                .try_for_each(|text| append_text(writer, process, text))?;
            let bits = match value_type {
                ValueType::Unknown => annotation.r#type as u64,
                _ => read(annotation.value, value_type),
            };
            writer.append_untimed(
                process,
                Code::new(Kind::Annotation, value_type as usize),
                size_of_val(&bits) as u32,
                &bits.to_le_bytes(),
            )?;
        }
    }
    Ok(())
}

/// Nothing for an annotation that the program has switched off, or has no number for yet.
fn type_of(annotation: &rocprofsys_annotation_t) -> Option<ValueType> {
    let value_type = match u32::try_from(annotation.r#type).map(rocprofsys_annotation_type_t) {
        Ok(ROCPROFSYS_VALUE_NONE) => return None,
        Ok(ROCPROFSYS_VALUE_CSTR) => ValueType::Text,
        Ok(ROCPROFSYS_VALUE_SIZE_T) => ValueType::Size,
        Ok(ROCPROFSYS_VALUE_INT64) => ValueType::I64,
        Ok(ROCPROFSYS_VALUE_UINT64) => ValueType::U64,
        Ok(ROCPROFSYS_VALUE_FLOAT64) => ValueType::F64,
        Ok(ROCPROFSYS_VALUE_VOID_P) => ValueType::Address,
        Ok(ROCPROFSYS_VALUE_INT32) => ValueType::I32,
        Ok(ROCPROFSYS_VALUE_UINT32) => ValueType::U32,
        Ok(ROCPROFSYS_VALUE_FLOAT32) => ValueType::F32,
        Ok(ROCPROFSYS_VALUE_INT16) => ValueType::I16,
        Ok(ROCPROFSYS_VALUE_UINT16) => ValueType::U16,
        _ => ValueType::Unknown,
    };
    let has_value = !annotation.value.is_null() || number_bytes(value_type).is_none();
    (!annotation.name.is_null() && has_value).then_some(value_type)
}

/// The size of a value that is passed by its address.
fn number_bytes(value_type: ValueType) -> Option<usize> {
    match value_type {
        ValueType::Size | ValueType::I64 | ValueType::U64 | ValueType::F64 => Some(8),
        ValueType::I32 | ValueType::U32 | ValueType::F32 => Some(4),
        ValueType::I16 | ValueType::U16 => Some(2),
        ValueType::Text | ValueType::Address | ValueType::Unknown => None,
    }
}

/// # Safety
/// If the type is a number's, `value` points to one.
unsafe fn read(value: *const c_void, value_type: ValueType) -> u64 {
    let Some(size) = number_bytes(value_type) else {
        return value as u64;
    };
    let mut bytes = [0; 8];
    // SAFETY: the annotation's type says how many bytes its value has.
    unsafe {
        bytes
            .as_mut_ptr()
            .copy_from_nonoverlapping(value.cast(), size)
    };
    u64::from_le_bytes(bytes)
}

/// # Safety
/// `start` is null or a C string.
unsafe fn measured(start: *const core::ffi::c_char) -> TextArgument {
    // SAFETY: it is a C string. The search stops one byte past what is kept.
    let length = (!start.is_null()).then(|| unsafe { libc::strnlen(start, MAX_TEXT_BYTES + 1) });
    TextArgument { start, length }
}
