//! The `abi_stable` description of the table, which every Rust player exports beside the table itself.

#![expect(missing_docs, reason = "abi_stable generates items without docs")]

use crate::table::PlayerTable;
use abi_stable::library::RootModule;
use abi_stable::prefix_type::PrefixTypeTrait;
use abi_stable::sabi_types::VersionStrings;
use abi_stable::{StableAbi, declare_root_module_statics, export_root_module};

/// Carries the table's type. Only its layout is ever looked at. A host with one more field here
/// would refuse every older library, so it never grows.
#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = LayoutRef)))]
pub struct Layout {
    #[sabi(last_prefix_field)]
    pub table: extern "C" fn() -> *const PlayerTable,
}

impl RootModule for LayoutRef {
    declare_root_module_statics! {LayoutRef}
    const BASE_NAME: &'static str = "referee_player";
    const NAME: &'static str = "referee_player";
    const VERSION_STRINGS: VersionStrings = VersionStrings::new("1.0.0");
}

#[export_root_module]
fn root_module() -> LayoutRef {
    extern "C" fn table() -> *const PlayerTable {
        std::ptr::null()
    }
    Layout { table }.leak_into_prefix()
}
