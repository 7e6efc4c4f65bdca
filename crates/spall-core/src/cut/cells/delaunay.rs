//! The Delaunay tetrahedra of the sites, by insertion (Bowyer and Watson, 1981).
//!
//! Each is a corner of the Voronoi diagram, made once for its four cells. New corners are interpolated along the
//! edges that a new cell cuts, which stays accurate where solving for the center of a flat tetrahedron does not.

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

#[derive(Clone, Copy, Default)]
struct OpenEdge {
    sites: u64,
    side: u32,
    insertion: u32,
}

pub struct Delaunay {
    /// The real sites, then four ghosts so far out that their cells miss the region. They keep all real cells finite.
    pub sites: Vec<DVec3>,
    pub tetrahedra: Vec<Tetrahedron>,
    unused: Vec<u32>,
    latest: u32,
    insertion: u32,
    /// For each tetrahedron, the last insertion that tested it, and the intrusion found.
    tested: Vec<(u32, f64)>,
    cavity: Vec<u32>,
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
            tested: vec![(0, 0.0)],
            cavity: Vec::with_capacity(64),
            fresh: Vec::with_capacity(64),
            open_edges: vec![OpenEdge::default(); 512],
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
        self.tested[holder as usize] = (self.insertion, intrusion);
        self.dig_cavity(holder, site);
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

    /// Collects the tetrahedra that `site` intrudes on, and drafts a new one on each side of their boundary.
    fn dig_cavity(&mut self, start: u32, site: u32) {
        let point = self.sites[site as usize];
        self.cavity.clear();
        self.fresh.clear();
        self.cavity.push(start);
        let mut next = 0;
        while let Some(&index) = self.cavity.get(next) {
            next += 1;
            let (old, depth) = (self.tetrahedra[index as usize], self.tested[index as usize].1);
            for side in 0..4 {
                let mut sites = old.sites;
                sites[side] = site;
                let center = if old.across[side] == NONE {
                    circumcenter(sites.map(|site| self.sites[site as usize]))
                } else {
                    let beyond = old.across[side] as usize / 4;
                    let (neighbor, tested) = (&self.tetrahedra[beyond], &mut self.tested[beyond]);
                    if tested.0 != self.insertion {
                        *tested = (self.insertion, neighbor.intrusion(point, &self.sites));
                        if tested.1 > 0.0 {
                            self.cavity.push(beyond as u32);
                        }
                    }
                    if tested.1 > 0.0 {
                        continue;
                    }
                    old.center + (neighbor.center - old.center) * (depth / (depth - tested.1))
                };
                self.fresh.push((Tetrahedron { sites, across: old.across, center, anchor: site }, side));
            }
        }
    }

    fn fill_cavity(&mut self) -> Result<()> {
        for &index in &self.cavity {
            self.tetrahedra[index as usize].sites[0] = NONE;
            self.unused.push(index);
        }
        if self.open_edges.len() < 6 * self.fresh.len() {
            self.open_edges.resize((6 * self.fresh.len()).next_power_of_two(), OpenEdge::default());
        }

        const OTHERS: [[usize; 3]; 4] = [[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]];
        let mut joined = 0;
        for draft in 0..self.fresh.len() {
            let (tetrahedron, base) = self.fresh[draft];
            let index = self.store(tetrahedron);
            if tetrahedron.across[base] != NONE {
                let outside = tetrahedron.across[base] as usize;
                self.tetrahedra[outside / 4].across[outside % 4] = 4 * index + base as u32;
            }
            let [i, j, k] = OTHERS[base];
            for (side, a, b) in [(i, j, k), (j, i, k), (k, i, j)] {
                joined += self.join_at_edge(4 * index + side as u32, tetrahedron.sites[a], tetrahedron.sites[b])?;
            }
        }
        if 2 * joined == 3 * self.fresh.len() { Ok(()) } else { Err(Error::CutFailed) }
    }

    fn store(&mut self, tetrahedron: Tetrahedron) -> u32 {
        if let Some(slot) = self.unused.pop() {
            self.tetrahedra[slot as usize] = tetrahedron;
            self.latest = slot;
        } else {
            self.latest = self.tetrahedra.len() as u32;
            self.tetrahedra.push(tetrahedron);
            self.tested.push((0, 0.0));
        }
        self.latest
    }

    /// Two new tetrahedra meet at each edge of the cavity's boundary. Returns 1 for the second of them.
    #[inline]
    fn join_at_edge(&mut self, side: u32, a: u32, b: u32) -> Result<usize> {
        let sites = u64::from(a.min(b)) << 32 | u64::from(a.max(b));
        let mask = self.open_edges.len() - 1;
        let mut slot = (sites.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize & mask;
        while self.open_edges[slot].insertion == self.insertion && self.open_edges[slot].sites != sites {
            slot = (slot + 1) & mask;
        }
        let open = &mut self.open_edges[slot];
        if open.insertion != self.insertion {
            *open = OpenEdge { sites, side, insertion: self.insertion };
            return Ok(0);
        }
        let other = std::mem::replace(&mut open.side, NONE);
        if other == NONE {
            return Err(Error::CutFailed);
        }
        self.tetrahedra[side as usize / 4].across[side as usize % 4] = other;
        self.tetrahedra[other as usize / 4].across[other as usize % 4] = side;
        Ok(1)
    }
}

fn circumcenter([origin, a, b, c]: [DVec3; 4]) -> DVec3 {
    let [a, b, c] = [a - origin, b - origin, c - origin];
    let squares = DVec3::new(a.length_squared(), b.length_squared(), c.length_squared());
    origin + DMat3::from_cols(b.cross(c), c.cross(a), a.cross(b)) * squares / (2.0 * a.dot(b.cross(c)))
}
