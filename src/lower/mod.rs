//! The `lower` layer.
