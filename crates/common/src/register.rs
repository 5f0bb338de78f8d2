//! How a service, a format or a stop rule is added: one file, and one line that names it.

/// Declares the modules, and lists the constant of the given name that each one defines.
#[macro_export]
macro_rules! register {
    (
        $(#[$doc:meta])*
        $visible:vis const $list:ident: [$type:ty] = each $item:ident;
        $($open:vis mod $file:ident;)*
    ) => {
        $($open mod $file;)*
        $(#[$doc])*
        $visible const $list: &[$type] = &[$($file::$item),*];
    };
}
