//! Takes an island from a disturbance to an answer, over as many steps as the budget makes it.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use super::Graph;
use super::model::{Model, motion_about};
use super::solver::Meter;
use crate::structure::Island;

/// An island that keeps losing bonds is copied in one go at this attempt, whatever that costs.
const LAST_ATTEMPT: u32 = 3;
/// A collapse is followed with focused models in an island of more chunks than this.
const MANY_CHUNKS: usize = 1500;
/// Those are made around bonds that have this share of their limit.
const HOT: f32 = 0.8;
/// Their answers are rough, so they wear only bonds that are this many times over it.
const BEYOND_DOUBT: f32 = 1.5;
/// They wear them as if they had taken this many steps more, about as long as a full one.
const HEAD_START: u32 = 20;

#[derive(Default)]
enum Phase {
    #[default]
    Answered,
    Gathering(Box<Model>),
    Solving(Pin<Box<dyn Future<Output = Box<Model>>>>),
    /// With how many springs are done.
    Writing(Box<Model>, usize),
}

#[derive(Default)]
pub struct Task {
    pub island: u32,
    pub serial: u32,
    phase: Phase,
    attempts: u32,
    /// The island's count of cuts when the last model was begun, and when the last one with an answer was.
    cuts: u64,
    cuts_answered: u64,
    /// A node of each hot bond of the last answer.
    hot: Vec<u32>,
    /// Whether overload has broken a bond since the last model was begun.
    pub has_broken: bool,
    /// Of the last answer: its model, its error, whether it had blows, and the bonds that it overloads.
    pub model: u32,
    pub floor: f32,
    pub has_blows: bool,
    pub overloaded: Vec<u32>,
    /// Steps since bonds were last worn.
    pub waited: u32,
}

impl Task {
    pub fn new(island: u32, serial: u32) -> Self {
        Self { island, serial, ..Self::default() }
    }

    pub fn is_answered(&self) -> bool {
        matches!(self.phase, Phase::Answered)
    }
}

impl Graph {
    /// Returns whether the task has more to do.
    pub(super) fn advance(&mut self, task: &mut Task, meter: &Meter) -> bool {
        loop {
            let loading = &mut self.islands[task.island].loading;
            task.phase = match std::mem::take(&mut task.phase) {
                Phase::Answered if !loading.is_stale => return self.keep_if_needed(task),
                Phase::Gathering(mut model) if task.cuts == loading.cuts => {
                    if !self.gather(&mut model, task.island, meter, task.attempts < LAST_ATTEMPT) {
                        task.phase = Phase::Gathering(model);
                        return true;
                    }
                    task.attempts = 0;
                    Phase::Solving(Box::pin(model.solve(meter.clone())))
                }
                Phase::Answered | Phase::Gathering(_) => Phase::Gathering(self.begin(task)),
                // Far greater news does not wait for an answer. It must be greater each time, so one does come.
                Phase::Solving(_) if loading.cuts - task.cuts > 4 * (task.cuts - task.cuts_answered) + 8 => {
                    Phase::Gathering(self.begin(task))
                }
                Phase::Solving(mut job) => match job.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                    Poll::Ready(model) if model.has_converged => {
                        task.hot.clear();
                        Phase::Writing(model, 0)
                    }
                    Poll::Ready(_) => return self.keep_if_needed(task),
                    Poll::Pending => {
                        task.phase = Phase::Solving(job);
                        return true;
                    }
                },
                Phase::Writing(model, mut done) => {
                    while done < model.springs.len() && !meter.is_spent() {
                        self.write_load(&model, done, task);
                        meter.spend(20);
                        done += 1;
                    }
                    if done < model.springs.len() {
                        task.phase = Phase::Writing(model, done);
                        return true;
                    }
                    (task.model, task.floor, task.has_blows) = (model.serial, model.floor, model.has_blows);
                    task.cuts_answered = task.cuts;
                    task.waited += if model.is_focused { HEAD_START } else { 0 };
                    let loading = &mut self.islands[task.island].loading;
                    (loading.is_open, loading.floor) = (false, model.floor);
                    loading.is_stale |= model.has_blows;
                    self.stress.answers += 1;
                    // Failure must have its turn before the next answer is begun.
                    return self.keep_if_needed(task);
                }
            };
        }
    }

    #[inline(never)]
    fn begin(&mut self, task: &mut Task) -> Box<Model> {
        let Island { node_count, standing, .. } = self.islands[task.island];
        let mut model = self.begin_model(task.island);
        let may_focus = std::mem::take(&mut task.has_broken) && standing && node_count > MANY_CHUNKS;
        if may_focus && !self.focus(&mut model, task.island, &task.hot) {
            model = self.begin_model(task.island);
        }
        // A full answer must follow a focused one.
        let loading = &mut self.islands[task.island].loading;
        (loading.is_stale, loading.is_open, task.cuts) = (model.is_focused, true, loading.cuts);
        task.attempts += 1;
        task.overloaded.clear();
        self.stress.meter.spend(1000);
        model
    }

    fn keep_if_needed(&mut self, task: &Task) -> bool {
        let loading = &mut self.islands[task.island].loading;
        if !loading.is_stale && task.overloaded.is_empty() {
            loading.task = 0;
        }
        loading.task != 0
    }

    /// Bonds and chunks that have gone, or have passed to a later model, are left alone.
    fn write_load(&mut self, model: &Model, at: usize, task: &mut Task) {
        let (spring, (bond, sign)) = (&model.springs[at], model.bonds[at]);
        let is_live = self.bonds[bond].health > 0.0;
        let Some(joint) = self.bonds[bond].joint.as_mut().filter(|joint| is_live && joint.model == model.serial) else {
            return;
        };
        joint.take_load(spring.load(&model.motions), sign);
        joint.gave_way = model.lost.contains(&at);
        let (node, overload) = (model.nodes[spring.high as usize], self.overload(bond, model.floor));
        if overload > HOT {
            task.hot.push(node);
        }
        if overload > if model.is_focused { BEYOND_DOUBT } else { 1.0 } {
            task.overloaded.push(bond);
        }
        if let Some(weight) = self.nodes[node].weight.as_mut().filter(|_| !model.is_focused) {
            weight.motion = motion_about(model.motions[spring.high as usize], -model.origin);
        }
    }
}
