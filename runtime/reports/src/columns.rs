//! Small tables as aligned text.

use console::{Alignment, measure_text_width, pad_str};
use roctap_model::text::{printable, shorten};

const MAX_CELL_CHARACTERS: usize = 100;

/// The first row has the headings, and without another the text is empty. The first `texts` columns
/// are aligned to the left.
pub fn aligned(rows: &[Vec<String>], texts: usize) -> String {
    if rows.len() < 2 {
        return String::new();
    }
    let safe = |cell: &String| shorten(printable(cell).into_owned(), MAX_CELL_CHARACTERS);
    let rows = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(safe))));
    let width = |column: usize| {
        rows.iter()
            .map(|row| measure_text_width(&row[column]))
            .max()
            .unwrap_or(0)
    };
    let widths = Vec::from_iter((0..rows[0].len()).map(width));
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .zip(&widths)
            .enumerate()
            .map(|(column, (cell, &width))| {
                pad_str(
                    cell,
                    width,
                    if column < texts {
                        Alignment::Left
                    } else {
                        Alignment::Right
                    },
                    None,
                )
            });
        Vec::from_iter(cells).join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
