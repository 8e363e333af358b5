//! Turning bytes into text, a stretch at a time.

use std::io::Read;
use std::str::FromStr;

use compact_enc_det::{DetectHints, detect_encoding};

use super::Input;
use crate::{BadOption, Notice, Problem};

const STRETCH_BYTES: usize = 64 << 10;

/// A text encoding, parsed from a name such as `utf-8`, `gbk`, `big5` or `windows-1252`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    pub(crate) const UTF_8: Self = Self(encoding_rs::UTF_8);
}

impl FromStr for Encoding {
    type Err = BadOption;

    fn from_str(name: &str) -> Result<Self, BadOption> {
        let name = name.to_ascii_lowercase();
        // Python's and Windows' names for what the web calls otherwise.
        let label = match name.as_str() {
            "utf-8-sig" => "utf-8",
            "latin-1" => "latin1",
            "cp932" => "shift_jis",
            "cp936" => "gbk",
            "cp949" => "euc-kr",
            "cp950" | "big5-cp950" => "big5",
            other => other,
        };
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        encoding.map(Self).ok_or(BadOption("expected an encoding such as utf-8, gbk, big5, utf-16 or windows-1252"))
    }
}

/// Decodes an input into a buffer from whose front the caller takes text.
pub(crate) struct TextReader {
    pub input: Input,
    /// None while all bytes have been ASCII, which reads alike in any encoding and so tells nothing.
    decoder: Option<encoding_rs::Decoder>,
    is_told: bool,
    has_bad_bytes: bool,
    stretch: Vec<u8>,
    pub text: String,
    pub is_done: bool,
}

impl TextReader {
    pub fn new(input: &Input, encoding: Option<Encoding>) -> Self {
        Self {
            input: input.clone(),
            decoder: encoding.map(|encoding| encoding.0.new_decoder()),
            is_told: encoding.is_some(),
            has_bad_bytes: false,
            stretch: vec![0; STRETCH_BYTES.min(input.size as usize + 1)],
            text: String::new(),
            is_done: false,
        }
    }

    /// Reads on until the buffer holds `bytes`, or the input ends.
    pub fn fill(&mut self, bytes: usize) -> Result<(), Problem> {
        self.text.reserve((bytes + 3 * STRETCH_BYTES).min(self.input.size as usize).saturating_sub(self.text.len()));
        while self.text.len() < bytes && !self.is_done {
            let count = self.input.read(&mut self.stretch)?;
            let stretch = &self.stretch[..count];
            self.is_done = count == 0;
            let is_plain = || stretch.is_ascii() && memchr::memchr(0, stretch).is_none();
            let decoder = match &mut self.decoder {
                Some(decoder) => decoder,
                None if is_plain() => {
                    self.text.push_str(str::from_utf8(stretch).unwrap_or_default());
                    continue;
                }
                None => {
                    // The first telling byte may be the last of this stretch.
                    let mut sample = stretch.to_vec();
                    self.input.clone().take(STRETCH_BYTES as u64).read_to_end(&mut sample)?;
                    self.decoder.insert(detect(&sample)?.0.new_decoder())
                }
            };
            self.text.reserve(decoder.max_utf8_buffer_length(count).unwrap_or_default());
            self.has_bad_bytes |= decoder.decode_to_string(stretch, &mut self.text, self.is_done).2;
        }
        Ok(())
    }

    /// Takes the first `bytes` of the buffer.
    pub fn take(&mut self, bytes: usize) -> String {
        let rest = self.text.split_off(bytes);
        std::mem::replace(&mut self.text, rest)
    }

    /// The encoding of what has been read.
    pub fn encoding(&self) -> &'static str {
        self.decoder.as_ref().map_or(encoding_rs::UTF_8, |decoder| decoder.encoding()).name()
    }

    pub fn notice(&self) -> Option<Notice> {
        let name = self.encoding().to_owned();
        if self.has_bad_bytes {
            return Some(Notice::BadBytes { encoding: name });
        }
        (!self.is_told && !name.starts_with("UTF")).then_some(Notice::Encoding { name })
    }
}

fn detect(bytes: &[u8]) -> Result<Encoding, Problem> {
    let detection = detect_encoding(bytes, DetectHints::default());
    if detection.encoding == compact_enc_det::Encoding::BINARYENC {
        return Err(Problem::NotATable(super::format::BINARY));
    }
    detection.mime_name.parse().map_err(|_| Problem::UnknownEncoding(detection.mime_name))
}
