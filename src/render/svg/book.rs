//! The pages of a book: the rules above numbered puzzles, and the answers at the back.
//!
//! A page is an SVG document whose unit is a point.

use quick_xml::events::{BytesStart, Event};

use super::geometry::Place;
use super::{BLACK, Canvas, FROM_THE_LEFT, GREY, PADDING, drawing};
use crate::render::Scene;
use crate::render::scene::wrapped;

const MARGIN: f64 = 46.0;
const GUTTER: f64 = 22.0;
const TITLE_SIZE: f64 = 21.0;
const RULES_SIZE: f64 = 10.0;
const RULES_LEADING: f64 = 14.0;
/// The mean width of a letter of prose, with some to spare, for each unit of font size.
const PROSE_WIDTH: f64 = 0.54;
/// Longer rules have pages of their own.
const MOST_LINES_ABOVE: usize = 10;
const LABEL_SIZE: f64 = 10.5;
const LABEL_HEIGHT: f64 = 17.0;

/// How a part of the book fills its pages. A cell is 40 units wide before it is scaled.
struct Density {
    most: usize,
    scales: [f64; 2],
}

/// Cells of 7 to 13 mm, to write in.
const PUZZLES: Density = Density { most: 6, scales: [0.5, 0.92] };
/// Cells of 3.5 to 6 mm, to look at.
const ANSWERS: Density = Density { most: 20, scales: [0.25, 0.42] };

pub struct Book<'a> {
    pub title: &'a str,
    pub rules: &'a str,
    /// The width and the height.
    pub paper: Place,
    pub per_page: Option<usize>,
    /// Each with its grade.
    pub puzzles: Vec<(&'a [Scene], String)>,
    pub answers: Vec<&'a [Scene]>,
}

/// A picture, and what stands above it on the left and on the right.
struct Figure<'a> {
    canvas: Canvas,
    /// Without its padding.
    size: Place,
    number: usize,
    grade: &'a str,
}

struct Pages<'a> {
    book: &'a Book<'a>,
    done: Vec<String>,
}

impl Book<'_> {
    pub fn pages(&self) -> Vec<String> {
        let mut pages = Pages { book: self, done: Vec::new() };
        let columns = ((self.paper.0 - 2.0 * MARGIN) / (PROSE_WIDTH * RULES_SIZE)) as usize;
        let rules = wrapped(self.rules, columns, true);
        let mut rules: Vec<&str> =
            rules.iter().map(|it| &**it).filter(|it| !it.is_empty()).collect();
        if rules.len() > MOST_LINES_ABOVE {
            let room = (self.paper.1 - 4.0 * MARGIN) / RULES_LEADING;
            for lines in std::mem::take(&mut rules).chunks(room as usize) {
                pages.finish(pages.start(self.title, lines).0);
            }
        }
        let puzzles = self.puzzles.iter().map(|(scenes, grade)| (*scenes, grade.as_str()));
        pages.fill(self.title, &rules, figures(puzzles), &PUZZLES, self.per_page);
        let answers = self.answers.iter().map(|&scenes| (scenes, ""));
        pages.fill("Answers", &[], figures(answers), &ANSWERS, None);
        pages.done
    }
}

fn figures<'a>(pictures: impl Iterator<Item = (&'a [Scene], &'a str)>) -> Vec<Figure<'a>> {
    let figure = |(number, (scenes, grade))| {
        let (canvas, (width, height)) = drawing(scenes, &[]);
        let size = ((width - 2.0 * PADDING).max(1.0), (height - 2.0 * PADDING).max(1.0));
        Figure { canvas, size, number, grade }
    };
    (1..).zip(pictures).map(figure).collect()
}

/// The figures of one page stand in rows and columns, all at one scale.
#[derive(Clone, Copy)]
struct Grid {
    columns: usize,
    rows: usize,
    scale: f64,
}

impl Grid {
    /// The one in which so many places leave the first figures largest.
    fn best(figures: &[Figure], places: usize, room: Place) -> Grid {
        let grid = |columns: usize| {
            let empty = Grid { columns, rows: places.div_ceil(columns), scale: 0.0 };
            let (width, height) = empty.place(room);
            let fit = |it: &Figure| (width / it.size.0).min((height - LABEL_HEIGHT) / it.size.1);
            Grid { scale: figures.iter().take(places).map(fit).fold(f64::MAX, f64::min), ..empty }
        };
        (1..=places).map(grid).max_by(|a, b| a.scale.total_cmp(&b.scale)).expect("there is a place")
    }

    /// The fullest whose figures are not too small, or else that of one figure.
    fn densest(figures: &[Figure], density: &Density, room: Place) -> Grid {
        let mut grids =
            (1..=density.most).rev().map(|places| (places, Grid::best(figures, places, room)));
        let fits = |(places, grid): &(usize, Grid)| {
            *places == 1 || (grid.scale >= density.scales[0] && grid.columns * grid.rows == *places)
        };
        grids.find(fits).expect("one always fits").1
    }

    /// The room for one figure and its label.
    fn place(self, (width, height): Place) -> Place {
        let share = |length: f64, count: usize| (length + GUTTER) / count as f64 - GUTTER;
        (share(width, self.columns), share(height, self.rows))
    }
}

impl Pages<'_> {
    fn fill(
        &mut self,
        heading: &str,
        lines: &[&str],
        mut figures: Vec<Figure>,
        density: &Density,
        per_page: Option<usize>,
    ) {
        let (width, height) = self.book.paper;
        while !figures.is_empty() {
            let (mut page, top) = self.start(heading, lines);
            let room = (width - 2.0 * MARGIN, height - MARGIN - GUTTER / 2.0 - top);
            let (grid, largest) = match per_page {
                Some(places) => (Grid::best(&figures, places, room), f64::MAX),
                None => (Grid::densest(&figures, density, room), density.scales[1]),
            };
            let (place, scale) = (grid.place(room), grid.scale.min(largest));
            let count = per_page.unwrap_or(grid.columns * grid.rows).min(figures.len());
            for (position, figure) in figures.drain(..count).enumerate() {
                let (row, column) =
                    ((position / grid.columns) as f64, (position % grid.columns) as f64);
                let left =
                    MARGIN + column * (place.0 + GUTTER) + (place.0 - scale * figure.size.0) / 2.0;
                put(&mut page, figure, (left, top + row * (place.1 + GUTTER)), scale);
            }
            self.finish(page);
        }
    }

    /// A page with its heading and some lines, and where the rest of it starts.
    fn start(&self, heading: &str, lines: &[&str]) -> (Canvas, f64) {
        let (mut page, width) = (Canvas::new(), self.book.paper.0 - 2.0 * MARGIN);
        let size = TITLE_SIZE.min(width / super::text_width(heading, 1.0));
        page.anchored_text(
            (MARGIN, MARGIN + TITLE_SIZE / 2.0),
            heading,
            size,
            BLACK,
            FROM_THE_LEFT,
        );
        let mut top = MARGIN + TITLE_SIZE + 6.0;
        page.stroke(&format!("M{MARGIN} {top}h{width}"), BLACK, 0.6, &[]);
        for line in lines {
            top += RULES_LEADING;
            page.anchored_text((MARGIN, top), line, RULES_SIZE, BLACK, FROM_THE_LEFT);
        }
        (page, top + GUTTER)
    }

    fn finish(&mut self, mut page: Canvas) {
        let ((width, height), number) = (self.book.paper, self.done.len() + 1);
        page.text((width / 2.0, height - 0.75 * MARGIN), &number.to_string(), RULES_SIZE, GREY);
        self.done.push(page.into_document(width, height));
    }
}

fn put(page: &mut Canvas, figure: Figure, (left, top): Place, scale: f64) {
    let (middle, right) = (top + LABEL_SIZE / 2.0, left + scale * figure.size.0);
    let number = figure.number.to_string();
    page.anchored_text((left, middle), &number, LABEL_SIZE + 1.5, BLACK, FROM_THE_LEFT);
    // A narrow picture has no room for both.
    let right =
        right.max(left + super::text_width(&format!("{number} {}", figure.grade), LABEL_SIZE));
    page.anchored_text(
        (right, middle),
        figure.grade,
        LABEL_SIZE - 1.0,
        BLACK,
        &[("text-anchor", "end")],
    );
    let (x, y) = (left - scale * PADDING, top + LABEL_HEIGHT - scale * PADDING);
    let mut group = BytesStart::new("g");
    group.push_attribute(("transform", &*format!("translate({x:.2} {y:.2}) scale({scale:.4})")));
    let _ = page.0.write_event(Event::Start(group.borrow()));
    page.0.get_mut().extend(figure.canvas.0.into_inner());
    let _ = page.0.write_event(Event::End(group.to_end()));
}
