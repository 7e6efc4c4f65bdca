//! Items grouped by a small integer, in two flat arrays: a stable counting sort.

use std::ops::{Index, Range};

#[derive(Debug, Clone, Default)]
pub struct Buckets<T> {
    starts: Vec<u32>,
    pub items: Vec<T>,
}

impl<T: Copy + Default> Buckets<T> {
    /// Groups `(bucket, item)` pairs into `count` buckets, keeping their order within each.
    pub fn new(count: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut starts = vec![0u32; count + 2];
        pairs.clone().for_each(|(bucket, _)| starts[bucket as usize + 2] += 1);
        for bucket in 2..starts.len() {
            starts[bucket] += starts[bucket - 1];
        }
        let mut items = vec![T::default(); starts[count + 1] as usize];
        pairs.for_each(|(bucket, item)| {
            let next = &mut starts[bucket as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        });
        starts.pop();
        Self { starts, items }
    }
}

impl Buckets<u32> {
    /// The positions in `labels`, grouped by label.
    pub fn of_labels(count: usize, labels: &[u32]) -> Self {
        Self::new(count, labels.iter().copied().zip(0..))
    }
}

impl<T> Buckets<T> {
    pub fn count(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }

    #[inline]
    pub fn range(&self, bucket: usize) -> Range<usize> {
        self.starts[bucket] as usize..self.starts[bucket + 1] as usize
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.count()).map(|bucket| &self[bucket])
    }
}

impl<T> Index<usize> for Buckets<T> {
    type Output = [T];

    #[inline]
    fn index(&self, bucket: usize) -> &[T] {
        &self.items[self.range(bucket)]
    }
}
