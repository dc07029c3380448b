//! rocprofiler-systems' regions and their typed values.

use roctap_tests::{Output, Scratch, count_by, counts, perfetto};
use serde_json::json;

use super::{build, marker, printed};

fn trace_scenario(scenario: &str, formats: &[&str]) -> (Scratch, Output) {
    let program = build("annotations.c")
        .flags(["-lrocprof-sys", "-lrocprof-sys-user"])
        .program();
    let scratch = Scratch::new();
    scratch.command(&program).arg(scenario).succeed();
    let output = scratch
        .trace(&[&["--marker-trace", "-f"], formats].concat(), &program)
        .arg(scenario)
        .succeed();
    (scratch, output)
}

#[test]
fn all_eleven_types_are_read_at_push_and_at_pop() {
    let (scratch, _) = trace_scenario("types", &["pftrace"]);
    let printed = printed(&scratch);
    let at_push = "rocprofsys_region(message=\"solve\", category=ROCPROFSYS_CATEGORY_HOST, text=\"before\", size=1, \
        i64=-9223372036854775808, u64=18446744073709551615, f64=0.5, pointer=0x1234, i32=-32, u32=4294967295, \
        f32=-1.25, i16=-16, u16=65535)";
    let at_pop = " end_text=\"after\" end_size=2 end_i64=-9223372036854775808 end_u64=18446744073709551615 \
        end_f64=0.25 end_pointer=0x1234 end_i32=-32 end_u32=4294967295 end_f32=-1.25 end_i16=-16 end_u16=65535 end_late=2 <";
    assert!(printed.contains(&format!("{at_push}{at_pop}")), "{printed}");

    let query = "SELECT json_array(substr(key, 7), value_type, coalesce(int_value, real_value, string_value)) \
        FROM slice JOIN args USING (arg_set_id) WHERE name = 'solve'";
    let [found] = perfetto(&scratch.join("out/run_results.pftrace"), [query]);
    let changed = json!([
        ["text", "string", "before"],
        ["size", "uint", 1],
        ["f64", "real", 0.5],
        ["end_text", "string", "after"],
        ["end_size", "uint", 2],
        ["end_f64", "real", 0.25],
        ["end_late", "uint", 2],
    ]);
    for row in changed.as_array().unwrap() {
        assert!(found.contains(row), "{row} in {found:?}");
    }
    // SQL has no unsigned integers, so it shows the bits of the largest as -1.
    let same = json!([
        ["i64", "int", i64::MIN],
        ["u64", "uint", -1],
        ["pointer", "pointer", 0x1234],
        ["i32", "int", -32],
        ["u32", "uint", u32::MAX],
        ["f32", "real", -1.25],
        ["i16", "int", -16],
        ["u16", "uint", u16::MAX],
    ]);
    for row in same.as_array().unwrap() {
        let at_pop = json!([format!("end_{}", row[0].as_str().unwrap()), row[1], row[2]]);
        assert!(
            found.contains(row) && found.contains(&at_pop),
            "{row} in {found:?}"
        );
    }
}

#[test]
fn the_user_library_records_through_callbacks_that_can_be_replaced() {
    let (scratch, _) = trace_scenario("user", &["csv", "pftrace"]);
    let query = "SELECT json_array(extract_arg(arg_set_id, 'debug.category'), extract_arg(arg_set_id, 'debug.arg_category')) \
        FROM slice WHERE name = 'outer'";
    assert_eq!(
        perfetto(&scratch.join("out/run_results.pftrace"), [query]),
        [[json!(["ROCPROFSYS_CATEGORY_USER", 7])]]
    );
    let controls = ["stop", "start", "stop_thread", "start_thread"]
        .map(|it| format!("rocprofsys_user_{it}_trace"));
    let names = ["outer", "plain", "point", "annotated point", "replaced"]
        .into_iter()
        .chain(controls.iter().map(String::as_str));
    assert_eq!(
        count_by(&scratch.csv("marker_api_trace"), "Function"),
        counts(names.map(|it| (it, 1)))
    );
    let recorded = scratch.recorded();
    for (inner, outer) in [
        ("point", "plain"),
        ("plain", "outer"),
        ("annotated point", "outer"),
        ("replaced", "outer"),
    ] {
        assert_eq!(
            marker(&recorded, inner).parent,
            marker(&recorded, outer).id,
            "{inner}"
        );
    }
}

#[test]
fn odd_annotations_are_reported() {
    let (scratch, output) = trace_scenario("odd", &["csv", "json", "rocpd", "pftrace"]);
    for report in [
        "annotations of an unknown type, whose values were not read: 1",
        "annotations were a null pointer",
        "over 256 annotations",
        "over 8 MiB of text",
        "cut at 1 MiB: 7",
        "not UTF-8, whose bytes `roctap print` shows: 1",
        "pops that named another region than the innermost, which is the one they closed: 1",
        "had no range open to close, in 1 of its pops",
    ] {
        output.expect_stderr(report);
    }
    let printed = printed(&scratch);
    assert!(printed.contains(
        "(message=\"strange\", unknown=\"<unknown type 99>\", nothing=NULL, caf\u{fffd}=NULL)"
    ));
    assert_eq!(printed.matches("n=1048576").count(), 256);
}
