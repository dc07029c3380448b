//! Finds the files that describe one build of a program or a library, where GDB would look.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use addr2line::Loader;
use object::read::elf::ElfFile64;
use object::{Endianness, Object, ReadCache};
use roctap_format::stack::File;

const SYSTEM_FOLDER: &str = "/usr/lib/debug";

/// What a file says of itself, and of the others that belong to it.
struct Links {
    build_id: Vec<u8>,
    has_lines: bool,
    /// A name and a CRC-32.
    debug_file: Option<(PathBuf, u32)>,
    /// What `dwz` has moved out of it.
    supplement: Option<(PathBuf, Vec<u8>)>,
}

impl Links {
    fn of(path: &Path) -> Option<Self> {
        // Opening a pipe would wait for ever.
        let file = ReadCache::new(path.is_file().then(|| fs::File::open(path))?.ok()?);
        let elf = ElfFile64::<Endianness, _>::parse(&file).ok()?;
        let path_of = |name| PathBuf::from(OsStr::from_bytes(name));
        Some(Self {
            build_id: elf.build_id().ok()?.unwrap_or_default().into(),
            has_lines: elf.has_debug_symbols(),
            debug_file: elf
                .gnu_debuglink()
                .ok()?
                .map(|(name, checksum)| (path_of(name), checksum)),
            supplement: elf
                .gnu_debugaltlink()
                .ok()?
                .map(|(name, id)| (path_of(name), id.into())),
        })
    }

    /// A trace keeps only the beginning of a very long ID.
    fn is_build(&self, build_id: &[u8]) -> bool {
        !build_id.is_empty() && self.build_id.starts_with(build_id)
    }
}

/// Its separate debugging information and then the file itself, each only if it is of this build.
pub fn open(build: &File, path: &Path) -> Vec<Loader> {
    let build_id = build.build_id();
    let is_untouched = || {
        let modified = |it: &fs::Metadata| {
            (it.mtime() as u64)
                .wrapping_mul(1_000_000_000)
                .wrapping_add(it.mtime_nsec() as u64)
        };
        path.metadata()
            .is_ok_and(|it| (it.len(), modified(&it)) == (build.bytes, build.modified))
    };
    let own =
        Links::of(path).filter(|it| it.is_build(build_id) || build_id.is_empty() && is_untouched());
    let link = own.as_ref().and_then(|it| it.debug_file.as_ref());
    let folder = path.parent().unwrap_or(path);
    let in_system = Path::new(SYSTEM_FOLDER).join(folder.strip_prefix("/").unwrap_or(folder));
    let linked = [folder.into(), folder.join(".debug"), in_system]
        .map(|folder: PathBuf| Some(folder.join(&link?.0)));
    let mut candidates = by_build_id(build_id)
        .into_iter()
        .chain(linked.into_iter().flatten());
    let has_checksum = |file: &Path| {
        fs::read(file).is_ok_and(|it| Some(crc32fast::hash(&it)) == link.map(|it| it.1))
    };
    let is_needed = !own.as_ref().is_some_and(|it| it.has_lines);
    let separate = candidates.find_map(|file| {
        let links = Links::of(&file).filter(|it| is_needed && it.has_lines)?;
        (links.is_build(build_id) || build_id.is_empty() && has_checksum(&file))
            .then(|| load(&file, &links))?
    });
    separate
        .into_iter()
        .chain(own.as_ref().and_then(|links| load(path, links)))
        .collect()
}

fn by_build_id(build_id: &[u8]) -> Option<PathBuf> {
    let (first, rest) = build_id.split_first()?;
    let rest = String::from_iter(rest.iter().map(|byte| format!("{byte:02x}")));
    Some(format!("{SYSTEM_FOLDER}/.build-id/{first:02x}/{rest}.debug").into())
}

fn load(path: &Path, links: &Links) -> Option<Loader> {
    let supplement = links.supplement.as_ref().and_then(|(name, build_id)| {
        let beside = path
            .canonicalize()
            .ok()
            .and_then(|it| Some(it.parent()?.join(name)));
        let mut candidates = beside.into_iter().chain(by_build_id(build_id));
        candidates.find(|it| Links::of(it).is_some_and(|it| it.is_build(build_id)))
    });
    Loader::new_with_sup(path, supplement).ok()
}
