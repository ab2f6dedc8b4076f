//! What the instructions do with each lane's registers, by the formulas of the PTX manual.

/// The `(row, column)` of value `i` of a thread, in a factor of `rows` rows and elements of `bits`.
pub fn factor_place(rows: usize, bits: usize, thread: usize, i: usize) -> (usize, usize) {
    let (warp, group, in_group) = (thread / 32, thread % 32 / 4, thread % 4);
    let packed = (32 / bits).max(1);
    let (register, halves) = (i / packed, if rows > 8 { 2 } else { 1 });
    (16 * warp + group + 8 * (register % halves), packed * (in_group + 4 * (register / halves)) + i % packed)
}

/// An accumulator is laid out as a factor of 16-bit elements, whatever its type.
pub fn sum_place(rows: usize, thread: usize, i: usize) -> (usize, usize) {
    factor_place(rows, 16, thread, i)
}

/// Each thread's values, in the order of the instruction's operands.
pub type Registers<T> = Vec<Vec<T>>;

/// The matrix that registers hold. An operand in shared memory is the same for each thread, and column-major.
fn gathered(registers: &Registers<i64>, [rows, k]: [usize; 2], bits: usize) -> Vec<i64> {
    if registers[0].len() == rows * k {
        return registers[0].clone();
    }
    let mut matrix = vec![0; rows * k];
    for (thread, values) in registers.iter().enumerate() {
        for (i, &value) in values.iter().enumerate() {
            let (row, column) = factor_place(rows, bits, thread, i);
            matrix[row + rows * column] = value;
        }
    }
    matrix
}

/// `A·Bᵀ`, as `mma.sync` or `wgmma` leaves it in registers.
pub fn multiply(a: &Registers<i64>, b: &Registers<i64>, [m, n, k]: [usize; 3], bits: usize) -> Registers<i64> {
    let threads = a.len();
    let (a, b) = (gathered(a, [m, k], bits), gathered(b, [n, k], bits));
    let sum = |(row, column)| (0..k).map(|j| a[row + m * j] * b[column + n * j]).sum();
    (0..threads).map(|thread| (0..m * n / threads).map(|i| sum(sum_place(m, thread, i))).collect()).collect()
}

/// Lanes `8j..8j+8` point at the rows of matrix `j`. Each four lanes receive one row, or with
/// `transposed` one column, two elements each.
pub fn ldmatrix<T: Copy>(rows: &[Vec<T>], count: usize, transposed: bool) -> Registers<T> {
    let value = |lane: usize, i: usize| {
        let (line, along) = (lane / 4, lane % 4 * 2 + i % 2);
        if transposed { rows[i / 2 * 8 + along][line] } else { rows[i / 2 * 8 + line][along] }
    };
    (0..32).map(|lane| (0..2 * count).map(|i| value(lane, i)).collect()).collect()
}
