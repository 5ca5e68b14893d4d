//! Random choices by weight, and by nearness on the board.

use crate::board::Point;
use crate::engine::Random;

/// How many of the nearest places a change may fall on. Each is as likely.
const SPREADS: [usize; 5] = [1, 1, 5, 13, 25];

/// A position, with a chance in proportion to its weight. There must be one.
pub fn weighted(weights: &[usize], random: &mut Random) -> usize {
    let mut left = random.below(weights.iter().sum());
    let falls = |&weight: &usize| left.checked_sub(weight).map(|rest| left = rest).is_none();
    weights.iter().position(falls).unwrap_or(0)
}

pub fn any<'a, T>(items: &'a [T], random: &mut Random) -> Option<&'a T> {
    items.get(random.below(items.len()))
}

pub fn one_in(count: usize, random: &mut Random) -> bool {
    random.below(count) == 0
}

/// The square of the distance. What has no place is near everything.
pub fn distance(a: Option<Point>, b: Option<Point>) -> u64 {
    let square = |n: i32| u64::from(n.unsigned_abs()).pow(2);
    a.zip(b).map_or(0, |(a, b)| square(a.x - b.x) + square(a.y - b.y) + square(a.z - b.z))
}

/// The positions of some points, from the nearest to a centre, with ties broken at random.
pub fn by_nearness(
    points: impl Iterator<Item = Option<Point>>,
    centre: Option<Point>,
    random: &mut Random,
) -> Vec<usize> {
    let mut order = Vec::from_iter(points.map(|point| distance(point, centre)).enumerate());
    random.shuffle(&mut order);
    order.sort_by_key(|each| each.1);
    order.into_iter().map(|each| each.0).collect()
}

/// One of the first few of a list, which must not be empty.
pub fn early(order: &[usize], random: &mut Random) -> usize {
    let spread = SPREADS[random.below(SPREADS.len())];
    order[random.below(spread.min(order.len()))]
}
