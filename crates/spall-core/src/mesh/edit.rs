//! Adds to a surface, and turns its faces, keeping every attribute in step.

use glam::{DVec3, Vec3};

use super::{Interior, Role, Surface, Triangle, area_vector};
use crate::frame::Frame;
use crate::key_table::KeyTable;

impl Surface {
    /// Rounded as it will be stored, so that what is closed now is closed then.
    pub fn add_point(&mut self, position: DVec3) -> u32 {
        self.points.push(position.as_vec3().as_dvec3());
        self.points.len() as u32 - 1
    }

    fn normal_slot(&self) -> Option<usize> {
        self.layout.iter().position(|attribute| attribute.role() == Role::Normal)
    }

    pub fn normal(&self, vertex: u32) -> Option<Vec3> {
        self.normal_slot().map(|slot| Vec3::from_slice(&self.attributes[slot][3 * vertex as usize..]))
    }

    /// A new vertex at `point`, with the attributes of `source` and maybe another normal.
    pub fn copy_vertex(&mut self, source: u32, point: u32, normal: Option<Vec3>) -> u32 {
        let vertex = self.point_of.len();
        self.point_of.push(point);
        for (attribute, values) in self.layout.iter().zip(&mut self.attributes) {
            values
                .extend_from_within(source as usize * attribute.item_size..(source as usize + 1) * attribute.item_size);
        }
        if let Some((slot, normal)) = self.normal_slot().zip(normal) {
            normal.write_to_slice(&mut self.attributes[slot][3 * vertex..]);
        }
        vertex as u32
    }

    /// A triangle that looks like a cut face.
    pub fn add_face(&mut self, points: [u32; 3], frame: &Frame, interior: &Interior) {
        let first = self.point_of.len() as u32;
        self.point_of.extend(points);
        for (attribute, values) in self.attributes.iter_mut().enumerate() {
            interior.write(attribute, points.iter().map(|&point| (&self.points[point as usize], frame, 1.0)), values);
        }
        self.triangles.push(Triangle { vertices: [first, first + 1, first + 2], material: interior.material });
    }

    /// Turns triangles around. A normal that would then point backward is turned too.
    pub fn flip(&mut self, triangles: &mut [Triangle]) {
        let mut turned = KeyTable::with_capacity(0);
        for triangle in triangles {
            triangle.vertices.swap(1, 2);
            let facing = area_vector(self.corners(triangle)).as_vec3();
            for vertex in &mut triangle.vertices {
                let Some(normal) = self.normal(*vertex).filter(|normal| normal.dot(facing) < 0.0) else { continue };
                let (source, fresh) = (*vertex, self.point_of.len() as u32);
                *vertex = turned.get_or_insert([source, 0, 0], fresh);
                if *vertex == fresh {
                    self.copy_vertex(source, self.point_of[source as usize], Some(-normal));
                }
            }
        }
    }
}
