//! Files for other tools, named and laid out as rocprofv3's are.

mod by_stack;
mod column;
mod csv;
mod descriptions;
mod exporter;
mod flamegraph;
mod ids;
mod json;
mod layouts;
mod otf2;
mod output;
mod parquet;
mod perfetto;
mod plain;
mod pprof;
mod protobuf;
mod rocpd;
mod stats;
mod tracks;

use std::io::{self, Write};
use std::path::PathBuf;

use roctap_model::{Caveats, Progress, Visitor, read_on_all_cores};
use roctap_reader::Trace;

use self::by_stack::ByStack;
use self::exporter::Exporter;
pub use self::exporter::Options;
pub use self::output::{Output, Stem};

/// In lower case, each is a value of `--output-format`. Files are written in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Format {
    Pftrace,
    Csv,
    Json,
    Rocpd,
    Otf2,
    Parquet,
    Pprof,
    Flamegraph,
    None,
    /// The CSV files of statistics, which have a flag of their own.
    #[value(skip)]
    Stats,
}

struct Functions {
    new: fn(&Stem, &Options) -> io::Result<Box<dyn Exporter>>,
    endings: fn() -> Vec<String>,
}

impl Format {
    fn functions(self) -> Option<Functions> {
        fn of<E: Exporter + 'static>() -> Option<Functions> {
            Some(Functions {
                new: |stem, options| Ok(Box::new(E::new(stem, options)?)),
                endings: E::endings,
            })
        }
        match self {
            Self::Pftrace => of::<perfetto::Perfetto>(),
            Self::Csv => of::<csv::Csv>(),
            Self::Json => of::<json::Json>(),
            Self::Rocpd => of::<rocpd::Rocpd>(),
            Self::Otf2 => of::<otf2::Otf2>(),
            Self::Parquet => of::<parquet::Parquet>(),
            Self::Pprof => of::<ByStack<pprof::Pprof>>(),
            Self::Flamegraph => of::<ByStack<flamegraph::FlameGraph>>(),
            Self::None => None,
            Self::Stats => of::<stats::Stats>(),
        }
    }

    /// Fails if this machine cannot write it, which is best known before a program runs.
    pub fn check(self) -> io::Result<()> {
        match self {
            Self::Otf2 => roctap_otf2::load().map(drop),
            _ => Ok(()),
        }
    }

    /// Every file that it may write. Which ones it does depends on what the trace holds.
    pub fn possible_files(self, stem: &Stem) -> Vec<PathBuf> {
        let endings = self.functions().into_iter().flat_map(|it| (it.endings)());
        endings.map(|ending| stem.path(&ending)).collect()
    }
}

pub struct Exported {
    pub files: Vec<PathBuf>,
    pub caveats: Caveats,
}

/// Writes files whose paths begin with `stem`, in one pass that `others` share.
/// None appears until all are written.
pub fn export(
    trace: &Trace,
    formats: &[Format],
    stem: &Stem,
    options: &Options,
    others: &mut [&mut dyn Visitor],
    progress: Progress,
) -> io::Result<Exported> {
    let exporters = formats.iter().filter_map(|format| format.functions());
    let mut exporters = exporters
        .map(|it| (it.new)(stem, options))
        .collect::<io::Result<Vec<_>>>()?;
    let mut visitors: Vec<&mut dyn Visitor> = Vec::new();
    visitors.extend(exporters.iter_mut().map(|it| &mut **it as &mut dyn Visitor));
    visitors.extend(others.iter_mut().map(|it| &mut **it as &mut dyn Visitor));
    let mut caveats = read_on_all_cores(&options.presentation, trace, &mut visitors, progress)?;
    caveats
        .warnings
        .extend(exporters.iter().filter_map(|it| it.warning()));

    let mut outputs = Vec::new();
    for exporter in exporters {
        outputs.extend(exporter.finish(&caveats)?);
    }
    // JSON has its caveats in a process's object.
    let lacks_caveats = |format: &Format| match format {
        Format::Csv | Format::Stats | Format::Otf2 | Format::Parquet => true,
        Format::Json => trace.processes.is_empty(),
        Format::Pftrace | Format::Rocpd | Format::Pprof | Format::Flamegraph | Format::None => {
            false
        }
    };
    if formats.iter().any(lacks_caveats) {
        outputs.extend(csv::warnings(stem, &caveats)?);
    }
    outputs.iter_mut().try_for_each(Output::flush)?;
    progress()?;
    let files = outputs
        .into_iter()
        .map(Output::publish)
        .collect::<io::Result<_>>()?;
    Ok(Exported { files, caveats })
}
