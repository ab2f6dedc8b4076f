//! Binary to decimal, for compile errors. It runs only once an operation has refused.
//!
//! A number is doubled digit by digit as its bits arrive, and is then spelled with const
//! parameters, which are what a message can print: 50257 is `Thousands<Lead<50>, 2, 5, 7>`.

use super::{Bool, False, True};

/// The leading group of a number, below 1,000.
pub struct Lead<const N: u16>;

/// The number `High`, followed by three digits.
pub struct Thousands<High, const A: u16, const B: u16, const C: u16>(High);

/// One decimal digit.
pub struct D<const N: u16>;

pub trait Digit {
    /// The last digit of `2·Self + Carry`.
    type Double<Carry: Bool>: Digit;
    /// Whether doubling this digit carries: it is 5 or more.
    type Carries: Bool;
}

macro_rules! digits {
    ($carries:ty: $($n:literal)*) => {$(
        impl Digit for D<$n> {
            type Double<Carry: Bool> = Carry::Digit<D<{ (2 * $n + 1) % 10 }>, D<{ 2 * $n % 10 }>>;
            type Carries = $carries;
        }
    )*};
}

digits!(False: 0 1 2 3 4);
digits!(True: 5 6 7 8 9);

/// The last three digits of a number, and the groups above them, which end with `()`.
pub struct Group<Three, High>(Three, High);

pub type Zeros = (D<0>, D<0>, D<0>);

pub trait Digits {
    /// `2·Self + Carry`.
    type Double<Carry: Bool>: Digits;
}

impl Digits for () {
    type Double<Carry: Bool> = Carry::Digits<Group<(D<0>, D<0>, D<1>), ()>, ()>;
}

impl<A: Digit, B: Digit, C: Digit, High: Digits> Digits for Group<(A, B, C), High> {
    type Double<Carry: Bool> =
        Group<(A::Double<B::Carries>, B::Double<C::Carries>, C::Double<Carry>), High::Double<A::Carries>>;
}

/// Turns [`Digits`] into a [`Lead`] and its [`Thousands`].
pub trait Spell {
    type Spelled;
}

impl<Three, Higher, const A: u16, const B: u16, const C: u16> Spell for Group<(D<A>, D<B>, D<C>), Group<Three, Higher>>
where
    Group<Three, Higher>: Spell,
{
    type Spelled = Thousands<<Group<Three, Higher> as Spell>::Spelled, A, B, C>;
}

impl<A: Hundreds<B, C>, B, C> Spell for Group<(A, B, C), ()> {
    type Spelled = A::Whole;
}

/// The table of the thousand leading groups, which print without leading zeros.
pub trait Hundreds<Tens, Ones> {
    type Whole;
}
