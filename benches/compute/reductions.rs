//! Reductions of the middle mode of a row-major array, as each contender writes them.

use crate::harness::{Job, Outcome, selected};
use crate::maps::against_memcpy;
use crate::operand::{Element, Form, form};
use ndarray::{ArrayD, ArrayView1, ArrayViewD, Axis, Zip};
use std::array::from_fn;
use threadteam::Exec;

struct Case<A> {
    src: Form<[usize; 3]>,
    dst: Form<[usize; 3]>,
    data: Vec<A>,
}

impl<A: Element> Case<A> {
    fn new(extents @ [outer, _, inner]: [usize; 3]) -> Self {
        let src = form(extents, &[0, 1, 2]);
        Self { src, dst: form([outer, 1, inner], &[0, 1, 2]), data: src.data() }
    }

    /// The array without its last mode if that has size 1, so that ndarray sees its rows.
    fn array(&self) -> ArrayViewD<'_, A> {
        let array = self.src.array(&self.data);
        if self.src.extents[2] == 1 { array.remove_axis(Axis(2)).into_dyn() } else { array.into_dyn() }
    }

    fn job<'a, T: Element>(
        &'a self,
        name: &str,
        identity: T,
        map: impl Fn(A) -> T + Copy + Sync + 'a,
        combine: impl Fn(T, T) -> T + Copy + Sync + 'a,
    ) -> Job<'a, T> {
        let Self { src, dst, data } = self;
        let add = move |total: T, &x: &A| combine(total, map(x));
        let folded =
            move |out: &mut [T]| store(out, self.array().fold_axis(Axis(1), identity, |&total, x| add(total, x)));
        against_memcpy(name, dst.span(), src.bytes::<A>() + dst.bytes::<T>(), folded)
            .contender("strida", move |out| dst.view_mut(out).reduce_from(src.view(data), identity, map, combine))
            .contender("ndarray", folded)
            .contender("ndarray", move |out| {
                store(out, self.array().map_axis(Axis(1), |lane| lane.fold(identity, add)))
            })
            // Its result is a new array in an order of its own, which is neither copied nor checked.
            .floor("strided-kernel", move |_| {
                drop(
                    strided_kernel::reduce_axis(&src.strided(data), 1, map, combine, identity, Exec::serial()).unwrap(),
                );
            })
    }
}

fn store<T: Copy>(out: &mut [T], totals: ArrayD<T>) {
    out.copy_from_slice(totals.as_standard_layout().as_slice().unwrap());
}

pub fn reduce<A: Element, T: Element>(
    name: &str,
    extents: [usize; 3],
    map: impl Fn(A) -> T + Copy + Sync,
    combine: impl Fn(T, T) -> T + Copy + Sync,
) -> Option<Outcome> {
    selected(name).then(|| Case::new(extents).job(name, T::default(), map, combine).run())
}

/// The peers have special code for plain sums.
pub fn sum(name: &str, extents: [usize; 3]) -> Option<Outcome> {
    selected(name).then(|| {
        let case = Case::<f32>::new(extents);
        let job = case.job(name, 0.0, |x| x, |a, b| a + b);
        let job = job.contender("ndarray", |out| store(out, case.array().sum_axis(Axis(1))));
        let whole =
            |out: &mut [f32]| out[0] = strided_kernel::sum(&case.src.strided(&case.data), Exec::serial()).unwrap();
        // ndarray is fastest on three channels if a whole pixel is its element.
        let pixels = ArrayView1::from(case.data.as_chunks::<3>().0);
        let of_channels = |out: &mut [f32]| {
            out.copy_from_slice(&pixels.fold([0.0; 3], |totals, pixel| from_fn(|k| totals[k] + pixel[k])));
        };
        let of_pixels = |out: &mut [f32]| Zip::from(out).and(pixels).for_each(|total, [r, g, b]| *total = r + g + b);
        match extents {
            [1, _, 1] => job.contender("strided-kernel", whole).run(),
            [1, _, 3] => job.contender("ndarray", of_channels).run(),
            [_, 3, 1] => job.contender("ndarray", of_pixels).run(),
            _ => job.run(),
        }
    })
}
