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
    /// That of the process whose rows are being added. AMD's readers tell ranks apart by it.
    guid: String,
    has_process: bool,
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
            guid,
            has_process: false,
        };
        database.check(database.connection.execute_batch(&format!(
            "PRAGMA page_size = 32768; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN; {}",
            schema::statements(&database.suffix)
        )))?;
        let [major, minor, patch] = schema::VERSION;
        for (tag, value) in [
            ("schema_version", &*schema::VERSION.join(".")),
            ("schema_version_major", major),
            ("schema_version_minor", minor),
            ("schema_version_patch", patch),
            ("uuid", &database.suffix),
            ("guid", &database.guid),
        ] {
            database.add_metadata(tag, value)?;
        }
        Ok(database)
    }

    /// Every [`Batch`] must be empty.
    pub fn begin_process(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.has_process, true) {
            self.guid = uuid::Uuid::new_v4().to_string();
            self.add_metadata("guid", &self.guid)?;
        }
        Ok(())
    }

    pub fn add_metadata(&self, tag: &str, value: &str) -> io::Result<()> {
        let statement = format!(
            "INSERT INTO rocpd_metadata{} (tag, value) VALUES (?, ?)",
            self.suffix
        );
        self.check(self.connection.execute(&statement, (tag, value)))
            .map(drop)
    }

    /// Returns the row's ID. Where there is a row for every call, use a [`Batch`].
    pub fn insert(&self, table: &str, columns: &str, values: impl Params) -> io::Result<i64> {
        let insertion = self.insertion(&self.table(table), columns, 1);
        self.row_id(&format!("{insertion} RETURNING id"), values)
    }

    /// The real name of one of rocpd's tables.
    pub fn table(&self, name: &str) -> String {
        format!("rocpd_{name}{}", self.suffix)
    }

    /// The ID of a text in `rocpd_string`.
    pub fn string(&self, text: &str) -> io::Result<i64> {
        let insertion = self.insertion(&self.table("string"), "string", 1);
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
        let row = format!(
            ",('{}'{})",
            self.guid,
            ",?".repeat(columns.split(',').count())
        );
        // With `OR FAIL`, SQLite need not be ready to undo a statement.
        format!(
            "INSERT OR FAIL INTO {table} (guid, {columns}) VALUES {}",
            &row.repeat(rows)[1..]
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
    table: String,
    columns: String,
    rows: usize,
    cells: Vec<Cell>,
    text: String,
}

impl Batch {
    pub fn new(table: String, columns: &str) -> Self {
        Self {
            table,
            columns: columns.to_owned(),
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
            rows => &database.insertion(&self.table, &self.columns, rows),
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
