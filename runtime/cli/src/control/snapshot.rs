//! `roctap snapshot`.

use std::fs::{self, DirBuilder, Permissions};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{self, PathBuf};

use anyhow::{Context, Result, ensure};
use roctap_format::FOLDER_EXTENSION;

use super::target::Target;
use crate::say;

#[derive(clap::Args)]
pub struct SnapshotVerb {
    #[command(flatten)]
    target: Target,

    /// The folder to make. With several traces, it holds a copy of each
    #[arg(short = 'o', long, value_name = "NEW.roctap")]
    output: PathBuf,
}

impl SnapshotVerb {
    pub fn run(self) -> Result<()> {
        let traces = self.target.all()?;
        let mut new = PathBuf::from_iter(self.output.components());
        if new.extension().is_none_or(|it| it != FOLDER_EXTENSION) {
            new.add_extension(FOLDER_EXTENSION);
        }
        ensure!(
            new.symlink_metadata().is_err(),
            "{} exists already; give the snapshot another name with -o",
            new.display()
        );
        let cannot_make = || {
            format!(
                "cannot make {}; choose a writable folder with -o",
                new.display()
            )
        };
        let mut parent = path::absolute(&new).with_context(cannot_make)?;
        parent.pop();
        fs::create_dir_all(&parent).with_context(cannot_make)?;
        let real = parent.canonicalize().with_context(cannot_make)?;
        ensure!(
            !traces.iter().any(|it| it
                .folder
                .canonicalize()
                .is_ok_and(|it| real.starts_with(it))),
            "{} is inside the trace; choose a folder outside it with -o",
            new.display()
        );
        // Traces hold the program's arguments, so they are private.
        let mut draft = tempfile::Builder::new()
            .permissions(Permissions::from_mode(0o700))
            .tempdir_in(parent)
            .with_context(cannot_make)?;
        let moment = roctap_live::now();
        for trace in &traces {
            let mut copy = draft.path().to_owned();
            if traces.len() > 1 {
                // Their own folders may have equal names.
                let shared = trace
                    .folder
                    .ancestors()
                    .skip(1)
                    .find(|above| traces.iter().all(|it| it.folder.starts_with(above)));
                let rest = trace
                    .folder
                    .components()
                    .skip(shared.map_or(0, |it| it.components().count()));
                copy.extend(rest.filter(|it| matches!(it, path::Component::Normal(_))));
                DirBuilder::new()
                    .recursive(true)
                    .mode(0o700)
                    .create(&copy)
                    .with_context(cannot_make)?;
            }
            roctap_reader::snapshot(&trace.folder, &copy, moment)?;
        }
        fs::rename(draft.path(), &new).with_context(cannot_make)?;
        draft.disable_cleanup(true);
        say(format_args!("wrote {}", new.display()));
        Ok(())
    }
}
