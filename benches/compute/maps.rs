//! One map, as each contender writes it.

use crate::harness::{Job, Outcome, buffer, selected};
use crate::operand::{Element, Form, Rank};
use ndarray::Zip;
use threadteam::Exec;

/// A job that reads and writes `bytes` in all, and must give what `reference` does.
pub fn against_memcpy<'a, T: Element>(
    name: &str,
    len: usize,
    bytes: usize,
    reference: impl Fn(&mut [T]),
) -> Job<'a, T> {
    let mut expected = vec![T::default(); len];
    reference(&mut expected);
    let (from, mut to) = (buffer(bytes / 2, |k| k as u8), buffer(bytes / 2, |_| 1));
    Job::new(name, expected).baseline(move |_| std::hint::black_box(&mut to).copy_from_slice(&from))
}

macro_rules! map {
    ($name:ident, $strided:ident: $($a:ident $form:ident $A:ident),+) => {
        #[allow(unused_parens, reason = "one source is no tuple")]
        pub fn $name<R: Rank, T: Element, $($A: Element),+>(
            name: &str,
            dst: Form<R>,
            $($form: Form<R>,)+
            f: impl Fn($($A),+) -> T + Copy + Sync,
        ) -> Option<Outcome> {
            selected(name).then(|| {
                $(let $a = &$form.data::<$A>();)+
                let with_ndarray = |out: &mut [T]| {
                    Zip::from(dst.array_mut(out))$(.and($form.array($a)))+.for_each(|out, $(&$a),+| *out = f($($a),+));
                };
                against_memcpy(name, dst.span(), dst.bytes::<T>() $(+ $form.bytes::<$A>())+, with_ndarray)
                    .contender("strida", |out| dst.view_mut(out).map_from(($($form.view($a)),+), |($($a),+)| f($($a),+)))
                    .contender("ndarray", with_ndarray)
                    .contender("strided-kernel", |out| {
                        strided_kernel::$strided(&mut dst.strided_mut(out), $(&$form.strided($a),)+ f, Exec::serial()).unwrap();
                    })
                    .run()
            })
        }
    };
}

map!(map, map_into: a a_form A);
map!(map2, zip_map2_into: a a_form A, b b_form B);
map!(map3, zip_map3_into: a a_form A, b b_form B, c c_form C);
