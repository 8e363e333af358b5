//! The flags that say what a picture shows.

use clap::Args;
use xigua::apply::Form;
use xigua::core::Schema;

use super::COMMAS;
use crate::{Failure, Result};

#[derive(Args)]
pub struct Drawing {
    /// The title of a picture or a report [default: one that names the target]
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// In pictures, plot the rows and the tree's regions over one or two numeric columns [default: those that matter most]
    #[arg(long, value_name = "A,B", conflicts_with_all = ["direction", "node", "depth"])]
    boundary: Option<Option<String>>,
}

impl Drawing {
    /// The columns of the boundary, if one was asked for.
    pub fn boundary(&self, schema: &Schema) -> Option<Vec<String>> {
        Some(match self.boundary.as_ref()? {
            Some(name) if schema.feature(name).is_some() => vec![name.clone()],
            names => names.iter().flat_map(|names| names.split(COMMAS)).map(String::from).collect(),
        })
    }

    /// Refuses a flag that none of `forms` would heed.
    pub fn check_use(&self, forms: &[Form]) -> Result {
        let has_picture = forms.contains(&Form::Png) || forms.contains(&Form::Svg);
        let problem = if self.boundary.is_some() && !has_picture {
            "--boundary is for pictures; add -o regions.png or -o regions.svg"
        } else if self.title.is_some() && !has_picture && !forms.contains(&Form::Html) {
            "--title is for pictures and reports; add -o tree.png, -o tree.svg or -o report.html"
        } else {
            return Ok(());
        };
        Err(Failure::Usage(problem.into()))
    }
}
