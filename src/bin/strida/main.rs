//! The `strida` command.

fn main() {}
