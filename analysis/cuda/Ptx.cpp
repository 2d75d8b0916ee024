#include "analysis/cuda/Ptx.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>

namespace cudalint {
namespace {

using enum PtxInstruction::Effect;

struct Opcode {
  llvm::StringLiteral start; ///< Whole parts. The first row that fits is taken.
  PtxInstruction::Effect effect;
  unsigned leastOperands = 0, mostOperands = ~0U;
};

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"mov", Moves, 2, 2},
    {"cvta", Moves, 2, 2},
    {"cvt", Moves, 2},
    {"add", Adds, 3, 3},
    {"setp", Compares, 3},
    {"selp", Selects, 4, 4},
    {"ld", Loads, 2},
    {"ldu", Loads, 2},
    {"st", Stores, 2},
    {"ldmatrix.sync.aligned.m8n8", LoadsMatrix, 2, 2},
    {"ldmatrix.sync.aligned.x1", LoadsMatrix, 2, 2},
    {"ldmatrix.sync.aligned.x2", LoadsMatrix, 2, 2},
    {"ldmatrix.sync.aligned.x4", LoadsMatrix, 2, 2},
    {"stmatrix.sync.aligned.m8n8", StoresMatrix, 2, 2},
    {"stmatrix.sync.aligned.x1", StoresMatrix, 2, 2},
    {"stmatrix.sync.aligned.x2", StoresMatrix, 2, 2},
    {"stmatrix.sync.aligned.x4", StoresMatrix, 2, 2},
    {"atom", Atomic, 3},
    {"red", Reduces, 2},
    {"cp.async.ca", CopiesAsync, 3},
    {"cp.async.cg", CopiesAsync, 3},
    {"cp.async.commit_group", CommitsCopies},
    {"cp.async.wait_group", WaitsForCopies, 1, 1},
    {"cp.async.wait_all", WaitsForCopies, 0, 0},
    {"cp.async.bulk.commit_group", None},
    {"cp.async.bulk.wait_group", None},
    {"cp.async.bulk.prefetch", None},
    {"cp.async.bulk", CopiesBulk, 2},
    {"mbarrier.init", InitsBarrier, 2, 2},
    {"mbarrier.inval", None},
    {"mbarrier.arrive", Arrives, 2, 3},
    {"mbarrier.expect_tx", ExpectsBytes, 2, 2},
    {"mbarrier.try_wait", WaitsForPhase, 3},
    {"mbarrier.test_wait", WaitsForPhase, 3},
    {"bra", Branches},
    {"wgmma.mma_async", MultipliesMatrices, 3},
    {"wgmma", None},
    {"mma", MultipliesMatrices, 4},
    {"movmatrix", MultipliesMatrices, 2},
    {"shfl", Exchanges, 5}, // ptxas takes `.sync` on either side of the mode.
    {"vote.sync", Exchanges, 3},
    {"match", Exchanges, 3},
    {"redux.sync", Exchanges, 3},
    {"elect.sync", Elects, 2},
    {"bar.warp.sync", SyncsWarp, 1, 1},
    // A second operand is the number of threads that take part.
    {"bar.sync", SyncsBlock, 1, 2},
    {"bar.cta.sync", SyncsBlock, 1, 2},
    {"barrier.sync", SyncsBlock, 1, 2},
    {"barrier.cta.sync", SyncsBlock, 1, 2},
    {"bar.arrive", ArrivesInBlock, 2, 2},
    {"bar.cta.arrive", ArrivesInBlock, 2, 2},
    {"barrier.arrive", ArrivesInBlock, 2, 2},
    {"barrier.cta.arrive", ArrivesInBlock, 2, 2},
    {"fence.mbarrier_init", None},
    {"fence.proxy", None},
    {"fence", Fences},
    {"membar", Fences},
    {"exit", Exits},
    {"trap", Exits},
    {"prefetch", None},
    {"prefetchu", None},
    {"nanosleep", None},
    {"setmaxnreg", None},
});

constexpr auto kArithmetic = std::to_array<llvm::StringLiteral>(
    {"abs",   "activemask", "addc",         "and",      "bfe",      "bfi",       "bfind", "bmsk",
     "brev",  "clz",        "cnot",         "copysign", "cos",      "div",       "dp2a",  "dp4a",
     "ex2",   "fma",        "fns",          "lg2",      "lop3",     "mad",       "mad24", "madc",
     "max",   "min",        "mul",          "mul24",    "neg",      "not",       "or",    "popc",
     "prmt",  "rcp",        "rem",          "rsqrt",    "sad",      "set",       "shf",   "shl",
     "shr",   "sin",        "slct",         "sqrt",     "sub",      "subc",      "szext", "tanh",
     "testp", "xor",        "createpolicy", "isspacep", "vabsdiff", "vabsdiff4", "vadd",  "vadd4",
     "vmad",  "vsub",       "vsub4"});

/// These order memory between threads, or reach another block's.
constexpr auto kOrderingParts = std::to_array<llvm::StringLiteral>(
    {"volatile", "acquire", "release", "acq_rel", "mmio", "async", "shared::cluster", "param"});

llvm::SmallVector<llvm::StringRef> splitOperands(llvm::StringRef text) {
  llvm::SmallVector<llvm::StringRef> operands;
  int depth = 0;
  size_t start = 0;
  for (size_t at = 0; at <= text.size() && !text.empty(); ++at) {
    if (at == text.size() || (text[at] == ',' && depth == 0))
      operands.push_back(text.slice(std::exchange(start, at + 1), at).trim());
    else
      depth += int(text[at] == '{' || text[at] == '[') - int(text[at] == '}' || text[at] == ']');
  }
  return operands;
}

bool startsWithLabel(llvm::StringRef statement) {
  const llvm::StringRef rest = statement.drop_while([](char letter) {
    return llvm::isAlnum(letter) || llvm::StringRef("_$%=").contains(letter);
  });
  return rest.size() < statement.size() && rest.ltrim().starts_with(":");
}

bool findEffect(llvm::StringRef opcode, PtxInstruction& instruction) {
  const size_t count = instruction.operands.size();
  if (llvm::is_contained(kArithmetic, instruction.parts.front())) {
    instruction.effect = Computes;
    return count > 0;
  }
  const auto* row = llvm::find_if(kOpcodes, [&](const Opcode& known) {
    llvm::StringRef rest = opcode;
    return rest.consume_front(known.start) && (rest.empty() || rest.starts_with("."));
  });
  if (row == kOpcodes.end() || count < row->leastOperands || count > row->mostOperands)
    return false;
  instruction.effect = row->effect;
  // These may reach the barriers of other blocks.
  if (instruction.has("multicast::cluster") ||
      (opcode.starts_with("mbarrier") && instruction.has("shared::cluster")))
    return false;
  if (row->effect == CopiesBulk)
    return instruction.has("global") && (instruction.has("tensor") || count > 2);
  if (row->effect != Loads && row->effect != Stores && row->effect != Atomic &&
      row->effect != Reduces)
    return true;
  return instruction.bytes() > 0 &&
         !((row->effect == Loads || row->effect == Stores) && instruction.has("relaxed")) &&
         llvm::none_of(kOrderingParts, [&](llvm::StringRef part) { return instruction.has(part); });
}

} // namespace

bool PtxInstruction::has(llvm::StringRef part) const { return llvm::is_contained(parts, part); }

unsigned PtxInstruction::bytes() const {
  llvm::StringRef type = parts.back();
  const unsigned count = (type.consume_back("x2") ? 2 : 1) * (has("v8")   ? 8
                                                              : has("v4") ? 4
                                                              : has("v2") ? 2
                                                                          : 1);
  unsigned bits = 0;
  return type.ltrim("bsuf").getAsInteger(10, bits) || bits > 128 ? 0 : count * bits / 8;
}

std::optional<std::vector<PtxInstruction>> decodePtx(llvm::StringRef text) {
  std::vector<PtxInstruction> instructions;
  for (llvm::StringRef statement : llvm::split(text, ';')) {
    // Braces before an instruction open or close a scope.
    while ((statement = statement.ltrim("{} \t\r\n")).starts_with("//"))
      statement = statement.split('\n').second;
    while (startsWithLabel(statement)) statement = statement.split(':').second.ltrim("{} \t\r\n");
    if (statement.empty() || statement.starts_with(".reg")) continue;
    PtxInstruction& instruction = instructions.emplace_back();
    if (statement.consume_front("@"))
      std::tie(instruction.guard, statement) = llvm::getToken(statement);
    const auto [opcode, operands] = llvm::getToken(statement);
    opcode.split(instruction.parts, '.');
    instruction.operands = splitOperands(operands.trim());
    if (operands.contains("/*") || operands.contains("//") || !findEffect(opcode, instruction))
      return std::nullopt;
  }
  if (llvm::is_contained(llvm::map_range(instructions, std::mem_fn(&PtxInstruction::effect)),
                         Branches) &&
      (llvm::any_of(instructions,
                    [](const PtxInstruction& one) {
                      return !llvm::is_contained({Branches, WaitsForPhase, None}, one.effect);
                    }) ||
       std::ranges::count(instructions, WaitsForPhase, &PtxInstruction::effect) != 1))
    return std::nullopt;
  return instructions;
}

} // namespace cudalint
