//! Numbers HIP's executable graphs, and tells of their launches.

use core::ffi::c_void;
use core::marker::PhantomData;
use core::ptr::NonNull;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};

use roctap_generated::hip::args::*;
use roctap_generated::{Operation, Tracer};
use roctap_os::errno;

use crate::activity::{Change, Graph};
use crate::consumer::{Consumer, Counter, Kind};
use crate::handle_map::HandleMap;
use crate::session::HasLayer;

static IDS: HandleMap<AtomicU64, 256> = HandleMap::new();
static NEXT_ID: Counter = Counter::new();

/// What a function does with the graph in its first parameter.
enum Use {
    Creates,
    Destroys,
    Launches,
}

const fn use_of(index: usize) -> Option<Use> {
    Some(match index {
        hipGraphInstantiate::INDEX
        | hipGraphInstantiateWithFlags::INDEX
        | hipGraphInstantiateWithParams::INDEX => Use::Creates,
        hipGraphExecDestroy::INDEX => Use::Destroys,
        hipGraphLaunch::INDEX | hipGraphLaunch_spt::INDEX => Use::Launches,
        _ => return None,
    })
}

pub fn needs<C: Consumer>(index: usize) -> bool {
    use_of(index).is_some() && C::wants(Kind::Graphs)
}

/// These go beneath the API's wrappers, so that what they tell lies inside the call.
pub struct Hooks<C>(PhantomData<C>);

impl<C: HasLayer> Tracer for Hooks<C> {
    fn wants(index: usize) -> bool {
        needs::<C>(index) && C::layer().graph_originals.get(index).is_none()
    }

    fn keep_original(index: usize, function: NonNull<c_void>) {
        C::layer().graph_originals.set(index, Some(function));
    }

    #[inline(always)]
    unsafe fn trace<O: Operation>(arguments: O) -> O::Result {
        // SAFETY: the arguments are the program's, and each original is its operation's.
        let forward = || unsafe { C::layer().graph_originals.forward(arguments) };
        let Some(usage) = (const { use_of(O::INDEX) }) else {
            return forward();
        };
        // SAFETY: the first parameter of each of those functions is a pointer.
        let first = unsafe { (&raw const arguments).cast::<usize>().read() };
        match usage {
            Use::Creates => {
                let result = forward();
                if O::succeeded(&result) {
                    // SAFETY: the call has just written the new graph's handle there.
                    errno::preserving(|| number::<C>(unsafe { *(first as *const usize) }));
                }
                result
            }
            Use::Destroys => {
                // Beforehand, since another thread may be given the handle at once.
                let known = find(first);
                IDS.remove(first as u64);
                let result = forward();
                if let Some(graph) = known {
                    errno::preserving(|| C::graph(Change::Destroyed, graph));
                }
                result
            }
            Use::Launches if first == 0 => forward(),
            Use::Launches => {
                let launch = errno::preserving(|| {
                    C::enter_graph(find(first).unwrap_or_else(|| number::<C>(first)))
                });
                let result = forward();
                if let Some(launch) = launch {
                    errno::preserving(|| C::leave_graph(launch, O::succeeded(&result)));
                }
                result
            }
        }
    }
}

fn find(handle: usize) -> Option<Graph> {
    let id = IDS.get(handle as u64)?.load(Relaxed);
    Some(Graph { id, handle })
}

/// A graph that is older than the hooks gets its ID at its first launch.
fn number<C: Consumer>(handle: usize) -> Graph {
    let id = IDS.get_or_insert(handle as u64, |id| id.store(NEXT_ID.next(), Relaxed));
    let graph = Graph {
        id: id.load(Relaxed),
        handle,
    };
    C::graph(Change::Created, graph);
    graph
}
