//! Code objects and their kernels. They count as loaded from when their executable is frozen.

use core::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Mutex, PoisonError, RwLock};

use roctap_generated::hsa::types::hsa_executable_t;
use roctap_os::pages::PageMap;
use roctap_os::sync::lock;

use crate::activity::CodeObject;
use crate::consumer::{Consumer, Counter};
use crate::copy_kernels::CopyKernel;
use crate::critical;
use crate::rocr::{LoaderExtension, Rocr};

static CODE_OBJECT_IDS: Counter = Counter::new();
static KERNEL_IDS: Counter = Counter::new();

pub struct CodeObjects<C: Consumer> {
    rocr: &'static Rocr,
    loader: Option<LoaderExtension>,
    loaded: Mutex<Vec<Loaded<C>>>,
    /// For a ring: what has been unloaded, by its digest.
    described: Mutex<BTreeMap<u64, Vec<Description<C>>>>,
    /// By kernel object.
    kernels: RwLock<PageMap<u64, KnownKernel>>,
    /// Of those that were launched and copy nothing: what the place does not tell of the object's
    /// address, and below it the ID. It changes only under the lock of `kernels`.
    recent: Box<[AtomicU64]>,
}

const RECENT_KERNELS: u64 = 1 << 12;
const DESCRIPTOR_BYTES: u64 = 64;

/// A place in `recent`, and the rest of the address.
#[inline(always)]
fn split(kernel_object: u64) -> (usize, u64) {
    let number = kernel_object / DESCRIPTOR_BYTES;
    (
        (number % RECENT_KERNELS) as usize,
        number / RECENT_KERNELS + 1,
    )
}

/// With its first kernel's ID.
type Description<C> = (u64, <C as Consumer>::Loaded);

struct Loaded<C: Consumer> {
    executable: u64,
    kernel_objects: Vec<u64>,
    /// Only for a ring.
    digest: Option<u64>,
    first_kernel_id: u64,
    reported: C::Loaded,
}

/// Of all that is described but addresses.
fn digest_of(code_object: &CodeObject) -> u64 {
    let mut hasher = DefaultHasher::new();
    (code_object.agent.node, code_object.load_size).hash(&mut hasher);
    for it in &code_object.kernels {
        let sizes = [
            it.kernarg_segment_size,
            it.group_segment_size,
            it.private_segment_size,
        ];
        (&it.name, sizes, it.registers).hash(&mut hasher);
    }
    hasher.finish()
}

#[derive(Clone, Copy, Default)]
pub struct KnownKernel {
    pub id: u64,
    pub argument_bytes: u32,
    pub copies: Option<CopyKernel>,
}

impl<C: Consumer> CodeObjects<C> {
    pub fn new(rocr: &'static Rocr) -> Self {
        Self {
            rocr,
            loader: LoaderExtension::open(rocr),
            loaded: Mutex::default(),
            described: Mutex::default(),
            kernels: RwLock::default(),
            recent: (0..RECENT_KERNELS).map(|_| AtomicU64::new(0)).collect(),
        }
    }

    /// One of no known code object has the ID 0.
    #[inline]
    pub fn kernel(&self, kernel_object: u64) -> KnownKernel {
        let find = || {
            let kernels = self.kernels.read().ok()?;
            let (known, (place, rest)) = (*kernels.get(&kernel_object)?, split(kernel_object));
            if known.copies.is_none() && (known.id | rest) >> 32 == 0 {
                self.recent[place].store(rest << 32 | known.id, Relaxed);
            }
            Some(known)
        };
        critical::section(find).flatten().unwrap_or_default()
    }

    /// The ID of a kernel that copies nothing, if it can be had without a lock.
    #[inline(always)]
    pub fn recent_id(&self, kernel_object: u64) -> Option<u64> {
        let (place, rest) = split(kernel_object);
        let entry = self.recent.get(place)?.load(Relaxed);
        (entry >> 32 == rest).then_some(entry & u64::from(u32::MAX))
    }

    fn change_kernels(&self, change: impl FnOnce(&mut PageMap<u64, KnownKernel>)) {
        critical::section(|| {
            change(&mut self.kernels.write().unwrap_or_else(PoisonError::into_inner))
        });
    }

    /// For a tool that arrives while ROCr is running.
    pub fn load_earlier_executables(&self) {
        for executable in self
            .loader
            .iter()
            .flat_map(|it| it.frozen_executables(self.rocr))
        {
            // SAFETY: ROCr has just said that it is frozen.
            unsafe { self.load(executable) };
        }
    }

    /// # Safety
    /// `executable` is frozen.
    pub unsafe fn load(&self, executable: hsa_executable_t) {
        let is_known = lock(&self.loaded)
            .iter()
            .any(|it| it.executable == executable.handle);
        let Some(loader) = self.loader.as_ref().filter(|_| !is_known) else {
            return;
        };
        // SAFETY: it is frozen, which is all that this asks.
        for mut code_object in unsafe { loader.code_objects(self.rocr, executable) } {
            code_object.id = CODE_OBJECT_IDS.next();
            let digest = C::has_ring().then(|| digest_of(&code_object));
            let (earlier_id, reported) = digest
                .and_then(|it| lock(&self.described).get_mut(&it)?.pop())
                .unzip();
            let first_kernel_id =
                earlier_id.unwrap_or_else(|| KERNEL_IDS.take(code_object.kernels.len() as u64));
            self.change_kernels(|kernels| {
                for (id, symbol) in (first_kernel_id..).zip(&mut code_object.kernels) {
                    symbol.id = id;
                    let known = KnownKernel {
                        id: symbol.id,
                        argument_bytes: symbol.kernarg_segment_size,
                        copies: CopyKernel::named(symbol.name.as_bytes()),
                    };
                    kernels.insert(symbol.kernel_object, known);
                }
            });
            let loaded = Loaded {
                executable: executable.handle,
                kernel_objects: code_object
                    .kernels
                    .iter()
                    .map(|it| it.kernel_object)
                    .collect(),
                digest,
                first_kernel_id,
                reported: reported.unwrap_or_else(|| C::load(code_object)),
            };
            lock(&self.loaded).push(loaded);
        }
    }

    /// Reports the code objects of the `chosen` executables as unloaded, after `settle`: tools
    /// flush at an unload, while they still know the kernels' names.
    pub fn unload(&self, chosen: impl Fn(u64) -> bool, settle: impl FnOnce()) {
        let is_chosen = |each: &mut Loaded<C>| chosen(each.executable);
        let unloaded: Vec<_> = lock(&self.loaded).extract_if(.., is_chosen).collect();
        if !unloaded.is_empty() {
            settle();
        }
        for loaded in unloaded {
            self.change_kernels(|kernels| {
                for &object in &loaded.kernel_objects {
                    kernels.remove(&object);
                    self.recent[split(object).0].store(0, Relaxed);
                }
            });
            match loaded.digest {
                Some(digest) => lock(&self.described)
                    .entry(digest)
                    .or_default()
                    .push((loaded.first_kernel_id, loaded.reported)),
                None => C::unload(loaded.reported),
            }
        }
    }
}
