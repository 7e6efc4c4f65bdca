//! Random points inside a solid. Grids of lines go through it along each axis, in one pass over its triangles
//! for each, and the points are drawn from the stretches that are inside.

use glam::{DVec2, DVec3};

use crate::bounds::Bounds;
use crate::mesh::ray::{across, pierce_all};
use crate::mesh::{Solid, Surface};
use crate::random::Random;
use crate::sort;

struct Stretch {
    start: DVec3,
    end: DVec3,
    label: u32,
    /// The volume that this and all earlier stretches stand for.
    volume_so_far: f64,
}

/// The stretches inside one or more solids.
#[derive(Default)]
pub struct Stretches(Vec<Stretch>);

impl Stretches {
    /// Those of about `lines` lines along each axis that are within `region`. Their samples carry `label`.
    pub(crate) fn add(&mut self, surface: &Surface, region: Bounds, lines: usize, label: u32, random: &mut Random) {
        (0..3).for_each(|axis| Grid::new(region, axis, lines, random).add_stretches(surface, label, &mut self.0));
    }

    /// None if there is no stretch.
    pub fn sample(&self, count: usize, random: &mut Random) -> Vec<(DVec3, u32)> {
        let Some(total) = self.0.last().map(|last| last.volume_so_far) else { return Vec::new() };
        let sample = |_| {
            let target = random.unit() * total;
            let stretch = &self.0[self.0.partition_point(|s| s.volume_so_far < target).min(self.0.len() - 1)];
            (stretch.start.lerp(stretch.end, random.unit()), stretch.label)
        };
        (0..count).map(sample).collect()
    }
}

pub fn sample_volume(solid: &Solid, count: usize, random: &mut Random) -> Vec<DVec3> {
    let mut stretches = Stretches::default();
    // A sparse model, such as a fence, needs more lines before enough of them hit it.
    for lines in [2 * count + 64, 32 * count + 1024] {
        stretches.0.clear();
        stretches.add(&solid.surface, solid.bounds, lines, 0, random);
        if stretches.0.len() >= count {
            break;
        }
    }
    if stretches.0.is_empty() {
        return (0..count).map(|_| solid.surface.points[random.below(solid.surface.points.len())]).collect();
    }
    stretches.sample(count, random).into_iter().map(|(point, _)| point).collect()
}

/// One line in each square of a grid, at a random place in it.
struct Grid {
    axis: usize,
    /// The depths between which it samples.
    ends: [f64; 2],
    spacing: DVec2,
    lines: Vec<DVec2>,
}

impl Grid {
    fn new(region: Bounds, axis: usize, about: usize, random: &mut Random) -> Self {
        let (origin, extent) = (across(region.min, axis), across(region.size(), axis));
        let columns = ((about as f64 * extent.x / extent.y).sqrt().ceil() as usize).clamp(1, about);
        let size = [columns, about.div_ceil(columns)];
        let spacing = extent / DVec2::new(size[0] as f64, size[1] as f64);
        let line = |index: usize| {
            let square = DVec2::new((index % columns) as f64, (index / columns) as f64);
            origin + spacing * (square + DVec2::new(random.unit(), random.unit()))
        };
        Self {
            axis,
            ends: [region.min[axis], region.max[axis]],
            spacing,
            lines: (0..size[0] * size[1]).map(line).collect(),
        }
    }

    fn add_stretches(&self, surface: &Surface, label: u32, stretches: &mut Vec<Stretch>) {
        let mut piercings = pierce_all(surface, &surface.triangles, self.axis, &self.lines);
        let mut volume_so_far = stretches.last().map_or(0.0, |last| last.volume_so_far);
        for (index, line) in self.lines.iter().enumerate() {
            let range = piercings.range(index);
            let along = &mut piercings.items[range];
            match along {
                [a, b] if b.depth < a.depth => std::mem::swap(a, b),
                [_, _] => {}
                _ => sort::by_float(along, |piercing| piercing.depth),
            }
            let at = |depth: f64| {
                let mut point = DVec3::splat(depth);
                (point[(self.axis + 1) % 3], point[(self.axis + 2) % 3]) = (line.x, line.y);
                point
            };
            let mut winding = 0;
            for pair in along.windows(2) {
                winding += pair[0].entering;
                let (from, to) = (pair[0].depth.max(self.ends[0]), pair[1].depth.min(self.ends[1]));
                if winding > 0 && to > from {
                    volume_so_far += (to - from) * self.spacing.element_product();
                    stretches.push(Stretch { start: at(from), end: at(to), label, volume_so_far });
                }
            }
        }
    }
}
