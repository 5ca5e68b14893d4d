//! The `diagnostic` layer.
