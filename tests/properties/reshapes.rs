//! A reshape is a view exactly when strides for it exist, and regrouping moves no element.

use crate::guarded::numbered;
use crate::leaves::Leaves;
use crate::random::Random;
use crate::typed::*;
use strida::prelude::*;

/// The leaves of these `extents` that have these `offsets`, if there are any.
fn leaves_with(offsets: &[isize], extents: &[usize]) -> Option<Leaves> {
    let first_step = |k: usize| offsets.get(extents[..k].iter().product::<usize>()).copied().unwrap_or(0);
    let leaves = Leaves { extents: extents.to_vec(), strides: (0..extents.len()).map(first_step).collect() };
    (leaves.offsets() == offsets).then_some(leaves)
}

fn reversed(leaves: &Leaves) -> Leaves {
    let Leaves { extents, strides } = leaves;
    Leaves { extents: extents.iter().rev().copied().collect(), strides: strides.iter().rev().copied().collect() }
}

fn reshape_to<Target: RunTime, L: RunTime>(view: View<'_, usize, L>, leaves: &Leaves, random: &mut Random) {
    let count = Target::widths().iter().sum();
    let (mut target, mut left) = (Leaves { extents: vec![1; count], strides: vec![0; count] }, view.size());
    for (done, k) in random.permutation(count).into_iter().enumerate() {
        target.extents[k] = if done + 1 == count { left } else { random.divisor(left) };
        left /= target.extents[k].max(1);
    }
    let shape = Target::of(&target).shape();

    let by_columns = leaves_with(&leaves.offsets(), &target.extents).map(|leaves| leaves.positions());
    assert_eq!(view.try_reshape(shape, ColMajor).ok().map(read), by_columns, "{leaves:?} to {:?}", target.extents);
    let by_rows = leaves_with(&reversed(leaves).offsets(), &reversed(&target).extents);
    let by_rows = by_rows.map(|leaves| reversed(&leaves).positions());
    assert_eq!(view.try_reshape(shape, RowMajor).ok().map(read), by_rows, "{leaves:?} to {:?}", target.extents);
}

fn property<L: RunTime + Collapse<ColMajor>>(random: &mut Random) {
    let extents = L::random_extents(random);
    let leaves = random.shared(&extents);
    let buffer = numbered(leaves.span());
    let view = View::new(buffer.inside(), L::of(&leaves)).unwrap();

    reshape_to::<Reshaped<(N, N, N)>, L>(view, &leaves, random);
    reshape_to::<Reshaped<(Seven, Six)>, L>(view, &leaves, random);
    assert_eq!(read(view.flatten()), leaves.positions(), "{leaves:?}");
    assert_eq!(read(view.coalesce()), leaves.positions(), "{leaves:?}");

    let sizes: Vec<usize> = L::by_mode(&extents).iter().map(|mode| mode.iter().product()).collect();
    let collapsed = leaves_with(&leaves.offsets(), &sizes).map(|leaves| leaves.positions());
    assert_eq!(view.try_collapse(ColMajor).ok().map(read), collapsed, "{leaves:?}");
}

for_each_nesting!(property: one_leaf N;);
for_each_nesting!(property);
