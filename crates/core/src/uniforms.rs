/// Declares a uniform struct once, for Rust and for WGSL. A test checks that both lay it out alike.
#[macro_export]
macro_rules! uniforms {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident { $($(#[doc = $doc:literal])* $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        #[repr(C)]
        #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
        $visibility struct $name { $($(#[doc = $doc])* pub $field: $type,)* }

        #[cfg(feature = "sources")]
        impl $name {
            pub const LAYOUT: $crate::sources::Layout = $crate::sources::Layout {
                name: stringify!($name),
                size: size_of::<$name>(),
                fields: &[$($crate::sources::Field {
                    name: stringify!($field),
                    rust_type: stringify!($type),
                    offset: std::mem::offset_of!($name, $field),
                    note: concat!($($doc),*),
                },)*],
            };
        }
    };
}
