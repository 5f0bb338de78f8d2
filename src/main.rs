fn main() -> std::process::ExitCode {
    inquest::main()
}
