//! Draws a saved model: `draw_saved MODEL.json PICTURE.png`. Without arguments it prints a small one as DOT.

use xigua::Model;
use xigua::apply::{self, Form, Style};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    if let [model, picture] = &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        apply::save(&apply::load(model)?, picture)?;
    } else {
        let model = Model::from_json(include_str!("melons.json"))?;
        Form::Dot.write(&model, &Style::default(), &mut std::io::stdout())?;
    }
    Ok(())
}
