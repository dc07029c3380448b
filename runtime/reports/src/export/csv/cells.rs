//! Values as cells. Text is always quoted and numbers never are, which a CSV library would decide
//! by content.

use std::io::{self, Write};

use roctap_model::gpu::FieldValue;

/// An apostrophe keeps a spreadsheet from running the cell as a formula.
pub fn quoted(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let guard = if is_formula { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

#[inline]
pub fn push_number(row: &mut Vec<u8>, number: u64) {
    match number {
        ..10 => row.push(b'0' + number as u8),
        _ => row.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

/// Dimensions take three cells.
#[inline]
pub fn push_value(row: &mut Vec<u8>, value: FieldValue) -> io::Result<()> {
    match value {
        FieldValue::Number(it) | FieldValue::Queue(it) | FieldValue::Stream(it) => {
            push_number(row, it)
        }
        FieldValue::Kernel(kernel) => push_number(row, kernel.id),
        FieldValue::Dimensions([x, y, z]) => {
            push_number(row, x);
            for size in [y, z] {
                row.push(b',');
                push_number(row, size);
            }
        }
        FieldValue::Address(address) => write!(row, "\"{address:#018x}\"")?,
        FieldValue::Agent(agent) => {
            let (word, number) = agent.numbered();
            for part in ["\"", word, " ", itoa::Buffer::new().format(number), "\""] {
                row.extend_from_slice(part.as_bytes());
            }
        }
        FieldValue::Absent | FieldValue::NoAgent => row.extend_from_slice(b"\"\""),
        FieldValue::Text(text) if needs_only_quotes(text) => {
            for part in ["\"", text, "\""] {
                row.extend_from_slice(part.as_bytes());
            }
        }
        FieldValue::Text(text) => row.extend_from_slice(quoted(text).as_bytes()),
    }
    Ok(())
}

fn needs_only_quotes(text: &str) -> bool {
    text.starts_with(|first: char| first.is_alphanumeric() || first == '_') && !text.contains('"')
}

#[cfg(test)]
mod tests {
    use super::quoted;

    #[test]
    fn text_stays_text() {
        assert_eq!(quoted("a \"b\",\nc"), "\"a \"\"b\"\",\nc\"");
        assert_eq!(quoted("1-2"), "\"1-2\"");
        for formula in ["=1+1", "+1", "-1", "@SUM(A1)", "\t1", "\r1", " =1"] {
            assert_eq!(quoted(formula), format!("\"'{formula}\""));
        }
    }
}
