//! Size limits. They keep the module well inside WebAssembly's 4 GB, where running out would abort it.

pub const MAX_TRIANGLES: usize = 4_000_000;
pub const MAX_VERTICES: usize = 3 * MAX_TRIANGLES;
/// Numbers in all of one mesh's attributes together, positions aside.
pub const MAX_ATTRIBUTE_VALUES: usize = 64_000_000;
pub const MAX_ITEM_SIZE: usize = 16;
pub const MAX_MATERIAL_INDEX: u32 = 65_534;
pub const MAX_PIECES: usize = 20_000;
/// Chunks at all depths of an asset that was cut in levels.
pub const MAX_TREE_CHUNKS: usize = 100_000;
/// From one hit in play.
pub const MAX_LIVE_PIECES: usize = 1000;
pub const MAX_LEVELS: usize = 8;
/// Bricks in one wall, before openings.
pub const MAX_BRICKS: usize = 200_000;
/// Triangles in all the pieces of one cut.
pub const MAX_CUT_TRIANGLES: usize = 8_000_000;
pub const MAX_COORDINATE: f64 = 1e9;
pub const MAX_STORED_CHUNKS: usize = 1_000_000;
pub const MAX_STORED_ATTRIBUTES: usize = 256;
/// Positions, indices and attributes of all the chunks in an asset file.
pub const MAX_STORED_NUMBERS: usize = 200_000_000;
