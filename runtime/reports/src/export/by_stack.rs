//! GPU time and live memory, added up by call stack.

use std::collections::BTreeMap;
use std::io;
use std::marker::PhantomData;
use std::sync::Arc;

use roctap_model::gpu::{Activity, Work};
use roctap_model::{Caveats, Entry, Stack, Visitor};
use roctap_reader::Process;
use rustc_hash::FxHashMap;

use super::exporter::{Exporter, Options};
use super::output::{Output, Stem};

/// The indices of a stack and of a label.
type Key = (Option<usize>, usize);

pub struct Sample {
    /// That of the kernel, the copy or the allocation, which stands as the innermost frame.
    pub name: String,
    pub stack: Option<Arc<Stack>>,
    pub launches: u64,
    pub gpu_time: u64,
    /// What had not been freed at the end.
    pub live_bytes: u64,
}

/// A format that is made of samples alone.
pub trait SampleFormat {
    const ENDING: &str;

    fn write(samples: &[&Sample], warnings: &[String], output: &mut Output) -> io::Result<()>;
}

pub struct ByStack<F> {
    format: PhantomData<F>,
    output: Output,
    samples: BTreeMap<Key, Sample>,
    /// The allocations of the process being read, by their addresses.
    live: FxHashMap<u64, (Key, u64)>,
    has_stacks: bool,
}

impl<F: SampleFormat> Exporter for ByStack<F> {
    fn new(stem: &Stem, _: &Options) -> io::Result<Self> {
        Ok(Self {
            format: PhantomData,
            output: stem.create(F::ENDING)?,
            samples: BTreeMap::new(),
            live: FxHashMap::default(),
            has_stacks: false,
        })
    }

    fn endings() -> Vec<String> {
        vec![F::ENDING.to_owned()]
    }

    fn warning(&self) -> Option<String> {
        (!self.has_stacks).then(|| {
            format!(
                "the file that ends in {} has no call stacks; trace GPU activity with --stacks",
                F::ENDING
            )
        })
    }

    fn finish(mut self: Box<Self>, caveats: &Caveats) -> io::Result<Vec<Output>> {
        let samples = self
            .samples
            .values()
            .filter(|it| it.launches > 0 || it.live_bytes > 0);
        F::write(
            &Vec::from_iter(samples),
            &caveats.warnings,
            &mut self.output,
        )?;
        Ok(vec![self.output])
    }
}

impl<F> ByStack<F> {
    fn sample_of(&mut self, work: &Work) -> (Key, &mut Sample) {
        let stack = work.stack();
        self.has_stacks |= stack.is_some();
        let key = (stack.as_ref().map(|it| it.index), work.label.index);
        let new = || Sample {
            name: work.label.name.clone(),
            stack,
            launches: 0,
            gpu_time: 0,
            live_bytes: 0,
        };
        (key, self.samples.entry(key).or_insert_with(new))
    }
}

impl<F> Visitor for ByStack<F> {
    fn record(&mut self, _: &Entry) -> io::Result<()> {
        Ok(())
    }

    fn activity(&mut self, _: &Process, activity: &Activity) -> io::Result<()> {
        let Activity::Work(work) = activity else {
            return Ok(());
        };
        if let Some(duration) = work.gpu_time() {
            let (_, sample) = self.sample_of(work);
            (sample.launches, sample.gpu_time) = (
                sample.launches + 1,
                sample.gpu_time.saturating_add(duration),
            );
        } else if let Some((address, bytes)) = work.memory_change() {
            self.live.remove(&address);
            if let Some(bytes) = bytes {
                let (key, _) = self.sample_of(work);
                self.live.insert(address, (key, bytes));
            }
        }
        Ok(())
    }

    fn end_process(&mut self, _: &Process) -> io::Result<()> {
        for (key, bytes) in std::mem::take(&mut self.live).into_values() {
            self.samples
                .entry(key)
                .and_modify(|it| it.live_bytes = it.live_bytes.saturating_add(bytes));
        }
        Ok(())
    }
}
