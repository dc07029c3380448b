//! The flags by which every report names kernels and agents, and leaves kernels out.

use clap::{Args, ValueEnum};
use regex_lite::Regex;
use roctap_model::{AgentIndex, Presentation, Spelling};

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

#[derive(Args)]
#[command(next_help_heading = "Kernels and agents")]
pub struct PresentationOptions {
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

impl PresentationOptions {
    pub fn rename_unless_told_not_to(&mut self) {
        self.kernel_rename.get_or_insert(true);
    }

    pub fn presentation(&self) -> Presentation {
        // An empty expression is how scripts say that they have none.
        let expression = |given: &Option<Regex>| given.clone().filter(|it| !it.as_str().is_empty());
        Presentation {
            spelling: match (self.mangled_kernels, self.truncate_kernels) {
                (_, Some(true)) => Spelling::Truncated,
                (Some(true), _) => Spelling::Mangled,
                _ => Spelling::Demangled,
            },
            renames_kernels: self.kernel_rename == Some(true),
            included_kernels: expression(&self.kernel_include_regex),
            excluded_kernels: expression(&self.kernel_exclude_regex),
            agent_index: match self.agent_index {
                AgentIndexName::Absolute => AgentIndex::Absolute,
                AgentIndexName::Relative => AgentIndex::Relative,
                AgentIndexName::TypeRelative => AgentIndex::TypeRelative,
            },
        }
    }
}
