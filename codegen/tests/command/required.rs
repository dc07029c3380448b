//! The steps of adding an API, none of which a build lets anyone leave out.

use roctap_tests::{Scratch, replace_in};

use crate::{assert_has, build_errors, generator, load};

const API: &str = "\
format: 1
api:
  report: toy_api
  group: runtime
  sdk_name: toy
flags: [{name: toy-trace, help: A toy}]
sdk_runtimes: {toy: {tables: [{kind: ROCPROFILER_TOY_TABLE, name: Toy}]}}
tables:
  Toy:
    {id: 0, domain: TOY_API, struct: toy_table_t, prefix: size, registration: toy, operations: {toy_spin: 0}, layouts: [{slots: {toy_spin: 8}}]}
functions:
  toy_spin: {returns: int, params: [int turns]}
types:
  rocprofiler_callback_tracing_toy_api_data_t: {struct: [uint64_t size, rocprofiler_toy_api_args_t args, int retval]}
";

const SDK: &str = "\
format: 1
types:
  rocprofiler_callback_tracing_kind_t: {enum: [ROCPROFILER_CALLBACK_TRACING_NONE, ROCPROFILER_CALLBACK_TRACING_TOY_API]}
  rocprofiler_buffer_tracing_kind_t: {enum: [ROCPROFILER_BUFFER_TRACING_NONE, ROCPROFILER_BUFFER_TRACING_TOY_API]}
  rocprofiler_external_correlation_id_request_kind_t: {enum: [NO_REQUEST, ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_TOY_API]}
  rocprofiler_intercept_table_t: {enum: [ROCPROFILER_TOY_TABLE = 1]}
";

fn toy() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("api-defs/toy/api.yaml", API);
    scratch.write("api-defs/rocprofiler-sdk/fwd.yaml", SDK);
    generator(&scratch, "lock --create").succeed();
    scratch
}

#[test]
fn a_whole_api_reaches_the_command_the_reports_and_the_sdk() {
    let scratch = toy();
    let definitions = scratch.join("api-defs");
    assert_eq!(build_errors(&definitions), "");
    let model = load(&definitions);
    let compact = |text: &str| text.replace(char::is_whitespace, "");
    let catalog = compact(&roctap_codegen::rust::catalog(&model));
    assert_has(&catalog, r#"report:"toy_api",is_runtime:true"#);
    assert_has(&catalog, r#"name:"toy-trace""#);
    let files = roctap_codegen::rust::generate(&model);
    let sdk = compact(&files["sdk.rs"]);
    assert_has(&sdk, "callback:1,buffer:1,extended:0,request:1");
    assert_has(&sdk, "PayloadLayout{size:16,result:12}");
    assert_has(&sdk, r#"RuntimeTable{kind:1,name:c"Toy"}"#);
    assert_has(&files["trace_schema.json"], r#""kinds":["NONE","TOY_API"]"#);
}

#[test]
fn leaving_out_any_step_fails_the_build() {
    let (api, sdk) = ("toy/api.yaml", "rocprofiler-sdk/fwd.yaml");
    for (file, step, error) in [
        (api, "  report: toy_api\n", "has no name for its reports"),
        (api, "  group: runtime\n", "has no group"),
        (api, "{name: toy-trace, help: A toy}", "has no flag"),
        (api, ", help: A toy", "has no `help`"),
        (
            api,
            "{kind: ROCPROFILER_TOY_TABLE, name: Toy}",
            "`sdk_runtimes` does not list",
        ),
        (api, ", int retval", "cannot hold the calls of table `Toy`"),
        (
            api,
            "uint64_t size, ",
            "cannot hold the calls of table `Toy`",
        ),
        (
            sdk,
            ", ROCPROFILER_CALLBACK_TRACING_TOY_API",
            "add ROCPROFILER_CALLBACK_TRACING_TOY_API",
        ),
        (
            sdk,
            ", ROCPROFILER_BUFFER_TRACING_TOY_API",
            "add ROCPROFILER_BUFFER_TRACING_TOY_API",
        ),
        (
            sdk,
            ", ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_TOY_API",
            "_REQUEST_TOY_API before",
        ),
        (sdk, "TOY_", "`ROCPROFILER_TOY_TABLE` is no value"),
    ] {
        let scratch = toy();
        let file = scratch.join("api-defs").join(file);
        let text = std::fs::read_to_string(&file).unwrap();
        let (before, after) = text.rsplit_once(step).unwrap();
        std::fs::write(file, [before, after].concat()).unwrap();
        assert_has(&build_errors(&scratch.join("api-defs")), error);
    }

    let scratch = toy();
    let file = scratch.join("api-defs").join(api);
    replace_in(&file, "  sdk_name: toy\n", "");
    replace_in(&file, "rocprofiler_toy_api_args_t args", "int args");
    assert_has(&build_errors(&scratch.join("api-defs")), "add `sdk_name`");
}
