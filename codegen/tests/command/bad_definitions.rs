use roctap_tests::{Scratch, replace_in};

use crate::{assert_has, build_errors, generator, line_with};

fn errors_of(text: impl AsRef<[u8]>) -> String {
    let scratch = Scratch::new();
    scratch.write("api-defs/x/x.yaml", text);
    let output = generator(&scratch, "emit --out out").run();
    assert!(!scratch.join("out").exists());
    output.expect_code(1).stderr.clone()
}

#[test]
fn one_run_reports_every_error_with_its_place() {
    let errors = errors_of(
        "\
format: 1
colour: red
types:
  a_t: {typedef: missing_t *}
  a_t: {typedef: int}
  b_t: {struct: [int x, b_t inner]}
  c_t: {struct: [{field: uint64_t x, offset: 0}, {field: int y, offset: 4}]}
  d_t: {struct: [char x, {field: int y, offset: 2}]}
  e_t: {typedef: 'void (*)(e_t)'}
  'f_t; int evil': {opaque: true}
  g_t: {enum: [ONE, ONE]}
functions:
  print: {params: [const char *format, ...]}
  one: {params: [int x], out: [x], text: [y]}
  two: {params: ['int x); evil(']}
tables:
  T:
    id: 0
    domain: T_API
    struct: t_t
    prefix: size
    operations: {one: 0, two: 0, three: 1}
    layouts:
      - slots: {one: 8, two: 8, three: 20}
",
    );
    let expected = [
        "2:1: error: unknown key `colour`",
        "4:18: error: unknown type `missing_t`",
        "5:3: error: duplicate name `a_t`",
        "6:3: error: type `b_t`: it is recursive",
        "7:50: error: `c_t.y` at offset 4 overlaps",
        "8:26: error: `d_t.y` at offset 2 is misaligned",
        "9:3: error: type `e_t`: it is recursive",
        "10:3: error: `f_t; int evil` is no identifier",
        "11:21: error: duplicate name `ONE`",
        "13:40: error: a variadic function",
        "14:32: error: `x` does not point to an object",
        "14:43: error: `one` has no parameter `y`",
        "15:18: error: an unexpected `)`",
        "22:26: error: duplicate T ID 0",
        "22:34: error: unknown function `three`",
        "24:25: error: table `T`: slot `two` at offset 8 overlaps `one`",
        "24:33: error: table `T`: slot `three` at offset 20 is misaligned",
    ];
    for error in expected {
        assert_has(&errors, &format!("api-defs/x/x.yaml:{error}"));
    }
    assert_eq!(
        errors.matches("\n  help: ").count(),
        expected.len(),
        "{errors}"
    );
}

#[test]
fn unreadable_files_name_the_cause() {
    assert_has(
        &errors_of("format: 2\nnew: key\n"),
        "x.yaml:1:9: error: format 2 is not known",
    );
    assert_has(&errors_of(""), "add `format: 1`");
    assert_has(&errors_of("format: 1\ntypes: {a: [}\n"), "x.yaml:2:");
    assert_has(
        &errors_of(b"format: 1\n# caf\xe9\n"),
        "x.yaml:2:6: error: the text is not UTF-8",
    );
    assert_has(
        &errors_of("format: 1\nheader: ../outside.h\n"),
        "a relative path",
    );
}

#[test]
fn limits_are_refused() {
    let chain = |count, link: &dyn Fn(usize) -> String| (1..count).map(link).collect::<String>();
    let aliases = chain(30, &|n| {
        format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1)
    });
    let typedefs = chain(2000, &|n| format!("  t{}: {{typedef: t{n}}}\n", n - 1));
    let doubling = chain(30, &|n| {
        format!("  t{n}: {{typedef: 'void (*)(t{0}, t{0})'}}\n", n - 1)
    });
    for (text, error) in [
        ("#".repeat(9 << 20), "larger than 8 MiB"),
        (
            format!("a: {}{}", "[".repeat(100), "]".repeat(100)),
            "nested more than 32 deep",
        ),
        (
            format!("a0: &a0 x\n{aliases}"),
            "aliases expand to more than 100000 values",
        ),
        (
            format!("types:\n{typedefs}  t1999: {{typedef: int}}"),
            "nested more than 32 deep",
        ),
        (
            format!("types:\n  t0: {{typedef: int}}\n{doubling}"),
            "more than 1000 parts",
        ),
        (
            format!("types: {{t: {{typedef: int {}}}}}", "*".repeat(1000)),
            "nesting deeper than 32",
        ),
        (
            "types: {t: {struct: ['char a[4294967296][4294967296]', int b]}}".into(),
            "larger than 1048576 bytes",
        ),
    ] {
        assert_has(&errors_of(format!("format: 1\n{text}")), error);
    }
}

/// Each word of the sample in turn is replaced by a word from elsewhere in it.
#[test]
fn a_mistyped_definition_never_panics() {
    let mut sources = roctap_codegen::Sources::read(&crate::sample()).unwrap();
    let (path, clean) = sources.apis["zoo"].clone().pop_first().unwrap();
    let words: Vec<_> = clean
        .split_inclusive(|c: char| !c.is_alphanumeric() && c != '_')
        .collect();
    let positions: Vec<_> = (0..words.len())
        .filter(|&position| words[position].len() > 1)
        .collect();
    let mut accepted = 0;
    for (turn, &position) in positions.iter().enumerate() {
        let stem = |word: &str| {
            word.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '_')
                .to_owned()
        };
        let other = stem(words[positions[(turn * 37 + 11) % positions.len()]]);
        let changed = words[position].replacen(&stem(words[position]), &other, 1);
        let text = [&words[..position], &[&changed], &words[position + 1..]]
            .concat()
            .concat();
        sources
            .apis
            .insert("zoo".into(), [(path.clone(), text)].into());
        accepted += usize::from(
            sources
                .load()
                .and_then(|model| roctap_codegen::emit::everything(&model))
                .is_ok(),
        );
    }
    assert!(
        (1..positions.len() / 2).contains(&accepted),
        "{accepted} of {}",
        positions.len()
    );
}

#[test]
fn exports_must_be_unambiguous_and_followed_pointers_keep_their_type() {
    let errors = errors_of(
        "\
format: 1
functions:
  one: {params: [int *x], out: [x], retyped: [x]}
  two: {aliases: [one]}
tables:
  T: {id: 0, domain: T_API, struct: t_t, prefix: size, registration: t, operations: {one: 0, two: 1}}
  U: {id: 1, domain: U_API, libraries: [libu.so]}
",
    );
    assert_has(&errors, "`x` is followed, so its type must not change");
    assert_has(&errors, "`one` and `two` are both exported as `one`");
    assert_has(&errors, "table `U` has `libraries`, but no `registration`");
}

#[test]
fn an_error_names_the_line_of_the_slip_where_files_share_an_entry() {
    let (imported, annotations) = ("hip/imported.yaml", "hip/annotations.yaml");
    for (file, old, new, error) in [
        (
            imported,
            "{typedef: ihipStream_t *}",
            "{typedef: hipStream_t *}",
            "it is recursive",
        ),
        (
            "hip/older.yaml",
            "[hipLimitRange]",
            "[hipLimitRnage]",
            "no field or value `hipLimitRnage`",
        ),
        (
            "hip/older.yaml",
            "hipChooseDeviceR0000: {aliases",
            "hipChoseDevice: {aliases",
            "has annotations, but no parameters",
        ),
        (
            annotations,
            "{stream: config.stream}",
            "{stream: config.gridDim}",
            "does not lead to a stream",
        ),
        (
            annotations,
            "hipStreamDestroy: {stream_use: destroys}",
            "hipStreamDestroy: {stream_use: creates}",
            "gives its stream",
        ),
        (
            "hip/sdk.yaml",
            "{f: hipFunction_t func, hStream: hipStream_t stream}",
            "{f: hipFunction_t x, hStream: hipStream_t x}",
            "duplicate name `x`",
        ),
        (
            "hip/api.yaml",
            "tables: [Runtime]",
            "tables: [Runtmie]",
            "unknown table `Runtmie`",
        ),
        (
            "hip/api.yaml",
            "name: hip-trace",
            "name: --hip",
            "cannot name a flag",
        ),
    ] {
        let scratch = Scratch::new();
        let definitions = scratch.definitions();
        let file = definitions.join(file);
        replace_in(&file, old, new);
        let (errors, place) = (build_errors(&definitions), line_with(&file, new));
        let is_expected = |line: &str| line.contains(&place) && line.contains(error);
        assert!(
            errors.lines().any(is_expected),
            "no {place} {error} in:\n{errors}"
        );
    }
}
