use strida::prelude::*;

fn main() {
    coalesce("(4,8)");
}
