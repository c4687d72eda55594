//! Runs the body of an exported function, and turns its failure or its panic into a status.

use crate::failure::{Failure, Result, Status};
use crate::warnings;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

pub(crate) fn call(body: impl FnOnce() -> Result<()>) -> Status {
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        warnings::start_keeping();
        body()
    }));
    let failure = match outcome {
        Ok(Ok(())) => return Status::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Failure::new(Status::Panic, format!("Greenroom has panicked: {}", cause.unwrap_or("no cause was given")))
        }
    };
    let message = CString::new(failure.message.replace('\0', "\\0")).unwrap_or_default();
    // A thread that is ending has no message any more, as when C++ destroys a global.
    let _ = LAST_ERROR.try_with(|last| last.replace(message));
    failure.status
}

/// Like [`call`], for a function that has a result. If it fails, the result is the default, which is safe to free.
pub(crate) fn produce<T: Default>(result: Option<&mut MaybeUninit<T>>, body: impl FnOnce() -> Result<T>) -> Status {
    call(|| {
        let result = result.ok_or_else(|| Failure::new(Status::Null, "the pointer for the result is null"))?;
        result.write(T::default());
        result.write(body()?);
        Ok(())
    })
}

pub(crate) fn last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_with_its_message_and_an_empty_result() {
        let mut result = MaybeUninit::new(7);
        assert_eq!(produce(Some(&mut result), || panic!("a \0 {}", 1)), Status::Panic);
        assert_eq!(LAST_ERROR.take().to_str(), Ok("Greenroom has panicked: a \\0 1"));
        // SAFETY: It was made with a value.
        assert_eq!(unsafe { result.assume_init() }, 0);
    }
}
