//! Choosing what to trace and where it goes.

use std::collections::BTreeSet;

use roctap_tests::{MARK, Scratch, count_by, counts};

use super::*;

#[test]
fn domain_flags_add_up_and_a_member_can_be_turned_off() {
    let scratch = Scratch::new();
    let domains = |flags: &str| -> BTreeSet<String> {
        let list = roctap(&scratch, &format!("list {flags}")).stdout;
        let all = list
            .lines()
            .map(|line| line.split(' ').next().unwrap().to_owned());
        all.filter(|it| it.starts_with("HSA") || it == "OMPT")
            .collect()
    };
    for (flags, expected) in [
        ("--hsa-core-trace --ompt-trace", "HSA_CORE_API OMPT"),
        (
            "--hsa-amd-trace --hsa-image-trace",
            "HSA_AMD_EXT_API HSA_IMAGE_EXT_API",
        ),
        ("--sys-trace --hsa-trace=no", "OMPT"),
        (
            "--hsa-finalizer-trace --hsa-trace off -s",
            "HSA_FINALIZE_EXT_API OMPT",
        ),
        ("--hsa-trace=no", "OMPT"),
        ("-r", "OMPT"),
    ] {
        assert_eq!(
            Vec::from_iter(domains(flags)).join(" "),
            expected,
            "{flags}"
        );
    }
}

#[test]
fn globs_choose_functions() {
    let scratch = Scratch::new();
    let flags = [
        "-f",
        "csv",
        "--include",
        "hsa_signal_*,hsa_shut_down",
        "--exclude",
        "*_create",
    ];
    trace_marks(&scratch, &flags, 5);
    assert_eq!(
        count_by(&scratch.csv("hsa_api_trace"), "Function"),
        counts([(MARK, 5), ("hsa_shut_down", 1)])
    );
}

#[test]
fn a_mistaken_flag_is_refused_before_the_program_runs() {
    for (flags, message) in [
        ("--include hsa_singal_*", "did you mean 'hsa_signal_*'?"),
        ("--exclude hsa_inti", "did you mean 'hsa_init'?"),
        ("--include signal_create", "did you mean '*signal_create*'?"),
        (
            "--hsa-trace --include omp_task_*",
            "matches functions of OMPT",
        ),
        ("--hsa-trace --exclude *", "nothing to trace"),
        ("--pmc SQ_WAVES", "rocprofv3's flag --pmc"),
        ("--pc-sampling-beta-enabled", "use rocprofv3"),
        ("--att=yes", "thread trace"),
        ("--attach 1", "leave out either it or the program"),
        ("--ring 4K", "a ring has from 1M"),
        ("-i jobs.yaml", "cannot read jobs.yaml"),
        ("-i counters.txt", "hardware counters"),
        ("-f otf3", "invalid value 'otf3'"),
        ("--ompt-trace=tasks", "sync, target, task"),
        ("--profile-mpi-ranks 3-1", "such as 0-3,8"),
        ("--hsa-trace maybe", "maybe"),
    ] {
        let scratch = Scratch::new();
        let run = scratch
            .trace(&Vec::from_iter(flags.split(' ')), "touch")
            .arg("ran")
            .run();
        assert!(!run.expect_stderr(message).status.success(), "{run}");
        assert!(
            !scratch.join("ran").exists() && !scratch.raw_trace().exists(),
            "{run}"
        );
    }
}

#[test]
fn placeholders_name_the_files() {
    let scratch = Scratch::new();
    let command = scratch.roctap().args([
        "trace",
        "--hsa-trace",
        "-f",
        "csv",
        "-d",
        "%cwd%/job{job}",
        "-o",
        "%env{CASE}%_%arg1%_%r.%s_%pid%",
    ]);
    let command = command
        .arg(program("hsa/marks.c"))
        .arg("3")
        .env("CASE", "a b/c");
    command
        .env("SLURM_JOB_ID", "77")
        .env("SLURM_PROCID", "5")
        .env("SLURM_NTASKS", "8")
        .standin()
        .succeed();
    let files = files_in(&scratch.join("job77"));
    let pid = &roctap_tests::csv_rows(&scratch.join("job77").join(&files[1]))[0]["Process_Id"];
    assert_eq!(
        files,
        [
            format!("a_b_c_3_5.8_{pid}.rank5.roctap"),
            format!("a_b_c_3_5.8_{pid}_hsa_api_trace.csv")
        ]
    );
}

#[test]
fn summary_flags_choose_tables_their_unit_and_their_place() {
    let scratch = Scratch::new();
    let headings = |text: &str| -> Vec<String> {
        let lines = text.lines().filter_map(|line| line.split_once(" Calls "));
        lines
            .map(|(heading, _)| heading.trim().to_owned())
            .collect()
    };
    assert_eq!(
        headings(&trace_mixed(&scratch, &["-S"]).stderr),
        ["Function"]
    );
    let export = |flags| roctap(&scratch, &format!("export out -f none {flags}"));
    assert_eq!(export("--log-level error").stderr, "");
    assert_eq!(
        headings(&export("-S --summary-groups .*_API").stderr),
        ["HSA_API", "Function"]
    );
    let table = export("-D -u usec --summary-output-file stdout").stdout;
    assert_eq!(
        BTreeSet::from_iter(headings(&table)),
        ["HSA_API", "OMPT"].map(String::from).into()
    );
    assert!(
        table.contains("us ") && !table.contains("ms ") && !table.contains("ns "),
        "{table}"
    );
}

#[test]
fn small_traces_can_go_unexported_and_settings_can_be_kept() {
    let scratch = Scratch::new();
    trace_marks(
        &scratch,
        &[
            "--minimum-output-data",
            "10",
            "--output-config",
            "--include",
            MARK,
        ],
        10,
    );
    assert_eq!(
        files_in(&scratch.join("out")),
        ["run.roctap", "run_config.json"]
    );
    assert_eq!(
        array(&read_json(&scratch.join("out/run_config.json"))["functions"]),
        [MARK]
    );
    trace_marks(&scratch, &["--minimum-output-data", "10"], 1000);
    assert!(scratch.join("out/run_results.pftrace").exists());
}

#[test]
fn bash_completes_flags() {
    let scratch = Scratch::new();
    scratch.write("completions", roctap(&scratch, "completions bash").stdout);
    let script = r#". ./completions; COMP_WORDS=(roctap trace --hsa-c); COMP_CWORD=2
        _roctap roctap --hsa-c trace; echo "${COMPREPLY[@]}""#;
    assert_eq!(
        scratch
            .command("bash")
            .args(["-c", script])
            .succeed()
            .stdout,
        "--hsa-core-trace\n"
    );
}
