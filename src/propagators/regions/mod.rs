//! Constraints on unknown regions.
