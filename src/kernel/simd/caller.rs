//! Calling a loop in a function of its own, in such a way that the compiler knows what a user's closure has borrowed.
//!
//! `|x| if x > 0.0 { x } else { x * slope }` reads `slope` through a reference, and only for some elements. A loop over it is
//! vectorised only if that read may come early. The compiler knows this of a reference that is an argument, but not of one
//! that it loads from memory. So a closure of one or two words is passed in registers, and the loop runs on a local copy of its state.

/// A larger state would not repay being copied for each call.
const MOST_STATE_BYTES: usize = 128;

/// The state of a loop that calls a closure.
///
/// # Safety
///
/// Once the loop has panicked, the state is only dropped. It may then be an outdated copy, if it has nothing to drop.
pub unsafe trait Caller: Sized {
    type Closure;

    /// Whether the loop runs on a copy. An argument has at most two registers.
    const PASSES_CLOSURE: bool = size_of::<Self::Closure>() != 0
        && size_of::<Self::Closure>() <= size_of::<[usize; 2]>()
        && size_of::<Self>() <= MOST_STATE_BYTES
        && !core::mem::needs_drop::<Self>();

    fn closure(&mut self) -> &mut Self::Closure;
}

// SAFETY: the crate's own loops have no state.
unsafe impl Caller for () {
    type Closure = ();

    #[inline(always)]
    fn closure(&mut self) -> &mut () {
        self
    }
}

/// Runs `$code` on a `&mut $State`, which is a [`Caller`], in a function with this attribute.
///
/// # Safety
///
/// The processor has what the attribute asks for.
macro_rules! call_apart {
    (#[$attribute:meta] $code:ident($state:ident: &mut $State:ty)) => {{
        /// # Safety
        ///
        /// That of the macro. If the state `PASSES_CLOSURE`, `closure` has just been read out of it.
        #[$attribute]
        unsafe fn apart<State: Caller, Closure>(closure: Closure, state: &mut State, code: impl FnOnce(&mut State)) {
            if State::PASSES_CLOSURE {
                // SAFETY: the state moves to the copy, with its own closure, and back. `Caller` covers a panic in between.
                unsafe {
                    let state = core::ptr::from_mut(state).cast::<core::mem::MaybeUninit<State>>();
                    let mut copy = state.read();
                    core::ptr::from_mut(copy.assume_init_mut().closure()).cast::<Closure>().write(closure);
                    code(copy.assume_init_mut());
                    state.write(copy);
                }
            } else {
                code(state);
            }
        }
        if <$State>::PASSES_CLOSURE {
            apart(core::ptr::read($state.closure()), $state, $code)
        } else {
            apart((), $state, $code)
        }
    }};
}
pub(crate) use call_apart;
