//! Calls whose bounds name generic-array's lengths, where the user does not.

use strida::prelude::*;

fn main() {
    assert_eq!(tuple::from_array(tuple::to_array((1, 2, 3))), (1, 2, 3));
    assert_eq!(matrix(&[[1, 2], [3, 4]]).to_tensor()[(1, 0)], 3);
}
