//! The public face that the operations share.

/// A method of `DynLayout` with its `try_` twin, both linked to the typed method of that name.
///
/// `$body` computes a `Result<Draft, Fault>` from the layout's root. It should only call a
/// function that is not generic, so that the work is compiled once.
macro_rules! operation {
    (
        $(#[$meta:meta])*
        fn $method:ident / $try_method:ident($a:ident $(, $arg:ident: $Arg:ty)*) as $verb:ident = $body:expr
    ) => {
        impl $crate::DynLayout {
            $(#[$meta])*
            #[doc = concat!("\nIts law is that of [`Layout::", stringify!($method), "`](crate::Layout::", stringify!($method), ").")]
            ///
            /// # Panics
            ///
            #[doc = concat!("Where that method would refuse, and so [`", stringify!($try_method), "`](Self::", stringify!($try_method), ") gives an error.")]
            #[track_caller]
            pub fn $method(&self $(, $arg: $Arg)*) -> Self {
                $crate::error::or_panic(self.$try_method($($arg),*))
            }

            #[doc = concat!("[`", stringify!($method), "`](Self::", stringify!($method), "), with an error in place of a panic.")]
            pub fn $try_method(&self $(, $arg: $Arg)*) -> Result<Self, $crate::Error> {
                let $a = self.root();
                Self::checked($body, $crate::error::Verb::$verb)
            }
        }
    };
}
pub(super) use operation;
