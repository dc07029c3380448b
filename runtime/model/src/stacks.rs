//! Call stacks with their names. One is looked up when a report first asks for it.

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use roctap_format::stack::Place;
use roctap_reader::{Process, StackDefinitions};
use roctap_symbols::{Frame, Symbols};
use rustc_hash::FxHashMap;

pub struct Stack {
    /// Counts from 0 in each model. Equal stacks of different processes are one.
    pub index: usize,
    /// From the innermost.
    pub frames: Vec<Arc<Frame>>,
    pub line: Arc<Line>,
    text: OnceLock<String>,
}

/// The place that a stack is known by: the innermost in the user's own code.
#[derive(Debug)]
pub struct Line {
    /// Counts from 0 in each model.
    pub index: usize,
    /// Mostly `file:line`.
    pub place: String,
    pub frame: Arc<Frame>,
}

impl Stack {
    /// A line for each frame.
    pub fn text(&self) -> &str {
        self.text
            .get_or_init(|| Vec::from_iter(self.frames.iter().map(|it| it.to_string())).join("\n"))
    }
}

#[derive(Default)]
pub(crate) struct Stacks(RefCell<Known>);

#[derive(Default)]
struct Known {
    symbols: Symbols,
    processes: FxHashMap<*const Process, OfProcess>,
    /// By the addresses of their frames, which `symbols` keeps.
    stacks: FxHashMap<Vec<*const Frame>, Arc<Stack>>,
    /// By place, and also by function where the line is not known.
    lines: FxHashMap<(String, Option<String>), Arc<Line>>,
    unknown: Arc<Frame>,
}

struct OfProcess {
    definitions: StackDefinitions,
    resolved: FxHashMap<u32, Arc<Stack>>,
}

impl Stacks {
    #[inline]
    pub fn get(&self, process: &Process, id: u32) -> Option<Arc<Stack>> {
        (id != 0).then(|| self.0.borrow_mut().resolve(process, id))?
    }

    pub fn end_process(&mut self) {
        self.0.get_mut().processes.clear();
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.borrow().symbols.warnings()
    }
}

impl Known {
    fn resolve(&mut self, process: &Process, id: u32) -> Option<Arc<Stack>> {
        let own = self.processes.entry(process).or_insert_with(|| OfProcess {
            definitions: process.stack_definitions(),
            resolved: FxHashMap::default(),
        });
        if let Some(known) = own.resolved.get(&id) {
            return Some(known.clone());
        }
        let (defined, mut frames) = (&mut own.definitions, Vec::new());
        for stored in defined.stacks.remove(&id)? {
            let count = frames.len();
            match stored.place() {
                Place::Native { file, address } => {
                    if let Some((file, path)) = defined.files.get(&file.into()) {
                        frames.extend_from_slice(self.symbols.native(file, path, address));
                    }
                }
                Place::Python { function, line } => {
                    let function = defined.functions.get(&function);
                    frames
                        .extend(function.map(|[name, file]| self.symbols.python(name, file, line)));
                }
            }
            if frames.len() == count {
                frames.push(self.unknown.clone());
            }
        }
        let (index, key) = (self.stacks.len(), frames.iter().map(Arc::as_ptr).collect());
        let stack = self.stacks.entry(key).or_insert_with(|| {
            let frame = frames
                .iter()
                .min_by_key(|it| it.rank())
                .unwrap_or(&self.unknown)
                .clone();
            let (place, line_index) = (frame.place(), self.lines.len());
            let function = matches!(frame.source, Some((_, 0))).then(|| frame.function.clone());
            let line = self
                .lines
                .entry((place.clone(), function))
                .or_insert(Arc::new(Line {
                    index: line_index,
                    place,
                    frame,
                }));
            Arc::new(Stack {
                index,
                line: line.clone(),
                frames,
                text: OnceLock::new(),
            })
        });
        own.resolved.insert(id, stack.clone());
        Some(stack.clone())
    }
}
