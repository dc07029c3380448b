//! Tracing LLVM's real OpenMP runtime.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use roctap_tests::{Build, Cmd, Ending, Rocr, Scratch, count_by, counts, fixture, llvm};

const PRINTED: &str = "110 6 10 2\n";

fn constructs() -> Build {
    Build::fixture("openmp/constructs.c")
}

fn gcc_program() -> PathBuf {
    constructs().flag("-fopenmp").program()
}

/// What `constructs.c` does, in two regions of three threads.
fn events_of_constructs(masked: usize) -> BTreeMap<String, usize> {
    // For each thread the loop's, the explicit one, the single's and the region's; one taskwait.
    let synchronisations = 2 * (3 * 4 + 1);
    // Ten critical sections and three lock holders; then the nested lock.
    let acquisitions = 2 * (10 + 3) + 1;
    let events = [
        ("omp_thread_begin", 3),
        ("omp_thread_end", 3),
        ("omp_parallel_begin", 2),
        ("omp_parallel_end", 2),
        ("omp_implicit_task", 1 + 2 * 3),
        ("omp_task_create", 2 * 5),
        ("omp_task_schedule", 2 * 5 * 2),
        ("omp_work", 2 * 3 * 2),
        ("omp_dispatch", 2 * 10),
        ("omp_masked", masked),
        ("omp_sync_region", synchronisations),
        ("omp_sync_region_wait", synchronisations),
        ("omp_lock_init", 2),
        ("omp_lock_destroy", 2),
        ("omp_mutex_acquire", acquisitions + 1),
        ("omp_mutex_acquired", acquisitions),
        ("omp_mutex_released", acquisitions),
        // Taking it again and releasing that are two events, as in AMD's SDK.
        ("omp_nest_lock", 2),
    ];
    counts(events.into_iter().filter(|&(_, count)| count > 0))
}

#[test]
fn a_clang_program_gives_exact_counts() {
    let scratch = Scratch::new();
    let program = constructs().clang_openmp().program();
    let output = scratch
        .trace(&["--ompt-trace", "-f", "csv"], program)
        .succeed();
    assert_eq!(output.stdout, PRINTED);
    let rows = scratch.csv("ompt_trace");
    assert_eq!(count_by(&rows, "Function"), events_of_constructs(2));
    assert_eq!(count_by(&rows, "Domain"), counts([("OMPT", rows.len())]));
    assert_eq!(count_by(&rows, "Thread_Id").len(), 3);

    let recorded = scratch.recorded();
    assert!(
        recorded
            .calls
            .iter()
            .all(|call| call.ending == Ending::Returned)
    );
    let requested = recorded
        .named("omp_parallel_begin")
        .map(|call| call.number(3));
    assert_eq!(requested.collect::<Vec<_>>(), [3, 3]);
}

#[test]
fn a_gcc_program_gives_exact_counts_with_libomp() {
    let scratch = Scratch::new();
    let output = scratch
        .trace(&["--libomp", "-f", "csv"], gcc_program())
        .succeed();
    assert_eq!(output.stdout, PRINTED);
    // GCC compiles `master` to a plain test of the thread's number.
    let events = count_by(&scratch.csv("ompt_trace"), "Function");
    assert_eq!(events, events_of_constructs(0));

    // It also never tells the runtime that a `single` has ended.
    let calls = scratch.recorded().calls.into_iter();
    let unended = calls.filter(|call| call.ending != Ending::Returned);
    let unended: Vec<_> = unended.map(|call| (call.name, call.ending)).collect();
    assert_eq!(unended, vec![("omp_work".to_owned(), Ending::Implied); 2]);
}

fn offload() -> Build {
    let build = Build::fixture("openmp/offload.c").clang_openmp();
    build.flag("-fopenmp-targets=x86_64-pc-linux-gnu")
}

#[test]
fn offload_that_cannot_be_heard_gets_the_remedy() {
    // A RUNPATH serves only the program, so nothing else finds `libomp.so` through it.
    let program = offload().flag("-Wl,--enable-new-dtags").program();
    let folder = llvm().lib().canonicalize().unwrap();
    let output = Scratch::new().trace(&[], &program).succeed();
    output.expect_stderr(&format!("add {} to LD_LIBRARY_PATH", folder.display()));

    let scratch = Scratch::new();
    scratch
        .trace(&[], program)
        .env("LD_LIBRARY_PATH", folder)
        .succeed();
    assert_eq!(scratch.recorded().named("omp_target_emi").count(), 3);
}

#[test]
fn host_offload_gives_exact_counts() {
    let scratch = Scratch::new();
    let run = scratch.trace(&[], offload().program());
    assert_eq!(run.succeed().stdout, "297\n");

    let recorded = scratch.recorded();
    let events = [
        ("omp_thread_begin", 1),
        ("omp_thread_end", 1),
        ("omp_implicit_task", 1),
        // The host plug-in offers four devices.
        ("omp_device_initialize", 4),
        ("omp_device_finalize", 4),
        ("omp_device_load", 1),
        ("omp_target_emi", 3),
        ("omp_target_submit_emi", 3),
        ("omp_target_data_op_emi", 3 * 4),
    ];
    assert_eq!(recorded.counts(), counts(events));
    for region in recorded.named("omp_target_emi") {
        let inside = recorded
            .named("omp_target_data_op_emi")
            .filter(|it| it.parent == region.id);
        let kinds_and_bytes: Vec<_> = inside.map(|it| (it.number(4), it.number(9))).collect();
        // Allocate, copy there, copy back, free.
        assert_eq!(kinds_and_bytes, [(1, 400), (2, 400), (3, 400), (4, 0)]);
    }
}

#[test]
fn domain_flags_choose_between_hsa_and_openmp() {
    let program = Build::fixture("demo/pipeline.c").clang_openmp();
    let program = program.rocr(&Rocr::system()).program();
    for (flags, copies, regions) in [
        (&[][..], 32, 1),
        (&["--hsa-trace"], 32, 0),
        (&["--ompt-trace"], 0, 1),
        (&["--hsa-trace", "--ompt-trace"], 32, 1),
    ] {
        let scratch = Scratch::new();
        let output = scratch
            .trace(flags, &program)
            .arg(roctap_tests::gpu_kernels("gfx90a"))
            .standin_gpu()
            .succeed();
        assert!(output.stdout.ends_with(" 549755289600\n"), "{output}");
        let recorded = scratch.recorded();
        let found = ["hsa_amd_memory_async_copy", "omp_parallel_begin"];
        assert_eq!(
            found.map(|it| recorded.named(it).count()),
            [copies, regions]
        );
    }
}

const TOOL_PRINTED: &str = "110 6 10 2\ntool 77: 2 begun, 2 ended, members 9\n";

#[test]
fn the_programs_own_tool_keeps_its_events() {
    let tool = Build::fixture("openmp/tool.c").clang().library();
    let program = constructs().clang_openmp().program();
    for variable in ["OMP_TOOL_LIBRARIES", "LD_PRELOAD"] {
        let scratch = Scratch::new();
        let run = |flags| {
            scratch
                .trace(flags, &program)
                .env(variable, &tool)
                .succeed()
        };
        assert_eq!(run(&[]).stdout, TOOL_PRINTED, "{variable}");
        assert_eq!(scratch.recorded().counts(), events_of_constructs(2));
        fs::remove_dir_all(scratch.raw_trace()).unwrap();
        assert_eq!(run(&["--hsa-trace"]).stdout, TOOL_PRINTED, "{variable}");
    }
}

fn trace_opened(scratch: &Scratch, flags: &[&str], library: Build) -> Cmd {
    let host = Build::fixture("openmp/opens.c").program();
    scratch
        .trace(flags, host)
        .arg(library.library())
        .arg("main")
}

#[test]
fn a_tool_that_comes_by_dlopen_keeps_its_events() {
    let library = constructs().source(fixture("openmp/tool.c")).clang_openmp();
    let scratch = Scratch::new();
    let run = |flags| trace_opened(&scratch, flags, library.clone()).succeed();
    assert_eq!(run(&[]).stdout, TOOL_PRINTED);
    assert_eq!(scratch.recorded().counts(), events_of_constructs(2));
    assert_eq!(run(&["--hsa-trace"]).stdout, TOOL_PRINTED);
}

#[test]
fn the_tool_that_libomp_tries_last_keeps_its_events() {
    let scratch = Scratch::new();
    let tool = Build::fixture("openmp/tool.c").clang().library();
    fs::copy(tool, scratch.join("libarcher.so")).unwrap();
    let program = constructs()
        .clang_openmp()
        .flag("-Wl,--enable-new-dtags")
        .program();
    for run in [scratch.command(&program), scratch.trace(&[], &program)] {
        let output = run.env("LD_LIBRARY_PATH", scratch.path()).succeed();
        assert_eq!(output.stdout, TOOL_PRINTED);
    }
}

#[test]
fn a_second_copy_of_libomp_is_traced_too() {
    let scratch = Scratch::new();
    fs::copy(llvm().lib().join("libomp.so"), scratch.join("copy.so")).unwrap();
    let run = trace_opened(&scratch, &[], constructs().clang_openmp());
    let run = run.args(["./copy.so", "omp_get_max_threads"]);
    run.env("KMP_DUPLICATE_LIB_OK", "true").succeed();
    assert_eq!(scratch.recorded().counts()["omp_thread_begin"], 3 + 1);
}

#[test]
fn libgomp_that_comes_by_dlopen_gets_the_remedy() {
    let output = trace_opened(&Scratch::new(), &[], constructs().flag("-fopenmp")).succeed();
    output.expect_stderr("add --libomp");
}

#[test]
fn roctap_stands_back_for_a_tool_inside_the_program_and_says_so() {
    let scratch = Scratch::new();
    let program = constructs().source(fixture("openmp/tool.c"));
    let output = scratch
        .trace(&[], program.clang_openmp().program())
        .succeed();
    assert_eq!(output.stdout, TOOL_PRINTED);
    let lines = output
        .stderr
        .lines()
        .filter(|it| it.contains("own OMPT tool"));
    assert_eq!(lines.count(), 1, "{output}");
}

#[test]
fn graphicsmagick_draws_the_same() {
    let scratch = Scratch::new();
    let draw = |run: Cmd, file: &str| {
        let run = run.args(["convert", "-size", "200x200", "gradient:red-blue"]);
        let run = run.args(["-blur", "0x3", "-rotate", "17", file]);
        run.env("OMP_NUM_THREADS", "3").succeed();
        fs::read(scratch.join(file)).unwrap()
    };
    let plain = draw(scratch.command("gm"), "plain.ppm");
    assert!(draw(scratch.trace(&["--libomp"], "gm"), "traced.ppm") == plain);

    let counts = scratch.recorded().counts();
    assert_eq!(counts["omp_thread_begin"], 3);
    assert_eq!(counts["omp_parallel_begin"], counts["omp_parallel_end"]);
    assert!(counts["omp_work"] >= counts["omp_parallel_begin"]);
}

#[test]
fn libomp_is_neither_allowed_nor_recommended_for_gccs_offloading() {
    let build = Build::fixture("openmp/gcc_target.c").flags(["-fopenmp", "-foffload=disable"]);
    let (program, library) = (build.clone().program(), build.library());
    let scratch = Scratch::new();
    let output = scratch.trace(&["--ompt-trace"], &program).succeed();
    assert!(
        output.stdout == "2\n" && !output.stderr.contains("--libomp"),
        "{output}"
    );

    let opens = "#include <dlfcn.h>\nint main(int count, char **words) {\n\
        return ((int (*)(void))dlsym(dlopen(words[count - 1], RTLD_LAZY), \"main\"))();\n}\n";
    for starter in [program, Build::text("opens.c", opens).program()] {
        let output = scratch.trace(&["--libomp"], starter).arg(&library).run();
        output
            .expect_code(125)
            .expect_stderr("gcc_target")
            .expect_stderr("calls GOMP_target_ext");
        assert_eq!(output.stdout, "");
    }
}

#[test]
fn libomp_is_refused_for_any_function_that_it_lacks() {
    let text = "#include <omp.h>\nint main(void) {\n#pragma omp error at(execution) severity(warning)\n}\n";
    let program = Build::text("lacking.c", text).flag("-fopenmp").program();
    let output = Scratch::new().trace(&["--libomp"], program).run();
    output.expect_code(125).expect_stderr("calls GOMP_warning");
}
