//! Reads the strings and the arrays that C points to.

use crate::failure::{Failure, Result, Status};
use std::ffi::{CStr, c_char};

/// UTF-8 text that ends in a zero.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Text(*const c_char);

impl Text {
    pub(crate) fn read(&self, argument: &str) -> Result<&str> {
        self.read_optional(argument)?.ok_or_else(|| Failure::null(argument))
    }

    pub(crate) fn read_optional(&self, argument: &str) -> Result<Option<&str>> {
        if self.0.is_null() {
            return Ok(None);
        }
        // SAFETY: Only C makes a `Text`, and the header says that it must end in a zero and last for the call.
        let text = unsafe { CStr::from_ptr(self.0) }.to_str().map_err(|error| {
            Failure::new(Status::BadUtf8, format!("`{argument}` isn't UTF-8, from byte {} on", error.valid_up_to()))
        })?;
        Ok(Some(text))
    }
}

/// An array from C. An empty one may be null.
///
/// # Safety
/// Unless it is null, `items` must point to `count` items that last as long as the slice is used.
pub(crate) unsafe fn slice<'a, T>(argument: &str, items: *const T, count: usize) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    if items.is_null() {
        return Err(Failure::null(argument));
    }
    if !items.is_aligned() {
        return Err(Failure::new(Status::Invalid, format!("`{argument}` isn't aligned")));
    }
    if std::alloc::Layout::array::<T>(count).is_err() {
        return Err(Failure::new(Status::Invalid, format!("`{argument}` can't have {count} items")));
    }
    // SAFETY: The caller vouches for the memory, and the rest has been checked.
    Ok(unsafe { std::slice::from_raw_parts(items, count) })
}
