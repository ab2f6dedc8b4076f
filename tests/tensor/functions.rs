//! The free functions, on each kind of tensor, by value and by reference.

use crate::support::*;
use strida::prelude::*;

/// Checks the layout and the elements that `$call` gives for all nine ways to pass a tensor.
macro_rules! each_operand {
    ($owner:expr, |$x:ident| $call:expr, $layout:expr, $elements:expr) => {{
        let mut owner = $owner;
        each_operand!(@one $x = owner.view(), $call, $layout, $elements);
        each_operand!(@one $x = &owner.view(), $call, $layout, $elements);
        each_operand!(@one $x = &mut owner.view(), $call, $layout, $elements);
        each_operand!(@one $x = owner.view_mut(), $call, $layout, $elements);
        each_operand!(@one $x = &owner.view_mut(), $call, $layout, $elements);
        each_operand!(@one $x = &mut owner.view_mut(), $call, $layout, $elements);
        each_operand!(@one $x = &owner, $call, $layout, $elements);
        each_operand!(@one $x = &mut owner, $call, $layout, $elements);
        each_operand!(@one $x = owner, $call, $layout, $elements);
    }};
    (@one $x:ident = $operand:expr, $call:expr, $layout:expr, $elements:expr) => {{
        let $x = $operand;
        let result = $call;
        assert_eq!(result.layout().to_string(), $layout, stringify!($operand));
        assert_eq!(result.to_vec(), $elements, stringify!($operand));
    }};
}

fn numbered<L: IsLayout + Writable>(layout: L) -> HeapTensor<usize, L> {
    HeapTensor::from_vec(numbers(layout.cosize()), layout).unwrap()
}

/// `kept` is the elements of the first mode.
fn generic<L: IsLayout + Writable + Take<Shape![0, 1]>>(layout: L, layouts: [&str; 4], all: &[usize], kept: &[usize]) {
    each_operand!(numbered(layout), |x| flatten(x), layouts[0], all);
    each_operand!(numbered(layout), |x| coalesce(x), layouts[1], all);
    each_operand!(numbered(layout), |x| filter_zeros(x), layouts[2], all);
    each_operand!(numbered(layout), |x| take(x, shape!(0, 1)), layouts[3], kept);
}

#[test]
fn inside_a_function_generic_over_the_layout() {
    let all = numbers(4);
    generic(layout!((4, 1):(1, 0)), ["(_4,_1):(_1,_0)", "_4:_1", "(_4,_1):(_1,_0)", "(_4):(_1)"], &all, &all);
    let n = 2_usize;
    let layouts = ["(_2,_2,2):(_1,_2,_-4)", "(_4,2):(_1,_-4)", "((_2,_2),2):((_1,_2),_-4)", "((_2,_2)):((_1,_2))"];
    generic(layout!(((2, 2), n):((1, 2), -4)), layouts, &[4, 5, 6, 7, 0, 1, 2, 3], &[4, 5, 6, 7]);
}

#[test]
fn on_an_inline_tensor_of_a_known_layout() {
    let owner = || View::new(&[5, 6, 7, 8], layout!((4, 1):(1, 0))).unwrap().to_tensor();
    each_operand!(owner(), |x| flatten(x), "(_4,_1):(_1,_0)", [5, 6, 7, 8]);
    each_operand!(owner(), |x| coalesce(x), "_4:_1", [5, 6, 7, 8]);
    each_operand!(owner(), |x| filter_zeros(x), "(_4,_1):(_1,_0)", [5, 6, 7, 8]);
    each_operand!(owner(), |x| take(x, shape!(1, 2)), "(_1):(_0)", [5]);
}

#[test]
fn mutable_operands_stay_mutable() {
    let mut owner = numbered(layout!((4, 1):(1, 0)));
    coalesce(&mut owner)[0] = 10;
    flatten(owner.view_mut())[1] = 11;
    let mut view = owner.view_mut();
    filter_zeros(&mut view)[2] = 12;
    assert_eq!(view[2], 12);
    let mut owner = take(owner, shape!(0, 1));
    owner[3] = 13;
    assert_eq!(owner.into_vec(), [10, 11, 12, 13]);
}

#[test]
fn filter_zeros_undoes_a_broadcast() {
    let view = View::new(&[1, 2], layout!((3, 2):(0, 1))).unwrap();
    assert_eq!(filter_zeros(view).to_vec(), [1, 2]);
    assert_eq!(view.filter().layout(), layout!(2:1));
}
