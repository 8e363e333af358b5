//! From SVG to PNG.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use super::Error;
use super::canvas::Block;

/// Pixels to a unit of the SVG: sharp on a slide or a dense screen.
const BEST_SCALE: f64 = 2.0;
/// Below this, the small print cannot be read.
const MIN_SCALE: f64 = 0.7;
/// Viewers refuse or crawl beyond these.
const MAX_PIXELS: f64 = 80e6;
const MAX_SIDE: f64 = 65_000.0;
/// An SVG has 96 units to the inch.
const UNITS_PER_METRE: f64 = 96.0 / 0.0254;

pub(super) fn png(svg: &Block) -> Result<Vec<u8>, Error> {
    let limits = [(MAX_PIXELS / (svg.width * svg.height)).sqrt(), MAX_SIDE / svg.width.max(svg.height)];
    let scale = limits.into_iter().fold(BEST_SCALE, f64::min);
    let too_large = Error::TooLarge { width: svg.width as u64, height: svg.height as u64 };
    let pixmap = (scale >= MIN_SCALE).then(|| Pixmap::new((svg.width * scale) as u32, (svg.height * scale) as u32));
    let mut pixmap = pixmap.flatten().ok_or(too_large)?;
    let tree = Tree::from_str(&svg.markup, &Options::default(), &Resolvers::default());
    let tree = tree.map_err(|error| Error::Raster(error.to_string()))?;
    resvg::render(&tree, Transform::from_scale(scale as f32, scale as f32), &mut pixmap.as_mut());
    encode(&pixmap, scale).map_err(|error| Error::Raster(error.to_string()))
}

fn encode(pixmap: &Pixmap, scale: f64) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    // The background is opaque, so premultiplied pixels are already plain ones.
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::Up);
    let density = (UNITS_PER_METRE * scale).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: density, yppu: density, unit: png::Unit::Meter }));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixmap.data())?;
    writer.finish()?;
    Ok(bytes)
}
