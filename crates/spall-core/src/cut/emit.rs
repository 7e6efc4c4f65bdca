//! Writes each group of fragments out as a mesh of its own, and the caps between groups as bonds.

use glam::{DVec3, Vec3, Vec3A};

use super::draft::{Blend, Draft};
use super::fragment::{Fragment, Fragments, Side};
use super::merge::Grouping;
use super::numbering::Numbering;
use super::{Bond, Piece};
use crate::bounds::Bounds;
use crate::key_table::KeyTable;
use crate::mesh::{Group, Mesh, Moments, Role, Triangle};
use crate::sort;

/// A face whose area is under this share of the smaller piece's size squared is left over from a tie.
const LEAST_BOND_AREA: f64 = 1e-6;

struct Emitter<'a> {
    fragments: &'a Fragments<'a>,
    /// For the solid's vertices and then the new ones.
    attributes: Vec<Vec<f32>>,
    positions: Vec<Vec3>,
    /// The draft's vertices that the current piece uses.
    sources: Numbering,
    sorted: Vec<Triangle>,
    sides: Vec<Side>,
}

pub fn pieces(fragments: &Fragments, grouping: &Grouping) -> Vec<Piece> {
    let draft = &fragments.draft;
    let mut emitter = Emitter {
        fragments,
        attributes: blend_attributes(draft),
        positions: draft.point_of.iter().map(|&point| draft.points[point as usize].as_vec3()).collect(),
        sources: Numbering::new(draft.point_of.len()),
        sorted: Vec::new(),
        sides: Vec::new(),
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
        let mut mesh = Mesh {
            positions: Vec::new(),
            triangles: Vec::with_capacity(surface.len() + cap_triangles),
            layout: fragments.draft.solid.surface.layout.clone(),
            attributes: Vec::new(),
            groups: Vec::new(),
        };
        self.write_surface(&mut mesh, surface, cap_vertices);
        self.write_caps(&mut mesh);
        self.sorted = sorted;
        mesh
    }

    #[inline(never)]
    fn write_surface(&mut self, mesh: &mut Mesh, surface: &[Triangle], cap_vertices: usize) {
        let draft = &self.fragments.draft;
        let positions = &self.positions[..];
        let position = |vertex: u32| positions[vertex as usize];
        let first_new = draft.solid.surface.point_of.len() as u32;
        for run in surface.chunk_by(|a, b| a.material == b.material) {
            let start = mesh.triangles.len();
            for &Triangle { vertices: [a, b, c], .. } in run {
                if a.max(b).max(c) < first_new || !is_collapsed([position(a), position(b), position(c)]) {
                    mesh.triangles.push([a, b, c]);
                }
            }
            close_group(mesh, start, run[0].material);
        }

        self.sources.restart();
        self.sources.number(mesh.triangles.as_flattened_mut());
        let sources = self.sources.items();
        let vertex_count = sources.len() + cap_vertices;
        mesh.positions.reserve_exact(vertex_count);
        mesh.positions.extend(sources.iter().map(|&vertex| position(vertex)));
        let gathered = mesh.layout.iter().zip(&self.attributes).map(|(attribute, values)| match attribute.item_size {
            2 => gather::<2>(values, sources, vertex_count),
            3 => gather::<3>(values, sources, vertex_count),
            size => sources.iter().flat_map(|&vertex| &values[vertex as usize * size..][..size]).copied().collect(),
        });
        mesh.attributes = gathered.collect();
    }

    #[inline(never)]
    fn write_caps(&self, mesh: &mut Mesh) {
        let (draft, start) = (&self.fragments.draft, mesh.triangles.len());
        for side in &self.sides {
            let (cap, first) = (&draft.caps.list[side.cap()], mesh.positions.len());
            let points = draft.caps.points_of(cap).iter().map(|&point| draft.points[point as usize]);
            mesh.positions.extend(points.clone().map(|point| point.as_vec3()));
            for (attribute, values) in mesh.attributes.iter_mut().enumerate() {
                draft.solid.interior.write(attribute, &cap.frame, side.is_back(), points.clone(), values);
            }
            let (positions, first, first_triangle) = (&mesh.positions[first..], first as u32, mesh.triangles.len());
            for &[a, b, c] in draft.caps.triangles_of(cap) {
                if !is_collapsed([positions[a as usize], positions[b as usize], positions[c as usize]]) {
                    let (b, c) = if side.is_back() { (c, b) } else { (b, c) };
                    mesh.triangles.push([first + a, first + b, first + c]);
                }
            }
            if draft.solid.interior.relief.is_some() {
                super::rough::shade(mesh, first as usize, first_triangle);
            }
        }
        close_group(mesh, start, draft.solid.interior.material);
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
#[inline]
fn is_collapsed([a, b, c]: [Vec3; 3]) -> bool {
    let [a, b, c] = [Vec3A::from(a), Vec3A::from(b), Vec3A::from(c)];
    (a == b) | (b == c) | (c == a)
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
