//! Union-find with path halving. A set's root is its lowest member, so results do not depend on the order of joins.

#[derive(Default)]
pub struct DisjointSets {
    parent: Vec<u32>,
}

impl DisjointSets {
    pub fn new(count: usize) -> Self {
        Self { parent: (0..count as u32).collect() }
    }

    pub fn reset(&mut self, count: usize) {
        self.parent.clear();
        self.parent.extend(0..count as u32);
    }

    /// Adds a set of one, and returns its member.
    #[inline]
    pub fn add(&mut self) -> u32 {
        let member = self.parent.len() as u32;
        self.parent.push(member);
        member
    }

    #[inline]
    pub fn root(&mut self, mut member: u32) -> u32 {
        loop {
            let parent = self.parent[member as usize];
            let grandparent = self.parent[parent as usize];
            if parent == grandparent {
                return parent;
            }
            self.parent[member as usize] = grandparent;
            member = grandparent;
        }
    }

    /// Returns the root of the joined set.
    #[inline]
    pub fn join(&mut self, a: u32, b: u32) -> u32 {
        let (a, b) = (self.root(a), self.root(b));
        self.parent[a.max(b) as usize] = a.min(b);
        a.min(b)
    }

    #[inline(always)]
    pub fn join_three(&mut self, members: [u32; 3]) {
        let [a, b, c] = members;
        let roots = [self.root(a), self.root(b), self.root(c)];
        let lowest = roots[0].min(roots[1]).min(roots[2]);
        for root in roots {
            self.parent[root as usize] = lowest;
        }
    }

    /// Numbers the sets from 0 by their lowest members. Returns each member's number, and how many there are.
    /// The sets are spent: `reset` before any other use.
    pub fn label(&mut self) -> (&[u32], usize) {
        let mut count = 0;
        for member in 0..self.parent.len() {
            let parent = self.parent[member] as usize;
            self.parent[member] = if parent == member { count } else { self.parent[parent] };
            count += u32::from(parent == member);
        }
        (&self.parent, count as usize)
    }

    /// After `label`.
    pub fn labels(&self) -> &[u32] {
        &self.parent
    }
}
