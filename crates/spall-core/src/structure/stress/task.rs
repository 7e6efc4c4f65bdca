//! Takes an island from a disturbance to an answer, over as many steps as the budget makes it.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use super::Graph;
use super::model::{Model, motion_about};
use super::solver::Meter;

/// An island that keeps losing bonds is copied in one go at this attempt, whatever that costs.
const LAST_ATTEMPT: u32 = 3;

enum Phase {
    Answered,
    /// With the island's count of cuts when it began.
    Gathering(Box<Model>, u64),
    Solving(Pin<Box<dyn Future<Output = Box<Model>>>>),
    /// With how many springs are done.
    Writing(Box<Model>, usize),
}

pub struct Task {
    pub island: u32,
    pub serial: u32,
    phase: Phase,
    attempts: u32,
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
        let (phase, overloaded) = (Phase::Answered, Vec::new());
        Self { island, serial, phase, attempts: 0, model: 0, floor: 0.0, has_blows: false, overloaded, waited: 0 }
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
            task.phase = match std::mem::replace(&mut task.phase, Phase::Answered) {
                Phase::Answered if !loading.is_stale => return self.keep_if_needed(task),
                Phase::Gathering(mut model, cuts) if cuts == loading.cuts => {
                    if !self.gather(&mut model, task.island, meter, task.attempts < LAST_ATTEMPT) {
                        task.phase = Phase::Gathering(model, cuts);
                        return true;
                    }
                    task.attempts = 0;
                    Phase::Solving(Box::pin(model.solve(meter.clone())))
                }
                Phase::Answered | Phase::Gathering(..) => {
                    (loading.is_stale, loading.is_open) = (false, true);
                    let cuts = loading.cuts;
                    task.attempts += 1;
                    task.overloaded.clear();
                    meter.spend(500);
                    Phase::Gathering(Box::new(self.begin_model(task.island)), cuts)
                }
                Phase::Solving(mut job) => match job.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                    Poll::Ready(model) if model.has_converged => Phase::Writing(model, 0),
                    Poll::Ready(_) => return self.keep_if_needed(task),
                    Poll::Pending => {
                        task.phase = Phase::Solving(job);
                        return true;
                    }
                },
                Phase::Writing(model, mut done) => {
                    while done < model.springs.len() && !meter.is_spent() {
                        self.write_load(&model, done, &mut task.overloaded);
                        meter.spend(16);
                        done += 1;
                    }
                    if done < model.springs.len() {
                        task.phase = Phase::Writing(model, done);
                        return true;
                    }
                    (task.model, task.floor, task.has_blows) = (model.serial, model.floor, model.has_blows);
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

    fn keep_if_needed(&mut self, task: &Task) -> bool {
        let loading = &mut self.islands[task.island].loading;
        if !loading.is_stale && task.overloaded.is_empty() {
            loading.task = 0;
        }
        loading.task != 0
    }

    /// Bonds and chunks that have gone, or have passed to a later model, are left alone.
    fn write_load(&mut self, model: &Model, at: usize, overloaded: &mut Vec<u32>) {
        let (spring, (bond, sign)) = (&model.springs[at], model.bonds[at]);
        let is_live = self.bonds[bond].health > 0.0;
        let Some(joint) = self.bonds[bond].joint.as_mut().filter(|joint| is_live && joint.model == model.serial) else {
            return;
        };
        joint.take_load(spring.load(&model.motions), sign);
        joint.gave_way = model.lost.contains(&at);
        if self.is_overloaded(bond, model.floor) {
            overloaded.push(bond);
        }
        if let Some(weight) = &mut self.nodes[model.nodes[spring.high as usize]].weight {
            weight.motion = motion_about(model.motions[spring.high as usize], -model.origin);
        }
    }
}
