//! What the cells of the object's grid hold: digits, regions, limits and colours.

use super::object::{array, error, objects, scalar};
use super::read::Import;
use super::{drawings, usual_region};
use crate::board::Cell;
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::value::Value;

impl Import<'_> {
    pub fn read_grid(&mut self, grid: &Place) -> Result<()> {
        let (size, format) = (self.size, self.format);
        let rows = array(grid)?.iter().map(objects).collect::<Result<Vec<_>>>()?;
        if rows.len() != size || rows.iter().any(|row| row.len() != size) {
            return Err(error(
                grid,
                format!("the size is {size}, so the grid needs {size} rows of {size} cells"),
            ));
        }
        let (mut digits, mut regions, mut is_irregular) = (Vec::new(), Vec::new(), false);
        let mut colours: Vec<(Value, Vec<Cell>)> = Vec::new();
        for (position, entry) in rows.iter().flatten().enumerate() {
            let (cell, json) =
                (Cell::new((position / size) as i16, (position % size) as i16), &entry.json);
            digits.push(match scalar(&json["value"]) {
                _ if json["given"] != true => Value::Blank,
                Value::Blank | Value::Int(0) => Value::Blank,
                Value::Int(digit) if (1..=size as i64).contains(&digit) => Value::Int(digit),
                _ => {
                    return Err(error(
                        &entry.place,
                        format!("the digit at {cell} must be from 1 to {size}"),
                    ));
                }
            });
            let usual = Value::Int(usual_region(position, size) as i64 + 1);
            regions.push(match json.get("region").map(scalar) {
                None => usual.clone(),
                Some(Value::Blank) => Value::Blank,
                Some(Value::Int(region @ 0..1000)) => Value::Int(region + 1),
                Some(_) => return Err(error(&entry.place, "a region is a number from 0, or null")),
            });
            is_irregular |= regions[position] != usual;
            if let Some(limits) = entry.get("givenPencilMarks") {
                let given =
                    format.pencil_marks.ok_or_else(|| lacking("givenPencilMarks", limits))?;
                array(limits)?;
                let limits = json["givenPencilMarks"].as_array().into_iter().flatten().map(scalar);
                self.push(given, vec![cell], vec![Value::list(limits)], &entry.place);
            }
            if let Some(place) = entry.get("parity") {
                let key = json["parity"].as_str().unwrap_or_default().to_lowercase();
                let list = format
                    .lists
                    .iter()
                    .find(|it| it.key == key && ["odd", "even"].contains(&&*key));
                self.push(
                    list.ok_or_else(|| lacking("parity", place))?.given,
                    vec![cell],
                    Vec::new(),
                    place,
                );
            }
            let painted = ["cArray", "c", "highlightArray", "highlight"]
                .iter()
                .find(|it| entry.get(it).is_some());
            let painted = painted.map_or(&[][..], |key| {
                json[key].as_array().map_or(std::slice::from_ref(&json[key]), |it| it)
            });
            for colour in painted.iter().filter_map(|it| drawings::colour(it.as_str()?)) {
                match colours.iter_mut().find(|other| other.0 == colour) {
                    Some((_, cells)) => cells.push(cell),
                    None => colours.push((colour, vec![cell])),
                }
            }
        }
        let as_grid = |items: Vec<Value>| {
            Value::list(items.chunks(size).map(|row| Value::list(row.to_vec())))
        };
        self.set(format.digits, as_grid(digits), grid);
        match format.regions {
            Some(given) if is_irregular || self.is_wanted(given) => {
                self.set(given, as_grid(regions), grid)
            }
            None if is_irregular => return Err(lacking("region", grid)),
            _ => {}
        }
        for (_, given) in format.drawings.iter().filter(|it| it.0 == "c") {
            colours
                .drain(..)
                .for_each(|(colour, cells)| self.push(*given, cells, vec![colour], grid));
        }
        Ok(())
    }
}

fn lacking(member: &str, place: &Place) -> Diagnostic {
    error(place, format!("the rules do not know this `{member}`"))
}
