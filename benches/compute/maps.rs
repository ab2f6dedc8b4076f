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
    ($name:ident, $or_by:ident, $strided:ident: $($a:ident $form:ident $A:ident),+) => {
        pub fn $name<R: Rank, T: Element, $($A: Element),+>(
            name: &str,
            dst: Form<R>,
            $($form: Form<R>,)+
            f: impl Fn($($A),+) -> T + Copy + Sync,
        ) -> Option<Outcome> {
            $or_by(name, dst, $($form,)+ f, None)
        }

        /// The same, where ndarray may have another way, which takes the operands' buffers.
        #[allow(unused_parens, reason = "one source is no tuple")]
        pub fn $or_by<R: Rank, T: Element, $($A: Element),+>(
            name: &str,
            dst: Form<R>,
            $($form: Form<R>,)+
            f: impl Fn($($A),+) -> T + Copy + Sync,
            other_way: Option<&dyn Fn(&mut [T], $(&[$A]),+)>,
        ) -> Option<Outcome> {
            selected(name).then(|| {
                $(let $a = &$form.data::<$A>();)+
                let with_last = |mode: usize| {
                    let (dst, $($form),+) = (dst.with_last(mode), $($form.with_last(mode)),+);
                    move |out: &mut [T]| {
                        let zip = Zip::from(dst.array_mut(out))$(.and($form.array($a)))+;
                        zip.for_each(move |out, $(&$a),+| *out = f($($a),+));
                    }
                };
                against_memcpy(name, dst.span(), dst.bytes::<T>() $(+ $form.bytes::<$A>())+, with_last(0))
                    .contender("strida", |out| dst.view_mut(out).map_from(($($form.view($a)),+), |($($a),+)| f($($a),+)))
                    .ways("ndarray", (0..dst.rank()).map(with_last))
                    .ways("ndarray", other_way.map(|way| move |out: &mut [T]| way(out, $($a),+)))
                    .contender("strided-kernel", |out| {
                        strided_kernel::$strided(&mut dst.strided_mut(out), $(&$form.strided($a),)+ f, Exec::serial()).unwrap();
                    })
                    .run()
            })
        }
    };
}

map!(map, map_or, map_into: a a_form A);
map!(map2, map2_or, zip_map2_into: a a_form A, b b_form B);
map!(map3, map3_or, zip_map3_into: a a_form A, b b_form B, c c_form C);
