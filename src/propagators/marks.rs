//! Timestamped visited sets: marks on vertices, or on faces, that are all cleared in constant time.

pub struct Marks {
    stamps: Box<[u32]>,
    current: u32,
}

impl Marks {
    pub fn new(count: usize) -> Marks {
        Marks { stamps: vec![0; count].into(), current: 1 }
    }

    #[inline]
    pub fn clear(&mut self) {
        if self.current == u32::MAX {
            self.stamps.fill(0);
            self.current = 0;
        }
        self.current += 1;
    }

    #[inline]
    pub fn has(&self, vertex: u32) -> bool {
        self.stamps[vertex as usize] == self.current
    }

    /// Marks a vertex, and says whether that is new.
    #[inline]
    pub fn insert(&mut self, vertex: u32) -> bool {
        std::mem::replace(&mut self.stamps[vertex as usize], self.current) != self.current
    }
}
