//! Numbers and defines the loaded files that frames lie in.

use core::ffi::CStr;
use core::hash::BuildHasher;

use bytemuck::Zeroable;
use foldhash::quality::FixedState;
use roctap_format::record::Definition;
use roctap_format::run::PATH_BYTES;
use roctap_format::stack::{FILE_IDS, File};
use roctap_os::elf::Object;
use roctap_os::pages;
use rustix::fs::{Mode, OFlags};

use crate::ids::{Define, Ids};

/// The frames of these two are left out. Python's own frames tell more than its interpreter's.
pub const THIS_LIBRARY: u16 = FILE_IDS;
pub const INTERPRETER: u16 = FILE_IDS + 1;

const NT_GNU_BUILD_ID: u32 = 3;
const LINE_BYTES: usize = 2 * PATH_BYTES;

/// `address` lies in the file's code. The ID is 0 if there are no more.
pub fn id_of(object: &Object, address: usize, ids: &Ids, define: Define) -> u16 {
    if object.holds(id_of as *const () as usize) {
        return THIS_LIBRARY;
    }
    let mut file = File {
        bias: object.base as u64,
        ..File::zeroed()
    };
    if let Some(build_id) = object.contents_of(libc::PT_NOTE).find_map(build_id_in) {
        file.build_id
            .iter_mut()
            .zip(build_id)
            .for_each(|(to, from)| *to = *from);
        file.build_id_bytes = build_id.len().min(file.build_id.len()) as u32;
    }
    let is_interpreter = crate::python::interpreter().is_some_and(|it| object.holds(it));
    // Without a build ID, another file may have been loaded under the same name at the same place.
    let unloads = (file.build_id_bytes == 0).then(|| roctap_os::elf::locked(|it| it.unloads));
    let hash = FixedState::default().hash_one((file, object.path, unloads));
    let id = ids.get_or_define(hash, |id| {
        pages::with_zeroed(|buffer| {
            define_file(File { id, ..file }, object, address, buffer, define)
        })?
    });
    match id.and_then(|it| u16::try_from(it).ok()) {
        _ if is_interpreter && is_only_python(object) => INTERPRETER,
        Some(id @ ..FILE_IDS) => id,
        _ => 0,
    }
}

/// A program may also have the interpreter linked into it, and then its own frames count.
fn is_only_python(object: &Object) -> bool {
    if !object.path.is_empty() {
        return object.soname().starts_with(b"libpython");
    }
    let mut path = [0; 256];
    let length = rustix::fs::readlinkat_raw(rustix::fs::CWD, c"/proc/self/exe", &mut path[..]);
    let path = path.get(..length.unwrap_or(0)).unwrap_or_default();
    let mut parts = path.rsplit(|&it| it == b'/');
    parts.next().is_some_and(|name| name.starts_with(b"python"))
}

fn build_id_in(mut notes: &[u8]) -> Option<&[u8]> {
    loop {
        let (header, rest) = notes.split_first_chunk::<12>()?;
        let [name_bytes, content_bytes, note_type]: [u32; 3] = bytemuck::cast(*header);
        let (name, rest) = rest.split_at_checked((name_bytes as usize).next_multiple_of(4))?;
        if (name, note_type) == (b"GNU\0", NT_GNU_BUILD_ID) {
            return rest.get(..content_bytes as usize);
        }
        notes = rest.get((content_bytes as usize).next_multiple_of(4)..)?;
    }
}

fn define_file(
    mut file: File,
    object: &Object,
    address: usize,
    [lines, payload]: &mut [[u8; LINE_BYTES]; 2],
    define: Define,
) -> Option<()> {
    let mapped = mapped_path(address, lines).unwrap_or(object.path.to_bytes());
    let replaced = mapped.strip_suffix(b" (deleted)");
    let path = replaced.unwrap_or(mapped);
    let (header, rest) = payload.split_first_chunk_mut::<{ size_of::<File>() }>()?;
    rest.get_mut(..path.len())?.copy_from_slice(path);
    if let (None, Ok(status)) = (
        replaced,
        rustix::fs::stat(CStr::from_bytes_until_nul(rest).ok()?),
    ) {
        file.bytes = status.st_size as u64;
        file.modified = (status.st_mtime as u64)
            .wrapping_mul(1_000_000_000)
            .wrapping_add(status.st_mtime_nsec);
    }
    *header = bytemuck::cast(file);
    define(
        Definition::File,
        payload.get(..size_of::<File>() + path.len())?,
    );
    Some(())
}

/// The loader's own name for a file may be relative to a folder that the program has left.
fn mapped_path(address: usize, buffer: &mut [u8]) -> Option<&[u8]> {
    let maps = rustix::fs::open(
        c"/proc/self/maps",
        OFlags::RDONLY | OFlags::CLOEXEC,
        Mode::empty(),
    )
    .ok()?;
    let holds = |line: &[u8]| {
        let mut numbers = line.split(|it| b"- ".contains(it));
        let mut next = || usize::from_str_radix(str::from_utf8(numbers.next()?).ok()?, 16).ok();
        next()
            .zip(next())
            .is_some_and(|(start, end)| (start..end).contains(&address))
    };
    let (mut start, mut end) = (0, 0);
    loop {
        match buffer.get(start..end)?.iter().position(|&it| it == b'\n') {
            Some(length) if holds(buffer.get(start..start + length)?) => {
                let line = buffer.get(start..start + length)?;
                return line.get(line.iter().position(|&it| it == b'/')?..);
            }
            Some(length) => start += length + 1,
            None => {
                buffer.copy_within(start..end, 0);
                (start, end) = (0, end - start);
                let read = rustix::io::read(&maps, buffer.get_mut(end..)?);
                end += read.ok().filter(|&it| it > 0)?;
            }
        }
    }
}
