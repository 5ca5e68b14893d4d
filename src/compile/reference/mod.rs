//! The documented words of the language, native or not, for `puz doc` and the reference page.

mod statements;

use super::{builtins, embedded};

#[derive(Debug, Clone)]
pub struct Word {
    pub name: &'static str,
    /// The heading under which the reference lists it.
    pub topic: String,
    /// How it is written: `windows(grid, height, width)`.
    pub signature: String,
    pub doc: String,
    /// Whole rules that use it. Where they end in `# 6 solutions`, the tests count them.
    pub example: String,
}

/// Every word, in order within its topic.
pub fn reference() -> Vec<Word> {
    let native = |topic: &str, name, signature: &str, doc: &str, example: &str| Word {
        name,
        topic: topic.into(),
        signature: signature.into(),
        doc: doc.into(),
        example: example.into(),
    };
    let statements = statements::STATEMENTS.iter();
    let mut words: Vec<_> = statements
        .map(|[name, signature, doc, example]| native("Statements", *name, signature, doc, example))
        .collect();
    let constants = builtins::CONSTANTS.iter();
    words.extend(
        constants.map(|word| {
            native("Types and constants", word.name, word.name, word.doc, word.example)
        }),
    );
    for (topic, table) in builtins::TOPICS {
        words.extend(
            table
                .iter()
                .map(|word| native(topic, word.name(), word.signature, word.doc, word.example)),
        );
    }
    words.extend(embedded::library_items().iter().copied().filter_map(library_word));
    let topics: Vec<String> = words.iter().map(|word| word.topic.clone()).collect();
    words.sort_by_key(|word| topics.iter().position(|topic| *topic == word.topic));
    words
}

/// A library file's first line is `# Topic`. In a word's `##` lines, the indented ones are its
/// example. A statement with no `##` lines serves the others, and is not listed.
fn library_word(item: embedded::LibraryItem) -> Option<Word> {
    let (_, file) = embedded::library_file(item.file);
    let text = &file[item.span.start as usize..item.span.end as usize];
    let comments = text.lines().map_while(|line| line.strip_prefix("##"));
    let (example, doc): (Vec<_>, Vec<_>) = comments.partition(|line| line.starts_with("   "));
    let margin = example.iter().map(|line| line.len() - line.trim_start().len()).min().unwrap_or(0);
    let doc: Vec<_> = doc.iter().flat_map(|line| line.split_whitespace()).collect();
    let (_, declared) = text.lines().find(|line| !line.starts_with("##"))?.split_once(' ')?;
    (!doc.is_empty()).then(|| Word {
        name: item.name,
        topic: file.lines().next().unwrap_or_default().trim_start_matches(['#', ' ']).into(),
        signature: if item.is_function { up_to_closing_bracket(declared) } else { item.name }
            .into(),
        doc: doc.join(" "),
        example: example.iter().map(|line| &line[margin..]).collect::<Vec<_>>().join("\n"),
    })
}

fn up_to_closing_bracket(text: &str) -> &str {
    let mut depth = 0;
    let end = text.find(|character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        character == ')' && depth == 0
    });
    end.map_or(text, |end| &text[..=end])
}
