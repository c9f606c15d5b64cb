//! Amounts of memory, as people write them.

use mexcert_format::{SyntaxError, parse_count};

/// Reads a number of bytes, such as `500000`, `512M`, `2 GB` or `2GiB`. Units are powers of 1024.
pub fn parse_size(text: &str) -> Result<u64, SyntaxError> {
    let lower = text.trim_end().to_ascii_lowercase();
    let bare = lower.strip_suffix("ib").or(lower.strip_suffix('b')).unwrap_or(&lower);
    let units = [('k', 10), ('m', 20), ('g', 30), ('t', 40)];
    let unit = units.iter().find_map(|&(unit, bits)| Some((bare.strip_suffix(unit)?, bits)));
    let (number, bits) = unit.unwrap_or((bare, 0));
    Ok(parse_count(number)?.saturating_mul(1 << bits))
}
