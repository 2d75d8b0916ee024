#pragma once

#include "checks/Faults.h"

namespace cudalint {

/// CUB's block collectives leave it to their caller to wait before their storage is used again.
void checkReusedStorage(const LaunchView& view, Faults& faults);

} // namespace cudalint
