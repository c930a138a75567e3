//! Version 1 of the C table that every player library exports. It is frozen: growth is a new symbol.

use std::ffi::{c_char, c_void};
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

/// The exported function that returns a pointer to a static [`PlayerTable`].
pub const SYMBOL: &str = "referee_player_v1";

/// Messages are in the game's compact encoding, each after a tag byte.
pub const ENCODING_COMPACT: u32 = 0;
/// Messages are JSON objects, each on a line of its own.
pub const ENCODING_JSON: u32 = 1;

/// The 64-bit words that hold a callback's name.
pub const CALLBACK_WORDS: usize = 3;
/// The bytes that hold a player's last words.
pub const LAST_WORDS_BYTES: usize = 1000;

/// What a library offers. No function here may unwind.
#[repr(C)]
#[cfg_attr(feature = "layout", derive(abi_stable::StableAbi))]
pub struct PlayerTable {
    /// The name of the game that it plays, ending in a zero byte.
    pub game: *const c_char,
    /// The version of that game's messages.
    pub message_version: u32,
    /// `ENCODING_COMPACT` or `ENCODING_JSON`.
    pub encoding: u32,
    /// Makes an instance: the slots for any number of player objects. `data_dir` is the folder
    /// with the player's files, and is valid during this call.
    pub create: unsafe extern "C" fn(data_dir: *const c_char) -> *mut c_void,
    /// Serves one batch. An instance is used by one thread only.
    pub call: unsafe extern "C" fn(instance: *mut c_void, batch: *mut Batch),
    /// Frees an instance.
    pub destroy: unsafe extern "C" fn(instance: *mut c_void),
}

/// One call's buffers. The host owns them, and they are valid during the call.
#[repr(C)]
#[cfg_attr(feature = "layout", derive(abi_stable::StableAbi))]
pub struct Batch {
    /// The request's frames.
    pub request: *const u8,
    /// The bytes in `request`.
    pub request_length: usize,
    /// Where the library writes the reply's frames.
    pub reply: *mut u8,
    /// The room in `reply`.
    pub reply_capacity: usize,
    /// Set by the library. A length above the capacity says that the reply did not fit.
    pub reply_length: usize,
    /// Where the library may note what it is doing.
    pub progress: *const Progress,
}

/// Notes that the host can still read after the library has crashed or hung.
#[repr(C)]
#[cfg_attr(feature = "layout", derive(abi_stable::StableAbi), sabi(unsafe_opaque_fields))]
pub struct Progress {
    /// The name of the running callback, padded with zero bytes.
    callback: [AtomicU64; CALLBACK_WORDS],
    /// The message of a panic that may end the process, up to the first zero byte.
    last_words: [AtomicU8; LAST_WORDS_BYTES],
}

impl Default for Progress {
    fn default() -> Progress {
        Progress {
            callback: [const { AtomicU64::new(0) }; CALLBACK_WORDS],
            last_words: [const { AtomicU8::new(0) }; LAST_WORDS_BYTES],
        }
    }
}

impl Progress {
    /// Notes the running callback. Inlined with a literal, this is three stores.
    #[inline(always)]
    pub fn enter(&self, callback: &str) {
        let mut padded = [0; CALLBACK_WORDS * 8];
        let length = callback.len().min(padded.len());
        padded[..length].copy_from_slice(&callback.as_bytes()[..length]);
        for (word, bytes) in self.callback.iter().zip(padded.as_chunks().0) {
            word.store(u64::from_ne_bytes(*bytes), Relaxed);
        }
    }

    /// The callback that was entered last.
    pub fn callback(&self) -> String {
        text_before_zero(self.callback.iter().flat_map(|word| word.load(Relaxed).to_ne_bytes()))
    }

    /// Leaves as much of `message` as fits.
    pub fn set_last_words(&self, message: &str) {
        for (cell, byte) in self.last_words.iter().zip(message.bytes().chain([0])) {
            cell.store(byte, Relaxed);
        }
    }

    /// The message that was left; empty if there is none.
    pub fn last_words(&self) -> String {
        text_before_zero(self.last_words.iter().map(|cell| cell.load(Relaxed)))
    }
}

fn text_before_zero(bytes: impl Iterator<Item = u8>) -> String {
    String::from_utf8_lossy(&bytes.take_while(|&byte| byte != 0).collect::<Vec<u8>>()).into_owned()
}
