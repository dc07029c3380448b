//! Writes OTF2 archives, which Vampir and Scalasca read. The OTF2 library is loaded on request, so
//! roctap builds and runs without it.

mod library;

use std::ffi::CString;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::ptr::null_mut;

use self::library::{FlushCallbacks, Handle, MemoryCallbacks, keep_error};
pub use self::library::{Library, load};

/// The least that OTF2 allows. Each open location holds one chunk.
const EVENT_CHUNK_BYTES: u64 = 256 << 10;
const DEFINITION_CHUNK_BYTES: u64 = 1 << 20;
/// A text must fit a chunk, also when each of its bytes is an escaped NUL.
const MAX_TEXT_BYTES: usize = 256 << 10;
const UNDEFINED: u32 = u32::MAX;
const NANOSECONDS: u64 = 1_000_000_000;

static FLUSH: FlushCallbacks = FlushCallbacks {
    before: always_flush,
    after: None,
};
static MEMORY: MemoryCallbacks = MemoryCallbacks {
    allocate: one_chunk,
    free_all: free_chunk,
};

extern "C" fn always_flush(_: Handle, _: u8, _: u64, _: Handle, _: bool) -> u8 {
    1
}

/// Refusing a second chunk makes OTF2 write the first. By itself it would hold 128 MB for each writer.
extern "C" fn one_chunk(_: Handle, _: u8, _: u64, held: &mut Handle, bytes: u64) -> Handle {
    if !held.is_null() {
        return null_mut();
    }
    // SAFETY: any size may be asked for.
    *held = unsafe { libc::malloc(bytes as usize) };
    *held
}

extern "C" fn free_chunk(_: Handle, _: u8, _: u64, held: &mut Handle, _: bool) {
    // SAFETY: it is null or from `one_chunk`, and OTF2 has done with it.
    unsafe { libc::free(std::mem::replace(held, null_mut())) };
}

/// Definitions are numbered from 0 within their type.
#[derive(Clone, Copy)]
pub struct Text(u32);
#[derive(Clone, Copy)]
pub struct Attribute(u32);
#[derive(Clone, Copy, PartialEq)]
pub struct Region(u32);
#[derive(Clone, Copy)]
pub struct Node(u32);
#[derive(Clone, Copy)]
pub struct Group {
    id: u32,
    is_accelerator: bool,
}

/// A position among the open locations. [`Archive::close_locations`] ends its use.
#[derive(Clone, Copy)]
pub struct Location(usize);

struct OpenLocation {
    /// Null once it is closed.
    writer: Handle,
    name: Text,
    group: Group,
    events: u64,
    latest: u64,
}

#[derive(Default)]
struct Counts {
    texts: u32,
    attributes: u32,
    regions: u32,
    nodes: u32,
    groups: u32,
    closed_locations: u64,
}

pub struct Archive {
    caller: Caller,
    archive: Handle,
    definitions: Handle,
    /// Those of the next event. Writing an event empties it.
    attributes: Handle,
    locations: Vec<OpenLocation>,
    counts: Counts,
    /// The times of the first and the last event.
    span: Option<(u64, u64)>,
}

/// Calls a function of the library that returns a handle, or one that returns an error code.
macro_rules! call {
    ($caller:expr, $function:ident($($argument:expr),*) as Handle) => {{
        let handle = call!(@ $caller, $function($($argument),*));
        $caller.library.check(handle.is_null().into(), &$caller.path).map(|()| handle)
    }};
    ($caller:expr, $function:ident($($argument:expr),*)) => {
        $caller.library.check(call!(@ $caller, $function($($argument),*)), &$caller.path)
    };
    (@ $caller:expr, $function:ident($($argument:expr),*)) => {
        // SAFETY: handles are only kept while they are open, and never leave this module. Texts end
        // with a NUL, and OTF2 copies them.
        unsafe { ($caller.library.$function)($($argument),*) }
    };
}

struct Caller {
    library: &'static Library,
    path: PathBuf,
}

fn next(count: &mut u32) -> u32 {
    std::mem::replace(count, *count + 1)
}

impl Archive {
    /// Makes `NAME.otf2`, `NAME.def` and the folder `NAME` in `folder`. Messages call it `path`.
    pub fn create(folder: &Path, name: &str, path: PathBuf) -> io::Result<Self> {
        const WRITE: u8 = 0;
        const POSIX: u8 = 1;
        const UNCOMPRESSED: u8 = 1;
        let caller = Caller {
            library: load()?,
            path,
        };
        call!(@ caller, Error_RegisterCallback(keep_error, null_mut()));
        let (folder, name) = (
            CString::new(folder.as_os_str().as_bytes())?,
            CString::new(name)?,
        );
        let archive = call!(
            caller,
            Archive_Open(
                folder.as_ptr(),
                name.as_ptr(),
                WRITE,
                EVENT_CHUNK_BYTES,
                DEFINITION_CHUNK_BYTES,
                POSIX,
                UNCOMPRESSED
            ) as Handle
        )?;
        call!(
            caller,
            Archive_SetFlushCallbacks(archive, &FLUSH, null_mut())
        )?;
        call!(
            caller,
            Archive_SetMemoryCallbacks(archive, &MEMORY, null_mut())
        )?;
        call!(caller, Archive_SetSerialCollectiveCallbacks(archive))?;
        call!(caller, Archive_SetCreator(archive, c"roctap".as_ptr()))?;
        call!(caller, Archive_OpenEvtFiles(archive))?;
        call!(caller, Archive_OpenDefFiles(archive))?;
        Ok(Self {
            archive,
            definitions: call!(caller, Archive_GetGlobalDefWriter(archive) as Handle)?,
            attributes: call!(caller, AttributeList_New() as Handle)?,
            locations: Vec::new(),
            counts: Counts::default(),
            span: None,
            caller,
        })
    }

    pub fn text(&mut self, text: &str) -> io::Result<Text> {
        let text = &text[..text.floor_char_boundary(MAX_TEXT_BYTES)];
        let (id, text) = (
            next(&mut self.counts.texts),
            CString::new(text.replace('\0', "\\0"))?,
        );
        call!(
            self.caller,
            GlobalDefWriter_WriteString(self.definitions, id, text.as_ptr())
        )?;
        Ok(Text(id))
    }

    /// Its values are texts.
    pub fn attribute(&mut self, name: &str) -> io::Result<Attribute> {
        const STRING: u8 = 11;
        let (id, Text(name)) = (next(&mut self.counts.attributes), self.text(name)?);
        call!(
            self.caller,
            GlobalDefWriter_WriteAttribute(self.definitions, id, name, name, STRING)
        )?;
        Ok(Attribute(id))
    }

    pub fn region(&mut self, Text(name): Text, Text(description): Text) -> io::Result<Region> {
        const FUNCTION: u8 = 1;
        const USER: u8 = 1;
        let id = next(&mut self.counts.regions);
        call!(
            self.caller,
            GlobalDefWriter_WriteRegion(
                self.definitions,
                id,
                name,
                name,
                description,
                FUNCTION,
                USER,
                0,
                UNDEFINED,
                0,
                0
            )
        )?;
        Ok(Region(id))
    }

    /// A part of the machine, such as a host.
    pub fn node(&mut self, name: &str, class: &str, parent: Option<Node>) -> io::Result<Node> {
        let (Text(name), Text(class)) = (self.text(name)?, self.text(class)?);
        let (id, parent) = (
            next(&mut self.counts.nodes),
            parent.map_or(UNDEFINED, |it| it.0),
        );
        call!(
            self.caller,
            GlobalDefWriter_WriteSystemTreeNode(self.definitions, id, name, class, parent)
        )?;
        Ok(Node(id))
    }

    /// A process, or with `creator` an accelerator that this process uses.
    pub fn group(
        &mut self,
        name: &str,
        Node(node): Node,
        creator: Option<Group>,
    ) -> io::Result<Group> {
        const PROCESS: u8 = 1;
        const ACCELERATOR: u8 = 2;
        let (id, Text(name)) = (next(&mut self.counts.groups), self.text(name)?);
        let (kind, parent) = creator.map_or((PROCESS, UNDEFINED), |it| (ACCELERATOR, it.id));
        call!(
            self.caller,
            GlobalDefWriter_WriteLocationGroup(self.definitions, id, name, kind, node, parent)
        )?;
        Ok(Group {
            id,
            is_accelerator: creator.is_some(),
        })
    }

    /// A thread of a process, or a stream of an accelerator.
    pub fn location(&mut self, name: &str, group: Group) -> io::Result<Location> {
        let id = self.counts.closed_locations + self.locations.len() as u64;
        let writer = call!(
            self.caller,
            Archive_GetEvtWriter(self.archive, id) as Handle
        )?;
        let name = self.text(name)?;
        self.locations.push(OpenLocation {
            writer,
            name,
            group,
            events: 0,
            latest: 0,
        });
        Ok(Location(self.locations.len() - 1))
    }

    /// The time of its last event. A later event with an earlier time gets this one.
    pub fn latest(&self, location: Location) -> u64 {
        self.locations[location.0].latest
    }

    /// Gives the next event this attribute.
    pub fn add_attribute(&mut self, attribute: Attribute, value: Text) -> io::Result<()> {
        call!(
            self.caller,
            AttributeList_AddStringRef(self.attributes, attribute.0, value.0)
        )
    }

    pub fn enter(&mut self, location: Location, time: u64, region: Region) -> io::Result<()> {
        let (writer, time) = self.count_event(location, time);
        call!(
            self.caller,
            EvtWriter_Enter(writer, self.attributes, time, region.0)
        )
    }

    pub fn leave(&mut self, location: Location, time: u64, region: Region) -> io::Result<()> {
        let (writer, time) = self.count_event(location, time);
        call!(
            self.caller,
            EvtWriter_Leave(writer, self.attributes, time, region.0)
        )
    }

    pub fn has_locations(&self) -> bool {
        self.counts.closed_locations > 0
    }

    /// Frees its memory. A later event on it is an error.
    pub fn close(&mut self, location: Location) -> io::Result<()> {
        match std::mem::replace(&mut self.locations[location.0].writer, null_mut()) {
            writer if writer.is_null() => Ok(()),
            writer => call!(self.caller, Archive_CloseEvtWriter(self.archive, writer)),
        }
    }

    pub fn close_locations(&mut self) -> io::Result<()> {
        const THREAD: u8 = 1;
        const STREAM: u8 = 2;
        (0..self.locations.len()).try_for_each(|it| self.close(Location(it)))?;
        for OpenLocation {
            name,
            group,
            events,
            ..
        } in self.locations.drain(..)
        {
            let (id, kind) = (
                self.counts.closed_locations,
                if group.is_accelerator { STREAM } else { THREAD },
            );
            self.counts.closed_locations += 1;
            // Readers expect a file of local definitions, even if it has none.
            let local = call!(
                self.caller,
                Archive_GetDefWriter(self.archive, id) as Handle
            )?;
            call!(self.caller, Archive_CloseDefWriter(self.archive, local))?;
            call!(
                self.caller,
                GlobalDefWriter_WriteLocation(self.definitions, id, name.0, kind, events, group.id)
            )?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.close_locations()?;
        let (first, last) = self.span.unwrap_or_default();
        call!(
            self.caller,
            GlobalDefWriter_WriteClockProperties(
                self.definitions,
                NANOSECONDS,
                first,
                last - first,
                u64::MAX
            )
        )?;
        call!(
            self.caller,
            Archive_CloseGlobalDefWriter(self.archive, self.definitions)
        )?;
        call!(self.caller, Archive_CloseEvtFiles(self.archive))?;
        call!(self.caller, Archive_CloseDefFiles(self.archive))?;
        call!(self.caller, AttributeList_Delete(self.attributes))?;
        call!(self.caller, Archive_Close(self.archive))
    }

    fn count_event(&mut self, location: Location, time: u64) -> (Handle, u64) {
        let location = &mut self.locations[location.0];
        let time = time.max(location.latest);
        (location.events, location.latest) = (location.events + 1, time);
        let (first, last) = self.span.unwrap_or((time, time));
        self.span = Some((first.min(time), last.max(time)));
        (location.writer, time)
    }
}
