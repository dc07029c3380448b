//! Launches in HIP C++ on the newest ROCm: each kernel is there, and under its own call.

use std::collections::BTreeMap;
use std::time::Duration;
use std::{env, fs, thread};

use roctap_tests::{KERNEL_LOG, assert_kernels_are_those_that_ran, wait_until};

use super::*;

/// What `roctap trace -r` made of a scenario of `launches.hip`.
struct Traced {
    /// In the order of their launches.
    kernels: Vec<Row>,
    /// In the order in which each thread made them.
    calls: Vec<Row>,
    output: Output,
    _scratch: Scratch,
}

impl Traced {
    /// Also checks the kernels against the stand-in's log. `None` after a skip.
    #[track_caller]
    fn run(scenario: &str, microseconds: u64, settings: &[(&str, &str)]) -> Option<Self> {
        let scratch = Scratch::new();
        let command = scratch
            .trace(&["-r", "-f", "csv"], hip_program("launches.hip")?)
            .args(scenario.split(' '))
            .env(KERNEL_LOG.0, KERNEL_LOG.1)
            .with(|command| command.envs(settings.iter().copied()));
        let output = on_gpu(command, microseconds).succeed();
        let is_complaint = |word| output.stderr.contains(word);
        assert!(
            !["warning", "unfinished"].into_iter().any(is_complaint),
            "{output}"
        );

        let mut kernels = sorted(scratch.csv("kernel_trace"), "Dispatch_Id");
        if real_gpu().is_none() {
            assert_kernels_are_those_that_ran(&scratch, &kernels);
        }
        kernels.retain(|row| !row["Kernel_Name"].starts_with("__amd_rocclr_"));
        Some(Self {
            kernels,
            calls: sorted(scratch.csv("hip_api_trace"), "Start_Timestamp"),
            output,
            _scratch: scratch,
        })
    }

    fn calls_of<'a>(&'a self, function: &'a str) -> impl Iterator<Item = &'a Row> {
        self.calls
            .iter()
            .filter(move |it| it["Function"] == function)
    }

    /// Each thread that the program printed launched `each` kernels on the stream of its number.
    /// The grid of each is the number of the launch by that of the thread.
    #[track_caller]
    fn assert_each_kernel_has_its_launch(&self, threads: u64, each: u64) {
        let thread_ids = BTreeMap::from_iter(pairs(&self.output.stdout));
        let mut launches = BTreeMap::<_, Vec<_>>::new();
        for call in self.calls_of("hipLaunchKernel") {
            let of_thread = launches.entry(number(call, "Thread_Id")).or_default();
            of_thread.push(number(call, "Correlation_Id"));
        }
        let mut seen = BTreeMap::new();
        for kernel in &self.kernels {
            let thread = number(kernel, "Grid_Size_Y");
            let launch: &mut u64 = seen.entry(thread).or_default();
            let call = launches[&thread_ids[&thread]][*launch as usize];
            *launch += 1;
            assert_eq!(
                ["Grid_Size_X", "Stream_Id", "Thread_Id", "Correlation_Id"]
                    .map(|it| number(kernel, it)),
                [*launch, thread, thread_ids[&thread], call],
                "{kernel:?}"
            );
        }
        assert_eq!(
            seen,
            BTreeMap::from_iter((1..=threads).map(|it| (it, each)))
        );
    }

    /// Each of the launches has the kernels whose grids count from 1 to `each`, on stream 1.
    #[track_caller]
    fn assert_each_graph_launch_has_its_kernels(&self, launches: usize, each: u64) {
        let mut grids = BTreeMap::<_, Vec<_>>::new();
        for kernel in &self.kernels {
            let cause = ["Correlation_Id", "Thread_Id", "Stream_Id"].map(|it| &*kernel[it]);
            grids
                .entry(cause)
                .or_default()
                .push(number(kernel, "Grid_Size_X"));
        }
        assert_eq!(self.calls_of("hipGraphLaunch").count(), launches);
        for call in self.calls_of("hipGraphLaunch") {
            let cause = [&*call["Correlation_Id"], &call["Thread_Id"], "1"];
            let mut own = grids.remove(&cause).unwrap_or_default();
            own.sort();
            assert!(
                own.iter().copied().eq(1..=each),
                "{} kernels for {call:?}",
                own.len()
            );
        }
        assert!(grids.is_empty(), "{:?}", grids.keys());
    }
}

/// HIP's rings hold 16,384 packets.
#[test]
fn a_program_may_run_more_than_a_ring_ahead() {
    let Some(traced) = Traced::run("flood 1 40000", 20, &[]) else {
        return;
    };
    traced.assert_each_kernel_has_its_launch(1, 40_000);
}

#[test]
fn each_launch_of_a_graph_has_its_own_kernels() {
    for (kernels, branches, launches) in [(1500, 1, 20), (500, 1, 50), (100, 4, 20)] {
        let scenario = format!("graph {kernels} {branches} {launches}");
        let Some(traced) = Traced::run(&scenario, 20, &[]) else {
            return;
        };
        traced.assert_each_graph_launch_has_its_kernels(launches, kernels);
    }
}

#[test]
fn another_threads_barriers_on_the_same_queue_take_no_kernel() {
    let one_queue = [("GPU_MAX_HW_QUEUES", "1")];
    let Some(traced) = Traced::run("shared_queue 4000", 0, &one_queue) else {
        return;
    };
    traced.assert_each_kernel_has_its_launch(1, 4000);
}

/// docs/testing.md tells how to run this at full size.
#[test]
fn a_flood_from_eight_threads_keeps_every_call_thread_and_stream() {
    const THREADS: u64 = 8;
    let setting = |name| {
        let text = env::var(format!("ROCTAP_TEST_FLOOD_{name}")).ok()?;
        Some(Vec::from_iter(
            text.split(',').map(|it| it.parse::<u64>().unwrap()),
        ))
    };
    // The threads share four queues. A small flood needs small rings to fill them.
    let (launches, rings) = match setting("LAUNCHES") {
        Some(launches) => (launches[0], &[][..]),
        None => (4000, &[("ROC_AQL_QUEUE_SIZE", "256")][..]),
    };
    let scenario = format!("flood {THREADS} {}", launches / THREADS);
    for microseconds in setting("KERNEL_US").unwrap_or(vec![1, 50, 500]) {
        for _ in 0..setting("REPEATS").map_or(1, |repeats| repeats[0]) {
            let Some(traced) = Traced::run(&scenario, microseconds, rings) else {
                return;
            };
            traced.assert_each_kernel_has_its_launch(THREADS, launches / THREADS);
        }
    }
}

#[test]
fn every_function_that_launches_gives_its_stream() {
    let Some(traced) = Traced::run("each_function", 0, &[]) else {
        return;
    };
    let line = |kernel: &Row| {
        let mut calls = traced.calls.iter();
        let call = calls.find(|it| it["Correlation_Id"] == kernel["Correlation_Id"]);
        format!(
            "{} {} {}",
            kernel["Grid_Size_X"],
            kernel["Stream_Id"],
            call.unwrap()["Function"]
        )
    };
    assert_eq!(
        Vec::from_iter(traced.kernels.iter().map(line)),
        [
            "1 1 hipLaunchKernel",
            "2 1 hipLaunchKernelExC",
            "3 1 hipDrvLaunchKernelEx",
            "4 1 hipLaunchCooperativeKernel",
            "5 1 hipModuleLaunchKernel",
            "6 1 hipLaunchByPtr",
            "7 1 hipExtLaunchMultiKernelMultiDevice",
        ]
    );
}

/// For each thread but the stand-in's: its name, its state, and how often it has left a processor.
fn thread_states(process: &str) -> Vec<Vec<String>> {
    let fields = ["Name:", "State:", "voluntary_ctxt", "nonvoluntary_ctxt"];
    let threads = fs::read_dir(format!("/proc/{process}/task")).unwrap();
    let statuses = threads.flat_map(|it| fs::read_to_string(it?.path().join("status")));
    let state = |status: String| {
        let lines = status
            .lines()
            .filter(|line| fields.iter().any(|it| line.starts_with(it)));
        lines.map(str::to_owned).collect()
    };
    statuses
        .filter(|it| !it.contains("kfd-standin"))
        .map(state)
        .collect()
}

#[test]
fn every_thread_of_an_idle_program_stays_asleep() {
    let Some(program) = hip_program("launches.hip") else {
        return;
    };
    let scratch = Scratch::new();
    let running = on_gpu(scratch.trace(&["-r"], program).arg("idle"), 0).spawn();
    running.wait_for_stdout(" is idle");
    let process = running.stdout().replace(" is idle\n", "");
    wait_until("no thread runs or wakes", || {
        let before = thread_states(&process);
        thread::sleep(Duration::from_millis(500));
        assert!(
            before.iter().any(|it| it[0].contains("roctap")),
            "{before:?}"
        );
        before == thread_states(&process) && before.iter().all(|it| it[1].contains("sleeping"))
    });
}
