//! The tables of sums, differences, products and quotients of two hexadecimal digits.

/// An impl of `meta::hex::With` for each pair of digits.
pub fn source() -> String {
    (0..16).flat_map(|left| (0..16).map(move |right| entry(left, right))).collect()
}

fn entry(left: i32, right: i32) -> String {
    let digit = |n: i32| format!("X{}", n.rem_euclid(16));
    // Whether `n`, plus 1 if the parameter `C` holds, reaches `limit`.
    let reaches = |n: i32, limit: i32| match limit - n {
        ..=0 => "True",
        1 => "C",
        _ => "False",
    };
    let (sum, sum_and_one, carry) = (digit(left + right), digit(left + right + 1), reaches(left + right, 16));
    let (difference, difference_less_one, less) =
        (digit(left - right), digit(left - right - 1), reaches(right, left + 1));
    let same = if left == right { "True" } else { "False" };
    let (quotient, remainder) = (left.checked_div(right).unwrap_or(0), left.checked_rem(right).unwrap_or(left));

    let (high, low) = (left * right / 16, left * right % 16);
    let product_low = if low == 0 { "C".to_owned() } else { format!("<C as With<X{low}>>::Sum") };
    // What is carried into a product is less than `right`, so it often cannot reach the high digit.
    let product_high = match low + right <= 16 {
        true => digit(high),
        false => format!("IfHex<<C as With<X{low}>>::Carry<False>, X{}, X{high}>", high + 1),
    };
    format!(
        "impl With<X{left}> for X{right} {{
            type Sum = {sum}; type SumAndOne = {sum_and_one}; type Carry<C: Bool> = {carry};
            type Difference = {difference}; type DifferenceLessOne = {difference_less_one}; type Less<C: Bool> = {less};
            type Same = {same};
            type ProductLow<C: Hex> = {product_low}; type ProductHigh<C: Hex> = {product_high};
            type Quotient = X{quotient}; type Remainder = X{remainder};
        }}\n"
    )
}
