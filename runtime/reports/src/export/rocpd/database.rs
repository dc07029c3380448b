//! A new SQLite file, filled in one transaction.

use std::fmt::{Display, Write};
use std::io;
use std::ops::Range;

use rusqlite::{Connection, OpenFlags, Params};

use super::schema;
use crate::export::output::Output;

/// Rows for one statement. Starting a statement costs about as much as inserting a row.
const BATCH_ROWS: usize = 128;
const BATCH_TEXT_BYTES: usize = 1 << 20;

pub struct Database {
    connection: Connection,
    output: Output,
    /// What the names of the real tables end with.
    suffix: String,
}

impl Database {
    pub fn create(output: Output) -> io::Result<Self> {
        let guid = uuid::Uuid::new_v4().to_string();
        let suffix = format!("_{}", guid.replace('-', "_"));
        // Nobody else sees the file yet, so it needs no journal, and no locks, which some
        // clusters' file systems refuse.
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection =
            Connection::open_with_flags_and_vfs(output.temporary_path(), flags, "unix-none")
                .map_err(|error| output.failure(error))?;
        let database = Self {
            connection,
            output,
            suffix,
        };
        database.check(database.connection.execute_batch(&format!(
            "PRAGMA page_size = 32768; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN; {}",
            schema::statements(&database.suffix, &guid)
        )))?;
        for (tag, value) in [
            ("schema_version", "3"),
            ("uuid", &database.suffix),
            ("guid", &guid),
        ] {
            database.add_metadata(tag, value)?;
        }
        Ok(database)
    }

    pub fn add_metadata(&self, tag: &str, value: &str) -> io::Result<()> {
        self.insert("metadata", "tag, value", (tag, value))
            .map(drop)
    }

    /// Returns the row's ID. Where there is a row for every call, use a [`Batch`].
    pub fn insert(&self, table: &str, columns: &str, values: impl Params) -> io::Result<i64> {
        self.row_id(
            &format!("{} RETURNING id", self.insertion(table, columns, 1)),
            values,
        )
    }

    /// The ID of a text in `rocpd_string`.
    pub fn string(&self, text: &str) -> io::Result<i64> {
        let insertion = self.insertion("string", "string", 1);
        self.row_id(
            &format!("{insertion} ON CONFLICT DO UPDATE SET guid = guid RETURNING id"),
            [text],
        )
    }

    pub fn finish(self) -> io::Result<Output> {
        self.check(self.connection.execute_batch("COMMIT"))?;
        self.connection
            .close()
            .map_err(|(_, error)| self.output.failure(error))?;
        Ok(self.output)
    }

    fn insertion(&self, table: &str, columns: &str, rows: usize) -> String {
        let row = format!("({})", vec!["?"; columns.split(',').count()].join(","));
        // With `OR FAIL`, SQLite need not be ready to undo a statement.
        format!(
            "INSERT OR FAIL INTO rocpd_{table}{} ({columns}) VALUES {}",
            self.suffix,
            vec![row; rows].join(",")
        )
    }

    fn row_id(&self, statement: &str, values: impl Params) -> io::Result<i64> {
        let prepared = self.connection.prepare_cached(statement);
        self.check(prepared.and_then(|mut it| it.query_row(values, |row| row.get(0))))
    }

    fn check<T>(&self, outcome: rusqlite::Result<T>) -> io::Result<T> {
        outcome.map_err(|error| self.output.failure(error))
    }
}

enum Cell {
    Null,
    Number(i64),
    Text(Range<usize>),
}

/// Rows on their way into one table. Add a row's cells in the order of the columns, then end it.
pub struct Batch {
    table: &'static str,
    columns: String,
    /// The statement for a full batch.
    statement: String,
    rows: usize,
    cells: Vec<Cell>,
    text: String,
}

impl Batch {
    pub fn new(database: &Database, table: &'static str, columns: &str) -> Self {
        let statement = database.insertion(table, columns, BATCH_ROWS);
        Self {
            table,
            columns: columns.to_owned(),
            statement,
            rows: 0,
            cells: Vec::new(),
            text: String::new(),
        }
    }

    pub fn numbers<const N: usize>(&mut self, numbers: [i64; N]) -> &mut Self {
        self.cells.extend(numbers.map(Cell::Number));
        self
    }

    pub fn optional(&mut self, number: Option<i64>) -> &mut Self {
        self.cells.push(number.map_or(Cell::Null, Cell::Number));
        self
    }

    pub fn text(&mut self, text: impl Display) -> &mut Self {
        let start = self.text.len();
        _ = write!(self.text, "{text}");
        self.cells.push(Cell::Text(start..self.text.len()));
        self
    }

    pub fn end_row(&mut self, database: &Database) -> io::Result<()> {
        self.rows += 1;
        if self.rows == BATCH_ROWS || self.text.len() > BATCH_TEXT_BYTES {
            self.flush(database)?;
        }
        Ok(())
    }

    pub fn flush(&mut self, database: &Database) -> io::Result<()> {
        let statement = match std::mem::take(&mut self.rows) {
            0 => return Ok(()),
            BATCH_ROWS => &self.statement,
            rows => &database.insertion(self.table, &self.columns, rows),
        };
        let mut statement = database.check(database.connection.prepare_cached(statement))?;
        for (position, cell) in (1_usize..).zip(self.cells.drain(..)) {
            database.check(match cell {
                Cell::Null => statement.raw_bind_parameter(position, rusqlite::types::Null),
                Cell::Number(number) => statement.raw_bind_parameter(position, number),
                Cell::Text(range) => statement.raw_bind_parameter(position, &self.text[range]),
            })?;
        }
        self.text.clear();
        database.check(statement.raw_execute()).map(drop)
    }
}
