//! The formats of results, and what the ending of a file's name says of them.

use std::path::Path;

use clap::ValueEnum;

use super::status::{Failure, Outcome};

/// Text formats that we do not write, though the `output` block of some rules might.
const OTHER_TEXTS: &str = "csv tsv htm html xhtml xml md markdown rst tex latex typ rtf ps eps dot gv \
    yaml yml toml js css py sql ipuz puz sdk sdm sdx ss non nin xpm pbm pgm ppm cnf smt2 lp mps mzn dzn fzn";
const OTHER_BINARIES: &str = "jpg jpeg jpe jfif jxl jp2 gif apng bmp tif tiff webp avif heic heif ico tga \
    psd xcf ai emf wmf svgz dxf djvu dvi xps epub doc docx odt pages xls xlsx ods numbers ppt pptx odp odg \
    zip gz tgz bz2 xz zst 7z rar tar mp4 mov avi webm mkv mp3 wav db sqlite parquet npy pkl exe";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Pretty,
    Plain,
    Json,
    Svg,
    Png,
    Pdf,
}

impl Format {
    pub fn is_image(self) -> bool {
        matches!(self, Format::Svg | Format::Png | Format::Pdf)
    }

    /// The format that a file's name stands for.
    pub fn of_file(path: &Path) -> Option<Format> {
        match &*ending(path) {
            "svg" => Some(Format::Svg),
            "png" => Some(Format::Png),
            "pdf" => Some(Format::Pdf),
            "json" | "jsonl" | "ndjson" => Some(Format::Json),
            "txt" | "out" => Some(Format::Plain),
            _ => None,
        }
    }

    /// Refuses a name that would promise what the file does not hold. `asked` is the `--format`.
    pub fn check_file(path: &Path, asked: Option<Format>) -> Outcome<()> {
        let (ending, name) = (ending(path), path.display());
        let is_among = |endings: &str| endings.split(' ').any(|other| other == ending);
        let advice = match (Format::of_file(path), asked) {
            (Some(Format::Plain), Some(asked)) if !asked.is_image() => return Ok(()),
            (Some(named), Some(asked)) if named != asked => {
                let asked = asked.to_possible_value().unwrap_or_default();
                let message = format!("--format {} does not fit the name {name}", asked.get_name());
                return Err(Failure::usage(message, "change the ending, or leave out --format"));
            }
            _ if is_among(OTHER_BINARIES) => "use .svg, .png, .pdf, .json or .txt",
            _ if is_among(OTHER_TEXTS) && asked != Some(Format::Plain) => {
                "use .svg, .png, .pdf, .json or .txt; or add --format plain, if that is what the rules print"
            }
            _ => return Ok(()),
        };
        Err(Failure::usage(format!("cannot write {name}: puz has no .{ending} format"), advice))
    }
}

/// In lower case, and empty if there is none.
pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
