//! `--stacks` finds the right frames, whatever the stack and its files are like.

use std::fs;
use std::path::{Path, PathBuf};

use roctap_tests::{
    Build, Cmd, MARK, Rocr, Scratch, Signal, conda, fixture, line_with, sqlite, wait_until,
};
use serde_json::Value;

const FLAGS: &[&str] = &["--stacks=hsa_signal_silent_store_relaxed", "-f", "rocpd"];

fn frames_program() -> Build {
    let build = Build::fixture("stacks/frames.c").rocr(&Rocr::system());
    build.flags(["-O2", "-fomit-frame-pointer"])
}

fn plugin(line: u32) -> Build {
    Build::fixture("stacks/plugin.c").flags(["-O2".into(), format!("-DLINE={line}")])
}

/// Each different stack of the marks, from the first, with how many have it.
fn stacks(scratch: &Scratch) -> Vec<(u64, Vec<Value>)> {
    let query = format!(
        "SELECT json_array(count(*), json(call_stack)) FROM regions WHERE name = '{MARK}' GROUP BY call_stack ORDER BY min(start)"
    );
    let rows = sqlite(&scratch.join("out/run_results.db"), &query);
    let pair = |row: &Value| {
        (
            row[0].as_u64().unwrap(),
            row[1]["frames"].as_array().unwrap().clone(),
        )
    };
    rows.iter().map(pair).collect()
}

fn file_name(path: &Value) -> &str {
    path.as_str()
        .unwrap_or_default()
        .rsplit('/')
        .next()
        .unwrap()
}

/// The functions of these source files.
fn functions_in(frames: &[Value], files: &[&str]) -> String {
    let own = frames
        .iter()
        .filter(|it| files.contains(&file_name(&it["file"])));
    Vec::from_iter(own.map(|it| it["name"].as_str().unwrap())).join(" ")
}

fn traced(scenario: &str) -> Scratch {
    let scratch = Scratch::new();
    let run = scratch
        .trace(FLAGS, frames_program().program())
        .arg(scenario);
    let output = run.standin().succeed();
    assert!(!output.stderr.contains("warning"), "{output}");
    scratch
}

fn functions(scenario: &str) -> Vec<(u64, String)> {
    let all = stacks(&traced(scenario)).into_iter();
    all.map(|(count, frames)| (count, functions_in(&frames, &["marks.h", "frames.c"])))
        .collect()
}

#[test]
fn stacks_go_through_signal_handlers_realigned_frames_fibers_and_forks() {
    for (scenario, count, expected) in [
        ("signal", 1, "mark leaf handler main"),
        ("realigned", 1, "mark leaf realigned main"),
        ("fiber", 1, "mark leaf fiber"),
        ("fork", 2, "mark leaf main"),
    ] {
        assert_eq!(functions(scenario), [(count, expected.into())]);
    }
}

#[test]
fn a_very_deep_stack_keeps_its_innermost_frames() {
    assert_eq!(
        functions("deep"),
        [(1, format!("mark leaf{}", " recurse".repeat(1023)))]
    );
}

#[test]
fn a_bad_frame_ends_the_stack() {
    let [(4, frames)] = &stacks(&traced("lying"))[..] else {
        panic!()
    };
    let names = Vec::from_iter(frames.iter().map(|it| &it["name"]));
    assert_eq!(names, ["mark", "leaf", "lying"]);
}

#[test]
fn threads_share_their_stacks_and_each_repeat_takes_six_bytes() {
    let (with, without) = (Scratch::new(), Scratch::new());
    for (scratch, flags) in [(&with, &FLAGS[..1]), (&without, &[])] {
        let run = scratch.trace(
            &[flags, &["-f", "none"]].concat(),
            frames_program().program(),
        );
        run.arg("threads").standin().succeed();
    }
    let open = |it: &Scratch| roctap_reader::Trace::open(&[it.raw_trace()]).unwrap();
    let added = open(&with).record_bytes() - open(&without).record_bytes();
    assert_eq!(added / 160_000, 6);
    let (trace, mut wrong) = (open(&with), 0);
    let defined = trace.processes[0].stack_definitions();
    let mut depths = std::collections::HashMap::<u32, Vec<usize>>::new();
    let Ok(()) = trace.for_each_call(|call| {
        if call.operation.name == MARK {
            let seen = depths.entry(call.thread_id()).or_default();
            seen.push(defined.stacks[&call.stack_id()].len());
            wrong += usize::from(seen[seen.len() - 1] != seen[0] + (seen.len() - 1) % 50);
        }
        Ok::<_, std::convert::Infallible>(())
    });
    assert_eq!((depths.len(), wrong), (8, 0));
}

/// The line in the plugin of each stack, or else whether it has an address there.
fn plugin_lines(scratch: &Scratch) -> Vec<Value> {
    let line = |(_, frames): (u64, Vec<Value>)| {
        let frame = frames
            .iter()
            .find(|it| file_name(&it["module"]).starts_with("libplugin"))
            .unwrap();
        frame
            .get("line")
            .cloned()
            .unwrap_or(frame["pc"].is_string().into())
    };
    stacks(scratch).into_iter().map(line).collect()
}

fn trace_plugins(scratch: &Scratch, plugins: &[&Path]) {
    let run = scratch.trace(FLAGS, frames_program().program()).arg("load");
    run.args(plugins).standin().succeed();
}

#[test]
fn libraries_that_took_each_others_place_keep_their_own_lines() {
    let scratch = Scratch::new();
    let [first, second] = [100, 200].map(|line| plugin(line).library());
    trace_plugins(&scratch, &[&first, &second]);
    assert_eq!(plugin_lines(&scratch), [100, 200]);
}

#[test]
fn a_child_that_is_forked_during_a_lookup_can_load_libraries() {
    let run = Scratch::new();
    let command = run
        .trace(&[FLAGS[0], "-f", "none"], frames_program().program())
        .arg("busy-fork");
    command.arg(plugin(100).library()).standin().succeed();
}

/// The places in `summary --by line`, without the folder of the test.
fn lines(scratch: &Scratch) -> (Vec<String>, String) {
    let output = scratch
        .roctap()
        .args(["summary", "--by", "line", "out"])
        .succeed();
    let folder = format!("{}/", scratch.path().display());
    let places = output
        .stdout
        .lines()
        .filter_map(|it| it.strip_prefix(&folder)?.split(' ').next());
    let mut places = Vec::from_iter(places.map(str::to_owned));
    places.sort();
    (places, output.stderr)
}

#[test]
fn lines_stay_true_with_merged_calls_two_ways_to_a_header_and_split_files() {
    let scratch = Scratch::new();
    let header = "static inline __attribute__((always_inline)) void twice(void (*mark)(int)) { mark(0); mark(0); }";
    scratch.write("include/twice.h", header);
    scratch.write(
        "src/other.c",
        "#include <twice.h>\nvoid other(void (*mark)(int)) { twice(mark); }",
    );
    let source = "#include \"../include/twice.h\"
        void other(void (*)(int));
        volatile int is_so;
        void call(void (*mark)(int)) {
            twice(mark);
            if (is_so)
                mark(1);
            else
                mark(2);
            other(mark);
        }";
    let clang = |words: &str| {
        let command = scratch.command(roctap_tests::llvm().tool("clang")).args([
            "-O2",
            "-g",
            "-gsplit-dwarf",
            "-fPIC",
            "-fno-optimize-sibling-calls",
            "-Iinclude",
        ]);
        command.args(words.split(' ')).succeed()
    };
    scratch.write("src/plugin.c", source);
    clang("-c src/plugin.c src/other.c");
    clang("-shared plugin.o other.o -o libplugin.so");
    // What the plugin calls is not the user's then.
    scratch.write("installed/.spack/spec.json", "");
    fs::copy(frames_program().program(), scratch.join("installed/frames")).unwrap();
    scratch
        .trace(FLAGS, "installed/frames")
        .args(["load", "./libplugin.so"])
        .standin()
        .succeed();
    assert_eq!(
        lines(&scratch),
        (
            vec!["include/twice.h:1".into(), "src/plugin.c:?".into()],
            "".into()
        )
    );

    scratch.write("src/plugin.c", format!("\n\n{source}"));
    clang("-c src/plugin.c");
    assert!(
        lines(&scratch)
            .1
            .contains("plugin.dwo is gone or newer than the program")
    );
    scratch
        .roctap()
        .args(["export", "-f", "rocpd", "out/run.roctap"])
        .succeed();
    assert_eq!(plugin_lines(&scratch), [1, 1, 0, 1, 1].map(Value::from));
}

#[test]
fn a_package_that_a_script_starts_has_its_own_lines() {
    let Some(python) = conda("python=3.13") else {
        return;
    };
    let scratch = Scratch::new();
    scratch.write("venv/pyvenv.cfg", "");
    scratch.write("venv/bin/serve", "import calls");
    scratch.write(
        "venv/site-packages/calls.py",
        fs::read(fixture("stacks/calls.py")).unwrap(),
    );
    let run = scratch
        .trace(FLAGS, python.join("bin/python"))
        .arg(scratch.join("venv/bin/serve"));
    let plugin = plugin(100).flag("-g0").library();
    fs::copy(plugin, scratch.join("venv/site-packages/libplugin.so")).unwrap();
    run.arg("venv/site-packages/libplugin.so")
        .env("PYTHONPATH", scratch.join("venv/site-packages"))
        .standin()
        .succeed();
    assert_eq!(
        lines(&scratch).0,
        [format!(
            "venv/site-packages/calls.py:{}",
            line_with("stacks/calls.py", "@mark")
        )]
    );
}

#[test]
fn a_file_that_has_changed_gives_addresses_and_a_warning() {
    for build_id in ["-Wl,--build-id", "-Wl,--build-id=none"] {
        let scratch = Scratch::new();
        let install = |line| {
            fs::copy(
                plugin(line).flag(build_id).library(),
                scratch.join("libplugin.so"),
            )
            .unwrap()
        };
        install(100);
        trace_plugins(&scratch, &["./libplugin.so".as_ref()]);
        assert_eq!(plugin_lines(&scratch), [100]);
        install(200);
        let export = scratch
            .roctap()
            .args(["export", "-f", "rocpd", "run.roctap"]);
        let output = export.current_dir(scratch.join("out")).succeed();
        output.expect_stderr("libplugin.so has changed or gone since it was traced");
        assert_eq!(plugin_lines(&scratch), [true]);
    }
}

#[test]
fn lines_come_from_a_separate_debug_file_of_the_same_build() {
    for build_id in ["-Wl,--build-id", "-Wl,--build-id=none"] {
        let scratch = Scratch::new();
        let objcopy = |words: &str| scratch.command("objcopy").args(words.split(' ')).succeed();
        let [right, wrong] = [100, 200].map(|line| plugin(line).flag(build_id).library());
        let keep = |from: &PathBuf| {
            objcopy(&format!(
                "--only-keep-debug --compress-debug-sections {} lines.debug",
                from.display()
            ))
        };
        keep(&right);
        objcopy(&format!(
            "--strip-all --add-gnu-debuglink=lines.debug {} libplugin.so",
            right.display()
        ));
        trace_plugins(&scratch, &["./libplugin.so".as_ref()]);
        assert_eq!(plugin_lines(&scratch), [100]);
        keep(&wrong);
        scratch
            .roctap()
            .args(["export", "-f", "rocpd", "out/run.roctap"])
            .succeed();
        assert_eq!(plugin_lines(&scratch), [true]);
    }
}

#[test]
fn a_killed_program_shows_the_stack_of_the_call_that_hung() {
    let scratch = Scratch::new();
    let run = scratch.trace(&["--stacks"], crate::programs::hsa("survival/hang.c"));
    let running = run.standin().spawn();
    let in_flight = || {
        scratch
            .roctap()
            .args(["print", "--in-flight", "out"])
            .run()
            .stdout
    };
    wait_until("it hangs", || in_flight().contains("424242"));
    running.signal_group(Signal::KILL);
    running.wait();
    let frame = format!(
        "\n    #0 main at {}:8\n",
        fixture("survival/hang.c").display()
    );
    assert!(in_flight().contains(&frame), "{}", in_flight());
}

fn trace_python(scratch: &Scratch, version: &str) -> Option<Cmd> {
    let python = conda(&format!("python={version}"))?.join("bin/python");
    let run = scratch.trace(FLAGS, python).arg(fixture("stacks/calls.py"));
    Some(run.arg(plugin(100).library()).standin())
}

#[test]
fn python_frames_stand_between_the_native_ones() {
    for version in ["3.10", "3.11", "3.12", "3.13", "3.14"] {
        let scratch = Scratch::new();
        let Some(run) = trace_python(&scratch, version) else {
            return;
        };
        run.succeed();
        let place = |it: &Value| format!("{}:{}", file_name(&it["file"]), it["line"]);
        let is_own = |it: &String| {
            ["calls.py", "plugin.c", "made"]
                .iter()
                .any(|file| it.starts_with(file))
        };
        let mut found = Vec::<(u64, String)>::new();
        for (count, frames) in stacks(&scratch) {
            let places = Vec::from_iter(frames.iter().map(place).filter(is_own)).join(" ");
            assert!(
                functions_in(&frames, &["calls.py"]).starts_with("größe"),
                "{version}"
            );
            match found.last_mut().filter(|it| it.1 == places) {
                Some(same) => same.0 += count,
                None => found.push((count, places)),
            }
        }
        let line = |word| format!("calls.py:{}", line_with("stacks/calls.py", word));
        let [mark, generator, callback, looping, module] =
            ["@mark", "@generator", "@callback", "@loop", "@module"].map(line);
        let made = |number| {
            (
                1,
                format!("{mark} made <b>&amp;; 1.py:{number} {}", line("exec(")),
            )
        };
        let nested =
            format!("{mark} {generator} {callback} plugin.c:100 {callback} {looping} {module}");
        assert_eq!(
            found,
            [
                (100, nested),
                (1, mark.clone()),
                made(201),
                made(202),
                made(203)
            ],
            "{version}"
        );

        let summary = scratch
            .roctap()
            .args(["summary", "--by", "line", "out"])
            .succeed();
        assert!(summary.stdout.contains(&mark), "{version}: {summary}");
    }
}

#[test]
fn an_unknown_python_keeps_its_native_frames() {
    let scratch = Scratch::new();
    let Some(run) = trace_python(&scratch, "3.9") else {
        return;
    };
    let output = run.succeed();
    assert_eq!(
        output
            .stderr
            .matches("stacks have only native frames")
            .count(),
        1,
        "{output}"
    );
    assert_eq!(
        functions_in(&stacks(&scratch)[0].1, &["calls.py", "plugin.c"]),
        "call"
    );
}

#[test]
fn what_needs_stacks_says_so_and_a_glob_must_match() {
    let scratch = Scratch::new();
    let run = scratch.trace(&["-f", "pprof,flamegraph"], frames_program().program());
    run.arg("realigned")
        .standin()
        .succeed()
        .expect_stderr("flamegraph.svg has no call stacks");
    let summary = scratch
        .roctap()
        .args(["summary", "--by", "line", "out"])
        .run();
    summary
        .expect_code(1)
        .expect_stderr("trace the program with --stacks");
    let slip = scratch.trace(&["--stacks=hipMaloc"], "true").run();
    slip.expect_code(125)
        .expect_stderr("did you mean 'hipMalloc'");
}
