//! Creates the folder of a raw trace.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use roctap_format::run::{FILE_NAME, Run};
use roctap_format::{FOLDER_EXTENSION, rank, ring};

/// Makes `PREFIX.roctap`, or `PREFIX.rankN.roctap` for an MPI rank, and returns its absolute path.
/// An existing trace is never reused: the name gets the next free number, which is returned too.
pub fn create(prefix: &Path, settings: &Run) -> Result<(PathBuf, u32)> {
    let create = || {
        let (folder, number) = claim(&std::path::absolute(prefix)?)?;
        // Traces hold the program's arguments, so they are private.
        let run = File::options()
            .write(true)
            .create_new(true)
            .mode(0o600)
            .open(folder.join(FILE_NAME));
        let written = run.and_then(|mut run| run.write_all(bytemuck::bytes_of(settings)));
        written
            .inspect_err(|_| _ = fs::remove_dir_all(&folder))
            .map(|()| (folder, number))
    };
    create().with_context(|| {
        format!(
            "cannot create the trace {}.{FOLDER_EXTENSION}; choose a writable folder with -d",
            prefix.display()
        )
    })
}

fn claim(prefix: &Path) -> io::Result<(PathBuf, u32)> {
    let rank = rank::from_environment().map_or(String::new(), |rank| format!(".rank{rank}"));
    let mut attempt = 1;
    loop {
        let number = if attempt == 1 {
            String::new()
        } else {
            format!(".{attempt}")
        };
        let mut folder = prefix.to_owned();
        folder
            .as_mut_os_string()
            .push(format!("{rank}{number}.{FOLDER_EXTENSION}"));
        folder.parent().map_or(Ok(()), fs::create_dir_all)?;
        match DirBuilder::new().mode(0o700).create(&folder) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
            outcome => return outcome.map(|()| (folder, attempt)),
        }
    }
}

pub fn parse_size(text: &str) -> Result<u64, String> {
    let size = parse_size::Config::new().with_binary().parse_size(text);
    size.map_err(|error| format!("{error}; write a size such as 500M or 2G"))
}

pub fn parse_ring_size(text: &str) -> Result<u64, String> {
    let size =
        Some(parse_size(text)?).filter(|it| (ring::LEAST_BYTES..=ring::MOST_BYTES).contains(it));
    size.ok_or(format!(
        "a ring has from {}M to {}G; write a size such as 64M",
        ring::LEAST_BYTES >> 20,
        ring::MOST_BYTES >> 30
    ))
}
