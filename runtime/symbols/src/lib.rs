//! Turns the addresses in call stacks into functions, files and lines.
//!
//! The traced process stored only addresses, and said of each file which build it was. `debug_files`
//! finds that build's debugging information, or nothing if the file has changed. `origin` tells the
//! user's own code from the system's and from installed packages.
#![forbid(unsafe_code)]

mod debug_files;
mod frame;
mod origin;
mod split_files;

use std::collections::{BTreeSet, HashMap};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use addr2line::{Loader, Location};
use roctap_demangle::KernelName;
use roctap_format::stack::File;

pub use self::frame::Frame;
use self::origin::{Origin, Origins};

/// More files than this that have changed are only counted.
const MAX_NAMED_FILES: usize = 4;

/// The ranks of a job share one, so that each file is read once.
#[derive(Default)]
pub struct Symbols {
    modules: HashMap<(File, PathBuf), Module>,
    functions: HashMap<(String, String, u32), Arc<Frame>>,
    origins: Origins,
    changed: BTreeSet<PathBuf>,
    /// Of split debugging information.
    stale_parts: BTreeSet<PathBuf>,
}

struct Module {
    path: Arc<str>,
    origin: Origin,
    /// Whether what it says of inlined functions is of this build.
    knows_inlined: bool,
    /// Its separate debugging information first.
    loaders: Vec<Loader>,
    known: HashMap<u64, Vec<Arc<Frame>>>,
}

impl Symbols {
    /// The function at `address`, after those that are inlined into it there.
    pub fn native(&mut self, file: &File, path: &Path, address: u64) -> &[Arc<Frame>] {
        let (origins, changed, stale_parts) =
            (&mut self.origins, &mut self.changed, &mut self.stale_parts);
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
                let stale = (!loaders.is_empty())
                    .then(|| split_files::stale(&build, path))
                    .flatten();
                stale_parts.extend(stale.clone());
                Module {
                    path: path.to_string_lossy().into(),
                    origin: origins.of(path),
                    knows_inlined: stale.is_none(),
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
                origin: self.origins.of(file.as_ref()),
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
        let stale = self.stale_parts.iter().take(MAX_NAMED_FILES).map(|path| {
            format!("{} is gone or newer than the program, so stacks lack inlined functions; link the program and trace again", path.display())
        });
        named.chain(counted).chain(stale).collect()
    }
}

impl Module {
    fn look_up(&self, offset: u64, origins: &mut Origins) -> Vec<Arc<Frame>> {
        let symbol = self.loaders.iter().find_map(|it| it.find_symbol(offset));
        let mut found = Vec::new();
        let source_of = |location: Option<Location>| {
            location.and_then(|it| Some((normalized(it.file?), it.line.unwrap_or(0))))
        };
        match self.loaders.first() {
            Some(loader) if self.knows_inlined => {
                let mut inlined = loader.find_frames(offset).ok();
                while let Some(Ok(Some(frame))) = inlined.as_mut().map(|it| it.next()) {
                    let name = frame
                        .function
                        .and_then(|it| Some(it.raw_name().ok()?.into_owned()));
                    found.push((name, source_of(frame.location)));
                }
            }
            Some(loader) => {
                found.push((None, source_of(loader.find_location(offset).ok().flatten())))
            }
            None => {}
        }
        if found.is_empty() {
            found.push((None, None));
        }
        let frame = |(name, source): (Option<String>, Option<(String, u32)>)| {
            let name = name.as_deref().or(symbol).unwrap_or_default();
            let origin = match &source {
                _ if origin::is_generated(name) => Origin::System,
                Some((file, _)) => origins.of(file.as_ref()),
                None => Origin::Own,
            };
            Arc::new(Frame {
                function: KernelName::of(name).demangled().into(),
                source,
                module: Some((self.path.clone(), offset)),
                origin: origin.max(self.origin),
            })
        };
        found.into_iter().map(frame).collect()
    }
}

/// Two units may reach one header by different ways.
fn normalized(file: &str) -> String {
    let mut path = PathBuf::new();
    for part in Path::new(file).components() {
        match part {
            Component::ParentDir if path.file_name().is_some() => {
                path = Some(&path)
                    .filter(|it| it.is_symlink())
                    .and_then(|it| it.canonicalize().ok())
                    .unwrap_or(path.clone());
                path.pop();
            }
            _ => path.push(part),
        }
    }
    path.to_string_lossy().into()
}
