//! Compares the trace with the workload's journal, and the traced run with the untraced one.

use std::time::Duration;

use super::journal::{Journal, Kind, Operation, Route};
use super::recorded::{self, Recorded};
use super::report::{Verdict, short};
use super::system::Table;

/// Without these, neither HIP's calls nor the GPU's work can be traced.
const NEEDED_TABLES: [&str; 3] = ["CoreApiTable", "AmdExtTable", "HipDispatchTable"];

pub fn tables(tables: &[Table]) -> Verdict {
    let is_absent = |name: &&str| tables.iter().all(|it| it.name != *name);
    if let Some(name) = NEEDED_TABLES.into_iter().find(is_absent) {
        return Err(format!("roctap was never given {name}"));
    }
    let strange = tables.iter().filter(|it| !it.is_known());
    match Vec::from_iter(strange.map(|it| it.name.as_str())).join(", ") {
        names if names.is_empty() => Ok(format!("all {} are known", tables.len())),
        names => Err(format!(
            "this roctap does not know all of {names}; update it"
        )),
    }
}

pub fn whole_trace(recorded: &anyhow::Result<Recorded>) -> Verdict {
    match recorded {
        Err(error) => Err(format!("{error:#}")),
        Ok(recorded) if recorded.caveats.is_empty() => {
            Ok("nothing is lost or unfinished, and there is no warning".into())
        }
        Ok(recorded) => Err(recorded.caveats.join("\n")),
    }
}

pub fn gpus(journal: &Journal, recorded: &Recorded) -> Verdict {
    let mut known = Vec::new();
    for (number, gpu) in journal.gpus.iter().enumerate() {
        let address = &gpu.pci_address;
        let mut gpus = recorded.gpus.iter();
        let (_, processor) = (gpus.find(|it| is_same_device(it.0, address))).ok_or_else(|| {
            format!("the trace has no GPU at {address}, where HIP has GPU {number}")
        })?;
        known.push(format!("GPU {number} as {processor}"));
    }
    Ok(format!("roctap knows {}", known.join(", ")))
}

/// The driver numbers the partitions of a GPU as PCI functions, and not every HIP does.
fn is_same_device(first: &str, second: &str) -> bool {
    first.split('.').next() == second.split('.').next()
}

pub fn calls(journal: &Journal, recorded: &Recorded) -> Verdict {
    let wrong = journal.calls.iter().filter_map(|(name, &made)| {
        let found = recorded.calls.get(name).copied().unwrap_or(0);
        (found != made).then(|| format!("{name}: {made} made, {found} in the trace"))
    });
    match Vec::from_iter(wrong).join("\n") {
        lines if lines.is_empty() => Ok(format!(
            "the trace has all {} calls of {} functions",
            journal.calls.values().sum::<u64>(),
            journal.calls.len()
        )),
        lines => Err(lines),
    }
}

pub fn memsets(journal: &Journal, recorded: &Recorded) -> Verdict {
    let count = check_each(journal, recorded, true, |_, found| {
        let fills = found
            .work
            .iter()
            .filter(|it| it.name.contains("fillBuffer"));
        let names = Vec::from_iter(found.work.iter().map(|it| &it.name));
        (fills.count() != 1).then(|| format!("has the kernels {names:?}, and not one that fills"))
    })?;
    Ok(format!(
        "each of {count} has one kernel, with its call, GPU and stream"
    ))
}

pub fn copies(journal: &Journal, recorded: &Recorded) -> Verdict {
    let count = check_each(journal, recorded, false, |made, found| {
        let direction = match made.kind {
            Kind::HostToDevice => "HOST_TO_DEVICE",
            Kind::DeviceToHost => "DEVICE_TO_HOST",
            _ => "DEVICE_TO_DEVICE",
        };
        // HIP may split a copy.
        let bytes: u64 = found.work.iter().map(|it| it.bytes).sum();
        match found.work.iter().find(|it| !it.name.ends_with(direction)) {
            Some(piece) => Some(format!("is shown as {}", piece.name)),
            None => (bytes != made.bytes).then(|| format!("shows {bytes} of {} bytes", made.bytes)),
        }
    })?;
    Ok(format!(
        "each of {count} has its direction, bytes, call, GPU and stream"
    ))
}

/// Gives the number of memsets, or of copies, unless one of them has a fault.
fn check_each(
    journal: &Journal,
    recorded: &Recorded,
    of_memsets: bool,
    own_fault: impl Fn(&Operation, &recorded::Operation) -> Option<String>,
) -> Result<usize, String> {
    let mut pairs = pairs(journal, recorded)?;
    pairs.retain(|(made, _)| (made.kind == Kind::Memset) == of_memsets);
    let faults = Vec::from_iter(pairs.iter().filter_map(|&(made, found)| {
        let fault = own_fault(made, found).or_else(|| misplacement(journal, made, found))?;
        Some(format!(
            "a {} on GPU {} {fault}",
            made.kind.words(),
            made.gpu
        ))
    }));
    match faults.first() {
        None => Ok(pairs.len()),
        Some(first) => Err(format!(
            "{} of {} are wrong: {first}",
            faults.len(),
            pairs.len()
        )),
    }
}

fn misplacement(
    journal: &Journal,
    made: &Operation,
    found: &recorded::Operation,
) -> Option<String> {
    found.work.iter().find_map(|piece| {
        let address = piece.pci_address.as_deref().unwrap_or("no address");
        if !is_same_device(address, &journal.gpus[made.gpu].pci_address) {
            return Some(format!("is shown on the GPU at {address}"));
        }
        // The workload never uses stream 0, which is also where work without a stream goes.
        let [own, calls] = [piece.stream, found.stream].map(|it| it.unwrap_or(0));
        (own == 0 || own != calls).then(|| format!("is on stream {own}, and its call on {calls}"))
    })
}

/// Each memset and copy with what the trace says of it.
pub fn pairs<'a>(
    journal: &'a Journal,
    recorded: &'a Recorded,
) -> Result<Vec<(&'a Operation, &'a recorded::Operation)>, String> {
    let (made, found) = (journal.operations.len(), recorded.operations.len());
    if made != found {
        return Err(format!(
            "the trace has {found} of {made} calls for memsets and copies"
        ));
    }
    Ok(journal
        .operations
        .iter()
        .zip(&recorded.operations)
        .collect())
}

pub fn data(route: Route, untraced: &Journal, traced: &Journal) -> Verdict {
    let count = |journal: &Journal, is_right| {
        let buffers = journal.buffers.iter();
        buffers.filter(|&&it| it == (route, is_right)).count()
    };
    let all = count(traced, true) + count(traced, false);
    match [untraced, traced].map(|it| count(it, false)) {
        [0, 0] => Ok(format!("all {all} buffers are right, untraced and traced")),
        [0, wrong] => Err(format!(
            "{wrong} of {all} buffers are wrong, but only when traced"
        )),
        [untraced, traced] => Err(format!(
            "{untraced} of {all} buffers are wrong even without roctap, and {traced} with it"
        )),
    }
}

/// Judges the GPU on which tracing costs most.
pub fn overhead(untraced: &Journal, traced: &Journal, limit: Duration) -> Verdict {
    let times = untraced.memset_times.iter().zip(&traced.memset_times);
    let (gpu, (&without, &with)) = (times.enumerate())
        .max_by_key(|(_, (without, with))| with.saturating_sub(**without))
        .ok_or("no memset was timed")?;
    let figures = format!(
        "a memset on GPU {gpu} takes {} untraced and {} traced",
        short(without),
        short(with)
    );
    if with.saturating_sub(without) <= limit {
        Ok(figures)
    } else {
        let limit = short(limit);
        Err(format!(
            "{figures}, which is over {limit} more; is the machine busy?"
        ))
    }
}
