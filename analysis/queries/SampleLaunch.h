#pragma once

#include "analysis/queries/LaunchView.h"
#include "analysis/threads/BlockWalk.h"

namespace cudalint {

/// One thread at one step of a walk.
struct Moment {
  Triple block = {};
  unsigned thread = 0; ///< Its rank in the block.
  ThreadValues::Iteration iteration = {};
};

/// A launch with numbers for its inputs and its shape, so that its threads can be walked.
class SampleLaunch {
public:
  /// Nothing if the block's shape is not known, or the GPU would reject the launch.
  static std::optional<SampleLaunch> of(const LaunchView& view, const Scenario& scenario);

  /// The same with small sizes from callers out of sight, and with a small block if no launch is in
  /// sight and it may shrink.
  SampleLaunch shrunk(bool keepsBlock) const;
  /// With the largest block that a kernel with no launch in sight has room for: flat, or the square
  /// of its tile.
  SampleLaunch widened() const;
  /// The same with large and unrelated values for the inputs in some terms, so that two threads
  /// meet only if they do whatever those are. An input that the kernel itself holds below a
  /// constant on the way to `place` stays.
  SampleLaunch spread(llvm::ArrayRef<Term> terms, const Occurrence& place) const;

  /// The first block, its neighbours and the last.
  std::vector<Triple> cornerBlocks() const;
  /// The first and the last block, and those in which a condition on the way to a step changes.
  std::vector<Triple> edgeBlocks(llvm::ArrayRef<Step> steps) const;

  ThreadValues valuesIn(const Triple& blockIdx, ThreadValues::Loads loads) const;
  /// The values of one thread alone.
  ThreadValues valuesAt(const Moment& moment, ThreadValues::Loads loads) const;
  /// A thread's coordinates, and the values that take it to a place. Nothing if C++ arithmetic does
  /// not.
  std::optional<Assignment> confirm(const Moment& moment, const Occurrence& place,
                                    Term offset = nullptr) const;
  Assignment coordinatesOf(const Moment& moment) const;
  Thread threadOf(const Moment& moment) const;

  /// Whether a caller out of sight chooses something that the terms depend on.
  bool restsOnCaller(llvm::ArrayRef<Term> terms) const;
  /// The class of a fault that shows where threads get to these places.
  FaultClass classAt(llvm::ArrayRef<const Occurrence*> places, bool needsData = false) const;

  const LaunchView& view;
  Assignment inputs;
  Triple grid = {}, block = {};
  bool isOwn = false;

private:
  SampleLaunch(const LaunchView& viewed, const Scenario& scenario);
  void assumeShape(bool isSmall);
  bool findShape();

  Scenario::Kind kind_;
  SymbolSet kept_; ///< The inputs that make this sample what it is.
};

/// Calls `visitor` until it returns true, if the launch is among those that stand for its kernel:
/// with the program's own values; if `withExamples` or there are none, with sizes that blocks do
/// not divide; in each other mode; and past the cap on its grid.
void forEachSample(const LaunchView& view, bool withExamples,
                   llvm::function_ref<bool(const SampleLaunch&)> visitor);

/// Runs a walk within its kernel's budget. Returns whether it came to its end.
bool walkWithinBudget(const SampleLaunch& sample, BlockWalk& walk, llvm::ArrayRef<Step> steps);

/// Whether the code shows that some threads are meant to stay away from a place. A guard does, and
/// so does a loop over a grid, but a caller may well pass only whole blocks of work to any other
/// loop.
bool expectsSpareThreads(const SampleLaunch& sample, const Occurrence& place);

} // namespace cudalint
