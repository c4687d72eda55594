//! The migration of dialogue files that saves and recordings of format 1 hold.
//!
//! Format 1 allowed a dialogue file to be in a code page, or in UTF-16 with no byte order mark. Such a file no longer
//! loads, so no later format has one.

use super::file_name::FileName;
use super::source::Attachment;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use greenroom_world::internal::text;
use serde::Deserialize;

/// A dialogue file as it was stored, which is converted to UTF-8 on loading if it needs to be.
#[derive(Deserialize)]
pub(crate) struct StoredAttachment {
    name: FileName,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

impl From<StoredAttachment> for Attachment {
    fn from(StoredAttachment { name, bytes }: StoredAttachment) -> Self {
        let ends_in = |endings: &[&str]| endings.iter().any(|ending| name.short().to_lowercase().ends_with(ending));
        if ends_in(&[".gsb"]) || text::decode(&bytes).is_ok() {
            return Self { name, bytes };
        }
        let encoding = match (Encoding::for_bom(&bytes), &bytes[..]) {
            (Some((encoding, _)), _) => encoding,
            (None, [1..=255, 0, _, 0, ..]) => UTF_16LE,
            (None, [0, 1..=255, 0, _, ..]) => UTF_16BE,
            // A sheet may still be in a code page, which is worked out from its locale when it is loaded.
            _ if ends_in(&[".csv", ".tsv"]) => return Self { name, bytes },
            _ => {
                let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
                detector.feed(&bytes, true);
                detector.guess(None, Utf8Detection::Allow)
            }
        };
        Self { bytes: encoding.decode(&bytes).0.replace('\0', "").into_bytes(), name }
    }
}
