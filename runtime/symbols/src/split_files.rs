//! The `.dwo` files of `-gsplit-dwarf`. Their IDs may stay the same when only lines move, so their
//! times have to tell whether they belong to a build.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use addr2line::gimli::{self, DwarfSections, EndianSlice, NativeEndian};
use object::read::elf::ElfFile64;
use object::{Endianness, Object, ObjectSection, ReadCache};
use roctap_format::stack::File;

/// One of those that the program at `path` names, if it is gone or was written after the build.
pub fn stale(build: &File, path: &Path) -> Option<PathBuf> {
    if path.with_added_extension("dwp").is_file() {
        return None;
    }
    let file = ReadCache::new(path.is_file().then(|| fs::File::open(path))?.ok()?);
    let elf = ElfFile64::<Endianness, _>::parse(&file).ok()?;
    let section = |name: &str| {
        elf.section_by_name(name)
            .and_then(|it| it.uncompressed_data().ok())
            .unwrap_or_default()
    };
    // Without split files, the other sections may take gigabytes.
    section(".debug_str")
        .split(|&it| it == 0)
        .find(|it| it.ends_with(b".dwo"))?;
    let sections =
        DwarfSections::<Cow<[u8]>>::load(|id| Ok::<_, gimli::Error>(section(id.name()))).ok()?;
    let dwarf = sections.borrow(|it| EndianSlice::new(it, NativeEndian));
    let mut headers = dwarf.units();
    let parts = std::iter::from_fn(|| headers.next().ok()?).filter_map(|header| {
        let unit = dwarf.unit(header).ok()?;
        let name = dwarf.attr_string(&unit, unit.dwo_name().ok()??).ok()?;
        let parts = unit.comp_dir.into_iter().chain([name]);
        Some(PathBuf::from_iter(
            parts.map(|it| OsStr::from_bytes(it.slice())),
        ))
    });
    let linked = UNIX_EPOCH + Duration::from_nanos(build.modified);
    { parts }.find(|part| {
        !part
            .metadata()
            .and_then(|it| it.modified())
            .is_ok_and(|it| it <= linked)
    })
}
