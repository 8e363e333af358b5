//! Messages as data, and the one catalogue that words them.
//!
//! A [`Message`] is the id of an entry in `catalogue/` ([Fluent](https://projectfluent.org) files) and its arguments.
//! An entry names a setting by its field in the library, and the front end says how its users spell that.
//!
//! ```
//! use xigua_messages::{Catalogue, message};
//!
//! let message = message!("needs-numbers");
//! assert!(message.to_string().starts_with("`criterion = variance` needs"));
//! let python = Catalogue::new(|name, value| format!("{name}={:?}", value.unwrap_or_default()));
//! assert!(python.word(&message).starts_with("criterion=\"variance\" needs"));
//! ```

mod catalogue;
mod message;

pub use catalogue::{Catalogue, grouped};
pub use message::{Argument, Message, Worded};
