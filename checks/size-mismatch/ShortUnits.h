#pragma once

#include "analysis/facts/Program.h"

namespace cudalint {

/// A byte count that is written in a smaller unit than the elements.
struct ShortUnit {
  Term meant; ///< The count in the elements' own unit.
  std::string cause;
  Term sizeOf = nullptr;  ///< The wrong `sizeof`, or null if there is none.
  bool isPartial = false; ///< It is a sum, and one of its terms has the right unit.
};

std::optional<ShortUnit> shortUnit(Program& program, Term bytes, const Buffer& buffer);

} // namespace cudalint
