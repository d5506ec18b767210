//! The linker flags that give a program on Windows a judge's large stack.
//!
//! There the executable itself sets the size, and the default is 1 or 2 MB. Other systems set it
//! when the program starts. Only the part in use counts as memory, so one size suits every problem.

const STACK_BYTES: u32 = 512 << 20;

pub fn gcc_stack_flag() -> Option<String> {
    cfg!(windows).then(|| format!("-Wl,--stack,{STACK_BYTES}"))
}

/// The toolkit was built by the same toolchain, so its own target tells which linker rustc uses.
pub fn rustc_stack_flag() -> Option<String> {
    if cfg!(target_env = "msvc") {
        return Some(format!("-Clink-arg=/STACK:{STACK_BYTES}"));
    }
    gcc_stack_flag().map(|flag| format!("-Clink-arg={flag}"))
}
