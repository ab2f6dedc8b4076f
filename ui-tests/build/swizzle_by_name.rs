use strida::prelude::*;
use typenum::{U0, U1};

fn main() {
    // It would give both coordinates the offset 0.
    let swizzle = <Swizzle<U1, U0, U0> as IsSwizzle>::NEW;
    swizzle.apply(1);
}
