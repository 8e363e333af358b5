//! A worked solution as blocks, and how they are set as text or Markdown.

use crate::text::{Table, markdown_text};

/// How the signs and names in a formula are written in TeX. A name comes before any that it starts with.
const TEX: [(&str, &str); 15] = [
    ("Gain_ratio", r"\mathrm{Gain\_ratio}"),
    ("Gini_index", r"\mathrm{Gini\_index}"),
    ("Gain", r"\mathrm{Gain}"),
    ("Gini", r"\mathrm{Gini}"),
    ("Ent", r"\mathrm{Ent}"),
    ("Var", r"\mathrm{Var}"),
    ("Imp", r"\mathrm{Imp}"),
    ("IV", r"\mathrm{IV}"),
    ("log2", r"\log_2"),
    ("Σ", r"\sum"),
    ("×", r"\times"),
    ("−", "-"),
    ("ρ", r"\rho"),
    ("²", "^2"),
    ("ȳ", r"\bar y"),
];

enum Block {
    Heading(String),
    /// A sentence to a line. None starts with a user's words, which Markdown could take for a list.
    Sentences(Vec<String>),
    /// Holds no user's words. A fraction is written `{9/17}`.
    Formula(String),
    Table(Table),
    Verbatim(String),
}

/// Blocks in reading order.
#[derive(Default)]
pub(super) struct Document(Vec<Block>);

impl Document {
    pub fn heading(&mut self, text: impl Into<String>) {
        self.0.push(Block::Heading(text.into()));
    }

    pub fn say(&mut self, sentence: impl Into<String>) {
        match self.0.last_mut() {
            Some(Block::Sentences(sentences)) => sentences.push(sentence.into()),
            _ => self.0.push(Block::Sentences(vec![sentence.into()])),
        }
    }

    pub fn formula(&mut self, formula: impl Into<String>) {
        self.0.push(Block::Formula(formula.into()));
    }

    pub fn table(&mut self, table: Table) {
        self.0.push(Block::Table(table));
    }

    pub fn verbatim(&mut self, lines: String) {
        self.0.push(Block::Verbatim(lines));
    }

    pub fn text(&self) -> String {
        let indented = |lines: &str| lines.lines().map(|line| format!("    {line}\n")).collect::<String>();
        let mut text = String::new();
        let mut previous = None;
        for block in &self.0 {
            let follows_closely = matches!(
                (previous.replace(block), block),
                (None | Some(Block::Heading(_)), _) | (Some(Block::Formula(_)), Block::Formula(_))
            );
            if !follows_closely {
                text.push('\n');
            }
            text += &match block {
                Block::Heading(heading) => format!("== {heading} ==\n"),
                Block::Sentences(sentences) => sentences.join("\n") + "\n",
                Block::Formula(formula) => indented(&formula.replace(['{', '}'], "")),
                Block::Table(table) => indented(&table.to_string()),
                Block::Verbatim(lines) => indented(lines),
            };
        }
        text
    }

    pub fn markdown(&self) -> String {
        let set = |block: &Block| match block {
            Block::Heading(heading) => format!("## {}\n", markdown_text(heading)),
            Block::Sentences(sentences) => markdown_text(&sentences.join("\n")) + "\n",
            Block::Formula(formula) => format!("$$\n{}\n$$\n", tex(formula)),
            Block::Table(table) => table.markdown(),
            Block::Verbatim(lines) => {
                let longest_run = lines.split(|character| character != '`').map(str::len).max().unwrap_or(0);
                let fence = "`".repeat(longest_run.max(2) + 1);
                format!("{fence}text\n{}\n{fence}\n", lines.trim_end())
            }
        };
        self.0.iter().map(set).collect::<Vec<_>>().join("\n")
    }
}

fn tex(mut formula: &str) -> String {
    let mut tex = String::new();
    while let Some(character) = formula.chars().next() {
        let (plain, set) = match TEX.iter().find(|(plain, _)| formula.starts_with(plain)) {
            Some(&sign) => sign,
            None if character == '{' => ("{", r"\frac{"),
            None if character == '/' => ("/", "}{"),
            None => (&formula[..character.len_utf8()], &formula[..character.len_utf8()]),
        };
        tex += set;
        formula = &formula[plain.len()..];
    }
    tex
}
