//===- Groups.h - Values that change their form together ------------------===//

#ifndef GOSCRIPT_PASSES_HALVES_GROUPS_H
#define GOSCRIPT_PASSES_HALVES_GROUPS_H

#include "Limits.h"
#include "llvm/ADT/IntEqClasses.h"

namespace goscript::ir::halves {

/// A member of a group, or one of these.
using Member = int;
inline constexpr Member Bigint = -1, Either = -2;

class Groups {
public:
  Member add(Subject S) {
    auto [It, New] = Members.try_emplace(S, Gains.size());
    if (New) {
      Gains.push_back(0);
      Classes.grow(Gains.size());
    }
    return It->second;
  }
  void join(Member A, Member B) { Classes.join(A, B); }
  void gain(Member Of, int64_t Time) { Gains[Of] += Time; }

  /// Adds the members of each group that gains at least so much.
  void choose(int64_t Least, llvm::DenseSet<Subject> &Chosen) {
    Classes.compress();
    std::vector<int64_t> Totals(Classes.getNumClasses());
    for (auto [I, Gain] : llvm::enumerate(Gains))
      Totals[Classes[I]] += Gain;
    for (auto [S, Each] : Members)
      if (Totals[Classes[Each]] >= Least)
        Chosen.insert(S);
  }

private:
  DenseMap<Subject, Member> Members;
  std::vector<int64_t> Gains;
  llvm::IntEqClasses Classes;
};

} // namespace goscript::ir::halves

#endif // GOSCRIPT_PASSES_HALVES_GROUPS_H
