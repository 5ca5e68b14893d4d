//! Rules text to a tree, by way of `grammar/puz.pest`.

pub mod tree;
