//! A library built against a table with other fields.

use abi_stable::library::RootModule;
use abi_stable::prefix_type::PrefixTypeTrait;
use abi_stable::sabi_types::VersionStrings;
use abi_stable::{StableAbi, declare_root_module_statics, export_root_module};

#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = LayoutRef)))]
pub struct Layout {
    #[sabi(last_prefix_field)]
    pub table: u8,
}

impl RootModule for LayoutRef {
    declare_root_module_statics! {LayoutRef}
    const BASE_NAME: &'static str = "referee_player";
    const NAME: &'static str = "referee_player";
    const VERSION_STRINGS: VersionStrings = VersionStrings::new("1.0.0");
}

#[export_root_module]
fn root_module() -> LayoutRef {
    Layout { table: 0 }.leak_into_prefix()
}

#[unsafe(no_mangle)]
extern "C" fn referee_player_v1() -> *const u8 {
    unreachable!("the layout is checked before the first call")
}
