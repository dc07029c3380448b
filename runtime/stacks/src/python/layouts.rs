//! Where each version of CPython keeps what a stack needs. The offsets are those of its headers.

pub struct Layout {
    pub version: &'static str,
    /// In the thread's state. Before 3.13 it has a `CFrame` for each run of the interpreter's loop.
    pub thread_c_frame: Option<usize>,
    /// In the thread's state, or else in its `CFrame`.
    pub current_frame: CurrentFrame,
    pub runs: Runs,
    pub frame_code: usize,
    pub frame_previous: usize,
    pub frame_instruction: Instruction,
    pub code_first_line: usize,
    pub code_file: usize,
    pub code_name: usize,
    pub code_lines: usize,
    /// Where the characters begin in a string that is all ASCII, and in any other.
    pub characters: [usize; 2],
}

#[derive(Clone, Copy)]
pub enum CurrentFrame {
    InThread(usize),
    InCFrame(usize),
}

/// How to tell the frames that one native frame of the interpreter runs. Something of each run
/// lies in that native frame.
#[derive(Clone, Copy)]
pub enum Runs {
    /// Each has a `CFrame`, and ends with a frame that has the flag, or after one frame.
    CFrames {
        previous: usize,
        is_entry: Option<usize>,
    },
    /// Each ends with a frame that runs nothing, and whose owner is no thread, generator or object.
    EntryFrames { owner: usize },
}

#[derive(Clone, Copy)]
pub enum Instruction {
    /// A 32-bit count of two-byte units.
    Index(usize),
    /// The address of an instruction in the code object, whose first is at `first`.
    Pointer { at: usize, first: usize },
}

pub const OBJECT_TYPE: usize = 8;
pub const OBJECT_LENGTH: usize = 16;
pub const BYTES_CONTENT: usize = 32;
pub const STRING_STATE: usize = 32;
pub const FIRST_ENTRY_OWNER: u8 = 3;

const V3_12: Layout = Layout {
    version: "3.12.",
    thread_c_frame: Some(56),
    current_frame: CurrentFrame::InCFrame(0),
    runs: Runs::EntryFrames { owner: 70 },
    frame_code: 0,
    frame_previous: 8,
    frame_instruction: Instruction::Pointer { at: 56, first: 192 },
    code_first_line: 68,
    code_file: 112,
    code_name: 128,
    code_lines: 136,
    characters: [40, 56],
};

const V3_13: Layout = Layout {
    version: "3.13.",
    thread_c_frame: None,
    current_frame: CurrentFrame::InThread(72),
    frame_instruction: Instruction::Pointer { at: 56, first: 200 },
    ..V3_12
};

pub static LAYOUTS: [Layout; 5] = [
    Layout {
        version: "3.10.",
        thread_c_frame: Some(48),
        current_frame: CurrentFrame::InThread(24),
        runs: Runs::CFrames {
            previous: 8,
            is_entry: None,
        },
        frame_code: 32,
        frame_previous: 24,
        frame_instruction: Instruction::Index(96),
        code_first_line: 40,
        code_file: 104,
        code_name: 112,
        code_lines: 120,
        characters: [48, 72],
    },
    Layout {
        version: "3.11.",
        current_frame: CurrentFrame::InCFrame(8),
        runs: Runs::CFrames {
            previous: 16,
            is_entry: Some(68),
        },
        frame_code: 32,
        frame_previous: 48,
        frame_instruction: Instruction::Pointer { at: 56, first: 184 },
        code_first_line: 72,
        characters: [48, 72],
        ..V3_12
    },
    V3_12,
    V3_13,
    Layout {
        version: "3.14.",
        runs: Runs::EntryFrames { owner: 74 },
        frame_instruction: Instruction::Pointer { at: 56, first: 208 },
        ..V3_13
    },
];
