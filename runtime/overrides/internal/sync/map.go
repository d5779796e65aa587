// The map behind sync.Map. With one thread, an ordinary map does.

package sync

type HashTrieMap[K comparable, V any] struct {
	entries map[K]V
}

func (m *HashTrieMap[K, V]) Load(key K) (value V, ok bool) {
	value, ok = m.entries[key]
	return value, ok
}

func (m *HashTrieMap[K, V]) Store(key K, value V) {
	if m.entries == nil {
		m.entries = make(map[K]V)
	}
	m.entries[key] = value
}

func (m *HashTrieMap[K, V]) Delete(key K) { delete(m.entries, key) }
func (m *HashTrieMap[K, V]) Clear()       { clear(m.entries) }

func (m *HashTrieMap[K, V]) LoadOrStore(key K, value V) (actual V, loaded bool) {
	if actual, loaded = m.Load(key); loaded {
		return actual, true
	}
	m.Store(key, value)
	return value, false
}

func (m *HashTrieMap[K, V]) LoadAndDelete(key K) (value V, loaded bool) {
	value, loaded = m.Load(key)
	m.Delete(key)
	return value, loaded
}

func (m *HashTrieMap[K, V]) Swap(key K, value V) (previous V, loaded bool) {
	previous, loaded = m.Load(key)
	m.Store(key, value)
	return previous, loaded
}

func (m *HashTrieMap[K, V]) CompareAndSwap(key K, old, new V) (swapped bool) {
	if swapped = m.holds(key, old); swapped {
		m.Store(key, new)
	}
	return swapped
}

func (m *HashTrieMap[K, V]) CompareAndDelete(key K, old V) (deleted bool) {
	if deleted = m.holds(key, old); deleted {
		m.Delete(key)
	}
	return deleted
}

func (m *HashTrieMap[K, V]) holds(key K, value V) bool {
	stored, ok := m.Load(key)
	return ok && any(stored) == any(value)
}

// Range visits the keys that the map had at the start. A loop over the map
// itself could visit twice a key that is deleted and stored again.
func (m *HashTrieMap[K, V]) Range(yield func(K, V) bool) {
	keys := make([]K, 0, len(m.entries))
	for key := range m.entries {
		keys = append(keys, key)
	}
	for _, key := range keys {
		if value, ok := m.Load(key); ok && !yield(key, value) {
			return
		}
	}
}

func (m *HashTrieMap[K, V]) All() func(yield func(K, V) bool) { return m.Range }
