//! Finds triangles of two meshes that are near each other, by halving both sets and dropping what is out of reach.

use std::ops::ControlFlow;

use glam::DVec3;

use super::Corners;
use crate::bounds::Bounds;

#[derive(Clone, Copy)]
struct Boxed<'a> {
    bounds: Bounds,
    corners: &'a Corners,
}

/// Whether any triangle of `a` comes within about `gap` of any triangle of `b`.
pub(crate) fn touch(a: &[Corners], b: &[Corners], gap: f64) -> bool {
    let mut stop_at_touch = |a: &Corners, b: &Corners| {
        if separated(a, b, gap) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    visit_near_pairs(a, b, gap, &mut stop_at_touch).is_break()
}

pub(crate) type PairVisitor<'a> = dyn FnMut(&Corners, &Corners) -> ControlFlow<()> + 'a;

/// Visits once each pair of triangles whose boxes are within `gap`.
pub(crate) fn visit_near_pairs(a: &[Corners], b: &[Corners], gap: f64, visit: &mut PairVisitor) -> ControlFlow<()> {
    fn boxed<'a>(triangles: &'a [Corners], reach: &Bounds, gap: f64) -> Vec<Boxed<'a>> {
        let all = triangles.iter().map(|corners| Boxed { bounds: Bounds::of(*corners).grown(0.5 * gap), corners });
        all.filter(|triangle| triangle.bounds.overlaps(reach)).collect()
    }
    let smaller = if a.len() < b.len() { a } else { b };
    let reach = Bounds::of(smaller.as_flattened().iter().copied()).grown(gap);
    descend(&mut boxed(a, &reach, gap), &mut boxed(b, &reach, gap), visit)
}

fn descend<'a>(a: &mut [Boxed<'a>], b: &mut [Boxed<'a>], visit: &mut PairVisitor) -> ControlFlow<()> {
    let a = within(a, &bounds_of(b));
    let b = within(b, &bounds_of(a));
    if a.len().min(b.len()) <= 4 {
        for first in a.iter() {
            for second in b.iter().filter(|second| second.bounds.overlaps(&first.bounds)) {
                visit(first.corners, second.corners)?;
            }
        }
        ControlFlow::Continue(())
    } else if a.len() > b.len() {
        halve(a).into_iter().try_for_each(|half| descend(half, b, visit))
    } else {
        halve(b).into_iter().try_for_each(|half| descend(a, half, visit))
    }
}

fn bounds_of(triangles: &[Boxed]) -> Bounds {
    triangles.iter().fold(Bounds::EMPTY, |bounds, triangle| bounds.union(triangle.bounds))
}

fn within<'s, 'a>(triangles: &'s mut [Boxed<'a>], reach: &Bounds) -> &'s mut [Boxed<'a>] {
    let count = partition(triangles, |triangle| triangle.bounds.overlaps(reach));
    &mut triangles[..count]
}

fn halve<'s, 'a>(triangles: &'s mut [Boxed<'a>]) -> [&'s mut [Boxed<'a>]; 2] {
    let centers = Bounds::of(triangles.iter().map(|triangle| triangle.bounds.center()));
    let axis = centers.size().max_position();
    let low = partition(triangles, |triangle| triangle.bounds.center()[axis] < centers.center()[axis]);
    // A floor on each side's share bounds the depth of the recursion.
    let least = triangles.len().div_ceil(16);
    triangles.split_at_mut(low.clamp(least, triangles.len() - least)).into()
}

/// Moves the items that pass to the front, and counts them.
fn partition<T>(items: &mut [T], passes: impl Fn(&T) -> bool) -> usize {
    let mut count = 0;
    for index in 0..items.len() {
        if passes(&items[index]) {
            items.swap(count, index);
            count += 1;
        }
    }
    count
}

/// The separating axis test, with the in-plane axes that parallel triangles need.
fn separated(a: &Corners, b: &Corners, gap: f64) -> bool {
    let apart_along = |axis: DVec3| {
        let [a, b] = [a, b].map(|corners| DVec3::from_array(corners.map(|corner| corner.dot(axis))));
        (a.min_element() - b.max_element()).max(b.min_element() - a.max_element()) > gap * axis.length()
    };
    let [edges_a, edges_b] = [a, b].map(|[p, q, r]| [q - p, r - q, p - r]);
    let apart_by_face = |edges: [DVec3; 3]| {
        let normal = edges[0].cross(edges[1]);
        apart_along(normal) || edges.iter().any(|edge| apart_along(edge.cross(normal)))
    };
    apart_by_face(edges_a)
        || apart_by_face(edges_b)
        || edges_a.iter().any(|edge| edges_b.iter().any(|other| apart_along(edge.cross(*other))))
}
