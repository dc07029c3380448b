//! A runtime's function tables as raw memory. No byte past a table's reported size is touched.

use core::ffi::c_void;
use core::fmt;
use core::ptr::{NonNull, null_mut};
use core::sync::atomic::{AtomicPtr, Ordering};

use crate::Tracer;

/// What each of HSA's tables starts with.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ApiTableVersion {
    pub major_id: u32,
    /// The size of the table in bytes.
    pub minor_id: u32,
    pub step_id: u32,
    pub reserved: u32,
}

/// A table that the definitions do not describe in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownLayout {
    pub table: &'static str,
    /// Major and step, if the table states them.
    pub version: Option<(u32, u32)>,
    pub size: usize,
    /// The bytes at its start that are known, and traced. With 0 the whole table is left alone.
    pub known_size: usize,
}

/// What any table says of itself. All of it is known if `known_size` is its `size`.
pub type Found = UnknownLayout;

impl UnknownLayout {
    /// The same table as one of which the first `known_size` bytes are known, if it has more slots.
    fn beyond(self, known_size: usize) -> Option<Self> {
        (self.size >= known_size + size_of::<usize>()).then_some(Self { known_size, ..self })
    }
}

impl fmt::Display for UnknownLayout {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { table, size, .. } = self;
        if self.known_size == 0 {
            write!(out, "{table} has an unknown layout (")?;
            if let Some((major, step)) = self.version {
                write!(out, "major version {major}, step {step}, ")?;
            }
            write!(out, "{size} bytes) and is left alone")?;
        } else {
            let [all, known] = [size, &self.known_size].map(|bytes| bytes / size_of::<usize>());
            write!(
                out,
                "{table} is newer than this roctap, which does not trace the last {} of its entries",
                all - known
            )?;
        }
        out.write_str(
            "; update roctap, or rebuild it after `make generate HEADERS_FROM=/opt/rocm/include`",
        )
    }
}

impl core::error::Error for UnknownLayout {}

#[derive(Clone, Copy, Debug)]
pub enum Prefix {
    /// An [`ApiTableVersion`].
    Version,
    /// A 64-bit size, and no version. Its major version counts as 0.
    Size,
}

/// The layout that a table has in some release.
#[derive(Clone, Copy, Debug)]
pub struct Known {
    pub major: u32,
    pub size: u16,
    pub layout: u16,
}

/// All that is known of where one table has its slots.
#[derive(Clone, Copy, Debug)]
pub struct Layouts {
    pub name: &'static str,
    pub prefix: Prefix,
    /// The index of the operation with ID 0.
    pub first_index: usize,
    /// How many IDs there are.
    pub count: usize,
    /// The newest is last.
    pub known: &'static [Known],
    /// For each layout, the offset of each ID, or 0 where it has no slot.
    pub offsets: &'static [u16],
}

/// Memory that is readable up to `size`.
#[derive(Clone, Copy)]
struct Memory {
    start: *mut c_void,
    size: usize,
}

impl Memory {
    fn pointer_at(&self, offset: usize) -> Option<&AtomicPtr<c_void>> {
        let inside = offset.is_multiple_of(size_of::<usize>())
            && offset < self.size
            && self.size - offset >= size_of::<usize>();
        // SAFETY: the whole pointer lies inside the table, and is aligned as the table is.
        inside.then(|| unsafe { AtomicPtr::from_ptr(self.start.byte_add(offset).cast()) })
    }
}

/// What `table` says of itself, in the form that reports it if it proves unknown.
/// Nothing for a null table or for version 0, which is how ROCr marks one that it does not fill.
///
/// # Safety
/// `table` is null or starts with `prefix`.
unsafe fn read_prefix(
    table: *mut c_void,
    name: &'static str,
    prefix: Prefix,
) -> Option<UnknownLayout> {
    let table = NonNull::new(table)?;
    match prefix {
        Prefix::Size => {
            // SAFETY: the table is not null, and one with this prefix starts with its size.
            let size = unsafe { table.cast::<u64>().read() };
            Some(UnknownLayout {
                table: name,
                version: None,
                size: size as usize,
                known_size: 0,
            })
        }
        Prefix::Version => {
            // SAFETY: the table is not null, and one with this prefix starts with its version.
            let ApiTableVersion {
                major_id,
                minor_id,
                step_id,
                ..
            } = unsafe { table.cast().read() };
            (major_id != 0).then_some(UnknownLayout {
                table: name,
                version: Some((major_id, step_id)),
                size: minor_id as usize,
                known_size: 0,
            })
        }
    }
}

/// A table of pointers to tables.
pub struct Root {
    memory: Memory,
    /// Present if it has members past the known ones.
    pub longer: Option<UnknownLayout>,
}

impl Root {
    /// A null root, or one of version 0, has no tables.
    ///
    /// # Safety
    /// `root` is null or as large as it says, for as long as the result is used.
    pub unsafe fn open(
        root: *mut c_void,
        name: &'static str,
        majors: &[u32],
        known_size: usize,
    ) -> Result<Root, UnknownLayout> {
        // SAFETY: a root that is not null starts with its version.
        match unsafe { read_prefix(root, name, Prefix::Version) } {
            Some(found)
                if found
                    .version
                    .is_some_and(|(major, _)| !majors.contains(&major)) =>
            {
                Err(found)
            }
            found => Ok(Root {
                memory: Memory {
                    start: root,
                    size: found.map_or(0, |found| found.size),
                },
                longer: found.and_then(|found| found.beyond(known_size)),
            }),
        }
    }

    /// Null if the root ends before `offset`.
    pub fn table(&self, offset: usize) -> *mut c_void {
        self.memory
            .pointer_at(offset)
            .map_or(null_mut(), |member| member.load(Ordering::Relaxed))
    }
}

/// A table whose layout is known.
pub struct Slots {
    memory: Memory,
    offsets: &'static [u16],
    /// Present if it has slots past the known ones.
    longer: Option<UnknownLayout>,
}

impl Slots {
    /// The slot of the operation with this ID, if the table has it.
    pub fn get(&self, id: usize) -> Option<&AtomicPtr<c_void>> {
        let offset = self.offsets.get(id).filter(|&&offset| offset != 0)?;
        self.memory.pointer_at(usize::from(*offset))
    }
}

impl Layouts {
    /// Nothing for a null table or for version 0.
    ///
    /// # Safety
    /// `table` is null or as large as it says, for as long as the result is used.
    pub unsafe fn open(&self, table: *mut c_void) -> Result<Option<Slots>, UnknownLayout> {
        // SAFETY: a table that is not null starts with the prefix that its definition states.
        let Some(found) = (unsafe { read_prefix(table, self.name, self.prefix) }) else {
            return Ok(None);
        };
        let known = self
            .choose(found.version.map_or(0, |(major, _)| major), found.size)
            .ok_or(found)?;
        // What lies past the known end could be anything.
        let memory = Memory {
            start: table,
            size: found.size.min(known.size.into()),
        };
        Ok(Some(Slots {
            memory,
            offsets: self.offsets_of(known),
            longer: found.beyond(known.size.into()),
        }))
    }

    fn choose(&self, major: u32, size: usize) -> Option<&Known> {
        let same_major = self.known.iter().filter(|known| known.major == major);
        let exact = same_major
            .clone()
            .find(|known| usize::from(known.size) == size);
        let longest = same_major.clone().max_by_key(|known| known.size);
        exact.or(longest.filter(|longest| {
            same_major
                .clone()
                .all(|known| known.layout == longest.layout)
        }))
    }

    pub(crate) fn offsets_of(&self, known: &Known) -> &'static [u16] {
        let start = usize::from(known.layout) * self.count;
        self.offsets
            .get(start..start + self.count)
            .unwrap_or_default()
    }

    /// # Safety
    /// `table` is null, or writable and as large as it says. `wrapper` gives functions of the slots' types.
    pub unsafe fn install<T: Tracer>(
        &self,
        table: *mut c_void,
        wrapper: fn(usize) -> Option<NonNull<c_void>>,
        unknown: &mut dyn FnMut(UnknownLayout),
    ) {
        // SAFETY: the table is as large as it says, and its slots are only used within this call.
        let (opened, found) =
            unsafe { (self.open(table), read_prefix(table, self.name, self.prefix)) };
        if let Some(mut found) = found {
            if let Ok(Some(slots)) = &opened {
                found.known_size = slots.longer.map_or(found.size, |it| it.known_size);
            }
            T::notice(table, found);
        }
        let Ok(Some(slots)) = opened.map_err(&mut *unknown) else {
            return;
        };
        slots.longer.into_iter().for_each(unknown);
        for id in 0..self.count {
            let index = self.first_index + id;
            if T::wants(index)
                && let Some(slot) = slots.get(id)
                && let Some(original) = NonNull::new(slot.load(Ordering::Acquire))
                && let Some(wrapper) = wrapper(index).filter(|&wrapper| wrapper != original)
            {
                T::keep_original(index, original);
                // Another thread may call through the slot at once, and must then find the original.
                slot.store(wrapper.as_ptr(), Ordering::Release);
            }
        }
    }

    /// Fills `copy` with the slots that `table` has.
    ///
    /// # Safety
    /// `table` is null or as large as it says. `Struct` has the newest layout.
    pub unsafe fn copy<Struct>(
        &self,
        table: *mut c_void,
        mut copy: Struct,
    ) -> Result<Option<Struct>, UnknownLayout> {
        // SAFETY: the table is as large as it says, and its slots are only used within this call.
        let Some((from, newest)) = (unsafe { self.open(table) })?.zip(self.known.last()) else {
            return Ok(None);
        };
        let memory = Memory {
            start: (&raw mut copy).cast(),
            size: size_of::<Struct>(),
        };
        let to = Slots {
            memory,
            offsets: self.offsets_of(newest),
            longer: None,
        };
        for (from, to) in (0..self.count).filter_map(|id| from.get(id).zip(to.get(id))) {
            to.store(from.load(Ordering::Relaxed), Ordering::Relaxed);
        }
        Ok(Some(copy))
    }
}
