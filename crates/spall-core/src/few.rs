//! Appending a few items. `extend` would copy a slice with `memory.copy`, which engines run as a call out of the module.

pub trait PushEach<T> {
    fn push_each(&mut self, items: &[T]);
}

impl<T: Copy> PushEach<T> for Vec<T> {
    #[inline]
    fn push_each(&mut self, items: &[T]) {
        items.iter().for_each(|&item| self.push(item));
    }
}
