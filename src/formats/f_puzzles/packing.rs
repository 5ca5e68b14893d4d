//! lz-string's base64 form. The crate that unpacks it sets no limit, and its output can grow with
//! the square of its input, so a payload is first measured without being unpacked.

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// The most characters that a payload may unpack to.
pub const MOST_UNPACKED: usize = 2 << 20;

#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    /// The byte at this position is not of the alphabet.
    Stray(usize),
    CutShort,
    /// It has a code that stands for nothing, or goes on after its end.
    Damaged,
    TooLarge,
}

pub fn pack(text: &str) -> String {
    let mut payload = lz_str::compress_to_base64(text).trim_end_matches('=').to_owned();
    payload.extend(std::iter::repeat_n('=', payload.len().wrapping_neg() % 4));
    payload
}

/// The payload has no padding.
pub fn unpack(payload: &str) -> Result<String, Fault> {
    let digit = |(at, sign)| ALPHABET.find(sign).map(|it| it as u8).ok_or(Fault::Stray(at));
    let digits = payload.char_indices().map(digit).collect::<Result<Vec<u8>, _>>()?;
    measure(&digits)?;
    // The crate reads one character ahead.
    let units = lz_str::decompress_from_base64(&format!("{payload}A")).ok_or(Fault::Damaged)?;
    Ok(String::from_utf16_lossy(&units))
}

/// Follows the codes as unpacking would, but keeps only the length of each entry of the table.
fn measure(digits: &[u8]) -> Result<(), Fault> {
    let mut bits = digits.iter().flat_map(|digit| (0..6).rev().map(move |bit| digit >> bit & 1));
    let mut number = |width: u32| {
        (0..width)
            .try_fold(0, |low, at| Ok(low | usize::from(bits.next().ok_or(Fault::CutShort)?) << at))
    };
    let (mut lengths, mut previous, mut total) = (vec![0; 3], None, 0);
    loop {
        let length = match number(lengths.len().ilog2() + 1)? {
            2 => break,
            code @ (0 | 1) => {
                number(8 << code)?;
                lengths.push(1);
                1
            }
            code if code == lengths.len() => previous.ok_or(Fault::Damaged)? + 1,
            code => *lengths.get(code).ok_or(Fault::Damaged)?,
        };
        lengths.extend(previous.replace(length).map(|previous: usize| previous + 1));
        total += length;
        if total > MOST_UNPACKED {
            return Err(Fault::TooLarge);
        }
    }
    if bits.any(|bit| bit == 1) { Err(Fault::Damaged) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_have_their_published_payloads() {
        let pairs = [
            (r#"{"x":3}"#, "N4IgHiBcDMC+Q==="),
            ("aaaaaaa", "IY3I"),
            (r#"{"t":"π"}"#, "N4IgLiBcKAPAIL5A"),
        ];
        for (text, payload) in pairs {
            assert_eq!(pack(text), payload);
            assert_eq!(unpack(payload.trim_end_matches('=')).as_deref(), Ok(text));
        }
    }

    #[test]
    fn a_short_payload_cannot_unpack_past_the_limit() {
        let payload = pack(&"a".repeat(MOST_UNPACKED + 1));
        assert!(payload.len() < 5000);
        assert_eq!(unpack(payload.trim_end_matches('=')), Err(Fault::TooLarge));
    }

    #[test]
    fn every_cut_is_noticed() {
        let payload = pack(r#"{"size":4,"title":"A title, and a title again"}"#);
        let whole = payload.trim_end_matches(['=', 'A']);
        assert!((0..whole.len()).all(|length| unpack(&whole[..length]).is_err()));
    }
}
