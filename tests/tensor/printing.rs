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
