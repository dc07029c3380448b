//! `NAME_flamegraph.svg`: GPU time by stack, as a picture.

use std::io::{self, Write};

use inferno::flamegraph::{self, Options};
use roctap_model::text::printable;

use super::by_stack::{Sample, SampleFormat};
use super::output::Output;

pub struct FlameGraph;

impl SampleFormat for FlameGraph {
    const ENDING: &str = "flamegraph.svg";

    fn write(samples: &[&Sample], warnings: &[String], output: &mut Output) -> io::Result<()> {
        let lines = samples.iter().filter(|it| it.gpu_time > 0).map(|sample| {
            let frames = sample.stack.iter().flat_map(|it| it.frames.iter().rev());
            let names = frames.map(|it| it.to_string()).chain([sample.name.clone()]);
            format!(
                "{} {}",
                Vec::from_iter(names.map(|it| as_frame(&it))).join(";"),
                sample.gpu_time
            )
        });
        let lines = Vec::from_iter(lines);
        if lines.is_empty() {
            return output.write_all(br#"<svg xmlns="http://www.w3.org/2000/svg"><text y="20">No kernel or copy was recorded.</text></svg>"#);
        }
        let mut options = Options::default();
        options.title = "GPU time by call stack".into();
        options.subtitle = warnings
            .first()
            .map(|it| format!("Warning: {}", as_frame(it)));
        (options.count_name, options.deterministic) = ("ns".into(), true);
        flamegraph::from_lines(&mut options, lines.iter().map(String::as_str), output)
    }
}

/// The library gives a meaning to `;`, to a number at the end, to `# ` at the start and to an ending
/// such as `_[k]`. Here each gets a character that looks the same. XML has no U+FFFE or U+FFFF.
fn as_frame(name: &str) -> String {
    const WORD_JOINER: char = '\u{2060}';
    let text = printable(name)
        .replace(';', "\u{37e}")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    let last_word = text.rsplit(' ').next().unwrap_or_default();
    match text.starts_with('#')
        || text.ends_with(']')
        || last_word.parse::<f64>().is_ok()
        || last_word.is_empty()
    {
        true => format!("{WORD_JOINER}{text}{WORD_JOINER}"),
        false => text,
    }
}
