//! Text pasted from CuTe, its atoms, and its functions on swizzled layouts.

use crate::{run, run_with_input};

#[track_caller]
fn assert_answers(cases: &[(&str, &str)]) {
    let input: String = cases.iter().map(|(expression, _)| format!("{expression}\n")).collect();
    let outcome = run_with_input(&["eval"], input.as_bytes());
    assert_eq!(outcome.out.lines().count(), cases.len(), "{}", outcome.errors);
    for (answer, (expression, expected)) in outcome.out.lines().zip(cases) {
        assert!(
            answer == *expected || answer.starts_with("error") && answer.contains(expected),
            "{expression}: {answer}"
        );
    }
}

#[test]
fn pasted_tensors_and_types() {
    let texts = [
        "gmem_ptr[32b](0x7f10a0000000) o (_4,_8):(_8,_1)",
        "smem_ptr[32b](0x7f10a0000000) o (_4,_8):(_8,_1):",
        "ptr[16b](0x7ffd5d1b2c40) o (4,8):(8,1)",
        "raw_ptr(0x10: f32, gmem, align<4>) o (4,8):(8,1)",
        "tensor<ptr<f32, gmem> o (4,8):(8,1)>",
        "Tensor<0x10@gmem o (4,8):(8,1)>",
        "make_layout(make_shape(Int<4>{}, _8{}), LayoutRight{})",
        "cute.make_layout((4,8), stride=(8,1))",
        "cute::Layout<Shape<_4,_8>, Stride<_8,_1>>{};",
        "\x1b[1;32m(4,\x1b[0m8):(8,1)\x1b(B\x1b[m",
    ];
    assert_answers(&texts.map(|text| (text, "(4,8):(8,1)")));
    assert_answers(&[
        ("ArithTuple(0,0) o (4,8):(_1@0,_1@1)", "a layout of coordinates"),
        ("make_layout(stride=(8,1), shape=(4,8))", "`stride` does not name the argument"),
        ("tensor<ptr<f16, smem, S<3,4,3>> o (8,64):(64,1)>", "write this pointer's swizzle before it"),
        ("Sw<3,0,3> o smem_ptr[16b](unset) o (8,8):(8,1)", "would split the pointer's elements"),
        ("gmem_ptr[32b](0x10)", "found a pointer"),
    ]);
}

#[test]
fn swizzles_of_byte_addresses() {
    let column = |text: &str, rows| {
        let cases: Vec<_> = (0..rows).map(|row| format!("index({text}, ({row},0))")).collect();
        run_with_input(&["eval"], cases.join("\n").as_bytes()).out.replace('\n', " ")
    };
    assert_eq!(column("Sw<3,4,3> o smem_ptr[16b](unset) o (_8,_64):(_64,_1)", 4), "0 72 144 216 ");
    assert_eq!(column("Sw<1,4,3>_smem_ptr[16b](0x7f0000000400) o (_8,_16):(_16,_1)", 8), "0 16 32 48 72 88 104 120 ");
    // A slice that starts inside the pattern counts from the pattern's start.
    assert_eq!(column("Sw<1,4,3>_smem_ptr[16b](0x7f0000000480) o (_4,_16):(_16,_1)", 2), "72 88 ");
    assert!(run(&["show", "Sw<3,0,3> o _0 o (8,8):(8,1)"]).out.contains(" 9  b9 |"));
}

#[test]
fn functions_of_swizzled_layouts() {
    let cases = [
        ("composition(Swizzle<3,3,3>{}, (8,64):(64,1))", "Sw<3,3,3> o 0 o (8,64):(64,1)"),
        ("tile_to_shape(A, (16,64))", "Sw<3,3,3> o 0 o ((8,2),(64,1)):((64,512),(1,0))"),
        ("slice((2,_), A)", "Sw<3,3,3> o 128 o (64):(1)"),
        ("index(slice(A, (2,_)), 1)", "145"),
        ("local_tile(A, (4,16), (1,_))", "Sw<3,3,3> o 256 o (4,16,4):(64,1,16)"),
        ("upcast<16>(A)", "Sw<2,0,3> o 0 o (8,4):(4,1)"),
        ("downcast(A, 2)", "Sw<3,4,3> o 0 o (8,128):(128,1)"),
        ("right_inverse(A)", "Sw<3,0,-6> o 0 o (64,8):(8,1)"),
        ("size<1>(A)", "64"),
        ("max_common_vector((8,64):(64,1), A)", "8"),
        ("max_common_vector(A, A)", "512"),
        ("stride(A)", "a swizzled layout has no `stride`"),
        ("composition(512:1, A)", "takes no swizzled layout there"),
    ];
    let texts = cases.map(|case| case.0.replace('A', "Sw<3,3,3> o _0 o (8,64):(64,1)"));
    assert_answers(&texts.iter().zip(cases).map(|(text, case)| (text.as_str(), case.1)).collect::<Vec<_>>());
}

#[test]
fn tiles_and_shapes() {
    assert_answers(&[
        ("local_tile((8,6):(1,8), (4,2), (1,_))", "(4,2,3):(1,8,16)"),
        ("local_tile((8,6,5):(1,8,48), (4,2), (1,2))", "(4,2,5):(1,8,48)"),
        ("with_shape((4,8):(8,1), (2,16))", "(2,(2,8)):(8,(16,1))"),
        ("tile_to_shape((4,2):(1,4), (8,6,2), (2,1,3))", "((4,2),(2,3),(1,2)):((1,24),(4,8),(0,48))"),
        ("tile_to_shape((4,2):(1,4), (8,6), LayoutRight{})", "((4,2),(2,3)):((1,24),(4,8))"),
        ("tile_to_shape((4,2):(1,4), overhang((7,5)))", "((4,2),(2,3)):((1,8),(4,16))"),
        ("tile_to_shape((4,2):(1,4), (7,5))", "7 is not a multiple of 4"),
    ]);
}

#[test]
fn atoms_are_cutes() {
    let mut cases = Vec::new();
    for line in include_str!("../atoms/cute.txt").lines().filter(|line| !line.starts_with('#')) {
        let [name, layouts @ ..] = &line.split(' ').collect::<Vec<_>>()[..] else { unreachable!() };
        let functions: &[&str] = if layouts.len() == 3 { &["a", "b", "c"] } else { &["src", "dst"] };
        cases.extend(functions.iter().zip(layouts).map(|(side, layout)| (format!("layout_{side}({name})"), *layout)));
    }
    assert!(cases.len() > 150);
    for name in [
        "SM80_16x8x24_F32F16F16F32_TN",
        "SM90_64x40x32_S32S8S8_SS_TN",
        "SM90_64x0x16_F32F16F16_SS",
        "SM75_U32x4_LDSM_N",
    ] {
        cases.push((format!("layout_a({name})"), "expected an MMA atom"));
    }
    assert_answers(&cases.iter().map(|(text, answer)| (text.as_str(), *answer)).collect::<Vec<_>>());
}
