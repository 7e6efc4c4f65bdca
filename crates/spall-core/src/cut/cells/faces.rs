//! Builds each face's cap from the surface's segments on it and the stretches of its outline that are inside.
//!
//! A stretch is a run where the winding number is at least some level. The three faces at an edge find the same
//! runs, so their caps fit.

use super::clip::Traces;
use super::diagram::Diagram;
use super::winding::Windings;
use crate::cut::chain::Chain;
use crate::cut::draft::Draft;
use crate::few::PushEach;
use crate::{Error, NONE, Result};

/// A crossing, as met on a walk around a face's outline.
#[derive(Clone, Copy)]
struct Event {
    point: u32,
    /// Which edge of the outline it is on. That edge starts at the corner with the same number.
    edge: usize,
    winding_after: i32,
}

pub struct FaceBuilder<'a> {
    diagram: &'a Diagram,
    windings: Windings,
    /// Counts the parts, to tell what is remembered from this one.
    part: u32,
    /// For each corner, the part that last used it, and the point made for it.
    corner_points: Vec<(u32, u32)>,
    queued_for: Vec<u32>,
    queue: Vec<u32>,
    events: Vec<Event>,
    open_levels: Vec<(Event, usize)>,
    via: Vec<u32>,
    chain: Chain,
}

impl<'a> FaceBuilder<'a> {
    pub fn new(diagram: &'a Diagram) -> Self {
        Self {
            diagram,
            windings: Windings::new(diagram),
            part: 0,
            corner_points: vec![(0, NONE); diagram.corners.len()],
            queued_for: vec![0; diagram.faces.len()],
            queue: Vec::new(),
            events: Vec::new(),
            open_levels: Vec::new(),
            via: Vec::new(),
            chain: Chain::default(),
        }
    }

    /// Caps the faces that one part's surface touches, and from them the faces wholly inside it.
    #[inline(never)]
    pub fn cap(&mut self, draft: &mut Draft, traces: &Traces) -> Result<()> {
        self.part += 1;
        traces.touched_faces.iter().for_each(|&face| self.enqueue(face));
        while let Some(face) = self.queue.pop() {
            self.chain.start_face();
            for segment in traces.segments_on(face) {
                self.chain.link_segment(segment.from, segment.to);
            }
            self.link_outline(draft, face, traces)?;
            self.chain.close_loops()?;
            let face = &self.diagram.faces[face as usize];
            draft.caps.add_face(face.cells, face.normal, &self.chain.loops, &mut draft.points);
            draft.check_size()?;
        }
        Ok(())
    }

    #[inline]
    fn enqueue(&mut self, face: u32) {
        if let Some(queued_for) = self.queued_for.get_mut(face as usize)
            && std::mem::replace(queued_for, self.part) != self.part
        {
            self.queue.push(face);
        }
    }

    fn link_outline(&mut self, draft: &mut Draft, face: u32, traces: &Traces) -> Result<()> {
        let outline = self.diagram.outline(face);
        let at_start = self.windings.at(outline[0].half as usize / 4, self.part, self.diagram, &traces.crossings);
        self.gather_events(face, at_start, traces)?;

        // Levels that hold all the way around take the whole outline. The others open and close like brackets.
        let lowest = (0..self.events.len()).min_by_key(|&event| self.events[event].winding_after.abs());
        let floor = lowest.map_or(at_start, |event| self.events[event].winding_after);
        for _ in 0..floor.abs() {
            self.gather_corners(draft, face, 0..outline.len(), floor < 0);
            self.chain.loops.indices.push_each(&self.via);
            self.chain.loops.close();
        }
        let Some(lowest) = lowest else { return Ok(()) };
        let mut winding = floor;
        for turn in lowest + 1..=lowest + self.events.len() {
            let laps = usize::from(turn >= self.events.len());
            let event = self.events[turn - laps * self.events.len()];
            let edge = event.edge + laps * outline.len();
            if event.winding_after.abs() > winding.abs() {
                self.open_levels.push((event, edge));
            } else {
                let (opening, opening_edge) = self.open_levels.pop().ok_or(Error::CutFailed)?;
                self.gather_corners(draft, face, opening_edge + 1..edge + 1, winding < 0);
                let (from, to) = if winding < 0 { (event, opening) } else { (opening, event) };
                self.chain.link(from.point, to.point, self.via.iter().copied());
            }
            winding = event.winding_after;
        }
        Ok(())
    }

    fn gather_events(&mut self, face: u32, at_start: i32, traces: &Traces) -> Result<()> {
        self.events.clear();
        if traces.last_segment[face as usize] == NONE {
            return Ok(());
        }
        for (index, outline_edge) in self.diagram.outline(face).iter().enumerate() {
            let (edge, direction) = outline_edge.edge();
            let first = self.events.len();
            for crossing in traces.crossings.on(edge) {
                let event = Event {
                    point: crossing.corner.point,
                    edge: index,
                    winding_after: crossing.entering.signum() * direction,
                };
                (0..crossing.entering.abs()).for_each(|_| self.events.push(event));
            }
            if (direction < 0) & (self.events.len() > first + 1) {
                self.events[first..].reverse();
            }
        }
        let mut winding = at_start;
        for event in &mut self.events {
            winding += event.winding_after;
            event.winding_after = winding;
        }
        if winding == at_start { Ok(()) } else { Err(Error::CutFailed) }
    }

    /// Fills `via` with the points of the outline's corners in `range`, which may run into a second lap.
    fn gather_corners(&mut self, draft: &mut Draft, face: u32, range: std::ops::Range<usize>, backward: bool) {
        let outline = self.diagram.outline(face);
        self.via.clear();
        for mut index in range {
            while index >= outline.len() {
                index -= outline.len();
            }
            let corner = outline[index].half as usize / 4;
            if self.corner_points[corner].0 != self.part {
                self.corner_points[corner] = (self.part, draft.add_point(self.diagram.corners[corner].center));
                self.diagram.corner_faces[corner].into_iter().for_each(|face| self.enqueue(face));
            }
            self.via.push(self.corner_points[corner].1);
        }
        if backward {
            self.via.reverse();
        }
    }
}
