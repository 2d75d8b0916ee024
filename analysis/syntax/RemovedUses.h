#pragma once

#include "analysis/facts/Program.h"

namespace cudalint {

/// A use of a function, a field or a type that cudalint's headers mark as removed.
struct RemovedUse {
  Site site;
  std::string name;
  std::string version; ///< Of CUDA. Empty for what PyTorch has removed.
  std::string replacement;
  bool isFunction = false;
  bool isOnlyOnDevice = false; ///< The host may still use it.
};

std::vector<RemovedUse> findRemovedUses(const Program& program);

} // namespace cudalint
