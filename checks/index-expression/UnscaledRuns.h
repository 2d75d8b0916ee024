#pragma once

#include "checks/Faults.h"

namespace cudalint {

/// A launch has a thread for each run of elements, and each thread stores a run, but the runs start
/// one element apart.
void checkUnscaledRuns(const LaunchView& view, Faults& faults);

} // namespace cudalint
