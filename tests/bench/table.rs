//! Results as Markdown tables, ready for the docs.

pub fn begin(title: &str) {
    println!("\n## {title}\n\n| Case | Measured | Ratio | Target |\n|---|---|---|---|");
}

pub fn row(case: &str, measured: &str, ratio: &str, target: &str) {
    println!("| {case} | {measured} | {ratio} | {target} |");
}

/// The target's text, with the verdict on `value`.
pub fn at_most(value: f64, target: f64) -> String {
    format!("at most {target}: {}", verdict(value <= target))
}

pub fn at_least(value: f64, target: f64) -> String {
    format!("at least {target}: {}", verdict(value >= target))
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}
