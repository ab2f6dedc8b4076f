//! The manual's excerpts of a kernel cannot run here, so they are held to the kernel's source.

#[test]
fn excerpts_are_from_the_transpose() {
    let (manual, kernel) =
        (include_str!("../../../docs/gpu.md"), include_str!("../../../examples/gpu/src/transpose.rs"));
    let excerpts: Vec<_> = manual.split("```rust,ignore").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!excerpts.is_empty());
    for line in excerpts.iter().flat_map(|excerpt| excerpt.lines()) {
        assert!(kernel.contains(line.trim().trim_end_matches(';')), "the kernel has no line `{line}`");
    }
}
