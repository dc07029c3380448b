//! Code objects and their kernels. They count as loaded from when their executable is frozen.

use std::sync::{Mutex, PoisonError, RwLock};

use roctap_generated::hsa::types::hsa_executable_t;
use roctap_os::pages::PageMap;
use roctap_os::sync::lock;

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
    /// By kernel object.
    kernels: RwLock<PageMap<u64, KnownKernel>>,
}

struct Loaded<C: Consumer> {
    executable: u64,
    kernel_objects: Vec<u64>,
    reported: C::Loaded,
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
            kernels: RwLock::default(),
        }
    }

    /// One of no known code object has the ID 0.
    #[inline]
    pub fn kernel(&self, kernel_object: u64) -> KnownKernel {
        let find = || self.kernels.read().ok()?.get(&kernel_object).copied();
        critical::section(find).flatten().unwrap_or_default()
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
            self.change_kernels(|kernels| {
                for symbol in &mut code_object.kernels {
                    symbol.id = KERNEL_IDS.next();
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
                reported: C::load(code_object),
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
                (loaded.kernel_objects.iter()).for_each(|object| _ = kernels.remove(object));
            });
            C::unload(loaded.reported);
        }
    }
}
