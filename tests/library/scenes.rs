//! Pictures as data.

use puz::field::{Index, Role as FieldRole};
use puz::scene::{Ink, Place, Role, Scene};
use puz::{Input, Rules, Value};

use super::common;

fn count(scene: &Scene, place: Place) -> usize {
    scene.spots.iter().filter(|spot| spot.place == place).count()
}

#[test]
fn every_board_has_a_spot_for_each_of_its_parts() {
    for (board, side, parts) in [
        ("square(2, 3)", "north", [6, 17, 12, 3]),
        // A part on the seam is shown at both ends.
        ("square(3, 3, wrap: \"both\")", "west", [9, 24, 16, 3]),
        ("hexagonal(3, 3)", "west", [7, 30, 24, 3]),
        ("triangular(2, 3)", "west", [4, 9, 6, 2]),
        ("cubic(2, 1, 2)", "\"u\"", [4, 2 * 7 + 2 * 4, 0, 2]),
    ] {
        let rules = format!(
            "board {board}\ngiven beside[outside({side})]: clue(0..) = blank\nfind lit[board]: shading"
        );
        let scene = common::puzzle(&rules, "").sketch(None).unwrap().scene();
        let places = [Place::Cell, Place::Edge, Place::Corner, Place::Margin];
        assert_eq!(places.map(|place| count(&scene, place)), parts, "{board}");
        let [left, top, width, height] = scene.view_box;
        for spot in &scene.spots {
            let [x, y] = spot.centre;
            assert!(x > left && x < left + width && y > top && y < top + height, "{spot:?}");
            assert_eq!(scene.spot_at(spot.place, spot.centre), Some(spot), "{board}");
            let names = Vec::from_iter(spot.entries.iter().map(|entry| entry.field()));
            match spot.place {
                Place::Cell => assert_eq!(names, ["lit"], "{board}"),
                Place::Margin => assert_eq!(names, ["beside"], "{board}"),
                _ => assert!(names.is_empty(), "{board}"),
            }
        }
        assert_eq!(scene.spot_at(Place::Cell, [left, top]), None);
    }
}

#[test]
fn each_shape_is_tied_to_what_it_shows() {
    let rules = r#"board square(2, 2)
        given above[outside(north)]: clue(0..) = [blank, 7]
        given cages[_]: Cage = ["r2c1 r2c2 = 9"]
        find lit[board]: shading
        find drawn[links(board)]: line
        rule { for c in board { lit[c] iff c == r1c2 } }
        rule { for e, on in drawn { on iff "{e}" == "r1c1-r2c1" } }"#;
    let scene = common::puzzle(rules, "").solve().unwrap().unwrap().picture().unwrap().scene();
    let tied = |role: Role, ink: Ink| {
        let shapes = scene.shapes.iter().filter(|shape| (shape.role, shape.ink) == (role, ink));
        let entries = shapes.flat_map(|it| &it.spots).flat_map(|&spot| &scene.spots[spot].entries);
        Vec::from_iter(entries.map(|entry| entry.name()))
    };
    assert_eq!(tied(Role::Shade, Ink::Answer), ["lit[r1c2]"]);
    assert_eq!(tied(Role::Margin, Ink::Given), ["above[1]"]);
    assert_eq!(tied(Role::Cage, Ink::Given), ["cages[0]", "lit[r2c1]", "cages[0]", "lit[r2c2]"]);
    assert_eq!(tied(Role::Line, Ink::Answer)[0], "drawn[r1c1-r2c1]");
}

#[test]
fn every_genre_has_the_texts_of_its_svg_and_a_spot_for_each_clue() {
    for name in Rules::genres() {
        let puzzle = Rules::genre(name).unwrap().puzzle(&Input::new()).unwrap();
        let picture = puzzle.sketch(None).unwrap();
        let (scene, svg) = (picture.scene(), picture.to_svg());
        let texts = scene.shapes.iter().filter(|shape| shape.element == "text");
        assert_eq!(texts.count(), svg.matches("<text").count(), "{name}");
        let is_loose = |role| matches!(role, Role::Caption | Role::Grid);
        let loose = scene.shapes.iter().find(|it| it.spots.is_empty() && !is_loose(it.role));
        assert_eq!(loose, None, "{name}");

        let entries = || scene.spots.iter().flat_map(|spot| &spot.entries);
        let holes = Vec::from_iter(scene.spots.iter().filter(|it| it.is_hole).map(|it| &it.key));
        for field in puzzle.fields().unwrap().iter().filter(|it| it.role == FieldRole::Given) {
            let is_placed = matches!(field.index, Index::Cells | Index::Corners | Index::Margin);
            let own = entries().filter(|entry| entry.field() == field.name);
            let keys: Vec<Value> = own.flat_map(|entry| entry.keys()).collect();
            let lacking = field.keys.iter().find(|key| !keys.contains(key) && !holes.contains(key));
            assert!(!is_placed || lacking.is_none(), "{name}: {}[{lacking:?}]", field.name);
        }
    }
}
