//! Long work: a bar on a terminal, and a clean end on Ctrl-C.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use roctap_model::Progress;
use roctap_reader::Trace;
use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};

/// Shorter work shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

pub struct LongWork<'t> {
    trace: &'t Trace,
    /// The signal that asked the work to end, or 0.
    signal: Arc<AtomicUsize>,
    /// From then on a signal has its usual effect again.
    is_over: Arc<AtomicBool>,
}

impl<'t> LongWork<'t> {
    pub fn new(trace: &'t Trace) -> Self {
        Self {
            trace,
            signal: Arc::default(),
            is_over: Arc::default(),
        }
    }

    /// Lets the work remove its unfinished files before a signal ends the command.
    pub fn with_files(self) -> io::Result<Self> {
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_default(signal, self.is_over.clone())?;
            signal_hook::flag::register_usize(signal, self.signal.clone(), signal as usize)?;
        }
        // With a handler, a write past the file size limit fails as any other does.
        signal_hook::flag::register(SIGXFSZ, Arc::default())?;
        Ok(self)
    }

    /// `work` reads the trace once. It calls its argument now and then, and stops if that fails.
    pub fn during<T>(self, work: impl FnOnce(Progress) -> io::Result<T>) -> io::Result<T> {
        let style = ProgressStyle::with_template("roctap: {wide_bar} {percent}%, {eta} left")
            .map_err(io::Error::other)?;
        let bar = ProgressBar::new(self.trace.record_bytes()).with_style(style);
        let began = Instant::now();
        let signal = || self.signal.load(Ordering::Relaxed) as i32;
        let outcome = work(&|| {
            if began.elapsed() > PATIENCE {
                bar.set_position(self.trace.bytes_read());
            }
            if signal() == 0 {
                Ok(())
            } else {
                Err(io::Error::other("interrupted"))
            }
        });
        if began.elapsed() > PATIENCE {
            bar.finish_and_clear();
        }
        self.is_over.store(true, Ordering::Relaxed);
        if signal() != 0 {
            signal_hook::low_level::emulate_default_handler(signal())?;
        }
        outcome
    }
}
