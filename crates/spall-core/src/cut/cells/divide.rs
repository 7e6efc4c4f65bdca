//! A short way for a triangle that lies in two cells, as most cut triangles of a fine mesh do.
//! It makes the same points and triangles as clipping would, in the same order.

use std::hint::select_unpredictable;

use super::clip::Traces;
use super::diagram::Diagram;
use super::panels::{passed, toward};
use crate::cut::draft::{Corner, Draft};
use crate::mesh::Triangle;

/// How one wall divides a triangle whose first corner is behind it.
struct Division {
    /// The two that cross it, each from its corner behind.
    edges: [[usize; 2]; 2],
    /// Whether each is beyond the wall, and its corners. Those on the two edges count as 3 and 4.
    triangles: [(bool, [usize; 3]); 3],
}

/// With the second corner beyond the wall, the third, and both.
const DIVISIONS: [Division; 3] = [
    Division { edges: [[0, 1], [2, 1]], triangles: [(false, [0, 3, 4]), (false, [0, 4, 2]), (true, [3, 1, 4])] },
    Division { edges: [[0, 2], [1, 2]], triangles: [(false, [3, 0, 1]), (false, [3, 1, 4]), (true, [3, 4, 2])] },
    Division { edges: [[0, 2], [0, 1]], triangles: [(false, [3, 0, 4]), (true, [3, 4, 1]), (true, [3, 1, 2])] },
];

/// For a triangle whose corners are not all in one cell. Returns false, and does nothing, unless it meets just one wall.
#[inline(never)]
pub fn divide(diagram: &Diagram, draft: &mut Draft, traces: &mut Traces, triangle: &Triangle, owners: &[u32]) -> bool {
    let surface = &draft.solid.surface;
    let points = surface.points_of(triangle);
    let (cell, second, third) = (owners[points[0] as usize], owners[points[1] as usize], owners[points[2] as usize]);
    let neighbor = select_unpredictable(second == cell, third, second);
    let panels = diagram.panels.of(cell);
    let bit = toward(panels, neighbor);
    if (third != cell) & (third != neighbor) | (bit == 0) | (panels.len() > 16) {
        return false;
    }
    let wall = &diagram.walls[cell as usize][bit.trailing_zeros() as usize];
    let position = |corner: usize| surface.points[points[corner] as usize];
    let distances = [wall.distance(position(0)), wall.distance(position(1)), wall.distance(position(2))];
    let Division { edges, triangles } = &DIVISIONS[usize::from(second != cell) + 2 * usize::from(third != cell) - 1];
    let crossing = |[inner, outer]: [usize; 2]| {
        let along = distances[inner] / (distances[inner] - distances[outer]);
        diagram.panels.probe(position(inner) + (position(outer) - position(inner)) * along)
    };
    let is_crossed = |[inner, outer]: [usize; 2]| (distances[inner] < 0.0) & (distances[outer] > 0.0);
    // A cell is convex, so the stretch between two points of one face stays on it.
    let is_on_face = passed(panels, &[crossing(edges[0]), crossing(edges[1])]) == bit;
    if !(is_on_face & is_crossed(edges[0]) & is_crossed(edges[1])) {
        return false;
    }

    let corner = |k: usize| Corner { vertex: triangle.vertices[k], point: points[k] };
    let mut cut = |[a, b]: [usize; 2]| draft.cut_edge(corner(a), corner(b), [distances[a], distances[b]], wall.face);
    let (cuts, [a, b, c]) = ([cut(edges[0]), cut(edges[1])], triangle.vertices);
    let vertices = [a, b, c, cuts[0].vertex, cuts[1].vertex];
    draft.triangles.extend(triangles.iter().map(|&(is_beyond, [a, b, c])| {
        let part = Triangle { vertices: [vertices[a], vertices[b], vertices[c]], ..*triangle };
        (select_unpredictable(is_beyond, neighbor, cell), part)
    }));
    let from = usize::from((third == cell) == (cell < neighbor));
    traces.add_segment(wall.face, cuts[from].point, cuts[1 - from].point);
    true
}
