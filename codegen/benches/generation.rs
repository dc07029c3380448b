//! `cargo bench -p roctap-codegen`: the time from definition files to all Rust and C, and how it grows.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use roctap_codegen::{Sources, c, rust};

fn bytes(sources: &Sources) -> usize {
    sources
        .apis
        .values()
        .flat_map(|files| files.values())
        .map(String::len)
        .sum()
}

/// Adds renamed copies of HSA's definitions until there is `factor` times as much text.
fn with_more_apis(real: &Sources, factor: usize) -> Sources {
    let mut sources = real.clone();
    while bytes(&sources) < factor * bytes(real) {
        let number = sources.apis.len();
        let stems = ["hsa", "HSA", "Table", "Brig", "MEMORY_TYPE"];
        let rename = |text: &String| {
            // The SDK has no numbers for further runtimes.
            let mut parts = Vec::from_iter(text.split("\n\n"));
            parts.retain(|it| !it.starts_with("sdk_runtimes:"));
            stems.iter().fold(parts.join("\n\n"), |text, stem| {
                text.replace(stem, &format!("{stem}{number}"))
            })
        };
        let files = real.apis["hsa"]
            .iter()
            .map(|(path, text)| (path.clone(), rename(text)));
        sources.apis.insert(format!("hsa{number}"), files.collect());
    }
    sources
}

/// One table of `count` functions, each with a type of its own.
fn one_api(real: &Sources, count: usize) -> Sources {
    let each = |line: &dyn Fn(usize) -> String| (0..count).map(line).collect::<String>();
    let text = format!(
        "format: 1\nheader: big.h\napi: {{sdk_name: big}}\ntypes:\n{}functions:\n{}\
         tables:\n T:\n  id: 0\n  domain: BIG_API\n  struct: big_t\n  prefix: size\n  operations:\n{}  layouts:\n  - slots:\n{}",
        each(&|n| format!(" t{n}: {{struct: [int a, double b]}}\n")),
        each(&|n| format!(
            " f{n}: {{returns: int, params: [t{n} value, t{n} *result], out: [result]}}\n"
        )),
        each(&|n| format!("   f{n}: {n}\n")),
        each(&|n| format!("     f{n}: {}\n", 8 + 8 * n)),
    );
    Sources {
        apis: [("big".into(), [("big.yaml".into(), text)].into())].into(),
        lock: String::new(),
        ..real.clone()
    }
}

fn seconds(sources: &Sources) -> f64 {
    let start = Instant::now();
    let model = sources.load().unwrap_or_else(|errors| panic!("{errors}"));
    std::hint::black_box((rust::generate(&model), c::generate(&model).unwrap()));
    start.elapsed().as_secs_f64()
}

type Case = (&'static str, fn(&Sources) -> Sources);

const PAIRS: [[Case; 2]; 2] = [
    [
        ("All definitions", Sources::clone),
        ("Ten times as many", |real| with_more_apis(real, 10)),
    ],
    [
        ("One table of 700 functions", |real| one_api(real, 700)),
        ("One table of 7,000", |real| one_api(real, 7000)),
    ],
];

/// In a new process, as in a build. A heap that a larger case has used is slower.
fn seconds_alone(case: &str) -> f64 {
    let child = Command::new(std::env::current_exe().unwrap())
        .arg(case)
        .stderr(Stdio::inherit())
        .output();
    String::from_utf8(child.unwrap().stdout)
        .unwrap()
        .parse()
        .unwrap()
}

fn main() {
    let real = Sources::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../api-defs")).unwrap();
    let asked = std::env::args().nth(1).unwrap_or_default();
    if let Some((_, make)) = PAIRS.iter().flatten().find(|case| case.0 == asked) {
        return print!("{}", seconds(&make(&real)));
    }
    println!("\n## Generation\n");
    println!("| Case | Text | Time | Time for a byte, against the row above |\n|---|---|---|---|");
    for [(small, make_small), (large, make_large)] in PAIRS {
        // In turns, and the best of each, since other work on the machine only ever adds time.
        let rounds = (0..7).map(|_| (seconds_alone(small), seconds_alone(large)));
        let (small_time, large_time) = rounds.fold((f64::MAX, f64::MAX), |best, round| {
            (best.0.min(round.0), best.1.min(round.1))
        });
        let [small_kib, large_kib] =
            [make_small, make_large].map(|make| bytes(&make(&real)) / 1024);
        let ratio = large_time / small_time * small_kib as f64 / large_kib as f64;
        println!("| {small} | {small_kib} KiB | {small_time:.3} s | |");
        println!("| {large} | {large_kib} KiB | {large_time:.3} s | {ratio:.2} |");
    }
}
