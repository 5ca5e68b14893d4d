//! What keeps an export, or a verdict on a link, true to the puzzle.

use super::{Error, Input, Puzzle};

impl Puzzle {
    /// As [`Puzzle::to_plain`], but it is an error unless the rules read that text alone as this
    /// puzzle. The input format has no place for a changed setting, or for a link's `v:`.
    pub fn to_input(&self) -> Result<String, Error> {
        let text = self.to_plain()?;
        if self.has_unseen_rules() {
            return Err(Error::usage(
                "plain text cannot hold the link's `v:`, which marks further rules",
            )
            .help("JSON can hold it; or name the rules to use before the link"));
        }
        let rules = &self.instance.rules;
        let again = if text.is_empty() { rules.puzzle(&Input::new()) } else { rules.read(&text) };
        let lost = match &again {
            Ok(again) => {
                let mut both = self.instance.givens.iter().zip(again.instance.givens.iter());
                match both.find(|(own, read)| own.value != read.value) {
                    Some((own, _)) => format!("`{}`, which is {}", own.name, own.value.quoted()),
                    None => return Ok(text),
                }
            }
            Err(_) => "settings".to_owned(),
        };
        Err(Error::usage(format!("plain text cannot hold this puzzle's {lost}"))
            .help("JSON can hold it"))
    }

    /// The text after `v:`, if the puzzle comes from a link that has rules beyond those that it states.
    pub fn variant(&self) -> Option<&str> {
        self.instance.variant.as_deref()
    }

    /// No question has an answer while the rules are only those that a variant's link led to.
    pub(super) fn check_rules_are_known(&self) -> Result<(), Error> {
        if !self.has_unseen_rules() {
            return Ok(());
        }
        let genre = self.instance.rules.linked_genre.unwrap_or_default();
        Err(Error::usage("the link's `v:` marks rules beyond its genre's, which it does not state")
            .help(format!("name the rules to use before the link: a file that adds them to `use {genre}`, or `{genre}` to do without them")))
    }

    fn has_unseen_rules(&self) -> bool {
        self.variant().is_some() && self.instance.rules.linked_genre.is_some()
    }
}
