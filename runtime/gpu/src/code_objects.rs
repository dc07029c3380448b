//! Code objects and their kernels. They count as loaded from when their executable is frozen.

use roctap_generated::hsa::{args, types::*};

use super::session::{Session, forward, lock};
use super::{Consumer, Kind};
use roctap_os::errno;

/// A code object that has not been unloaded.
pub struct Resident<Loaded> {
    executable: u64,
    kernel_objects: Vec<u64>,
    loaded: Loaded,
}

pub fn are_wanted<C: Consumer>() -> bool {
    C::wants(Kind::CodeObjects) || C::wants(Kind::Kernels)
}

impl<C: Consumer> Session<C> {
    /// For a tool that arrives while ROCr is running.
    pub fn load_earlier_executables(&self) {
        let loader = self.loader.as_ref().filter(|_| are_wanted::<C>());
        for executable in loader
            .iter()
            .flat_map(|loader| loader.frozen_executables(&self.rocr))
        {
            // SAFETY: it is frozen.
            unsafe { self.load(executable) };
        }
    }

    /// # Safety
    /// The arguments are the program's.
    pub unsafe fn freeze(&self, call: args::hsa_executable_freeze) -> hsa_status_t {
        // SAFETY: the caller's promise.
        unsafe {
            let status = forward::<C, _>(call);
            if status == HSA_STATUS_SUCCESS {
                errno::preserving(|| self.load(call.executable));
            }
            status
        }
    }

    unsafe fn load(&self, executable: hsa_executable_t) {
        let Some(loader) = &self.loader else { return };
        // SAFETY: the caller passes a frozen executable.
        for mut code_object in unsafe { loader.code_objects(&self.rocr, executable) } {
            code_object.id = C::layer().code_object_ids.next();
            code_object
                .kernels
                .iter_mut()
                .for_each(|kernel| kernel.id = C::layer().kernel_ids.next());
            let ids = || {
                code_object
                    .kernels
                    .iter()
                    .map(|kernel| (kernel.kernel_object, kernel.id))
            };
            self.with_state(|state| state.kernel_ids.extend(ids()));
            let kernel_objects = ids().map(|(kernel_object, _)| kernel_object).collect();
            let loaded = C::load(code_object);
            lock(&self.code_objects).push(Resident {
                executable: executable.handle,
                kernel_objects,
                loaded,
            });
        }
    }

    /// Reports the code objects of the `chosen` executables as unloaded.
    pub fn unload(&self, chosen: impl Fn(u64) -> bool) {
        errno::preserving(|| {
            let unloaded: Vec<_> = lock(&self.code_objects)
                .extract_if(.., |each| chosen(each.executable))
                .collect();
            if !unloaded.is_empty() {
                // Tools flush at an unload, while they still know the kernels' names.
                self.settle();
            }
            for Resident {
                kernel_objects,
                loaded,
                ..
            } in unloaded
            {
                self.with_state(|state| {
                    kernel_objects
                        .iter()
                        .for_each(|object| _ = state.kernel_ids.remove(object))
                });
                C::unload(loaded);
            }
        });
    }
}
