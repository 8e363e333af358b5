//! The first stage: where bytes come from, what format they are in, and how they become text.

mod format;
mod source;
mod text;

pub use format::Format;
pub use source::Source;
pub(crate) use source::{Input, Opened};
pub use text::Encoding;
pub(crate) use text::TextReader;
