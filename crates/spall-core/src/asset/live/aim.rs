//! Where a hit's cracks go: sites that crowd around it, and a ring of sites beyond them that fence off the rest.

use glam::{DMat3, DVec3, Vec3};

use super::{Hit, Part, Style};
use crate::asset::Asset;
use crate::bounds::Bounds;
use crate::random::Random;
use crate::sort;

/// The fence lies between these multiples of the radius, and its sites are the third apart.
pub const FENCE: [f64; 3] = [1.1, 1.45, 0.95];
/// In a block the fence is a dome, which takes more sites than a ring, so they are this far apart.
const DOME_SPACING: f64 = 1.1;
/// The share of the reach's volume that has half of the pieces.
const CORE: f64 = 0.25;
/// How many times as long along the grain a splinter is.
const STRETCH: f64 = 4.0;
/// Thinner than this share of its width, an asset is a plate.
const FLAT: f64 = 0.15;
/// The slope at which the cracks through a plate spread toward its far side, so that the pieces come free that way.
const FLARE: f64 = 0.2;

/// A point inside a leaf, from the hit's point and after the instance's scale.
#[derive(Clone, Copy)]
pub struct Sample {
    pub offset: DVec3,
    pub leaf: u32,
}

/// Around all that a hit samples, in the asset's space.
pub fn region_of(hit: &Hit, scale: DVec3) -> Bounds {
    let (center, half) = (hit.point.as_dvec3() / scale, FENCE[1] * f64::from(hit.radius) / scale.abs());
    Bounds { min: center - half, max: center + half }
}

/// From the asset's space to the one in which cells are round.
pub fn metric_of(asset: &Asset, style: Style) -> DMat3 {
    let mut factors = asset.live_scale().abs();
    if style == Style::Splinters {
        factors[(asset.bounds.size() * asset.live_scale().abs()).max_position()] /= STRETCH;
    }
    DMat3::from_diagonal(factors)
}

/// Each chunk is cut by the sites that lie in it, so one that is already as fine as the pattern stays whole.
pub fn parts_of(asset: &Asset, hit: &Hit, mut samples: Vec<Sample>, random: &mut Random) -> Vec<Part> {
    let (scale, radius) = (asset.live_scale(), f64::from(hit.radius));
    let size = asset.bounds.size() * scale.abs();
    let is_pierced = size.min_element() < (FLAT * size.max_element()).min(radius);
    let thin = is_pierced.then(|| size.min_position());
    // Sites in one plane give cells that go right through, and so cannot lock each other in.
    let level = thin.map_or(0.0, |thin| flatten(&mut samples, thin));
    sort::by_float(&mut samples, |sample| sample.offset.length_squared());
    let within = |times: f64| samples.partition_point(|sample| sample.offset.length() < times * radius);
    let reached = &samples[..within(1.0)];
    if reached.is_empty() {
        return Vec::new();
    }
    let wanted = match thin {
        Some(thin) if hit.style == Style::Radial => web(hit, &samples, thin, random),
        // Later rounds make up for the sites that are too near each other.
        _ => (0..4).flat_map(|_| crowd(hit.pieces as usize, reached, random)).collect(),
    };
    let mut sites = spaced(wanted, f64::from(hit.least_size));
    sites.truncate(hit.pieces as usize);
    let inner = sites.len();
    let spacing = if is_pierced { FENCE[2] } else { DOME_SPACING };
    sites.extend(spaced(samples[within(FENCE[0])..within(FENCE[1])].to_vec(), spacing * radius));

    let mut parts: Vec<(u32, Part)> = Vec::new();
    for (rank, site) in sites.iter().enumerate() {
        let name = asset.name_of(site.leaf);
        let at = parts.iter().position(|(other, _)| *other == name).unwrap_or(parts.len());
        if at == parts.len() {
            let is_reached = |&leaf: &u32| asset.name_of(leaf) == name && reached.iter().any(|one| one.leaf == leaf);
            parts.push((
                name,
                Part { leaves: hit.leaves.iter().copied().filter(is_reached).collect(), ..Part::default() },
            ));
        }
        let mut offset = site.offset;
        if let Some(thin) = thin {
            offset[thin] = level - level.signum() * FLARE * offset.length();
        }
        parts[at].1.sites.push(((hit.point.as_dvec3() + offset) / scale).as_vec3());
        parts[at].1.inner += u32::from(rank < inner);
    }
    parts.into_iter().map(|(_, part)| part).filter(|part| part.inner > 0 && part.sites.len() > 2).collect()
}

/// Moves the samples along `axis` to the hit's level, and returns how far the middle of them was from it.
fn flatten(samples: &mut [Sample], axis: usize) -> f64 {
    samples.iter_mut().map(|sample| std::mem::take(&mut sample.offset[axis])).sum::<f64>() / samples.len() as f64
}

/// `reached` is in order of distance.
fn crowd(count: usize, reached: &[Sample], random: &mut Random) -> Vec<Sample> {
    let slope = CORE / (1.0 - CORE);
    let site = |index: usize| {
        let rank = (index as f64 + random.unit()) / count as f64;
        reached[((reached.len() - 1) as f64 * 0.8 * rank * slope / (1.0 - rank + rank * slope)) as usize]
    };
    (0..count).map(site).collect()
}

/// Sites on spokes and rings across a pane, whose cracks run out from the hit and around it.
fn web(hit: &Hit, samples: &[Sample], thin: usize, random: &mut Random) -> Vec<Sample> {
    let (radius, rings) = (f64::from(hit.radius), (hit.pieces / 9).max(1));
    let (spokes, mut sites) = (hit.pieces / rings, Vec::new());
    for spoke in 0..spokes {
        let angle = std::f64::consts::TAU * (f64::from(spoke) + 0.7 * random.unit()) / f64::from(spokes);
        let (sine, cosine) = libm::sincos(angle);
        for ring in 0..rings {
            let share = (f64::from(ring) + 0.9 + 0.1 * random.unit()) / f64::from(rings);
            let (mut offset, reach) = (DVec3::ZERO, 0.8 * radius * share * share.sqrt());
            (offset[(thin + 1) % 3], offset[(thin + 2) % 3]) = (reach * cosine, reach * sine);
            let nearest = samples.iter().min_by_key(|sample| sample.offset.distance_squared(offset).to_bits());
            let on_pane = nearest.filter(|sample| sample.offset.distance(offset) < 0.25 * radius);
            sites.extend(on_pane.map(|sample| Sample { offset, leaf: sample.leaf }));
        }
    }
    sites
}

/// Leaves out each that is too near an earlier one.
fn spaced(candidates: Vec<Sample>, least: f64) -> Vec<Sample> {
    let mut kept: Vec<Sample> = Vec::new();
    for candidate in candidates {
        if kept.iter().all(|other| other.offset.distance_squared(candidate.offset) > least * least) {
            kept.push(candidate);
        }
    }
    kept
}

/// The middles of `count` even groups of a leaf's vertices.
pub fn even_sites(points: &mut [Vec3], count: usize, sites: &mut Vec<Vec3>) {
    let bounds = Bounds::of(points.iter().map(|point| point.as_dvec3()));
    if count == 1 {
        return sites.push(bounds.center().as_vec3());
    }
    let axis = bounds.size().max_position();
    sort::by_float(points, |point| point[axis].into());
    let (low, high) = points.split_at_mut(points.len() / count * (count / 2));
    even_sites(low, count / 2, sites);
    even_sites(high, count - count / 2, sites);
}
