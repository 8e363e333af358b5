//! The CJK font that xigua draws with.
