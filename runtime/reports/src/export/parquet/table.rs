//! One Parquet file, filled row by row.

use std::io;
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as PhysicalType};
use parquet::data_type::{ByteArray, ByteArrayType, Int64Type};
use parquet::errors::Result;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;

use crate::export::output::Output;

const GROUP_ROWS: usize = 1 << 15;
const GROUP_TEXT_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum ColumnType {
    Number,
    Text,
}

#[derive(Default)]
struct Column {
    /// One of these stays empty.
    numbers: Vec<i64>,
    texts: Vec<ByteArray>,
    /// For each row, 1 if it has a value.
    levels: Vec<i16>,
}

/// Add a row's cells in the order of the columns, then end it.
pub struct Table {
    writer: SerializedFileWriter<Output>,
    columns: Vec<(ColumnType, Column)>,
    next: usize,
    text_bytes: usize,
}

impl Table {
    pub fn new(output: Output, columns: &[(String, ColumnType)]) -> io::Result<Self> {
        let field = |(name, column_type): &(String, ColumnType)| {
            let field = match column_type {
                ColumnType::Number => Type::primitive_type_builder(name, PhysicalType::INT64),
                ColumnType::Text => Type::primitive_type_builder(name, PhysicalType::BYTE_ARRAY)
                    .with_logical_type(Some(LogicalType::String)),
            };
            field
                .with_repetition(Repetition::OPTIONAL)
                .build()
                .map(Arc::new)
        };
        let schema = Type::group_type_builder("row")
            .with_fields(columns.iter().map(field).collect::<Result<_>>()?)
            .build()?;
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .build();
        Ok(Self {
            writer: SerializedFileWriter::new(output, schema.into(), properties.into())?,
            columns: columns.iter().map(|it| (it.1, Column::default())).collect(),
            next: 0,
            text_bytes: 0,
        })
    }

    pub fn number(&mut self, number: impl Into<Option<u64>>) -> &mut Self {
        let number = number.into();
        self.column(number.is_some())
            .numbers
            .extend(number.map(u64::cast_signed));
        self
    }

    pub fn text<'a>(&mut self, text: impl Into<Option<&'a str>>) -> &mut Self {
        let text = text.into();
        self.text_bytes += text.map_or(0, str::len);
        let texts = &mut self.column(text.is_some()).texts;
        if let Some(text) = text {
            // A clone shares its bytes.
            let repeated = texts
                .last()
                .filter(|last| last.data() == text.as_bytes())
                .cloned();
            texts.push(repeated.unwrap_or_else(|| text.into()));
        }
        self
    }

    pub fn end_row(&mut self) -> io::Result<()> {
        self.next = 0;
        match self.columns[0].1.levels.len() == GROUP_ROWS || self.text_bytes > GROUP_TEXT_BYTES {
            true => Ok(self.write_group()?),
            false => Ok(()),
        }
    }

    pub fn finish(mut self) -> io::Result<Output> {
        self.write_group()?;
        let mut output = self.writer.into_inner()?;
        output.close().map(|()| output)
    }

    fn column(&mut self, has_value: bool) -> &mut Column {
        self.next += 1;
        let column = &mut self.columns[self.next - 1].1;
        column.levels.push(has_value.into());
        column
    }

    fn write_group(&mut self) -> Result<()> {
        if self.columns[0].1.levels.is_empty() {
            return Ok(());
        }
        self.text_bytes = 0;
        let mut group = self.writer.next_row_group()?;
        for (column_type, column) in &mut self.columns {
            let Some(mut writer) = group.next_column()? else {
                break;
            };
            let Column {
                numbers,
                texts,
                levels,
            } = std::mem::take(column);
            match column_type {
                ColumnType::Number => {
                    writer
                        .typed::<Int64Type>()
                        .write_batch(&numbers, Some(&levels), None)
                }
                ColumnType::Text => {
                    writer
                        .typed::<ByteArrayType>()
                        .write_batch(&texts, Some(&levels), None)
                }
            }?;
            writer.close()?;
        }
        group.close().map(drop)
    }
}
