//! Chooses the program that runs the parser.
//!
//! The `inquest` command starts itself again with `parse-pdf`. A program that links the library
//! has no such command, and its `main` must not run twice. It is started again with a variable
//! set, and a constructor, which the loader calls before `main`, parses the PDF and exits.
//! A bare `fork` would not do: the child would inherit locks that other threads hold.

use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

/// Holds the arguments of `parse-pdf`.
const PAGES: &str = "INQUEST_INTERNAL_PARSE_PDF";

static IS_THE_COMMAND: AtomicBool = AtomicBool::new(false);
/// Shows that the linker kept the constructor, and that this platform calls it.
static CONSTRUCTOR_RAN: AtomicBool = AtomicBool::new(false);

/// Says that the current executable answers to `parse-pdf`.
pub fn use_own_command() {
    IS_THE_COMMAND.store(true, Ordering::Relaxed);
}

/// The parser, set to begin at a page and to go on in steps.
pub fn command(first: usize, step: usize) -> std::io::Result<Command> {
    let is_the_command = IS_THE_COMMAND.load(Ordering::Relaxed);
    if !is_the_command && CONSTRUCTOR_RAN.load(Ordering::Relaxed) && is_in_executable() {
        let mut command = Command::new(executable()?);
        command.env(PAGES, format!("{first} {step}"));
        return Ok(command);
    }
    // From a shared library, the executable is one that knows nothing of Inquest.
    let mut command = Command::new(if is_the_command { executable()? } else { "inquest".into() });
    command.args(["parse-pdf", &first.to_string(), &step.to_string()]);
    Ok(command)
}

fn executable() -> std::io::Result<PathBuf> {
    // This is the running program, even once an upgrade has replaced its file.
    let running = PathBuf::from("/proc/self/exe");
    if cfg!(target_os = "linux") && running.exists() {
        Ok(running)
    } else {
        std::env::current_exe()
    }
}

// SAFETY: each section is its platform's list of functions to call before `main`. The number
// puts this one before the program's ordinary constructors.
#[used]
#[cfg_attr(all(unix, not(target_vendor = "apple")), unsafe(link_section = ".init_array.00200"))]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
static CONSTRUCTOR: extern "C" fn() = before_main;

extern "C" fn before_main() {
    CONSTRUCTOR_RAN.store(true, Ordering::Relaxed);
    #[cfg(unix)]
    if let Ok(pages) = std::env::var(PAGES)
        && let Some((Ok(first), Ok(step))) =
            pages.split_once(' ').map(|(a, b)| (a.parse(), b.parse()))
    {
        let status = i32::from(super::serve(first, step).is_err());
        // SAFETY: it only ends the process, and skips the program's exit handlers.
        unsafe { libc::_exit(status) }
    }
}

/// Whether this code is part of the executable, and not of a shared library.
#[cfg(all(unix, not(target_vendor = "apple")))]
fn is_in_executable() -> bool {
    use std::ffi::{c_int, c_void};
    const INSIDE: c_int = 1;
    const OUTSIDE: c_int = 2;

    // The executable is visited first, and any answer but 0 ends the visits.
    unsafe extern "C" fn visit(info: *mut libc::dl_phdr_info, _: usize, at: *mut c_void) -> c_int {
        // SAFETY: the loader passes a valid description, with that many headers.
        let (base, headers) = unsafe {
            let info = &*info;
            (info.dlpi_addr, std::slice::from_raw_parts(info.dlpi_phdr, info.dlpi_phnum as usize))
        };
        let mut segments = headers.iter().filter(|header| header.p_type == libc::PT_LOAD);
        let is_inside = segments.any(|header| {
            let start = base.wrapping_add(header.p_vaddr) as usize;
            at.addr().wrapping_sub(start) < header.p_memsz as usize
        });
        if is_inside { INSIDE } else { OUTSIDE }
    }
    // SAFETY: `visit` only compares the address.
    unsafe { libc::dl_iterate_phdr(Some(visit), before_main as *mut c_void) == INSIDE }
}

#[cfg(target_vendor = "apple")]
fn is_in_executable() -> bool {
    use std::ffi::c_void;
    unsafe extern "C" {
        fn _NSGetMachExecuteHeader() -> *mut c_void;
    }
    // SAFETY: all zeros is a valid `Dl_info`, which `dladdr` fills in.
    unsafe {
        let mut info: libc::Dl_info = std::mem::zeroed();
        libc::dladdr(before_main as *const c_void, &mut info) != 0
            && info.dli_fbase == _NSGetMachExecuteHeader()
    }
}

#[cfg(not(unix))]
fn is_in_executable() -> bool {
    false
}
