//! The `puz` program. It uses only the library's public API.

mod cli;

/// Compiling makes many small values, and a large grid is quicker on huge pages. This serves both.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::run(std::env::args_os().collect()).into()
}
