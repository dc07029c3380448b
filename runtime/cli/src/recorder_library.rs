//! Puts the embedded recorder where the dynamic loader can preload it, and nobody else can swap it.

use std::fs::{self, DirBuilder};
use std::io::{Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::{env, iter};

use anyhow::{Context, Result, bail, ensure};
use rustix::fs::{StatVfsMountFlags, statvfs};

const LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/recorder.so"));
pub const FILE_NAME: &str = "libroctap_recorder.so";

/// The installed prefix's copy if it is this build's, or else one in a private cache.
pub fn locate() -> Result<PathBuf> {
    if let Some(installed) = installed() {
        return Ok(installed);
    }
    let mut refusals = String::new();
    for cache in caches() {
        match cached_in(&cache) {
            Ok(library) => return Ok(library),
            Err(reason) => refusals += &format!("\n  {}: {reason:#}", cache.display()),
        }
    }
    bail!(
        "no folder can hold the recorder; set XDG_CACHE_HOME to one of your own that can:{refusals}"
    )
}

pub fn unpack(folder: &Path) -> Result<PathBuf> {
    let library = folder.join(FILE_NAME);
    if !is_ours(&library) {
        // A whole file appears at once, since other ranks may be loading it.
        let write = || {
            fs::create_dir_all(folder)?;
            let mut draft = tempfile::NamedTempFile::new_in(folder)?;
            draft.write_all(LIBRARY)?;
            draft
                .as_file()
                .set_permissions(fs::Permissions::from_mode(0o644))?;
            anyhow::Ok(draft.persist(&library)?)
        };
        write().with_context(|| format!("cannot write {}", library.display()))?;
    }
    Ok(library)
}

/// In pieces, since fresh memory for the whole file would double roctap's start-up time.
fn is_ours(library: &Path) -> bool {
    const PIECE_BYTES: usize = 32 << 10;
    let Ok(mut file) = fs::File::open(library) else {
        return false;
    };
    let mut buffer = [0; PIECE_BYTES];
    let is_equal = LIBRARY.chunks(PIECE_BYTES).all(|expected| {
        let found = &mut buffer[..expected.len()];
        file.read_exact(found).is_ok() && found == expected
    });
    is_equal && file.read(&mut buffer).is_ok_and(|rest| rest == 0)
}

fn installed() -> Option<PathBuf> {
    let folder = env::current_exe()
        .ok()?
        .parent()?
        .parent()?
        .join("lib/roctap");
    Some(folder.join(FILE_NAME)).filter(|it| is_ours(it) && ensure_preloadable(&folder).is_ok())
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

fn cached_in(cache: &Path) -> Result<PathBuf> {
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
    unpack(&create(
        &cache.join(format!("{:08x}", crc32fast::hash(LIBRARY))),
    )?)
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
