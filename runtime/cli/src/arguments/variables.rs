//! The `ROCPROF_*` variables through which rocprofv3 can be given its options.

use clap::Command;

use super::Setting;
use super::lists::truth_of;

/// Ends a period from `ROCPROF_COLLECTION_PERIOD`, to which no other unit applies.
pub const IN_NANOSECONDS: &str = " (in ns)";

const PREFIX: &str = "ROCPROF_";

/// The variables whose names are not those of their flags.
const RENAMED: [(&str, &str); 17] = [
    ("OUTPUT_PATH", "output-directory"),
    ("OUTPUT_FILE_NAME", "output-file"),
    ("OUTPUT_CONFIG_FILE", "output-config"),
    ("STATS_SUMMARY", "summary"),
    ("STATS_SUMMARY_PER_DOMAIN", "summary-per-domain"),
    ("STATS_SUMMARY_UNITS", "summary-units"),
    ("STATS_SUMMARY_OUTPUT", "summary-output-file"),
    ("STATS_SUMMARY_GROUPS", "summary-groups"),
    ("KERNEL_FILTER_INCLUDE_REGEX", "kernel-include-regex"),
    ("KERNEL_FILTER_EXCLUDE_REGEX", "kernel-exclude-regex"),
    ("DEMANGLE_KERNELS", "mangled-kernels"),
    ("MINIMUM_OUTPUT_BYTES", "minimum-output-data"),
    ("COUNTERS", "pmc"),
    ("COUNTER_GROUPS", "pmc"),
    ("COUNTER_COLLECTION", "pmc"),
    ("PC_SAMPLING_METHOD", "pc-sampling-method"),
    ("ADVANCED_THREAD_TRACE", "advanced-thread-trace"),
];

/// Other variables with the prefix are rocprofv3's own business, and are left alone.
pub fn settings(verb: &Command) -> Vec<Setting> {
    let mut settings = Vec::new();
    for (variable, value) in std::env::vars_os().filter(|(_, value)| !value.is_empty()) {
        let variable = variable.to_string_lossy();
        let Some(name) = variable.strip_prefix(PREFIX) else {
            continue;
        };
        let Some(flag) = flag_of(verb, name) else {
            continue;
        };
        let text = value.to_string_lossy();
        let split = |separators: &[char]| {
            let parts = text.split(separators).filter(|it| !it.is_empty());
            parts.map(Into::into).collect()
        };
        let values = match (name, truth_of(&text), text.parse::<u64>()) {
            ("DEMANGLE_KERNELS", Some(demangles), _) => vec![(!demangles).to_string().into()],
            ("MINIMUM_OUTPUT_BYTES", _, Ok(bytes)) => vec![bytes.div_ceil(1024).to_string().into()],
            ("STATS_SUMMARY_GROUPS", ..) => text.split("##@@##").map(Into::into).collect(),
            ("OUTPUT_FORMAT", ..) => split(&[' ', '\t', ',', ';', ':']),
            ("COLLECTION_PERIOD", ..) => text
                .split_terminator(';')
                .map(|it| format!("{it}{IN_NANOSECONDS}").into())
                .collect(),
            ("PRELOAD", ..) => split(&[':']),
            _ => vec![value],
        };
        let origin = variable.into_owned();
        settings.push(Setting {
            flag,
            values,
            origin,
        });
    }
    // A flag's last value counts, so `_TRACE_OPERATIONS` must follow `_TRACE`.
    settings.sort_by(|a, b| a.origin.cmp(&b.origin));
    settings
}

fn flag_of(verb: &Command, name: &str) -> Option<String> {
    if let Some((_, flag)) = RENAMED.iter().find(|it| it.0 == name) {
        return Some((*flag).to_owned());
    }
    let flag = name
        .replace("_EXT_API_", "_")
        .replace("_API_", "_")
        .replace('_', "-")
        .to_lowercase();
    // rocprofv3's own log level has more values, and is about its libraries.
    super::flag_named(verb, &flag)
        .filter(|_| !["input", "log-level"].contains(&&*flag))
        .map(|_| flag)
}
