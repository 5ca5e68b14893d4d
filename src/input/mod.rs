//! The `input` layer.

pub mod schema;
