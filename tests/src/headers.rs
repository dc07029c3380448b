//! Copies of real headers and of the definitions, for tests that change them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Rocr, Scratch, repository};

/// What a test adds to HSA, as the header declares it.
const NEW_FUNCTION: &str = "\
typedef struct { uint32_t width, height; } hsa_extent_t;
hsa_status_t hsa_brand_new(hsa_agent_t agent, hsa_extent_t extent, double scale, int type);
";

impl Rocr {
    pub fn include_folder(&self) -> PathBuf {
        self.prefix
            .as_deref()
            .unwrap_or(Path::new("/usr"))
            .join("include")
    }
}

impl Scratch {
    /// Copies what is in `from` into the folder `name`.
    pub fn copy(&self, from: &Path, name: &str) -> PathBuf {
        let to = self.join(name);
        fs::create_dir_all(&to).unwrap();
        self.command("cp")
            .arg("-RL")
            .arg(from.join("."))
            .arg(&to)
            .succeed();
        to
    }

    /// A copy of `api-defs`, where `roctap-gen` looks by default.
    pub fn definitions(&self) -> PathBuf {
        self.copy(&repository().join("api-defs"), "api-defs")
    }

    /// An include folder with a copy of the system's HSA headers.
    pub fn hsa_headers(&self, name: &str) -> PathBuf {
        self.copy(
            &Rocr::system().include_folder().join("hsa"),
            &format!("{name}/hsa"),
        );
        self.join(name)
    }

    /// As [`Self::hsa_headers`], with `hsa_brand_new` in the Core table, after the slot of `after`.
    pub fn hsa_headers_with_slot(&self, name: &str, after: &str) -> PathBuf {
        let folder = self.hsa_headers(name);
        let header = folder.join("hsa/hsa_api_trace.h");
        replace_in(
            &header,
            "struct CoreApiTable {",
            &format!("{NEW_FUNCTION}struct CoreApiTable {{"),
        );
        replace_in(
            &header,
            &format!("{after}_fn;"),
            &format!("{after}_fn; decltype(hsa_brand_new)* hsa_brand_new_fn;"),
        );
        folder
    }
}

/// Replaces the first `old`, which must be there.
#[track_caller]
pub fn replace_in(file: &Path, old: &str, new: &str) {
    let text = fs::read_to_string(file).unwrap();
    assert!(text.contains(old), "{} lacks {old:?}", file.display());
    fs::write(file, text.replacen(old, new, 1)).unwrap();
}
