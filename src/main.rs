// The models allocate and free large buffers for every pair, and the system allocator
// hands each back to the kernel.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    inquest::main()
}
