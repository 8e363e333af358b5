//! The tree as a Mermaid flowchart, which GitHub and GitLab draw inside Markdown.

use xigua_core::Model;

use crate::NoSuchNode;
use crate::diagram::{Card, Diagram, Role, shortened};
use crate::text::View;

/// Mermaid refuses large charts; these stay within its default limits.
const MAX_EDGES: usize = 500;
const MAX_CHARACTERS: usize = 50_000;

/// The tree as a Mermaid flowchart, folded if Mermaid would refuse the whole.
pub fn mermaid(model: &Model, view: &View) -> Result<String, NoSuchNode> {
    let mut most = view.max_nodes.unwrap_or(MAX_EDGES).min(MAX_EDGES);
    loop {
        let chart = flowchart(&Diagram::new(model, &View { max_nodes: Some(most), ..*view }, None)?);
        if most <= 1 || chart.encode_utf16().count() <= MAX_CHARACTERS {
            return Ok(chart);
        }
        most = most * 3 / 4;
    }
}

fn flowchart(diagram: &Diagram) -> String {
    let mut lines = vec!["flowchart TD".to_owned()];
    for card in &diagram.cards {
        let arrow = if card.role == Role::Empty { "-.->" } else { "-->" };
        let from = |parent| format!("{} {arrow}|{}| ", name(&diagram.cards[parent]), label([card.edge.as_str()]));
        let (open, close) = if card.fold.is_some() { ("[[", "]]") } else { ("(", ")") };
        lines.push(format!(
            "{}{}{open}{}{close}",
            card.parent.map_or(String::new(), from),
            name(card),
            label(card.lines())
        ));
    }
    let caption = super::caption(diagram);
    if !caption.is_empty() {
        lines.push(format!("caption[{}]", label(caption.iter().map(String::as_str))));
        lines.push("style caption fill:none,stroke:none".to_owned());
    }
    lines.extend(diagram.cards.iter().filter_map(style));
    lines.join("\n    ") + "\n"
}

fn name(card: &Card) -> String {
    format!("n{}", card.id.unwrap_or_default())
}

fn style(card: &Card) -> Option<String> {
    let (name, colour) = (name(card), card.colour);
    match card.role {
        Role::Split => None,
        Role::Leaf => Some(format!("style {name} fill:{colour},stroke:{colour},color:{}", colour.text_colour())),
        Role::Empty => Some(format!("style {name} fill:none,stroke:{colour},stroke-dasharray:4")),
    }
}

/// Mermaid reads HTML, Markdown, icons and formulas in a label, so punctuation goes in as its `#code;`.
fn label<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let escape = |line| {
        let line = shortened(line);
        let escape = |(at, character): (usize, char)| {
            let could_start_list =
                matches!(character, '+' | '-') && at == 0 || character == '.' && line[at + 1..].starts_with(' ');
            let joins_words = character == '_'
                && line[..at].ends_with(char::is_alphanumeric)
                && line[at + 1..].starts_with(char::is_alphanumeric);
            let is_plain = joins_words || !character.is_ascii_punctuation() || ",.+-/%?'".contains(character);
            if is_plain && !could_start_list { character.to_string() } else { format!("#{};", character as u32) }
        };
        line.char_indices().map(escape).collect::<String>()
    };
    format!("\"{}\"", lines.into_iter().map(escape).collect::<Vec<_>>().join("<br>"))
}
