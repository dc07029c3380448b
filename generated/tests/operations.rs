//! Names, the schema and recorded bytes, against `tests/abi` and the reader's idea of a schema.

use std::ffi::c_void;
use std::ptr::{NonNull, null, null_mut};

use roctap_generated::hsa::args::hsa_isa_from_name;
use roctap_generated::hsa::types::{HSA_STATUS_ERROR, HSA_STATUS_SUCCESS, hsa_isa_t};
use roctap_generated::{
    OPERATION_COUNT, Operation, SCHEMA, StreamUse, TABLES, Tracer, has_stream, hip, ompt,
    operation_name,
};
use roctap_reader::schema::{Role, Schema, Style};
use serde_json::Value;

fn schema() -> Schema {
    serde_json::from_slice(&miniz_oxide::inflate::decompress_to_vec(SCHEMA).unwrap()).unwrap()
}

#[test]
fn ids_and_names_are_the_sdks() {
    for domain in [
        "HSA_CORE_API",
        "HSA_AMD_EXT_API",
        "HSA_IMAGE_EXT_API",
        "HSA_FINALIZE_EXT_API",
        "OMPT",
    ] {
        let rows = include_str!("../../tests/abi/operation-names.tsv")
            .lines()
            .map(|line| Vec::from_iter(line.split('\t')));
        let rows = rows.filter(|row| row[0] == "callback" && row[2] == domain);
        let expected: Vec<(usize, &str)> =
            rows.map(|row| (row[3].parse().unwrap(), row[4])).collect();
        let table = TABLES
            .into_iter()
            .find(|table| table.domain == domain)
            .unwrap();
        // Later SDKs have only added IDs.
        assert!(table.sdk_count as usize >= expected.len() && !expected.is_empty());
        let names = table.operations.map(operation_name).take(expected.len());
        assert_eq!(Vec::from_iter(names.enumerate()), expected);
    }
    assert_eq!(operation_name(OPERATION_COUNT), "");
}

#[test]
fn the_schema_has_every_operation_and_rocrs_prototypes() {
    let schema = schema();
    assert_eq!(
        (schema.operations.len(), schema.tables.len()),
        (OPERATION_COUNT, TABLES.len())
    );
    for (index, operation) in schema.operations.iter().enumerate() {
        assert_eq!(operation.name, operation_name(index));
        assert_eq!(
            TABLES[operation.table].operations.start + operation.id as usize,
            index
        );
    }
    let abi: Value =
        serde_json::from_str(include_str!("../../tests/abi/rocr-tables.json")).unwrap();
    for (slot, expected) in abi["prototypes"].as_object().unwrap() {
        let operation = schema
            .operations
            .iter()
            .find(|operation| format!("{}_fn", operation.name) == *slot)
            .unwrap();
        assert_eq!(
            operation
                .result
                .map_or("void", |result| &schema.types[result].name),
            expected["returns"],
            "{slot}"
        );
        assert_eq!(
            operation.parameters.len(),
            expected["params"].as_array().unwrap().len(),
            "{slot}"
        );
        for (parameter, expected) in operation
            .parameters
            .iter()
            .zip(expected["params"].as_array().unwrap())
        {
            assert!(
                expected[0].is_null() || expected[0] == parameter.name,
                "{slot} {}",
                parameter.name
            );
            // The facts leave out the names within a function pointer, and bindgen leaves out volatile.
            let head = |spelling: &str| {
                spelling
                    .split("(*)")
                    .next()
                    .unwrap()
                    .replace("volatile ", "")
            };
            assert_eq!(
                head(&schema.types[parameter.type_index].name),
                head(expected[1].as_str().unwrap()),
                "{slot}"
            );
        }
    }
}

struct Idle;

impl Tracer for Idle {
    fn wants(_: usize) -> bool {
        true
    }

    fn keep_original(_: usize, _: NonNull<c_void>) {}

    unsafe fn trace<O: Operation>(_: O) -> O::Result {
        unreachable!()
    }
}

#[test]
fn callbacks_have_the_sdks_numbers_and_phases() {
    let (schema, mut callbacks) = (schema(), Vec::new());
    ompt::callbacks::<Idle>(&mut |index, number, _| {
        callbacks.push((number, &schema.operations[index]))
    });
    callbacks.sort_by_key(|(number, _)| *number);
    assert!(callbacks.iter().map(|(number, _)| *number).eq(1..=37));
    let sdk: Value =
        serde_json::from_str(include_str!("../../tests/abi/rocprofiler-sdk-1.0.json")).unwrap();
    for expected in sdk["ompt_operations"].as_object().unwrap().values() {
        let Some(number) = expected["callback_value"].as_u64() else {
            continue;
        };
        let (_, operation) = callbacks[number as usize - 1];
        assert_eq!(operation.name, expected["name"]);
        assert_eq!(
            operation.style,
            if expected["phases"] == "none" {
                Style::Event
            } else {
                Style::Scope
            },
            "{}",
            operation.name
        );
    }
}

#[test]
fn an_out_parameter_is_read_only_after_success() {
    let roles = schema()
        .operations
        .swap_remove(hsa_isa_from_name::INDEX)
        .parameters;
    assert!(matches!(
        [roles[0].role, roles[1].role],
        [Role::Text, Role::Out(_)]
    ));
    let outputs = |isa, status| {
        let mut bytes = [0xff; hsa_isa_from_name::OUTPUT_BYTES];
        // SAFETY: there is room, and `isa` is readable wherever it should be read.
        unsafe {
            hsa_isa_from_name { name: null(), isa }.write_outputs(&status, bytes.as_mut_ptr())
        };
        bytes
    };
    assert_eq!(
        outputs(&mut hsa_isa_t { handle: 0x0201 }, HSA_STATUS_SUCCESS),
        [0, 0, 0, 0, 1, 1, 2, 0, 0, 0, 0, 0, 0]
    );
    assert_eq!(outputs(null_mut(), HSA_STATUS_SUCCESS), [0; 13]);
    assert_eq!(
        outputs(NonNull::dangling().as_ptr(), HSA_STATUS_ERROR),
        [0, 0x10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
    );
}

/// Arguments that are all zero, as a start.
fn zeroed<O: Operation>() -> O {
    // SAFETY: arguments are numbers, raw pointers and optional functions, and zero is valid for each.
    unsafe { std::mem::zeroed() }
}

fn stream_of<O: Operation>(arguments: O) -> (StreamUse, Option<usize>) {
    assert_eq!(has_stream(O::INDEX), O::STREAM_USE != StreamUse::None);
    // SAFETY: each pointer that these tests pass is null or points to a live object.
    (O::STREAM_USE, unsafe { arguments.stream() })
}

#[test]
fn a_stream_is_found_wherever_the_definitions_say() {
    use StreamUse::{Creates, Destroys, WorksOn, WorksOnPerThread};
    use hip::args::*;
    use hip::types::{HIP_LAUNCH_CONFIG, hipLaunchConfig_t};

    let mut stream = std::ptr::without_provenance_mut(0x50);
    let handle = Some(0x50);
    assert_eq!(stream_of(hipStreamQuery { stream }), (WorksOn, handle));
    assert_eq!(stream_of(hipStreamDestroy { stream }), (Destroys, handle));
    assert_eq!(
        stream_of(hipStreamQuery_spt { stream }),
        (WorksOnPerThread, handle)
    );
    assert_eq!(
        stream_of(zeroed::<hipMemcpy_spt>()),
        (WorksOnPerThread, Some(0))
    );

    let config = &hipLaunchConfig_t {
        stream,
        ..Default::default()
    };
    assert_eq!(
        stream_of(hipLaunchKernelExC { config, ..zeroed() }),
        (WorksOn, handle)
    );
    let config = &HIP_LAUNCH_CONFIG {
        hStream: stream,
        ..Default::default()
    };
    assert_eq!(
        stream_of(hipDrvLaunchKernelEx { config, ..zeroed() }),
        (WorksOn, handle)
    );
    assert_eq!(stream_of(zeroed::<hipLaunchKernelExC>()), (WorksOn, None));

    assert_eq!(
        stream_of(hipStreamCreate {
            stream: &mut stream
        }),
        (Creates, handle)
    );
    assert_eq!(
        stream_of(zeroed::<hipExtStreamCreateWithCUMask>()),
        (Creates, None)
    );

    assert_eq!(stream_of(zeroed::<hipMalloc>()), (StreamUse::None, None));
    assert_eq!(
        stream_of(zeroed::<hipGetDriverEntryPoint_spt>()),
        (StreamUse::None, None)
    );
    assert!(!has_stream(OPERATION_COUNT));
}
