//! Lets a long job be written as plain loops, and still stop when a step's work is spent.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;
use std::task::Poll;

/// About how much work is done between two looks at the meter.
const SLICE: usize = 2048;

/// The work that is left. One unit is about one product with one spring.
#[derive(Clone, Default)]
pub struct Meter(pub Rc<Cell<i64>>);

impl Meter {
    pub fn spend(&self, work: usize) {
        self.0.set(self.0.get() - work as i64);
    }

    pub fn is_spent(&self) -> bool {
        self.0.get() <= 0
    }

    /// Does `count` items, which cost `work` in all, in order and a slice at a time.
    pub fn each<'a>(
        &'a self,
        count: usize,
        work: usize,
        mut slice: impl FnMut(Range<usize>) + 'a,
    ) -> impl Future<Output = ()> + 'a {
        let mut done = 0;
        std::future::poll_fn(move |_| self.go_on(&mut done, count, work, &mut slice))
    }

    #[inline(never)]
    fn go_on(&self, done: &mut usize, count: usize, work: usize, slice: &mut dyn FnMut(Range<usize>)) -> Poll<()> {
        let slices = work / SLICE + 1;
        while *done < count {
            if self.is_spent() {
                return Poll::Pending;
            }
            let end = count.min(*done + count / slices + 1);
            slice(*done..end);
            self.spend((work as u64 * (end - *done) as u64 / count as u64) as usize + 1);
            *done = end;
        }
        Poll::Ready(())
    }
}
