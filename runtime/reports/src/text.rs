//! Durations, sizes and programs' names as people read them.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use roctap_reader::Process;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Seconds,
    Milliseconds,
    Microseconds,
    Nanoseconds,
}

impl Unit {
    fn symbol(self) -> &'static str {
        ["s", "ms", "us", "ns"][self as usize]
    }

    fn decimals(self) -> usize {
        [9, 6, 3, 0][self as usize]
    }

    fn nanoseconds(self) -> f64 {
        [1e9, 1e6, 1e3, 1.0][self as usize]
    }
}

/// Nanoseconds, shown exactly in the given unit, or else with three digits in the one that suits.
pub struct Duration(pub u64, pub Option<Unit>);

impl fmt::Display for Duration {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let unit = self.1.unwrap_or(match self.0 {
            0..1000 => Unit::Nanoseconds,
            1000..999_500 => Unit::Microseconds,
            999_500..999_500_000 => Unit::Milliseconds,
            _ => Unit::Seconds,
        });
        let value = self.0 as f64 / unit.nanoseconds();
        let decimals = match value {
            _ if self.1.is_some() || unit == Unit::Nanoseconds => unit.decimals(),
            ..9.995 => 2,
            ..99.95 => 1,
            _ => 0,
        };
        write!(out, "{value:.decimals$}{}", unit.symbol())
    }
}

pub fn time(nanoseconds: u64) -> String {
    Duration(nanoseconds, None).to_string()
}

pub fn percent(part: u64, whole: u64) -> String {
    format!("{:.0}%", 100.0 * part as f64 / whole.max(1) as f64)
}

/// Shown with three digits or four, in the binary unit that suits.
pub struct Bytes(pub u64);

impl fmt::Display for Bytes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let power = self.0.max(1).ilog(1024);
        let value = self.0 as f64 / 1024_f64.powi(power as i32);
        let decimals = if power == 0 {
            0
        } else {
            2_usize.saturating_sub(value.log10() as usize)
        };
        write!(
            out,
            "{value:.decimals$}{}",
            ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power as usize]
        )
    }
}

/// A place such as `file:line`, without the first folders if it is long.
pub fn path_tail(place: &str) -> String {
    const MAX_BYTES: usize = 70;
    let mut slashes = place.match_indices('/').map(|it| it.0);
    match slashes
        .find(|&start| place.len() - start < MAX_BYTES)
        .or(place.rfind('/'))
    {
        Some(start) if place.len() > MAX_BYTES => format!("...{}", &place[start..]),
        _ => place.to_owned(),
    }
}

/// The program's file name.
pub fn program_name(process: &Process) -> Cow<'_, str> {
    let path = Path::new(process.command.first().map_or("", String::as_str));
    path.file_name().unwrap_or_default().to_string_lossy()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_keep_three_digits_where_rounding_carries() {
        let shown = [0, 999, 1234, 9996, 99_960, 999_500, 61_500_000_000]
            .map(|nanoseconds| Duration(nanoseconds, None).to_string());
        let expected = [
            "0ns", "999ns", "1.23us", "10.0us", "100us", "1.00ms", "61.5s",
        ];
        assert_eq!(shown, expected);
    }

    #[test]
    fn a_chosen_unit_loses_nothing() {
        let shown = Duration(1_234_567, Some(Unit::Seconds)).to_string();
        assert_eq!(shown, "0.001234567s");
    }
}
