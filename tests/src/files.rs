//! Reading what the product wrote, and what to compare it with.

use std::collections::BTreeMap;
use std::path::Path;

use crate::repository;

/// Column name to text.
pub type Row = BTreeMap<String, String>;

#[track_caller]
pub fn csv_rows(path: &Path) -> Vec<Row> {
    let rows = csv::Reader::from_path(path).and_then(|mut file| file.deserialize().collect());
    match rows {
        Ok(rows) => rows,
        Err(error) => panic!("{}: {error}", path.display()),
    }
}

#[track_caller]
pub fn number(row: &Row, column: &str) -> u64 {
    row[column].parse().unwrap()
}

/// How many rows have each value of `column`.
pub fn count_by(rows: &[Row], column: &str) -> BTreeMap<String, usize> {
    counts(rows.iter().map(|row| (row[column].as_str(), 1)))
}

/// Adds up counts by name. Also the way to write what [`count_by`] should give.
pub fn counts<'a>(each: impl IntoIterator<Item = (&'a str, usize)>) -> BTreeMap<String, usize> {
    let mut totals = BTreeMap::new();
    for (name, count) in each {
        *totals.entry(name.to_owned()).or_default() += count;
    }
    totals
}

/// A JSON file of `tests/abi`, such as `rocr-tables.json`.
pub fn abi(name: &str) -> serde_json::Value {
    let text = std::fs::read(repository().join("tests/abi").join(name)).unwrap();
    serde_json::from_slice(&text).unwrap()
}

/// How an enum value compares with the one in `tests/abi`. Later releases add values before `LAST`.
pub fn enum_relation(name: &str) -> &'static str {
    if name.ends_with("_LAST") { ">=" } else { "==" }
}
