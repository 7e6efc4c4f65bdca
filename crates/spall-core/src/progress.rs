//! Lets long work say how far it is. The work cannot see the listener, so its result never depends on one.

use std::cell::Cell;

type Listener = Box<dyn Fn(f64)>;

thread_local!(static LISTENER: Cell<Option<Listener>> = const { Cell::new(None) });

pub fn set_listener(listener: Option<Listener>) {
    LISTENER.set(listener);
}

/// `share` runs from 0 to 1 over the call that the facade made.
pub(crate) fn report(share: f64) {
    LISTENER.set(LISTENER.take().inspect(|listener| listener(share)));
}
