#pragma once

#include "analysis/terms/Term.h"

#include <clang/AST/Stmt.h>
#include <llvm/ADT/DenseSet.h>

namespace cudalint {

/// A dispatch over types and sizes may have hundreds of instances of one template. Once they have
/// taken this much in a file, the rest are left out.
inline constexpr size_t kStepsPerTemplate = 1'000'000;
/// The questions about an entry point cost more than its steps.
inline constexpr size_t kLeastStepsPerEntry = kStepsPerTemplate / 16;
inline constexpr llvm::StringLiteral kTooManyInstances = "too many instances of a template";

/// Bounds the statements and expressions that are run for one kernel, or for the host's part of one
/// entry point. Code that has not run yet always gets some, so that earlier code cannot starve it.
class StepBudget {
public:
  void step() { ++used_; }
  void step(const clang::Stmt* statement) {
    if (++used_ + kStepsPerStatement > limit_ && renewed_.insert(statement->getBeginLoc()).second)
      grant(kStepsPerStatement);
  }
  void renewForLaunch() { grant(kStepsPerLaunch); }
  /// Calls are no longer inlined, and loops no longer unrolled.
  bool isSpent() const { return used_ > limit_; }
  size_t used() const { return used_; }
  /// Evaluation has to stop.
  bool isOverdrawn() const { return used_ > end_; }

private:
  static constexpr size_t kSteps = 600'000, kStepsPerLaunch = 20'000, kStepsPerStatement = 1000;

  void grant(size_t steps) {
    limit_ = std::max(limit_, used_ + steps);
    end_ = std::max(end_, used_ + (2 * steps));
  }

  size_t used_ = 0, limit_ = kSteps, end_ = 2 * kSteps;
  llvm::DenseSet<clang::SourceLocation> renewed_; ///< The instances of a template have the same.
};

/// The different runs of one launch.
class LaunchHistory {
public:
  /// Adds a run with its extents, arguments and sizes. Returns whether it is the first, or has one
  /// of them smaller or larger than all before.
  bool addExtreme(llvm::ArrayRef<Term> numbers) {
    bool isExtreme = ++runs_ == 1;
    for (const auto& [index, number] : llvm::enumerate(numbers))
      if (const std::optional<Wide> value = constantOf(number)) {
        Range& range = ranges_.try_emplace(index, Range{*value, *value}).first->second;
        isExtreme |= !range.contains(*value);
        range = {std::min(range.low, *value), std::max(range.high, *value)};
      }
    return isExtreme;
  }
  /// From now on only the extremes are followed.
  bool isLong() const { return runs_ > kUsualRuns; }

private:
  static constexpr unsigned kUsualRuns = 24;

  unsigned runs_ = 0;
  llvm::DenseMap<size_t, Range> ranges_;
};

} // namespace cudalint
