//! UTF-8, or UTF-16 with a byte order mark. A byte that cannot be decoded becomes U+FFFD.
//!
//! A crate for every encoding would bring tables of over 100 kB, which a browser would have to download.

use std::borrow::Cow;

const MARKS: [(&[u8], Encoding); 3] = [
    (b"\xef\xbb\xbf", Encoding::Utf8),
    (b"\xff\xfe", Encoding::Utf16(u16::from_le_bytes)),
    (b"\xfe\xff", Encoding::Utf16(u16::from_be_bytes)),
];

pub fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    let (encoding, start) = Encoding::of(bytes);
    encoding.decode(&bytes[start..])
}

/// For bytes that come in parts, which may end within a character.
#[derive(Default)]
pub struct Decoder {
    encoding: Option<Encoding>,
    held: Vec<u8>,
}

impl Decoder {
    /// Adds the characters that are now whole to `text`. An empty part is the end.
    pub fn push(&mut self, part: &[u8], text: &mut String) {
        self.held.extend(part);
        let may_be_mark = MARKS.iter().any(|(mark, _)| mark.starts_with(&self.held));
        let (encoding, start) = match self.encoding {
            Some(encoding) => (encoding, 0),
            None if may_be_mark && !part.is_empty() => return,
            None => Encoding::of(&self.held),
        };
        let unfinished = if part.is_empty() { 0 } else { encoding.unfinished(&self.held[start..]) };
        let end = self.held.len() - unfinished;
        text.push_str(&encoding.decode(&self.held[start..end]));
        self.held.drain(..end);
        self.encoding = Some(encoding);
    }
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

impl Encoding {
    /// With the length of its mark.
    fn of(bytes: &[u8]) -> (Encoding, usize) {
        let marked = MARKS.iter().find(|(mark, _)| bytes.starts_with(mark));
        marked.map_or((Encoding::Utf8, 0), |&(mark, encoding)| (encoding, mark.len()))
    }

    fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        let Encoding::Utf16(unit) = self else { return String::from_utf8_lossy(bytes) };
        let (pairs, odd) = bytes.as_chunks();
        let units = pairs.iter().copied().map(unit).chain(odd.iter().map(|_| 0xfffd));
        String::from_utf16_lossy(&Vec::from_iter(units)).into()
    }

    /// How many of the last bytes may be the start of a character.
    fn unfinished(self, bytes: &[u8]) -> usize {
        let Encoding::Utf16(unit) = self else {
            let end = &bytes[bytes.len().saturating_sub(char::MAX.len_utf8())..];
            return end.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
        };
        let (pairs, odd) = bytes.as_chunks();
        let is_half = pairs.last().is_some_and(|&pair| (0xd800..0xdc00).contains(&unit(pair)));
        odd.len() + if is_half { 2 } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_the_same_however_its_bytes_are_parted() {
        let text = "a é\n€ 😀😀";
        let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        let cases: [(Vec<u8>, &str); 9] = [
            (text.into(), text),
            (format!("\u{feff}{text}").into(), text),
            (units().flat_map(u16::to_le_bytes).collect(), text),
            (units().flat_map(u16::to_be_bytes).collect(), text),
            (b"\xe9 \xf0\x9f\x98\x80\x80 \xe2\x82".into(), "\u{fffd} 😀\u{fffd} \u{fffd}"),
            (b"\xff\xfe\x3d\xd8a\0b".into(), "\u{fffd}a\u{fffd}"),
            (b"\xef\xbb".into(), "\u{fffd}"),
            (b"\xff\xfe".into(), ""),
            (Vec::new(), ""),
        ];
        for (bytes, wanted) in cases {
            assert_eq!(text_of(&bytes), wanted);
            for size in 1..=5 {
                let (mut decoder, mut found) = (Decoder::default(), String::new());
                bytes.chunks(size).chain([&[][..]]).for_each(|part| decoder.push(part, &mut found));
                assert_eq!(found, wanted, "in parts of {size}");
            }
        }
    }
}
