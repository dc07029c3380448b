//! An API in HIP's manner: a table that starts with its size, structs by value, renaming macros,
//! and a table header that relies on the public ones.

use std::path::PathBuf;

use roctap_tests::Scratch;

use crate::{assert_has, load, with_headers};

const API: &str = "\
format: 1
import:
  header: x/trace.hpp
  public_headers: [x/x.h]
  public_defines: [X_PLATFORM]
  level: [X_MAJOR, X_MINOR]
tables:
  Runtime: {id: 0, domain: X_API, struct: XTable, prefix: size, registration: x, libraries: [libx.so]}
";

fn headers(scratch: &Scratch, minor: u32, options: &str, grid: &str) -> PathBuf {
    let public = format!(
        "#ifdef X_PLATFORM\n#define X_MAJOR 1\n#define X_MINOR {minor}\n#define xLaunch xLaunchR1\n\
         struct grid {{ {grid} x, y, z; grid(int); }};\nstruct {options} {{ int flags; }};\n#endif\n"
    );
    let table = format!(
        "struct XTable {{ unsigned long size; int (*xLaunch_fn)(grid blocks, {options} *options); }};\n"
    );
    scratch.write(&format!("{minor}/x/x.h"), public);
    scratch.write(&format!("{minor}/x/trace.hpp"), table);
    scratch.join(minor.to_string())
}

#[test]
fn it_is_imported_and_only_listed_parameters_may_change_type() {
    let scratch = Scratch::new();
    scratch.write("api-defs/x/api.yaml", API);
    let [new, old] = [(4, "new_options"), (1, "old_options")]
        .map(|(minor, options)| headers(&scratch, minor, options, "unsigned"));
    with_headers(&scratch, "import --release 1.4", &new).expect_code(0);
    with_headers(&scratch, "check", &new).expect_code(0);
    assert_has(
        &with_headers(&scratch, "check", &old).stdout,
        "xLaunch was retyped",
    );

    scratch.write(
        "api-defs/x/older.yaml",
        "format: 1\nfunctions: {xLaunch: {retyped: [blocks, options]}}\n",
    );
    with_headers(&scratch, "import --release 1.1", &old).expect_code(0);
    let model = load(&scratch.join("api-defs"));
    let launch = &model.apis[0].functions["xLaunch"];
    assert_eq!(
        (launch.symbol.as_deref(), launch.size.bytes),
        (Some("xLaunchR1"), 24)
    );
    // 1.2 and 1.3 are unknown, and may lack it too.
    assert_eq!(model.types.0["new_options"].since, Some(1004));

    let wider = headers(&scratch, 5, "new_options", "long");
    assert_has(
        &with_headers(&scratch, "check", &wider).stdout,
        "xLaunch was retyped",
    );
}
