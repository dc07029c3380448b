//! The reader trusts nothing. The property tests are seeded, so a failure repeats.

use std::collections::HashSet;
use std::fs;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::LazyLock;

use fastrand::Rng;
use roctap_format::process::{Header, Progress, Segment};
use roctap_format::{Preamble, VERSION};
use roctap_reader::Trace;
use roctap_tests::{Call, Recorded, Scratch};

use crate::programs;

/// The files of a real trace with three threads.
struct Sample {
    run: Vec<u8>,
    events: Vec<u8>,
    calls: HashSet<(u32, u64, String)>,
}

static SAMPLE: LazyLock<Sample> = LazyLock::new(|| {
    let scratch = Scratch::new();
    let run = scratch.trace(&[], programs::hsa("unharmed/habits.c"));
    run.arg("take_turns").standin().succeed();
    let read = |is_run: bool| {
        let mut paths = fs::read_dir(scratch.raw_trace())
            .unwrap()
            .map(|it| it.unwrap().path());
        fs::read(paths.find(|path| path.ends_with("run") == is_run).unwrap()).unwrap()
    };
    let calls: HashSet<_> = scratch.recorded().calls.iter().map(identity).collect();
    assert_eq!(calls.len(), 1 + 3 * 200);
    Sample {
        run: read(true),
        events: read(false),
        calls,
    }
});

fn identity(call: &Call) -> (u32, u64, String) {
    (
        call.thread,
        call.id,
        format!("{} {:?}", call.name, call.arguments),
    )
}

impl Sample {
    /// Where each segment's header and records are, and whether it is live.
    fn segments(&self) -> Vec<(Range<usize>, bool)> {
        let header: Header = bytemuck::pod_read_unaligned(&self.events[..size_of::<Header>()]);
        let segment_at = |start: usize| {
            let bytes = self.events.get(start..start + size_of::<Segment>())?;
            let segment: Segment = bytemuck::pod_read_unaligned(bytes);
            let end = start + size_of::<Segment>() + Progress(segment.progress).bytes();
            (segment.mark == header.mark)
                .then_some((start..end, segment.flags & Segment::LIVE != 0))
        };
        let starts = (size_of::<Header>()..self.events.len()).step_by(8);
        starts.filter_map(segment_at).collect()
    }
}

fn write_trace(scratch: &Scratch, run: &[u8], events: &[u8]) -> PathBuf {
    scratch.write("bad.roctap/run", run);
    scratch.write("bad.roctap/1.events", events)
}

/// What the reader makes of these files. An error or a warning must name the trace.
fn read(scratch: &Scratch, run: &[u8], events: &[u8]) -> Option<Recorded> {
    write_trace(scratch, run, events);
    match Trace::open(&[scratch.join("bad.roctap")]) {
        Ok(trace) => {
            let mut merged = trace.merged();
            while let Some(step) = merged.next_step() {
                assert!(step.call.to_string().ends_with(')'));
            }
            Some(Recorded::from(&trace))
        }
        Err(error) => {
            assert!(error.to_string().contains("bad.roctap"), "{error}");
            None
        }
    }
}

/// No call is invented or doubled, and the damage is reported. Gives the number recovered.
#[track_caller]
fn check_recovery(recorded: &Recorded, case: &str) -> usize {
    let calls: HashSet<_> = recorded.calls.iter().map(identity).collect();
    assert_eq!(calls.len(), recorded.calls.len(), "{case}");
    assert!(calls.is_subset(&SAMPLE.calls), "{case}");
    let names_file = |warning: &String| warning.contains("1.events");
    assert!(
        recorded.warnings.iter().any(names_file),
        "{case}: {:?}",
        recorded.warnings
    );
    calls.len()
}

#[test]
fn a_cut_file_gives_the_calls_before_the_cut() {
    let (scratch, mut random) = (Scratch::new(), Rng::with_seed(1));
    let segments = SAMPLE.segments();
    let mut cuts = vec![0, 1, 16, size_of::<Header>(), 5000, SAMPLE.events.len() - 1];
    for (segment, _) in &segments {
        cuts.extend([segment.start, segment.end - 1]);
        cuts.extend([(); 4].map(|()| random.usize(segment.clone())));
    }
    cuts.sort_unstable();
    let mut most = 0;
    for cut in cuts {
        let Some(recorded) = read(&scratch, &SAMPLE.run, &SAMPLE.events[..cut]) else {
            assert!(cut < segments[0].0.start, "cut at {cut}");
            continue;
        };
        let recovered = check_recovery(&recorded, &format!("cut at {cut}"));
        assert!(
            recovered >= most,
            "a longer file gave fewer calls: cut at {cut}"
        );
        most = recovered;
    }
    // The last byte belongs to one call at most.
    assert!(most + 1 >= SAMPLE.calls.len());
}

#[test]
fn a_flipped_bit_in_a_stored_segment_is_always_reported() {
    let (scratch, mut random) = (Scratch::new(), Rng::with_seed(2));
    let mut stored = SAMPLE.segments();
    stored.retain(|(_, is_live)| !is_live);
    let in_header = (0..size_of::<Segment>()).map(|at| stored[at % stored.len()].0.start + at);
    let anywhere = stored
        .iter()
        .map(|(segment, _)| random.usize(segment.clone()));
    for at in in_header.chain(anywhere).collect::<Vec<_>>() {
        let mut events = SAMPLE.events.clone();
        events[at] ^= 1 << random.u8(..8);
        let recorded = read(&scratch, &SAMPLE.run, &events).unwrap();
        assert!(check_recovery(&recorded, &format!("byte {at}")) > 0);
    }
}

#[test]
fn a_segment_whose_header_is_overwritten_is_always_reported() {
    let scratch = Scratch::new();
    for (segment, _) in SAMPLE.segments() {
        let mut events = SAMPLE.events.clone();
        events[segment.start..][..size_of::<Segment>()].fill(0xa5);
        let recorded = read(&scratch, &SAMPLE.run, &events).unwrap();
        assert!(check_recovery(&recorded, &format!("{segment:?}")) > 0);
    }
}

/// A kill can end a write at a page boundary, while another thread has written further on.
#[test]
fn a_write_that_a_kill_cut_short_does_no_damage() {
    let scratch = Scratch::new();
    let (stored, _) = SAMPLE.segments().into_iter().rfind(|it| !it.1).unwrap();
    for written in (8..size_of::<Segment>()).step_by(8) {
        let mut events = SAMPLE.events.clone();
        let start = events.len().next_multiple_of(8);
        events.resize(start + stored.len(), 0);
        events.copy_within(stored.start..stored.start + written, start);
        let recorded = read(&scratch, &SAMPLE.run, &events).unwrap();
        assert_eq!(recorded.warnings, [""; 0], "{written} bytes");
        assert_eq!(recorded.calls.len(), SAMPLE.calls.len(), "{written} bytes");
    }
}

#[test]
fn no_damage_makes_the_reader_panic_or_hang() {
    let (scratch, mut random) = (Scratch::new(), Rng::with_seed(3));
    let mut places: Vec<_> = SAMPLE.segments().into_iter().map(|it| it.0).collect();
    places.extend(
        places
            .clone()
            .iter()
            .map(|it| it.start..it.start + size_of::<Segment>()),
    );
    places.push(0..size_of::<Header>());
    let mut readable = 0;
    for _ in 0..150 {
        let (mut run, mut events) = (SAMPLE.run.clone(), SAMPLE.events.clone());
        for _ in 0..random.usize(1..8) {
            let place = random.choice(&places).unwrap().clone();
            let (file, at) = match random.u8(..8) {
                0 => (&mut run, random.usize(..64)),
                _ => (&mut events, random.usize(place)),
            };
            let byte = [0, 0xff, random.u8(..)][random.usize(..3)];
            file[at..]
                .iter_mut()
                .take(random.usize(1..16))
                .for_each(|it| *it = byte);
        }
        readable += usize::from(read(&scratch, &run, &events).is_some());
    }
    assert!(readable > 100, "only {readable} cases got past the header");
}

#[test]
fn a_length_past_the_limit_is_refused_unread() {
    let scratch = Scratch::new();
    let mut events = SAMPLE.events.clone();
    events[std::mem::offset_of!(Header, schema_bytes)..][..4].fill(0xff);
    write_trace(&scratch, &SAMPLE.run, &events);
    let limited = scratch.roctap_from(r#"ulimit -v 1000000; exec "$@""#);
    let output = limited.args(["summary", "bad.roctap"]).run();
    output
        .expect_code(1)
        .expect_stderr("1.events")
        .expect_stderr("16 MiB");
}

const VERBS: [&[&str]; 3] = [&["summary"], &["print"], &["export", "-f", "csv"]];

#[test]
fn every_verb_reads_a_cut_trace_and_says_so() {
    let scratch = Scratch::new();
    let cut = SAMPLE.segments().last().unwrap().0.start;
    write_trace(&scratch, &SAMPLE.run, &SAMPLE.events[..cut]);
    for verb in VERBS {
        let output = scratch.roctap().args(verb).arg("bad.roctap").succeed();
        let said = format!("cut at byte {cut}");
        assert!(
            output.stderr.contains(&said) || output.stdout.contains(&said),
            "{output}"
        );
    }
}

#[test]
fn every_verb_refuses_newer_and_foreign_files_by_name() {
    let scratch = Scratch::new();
    let mut newer = SAMPLE.events.clone();
    newer[std::mem::offset_of!(Preamble, version)] += 1;
    let version = format!("version {}", VERSION + 1);
    for (events, words) in [
        (&newer[..], &*version),
        (
            b"\"Domain\",\"Function\",\"Process_Id\"\n",
            "not part of a roctap trace",
        ),
        (b"", "ends inside its header"),
    ] {
        let file = write_trace(&scratch, &SAMPLE.run, events);
        for (verb, path) in VERBS
            .iter()
            .zip([&file, &scratch.join("bad.roctap"), &file])
        {
            let output = scratch.roctap().args(*verb).arg(path).run();
            output
                .expect_code(1)
                .expect_stderr("1.events")
                .expect_stderr(words);
        }
        assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_pipe_in_a_trace_does_not_hang_the_reader() {
    let scratch = Scratch::new();
    scratch.write("bad.roctap/1.events", &SAMPLE.events);
    scratch
        .command("mkfifo")
        .args(["bad.roctap/2.events", "bad.roctap/run"])
        .succeed();
    scratch.roctap().args(["summary", "bad.roctap"]).succeed();
    let output = scratch
        .roctap()
        .args(["summary", "bad.roctap/2.events"])
        .run();
    output.expect_code(1).expect_stderr("2.events");
}
