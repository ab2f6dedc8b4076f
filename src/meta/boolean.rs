//! Truth values, and the choice between two types of each kind.

use super::decimal::{Digit, Digits};
use super::hex::Hex;
use super::{Extent, False, Function, Int, Nat, Node, Status, True};
use typenum::Bit;

/// typenum's `B0` or `B1`.
pub trait Bool: Bit {
    type Not: Bool;
    type And<B: Bool>: Bool;
    type Or<B: Bool>: Bool;
    type Xor<B: Bool>: Bool;

    // `if Self { Then } else { Else }`, once for each kind, so that the result keeps its bound.
    type Bool<Then: Bool, Else: Bool>: Bool;
    type Hex<Then: Hex, Else: Hex>: Hex;
    type Nat<Then: Nat, Else: Nat>: Nat;
    type Extent<Then: Extent, Else: Extent>: Extent;
    type Int<Then: Int, Else: Int>: Int;
    type Node<Then: Node, Else: Node>: Node;
    type Status<Then: Status, Else: Status>: Status;
    type Function<Then: Function, Else: Function>: Function;
    type Digit<Then: Digit, Else: Digit>: Digit;
    type Digits<Then: Digits, Else: Digits>: Digits;

    /// `N + 1` if `Self` is true, else `N`.
    type Onto<N: Nat>: Nat;
}

impl Bool for True {
    type Not = False;
    type And<B: Bool> = B;
    type Or<B: Bool> = True;
    type Xor<B: Bool> = B::Not;

    type Bool<Then: Bool, Else: Bool> = Then;
    type Hex<Then: Hex, Else: Hex> = Then;
    type Nat<Then: Nat, Else: Nat> = Then;
    type Extent<Then: Extent, Else: Extent> = Then;
    type Int<Then: Int, Else: Int> = Then;
    type Node<Then: Node, Else: Node> = Then;
    type Status<Then: Status, Else: Status> = Then;
    type Function<Then: Function, Else: Function> = Then;
    type Digit<Then: Digit, Else: Digit> = Then;
    type Digits<Then: Digits, Else: Digits> = Then;

    type Onto<N: Nat> = N::Next;
}

impl Bool for False {
    type Not = True;
    type And<B: Bool> = False;
    type Or<B: Bool> = B;
    type Xor<B: Bool> = B;

    type Bool<Then: Bool, Else: Bool> = Else;
    type Hex<Then: Hex, Else: Hex> = Else;
    type Nat<Then: Nat, Else: Nat> = Else;
    type Extent<Then: Extent, Else: Extent> = Else;
    type Int<Then: Int, Else: Int> = Else;
    type Node<Then: Node, Else: Node> = Else;
    type Status<Then: Status, Else: Status> = Else;
    type Function<Then: Function, Else: Function> = Else;
    type Digit<Then: Digit, Else: Digit> = Else;
    type Digits<Then: Digits, Else: Digits> = Else;

    type Onto<N: Nat> = N;
}

pub type Not<A> = <A as Bool>::Not;
pub type And<A, B> = <A as Bool>::And<B>;
pub type Or<A, B> = <A as Bool>::Or<B>;
pub type Xor<A, B> = <A as Bool>::Xor<B>;

pub type IfBool<C, Then, Else> = <C as Bool>::Bool<Then, Else>;
pub type IfNat<C, Then, Else> = <C as Bool>::Nat<Then, Else>;
pub type IfExtent<C, Then, Else> = <C as Bool>::Extent<Then, Else>;
pub type IfInt<C, Then, Else> = <C as Bool>::Int<Then, Else>;
pub type IfNode<C, Then, Else> = <C as Bool>::Node<Then, Else>;
pub type IfStatus<C, Then, Else> = <C as Bool>::Status<Then, Else>;
/// Only the chosen function is ever called, so this is the one choice that saves work.
pub type IfFunction<C, Then, Else> = <C as Bool>::Function<Then, Else>;
