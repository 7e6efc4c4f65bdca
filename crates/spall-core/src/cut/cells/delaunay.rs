//! The Delaunay tetrahedra of the sites, by insertion (Bowyer and Watson, 1981).
//!
//! Each is a corner of the Voronoi diagram, made once for its four cells. New corners are interpolated along the
//! edges that a new cell cuts, which stays accurate where solving for the center of a flat tetrahedron does not.

use std::hint::select_unpredictable;

use glam::{DMat3, DVec3};

use crate::bounds::Bounds;
use crate::{Error, NONE, Result};

#[derive(Clone, Copy)]
pub struct Tetrahedron {
    /// Positively oriented. The first is `NONE` in an unused slot.
    pub sites: [u32; 4],
    /// For the side opposite each site, the same side of the neighbor there, as `4 * tetrahedron + side`.
    pub across: [u32; 4],
    pub center: DVec3,
    /// One of its sites, and a real one, to measure from.
    anchor: u32,
}

impl Tetrahedron {
    /// How much nearer `point` is to the center than the tetrahedron's own sites are, in squared distance.
    #[inline]
    fn intrusion(&self, point: DVec3, sites: &[DVec3]) -> f64 {
        let anchor = sites[self.anchor as usize];
        (point - anchor).dot(2.0 * self.center - point - anchor)
    }
}

/// An edge of the cavity's boundary, one way, and the side of a new tetrahedron that stands on it.
#[derive(Clone, Copy, Default)]
struct OpenEdge {
    sites: u64,
    side: u32,
    insertion: u32,
}

/// For each side of a tetrahedron, the sites on it, all turning the same way.
const AROUND: [[usize; 3]; 4] = [[1, 2, 3], [0, 3, 2], [0, 1, 3], [0, 2, 1]];

pub struct Delaunay {
    /// The real sites, then four ghosts so far out that their cells miss the region. They keep all real cells finite.
    pub sites: Vec<DVec3>,
    pub tetrahedra: Vec<Tetrahedron>,
    unused: Vec<u32>,
    latest: u32,
    insertion: u32,
    /// For each tetrahedron, the last insertion that tested it.
    tested: Vec<u32>,
    /// Tetrahedra, each with its intrusion.
    cavity: Vec<(u32, f64)>,
    /// The cavity's outer sides, as four times a place in it and a side, each with the intrusion beyond.
    boundary: Vec<(u32, f64)>,
    fresh: Vec<(Tetrahedron, usize)>,
    open_edges: Vec<OpenEdge>,
}

impl Delaunay {
    /// `region` holds the sites that will be inserted, and all points that will be located.
    pub fn new(mut sites: Vec<DVec3>, region: &Bounds) -> Self {
        let (first_ghost, center, reach) = (sites.len() as u32, region.center(), 3.0 * region.diagonal());
        let ghosts = [[1.0, 1.0, 1.0], [-1.0, 1.0, -1.0], [1.0, -1.0, -1.0], [-1.0, -1.0, 1.0]];
        sites.extend(ghosts.map(|ghost| center + reach * DVec3::from(ghost)));
        let all_ghosts = [0, 1, 2, 3].map(|ghost| first_ghost + ghost);
        let mut tetrahedra = Vec::with_capacity(7 * sites.len() + 32);
        tetrahedra.push(Tetrahedron { sites: all_ghosts, across: [NONE; 4], center, anchor: first_ghost });
        Self {
            sites,
            tetrahedra,
            unused: Vec::with_capacity(64),
            latest: 0,
            insertion: 0,
            tested: vec![0],
            cavity: vec![(0, 0.0); 64],
            boundary: vec![(0, 0.0); 128],
            fresh: Vec::with_capacity(64),
            open_edges: vec![OpenEdge::default(); 1024],
        }
    }

    /// Returns false, and does nothing, if another site is within `spacing`.
    #[inline(never)]
    pub fn insert(&mut self, site: u32, spacing: f64) -> Result<bool> {
        let point = self.sites[site as usize];
        let (holder, intrusion) = self.walk_to(point);
        let is_near = |&other: &u32| self.sites[other as usize].distance_squared(point) <= spacing * spacing;
        if self.tetrahedra[holder as usize].sites.iter().any(is_near) {
            return Ok(false);
        }
        if intrusion <= 0.0 {
            return Err(Error::CutFailed);
        }
        self.insertion += 1;
        self.tested[holder as usize] = self.insertion;
        self.cavity[0] = (holder, intrusion);
        let (dug, sides) = self.dig_cavity(point);
        self.draft_on_boundary(sides, site);
        for &(index, _) in &self.cavity[..dug] {
            self.tetrahedra[index as usize].sites[0] = NONE;
        }
        self.unused.extend(self.cavity[..dug].iter().map(|&(index, _)| index));
        self.fill_cavity()?;
        Ok(true)
    }

    /// Intrusion rises toward the tetrahedron that holds the point.
    fn walk_to(&self, point: DVec3) -> (u32, f64) {
        let mut best = (self.latest, self.tetrahedra[self.latest as usize].intrusion(point, &self.sites));
        loop {
            let here = best.0;
            for side in self.tetrahedra[here as usize].across.into_iter().filter(|&side| side != NONE) {
                let intrusion = self.tetrahedra[side as usize / 4].intrusion(point, &self.sites);
                if intrusion > best.1 {
                    best = (side / 4, intrusion);
                }
            }
            if best.0 == here {
                return best;
            }
        }
    }

    /// Spreads the cavity to all that `point` intrudes on. Returns its length, and its boundary's.
    #[inline(never)]
    fn dig_cavity(&mut self, point: DVec3) -> (usize, usize) {
        let (mut next, mut dug, mut sides) = (0, 1, 0);
        while next < dug {
            if (dug + 4 > self.cavity.len()) | (sides + 4 > self.boundary.len()) {
                self.make_room();
            }
            let old = &self.tetrahedra[self.cavity[next].0 as usize];
            // Each is written to both lists, and then counted in one at most, since a branch would be a guess.
            for (side, &across) in old.across.iter().enumerate() {
                let mut intrusion = 0.0;
                if across != NONE {
                    let beyond = across as usize / 4;
                    intrusion = self.tetrahedra[beyond].intrusion(point, &self.sites);
                    let is_new = std::mem::replace(&mut self.tested[beyond], self.insertion) != self.insertion;
                    self.cavity[dug] = (beyond as u32, intrusion);
                    dug += usize::from(is_new & (intrusion > 0.0));
                }
                self.boundary[sides] = ((4 * next + side) as u32, intrusion);
                sides += 1 - usize::from(intrusion > 0.0);
            }
            next += 1;
        }
        (dug, sides)
    }

    #[cold]
    #[inline(never)]
    fn make_room(&mut self) {
        self.cavity.extend_from_within(..);
        self.boundary.extend_from_within(..);
    }

    /// Drafts a new tetrahedron on each of the boundary's sides.
    #[inline(never)]
    fn draft_on_boundary(&mut self, sides: usize, site: u32) {
        self.fresh.clear();
        self.fresh.extend(self.boundary[..sides].iter().map(|&(place, beyond)| {
            let ((index, depth), side) = (self.cavity[place as usize / 4], place as usize % 4);
            let old = &self.tetrahedra[index as usize];
            let sites = [0, 1, 2, 3].map(|k| select_unpredictable(k == side, site, old.sites[k]));
            let center = match self.tetrahedra.get(old.across[side] as usize / 4) {
                Some(neighbor) => old.center + (neighbor.center - old.center) * (depth / (depth - beyond)),
                None => circumcenter(sites.map(|site| self.sites[site as usize])),
            };
            (Tetrahedron { sites, across: old.across, center, anchor: site }, side)
        }));
    }

    /// Two new tetrahedra meet at each edge of the cavity's boundary, and run along it opposite ways.
    #[inline(never)]
    fn fill_cavity(&mut self) -> Result<()> {
        if self.open_edges.len() < 12 * self.fresh.len() {
            self.open_edges.resize((12 * self.fresh.len()).next_power_of_two(), OpenEdge::default());
        }
        let (count, known) = (self.fresh.len(), self.tetrahedra.len());
        let grown = known + count.saturating_sub(self.unused.len());
        self.tetrahedra.resize(grown, self.tetrahedra[0]);
        self.tested.resize(grown, 0);
        let left = self.unused.len().saturating_sub(count);
        self.unused[left..].reverse();
        self.unused.extend(known as u32..grown as u32);
        let (tetrahedra, edges, insertion) = (&mut self.tetrahedra[..], &mut self.open_edges[..], self.insertion);
        let drafts = self.fresh.iter().zip(&self.unused[left..]);

        for (&(ref tetrahedron, base), &index) in drafts.clone() {
            tetrahedra[index as usize] = *tetrahedron;
            let outside = tetrahedron.across[base % 4] as usize;
            if let Some(neighbor) = tetrahedra.get_mut(outside / 4) {
                neighbor.across[outside % 4] = 4 * index + base as u32;
            }
            for (side, from, to) in edges_on(tetrahedron, base) {
                let (sites, open) = find_edge(edges, insertion, from, to);
                if open.insertion == insertion {
                    return Err(Error::CutFailed);
                }
                *open = OpenEdge { sites, side: 4 * index + side as u32, insertion };
            }
        }
        for (&(ref tetrahedron, base), &index) in drafts {
            for (side, from, to) in edges_on(tetrahedron, base) {
                let (_, open) = find_edge(edges, insertion, to, from);
                if open.insertion != insertion {
                    return Err(Error::CutFailed);
                }
                tetrahedra[index as usize].across[side] = open.side;
            }
            self.latest = index;
        }
        self.unused.truncate(left);
        Ok(())
    }
}

/// The edges of the side `base`, each after the other side that it is on.
#[inline(always)]
fn edges_on(Tetrahedron { sites, .. }: &Tetrahedron, base: usize) -> [(usize, u32, u32); 3] {
    let [i, j, k] = AROUND[base % 4];
    let (i, j, k) = (i % 4, j % 4, k % 4);
    [(i, sites[j], sites[k]), (j, sites[k], sites[i]), (k, sites[i], sites[j])]
}

/// An edge's key, and its slot, which is left from an earlier insertion if the edge is not there.
#[inline(always)]
fn find_edge(edges: &mut [OpenEdge], insertion: u32, from: u32, to: u32) -> (u64, &mut OpenEdge) {
    let (sites, mask) = (u64::from(from) << 32 | u64::from(to), edges.len() - 1);
    let mut slot = (sites.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize & mask;
    while (edges[slot].insertion == insertion) & (edges[slot].sites != sites) {
        slot = (slot + 1) & mask;
    }
    (sites, &mut edges[slot])
}

fn circumcenter([origin, a, b, c]: [DVec3; 4]) -> DVec3 {
    let [a, b, c] = [a - origin, b - origin, c - origin];
    let squares = DVec3::new(a.length_squared(), b.length_squared(), c.length_squared());
    origin + DMat3::from_cols(b.cross(c), c.cross(a), a.cross(b)) * squares / (2.0 * a.dot(b.cross(c)))
}
