//! Finds headers under the folder that the maintainer named, which may be a whole system's root.

use std::collections::BTreeSet;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::diagnostic::{Errors, Result};
use crate::model::Model;

/// A folder from which `#include` lines count.
pub struct IncludeFolder {
    path: PathBuf,
    /// For a folder that also holds a C library: links to the APIs' subfolders alone.
    links: Option<TempDir>,
}

impl IncludeFolder {
    /// The include folder in or under `root` that has `header`.
    pub fn find(model: &Model, root: &Path, header: &str) -> Result<Option<Self>> {
        let Some(path) = candidates(root).find(|folder| folder.join(header).is_file()) else {
            return Ok(None);
        };
        let has_libc = path.join("features.h").is_file();
        let links = has_libc.then(|| link_apis(model, &path)).transpose();
        let links = links
            .map_err(|error| Errors::io(&std::env::temp_dir(), "make a temporary folder", error))?;
        Ok(Some(Self { path, links }))
    }

    /// How clang finds the headers here. Another system's C library does not fit this one's C++
    /// library, and another compiler's own headers do not fit libclang, so those come last.
    pub fn search_arguments(&self, header: &str) -> Vec<String> {
        let last = format!("-idirafter{}", self.path.display());
        match &self.links {
            _ if !header.contains('/') => vec![last],
            Some(links) => vec![format!("-I{}", links.path().display()), last],
            None => vec![format!("-I{}", self.path.display())],
        }
    }

    /// A message from clang, with the paths that the maintainer knows.
    pub fn with_real_paths(&self, message: &str) -> String {
        match &self.links {
            Some(links) => message.replace(
                &*links.path().to_string_lossy(),
                &self.path.to_string_lossy(),
            ),
            None => message.into(),
        }
    }
}

impl Deref for IncludeFolder {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.path
    }
}

fn candidates(root: &Path) -> impl Iterator<Item = PathBuf> {
    let prefixes = [root.into(), root.join("opt/rocm"), root.join("usr")];
    let includes = prefixes.clone().map(|prefix| prefix.join("include"));
    // LLVM keeps omp-tools.h in lib/clang/VERSION/include.
    let llvms = prefixes.into_iter().flat_map(|prefix| {
        let installed = newest_first(&prefix.join("lib"), "llvm");
        installed.into_iter().chain([prefix])
    });
    let compilers = llvms.flat_map(|llvm| newest_first(&llvm.join("lib/clang"), ""));
    let compilers = compilers.map(|version| version.join("include"));
    [root.into()].into_iter().chain(includes).chain(compilers)
}

/// The entries of `folder` whose names are `stem` and a version.
fn newest_first(folder: &Path, stem: &str) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut versions: Vec<_> = entries
        .filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let numbers = name.strip_prefix(stem)?.split(['-', '.']);
            let version: Vec<u32> = numbers.filter_map(|part| part.parse().ok()).collect();
            Some((version, entry.path()))
        })
        .collect();
    versions.sort();
    versions.into_iter().rev().map(|(_, path)| path).collect()
}

fn link_apis(model: &Model, folder: &Path) -> std::io::Result<TempDir> {
    let imports = model.apis.iter().filter_map(|api| api.import.as_ref());
    let imported = imports.flat_map(|import| import.public_headers.iter().chain([&import.header]));
    let headers = imported.chain(model.headers.keys());
    let subfolders: BTreeSet<_> = headers
        .filter_map(|header| Some(header.split_once('/')?.0))
        .collect();
    let (links, folder) = (tempfile::tempdir()?, std::path::absolute(folder)?);
    for name in subfolders {
        std::os::unix::fs::symlink(folder.join(name), links.path().join(name))?;
    }
    Ok(links)
}
