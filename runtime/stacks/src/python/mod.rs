//! The calling thread's Python frames.
//!
//! Only that thread changes them, and they keep their code objects alive. So they can be read
//! without the interpreter's lock, as long as no reference is counted and no object is made.

mod layouts;

use core::ffi::{CStr, c_char, c_int, c_void};
use core::hash::{BuildHasher, Hasher};
use core::mem::transmute;
use core::ptr::NonNull;
use std::sync::OnceLock;

use roctap_format::record::Definition;
use roctap_format::run::PATH_BYTES;
use roctap_format::stack::{Function, MAX_FRAMES};
use roctap_os::{loader, pages};

use self::layouts::*;
use crate::ids::Define;

struct Python {
    layout: &'static Layout,
    code_type: usize,
    is_initialized: extern "C" fn() -> c_int,
    thread_state: extern "C" fn() -> usize,
    line_of: unsafe extern "C" fn(usize, c_int) -> c_int,
}

/// The error is the version of an unknown one.
static PYTHON: OnceLock<Result<Python, String>> = OnceLock::new();

/// Asks the loader, so it is for when a library starts.
pub fn find() {
    let symbol = loader::first_symbol;
    let Some(version) = PYTHON
        .get()
        .is_none()
        .then(|| symbol(c"Py_GetVersion"))
        .flatten()
    else {
        return;
    };
    type Symbol = NonNull<c_void>;
    // SAFETY: these have had the same signatures since Python 2, and the version is a C string.
    let (version, known) = unsafe {
        let version = CStr::from_ptr(transmute::<Symbol, extern "C" fn() -> *const c_char>(
            version,
        )())
        .to_string_lossy();
        let known = || {
            Some(Python {
                layout: LAYOUTS.iter().find(|it| version.starts_with(it.version))?,
                code_type: symbol(c"PyCode_Type")?.as_ptr() as usize,
                is_initialized: transmute::<Symbol, extern "C" fn() -> c_int>(symbol(
                    c"Py_IsInitialized",
                )?),
                thread_state: transmute::<Symbol, extern "C" fn() -> usize>(symbol(
                    c"PyGILState_GetThisThreadState",
                )?),
                line_of: transmute::<Symbol, unsafe extern "C" fn(usize, c_int) -> c_int>(symbol(
                    c"PyCode_Addr2Line",
                )?),
            })
        };
        (version.to_string(), known())
    };
    // Its objects have a longer header.
    let known = known.filter(|_| !version.contains("free-threading"));
    let name = version.split(['(', '|']).next().unwrap_or_default().trim();
    _ = PYTHON.set(known.ok_or_else(|| name.to_owned()));
}

/// The version of the process's Python, if its frames cannot be read.
#[inline]
pub fn unknown_version() -> Option<&'static str> {
    Some(PYTHON.get()?.as_ref().err()?)
}

/// An address in the code of a known one.
pub fn interpreter() -> Option<usize> {
    Some(PYTHON.get()?.as_ref().ok()?.line_of as usize)
}

/// # Safety
/// `object` is one of the calling thread's frames or states, or is kept alive by one, and has a
/// `T` at this offset.
#[inline(always)]
unsafe fn field<T>(object: usize, offset: usize) -> T {
    // SAFETY: no other thread changes or frees it.
    unsafe { ((object + offset) as *const T).read() }
}

/// Those that are left, from the innermost.
#[derive(Default)]
pub struct Frames {
    python: Option<&'static Python>,
    next: usize,
    anchor: usize,
    count: usize,
}

impl Frames {
    #[inline]
    pub fn of_this_thread() -> Self {
        let Some(Ok(python)) = PYTHON.get() else {
            return Self::default();
        };
        // An interpreter that exits frees the states of threads that still run.
        let thread = if (python.is_initialized)() != 0 {
            (python.thread_state)()
        } else {
            0
        };
        if thread == 0 {
            return Self::default();
        }
        // SAFETY: it is this thread's state, which always has a `CFrame` where the version has any.
        let (c_frame, next) = unsafe {
            let c_frame = python
                .layout
                .thread_c_frame
                .map_or(0, |it| field(thread, it));
            match python.layout.current_frame {
                CurrentFrame::InThread(offset) => (c_frame, field(thread, offset)),
                CurrentFrame::InCFrame(offset) => (c_frame, field(c_frame, offset)),
            }
        };
        let mut frames = Self {
            python: Some(python),
            next,
            anchor: 0,
            count: 0,
        };
        frames.find_anchor(python.layout, c_frame);
        frames
    }

    /// An address in the native frame that runs the next ones, or 0 if none is left.
    #[inline(always)]
    pub fn anchor(&self) -> usize {
        self.anchor
    }

    /// Visits those that one native frame runs.
    #[inline]
    pub fn take_run(&mut self, mut visit: impl FnMut(Frame)) {
        let Some(python) = self.python else { return };
        let (layout, mut is_last) = (python.layout, false);
        // SAFETY: each frame is this thread's, and so is the anchor where it is a `CFrame`.
        unsafe {
            while !is_last && self.next != 0 && self.count < MAX_FRAMES {
                let frame = self.next;
                (self.next, self.count) = (field(frame, layout.frame_previous), self.count + 1);
                is_last = match layout.runs {
                    Runs::CFrames { is_entry, .. } => {
                        is_entry.is_none_or(|it| field::<u8>(frame, it) != 0)
                    }
                    Runs::EntryFrames { .. } if frame == self.anchor => break,
                    Runs::EntryFrames { .. } => false,
                };
                Frame::at(python, frame).into_iter().for_each(&mut visit);
            }
            let c_frame = match layout.runs {
                Runs::CFrames { previous, .. } if self.anchor != usize::MAX => {
                    field(self.anchor, previous)
                }
                _ => 0,
            };
            self.find_anchor(layout, c_frame);
        }
    }

    /// Frames whose place cannot be found get the highest address, and so come last.
    #[inline]
    fn find_anchor(&mut self, layout: &Layout, c_frame: usize) {
        let found = match layout.runs {
            _ if self.next == 0 || self.count >= MAX_FRAMES => Some(0),
            Runs::CFrames { .. } => Some(c_frame).filter(|&it| it != 0),
            // SAFETY: each frame is this thread's.
            Runs::EntryFrames { owner } => unsafe {
                let previous = |&frame: &usize| {
                    Some(field(frame, layout.frame_previous)).filter(|&it| it != 0)
                };
                let mut outward =
                    core::iter::successors(Some(self.next), previous).take(8 * MAX_FRAMES);
                outward.find(|&frame| field::<u8>(frame, owner) >= FIRST_ENTRY_OWNER)
            },
        };
        self.anchor = found.unwrap_or(usize::MAX);
    }
}

/// It is only of use while the thread stays inside the call whose stack is being taken.
pub struct Frame {
    python: &'static Python,
    code: usize,
    instruction_offset: c_int,
}

impl Frame {
    /// # Safety
    /// `frame` is one of the calling thread's.
    #[inline]
    unsafe fn at(python: &'static Python, frame: usize) -> Option<Self> {
        /// From 3.14, a reference has a tag in these bits.
        const TAG: usize = 3;
        let layout = python.layout;
        // SAFETY: the frame keeps its object alive, which is only read further if it is code.
        unsafe {
            let code = field::<usize>(frame, layout.frame_code) & !TAG;
            (code != 0 && field::<usize>(code, OBJECT_TYPE) == python.code_type).then_some(())?;
            // The frame that checks what `__init__` returns has that name for a file, too.
            let name = |offset| field::<usize>(code, offset);
            (name(layout.code_name) != name(layout.code_file)).then_some(())?;
            let instruction_offset = match layout.frame_instruction {
                Instruction::Index(at) => field::<c_int>(frame, at).wrapping_mul(2),
                Instruction::Pointer { at, first } => {
                    field::<usize>(frame, at).wrapping_sub(code + first) as c_int
                }
            };
            Some(Self {
                python,
                code,
                instruction_offset,
            })
        }
    }

    /// It goes by contents, since another code object may get the address of one that was freed.
    #[inline]
    pub fn hash(&self) -> u64 {
        let (layout, mut hasher) = (
            self.python.layout,
            foldhash::fast::FixedState::default().build_hasher(),
        );
        self.hash_function(&mut hasher);
        // SAFETY: a code object has its first line, and its table of lines as `bytes`.
        unsafe {
            let lines = field(self.code, layout.code_lines);
            let length: usize = field(lines, OBJECT_LENGTH);
            hasher.write(core::slice::from_raw_parts(
                (lines + BYTES_CONTENT) as *const u8,
                length,
            ));
            hasher.write_i32(field(self.code, layout.code_first_line));
        }
        hasher.write_i32(self.instruction_offset);
        hasher.finish()
    }

    #[inline]
    pub fn hash_function(&self, hasher: &mut impl Hasher) {
        for (bytes, _) in self.name_and_file() {
            hasher.write(bytes);
        }
    }

    pub fn line(&self) -> u32 {
        // SAFETY: it only reads the code object's table of lines.
        let line = unsafe { (self.python.line_of)(self.code, self.instruction_offset) };
        line.try_into().unwrap_or(0)
    }

    pub fn define_function(&self, id: u32, define: Define) -> Option<()> {
        pages::with_zeroed(|payload: &mut [u8; 3 * PATH_BYTES]| {
            let mut end = size_of::<Function>();
            let [name_end, file_end] = self.name_and_file().map(|(bytes, width)| {
                let limit = end + PATH_BYTES;
                for unit in bytes.chunks_exact(width) {
                    let number = unit
                        .iter()
                        .rev()
                        .fold(0, |sum, &byte| sum << 8 | u32::from(byte));
                    let character = char::from_u32(number).unwrap_or(char::REPLACEMENT_CHARACTER);
                    if let Some(room) = payload.get_mut(end..end + 4).filter(|_| end < limit) {
                        end += character.encode_utf8(room).len();
                    }
                }
                end
            });
            let name_bytes = (name_end - size_of::<Function>()) as u32;
            *payload.first_chunk_mut::<{ size_of::<Function>() }>()? =
                bytemuck::cast(Function { id, name_bytes });
            define(Definition::Function, payload.get(..file_end)?);
            Some(())
        })?
    }

    /// The characters of each, and how many bytes one of them takes.
    #[inline]
    fn name_and_file(&self) -> [(&[u8], usize); 2] {
        const IS_COMPACT: u8 = 1 << 5;
        const IS_ASCII: u8 = 1 << 6;
        let layout = self.python.layout;
        // SAFETY: a code object has both as strings, and a compact string ends with its characters.
        [layout.code_name, layout.code_file].map(|offset| unsafe {
            let string = field(self.code, offset);
            let state: u8 = field(string, STRING_STATE);
            if state & IS_COMPACT == 0 {
                return (&b"?"[..], 1);
            }
            let width = usize::from(state >> 2 & 7).clamp(1, 4);
            let start = string + layout.characters[usize::from(state & IS_ASCII == 0)];
            let length = field::<usize>(string, OBJECT_LENGTH) * width;
            (
                core::slice::from_raw_parts(start as *const u8, length),
                width,
            )
        })
    }
}
