//! The law of each operation, by brute force. The result comes first.

use crate::oracle::Plain;

pub fn same(r: &Plain, a: &Plain) -> bool {
    r.size() == a.size() && r.samples().into_iter().all(|i| r.at(i) == a.at(i))
}

pub fn compose(r: &Plain, a: &Plain, b: &Plain) -> bool {
    r.size() == b.size() && r.samples().into_iter().all(|i| r.at(i) == a.at(b.at(i)))
}

/// Whether copies of `a` at `starts` share no offset.
fn disjoint(a: &Plain, starts: &[i128]) -> bool {
    let image = a.image();
    let mut all: Vec<_> = starts.iter().flat_map(|start| image.iter().map(move |x| start + x)).collect();
    all.sort_unstable();
    all.is_sorted_by(|x, y| x < y)
}

pub fn complement(r: &Plain, a: &Plain, target: i128) -> bool {
    let mut moving: Vec<_> = a.0.iter().filter(|&&(s, d)| s > 1 && d != 0).map(|&(s, d)| (d.abs(), s)).collect();
    moving.sort_unstable();
    let may_leave_gaps = moving.windows(2).any(|pair| pair[1].0 % (pair[0].0 * pair[0].1) != 0);
    let (starts, image) = (r.offsets(), a.image());
    let covered = |x| image.iter().any(|y| starts.contains(&(x - (y - image[0]))));
    starts.is_sorted_by(|x, y| x < y) && disjoint(a, &starts) && (may_leave_gaps || (0..target).all(covered))
}

/// Each tile starts at the first position that no earlier one has taken.
pub fn divide(r: &Plain, a: &Plain, b: &Plain) -> bool {
    let (tile, mut positions) = (b.offsets(), Vec::new());
    for start in 0..a.size() {
        if !positions.contains(&start) {
            positions.extend(tile.iter().map(|x| start + x));
        }
    }
    r.offsets() == positions.into_iter().map(|i| a.at(i)).collect::<Vec<_>>()
}

/// `R` is whole copies of `A`, which are disjoint and in the order of `B`'s offsets.
pub fn product(r: &Plain, a: &Plain, b: &Plain) -> bool {
    let (n, picks) = (a.size(), b.offsets());
    let mut copies: Vec<_> = picks.iter().zip(0..).map(|(&pick, j)| (pick, r.at(j * n))).collect();
    copies.sort_unstable();
    copies.dedup();
    let starts: Vec<_> = copies.iter().map(|copy| copy.1).collect();
    r.size() == n * b.size()
        && (0..r.size()).all(|i| r.at(i) == a.at(i % n) + r.at(i - i % n))
        && copies.is_sorted_by(|x, y| x.0 < y.0 && x.1 < y.1)
        && disjoint(a, &starts)
}

pub fn right_inverse(r: &Plain, a: &Plain) -> bool {
    a.size() == 0 || r.samples().into_iter().all(|i| a.at(r.at(i)) == i)
}

/// A right inverse gets through the first leaf with a static stride of 1, so `1:0` does not pass for one.
pub fn reaches_unit_stride(r: &Plain, a: &Plain, fixed: &[Option<i128>]) -> bool {
    a.size() == 0 || fixed.iter().position(|&stride| stride == Some(1)).is_none_or(|k| r.size() >= a.0[k].0)
}

/// The same offsets, from the leaves that have no static stride of 0.
pub fn filter(r: &Plain, a: &Plain, fixed: &[Option<i128>]) -> bool {
    let kept = a.0.iter().zip(fixed).filter(|(_, stride)| **stride != Some(0)).map(|(leaf, _)| *leaf);
    r.offsets() == Plain(kept.collect()).offsets()
}

/// Every position that differs from 0 only in leaves with a static stride of 0, once each.
pub fn nullspace(r: &Plain, a: &Plain, fixed: &[Option<i128>]) -> bool {
    let others = Plain(a.0.iter().zip(fixed).map(|(leaf, &stride)| (leaf.0, i128::from(stride != Some(0)))).collect());
    a.size() == 0 || r.offsets() == (0..a.size()).filter(|&i| others.at(i) == 0).collect::<Vec<_>>()
}

/// Static strides keep their order and run-time ones follow, with no gap. A static 0 stays.
pub fn compact_like(r: &Plain, a: &Plain, fixed: &[Option<i128>]) -> bool {
    let mut order: Vec<_> = (0..fixed.len()).filter(|&k| fixed[k] != Some(0)).collect();
    order.sort_by_key(|&k| fixed[k].unwrap_or(i128::MAX));
    let (mut expected, mut stride): (Vec<_>, _) = (a.0.iter().map(|leaf| (leaf.0, 0)).collect(), 1);
    for k in order {
        expected[k].1 = stride;
        stride *= expected[k].0;
    }
    r.offsets() == Plain(expected).offsets()
}

pub fn left_inverse(r: &Plain, a: &Plain) -> bool {
    a.samples().into_iter().all(|i| a.at(r.at(a.at(i))) == a.at(i))
}

/// `wide` visits the groups of `n` that `narrow` touches, in the same order.
pub fn recast(wide: &Plain, narrow: &Plain, n: i128) -> bool {
    let groups = |a: &Plain, n: i128| {
        let (offsets, mut seen) = (a.offsets(), Vec::new());
        let lowest = offsets.iter().copied().min().unwrap_or(0);
        for group in offsets.iter().map(|x| (x - lowest) / n) {
            if !seen.contains(&group) {
                seen.push(group);
            }
        }
        seen
    };
    groups(wide, 1) == groups(narrow, n)
}

/// Asserts the law of an operation that answers, and gives whether it did.
macro_rules! lawful {
    ($result:expr, $law:ident($($layout:ident),* $(; $n:expr)?)) => {
        match $result {
            Ok(r) => {
                use $crate::oracle::plain;
                let holds = $crate::laws::$law(&plain(r), $(&plain($layout),)* $($n as i128)?);
                assert!(holds, "{} of {:?} gave {r}", stringify!($law), ($($layout,)* $($n)?));
                true
            }
            Err::<_, strida::Error>(error) => {
                assert!(error.to_string().starts_with("cannot "), "{error}");
                false
            }
        }
    };
}
pub(crate) use lawful;
