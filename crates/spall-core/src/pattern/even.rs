//! Sites that share out a solid's volume evenly, however thin or hollow it is.

use glam::{DMat3, DVec3};

use super::volume_samples::sample_volume;
use crate::bounds::Bounds;
use crate::mesh::Solid;
use crate::random::Random;
use crate::sort;

/// More samples would space the sites more evenly, and the cracks would start to look like a grid.
const SAMPLES_PER_SITE: usize = 4;

/// The spacing is even as `metric` measures it.
pub fn sites(solid: &Solid, count: usize, metric: DMat3, random: &mut Random) -> Vec<DVec3> {
    let mut samples = sample_volume(solid, SAMPLES_PER_SITE * count, random);
    samples.iter_mut().for_each(|sample| *sample = metric * *sample);
    let (mut sites, to_mesh) = (Vec::with_capacity(count), metric.inverse());
    spread(&mut samples, count, &mut sites);
    sites.iter_mut().for_each(|site| *site = to_mesh * *site);
    sites
}

/// Splits the samples across their longest side until each site has a share, and takes the share's most central.
fn spread(samples: &mut [DVec3], count: usize, sites: &mut Vec<DVec3>) {
    if count == 1 {
        let mean = samples.iter().sum::<DVec3>() / samples.len() as f64;
        sites.extend(samples.iter().min_by_key(|sample| sample.distance_squared(mean).to_bits()));
        return;
    }
    let axis = Bounds::of(samples.iter().copied()).size().max_position();
    sort::by_float(samples, |sample| sample[axis]);
    let (low, high) = samples.split_at_mut(samples.len() / count * (count / 2));
    spread(low, count / 2, sites);
    spread(high, count - count / 2, sites);
}
