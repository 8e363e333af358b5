//! The flags that say how a tree is printed and saved.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use xigua::apply::{self, Destination, Form, Style};
use xigua::render::code::Dialect;
use xigua::render::picture::Direction;
use xigua::render::text::View;
use xigua::{Model, Working};

use super::one_of;
use crate::{Failure, Result, console, progress};

const FORMATS: [(&str, Form); 7] = [
    ("text", Form::Text),
    ("rules", Form::Rules),
    ("dict", Form::Dict),
    ("dot", Form::Dot),
    ("mermaid", Form::Mermaid),
    ("sql", Form::Sql),
    ("python", Form::Python),
];

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Showing {
    /// Save the tree as .json (the model), .png, .svg, .html, .dot, .mmd, .md, .txt, .sql or .py; repeatable
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Print the tree in this form, unfolded and without the summary; also the form of a .txt file
    #[arg(short, long, value_parser = one_of(FORMATS))]
    pub format: Option<Form>,
    #[command(flatten)]
    part: Part,
    /// Which way a picture grows [default: whichever fits a page better]
    #[arg(long, value_parser = one_of([("down", Direction::Down), ("right", Direction::Right)]))]
    direction: Option<Direction>,
    /// Draw pictures in this font (.ttf, .otf or .ttc)
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,
    /// The database that SQL is for [default: sqlite]
    #[arg(long, value_parser = one_of(Dialect::ALL.map(|one| (one.name(), one))))]
    dialect: Option<Dialect>,
    /// The table that SQL selects from [default: data]
    #[arg(long, value_name = "NAME")]
    table: Option<String>,
}

#[derive(Args)]
pub struct Part {
    /// Show only what lies under this node; the root is 0
    #[arg(long, value_name = "N")]
    pub node: Option<usize>,
    /// Show only this many levels
    #[arg(long, value_name = "N")]
    pub depth: Option<usize>,
}

impl Part {
    /// The part that was asked for, folded to `max_nodes` unless a depth was given.
    pub fn view(&self, max_nodes: Option<usize>) -> View {
        View {
            root: self.node.unwrap_or(0),
            max_depth: self.depth,
            max_nodes: max_nodes.filter(|_| self.depth.is_none()),
        }
    }
}

/// Outputs that have been checked, before any work is done for them.
pub struct Outputs<'a> {
    flags: &'a Showing,
    files: Vec<(Form, Destination)>,
    font: Option<Vec<u8>>,
    title: Option<&'a str>,
}

impl Showing {
    /// `inputs` must not be overwritten, and the first gives a report its title.
    pub fn prepare<'a>(&'a self, mut inputs: Vec<&'a Path>) -> Result<Outputs<'a>> {
        inputs.extend(self.font.as_deref());
        let mut files = Vec::new();
        for path in &self.output {
            let form = match Form::of_path(path)? {
                Form::Text => self.format.unwrap_or(Form::Text),
                form => form,
            };
            files.push((form, Destination::new(path, &inputs)?));
        }
        let printed = self.format.unwrap_or(Form::Text);
        self.check_use(&files.iter().map(|(form, _)| *form).chain([printed]).collect::<Vec<_>>())?;
        // The model goes first, since it can be turned into any form that fails after it.
        files.sort_by_key(|(form, _)| *form != Form::Model);
        let read = |path: &PathBuf| fs::read(path).map_err(|cause| apply::Error::Read { path: path.clone(), cause });
        let title = inputs[0].file_name().and_then(|name| name.to_str()).filter(|name| *name != "-");
        Ok(Outputs { flags: self, files, font: self.font.as_ref().map(read).transpose()?, title })
    }

    /// Refuses a flag that none of `forms` would heed.
    fn check_use(&self, forms: &[Form]) -> Result {
        let any = |heeding: &[Form]| forms.iter().any(|form| heeding.contains(form));
        let is_whole = |form| matches!(form, Form::Model | Form::Html | Form::Dict | Form::Sql | Form::Python);
        let (picture, sql, part) =
            (any(&[Form::Png, Form::Svg]), any(&[Form::Sql]), !forms.iter().copied().all(is_whole));
        let problems = [
            (self.font.is_some() && !picture, "--font is for pictures; add -o tree.png or -o tree.svg"),
            (self.direction.is_some() && !picture, "--direction is for pictures; add -o tree.png or -o tree.svg"),
            (self.dialect.is_some() && !sql, "--dialect is for SQL; add --format sql or -o tree.sql"),
            (self.table.is_some() && !sql, "--table is for SQL; add --format sql or -o tree.sql"),
            (self.part.node.is_some() && !part, "this form always holds the whole tree; leave out --node"),
            (
                self.part.depth.is_some() && !part,
                "this form always holds the whole tree; train with --max-depth, not --depth",
            ),
        ];
        problems
            .into_iter()
            .find(|(is_there, _)| *is_there)
            .map_or(Ok(()), |(_, problem)| Err(Failure::Usage(problem.into())))
    }
}

impl Outputs<'_> {
    /// What a terminal can take: about three screens.
    const MOST_NODES: usize = 150;

    pub fn has(&self, form: Form) -> bool {
        self.files.iter().any(|(saved, _)| *saved == form)
    }

    pub fn paths(&self) -> Vec<String> {
        self.files.iter().map(|(_, destination)| destination.path().display().to_string()).collect()
    }

    pub fn save(&self, model: &Model, pruned: Option<&Working>) -> Result {
        let style = Style { pruned, ..self.style() };
        for (form, destination) in &self.files {
            let notices = progress::during("Saving", |_| destination.write(|file| form.write(model, &style, file)))?;
            let path = destination.path().display();
            notices.iter().for_each(|notice| console::note(format_args!("{path}: {notice}")));
            console::note(format_args!("saved {path}"));
        }
        Ok(())
    }

    /// Writes the tree in the form of `--format`, or else as text, folded if `fold` and it is large.
    pub fn write(&self, model: &Model, fold: bool, out: &mut dyn Write) -> Result {
        let max_nodes = (fold && self.flags.format.is_none()).then_some(Self::MOST_NODES);
        let style = Style { view: self.flags.part.view(max_nodes), ..self.style() };
        self.flags.format.unwrap_or(Form::Text).write(model, &style, out)?;
        Ok(())
    }

    /// The tree in the form of `--format`, if that was given.
    pub fn formatted(&self, model: &Model) -> Result<Option<String>> {
        let mut bytes = Vec::new();
        let written = self.flags.format.map(|_| self.write(model, false, &mut bytes)).transpose()?;
        Ok(written.map(|()| String::from_utf8_lossy(&bytes).into_owned()))
    }

    fn style(&self) -> Style<'_> {
        let Showing { part, direction, dialect, table, .. } = self.flags;
        let usual = Style::default();
        Style {
            view: part.view(None),
            dialect: dialect.unwrap_or(usual.dialect),
            table: table.as_deref().unwrap_or(usual.table),
            title: self.title,
            pruned: None,
            font: self.font.as_deref(),
            direction: *direction,
        }
    }
}
