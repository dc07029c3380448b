//! C that calls any function with distinct values, for checking that a wrapper changes none.
//!
//! It is made from the prototypes in `tests/abi`, and so owes nothing to roctap's generator.
//! `fixtures/probes.h` is its other half.

use std::fmt::Write;

use roctap_reader::Ending;
use serde_json::Value;

use crate::recorded::hexadecimal;
use crate::{Call, Output};

pub struct Prototype {
    pub name: String,
    pub returns: String,
    /// Names and types.
    pub parameters: Vec<(String, String)>,
}

impl Prototype {
    /// From the `{returns, params}` shape of `tests/abi`.
    pub fn from_abi(name: &str, function: &Value) -> Self {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let parameters = function["params"].as_array().unwrap().iter();
        Self {
            name: name.to_owned(),
            returns: text(&function["returns"]),
            parameters: parameters.map(|it| (text(&it[0]), text(&it[1]))).collect(),
        }
    }
}

/// Defines the `probes` of `fixtures/probes.h`. `layout` gives the size and alignment of a type
/// that is neither a pointer nor one of C's own; such a type must hold no floating point.
pub fn probe_source(
    prototypes: &[Prototype],
    layout: impl Fn(&str) -> Option<(u64, u64)>,
) -> String {
    let mut source = String::from("#include \"probes.h\"\n");
    let mut list = String::new();
    for (index, prototype) in prototypes.iter().enumerate() {
        write_probe(&mut source, index, prototype, &layout).unwrap();
        let name = &prototype.name;
        writeln!(list, "{{\"{name}\", original_{index}, call_{index}}},").unwrap();
    }
    format!("{source}const struct probe probes[] = {{\n{list}{{0}}}};\n")
}

fn write_probe(
    out: &mut String,
    index: usize,
    prototype: &Prototype,
    layout: &impl Fn(&str) -> Option<(u64, u64)>,
) -> std::fmt::Result {
    // Stand-ins that the ABI passes as it does the real types, so that no header is needed.
    let stand_in = |spelled: &str| match layout(spelled) {
        _ if spelled.contains('*') => "void *".to_owned(),
        Some((size, align)) => format!("struct {{ uint{}_t w[{}]; }}", 8 * align, size / align),
        None => spelled.to_owned(),
    };
    let (mut declared, mut passed) = (Vec::new(), Vec::new());
    let (mut filling, mut printing, mut writing) = (String::new(), String::new(), String::new());
    let mut text = None;
    for (position, (name, spelled)) in prototype.parameters.iter().enumerate() {
        let (t, a) = (format!("t{index}_{position}"), format!("a{position}"));
        writeln!(out, "typedef {} {t};", stand_in(spelled))?;
        let is_text = spelled == "const char *";
        let is_data_pointer = spelled.ends_with('*') && !is_text;
        let fill = match (spelled.as_str(), &text) {
            _ if is_text => format!("{a} = (void *)distinct_text()"),
            _ if is_data_pointer => format!("{a} = distinct_pointer()"),
            ("bool", _) => format!("{a} = !round"),
            ("ompt_scope_endpoint_t", _) => format!("{a} = ({t}){{{{1 + round}}}}"),
            ("size_t", Some(text)) if name == "length" => format!("{a} = strlen({text})"),
            _ => format!("fill_distinct(&{a}, sizeof {a})"),
        };
        write!(filling, "{t} {a}; {fill}; ")?;
        if is_text {
            write!(printing, "PRINT_TEXT((char *){a}); ")?;
            text = Some(a.clone());
        } else {
            write!(printing, "PRINT_VALUE({a}); ")?;
        }
        if is_data_pointer {
            write!(writing, "fill_pointee({a}); ")?;
        }
        declared.push(format!("{t} {a}"));
        passed.push(a);
    }

    let (name, declared, passed) = (&prototype.name, declared.join(", "), passed.join(", "));
    let declared = if declared.is_empty() {
        "void"
    } else {
        &declared
    };
    writeln!(out, "typedef {} r{index};", stand_in(&prototype.returns))?;
    let [choose, keep, show, give] = if prototype.returns == "void" {
        [""; 4].map(String::from)
    } else {
        writeln!(out, "static r{index} result_{index};")?;
        let result = format!("&result_{index}, sizeof(r{index})");
        [
            format!("if (round) explicit_bzero({result}); else fill_distinct({result});"),
            format!("r{index} r ="),
            "printf(\" =\"); PRINT_VALUE(r);".to_owned(),
            format!("r{index} r = result_{index};"),
        ]
    };
    let leave = if give.is_empty() { "" } else { "return r;" };
    writeln!(
        out,
        r#"static r{index} original_{index}({declared}) {{
    {give} printf("got {name}"); {printing}{show} puts(""); {writing}{leave}
}}
static void call_{index}(void *function, int round) {{
    (void)round; {filling}{choose}
    {keep} ((r{index} (*)({declared}))function)({passed});
    printf("sent {name}"); {printing}{show} puts("");
}}"#
    )
}

/// The calls that a program's probes made, as [`Call::line`] gives them. Each must have reached
/// its original once and unchanged, and come back with the original's result.
#[track_caller]
pub fn probed_calls(output: &Output) -> Vec<&str> {
    let after = |start| -> Vec<_> {
        let lines = output.stdout.lines();
        lines.filter_map(|line| line.strip_prefix(start)).collect()
    };
    let (sent, got) = (after("sent "), after("got "));
    assert_same_lines(&got, &sent);
    sent
}

/// Checks that a probed call returned, and that its out-values are what the original wrote.
#[track_caller]
pub fn assert_probed_outs(call: &Call) {
    assert_eq!(call.ending, Ending::Returned, "{call:?}");
    for (position, size, value) in &call.outs {
        let addresses = (call.number(*position)..).take(*size);
        let mut written: Vec<_> = addresses.map(|address| (address % 251) as u8).collect();
        written[0] = 1;
        assert_eq!(*value, hexadecimal(&written), "{call:?}");
    }
}

/// As `assert_eq!`, but shows only the first difference of long lists.
#[track_caller]
pub fn assert_same_lines(found: &[impl AsRef<str>], expected: &[impl AsRef<str>]) {
    for line in 0..found.len().max(expected.len()) {
        let found = found.get(line).map(AsRef::as_ref);
        assert_eq!(found, expected.get(line).map(AsRef::as_ref), "line {line}");
    }
}
