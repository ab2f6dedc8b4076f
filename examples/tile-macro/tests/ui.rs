//! Each refusal is one error, at the offending token. All come from `compile_error!`, so their
//! words do not depend on the compiler.

#[test]
fn refusals() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
