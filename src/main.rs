//! The `yonder` command.

fn main() -> std::process::ExitCode {
    yonder::shell::main()
}
