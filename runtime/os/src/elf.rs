//! The dynamic sections of loaded files, as glibc's loader leaves them in memory.

use core::ffi::{CStr, c_char, c_int, c_void};
use core::iter::successors;
use core::ops::Range;
use core::slice;
use core::sync::atomic::AtomicUsize;

use libc::{Elf64_Phdr, Elf64_Sym};

use crate::arch;

const DT_PLTRELSZ: u64 = 2;
const DT_HASH: u64 = 4;
pub(crate) const DT_STRTAB: u64 = 5;
const DT_SYMTAB: u64 = 6;
const DT_RELA: u64 = 7;
const DT_RELASZ: u64 = 8;
pub(crate) const DT_SONAME: u64 = 14;
const DT_JMPREL: u64 = 23;
const DT_GNU_HASH: u64 = 0x6fff_fef5;
const DT_VERSYM: u64 = 0x6fff_fff0;
const DT_RELACOUNT: u64 = 0x6fff_fff9;
const DT_VERNEED: u64 = 0x6fff_fffe;
const STT_FUNC: u8 = 2;
const VERSYM_HIDDEN: u16 = 0x8000;

#[repr(C)]
struct Relocation {
    offset: usize,
    kind: u32,
    symbol: u32,
    addend: isize,
}

/// A library of which some versions are needed. Its offsets count from itself.
#[repr(C)]
struct NeededLibrary {
    revision: u16,
    version_count: u16,
    file: u32,
    first_version: u32,
    next: u32,
}

#[repr(C)]
struct NeededVersion {
    hash: u32,
    flags: u16,
    number: u16,
    name: u32,
    next: u32,
}

/// A loaded file. It only exists while the loader is kept from unloading it.
pub struct Object<'a> {
    pub base: usize,
    /// Empty for the program.
    pub path: &'a CStr,
    segments: &'a [Elf64_Phdr],
    /// Tags and values.
    dynamic: &'a [[u64; 2]],
    strings: usize,
    symbols: usize,
}

/// A function that an object exports, in its default version.
pub struct Export<'a> {
    pub name: &'a [u8],
    /// What the loader adds to the object's base to find it.
    pub value: &'a AtomicUsize,
}

/// A word that the loader has filled, or will fill, with the address of a symbol.
pub struct Reference<'a> {
    pub word: &'a AtomicUsize,
    pub may_be_lazy: bool,
    symbol: u32,
}

/// Runs `work` under the lock that keeps the list of loaded files from changing.
/// It is told how many files have ever been loaded. It must not call the loader, whose
/// other lock comes first.
pub fn locked<T>(work: impl FnOnce(Loaded) -> T) -> Option<T> {
    let (mut work, mut result) = (Some(work), None);
    each(&mut |first| {
        result = work.take().map(|work| {
            work(Loaded {
                loads: first.dlpi_adds,
                unloads: first.dlpi_subs,
            })
        });
        false
    });
    result
}

/// Runs `work` on the file that holds `address`, as [`locked`] does. It does not allocate.
pub fn with_object_at<T>(address: usize, work: impl FnOnce(&Object) -> T) -> Option<T> {
    let (mut work, mut result) = (Some(work), None);
    each(&mut |info| {
        let may_hold = info.dlpi_addr as usize <= address;
        // SAFETY: the loader holds its lock during this call.
        let object = may_hold.then(|| unsafe { Object::new(info) }).flatten();
        let holder = object.filter(|it| it.holds(address));
        result = holder.and_then(|it| Some(work.take()?(&it)));
        result.is_none()
    });
    result
}

/// Returns when a `dlopen` that another thread has begun is complete.
pub fn wait_for_loading() {
    // SAFETY: `Dl_info` is plain data. The call is made for the lock that it takes.
    unsafe { libc::dladdr(core::ptr::null(), &mut core::mem::zeroed()) };
}

pub struct Loaded {
    pub loads: u64,
    pub unloads: u64,
}

impl Loaded {
    /// In the order in which they were loaded.
    pub fn objects(&self) -> Vec<Object<'_>> {
        let mut objects = Vec::new();
        each(&mut |info| {
            // SAFETY: `self` exists only under the loader's lock.
            objects.extend(unsafe { Object::new(info) });
            true
        });
        objects
    }
}

type Visit<'a> = &'a mut dyn FnMut(&libc::dl_phdr_info) -> bool;

fn each(mut visit: Visit) {
    unsafe extern "C" fn step(
        info: *mut libc::dl_phdr_info,
        _: usize,
        visit: *mut c_void,
    ) -> c_int {
        // SAFETY: the loader describes one object, and `visit` is what `each` passed.
        c_int::from(unsafe { !(*visit.cast::<Visit>())(&*info) })
    }
    // SAFETY: the callback is given what it expects.
    unsafe { libc::dl_iterate_phdr(Some(step), (&raw mut visit).cast()) };
}

impl<'a> Object<'a> {
    /// # Safety
    /// The file that `info` describes stays loaded for `'a`.
    unsafe fn new(info: &libc::dl_phdr_info) -> Option<Self> {
        let base = info.dlpi_addr as usize;
        // SAFETY: the loader has mapped the program headers, and the segment that one names.
        let (segments, entries) = unsafe {
            let segments = slice::from_raw_parts(info.dlpi_phdr, info.dlpi_phnum.into());
            let dynamic = segments
                .iter()
                .find(|segment| segment.p_type == libc::PT_DYNAMIC)?;
            let start = base.wrapping_add(dynamic.p_vaddr as usize) as *const [u64; 2];
            (
                segments,
                slice::from_raw_parts(start, dynamic.p_memsz as usize / size_of::<[u64; 2]>()),
            )
        };
        let dynamic = entries.split(|&[tag, _]| tag == 0).next()?;
        let object = Self {
            base,
            // SAFETY: the loader keeps the name with the file.
            path: unsafe { CStr::from_ptr(info.dlpi_name) },
            segments,
            dynamic,
            strings: 0,
            symbols: 0,
        };
        Some(Self {
            strings: object.address(DT_STRTAB)?,
            symbols: object.address(DT_SYMTAB)?,
            ..object
        })
    }

    fn value(&self, tag: u64) -> Option<usize> {
        self.dynamic
            .iter()
            .find(|entry| entry[0] == tag)
            .map(|entry| entry[1] as usize)
    }

    /// The loader has added the base to an address, unless the dynamic section is read-only.
    fn address(&self, tag: u64) -> Option<usize> {
        let value = self.value(tag)?;
        [value, self.base.wrapping_add(value)]
            .into_iter()
            .find(|&address| self.holds(address))
    }

    fn range(&self, segment: &Elf64_Phdr) -> Range<usize> {
        let start = self.base.wrapping_add(segment.p_vaddr as usize);
        start..start + segment.p_memsz as usize
    }

    fn segment(&self, address: usize) -> Option<&Elf64_Phdr> {
        let mut loaded = self
            .segments
            .iter()
            .filter(|segment| segment.p_type == libc::PT_LOAD);
        loaded.find(|segment| self.range(segment).contains(&address))
    }

    pub fn holds(&self, address: usize) -> bool {
        self.segment(address).is_some()
    }

    /// Its first segment of instructions.
    pub fn code(&self) -> Option<Range<usize>> {
        let is_code = |it: &&Elf64_Phdr| it.p_type == libc::PT_LOAD && it.p_flags & libc::PF_X != 0;
        Some(self.range(self.segments.iter().find(is_code)?))
    }

    /// From `address` to the end of its segment, if that can be read.
    pub fn bytes_from(&self, address: usize) -> Option<&'a [u8]> {
        let segment = self.segment(address)?;
        let length = self.range(segment).end - address;
        // SAFETY: the segment is mapped for reading while the file is loaded.
        (segment.p_flags & libc::PF_R != 0)
            .then(|| unsafe { slice::from_raw_parts(address as *const u8, length) })
    }

    /// The contents of its segments of one type, such as `PT_NOTE`.
    pub fn contents_of(&self, segment_type: u32) -> impl Iterator<Item = &'a [u8]> {
        let wanted = move |it: &&Elf64_Phdr| it.p_type == segment_type;
        self.segments.iter().filter(wanted).filter_map(|segment| {
            let range = self.range(segment);
            self.bytes_from(range.start)?.get(..range.len())
        })
    }

    /// The first words of its initialized data that hold their own address. Its `__dso_handle`,
    /// which no symbol names, is one of them.
    pub fn self_pointers(&self) -> impl Iterator<Item = *mut c_void> {
        let writable = self
            .segments
            .iter()
            .filter(|segment| segment.p_type == libc::PT_LOAD && segment.p_flags & libc::PF_W != 0);
        let words = writable.flat_map(|segment| {
            let start = self.range(segment).start;
            (start.next_multiple_of(8)..start + segment.p_filesz as usize).step_by(8)
        });
        // SAFETY: it is an aligned word of a mapped segment.
        let found = words.filter(|&word| unsafe { (word as *const usize).read_volatile() } == word);
        found.take(16).map(|word| word as *mut c_void)
    }

    /// The protection that the loader gave the page of `address`.
    pub fn protection(&self, address: usize) -> Option<c_int> {
        let mut flags = self.segment(address)?.p_flags;
        for sealed in self
            .segments
            .iter()
            .filter(|segment| segment.p_type == libc::PT_GNU_RELRO)
        {
            let Range { start, end } = self.range(sealed);
            let page = arch::page_bytes();
            if (start / page..end / page).contains(&(address / page)) {
                flags = libc::PF_R;
            }
        }
        let rights = [
            (libc::PF_R, libc::PROT_READ),
            (libc::PF_W, libc::PROT_WRITE),
            (libc::PF_X, libc::PROT_EXEC),
        ];
        Some(
            rights
                .iter()
                .filter(|(flag, _)| flags & flag != 0)
                .map(|(_, right)| right)
                .sum(),
        )
    }

    fn string(&self, offset: usize) -> &'a [u8] {
        // SAFETY: the offset comes from this object's own tables.
        unsafe { CStr::from_ptr((self.strings + offset) as *const c_char) }.to_bytes()
    }

    pub fn soname(&self) -> &'a [u8] {
        self.value(DT_SONAME)
            .map_or(&[], |offset| self.string(offset))
    }

    /// Only the hash tables tell.
    fn symbol_count(&self) -> usize {
        // SAFETY: each word that is read lies in a hash table, as the loader would read it.
        let word = |table: usize, index: usize| unsafe { (table as *const u32).add(index).read() }
            as usize;
        let Some(table) = self.address(DT_GNU_HASH) else {
            return self.address(DT_HASH).map_or(0, |table| word(table, 1));
        };
        let (bucket_count, first_hashed, bloom_count) =
            (word(table, 0), word(table, 1), word(table, 2));
        let buckets = 4 + 2 * bloom_count;
        let last_chain = (buckets..buckets + bucket_count)
            .map(|bucket| word(table, bucket))
            .max();
        let ends_chain =
            |&symbol: &usize| word(table, buckets + bucket_count + symbol - first_hashed) & 1 != 0;
        let last = last_chain
            .filter(|&start| start >= first_hashed)
            .and_then(|start| (start..).find(ends_chain));
        last.map_or(first_hashed, |last| last + 1)
    }

    fn symbol(&self, index: usize) -> *mut Elf64_Sym {
        (self.symbols as *mut Elf64_Sym).wrapping_add(index)
    }

    pub fn exports(&self) -> impl Iterator<Item = Export<'a>> {
        let versions = self.address(DT_VERSYM).map(|table| table as *const u16);
        // SAFETY: both tables have an entry for each symbol, and a symbol's value is an aligned word.
        (1..self.symbol_count()).filter_map(move |index| unsafe {
            let symbol = self.symbol(index);
            let is_old =
                versions.is_some_and(|versions| versions.add(index).read() & VERSYM_HIDDEN != 0);
            ((*symbol).st_shndx != 0 && (*symbol).st_info & 0xf == STT_FUNC && !is_old).then(|| {
                Export {
                    name: self.string((*symbol).st_name as usize),
                    value: AtomicUsize::from_ptr((&raw mut (*symbol).st_value).cast()),
                }
            })
        })
    }

    fn relocations(&self, table: u64, size: u64) -> &'a [Relocation] {
        let Some((start, bytes)) = self.address(table).zip(self.value(size)) else {
            return &[];
        };
        // SAFETY: the dynamic section gives the table's place and size.
        unsafe {
            slice::from_raw_parts(start as *const Relocation, bytes / size_of::<Relocation>())
        }
    }

    pub fn references(&self) -> impl Iterator<Item = Reference<'a>> {
        // Most relocations name no symbol, and the linker puts those first.
        let data = self
            .relocations(DT_RELA, DT_RELASZ)
            .iter()
            .skip(self.value(DT_RELACOUNT).unwrap_or(0));
        data.chain(self.relocations(DT_JMPREL, DT_PLTRELSZ))
            .filter_map(|relocation| {
                let word = self.base.wrapping_add(relocation.offset) as *mut usize;
                let is_address = arch::ADDRESS_RELOCATIONS.contains(&relocation.kind);
                (is_address && relocation.addend == 0 && word.is_aligned()).then(|| Reference {
                    // SAFETY: it is an aligned word of this object.
                    word: unsafe { AtomicUsize::from_ptr(word) },
                    may_be_lazy: relocation.kind == arch::LAZY_RELOCATION,
                    symbol: relocation.symbol,
                })
            })
    }

    /// The name and version of each symbol that it takes from a library whose name begins so.
    pub fn imports_from(&self, library: &[u8]) -> Vec<(&'a [u8], &'a [u8])> {
        let Some((first, numbers)) = self.address(DT_VERNEED).zip(self.address(DT_VERSYM)) else {
            return Vec::new();
        };
        let step = |from: usize, bytes: u32| (bytes != 0).then_some(from + bytes as usize);
        // SAFETY: the loader has followed the same two lists, and each symbol has a version's number.
        unsafe {
            let library_at = |address: usize| &*(address as *const NeededLibrary);
            let version_at = |address: usize| &*(address as *const NeededVersion);
            let versions = successors(Some(first), |&at| step(at, library_at(at).next))
                .filter(|&at| {
                    self.string(library_at(at).file as usize)
                        .starts_with(library)
                })
                .flat_map(|at| {
                    successors(step(at, library_at(at).first_version), |&at| {
                        step(at, version_at(at).next)
                    })
                });
            let versions = Vec::from_iter(versions.map(version_at));
            let import = |reference: Reference| {
                let number = (numbers as *const u16)
                    .add(reference.symbol as usize)
                    .read()
                    & !VERSYM_HIDDEN;
                let version = versions.iter().find(|version| version.number == number)?;
                Some((self.name_of(&reference), self.string(version.name as usize)))
            };
            let references = (!versions.is_empty()).then(|| self.references());
            references
                .into_iter()
                .flatten()
                .filter_map(import)
                .collect()
        }
    }

    pub fn name_of(&self, reference: &Reference) -> &'a [u8] {
        // SAFETY: a relocation names one of its own object's symbols.
        self.string(unsafe { (*self.symbol(reference.symbol as usize)).st_name } as usize)
    }
}
