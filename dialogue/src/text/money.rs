//! The minor units and the formats of currencies.

use icu_decimal::DecimalFormatter;
use icu_experimental::dimension::currency::{CurrencyType, formatter::CurrencyFormatter};
use icu_locale::Locale;

/// Returns how many decimals a currency's minor unit is, by ISO 4217. CLDR's digits can't serve for scaling an amount,
/// because CLDR shows fewer for some currencies, such as HUF.
pub(super) fn minor_digits(code: &str) -> u8 {
    const EXCEPTIONS: [(u8, &str); 3] = [
        (0, "BIF BYR CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF"),
        (3, "BHD IQD JOD KWD LYD OMR TND"),
        (4, "CLF UYW"),
    ];
    let exception =
        EXCEPTIONS.iter().find(|(_, codes)| codes.split(' ').any(|listed| listed.eq_ignore_ascii_case(code)));
    exception.map_or(2, |(digits, _)| *digits)
}

/// Returns `None` for a currency code that isn't three letters.
pub(super) fn formatter(locale: &Locale, code: &str) -> Option<CurrencyFormatter<DecimalFormatter>> {
    let currency = CurrencyType::try_from_str(code).ok()?;
    CurrencyFormatter::try_new_symbol(locale.into(), currency, Default::default()).ok()
}
