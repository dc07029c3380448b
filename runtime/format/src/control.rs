//! What `roctap start` and `roctap stop` change in the run file.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

pub const REMEMBERED_SWITCHES: usize = 1024;

/// Times are on `CLOCK_BOOTTIME`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Control {
    /// When the monitor is to stop the recording, or 0.
    pub stop_at: u64,
    /// It does not do so before this time, which a window without a length keeps moving on.
    pub held_until: u64,
    /// The one whose clock the times are on. Padded with NULs.
    pub host: [u8; 64],
    /// Those of the latest switches, each at its number modulo the length.
    pub times: [u64; REMEMBERED_SWITCHES],
    /// How many stops and starts there have been. The first is a stop.
    pub switches: u64,
    /// Not zero while recording is stopped. Every traced call reads it.
    pub is_stopped: u64,
}

impl Control {
    pub fn is_due(&self, now: u64) -> bool {
        self.stop_at != 0 && self.stop_at.max(self.held_until) <= now
    }

    /// Tells whether that has changed anything.
    pub fn switch(&mut self, is_stopped: bool, now: u64) -> bool {
        let changes = (self.is_stopped != 0) != is_stopped;
        if changes {
            self.times[self.switches as usize % REMEMBERED_SWITCHES] = now;
            (self.switches, self.is_stopped) = (self.switches.wrapping_add(1), is_stopped.into());
        }
        changes
    }

    pub fn last_switch(&self) -> Option<u64> {
        Some(self.time_of(self.switches.checked_sub(1)?))
    }

    /// The times that are known to have been recorded, in order.
    pub fn recorded(&self) -> impl Iterator<Item = Range<u64>> {
        let first = self
            .switches
            .saturating_sub(REMEMBERED_SWITCHES as u64 - 1)
            .next_multiple_of(2);
        (first..=self.switches).step_by(2).map(|stop| {
            let start = stop.checked_sub(1).map_or(0, |it| self.time_of(it));
            start..if stop < self.switches {
                self.time_of(stop)
            } else {
                u64::MAX
            }
        })
    }

    fn time_of(&self, switch: u64) -> u64 {
        self.times[switch as usize % REMEMBERED_SWITCHES]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_windows_are_remembered() {
        let mut control = Control::zeroed();
        assert!(control.recorded().eq(Some(0..u64::MAX)));
        assert!(control.switch(true, 5) && !control.switch(true, 6) && control.switch(false, 7));
        assert!(control.recorded().eq([0..5, 7..u64::MAX]));
        (10..=5000).for_each(|time| assert!(control.switch(time % 2 == 0, time)));
        assert!(
            control
                .recorded()
                .eq((3977..5000).step_by(2).map(|start| start..start + 1))
        );
    }
}
