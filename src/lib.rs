//! A declarative puzzle solver.
#![allow(dead_code, unused_imports)]

mod compile;
mod diagnostic;
mod engine;
mod input;
mod lower;
mod model;
mod propagators;
mod render;
mod solve;
mod syntax;
