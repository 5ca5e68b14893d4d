//! The library's results in the protocol's terms.

use std::io;

use lsp_types::{
    self as lsp, CompletionItemKind, DiagnosticRelatedInformation, DiagnosticSeverity,
    DocumentSymbol, MarkupContent, MarkupKind, TextEdit,
};
use puz::analysis::{Analysis, Diagnostic, Edit, Symbol, SymbolKind};
use puz::{Label, Location, Severity};

use super::Server;
use super::documents::{Document, Study};
use super::positions::Lines;

/// An open document whose analysis is up to date.
pub struct View<'a> {
    pub(super) server: &'a Server,
    pub name: &'a str,
    pub document: &'a Document,
    pub study: &'a Study,
    pub lines: Lines<'a>,
}

impl Server {
    pub(super) fn view(&self, name: &str) -> Option<View<'_>> {
        let (name, document) = self.documents.get_key_value(name)?;
        let lines = Lines::new(&document.text, self.encoding);
        Some(View { server: self, name, document, study: document.study.as_ref()?, lines })
    }
}

impl View<'_> {
    /// The location may be in any file that this analysis knows, or one of `others`.
    pub fn location(&self, at: &Location, others: &[Analysis]) -> io::Result<lsp::Location> {
        let (uri, text) = match self.server.documents.get(&at.file) {
            Some(open) => (open.uri.clone(), &*open.text),
            None => {
                let mut analyses = std::iter::once(&self.study.analysis).chain(others);
                let text = analyses.find_map(|analysis| analysis.text_of(&at.file));
                let text = text.ok_or(io::ErrorKind::NotFound)?;
                (self.server.files.uri(&at.file)?, text)
            }
        };
        Ok(lsp::Location { uri, range: Lines::new(text, self.server.encoding).range(at) })
    }

    pub fn edit(&self, edit: &Edit) -> TextEdit {
        let new_text = edit.text.replace('\n', self.document.line_end);
        TextEdit { range: self.lines.range(&edit.location), new_text }
    }

    pub fn diagnostic(&self, Diagnostic { location, problem, .. }: &Diagnostic) -> lsp::Diagnostic {
        let (own, others): (Vec<_>, Vec<_>) =
            problem.labels.iter().partition(|label| label.location == *location);
        let remarks = own.into_iter().map(|label| &label.text).filter(|text| *text != "here");
        let lines = std::iter::once(&problem.message).chain(remarks).chain(&problem.help);
        let lines: Vec<&str> = lines.map(String::as_str).filter(|it| !it.is_empty()).collect();
        let related = |label: &Label| {
            let location = self.location(&label.location, &[]).ok()?;
            Some(DiagnosticRelatedInformation { location, message: label.text.clone() })
        };
        let related: Vec<_> = others.into_iter().filter_map(related).collect();
        lsp::Diagnostic {
            range: self.lines.range(location),
            severity: Some(match problem.severity {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
                Severity::Note => DiagnosticSeverity::INFORMATION,
            }),
            source: Some("puz".into()),
            message: lines.join("\n"),
            related_information: Some(related).filter(|it| !it.is_empty()),
            ..lsp::Diagnostic::default()
        }
    }

    pub fn symbol(&self, symbol: Symbol) -> DocumentSymbol {
        let children: Vec<_> = symbol.children.into_iter().map(|it| self.symbol(it)).collect();
        #[expect(deprecated, reason = "the type has no default")]
        DocumentSymbol {
            name: symbol.name,
            detail: symbol.detail,
            kind: kinds(symbol.kind).0,
            tags: None,
            deprecated: None,
            range: self.lines.range(&symbol.location),
            selection_range: self.lines.range(&symbol.name_location),
            children: Some(children).filter(|it| !it.is_empty()),
        }
    }
}

pub fn kinds(kind: SymbolKind) -> (lsp::SymbolKind, CompletionItemKind) {
    use {CompletionItemKind as Item, lsp::SymbolKind as Outline};
    match kind {
        SymbolKind::File => (Outline::MODULE, Item::MODULE),
        SymbolKind::Given => (Outline::PROPERTY, Item::PROPERTY),
        SymbolKind::Unknown | SymbolKind::Local => (Outline::VARIABLE, Item::VARIABLE),
        SymbolKind::Constant => (Outline::CONSTANT, Item::CONSTANT),
        SymbolKind::Type => (Outline::STRUCT, Item::STRUCT),
        SymbolKind::Enum => (Outline::ENUM, Item::ENUM),
        SymbolKind::Member => (Outline::ENUM_MEMBER, Item::ENUM_MEMBER),
        SymbolKind::Function => (Outline::FUNCTION, Item::FUNCTION),
        SymbolKind::Parameter | SymbolKind::Field => (Outline::FIELD, Item::FIELD),
        SymbolKind::Rule => (Outline::BOOLEAN, Item::VALUE),
        _ => (Outline::KEY, Item::KEYWORD),
    }
}

pub fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}
