//===- Maps.cpp - Hash tables ---------------------------------------------===//
//
// Entries lie in order of insertion, and an open-addressed index leads to them.
// Growing makes a new array of entries, so a loop keeps its place in the old.
//
//===----------------------------------------------------------------------===//

#include "Natives.h"

using namespace goscript;
using namespace goscript::vm;

struct goscript::vm::Map {
  int64_t Count;
  /// Each is a hash, a key and a value. The hash of a deleted one is zero.
  char *Entries;
  /// Each is Empty, Deleted, or FirstEntry more than an entry's number.
  uint32_t *Index;
  const Layout *Type;
  uint32_t Used, Capacity, Mask, Clears;
};

namespace {

enum : uint32_t { Empty, Deleted, FirstEntry };
constexpr uint64_t KeyOffset = 8;

char *entryAt(const Map &Of, char *Entries, uint64_t Number) {
  return Entries + Number * Of.Type->Entry->Size;
}

char *valueOf(const Map &Of, char *Entry) {
  return Entry + KeyOffset + Of.Type->Key->registerSize();
}

uint64_t hashKey(Machine &M, const Layout &Key, const char *Value) {
  return hash(M, Key, Value) | uint64_t(1) << 63;
}

/// The slot of the index that leads to a key, or null.
uint32_t *findSlot(Machine &M, const Map &Of, const char *Key, uint64_t Hash) {
  for (uint32_t At = Hash;; ++At) {
    uint32_t &Slot = Of.Index[At & Of.Mask];
    if (Slot == Empty)
      return nullptr;
    if (Slot == Deleted)
      continue;
    char *Entry = entryAt(Of, Of.Entries, Slot - FirstEntry);
    if (read<uint64_t>(Entry) == Hash &&
        equal(M, *Of.Type->Key, Entry + KeyOffset, Key))
      return &Slot;
  }
}

uint32_t *findSlot(Machine &M, const Map *Of, const Layout &KeyType,
                   const char *Key) {
  M.touch(Of, 1, false);
  uint64_t Hash = hashKey(M, KeyType, Key);
  if (Of && Of->Count)
    return M.Interrupted ? nullptr : findSlot(M, *Of, Key, Hash);
  if (M.Interrupted) {
    // Go words this error differently for an empty map.
    Panic &Raised = M.G->Panics.back();
    Raised.Maker = Hook::PlainError;
    Raised.Text.insert(StringRef("hash of unhashable type").size(), ":");
  }
  return nullptr;
}

char *find(Machine &M, const Map *Of, const Layout &KeyType, const char *Key) {
  uint32_t *Slot = findSlot(M, Of, KeyType, Key);
  return Slot ? entryAt(*Of, Of->Entries, *Slot - FirstEntry) : nullptr;
}

char *addEntry(Map &Of, uint64_t Hash) {
  uint32_t At = Hash;
  while (Of.Index[At & Of.Mask] >= FirstEntry)
    ++At;
  Of.Index[At & Of.Mask] = FirstEntry + Of.Used;
  return entryAt(Of, Of.Entries, Of.Used++);
}

/// Gives a map new arrays, which may be smaller, with the entries of \p From.
void rebuild(Machine &M, Map &Of, Map From) {
  const Layout &Entry = *Of.Type->Entry;
  uint64_t Wanted = std::max<uint64_t>(From.Count + From.Count / 2, 4);
  uint64_t Capacity = std::bit_ceil(Wanted * Entry.Size) / Entry.Size;
  if (Capacity > 1 << 30)
    M.fatal("out of memory");
  uint64_t Slots = std::bit_ceil(2 * Capacity);
  char *Entries = M.allocate(Entry, Capacity);
  Of.Index =
      reinterpret_cast<uint32_t *>(M.allocate(*M.P.Layouts.Byte, 4 * Slots));
  Of.Entries = Entries;
  Of.Count = From.Count;
  Of.Used = 0;
  Of.Capacity = Capacity;
  Of.Mask = Slots - 1;
  for (uint32_t I = 0; I < From.Used; ++I) {
    const char *Old = entryAt(From, From.Entries, I);
    if (uint64_t Hash = read<uint64_t>(Old))
      std::memcpy(addEntry(Of, Hash), Old, Entry.Size);
  }
}

void set(Machine &M, Map &Of, const char *Key, const char *Value) {
  M.touch(&Of, 1, true);
  const Layout &KeyType = *Of.Type->Key;
  uint64_t Hash = hashKey(M, KeyType, Key);
  if (M.Interrupted)
    return;
  char *Entry;
  if (uint32_t *Slot = Of.Count ? findSlot(M, Of, Key, Hash) : nullptr) {
    Entry = entryAt(Of, Of.Entries, *Slot - FirstEntry);
  } else {
    if (Of.Used == Of.Capacity)
      rebuild(M, Of, Of);
    write(Entry = addEntry(Of, Hash), Hash);
    ++Of.Count;
  }
  // Equal keys can differ, as 0 and -0 do, and Go keeps the later.
  moveBytes(Entry + KeyOffset, Key, KeyType.Size);
  moveBytes(valueOf(Of, Entry), Value, Of.Type->Elem->Size);
}

void erase(Machine &M, Map *Of, const Layout &KeyType, const char *Key) {
  M.touch(Of, 1, true);
  uint32_t *Slot = findSlot(M, Of, KeyType, Key);
  if (!Slot)
    return;
  std::memset(entryAt(*Of, Of->Entries, *Slot - FirstEntry), 0,
              Of->Type->Entry->Size);
  *Slot = Deleted;
  --Of->Count;
}

Map *makeMap(Machine &M, const Layout *Type) {
  auto *Made = M.allocate<Map>(M.MapRecord);
  Made->Type = Type;
  return Made;
}

MapCursor startLoop(Machine &M, Map *Of) {
  M.touch(Of, 1, false);
  if (!Of || !Of->Count)
    return {};
  return {Of,
          Of->Entries,
          Of->Used,
          Of->Used,
          uint32_t(M.randomBelow(Of->Used)),
          Of->Clears};
}

char *nextEntry(Machine &M, MapCursor &Cursor) {
  M.touch(Cursor.Of, 1, false);
  while (Cursor.Left && Cursor.Clears == Cursor.Of->Clears) {
    const Map &Of = *Cursor.Of;
    char *Entry = entryAt(Of, Cursor.Entries, Cursor.Position);
    --Cursor.Left;
    if (++Cursor.Position == Cursor.Count)
      Cursor.Position = 0;
    if (!read<uint64_t>(Entry))
      continue;
    // Nothing can find, change or delete the entry of a NaN.
    const char *Key = Entry + KeyOffset;
    if (Cursor.Entries == Of.Entries || !equal(M, *Of.Type->Key, Key, Key))
      return Entry;
    if (char *Current = find(M, &Of, *Of.Type->Key, Key))
      return Current;
  }
  return nullptr;
}

/// Copies the value for a key, or zero, to the native's result.
bool get(Machine &M, const Map *Of, const char *Key) {
  const Layout &Type = M.subject();
  char *Entry = find(M, Of, *Type.Key, Key);
  if (Entry)
    Type.Elem->load(M.out(), valueOf(*Of, Entry));
  else if (!M.Interrupted)
    std::memset(M.out(), 0, Type.Elem->registerSize());
  return Entry;
}

/// An operand in a register. Reflect passes a Raw, whatever the map's type.
const char *operand(const Layout &Declared, const Layout &Actual,
                    const char *Register) {
  return Declared.IsRaw
             ? Actual.bytesOf(*reinterpret_cast<const Raw *>(Register))
             : Register;
}

} // namespace

const Layout &vm::mapType(const Map &Of) { return *Of.Type; }

int64_t vm::mapLength(const Map &Of) { return Of.Count; }

void vm::forEachEntry(const Map &Of,
                      function_ref<bool(const char *, const char *)> Visit) {
  for (uint32_t I = 0; I < Of.Used; ++I) {
    char *Entry = entryAt(Of, Of.Entries, I);
    if (read<uint64_t>(Entry) && !Visit(Entry + KeyOffset, valueOf(Of, Entry)))
      return;
  }
}

void vm::addMapNatives(NativeList &Add) {
  Add("map.make", [](Machine &M) { return makeMap(M, &M.subject()); });
  Add("map.len", [](Machine &M, Map *Of) {
    M.touch(Of, 1, false);
    return Of ? Of->Count : 0;
  });
  Add("map.get", [](Machine &M, Map *Of, Rest Key) { get(M, Of, Key.Data); });
  Add("map.lookup", [](Machine &M, Map *Of, Rest Key) {
    write<int64_t>(M.out() + M.subject().Elem->registerSize(),
                   get(M, Of, Key.Data));
  });
  Add("map.set", [](Machine &M, Map *Of, Rest Key) {
    if (!Of)
      return M.fault("assignment to entry in nil map", Hook::PlainError);
    const Layout &Type = M.subject();
    set(M, *Of, operand(*Type.Key, *Of->Type->Key, Key.Data),
        operand(*Type.Elem, *Of->Type->Elem,
                Key.Data + Type.Key->registerSize()));
  });
  Add("map.delete", [](Machine &M, Map *Of, Rest Key) {
    const Layout &Declared = *M.subject().Key;
    const Layout &Actual = Of ? *Of->Type->Key : Declared;
    erase(M, Of, Actual, operand(Declared, Actual, Key.Data));
  });
  Add("map.clear", [](Machine &M, Map *Of) {
    M.touch(Of, 1, true);
    if (Of)
      *Of = {0, nullptr, nullptr, Of->Type, 0, 0, 0, Of->Clears + 1};
  });
  Add("map.start", [](Machine &M, Map *Of) { return startLoop(M, Of); });
  Add("map.next", [](Machine &M, Rest Cursor) {
    auto &Loop = *reinterpret_cast<MapCursor *>(Cursor.Data);
    char *Entry = nextEntry(M, Loop);
    if (Entry) {
      const Layout &Type = M.subject();
      Type.Key->load(M.out() + 8, Entry + KeyOffset);
      Type.Elem->load(M.out() + 8 + Type.Key->registerSize(),
                      valueOf(*Loop.Of, Entry));
    }
    return Entry != nullptr;
  });

  Add("MakeMap", [](Machine &M, const Layout *Key, const Layout *Elem) {
    return makeMap(M, M.P.Layouts.of(M.P.M.Types.map(Key->Ty, Elem->Ty)));
  });
  Add("CloneMap", [](Machine &M, Map *Of) -> Map * {
    if (!Of)
      return nullptr;
    Map *Copy = makeMap(M, Of->Type);
    rebuild(M, *Copy, *Of);
    return Copy;
  });
  Add("MapFind", [](Machine &M, Map *Of, Raw Key, const Layout *KeyType) {
    char *Entry = find(M, Of, *KeyType, KeyType->bytesOf(Key));
    return Pair<Raw, int64_t>{
        Entry ? M.toRaw(*Of->Type->Elem, valueOf(*Of, Entry)) : nullptr,
        Entry != nullptr};
  });
  Add("MapIterate", [](Machine &M, Map *Of) {
    auto *Cursor = M.allocate<MapCursor>(M.FourWords);
    *Cursor = startLoop(M, Of);
    return Cursor;
  });
  Add("MapNext", [](Machine &M, MapCursor *Cursor) {
    struct {
      Raw Key, Value;
      int64_t Found;
    } Result = {};
    if (char *Entry = nextEntry(M, *Cursor)) {
      const Map &Of = *Cursor->Of;
      Result = {M.toRaw(*Of.Type->Key, Entry + KeyOffset),
                M.toRaw(*Of.Type->Elem, valueOf(Of, Entry)), true};
    }
    return Result;
  });
}
