//! What the lab keeps between requests: opened curves and stored tables. Both are public, and can
//! be built again from the request that needs them.

use alloc::{sync::Arc, vec::Vec};
use spin::Mutex;

const MAX_ENTRIES: usize = 256;

struct Entry<T> {
    key: Vec<u8>,
    value: Arc<T>,
    bytes: usize,
}

/// Values by key, the one used last at the end. Those unused for longest make room for new ones.
pub struct Cache<T> {
    entries: Mutex<Vec<Entry<T>>>,
    max_bytes: usize,
}

impl<T> Cache<T> {
    pub const fn new(max_bytes: usize) -> Self {
        let entries = Mutex::new(Vec::new());
        Self { entries, max_bytes }
    }

    pub fn get(&self, key: &[u8]) -> Option<Arc<T>> {
        let mut entries = self.entries.lock();
        let index = entries.iter().rposition(|entry| entry.key == key)?;
        let entry = entries.remove(index);
        let value = entry.value.clone();
        entries.push(entry);
        Some(value)
    }

    /// Keeps `value`, which takes up `bytes`, in place of any other under `key`.
    pub fn put(&self, key: &[u8], value: T, bytes: usize) -> Arc<T> {
        let (mut entries, value) = (self.entries.lock(), Arc::new(value));
        entries.retain(|entry| entry.key != key);
        let mut total = bytes + entries.iter().map(|entry| entry.bytes).sum::<usize>();
        while entries.len() >= MAX_ENTRIES || (total > self.max_bytes && !entries.is_empty()) {
            total -= entries.remove(0).bytes;
        }
        entries.push(Entry { key: key.to_vec(), value: value.clone(), bytes });
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drops_what_was_unused_for_longest() {
        let cache = Cache::new(100);
        cache.put(b"a", 1, 50);
        cache.put(b"b", 2, 50);
        assert_eq!(cache.get(b"a").as_deref(), Some(&1));
        cache.put(b"c", 3, 1);
        assert!(cache.get(b"b").is_none() && cache.get(b"a").is_some());
        for i in 0..MAX_ENTRIES {
            cache.put(&i.to_le_bytes(), 0, 0);
        }
        assert!(cache.get(b"a").is_none() && cache.get(&0usize.to_le_bytes()).is_some());
    }
}
