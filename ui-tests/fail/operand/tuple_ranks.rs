fn main() {
    strida::tuple::transform2((1u8, 5u8), (4u8, 2u8, 3u8), u8::max);
}
