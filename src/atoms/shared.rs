//! The tiles of shared memory that `wgmma` and TMA can address.

use crate::algebra::TiledToShape;
use crate::check::{Described, Description, Message, Word};
use crate::layout::Layout;
use crate::meta::{
    And, Argument, Difference, IsPowerOfTwo, Less, Log2, Named, Nat, NatOfArgument, Over, Require, Times, U0, U1,
    cause, holds, zero_sized,
};
use crate::swizzle::{Swizzle, Swizzled};
use crate::tensor::TypedLayout;
use typenum::{U3, U4, U7, U8};

/// How many elements of `BITS` bits fill `BYTES`.
type Width<const BITS: usize, const BYTES: usize> = Over<Times<NatOfArgument<BYTES>, U8>, NatOfArgument<BITS>>;
/// `Sw<0..=3,4,3>` on bytes, as a swizzle of elements: it moves units of 128 bits.
type OfElements<const BITS: usize, const BYTES: usize> =
    Swizzle<Difference<Log2<NatOfArgument<BYTES>>, U4>, Difference<U7, Log2<NatOfArgument<BITS>>>, U3>;

/// The result of [`k_major`].
pub type KMajor<const BITS: usize, const BYTES: usize> =
    Swizzled<OfElements<BITS, BYTES>, Layout<(U8, Width<BITS, BYTES>), (Width<BITS, BYTES>, U1)>>;
/// The result of [`mn_major`].
pub type MnMajor<const BITS: usize, const BYTES: usize> =
    Swizzled<OfElements<BITS, BYTES>, Layout<(Width<BITS, BYTES>, U8), (U1, Width<BITS, BYTES>)>>;

/// The result of `tile_to_shape` on a swizzled `Atom`. Its `CONSTANT` is the layout.
///
/// ```
/// # use strida::{atoms::{KMajor, Stacked, k_major}, prelude::*};
/// type Stages = Stacked<KMajor<16, 128>, Shape![128, 64, 4]>;
/// assert_eq!(Stages::CONSTANT, k_major::<16, 128>().tile_to_shape(shape!(128, 64, 4)));
/// assert_eq!(Stages::COSIZE, 128 * 64 * 4);
/// ```
pub type Stacked<Atom, Target> = <Atom as TypedLayout>::With<TiledToShape<<Atom as TypedLayout>::Plain, Target>>;

/// Whether elements of `Bits` bits and lines of `Bytes` bytes make an atom.
pub type AtomStatus<Bits, Bytes> = Require<
    And<
        And<IsPowerOfTwo<Bits>, Less<Log2<Bits>, U8>>,
        And<IsPowerOfTwo<Bytes>, And<Less<U3, Log2<Bytes>>, Less<Log2<Bytes>, U8>>>,
    >,
    cause::NoSharedAtom,
>;

/// Eight rows of `BYTES` bytes along `K`, for elements of `BITS` bits, under the swizzle of that
/// width: 32, 64 or 128, or 16 for none. The swizzle counts elements, and matches the hardware's in
/// a buffer that is aligned to `8 * BYTES`.
///
/// ```
/// # use strida::atoms::k_major;
/// assert_eq!(k_major::<16, 128>().to_string(), "Sw<3,3,3> o _0 o (_8,_64):(_64,_1)");
/// ```
#[doc(alias = "Layout_K_SW128_Atom", alias = "Layout_K_INTER_Atom")]
#[inline(always)]
pub const fn k_major<const BITS: usize, const BYTES: usize>() -> KMajor<BITS, BYTES>
where
    Argument<BITS>: Named,
    Argument<BYTES>: Named,
    AtomStatus<NatOfArgument<BITS>, NatOfArgument<BYTES>>: holds::ValidSwizzle,
{
    Swizzled::new(U0::NEW, Layout::trusted(zero_sized(), zero_sized()))
}

/// [`k_major`], transposed: eight columns of `BYTES` bytes along `M` or `N`.
#[doc(alias = "Layout_MN_SW128_Atom", alias = "Layout_MN_INTER_Atom")]
#[inline(always)]
pub const fn mn_major<const BITS: usize, const BYTES: usize>() -> MnMajor<BITS, BYTES>
where
    Argument<BITS>: Named,
    Argument<BYTES>: Named,
    AtomStatus<NatOfArgument<BITS>, NatOfArgument<BYTES>>: holds::ValidSwizzle,
{
    Swizzled::new(U0::NEW, Layout::trusted(zero_sized(), zero_sized()))
}

/// The type of a tile in shared memory, as the hardware's rules see it. Each rule fails the build.
#[derive(Clone, Copy)]
pub struct SharedTile {
    pub layout: Description,
    pub element_bytes: usize,
    /// The words after "cannot" in a refusal, such as "make a tensor map".
    purpose: &'static str,
}

impl SharedTile {
    /// The layout `L`, with elements of the type `T`.
    #[inline]
    pub const fn of<T, L: Described>(purpose: &'static str) -> Self {
        Self { layout: L::DESCRIPTION, element_bytes: size_of::<T>(), purpose }
    }

    #[inline]
    #[track_caller]
    pub const fn require(self, holds: bool, rule: &str, numbers: &[Word]) {
        if !holds {
            Message::new("cannot {} for {}: ", &[Word::Text(self.purpose), Word::Layout(self.layout)])
                .and(rule, numbers)
                .panic();
        }
    }

    /// How many bits its swizzle moves, from 0 to 3.
    #[inline]
    #[track_caller]
    pub const fn swizzle_bits(self) -> u32 {
        self.require(
            self.layout.tree.is_static() && self.layout.tree.size() != 0,
            "it must be static, and not empty",
            &[],
        );
        self.require(matches!(self.element_bytes, 1 | 2 | 4 | 8), "an element must have 1, 2, 4 or 8 bytes", &[]);
        let Some((bits @ 1.., base, shift)) = self.layout.swizzle else { return 0 };
        let wanted = 4 - self.element_bytes.ilog2();
        let rule = "the hardware's swizzles of these elements are Sw<1,{},3>, Sw<2,{},3> and Sw<3,{},3>";
        self.require(bits <= 3 && base == wanted && shift == 3, rule, &[Word::Count(wanted as usize); 3]);
        bits
    }
}
