//! Every wrapper, and tables of shapes that no real ROCr on this machine has, on a mock host.

use std::fmt::Write;
use std::path::PathBuf;
use std::sync::LazyLock;

use roctap_tests::{
    Build, Call, Cmd, Output, Prototype, Recorded, Rocr, Scratch, abi, assert_probed_outs,
    assert_same_lines, probe_source, probed_calls,
};
use serde_json::Value;

use crate::programs;

/// The functions in these tables only check their arguments, so the GPU layer cannot use them.
const CALLS_ONLY: &[&str] = &["--include", "*"];

static ROCR: LazyLock<Value> = LazyLock::new(|| abi("rocr-tables.json"));
static SDK: LazyLock<Value> = LazyLock::new(|| abi("rocprofiler-sdk-1.0.json"));

fn layout(name: &str) -> Option<(u64, u64)> {
    match name {
        // The types that the SDK's headers do not use.
        "hsa_ven_amd_pcs_units_t" | "hsa_ven_amd_pcs_method_kind_t" => Some((4, 4)),
        _ if name.starts_with("hsa_") || name.starts_with("ompt_") => {
            let number = |key| SDK["foreign_types"][name][key].as_u64().unwrap_or(8);
            Some((number("size"), number("align")))
        }
        _ => None,
    }
}

fn with_probes(host: &str, prototypes: &[Prototype]) -> Build {
    Build::text("probes.c", &probe_source(prototypes, layout))
        .source(roctap_tests::fixture(host))
        .flag("-O0")
}

static HOST: LazyLock<PathBuf> = LazyLock::new(|| {
    let slots = ROCR["prototypes"].as_object().unwrap().iter();
    let prototypes: Vec<_> = slots
        .map(|(slot, function)| Prototype::from_abi(function_of(slot), function))
        .collect();
    with_probes("tables/host.c", &prototypes).program()
});

fn function_of(slot: &str) -> &str {
    slot.strip_suffix("_fn").unwrap()
}

struct Table {
    offset_in_root: u64,
    /// Where the guard page starts.
    bytes: u64,
    version: [u64; 3],
    /// Offsets and functions. Slots without a name are null.
    slots: Vec<(u64, &'static str)>,
    /// Whether its calls belong in the trace.
    traced: bool,
}

struct Tables {
    root: Table,
    members: Vec<Table>,
}

const CORE: usize = 0;
const AMD_EXT: usize = 1;
const FINALIZER: usize = 2;
const IMAGE: usize = 3;

impl Tables {
    /// As a tool receives them from this release.
    fn of(release: &str) -> Self {
        let all = &ROCR["releases"][release]["tables"];
        let table = |name: &str, member: &str| {
            let facts = all.get(name)?;
            let slots = facts["slots"].as_object().into_iter().flatten();
            let slots = slots.map(|(slot, at)| (at.as_u64().unwrap(), function_of(slot)));
            let mut slots: Vec<_> = slots.collect();
            slots.sort();
            Some(Table {
                offset_in_root: all["HsaApiTable"]["members"][member].as_u64().unwrap_or(0),
                bytes: facts["size"].as_u64().unwrap(),
                version: [0, 1, 2].map(|part| facts["version"][part].as_u64().unwrap()),
                slots,
                // The finalizer's version is 0, and the last two tables are no API to trace.
                traced: ["core_", "amd_ext_", "image_ext_"].contains(&member),
            })
        };
        let members = [
            table("CoreApiTable", "core_"),
            table("AmdExtTable", "amd_ext_"),
            table("FinalizerExtTable", "finalizer_ext_"),
            table("ImageExtTable", "image_ext_"),
            table("ToolsApiTable", "tools_"),
            table("PcSamplingExtTable", "pc_sampling_ext_"),
        ];
        Self {
            root: table("HsaApiTable", "").unwrap(),
            members: members.into_iter().flatten().collect(),
        }
    }

    fn newest() -> Self {
        Self::of("7.0-dev")
    }

    fn command(&self, scratch: &Scratch, handover: &str) -> Cmd {
        scratch
            .trace(CALLS_ONLY, &*HOST)
            .arg(self.script(scratch, handover))
    }

    fn script(&self, scratch: &Scratch, handover: &str) -> PathBuf {
        let shape = |Table {
                         bytes,
                         version: [major, minor, step],
                         ..
                     }: &Table| { format!("{bytes} {major} {minor} {step}") };
        let mut script = format!("root {}\n", shape(&self.root));
        for table in &self.members {
            writeln!(script, "table {} {}", table.offset_in_root, shape(table)).unwrap();
            for (offset, name) in &table.slots {
                let word = if name.is_empty() { "null" } else { "slot" };
                writeln!(script, "{word} {offset} {name}").unwrap();
            }
        }
        scratch.write("script", script + handover)
    }

    /// Every slot must reach its own original unchanged, and the trace must hold just the calls
    /// of the traced tables, with the same values.
    #[track_caller]
    fn check_run(&self, scratch: &Scratch, output: &Output) -> Recorded {
        let names = |only_traced: bool| -> Vec<&str> {
            let tables = self.members.iter().filter(|it| it.traced || !only_traced);
            let slots = tables.flat_map(|table| &table.slots);
            slots
                .map(|slot| slot.1)
                .filter(|it| !it.is_empty())
                .collect()
        };
        let mut sent = probed_calls(output);
        assert_eq!(sent.len(), 2 * names(false).len());
        let traced = names(true);
        sent.retain(|line| traced.contains(&line.split(' ').next().unwrap()));

        let recorded = Recorded::read(&scratch.raw_trace());
        let found: Vec<_> = recorded.calls.iter().map(Call::line).collect();
        assert_same_lines(&found, &sent);
        recorded.calls.iter().for_each(assert_probed_outs);
        recorded
    }

    #[track_caller]
    fn check(&self, handover: &str) -> Recorded {
        let scratch = Scratch::new();
        let output = self.command(&scratch, handover).succeed();
        let recorded = self.check_run(&scratch, &output);
        assert_eq!(recorded.warnings, [""; 0]);
        recorded
    }
}

impl Table {
    fn resize(&mut self, bytes: u64) {
        (self.bytes, self.version[1]) = (bytes, bytes);
        self.slots.retain(|(offset, _)| offset + 8 <= bytes);
    }
}

#[test]
fn every_hsa_wrapper_passes_distinct_values_through() {
    let mut tables = Tables::newest();
    let finalizer = &mut tables.members[FINALIZER];
    (finalizer.version, finalizer.traced) = ([2, 64, 0], true);
    let recorded = tables.check("onload");
    assert_eq!(recorded.counts().len(), 125 + 74 + 6 + 14);
    // Only the second call of each function succeeds.
    let outs = |call: &Call| call.outs.len();
    let created: Vec<_> = recorded.named("hsa_signal_create").map(outs).collect();
    assert_eq!(created, [0, 1]);
}

#[test]
fn each_release_has_its_own_slots_wrapped() {
    for release in ROCR["releases"].as_object().unwrap().keys() {
        Tables::of(release).check("onload");
    }
}

#[test]
fn rocprofiler_register_can_hand_over_the_tables() {
    Tables::newest().check("register");
}

#[test]
fn tables_handed_over_again_are_wrapped_once() {
    for handover in ["onload onload", "register register", "register onload"] {
        Tables::newest().check(handover);
    }
}

/// By then the table may have been reset, or hold other tools' wrappers of ours.
#[test]
fn a_start_that_rocprofiler_register_repeats_is_left_alone() {
    let tables = Tables::newest();
    let (root, core) = (tables.root.version[0], tables.members[CORE].version[0]);
    tables.check(&format!(
        "onload root 24 {root} 24 0 table 16 64 {core} 64 0 register"
    ));
}

#[test]
fn absent_tables_and_null_slots_are_left_alone() {
    let mut tables = Tables::newest();
    tables.members[CORE].slots[5].1 = "";
    tables.members.truncate(FINALIZER);
    tables.check("onload");

    tables.root.resize(24);
    tables.members.truncate(AMD_EXT);
    tables.check("onload");
}

#[test]
fn a_short_table_is_wrapped_up_to_its_size() {
    // The odd size ends in the middle of a slot.
    for bytes in [16, 24, 100, 112] {
        let mut tables = Tables::newest();
        for table in [CORE, AMD_EXT, IMAGE] {
            tables.members[table].resize(bytes);
        }
        tables.check("onload");
    }
}

#[test]
fn a_longer_table_keeps_its_unknown_slots_and_gets_one_warning() {
    let mut tables = Tables::newest();
    tables.root.resize(tables.root.bytes + 16);
    let core = &mut tables.members[CORE];
    core.resize(core.bytes + 80);
    core.version[2] += 10;
    let assert_warned_once = |output: &Output| {
        for (table, count) in [("HsaApiTable", 2), ("CoreApiTable", 10)] {
            let warning = format!(
                "{table} is newer than this roctap, which does not trace the last {count} of its entries; update roctap"
            );
            assert_eq!(output.stderr.matches(&warning).count(), 1, "{output}");
        }
    };

    let scratch = Scratch::new();
    let output = tables.command(&scratch, "onload onload").succeed();
    assert_eq!(tables.check_run(&scratch, &output).warnings.len(), 2);
    assert_warned_once(&output);

    let tool = crate::sdk::tool("named_tool.c", &Rocr::system());
    let tool = tool.flag("-DNAME=\"any\"").library();
    let script = tables.script(&scratch, "register register");
    let with_sdk = scratch.command(&*HOST).arg(script);
    assert_warned_once(&with_sdk.env("LD_PRELOAD", tool).succeed());
}

#[test]
fn a_table_of_version_0_is_not_read() {
    let mut tables = Tables::newest();
    for table in &mut tables.members[FINALIZER..] {
        table.resize(16);
        table.version = [0; 3];
    }
    tables.check("onload");
}

#[test]
fn an_unknown_layout_is_left_alone_with_one_warning() {
    let mut new_major = Tables::newest();
    new_major.members[AMD_EXT].version[0] = 9;
    // Slots moved within major 1, so a size between two known ones could mean anything.
    let mut between = Tables::of("5.2.3");
    between.members[AMD_EXT].resize(408);
    for mut tables in [new_major, between] {
        tables.members[AMD_EXT].traced = false;
        let scratch = Scratch::new();
        let output = tables.command(&scratch, "onload onload").succeed();
        let warnings = tables.check_run(&scratch, &output).warnings;
        assert!(
            matches!(&warnings[..], [one] if one.contains("AmdExt")),
            "{warnings:?}"
        );
        assert_eq!(output.stderr.matches(&warnings[0]).count(), 1, "{output}");
    }
}

#[test]
fn the_programs_own_sdk_still_gets_the_tables() {
    let sdk = Build::fixture("tables/sdk.c").flags(["-shared", "-fPIC"]);
    let sdk = sdk.output("librocprofiler-sdk.so");
    for (variable, value) in [
        ("LD_PRELOAD", sdk.as_path()),
        ("ROCPROFILER_REGISTER_LIBRARY", sdk.as_path()),
        ("LD_LIBRARY_PATH", sdk.parent().unwrap()),
    ] {
        let (scratch, tables) = (Scratch::new(), Tables::newest());
        let run = tables.command(&scratch, "register").env(variable, value);
        let output = run.succeed();
        tables.check_run(&scratch, &output);
        let lines = output.stdout.lines();
        let said: Vec<_> = lines.filter_map(|it| it.strip_prefix("sdk: ")).collect();
        assert_eq!(said, ["hsa 30001 0 1", "saw 2 calls"], "{variable}");
    }
}

#[test]
fn every_ompt_wrapper_passes_distinct_values_through() {
    let members = SDK["records"]["rocprofiler_ompt_args_t"]["fields"]
        .as_array()
        .unwrap();
    let operations = SDK["ompt_operations"].as_object().unwrap().values();
    let operations: Vec<_> = operations.filter(|it| !it["callback"].is_null()).collect();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let prototype = |operation: &&Value| {
        let member = members
            .iter()
            .find(|it| it["name"] == operation["args_member"]);
        let fields = member.unwrap()["fields"].as_array().unwrap().iter();
        Prototype {
            name: operation["callback_value"].to_string(),
            returns: "void".into(),
            parameters: fields
                .map(|it| (text(&it["name"]), text(&it["type"])))
                .collect(),
        }
    };
    let prototypes: Vec<_> = operations.iter().map(prototype).collect();
    let host = programs::launcher_of(with_probes("tables/ompt_host.c", &prototypes).library());

    let scratch = Scratch::new();
    let output = scratch.trace(CALLS_ONLY, host).succeed();
    let sent = probed_calls(&output);
    assert_eq!(sent.len(), 2 * 30);
    let mut found = Vec::new();
    for call in scratch.recorded().calls {
        let operation = operations
            .iter()
            .find(|it| it["name"] == *call.name)
            .unwrap();
        let is_scope = operation["phases"] == "enter_exit";
        assert_eq!(!call.closing_arguments.is_empty(), is_scope, "{call:?}");
        for arguments in [call.arguments, call.closing_arguments] {
            if !arguments.is_empty() {
                found.push(format!(
                    "{} {}",
                    operation["callback_value"],
                    arguments.join(" ")
                ));
            }
        }
    }
    assert_same_lines(&found, &sent);
}
