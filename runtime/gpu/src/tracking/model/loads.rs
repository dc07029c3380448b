//! What it takes to look at one signal while many queues are busy.

use super::super::{Kernel, Observer, Packet, Ring, Signal, Tracker};
use super::machine::{Machine, Written};
use crate::activity::Outcome;

struct TracesAll;

impl Observer for TracesAll {
    type Cause = ();
    type Work = ();

    fn needs_launching_thread(&self) -> bool {
        false
    }

    fn number(&self, _: Option<&()>) -> u64 {
        0
    }

    fn dispatch(&self, _: (&Ring, u64), _: &Kernel, _: u64, _: Option<()>) -> Option<()> {
        Some(())
    }

    fn dispatch_at_once(&self, _: (&Ring, u64), _: &Kernel, (): &()) -> Option<Option<()>> {
        None
    }

    fn finish(&self, (): (), _: Outcome) {}

    fn wake_poller(&self) {}

    fn can_wait_for_poller(&self) -> bool {
        true
    }

    fn missed_packets(&self) {}
}

#[test]
fn only_the_first_look_at_a_finished_signal_visits_the_queues() {
    let machine = Machine::default();
    let tracker = Tracker::new(&machine, TracesAll);
    let (finished, unused) = (machine.new_signal(1), machine.new_signal(0));
    for id in 1..=33 {
        let ring = machine.add_queue(id, 4, 0);
        let queue = tracker.open(Signal(id), || Some(ring));
        let written = Written {
            name: id,
            packet: Packet::Kernel(Kernel::default()),
            signal: (id == 1).then_some(finished),
        };
        queue.write_index.raise(1);
        machine.queue(id, |hardware| hardware.slots[0] = Some(written));
        tracker.ring(queue, 1, 0);
    }
    machine.consume(1);
    machine.complete(0);
    let reads = |signal| {
        machine.signal_accesses.set(0);
        tracker.observe(signal);
        machine.signal_accesses.get()
    };
    assert!(reads(finished) > 32);
    assert_eq!([reads(finished), reads(unused)], [0, 0]);
    assert!(!tracker.may_be_pending(finished));
}
