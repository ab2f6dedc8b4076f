use strida::prelude::*;

fn main() {
    flatten(String::from("(4,8)"));
}
