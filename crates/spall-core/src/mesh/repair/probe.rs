//! Looks at what is in front of and behind a spread of points on some faces, along the axis nearest to each normal.

use glam::DVec3;

use crate::mesh::ray::{Piercing, across, pierce_all};
use crate::mesh::{Corners, Surface, Triangle, area_vector};

pub struct Probe {
    pub position: DVec3,
    pub normal: DVec3,
    /// The area that it stands for.
    pub area: f64,
    /// The faces on its line.
    pub hits: Vec<Hit>,
}

pub struct Hit {
    /// Along the probe's normal: negative behind it.
    pub distance: f64,
    /// Whether the face looks the same way as the probe.
    pub faces_along: bool,
}

/// `count` points, spread evenly over triangles whose areas add up to `area`.
pub fn spread(triangles: impl Iterator<Item = Corners>, area: f64, count: usize) -> Vec<Probe> {
    let (share, mut covered, mut probes) = (area / count as f64, 0.0, Vec::new());
    for corners @ [a, b, c] in triangles {
        covered += area_vector(corners).length();
        while (probes.len() as f64 + 0.5) * share < covered && probes.len() < count {
            // Steps of irrational length cover a square evenly, and the fold puts them in the triangle.
            let [u, v] = [0.754_877_666, 0.569_840_291].map(|step| (0.31 + step * probes.len() as f64).fract());
            let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
            let (position, normal) = (a + (b - a) * u + (c - a) * v, area_vector(corners).normalize_or(DVec3::Y));
            probes.push(Probe { position, normal, area: share, hits: Vec::new() });
        }
    }
    probes
}

/// Fills in each probe's hits on `triangles`.
pub fn cast(surface: &Surface, triangles: &[Triangle], mut probes: Vec<&mut Probe>) {
    for axis in 0..3 {
        let mut along: Vec<_> = probes.iter_mut().filter(|probe| probe.normal.abs().max_position() == axis).collect();
        let lines: Vec<_> = along.iter().map(|probe| across(probe.position, axis)).collect();
        for (probe, piercings) in along.iter_mut().zip(pierce_all(surface, triangles, axis, &lines).iter()) {
            let (depth, lean) = (probe.position[axis], probe.normal[axis]);
            let hit = |piercing: &Piercing| Hit {
                distance: (piercing.depth - depth) * lean,
                faces_along: (piercing.entering < 0) == (lean > 0.0),
            };
            probe.hits = piercings.iter().map(hit).collect();
        }
    }
}

impl Probe {
    /// The nearest face that is more than `margin` behind.
    pub fn behind(&self, margin: f64) -> Option<&Hit> {
        self.hits.iter().filter(|hit| hit.distance < -margin).min_by_key(|hit| (-hit.distance).to_bits())
    }
}
