//! Translations as CSV files: written out for a spreadsheet, and read back however the spreadsheet saved them.

mod code_page;
mod corruption;
mod export;
mod import;
mod table;

pub(crate) use export::export;
pub(crate) use import::{Translations, import};
