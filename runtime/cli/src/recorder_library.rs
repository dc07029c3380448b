//! Puts the embedded recorder where the dynamic loader can preload it, and nobody else can swap it.

use std::fs::{self, DirBuilder};
use std::io::{Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::{env, iter};

use anyhow::{Context, Result, bail, ensure};
use rustix::fs::{StatVfsMountFlags, statvfs};

pub struct Library {
    pub file_name: &'static str,
    bytes: &'static [u8],
}

pub const RECORDER: Library = Library {
    file_name: "libroctap_recorder.so",
    bytes: include_bytes!(concat!(env!("OUT_DIR"), "/recorder.so")),
};
pub const KOKKOS_TOOL: Library = Library {
    file_name: "libroctap_kokkos.so",
    bytes: include_bytes!(concat!(env!("OUT_DIR"), "/kokkos.so")),
};
pub const PRIVATE_ROCTX: Library = Library {
    file_name: "libroctap_private_roctx.so",
    bytes: include_bytes!(concat!(env!("OUT_DIR"), "/private-roctx.so")),
};

/// The installed prefix's copy if it is this build's, or else one in a private cache.
pub fn locate(library: &Library) -> Result<PathBuf> {
    if let Some(installed) = installed(library) {
        return Ok(installed);
    }
    let mut refusals = String::new();
    for cache in caches() {
        match cached_in(library, &cache) {
            Ok(path) => return Ok(path),
            Err(reason) => refusals += &format!("\n  {}: {reason:#}", cache.display()),
        }
    }
    bail!(
        "no folder can hold the recorder; set XDG_CACHE_HOME to one of your own that can:{refusals}"
    )
}

pub fn unpack_all(folder: &Path) -> Result<()> {
    [RECORDER, KOKKOS_TOOL, PRIVATE_ROCTX]
        .iter()
        .try_for_each(|library| unpack(library, folder).map(drop))
}

fn unpack(library: &Library, folder: &Path) -> Result<PathBuf> {
    let path = folder.join(library.file_name);
    if !is_at(library, &path) {
        // A whole file appears at once, since other ranks may be loading it.
        let write = || {
            fs::create_dir_all(folder)?;
            let mut draft = tempfile::NamedTempFile::new_in(folder)?;
            draft.write_all(library.bytes)?;
            draft
                .as_file()
                .set_permissions(fs::Permissions::from_mode(0o644))?;
            anyhow::Ok(draft.persist(&path)?)
        };
        write().with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(path)
}

/// In pieces, since fresh memory for the whole file would double roctap's start-up time.
fn is_at(library: &Library, path: &Path) -> bool {
    const PIECE_BYTES: usize = 32 << 10;
    let Ok(mut file) = fs::File::open(path) else {
        return false;
    };
    let mut buffer = [0; PIECE_BYTES];
    let is_equal = library.bytes.chunks(PIECE_BYTES).all(|expected| {
        let found = &mut buffer[..expected.len()];
        file.read_exact(found).is_ok() && found == expected
    });
    is_equal && file.read(&mut buffer).is_ok_and(|rest| rest == 0)
}

fn installed(library: &Library) -> Option<PathBuf> {
    let folder = env::current_exe()
        .ok()?
        .parent()?
        .parent()?
        .join("lib/roctap");
    Some(folder.join(library.file_name))
        .filter(|it| is_at(library, it) && ensure_preloadable(&folder).is_ok())
}

fn caches() -> impl Iterator<Item = PathBuf> {
    let folder = |name| {
        env::var_os(name)
            .map(PathBuf::from)
            .filter(|path| path.is_absolute())
    };
    let own = [
        folder("XDG_CACHE_HOME"),
        folder("HOME").map(|home| home.join(".cache")),
    ];
    let common = folder("TMPDIR")
        .into_iter()
        .chain(iter::once("/tmp".into()));
    let user = rustix::process::geteuid().as_raw();
    let own = own.into_iter().flatten().map(|cache| cache.join("roctap"));
    own.chain(common.map(move |temporary| temporary.join(format!("roctap-{user}"))))
}

fn cached_in(library: &Library, cache: &Path) -> Result<PathBuf> {
    let create = |folder: &Path| {
        DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(folder)?;
        let folder = folder.canonicalize()?;
        ensure_private(&folder).map(|()| folder)
    };
    let cache = create(cache)?;
    ensure_preloadable(&cache)?;
    unpack(
        library,
        &create(&cache.join(format!("{:08x}", crc32fast::hash(library.bytes))))?,
    )
}

fn ensure_preloadable(folder: &Path) -> Result<()> {
    let is_special = |byte: &u8| b" \t\n:\"\\$".contains(byte);
    ensure!(
        !folder.as_os_str().as_bytes().iter().any(is_special),
        "LD_PRELOAD and HSA_TOOLS_LIB cannot name a path with a space, colon, quote, backslash or dollar sign"
    );
    let is_noexec = statvfs(folder)?.f_flag.contains(StatVfsMountFlags::NOEXEC);
    ensure!(!is_noexec, "its file system is mounted noexec");
    Ok(())
}

/// Whoever can change a folder on the way to the library can run code as this user.
fn ensure_private(folder: &Path) -> Result<()> {
    let user = rustix::process::geteuid().as_raw();
    for step in folder.ancestors() {
        let status = step.metadata()?;
        // In a sticky folder such as /tmp, others cannot rename what is ours.
        let protects_children = step != folder && status.mode() & libc::S_ISVTX != 0;
        let is_writable = status.mode() & 0o022 != 0 && !protects_children;
        let is_foreign = ![0, user].contains(&status.uid());
        ensure!(
            !is_writable && !is_foreign,
            "another user could change {}",
            step.display()
        );
    }
    Ok(())
}
