//! A player's library, loaded into this process: a child's, or with `--isolation none` the referee's.

use super::{Call, Link, Receipt, Trouble, reply};
use abi_stable::library::{AbiHeaderRef, ROOT_MODULE_LOADER_NAME_WITH_NUL};
use anyhow::{Context, Result, anyhow, bail, ensure};
use libloading::os::unix::{Library as Dl, RTLD_LOCAL, RTLD_NOW};
use player_abi::layout::LayoutRef;
use player_abi::table::{Batch, ENCODING_COMPACT, ENCODING_JSON, PlayerTable, Progress, SYMBOL};
use serde::{Deserialize, Serialize};
use std::error::Error;
use std::ffi::{CStr, CString, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::Instant;

/// What a library says about itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Description {
    pub game: String,
    pub message_version: u32,
    pub json: bool,
}

/// One instance of a library's player. The library itself is never unloaded, because its threads
/// and thread-local destructors may outlive any instance.
pub(super) struct Library {
    table: &'static PlayerTable,
    instance: *mut c_void,
    pub description: Description,
}

impl Library {
    /// Runs the library's constructors, so a child must be confined first.
    pub fn load(file: &Path, data_dir: &Path) -> Result<Library> {
        // SAFETY: none can be promised for a stranger's code, which is why this normally runs in a child.
        let library = unsafe { Dl::open(Some(file), RTLD_NOW | RTLD_LOCAL) }.map_err(|error| {
            let reason = error.source().map_or_else(|| error.to_string(), ToString::to_string);
            let reason = reason.replace(&format!("{}: ", file.display()), "");
            anyhow!("it is not a library that loads here ({reason}). Give a package's folder, or a library built on this system with crate-type = [\"cdylib\"].")
        })?;
        let library: &'static Dl = Box::leak(Box::new(library));
        // SAFETY: this is the symbol's documented type.
        let entry = unsafe { library.get::<extern "C" fn() -> *const PlayerTable>(SYMBOL) }
            .map_err(|_| anyhow!("it exports no `{SYMBOL}`, so it holds no player. End src/lib.rs with your game's `export_player!(YourType);`."))?;
        check_layout(library)?;
        // SAFETY: the table is static, and the library stays loaded.
        let table = unsafe { entry().as_ref() }.with_context(|| format!("its `{SYMBOL}` returned null"))?;
        ensure!(!table.game.is_null(), "its table names no game");
        let description = Description {
            // SAFETY: the table promises a C string.
            game: unsafe { CStr::from_ptr(table.game) }.to_string_lossy().into_owned(),
            message_version: table.message_version,
            json: match table.encoding {
                ENCODING_COMPACT => false,
                ENCODING_JSON => true,
                other => bail!(
                    "it asks for encoding {other}, which this referee does not know. Rebuild it with this referee's SDK."
                ),
            },
        };
        let data_dir = CString::new(data_dir.as_os_str().as_bytes())?;
        // SAFETY: the string outlives the call.
        let instance = unsafe { (table.create)(data_dir.as_ptr()) };
        Ok(Library { table, instance, description })
    }

    /// Serves a batch. Returns the length that the library claims, which may exceed `reply`.
    pub fn call(&mut self, request: &[u8], reply: &mut [u8], progress: &Progress) -> usize {
        let mut batch = Batch {
            request: request.as_ptr(),
            request_length: request.len(),
            reply: reply.as_mut_ptr(),
            reply_capacity: reply.len(),
            reply_length: 0,
            progress,
        };
        // SAFETY: the instance is the library's own, and the buffers outlive the call.
        unsafe { (self.table.call)(self.instance, &mut batch) };
        // SAFETY: null means every stream. C's `printf` reaches no pipe until it is flushed.
        unsafe { libc::fflush(std::ptr::null_mut()) };
        batch.reply_length
    }
}

impl Drop for Library {
    fn drop(&mut self) {
        // SAFETY: the instance is the library's own, and is not used again.
        unsafe { (self.table.destroy)(self.instance) };
    }
}

/// `abi_stable`'s own loader caches the first library and returns it for every later path, so the
/// header is looked up here. Libraries in other languages have none.
fn check_layout(library: &Dl) -> Result<()> {
    // SAFETY: this is the type that `abi_stable` exports under this name; `upgrade` checks its version.
    let Ok(header) = (unsafe { library.get::<AbiHeaderRef>(ROOT_MODULE_LOADER_NAME_WITH_NUL) }) else {
        return Ok(());
    };
    header.upgrade().and_then(|header| header.ensure_layout::<LayoutRef>()).map_err(|error| {
        // The whole report runs to hundreds of lines.
        let report = error.to_string();
        let errors: Vec<&str> =
            report.lines().filter_map(|line| line.trim().strip_prefix("Error:")).map(str::trim).take(3).collect();
        let cause = if errors.is_empty() {
            report.trim().lines().next().unwrap_or_default().to_owned()
        } else {
            errors.join("; ")
        };
        anyhow!("its table has another layout than this referee's ({cause}). Rebuild it with this referee's SDK.")
    })
}

/// A library inside the referee.
pub(super) struct UnisolatedLink {
    library: Library,
    reply: Vec<u8>,
    progress: Progress,
}

impl UnisolatedLink {
    pub fn new(library: Library, reply_bytes: usize) -> UnisolatedLink {
        UnisolatedLink { library, reply: vec![0; reply_bytes], progress: Progress::default() }
    }
}

impl Link for UnisolatedLink {
    fn receive(&mut self, call: &Call<'_>, reply: &mut Vec<u8>) -> Result<Receipt, Trouble> {
        let start = Instant::now();
        let length = self.library.call(call.request, &mut self.reply, &self.progress);
        reply.extend_from_slice(self.reply.get(..length).ok_or_else(|| reply::oversized(length, self.reply.len()))?);
        Ok(Receipt { busy: start.elapsed(), printed: None })
    }
}
