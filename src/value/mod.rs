//! The values and types of the language. One that is not known holds handles to a model's nodes.

mod aspect;
mod collection;
mod domain;
mod form;
mod givens;
mod handle;
pub mod incidence;
mod keys;
mod kinds;
pub mod limits;
pub mod marks;
mod piece;
mod place;
mod print;
mod regions;
mod subgraph;
mod thing;
mod types;

pub use aspect::{Applied, Aspect, HIDDEN, Look, Spelling};
pub use collection::{Collection, Purpose};
pub use domain::Domain;
pub use form::Form;
pub use givens::{Clue, Given};
pub use handle::{Condition, NodeId, Shared, Term};
pub use keys::Keys;
pub use kinds::{Choice, Member, Number, Record, Value};
pub use piece::Piece;
pub use print::grid_text;
pub use regions::{Regions, Tile, Tiling};
pub use subgraph::Subgraph;
pub use thing::{Frame, Sheet, Thing, ThingKind, UnknownKind};
pub use types::{Alternative, Pattern, PatternPart, Type};
