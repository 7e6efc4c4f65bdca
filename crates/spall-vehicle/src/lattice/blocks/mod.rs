//! Convex blocks that follow a body's dents.
//!
//! Each undented shape is clipped by a k-d tree of boxes, the cells. A block is the hull of one cell's part of the
//! shape, after the dents have moved it. The block that strays most is cut again, until all are within the tolerance
//! or the cap is reached. A rebuild reads the last tree, and fits only the cells whose nodes have moved.

mod cell;
mod cut;
mod cutouts;
mod field;
mod fit;
mod samples;
mod shape;
mod sinking;
#[cfg(test)]
mod tests;

use glam::Vec3;

use super::Lattice;
pub use cell::Cell;
pub use cutouts::Cutouts;
use cutouts::{Clearance, Meeting, meeting};
use field::{Field, Survey};
use fit::Fit;
use shape::Shape;
pub use shape::outline;
use spall_core::NONE;
use spall_core::hull::{Hull, convex_hull};

/// The share of the tolerance by which a node may move before the blocks follow it.
const LAG: f32 = 0.2;
/// The share of the tolerance that a fit may use. The rest is for the lag, and for what falls between samples.
const GOAL: f32 = 0.75;
/// Dents add up, so a cut is taken to be needed still: near the cap, only if its cell strayed by this many goals.
const FAR_OFF: f32 = 3.0;

#[derive(Debug, Clone, Copy)]
pub struct Budget {
    pub tolerance: f32,
    /// For all shapes together. Each shape has a block whatever this is.
    pub max_blocks: usize,
}

/// What one build leaves for the next. It holds for one set of shapes and one tolerance.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Plan {
    /// The displacements that the blocks follow. Empty before the first build.
    pub followed: Vec<Vec3>,
    /// One root for each shape, and then pairs of children.
    pub cells: Vec<Cell>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Block {
    /// The block that had this place in the last build's list.
    Kept(u32),
    Made {
        shape: u32,
        hull: Hull,
    },
}

/// `shapes` are convex point sets in the body's space. A flat one gets no block.
pub fn build(shapes: &[&[Vec3]], lattice: &Lattice, last: &Plan, budget: Budget) -> (Plan, Vec<Block>) {
    build_around(shapes, lattice, last, budget, Cutouts::default())
}

/// The hulls of the cutouts' parts come after the blocks, numbered as if they were further shapes.
pub fn build_around(
    shapes: &[&[Vec3]],
    lattice: &Lattice,
    last: &Plan,
    budget: Budget,
    cutouts: Cutouts,
) -> (Plan, Vec<Block>) {
    let mut field = Field::of(lattice);
    let moved = field.lag_behind(&last.followed, LAG * budget.tolerance);
    let mut builder = Builder {
        outlines: shapes,
        shapes: shapes.iter().map(|_| None).collect(),
        field: &field,
        moved: &moved,
        last: &last.cells,
        holes: cutouts.holes,
        goal: GOAL * budget.tolerance,
        // A tree has about two cells for each block.
        has_room: 2 * last.cells.len() < 3 * budget.max_blocks,
        drafts: Vec::with_capacity(2 * budget.max_blocks.min(128)),
        count: 0,
    };
    for (shape, points) in shapes.iter().enumerate() {
        builder.add(Cell::around(shape as u32, points), if last.cells.is_empty() { NONE } else { shape as u32 });
    }
    while builder.count < budget.max_blocks {
        let Some(worst) = builder.worst() else { break };
        builder.divide(worst);
    }
    let parts: Vec<_> = cutouts.parts.iter().map(|points| builder.dented_hull(points)).collect();
    let obstacles = cutouts.obstacles.iter().map(|points| convex_hull(points, points.len()));
    let clearance = Clearance::new(parts.iter().cloned().chain(obstacles).flatten().collect(), field.length());
    let (cells, mut blocks) = builder.finish(&clearance);
    let numbered = parts.into_iter().zip(shapes.len() as u32..);
    blocks.extend(numbered.filter_map(|(hull, shape)| Some(Block::Made { shape, hull: hull? })));
    (Plan { followed: field.nodes.into_iter().map(Vec3::from).collect(), cells }, blocks)
}

struct Draft {
    cell: Cell,
    /// The same cell in the last plan.
    before: u32,
    survey: Survey,
    /// It has moved, and is cut as before without a look at how far it strays now.
    is_trusted: bool,
    hole: Meeting,
    fit: Option<Fit>,
}

struct Builder<'a> {
    outlines: &'a [&'a [Vec3]],
    /// Made on first use, since a dent at one end leaves the other shapes alone.
    shapes: Vec<Option<Shape>>,
    field: &'a Field,
    moved: &'a [bool],
    last: &'a [Cell],
    holes: &'a [[Vec3; 2]],
    goal: f32,
    /// Whether the last build left a quarter of the cap unused.
    has_room: bool,
    drafts: Vec<Draft>,
    /// Of the leaves that are not in a hole.
    count: usize,
}

impl Builder<'_> {
    fn add(&mut self, mut cell: Cell, before: u32) {
        let last = self.last.get(before as usize);
        let survey = self.field.survey(&cell, self.moved, 0.5 * self.goal);
        let was_cut = last.filter(|last| last.children != NONE);
        let mut fit = None;
        let hole = meeting(self.holes, &cell, self.field.length());
        self.count += usize::from(hole != Meeting::Inside);
        match (hole, last) {
            (Meeting::Inside, _) => {}
            (Meeting::Crossed(cut), _) => (cell.axis, cell.at) = cut,
            (_, Some(last))
                if !survey.has_moved || (was_cut.is_some() && (self.has_room || last.error > FAR_OFF * self.goal)) =>
            {
                cell = Cell { children: NONE, block: NONE, ..*last };
            }
            _ => {
                let made = self.fit(&cell, &survey, false);
                (cell.error, cell.cost) = (made.error, made.cost);
                // Moving an old cut would replace every block under it.
                (cell.axis, cell.at) = was_cut.map(|last| (last.axis, last.at)).or(made.cut).unwrap_or((NONE, 0.0));
                fit = Some(made).filter(|made| made.hull.is_some());
            }
        }
        let is_trusted = self.has_room && survey.has_moved && was_cut.is_some();
        self.drafts.push(Draft { cell, before, survey, is_trusted, hole, fit });
    }

    #[inline(never)]
    fn fit(&mut self, cell: &Cell, survey: &Survey, must_fit: bool) -> Fit {
        let index = cell.shape as usize;
        let shape = self.shapes[index].get_or_insert_with(|| Shape::new(self.outlines[index]));
        Fit::new(shape, cell, self.field, survey, self.goal, must_fit)
    }

    fn dented_hull(&self, points: &[Vec3]) -> Option<Hull> {
        let cell = Cell::around(0, points);
        let survey = self.field.survey(&cell, self.moved, 0.5 * self.goal);
        Fit::new(&Shape::new(points), &cell, self.field, &survey, self.goal, true).hull
    }

    fn worst(&self) -> Option<usize> {
        let mut worst = (None, 0.0);
        for (index, Draft { cell, is_trusted, hole, .. }) in self.drafts.iter().enumerate() {
            let cost = match hole {
                Meeting::Crossed(_) => f32::INFINITY,
                _ if *is_trusted => f32::MAX,
                _ => cell.cost,
            };
            if cell.children == NONE && cell.axis != NONE && cost > worst.1 {
                worst = (Some(index), cost);
            }
        }
        worst.0
    }

    fn divide(&mut self, index: usize) {
        let children = self.drafts.len() as u32;
        let draft = &mut self.drafts[index];
        (draft.cell.children, draft.fit) = (children, None);
        // A new hole may have moved the cut.
        let same = self
            .last
            .get(draft.before as usize)
            .filter(|last| (last.axis, last.at) == (draft.cell.axis, draft.cell.at));
        let before = same.map_or(NONE, |last| last.children);
        self.count -= 1;
        for (half, side) in draft.cell.halves().into_iter().zip(0..) {
            self.add(half, before.saturating_add(side));
        }
    }

    fn finish(mut self, clearance: &Clearance) -> (Vec<Cell>, Vec<Block>) {
        let (mut cells, mut blocks) = (Vec::new(), Vec::new());
        for Draft { mut cell, before, survey, hole, fit, .. } in std::mem::take(&mut self.drafts) {
            if cell.children == NONE && hole != Meeting::Inside {
                let kept = self.last.get(before as usize).filter(|last| !survey.has_moved && last.block != NONE);
                let kept = kept.map(|last| Block::Kept(last.block));
                let is_near = clearance.is_near(&cell, survey.deepest + self.goal);
                let block = kept.clone().filter(|_| !is_near).or_else(|| {
                    let whole = fit.unwrap_or_else(|| self.fit(&cell, &survey, true)).hull?;
                    if !is_near {
                        return Some(Block::Made { shape: cell.shape, hull: whole });
                    }
                    let hull = clearance.shave(whole.clone())?;
                    kept.filter(|_| hull == whole).or(Some(Block::Made { shape: cell.shape, hull }))
                });
                if let Some(block) = block {
                    cell.block = blocks.len() as u32;
                    blocks.push(block);
                }
            }
            cells.push(cell);
        }
        (cells, blocks)
    }
}
