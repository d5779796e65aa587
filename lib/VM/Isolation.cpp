//===- Isolation.cpp - Stand-ins for the host, under a debugger -----------===//
//
// Going back repeats instructions, so each must give the same result again and
// leave the host as it is.
//
//===----------------------------------------------------------------------===//

#include "Natives.h"

using namespace goscript;
using namespace goscript::vm;
using namespace goscript::vm::goerrno;

static void addStandIns(NativeList &Add) {
  Add("HostWrite", [](Machine &M, int64_t Fd, Slice Bytes, int64_t At) {
    return At < 0 ? M.writeTo(Fd, StringRef(Bytes.Data, Bytes.Len))
                  : -NotImplemented;
  });
  Add("HostRead",
      [](Machine &M, int64_t Fd, Slice Bytes, int64_t At) -> int64_t {
        if (Fd != 0 || At >= 0)
          return Fd ? -BadDescriptor : -NotImplemented;
        StringRef Next = M.Watcher->input().substr(M.InputTaken, Bytes.Len);
        moveBytes(Bytes.Data, Next.data(), Next.size());
        M.InputTaken += Next.size();
        return Next.size();
      });
  Add("HostEntropy", [](Machine &M, Slice Bytes) {
    moveBytes(Bytes.Data, M.Watcher->entropy(M.EntropyTaken, Bytes.Len).data(),
              Bytes.Len);
    M.EntropyTaken += Bytes.Len;
  });
  Add("HostReadDir",
      [](Machine &) { return Pair<Slice, int64_t>{{}, -NotImplemented}; });
  for (StringRef Name : {"HostReadLink", "HostWorkingDir"})
    Add(Name,
        [](Machine &) { return Pair<String, int64_t>{{}, -NotImplemented}; });
  for (StringRef Name : {"HostEnviron", "HostGroups"})
    Add(Name, [](Machine &) { return Slice(); });
  for (StringRef Name : {"HostClose", "HostUmask"})
    Add(Name, [](Machine &) { return 0; });
  Add("HostIdentity", [](Machine &) { return -1; });
  Add("HostOnSignal", [](Machine &) {});
}

ArrayRef<NativeInfo> vm::isolatedNatives() {
  static const std::vector<NativeInfo> List = [] {
    std::vector<NativeInfo> All = allNatives();
    NativeList Host, StandIns;
    addHostNatives(Host);
    // Those that have no stand-in of their own return only a status.
    for (const NativeInfo &Native : Host.Items)
      StandIns(Native.Name, [](Machine &) { return -NotImplemented; });
    addStandIns(StandIns);
    for (const NativeInfo &Native : StandIns.Items)
      All[findNative(Native.Name).value_or(0)] = Native;
    return All;
  }();
  return List;
}
