//! rocprofv3's input files: a list of `jobs` in JSON or YAML, each with flags as its keys.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;
use serde_saphyr::Spanned;

use super::Setting;

const MAX_BYTES: u64 = 1 << 20;
const EXAMPLE: &str = r#"{"jobs": [{"kernel_trace": true, "output_format": ["csv"]}]}"#;

#[derive(Deserialize)]
struct Input {
    #[serde(alias = "Jobs", alias = "JOBS")]
    jobs: Vec<BTreeMap<String, Spanned<Value>>>,
}

/// The settings of each job. JSON is read as the YAML that it also is.
pub fn read(path: &Path) -> Result<Vec<Vec<Setting>>> {
    let name = path.display();
    ensure!(
        !path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("txt")),
        "{name}: a .txt input lists hardware counters, which roctap does not read; use rocprofv3 for them"
    );
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {name}"))?;
    ensure!(
        bytes.len() as u64 <= MAX_BYTES,
        "{name} is larger than 1 MiB, the limit for an input file"
    );
    let input: Input = match serde_saphyr::from_reader(&bytes[..]) {
        Ok(input) => input,
        Err(error) => bail!("{name}: {error}\nAn input file looks like this: {EXAMPLE}"),
    };
    ensure!(
        !input.jobs.is_empty(),
        "{name} has no jobs; an input file looks like this: {EXAMPLE}"
    );
    let setting = |(key, value): (String, Spanned<Value>)| {
        let origin = format!("{name}:{}: {key}", value.referenced.line());
        let items = match value.value {
            Value::Array(items) => items,
            Value::Null => Vec::new(),
            single => vec![single],
        };
        let text = |item: Value| {
            item.as_str()
                .map_or_else(|| item.to_string(), str::to_owned)
                .into()
        };
        let values = Vec::from_iter(items.into_iter().map(text));
        let flag = key
            .trim()
            .trim_start_matches('-')
            .replace('_', "-")
            .to_lowercase();
        (!values.is_empty()).then_some(Setting {
            flag,
            values,
            origin,
        })
    };
    Ok(input
        .jobs
        .into_iter()
        .map(|job| job.into_iter().filter_map(setting).collect())
        .collect())
}
