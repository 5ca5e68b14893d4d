//! What is known of a value before there is an input: the kinds that it may be.

use std::rc::Rc;
use std::sync::Arc;

use super::taint::Taint;
use crate::compile::code::Function;
use crate::diagnostic::Span;
use crate::value::{Alternative, HIDDEN, Pattern, Value};

/// Beyond so many, the single numbers, texts and members of a union are no longer told apart.
pub const MOST_VARIANTS: usize = 32;
/// What a collection or a record holds is given up on beyond this size, which bounds all work on types.
const MOST_PARTS: usize = 200;

/// With no variants there is no such value, as for the items of `[]`.
#[derive(Debug, Clone, Default)]
pub struct Ty {
    pub variants: Vec<Variant>,
    /// What has had a say in which value it is or, for a collection, in which members it has.
    pub taint: Taint,
}

#[derive(Debug, Clone)]
pub struct Variant {
    pub kind: Kind,
    /// The givens through which some input surely makes it so. With none, it is only not ruled out.
    pub origin: Taint,
}

/// `None` is some value of the kind, with no telling which.
#[derive(Debug, Clone)]
pub enum Kind {
    Any,
    Blank,
    /// The `"?"` of a `clue(…)`, which loops may skip.
    Hidden,
    Bool(Option<bool>),
    Int(Option<(i64, i64)>),
    Text(Option<Arc<String>>),
    Cell,
    Edge,
    /// The enum's name, and its own.
    Member(Rc<str>, Option<Rc<str>>),
    Record(Rc<Record>),
    Collection(Rc<Collection>),
    Type(Rc<Set>),
    Look,
    Regions,
    Function(Function),
}

#[derive(Debug, Clone)]
pub struct Record {
    /// The file and the span of its pattern.
    pub pattern: (u32, Span),
    pub fields: Vec<(String, Ty)>,
}

#[derive(Debug, Clone)]
pub struct Collection {
    pub key: Ty,
    pub item: Ty,
    pub form: Form,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// A list or a view, in which an integer is a position.
    View,
    /// It has only its own keys.
    Table,
    /// A given that is `regions(…)`.
    Labels,
    /// A list that is written out, in which each position may have a kind of its own.
    Written,
    /// Such a list of single values, which has every one of its variants.
    Constants,
}

/// A type as a value.
#[derive(Debug, Clone, Default)]
pub struct Set {
    pub values: Ty,
    /// Whether it holds every value of each variant, and not only some.
    pub is_exact: bool,
}

impl Ty {
    pub fn of(kind: Kind) -> Ty {
        Ty { variants: vec![Variant { kind, origin: Taint::NONE }], taint: Taint::NONE }
    }

    pub fn any() -> Ty {
        Ty::of(Kind::Any)
    }

    pub fn int() -> Ty {
        Ty::of(Kind::Int(None))
    }

    pub fn bool() -> Ty {
        Ty::of(Kind::Bool(None))
    }

    pub fn list(item: Ty) -> Ty {
        Ty::collection(Ty::int(), item, Form::View)
    }

    pub fn collection(key: Ty, item: Ty, form: Form) -> Ty {
        let collection = Collection { key: key.bounded(), item: item.bounded(), form };
        Ty::of(Kind::Collection(Rc::new(collection)))
    }

    pub fn set(values: Ty, is_exact: bool) -> Ty {
        let is_exact = is_exact && values.size() <= MOST_PARTS;
        Ty::of(Kind::Type(Rc::new(Set { values: values.bounded(), is_exact })))
    }

    pub fn record(pattern: (u32, Span), fields: Vec<(String, Ty)>) -> Ty {
        Ty::of(Kind::Record(Rc::new(Record { pattern, fields }))).bounded()
    }

    pub fn of_value(value: &Value) -> Ty {
        Ty::of(match value {
            Value::Blank => Kind::Blank,
            Value::Bool(holds) => Kind::Bool(Some(*holds)),
            Value::Int(number) => Kind::Int(Some((*number, *number))),
            Value::Text(text) => Kind::Text(Some(text.clone())),
            Value::Cell(_) => Kind::Cell,
            Value::Member(it) => Kind::Member(it.enum_name[..].into(), Some(it.name[..].into())),
            Value::Collection(list) => return Ty::written(list.items().iter().map(Ty::of_value)),
            Value::Type(ty) if ty.alternatives.is_empty() => Kind::Look,
            Value::Type(ty) => {
                let each = ty.alternatives.iter().map(|alternative| match *alternative {
                    Alternative::Integers(min, max) => Ty::of(Kind::Int(Some((min, max)))),
                    Alternative::Bool => Ty::bool(),
                    Alternative::Text => Ty::of(Kind::Text(None)),
                    Alternative::Cell => Ty::of(Kind::Cell),
                    _ => Ty::any(),
                });
                return Ty::set(Ty::union(each), true);
            }
            _ => Function::from_value(value).map_or(Kind::Any, Kind::Function),
        })
    }

    /// A list that is written out.
    pub fn written(items: impl ExactSizeIterator<Item = Ty>) -> Ty {
        let mut are_constants = items.len() <= MOST_VARIANTS;
        let item = Ty::union(items.inspect(|item| are_constants &= item.constant().is_some()));
        Ty::collection(Ty::int(), item, if are_constants { Form::Constants } else { Form::Written })
    }

    pub fn union(all: impl IntoIterator<Item = Ty>) -> Ty {
        all.into_iter().fold(Ty::default(), Ty::or)
    }

    pub fn or(mut self, other: Ty) -> Ty {
        self.taint |= other.taint;
        other.variants.into_iter().for_each(|variant| self.add(variant));
        if self.variants.len() > MOST_VARIANTS {
            for Variant { kind, origin } in std::mem::take(&mut self.variants) {
                self.add(Variant { kind: kind.widened(), origin });
            }
        }
        match self.variants.len() > MOST_VARIANTS {
            true => Ty::any().tainted(Taint::ALL),
            false => self,
        }
    }

    fn add(&mut self, new: Variant) {
        for own in &mut self.variants {
            if let Some(kind) = own.kind.merged(&new.kind) {
                *own = Variant { kind, origin: own.origin | new.origin };
                return;
            }
        }
        self.variants.push(new);
    }

    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.variants.iter().map(|variant| &variant.kind)
    }

    pub fn only(&self) -> Option<&Kind> {
        if let [only] = &self.variants[..] { Some(&only.kind) } else { None }
    }

    /// Its kind, if that is a single value.
    pub fn constant(&self) -> Option<&Kind> {
        self.only().filter(|kind| kind.is_constant())
    }

    pub fn number(&self) -> Option<i64> {
        if let Kind::Int(Some((number, _))) = self.constant()? { Some(*number) } else { None }
    }

    pub fn is_never(&self) -> bool {
        self.variants.is_empty()
    }

    /// Anything may be what the test asks for.
    pub fn may_be(&self, test: impl Fn(&Kind) -> bool) -> bool {
        self.kinds().any(|kind| matches!(kind, Kind::Any) || test(kind))
    }

    /// There is such a value, and it passes the test.
    pub fn must_be(&self, test: impl Fn(&Kind) -> bool) -> bool {
        !self.is_never() && self.kinds().all(test)
    }

    pub fn without(mut self, test: impl Fn(&Kind) -> bool) -> Ty {
        self.variants.retain(|variant| !test(&variant.kind));
        self
    }

    /// The values that it has when it serves as a type.
    pub fn as_set(&self) -> Set {
        let set = |kind: &Kind| match kind {
            Kind::Type(set) => Set::clone(set),
            Kind::Collection(list) => {
                Set { values: list.item.clone(), is_exact: list.form == Form::Constants }
            }
            Kind::Look => Set { values: Ty::default(), is_exact: true },
            _ => Set { values: Ty::of(kind.clone()), is_exact: kind.is_constant() },
        };
        let values = Ty::union(self.kinds().map(|kind| set(kind).values));
        let is_exact = self.only().is_some_and(|kind| set(kind).is_exact);
        Set { values: values.doubting(Taint::ALL).tainted(self.taint), is_exact }
    }

    /// Visits itself and every type within it.
    pub fn visit(&self, visit: &mut dyn FnMut(&Ty)) {
        visit(self);
        for kind in self.kinds() {
            match kind {
                Kind::Collection(it) => [&it.key, &it.item].iter().for_each(|it| it.visit(visit)),
                Kind::Record(it) => it.fields.iter().for_each(|field| field.1.visit(visit)),
                Kind::Type(set) => set.values.visit(visit),
                _ => {}
            }
        }
    }

    /// Changes itself, and its items and fields at any depth.
    pub fn change(&mut self, change: &impl Fn(&mut Ty)) {
        change(self);
        for variant in &mut self.variants {
            match &mut variant.kind {
                Kind::Collection(it) => Rc::make_mut(it).item.change(change),
                Kind::Record(it) => {
                    Rc::make_mut(it).fields.iter_mut().for_each(|field| field.1.change(change))
                }
                _ => {}
            }
        }
    }

    fn size(&self) -> usize {
        let mut size = 0;
        self.visit(&mut |ty| size += 1 + ty.variants.len());
        size
    }

    fn bounded(self) -> Ty {
        if self.size() <= MOST_PARTS { self } else { Ty::any().tainted(Taint::ALL) }
    }
}

impl Kind {
    pub fn is_blank(&self) -> bool {
        matches!(self, Kind::Blank)
    }

    pub fn is_int(&self) -> bool {
        matches!(self, Kind::Int(_))
    }

    pub fn is_bool(&self) -> bool {
        matches!(self, Kind::Bool(_))
    }

    pub fn is_cell(&self) -> bool {
        matches!(self, Kind::Cell)
    }

    pub fn is_constant(&self) -> bool {
        match self {
            Kind::Int(Some((min, max))) => min == max,
            Kind::Blank | Kind::Hidden | Kind::Bool(Some(_)) | Kind::Text(Some(_)) => true,
            _ => matches!(self, Kind::Member(_, Some(_))),
        }
    }

    /// `Some` if it is text, with the text if that is known.
    pub fn text(&self) -> Option<Option<&str>> {
        match self {
            Kind::Hidden => Some(Some(HIDDEN)),
            Kind::Text(text) => Some(text.as_ref().map(|text| text.as_str())),
            _ => None,
        }
    }

    /// The collection that it serves as, if it can.
    pub fn members(&self) -> Option<Collection> {
        let list = |item| Collection { key: Ty::int(), item, form: Form::View };
        Some(match self {
            Kind::Any => Collection { key: Ty::any(), ..list(Ty::any()) },
            Kind::Collection(collection) => Collection::clone(collection),
            Kind::Type(set) => list(set.values.clone()),
            Kind::Edge => list(Ty::of(Kind::Cell)),
            Kind::Regions => list(Ty::list(Ty::any())),
            Kind::Record(mark) => mark.field(Pattern::CELLS)?.only()?.members()?,
            _ => return None,
        })
    }

    /// Whether a value could be of both.
    pub fn overlaps(&self, other: &Kind) -> bool {
        fn may_agree<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
            a.is_none() || b.is_none() || a == b
        }
        match (self, other) {
            (Kind::Any, _) | (_, Kind::Any) => true,
            _ if let (Some(a), Some(b)) = (self.text(), other.text()) => may_agree(a, b),
            (Kind::Bool(a), Kind::Bool(b)) => may_agree(*a, *b),
            (Kind::Int(Some(a)), Kind::Int(Some(b))) => a.0 <= b.1 && b.0 <= a.1,
            (Kind::Member(of, a), Kind::Member(of_other, b)) => {
                of == of_other && may_agree(a.as_ref(), b.as_ref())
            }
            (Kind::Record(a), Kind::Record(b)) => a.names().eq(b.names()),
            (Kind::Collection(_), Kind::Type(_)) | (Kind::Type(_), Kind::Collection(_)) => true,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }

    /// Whether an exact set with this variant holds every value of the other.
    pub fn covers(&self, other: &Kind) -> bool {
        match (self, other) {
            _ if let (Some(a), Some(b)) = (self.text(), other.text()) => a.is_none() || a == b,
            (Kind::Bool(a), Kind::Bool(b)) => a.is_none() || a == b,
            (Kind::Int(Some(own)), Kind::Int(other)) => {
                let (min, max) = other.unwrap_or((i64::MIN, i64::MAX));
                own.0 <= min && max <= own.1
            }
            (Kind::Member(of, a), Kind::Member(of_other, b)) => of == of_other && a == b,
            (Kind::Record(a), Kind::Record(b)) => a.pattern == b.pattern,
            _ => matches!((self, other), (Kind::Blank, Kind::Blank) | (Kind::Cell, Kind::Cell)),
        }
    }

    /// One variant for both, where a union does not keep them apart.
    fn merged(&self, other: &Kind) -> Option<Kind> {
        let is_same = match (self, other) {
            (Kind::Collection(a), Kind::Collection(b)) => {
                let is_written = |form| matches!(form, Form::Written | Form::Constants);
                let form = match (a.form, b.form) {
                    (a, b) if is_written(a) || is_written(b) => Form::Written,
                    (a, b) if a == b => a,
                    // Either may be looped over as its labels or as its regions.
                    (Form::Labels, _) | (_, Form::Labels) => return None,
                    _ => Form::View,
                };
                let (key, item) =
                    (a.key.clone().or(b.key.clone()), a.item.clone().or(b.item.clone()));
                return Ty::collection(key, item, form).only().cloned();
            }
            (Kind::Type(a), Kind::Type(b)) => {
                return Ty::set(a.values.clone().or(b.values.clone()), false).only().cloned();
            }
            (Kind::Record(a), Kind::Record(b))
                if a.pattern == b.pattern && a.names().eq(b.names()) =>
            {
                let pairs = a.fields.iter().zip(&b.fields);
                let fields = pairs.map(|(a, b)| (a.0.clone(), a.1.clone().or(b.1.clone())));
                return Ty::record(a.pattern, fields.collect()).only().cloned();
            }
            (Kind::Record(_), _) => false,
            (Kind::Bool(a), Kind::Bool(b)) => return Some(Kind::Bool(a.filter(|_| a == b))),
            (Kind::Int(a), Kind::Int(b)) => a == b,
            (Kind::Text(a), Kind::Text(b)) => a == b,
            (Kind::Member(of, a), Kind::Member(of_other, b)) => of == of_other && a == b,
            (Kind::Function(a), Kind::Function(b)) => a == b,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        };
        is_same.then(|| self.clone())
    }

    fn widened(self) -> Kind {
        match self {
            Kind::Int(_) => Kind::Int(None),
            Kind::Text(_) => Kind::Text(None),
            Kind::Member(of, _) => Kind::Member(of, None),
            _ => self,
        }
    }
}

impl Record {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|field| field.0.as_str())
    }

    pub fn field(&self, name: &str) -> Option<&Ty> {
        self.fields.iter().find(|field| field.0 == name).map(|field| &field.1)
    }
}

impl Collection {
    pub fn is_written(&self) -> bool {
        matches!(self.form, Form::Written | Form::Constants)
    }

    /// The type of an item that is picked out. Which of a written list's that is, is not followed.
    pub fn picked(&self) -> Ty {
        self.item.clone().doubting(if self.is_written() { Taint::ALL } else { Taint::NONE })
    }

    /// Whether its keys are cells, or it is a list of cells, as far as can be told.
    pub fn may_be_grid(&self) -> bool {
        let item = self.item.clone().without(Kind::is_blank);
        self.key.may_be(Kind::is_cell) || item.is_never() || item.may_be(Kind::is_cell)
    }
}
