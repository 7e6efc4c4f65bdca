//! Sites that crowd around a point. They are chosen by the share of the volume that is nearer to it,
//! so the crowding is the same in a block, a wall and a rod.

use glam::DVec3;

use super::volume_samples::sample_volume;
use crate::mesh::Solid;
use crate::random::Random;
use crate::sort;

/// With no radius given, half of the sites are in this share of the volume.
const DEFAULT_CORE: f64 = 0.1;
const MOST_SAMPLES: usize = 200_000;

/// The sites, and the volume of the smallest cells as a share of the average.
pub fn sites(
    solid: &Solid,
    count: usize,
    center: DVec3,
    radius: Option<f64>,
    random: &mut Random,
) -> (Vec<DVec3>, f64) {
    // A small radius needs many samples before enough fall inside it.
    let sample_count = (count * if radius.is_some() { 256 } else { 32 }).min(MOST_SAMPLES);
    let mut samples = sample_volume(solid, sample_count, random);
    sort::by_float(&mut samples, |sample| sample.distance_squared(center));
    let within = |radius: f64| samples.partition_point(|sample| sample.distance(center) < radius);
    let spare = (sample_count - count) as f64;
    let core = radius.map_or(DEFAULT_CORE, |radius| within(radius).saturating_sub(count / 2) as f64 / spare);
    let core = core.clamp(1e-3, 0.5);

    // This curve takes 0 to 0, a half to `core`, and 1 to 1.
    let slope = core / (1.0 - core);
    let site = |index: usize| {
        let rank = (index as f64 + random.unit()) / count as f64;
        samples[index + (spare * rank * slope / (1.0 - rank + rank * slope)) as usize]
    };
    ((0..count).map(site).collect(), slope)
}
