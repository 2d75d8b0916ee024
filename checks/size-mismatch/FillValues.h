#pragma once

#include "checks/Faults.h"

namespace cudalint {

/// A call that sets bytes is given a value that no byte can hold, or its size in that place.
void checkFillValue(Inquiry& context, Faults& faults, const ApiCall& call);

} // namespace cudalint
