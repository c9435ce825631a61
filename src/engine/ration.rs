//! A loop's fuel, drawn a little at a time, so that one counter also tells the loop when to do its housekeeping.

/// What has not been burnt goes back to the tank when this is dropped.
pub struct Ration<'a> {
    tank: &'a mut usize,
    /// A batch may burn more than is left.
    left: isize,
}

impl<'a> Ration<'a> {
    #[inline]
    pub fn draw(tank: &'a mut usize, most: usize) -> Self {
        let mut ration = Self { tank, left: 0 };
        ration.draw_more(most);
        ration
    }

    /// Draws up to `most`, which must not be zero, and says whether there was any.
    #[inline]
    pub fn draw_more(&mut self, most: usize) -> bool {
        let fuel = self.tank.saturating_add_signed(self.left);
        self.left = fuel.min(most) as isize;
        *self.tank = fuel - self.left as usize;
        self.left > 0
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.left <= 0
    }

    #[inline]
    pub fn left(&self) -> usize {
        self.left as usize
    }

    #[inline]
    pub fn burn(&mut self, fuel: usize) {
        self.left -= fuel as isize;
    }
}

impl Drop for Ration<'_> {
    #[inline]
    fn drop(&mut self) {
        *self.tank = self.tank.saturating_add_signed(self.left);
    }
}
