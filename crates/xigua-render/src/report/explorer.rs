//! The controls around the tree, and the form that traces a case down it.

use std::collections::{BTreeSet, HashSet};

use xigua_core::messages::message;
use xigua_core::{Kind, Notation, Values};

use super::writer::inline;
use super::{Writer, html_text};
use crate::diagram::Diagram;
use crate::picture::Key;
use crate::wording;

/// The id and the words of each button under the tree.
const BUTTONS: [(&str, &str); 5] = [
    ("fit", "page-fit"),
    ("turn", "page-turn"),
    ("unfold", "page-unfold"),
    ("fold", "page-fold"),
    ("save", "page-save"),
];
/// Of more categories than this, a menu lists only those that a split names.
const MAX_UNNAMED_CATEGORIES: usize = 30;
const MAX_SUGGESTIONS: usize = 200;

impl Writer<'_> {
    /// The legend, the search box, the stage and its buttons.
    pub(super) fn explorer(&self, diagram: &Diagram, keys: &[Key]) -> String {
        let schema = self.model.schema();
        let key = |Key { block, class }: &Key| match class {
            Some(class) => format!(
                r#"<button data-find="{}">{}</button>"#,
                html_text(&schema.classes()[*class as usize]),
                inline(block)
            ),
            None => inline(block),
        };
        let undrawn = (diagram.hidden > 0).then(|| self.note(&message!("page-undrawn", hidden = diagram.hidden)));
        let features = self.asked_features().into_iter().map(|feature| &schema.features[feature].name);
        let names = features.chain(self.model.class_order().iter().map(|&class| &schema.classes()[class as usize]));
        format!(
            include_str!("page/explorer.html"),
            legend = keys.iter().map(key).chain(undrawn).collect::<String>(),
            suggestions = String::from_iter(
                names.take(MAX_SUGGESTIONS).map(|name| format!(r#"<option value="{}">"#, html_text(name)))
            ),
            buttons = BUTTONS.map(|(id, words)| format!(r#"<button id="{id}">{}</button>"#, self.word(words))).concat(),
            find = self.word("page-find"),
            next = self.word("page-next"),
            keys = self.word("page-keys"),
            zoom_out = self.word("page-zoom-out"),
            zoom_in = self.word("page-zoom-in"),
            hint = self.word("page-hint"),
        )
    }

    pub(super) fn form(&self) -> String {
        let field = |feature: usize| {
            let name = html_text(&self.model.schema().features[feature].name);
            format!("<label><span>{name}</span>{}</label>", self.control(feature))
        };
        let fields: String = self.asked_features().into_iter().map(field).collect();
        let (hint, clear) = (self.note(&message!("page-form-hint")), self.word("page-clear"));
        let answer = format!(
            r#"<div id="result"><button type="reset">{clear}</button><div id="answer" aria-live="polite"></div></div>"#
        );
        self.section(
            "trial",
            "page-form",
            &format!(r#"{hint}<form id="case" autocomplete="off">{fields}{answer}</form>"#),
        )
    }

    fn control(&self, feature: usize) -> String {
        let (id, unknown) = (format!(r#"id="feature-{feature}""#), self.word("page-unknown"));
        let names = match &self.model.schema().features[feature].kind {
            Kind::Categorical(names) => names,
            // A browser's own number field drops what it cannot read, and so takes 5% for 5.
            Kind::Numeric(Notation::Number) => return format!(r#"<input {id} placeholder="{unknown}">"#),
            Kind::Numeric(Notation::Date) => return format!(r#"<input {id} type="date">"#),
            Kind::Numeric(Notation::DateTime) => return format!(r#"<input {id} type="datetime-local" step="1">"#),
            Kind::Numeric(Notation::Time) => return format!(r#"<input {id} type="time" step="1">"#),
        };
        let splits =
            self.model.tree().nodes().iter().flat_map(|node| &node.split).filter(|split| split.feature == feature);
        let named = splits.flat_map(|split| split.category_branches().into_keys());
        let all = (0..names.len() as u32).filter(|_| names.len() <= MAX_UNNAMED_CATEGORIES);
        let listed: BTreeSet<_> = named.chain(all).map(|code| (wording::safe(&names[code as usize]), code)).collect();
        let option = |code: u32, html: String| format!(r#"<option value="{code}">{html}</option>"#);
        let options: String = listed.iter().map(|(name, code)| option(*code, html_text(name))).collect();
        let other = option(Values::UNSEEN, self.word("page-other-value"));
        format!(r#"<select {id}><option value="">{unknown}</option>{options}{other}</select>"#)
    }

    /// In the order in which a case is likely to need them: the nearest to the root first.
    fn asked_features(&self) -> Vec<usize> {
        let tree = self.model.tree();
        let mut splits: Vec<_> =
            (0..).zip(tree.nodes()).filter_map(|(id, node)| Some((id, node.split.as_ref()?))).collect();
        splits.sort_by_key(|&(id, split)| (tree.depth_of(id), split.features().min()));
        let mut seen = HashSet::new();
        splits.iter().flat_map(|(_, split)| split.features()).filter(|&feature| seen.insert(feature)).collect()
    }
}
