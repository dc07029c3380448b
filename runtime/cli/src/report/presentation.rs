//! The flags by which every report names kernels and agents, and leaves things out.

use std::ops::Range;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use glob::Pattern;
use regex_lite::Regex;
use roctap_model::{AgentIndex, Presentation, Scope, Spelling};
use roctap_reader::Trace;

use crate::arguments::Switch;

#[derive(Clone, Copy, ValueEnum)]
enum AgentIndexName {
    /// Among all of the machine's agents
    Absolute,
    /// Among those that the process can see
    Relative,
    /// Among its CPUs or its GPUs
    TypeRelative,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "What reports show")]
pub struct PresentationOptions {
    /// Only what begins this long after the start of the trace or later, such as 1.5s or 200ms
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    from: Option<u64>,

    /// Only what begins before this time
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    to: Option<u64>,

    /// Only what begins while a range of this name is open, such as 'step 1' or 'step *'
    #[arg(long, value_name = "GLOB")]
    range: Option<String>,

    /// Name kernels without their namespaces, template arguments and parameters
    #[arg(short = 'T', long, switch())]
    truncate_kernels: Option<bool>,

    /// Name kernels by their symbols
    #[arg(short = 'M', long, switch())]
    mangled_kernels: Option<bool>,

    /// Name each kernel after the innermost range that its thread had open at the launch, or else its latest mark
    #[arg(long, switch())]
    kernel_rename: Option<bool>,

    /// Show only the kernels whose names match
    #[arg(long, value_name = "REGEX")]
    kernel_include_regex: Option<Regex>,

    /// Show none of the kernels whose names match
    #[arg(long, value_name = "REGEX")]
    kernel_exclude_regex: Option<Regex>,

    /// How files number agents
    #[arg(
        short = 'A',
        long,
        value_name = "INDEX",
        ignore_case = true,
        default_value = "relative"
    )]
    agent_index: AgentIndexName,
}

/// A bare number is seconds, as `roctap print` shows them.
pub fn parse_time(text: &str) -> Result<u64, String> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|it| Duration::try_from_secs_f64(it).ok());
    let time = seconds.or(humantime::parse_duration(text).ok());
    time.and_then(|it| it.as_nanos().try_into().ok())
        .ok_or("write a time such as 1.5s or 200ms".into())
}

/// Whether a name is this text, or matches it as a glob. Names have brackets too.
pub fn matcher(text: &str) -> impl Fn(&str) -> bool {
    let glob = Pattern::new(text).ok();
    move |name| name == text || glob.as_ref().is_some_and(|it| it.matches(name))
}

impl PresentationOptions {
    pub fn renames_kernels(&self) -> bool {
        self.kernel_rename == Some(true)
    }

    fn scope(&self, trace: &Trace) -> Result<Scope> {
        let times = self.from.unwrap_or(0)..self.to.unwrap_or(u64::MAX);
        ensure!(!times.is_empty(), "--to must be later than --from");
        let range = self.range.as_deref().map(matcher);
        let scope = Scope::find(trace, times, range.as_ref().map(|it| it as _));
        scope.with_context(|| format!("--range '{}'", self.range.as_deref().unwrap_or_default()))
    }

    /// `window` is on this host's clock. `--from` and `--to` then count from its start.
    pub fn limit_to(&mut self, trace: &Trace, window: Range<u64>) {
        let origin = trace.processes.iter().map(|it| it.start).min().unwrap_or(0);
        let name = rustix::system::uname();
        let own = trace
            .processes
            .iter()
            .find(|it| it.host.as_bytes() == name.nodename().to_bytes());
        let elapsed = |offset: u64| {
            let time = window.start.saturating_add(offset).min(window.end);
            time.saturating_add(own.map_or(0, |it| it.clock_shift))
                .saturating_sub(origin)
        };
        self.from = Some(elapsed(self.from.unwrap_or(0)));
        self.to = Some(elapsed(self.to.unwrap_or(u64::MAX)).max(1));
    }

    pub fn rename_unless_told_not_to(&mut self) {
        self.kernel_rename.get_or_insert(true);
    }

    pub fn presentation(&self, trace: &Trace) -> Result<Presentation> {
        // An empty expression is how scripts say that they have none.
        let expression = |given: &Option<Regex>| given.clone().filter(|it| !it.as_str().is_empty());
        Ok(Presentation {
            scope: self.scope(trace)?,
            spelling: match (self.mangled_kernels, self.truncate_kernels) {
                (_, Some(true)) => Spelling::Truncated,
                (Some(true), _) => Spelling::Mangled,
                _ => Spelling::Demangled,
            },
            renames_kernels: self.renames_kernels(),
            included_kernels: expression(&self.kernel_include_regex),
            excluded_kernels: expression(&self.kernel_exclude_regex),
            agent_index: match self.agent_index {
                AgentIndexName::Absolute => AgentIndex::Absolute,
                AgentIndexName::Relative => AgentIndex::Relative,
                AgentIndexName::TypeRelative => AgentIndex::TypeRelative,
            },
        })
    }
}
