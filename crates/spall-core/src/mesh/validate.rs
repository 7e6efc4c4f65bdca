//! Checks a mesh from outside, so that nothing after it can index out of range or meet a NaN.

use wide::u32x4;

use super::Mesh;
use crate::limits::*;
use crate::{Error, Result};

impl Mesh {
    pub fn validate(&self) -> Result<()> {
        Error::check_limit("triangles in a mesh", self.triangles.len(), MAX_TRIANGLES)?;
        Error::check_limit("vertices in a mesh", self.positions.len(), MAX_VERTICES)?;
        if self.triangles.is_empty() {
            return Err(Error::EmptyMesh);
        }
        self.validate_positions()?;
        self.validate_indices()?;
        self.validate_attributes()?;
        self.validate_groups()
    }

    fn validate_positions(&self) -> Result<()> {
        let values: &[f32] = bytemuck::cast_slice(&self.positions);
        match first_beyond(values, MAX_COORDINATE as f32) {
            None => Ok(()),
            Some(index) if values[index].is_finite() => {
                Err(Error::TooLarge { what: "a coordinate", limit: MAX_COORDINATE as u64 })
            }
            Some(index) => Err(Error::NotFinite { array: "positions".into(), index }),
        }
    }

    fn validate_indices(&self) -> Result<()> {
        let vertices = self.positions.len();
        let indices = self.triangles.as_flattened();
        match vertices.checked_sub(1).map_or(Some(0), |last| first_over(indices, !0, last as u32)) {
            Some(at) => Err(Error::IndexOutOfRange { at, index: indices[at], vertices }),
            None => Ok(()),
        }
    }

    fn validate_attributes(&self) -> Result<()> {
        let total = self.attributes.iter().map(Vec::len).sum();
        Error::check_limit("numbers in a mesh's attributes", total, MAX_ATTRIBUTE_VALUES)?;
        for (index, attribute) in self.layout.iter().enumerate() {
            if !(1..=MAX_ITEM_SIZE).contains(&attribute.item_size) {
                return Err(Error::BadOption { name: "itemSize", expected: "from 1 to 16" });
            }
            let values = self.attributes.get(index).map_or(&[][..], Vec::as_slice);
            let expected = self.positions.len() * attribute.item_size;
            if values.len() != expected {
                return Err(Error::AttributeLength { name: attribute.name.clone(), length: values.len(), expected });
            }
            if let Some(index) = first_beyond(values, f32::MAX) {
                return Err(Error::NotFinite { array: format!("attributes.{}", attribute.name), index });
            }
        }
        Ok(())
    }

    fn validate_groups(&self) -> Result<()> {
        let triangles = self.triangles.len();
        for (index, group) in self.groups.iter().enumerate() {
            if u64::from(group.first_triangle) + u64::from(group.triangle_count) > triangles as u64 {
                return Err(Error::GroupOutOfRange { group: index, triangles });
            }
            Error::check_limit("a material index", group.material as usize, MAX_MATERIAL_INDEX as usize)?;
        }
        Ok(())
    }
}

/// The first value that is NaN, or larger in size than `limit`.
fn first_beyond(values: &[f32], limit: f32) -> Option<usize> {
    first_over(bytemuck::cast_slice(values), !0 >> 1, limit.to_bits())
}

/// The first word whose bits in `mask` are over `limit`. The usual case of none is one pass, four at a time.
fn first_over(words: &[u32], mask: u32, limit: u32) -> Option<usize> {
    let (fours, rest) = words.as_chunks();
    let most = fours.iter().fold(u32x4::splat(0), |most, &four| most.max(u32x4::new(four) & u32x4::splat(mask)));
    let is_over = |&word: &u32| word & mask > limit;
    if most.to_array().iter().chain(rest).any(is_over) { words.iter().position(is_over) } else { None }
}
