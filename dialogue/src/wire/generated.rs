pub use root::*;

const _: () = ::planus::check_version_compatibility("planus-1.3.0");

/// The root namespace
///
/// Generated from these locations:
/// * File `gamescript.fbs`
#[no_implicit_prelude]
#[allow(clippy::needless_lifetimes)]
mod root {
    /// The enum `NodeType`
    ///
    /// Generated from these locations:
    /// * Enum `NodeType` in the file `gamescript.fbs:11`
    #[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, ::serde::Serialize, ::serde::Deserialize)]
    #[repr(i8)]
    pub enum NodeType {
        /// The variant `Root` in the enum `NodeType`
        Root = 0,

        /// The variant `Dialogue` in the enum `NodeType`
        Dialogue = 1,

        /// The variant `Logic` in the enum `NodeType`
        Logic = 2,
    }

    impl NodeType {
        /// Array containing all valid variants of NodeType
        pub const ENUM_VALUES: [Self; 3] = [Self::Root, Self::Dialogue, Self::Logic];
    }

    impl ::core::convert::TryFrom<i8> for NodeType {
        type Error = ::planus::errors::UnknownEnumTagKind;
        #[inline]
        fn try_from(value: i8) -> ::core::result::Result<Self, ::planus::errors::UnknownEnumTagKind> {
            #[allow(clippy::match_single_binding)]
            match value {
                0 => ::core::result::Result::Ok(NodeType::Root),
                1 => ::core::result::Result::Ok(NodeType::Dialogue),
                2 => ::core::result::Result::Ok(NodeType::Logic),

                _ => ::core::result::Result::Err(::planus::errors::UnknownEnumTagKind { tag: value as i128 }),
            }
        }
    }

    impl ::core::convert::From<NodeType> for i8 {
        #[inline]
        fn from(value: NodeType) -> Self {
            value as i8
        }
    }

    /// # Safety
    /// The Planus compiler correctly calculates `ALIGNMENT` and `SIZE`.
    unsafe impl ::planus::Primitive for NodeType {
        const ALIGNMENT: usize = 1;
        const SIZE: usize = 1;
    }

    impl ::planus::WriteAsPrimitive<NodeType> for NodeType {
        #[inline]
        fn write<const N: usize>(&self, cursor: ::planus::Cursor<'_, N>, buffer_position: u32) {
            (*self as i8).write(cursor, buffer_position);
        }
    }

    impl ::planus::WriteAs<NodeType> for NodeType {
        type Prepared = Self;

        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder) -> NodeType {
            *self
        }
    }

    impl ::planus::WriteAsDefault<NodeType, NodeType> for NodeType {
        type Prepared = Self;

        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder, default: &NodeType) -> ::core::option::Option<NodeType> {
            if self == default { ::core::option::Option::None } else { ::core::option::Option::Some(*self) }
        }
    }

    impl ::planus::WriteAsOptional<NodeType> for NodeType {
        type Prepared = Self;

        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder) -> ::core::option::Option<NodeType> {
            ::core::option::Option::Some(*self)
        }
    }

    impl<'buf> ::planus::TableRead<'buf> for NodeType {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'buf>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            let n: i8 = ::planus::TableRead::from_buffer(buffer, offset)?;
            ::core::result::Result::Ok(::core::convert::TryInto::try_into(n)?)
        }
    }

    impl<'buf> ::planus::VectorReadInner<'buf> for NodeType {
        type Error = ::planus::errors::UnknownEnumTag;
        const STRIDE: usize = 1;
        #[inline]
        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'buf>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::UnknownEnumTag> {
            let value = unsafe { *buffer.buffer.get_unchecked(offset) as i8 };
            let value: ::core::result::Result<Self, _> = ::core::convert::TryInto::try_into(value);
            value.map_err(|error_kind| {
                error_kind.with_error_location("NodeType", "VectorRead::from_buffer", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<NodeType> for NodeType {
        const STRIDE: usize = 1;

        type Value = Self;

        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder) -> Self {
            *self
        }

        #[inline]
        unsafe fn write_values(values: &[Self], bytes: *mut ::core::mem::MaybeUninit<u8>, buffer_position: u32) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 1];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - i as u32,
                );
            }
        }
    }

    /// The enum `EdgeType`
    ///
    /// Generated from these locations:
    /// * Enum `EdgeType` in the file `gamescript.fbs:12`
    #[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, ::serde::Serialize, ::serde::Deserialize)]
    #[repr(i8)]
    pub enum EdgeType {
        /// The variant `Default` in the enum `EdgeType`
        Default = 0,

        /// The variant `Hidden` in the enum `EdgeType`
        Hidden = 1,
    }

    impl EdgeType {
        /// Array containing all valid variants of EdgeType
        pub const ENUM_VALUES: [Self; 2] = [Self::Default, Self::Hidden];
    }

    impl ::core::convert::TryFrom<i8> for EdgeType {
        type Error = ::planus::errors::UnknownEnumTagKind;
        #[inline]
        fn try_from(value: i8) -> ::core::result::Result<Self, ::planus::errors::UnknownEnumTagKind> {
            #[allow(clippy::match_single_binding)]
            match value {
                0 => ::core::result::Result::Ok(EdgeType::Default),
                1 => ::core::result::Result::Ok(EdgeType::Hidden),

                _ => ::core::result::Result::Err(::planus::errors::UnknownEnumTagKind { tag: value as i128 }),
            }
        }
    }

    impl ::core::convert::From<EdgeType> for i8 {
        #[inline]
        fn from(value: EdgeType) -> Self {
            value as i8
        }
    }

    /// # Safety
    /// The Planus compiler correctly calculates `ALIGNMENT` and `SIZE`.
    unsafe impl ::planus::Primitive for EdgeType {
        const ALIGNMENT: usize = 1;
        const SIZE: usize = 1;
    }

    impl ::planus::WriteAsPrimitive<EdgeType> for EdgeType {
        #[inline]
        fn write<const N: usize>(&self, cursor: ::planus::Cursor<'_, N>, buffer_position: u32) {
            (*self as i8).write(cursor, buffer_position);
        }
    }

    impl ::planus::WriteAs<EdgeType> for EdgeType {
        type Prepared = Self;

        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder) -> EdgeType {
            *self
        }
    }

    impl ::planus::WriteAsDefault<EdgeType, EdgeType> for EdgeType {
        type Prepared = Self;

        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder, default: &EdgeType) -> ::core::option::Option<EdgeType> {
            if self == default { ::core::option::Option::None } else { ::core::option::Option::Some(*self) }
        }
    }

    impl ::planus::WriteAsOptional<EdgeType> for EdgeType {
        type Prepared = Self;

        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder) -> ::core::option::Option<EdgeType> {
            ::core::option::Option::Some(*self)
        }
    }

    impl<'buf> ::planus::TableRead<'buf> for EdgeType {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'buf>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            let n: i8 = ::planus::TableRead::from_buffer(buffer, offset)?;
            ::core::result::Result::Ok(::core::convert::TryInto::try_into(n)?)
        }
    }

    impl<'buf> ::planus::VectorReadInner<'buf> for EdgeType {
        type Error = ::planus::errors::UnknownEnumTag;
        const STRIDE: usize = 1;
        #[inline]
        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'buf>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::UnknownEnumTag> {
            let value = unsafe { *buffer.buffer.get_unchecked(offset) as i8 };
            let value: ::core::result::Result<Self, _> = ::core::convert::TryInto::try_into(value);
            value.map_err(|error_kind| {
                error_kind.with_error_location("EdgeType", "VectorRead::from_buffer", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<EdgeType> for EdgeType {
        const STRIDE: usize = 1;

        type Value = Self;

        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder) -> Self {
            *self
        }

        #[inline]
        unsafe fn write_values(values: &[Self], bytes: *mut ::core::mem::MaybeUninit<u8>, buffer_position: u32) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 1];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - i as u32,
                );
            }
        }
    }

    /// The enum `PluralCategory`
    ///
    /// Generated from these locations:
    /// * Enum `PluralCategory` in the file `gamescript.fbs:13`
    #[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, ::serde::Serialize, ::serde::Deserialize)]
    #[repr(i8)]
    pub enum PluralCategory {
        /// The variant `Zero` in the enum `PluralCategory`
        Zero = 0,

        /// The variant `One` in the enum `PluralCategory`
        One = 1,

        /// The variant `Two` in the enum `PluralCategory`
        Two = 2,

        /// The variant `Few` in the enum `PluralCategory`
        Few = 3,

        /// The variant `Many` in the enum `PluralCategory`
        Many = 4,

        /// The variant `Other` in the enum `PluralCategory`
        Other = 5,
    }

    impl PluralCategory {
        /// Array containing all valid variants of PluralCategory
        pub const ENUM_VALUES: [Self; 6] = [Self::Zero, Self::One, Self::Two, Self::Few, Self::Many, Self::Other];
    }

    impl ::core::convert::TryFrom<i8> for PluralCategory {
        type Error = ::planus::errors::UnknownEnumTagKind;
        #[inline]
        fn try_from(value: i8) -> ::core::result::Result<Self, ::planus::errors::UnknownEnumTagKind> {
            #[allow(clippy::match_single_binding)]
            match value {
                0 => ::core::result::Result::Ok(PluralCategory::Zero),
                1 => ::core::result::Result::Ok(PluralCategory::One),
                2 => ::core::result::Result::Ok(PluralCategory::Two),
                3 => ::core::result::Result::Ok(PluralCategory::Few),
                4 => ::core::result::Result::Ok(PluralCategory::Many),
                5 => ::core::result::Result::Ok(PluralCategory::Other),

                _ => ::core::result::Result::Err(::planus::errors::UnknownEnumTagKind { tag: value as i128 }),
            }
        }
    }

    impl ::core::convert::From<PluralCategory> for i8 {
        #[inline]
        fn from(value: PluralCategory) -> Self {
            value as i8
        }
    }

    /// # Safety
    /// The Planus compiler correctly calculates `ALIGNMENT` and `SIZE`.
    unsafe impl ::planus::Primitive for PluralCategory {
        const ALIGNMENT: usize = 1;
        const SIZE: usize = 1;
    }

    impl ::planus::WriteAsPrimitive<PluralCategory> for PluralCategory {
        #[inline]
        fn write<const N: usize>(&self, cursor: ::planus::Cursor<'_, N>, buffer_position: u32) {
            (*self as i8).write(cursor, buffer_position);
        }
    }

    impl ::planus::WriteAs<PluralCategory> for PluralCategory {
        type Prepared = Self;

        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder) -> PluralCategory {
            *self
        }
    }

    impl ::planus::WriteAsDefault<PluralCategory, PluralCategory> for PluralCategory {
        type Prepared = Self;

        #[inline]
        fn prepare(
            &self,
            _builder: &mut ::planus::Builder,
            default: &PluralCategory,
        ) -> ::core::option::Option<PluralCategory> {
            if self == default { ::core::option::Option::None } else { ::core::option::Option::Some(*self) }
        }
    }

    impl ::planus::WriteAsOptional<PluralCategory> for PluralCategory {
        type Prepared = Self;

        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder) -> ::core::option::Option<PluralCategory> {
            ::core::option::Option::Some(*self)
        }
    }

    impl<'buf> ::planus::TableRead<'buf> for PluralCategory {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'buf>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            let n: i8 = ::planus::TableRead::from_buffer(buffer, offset)?;
            ::core::result::Result::Ok(::core::convert::TryInto::try_into(n)?)
        }
    }

    impl<'buf> ::planus::VectorReadInner<'buf> for PluralCategory {
        type Error = ::planus::errors::UnknownEnumTag;
        const STRIDE: usize = 1;
        #[inline]
        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'buf>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::UnknownEnumTag> {
            let value = unsafe { *buffer.buffer.get_unchecked(offset) as i8 };
            let value: ::core::result::Result<Self, _> = ::core::convert::TryInto::try_into(value);
            value.map_err(|error_kind| {
                error_kind.with_error_location("PluralCategory", "VectorRead::from_buffer", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<PluralCategory> for PluralCategory {
        const STRIDE: usize = 1;

        type Value = Self;

        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder) -> Self {
            *self
        }

        #[inline]
        unsafe fn write_values(values: &[Self], bytes: *mut ::core::mem::MaybeUninit<u8>, buffer_position: u32) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 1];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - i as u32,
                );
            }
        }
    }

    /// The enum `GenderCategory`
    ///
    /// Generated from these locations:
    /// * Enum `GenderCategory` in the file `gamescript.fbs:14`
    #[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, ::serde::Serialize, ::serde::Deserialize)]
    #[repr(i8)]
    pub enum GenderCategory {
        /// The variant `Other` in the enum `GenderCategory`
        Other = 0,

        /// The variant `Masculine` in the enum `GenderCategory`
        Masculine = 1,

        /// The variant `Feminine` in the enum `GenderCategory`
        Feminine = 2,

        /// The variant `Neuter` in the enum `GenderCategory`
        Neuter = 3,
    }

    impl GenderCategory {
        /// Array containing all valid variants of GenderCategory
        pub const ENUM_VALUES: [Self; 4] = [Self::Other, Self::Masculine, Self::Feminine, Self::Neuter];
    }

    impl ::core::convert::TryFrom<i8> for GenderCategory {
        type Error = ::planus::errors::UnknownEnumTagKind;
        #[inline]
        fn try_from(value: i8) -> ::core::result::Result<Self, ::planus::errors::UnknownEnumTagKind> {
            #[allow(clippy::match_single_binding)]
            match value {
                0 => ::core::result::Result::Ok(GenderCategory::Other),
                1 => ::core::result::Result::Ok(GenderCategory::Masculine),
                2 => ::core::result::Result::Ok(GenderCategory::Feminine),
                3 => ::core::result::Result::Ok(GenderCategory::Neuter),

                _ => ::core::result::Result::Err(::planus::errors::UnknownEnumTagKind { tag: value as i128 }),
            }
        }
    }

    impl ::core::convert::From<GenderCategory> for i8 {
        #[inline]
        fn from(value: GenderCategory) -> Self {
            value as i8
        }
    }

    /// # Safety
    /// The Planus compiler correctly calculates `ALIGNMENT` and `SIZE`.
    unsafe impl ::planus::Primitive for GenderCategory {
        const ALIGNMENT: usize = 1;
        const SIZE: usize = 1;
    }

    impl ::planus::WriteAsPrimitive<GenderCategory> for GenderCategory {
        #[inline]
        fn write<const N: usize>(&self, cursor: ::planus::Cursor<'_, N>, buffer_position: u32) {
            (*self as i8).write(cursor, buffer_position);
        }
    }

    impl ::planus::WriteAs<GenderCategory> for GenderCategory {
        type Prepared = Self;

        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder) -> GenderCategory {
            *self
        }
    }

    impl ::planus::WriteAsDefault<GenderCategory, GenderCategory> for GenderCategory {
        type Prepared = Self;

        #[inline]
        fn prepare(
            &self,
            _builder: &mut ::planus::Builder,
            default: &GenderCategory,
        ) -> ::core::option::Option<GenderCategory> {
            if self == default { ::core::option::Option::None } else { ::core::option::Option::Some(*self) }
        }
    }

    impl ::planus::WriteAsOptional<GenderCategory> for GenderCategory {
        type Prepared = Self;

        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder) -> ::core::option::Option<GenderCategory> {
            ::core::option::Option::Some(*self)
        }
    }

    impl<'buf> ::planus::TableRead<'buf> for GenderCategory {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'buf>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            let n: i8 = ::planus::TableRead::from_buffer(buffer, offset)?;
            ::core::result::Result::Ok(::core::convert::TryInto::try_into(n)?)
        }
    }

    impl<'buf> ::planus::VectorReadInner<'buf> for GenderCategory {
        type Error = ::planus::errors::UnknownEnumTag;
        const STRIDE: usize = 1;
        #[inline]
        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'buf>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::UnknownEnumTag> {
            let value = unsafe { *buffer.buffer.get_unchecked(offset) as i8 };
            let value: ::core::result::Result<Self, _> = ::core::convert::TryInto::try_into(value);
            value.map_err(|error_kind| {
                error_kind.with_error_location("GenderCategory", "VectorRead::from_buffer", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<GenderCategory> for GenderCategory {
        const STRIDE: usize = 1;

        type Value = Self;

        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder) -> Self {
            *self
        }

        #[inline]
        unsafe fn write_values(values: &[Self], bytes: *mut ::core::mem::MaybeUninit<u8>, buffer_position: u32) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 1];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - i as u32,
                );
            }
        }
    }

    /// The enum `GrammaticalGender`
    ///
    /// Generated from these locations:
    /// * Enum `GrammaticalGender` in the file `gamescript.fbs:15`
    #[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, ::serde::Serialize, ::serde::Deserialize)]
    #[repr(i8)]
    pub enum GrammaticalGender {
        /// The variant `Other` in the enum `GrammaticalGender`
        Other = 0,

        /// The variant `Masculine` in the enum `GrammaticalGender`
        Masculine = 1,

        /// The variant `Feminine` in the enum `GrammaticalGender`
        Feminine = 2,

        /// The variant `Neuter` in the enum `GrammaticalGender`
        Neuter = 3,

        /// The variant `Dynamic` in the enum `GrammaticalGender`
        Dynamic = 4,
    }

    impl GrammaticalGender {
        /// Array containing all valid variants of GrammaticalGender
        pub const ENUM_VALUES: [Self; 5] = [Self::Other, Self::Masculine, Self::Feminine, Self::Neuter, Self::Dynamic];
    }

    impl ::core::convert::TryFrom<i8> for GrammaticalGender {
        type Error = ::planus::errors::UnknownEnumTagKind;
        #[inline]
        fn try_from(value: i8) -> ::core::result::Result<Self, ::planus::errors::UnknownEnumTagKind> {
            #[allow(clippy::match_single_binding)]
            match value {
                0 => ::core::result::Result::Ok(GrammaticalGender::Other),
                1 => ::core::result::Result::Ok(GrammaticalGender::Masculine),
                2 => ::core::result::Result::Ok(GrammaticalGender::Feminine),
                3 => ::core::result::Result::Ok(GrammaticalGender::Neuter),
                4 => ::core::result::Result::Ok(GrammaticalGender::Dynamic),

                _ => ::core::result::Result::Err(::planus::errors::UnknownEnumTagKind { tag: value as i128 }),
            }
        }
    }

    impl ::core::convert::From<GrammaticalGender> for i8 {
        #[inline]
        fn from(value: GrammaticalGender) -> Self {
            value as i8
        }
    }

    /// # Safety
    /// The Planus compiler correctly calculates `ALIGNMENT` and `SIZE`.
    unsafe impl ::planus::Primitive for GrammaticalGender {
        const ALIGNMENT: usize = 1;
        const SIZE: usize = 1;
    }

    impl ::planus::WriteAsPrimitive<GrammaticalGender> for GrammaticalGender {
        #[inline]
        fn write<const N: usize>(&self, cursor: ::planus::Cursor<'_, N>, buffer_position: u32) {
            (*self as i8).write(cursor, buffer_position);
        }
    }

    impl ::planus::WriteAs<GrammaticalGender> for GrammaticalGender {
        type Prepared = Self;

        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder) -> GrammaticalGender {
            *self
        }
    }

    impl ::planus::WriteAsDefault<GrammaticalGender, GrammaticalGender> for GrammaticalGender {
        type Prepared = Self;

        #[inline]
        fn prepare(
            &self,
            _builder: &mut ::planus::Builder,
            default: &GrammaticalGender,
        ) -> ::core::option::Option<GrammaticalGender> {
            if self == default { ::core::option::Option::None } else { ::core::option::Option::Some(*self) }
        }
    }

    impl ::planus::WriteAsOptional<GrammaticalGender> for GrammaticalGender {
        type Prepared = Self;

        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder) -> ::core::option::Option<GrammaticalGender> {
            ::core::option::Option::Some(*self)
        }
    }

    impl<'buf> ::planus::TableRead<'buf> for GrammaticalGender {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'buf>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            let n: i8 = ::planus::TableRead::from_buffer(buffer, offset)?;
            ::core::result::Result::Ok(::core::convert::TryInto::try_into(n)?)
        }
    }

    impl<'buf> ::planus::VectorReadInner<'buf> for GrammaticalGender {
        type Error = ::planus::errors::UnknownEnumTag;
        const STRIDE: usize = 1;
        #[inline]
        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'buf>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::UnknownEnumTag> {
            let value = unsafe { *buffer.buffer.get_unchecked(offset) as i8 };
            let value: ::core::result::Result<Self, _> = ::core::convert::TryInto::try_into(value);
            value.map_err(|error_kind| {
                error_kind.with_error_location("GrammaticalGender", "VectorRead::from_buffer", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<GrammaticalGender> for GrammaticalGender {
        const STRIDE: usize = 1;

        type Value = Self;

        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder) -> Self {
            *self
        }

        #[inline]
        unsafe fn write_values(values: &[Self], bytes: *mut ::core::mem::MaybeUninit<u8>, buffer_position: u32) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 1];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - i as u32,
                );
            }
        }
    }

    /// The enum `PropertyType`
    ///
    /// Generated from these locations:
    /// * Enum `PropertyType` in the file `gamescript.fbs:16`
    #[derive(Copy, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, ::serde::Serialize, ::serde::Deserialize)]
    #[repr(i8)]
    pub enum PropertyType {
        /// The variant `String` in the enum `PropertyType`
        String = 0,

        /// The variant `Integer` in the enum `PropertyType`
        Integer = 1,

        /// The variant `Decimal` in the enum `PropertyType`
        Decimal = 2,

        /// The variant `Boolean` in the enum `PropertyType`
        Boolean = 3,
    }

    impl PropertyType {
        /// Array containing all valid variants of PropertyType
        pub const ENUM_VALUES: [Self; 4] = [Self::String, Self::Integer, Self::Decimal, Self::Boolean];
    }

    impl ::core::convert::TryFrom<i8> for PropertyType {
        type Error = ::planus::errors::UnknownEnumTagKind;
        #[inline]
        fn try_from(value: i8) -> ::core::result::Result<Self, ::planus::errors::UnknownEnumTagKind> {
            #[allow(clippy::match_single_binding)]
            match value {
                0 => ::core::result::Result::Ok(PropertyType::String),
                1 => ::core::result::Result::Ok(PropertyType::Integer),
                2 => ::core::result::Result::Ok(PropertyType::Decimal),
                3 => ::core::result::Result::Ok(PropertyType::Boolean),

                _ => ::core::result::Result::Err(::planus::errors::UnknownEnumTagKind { tag: value as i128 }),
            }
        }
    }

    impl ::core::convert::From<PropertyType> for i8 {
        #[inline]
        fn from(value: PropertyType) -> Self {
            value as i8
        }
    }

    /// # Safety
    /// The Planus compiler correctly calculates `ALIGNMENT` and `SIZE`.
    unsafe impl ::planus::Primitive for PropertyType {
        const ALIGNMENT: usize = 1;
        const SIZE: usize = 1;
    }

    impl ::planus::WriteAsPrimitive<PropertyType> for PropertyType {
        #[inline]
        fn write<const N: usize>(&self, cursor: ::planus::Cursor<'_, N>, buffer_position: u32) {
            (*self as i8).write(cursor, buffer_position);
        }
    }

    impl ::planus::WriteAs<PropertyType> for PropertyType {
        type Prepared = Self;

        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder) -> PropertyType {
            *self
        }
    }

    impl ::planus::WriteAsDefault<PropertyType, PropertyType> for PropertyType {
        type Prepared = Self;

        #[inline]
        fn prepare(
            &self,
            _builder: &mut ::planus::Builder,
            default: &PropertyType,
        ) -> ::core::option::Option<PropertyType> {
            if self == default { ::core::option::Option::None } else { ::core::option::Option::Some(*self) }
        }
    }

    impl ::planus::WriteAsOptional<PropertyType> for PropertyType {
        type Prepared = Self;

        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder) -> ::core::option::Option<PropertyType> {
            ::core::option::Option::Some(*self)
        }
    }

    impl<'buf> ::planus::TableRead<'buf> for PropertyType {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'buf>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            let n: i8 = ::planus::TableRead::from_buffer(buffer, offset)?;
            ::core::result::Result::Ok(::core::convert::TryInto::try_into(n)?)
        }
    }

    impl<'buf> ::planus::VectorReadInner<'buf> for PropertyType {
        type Error = ::planus::errors::UnknownEnumTag;
        const STRIDE: usize = 1;
        #[inline]
        unsafe fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'buf>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::UnknownEnumTag> {
            let value = unsafe { *buffer.buffer.get_unchecked(offset) as i8 };
            let value: ::core::result::Result<Self, _> = ::core::convert::TryInto::try_into(value);
            value.map_err(|error_kind| {
                error_kind.with_error_location("PropertyType", "VectorRead::from_buffer", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<PropertyType> for PropertyType {
        const STRIDE: usize = 1;

        type Value = Self;

        #[inline]
        fn prepare(&self, _builder: &mut ::planus::Builder) -> Self {
            *self
        }

        #[inline]
        unsafe fn write_values(values: &[Self], bytes: *mut ::core::mem::MaybeUninit<u8>, buffer_position: u32) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 1];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - i as u32,
                );
            }
        }
    }

    /// The table `Int32Value`
    ///
    /// Generated from these locations:
    /// * Table `Int32Value` in the file `gamescript.fbs:18`
    #[derive(Clone, Debug, PartialEq, PartialOrd, Eq, Ord, Hash, ::serde::Serialize, ::serde::Deserialize)]
    pub struct Int32Value {
        /// The field `value` in the table `Int32Value`
        pub value: i32,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for Int32Value {
        fn default() -> Self {
            Self { value: 0 }
        }
    }

    impl Int32Value {
        /// Creates a [Int32ValueBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> Int32ValueBuilder<()> {
            Int32ValueBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_value: impl ::planus::WriteAsDefault<i32, i32>,
        ) -> ::planus::Offset<Self> {
            let prepared_value = field_value.prepare(builder, &0);

            let mut table_writer: ::planus::table_writer::TableWriter<6> = ::core::default::Default::default();
            if prepared_value.is_some() {
                table_writer.write_entry::<i32>(0);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_value) = prepared_value {
                        object_writer.write::<_, _, 4>(&prepared_value);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<Int32Value>> for Int32Value {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Int32Value> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<Int32Value>> for Int32Value {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<Int32Value>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<Int32Value> for Int32Value {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Int32Value> {
            Int32Value::create(builder, self.value)
        }
    }

    /// Builder for serializing an instance of the [Int32Value] type.
    ///
    /// Can be created using the [Int32Value::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct Int32ValueBuilder<State>(State);

    impl Int32ValueBuilder<()> {
        /// Setter for the [`value` field](Int32Value#structfield.value).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn value<T0>(self, value: T0) -> Int32ValueBuilder<(T0,)>
        where
            T0: ::planus::WriteAsDefault<i32, i32>,
        {
            Int32ValueBuilder((value,))
        }

        /// Sets the [`value` field](Int32Value#structfield.value) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn value_as_default(self) -> Int32ValueBuilder<(::planus::DefaultValue,)> {
            self.value(::planus::DefaultValue)
        }
    }

    impl<T0> Int32ValueBuilder<(T0,)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [Int32Value].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<Int32Value>
        where
            Self: ::planus::WriteAsOffset<Int32Value>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<T0: ::planus::WriteAsDefault<i32, i32>> ::planus::WriteAs<::planus::Offset<Int32Value>>
        for Int32ValueBuilder<(T0,)>
    {
        type Prepared = ::planus::Offset<Int32Value>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Int32Value> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<T0: ::planus::WriteAsDefault<i32, i32>> ::planus::WriteAsOptional<::planus::Offset<Int32Value>>
        for Int32ValueBuilder<(T0,)>
    {
        type Prepared = ::planus::Offset<Int32Value>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<Int32Value>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<T0: ::planus::WriteAsDefault<i32, i32>> ::planus::WriteAsOffset<Int32Value> for Int32ValueBuilder<(T0,)> {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Int32Value> {
            let (v0,) = &self.0;
            Int32Value::create(builder, v0)
        }
    }

    /// Reference to a deserialized [Int32Value].
    #[derive(Copy, Clone)]
    pub struct Int32ValueRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> Int32ValueRef<'a> {
        /// Getter for the [`value` field](Int32Value#structfield.value).
        #[inline]
        pub fn value(&self) -> ::planus::Result<i32> {
            ::core::result::Result::Ok(self.0.access(0, "Int32Value", "value")?.unwrap_or(0))
        }
    }

    impl<'a> ::core::fmt::Debug for Int32ValueRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("Int32ValueRef");
            f.field("value", &self.value());
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<Int32ValueRef<'a>> for Int32Value {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: Int32ValueRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self { value: ::core::convert::TryInto::try_into(value.value()?)? })
        }
    }

    impl<'a> ::planus::TableRead<'a> for Int32ValueRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(buffer, offset)?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for Int32ValueRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(buffer: ::planus::SliceWithStartOffset<'a>, offset: usize) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[Int32ValueRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<Int32Value>> for Int32Value {
        type Value = ::planus::Offset<Int32Value>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<Int32Value>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for Int32ValueRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 }, 0)
                .map_err(|error_kind| error_kind.with_error_location("[Int32ValueRef]", "read_as_root", 0))
        }
    }

    /// The table `FloatValue`
    ///
    /// Generated from these locations:
    /// * Table `FloatValue` in the file `gamescript.fbs:19`
    #[derive(Clone, Debug, PartialEq, PartialOrd, ::serde::Serialize, ::serde::Deserialize)]
    pub struct FloatValue {
        /// The field `value` in the table `FloatValue`
        pub value: f32,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for FloatValue {
        fn default() -> Self {
            Self { value: 0.0 }
        }
    }

    impl FloatValue {
        /// Creates a [FloatValueBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> FloatValueBuilder<()> {
            FloatValueBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_value: impl ::planus::WriteAsDefault<f32, f32>,
        ) -> ::planus::Offset<Self> {
            let prepared_value = field_value.prepare(builder, &0.0);

            let mut table_writer: ::planus::table_writer::TableWriter<6> = ::core::default::Default::default();
            if prepared_value.is_some() {
                table_writer.write_entry::<f32>(0);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_value) = prepared_value {
                        object_writer.write::<_, _, 4>(&prepared_value);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<FloatValue>> for FloatValue {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<FloatValue> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<FloatValue>> for FloatValue {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<FloatValue>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<FloatValue> for FloatValue {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<FloatValue> {
            FloatValue::create(builder, self.value)
        }
    }

    /// Builder for serializing an instance of the [FloatValue] type.
    ///
    /// Can be created using the [FloatValue::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct FloatValueBuilder<State>(State);

    impl FloatValueBuilder<()> {
        /// Setter for the [`value` field](FloatValue#structfield.value).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn value<T0>(self, value: T0) -> FloatValueBuilder<(T0,)>
        where
            T0: ::planus::WriteAsDefault<f32, f32>,
        {
            FloatValueBuilder((value,))
        }

        /// Sets the [`value` field](FloatValue#structfield.value) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn value_as_default(self) -> FloatValueBuilder<(::planus::DefaultValue,)> {
            self.value(::planus::DefaultValue)
        }
    }

    impl<T0> FloatValueBuilder<(T0,)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [FloatValue].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<FloatValue>
        where
            Self: ::planus::WriteAsOffset<FloatValue>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<T0: ::planus::WriteAsDefault<f32, f32>> ::planus::WriteAs<::planus::Offset<FloatValue>>
        for FloatValueBuilder<(T0,)>
    {
        type Prepared = ::planus::Offset<FloatValue>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<FloatValue> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<T0: ::planus::WriteAsDefault<f32, f32>> ::planus::WriteAsOptional<::planus::Offset<FloatValue>>
        for FloatValueBuilder<(T0,)>
    {
        type Prepared = ::planus::Offset<FloatValue>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<FloatValue>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<T0: ::planus::WriteAsDefault<f32, f32>> ::planus::WriteAsOffset<FloatValue> for FloatValueBuilder<(T0,)> {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<FloatValue> {
            let (v0,) = &self.0;
            FloatValue::create(builder, v0)
        }
    }

    /// Reference to a deserialized [FloatValue].
    #[derive(Copy, Clone)]
    pub struct FloatValueRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> FloatValueRef<'a> {
        /// Getter for the [`value` field](FloatValue#structfield.value).
        #[inline]
        pub fn value(&self) -> ::planus::Result<f32> {
            ::core::result::Result::Ok(self.0.access(0, "FloatValue", "value")?.unwrap_or(0.0))
        }
    }

    impl<'a> ::core::fmt::Debug for FloatValueRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("FloatValueRef");
            f.field("value", &self.value());
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<FloatValueRef<'a>> for FloatValue {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: FloatValueRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self { value: ::core::convert::TryInto::try_into(value.value()?)? })
        }
    }

    impl<'a> ::planus::TableRead<'a> for FloatValueRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(buffer, offset)?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for FloatValueRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(buffer: ::planus::SliceWithStartOffset<'a>, offset: usize) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[FloatValueRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<FloatValue>> for FloatValue {
        type Value = ::planus::Offset<FloatValue>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<FloatValue>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for FloatValueRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 }, 0)
                .map_err(|error_kind| error_kind.with_error_location("[FloatValueRef]", "read_as_root", 0))
        }
    }

    /// The table `BoolValue`
    ///
    /// Generated from these locations:
    /// * Table `BoolValue` in the file `gamescript.fbs:20`
    #[derive(Clone, Debug, PartialEq, PartialOrd, Eq, Ord, Hash, ::serde::Serialize, ::serde::Deserialize)]
    pub struct BoolValue {
        /// The field `value` in the table `BoolValue`
        pub value: bool,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for BoolValue {
        fn default() -> Self {
            Self { value: false }
        }
    }

    impl BoolValue {
        /// Creates a [BoolValueBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> BoolValueBuilder<()> {
            BoolValueBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_value: impl ::planus::WriteAsDefault<bool, bool>,
        ) -> ::planus::Offset<Self> {
            let prepared_value = field_value.prepare(builder, &false);

            let mut table_writer: ::planus::table_writer::TableWriter<6> = ::core::default::Default::default();
            if prepared_value.is_some() {
                table_writer.write_entry::<bool>(0);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_value) = prepared_value {
                        object_writer.write::<_, _, 1>(&prepared_value);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<BoolValue>> for BoolValue {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<BoolValue> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<BoolValue>> for BoolValue {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<BoolValue>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<BoolValue> for BoolValue {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<BoolValue> {
            BoolValue::create(builder, self.value)
        }
    }

    /// Builder for serializing an instance of the [BoolValue] type.
    ///
    /// Can be created using the [BoolValue::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct BoolValueBuilder<State>(State);

    impl BoolValueBuilder<()> {
        /// Setter for the [`value` field](BoolValue#structfield.value).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn value<T0>(self, value: T0) -> BoolValueBuilder<(T0,)>
        where
            T0: ::planus::WriteAsDefault<bool, bool>,
        {
            BoolValueBuilder((value,))
        }

        /// Sets the [`value` field](BoolValue#structfield.value) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn value_as_default(self) -> BoolValueBuilder<(::planus::DefaultValue,)> {
            self.value(::planus::DefaultValue)
        }
    }

    impl<T0> BoolValueBuilder<(T0,)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [BoolValue].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<BoolValue>
        where
            Self: ::planus::WriteAsOffset<BoolValue>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<T0: ::planus::WriteAsDefault<bool, bool>> ::planus::WriteAs<::planus::Offset<BoolValue>>
        for BoolValueBuilder<(T0,)>
    {
        type Prepared = ::planus::Offset<BoolValue>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<BoolValue> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<T0: ::planus::WriteAsDefault<bool, bool>> ::planus::WriteAsOptional<::planus::Offset<BoolValue>>
        for BoolValueBuilder<(T0,)>
    {
        type Prepared = ::planus::Offset<BoolValue>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<BoolValue>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<T0: ::planus::WriteAsDefault<bool, bool>> ::planus::WriteAsOffset<BoolValue> for BoolValueBuilder<(T0,)> {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<BoolValue> {
            let (v0,) = &self.0;
            BoolValue::create(builder, v0)
        }
    }

    /// Reference to a deserialized [BoolValue].
    #[derive(Copy, Clone)]
    pub struct BoolValueRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> BoolValueRef<'a> {
        /// Getter for the [`value` field](BoolValue#structfield.value).
        #[inline]
        pub fn value(&self) -> ::planus::Result<bool> {
            ::core::result::Result::Ok(self.0.access(0, "BoolValue", "value")?.unwrap_or(false))
        }
    }

    impl<'a> ::core::fmt::Debug for BoolValueRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("BoolValueRef");
            f.field("value", &self.value());
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<BoolValueRef<'a>> for BoolValue {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: BoolValueRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self { value: ::core::convert::TryInto::try_into(value.value()?)? })
        }
    }

    impl<'a> ::planus::TableRead<'a> for BoolValueRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(buffer, offset)?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for BoolValueRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(buffer: ::planus::SliceWithStartOffset<'a>, offset: usize) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset)
                .map_err(|error_kind| error_kind.with_error_location("[BoolValueRef]", "get", buffer.offset_from_start))
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<BoolValue>> for BoolValue {
        type Value = ::planus::Offset<BoolValue>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<BoolValue>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for BoolValueRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 }, 0)
                .map_err(|error_kind| error_kind.with_error_location("[BoolValueRef]", "read_as_root", 0))
        }
    }

    /// The table `StringArray`
    ///
    /// Generated from these locations:
    /// * Table `StringArray` in the file `gamescript.fbs:21`
    #[derive(Clone, Debug, PartialEq, PartialOrd, Eq, Ord, Hash, ::serde::Serialize, ::serde::Deserialize)]
    pub struct StringArray {
        /// The field `values` in the table `StringArray`
        pub values: ::core::option::Option<::planus::alloc::vec::Vec<::planus::alloc::string::String>>,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for StringArray {
        fn default() -> Self {
            Self { values: ::core::default::Default::default() }
        }
    }

    impl StringArray {
        /// Creates a [StringArrayBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> StringArrayBuilder<()> {
            StringArrayBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_values: impl ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>,
        ) -> ::planus::Offset<Self> {
            let prepared_values = field_values.prepare(builder);

            let mut table_writer: ::planus::table_writer::TableWriter<6> = ::core::default::Default::default();
            if prepared_values.is_some() {
                table_writer.write_entry::<::planus::Offset<[::planus::Offset<str>]>>(0);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_values) = prepared_values {
                        object_writer.write::<_, _, 4>(&prepared_values);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<StringArray>> for StringArray {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<StringArray> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<StringArray>> for StringArray {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<StringArray>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<StringArray> for StringArray {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<StringArray> {
            StringArray::create(builder, &self.values)
        }
    }

    /// Builder for serializing an instance of the [StringArray] type.
    ///
    /// Can be created using the [StringArray::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct StringArrayBuilder<State>(State);

    impl StringArrayBuilder<()> {
        /// Setter for the [`values` field](StringArray#structfield.values).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn values<T0>(self, value: T0) -> StringArrayBuilder<(T0,)>
        where
            T0: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>,
        {
            StringArrayBuilder((value,))
        }

        /// Sets the [`values` field](StringArray#structfield.values) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn values_as_null(self) -> StringArrayBuilder<((),)> {
            self.values(())
        }
    }

    impl<T0> StringArrayBuilder<(T0,)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [StringArray].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<StringArray>
        where
            Self: ::planus::WriteAsOffset<StringArray>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<T0: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>>
        ::planus::WriteAs<::planus::Offset<StringArray>> for StringArrayBuilder<(T0,)>
    {
        type Prepared = ::planus::Offset<StringArray>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<StringArray> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<T0: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>>
        ::planus::WriteAsOptional<::planus::Offset<StringArray>> for StringArrayBuilder<(T0,)>
    {
        type Prepared = ::planus::Offset<StringArray>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<StringArray>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<T0: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>> ::planus::WriteAsOffset<StringArray>
        for StringArrayBuilder<(T0,)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<StringArray> {
            let (v0,) = &self.0;
            StringArray::create(builder, v0)
        }
    }

    /// Reference to a deserialized [StringArray].
    #[derive(Copy, Clone)]
    pub struct StringArrayRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> StringArrayRef<'a> {
        /// Getter for the [`values` field](StringArray#structfield.values).
        #[inline]
        pub fn values(
            &self,
        ) -> ::planus::Result<::core::option::Option<::planus::Vector<'a, ::planus::Result<&'a ::core::primitive::str>>>>
        {
            self.0.access(0, "StringArray", "values")
        }
    }

    impl<'a> ::core::fmt::Debug for StringArrayRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("StringArrayRef");
            if let ::core::option::Option::Some(field_values) = self.values().transpose() {
                f.field("values", &field_values);
            }
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<StringArrayRef<'a>> for StringArray {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: StringArrayRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                values: if let ::core::option::Option::Some(values) = value.values()? {
                    ::core::option::Option::Some(values.to_vec_result()?)
                } else {
                    ::core::option::Option::None
                },
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for StringArrayRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(buffer, offset)?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for StringArrayRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(buffer: ::planus::SliceWithStartOffset<'a>, offset: usize) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[StringArrayRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<StringArray>> for StringArray {
        type Value = ::planus::Offset<StringArray>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<StringArray>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for StringArrayRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 }, 0)
                .map_err(|error_kind| error_kind.with_error_location("[StringArrayRef]", "read_as_root", 0))
        }
    }

    /// The union `PropertyValue`
    ///
    /// Generated from these locations:
    /// * Union `PropertyValue` in the file `gamescript.fbs:23`
    #[derive(Clone, Debug, PartialEq, PartialOrd, ::serde::Serialize, ::serde::Deserialize)]
    pub enum PropertyValue {
        /// The variant `string_val` in the union `PropertyValue`
        StringVal(::planus::alloc::string::String),

        /// The variant `int_val` in the union `PropertyValue`
        IntVal(::planus::alloc::boxed::Box<self::Int32Value>),

        /// The variant `decimal_val` in the union `PropertyValue`
        DecimalVal(::planus::alloc::boxed::Box<self::FloatValue>),

        /// The variant `bool_val` in the union `PropertyValue`
        BoolVal(::planus::alloc::boxed::Box<self::BoolValue>),
    }

    impl PropertyValue {
        /// Creates a [PropertyValueBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> PropertyValueBuilder<::planus::Uninitialized> {
            PropertyValueBuilder(::planus::Uninitialized)
        }

        #[inline]
        pub fn create_string_val(
            builder: &mut ::planus::Builder,
            value: impl ::planus::WriteAsOffset<str>,
        ) -> ::planus::UnionOffset<Self> {
            ::planus::UnionOffset::new(1, value.prepare(builder).downcast())
        }

        #[inline]
        pub fn create_int_val(
            builder: &mut ::planus::Builder,
            value: impl ::planus::WriteAsOffset<self::Int32Value>,
        ) -> ::planus::UnionOffset<Self> {
            ::planus::UnionOffset::new(2, value.prepare(builder).downcast())
        }

        #[inline]
        pub fn create_decimal_val(
            builder: &mut ::planus::Builder,
            value: impl ::planus::WriteAsOffset<self::FloatValue>,
        ) -> ::planus::UnionOffset<Self> {
            ::planus::UnionOffset::new(3, value.prepare(builder).downcast())
        }

        #[inline]
        pub fn create_bool_val(
            builder: &mut ::planus::Builder,
            value: impl ::planus::WriteAsOffset<self::BoolValue>,
        ) -> ::planus::UnionOffset<Self> {
            ::planus::UnionOffset::new(4, value.prepare(builder).downcast())
        }
    }

    impl ::planus::WriteAsUnion<PropertyValue> for PropertyValue {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::UnionOffset<Self> {
            match self {
                Self::StringVal(value) => Self::create_string_val(builder, value),
                Self::IntVal(value) => Self::create_int_val(builder, value),
                Self::DecimalVal(value) => Self::create_decimal_val(builder, value),
                Self::BoolVal(value) => Self::create_bool_val(builder, value),
            }
        }
    }

    impl ::planus::WriteAsOptionalUnion<PropertyValue> for PropertyValue {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::UnionOffset<Self>> {
            ::core::option::Option::Some(::planus::WriteAsUnion::prepare(self, builder))
        }
    }

    /// Builder for serializing an instance of the [PropertyValue] type.
    ///
    /// Can be created using the [PropertyValue::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct PropertyValueBuilder<T>(T);

    impl PropertyValueBuilder<::planus::Uninitialized> {
        /// Creates an instance of the [`string_val` variant](PropertyValue#variant.StringVal).
        #[inline]
        pub fn string_val<T>(self, value: T) -> PropertyValueBuilder<::planus::Initialized<1, T>>
        where
            T: ::planus::WriteAsOffset<str>,
        {
            PropertyValueBuilder(::planus::Initialized(value))
        }

        /// Creates an instance of the [`int_val` variant](PropertyValue#variant.IntVal).
        #[inline]
        pub fn int_val<T>(self, value: T) -> PropertyValueBuilder<::planus::Initialized<2, T>>
        where
            T: ::planus::WriteAsOffset<self::Int32Value>,
        {
            PropertyValueBuilder(::planus::Initialized(value))
        }

        /// Creates an instance of the [`decimal_val` variant](PropertyValue#variant.DecimalVal).
        #[inline]
        pub fn decimal_val<T>(self, value: T) -> PropertyValueBuilder<::planus::Initialized<3, T>>
        where
            T: ::planus::WriteAsOffset<self::FloatValue>,
        {
            PropertyValueBuilder(::planus::Initialized(value))
        }

        /// Creates an instance of the [`bool_val` variant](PropertyValue#variant.BoolVal).
        #[inline]
        pub fn bool_val<T>(self, value: T) -> PropertyValueBuilder<::planus::Initialized<4, T>>
        where
            T: ::planus::WriteAsOffset<self::BoolValue>,
        {
            PropertyValueBuilder(::planus::Initialized(value))
        }
    }

    impl<const N: u8, T> PropertyValueBuilder<::planus::Initialized<N, T>> {
        /// Finish writing the builder to get an [UnionOffset](::planus::UnionOffset) to a serialized [PropertyValue].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::UnionOffset<PropertyValue>
        where
            Self: ::planus::WriteAsUnion<PropertyValue>,
        {
            ::planus::WriteAsUnion::prepare(&self, builder)
        }
    }

    impl<T> ::planus::WriteAsUnion<PropertyValue> for PropertyValueBuilder<::planus::Initialized<1, T>>
    where
        T: ::planus::WriteAsOffset<str>,
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::UnionOffset<PropertyValue> {
            ::planus::UnionOffset::new(1, (self.0).0.prepare(builder).downcast())
        }
    }

    impl<T> ::planus::WriteAsOptionalUnion<PropertyValue> for PropertyValueBuilder<::planus::Initialized<1, T>>
    where
        T: ::planus::WriteAsOffset<str>,
    {
        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::UnionOffset<PropertyValue>> {
            ::core::option::Option::Some(::planus::WriteAsUnion::prepare(self, builder))
        }
    }
    impl<T> ::planus::WriteAsUnion<PropertyValue> for PropertyValueBuilder<::planus::Initialized<2, T>>
    where
        T: ::planus::WriteAsOffset<self::Int32Value>,
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::UnionOffset<PropertyValue> {
            ::planus::UnionOffset::new(2, (self.0).0.prepare(builder).downcast())
        }
    }

    impl<T> ::planus::WriteAsOptionalUnion<PropertyValue> for PropertyValueBuilder<::planus::Initialized<2, T>>
    where
        T: ::planus::WriteAsOffset<self::Int32Value>,
    {
        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::UnionOffset<PropertyValue>> {
            ::core::option::Option::Some(::planus::WriteAsUnion::prepare(self, builder))
        }
    }
    impl<T> ::planus::WriteAsUnion<PropertyValue> for PropertyValueBuilder<::planus::Initialized<3, T>>
    where
        T: ::planus::WriteAsOffset<self::FloatValue>,
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::UnionOffset<PropertyValue> {
            ::planus::UnionOffset::new(3, (self.0).0.prepare(builder).downcast())
        }
    }

    impl<T> ::planus::WriteAsOptionalUnion<PropertyValue> for PropertyValueBuilder<::planus::Initialized<3, T>>
    where
        T: ::planus::WriteAsOffset<self::FloatValue>,
    {
        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::UnionOffset<PropertyValue>> {
            ::core::option::Option::Some(::planus::WriteAsUnion::prepare(self, builder))
        }
    }
    impl<T> ::planus::WriteAsUnion<PropertyValue> for PropertyValueBuilder<::planus::Initialized<4, T>>
    where
        T: ::planus::WriteAsOffset<self::BoolValue>,
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::UnionOffset<PropertyValue> {
            ::planus::UnionOffset::new(4, (self.0).0.prepare(builder).downcast())
        }
    }

    impl<T> ::planus::WriteAsOptionalUnion<PropertyValue> for PropertyValueBuilder<::planus::Initialized<4, T>>
    where
        T: ::planus::WriteAsOffset<self::BoolValue>,
    {
        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::UnionOffset<PropertyValue>> {
            ::core::option::Option::Some(::planus::WriteAsUnion::prepare(self, builder))
        }
    }

    /// Reference to a deserialized [PropertyValue].
    #[derive(Copy, Clone, Debug)]
    pub enum PropertyValueRef<'a> {
        StringVal(&'a str),
        IntVal(self::Int32ValueRef<'a>),
        DecimalVal(self::FloatValueRef<'a>),
        BoolVal(self::BoolValueRef<'a>),
    }

    impl<'a> ::core::convert::TryFrom<PropertyValueRef<'a>> for PropertyValue {
        type Error = ::planus::Error;

        fn try_from(value: PropertyValueRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(match value {
                PropertyValueRef::StringVal(value) => Self::StringVal(::core::convert::From::from(value)),

                PropertyValueRef::IntVal(value) => {
                    Self::IntVal(::planus::alloc::boxed::Box::new(::core::convert::TryFrom::try_from(value)?))
                }

                PropertyValueRef::DecimalVal(value) => {
                    Self::DecimalVal(::planus::alloc::boxed::Box::new(::core::convert::TryFrom::try_from(value)?))
                }

                PropertyValueRef::BoolVal(value) => {
                    Self::BoolVal(::planus::alloc::boxed::Box::new(::core::convert::TryFrom::try_from(value)?))
                }
            })
        }
    }

    impl<'a> ::planus::TableReadUnion<'a> for PropertyValueRef<'a> {
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            tag: u8,
            field_offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            match tag {
                1 => {
                    ::core::result::Result::Ok(Self::StringVal(::planus::TableRead::from_buffer(buffer, field_offset)?))
                }
                2 => ::core::result::Result::Ok(Self::IntVal(::planus::TableRead::from_buffer(buffer, field_offset)?)),
                3 => ::core::result::Result::Ok(Self::DecimalVal(::planus::TableRead::from_buffer(
                    buffer,
                    field_offset,
                )?)),
                4 => ::core::result::Result::Ok(Self::BoolVal(::planus::TableRead::from_buffer(buffer, field_offset)?)),
                _ => ::core::result::Result::Err(::planus::errors::ErrorKind::UnknownUnionTag { tag }),
            }
        }
    }

    impl<'a> ::planus::VectorReadUnion<'a> for PropertyValueRef<'a> {
        const VECTOR_NAME: &'static str = "[PropertyValueRef]";
    }

    /// The table `Property`
    ///
    /// Generated from these locations:
    /// * Table `Property` in the file `gamescript.fbs:26`
    #[derive(Clone, Debug, PartialEq, PartialOrd, ::serde::Serialize, ::serde::Deserialize)]
    pub struct Property {
        /// The field `template_idx` in the table `Property`
        pub template_idx: i32,
        /// The field `value` in the table `Property`
        pub value: ::core::option::Option<self::PropertyValue>,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for Property {
        fn default() -> Self {
            Self { template_idx: 0, value: ::core::default::Default::default() }
        }
    }

    impl Property {
        /// Creates a [PropertyBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> PropertyBuilder<()> {
            PropertyBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_template_idx: impl ::planus::WriteAsDefault<i32, i32>,
            field_value: impl ::planus::WriteAsOptionalUnion<self::PropertyValue>,
        ) -> ::planus::Offset<Self> {
            let prepared_template_idx = field_template_idx.prepare(builder, &0);
            let prepared_value = field_value.prepare(builder);

            let mut table_writer: ::planus::table_writer::TableWriter<10> = ::core::default::Default::default();
            if prepared_template_idx.is_some() {
                table_writer.write_entry::<i32>(0);
            }
            if prepared_value.is_some() {
                table_writer.write_entry::<::planus::Offset<self::PropertyValue>>(2);
            }
            if prepared_value.is_some() {
                table_writer.write_entry::<u8>(1);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_template_idx) = prepared_template_idx {
                        object_writer.write::<_, _, 4>(&prepared_template_idx);
                    }
                    if let ::core::option::Option::Some(prepared_value) = prepared_value {
                        object_writer.write::<_, _, 4>(&prepared_value.offset());
                    }
                    if let ::core::option::Option::Some(prepared_value) = prepared_value {
                        object_writer.write::<_, _, 1>(&prepared_value.tag());
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<Property>> for Property {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Property> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<Property>> for Property {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<Property>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<Property> for Property {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Property> {
            Property::create(builder, self.template_idx, &self.value)
        }
    }

    /// Builder for serializing an instance of the [Property] type.
    ///
    /// Can be created using the [Property::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct PropertyBuilder<State>(State);

    impl PropertyBuilder<()> {
        /// Setter for the [`template_idx` field](Property#structfield.template_idx).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn template_idx<T0>(self, value: T0) -> PropertyBuilder<(T0,)>
        where
            T0: ::planus::WriteAsDefault<i32, i32>,
        {
            PropertyBuilder((value,))
        }

        /// Sets the [`template_idx` field](Property#structfield.template_idx) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn template_idx_as_default(self) -> PropertyBuilder<(::planus::DefaultValue,)> {
            self.template_idx(::planus::DefaultValue)
        }
    }

    impl<T0> PropertyBuilder<(T0,)> {
        /// Setter for the [`value` field](Property#structfield.value).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn value<T1>(self, value: T1) -> PropertyBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAsOptionalUnion<self::PropertyValue>,
        {
            let (v0,) = self.0;
            PropertyBuilder((v0, value))
        }

        /// Sets the [`value` field](Property#structfield.value) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn value_as_null(self) -> PropertyBuilder<(T0, ())> {
            self.value(())
        }
    }

    impl<T0, T1> PropertyBuilder<(T0, T1)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [Property].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<Property>
        where
            Self: ::planus::WriteAsOffset<Property>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<T0: ::planus::WriteAsDefault<i32, i32>, T1: ::planus::WriteAsOptionalUnion<self::PropertyValue>>
        ::planus::WriteAs<::planus::Offset<Property>> for PropertyBuilder<(T0, T1)>
    {
        type Prepared = ::planus::Offset<Property>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Property> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<T0: ::planus::WriteAsDefault<i32, i32>, T1: ::planus::WriteAsOptionalUnion<self::PropertyValue>>
        ::planus::WriteAsOptional<::planus::Offset<Property>> for PropertyBuilder<(T0, T1)>
    {
        type Prepared = ::planus::Offset<Property>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<Property>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<T0: ::planus::WriteAsDefault<i32, i32>, T1: ::planus::WriteAsOptionalUnion<self::PropertyValue>>
        ::planus::WriteAsOffset<Property> for PropertyBuilder<(T0, T1)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Property> {
            let (v0, v1) = &self.0;
            Property::create(builder, v0, v1)
        }
    }

    /// Reference to a deserialized [Property].
    #[derive(Copy, Clone)]
    pub struct PropertyRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> PropertyRef<'a> {
        /// Getter for the [`template_idx` field](Property#structfield.template_idx).
        #[inline]
        pub fn template_idx(&self) -> ::planus::Result<i32> {
            ::core::result::Result::Ok(self.0.access(0, "Property", "template_idx")?.unwrap_or(0))
        }

        /// Getter for the [`value` field](Property#structfield.value).
        #[inline]
        pub fn value(&self) -> ::planus::Result<::core::option::Option<self::PropertyValueRef<'a>>> {
            self.0.access_union(1, "Property", "value")
        }
    }

    impl<'a> ::core::fmt::Debug for PropertyRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("PropertyRef");
            f.field("template_idx", &self.template_idx());
            if let ::core::option::Option::Some(field_value) = self.value().transpose() {
                f.field("value", &field_value);
            }
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<PropertyRef<'a>> for Property {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: PropertyRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                template_idx: ::core::convert::TryInto::try_into(value.template_idx()?)?,
                value: if let ::core::option::Option::Some(value) = value.value()? {
                    ::core::option::Option::Some(::core::convert::TryInto::try_into(value)?)
                } else {
                    ::core::option::Option::None
                },
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for PropertyRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(buffer, offset)?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for PropertyRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(buffer: ::planus::SliceWithStartOffset<'a>, offset: usize) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset)
                .map_err(|error_kind| error_kind.with_error_location("[PropertyRef]", "get", buffer.offset_from_start))
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<Property>> for Property {
        type Value = ::planus::Offset<Property>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<Property>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for PropertyRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 }, 0)
                .map_err(|error_kind| error_kind.with_error_location("[PropertyRef]", "read_as_root", 0))
        }
    }

    /// The table `PropertyTemplate`
    ///
    /// Generated from these locations:
    /// * Table `PropertyTemplate` in the file `gamescript.fbs:27`
    #[derive(Clone, Debug, PartialEq, PartialOrd, Eq, Ord, Hash, ::serde::Serialize, ::serde::Deserialize)]
    pub struct PropertyTemplate {
        /// The field `id` in the table `PropertyTemplate`
        pub id: i32,
        /// The field `name` in the table `PropertyTemplate`
        pub name: ::core::option::Option<::planus::alloc::string::String>,
        /// The field `type` in the table `PropertyTemplate`
        pub type_: self::PropertyType,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for PropertyTemplate {
        fn default() -> Self {
            Self { id: 0, name: ::core::default::Default::default(), type_: self::PropertyType::String }
        }
    }

    impl PropertyTemplate {
        /// Creates a [PropertyTemplateBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> PropertyTemplateBuilder<()> {
            PropertyTemplateBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_id: impl ::planus::WriteAsDefault<i32, i32>,
            field_name: impl ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            field_type_: impl ::planus::WriteAsDefault<self::PropertyType, self::PropertyType>,
        ) -> ::planus::Offset<Self> {
            let prepared_id = field_id.prepare(builder, &0);
            let prepared_name = field_name.prepare(builder);
            let prepared_type_ = field_type_.prepare(builder, &self::PropertyType::String);

            let mut table_writer: ::planus::table_writer::TableWriter<10> = ::core::default::Default::default();
            if prepared_id.is_some() {
                table_writer.write_entry::<i32>(0);
            }
            if prepared_name.is_some() {
                table_writer.write_entry::<::planus::Offset<str>>(1);
            }
            if prepared_type_.is_some() {
                table_writer.write_entry::<self::PropertyType>(2);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_id) = prepared_id {
                        object_writer.write::<_, _, 4>(&prepared_id);
                    }
                    if let ::core::option::Option::Some(prepared_name) = prepared_name {
                        object_writer.write::<_, _, 4>(&prepared_name);
                    }
                    if let ::core::option::Option::Some(prepared_type_) = prepared_type_ {
                        object_writer.write::<_, _, 1>(&prepared_type_);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<PropertyTemplate>> for PropertyTemplate {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<PropertyTemplate> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<PropertyTemplate>> for PropertyTemplate {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<PropertyTemplate>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<PropertyTemplate> for PropertyTemplate {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<PropertyTemplate> {
            PropertyTemplate::create(builder, self.id, &self.name, self.type_)
        }
    }

    /// Builder for serializing an instance of the [PropertyTemplate] type.
    ///
    /// Can be created using the [PropertyTemplate::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct PropertyTemplateBuilder<State>(State);

    impl PropertyTemplateBuilder<()> {
        /// Setter for the [`id` field](PropertyTemplate#structfield.id).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn id<T0>(self, value: T0) -> PropertyTemplateBuilder<(T0,)>
        where
            T0: ::planus::WriteAsDefault<i32, i32>,
        {
            PropertyTemplateBuilder((value,))
        }

        /// Sets the [`id` field](PropertyTemplate#structfield.id) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn id_as_default(self) -> PropertyTemplateBuilder<(::planus::DefaultValue,)> {
            self.id(::planus::DefaultValue)
        }
    }

    impl<T0> PropertyTemplateBuilder<(T0,)> {
        /// Setter for the [`name` field](PropertyTemplate#structfield.name).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn name<T1>(self, value: T1) -> PropertyTemplateBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        {
            let (v0,) = self.0;
            PropertyTemplateBuilder((v0, value))
        }

        /// Sets the [`name` field](PropertyTemplate#structfield.name) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn name_as_null(self) -> PropertyTemplateBuilder<(T0, ())> {
            self.name(())
        }
    }

    impl<T0, T1> PropertyTemplateBuilder<(T0, T1)> {
        /// Setter for the [`type` field](PropertyTemplate#structfield.type_).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn type_<T2>(self, value: T2) -> PropertyTemplateBuilder<(T0, T1, T2)>
        where
            T2: ::planus::WriteAsDefault<self::PropertyType, self::PropertyType>,
        {
            let (v0, v1) = self.0;
            PropertyTemplateBuilder((v0, v1, value))
        }

        /// Sets the [`type` field](PropertyTemplate#structfield.type_) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn type_as_default(self) -> PropertyTemplateBuilder<(T0, T1, ::planus::DefaultValue)> {
            self.type_(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2> PropertyTemplateBuilder<(T0, T1, T2)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [PropertyTemplate].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<PropertyTemplate>
        where
            Self: ::planus::WriteAsOffset<PropertyTemplate>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<i32, i32>,
        T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T2: ::planus::WriteAsDefault<self::PropertyType, self::PropertyType>,
    > ::planus::WriteAs<::planus::Offset<PropertyTemplate>> for PropertyTemplateBuilder<(T0, T1, T2)>
    {
        type Prepared = ::planus::Offset<PropertyTemplate>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<PropertyTemplate> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<i32, i32>,
        T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T2: ::planus::WriteAsDefault<self::PropertyType, self::PropertyType>,
    > ::planus::WriteAsOptional<::planus::Offset<PropertyTemplate>> for PropertyTemplateBuilder<(T0, T1, T2)>
    {
        type Prepared = ::planus::Offset<PropertyTemplate>;

        #[inline]
        fn prepare(
            &self,
            builder: &mut ::planus::Builder,
        ) -> ::core::option::Option<::planus::Offset<PropertyTemplate>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<i32, i32>,
        T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T2: ::planus::WriteAsDefault<self::PropertyType, self::PropertyType>,
    > ::planus::WriteAsOffset<PropertyTemplate> for PropertyTemplateBuilder<(T0, T1, T2)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<PropertyTemplate> {
            let (v0, v1, v2) = &self.0;
            PropertyTemplate::create(builder, v0, v1, v2)
        }
    }

    /// Reference to a deserialized [PropertyTemplate].
    #[derive(Copy, Clone)]
    pub struct PropertyTemplateRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> PropertyTemplateRef<'a> {
        /// Getter for the [`id` field](PropertyTemplate#structfield.id).
        #[inline]
        pub fn id(&self) -> ::planus::Result<i32> {
            ::core::result::Result::Ok(self.0.access(0, "PropertyTemplate", "id")?.unwrap_or(0))
        }

        /// Getter for the [`name` field](PropertyTemplate#structfield.name).
        #[inline]
        pub fn name(&self) -> ::planus::Result<::core::option::Option<&'a ::core::primitive::str>> {
            self.0.access(1, "PropertyTemplate", "name")
        }

        /// Getter for the [`type` field](PropertyTemplate#structfield.type_).
        #[inline]
        pub fn type_(&self) -> ::planus::Result<self::PropertyType> {
            ::core::result::Result::Ok(
                self.0.access(2, "PropertyTemplate", "type_")?.unwrap_or(self::PropertyType::String),
            )
        }
    }

    impl<'a> ::core::fmt::Debug for PropertyTemplateRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("PropertyTemplateRef");
            f.field("id", &self.id());
            if let ::core::option::Option::Some(field_name) = self.name().transpose() {
                f.field("name", &field_name);
            }
            f.field("type_", &self.type_());
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<PropertyTemplateRef<'a>> for PropertyTemplate {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: PropertyTemplateRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                id: ::core::convert::TryInto::try_into(value.id()?)?,
                name: value.name()?.map(::core::convert::Into::into),
                type_: ::core::convert::TryInto::try_into(value.type_()?)?,
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for PropertyTemplateRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(buffer, offset)?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for PropertyTemplateRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(buffer: ::planus::SliceWithStartOffset<'a>, offset: usize) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[PropertyTemplateRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<PropertyTemplate>> for PropertyTemplate {
        type Value = ::planus::Offset<PropertyTemplate>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<PropertyTemplate>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for PropertyTemplateRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 }, 0)
                .map_err(|error_kind| error_kind.with_error_location("[PropertyTemplateRef]", "read_as_root", 0))
        }
    }

    /// The table `TextVariant`
    ///
    /// Generated from these locations:
    /// * Table `TextVariant` in the file `gamescript.fbs:28`
    #[derive(Clone, Debug, PartialEq, PartialOrd, Eq, Ord, Hash, ::serde::Serialize, ::serde::Deserialize)]
    pub struct TextVariant {
        /// The field `plural` in the table `TextVariant`
        pub plural: self::PluralCategory,
        /// The field `gender` in the table `TextVariant`
        pub gender: self::GenderCategory,
        /// The field `text` in the table `TextVariant`
        pub text: ::core::option::Option<::planus::alloc::string::String>,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for TextVariant {
        fn default() -> Self {
            Self {
                plural: self::PluralCategory::Zero,
                gender: self::GenderCategory::Other,
                text: ::core::default::Default::default(),
            }
        }
    }

    impl TextVariant {
        /// Creates a [TextVariantBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> TextVariantBuilder<()> {
            TextVariantBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_plural: impl ::planus::WriteAsDefault<self::PluralCategory, self::PluralCategory>,
            field_gender: impl ::planus::WriteAsDefault<self::GenderCategory, self::GenderCategory>,
            field_text: impl ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        ) -> ::planus::Offset<Self> {
            let prepared_plural = field_plural.prepare(builder, &self::PluralCategory::Zero);
            let prepared_gender = field_gender.prepare(builder, &self::GenderCategory::Other);
            let prepared_text = field_text.prepare(builder);

            let mut table_writer: ::planus::table_writer::TableWriter<10> = ::core::default::Default::default();
            if prepared_text.is_some() {
                table_writer.write_entry::<::planus::Offset<str>>(2);
            }
            if prepared_plural.is_some() {
                table_writer.write_entry::<self::PluralCategory>(0);
            }
            if prepared_gender.is_some() {
                table_writer.write_entry::<self::GenderCategory>(1);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_text) = prepared_text {
                        object_writer.write::<_, _, 4>(&prepared_text);
                    }
                    if let ::core::option::Option::Some(prepared_plural) = prepared_plural {
                        object_writer.write::<_, _, 1>(&prepared_plural);
                    }
                    if let ::core::option::Option::Some(prepared_gender) = prepared_gender {
                        object_writer.write::<_, _, 1>(&prepared_gender);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<TextVariant>> for TextVariant {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<TextVariant> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<TextVariant>> for TextVariant {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<TextVariant>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<TextVariant> for TextVariant {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<TextVariant> {
            TextVariant::create(builder, self.plural, self.gender, &self.text)
        }
    }

    /// Builder for serializing an instance of the [TextVariant] type.
    ///
    /// Can be created using the [TextVariant::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct TextVariantBuilder<State>(State);

    impl TextVariantBuilder<()> {
        /// Setter for the [`plural` field](TextVariant#structfield.plural).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn plural<T0>(self, value: T0) -> TextVariantBuilder<(T0,)>
        where
            T0: ::planus::WriteAsDefault<self::PluralCategory, self::PluralCategory>,
        {
            TextVariantBuilder((value,))
        }

        /// Sets the [`plural` field](TextVariant#structfield.plural) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn plural_as_default(self) -> TextVariantBuilder<(::planus::DefaultValue,)> {
            self.plural(::planus::DefaultValue)
        }
    }

    impl<T0> TextVariantBuilder<(T0,)> {
        /// Setter for the [`gender` field](TextVariant#structfield.gender).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn gender<T1>(self, value: T1) -> TextVariantBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAsDefault<self::GenderCategory, self::GenderCategory>,
        {
            let (v0,) = self.0;
            TextVariantBuilder((v0, value))
        }

        /// Sets the [`gender` field](TextVariant#structfield.gender) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn gender_as_default(self) -> TextVariantBuilder<(T0, ::planus::DefaultValue)> {
            self.gender(::planus::DefaultValue)
        }
    }

    impl<T0, T1> TextVariantBuilder<(T0, T1)> {
        /// Setter for the [`text` field](TextVariant#structfield.text).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn text<T2>(self, value: T2) -> TextVariantBuilder<(T0, T1, T2)>
        where
            T2: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        {
            let (v0, v1) = self.0;
            TextVariantBuilder((v0, v1, value))
        }

        /// Sets the [`text` field](TextVariant#structfield.text) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn text_as_null(self) -> TextVariantBuilder<(T0, T1, ())> {
            self.text(())
        }
    }

    impl<T0, T1, T2> TextVariantBuilder<(T0, T1, T2)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [TextVariant].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<TextVariant>
        where
            Self: ::planus::WriteAsOffset<TextVariant>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<self::PluralCategory, self::PluralCategory>,
        T1: ::planus::WriteAsDefault<self::GenderCategory, self::GenderCategory>,
        T2: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
    > ::planus::WriteAs<::planus::Offset<TextVariant>> for TextVariantBuilder<(T0, T1, T2)>
    {
        type Prepared = ::planus::Offset<TextVariant>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<TextVariant> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<self::PluralCategory, self::PluralCategory>,
        T1: ::planus::WriteAsDefault<self::GenderCategory, self::GenderCategory>,
        T2: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
    > ::planus::WriteAsOptional<::planus::Offset<TextVariant>> for TextVariantBuilder<(T0, T1, T2)>
    {
        type Prepared = ::planus::Offset<TextVariant>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<TextVariant>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<self::PluralCategory, self::PluralCategory>,
        T1: ::planus::WriteAsDefault<self::GenderCategory, self::GenderCategory>,
        T2: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
    > ::planus::WriteAsOffset<TextVariant> for TextVariantBuilder<(T0, T1, T2)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<TextVariant> {
            let (v0, v1, v2) = &self.0;
            TextVariant::create(builder, v0, v1, v2)
        }
    }

    /// Reference to a deserialized [TextVariant].
    #[derive(Copy, Clone)]
    pub struct TextVariantRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> TextVariantRef<'a> {
        /// Getter for the [`plural` field](TextVariant#structfield.plural).
        #[inline]
        pub fn plural(&self) -> ::planus::Result<self::PluralCategory> {
            ::core::result::Result::Ok(self.0.access(0, "TextVariant", "plural")?.unwrap_or(self::PluralCategory::Zero))
        }

        /// Getter for the [`gender` field](TextVariant#structfield.gender).
        #[inline]
        pub fn gender(&self) -> ::planus::Result<self::GenderCategory> {
            ::core::result::Result::Ok(
                self.0.access(1, "TextVariant", "gender")?.unwrap_or(self::GenderCategory::Other),
            )
        }

        /// Getter for the [`text` field](TextVariant#structfield.text).
        #[inline]
        pub fn text(&self) -> ::planus::Result<::core::option::Option<&'a ::core::primitive::str>> {
            self.0.access(2, "TextVariant", "text")
        }
    }

    impl<'a> ::core::fmt::Debug for TextVariantRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("TextVariantRef");
            f.field("plural", &self.plural());
            f.field("gender", &self.gender());
            if let ::core::option::Option::Some(field_text) = self.text().transpose() {
                f.field("text", &field_text);
            }
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<TextVariantRef<'a>> for TextVariant {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: TextVariantRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                plural: ::core::convert::TryInto::try_into(value.plural()?)?,
                gender: ::core::convert::TryInto::try_into(value.gender()?)?,
                text: value.text()?.map(::core::convert::Into::into),
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for TextVariantRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(buffer, offset)?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for TextVariantRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(buffer: ::planus::SliceWithStartOffset<'a>, offset: usize) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[TextVariantRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<TextVariant>> for TextVariant {
        type Value = ::planus::Offset<TextVariant>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<TextVariant>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for TextVariantRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 }, 0)
                .map_err(|error_kind| error_kind.with_error_location("[TextVariantRef]", "read_as_root", 0))
        }
    }

    /// The table `Localization`
    ///
    /// Generated from these locations:
    /// * Table `Localization` in the file `gamescript.fbs:30`
    #[derive(Clone, Debug, PartialEq, PartialOrd, Eq, Ord, Hash, ::serde::Serialize, ::serde::Deserialize)]
    pub struct Localization {
        /// The field `id` in the table `Localization`
        pub id: i32,
        /// The field `name` in the table `Localization`
        pub name: ::core::option::Option<::planus::alloc::string::String>,
        /// The field `subject_actor_idx` in the table `Localization`
        pub subject_actor_idx: i32,
        /// The field `subject_gender` in the table `Localization`
        pub subject_gender: self::GenderCategory,
        /// The field `is_templated` in the table `Localization`
        pub is_templated: bool,
        /// The field `variants` in the table `Localization`
        pub variants: ::core::option::Option<::planus::alloc::vec::Vec<self::TextVariant>>,
        /// The field `tag_indices` in the table `Localization`
        pub tag_indices: ::core::option::Option<::planus::alloc::vec::Vec<i32>>,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for Localization {
        fn default() -> Self {
            Self {
                id: 0,
                name: ::core::default::Default::default(),
                subject_actor_idx: 0,
                subject_gender: self::GenderCategory::Other,
                is_templated: false,
                variants: ::core::default::Default::default(),
                tag_indices: ::core::default::Default::default(),
            }
        }
    }

    impl Localization {
        /// Creates a [LocalizationBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> LocalizationBuilder<()> {
            LocalizationBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_id: impl ::planus::WriteAsDefault<i32, i32>,
            field_name: impl ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            field_subject_actor_idx: impl ::planus::WriteAsDefault<i32, i32>,
            field_subject_gender: impl ::planus::WriteAsDefault<self::GenderCategory, self::GenderCategory>,
            field_is_templated: impl ::planus::WriteAsDefault<bool, bool>,
            field_variants: impl ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::TextVariant>]>>,
            field_tag_indices: impl ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
        ) -> ::planus::Offset<Self> {
            let prepared_id = field_id.prepare(builder, &0);
            let prepared_name = field_name.prepare(builder);
            let prepared_subject_actor_idx = field_subject_actor_idx.prepare(builder, &0);
            let prepared_subject_gender = field_subject_gender.prepare(builder, &self::GenderCategory::Other);
            let prepared_is_templated = field_is_templated.prepare(builder, &false);
            let prepared_variants = field_variants.prepare(builder);
            let prepared_tag_indices = field_tag_indices.prepare(builder);

            let mut table_writer: ::planus::table_writer::TableWriter<18> = ::core::default::Default::default();
            if prepared_id.is_some() {
                table_writer.write_entry::<i32>(0);
            }
            if prepared_name.is_some() {
                table_writer.write_entry::<::planus::Offset<str>>(1);
            }
            if prepared_subject_actor_idx.is_some() {
                table_writer.write_entry::<i32>(2);
            }
            if prepared_variants.is_some() {
                table_writer.write_entry::<::planus::Offset<[::planus::Offset<self::TextVariant>]>>(5);
            }
            if prepared_tag_indices.is_some() {
                table_writer.write_entry::<::planus::Offset<[i32]>>(6);
            }
            if prepared_subject_gender.is_some() {
                table_writer.write_entry::<self::GenderCategory>(3);
            }
            if prepared_is_templated.is_some() {
                table_writer.write_entry::<bool>(4);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_id) = prepared_id {
                        object_writer.write::<_, _, 4>(&prepared_id);
                    }
                    if let ::core::option::Option::Some(prepared_name) = prepared_name {
                        object_writer.write::<_, _, 4>(&prepared_name);
                    }
                    if let ::core::option::Option::Some(prepared_subject_actor_idx) = prepared_subject_actor_idx {
                        object_writer.write::<_, _, 4>(&prepared_subject_actor_idx);
                    }
                    if let ::core::option::Option::Some(prepared_variants) = prepared_variants {
                        object_writer.write::<_, _, 4>(&prepared_variants);
                    }
                    if let ::core::option::Option::Some(prepared_tag_indices) = prepared_tag_indices {
                        object_writer.write::<_, _, 4>(&prepared_tag_indices);
                    }
                    if let ::core::option::Option::Some(prepared_subject_gender) = prepared_subject_gender {
                        object_writer.write::<_, _, 1>(&prepared_subject_gender);
                    }
                    if let ::core::option::Option::Some(prepared_is_templated) = prepared_is_templated {
                        object_writer.write::<_, _, 1>(&prepared_is_templated);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<Localization>> for Localization {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Localization> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<Localization>> for Localization {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<Localization>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<Localization> for Localization {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Localization> {
            Localization::create(
                builder,
                self.id,
                &self.name,
                self.subject_actor_idx,
                self.subject_gender,
                self.is_templated,
                &self.variants,
                &self.tag_indices,
            )
        }
    }

    /// Builder for serializing an instance of the [Localization] type.
    ///
    /// Can be created using the [Localization::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct LocalizationBuilder<State>(State);

    impl LocalizationBuilder<()> {
        /// Setter for the [`id` field](Localization#structfield.id).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn id<T0>(self, value: T0) -> LocalizationBuilder<(T0,)>
        where
            T0: ::planus::WriteAsDefault<i32, i32>,
        {
            LocalizationBuilder((value,))
        }

        /// Sets the [`id` field](Localization#structfield.id) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn id_as_default(self) -> LocalizationBuilder<(::planus::DefaultValue,)> {
            self.id(::planus::DefaultValue)
        }
    }

    impl<T0> LocalizationBuilder<(T0,)> {
        /// Setter for the [`name` field](Localization#structfield.name).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn name<T1>(self, value: T1) -> LocalizationBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        {
            let (v0,) = self.0;
            LocalizationBuilder((v0, value))
        }

        /// Sets the [`name` field](Localization#structfield.name) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn name_as_null(self) -> LocalizationBuilder<(T0, ())> {
            self.name(())
        }
    }

    impl<T0, T1> LocalizationBuilder<(T0, T1)> {
        /// Setter for the [`subject_actor_idx` field](Localization#structfield.subject_actor_idx).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn subject_actor_idx<T2>(self, value: T2) -> LocalizationBuilder<(T0, T1, T2)>
        where
            T2: ::planus::WriteAsDefault<i32, i32>,
        {
            let (v0, v1) = self.0;
            LocalizationBuilder((v0, v1, value))
        }

        /// Sets the [`subject_actor_idx` field](Localization#structfield.subject_actor_idx) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn subject_actor_idx_as_default(self) -> LocalizationBuilder<(T0, T1, ::planus::DefaultValue)> {
            self.subject_actor_idx(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2> LocalizationBuilder<(T0, T1, T2)> {
        /// Setter for the [`subject_gender` field](Localization#structfield.subject_gender).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn subject_gender<T3>(self, value: T3) -> LocalizationBuilder<(T0, T1, T2, T3)>
        where
            T3: ::planus::WriteAsDefault<self::GenderCategory, self::GenderCategory>,
        {
            let (v0, v1, v2) = self.0;
            LocalizationBuilder((v0, v1, v2, value))
        }

        /// Sets the [`subject_gender` field](Localization#structfield.subject_gender) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn subject_gender_as_default(self) -> LocalizationBuilder<(T0, T1, T2, ::planus::DefaultValue)> {
            self.subject_gender(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3> LocalizationBuilder<(T0, T1, T2, T3)> {
        /// Setter for the [`is_templated` field](Localization#structfield.is_templated).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn is_templated<T4>(self, value: T4) -> LocalizationBuilder<(T0, T1, T2, T3, T4)>
        where
            T4: ::planus::WriteAsDefault<bool, bool>,
        {
            let (v0, v1, v2, v3) = self.0;
            LocalizationBuilder((v0, v1, v2, v3, value))
        }

        /// Sets the [`is_templated` field](Localization#structfield.is_templated) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn is_templated_as_default(self) -> LocalizationBuilder<(T0, T1, T2, T3, ::planus::DefaultValue)> {
            self.is_templated(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3, T4> LocalizationBuilder<(T0, T1, T2, T3, T4)> {
        /// Setter for the [`variants` field](Localization#structfield.variants).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn variants<T5>(self, value: T5) -> LocalizationBuilder<(T0, T1, T2, T3, T4, T5)>
        where
            T5: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::TextVariant>]>>,
        {
            let (v0, v1, v2, v3, v4) = self.0;
            LocalizationBuilder((v0, v1, v2, v3, v4, value))
        }

        /// Sets the [`variants` field](Localization#structfield.variants) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn variants_as_null(self) -> LocalizationBuilder<(T0, T1, T2, T3, T4, ())> {
            self.variants(())
        }
    }

    impl<T0, T1, T2, T3, T4, T5> LocalizationBuilder<(T0, T1, T2, T3, T4, T5)> {
        /// Setter for the [`tag_indices` field](Localization#structfield.tag_indices).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn tag_indices<T6>(self, value: T6) -> LocalizationBuilder<(T0, T1, T2, T3, T4, T5, T6)>
        where
            T6: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
        {
            let (v0, v1, v2, v3, v4, v5) = self.0;
            LocalizationBuilder((v0, v1, v2, v3, v4, v5, value))
        }

        /// Sets the [`tag_indices` field](Localization#structfield.tag_indices) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn tag_indices_as_null(self) -> LocalizationBuilder<(T0, T1, T2, T3, T4, T5, ())> {
            self.tag_indices(())
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6> LocalizationBuilder<(T0, T1, T2, T3, T4, T5, T6)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [Localization].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<Localization>
        where
            Self: ::planus::WriteAsOffset<Localization>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<i32, i32>,
        T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T2: ::planus::WriteAsDefault<i32, i32>,
        T3: ::planus::WriteAsDefault<self::GenderCategory, self::GenderCategory>,
        T4: ::planus::WriteAsDefault<bool, bool>,
        T5: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::TextVariant>]>>,
        T6: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
    > ::planus::WriteAs<::planus::Offset<Localization>> for LocalizationBuilder<(T0, T1, T2, T3, T4, T5, T6)>
    {
        type Prepared = ::planus::Offset<Localization>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Localization> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<i32, i32>,
        T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T2: ::planus::WriteAsDefault<i32, i32>,
        T3: ::planus::WriteAsDefault<self::GenderCategory, self::GenderCategory>,
        T4: ::planus::WriteAsDefault<bool, bool>,
        T5: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::TextVariant>]>>,
        T6: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
    > ::planus::WriteAsOptional<::planus::Offset<Localization>> for LocalizationBuilder<(T0, T1, T2, T3, T4, T5, T6)>
    {
        type Prepared = ::planus::Offset<Localization>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<Localization>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<i32, i32>,
        T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T2: ::planus::WriteAsDefault<i32, i32>,
        T3: ::planus::WriteAsDefault<self::GenderCategory, self::GenderCategory>,
        T4: ::planus::WriteAsDefault<bool, bool>,
        T5: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::TextVariant>]>>,
        T6: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
    > ::planus::WriteAsOffset<Localization> for LocalizationBuilder<(T0, T1, T2, T3, T4, T5, T6)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Localization> {
            let (v0, v1, v2, v3, v4, v5, v6) = &self.0;
            Localization::create(builder, v0, v1, v2, v3, v4, v5, v6)
        }
    }

    /// Reference to a deserialized [Localization].
    #[derive(Copy, Clone)]
    pub struct LocalizationRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> LocalizationRef<'a> {
        /// Getter for the [`id` field](Localization#structfield.id).
        #[inline]
        pub fn id(&self) -> ::planus::Result<i32> {
            ::core::result::Result::Ok(self.0.access(0, "Localization", "id")?.unwrap_or(0))
        }

        /// Getter for the [`name` field](Localization#structfield.name).
        #[inline]
        pub fn name(&self) -> ::planus::Result<::core::option::Option<&'a ::core::primitive::str>> {
            self.0.access(1, "Localization", "name")
        }

        /// Getter for the [`subject_actor_idx` field](Localization#structfield.subject_actor_idx).
        #[inline]
        pub fn subject_actor_idx(&self) -> ::planus::Result<i32> {
            ::core::result::Result::Ok(self.0.access(2, "Localization", "subject_actor_idx")?.unwrap_or(0))
        }

        /// Getter for the [`subject_gender` field](Localization#structfield.subject_gender).
        #[inline]
        pub fn subject_gender(&self) -> ::planus::Result<self::GenderCategory> {
            ::core::result::Result::Ok(
                self.0.access(3, "Localization", "subject_gender")?.unwrap_or(self::GenderCategory::Other),
            )
        }

        /// Getter for the [`is_templated` field](Localization#structfield.is_templated).
        #[inline]
        pub fn is_templated(&self) -> ::planus::Result<bool> {
            ::core::result::Result::Ok(self.0.access(4, "Localization", "is_templated")?.unwrap_or(false))
        }

        /// Getter for the [`variants` field](Localization#structfield.variants).
        #[inline]
        pub fn variants(
            &self,
        ) -> ::planus::Result<::core::option::Option<::planus::Vector<'a, ::planus::Result<self::TextVariantRef<'a>>>>>
        {
            self.0.access(5, "Localization", "variants")
        }

        /// Getter for the [`tag_indices` field](Localization#structfield.tag_indices).
        #[inline]
        pub fn tag_indices(&self) -> ::planus::Result<::core::option::Option<::planus::Vector<'a, i32>>> {
            self.0.access(6, "Localization", "tag_indices")
        }
    }

    impl<'a> ::core::fmt::Debug for LocalizationRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("LocalizationRef");
            f.field("id", &self.id());
            if let ::core::option::Option::Some(field_name) = self.name().transpose() {
                f.field("name", &field_name);
            }
            f.field("subject_actor_idx", &self.subject_actor_idx());
            f.field("subject_gender", &self.subject_gender());
            f.field("is_templated", &self.is_templated());
            if let ::core::option::Option::Some(field_variants) = self.variants().transpose() {
                f.field("variants", &field_variants);
            }
            if let ::core::option::Option::Some(field_tag_indices) = self.tag_indices().transpose() {
                f.field("tag_indices", &field_tag_indices);
            }
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<LocalizationRef<'a>> for Localization {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: LocalizationRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                id: ::core::convert::TryInto::try_into(value.id()?)?,
                name: value.name()?.map(::core::convert::Into::into),
                subject_actor_idx: ::core::convert::TryInto::try_into(value.subject_actor_idx()?)?,
                subject_gender: ::core::convert::TryInto::try_into(value.subject_gender()?)?,
                is_templated: ::core::convert::TryInto::try_into(value.is_templated()?)?,
                variants: if let ::core::option::Option::Some(variants) = value.variants()? {
                    ::core::option::Option::Some(variants.to_vec_result()?)
                } else {
                    ::core::option::Option::None
                },
                tag_indices: if let ::core::option::Option::Some(tag_indices) = value.tag_indices()? {
                    ::core::option::Option::Some(tag_indices.to_vec()?)
                } else {
                    ::core::option::Option::None
                },
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for LocalizationRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(buffer, offset)?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for LocalizationRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(buffer: ::planus::SliceWithStartOffset<'a>, offset: usize) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[LocalizationRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<Localization>> for Localization {
        type Value = ::planus::Offset<Localization>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<Localization>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for LocalizationRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 }, 0)
                .map_err(|error_kind| error_kind.with_error_location("[LocalizationRef]", "read_as_root", 0))
        }
    }

    /// The table `Actor`
    ///
    /// Generated from these locations:
    /// * Table `Actor` in the file `gamescript.fbs:40`
    #[derive(Clone, Debug, PartialEq, PartialOrd, Eq, Ord, Hash, ::serde::Serialize, ::serde::Deserialize)]
    pub struct Actor {
        /// The field `id` in the table `Actor`
        pub id: i32,
        /// The field `name` in the table `Actor`
        pub name: ::core::option::Option<::planus::alloc::string::String>,
        /// The field `color` in the table `Actor`
        pub color: ::core::option::Option<::planus::alloc::string::String>,
        /// The field `grammatical_gender` in the table `Actor`
        pub grammatical_gender: self::GrammaticalGender,
        /// The field `localized_name_idx` in the table `Actor`
        pub localized_name_idx: i32,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for Actor {
        fn default() -> Self {
            Self {
                id: 0,
                name: ::core::default::Default::default(),
                color: ::core::default::Default::default(),
                grammatical_gender: self::GrammaticalGender::Other,
                localized_name_idx: 0,
            }
        }
    }

    impl Actor {
        /// Creates a [ActorBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> ActorBuilder<()> {
            ActorBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_id: impl ::planus::WriteAsDefault<i32, i32>,
            field_name: impl ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            field_color: impl ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            field_grammatical_gender: impl ::planus::WriteAsDefault<self::GrammaticalGender, self::GrammaticalGender>,
            field_localized_name_idx: impl ::planus::WriteAsDefault<i32, i32>,
        ) -> ::planus::Offset<Self> {
            let prepared_id = field_id.prepare(builder, &0);
            let prepared_name = field_name.prepare(builder);
            let prepared_color = field_color.prepare(builder);
            let prepared_grammatical_gender =
                field_grammatical_gender.prepare(builder, &self::GrammaticalGender::Other);
            let prepared_localized_name_idx = field_localized_name_idx.prepare(builder, &0);

            let mut table_writer: ::planus::table_writer::TableWriter<14> = ::core::default::Default::default();
            if prepared_id.is_some() {
                table_writer.write_entry::<i32>(0);
            }
            if prepared_name.is_some() {
                table_writer.write_entry::<::planus::Offset<str>>(1);
            }
            if prepared_color.is_some() {
                table_writer.write_entry::<::planus::Offset<str>>(2);
            }
            if prepared_localized_name_idx.is_some() {
                table_writer.write_entry::<i32>(4);
            }
            if prepared_grammatical_gender.is_some() {
                table_writer.write_entry::<self::GrammaticalGender>(3);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_id) = prepared_id {
                        object_writer.write::<_, _, 4>(&prepared_id);
                    }
                    if let ::core::option::Option::Some(prepared_name) = prepared_name {
                        object_writer.write::<_, _, 4>(&prepared_name);
                    }
                    if let ::core::option::Option::Some(prepared_color) = prepared_color {
                        object_writer.write::<_, _, 4>(&prepared_color);
                    }
                    if let ::core::option::Option::Some(prepared_localized_name_idx) = prepared_localized_name_idx {
                        object_writer.write::<_, _, 4>(&prepared_localized_name_idx);
                    }
                    if let ::core::option::Option::Some(prepared_grammatical_gender) = prepared_grammatical_gender {
                        object_writer.write::<_, _, 1>(&prepared_grammatical_gender);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<Actor>> for Actor {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Actor> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<Actor>> for Actor {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<Actor>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<Actor> for Actor {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Actor> {
            Actor::create(builder, self.id, &self.name, &self.color, self.grammatical_gender, self.localized_name_idx)
        }
    }

    /// Builder for serializing an instance of the [Actor] type.
    ///
    /// Can be created using the [Actor::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct ActorBuilder<State>(State);

    impl ActorBuilder<()> {
        /// Setter for the [`id` field](Actor#structfield.id).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn id<T0>(self, value: T0) -> ActorBuilder<(T0,)>
        where
            T0: ::planus::WriteAsDefault<i32, i32>,
        {
            ActorBuilder((value,))
        }

        /// Sets the [`id` field](Actor#structfield.id) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn id_as_default(self) -> ActorBuilder<(::planus::DefaultValue,)> {
            self.id(::planus::DefaultValue)
        }
    }

    impl<T0> ActorBuilder<(T0,)> {
        /// Setter for the [`name` field](Actor#structfield.name).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn name<T1>(self, value: T1) -> ActorBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        {
            let (v0,) = self.0;
            ActorBuilder((v0, value))
        }

        /// Sets the [`name` field](Actor#structfield.name) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn name_as_null(self) -> ActorBuilder<(T0, ())> {
            self.name(())
        }
    }

    impl<T0, T1> ActorBuilder<(T0, T1)> {
        /// Setter for the [`color` field](Actor#structfield.color).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn color<T2>(self, value: T2) -> ActorBuilder<(T0, T1, T2)>
        where
            T2: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        {
            let (v0, v1) = self.0;
            ActorBuilder((v0, v1, value))
        }

        /// Sets the [`color` field](Actor#structfield.color) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn color_as_null(self) -> ActorBuilder<(T0, T1, ())> {
            self.color(())
        }
    }

    impl<T0, T1, T2> ActorBuilder<(T0, T1, T2)> {
        /// Setter for the [`grammatical_gender` field](Actor#structfield.grammatical_gender).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn grammatical_gender<T3>(self, value: T3) -> ActorBuilder<(T0, T1, T2, T3)>
        where
            T3: ::planus::WriteAsDefault<self::GrammaticalGender, self::GrammaticalGender>,
        {
            let (v0, v1, v2) = self.0;
            ActorBuilder((v0, v1, v2, value))
        }

        /// Sets the [`grammatical_gender` field](Actor#structfield.grammatical_gender) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn grammatical_gender_as_default(self) -> ActorBuilder<(T0, T1, T2, ::planus::DefaultValue)> {
            self.grammatical_gender(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3> ActorBuilder<(T0, T1, T2, T3)> {
        /// Setter for the [`localized_name_idx` field](Actor#structfield.localized_name_idx).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn localized_name_idx<T4>(self, value: T4) -> ActorBuilder<(T0, T1, T2, T3, T4)>
        where
            T4: ::planus::WriteAsDefault<i32, i32>,
        {
            let (v0, v1, v2, v3) = self.0;
            ActorBuilder((v0, v1, v2, v3, value))
        }

        /// Sets the [`localized_name_idx` field](Actor#structfield.localized_name_idx) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn localized_name_idx_as_default(self) -> ActorBuilder<(T0, T1, T2, T3, ::planus::DefaultValue)> {
            self.localized_name_idx(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3, T4> ActorBuilder<(T0, T1, T2, T3, T4)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [Actor].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<Actor>
        where
            Self: ::planus::WriteAsOffset<Actor>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<i32, i32>,
        T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T2: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T3: ::planus::WriteAsDefault<self::GrammaticalGender, self::GrammaticalGender>,
        T4: ::planus::WriteAsDefault<i32, i32>,
    > ::planus::WriteAs<::planus::Offset<Actor>> for ActorBuilder<(T0, T1, T2, T3, T4)>
    {
        type Prepared = ::planus::Offset<Actor>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Actor> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<i32, i32>,
        T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T2: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T3: ::planus::WriteAsDefault<self::GrammaticalGender, self::GrammaticalGender>,
        T4: ::planus::WriteAsDefault<i32, i32>,
    > ::planus::WriteAsOptional<::planus::Offset<Actor>> for ActorBuilder<(T0, T1, T2, T3, T4)>
    {
        type Prepared = ::planus::Offset<Actor>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<Actor>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<i32, i32>,
        T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T2: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T3: ::planus::WriteAsDefault<self::GrammaticalGender, self::GrammaticalGender>,
        T4: ::planus::WriteAsDefault<i32, i32>,
    > ::planus::WriteAsOffset<Actor> for ActorBuilder<(T0, T1, T2, T3, T4)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Actor> {
            let (v0, v1, v2, v3, v4) = &self.0;
            Actor::create(builder, v0, v1, v2, v3, v4)
        }
    }

    /// Reference to a deserialized [Actor].
    #[derive(Copy, Clone)]
    pub struct ActorRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> ActorRef<'a> {
        /// Getter for the [`id` field](Actor#structfield.id).
        #[inline]
        pub fn id(&self) -> ::planus::Result<i32> {
            ::core::result::Result::Ok(self.0.access(0, "Actor", "id")?.unwrap_or(0))
        }

        /// Getter for the [`name` field](Actor#structfield.name).
        #[inline]
        pub fn name(&self) -> ::planus::Result<::core::option::Option<&'a ::core::primitive::str>> {
            self.0.access(1, "Actor", "name")
        }

        /// Getter for the [`color` field](Actor#structfield.color).
        #[inline]
        pub fn color(&self) -> ::planus::Result<::core::option::Option<&'a ::core::primitive::str>> {
            self.0.access(2, "Actor", "color")
        }

        /// Getter for the [`grammatical_gender` field](Actor#structfield.grammatical_gender).
        #[inline]
        pub fn grammatical_gender(&self) -> ::planus::Result<self::GrammaticalGender> {
            ::core::result::Result::Ok(
                self.0.access(3, "Actor", "grammatical_gender")?.unwrap_or(self::GrammaticalGender::Other),
            )
        }

        /// Getter for the [`localized_name_idx` field](Actor#structfield.localized_name_idx).
        #[inline]
        pub fn localized_name_idx(&self) -> ::planus::Result<i32> {
            ::core::result::Result::Ok(self.0.access(4, "Actor", "localized_name_idx")?.unwrap_or(0))
        }
    }

    impl<'a> ::core::fmt::Debug for ActorRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("ActorRef");
            f.field("id", &self.id());
            if let ::core::option::Option::Some(field_name) = self.name().transpose() {
                f.field("name", &field_name);
            }
            if let ::core::option::Option::Some(field_color) = self.color().transpose() {
                f.field("color", &field_color);
            }
            f.field("grammatical_gender", &self.grammatical_gender());
            f.field("localized_name_idx", &self.localized_name_idx());
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<ActorRef<'a>> for Actor {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: ActorRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                id: ::core::convert::TryInto::try_into(value.id()?)?,
                name: value.name()?.map(::core::convert::Into::into),
                color: value.color()?.map(::core::convert::Into::into),
                grammatical_gender: ::core::convert::TryInto::try_into(value.grammatical_gender()?)?,
                localized_name_idx: ::core::convert::TryInto::try_into(value.localized_name_idx()?)?,
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for ActorRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(buffer, offset)?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for ActorRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(buffer: ::planus::SliceWithStartOffset<'a>, offset: usize) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset)
                .map_err(|error_kind| error_kind.with_error_location("[ActorRef]", "get", buffer.offset_from_start))
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<Actor>> for Actor {
        type Value = ::planus::Offset<Actor>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<Actor>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for ActorRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 }, 0)
                .map_err(|error_kind| error_kind.with_error_location("[ActorRef]", "read_as_root", 0))
        }
    }

    /// The table `Edge`
    ///
    /// Generated from these locations:
    /// * Table `Edge` in the file `gamescript.fbs:41`
    #[derive(Clone, Debug, PartialEq, PartialOrd, Eq, Ord, Hash, ::serde::Serialize, ::serde::Deserialize)]
    pub struct Edge {
        /// The field `id` in the table `Edge`
        pub id: i32,
        /// The field `conversation_idx` in the table `Edge`
        pub conversation_idx: i32,
        /// The field `source_idx` in the table `Edge`
        pub source_idx: i32,
        /// The field `target_idx` in the table `Edge`
        pub target_idx: i32,
        /// The field `priority` in the table `Edge`
        pub priority: i32,
        /// The field `type` in the table `Edge`
        pub type_: self::EdgeType,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for Edge {
        fn default() -> Self {
            Self {
                id: 0,
                conversation_idx: 0,
                source_idx: 0,
                target_idx: 0,
                priority: 0,
                type_: self::EdgeType::Default,
            }
        }
    }

    impl Edge {
        /// Creates a [EdgeBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> EdgeBuilder<()> {
            EdgeBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_id: impl ::planus::WriteAsDefault<i32, i32>,
            field_conversation_idx: impl ::planus::WriteAsDefault<i32, i32>,
            field_source_idx: impl ::planus::WriteAsDefault<i32, i32>,
            field_target_idx: impl ::planus::WriteAsDefault<i32, i32>,
            field_priority: impl ::planus::WriteAsDefault<i32, i32>,
            field_type_: impl ::planus::WriteAsDefault<self::EdgeType, self::EdgeType>,
        ) -> ::planus::Offset<Self> {
            let prepared_id = field_id.prepare(builder, &0);
            let prepared_conversation_idx = field_conversation_idx.prepare(builder, &0);
            let prepared_source_idx = field_source_idx.prepare(builder, &0);
            let prepared_target_idx = field_target_idx.prepare(builder, &0);
            let prepared_priority = field_priority.prepare(builder, &0);
            let prepared_type_ = field_type_.prepare(builder, &self::EdgeType::Default);

            let mut table_writer: ::planus::table_writer::TableWriter<16> = ::core::default::Default::default();
            if prepared_id.is_some() {
                table_writer.write_entry::<i32>(0);
            }
            if prepared_conversation_idx.is_some() {
                table_writer.write_entry::<i32>(1);
            }
            if prepared_source_idx.is_some() {
                table_writer.write_entry::<i32>(2);
            }
            if prepared_target_idx.is_some() {
                table_writer.write_entry::<i32>(3);
            }
            if prepared_priority.is_some() {
                table_writer.write_entry::<i32>(4);
            }
            if prepared_type_.is_some() {
                table_writer.write_entry::<self::EdgeType>(5);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_id) = prepared_id {
                        object_writer.write::<_, _, 4>(&prepared_id);
                    }
                    if let ::core::option::Option::Some(prepared_conversation_idx) = prepared_conversation_idx {
                        object_writer.write::<_, _, 4>(&prepared_conversation_idx);
                    }
                    if let ::core::option::Option::Some(prepared_source_idx) = prepared_source_idx {
                        object_writer.write::<_, _, 4>(&prepared_source_idx);
                    }
                    if let ::core::option::Option::Some(prepared_target_idx) = prepared_target_idx {
                        object_writer.write::<_, _, 4>(&prepared_target_idx);
                    }
                    if let ::core::option::Option::Some(prepared_priority) = prepared_priority {
                        object_writer.write::<_, _, 4>(&prepared_priority);
                    }
                    if let ::core::option::Option::Some(prepared_type_) = prepared_type_ {
                        object_writer.write::<_, _, 1>(&prepared_type_);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<Edge>> for Edge {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Edge> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<Edge>> for Edge {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<Edge>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<Edge> for Edge {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Edge> {
            Edge::create(
                builder,
                self.id,
                self.conversation_idx,
                self.source_idx,
                self.target_idx,
                self.priority,
                self.type_,
            )
        }
    }

    /// Builder for serializing an instance of the [Edge] type.
    ///
    /// Can be created using the [Edge::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct EdgeBuilder<State>(State);

    impl EdgeBuilder<()> {
        /// Setter for the [`id` field](Edge#structfield.id).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn id<T0>(self, value: T0) -> EdgeBuilder<(T0,)>
        where
            T0: ::planus::WriteAsDefault<i32, i32>,
        {
            EdgeBuilder((value,))
        }

        /// Sets the [`id` field](Edge#structfield.id) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn id_as_default(self) -> EdgeBuilder<(::planus::DefaultValue,)> {
            self.id(::planus::DefaultValue)
        }
    }

    impl<T0> EdgeBuilder<(T0,)> {
        /// Setter for the [`conversation_idx` field](Edge#structfield.conversation_idx).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn conversation_idx<T1>(self, value: T1) -> EdgeBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAsDefault<i32, i32>,
        {
            let (v0,) = self.0;
            EdgeBuilder((v0, value))
        }

        /// Sets the [`conversation_idx` field](Edge#structfield.conversation_idx) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn conversation_idx_as_default(self) -> EdgeBuilder<(T0, ::planus::DefaultValue)> {
            self.conversation_idx(::planus::DefaultValue)
        }
    }

    impl<T0, T1> EdgeBuilder<(T0, T1)> {
        /// Setter for the [`source_idx` field](Edge#structfield.source_idx).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn source_idx<T2>(self, value: T2) -> EdgeBuilder<(T0, T1, T2)>
        where
            T2: ::planus::WriteAsDefault<i32, i32>,
        {
            let (v0, v1) = self.0;
            EdgeBuilder((v0, v1, value))
        }

        /// Sets the [`source_idx` field](Edge#structfield.source_idx) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn source_idx_as_default(self) -> EdgeBuilder<(T0, T1, ::planus::DefaultValue)> {
            self.source_idx(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2> EdgeBuilder<(T0, T1, T2)> {
        /// Setter for the [`target_idx` field](Edge#structfield.target_idx).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn target_idx<T3>(self, value: T3) -> EdgeBuilder<(T0, T1, T2, T3)>
        where
            T3: ::planus::WriteAsDefault<i32, i32>,
        {
            let (v0, v1, v2) = self.0;
            EdgeBuilder((v0, v1, v2, value))
        }

        /// Sets the [`target_idx` field](Edge#structfield.target_idx) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn target_idx_as_default(self) -> EdgeBuilder<(T0, T1, T2, ::planus::DefaultValue)> {
            self.target_idx(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3> EdgeBuilder<(T0, T1, T2, T3)> {
        /// Setter for the [`priority` field](Edge#structfield.priority).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn priority<T4>(self, value: T4) -> EdgeBuilder<(T0, T1, T2, T3, T4)>
        where
            T4: ::planus::WriteAsDefault<i32, i32>,
        {
            let (v0, v1, v2, v3) = self.0;
            EdgeBuilder((v0, v1, v2, v3, value))
        }

        /// Sets the [`priority` field](Edge#structfield.priority) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn priority_as_default(self) -> EdgeBuilder<(T0, T1, T2, T3, ::planus::DefaultValue)> {
            self.priority(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3, T4> EdgeBuilder<(T0, T1, T2, T3, T4)> {
        /// Setter for the [`type` field](Edge#structfield.type_).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn type_<T5>(self, value: T5) -> EdgeBuilder<(T0, T1, T2, T3, T4, T5)>
        where
            T5: ::planus::WriteAsDefault<self::EdgeType, self::EdgeType>,
        {
            let (v0, v1, v2, v3, v4) = self.0;
            EdgeBuilder((v0, v1, v2, v3, v4, value))
        }

        /// Sets the [`type` field](Edge#structfield.type_) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn type_as_default(self) -> EdgeBuilder<(T0, T1, T2, T3, T4, ::planus::DefaultValue)> {
            self.type_(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3, T4, T5> EdgeBuilder<(T0, T1, T2, T3, T4, T5)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [Edge].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<Edge>
        where
            Self: ::planus::WriteAsOffset<Edge>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<i32, i32>,
        T1: ::planus::WriteAsDefault<i32, i32>,
        T2: ::planus::WriteAsDefault<i32, i32>,
        T3: ::planus::WriteAsDefault<i32, i32>,
        T4: ::planus::WriteAsDefault<i32, i32>,
        T5: ::planus::WriteAsDefault<self::EdgeType, self::EdgeType>,
    > ::planus::WriteAs<::planus::Offset<Edge>> for EdgeBuilder<(T0, T1, T2, T3, T4, T5)>
    {
        type Prepared = ::planus::Offset<Edge>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Edge> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<i32, i32>,
        T1: ::planus::WriteAsDefault<i32, i32>,
        T2: ::planus::WriteAsDefault<i32, i32>,
        T3: ::planus::WriteAsDefault<i32, i32>,
        T4: ::planus::WriteAsDefault<i32, i32>,
        T5: ::planus::WriteAsDefault<self::EdgeType, self::EdgeType>,
    > ::planus::WriteAsOptional<::planus::Offset<Edge>> for EdgeBuilder<(T0, T1, T2, T3, T4, T5)>
    {
        type Prepared = ::planus::Offset<Edge>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<Edge>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<i32, i32>,
        T1: ::planus::WriteAsDefault<i32, i32>,
        T2: ::planus::WriteAsDefault<i32, i32>,
        T3: ::planus::WriteAsDefault<i32, i32>,
        T4: ::planus::WriteAsDefault<i32, i32>,
        T5: ::planus::WriteAsDefault<self::EdgeType, self::EdgeType>,
    > ::planus::WriteAsOffset<Edge> for EdgeBuilder<(T0, T1, T2, T3, T4, T5)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Edge> {
            let (v0, v1, v2, v3, v4, v5) = &self.0;
            Edge::create(builder, v0, v1, v2, v3, v4, v5)
        }
    }

    /// Reference to a deserialized [Edge].
    #[derive(Copy, Clone)]
    pub struct EdgeRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> EdgeRef<'a> {
        /// Getter for the [`id` field](Edge#structfield.id).
        #[inline]
        pub fn id(&self) -> ::planus::Result<i32> {
            ::core::result::Result::Ok(self.0.access(0, "Edge", "id")?.unwrap_or(0))
        }

        /// Getter for the [`conversation_idx` field](Edge#structfield.conversation_idx).
        #[inline]
        pub fn conversation_idx(&self) -> ::planus::Result<i32> {
            ::core::result::Result::Ok(self.0.access(1, "Edge", "conversation_idx")?.unwrap_or(0))
        }

        /// Getter for the [`source_idx` field](Edge#structfield.source_idx).
        #[inline]
        pub fn source_idx(&self) -> ::planus::Result<i32> {
            ::core::result::Result::Ok(self.0.access(2, "Edge", "source_idx")?.unwrap_or(0))
        }

        /// Getter for the [`target_idx` field](Edge#structfield.target_idx).
        #[inline]
        pub fn target_idx(&self) -> ::planus::Result<i32> {
            ::core::result::Result::Ok(self.0.access(3, "Edge", "target_idx")?.unwrap_or(0))
        }

        /// Getter for the [`priority` field](Edge#structfield.priority).
        #[inline]
        pub fn priority(&self) -> ::planus::Result<i32> {
            ::core::result::Result::Ok(self.0.access(4, "Edge", "priority")?.unwrap_or(0))
        }

        /// Getter for the [`type` field](Edge#structfield.type_).
        #[inline]
        pub fn type_(&self) -> ::planus::Result<self::EdgeType> {
            ::core::result::Result::Ok(self.0.access(5, "Edge", "type_")?.unwrap_or(self::EdgeType::Default))
        }
    }

    impl<'a> ::core::fmt::Debug for EdgeRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("EdgeRef");
            f.field("id", &self.id());
            f.field("conversation_idx", &self.conversation_idx());
            f.field("source_idx", &self.source_idx());
            f.field("target_idx", &self.target_idx());
            f.field("priority", &self.priority());
            f.field("type_", &self.type_());
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<EdgeRef<'a>> for Edge {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: EdgeRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                id: ::core::convert::TryInto::try_into(value.id()?)?,
                conversation_idx: ::core::convert::TryInto::try_into(value.conversation_idx()?)?,
                source_idx: ::core::convert::TryInto::try_into(value.source_idx()?)?,
                target_idx: ::core::convert::TryInto::try_into(value.target_idx()?)?,
                priority: ::core::convert::TryInto::try_into(value.priority()?)?,
                type_: ::core::convert::TryInto::try_into(value.type_()?)?,
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for EdgeRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(buffer, offset)?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for EdgeRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(buffer: ::planus::SliceWithStartOffset<'a>, offset: usize) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset)
                .map_err(|error_kind| error_kind.with_error_location("[EdgeRef]", "get", buffer.offset_from_start))
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<Edge>> for Edge {
        type Value = ::planus::Offset<Edge>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<Edge>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for EdgeRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 }, 0)
                .map_err(|error_kind| error_kind.with_error_location("[EdgeRef]", "read_as_root", 0))
        }
    }

    /// The table `Node`
    ///
    /// Generated from these locations:
    /// * Table `Node` in the file `gamescript.fbs:43`
    #[derive(Clone, Debug, PartialEq, PartialOrd, ::serde::Serialize, ::serde::Deserialize)]
    pub struct Node {
        /// The field `id` in the table `Node`
        pub id: i32,
        /// The field `conversation_idx` in the table `Node`
        pub conversation_idx: i32,
        /// The field `type` in the table `Node`
        pub type_: self::NodeType,
        /// The field `actor_idx` in the table `Node`
        pub actor_idx: i32,
        /// The field `voice_text_idx` in the table `Node`
        pub voice_text_idx: i32,
        /// The field `ui_response_text_idx` in the table `Node`
        pub ui_response_text_idx: i32,
        /// The field `has_condition` in the table `Node`
        pub has_condition: bool,
        /// The field `has_action` in the table `Node`
        pub has_action: bool,
        /// The field `is_prevent_response` in the table `Node`
        pub is_prevent_response: bool,
        /// The field `position_x` in the table `Node`
        pub position_x: f32,
        /// The field `position_y` in the table `Node`
        pub position_y: f32,
        /// The field `notes` in the table `Node`
        pub notes: ::core::option::Option<::planus::alloc::string::String>,
        /// The field `properties` in the table `Node`
        pub properties: ::core::option::Option<::planus::alloc::vec::Vec<self::Property>>,
        /// The field `outgoing_edge_indices` in the table `Node`
        pub outgoing_edge_indices: ::core::option::Option<::planus::alloc::vec::Vec<i32>>,
        /// The field `incoming_edge_indices` in the table `Node`
        pub incoming_edge_indices: ::core::option::Option<::planus::alloc::vec::Vec<i32>>,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for Node {
        fn default() -> Self {
            Self {
                id: 0,
                conversation_idx: 0,
                type_: self::NodeType::Root,
                actor_idx: 0,
                voice_text_idx: 0,
                ui_response_text_idx: 0,
                has_condition: false,
                has_action: false,
                is_prevent_response: false,
                position_x: 0.0,
                position_y: 0.0,
                notes: ::core::default::Default::default(),
                properties: ::core::default::Default::default(),
                outgoing_edge_indices: ::core::default::Default::default(),
                incoming_edge_indices: ::core::default::Default::default(),
            }
        }
    }

    impl Node {
        /// Creates a [NodeBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> NodeBuilder<()> {
            NodeBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_id: impl ::planus::WriteAsDefault<i32, i32>,
            field_conversation_idx: impl ::planus::WriteAsDefault<i32, i32>,
            field_type_: impl ::planus::WriteAsDefault<self::NodeType, self::NodeType>,
            field_actor_idx: impl ::planus::WriteAsDefault<i32, i32>,
            field_voice_text_idx: impl ::planus::WriteAsDefault<i32, i32>,
            field_ui_response_text_idx: impl ::planus::WriteAsDefault<i32, i32>,
            field_has_condition: impl ::planus::WriteAsDefault<bool, bool>,
            field_has_action: impl ::planus::WriteAsDefault<bool, bool>,
            field_is_prevent_response: impl ::planus::WriteAsDefault<bool, bool>,
            field_position_x: impl ::planus::WriteAsDefault<f32, f32>,
            field_position_y: impl ::planus::WriteAsDefault<f32, f32>,
            field_notes: impl ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            field_properties: impl ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Property>]>>,
            field_outgoing_edge_indices: impl ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
            field_incoming_edge_indices: impl ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
        ) -> ::planus::Offset<Self> {
            let prepared_id = field_id.prepare(builder, &0);
            let prepared_conversation_idx = field_conversation_idx.prepare(builder, &0);
            let prepared_type_ = field_type_.prepare(builder, &self::NodeType::Root);
            let prepared_actor_idx = field_actor_idx.prepare(builder, &0);
            let prepared_voice_text_idx = field_voice_text_idx.prepare(builder, &0);
            let prepared_ui_response_text_idx = field_ui_response_text_idx.prepare(builder, &0);
            let prepared_has_condition = field_has_condition.prepare(builder, &false);
            let prepared_has_action = field_has_action.prepare(builder, &false);
            let prepared_is_prevent_response = field_is_prevent_response.prepare(builder, &false);
            let prepared_position_x = field_position_x.prepare(builder, &0.0);
            let prepared_position_y = field_position_y.prepare(builder, &0.0);
            let prepared_notes = field_notes.prepare(builder);
            let prepared_properties = field_properties.prepare(builder);
            let prepared_outgoing_edge_indices = field_outgoing_edge_indices.prepare(builder);
            let prepared_incoming_edge_indices = field_incoming_edge_indices.prepare(builder);

            let mut table_writer: ::planus::table_writer::TableWriter<34> = ::core::default::Default::default();
            if prepared_id.is_some() {
                table_writer.write_entry::<i32>(0);
            }
            if prepared_conversation_idx.is_some() {
                table_writer.write_entry::<i32>(1);
            }
            if prepared_actor_idx.is_some() {
                table_writer.write_entry::<i32>(3);
            }
            if prepared_voice_text_idx.is_some() {
                table_writer.write_entry::<i32>(4);
            }
            if prepared_ui_response_text_idx.is_some() {
                table_writer.write_entry::<i32>(5);
            }
            if prepared_position_x.is_some() {
                table_writer.write_entry::<f32>(9);
            }
            if prepared_position_y.is_some() {
                table_writer.write_entry::<f32>(10);
            }
            if prepared_notes.is_some() {
                table_writer.write_entry::<::planus::Offset<str>>(11);
            }
            if prepared_properties.is_some() {
                table_writer.write_entry::<::planus::Offset<[::planus::Offset<self::Property>]>>(12);
            }
            if prepared_outgoing_edge_indices.is_some() {
                table_writer.write_entry::<::planus::Offset<[i32]>>(13);
            }
            if prepared_incoming_edge_indices.is_some() {
                table_writer.write_entry::<::planus::Offset<[i32]>>(14);
            }
            if prepared_type_.is_some() {
                table_writer.write_entry::<self::NodeType>(2);
            }
            if prepared_has_condition.is_some() {
                table_writer.write_entry::<bool>(6);
            }
            if prepared_has_action.is_some() {
                table_writer.write_entry::<bool>(7);
            }
            if prepared_is_prevent_response.is_some() {
                table_writer.write_entry::<bool>(8);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_id) = prepared_id {
                        object_writer.write::<_, _, 4>(&prepared_id);
                    }
                    if let ::core::option::Option::Some(prepared_conversation_idx) = prepared_conversation_idx {
                        object_writer.write::<_, _, 4>(&prepared_conversation_idx);
                    }
                    if let ::core::option::Option::Some(prepared_actor_idx) = prepared_actor_idx {
                        object_writer.write::<_, _, 4>(&prepared_actor_idx);
                    }
                    if let ::core::option::Option::Some(prepared_voice_text_idx) = prepared_voice_text_idx {
                        object_writer.write::<_, _, 4>(&prepared_voice_text_idx);
                    }
                    if let ::core::option::Option::Some(prepared_ui_response_text_idx) = prepared_ui_response_text_idx {
                        object_writer.write::<_, _, 4>(&prepared_ui_response_text_idx);
                    }
                    if let ::core::option::Option::Some(prepared_position_x) = prepared_position_x {
                        object_writer.write::<_, _, 4>(&prepared_position_x);
                    }
                    if let ::core::option::Option::Some(prepared_position_y) = prepared_position_y {
                        object_writer.write::<_, _, 4>(&prepared_position_y);
                    }
                    if let ::core::option::Option::Some(prepared_notes) = prepared_notes {
                        object_writer.write::<_, _, 4>(&prepared_notes);
                    }
                    if let ::core::option::Option::Some(prepared_properties) = prepared_properties {
                        object_writer.write::<_, _, 4>(&prepared_properties);
                    }
                    if let ::core::option::Option::Some(prepared_outgoing_edge_indices) = prepared_outgoing_edge_indices
                    {
                        object_writer.write::<_, _, 4>(&prepared_outgoing_edge_indices);
                    }
                    if let ::core::option::Option::Some(prepared_incoming_edge_indices) = prepared_incoming_edge_indices
                    {
                        object_writer.write::<_, _, 4>(&prepared_incoming_edge_indices);
                    }
                    if let ::core::option::Option::Some(prepared_type_) = prepared_type_ {
                        object_writer.write::<_, _, 1>(&prepared_type_);
                    }
                    if let ::core::option::Option::Some(prepared_has_condition) = prepared_has_condition {
                        object_writer.write::<_, _, 1>(&prepared_has_condition);
                    }
                    if let ::core::option::Option::Some(prepared_has_action) = prepared_has_action {
                        object_writer.write::<_, _, 1>(&prepared_has_action);
                    }
                    if let ::core::option::Option::Some(prepared_is_prevent_response) = prepared_is_prevent_response {
                        object_writer.write::<_, _, 1>(&prepared_is_prevent_response);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<Node>> for Node {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Node> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<Node>> for Node {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<Node>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<Node> for Node {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Node> {
            Node::create(
                builder,
                self.id,
                self.conversation_idx,
                self.type_,
                self.actor_idx,
                self.voice_text_idx,
                self.ui_response_text_idx,
                self.has_condition,
                self.has_action,
                self.is_prevent_response,
                self.position_x,
                self.position_y,
                &self.notes,
                &self.properties,
                &self.outgoing_edge_indices,
                &self.incoming_edge_indices,
            )
        }
    }

    /// Builder for serializing an instance of the [Node] type.
    ///
    /// Can be created using the [Node::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct NodeBuilder<State>(State);

    impl NodeBuilder<()> {
        /// Setter for the [`id` field](Node#structfield.id).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn id<T0>(self, value: T0) -> NodeBuilder<(T0,)>
        where
            T0: ::planus::WriteAsDefault<i32, i32>,
        {
            NodeBuilder((value,))
        }

        /// Sets the [`id` field](Node#structfield.id) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn id_as_default(self) -> NodeBuilder<(::planus::DefaultValue,)> {
            self.id(::planus::DefaultValue)
        }
    }

    impl<T0> NodeBuilder<(T0,)> {
        /// Setter for the [`conversation_idx` field](Node#structfield.conversation_idx).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn conversation_idx<T1>(self, value: T1) -> NodeBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAsDefault<i32, i32>,
        {
            let (v0,) = self.0;
            NodeBuilder((v0, value))
        }

        /// Sets the [`conversation_idx` field](Node#structfield.conversation_idx) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn conversation_idx_as_default(self) -> NodeBuilder<(T0, ::planus::DefaultValue)> {
            self.conversation_idx(::planus::DefaultValue)
        }
    }

    impl<T0, T1> NodeBuilder<(T0, T1)> {
        /// Setter for the [`type` field](Node#structfield.type_).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn type_<T2>(self, value: T2) -> NodeBuilder<(T0, T1, T2)>
        where
            T2: ::planus::WriteAsDefault<self::NodeType, self::NodeType>,
        {
            let (v0, v1) = self.0;
            NodeBuilder((v0, v1, value))
        }

        /// Sets the [`type` field](Node#structfield.type_) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn type_as_default(self) -> NodeBuilder<(T0, T1, ::planus::DefaultValue)> {
            self.type_(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2> NodeBuilder<(T0, T1, T2)> {
        /// Setter for the [`actor_idx` field](Node#structfield.actor_idx).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn actor_idx<T3>(self, value: T3) -> NodeBuilder<(T0, T1, T2, T3)>
        where
            T3: ::planus::WriteAsDefault<i32, i32>,
        {
            let (v0, v1, v2) = self.0;
            NodeBuilder((v0, v1, v2, value))
        }

        /// Sets the [`actor_idx` field](Node#structfield.actor_idx) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn actor_idx_as_default(self) -> NodeBuilder<(T0, T1, T2, ::planus::DefaultValue)> {
            self.actor_idx(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3> NodeBuilder<(T0, T1, T2, T3)> {
        /// Setter for the [`voice_text_idx` field](Node#structfield.voice_text_idx).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn voice_text_idx<T4>(self, value: T4) -> NodeBuilder<(T0, T1, T2, T3, T4)>
        where
            T4: ::planus::WriteAsDefault<i32, i32>,
        {
            let (v0, v1, v2, v3) = self.0;
            NodeBuilder((v0, v1, v2, v3, value))
        }

        /// Sets the [`voice_text_idx` field](Node#structfield.voice_text_idx) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn voice_text_idx_as_default(self) -> NodeBuilder<(T0, T1, T2, T3, ::planus::DefaultValue)> {
            self.voice_text_idx(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3, T4> NodeBuilder<(T0, T1, T2, T3, T4)> {
        /// Setter for the [`ui_response_text_idx` field](Node#structfield.ui_response_text_idx).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn ui_response_text_idx<T5>(self, value: T5) -> NodeBuilder<(T0, T1, T2, T3, T4, T5)>
        where
            T5: ::planus::WriteAsDefault<i32, i32>,
        {
            let (v0, v1, v2, v3, v4) = self.0;
            NodeBuilder((v0, v1, v2, v3, v4, value))
        }

        /// Sets the [`ui_response_text_idx` field](Node#structfield.ui_response_text_idx) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn ui_response_text_idx_as_default(self) -> NodeBuilder<(T0, T1, T2, T3, T4, ::planus::DefaultValue)> {
            self.ui_response_text_idx(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3, T4, T5> NodeBuilder<(T0, T1, T2, T3, T4, T5)> {
        /// Setter for the [`has_condition` field](Node#structfield.has_condition).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn has_condition<T6>(self, value: T6) -> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6)>
        where
            T6: ::planus::WriteAsDefault<bool, bool>,
        {
            let (v0, v1, v2, v3, v4, v5) = self.0;
            NodeBuilder((v0, v1, v2, v3, v4, v5, value))
        }

        /// Sets the [`has_condition` field](Node#structfield.has_condition) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn has_condition_as_default(self) -> NodeBuilder<(T0, T1, T2, T3, T4, T5, ::planus::DefaultValue)> {
            self.has_condition(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6)> {
        /// Setter for the [`has_action` field](Node#structfield.has_action).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn has_action<T7>(self, value: T7) -> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7)>
        where
            T7: ::planus::WriteAsDefault<bool, bool>,
        {
            let (v0, v1, v2, v3, v4, v5, v6) = self.0;
            NodeBuilder((v0, v1, v2, v3, v4, v5, v6, value))
        }

        /// Sets the [`has_action` field](Node#structfield.has_action) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn has_action_as_default(self) -> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, ::planus::DefaultValue)> {
            self.has_action(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6, T7> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7)> {
        /// Setter for the [`is_prevent_response` field](Node#structfield.is_prevent_response).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn is_prevent_response<T8>(self, value: T8) -> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8)>
        where
            T8: ::planus::WriteAsDefault<bool, bool>,
        {
            let (v0, v1, v2, v3, v4, v5, v6, v7) = self.0;
            NodeBuilder((v0, v1, v2, v3, v4, v5, v6, v7, value))
        }

        /// Sets the [`is_prevent_response` field](Node#structfield.is_prevent_response) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn is_prevent_response_as_default(
            self,
        ) -> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, ::planus::DefaultValue)> {
            self.is_prevent_response(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6, T7, T8> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8)> {
        /// Setter for the [`position_x` field](Node#structfield.position_x).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn position_x<T9>(self, value: T9) -> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9)>
        where
            T9: ::planus::WriteAsDefault<f32, f32>,
        {
            let (v0, v1, v2, v3, v4, v5, v6, v7, v8) = self.0;
            NodeBuilder((v0, v1, v2, v3, v4, v5, v6, v7, v8, value))
        }

        /// Sets the [`position_x` field](Node#structfield.position_x) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn position_x_as_default(
            self,
        ) -> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, ::planus::DefaultValue)> {
            self.position_x(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6, T7, T8, T9> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9)> {
        /// Setter for the [`position_y` field](Node#structfield.position_y).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn position_y<T10>(self, value: T10) -> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10)>
        where
            T10: ::planus::WriteAsDefault<f32, f32>,
        {
            let (v0, v1, v2, v3, v4, v5, v6, v7, v8, v9) = self.0;
            NodeBuilder((v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, value))
        }

        /// Sets the [`position_y` field](Node#structfield.position_y) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn position_y_as_default(
            self,
        ) -> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, ::planus::DefaultValue)> {
            self.position_y(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10)> {
        /// Setter for the [`notes` field](Node#structfield.notes).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn notes<T11>(self, value: T11) -> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11)>
        where
            T11: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        {
            let (v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10) = self.0;
            NodeBuilder((v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, value))
        }

        /// Sets the [`notes` field](Node#structfield.notes) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn notes_as_null(self) -> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, ())> {
            self.notes(())
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11)> {
        /// Setter for the [`properties` field](Node#structfield.properties).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn properties<T12>(self, value: T12) -> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12)>
        where
            T12: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Property>]>>,
        {
            let (v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11) = self.0;
            NodeBuilder((v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, value))
        }

        /// Sets the [`properties` field](Node#structfield.properties) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn properties_as_null(self) -> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, ())> {
            self.properties(())
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12>
        NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12)>
    {
        /// Setter for the [`outgoing_edge_indices` field](Node#structfield.outgoing_edge_indices).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn outgoing_edge_indices<T13>(
            self,
            value: T13,
        ) -> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13)>
        where
            T13: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
        {
            let (v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12) = self.0;
            NodeBuilder((v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, value))
        }

        /// Sets the [`outgoing_edge_indices` field](Node#structfield.outgoing_edge_indices) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn outgoing_edge_indices_as_null(
            self,
        ) -> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, ())> {
            self.outgoing_edge_indices(())
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13>
        NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13)>
    {
        /// Setter for the [`incoming_edge_indices` field](Node#structfield.incoming_edge_indices).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn incoming_edge_indices<T14>(
            self,
            value: T14,
        ) -> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, T14)>
        where
            T14: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
        {
            let (v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13) = self.0;
            NodeBuilder((v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, value))
        }

        /// Sets the [`incoming_edge_indices` field](Node#structfield.incoming_edge_indices) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn incoming_edge_indices_as_null(
            self,
        ) -> NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, ())> {
            self.incoming_edge_indices(())
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, T14>
        NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, T14)>
    {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [Node].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<Node>
        where
            Self: ::planus::WriteAsOffset<Node>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<i32, i32>,
        T1: ::planus::WriteAsDefault<i32, i32>,
        T2: ::planus::WriteAsDefault<self::NodeType, self::NodeType>,
        T3: ::planus::WriteAsDefault<i32, i32>,
        T4: ::planus::WriteAsDefault<i32, i32>,
        T5: ::planus::WriteAsDefault<i32, i32>,
        T6: ::planus::WriteAsDefault<bool, bool>,
        T7: ::planus::WriteAsDefault<bool, bool>,
        T8: ::planus::WriteAsDefault<bool, bool>,
        T9: ::planus::WriteAsDefault<f32, f32>,
        T10: ::planus::WriteAsDefault<f32, f32>,
        T11: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T12: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Property>]>>,
        T13: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
        T14: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
    > ::planus::WriteAs<::planus::Offset<Node>>
        for NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, T14)>
    {
        type Prepared = ::planus::Offset<Node>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Node> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<i32, i32>,
        T1: ::planus::WriteAsDefault<i32, i32>,
        T2: ::planus::WriteAsDefault<self::NodeType, self::NodeType>,
        T3: ::planus::WriteAsDefault<i32, i32>,
        T4: ::planus::WriteAsDefault<i32, i32>,
        T5: ::planus::WriteAsDefault<i32, i32>,
        T6: ::planus::WriteAsDefault<bool, bool>,
        T7: ::planus::WriteAsDefault<bool, bool>,
        T8: ::planus::WriteAsDefault<bool, bool>,
        T9: ::planus::WriteAsDefault<f32, f32>,
        T10: ::planus::WriteAsDefault<f32, f32>,
        T11: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T12: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Property>]>>,
        T13: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
        T14: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
    > ::planus::WriteAsOptional<::planus::Offset<Node>>
        for NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, T14)>
    {
        type Prepared = ::planus::Offset<Node>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<Node>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<i32, i32>,
        T1: ::planus::WriteAsDefault<i32, i32>,
        T2: ::planus::WriteAsDefault<self::NodeType, self::NodeType>,
        T3: ::planus::WriteAsDefault<i32, i32>,
        T4: ::planus::WriteAsDefault<i32, i32>,
        T5: ::planus::WriteAsDefault<i32, i32>,
        T6: ::planus::WriteAsDefault<bool, bool>,
        T7: ::planus::WriteAsDefault<bool, bool>,
        T8: ::planus::WriteAsDefault<bool, bool>,
        T9: ::planus::WriteAsDefault<f32, f32>,
        T10: ::planus::WriteAsDefault<f32, f32>,
        T11: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T12: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Property>]>>,
        T13: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
        T14: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
    > ::planus::WriteAsOffset<Node> for NodeBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, T14)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Node> {
            let (v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14) = &self.0;
            Node::create(builder, v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14)
        }
    }

    /// Reference to a deserialized [Node].
    #[derive(Copy, Clone)]
    pub struct NodeRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> NodeRef<'a> {
        /// Getter for the [`id` field](Node#structfield.id).
        #[inline]
        pub fn id(&self) -> ::planus::Result<i32> {
            ::core::result::Result::Ok(self.0.access(0, "Node", "id")?.unwrap_or(0))
        }

        /// Getter for the [`conversation_idx` field](Node#structfield.conversation_idx).
        #[inline]
        pub fn conversation_idx(&self) -> ::planus::Result<i32> {
            ::core::result::Result::Ok(self.0.access(1, "Node", "conversation_idx")?.unwrap_or(0))
        }

        /// Getter for the [`type` field](Node#structfield.type_).
        #[inline]
        pub fn type_(&self) -> ::planus::Result<self::NodeType> {
            ::core::result::Result::Ok(self.0.access(2, "Node", "type_")?.unwrap_or(self::NodeType::Root))
        }

        /// Getter for the [`actor_idx` field](Node#structfield.actor_idx).
        #[inline]
        pub fn actor_idx(&self) -> ::planus::Result<i32> {
            ::core::result::Result::Ok(self.0.access(3, "Node", "actor_idx")?.unwrap_or(0))
        }

        /// Getter for the [`voice_text_idx` field](Node#structfield.voice_text_idx).
        #[inline]
        pub fn voice_text_idx(&self) -> ::planus::Result<i32> {
            ::core::result::Result::Ok(self.0.access(4, "Node", "voice_text_idx")?.unwrap_or(0))
        }

        /// Getter for the [`ui_response_text_idx` field](Node#structfield.ui_response_text_idx).
        #[inline]
        pub fn ui_response_text_idx(&self) -> ::planus::Result<i32> {
            ::core::result::Result::Ok(self.0.access(5, "Node", "ui_response_text_idx")?.unwrap_or(0))
        }

        /// Getter for the [`has_condition` field](Node#structfield.has_condition).
        #[inline]
        pub fn has_condition(&self) -> ::planus::Result<bool> {
            ::core::result::Result::Ok(self.0.access(6, "Node", "has_condition")?.unwrap_or(false))
        }

        /// Getter for the [`has_action` field](Node#structfield.has_action).
        #[inline]
        pub fn has_action(&self) -> ::planus::Result<bool> {
            ::core::result::Result::Ok(self.0.access(7, "Node", "has_action")?.unwrap_or(false))
        }

        /// Getter for the [`is_prevent_response` field](Node#structfield.is_prevent_response).
        #[inline]
        pub fn is_prevent_response(&self) -> ::planus::Result<bool> {
            ::core::result::Result::Ok(self.0.access(8, "Node", "is_prevent_response")?.unwrap_or(false))
        }

        /// Getter for the [`position_x` field](Node#structfield.position_x).
        #[inline]
        pub fn position_x(&self) -> ::planus::Result<f32> {
            ::core::result::Result::Ok(self.0.access(9, "Node", "position_x")?.unwrap_or(0.0))
        }

        /// Getter for the [`position_y` field](Node#structfield.position_y).
        #[inline]
        pub fn position_y(&self) -> ::planus::Result<f32> {
            ::core::result::Result::Ok(self.0.access(10, "Node", "position_y")?.unwrap_or(0.0))
        }

        /// Getter for the [`notes` field](Node#structfield.notes).
        #[inline]
        pub fn notes(&self) -> ::planus::Result<::core::option::Option<&'a ::core::primitive::str>> {
            self.0.access(11, "Node", "notes")
        }

        /// Getter for the [`properties` field](Node#structfield.properties).
        #[inline]
        pub fn properties(
            &self,
        ) -> ::planus::Result<::core::option::Option<::planus::Vector<'a, ::planus::Result<self::PropertyRef<'a>>>>>
        {
            self.0.access(12, "Node", "properties")
        }

        /// Getter for the [`outgoing_edge_indices` field](Node#structfield.outgoing_edge_indices).
        #[inline]
        pub fn outgoing_edge_indices(&self) -> ::planus::Result<::core::option::Option<::planus::Vector<'a, i32>>> {
            self.0.access(13, "Node", "outgoing_edge_indices")
        }

        /// Getter for the [`incoming_edge_indices` field](Node#structfield.incoming_edge_indices).
        #[inline]
        pub fn incoming_edge_indices(&self) -> ::planus::Result<::core::option::Option<::planus::Vector<'a, i32>>> {
            self.0.access(14, "Node", "incoming_edge_indices")
        }
    }

    impl<'a> ::core::fmt::Debug for NodeRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("NodeRef");
            f.field("id", &self.id());
            f.field("conversation_idx", &self.conversation_idx());
            f.field("type_", &self.type_());
            f.field("actor_idx", &self.actor_idx());
            f.field("voice_text_idx", &self.voice_text_idx());
            f.field("ui_response_text_idx", &self.ui_response_text_idx());
            f.field("has_condition", &self.has_condition());
            f.field("has_action", &self.has_action());
            f.field("is_prevent_response", &self.is_prevent_response());
            f.field("position_x", &self.position_x());
            f.field("position_y", &self.position_y());
            if let ::core::option::Option::Some(field_notes) = self.notes().transpose() {
                f.field("notes", &field_notes);
            }
            if let ::core::option::Option::Some(field_properties) = self.properties().transpose() {
                f.field("properties", &field_properties);
            }
            if let ::core::option::Option::Some(field_outgoing_edge_indices) = self.outgoing_edge_indices().transpose()
            {
                f.field("outgoing_edge_indices", &field_outgoing_edge_indices);
            }
            if let ::core::option::Option::Some(field_incoming_edge_indices) = self.incoming_edge_indices().transpose()
            {
                f.field("incoming_edge_indices", &field_incoming_edge_indices);
            }
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<NodeRef<'a>> for Node {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: NodeRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                id: ::core::convert::TryInto::try_into(value.id()?)?,
                conversation_idx: ::core::convert::TryInto::try_into(value.conversation_idx()?)?,
                type_: ::core::convert::TryInto::try_into(value.type_()?)?,
                actor_idx: ::core::convert::TryInto::try_into(value.actor_idx()?)?,
                voice_text_idx: ::core::convert::TryInto::try_into(value.voice_text_idx()?)?,
                ui_response_text_idx: ::core::convert::TryInto::try_into(value.ui_response_text_idx()?)?,
                has_condition: ::core::convert::TryInto::try_into(value.has_condition()?)?,
                has_action: ::core::convert::TryInto::try_into(value.has_action()?)?,
                is_prevent_response: ::core::convert::TryInto::try_into(value.is_prevent_response()?)?,
                position_x: ::core::convert::TryInto::try_into(value.position_x()?)?,
                position_y: ::core::convert::TryInto::try_into(value.position_y()?)?,
                notes: value.notes()?.map(::core::convert::Into::into),
                properties: if let ::core::option::Option::Some(properties) = value.properties()? {
                    ::core::option::Option::Some(properties.to_vec_result()?)
                } else {
                    ::core::option::Option::None
                },
                outgoing_edge_indices: if let ::core::option::Option::Some(outgoing_edge_indices) =
                    value.outgoing_edge_indices()?
                {
                    ::core::option::Option::Some(outgoing_edge_indices.to_vec()?)
                } else {
                    ::core::option::Option::None
                },
                incoming_edge_indices: if let ::core::option::Option::Some(incoming_edge_indices) =
                    value.incoming_edge_indices()?
                {
                    ::core::option::Option::Some(incoming_edge_indices.to_vec()?)
                } else {
                    ::core::option::Option::None
                },
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for NodeRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(buffer, offset)?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for NodeRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(buffer: ::planus::SliceWithStartOffset<'a>, offset: usize) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset)
                .map_err(|error_kind| error_kind.with_error_location("[NodeRef]", "get", buffer.offset_from_start))
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<Node>> for Node {
        type Value = ::planus::Offset<Node>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<Node>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for NodeRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 }, 0)
                .map_err(|error_kind| error_kind.with_error_location("[NodeRef]", "read_as_root", 0))
        }
    }

    /// The table `Conversation`
    ///
    /// Generated from these locations:
    /// * Table `Conversation` in the file `gamescript.fbs:61`
    #[derive(Clone, Debug, PartialEq, PartialOrd, ::serde::Serialize, ::serde::Deserialize)]
    pub struct Conversation {
        /// The field `id` in the table `Conversation`
        pub id: i32,
        /// The field `name` in the table `Conversation`
        pub name: ::core::option::Option<::planus::alloc::string::String>,
        /// The field `notes` in the table `Conversation`
        pub notes: ::core::option::Option<::planus::alloc::string::String>,
        /// The field `is_layout_auto` in the table `Conversation`
        pub is_layout_auto: bool,
        /// The field `is_layout_vertical` in the table `Conversation`
        pub is_layout_vertical: bool,
        /// The field `tag_indices` in the table `Conversation`
        pub tag_indices: ::core::option::Option<::planus::alloc::vec::Vec<i32>>,
        /// The field `properties` in the table `Conversation`
        pub properties: ::core::option::Option<::planus::alloc::vec::Vec<self::Property>>,
        /// The field `node_indices` in the table `Conversation`
        pub node_indices: ::core::option::Option<::planus::alloc::vec::Vec<i32>>,
        /// The field `edge_indices` in the table `Conversation`
        pub edge_indices: ::core::option::Option<::planus::alloc::vec::Vec<i32>>,
        /// The field `root_node_idx` in the table `Conversation`
        pub root_node_idx: i32,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for Conversation {
        fn default() -> Self {
            Self {
                id: 0,
                name: ::core::default::Default::default(),
                notes: ::core::default::Default::default(),
                is_layout_auto: false,
                is_layout_vertical: false,
                tag_indices: ::core::default::Default::default(),
                properties: ::core::default::Default::default(),
                node_indices: ::core::default::Default::default(),
                edge_indices: ::core::default::Default::default(),
                root_node_idx: 0,
            }
        }
    }

    impl Conversation {
        /// Creates a [ConversationBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> ConversationBuilder<()> {
            ConversationBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_id: impl ::planus::WriteAsDefault<i32, i32>,
            field_name: impl ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            field_notes: impl ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            field_is_layout_auto: impl ::planus::WriteAsDefault<bool, bool>,
            field_is_layout_vertical: impl ::planus::WriteAsDefault<bool, bool>,
            field_tag_indices: impl ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
            field_properties: impl ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Property>]>>,
            field_node_indices: impl ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
            field_edge_indices: impl ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
            field_root_node_idx: impl ::planus::WriteAsDefault<i32, i32>,
        ) -> ::planus::Offset<Self> {
            let prepared_id = field_id.prepare(builder, &0);
            let prepared_name = field_name.prepare(builder);
            let prepared_notes = field_notes.prepare(builder);
            let prepared_is_layout_auto = field_is_layout_auto.prepare(builder, &false);
            let prepared_is_layout_vertical = field_is_layout_vertical.prepare(builder, &false);
            let prepared_tag_indices = field_tag_indices.prepare(builder);
            let prepared_properties = field_properties.prepare(builder);
            let prepared_node_indices = field_node_indices.prepare(builder);
            let prepared_edge_indices = field_edge_indices.prepare(builder);
            let prepared_root_node_idx = field_root_node_idx.prepare(builder, &0);

            let mut table_writer: ::planus::table_writer::TableWriter<24> = ::core::default::Default::default();
            if prepared_id.is_some() {
                table_writer.write_entry::<i32>(0);
            }
            if prepared_name.is_some() {
                table_writer.write_entry::<::planus::Offset<str>>(1);
            }
            if prepared_notes.is_some() {
                table_writer.write_entry::<::planus::Offset<str>>(2);
            }
            if prepared_tag_indices.is_some() {
                table_writer.write_entry::<::planus::Offset<[i32]>>(5);
            }
            if prepared_properties.is_some() {
                table_writer.write_entry::<::planus::Offset<[::planus::Offset<self::Property>]>>(6);
            }
            if prepared_node_indices.is_some() {
                table_writer.write_entry::<::planus::Offset<[i32]>>(7);
            }
            if prepared_edge_indices.is_some() {
                table_writer.write_entry::<::planus::Offset<[i32]>>(8);
            }
            if prepared_root_node_idx.is_some() {
                table_writer.write_entry::<i32>(9);
            }
            if prepared_is_layout_auto.is_some() {
                table_writer.write_entry::<bool>(3);
            }
            if prepared_is_layout_vertical.is_some() {
                table_writer.write_entry::<bool>(4);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_id) = prepared_id {
                        object_writer.write::<_, _, 4>(&prepared_id);
                    }
                    if let ::core::option::Option::Some(prepared_name) = prepared_name {
                        object_writer.write::<_, _, 4>(&prepared_name);
                    }
                    if let ::core::option::Option::Some(prepared_notes) = prepared_notes {
                        object_writer.write::<_, _, 4>(&prepared_notes);
                    }
                    if let ::core::option::Option::Some(prepared_tag_indices) = prepared_tag_indices {
                        object_writer.write::<_, _, 4>(&prepared_tag_indices);
                    }
                    if let ::core::option::Option::Some(prepared_properties) = prepared_properties {
                        object_writer.write::<_, _, 4>(&prepared_properties);
                    }
                    if let ::core::option::Option::Some(prepared_node_indices) = prepared_node_indices {
                        object_writer.write::<_, _, 4>(&prepared_node_indices);
                    }
                    if let ::core::option::Option::Some(prepared_edge_indices) = prepared_edge_indices {
                        object_writer.write::<_, _, 4>(&prepared_edge_indices);
                    }
                    if let ::core::option::Option::Some(prepared_root_node_idx) = prepared_root_node_idx {
                        object_writer.write::<_, _, 4>(&prepared_root_node_idx);
                    }
                    if let ::core::option::Option::Some(prepared_is_layout_auto) = prepared_is_layout_auto {
                        object_writer.write::<_, _, 1>(&prepared_is_layout_auto);
                    }
                    if let ::core::option::Option::Some(prepared_is_layout_vertical) = prepared_is_layout_vertical {
                        object_writer.write::<_, _, 1>(&prepared_is_layout_vertical);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<Conversation>> for Conversation {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Conversation> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<Conversation>> for Conversation {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<Conversation>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<Conversation> for Conversation {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Conversation> {
            Conversation::create(
                builder,
                self.id,
                &self.name,
                &self.notes,
                self.is_layout_auto,
                self.is_layout_vertical,
                &self.tag_indices,
                &self.properties,
                &self.node_indices,
                &self.edge_indices,
                self.root_node_idx,
            )
        }
    }

    /// Builder for serializing an instance of the [Conversation] type.
    ///
    /// Can be created using the [Conversation::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct ConversationBuilder<State>(State);

    impl ConversationBuilder<()> {
        /// Setter for the [`id` field](Conversation#structfield.id).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn id<T0>(self, value: T0) -> ConversationBuilder<(T0,)>
        where
            T0: ::planus::WriteAsDefault<i32, i32>,
        {
            ConversationBuilder((value,))
        }

        /// Sets the [`id` field](Conversation#structfield.id) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn id_as_default(self) -> ConversationBuilder<(::planus::DefaultValue,)> {
            self.id(::planus::DefaultValue)
        }
    }

    impl<T0> ConversationBuilder<(T0,)> {
        /// Setter for the [`name` field](Conversation#structfield.name).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn name<T1>(self, value: T1) -> ConversationBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        {
            let (v0,) = self.0;
            ConversationBuilder((v0, value))
        }

        /// Sets the [`name` field](Conversation#structfield.name) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn name_as_null(self) -> ConversationBuilder<(T0, ())> {
            self.name(())
        }
    }

    impl<T0, T1> ConversationBuilder<(T0, T1)> {
        /// Setter for the [`notes` field](Conversation#structfield.notes).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn notes<T2>(self, value: T2) -> ConversationBuilder<(T0, T1, T2)>
        where
            T2: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        {
            let (v0, v1) = self.0;
            ConversationBuilder((v0, v1, value))
        }

        /// Sets the [`notes` field](Conversation#structfield.notes) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn notes_as_null(self) -> ConversationBuilder<(T0, T1, ())> {
            self.notes(())
        }
    }

    impl<T0, T1, T2> ConversationBuilder<(T0, T1, T2)> {
        /// Setter for the [`is_layout_auto` field](Conversation#structfield.is_layout_auto).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn is_layout_auto<T3>(self, value: T3) -> ConversationBuilder<(T0, T1, T2, T3)>
        where
            T3: ::planus::WriteAsDefault<bool, bool>,
        {
            let (v0, v1, v2) = self.0;
            ConversationBuilder((v0, v1, v2, value))
        }

        /// Sets the [`is_layout_auto` field](Conversation#structfield.is_layout_auto) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn is_layout_auto_as_default(self) -> ConversationBuilder<(T0, T1, T2, ::planus::DefaultValue)> {
            self.is_layout_auto(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3> ConversationBuilder<(T0, T1, T2, T3)> {
        /// Setter for the [`is_layout_vertical` field](Conversation#structfield.is_layout_vertical).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn is_layout_vertical<T4>(self, value: T4) -> ConversationBuilder<(T0, T1, T2, T3, T4)>
        where
            T4: ::planus::WriteAsDefault<bool, bool>,
        {
            let (v0, v1, v2, v3) = self.0;
            ConversationBuilder((v0, v1, v2, v3, value))
        }

        /// Sets the [`is_layout_vertical` field](Conversation#structfield.is_layout_vertical) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn is_layout_vertical_as_default(self) -> ConversationBuilder<(T0, T1, T2, T3, ::planus::DefaultValue)> {
            self.is_layout_vertical(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3, T4> ConversationBuilder<(T0, T1, T2, T3, T4)> {
        /// Setter for the [`tag_indices` field](Conversation#structfield.tag_indices).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn tag_indices<T5>(self, value: T5) -> ConversationBuilder<(T0, T1, T2, T3, T4, T5)>
        where
            T5: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
        {
            let (v0, v1, v2, v3, v4) = self.0;
            ConversationBuilder((v0, v1, v2, v3, v4, value))
        }

        /// Sets the [`tag_indices` field](Conversation#structfield.tag_indices) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn tag_indices_as_null(self) -> ConversationBuilder<(T0, T1, T2, T3, T4, ())> {
            self.tag_indices(())
        }
    }

    impl<T0, T1, T2, T3, T4, T5> ConversationBuilder<(T0, T1, T2, T3, T4, T5)> {
        /// Setter for the [`properties` field](Conversation#structfield.properties).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn properties<T6>(self, value: T6) -> ConversationBuilder<(T0, T1, T2, T3, T4, T5, T6)>
        where
            T6: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Property>]>>,
        {
            let (v0, v1, v2, v3, v4, v5) = self.0;
            ConversationBuilder((v0, v1, v2, v3, v4, v5, value))
        }

        /// Sets the [`properties` field](Conversation#structfield.properties) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn properties_as_null(self) -> ConversationBuilder<(T0, T1, T2, T3, T4, T5, ())> {
            self.properties(())
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6> ConversationBuilder<(T0, T1, T2, T3, T4, T5, T6)> {
        /// Setter for the [`node_indices` field](Conversation#structfield.node_indices).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn node_indices<T7>(self, value: T7) -> ConversationBuilder<(T0, T1, T2, T3, T4, T5, T6, T7)>
        where
            T7: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
        {
            let (v0, v1, v2, v3, v4, v5, v6) = self.0;
            ConversationBuilder((v0, v1, v2, v3, v4, v5, v6, value))
        }

        /// Sets the [`node_indices` field](Conversation#structfield.node_indices) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn node_indices_as_null(self) -> ConversationBuilder<(T0, T1, T2, T3, T4, T5, T6, ())> {
            self.node_indices(())
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6, T7> ConversationBuilder<(T0, T1, T2, T3, T4, T5, T6, T7)> {
        /// Setter for the [`edge_indices` field](Conversation#structfield.edge_indices).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn edge_indices<T8>(self, value: T8) -> ConversationBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8)>
        where
            T8: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
        {
            let (v0, v1, v2, v3, v4, v5, v6, v7) = self.0;
            ConversationBuilder((v0, v1, v2, v3, v4, v5, v6, v7, value))
        }

        /// Sets the [`edge_indices` field](Conversation#structfield.edge_indices) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn edge_indices_as_null(self) -> ConversationBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, ())> {
            self.edge_indices(())
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6, T7, T8> ConversationBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8)> {
        /// Setter for the [`root_node_idx` field](Conversation#structfield.root_node_idx).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn root_node_idx<T9>(self, value: T9) -> ConversationBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9)>
        where
            T9: ::planus::WriteAsDefault<i32, i32>,
        {
            let (v0, v1, v2, v3, v4, v5, v6, v7, v8) = self.0;
            ConversationBuilder((v0, v1, v2, v3, v4, v5, v6, v7, v8, value))
        }

        /// Sets the [`root_node_idx` field](Conversation#structfield.root_node_idx) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn root_node_idx_as_default(
            self,
        ) -> ConversationBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, ::planus::DefaultValue)> {
            self.root_node_idx(::planus::DefaultValue)
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6, T7, T8, T9> ConversationBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9)> {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [Conversation].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<Conversation>
        where
            Self: ::planus::WriteAsOffset<Conversation>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<i32, i32>,
        T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T2: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T3: ::planus::WriteAsDefault<bool, bool>,
        T4: ::planus::WriteAsDefault<bool, bool>,
        T5: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
        T6: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Property>]>>,
        T7: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
        T8: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
        T9: ::planus::WriteAsDefault<i32, i32>,
    > ::planus::WriteAs<::planus::Offset<Conversation>>
        for ConversationBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9)>
    {
        type Prepared = ::planus::Offset<Conversation>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Conversation> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<i32, i32>,
        T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T2: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T3: ::planus::WriteAsDefault<bool, bool>,
        T4: ::planus::WriteAsDefault<bool, bool>,
        T5: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
        T6: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Property>]>>,
        T7: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
        T8: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
        T9: ::planus::WriteAsDefault<i32, i32>,
    > ::planus::WriteAsOptional<::planus::Offset<Conversation>>
        for ConversationBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9)>
    {
        type Prepared = ::planus::Offset<Conversation>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<Conversation>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<i32, i32>,
        T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T2: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T3: ::planus::WriteAsDefault<bool, bool>,
        T4: ::planus::WriteAsDefault<bool, bool>,
        T5: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
        T6: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Property>]>>,
        T7: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
        T8: ::planus::WriteAsOptional<::planus::Offset<[i32]>>,
        T9: ::planus::WriteAsDefault<i32, i32>,
    > ::planus::WriteAsOffset<Conversation> for ConversationBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Conversation> {
            let (v0, v1, v2, v3, v4, v5, v6, v7, v8, v9) = &self.0;
            Conversation::create(builder, v0, v1, v2, v3, v4, v5, v6, v7, v8, v9)
        }
    }

    /// Reference to a deserialized [Conversation].
    #[derive(Copy, Clone)]
    pub struct ConversationRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> ConversationRef<'a> {
        /// Getter for the [`id` field](Conversation#structfield.id).
        #[inline]
        pub fn id(&self) -> ::planus::Result<i32> {
            ::core::result::Result::Ok(self.0.access(0, "Conversation", "id")?.unwrap_or(0))
        }

        /// Getter for the [`name` field](Conversation#structfield.name).
        #[inline]
        pub fn name(&self) -> ::planus::Result<::core::option::Option<&'a ::core::primitive::str>> {
            self.0.access(1, "Conversation", "name")
        }

        /// Getter for the [`notes` field](Conversation#structfield.notes).
        #[inline]
        pub fn notes(&self) -> ::planus::Result<::core::option::Option<&'a ::core::primitive::str>> {
            self.0.access(2, "Conversation", "notes")
        }

        /// Getter for the [`is_layout_auto` field](Conversation#structfield.is_layout_auto).
        #[inline]
        pub fn is_layout_auto(&self) -> ::planus::Result<bool> {
            ::core::result::Result::Ok(self.0.access(3, "Conversation", "is_layout_auto")?.unwrap_or(false))
        }

        /// Getter for the [`is_layout_vertical` field](Conversation#structfield.is_layout_vertical).
        #[inline]
        pub fn is_layout_vertical(&self) -> ::planus::Result<bool> {
            ::core::result::Result::Ok(self.0.access(4, "Conversation", "is_layout_vertical")?.unwrap_or(false))
        }

        /// Getter for the [`tag_indices` field](Conversation#structfield.tag_indices).
        #[inline]
        pub fn tag_indices(&self) -> ::planus::Result<::core::option::Option<::planus::Vector<'a, i32>>> {
            self.0.access(5, "Conversation", "tag_indices")
        }

        /// Getter for the [`properties` field](Conversation#structfield.properties).
        #[inline]
        pub fn properties(
            &self,
        ) -> ::planus::Result<::core::option::Option<::planus::Vector<'a, ::planus::Result<self::PropertyRef<'a>>>>>
        {
            self.0.access(6, "Conversation", "properties")
        }

        /// Getter for the [`node_indices` field](Conversation#structfield.node_indices).
        #[inline]
        pub fn node_indices(&self) -> ::planus::Result<::core::option::Option<::planus::Vector<'a, i32>>> {
            self.0.access(7, "Conversation", "node_indices")
        }

        /// Getter for the [`edge_indices` field](Conversation#structfield.edge_indices).
        #[inline]
        pub fn edge_indices(&self) -> ::planus::Result<::core::option::Option<::planus::Vector<'a, i32>>> {
            self.0.access(8, "Conversation", "edge_indices")
        }

        /// Getter for the [`root_node_idx` field](Conversation#structfield.root_node_idx).
        #[inline]
        pub fn root_node_idx(&self) -> ::planus::Result<i32> {
            ::core::result::Result::Ok(self.0.access(9, "Conversation", "root_node_idx")?.unwrap_or(0))
        }
    }

    impl<'a> ::core::fmt::Debug for ConversationRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("ConversationRef");
            f.field("id", &self.id());
            if let ::core::option::Option::Some(field_name) = self.name().transpose() {
                f.field("name", &field_name);
            }
            if let ::core::option::Option::Some(field_notes) = self.notes().transpose() {
                f.field("notes", &field_notes);
            }
            f.field("is_layout_auto", &self.is_layout_auto());
            f.field("is_layout_vertical", &self.is_layout_vertical());
            if let ::core::option::Option::Some(field_tag_indices) = self.tag_indices().transpose() {
                f.field("tag_indices", &field_tag_indices);
            }
            if let ::core::option::Option::Some(field_properties) = self.properties().transpose() {
                f.field("properties", &field_properties);
            }
            if let ::core::option::Option::Some(field_node_indices) = self.node_indices().transpose() {
                f.field("node_indices", &field_node_indices);
            }
            if let ::core::option::Option::Some(field_edge_indices) = self.edge_indices().transpose() {
                f.field("edge_indices", &field_edge_indices);
            }
            f.field("root_node_idx", &self.root_node_idx());
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<ConversationRef<'a>> for Conversation {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: ConversationRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                id: ::core::convert::TryInto::try_into(value.id()?)?,
                name: value.name()?.map(::core::convert::Into::into),
                notes: value.notes()?.map(::core::convert::Into::into),
                is_layout_auto: ::core::convert::TryInto::try_into(value.is_layout_auto()?)?,
                is_layout_vertical: ::core::convert::TryInto::try_into(value.is_layout_vertical()?)?,
                tag_indices: if let ::core::option::Option::Some(tag_indices) = value.tag_indices()? {
                    ::core::option::Option::Some(tag_indices.to_vec()?)
                } else {
                    ::core::option::Option::None
                },
                properties: if let ::core::option::Option::Some(properties) = value.properties()? {
                    ::core::option::Option::Some(properties.to_vec_result()?)
                } else {
                    ::core::option::Option::None
                },
                node_indices: if let ::core::option::Option::Some(node_indices) = value.node_indices()? {
                    ::core::option::Option::Some(node_indices.to_vec()?)
                } else {
                    ::core::option::Option::None
                },
                edge_indices: if let ::core::option::Option::Some(edge_indices) = value.edge_indices()? {
                    ::core::option::Option::Some(edge_indices.to_vec()?)
                } else {
                    ::core::option::Option::None
                },
                root_node_idx: ::core::convert::TryInto::try_into(value.root_node_idx()?)?,
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for ConversationRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(buffer, offset)?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for ConversationRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(buffer: ::planus::SliceWithStartOffset<'a>, offset: usize) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset).map_err(|error_kind| {
                error_kind.with_error_location("[ConversationRef]", "get", buffer.offset_from_start)
            })
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<Conversation>> for Conversation {
        type Value = ::planus::Offset<Conversation>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<Conversation>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for ConversationRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 }, 0)
                .map_err(|error_kind| error_kind.with_error_location("[ConversationRef]", "read_as_root", 0))
        }
    }

    /// The table `Snapshot`
    ///
    /// Generated from these locations:
    /// * Table `Snapshot` in the file `gamescript.fbs:74`
    #[derive(Clone, Debug, PartialEq, PartialOrd, ::serde::Serialize, ::serde::Deserialize)]
    pub struct Snapshot {
        /// The field `locale_id` in the table `Snapshot`
        pub locale_id: i32,
        /// The field `locale_name` in the table `Snapshot`
        pub locale_name: ::core::option::Option<::planus::alloc::string::String>,
        /// The field `conversation_tag_names` in the table `Snapshot`
        pub conversation_tag_names: ::core::option::Option<::planus::alloc::vec::Vec<::planus::alloc::string::String>>,
        /// The field `conversation_tag_values` in the table `Snapshot`
        pub conversation_tag_values: ::core::option::Option<::planus::alloc::vec::Vec<self::StringArray>>,
        /// The field `conversations` in the table `Snapshot`
        pub conversations: ::core::option::Option<::planus::alloc::vec::Vec<self::Conversation>>,
        /// The field `nodes` in the table `Snapshot`
        pub nodes: ::core::option::Option<::planus::alloc::vec::Vec<self::Node>>,
        /// The field `edges` in the table `Snapshot`
        pub edges: ::core::option::Option<::planus::alloc::vec::Vec<self::Edge>>,
        /// The field `actors` in the table `Snapshot`
        pub actors: ::core::option::Option<::planus::alloc::vec::Vec<self::Actor>>,
        /// The field `localization_tag_names` in the table `Snapshot`
        pub localization_tag_names: ::core::option::Option<::planus::alloc::vec::Vec<::planus::alloc::string::String>>,
        /// The field `localization_tag_values` in the table `Snapshot`
        pub localization_tag_values: ::core::option::Option<::planus::alloc::vec::Vec<self::StringArray>>,
        /// The field `localizations` in the table `Snapshot`
        pub localizations: ::core::option::Option<::planus::alloc::vec::Vec<self::Localization>>,
        /// The field `property_templates` in the table `Snapshot`
        pub property_templates: ::core::option::Option<::planus::alloc::vec::Vec<self::PropertyTemplate>>,
    }

    #[allow(clippy::derivable_impls)]
    impl ::core::default::Default for Snapshot {
        fn default() -> Self {
            Self {
                locale_id: 0,
                locale_name: ::core::default::Default::default(),
                conversation_tag_names: ::core::default::Default::default(),
                conversation_tag_values: ::core::default::Default::default(),
                conversations: ::core::default::Default::default(),
                nodes: ::core::default::Default::default(),
                edges: ::core::default::Default::default(),
                actors: ::core::default::Default::default(),
                localization_tag_names: ::core::default::Default::default(),
                localization_tag_values: ::core::default::Default::default(),
                localizations: ::core::default::Default::default(),
                property_templates: ::core::default::Default::default(),
            }
        }
    }

    impl Snapshot {
        /// Creates a [SnapshotBuilder] for serializing an instance of this table.
        #[inline]
        pub fn builder() -> SnapshotBuilder<()> {
            SnapshotBuilder(())
        }

        #[allow(clippy::too_many_arguments)]
        pub fn create(
            builder: &mut ::planus::Builder,
            field_locale_id: impl ::planus::WriteAsDefault<i32, i32>,
            field_locale_name: impl ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
            field_conversation_tag_names: impl ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>,
            field_conversation_tag_values: impl ::planus::WriteAsOptional<
                ::planus::Offset<[::planus::Offset<self::StringArray>]>,
            >,
            field_conversations: impl ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Conversation>]>>,
            field_nodes: impl ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Node>]>>,
            field_edges: impl ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Edge>]>>,
            field_actors: impl ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Actor>]>>,
            field_localization_tag_names: impl ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>,
            field_localization_tag_values: impl ::planus::WriteAsOptional<
                ::planus::Offset<[::planus::Offset<self::StringArray>]>,
            >,
            field_localizations: impl ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Localization>]>>,
            field_property_templates: impl ::planus::WriteAsOptional<
                ::planus::Offset<[::planus::Offset<self::PropertyTemplate>]>,
            >,
        ) -> ::planus::Offset<Self> {
            let prepared_locale_id = field_locale_id.prepare(builder, &0);
            let prepared_locale_name = field_locale_name.prepare(builder);
            let prepared_conversation_tag_names = field_conversation_tag_names.prepare(builder);
            let prepared_conversation_tag_values = field_conversation_tag_values.prepare(builder);
            let prepared_conversations = field_conversations.prepare(builder);
            let prepared_nodes = field_nodes.prepare(builder);
            let prepared_edges = field_edges.prepare(builder);
            let prepared_actors = field_actors.prepare(builder);
            let prepared_localization_tag_names = field_localization_tag_names.prepare(builder);
            let prepared_localization_tag_values = field_localization_tag_values.prepare(builder);
            let prepared_localizations = field_localizations.prepare(builder);
            let prepared_property_templates = field_property_templates.prepare(builder);

            let mut table_writer: ::planus::table_writer::TableWriter<28> = ::core::default::Default::default();
            if prepared_locale_id.is_some() {
                table_writer.write_entry::<i32>(0);
            }
            if prepared_locale_name.is_some() {
                table_writer.write_entry::<::planus::Offset<str>>(1);
            }
            if prepared_conversation_tag_names.is_some() {
                table_writer.write_entry::<::planus::Offset<[::planus::Offset<str>]>>(2);
            }
            if prepared_conversation_tag_values.is_some() {
                table_writer.write_entry::<::planus::Offset<[::planus::Offset<self::StringArray>]>>(3);
            }
            if prepared_conversations.is_some() {
                table_writer.write_entry::<::planus::Offset<[::planus::Offset<self::Conversation>]>>(4);
            }
            if prepared_nodes.is_some() {
                table_writer.write_entry::<::planus::Offset<[::planus::Offset<self::Node>]>>(5);
            }
            if prepared_edges.is_some() {
                table_writer.write_entry::<::planus::Offset<[::planus::Offset<self::Edge>]>>(6);
            }
            if prepared_actors.is_some() {
                table_writer.write_entry::<::planus::Offset<[::planus::Offset<self::Actor>]>>(7);
            }
            if prepared_localization_tag_names.is_some() {
                table_writer.write_entry::<::planus::Offset<[::planus::Offset<str>]>>(8);
            }
            if prepared_localization_tag_values.is_some() {
                table_writer.write_entry::<::planus::Offset<[::planus::Offset<self::StringArray>]>>(9);
            }
            if prepared_localizations.is_some() {
                table_writer.write_entry::<::planus::Offset<[::planus::Offset<self::Localization>]>>(10);
            }
            if prepared_property_templates.is_some() {
                table_writer.write_entry::<::planus::Offset<[::planus::Offset<self::PropertyTemplate>]>>(11);
            }

            unsafe {
                table_writer.finish(builder, |object_writer| {
                    if let ::core::option::Option::Some(prepared_locale_id) = prepared_locale_id {
                        object_writer.write::<_, _, 4>(&prepared_locale_id);
                    }
                    if let ::core::option::Option::Some(prepared_locale_name) = prepared_locale_name {
                        object_writer.write::<_, _, 4>(&prepared_locale_name);
                    }
                    if let ::core::option::Option::Some(prepared_conversation_tag_names) =
                        prepared_conversation_tag_names
                    {
                        object_writer.write::<_, _, 4>(&prepared_conversation_tag_names);
                    }
                    if let ::core::option::Option::Some(prepared_conversation_tag_values) =
                        prepared_conversation_tag_values
                    {
                        object_writer.write::<_, _, 4>(&prepared_conversation_tag_values);
                    }
                    if let ::core::option::Option::Some(prepared_conversations) = prepared_conversations {
                        object_writer.write::<_, _, 4>(&prepared_conversations);
                    }
                    if let ::core::option::Option::Some(prepared_nodes) = prepared_nodes {
                        object_writer.write::<_, _, 4>(&prepared_nodes);
                    }
                    if let ::core::option::Option::Some(prepared_edges) = prepared_edges {
                        object_writer.write::<_, _, 4>(&prepared_edges);
                    }
                    if let ::core::option::Option::Some(prepared_actors) = prepared_actors {
                        object_writer.write::<_, _, 4>(&prepared_actors);
                    }
                    if let ::core::option::Option::Some(prepared_localization_tag_names) =
                        prepared_localization_tag_names
                    {
                        object_writer.write::<_, _, 4>(&prepared_localization_tag_names);
                    }
                    if let ::core::option::Option::Some(prepared_localization_tag_values) =
                        prepared_localization_tag_values
                    {
                        object_writer.write::<_, _, 4>(&prepared_localization_tag_values);
                    }
                    if let ::core::option::Option::Some(prepared_localizations) = prepared_localizations {
                        object_writer.write::<_, _, 4>(&prepared_localizations);
                    }
                    if let ::core::option::Option::Some(prepared_property_templates) = prepared_property_templates {
                        object_writer.write::<_, _, 4>(&prepared_property_templates);
                    }
                });
            }
            builder.current_offset()
        }
    }

    impl ::planus::WriteAs<::planus::Offset<Snapshot>> for Snapshot {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Snapshot> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl ::planus::WriteAsOptional<::planus::Offset<Snapshot>> for Snapshot {
        type Prepared = ::planus::Offset<Self>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<Snapshot>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl ::planus::WriteAsOffset<Snapshot> for Snapshot {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Snapshot> {
            Snapshot::create(
                builder,
                self.locale_id,
                &self.locale_name,
                &self.conversation_tag_names,
                &self.conversation_tag_values,
                &self.conversations,
                &self.nodes,
                &self.edges,
                &self.actors,
                &self.localization_tag_names,
                &self.localization_tag_values,
                &self.localizations,
                &self.property_templates,
            )
        }
    }

    /// Builder for serializing an instance of the [Snapshot] type.
    ///
    /// Can be created using the [Snapshot::builder] method.
    #[derive(Debug)]
    #[must_use]
    pub struct SnapshotBuilder<State>(State);

    impl SnapshotBuilder<()> {
        /// Setter for the [`locale_id` field](Snapshot#structfield.locale_id).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn locale_id<T0>(self, value: T0) -> SnapshotBuilder<(T0,)>
        where
            T0: ::planus::WriteAsDefault<i32, i32>,
        {
            SnapshotBuilder((value,))
        }

        /// Sets the [`locale_id` field](Snapshot#structfield.locale_id) to the default value.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn locale_id_as_default(self) -> SnapshotBuilder<(::planus::DefaultValue,)> {
            self.locale_id(::planus::DefaultValue)
        }
    }

    impl<T0> SnapshotBuilder<(T0,)> {
        /// Setter for the [`locale_name` field](Snapshot#structfield.locale_name).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn locale_name<T1>(self, value: T1) -> SnapshotBuilder<(T0, T1)>
        where
            T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        {
            let (v0,) = self.0;
            SnapshotBuilder((v0, value))
        }

        /// Sets the [`locale_name` field](Snapshot#structfield.locale_name) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn locale_name_as_null(self) -> SnapshotBuilder<(T0, ())> {
            self.locale_name(())
        }
    }

    impl<T0, T1> SnapshotBuilder<(T0, T1)> {
        /// Setter for the [`conversation_tag_names` field](Snapshot#structfield.conversation_tag_names).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn conversation_tag_names<T2>(self, value: T2) -> SnapshotBuilder<(T0, T1, T2)>
        where
            T2: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>,
        {
            let (v0, v1) = self.0;
            SnapshotBuilder((v0, v1, value))
        }

        /// Sets the [`conversation_tag_names` field](Snapshot#structfield.conversation_tag_names) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn conversation_tag_names_as_null(self) -> SnapshotBuilder<(T0, T1, ())> {
            self.conversation_tag_names(())
        }
    }

    impl<T0, T1, T2> SnapshotBuilder<(T0, T1, T2)> {
        /// Setter for the [`conversation_tag_values` field](Snapshot#structfield.conversation_tag_values).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn conversation_tag_values<T3>(self, value: T3) -> SnapshotBuilder<(T0, T1, T2, T3)>
        where
            T3: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::StringArray>]>>,
        {
            let (v0, v1, v2) = self.0;
            SnapshotBuilder((v0, v1, v2, value))
        }

        /// Sets the [`conversation_tag_values` field](Snapshot#structfield.conversation_tag_values) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn conversation_tag_values_as_null(self) -> SnapshotBuilder<(T0, T1, T2, ())> {
            self.conversation_tag_values(())
        }
    }

    impl<T0, T1, T2, T3> SnapshotBuilder<(T0, T1, T2, T3)> {
        /// Setter for the [`conversations` field](Snapshot#structfield.conversations).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn conversations<T4>(self, value: T4) -> SnapshotBuilder<(T0, T1, T2, T3, T4)>
        where
            T4: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Conversation>]>>,
        {
            let (v0, v1, v2, v3) = self.0;
            SnapshotBuilder((v0, v1, v2, v3, value))
        }

        /// Sets the [`conversations` field](Snapshot#structfield.conversations) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn conversations_as_null(self) -> SnapshotBuilder<(T0, T1, T2, T3, ())> {
            self.conversations(())
        }
    }

    impl<T0, T1, T2, T3, T4> SnapshotBuilder<(T0, T1, T2, T3, T4)> {
        /// Setter for the [`nodes` field](Snapshot#structfield.nodes).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn nodes<T5>(self, value: T5) -> SnapshotBuilder<(T0, T1, T2, T3, T4, T5)>
        where
            T5: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Node>]>>,
        {
            let (v0, v1, v2, v3, v4) = self.0;
            SnapshotBuilder((v0, v1, v2, v3, v4, value))
        }

        /// Sets the [`nodes` field](Snapshot#structfield.nodes) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn nodes_as_null(self) -> SnapshotBuilder<(T0, T1, T2, T3, T4, ())> {
            self.nodes(())
        }
    }

    impl<T0, T1, T2, T3, T4, T5> SnapshotBuilder<(T0, T1, T2, T3, T4, T5)> {
        /// Setter for the [`edges` field](Snapshot#structfield.edges).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn edges<T6>(self, value: T6) -> SnapshotBuilder<(T0, T1, T2, T3, T4, T5, T6)>
        where
            T6: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Edge>]>>,
        {
            let (v0, v1, v2, v3, v4, v5) = self.0;
            SnapshotBuilder((v0, v1, v2, v3, v4, v5, value))
        }

        /// Sets the [`edges` field](Snapshot#structfield.edges) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn edges_as_null(self) -> SnapshotBuilder<(T0, T1, T2, T3, T4, T5, ())> {
            self.edges(())
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6> SnapshotBuilder<(T0, T1, T2, T3, T4, T5, T6)> {
        /// Setter for the [`actors` field](Snapshot#structfield.actors).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn actors<T7>(self, value: T7) -> SnapshotBuilder<(T0, T1, T2, T3, T4, T5, T6, T7)>
        where
            T7: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Actor>]>>,
        {
            let (v0, v1, v2, v3, v4, v5, v6) = self.0;
            SnapshotBuilder((v0, v1, v2, v3, v4, v5, v6, value))
        }

        /// Sets the [`actors` field](Snapshot#structfield.actors) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn actors_as_null(self) -> SnapshotBuilder<(T0, T1, T2, T3, T4, T5, T6, ())> {
            self.actors(())
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6, T7> SnapshotBuilder<(T0, T1, T2, T3, T4, T5, T6, T7)> {
        /// Setter for the [`localization_tag_names` field](Snapshot#structfield.localization_tag_names).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn localization_tag_names<T8>(self, value: T8) -> SnapshotBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8)>
        where
            T8: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>,
        {
            let (v0, v1, v2, v3, v4, v5, v6, v7) = self.0;
            SnapshotBuilder((v0, v1, v2, v3, v4, v5, v6, v7, value))
        }

        /// Sets the [`localization_tag_names` field](Snapshot#structfield.localization_tag_names) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn localization_tag_names_as_null(self) -> SnapshotBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, ())> {
            self.localization_tag_names(())
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6, T7, T8> SnapshotBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8)> {
        /// Setter for the [`localization_tag_values` field](Snapshot#structfield.localization_tag_values).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn localization_tag_values<T9>(self, value: T9) -> SnapshotBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9)>
        where
            T9: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::StringArray>]>>,
        {
            let (v0, v1, v2, v3, v4, v5, v6, v7, v8) = self.0;
            SnapshotBuilder((v0, v1, v2, v3, v4, v5, v6, v7, v8, value))
        }

        /// Sets the [`localization_tag_values` field](Snapshot#structfield.localization_tag_values) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn localization_tag_values_as_null(self) -> SnapshotBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, ())> {
            self.localization_tag_values(())
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6, T7, T8, T9> SnapshotBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9)> {
        /// Setter for the [`localizations` field](Snapshot#structfield.localizations).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn localizations<T10>(self, value: T10) -> SnapshotBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10)>
        where
            T10: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Localization>]>>,
        {
            let (v0, v1, v2, v3, v4, v5, v6, v7, v8, v9) = self.0;
            SnapshotBuilder((v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, value))
        }

        /// Sets the [`localizations` field](Snapshot#structfield.localizations) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn localizations_as_null(self) -> SnapshotBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, ())> {
            self.localizations(())
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10> SnapshotBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10)> {
        /// Setter for the [`property_templates` field](Snapshot#structfield.property_templates).
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn property_templates<T11>(
            self,
            value: T11,
        ) -> SnapshotBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11)>
        where
            T11: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::PropertyTemplate>]>>,
        {
            let (v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10) = self.0;
            SnapshotBuilder((v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, value))
        }

        /// Sets the [`property_templates` field](Snapshot#structfield.property_templates) to null.
        #[inline]
        #[allow(clippy::type_complexity)]
        pub fn property_templates_as_null(self) -> SnapshotBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, ())> {
            self.property_templates(())
        }
    }

    impl<T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11>
        SnapshotBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11)>
    {
        /// Finish writing the builder to get an [Offset](::planus::Offset) to a serialized [Snapshot].
        #[inline]
        pub fn finish(self, builder: &mut ::planus::Builder) -> ::planus::Offset<Snapshot>
        where
            Self: ::planus::WriteAsOffset<Snapshot>,
        {
            ::planus::WriteAsOffset::prepare(&self, builder)
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<i32, i32>,
        T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T2: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>,
        T3: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::StringArray>]>>,
        T4: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Conversation>]>>,
        T5: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Node>]>>,
        T6: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Edge>]>>,
        T7: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Actor>]>>,
        T8: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>,
        T9: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::StringArray>]>>,
        T10: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Localization>]>>,
        T11: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::PropertyTemplate>]>>,
    > ::planus::WriteAs<::planus::Offset<Snapshot>>
        for SnapshotBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11)>
    {
        type Prepared = ::planus::Offset<Snapshot>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Snapshot> {
            ::planus::WriteAsOffset::prepare(self, builder)
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<i32, i32>,
        T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T2: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>,
        T3: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::StringArray>]>>,
        T4: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Conversation>]>>,
        T5: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Node>]>>,
        T6: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Edge>]>>,
        T7: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Actor>]>>,
        T8: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>,
        T9: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::StringArray>]>>,
        T10: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Localization>]>>,
        T11: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::PropertyTemplate>]>>,
    > ::planus::WriteAsOptional<::planus::Offset<Snapshot>>
        for SnapshotBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11)>
    {
        type Prepared = ::planus::Offset<Snapshot>;

        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::core::option::Option<::planus::Offset<Snapshot>> {
            ::core::option::Option::Some(::planus::WriteAsOffset::prepare(self, builder))
        }
    }

    impl<
        T0: ::planus::WriteAsDefault<i32, i32>,
        T1: ::planus::WriteAsOptional<::planus::Offset<::core::primitive::str>>,
        T2: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>,
        T3: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::StringArray>]>>,
        T4: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Conversation>]>>,
        T5: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Node>]>>,
        T6: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Edge>]>>,
        T7: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Actor>]>>,
        T8: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<str>]>>,
        T9: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::StringArray>]>>,
        T10: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::Localization>]>>,
        T11: ::planus::WriteAsOptional<::planus::Offset<[::planus::Offset<self::PropertyTemplate>]>>,
    > ::planus::WriteAsOffset<Snapshot> for SnapshotBuilder<(T0, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11)>
    {
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> ::planus::Offset<Snapshot> {
            let (v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11) = &self.0;
            Snapshot::create(builder, v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11)
        }
    }

    /// Reference to a deserialized [Snapshot].
    #[derive(Copy, Clone)]
    pub struct SnapshotRef<'a>(#[allow(dead_code)] ::planus::table_reader::Table<'a>);

    impl<'a> SnapshotRef<'a> {
        /// Getter for the [`locale_id` field](Snapshot#structfield.locale_id).
        #[inline]
        pub fn locale_id(&self) -> ::planus::Result<i32> {
            ::core::result::Result::Ok(self.0.access(0, "Snapshot", "locale_id")?.unwrap_or(0))
        }

        /// Getter for the [`locale_name` field](Snapshot#structfield.locale_name).
        #[inline]
        pub fn locale_name(&self) -> ::planus::Result<::core::option::Option<&'a ::core::primitive::str>> {
            self.0.access(1, "Snapshot", "locale_name")
        }

        /// Getter for the [`conversation_tag_names` field](Snapshot#structfield.conversation_tag_names).
        #[inline]
        pub fn conversation_tag_names(
            &self,
        ) -> ::planus::Result<::core::option::Option<::planus::Vector<'a, ::planus::Result<&'a ::core::primitive::str>>>>
        {
            self.0.access(2, "Snapshot", "conversation_tag_names")
        }

        /// Getter for the [`conversation_tag_values` field](Snapshot#structfield.conversation_tag_values).
        #[inline]
        pub fn conversation_tag_values(
            &self,
        ) -> ::planus::Result<::core::option::Option<::planus::Vector<'a, ::planus::Result<self::StringArrayRef<'a>>>>>
        {
            self.0.access(3, "Snapshot", "conversation_tag_values")
        }

        /// Getter for the [`conversations` field](Snapshot#structfield.conversations).
        #[inline]
        pub fn conversations(
            &self,
        ) -> ::planus::Result<::core::option::Option<::planus::Vector<'a, ::planus::Result<self::ConversationRef<'a>>>>>
        {
            self.0.access(4, "Snapshot", "conversations")
        }

        /// Getter for the [`nodes` field](Snapshot#structfield.nodes).
        #[inline]
        pub fn nodes(
            &self,
        ) -> ::planus::Result<::core::option::Option<::planus::Vector<'a, ::planus::Result<self::NodeRef<'a>>>>>
        {
            self.0.access(5, "Snapshot", "nodes")
        }

        /// Getter for the [`edges` field](Snapshot#structfield.edges).
        #[inline]
        pub fn edges(
            &self,
        ) -> ::planus::Result<::core::option::Option<::planus::Vector<'a, ::planus::Result<self::EdgeRef<'a>>>>>
        {
            self.0.access(6, "Snapshot", "edges")
        }

        /// Getter for the [`actors` field](Snapshot#structfield.actors).
        #[inline]
        pub fn actors(
            &self,
        ) -> ::planus::Result<::core::option::Option<::planus::Vector<'a, ::planus::Result<self::ActorRef<'a>>>>>
        {
            self.0.access(7, "Snapshot", "actors")
        }

        /// Getter for the [`localization_tag_names` field](Snapshot#structfield.localization_tag_names).
        #[inline]
        pub fn localization_tag_names(
            &self,
        ) -> ::planus::Result<::core::option::Option<::planus::Vector<'a, ::planus::Result<&'a ::core::primitive::str>>>>
        {
            self.0.access(8, "Snapshot", "localization_tag_names")
        }

        /// Getter for the [`localization_tag_values` field](Snapshot#structfield.localization_tag_values).
        #[inline]
        pub fn localization_tag_values(
            &self,
        ) -> ::planus::Result<::core::option::Option<::planus::Vector<'a, ::planus::Result<self::StringArrayRef<'a>>>>>
        {
            self.0.access(9, "Snapshot", "localization_tag_values")
        }

        /// Getter for the [`localizations` field](Snapshot#structfield.localizations).
        #[inline]
        pub fn localizations(
            &self,
        ) -> ::planus::Result<::core::option::Option<::planus::Vector<'a, ::planus::Result<self::LocalizationRef<'a>>>>>
        {
            self.0.access(10, "Snapshot", "localizations")
        }

        /// Getter for the [`property_templates` field](Snapshot#structfield.property_templates).
        #[inline]
        pub fn property_templates(
            &self,
        ) -> ::planus::Result<
            ::core::option::Option<::planus::Vector<'a, ::planus::Result<self::PropertyTemplateRef<'a>>>>,
        > {
            self.0.access(11, "Snapshot", "property_templates")
        }
    }

    impl<'a> ::core::fmt::Debug for SnapshotRef<'a> {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            let mut f = f.debug_struct("SnapshotRef");
            f.field("locale_id", &self.locale_id());
            if let ::core::option::Option::Some(field_locale_name) = self.locale_name().transpose() {
                f.field("locale_name", &field_locale_name);
            }
            if let ::core::option::Option::Some(field_conversation_tag_names) =
                self.conversation_tag_names().transpose()
            {
                f.field("conversation_tag_names", &field_conversation_tag_names);
            }
            if let ::core::option::Option::Some(field_conversation_tag_values) =
                self.conversation_tag_values().transpose()
            {
                f.field("conversation_tag_values", &field_conversation_tag_values);
            }
            if let ::core::option::Option::Some(field_conversations) = self.conversations().transpose() {
                f.field("conversations", &field_conversations);
            }
            if let ::core::option::Option::Some(field_nodes) = self.nodes().transpose() {
                f.field("nodes", &field_nodes);
            }
            if let ::core::option::Option::Some(field_edges) = self.edges().transpose() {
                f.field("edges", &field_edges);
            }
            if let ::core::option::Option::Some(field_actors) = self.actors().transpose() {
                f.field("actors", &field_actors);
            }
            if let ::core::option::Option::Some(field_localization_tag_names) =
                self.localization_tag_names().transpose()
            {
                f.field("localization_tag_names", &field_localization_tag_names);
            }
            if let ::core::option::Option::Some(field_localization_tag_values) =
                self.localization_tag_values().transpose()
            {
                f.field("localization_tag_values", &field_localization_tag_values);
            }
            if let ::core::option::Option::Some(field_localizations) = self.localizations().transpose() {
                f.field("localizations", &field_localizations);
            }
            if let ::core::option::Option::Some(field_property_templates) = self.property_templates().transpose() {
                f.field("property_templates", &field_property_templates);
            }
            f.finish()
        }
    }

    impl<'a> ::core::convert::TryFrom<SnapshotRef<'a>> for Snapshot {
        type Error = ::planus::Error;

        #[allow(unreachable_code)]
        fn try_from(value: SnapshotRef<'a>) -> ::planus::Result<Self> {
            ::core::result::Result::Ok(Self {
                locale_id: ::core::convert::TryInto::try_into(value.locale_id()?)?,
                locale_name: value.locale_name()?.map(::core::convert::Into::into),
                conversation_tag_names: if let ::core::option::Option::Some(conversation_tag_names) =
                    value.conversation_tag_names()?
                {
                    ::core::option::Option::Some(conversation_tag_names.to_vec_result()?)
                } else {
                    ::core::option::Option::None
                },
                conversation_tag_values: if let ::core::option::Option::Some(conversation_tag_values) =
                    value.conversation_tag_values()?
                {
                    ::core::option::Option::Some(conversation_tag_values.to_vec_result()?)
                } else {
                    ::core::option::Option::None
                },
                conversations: if let ::core::option::Option::Some(conversations) = value.conversations()? {
                    ::core::option::Option::Some(conversations.to_vec_result()?)
                } else {
                    ::core::option::Option::None
                },
                nodes: if let ::core::option::Option::Some(nodes) = value.nodes()? {
                    ::core::option::Option::Some(nodes.to_vec_result()?)
                } else {
                    ::core::option::Option::None
                },
                edges: if let ::core::option::Option::Some(edges) = value.edges()? {
                    ::core::option::Option::Some(edges.to_vec_result()?)
                } else {
                    ::core::option::Option::None
                },
                actors: if let ::core::option::Option::Some(actors) = value.actors()? {
                    ::core::option::Option::Some(actors.to_vec_result()?)
                } else {
                    ::core::option::Option::None
                },
                localization_tag_names: if let ::core::option::Option::Some(localization_tag_names) =
                    value.localization_tag_names()?
                {
                    ::core::option::Option::Some(localization_tag_names.to_vec_result()?)
                } else {
                    ::core::option::Option::None
                },
                localization_tag_values: if let ::core::option::Option::Some(localization_tag_values) =
                    value.localization_tag_values()?
                {
                    ::core::option::Option::Some(localization_tag_values.to_vec_result()?)
                } else {
                    ::core::option::Option::None
                },
                localizations: if let ::core::option::Option::Some(localizations) = value.localizations()? {
                    ::core::option::Option::Some(localizations.to_vec_result()?)
                } else {
                    ::core::option::Option::None
                },
                property_templates: if let ::core::option::Option::Some(property_templates) =
                    value.property_templates()?
                {
                    ::core::option::Option::Some(property_templates.to_vec_result()?)
                } else {
                    ::core::option::Option::None
                },
            })
        }
    }

    impl<'a> ::planus::TableRead<'a> for SnapshotRef<'a> {
        #[inline]
        fn from_buffer(
            buffer: ::planus::SliceWithStartOffset<'a>,
            offset: usize,
        ) -> ::core::result::Result<Self, ::planus::errors::ErrorKind> {
            ::core::result::Result::Ok(Self(::planus::table_reader::Table::from_buffer(buffer, offset)?))
        }
    }

    impl<'a> ::planus::VectorReadInner<'a> for SnapshotRef<'a> {
        type Error = ::planus::Error;
        const STRIDE: usize = 4;

        unsafe fn from_buffer(buffer: ::planus::SliceWithStartOffset<'a>, offset: usize) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(buffer, offset)
                .map_err(|error_kind| error_kind.with_error_location("[SnapshotRef]", "get", buffer.offset_from_start))
        }
    }

    /// # Safety
    /// The planus compiler generates implementations that initialize
    /// the bytes in `write_values`.
    unsafe impl ::planus::VectorWrite<::planus::Offset<Snapshot>> for Snapshot {
        type Value = ::planus::Offset<Snapshot>;
        const STRIDE: usize = 4;
        #[inline]
        fn prepare(&self, builder: &mut ::planus::Builder) -> Self::Value {
            ::planus::WriteAs::prepare(self, builder)
        }

        #[inline]
        unsafe fn write_values(
            values: &[::planus::Offset<Snapshot>],
            bytes: *mut ::core::mem::MaybeUninit<u8>,
            buffer_position: u32,
        ) {
            let bytes = bytes as *mut [::core::mem::MaybeUninit<u8>; 4];
            for (i, v) in ::core::iter::Iterator::enumerate(values.iter()) {
                ::planus::WriteAsPrimitive::write(
                    v,
                    ::planus::Cursor::new(unsafe { &mut *bytes.add(i) }),
                    buffer_position - (Self::STRIDE * i) as u32,
                );
            }
        }
    }

    impl<'a> ::planus::ReadAsRoot<'a> for SnapshotRef<'a> {
        fn read_as_root(slice: &'a [u8]) -> ::planus::Result<Self> {
            ::planus::TableRead::from_buffer(::planus::SliceWithStartOffset { buffer: slice, offset_from_start: 0 }, 0)
                .map_err(|error_kind| error_kind.with_error_location("[SnapshotRef]", "read_as_root", 0))
        }
    }
}
