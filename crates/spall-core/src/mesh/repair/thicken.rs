//! Gives a sheet a back and a rim. The front stays where it is, and the new faces wear the sheet's own material,
//! so that a leaf is still a leaf from behind.

use glam::DVec3;

use super::patches::Patch;
use crate::key_table::KeyTable;
use crate::mesh::{Surface, Triangle, area_vector};

#[derive(Clone, Copy, Default)]
pub struct PointNormal {
    pub point: u32,
    pub outward: DVec3,
    /// Toward the middle of the faces around the point.
    toward_faces: DVec3,
    weight: f64,
}

pub struct PointNormals {
    index: KeyTable,
    list: Vec<PointNormal>,
    /// For each face, its corners' places in `list`.
    of_faces: Vec<[u32; 3]>,
}

impl PointNormals {
    fn place(&self, point: u32) -> usize {
        self.index.get([point, 0, 0]).unwrap_or(0) as usize
    }

    pub fn of(&self, point: u32) -> &PointNormal {
        &self.list[self.place(point)]
    }
}

/// Averages of the faces' normals, weighted by their angles. At a crease they are shorter than 1.
pub fn point_normals(surface: &Surface, patch: &Patch) -> PointNormals {
    let (mut index, mut list) = (KeyTable::with_capacity(patch.faces.len()), Vec::new());
    let of_faces = patch.faces.iter().map(|face| {
        let (points, corners) = (surface.points_of(&face.front), surface.corners(&face.front));
        let normal = area_vector(corners).normalize_or_zero();
        [0, 1, 2].map(|k| {
            let place = index.get_or_insert([points[k], 0, 0], list.len() as u32);
            if place as usize == list.len() {
                list.push(PointNormal { point: points[k], ..PointNormal::default() });
            }
            let [u, v] = [1, 2].map(|step| corners[(k + step) % 3] - corners[k]);
            let weight =
                (1.0 - u.normalize_or_zero().dot(v.normalize_or_zero())).max(0.0).sqrt() * normal.length_squared();
            let sum = &mut list[place as usize];
            sum.outward += normal * weight;
            sum.toward_faces += (u + v) / 3.0 * weight;
            sum.weight += weight;
            place
        })
    });
    let of_faces = of_faces.collect();
    for sum in list.iter_mut().filter(|sum| sum.weight > 0.0) {
        (sum.outward, sum.toward_faces) = (sum.outward / sum.weight, sum.toward_faces / sum.weight);
    }
    PointNormals { index, list, of_faces }
}

pub fn thicken(surface: &mut Surface, patch: &Patch, thickness: f64) {
    let normals = point_normals(surface, patch);
    let mut on_rim = vec![false; normals.list.len()];
    patch.boundary.iter().for_each(|&[from, _]| on_rim[normals.place(from)] = true);
    let first_back = surface.points.len() as u32;
    for (normal, &on_rim) in normals.list.iter().zip(&on_rim) {
        // A crease goes deeper, to keep the faces beside it at the full thickness.
        let depth = normal.outward * (thickness / normal.outward.length_squared().max(0.3));
        // A beveled rim does not lie in the plane of the next panel around a corner, where it would flicker.
        let bevel = if on_rim { (0.25 * normal.toward_faces).clamp_length_max(0.1 * thickness) } else { DVec3::ZERO };
        surface.add_point(surface.points[normal.point as usize] - depth + bevel);
    }

    let mut back_vertices = KeyTable::with_capacity(normals.list.len());
    let mut rim_sources = vec![Triangle::default(); normals.list.len()];
    for (face, places) in patch.faces.iter().zip(&normals.of_faces) {
        let [a, b, c] = face.front.vertices;
        let mut back = face.back.unwrap_or(Triangle { vertices: [a, c, b], ..face.front });
        for vertex in &mut back.vertices {
            let (point, is_turned) =
                (first_back + normals.place(surface.point_of[*vertex as usize]) as u32, face.back.is_none());
            let fresh = surface.point_of.len() as u32;
            let copy = back_vertices.get_or_insert([*vertex, is_turned.into(), 0], fresh);
            if copy == fresh {
                surface.copy_vertex(
                    *vertex,
                    point,
                    surface.normal(*vertex).map(|normal| if is_turned { -normal } else { normal }),
                );
            }
            *vertex = copy;
        }
        surface.triangles.extend([face.front, back]);
        for (&place, vertex) in places.iter().zip(face.front.vertices) {
            rim_sources[place as usize] = Triangle { vertices: [vertex; 3], ..face.front };
        }
    }

    for &[from, to] in &patch.boundary {
        let places = [to, from].map(|point| normals.place(point));
        let points = [to, from, first_back + places[1] as u32, first_back + places[0] as u32];
        let normal =
            area_vector([0, 1, 2].map(|k| surface.points[points[k] as usize])).normalize_or(DVec3::Y).as_vec3();
        // Both ends take one vertex's attributes, since the two may lie on opposite sides of a seam in the texture.
        let Triangle { vertices: [source, ..], material } = rim_sources[places[0]];
        let [a, b, c, d] = points.map(|point| surface.copy_vertex(source, point, Some(normal)));
        surface.triangles.extend([[a, b, c], [a, c, d]].map(|vertices| Triangle { vertices, material }));
    }
}
