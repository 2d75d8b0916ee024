// Arithmetic, memory and utility functions of C and C++.
#include "analysis/evaluator/Reals.h"
#include "analysis/models/Models.h"
#include "analysis/source/Declarations.h"

#include <llvm/ADT/StringSwitch.h>

using namespace clang;

namespace cudalint {
namespace {

enum class Function : uint8_t {
  None,
  Min,
  Max,
  Clamp,
  Abs,
  Ceil,
  Floor,
  Round,
  CeilDivide,
  CommonDivisor,
  Identity,
  Swap,
  Exchange,
  Malloc,
  Calloc,
  AlignedAlloc,
  Free,
  Copy,
  Set,
  Random,
};

Function classify(llvm::StringRef name) {
  name.consume_front("__builtin_");
  return llvm::StringSwitch<Function>(name)
      .Cases({"min", "umin", "llmin", "ullmin", "fmin", "fminf"}, Function::Min)
      .Cases({"max", "umax", "llmax", "ullmax", "fmax", "fmaxf"}, Function::Max)
      .Case("clamp", Function::Clamp)
      .Cases({"abs", "labs", "llabs"}, Function::Abs)
      .Cases({"ceil", "ceilf", "ceill"}, Function::Ceil)
      .Cases({"floor", "floorf", "floorl"}, Function::Floor)
      .Cases({"round", "roundf"}, Function::Round)
      .Case("ceil_div", Function::CeilDivide)
      .Cases({"gcd", "__gcd"}, Function::CommonDivisor)
      .Cases({"move", "forward", "addressof", "as_const", "expect", "assume_aligned", "launder"},
             Function::Identity)
      .Case("swap", Function::Swap)
      .Case("exchange", Function::Exchange)
      .Cases({"malloc", "alloca"}, Function::Malloc)
      .Case("calloc", Function::Calloc)
      .Case("aligned_alloc", Function::AlignedAlloc)
      .Case("free", Function::Free)
      .Cases({"memcpy", "memmove"}, Function::Copy)
      .Case("memset", Function::Set)
      .Cases({"rand", "random", "drand48", "curand", "curand_uniform", "curand_normal"},
             Function::Random)
      .Default(Function::None);
}

std::optional<Value> extremum(Machine& machine, const Call& call, Op op, const Value& a,
                              const Value& b) {
  if (a.kind == Value::Integer && b.kind == Value::Integer) {
    // CUDA's min and max of mixed signs compare in the type of their result.
    const IntType type = machine.scalarOf(call.site->getType()).type;
    Terms& terms = machine.terms;
    return Value::integer(
        terms.make(op, type, {terms.cast(type, a.term), terms.cast(type, b.term)}, call.site));
  }
  if (!a.isRatio() || !b.isRatio()) return std::nullopt;
  Term aIsLess = compareReals(machine, Op::Less, a, b, nullptr);
  return op == Op::Min ? machine.select(aIsLess, a, b) : machine.select(aIsLess, b, a);
}

/// With a small constant, as when code picks the widest vector that divides a length.
std::optional<Value> commonDivisor(Terms& terms, Term number, Term constant) {
  constexpr Wide kLargest = 1024;
  const Wide whole = constantOf(constant).value_or(0);
  if (!Range{1, kLargest}.contains(whole)) return std::nullopt;
  Term result = terms.constant(1);
  for (Wide divisor = 2; divisor <= whole; ++divisor)
    if (Term tried = terms.constant(divisor); whole % divisor == 0)
      result = terms.select(terms.equal(terms.make(Op::Rem, kExact, {number, tried}), Wide(0)),
                            tried, result);
  return Value::integer(result);
}

std::optional<Value> arithmetic(Machine& machine, const Call& call, Function function) {
  if (call.arguments.empty() || call.arguments[0].type()->isRecordType()) return std::nullopt;
  Terms& terms = machine.terms;
  const Value a = call.scalar(machine, 0);
  const Value b = call.scalar(machine, 1);
  switch (function) {
  case Function::Min:
  case Function::Max:
    if (call.arguments.size() != 2) return std::nullopt;
    return extremum(machine, call, function == Function::Min ? Op::Min : Op::Max, a, b);
  case Function::Clamp:
    if (auto raised = extremum(machine, call, Op::Max, a, b))
      return extremum(machine, call, Op::Min, *raised, call.scalar(machine, 2));
    return std::nullopt;
  case Function::Abs:
    if (a.kind != Value::Integer) return std::nullopt;
    return Value::integer(terms.make(Op::Max, kExact, {a.term, terms.mul(a.term, -1)}, call.site));
  case Function::Round:
    return nearestTo(machine, a.kind == Value::Integer ? realFrom(machine, a.term) : a, call.site);
  case Function::CeilDivide:
    if (a.kind != Value::Integer || b.kind != Value::Integer) return std::nullopt;
    return Value::integer(terms.div(terms.add(terms.add(a.term, b.term), -1), b.term));
  case Function::CommonDivisor:
    if (a.kind != Value::Integer || b.kind != Value::Integer) return std::nullopt;
    return constantOf(a.term) ? commonDivisor(terms, b.term, a.term)
                              : commonDivisor(terms, a.term, b.term);
  default:
    return roundReal(machine, a.kind == Value::Integer ? realFrom(machine, a.term) : a,
                     function == Function::Ceil, call.site);
  }
}

Value heap(Machine& machine, const Call& call, Term size, Fill::Kind fill) {
  Buffer& buffer =
      machine.allocate(machine.kernel ? Space::Local : Space::Host, size, {}, call.site, fill);
  buffer.allocator = &kMalloc;
  return machine.pointerTo(buffer);
}

void exchangeObjects(Machine& machine, const Call& call) {
  const QualType type = call.arguments[0].type();
  const Value& a = call.arguments[0].value;
  const Value& b = call.arguments[1].value;
  if (!type->isRecordType()) {
    const Value first = call.scalar(machine, 0);
    machine.store(a, type, call.scalar(machine, 1), call.arguments[0].expression);
    return machine.store(b, type, first, call.arguments[1].expression);
  }
  const Value spare = machine.pointerTo(machine.declare(type, call.site));
  Term size = machine.terms.constant(machine.sizeOf(type));
  machine.copyBytes(spare, a, size);
  machine.copyBytes(a, b, size);
  machine.copyBytes(b, spare, size);
}

} // namespace

std::optional<Value> modelStandardLibrary(Machine& machine, const Call& call) {
  const Function function = call.selfType.isNull() ? classify(call.name) : Function::None;
  const size_t count = call.arguments.size();
  switch (function) {
  case Function::None: return std::nullopt;
  case Function::Identity:
    if (count != 1 && call.callee->isInStdNamespace()) return std::nullopt;
    return call.arguments[0].value;
  case Function::Swap:
    if (count != 2 || !call.arguments[0].expression->isGLValue()) return std::nullopt;
    exchangeObjects(machine, call);
    return Value();
  case Function::Exchange: {
    if (count != 2 || call.arguments[0].type()->isRecordType()) return std::nullopt;
    const Value old = call.scalar(machine, 0);
    const Value given = call.scalar(machine, 1);
    machine.store(call.arguments[0].value, call.arguments[0].type(),
                  given.kind == old.kind ? given : Value());
    return old;
  }
  case Function::Malloc:
    return count == 1 ? std::optional(heap(machine, call, call.integer(machine, 0), Fill::Data))
                      : std::nullopt;
  case Function::Calloc:
    return heap(machine, call,
                machine.terms.mul(call.integer(machine, 0), call.integer(machine, 1)), Fill::Zero);
  case Function::AlignedAlloc: return heap(machine, call, call.integer(machine, 1), Fill::Data);
  case Function::Free:
    machine.recordUse(PointerUse::Frees, call.scalar(machine, 0), call.site);
    machine.recordCall(kFree, {call.scalar(machine, 0)}, call.site);
    return Value();
  case Function::Copy:
  case Function::Set:
    if (count != 3) return std::nullopt;
    if (machine.kernel != nullptr) {
      if (const Wide bytes = constantOf(call.integer(machine, 2)).value_or(0);
          Range{1, INT_MAX}.contains(bytes))
        machine.recordAccess(Access::Write, call.scalar(machine, 0), int64_t(bytes), call.site);
      return std::nullopt;
    }
    for (const Buffer* written : machine.reachableFrom(call.scalar(machine, 0)))
      machine.recordEscape(*written, false);
    if (function == Function::Copy)
      machine.copyBytes(call.scalar(machine, 0), call.scalar(machine, 1), call.integer(machine, 2));
    else
      machine.refill(call.scalar(machine, 0), call.integer(machine, 2),
                     isFalse(call.integer(machine, 1)) ? Fill::Zero : Fill::Data);
    return call.scalar(machine, 0);
  case Function::Random:
    modelOutOfSight(machine, call);
    return machine.unknown(machine.scalarOf(call.site->getType()), Data);
  default:
    if (auto result = arithmetic(machine, call, function)) return call.yield(machine, *result);
    return std::nullopt;
  }
}

} // namespace cudalint
