// Runs the instructions of an `asm` statement.
#include "analysis/cuda/Ptx.h"
#include "analysis/models/AsyncBarriers.h"
#include "analysis/models/WarpEffects.h"

#include <llvm/ADT/StringExtras.h>

using namespace clang;

namespace cudalint {
namespace {

using enum PtxInstruction::Effect;

/// In the order of builtinVariable's indices.
constexpr auto kCoordinates =
    std::to_array<llvm::StringLiteral>({"tid", "ctaid", "ntid", "nctaid"});
/// Each of 8 lanes gives one row of a matrix.
constexpr unsigned kMatrixRows = 8, kMatrixRowBytes = 16;

class Statement {
public:
  Statement(Machine& machine, llvm::ArrayRef<PtxOperand> operands, Site site)
      : machine_(machine), terms_(machine.terms), operands_(operands), site_(site) {
    for (const auto& [index, operand] : llvm::enumerate(operands))
      registers_["%" + std::to_string(index)] = operand.value;
  }

  void run(llvm::ArrayRef<PtxInstruction> instructions) {
    for (const PtxInstruction& instruction : instructions) {
      llvm::StringRef guard = instruction.guard;
      const bool isNegated = guard.consume_front("!");
      guard_ = guard.empty() ? terms_.constant(1) : machine_.isNonZero(valueOf(guard));
      if (isNegated) guard_ = terms_.negate(guard_);
      const Path* before = machine_.state.path;
      machine_.branch(
          guard_,
          [&] {
            perform(instruction);
            return Value();
          },
          [] { return Value(); });
      if (instruction.effect != Exits) machine_.state.path = before;
    }
    for (const auto& [index, operand] : llvm::enumerate(operands_))
      if (operand.address.kind != Value::None && machine_.state.isLive)
        machine_.store(
            operand.address, operand.type,
            fitted(registers_["%" + std::to_string(index)], machine_.scalarOf(operand.type)),
            operand.site);
  }

private:
  Value fitted(const Value& value, Scalar scalar) {
    if (value.kind == Value::Integer && scalar.kind == Value::Integer)
      return Value::integer(terms_.cast(scalar.type, value.term));
    if (value.kind == Value::Pointer && scalar.kind != Value::Real) return value;
    return machine_.unknown(scalar, scalar.kind == Value::Real ? Data : Unknown);
  }

  Value valueOf(llvm::StringRef text) {
    text = text.trim();
    if (const auto known = registers_.find(text); known != registers_.end()) return known->second;
    if (int64_t number = 0; !text.rtrim('U').getAsInteger(0, number))
      return machine_.number(number);
    const auto [name, axis] = text.ltrim('%').split('.');
    if (name == "laneid") return Value::integer(laneOf(machine_));
    const auto* coordinate = llvm::find(kCoordinates, name);
    if (coordinate == kCoordinates.end() || !llvm::is_contained({"x", "y", "z"}, axis)) return {};
    return Value::integer(builtinVariable(
        machine_, unsigned(((coordinate - kCoordinates.begin()) * 3) + (axis.front() - 'x')),
        site_.stmt));
  }

  /// Of `[register]` or `[register + offset]`.
  Value addressOf(llvm::StringRef text) {
    const auto [base, offset] = text.trim("[] ").split('+');
    return offset.empty() ? valueOf(base)
                          : machine_.advance(valueOf(base), machine_.asInteger(valueOf(offset)));
  }

  /// A vector, or a pair such as `d|p`, gets values that are not known.
  void set(llvm::StringRef target, const Value& value = {}) {
    llvm::SmallVector<llvm::StringRef> names;
    llvm::SplitString(target, names, "{}|, \t\n");
    for (const llvm::StringRef name : names) {
      Value& held = registers_[name];
      held = names.size() == 1 && (isTrue(guard_) || value.kind == held.kind) &&
                     value.kind != Value::None
                 ? machine_.select(guard_, value, held)
                 : Value();
    }
  }

  static bool isOnIntegers(const PtxInstruction& instruction) {
    return llvm::none_of(llvm::drop_begin(instruction.parts), [](llvm::StringRef part) {
      return part.contains("f16") || part.contains("f32") || part.contains("f64") ||
             part.ends_with("x2") || part == "sat" || part == "cc" || part == "pack";
    });
  }
  /// An operand in the instruction's type.
  Value typed(const PtxInstruction& instruction, size_t index) {
    const Value value = valueOf(instruction.operands[index]);
    if (!isOnIntegers(instruction)) return {};
    const unsigned bytes = instruction.bytes();
    return value.kind == Value::Integer && bytes > 0 && bytes <= 8
               ? Value::integer(terms_.cast(
                     {uint8_t(8 * bytes), instruction.parts.back().starts_with("s")}, value.term))
               : value;
  }

  Value sum(const PtxInstruction& instruction) {
    Value a = typed(instruction, 1);
    Value b = typed(instruction, 2);
    if (b.kind == Value::Pointer) std::swap(a, b);
    if (b.kind != Value::Integer) return {};
    if (a.kind == Value::Pointer) return machine_.element(a, b.term, 1, {});
    return a.kind == Value::Integer ? Value::integer(terms_.add(a.term, b.term)) : Value();
  }

  Value comparison(const PtxInstruction& instruction) {
    const Value a = typed(instruction, 1);
    const Value b = typed(instruction, 2);
    if (a.kind != Value::Integer || b.kind != Value::Integer || instruction.operands.size() > 3)
      return {};
    const llvm::StringRef test =
        instruction.parts[std::min<size_t>(1, instruction.parts.size() - 1)];
    Term result = test == "eq"                   ? terms_.equal(a.term, b.term)
                  : test == "ne"                 ? terms_.differ(a.term, b.term)
                  : test == "lt" || test == "lo" ? terms_.less(a.term, b.term)
                  : test == "le" || test == "ls" ? terms_.lessEqual(a.term, b.term)
                  : test == "gt" || test == "hi" ? terms_.less(b.term, a.term)
                  : test == "ge" || test == "hs" ? terms_.lessEqual(b.term, a.term)
                                                 : nullptr;
    return result != nullptr ? Value::integer(result) : Value();
  }

  void access(Access::Kind kind, llvm::StringRef address, unsigned bytes,
              unsigned lanes = kWarpSize) {
    accessByLanes(machine_, kind, addressOf(address), bytes, bytes, lanes, site_);
  }

  void moveMatrices(const PtxInstruction& instruction, bool isStore) {
    const unsigned count = instruction.has("x4") ? 4 : instruction.has("x2") ? 2 : 1;
    meetWholeWarp(machine_, isStore ? "stmatrix" : "ldmatrix", site_);
    access(isStore ? Access::Write : Access::Read, instruction.operands[isStore ? 0 : 1],
           kMatrixRowBytes, count * kMatrixRows);
    if (!isStore) set(instruction.operands[0]);
  }

  void update(const PtxInstruction& instruction, size_t address) {
    ++machine_.polls;
    const Value place = addressOf(instruction.operands[address]);
    for (Access& access :
         machine_.recordAccess(Access::Atomic, place, instruction.bytes(), site_)) {
      access.effect = instruction.has("exch") ? Access::Replaces : Access::Updates;
      access.isBlockScoped = instruction.has("cta");
    }
    machine_.refill(place, terms_.constant(instruction.bytes()), Fill::Data);
    if (address > 0) set(instruction.operands[0]);
  }

  void meet(SyncPoint::Scope scope, llvm::StringRef name, const Value& mask, bool isBarrier) {
    if (!machine_.isRecording()) return;
    SyncPoint sync{machine_.occurrence(site_), scope, name};
    sync.isBarrier = isBarrier;
    sync.hasProbe = false;
    if (scope == SyncPoint::Warp) sync.mask = terms_.cast(kUnsigned, machine_.asInteger(mask));
    machine_.kernel->syncPoints.push_back(sync);
  }

  void copy(const PtxInstruction& instruction) {
    const auto& operands = instruction.operands;
    Term bytes = machine_.asInteger(valueOf(operands[2]));
    // A fourth operand is the bytes to read, or a predicate for reading none.
    const bool readsAll = operands.size() == (instruction.has("L2::cache_hint") ? 4 : 3);
    copyAsync(machine_, addressOf(operands[0]), addressOf(operands[1]), bytes,
              readsAll                       ? bytes
              : operands[3].starts_with("%") ? machine_.asInteger(valueOf(operands[3]))
                                             : nullptr,
              site_);
  }

  Term integerOf(llvm::StringRef text) { return machine_.asInteger(valueOf(text)); }

  /// A tensor map says how much is copied, and where from or to in global memory.
  void copyBulk(const PtxInstruction& instruction) {
    const auto& operands = instruction.operands;
    const bool isByMap = instruction.has("tensor");
    const bool isLoad = !instruction.has("bulk_group");
    Term bytes = isByMap ? nullptr : integerOf(operands[2]);
    const Value global = isByMap ? Value() : addressOf(operands[isLoad ? 1 : 0]);
    const size_t barrier = isByMap ? 2 : 3;
    if (!isLoad) return storeBulk(machine_, global, addressOf(operands[1]), bytes, site_);
    if (barrier >= operands.size()) return machine_.recordOpaqueSync(site_);
    loadBulk(machine_, addressOf(operands[0]), global, bytes, addressOf(operands[barrier]), site_);
  }

  void arrive(const PtxInstruction& instruction) {
    const auto& operands = instruction.operands;
    const Value barrier = addressOf(operands[1]);
    Term amount = operands.size() > 2 ? integerOf(operands[2]) : terms_.constant(1);
    if (instruction.has("expect_tx"))
      stepAt(machine_, BarrierStep::Expect, barrier, std::exchange(amount, terms_.constant(1)),
             site_);
    stepAt(machine_, BarrierStep::Arrive, barrier, amount, site_);
    set(operands[0]);
  }

  void elect(const PtxInstruction& instruction) {
    const Value mask = valueOf(instruction.operands[1]);
    meet(SyncPoint::Warp, "a PTX collective", mask, false);
    set(instruction.operands[0]);
    // The manual does not say which lane it is. The first stands for any.
    if ((constantOf(mask.term).value_or(0) & 1) != 0)
      set(instruction.operands[0].split('|').second,
          Value::integer(terms_.equal(laneOf(machine_), Wide(0))));
  }

  void perform(const PtxInstruction& instruction) {
    const auto& operands = instruction.operands;
    switch (instruction.effect) {
    case Computes:
      // Arithmetic that is not followed may turn an address into another.
      for (const llvm::StringRef operand : llvm::drop_begin(operands))
        machine_.escape(valueOf(operand));
      return set(operands[0]);
    case Moves: return set(operands[0], typed(instruction, 1));
    case Adds: return set(operands[0], sum(instruction));
    case Compares: return set(operands[0], comparison(instruction));
    case Selects: {
      const Value a = typed(instruction, 1);
      const Value b = typed(instruction, 2);
      return set(operands[0], a.kind != Value::None && a.kind == b.kind
                                  ? machine_.select(machine_.isNonZero(valueOf(operands[3])), a, b)
                                  : Value());
    }
    case Loads: access(Access::Read, operands[1], instruction.bytes()); return set(operands[0]);
    case Stores:
      machine_.escape(valueOf(operands[1]));
      return access(Access::Write, operands[0], instruction.bytes());
    case LoadsMatrix:
    case StoresMatrix: return moveMatrices(instruction, instruction.effect == StoresMatrix);
    case Atomic:
    case Reduces: return update(instruction, instruction.effect == Atomic ? 1 : 0);
    case CopiesAsync: return copy(instruction);
    case CommitsCopies: return commitCopies(machine_, site_);
    case WaitsForCopies:
      return waitForCopies(
          machine_, operands.empty() ? nullptr : machine_.asInteger(valueOf(operands[0])), site_);
    case MultipliesMatrices: meetWholeWarp(machine_, "mma.sync", site_); return set(operands[0]);
    case Exchanges:
      meet(SyncPoint::Warp, "a PTX collective", valueOf(operands.back()), false);
      if (instruction.has("shfl") && machine_.isRecording())
        machine_.kernel->syncPoints.back().shuffle.given = machine_.token(valueOf(operands[1]));
      return set(operands[0]);
    case SyncsWarp: return meet(SyncPoint::Warp, "bar.warp.sync", valueOf(operands[0]), true);
    case Elects: return elect(instruction);
    case CopiesBulk: return copyBulk(instruction);
    case Arrives: return arrive(instruction);
    case InitsBarrier:
    case ExpectsBytes:
      return stepAt(machine_,
                    instruction.effect == InitsBarrier ? BarrierStep::Init : BarrierStep::Expect,
                    addressOf(operands[0]), integerOf(operands[1]), site_);
    case WaitsForPhase:
      stepAt(machine_, BarrierStep::Wait, addressOf(operands[1]),
             instruction.has("parity") ? integerOf(operands[2]) : nullptr, site_);
      return set(operands[0], machine_.number(1));
    case SyncsBlock:
    case ArrivesInBlock:
      if (operands.size() == 1) return meet(SyncPoint::Block, "bar.sync", {}, true);
      return meetAtNumber(machine_, integerOf(operands[0]), integerOf(operands[1]),
                          instruction.effect == SyncsBlock, site_);
    case Fences: return machine_.recordFence(site_);
    case Exits: return machine_.die();
    case Branches:
    case None: return;
    }
  }

  Machine& machine_;
  Terms& terms_;
  llvm::ArrayRef<PtxOperand> operands_;
  Site site_;
  llvm::StringMap<Value> registers_;
  Term guard_ = nullptr; ///< Of the running instruction.
};

} // namespace

bool modelPtx(Machine& machine, llvm::StringRef text, llvm::ArrayRef<PtxOperand> operands,
              Site site) {
  const std::optional<std::vector<PtxInstruction>> instructions = decodePtx(text);
  // An empty statement is there for what the compiler cannot know of its operands.
  if (!instructions || instructions->empty()) return false;
  Statement(machine, operands, site).run(*instructions);
  return true;
}

} // namespace cudalint
