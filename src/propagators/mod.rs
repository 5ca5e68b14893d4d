//! The `propagators` layer.
