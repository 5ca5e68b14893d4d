//! The `puz` program. It uses only the library's public API.

mod cli;

/// A puzzle is many small blocks and a few large ones, which this puts on huge pages.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::run(std::env::args_os().collect()).into()
}
