//! The rules of docs/architecture.md that Cargo does not enforce.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use roctap_tests::{Cmd, repository};

/// A crate's folder, and then the names of the modules from its root down.
type Module = Vec<String>;

fn sources() -> BTreeMap<String, String> {
    let find = Cmd::new("find").current_dir(repository());
    let found = find.args(["runtime", "codegen", "-path", "*/src/*.rs"]);
    let read = |path: &str| fs::read_to_string(repository().join(path)).unwrap();
    let paths = found.succeed().stdout;
    paths.lines().map(|it| (it.into(), read(it))).collect()
}

fn module_of(path: &str) -> Module {
    let (folder, file) = path.split_once("/src/").unwrap();
    let names = file.trim_end_matches(".rs").split('/');
    let names = names.filter(|name| !["lib", "main", "mod"].contains(name));
    [folder]
        .into_iter()
        .chain(names)
        .map(String::from)
        .collect()
}

/// Adds each path in `tokens` to `found`, with the braces of `use` multiplied out.
fn collect_paths(tokens: TokenStream, prefix: &[String], found: &mut Vec<Vec<String>>) {
    let (mut path, mut continues) = (prefix.to_vec(), true);
    for token in tokens {
        match token {
            // Tests come last in a file, and may use anything.
            TokenTree::Ident(name) if name == "tests" => break,
            TokenTree::Punct(mark) if mark.as_char() == ':' => continues = true,
            TokenTree::Group(group) => {
                let is_list = continues && group.delimiter() == Delimiter::Brace;
                collect_paths(group.stream(), if is_list { &path } else { &[] }, found);
                continues = false;
            }
            other => {
                if !continues {
                    found.push(std::mem::replace(&mut path, prefix.to_vec()));
                }
                continues = !matches!(other, TokenTree::Ident(_));
                match other {
                    TokenTree::Ident(name) => path.push(name.to_string()),
                    _ => path = prefix.to_vec(),
                }
            }
        }
    }
    found.push(path);
}

/// Where a path leads that begins with `crate` or `super`.
fn resolve(from: &Module, path: &[String]) -> Option<Module> {
    let ups = path.iter().take_while(|name| *name == "super").count();
    let (kept, rest) = match path.first()?.as_str() {
        "crate" => (1, &path[1..]),
        "super" => (from.len().checked_sub(ups)?, &path[ups..]),
        _ => return None,
    };
    Some([&from[..kept], rest].concat())
}

/// The imports between sibling modules that are part of a circle. A module stands for its
/// children too.
fn circular_imports(sources: &BTreeMap<String, String>) -> Vec<String> {
    let modules = BTreeSet::from_iter(sources.keys().map(|path| module_of(path)));
    let mut imports = BTreeSet::new();
    for (path, text) in sources {
        let (from, mut paths) = (module_of(path), Vec::new());
        collect_paths(text.parse().unwrap(), &[], &mut paths);
        for to in paths.iter().filter_map(|path| resolve(&from, path)) {
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            if let (Some(from), Some(to)) = (from.get(..=shared), to.get(..=shared))
                && modules.contains(to)
            {
                imports.insert((from.join("::"), to.join("::")));
            }
        }
    }
    // An import is in no circle if nothing leads to its start, or nothing leads on from its end.
    loop {
        let (starts, ends): (BTreeSet<_>, BTreeSet<_>) = imports.iter().cloned().unzip();
        let before = imports.len();
        imports.retain(|(from, to)| ends.contains(from) && starts.contains(to));
        if imports.len() == before {
            return Vec::from_iter(imports.iter().map(|(from, to)| format!("{from} -> {to}")));
        }
    }
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let circular = circular_imports(&sources());
    assert!(circular.is_empty(), "{}", circular.join("\n"));
}

#[test]
fn a_circle_is_found_however_its_imports_are_written() {
    let files = [
        ("x/src/a.rs", "use super::{other::{self, Thing}, b};"),
        ("x/src/b/mod.rs", "mod inner;"),
        ("x/src/b/inner.rs", "fn f() { crate::c::g(); }"),
        ("x/src/c.rs", "use super::a::Thing;"),
        ("x/src/other.rs", "// use super::a;"),
    ];
    let sources = files.map(|(path, text)| (path.into(), text.into()));
    assert_eq!(
        circular_imports(&sources.into()),
        ["x::a -> x::b", "x::b -> x::c", "x::c -> x::a"]
    );
}

#[test]
fn what_depends_on_the_processor_is_in_one_place() {
    let signs = ["asm!", "core::arch", "std::arch", "target_arch ="];
    let mut sources = sources();
    sources.retain(|path, text| {
        !path.starts_with("runtime/os/src/arch/") && signs.iter().any(|sign| text.contains(sign))
    });
    assert_eq!(Vec::from_iter(sources.keys()), [""; 0]);
}
