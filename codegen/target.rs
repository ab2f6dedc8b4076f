//! Which loops a target gets, as `cfg` names.

use std::env;

/// Each name, and whether it is set.
pub fn switches() -> [(&'static str, bool); 4] {
    let has = |key: &str, value: &str| env::var(key).is_ok_and(|list| list.split(',').any(|each| each == value));
    let target = |key: &str, value: &str| has(&format!("CARGO_CFG_TARGET_{key}"), value);
    let is_set = |name: &str| env::var_os(format!("CARGO_CFG_{name}")).is_some();

    // A GPU thread and a microcontroller have no room for the kernels' buffers, and no cache to reward them.
    let has_kernels = !target("ARCH", "nvptx64") && !target("OS", "none");
    let has_sse2 = target("ARCH", "x86_64") && target("FEATURE", "sse2");
    let has_neon = target("ARCH", "aarch64") && target("FEATURE", "neon") && target("ENDIAN", "little");
    let has_back_end = target("POINTER_WIDTH", "64") && (has_sse2 || has_neon);
    [
        ("has_kernels", has_kernels),
        // Miri runs no assembly. `--cfg strida_portable` asks for the portable back end.
        ("has_vectors", has_kernels && has_back_end && !is_set("MIRI") && !is_set("STRIDA_PORTABLE")),
        // Without the optimiser, each inlined call keeps stack space of its own, so large loops are not inlined.
        ("optimised", !has("OPT_LEVEL", "0")),
        ("built_for_size", has("OPT_LEVEL", "s") || has("OPT_LEVEL", "z")),
    ]
}
