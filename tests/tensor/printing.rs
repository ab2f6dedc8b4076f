//! The header and the table.

use strida::prelude::*;

#[test]
fn the_header_is_in_cutes_form() {
    let data = [0.0_f32; 128];
    let view = View::new(&data, layout!((4, 8):(32, 2))).unwrap();
    assert_eq!(view.header().to_string(), format!("ptr[32b]({:p}) o (_4,_8):(_32,_2)", data.as_ptr()));
}

#[test]
fn columns_line_up() {
    let view = matrix(&[[1.0, -20.5], [300.0, 4.25]]);
    assert_eq!(format!("{view}"), format!("{}:\n      1  -20.5\n    300   4.25", view.header()));
    assert_eq!(format!("{view:.2}"), format!("{}:\n    1.00  -20.50\n  300.00    4.25", view.header()));
}

#[test]
fn other_ranks() {
    let data = ["a", "b", "c", "d"];
    let table = |text: String| text.split_once('\n').map_or(String::new(), |(_, table)| table.into());
    let view = |extents: &[usize], strides| View::new(&data, DynLayout::from_slices(extents, strides)).unwrap();
    assert_eq!(table(format!("{:?}", view(&[2], &[-1]))), "  \"b\"\n  \"a\"");
    assert_eq!(table(view(&[1, 2, 2], &[0, 1, 2]).to_string()), "  a  b\n\n  c  d");
    assert_eq!(table(view(&[], &[]).to_string()), "  a");
    assert_eq!(table(view(&[2, 0], &[1, 1]).to_string()), "");
}

#[test]
fn debug_elides_a_large_tensor() {
    let data: Vec<_> = (0..1200).collect();
    let view = View::new(&data, row_major((12, 100))).unwrap();
    let text = format!("{view:?}");
    let lines: Vec<_> = text.lines().skip(1).collect();
    assert_eq!(lines.len(), 11);
    assert_eq!(lines[0], "     0     1     2     3     4  ...    95    96    97    98    99");
    assert_eq!(lines[5], "  ...");
    assert_eq!(lines[10], "  1100  1101  1102  1103  1104  ...  1195  1196  1197  1198  1199");
    assert_eq!(format!("{view:#?}"), view.to_string());
    assert_eq!(view.to_string().split_whitespace().count(), 3 + 1200);

    let tables = format!("{:?}", View::new(&data, col_major((1, 1, 1200))).unwrap());
    assert!(tables.ends_with(":\n     0\n\n     1\n\n     2\n\n  ...\n\n  1197\n\n  1198\n\n  1199"), "{tables}");
    let image = View::new(&[0_u8], layout!((1080, 1920, 3, 300):(0, 0, 0, 0))).unwrap();
    assert!(format!("{image:?}").len() < 4000);
}

#[test]
fn a_very_wide_element_pads_no_other() {
    let wide = "x".repeat(100_000);
    let data = ["a", &wide, "bc"];
    let view = View::new(&data, layout!(3:1)).unwrap();
    assert_eq!(view.to_string(), format!("{}:\n   a\n  {wide}\n  bc", view.header()));
    assert!(format!("{view:?}").contains(&wide));
}
