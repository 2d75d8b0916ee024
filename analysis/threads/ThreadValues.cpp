#include "analysis/threads/ThreadValues.h"

#include <llvm/ADT/SetVector.h>

namespace cudalint {
namespace {

/// Sampled data is below this, so that equal values are common.
constexpr uint64_t kSmallValues = 16;

Column uniform(int64_t value) { return {{value}}; }

/// The largest value stands for all that are larger, which only comparisons meet.
int64_t fitted(Wide value) {
  return value <= kUndecided ? kUndecided : int64_t(std::min<Wide>(value, INT64_MAX));
}

/// The same on every machine and in every run, unlike LLVM's hashes.
uint64_t mix(uint64_t hash, uint64_t value) {
  constexpr uint64_t kOdd = 0xD6E8FEB86659FD93;
  hash = (hash ^ value) * kOdd;
  hash = (hash ^ (hash >> 32)) * kOdd;
  return hash ^ (hash >> 29);
}

bool isLoad(const Symbol* symbol) {
  return symbol->buffer != 0 || symbol->meaning == Meaning::Vote;
}

bool comesFromLoads(Term term) {
  return llvm::any_of(symbolsOf(term, Data), [](const Symbol* symbol) {
    return isLoad(symbol) || symbol->basis != nullptr;
  });
}

/// Whether a load is from shared memory in which blocks keep values of their own.
bool differsByBlock(const KernelRun& run, const Symbol* load) {
  return llvm::any_of(run.accesses, [&](const Access& access) {
    return access.buffer->id == load->buffer && access.buffer->space == Space::Shared &&
           access.writes() &&
           std::ranges::count(symbolsOf(access.value), Meaning::BlockIdx, &Symbol::meaning) > 0;
  });
}

} // namespace

std::vector<Thread> threadsOf(const Triple& blockDim, const Triple& blockIdx) {
  std::vector<Thread> threads;
  for (uint32_t z = 0; z < blockDim[2]; ++z)
    for (uint32_t y = 0; y < blockDim[1]; ++y)
      for (uint32_t x = 0; x < blockDim[0]; ++x) threads.push_back({{x, y, z}, blockIdx});
  return threads;
}

ThreadValues::ThreadValues(const KernelRun& run, const Assignment& inputs,
                           std::vector<Thread> threads, Loads loads)
    : run_(run), inputs_(inputs), threads_(std::move(threads)), loads_(loads) {
  if (loads != Loads::Sampled) return;
  llvm::SetVector<Term> conditions;
  for (const Occurrence& place : llvm::concat<const Occurrence>(run.accesses, run.syncPoints))
    for (const Path* path = place.path; path != nullptr; path = path->outer)
      if (dependsOn(path->condition, Data)) conditions.insert(path->condition->plain);
  visit(conditions.getArrayRef(), [&](Term term) {
    if (term->op != Op::Equal && term->op != Op::LessEqual) return dependsOn(term, Data);
    for (const auto& [load, bound] : {std::pair(term->operands[0], term->operands[1]),
                                      std::pair(term->operands[1], term->operands[0])})
      if (load->op == Op::Apply && bound->op == Op::Constant)
        for (const Wide value : {bound->value - 1, bound->value, bound->value + 1})
          if (load->range.contains(value)) comparedWith_[load->symbol].push_back(fitted(value));
    return false;
  });
}

void ThreadValues::setIteration(Iteration iteration) {
  iteration_ = std::move(iteration);
  current_.clear();
}

const Column& ThreadValues::operator()(Term term) {
  term = term->plain;
  auto& known = dependsOn(term, Counter) ? current_ : steady_;
  if (const auto found = known.find(term); found != known.end()) return found->second;
  return known[term] = compute(term);
}

const Column& ThreadValues::reaches(const Path* path) {
  bool varies = false;
  for (const Path* step = path; step != nullptr; step = step->outer)
    varies |= dependsOn(step->condition, Counter);
  auto& known = varies ? current_ : steady_;
  if (const auto found = known.find(path); found != known.end()) return found->second;
  if (path == nullptr) return known[path] = uniform(1);
  const Column& outer = reaches(path->outer);
  return known[path] =
             outer.failsEverywhere() ? outer : logic(Op::And, outer, (*this)(path->condition));
}

template <class Operation>
Column ThreadValues::combine(const Column& a, const Column& b, Operation operation) {
  const size_t count = std::max(a.values.size(), b.values.size());
  const size_t stepA = a.isUniform() ? 0 : 1;
  const size_t stepB = b.isUniform() ? 0 : 1;
  Column result;
  result.values.resize_for_overwrite(count);
  for (size_t i = 0; i < count; ++i)
    result.values[i] = operation(a.values[i * stepA], b.values[i * stepB]);
  work_ += count;
  if (llvm::all_equal(result.values)) result.values.truncate(1);
  return result;
}

Column ThreadValues::logic(Op op, const Column& a, const Column& b) {
  const bool decisive = op == Op::Or;
  return combine(a, b, [decisive](int64_t x, int64_t y) -> int64_t {
    if ((x != kUndecided && (x != 0) == decisive) || (y != kUndecided && (y != 0) == decisive))
      return decisive ? 1 : 0;
    return x == kUndecided || y == kUndecided ? kUndecided : decisive ? 0 : 1;
  });
}

Column ThreadValues::arithmetic(Term term, const Column& a, const Column& b) {
  auto each = [&](auto operation) {
    return this->combine(a, b, [&](int64_t x, int64_t y) -> int64_t {
      return x == kUndecided || y == kUndecided ? kUndecided : operation(x, y);
    });
  };
  switch (term->op) {
  case Op::Add:
    return each(
        [](int64_t x, int64_t y) { return __builtin_add_overflow(x, y, &x) ? kUndecided : x; });
  case Op::Mul:
    return each(
        [](int64_t x, int64_t y) { return __builtin_mul_overflow(x, y, &x) ? kUndecided : x; });
  case Op::Shl:
    return each([](int64_t x, int64_t y) {
      const Wide shifted = cudalint::compute(Op::Shl, x, y, 0);
      return shifted > INT64_MAX ? kUndecided : fitted(shifted);
    });
  case Op::Div: return each([](int64_t x, int64_t y) { return y == 0 ? kUndecided : x / y; });
  case Op::Rem: return each([](int64_t x, int64_t y) { return y == 0 ? kUndecided : x % y; });
  case Op::LessEqual: return each([](int64_t x, int64_t y) { return x <= y ? 1 : 0; });
  case Op::Equal: return each([](int64_t x, int64_t y) { return x == y ? 1 : 0; });
  default:
    return each([&](int64_t x, int64_t y) { return fitted(cudalint::compute(term->op, x, y, 0)); });
  }
}

Column ThreadValues::compute(Term term) {
  const auto [first, second, third] = term->operands;
  if (term->op == Op::Constant) return uniform(fitted(term->value));
  if (term->op == Op::Symbol) return ofSymbol(term);
  if (term->op == Op::Apply) {
    const bool isFollowed =
        term->symbol->kind == Data || (loads_ == Loads::Identified && isLoad(term->symbol));
    if (loads_ == Loads::Undecided || !isFollowed) return uniform(kUndecided);
    if (const auto given = loads_ == Loads::Sampled ? inputs_.lookup(term) : std::nullopt)
      return uniform(fitted(*given));
  }
  const Column& a = (*this)(first);
  if (term->op == Op::Select) {
    if (a.isUniform() && a[0] != kUndecided) return (*this)(a.fails(0) ? third : second);
    const Column& b = (*this)(second);
    const Column& c = (*this)(third);
    Column result;
    for (size_t i = 0; i < threads_.size(); ++i)
      result.values.push_back(a.fails(i) ? c[i] : a.holds(i) || b[i] == c[i] ? b[i] : kUndecided);
    work_ += threads_.size();
    return result;
  }
  if (term->op == Op::And || term->op == Op::Or)
    return a.isUniform() && a[0] == (term->op == Op::Or ? 1 : 0)
               ? a
               : logic(term->op, a, (*this)(second));
  const Column constant = uniform(int64_t(term->value));
  const Column& b = second != nullptr ? (*this)(second) : constant;
  return term->op == Op::Apply ? ofFunction(term, a, b) : arithmetic(term, a, b);
}

Column ThreadValues::ofSymbol(Term term) {
  const Symbol* symbol = term->symbol;
  if (symbol->kind == Coordinate) {
    Column result;
    for (const Thread& thread : threads_)
      result.values.push_back((
          symbol->meaning == Meaning::BlockIdx ? thread.blockIdx : thread.threadIdx)[symbol->axis]);
    if (llvm::all_equal(result.values)) result.values.truncate(1);
    return result;
  }
  for (const auto& [counter, value] : iteration_)
    if (counter == symbol) return uniform(value);
  if (const std::optional<Wide> value = inputs_.lookup(term)) return uniform(fitted(*value));
  // A shuffle's basis is the very value that it gives.
  if (symbol->basis != nullptr && loads_ != Loads::Undecided &&
      llvm::any_of(run_.syncPoints,
                   [&](const SyncPoint& sync) { return sync.shuffle.result == term; }))
    return (*this)(symbol->basis);
  if (symbol->basis != nullptr &&
      (loads_ == Loads::Identified ||
       (loads_ == Loads::Sampled && (symbol->kind == Data || comesFromLoads(symbol->basis)))))
    return ofFunction(term, (*this)(symbol->basis), uniform(0));
  // What the host has passed is one value for all threads, whatever it is.
  if (symbol->id < run_.firstSymbol &&
      (loads_ == Loads::Identified || (loads_ == Loads::Sampled && symbol->kind == Data)))
    return uniform(sample(symbol, mix(1, symbol->id)));
  return uniform(kUndecided);
}

int64_t ThreadValues::sample(const Symbol* symbol, uint64_t hash) const {
  if (symbol->type == kBool) return int64_t(hash & 1);
  // Reals have no values of their own, and are only told apart.
  if (loads_ == Loads::Identified ||
      (!isLoad(symbol) && symbol->type == kLong && symbol->kind == Data))
    return int64_t(hash >> 44);
  const auto known = comparedWith_.find(symbol);
  if (known != comparedWith_.end() && (hash & 1) != 0)
    return known->second[(hash >> 8) % known->second.size()];
  return int64_t((hash >> 8) % kSmallValues);
}

Column ThreadValues::ofFunction(Term term, const Column& first, const Column& second) {
  // Real arithmetic on a thread's own number is not followed, but is not free to be anything.
  if (loads_ == Loads::Sampled && term->op == Op::Apply && term->symbol->type != kLong &&
      !comesFromLoads(term))
    return uniform(kUndecided);
  uint64_t seed = term->symbol->id;
  if (loads_ == Loads::Identified && differsByBlock(run_, term->symbol))
    for (const uint32_t index : threads_.front().blockIdx) seed = mix(seed, index);
  return combine(first, second, [&](int64_t x, int64_t y) {
    return x == kUndecided || y == kUndecided
               ? kUndecided
               : sample(term->symbol, mix(mix(seed, uint64_t(x)), uint64_t(y)));
  });
}

Assignment ThreadValues::assignmentOf(size_t thread, llvm::ArrayRef<Term> terms) {
  Assignment values = inputs_;
  for (Term root : terms)
    visit(root, [&](Term term) {
      if (term->op != Op::Symbol && term->op != Op::Apply) return true;
      if (const int64_t value = (*this)(term)[thread]; value != kUndecided) values.set(term, value);
      return false;
    });
  return values;
}

} // namespace cudalint
