//! Installing and copying tables that end at an unreadable page, laid out as `tests/abi` says.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ptr::{NonNull, null_mut};

use roctap_generated::hsa::tables::{AmdExtTable, CoreApiTable, PcSamplingExtTable};
use roctap_generated::raw_table::{Known, Layouts, Prefix};
use roctap_generated::{OPERATION_COUNT, Operation, Tracer, hsa, operation_name, wrapper};
use serde_json::Value;

thread_local! {
    static ORIGINALS: RefCell<BTreeMap<String, usize>> = RefCell::default();
}

struct Keeper;

impl Tracer for Keeper {
    fn wants(index: usize) -> bool {
        operation_name(index) != "hsa_shut_down"
    }

    fn keep_original(index: usize, function: NonNull<c_void>) {
        ORIGINALS.with_borrow_mut(|kept| {
            kept.insert(operation_name(index).into(), function.addr().get())
        });
    }

    unsafe fn trace<O: Operation>(_: O) -> O::Result {
        panic!("operation {} is never called here", O::INDEX)
    }
}

/// A copy of `words` that is followed at once by a page that faults. It is never freed.
fn guarded(words: &[usize]) -> &'static mut [usize] {
    const SPAN: usize = 1 << 16;
    // SAFETY: a new mapping, of which the first half is made accessible and its end handed out.
    let copy = unsafe {
        let start = libc::mmap(
            null_mut(),
            2 * SPAN,
            libc::PROT_NONE,
            libc::MAP_PRIVATE | libc::MAP_ANONYMOUS,
            -1,
            0,
        );
        assert_eq!(
            libc::mprotect(start, SPAN, libc::PROT_READ | libc::PROT_WRITE),
            0
        );
        std::slice::from_raw_parts_mut(
            start.byte_add(SPAN).cast::<usize>().sub(words.len()),
            words.len(),
        )
    };
    copy.copy_from_slice(words);
    copy
}

/// Each slot holds its own offset, as the address of its function.
fn table(major: usize, size: usize) -> &'static mut [usize] {
    let slots = (16..size - 7).step_by(8);
    guarded(&Vec::from_iter(
        [major | size << 32, 0].into_iter().chain(slots),
    ))
}

fn root(major: usize, tables: &mut [&mut [usize]]) -> *mut c_void {
    let members = tables.iter_mut().map(|table| {
        if table.is_empty() {
            0
        } else {
            table.as_mut_ptr() as usize
        }
    });
    let mut words = Vec::from_iter([0, 0].into_iter().chain(members));
    words[0] = major | (8 * words.len()) << 32;
    guarded(&words).as_mut_ptr().cast()
}

/// The originals that were kept, and the warnings.
fn install(root: *mut c_void) -> (BTreeMap<String, usize>, Vec<String>) {
    let mut warnings = Vec::new();
    // SAFETY: the tables are as large as they say.
    unsafe { hsa::install::<Keeper>(root, &mut |unknown| warnings.push(unknown.to_string())) };
    (ORIGINALS.take(), warnings)
}

#[test]
fn every_release_gets_the_right_wrapper_in_every_slot() {
    let abi: Value =
        serde_json::from_str(include_str!("../../tests/abi/rocr-tables.json")).unwrap();
    let number = |value: &Value| value.as_u64().unwrap() as usize;
    let names = [
        "CoreApiTable",
        "AmdExtTable",
        "FinalizerExtTable",
        "ImageExtTable",
        "ToolsApiTable",
        "PcSamplingExtTable",
    ];
    for (release, facts) in abi["releases"].as_object().unwrap() {
        let all: Vec<_> = names
            .iter()
            .filter_map(|name| facts["tables"].get(name))
            .collect();
        let mut tables: Vec<_> = all
            .iter()
            .map(|facts| table(number(&facts["version"][0]), number(&facts["size"])))
            .collect();
        let root = root(
            number(&facts["tables"]["HsaApiTable"]["version"][0]),
            &mut tables,
        );
        let (mut originals, warnings) = install(root);
        assert_eq!(warnings, [""; 0]);
        for (position, (facts, table)) in all.iter().zip(&tables).enumerate() {
            for (slot, offset) in facts["slots"].as_object().unwrap() {
                let (name, offset) = (slot.strip_suffix("_fn").unwrap(), number(offset));
                let index = (0..OPERATION_COUNT)
                    .find(|&index| operation_name(index) == name)
                    .unwrap();
                // The finalizer's table has version 0, and the last two are not traced.
                let expected = match [0, 1, 3].contains(&position) && Keeper::wants(index) {
                    true => (wrapper::<Keeper>(index).unwrap().addr().get(), Some(offset)),
                    false => (offset, None),
                };
                assert_eq!(
                    (table[offset / 8], originals.remove(name)),
                    expected,
                    "{release} {name}"
                );
            }
        }
        assert_eq!(
            install(root),
            (originals, Vec::new()),
            "a wrapper is never kept as an original"
        );
    }
}

#[test]
fn shorter_and_absent_tables_work() {
    let patched = |mut tables: Vec<&mut [usize]>| {
        let (originals, warnings) = install(root(3, &mut tables));
        assert_eq!(warnings, [""; 0]);
        originals.len()
    };
    assert_eq!(patched(vec![table(2, 16)]), 0);
    assert_eq!(
        patched(vec![table(2, 39)]),
        1,
        "a slot that is cut off is left alone"
    );
    assert_eq!(patched(vec![&mut [], table(2, 32)]), 2);
    assert_eq!(patched(vec![]), 0);
    let with_null_slot = table(2, 48);
    with_null_slot[2] = 0;
    assert_eq!(patched(vec![with_null_slot]), 2);
    assert_eq!(install(null_mut()), Default::default());
}

const REMEDY: &str =
    "; update roctap, or rebuild it after `make generate HEADERS_FROM=/opt/rocm/include`";

#[test]
fn a_longer_table_is_reported_and_traced_as_far_as_it_is_known() {
    let (originals, warnings) = install(root(3, &mut [table(2, 1016 + 24)]));
    assert_eq!(originals.len(), 124);
    let problem =
        "CoreApiTable is newer than this roctap, which does not trace the last 3 of its entries";
    assert_eq!(warnings, [format!("{problem}{REMEDY}")]);
}

#[test]
fn an_unknown_layout_is_reported_and_left_alone() {
    let (originals, warnings) = install(root(
        3,
        &mut [table(9, 1016), table(1, 408), &mut [], table(2, 24)],
    ));
    assert_eq!(
        Vec::from_iter(originals.keys()),
        ["hsa_ext_image_get_capability"]
    );
    let expected = [
        "CoreApiTable has an unknown layout (major version 9, step 0, 1016 bytes) and is left alone",
        "AmdExtTable has an unknown layout (major version 1, step 0, 408 bytes) and is left alone",
    ];
    assert_eq!(
        warnings,
        expected.map(|problem| format!("{problem}{REMEDY}"))
    );
    let (originals, warnings) = install(root(9, &mut [table(2, 1016)]));
    assert!(originals.is_empty() && warnings.len() == 1 && warnings[0].starts_with("HsaApiTable"));
}

#[test]
fn a_copy_has_the_newest_layout() {
    let root = root(
        3,
        &mut [
            table(0, 1016),
            table(1, 400),
            &mut [],
            &mut [],
            &mut [],
            table(1, 24),
        ],
    );
    // SAFETY: the tables are as large as they say.
    let copies = unsafe {
        (
            CoreApiTable::copy_from_root(root),
            AmdExtTable::copy_from_root(root),
            PcSamplingExtTable::copy_from_root(root),
        )
    };
    let (Ok(None), Ok(Some(amd)), Ok(Some(sampling))) = copies else {
        panic!("the wrong tables were copied")
    };
    assert_eq!(
        amd.hsa_amd_queue_cu_get_mask_fn
            .map(|function| function as usize),
        Some(392)
    );
    assert!(amd.hsa_amd_spm_acquire_fn.is_none());
    assert!(
        sampling.hsa_ven_amd_pcs_iterate_configuration_fn.is_some()
            && sampling.hsa_ven_amd_pcs_create_fn.is_none()
    );
}

#[test]
fn a_table_may_start_with_a_plain_size() {
    let known = &[Known {
        major: 0,
        size: 24,
        layout: 0,
    }];
    let layouts = Layouts {
        name: "plain",
        prefix: Prefix::Size,
        first_index: 0,
        count: 3,
        known,
        offsets: &[16, 0, 8],
    };
    for (words, expected) in [
        (&[16, 1][..], [false, false, true]),
        (&[32, 1, 1, 1], [true, false, true]),
        (&[0], [false; 3]),
    ] {
        // SAFETY: the table is as large as it says.
        let slots = unsafe { layouts.open(guarded(words).as_mut_ptr().cast()) }
            .unwrap()
            .unwrap();
        assert_eq!([0, 1, 2].map(|id| slots.get(id).is_some()), expected);
    }
}
