//! Finds what hangs together inside each cell, and measures it.

use std::hint::select_unpredictable;
use std::ops::Range;

use glam::DVec3;

use super::cap::Cap;
use super::draft::Draft;
use crate::bounds::{Bounds, Extent};
use crate::buckets::Buckets;
use crate::disjoint_sets::DisjointSets;
use crate::few::PushEach;
use crate::mesh::{Corners, Moments, Triangle, area_vector};
use crate::numbering::Numbering;

/// A closed, connected surface in one cell. It faces inward if it is a cavity.
pub struct Fragment {
    pub cell: u32,
    triangles: Range<usize>,
    sides: Range<usize>,
    /// About the center of the solid's bounds.
    pub moments: Moments,
    pub bounds: Bounds,
}

impl Fragment {
    fn new(cell: usize, triangles: Range<usize>, sides: Range<usize>) -> Self {
        Self { cell: cell as u32, triangles, sides, moments: Moments::default(), bounds: Bounds::EMPTY }
    }
}

/// One side of a cap: `2 * cap` for its first cell, and one more for its second.
#[derive(Clone, Copy, Default)]
pub struct Side(u32);

impl Side {
    pub fn cap(self) -> usize {
        self.0 as usize / 2
    }

    pub fn is_back(self) -> bool {
        self.0 % 2 == 1
    }
}

pub struct CapMeasure {
    /// On its front and back.
    pub fragments: [u32; 2],
    pub area: f64,
    pub centroid: DVec3,
    moments: Moments,
}

pub struct Fragments<'a> {
    pub draft: Draft<'a>,
    /// In order of cell.
    pub list: Vec<Fragment>,
    pub caps: Vec<CapMeasure>,
    triangles: Buckets<Triangle>,
    sides: Buckets<Side>,
}

/// The points of one cell after another.
struct CellPoints {
    numbering: Numbering,
    sets: DisjointSets,
    /// The triangles' corners, and then each cap's points.
    uses: Vec<u32>,
}

impl<'a> Fragments<'a> {
    #[inline(never)]
    pub fn find(mut draft: Draft<'a>) -> Self {
        let triangles = Buckets::new(draft.cell_count, std::mem::take(&mut draft.triangles).iter().copied());
        let caps = &draft.caps.list;
        let sides = (0..2 * caps.len() as u32).map(Side).map(|s| (caps[s.cap()].cells[usize::from(s.is_back())], s));
        let sides = Buckets::new(draft.cell_count, sides);
        let caps = caps.iter().map(|cap| measure_cap(&draft, cap)).collect();
        let numbering = Numbering::new(draft.points.len());
        let mut points = CellPoints { numbering, sets: DisjointSets::default(), uses: Vec::new() };

        let mut fragments = Self { list: Vec::with_capacity(draft.cell_count), draft, caps, triangles, sides };
        let extents = extents_of_cells(&fragments.draft);
        let mut last_sides = vec![0; if extents.is_empty() { 0 } else { fragments.draft.points.len() }];
        for cell in 0..fragments.draft.cell_count {
            // All of a cut shell's surface ends at caps, so it hangs together wherever those do.
            if let Some(bounds) = extents.get(cell).and_then(|_| fragments.around_joined_caps(cell, &mut last_sides)) {
                let bounds = bounds.union(extents[cell].bounds());
                let (triangles, sides) = (fragments.triangles.range(cell), fragments.sides.range(cell));
                fragments.list.push(Fragment { bounds, ..Fragment::new(cell, triangles, sides) });
            } else {
                let count = fragments.connect(cell, &mut points);
                fragments.split(cell, &mut points, count);
            }
        }
        fragments.drop_dust();
        (0..fragments.list.len()).for_each(|fragment| fragments.measure(fragment));
        fragments
    }

    /// The bounds of a cell's caps, if it has a few and they all hang together. For each point, `last_sides` keeps the
    /// last side that had it, counted from 1.
    #[inline(never)]
    fn around_joined_caps(&self, cell: usize, last_sides: &mut [u32]) -> Option<Bounds> {
        let (Draft { caps, points, .. }, sides) = (&self.draft, &self.sides[cell]);
        let (first, mut extent) = (self.sides.range(cell).start as u32 + 1, Extent::EMPTY);
        // For each side, a bit for itself and for some earlier one at each of its points.
        let mut links = [0u32; 32];
        let links = links.get_mut(..sides.len())?;
        for ((side, link), own) in sides.iter().zip(&mut *links).zip(0..) {
            *link = caps.points_of(&caps.list[side.cap()]).iter().fold(1 << own, |link, &point| {
                extent.include(points[point as usize]);
                let other = std::mem::replace(&mut last_sides[point as usize], first + own).wrapping_sub(first);
                link | 1 << other.min(own)
            });
        }
        let mut reached = *links.last()?;
        while reached.count_ones() as usize != links.len() {
            let spread = |reached: u32, &link: &u32| reached | select_unpredictable(link & reached != 0, link, 0);
            reached = Some(links.iter().rev().fold(reached, spread)).filter(|&more| more != reached)?;
        }
        Some(extent.bounds())
    }

    /// Labels the points of the cell's triangles and caps by what hangs together. Returns the count of labels.
    #[inline(never)]
    fn connect(&self, cell: usize, points: &mut CellPoints) -> usize {
        let triangles = &self.triangles[cell];
        let (Draft { caps, point_of, .. }, CellPoints { numbering, sets, uses }) = (&self.draft, points);
        let outlines = self.sides[cell].iter().map(|side| caps.points_of(&caps.list[side.cap()]));
        uses.resize(3 * triangles.len(), 0);
        for (corners, &Triangle { vertices: [a, b, c], .. }) in uses.as_chunks_mut().0.iter_mut().zip(triangles) {
            *corners = [point_of[a as usize], point_of[b as usize], point_of[c as usize]];
        }
        outlines.clone().for_each(|points| uses.push_each(points));
        numbering.restart();
        numbering.number(uses);

        sets.reset(numbering.items().len());
        let (corners, mut rest) = uses.split_at(3 * triangles.len());
        corners.as_chunks().0.iter().for_each(|&corners| sets.join_three(corners));
        for outline in outlines {
            let members;
            (members, rest) = rest.split_at(outline.len());
            members[1..].iter().fold(members[0], |root, &member| sets.join(root, member));
        }
        sets.label().1
    }

    /// Adds the cell's fragments, and puts each one's triangles and sides together.
    #[inline(never)]
    fn split(&mut self, cell: usize, points: &mut CellPoints, count: usize) {
        let labels = points.sets.labels();
        let (triangles, sides, first) = (self.triangles.range(cell), self.sides.range(cell), self.list.len());
        if count == 1 {
            self.list.push(Fragment::new(cell, triangles, sides));
        } else if count > 1 {
            let draft = &self.draft;
            let label = |point: u32| labels[points.numbering.number_of(point) as usize];
            let of_triangle = |triangle: Triangle| label(draft.point_of[triangle.vertices[0] as usize]);
            let of_side = |side: Side| label(draft.caps.points_of(&draft.caps.list[side.cap()])[0]);
            let triangles = regroup(&mut self.triangles.items, triangles, count, of_triangle);
            let sides = regroup(&mut self.sides.items, sides, count, of_side);
            self.list.extend(triangles.zip(sides).map(|(triangles, sides)| Fragment::new(cell, triangles, sides)));
        }
        let mut extents = vec![Extent::EMPTY; count];
        for (&point, &label) in points.numbering.items().iter().zip(labels) {
            extents[label as usize].include(self.draft.points[point as usize]);
        }
        self.list[first..].iter_mut().zip(extents).for_each(|(fragment, extent)| fragment.bounds = extent.bounds());
    }

    /// Ties in earlier cuts leave specks and hairs that have no area, and are joined to nothing once this cut is made.
    fn drop_dust(&mut self) {
        let rounding = self.draft.solid.bounds.rounding();
        let is_dust = |fragment: &Fragment| {
            let least_area = rounding * fragment.bounds.diagonal();
            let mut area = 0.0;
            fragment.sides.is_empty()
                && self.triangles_of(fragment).iter().all(|triangle| {
                    area += area_vector(self.corners(triangle)).length();
                    area <= least_area
                })
        };
        let keep: Vec<bool> = self.list.iter().map(|fragment| !is_dust(fragment)).collect();
        if keep.contains(&true) {
            let mut keep = keep.into_iter();
            self.list.retain(|_| keep.next() == Some(true));
        }
    }

    #[inline(never)]
    fn measure(&mut self, index: usize) {
        let (fragment, origin) = (&self.list[index], self.draft.solid.bounds.center());
        let (points, point_of) = (&self.draft.points[..], &self.draft.point_of[..]);
        let mut moments = Moments::of(
            self.triangles_of(fragment),
            #[inline(always)]
            |triangle| look_up(points, point_of, triangle.vertices),
            &origin,
        );
        for side in &self.sides.items[fragment.sides.clone()] {
            let cap = &mut self.caps[side.cap()];
            cap.fragments[usize::from(side.is_back())] = index as u32;
            moments += cap.moments.times([1.0, -1.0][usize::from(side.is_back())]);
        }
        self.list[index].moments = moments;
    }

    pub fn triangles_of(&self, fragment: &Fragment) -> &[Triangle] {
        &self.triangles.items[fragment.triangles.clone()]
    }

    pub fn sides_of(&self, fragment: &Fragment) -> &[Side] {
        &self.sides.items[fragment.sides.clone()]
    }

    fn corners(&self, triangle: &Triangle) -> Corners {
        look_up(&self.draft.points, &self.draft.point_of, triangle.vertices).map(|&point| point)
    }

    /// All of a fragment's triangles, its caps' too.
    pub fn soup(&self, fragment: &Fragment) -> Vec<Corners> {
        let mut soup: Vec<_> = self.triangles_of(fragment).iter().map(|triangle| self.corners(triangle)).collect();
        for side in self.sides_of(fragment) {
            let corners = cap_corners(&self.draft, &self.draft.caps.list[side.cap()]);
            soup.extend(corners.map(|[a, b, c]| if side.is_back() { [a, c, b] } else { [a, b, c] }));
        }
        soup
    }
}

/// Around the solid's own points in each cell. None unless those are known and on one shell, whose cut edges all have caps.
fn extents_of_cells(Draft { solid, owners, caps, cell_count, points, .. }: &Draft) -> Vec<Extent> {
    if owners.is_empty() || !solid.is_one_shell || caps.has_gaps {
        return Vec::new();
    }
    let mut extents = vec![Extent::EMPTY; *cell_count];
    owners.iter().zip(points).for_each(|(&cell, &point)| extents[cell as usize].include(point));
    extents
}

/// Sorts `items[range]` by label, and returns each label's range.
fn regroup<T: Copy + Default>(
    items: &mut [T],
    range: Range<usize>,
    count: usize,
    label: impl Fn(T) -> u32,
) -> impl Iterator<Item = Range<usize>> + 'static {
    let grouped = Buckets::new(count, items[range.clone()].iter().map(|&item| (label(item), item)));
    items[range.clone()].copy_from_slice(&grouped.items);
    let ranges =
        (0..count).map(|label| grouped.range(label)).map(|part| range.start + part.start..range.start + part.end);
    ranges.collect::<Vec<_>>().into_iter()
}

#[inline(always)]
fn look_up<'a>(points: &'a [DVec3], point_of: &[u32], [a, b, c]: [u32; 3]) -> [&'a DVec3; 3] {
    let position = |vertex: u32| &points[point_of[vertex as usize] as usize];
    [position(a), position(b), position(c)]
}

fn cap_corners<'a>(draft: &'a Draft, cap: &Cap) -> impl Iterator<Item = Corners> + 'a {
    let points = draft.caps.points_of(cap);
    let position = |local: u32| draft.points[points[local as usize] as usize];
    draft.caps.triangles_of(cap).iter().map(move |&[a, b, c]| [position(a), position(b), position(c)])
}

#[inline(never)]
fn measure_cap(draft: &Draft, cap: &Cap) -> CapMeasure {
    let origin = draft.solid.bounds.center();
    let (points, triangles) = (draft.caps.points_of(cap), draft.caps.triangles_of(cap));
    let moments = Moments::of(
        triangles,
        #[inline(always)]
        |&triangle| look_up(&draft.points, points, triangle),
        &origin,
    );
    let (mut area, mut weighted) = (0.0, DVec3::ZERO);
    for &triangle in triangles {
        let [&a, &b, &c] = look_up(&draft.points, points, triangle);
        let corners = [a, b, c];
        let part = area_vector(corners).dot(cap.frame.normal).abs();
        area += part;
        weighted += (corners[0] + corners[1] + corners[2]) * part;
    }
    CapMeasure { fragments: [0; 2], area, centroid: if area > 0.0 { weighted / (3.0 * area) } else { origin }, moments }
}
