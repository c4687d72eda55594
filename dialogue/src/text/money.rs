//! Currencies.

use icu_decimal::DecimalFormatter;
use icu_experimental::dimension::currency::{CurrencyType, formatter::CurrencyFormatter};
use icu_locale_core::Locale;

/// How many decimals a minor unit is, by ISO 4217. CLDR shows fewer for some, such as HUF, so its digits can't scale.
pub(super) fn minor_digits(code: &str) -> u8 {
    const EXCEPTIONS: [(u8, &str); 3] = [
        (0, "BIF BYR CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF"),
        (3, "BHD IQD JOD KWD LYD OMR TND"),
        (4, "CLF UYW"),
    ];
    let exception = EXCEPTIONS.iter().find(|(_, codes)| codes.split(' ').any(|it| it.eq_ignore_ascii_case(code)));
    exception.map_or(2, |(digits, _)| *digits)
}

/// `None` for a code that isn't three letters.
pub(super) fn formatter(locale: &Locale, code: &str) -> Option<CurrencyFormatter<DecimalFormatter>> {
    let currency = CurrencyType::try_from_str(code).ok()?;
    CurrencyFormatter::try_new_symbol(locale.into(), currency, Default::default()).ok()
}
