//! rocDecode and rocJPEG, which need a video engine, as mock libraries.

use std::path::PathBuf;

use roctap_tests::{Build, Rocr, Scratch};

use crate::sdk::{run_scenarios, tool};

fn program() -> PathBuf {
    let libraries = ["librocjpeg.so.1", "librocdecode.so.1"]
        .into_iter()
        .zip(1..);
    let add = |program: Build, (name, number)| {
        let flags = [format!("-DLIBRARY={number}"), format!("-Wl,-soname,{name}")];
        let library = Build::fixture("sdk/codecs.c").installed().flags(flags);
        let library = library.flags(["-shared", "-fPIC"]).output(name);
        program
            .library_folder(library.parent().unwrap())
            .flag(format!("-l:{name}"))
    };
    libraries
        .fold(tool("codecs.c", &Rocr::system()), add)
        .program()
}

#[test]
fn a_tool_hears_their_calls() {
    let (scratch, program) = (Scratch::new(), program());
    run_scenarios(|| scratch.command(&program));
}

#[test]
fn each_has_its_flag_and_its_file() {
    let jpeg = "rocJpegCreate(backend=ROCJPEG_BACKEND_HYBRID, device_id=2, handle=";
    let video = r#"input_file_path="film.mp4") = ROCDEC_NOT_SUPPORTED"#;
    for (flag, expected) in [
        ("--rocjpeg-trace", [true, false]),
        ("--rocdecode-trace", [false, true]),
        ("-r", [true, true]),
    ] {
        let scratch = Scratch::new();
        scratch
            .trace(&[flag, "-f", "csv"], program())
            .arg("without_a_tool")
            .succeed();
        let has_file = |name| {
            scratch
                .join(format!("out/run_{name}_api_trace.csv"))
                .exists()
        };
        assert_eq!(["rocjpeg", "rocdecode"].map(has_file), expected);
        let printed = scratch
            .roctap()
            .arg("print")
            .arg(scratch.raw_trace())
            .succeed();
        assert_eq!(
            [jpeg, video].map(|it| printed.stdout.contains(it)),
            expected,
            "{printed}"
        );
    }
}
