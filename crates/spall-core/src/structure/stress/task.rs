//! Takes an island from a disturbance to an answer, over as many steps as the budget makes it.

use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use super::Graph;
use super::fetch::batch;
use super::focus::Focus;
use super::model::Model;
use super::solver::Meter;
use crate::slab::Slab;
use crate::structure::{Bond, Island};

/// An island that keeps losing bonds is copied to the end at this attempt, as each chunk is when its turn comes.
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
    Focusing(Rc<Model>, Box<Focus>),
    Gathering(Rc<Model>),
    /// The job shares the model.
    Solving(Rc<Model>, Pin<Box<dyn Future<Output = bool>>>),
    /// With how many springs are done.
    Writing(Rc<Model>, usize),
}

impl Phase {
    #[inline(never)]
    fn solving(model: Rc<Model>, meter: &Meter) -> Self {
        Self::Solving(model.clone(), Box::pin(model.solve(meter.clone())))
    }
}

#[inline(never)]
fn owned(model: &mut Rc<Model>) -> &mut Model {
    Rc::get_mut(model).expect("a model with no job")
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
            let Island { loading, standing, .. } = &self.islands[task.island];
            let must_go_on =
                |model: &Model| task.attempts >= LAST_ATTEMPT && !model.is_focused && model.is_standing == *standing;
            task.phase = match std::mem::take(&mut task.phase) {
                Phase::Answered if !loading.is_stale => return self.keep_if_needed(task),
                Phase::Focusing(mut model, mut focus) if task.cuts == loading.cuts => {
                    match self.focus(owned(&mut model), &mut focus, task.island, meter) {
                        Some(true) => Phase::Gathering(model),
                        Some(false) => {
                            task.phase = Phase::Focusing(model, focus);
                            return true;
                        }
                        None => self.begin(task),
                    }
                }
                Phase::Gathering(mut model) if task.cuts == loading.cuts || must_go_on(&model) => {
                    let has_changed = task.cuts != loading.cuts;
                    if !self.gather(owned(&mut model), task.island, meter, has_changed) {
                        task.phase = Phase::Gathering(model);
                        return true;
                    }
                    task.attempts = 0;
                    Phase::solving(model, meter)
                }
                Phase::Answered | Phase::Focusing(..) | Phase::Gathering(_) => self.begin(task),
                // Far greater news does not wait for an answer. It must be greater each time, so one does come.
                Phase::Solving(..) if loading.cuts - task.cuts > 4 * (task.cuts - task.cuts_answered) + 8 => {
                    self.begin(task)
                }
                Phase::Solving(mut model, mut job) => {
                    let Poll::Ready(has_converged) = job.as_mut().poll(&mut Context::from_waker(Waker::noop())) else {
                        task.phase = Phase::Solving(model, job);
                        return true;
                    };
                    drop(job);
                    if !has_converged {
                        return self.keep_if_needed(task);
                    }
                    task.hot.clear();
                    if owned(&mut model).soften_hinges() {
                        Phase::solving(model, meter)
                    } else {
                        self.keep_motions(&model);
                        Phase::Writing(model, 0)
                    }
                }
                Phase::Writing(model, mut done) => {
                    let mut fetched = 0;
                    while done < model.springs.len() && !meter.is_spent() {
                        self.fetch_bonds(batch(&model.bonds, done, &mut fetched));
                        self.write_load(&model, done, task);
                        meter.spend(33);
                        done += 1;
                    }
                    if done < model.springs.len() {
                        task.phase = Phase::Writing(model, done);
                        return true;
                    }
                    (task.model, task.floor, task.has_blows) = (model.serial, model.floor, !model.blows.is_empty());
                    task.cuts_answered = task.cuts;
                    task.waited += if model.is_focused { HEAD_START } else { 0 };
                    let loading = &mut self.islands[task.island].loading;
                    (loading.is_open, loading.floor) = (false, model.floor);
                    loading.is_stale |= task.has_blows;
                    self.stress.answers += 1;
                    // Failure must have its turn before the next answer is begun.
                    return self.keep_if_needed(task);
                }
            };
        }
    }

    #[inline(never)]
    fn begin(&mut self, task: &mut Task) -> Phase {
        let Island { node_count, standing, .. } = self.islands[task.island];
        let mut model = self.begin_model(task.island);
        let may_focus = std::mem::take(&mut task.has_broken) && standing && node_count > MANY_CHUNKS;
        let focus = may_focus.then(|| Box::new(self.begin_focus(&mut model, task.island, &task.hot)));
        // A full answer must follow a focused one.
        let loading = &mut self.islands[task.island].loading;
        (loading.is_stale, loading.is_open, task.cuts) = (model.is_focused, true, loading.cuts);
        task.attempts += 1;
        task.overloaded.clear();
        self.stress.meter.spend(2000);
        let model = Rc::new(model);
        match focus {
            Some(focus) => Phase::Focusing(model, focus),
            None => Phase::Gathering(model),
        }
    }

    fn keep_if_needed(&mut self, task: &Task) -> bool {
        let loading = &mut self.islands[task.island].loading;
        if !loading.is_stale && task.overloaded.is_empty() {
            loading.task = 0;
        }
        loading.task != 0
    }

    /// Gives the joints of standing islands the loads as far as they are solved. Nothing fails by those.
    pub(super) fn show_progress(&mut self) {
        for task in &self.stress.tasks {
            let (Phase::Solving(model, _) | Phase::Writing(model, _)) = &task.phase else { continue };
            if self.islands[task.island].standing && !model.is_focused {
                (0..model.springs.len()).for_each(|at| _ = give_load(&mut self.bonds, model, at));
            }
        }
    }

    fn write_load(&mut self, model: &Model, at: usize, task: &mut Task) {
        if !give_load(&mut self.bonds, model, at) {
            return;
        }
        let (spring, bond) = (&model.springs[at], model.bonds[at].0);
        let overload = self.overload(bond, model.floor);
        if overload > HOT {
            task.hot.push(model.nodes[spring.high as usize]);
        }
        if overload > if model.is_focused { BEYOND_DOUBT } else { 1.0 } {
            task.overloaded.push(bond);
        }
    }

    /// For the next answer to start from.
    fn keep_motions(&mut self, model: &Model) {
        let kept = if model.is_focused || !model.is_standing { &[][..] } else { &model.nodes };
        for (&node, &[shift, turn]) in kept.iter().zip(model.motions.borrow().iter()).skip(1) {
            if let Some(weight) = &mut self.nodes[node].weight {
                weight.motion = [shift - turn.cross(model.origin), turn];
            }
        }
        self.stress.meter.spend(4 * kept.len());
    }
}

/// Returns false if the spring's bond has gone, or has passed to a later model.
#[inline(never)]
fn give_load(bonds: &mut Slab<Bond>, model: &Model, spring: usize) -> bool {
    let (bond, sign) = model.bonds[spring];
    let Bond { health, joint: Some(joint), .. } = &mut bonds[bond] else { return false };
    let is_current = *health > 0.0 && joint.model == model.serial;
    if is_current {
        joint.take_load(model.load(spring), sign);
        joint.gave_way = model.lost.binary_search(&spring).is_ok();
    }
    is_current
}
