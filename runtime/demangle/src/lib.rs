//! Kernels' names as people wrote them.
//!
//! GNU's demangler is asked first and LLVM's second, so that a name is spelt as in rocprofv3's
//! files. Both come from libraries on the machine. None of the demanglers bounds its work, and a
//! name of 200 bytes can stand for gigabytes, so each runs in a child process with limits.

mod built_in;
mod gnu;
mod llvm;
mod truncate;
mod worker;

use std::cell::RefCell;
use std::sync::OnceLock;

use worker::Worker;

/// A name that would be longer stays mangled.
const MAX_NAME_BYTES: usize = 256 << 10;

/// Gives `None` for a name that it cannot decode.
type Demangler = Box<dyn Fn(&str) -> Option<String>>;

thread_local! {
    static WORKERS: RefCell<[Worker; 3]> = const {
        RefCell::new([
            Worker::new(gnu::load),
            Worker::new(llvm::load),
            Worker::new(built_in::load),
        ])
    };
}

fn demangle(name: &str) -> Option<String> {
    // Without its prefix, a C name such as `f` would be read as a mangled type.
    if !name.starts_with("_Z") || name.contains('\0') || name.len() > MAX_NAME_BYTES {
        return None;
    }
    WORKERS.with_borrow_mut(|workers| workers.iter_mut().find_map(|it| it.demangle(name)))
}

/// A program loads far more kernels than it runs, so a name is demangled when it is first shown.
#[derive(Debug)]
pub struct KernelName {
    symbol: Box<str>,
    demangled: OnceLock<Option<Box<str>>>,
}

impl KernelName {
    /// `symbol` is that of the kernel's descriptor.
    pub fn of(symbol: &str) -> Self {
        Self {
            symbol: symbol.into(),
            demangled: OnceLock::new(),
        }
    }

    /// Such as `_ZN2nn5scaleIfEEvPT_.kd`.
    pub fn symbol(&self) -> &str {
        &self.symbol
    }

    /// Such as `_ZN2nn5scaleIfEEvPT_`.
    pub fn mangled(&self) -> &str {
        self.symbol.strip_suffix(".kd").unwrap_or(&self.symbol)
    }

    /// Such as `void nn::scale<float>(float*)`.
    pub fn demangled(&self) -> &str {
        self.decoded().unwrap_or(self.mangled())
    }

    /// Such as `scale`.
    pub fn truncated(&self) -> &str {
        let function = self.decoded().and_then(truncate::function_name);
        function.unwrap_or(self.demangled())
    }

    fn decoded(&self) -> Option<&str> {
        let decode = || demangle(self.mangled()).map(Box::from);
        self.demangled.get_or_init(decode).as_deref()
    }
}

impl Default for KernelName {
    fn default() -> Self {
        Self::of("unknown kernel")
    }
}

#[cfg(test)]
mod tests;
