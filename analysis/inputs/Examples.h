#pragma once

#include "analysis/solver/Solver.h"

namespace cudalint {

/// No witness needs more memory than the largest common GPU has.
inline constexpr Wide kDeviceBytes = Wide(80) << 30;

/// One choice of values for the inputs. Fixing them keeps every query linear.
struct Scenario {
  enum Kind : uint8_t {
    Own,    ///< The values that the program sets itself, when run with no arguments.
    Ragged, ///< Sizes that the usual block sizes do not divide.
    Round,  ///< Sizes that they do divide.
    Large,  ///< Sizes past the usual caps on a grid.
    Least,  ///< The smallest sizes. They test "for every input", and are never a witness.
  };
  Kind kind = Own;
  Assignment inputs = {};
  /// The same with other values where a caller may keep a rule, so that a fault must show with
  /// these too: a size that the code halves is odd, and a flat block has several warps. Those of
  /// the least sizes are the kindest: equal powers of two, and blocks that are larger than the
  /// work.
  std::vector<Assignment> variants = {};
  /// The inputs that the code only compares with constants. Each such constant gets scenarios.
  SymbolSet modes = {};
  bool isOtherMode = false; ///< It differs from an earlier one in a mode or a flag.
  /// A test that cannot be read, such as `validate(n)`, may reject exactly these values. They then
  /// only stand for a fault that no choice avoids.
  bool mayBeRejected = false;
};

/// The scenarios for the inputs in `subject` under which the host's path `context` can be taken.
/// `Own` comes first and `Least` last. A launch gives its `extents`: the block's, then the grid's.
std::vector<Scenario> scenariosFor(Terms& terms, Solver& solver, llvm::ArrayRef<Term> subject,
                                   llvm::ArrayRef<Term> context, llvm::ArrayRef<Term> extents = {});

/// The first of a kind, unless the host may reject it.
inline const Scenario* scenarioOf(llvm::ArrayRef<Scenario> scenarios, Scenario::Kind kind) {
  const auto* found = std::ranges::find(scenarios, kind, &Scenario::kind);
  return found == scenarios.end() || found->mayBeRejected ? nullptr : found;
}

} // namespace cudalint
