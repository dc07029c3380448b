//! Turns the addresses in call stacks into functions, files and lines.
//!
//! The traced process stored only addresses, and said of each file which build it was. `debug_files`
//! finds that build's debugging information, or nothing if the file has changed. `origin` tells the
//! user's own code from the system's and from installed packages.
#![forbid(unsafe_code)]

mod debug_files;
mod frame;
mod origin;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use addr2line::Loader;
use roctap_demangle::KernelName;
use roctap_format::stack::File;

pub use self::frame::Frame;
use self::origin::Origins;

/// More files than this that have changed are only counted.
const MAX_NAMED_FILES: usize = 4;

/// The ranks of a job share one, so that each file is read once.
#[derive(Default)]
pub struct Symbols {
    modules: HashMap<(File, PathBuf), Module>,
    functions: HashMap<(String, String, u32), Arc<Frame>>,
    origins: Origins,
    changed: BTreeSet<PathBuf>,
}

struct Module {
    path: Arc<str>,
    is_installed: bool,
    /// Its separate debugging information first.
    loaders: Vec<Loader>,
    known: HashMap<u64, Vec<Arc<Frame>>>,
}

impl Symbols {
    /// The function at `address`, after those that are inlined into it there.
    pub fn native(&mut self, file: &File, path: &Path, address: u64) -> &[Arc<Frame>] {
        let (origins, changed) = (&mut self.origins, &mut self.changed);
        let build = File {
            id: 0,
            bias: 0,
            ..*file
        };
        let module = self
            .modules
            .entry((build, path.to_owned()))
            .or_insert_with(|| {
                let loaders = debug_files::open(&build, path);
                // The kernel's own library is no file.
                if loaders.is_empty() && path.is_absolute() {
                    changed.insert(path.to_owned());
                }
                Module {
                    path: path.to_string_lossy().into(),
                    is_installed: origins.is_installed(path),
                    loaders,
                    known: HashMap::new(),
                }
            });
        let offset = address.wrapping_sub(file.bias);
        if !module.known.contains_key(&offset) {
            let frames = module.look_up(offset, origins);
            module.known.insert(offset, frames);
        }
        &module.known[&offset]
    }

    pub fn python(&mut self, function: &str, file: &str, line: u32) -> Arc<Frame> {
        let known = self.functions.entry((function.into(), file.into(), line));
        let new = || {
            Arc::new(Frame {
                function: function.into(),
                source: Some((file.into(), line)),
                module: None,
                is_users: !self.origins.is_installed(file.as_ref()),
            })
        };
        known.or_insert_with(new).clone()
    }

    pub fn warnings(&self) -> Vec<String> {
        let named = self.changed.iter().take(MAX_NAMED_FILES).map(|path| {
            format!("{} has changed or gone since it was traced, so stacks give its addresses and no lines; put that build back, or trace again", path.display())
        });
        let more = self.changed.len().saturating_sub(MAX_NAMED_FILES);
        let counted =
            (more > 0).then(|| format!("{more} more files in stacks have changed or gone"));
        named.chain(counted).collect()
    }
}

impl Module {
    fn look_up(&self, offset: u64, origins: &mut Origins) -> Vec<Arc<Frame>> {
        let symbol = self.loaders.iter().find_map(|it| it.find_symbol(offset));
        let mut found = Vec::new();
        if let Some(Ok(mut inlined)) = self.loaders.first().map(|it| it.find_frames(offset)) {
            while let Ok(Some(frame)) = inlined.next() {
                let name = frame
                    .function
                    .and_then(|it| Some(it.raw_name().ok()?.into_owned()));
                let source = frame
                    .location
                    .and_then(|it| Some((it.file?.to_owned(), it.line?)));
                found.push((name, source));
            }
        }
        if found.is_empty() {
            found.push((None, None));
        }
        let frame = |(name, source): (Option<String>, Option<(String, u32)>)| {
            let name = name.as_deref().or(symbol).unwrap_or_default();
            let is_installed = self.is_installed
                || origin::is_generated(name)
                || source
                    .as_ref()
                    .is_some_and(|it| origins.is_installed(it.0.as_ref()));
            Arc::new(Frame {
                function: KernelName::of(name).demangled().into(),
                source,
                module: Some((self.path.clone(), offset)),
                is_users: !is_installed,
            })
        };
        found.into_iter().map(frame).collect()
    }
}
