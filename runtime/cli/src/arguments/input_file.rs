//! rocprofv3's input files: a list of `jobs` in JSON or YAML, each with flags as its keys.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_saphyr::Spanned;

use super::Setting;

const MAX_BYTES: u64 = 1 << 20;
const EXAMPLE: &str = r#"{"jobs": [{"kernel_trace": true, "output_format": ["csv"]}]}"#;

#[derive(Deserialize)]
struct Input {
    #[serde(alias = "Jobs", alias = "JOBS")]
    jobs: Vec<Job>,
}

/// Each flag, with its key as it was typed, its line and its value.
struct Job(Vec<(String, String, u64, Value)>);

impl<'de> Deserialize<'de> for Job {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Job {
    type Value = Self;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a job, with flags as its keys")
    }

    fn visit_map<Map: MapAccess<'de>>(mut self, mut map: Map) -> Result<Self, Map::Error> {
        while let Some(key) = map.next_key::<Spanned<String>>()? {
            let flag = key
                .value
                .trim()
                .trim_start_matches('-')
                .replace('_', "-")
                .to_lowercase();
            // AMD's guide has this spelling.
            let flag = flag.replace("-finalize-", "-finalizer-");
            // YAML would take the names `007` and `n` for a number and a truth.
            let value = match ["-file", "-directory", "-regex"]
                .iter()
                .any(|it| flag.ends_with(it))
            {
                true => map.next_value::<Option<String>>()?.into(),
                false => map.next_value()?,
            };
            self.0.push((flag, key.value, key.referenced.line(), value));
        }
        Ok(self)
    }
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
    let setting = |(flag, key, line, value)| {
        let origin = format!("{name}:{line}: {key}");
        let items = match value {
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
        (!values.is_empty()).then_some(Setting {
            flag,
            values,
            origin,
        })
    };
    Ok(input
        .jobs
        .into_iter()
        .map(|job| job.0.into_iter().filter_map(setting).collect())
        .collect())
}
