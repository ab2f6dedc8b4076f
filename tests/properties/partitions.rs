//! The share of each thread.

use crate::guarded::numbered;
use crate::leaves::digits;
use crate::random::Random;
use crate::typed::*;
use strida::prelude::*;

type Threads = Layout<(N, N), (N, N)>;

fn property<L: RunTime + PartitionBy<Threads>>(random: &mut Random) {
    let extents = L::random_extents(random);
    let (leaves, modes) = (random.injective(&extents), L::by_mode(&extents));
    let sizes: Vec<usize> = modes.iter().map(|mode| mode.iter().product()).collect();
    let (rows, columns) = (random.even_cut(modes[0]), random.even_cut(modes[1]));
    let (down, across) = random.pick(&[(1, rows), (columns, 1)]);
    let threads = Threads::new((rows, columns), (down, across));
    let context = (&leaves, threads);

    let mut shares = vec![Vec::new(); rows * columns];
    for (index, position) in leaves.positions().into_iter().enumerate() {
        let coord = digits(index, &sizes);
        shares[coord[0] % rows * down + coord[1] % columns * across].push(position);
    }

    let (mut buffer, mut marked) = (numbered(leaves.span()), numbered(leaves.span()));
    let mut view = ViewMut::new(buffer.inside_mut(), L::of(&leaves)).unwrap();
    for id in random.permutation(shares.len()).into_iter().take(8) {
        assert_eq!(read(view.partition(threads, id)), shares[id], "thread {id} of {context:?}");
        write(view.partition_mut(threads, id), id);
        shares[id].iter().for_each(|&position| marked.inside_mut()[position] = id);
    }
    assert!(view.try_partition(threads, shares.len()).is_err(), "{context:?}");
    buffer.assert_equals(&marked, context);
}

for_each_nesting!(property);
