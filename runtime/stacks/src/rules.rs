//! How to get from a frame to its caller's, by the address at which its function stands.
//!
//! `gimli` finds that in a file's `.eh_frame`, under the loader's lock. The answer fits one word,
//! and is kept in a cache that all threads share without a lock.

use core::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::{Pod, Zeroable};
use gimli::{
    BaseAddresses, CfaRule, EhFrame, EhFrameHdr, EndianSlice, NativeEndian, Operation, Pointer,
    Register, RegisterRule, UnwindContext, UnwindContextStorage, UnwindExpression, UnwindSection,
    UnwindTableRow,
};
use roctap_os::arch::{self, Registers};
use roctap_os::elf::{self, Object};

use crate::fork;
use crate::memory::StackMemory;

const BUCKETS: usize = 1 << 13;
const WAYS: usize = 4;
const WORD: isize = size_of::<usize>() as isize;

/// It differs after any file has been loaded or unloaded, and so makes all earlier answers void.
static EPOCH: AtomicU64 = AtomicU64::new(0);

/// To be called when a library starts, before any of its code runs.
pub fn note_loaded_files() {
    fork::watch();
    note_epoch();
}

fn note_epoch() {
    elf::locked(|loaded| EPOCH.store((loaded.loads + loaded.unloads).rotate_right(16), Relaxed));
}

/// All zeros ends the stack.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Rule {
    /// To the frame's top, which is the caller's stack pointer.
    top_offset: i32,
    /// In words, to where the caller's frame pointer is saved.
    saved_offset: i8,
    flags: u8,
    pub file: u16,
}

const HAS_CALLER: u8 = 1;
/// Without it, `top_offset` counts from the stack pointer.
const TOP_FROM_FRAME_POINTER: u8 = 2;
/// The function has aligned its stack anew, and `top_offset` leads to a word that holds the top.
const TOP_IS_SAVED: u8 = 4;
/// With neither of these two, the frame pointer is the caller's.
const SAVED_FROM_TOP: u8 = 8;
const SAVED_FROM_FRAME_POINTER: u8 = 16;
const IS_SIGNAL_FRAME: u8 = 32;

impl Rule {
    /// The caller's registers. Its instruction's address lies inside the call.
    #[inline(always)]
    pub fn caller_of(self, own: Registers, memory: &mut StackMemory) -> Option<Registers> {
        let has = |flag| self.flags & flag != 0;
        if !has(HAS_CALLER) {
            let saved = Registers::IN_SIGNAL_FRAME;
            has(IS_SIGNAL_FRAME).then_some(())?;
            let mut read = |offset| memory.read(own.stack.wrapping_add(offset));
            return Some(Registers {
                instruction: read(saved.instruction)?,
                stack: read(saved.stack)?,
                frame: read(saved.frame)?,
            });
        }
        let base = if has(TOP_FROM_FRAME_POINTER) {
            own.frame
        } else {
            own.stack
        };
        let mut top = base.wrapping_add_signed(self.top_offset as isize);
        if has(TOP_IS_SAVED) {
            top = memory.read(top)?;
        }
        (top > own.stack).then_some(())?;
        let saved_offset = isize::from(self.saved_offset) * WORD;
        let frame = match self.flags & (SAVED_FROM_TOP | SAVED_FROM_FRAME_POINTER) {
            0 => own.frame,
            SAVED_FROM_TOP => memory.read(top.wrapping_add_signed(saved_offset))?,
            _ => memory.read(own.frame.wrapping_add_signed(saved_offset))?,
        };
        let return_address = memory.read(top.wrapping_add_signed(arch::RETURN_ADDRESS_OFFSET))?;
        Some(Registers {
            instruction: return_address.checked_sub(1)?,
            stack: top,
            frame,
        })
    }
}

/// An entry is a rule and its key XOR that rule, so one that two threads have mixed matches no key.
#[repr(align(64))]
pub struct Rules([[[AtomicU64; 2]; WAYS]; BUCKETS]);

impl Rules {
    #[inline(always)]
    pub fn at(&self, address: usize, file_id: impl FnOnce(&Object) -> u16) -> Rule {
        let key = address as u64 ^ EPOCH.load(Relaxed);
        let bucket = &self.0[(address ^ address >> 13) % BUCKETS];
        for [check, rule] in bucket {
            let rule = rule.load(Relaxed);
            if check.load(Relaxed) ^ rule == key {
                return bytemuck::cast(rule);
            }
        }
        look_up(address, bucket, file_id)
    }
}

#[cold]
#[inline(never)]
fn look_up(
    address: usize,
    bucket: &[[AtomicU64; 2]; WAYS],
    file_id: impl FnOnce(&Object) -> u16,
) -> Rule {
    let (key, found) = fork::apart(|| {
        // For a library that has no start-up code.
        note_epoch();
        let key = address as u64 ^ EPOCH.load(Relaxed);
        (
            key,
            elf::with_object_at(address, |object| Rule {
                file: file_id(object),
                ..rule_in(object, address as u64).unwrap_or(Rule::zeroed())
            }),
        )
    });
    let rule = found.unwrap_or(Rule::zeroed());
    let mut incoming = [key ^ bytemuck::cast::<_, u64>(rule), bytemuck::cast(rule)];
    for entry in bucket {
        incoming = [0, 1].map(|word| entry[word].swap(incoming[word], Relaxed));
    }
    rule
}

/// Small enough for a signal handler's stack, and enough for all the registers of its frame.
struct OnStack;

impl UnwindContextStorage<usize> for OnStack {
    type Rules = [(Register, RegisterRule<usize>); 20];
    type Stack = [UnwindTableRow<usize, Self>; 3];
}

type Frames<'a> = EhFrame<EndianSlice<'a, NativeEndian>>;

#[inline(never)]
fn rule_in(object: &Object, address: u64) -> Option<Rule> {
    let index = object.contents_of(libc::PT_GNU_EH_FRAME).next()?;
    let bases = BaseAddresses::default().set_eh_frame_hdr(index.as_ptr() as u64);
    let index = EhFrameHdr::new(index, NativeEndian)
        .parse(&bases, WORD as u8)
        .ok()?;
    let Pointer::Direct(start) = index.eh_frame_ptr() else {
        return None;
    };
    let frames = EhFrame::new(object.bytes_from(start as usize)?, NativeEndian);
    let bases = bases.set_eh_frame(start);
    let function = index
        .table()?
        .fde_for_address(&frames, &bases, address, EhFrame::cie_from_offset)
        .ok()?;
    let mut rule = Rule::zeroed();
    if function.is_signal_trampoline() {
        rule.flags = IS_SIGNAL_FRAME;
        return Some(rule);
    }
    let mut context = UnwindContext::<usize, OnStack>::new_in();
    let row = function
        .unwind_info_for_address(&frames, &bases, &mut context, address)
        .ok()?;
    let usual_return = RegisterRule::Offset(arch::RETURN_ADDRESS_OFFSET as i64);
    (row.register(Register(arch::RETURN_ADDRESS))? == usual_return).then_some(())?;

    let simple = |expression| register_and_offset(expression, &frames, function.cie().encoding());
    let (Register(base), top_offset, is_saved) = match *row.cfa() {
        CfaRule::RegisterAndOffset { register, offset } => (register, offset, false),
        CfaRule::Expression(expression) => simple(expression)?,
    };
    rule.top_offset = top_offset.try_into().ok()?;
    rule.flags = HAS_CALLER | (u8::from(is_saved) * TOP_IS_SAVED);
    rule.flags |= match base {
        arch::STACK_POINTER => 0,
        arch::FRAME_POINTER => TOP_FROM_FRAME_POINTER,
        _ => return None,
    };
    let (flag, offset) = match row.register(Register(arch::FRAME_POINTER)) {
        Some(RegisterRule::Offset(offset)) => (SAVED_FROM_TOP, offset),
        Some(RegisterRule::Expression(expression)) => match simple(expression)? {
            (Register(arch::FRAME_POINTER), offset, false) => (SAVED_FROM_FRAME_POINTER, offset),
            _ => return None,
        },
        _ => (0, 0),
    };
    rule.flags |= flag;
    rule.saved_offset = (offset / WORD as i64).try_into().ok()?;
    Some(rule)
}

/// Of an expression that adds the two, and whether it then reads the word at that sum.
fn register_and_offset(
    expression: UnwindExpression<usize>,
    frames: &Frames,
    encoding: gimli::Encoding,
) -> Option<(Register, i64, bool)> {
    let mut operations = expression.get(frames).ok()?.operations(encoding);
    let mut next = || operations.next().ok();
    let Operation::RegisterOffset {
        register, offset, ..
    } = next()??
    else {
        return None;
    };
    match (next()?, next()?) {
        (None, _) => Some((register, offset, false)),
        (Some(Operation::Deref { .. }), None) => Some((register, offset, true)),
        _ => None,
    }
}
