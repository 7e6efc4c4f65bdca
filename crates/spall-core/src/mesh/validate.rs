//! Checks a mesh from outside, so that nothing after it can index out of range or meet a NaN.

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
        match first_where(indices, |index| index >= vertices as u32) {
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
    first_where(values, |value| value.abs().to_bits() > limit.to_bits())
}

/// Like `position`, but the usual case of no match is one vectorized pass.
fn first_where<T: Copy>(values: &[T], is_bad: impl Fn(T) -> bool) -> Option<usize> {
    let any = values.iter().fold(0u32, |any, &value| any | u32::from(is_bad(value)));
    if any == 0 { None } else { values.iter().position(|&value| is_bad(value)) }
}
