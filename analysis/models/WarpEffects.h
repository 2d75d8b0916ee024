#pragma once

#include "analysis/models/Models.h"

namespace cudalint {

// What PTX instructions and the intrinsics for them both do.

/// The running thread's rank in its block, and its lane.
Term rankInBlock(Machine& machine);
Term laneOf(Machine& machine);

/// An access by the lanes below `lanes`, whose values are not followed.
void accessByLanes(Machine& machine, Access::Kind kind, const Value& address, unsigned bytes,
                   unsigned alignment, unsigned lanes, Site site);
/// An operation that all 32 lanes have to execute together.
void meetWholeWarp(Machine& machine, llvm::StringRef name, Site site);

/// Starts a copy into shared memory. It reads `readBytes`, which is null if that is not known.
void copyAsync(Machine& machine, const Value& target, const Value& source, Term bytes,
               Term readBytes, Site site);
void commitCopies(Machine& machine, Site site);
/// Waits until no more than `pending` groups are left. Null also waits for what is not committed.
void waitForCopies(Machine& machine, Term pending, Site site);

/// An operand of an `asm` statement. Only an output has an address.
struct PtxOperand {
  Value value = {};
  Value address = {};
  clang::QualType type = {};
  Site site = {}; ///< Of an output.
};
/// Returns false, and does nothing, if the text is not understood.
bool modelPtx(Machine& machine, llvm::StringRef text, llvm::ArrayRef<PtxOperand> operands,
              Site site);

} // namespace cudalint
