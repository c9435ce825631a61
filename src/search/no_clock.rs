//! What stands in for the clock where there is none, and so no `timeout`.

#[derive(Clone, Debug)]
pub enum Clock {}

impl Clock {
    pub fn new(_: Option<core::time::Duration>) -> Option<Self> {
        None
    }

    pub fn read(&mut self) -> Option<usize> {
        match *self {}
    }

    pub fn pass(&mut self, _: usize) {
        match *self {}
    }

    pub fn is_time_to_watch(&mut self) -> bool {
        match *self {}
    }
}
