//! Computes a gain and a gain ratio, and nothing else. The crate `xigua-metrics` is enough for this.

use xigua::metrics::{gain, gain_ratio};

fn main() {
    // Good and bad melons with a clear, a slightly blurry and a blurry texture.
    let texture = [[7.0, 2.0], [1.0, 4.0], [0.0, 3.0]];
    println!("gain {:.3}, gain ratio {:.3}", gain(&texture), gain_ratio(&texture));
}
