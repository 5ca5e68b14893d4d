//! The `solve` layer.
