//! Every wrapper, called from C with distinct values, by each way in which it can be installed.

use std::path::PathBuf;
use std::sync::LazyLock;

use roctap_tests::{
    Build, Call, Prototype, Scratch, assert_probed_outs, assert_same_lines, fixture, probe_source,
    probed_calls, repository,
};

use super::{FACTS, as_hip_library, sdk, slots, symbol, with_slots};

/// The facts have no results.
fn result_of(name: &str) -> &'static str {
    match name {
        "hipApiName"
        | "hipGetErrorName"
        | "hipGetErrorString"
        | "hipKernelNameRef"
        | "hipKernelNameRefByPtr" => "const char *",
        "hipCreateChannelDesc" => "hipChannelFormatDesc",
        "__hipRegisterFatBinary" => "void **",
        _ if name.to_lowercase().starts_with("__hip") && name.contains("egister") => "void",
        _ => "int",
    }
}

fn published(name: &str) -> Prototype {
    let members = FACTS["records"]["rocprofiler_hip_api_args_t"]["fields"]
        .as_array()
        .unwrap();
    let member = members
        .iter()
        .find(|member| member["name"] == symbol(name))
        .unwrap();
    let fields = member["fields"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|field| field["name"] != "no_args");
    let parameters = fields.map(|field| {
        let [name, of] = ["name", "type"].map(|key| field[key].as_str().unwrap());
        // A variable's name, which HIP declares without `const`.
        (
            name.to_owned(),
            if name == "deviceVar" {
                "const char *"
            } else {
                of
            }
            .to_owned(),
        )
    });
    Prototype {
        name: name.into(),
        returns: result_of(name).into(),
        parameters: parameters.collect(),
    }
}

/// The slots after step 13, of which only roctap's own header tells.
fn later_slots() -> Vec<Prototype> {
    let header = repository().join("generated/include/rocprofiler-sdk/hip/dispatch_tables.h");
    let header = std::fs::read_to_string(header)
        .unwrap()
        .replace("roctap_", "");
    let typedefs = header.lines().filter_map(|line| {
        line.strip_prefix("typedef hipError_t (*")?
            .split_once("_fn_t)(")
    });
    let later = typedefs
        .skip_while(|(name, _)| Some(name) != slots("HipDispatchTable").last())
        .skip(1);
    let parameter = |text: &str| {
        let (of, name) = text.split_at(text.rfind([' ', '*']).unwrap() + 1);
        (name.to_owned(), of.trim().to_owned())
    };
    let prototypes = later.map(|(name, list)| Prototype {
        name: name.into(),
        returns: "int".into(),
        parameters: list
            .trim_end_matches(");")
            .split(", ")
            .filter(|text| *text != "void")
            .map(parameter)
            .collect(),
    });
    prototypes.collect()
}

fn layout(spelled: &str) -> Option<(u64, u64)> {
    match spelled.rsplit(' ').next()? {
        _ if spelled.starts_with("enum ") => Some((4, 4)),
        "hipMemAllocationType" => Some((4, 4)),
        "rocprofiler_dim3_t" => Some((12, 4)),
        "hipKernel_t" | "hipLibrary_t" => Some((8, 8)),
        name => {
            let facts = FACTS["foreign_types"].get(name)?;
            Some((
                facts["size"].as_u64().unwrap_or(8),
                facts["align"].as_u64().unwrap_or(8),
            ))
        }
    }
}

struct Probed {
    names: Vec<String>,
    caller: PathBuf,
    silent: PathBuf,
    registering: PathBuf,
}

static PROBED: LazyLock<Probed> = LazyLock::new(|| {
    let later = later_slots();
    let names: Vec<_> = later
        .iter()
        .map(|prototype| prototype.name.clone())
        .collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let known = ["HipCompilerDispatchTable", "HipDispatchTable"]
        .into_iter()
        .flat_map(slots)
        .map(published);
    let prototypes: Vec<_> = known.chain(later).collect();
    let probes = Build::text("probes.c", &probe_source(&prototypes, layout))
        .flags(["-O0", "-g0", "-fPIC", "-c"])
        .output("probes.o");
    let library = with_slots(Build::file(fixture("hip/probed.c")), &names)
        .flag(probes)
        .flag("-Wl,-Bsymbolic-functions");
    let register = as_hip_library(
        Build::fixture("hip/register.c"),
        "librocprofiler-register.so.0",
    );
    let registering = library
        .clone()
        .flag("-DREGISTERS")
        .flag(&register)
        .library_folder(register.parent().unwrap());
    Probed {
        names: prototypes.iter().map(|it| it.name.clone()).collect(),
        caller: with_slots(Build::fixture("hip/call_all.c"), &names).program(),
        silent: as_hip_library(library, "libamdhip64.so.7"),
        registering: as_hip_library(registering, "libamdhip64.so.7"),
    }
});

#[test]
fn the_recorder_passes_every_value_through_and_records_it() {
    let Probed {
        names,
        caller,
        silent,
        registering,
    } = &*PROBED;
    assert!(names.len() >= 9 + 517);
    for (library, register_is_active) in
        [(silent, false), (registering, false), (registering, true)]
    {
        let scratch = Scratch::new();
        let mut command = scratch
            .trace(&["--hip-trace", "-f", "csv"], caller)
            .arg(library);
        if register_is_active {
            command = command.env("ROCPROFILER_REGISTER_FORCE_LOAD", "1");
        }
        let output = command.succeed();
        let (sent, recorded) = (probed_calls(&output), scratch.recorded());
        assert_eq!(sent.len(), 2 * names.len());
        assert_same_lines(
            &recorded.calls.iter().map(Call::line).collect::<Vec<_>>(),
            &sent,
        );
        recorded.calls.iter().for_each(assert_probed_outs);
    }
}

#[test]
fn the_sdk_passes_every_value_through_and_reports_each_call() {
    let expected: Vec<_> = PROBED
        .names
        .iter()
        .flat_map(|name| [name.as_str(); 2])
        .collect();
    for library in [&PROBED.silent, &PROBED.registering] {
        let scratch = Scratch::new();
        let output = sdk::with_tool(scratch.command(&PROBED.caller))
            .arg(library)
            .succeed();
        assert_eq!(probed_calls(&output).len(), 2 * PROBED.names.len());
        for way in sdk::WAYS {
            assert_same_lines(&sdk::heard(&output, way), &expected);
        }
    }
}
