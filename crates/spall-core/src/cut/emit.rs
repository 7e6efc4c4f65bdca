//! Writes each group of fragments out as a mesh of its own, and the caps between groups as bonds.

use std::hint::select_unpredictable;

use glam::{DVec3, Vec3};

use super::draft::{Blend, Draft};
use super::fragment::{Fragment, Fragments, Side};
use super::merge::Grouping;
use super::{Bond, Piece};
use crate::bounds::Bounds;
use crate::key_table::KeyTable;
use crate::mesh::{Group, Mesh, Moments, Role, Triangle};
use crate::numbering::Numbering;
use crate::sort;

/// A face whose area is under this share of the smaller piece's size squared is left over from a tie.
const LEAST_BOND_AREA: f64 = 1e-6;

struct Emitter<'a> {
    fragments: &'a Fragments<'a>,
    /// For the solid's vertices and then the new ones.
    attributes: Vec<Vec<f32>>,
    /// The draft's vertices that the current piece uses.
    sources: Numbering,
    sorted: Vec<Triangle>,
    sides: Vec<Side>,
    /// The points of those sides. One long list takes fewer wrong guesses of a loop's end than many short ones.
    cap_points: Vec<(u32, Side)>,
}

pub fn pieces(fragments: &Fragments, grouping: &Grouping) -> Vec<Piece> {
    let draft = &fragments.draft;
    let mut emitter = Emitter {
        fragments,
        attributes: blend_attributes(draft),
        sources: Numbering::new(draft.point_of.len()),
        sorted: Vec::new(),
        sides: Vec::new(),
        cap_points: Vec::new(),
    };
    let piece = |members: &[u32]| {
        let members = members.iter().map(|&member| &fragments.list[member as usize]);
        let (mut moments, mut bounds, mut largest) = (Moments::default(), Bounds::EMPTY, (f64::MIN, 0));
        for member in members.clone() {
            moments += member.moments;
            bounds = bounds.union(member.bounds);
            if member.moments.volume() > largest.0 {
                largest = (member.moments.volume(), member.cell);
            }
        }
        let mass = moments.to_mass(draft.solid.bounds.center()).made_physical(&bounds);
        Piece { mesh: emitter.mesh(members, &grouping.piece_of), mass, bounds, cell: largest.1 }
    };
    grouping.members.iter().map(piece).collect()
}

impl Emitter<'_> {
    fn mesh<'f>(&mut self, members: impl ExactSizeIterator<Item = &'f Fragment> + Clone, piece_of: &[u32]) -> Mesh {
        let (fragments, caps) = (self.fragments, &self.fragments.draft.caps);
        // A cap between two fragments of one piece is inside it.
        let is_outer = |side: &&Side| {
            let [front, back] = fragments.caps[side.cap()].fragments;
            piece_of[front as usize] != piece_of[back as usize]
        };
        self.sides.clear();
        members.clone().for_each(|member| self.sides.extend(fragments.sides_of(member).iter().filter(is_outer)));
        let (cap_vertices, cap_triangles) = self
            .sides
            .iter()
            .map(|side| &caps.list[side.cap()])
            .fold((0, 0), |sum, cap| (sum.0 + caps.points_of(cap).len(), sum.1 + caps.triangles_of(cap).len()));

        let mut sorted = std::mem::take(&mut self.sorted);
        let surface = by_material(fragments, members, &mut sorted);
        let mut mesh = self.write_surface(surface, cap_vertices, cap_triangles);
        if has_collapsed(&mesh, 0) {
            mesh = self.write_surface(&self.without_collapsed(surface, &mesh), cap_vertices, cap_triangles);
        }
        self.sorted = sorted;

        let (interior, start) = (&fragments.draft.solid.interior, mesh.triangles.len());
        if interior.relief.is_some() {
            for side in 0..self.sides.len() {
                let (first_vertex, first_triangle) = (mesh.positions.len(), mesh.triangles.len());
                self.write_caps(&mut mesh, side..side + 1);
                super::rough::shade(&mut mesh, first_vertex, first_triangle);
            }
        } else {
            self.write_caps(&mut mesh, 0..self.sides.len());
        }
        close_group(&mut mesh, start, interior.material);
        mesh
    }

    /// `mesh` is made of all of `surface`. The solid's own triangles stay as they are.
    #[cold]
    fn without_collapsed(&self, surface: &[Triangle], mesh: &Mesh) -> Vec<Triangle> {
        let first_new = self.fragments.draft.solid.surface.point_of.len() as u32;
        let (mut kept, mut written) = (surface.to_vec(), mesh.triangles.iter());
        kept.retain(|Triangle { vertices, .. }| {
            !written.next().is_some_and(|triangle| is_collapsed(&mesh.positions, triangle))
                || vertices.iter().all(|&vertex| vertex < first_new)
        });
        kept
    }

    /// It leaves room for the caps.
    #[inline(never)]
    fn write_surface(&mut self, surface: &[Triangle], cap_vertices: usize, cap_triangles: usize) -> Mesh {
        let Draft { solid, points, point_of, .. } = &self.fragments.draft;
        let mut mesh = Mesh {
            positions: Vec::new(),
            triangles: Vec::with_capacity(surface.len() + cap_triangles),
            layout: solid.surface.layout.clone(),
            attributes: Vec::new(),
            groups: Vec::new(),
        };
        let mut rest = surface;
        while let [Triangle { material, .. }, ..] = *rest {
            let (start, is_alike) = (mesh.triangles.len(), |triangle: &Triangle| triangle.material == material);
            let run;
            (run, rest) = rest.split_at(if rest.last().is_some_and(is_alike) {
                rest.len()
            } else {
                rest.partition_point(is_alike)
            });
            mesh.triangles.extend(run.iter().map(|triangle| triangle.vertices));
            close_group(&mut mesh, start, material);
        }

        self.sources.restart();
        self.sources.number(mesh.triangles.as_flattened_mut());
        let (sources, points, point_of) = (self.sources.items(), &points[..], &point_of[..]);
        let vertex_count = sources.len() + cap_vertices;
        mesh.positions = Vec::with_capacity(vertex_count);
        mesh.positions.extend(sources.iter().map(|&vertex| points[point_of[vertex as usize] as usize].as_vec3()));
        let gathered = mesh.layout.iter().zip(&self.attributes).map(|(attribute, values)| match attribute.item_size {
            2 => gather::<2>(values, sources, vertex_count),
            3 => gather::<3>(values, sources, vertex_count),
            size => sources.iter().flat_map(|&vertex| &values[vertex as usize * size..][..size]).copied().collect(),
        });
        mesh.attributes = gathered.collect();
        mesh
    }

    #[inline(never)]
    fn write_caps(&mut self, mesh: &mut Mesh, sides: std::ops::Range<usize>) {
        let (Draft { solid, points, caps, .. }, start) = (&self.fragments.draft, mesh.triangles.len());
        self.cap_points.clear();
        for &side in &self.sides[sides] {
            let (cap, first) = (&caps.list[side.cap()], (mesh.positions.len() + self.cap_points.len()) as u32);
            self.cap_points.extend(caps.points_of(cap).iter().map(|&point| (point, side)));
            mesh.triangles.extend(caps.triangles_of(cap).iter().map(|&[a, b, c]| {
                let second = select_unpredictable(side.is_back(), c, b);
                [first + a, first + second, first + (b ^ c ^ second)]
            }));
        }
        let (points, caps) = (&points[..], &caps.list[..]);
        mesh.positions.extend(self.cap_points.iter().map(|&(point, _)| points[point as usize].as_vec3()));
        for (attribute, values) in mesh.attributes.iter_mut().enumerate() {
            let on_faces = self.cap_points.iter().map(|&(point, side)| {
                (&points[point as usize], &caps[side.cap()].frame, [1.0, -1.0][usize::from(side.is_back())])
            });
            solid.interior.write(attribute, on_faces, values);
        }
        if has_collapsed(mesh, start) {
            let mut places = 0..;
            mesh.triangles.retain(|triangle| places.next() < Some(start) || !is_collapsed(&mesh.positions, triangle));
        }
    }
}

/// The members' triangles in order of material, copied to `buffer` only if they are not so already.
fn by_material<'a, 'f>(
    fragments: &'a Fragments,
    members: impl ExactSizeIterator<Item = &'f Fragment>,
    buffer: &'a mut Vec<Triangle>,
) -> &'a [Triangle] {
    let in_order = |triangles: &[Triangle]| triangles.is_sorted_by_key(|triangle| triangle.material);
    let is_alone = members.len() == 1;
    buffer.clear();
    for triangles in members.map(|member| fragments.triangles_of(member)) {
        if is_alone && in_order(triangles) {
            return triangles;
        }
        buffer.extend_from_slice(triangles);
    }
    if !in_order(buffer) {
        sort::by_integer(buffer, |triangle| triangle.material.into());
    }
    buffer
}

/// Leaving out such a triangle keeps a piece closed, since its two real edges cancel.
#[inline(never)]
fn is_collapsed(positions: &[Vec3], triangle: &[u32; 3]) -> bool {
    let [a, b, c] = triangle.map(|vertex| positions[vertex as usize]);
    a == b || b == c || c == a
}

/// Among the triangles from `start` on. Few have, and one number for each corner rules out nearly all.
#[inline(never)]
fn has_collapsed(Mesh { positions, triangles, .. }: &Mesh, start: usize) -> bool {
    let positions = &positions[..];
    let sum = |vertex: u32| positions[vertex as usize].element_sum();
    let mut rest = triangles[start..].iter();
    while let Some(suspect) = rest.find(|&&[a, b, c]| (sum(a) - sum(b)) * (sum(b) - sum(c)) * (sum(c) - sum(a)) == 0.0)
    {
        if is_collapsed(positions, suspect) {
            return true;
        }
    }
    false
}

fn close_group(mesh: &mut Mesh, start: usize, material: u32) {
    let triangle_count = (mesh.triangles.len() - start) as u32;
    match mesh.groups.last_mut() {
        _ if triangle_count == 0 => {}
        Some(last) if last.material == material => last.triangle_count += triangle_count,
        _ => mesh.groups.push(Group { first_triangle: start as u32, triangle_count, material }),
    }
}

fn gather<const N: usize>(values: &[f32], sources: &[u32], capacity: usize) -> Vec<f32> {
    let (items, mut gathered) = (values.as_chunks::<N>().0, Vec::with_capacity(capacity));
    gathered.extend(sources.iter().map(|&vertex| items[vertex as usize]));
    gathered.into_flattened()
}

#[inline(never)]
fn blend_attributes(draft: &Draft) -> Vec<Vec<f32>> {
    let surface = &draft.solid.surface;
    let blended = surface.layout.iter().zip(&surface.attributes).map(|(attribute, old)| {
        let (size, is_direction) = (attribute.item_size, matches!(attribute.role(), Role::Normal | Role::Tangent));
        let mut values = Vec::with_capacity(old.len() + size * draft.blends.len());
        values.extend_from_slice(old);
        match (size, is_direction) {
            (2, _) => blend_items(old, 2, false, &draft.blends, &mut values),
            (3, true) => blend_items(old, 3, true, &draft.blends, &mut values),
            _ => blend_items(old, size, is_direction, &draft.blends, &mut values),
        }
        values
    });
    blended.collect()
}

/// Inlined, so that the usual sizes get loops of their own.
#[inline(always)]
fn blend_items(old: &[f32], size: usize, is_direction: bool, blends: &[Blend], values: &mut Vec<f32>) {
    values.resize(old.len() + size * blends.len(), 0.0);
    for (blend, new) in blends.iter().zip(values[old.len()..].chunks_exact_mut(size)) {
        let item = |corner: usize| &old[blend.vertices[corner] as usize * size..][..size];
        let (a, b, c) = (item(0), item(1), item(2));
        for k in 0..size {
            new[k] = a[k] + (b[k] - a[k]) * blend.weights[0] + (c[k] - a[k]) * blend.weights[1];
        }
        if is_direction {
            Vec3::from_slice(new).normalize_or(Vec3::from_slice(a)).write_to_slice(new);
        }
    }
}

pub fn bonds(fragments: &Fragments, grouping: &Grouping) -> Vec<Bond> {
    let mut index = KeyTable::with_capacity(fragments.caps.len());
    let mut bonds: Vec<Bond> = Vec::with_capacity(fragments.caps.len());
    for (measure, cap) in fragments.caps.iter().zip(&fragments.draft.caps.list) {
        let [front, back] = measure.fragments.map(|fragment| grouping.piece_of[fragment as usize]);
        let [a, b] = measure.fragments.map(|fragment| fragments.list[fragment as usize].bounds.size().length_squared());
        if front == back || measure.area <= LEAST_BOND_AREA * a.min(b) {
            continue;
        }
        let between = [front.min(back), front.max(back)];
        let slot = index.get_or_insert([between[0], between[1], 0], bonds.len() as u32) as usize;
        if slot == bonds.len() {
            bonds.push(Bond { between, ..Bond::default() });
        }
        bonds[slot].area += measure.area;
        bonds[slot].centroid += measure.centroid * measure.area;
        bonds[slot].normal += cap.frame.normal * if front < back { measure.area } else { -measure.area };
    }
    for bond in &mut bonds {
        bond.centroid /= bond.area;
        bond.normal = bond.normal.normalize_or(DVec3::Y);
    }
    bonds
}
