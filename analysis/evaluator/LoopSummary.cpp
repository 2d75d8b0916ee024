// The trial runs of a loop, and the closed forms that they give.
#include "analysis/evaluator/LoopSummary.h"

#include "analysis/terms/Assignment.h"
#include "analysis/terms/Polynomial.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {

static constexpr Wide kMaxIterations = Wide(1) << 40;

LoopSummary::LoopSummary(Evaluator& evaluator, const Loop& loop)
    : evaluator_(evaluator), machine_(evaluator.machine_), terms_(evaluator.terms_), loop_(loop),
      entry_(machine_.state), firstSymbol_(terms_.nextSymbolId()),
      counter_(terms_.fresh(
          {.kind = Counter,
           .meaning = machine_.kernel != nullptr ? Meaning::None : Meaning::HostIteration,
           .type = kLong,
           .site = loop.site,
           .range = Range{0, kMaxIterations}})) {}

void LoopSummary::enter(llvm::function_ref<Value(Variable&)> valueOf) {
  machine_.state = entry_;
  for (const auto& [buffer, fill] : overwritten_) {
    Contents& contents = machine_.edit(*buffer);
    contents.fill = machine_.freshFill(fill);
    // Values that every trial left alone stay.
    llvm::erase_if(contents.cells, [](const Cell& cell) { return !cell.hasValue(); });
  }
  for (Variable& variable : variables_)
    machine_.edit(*variable.buffer)
        .put({variable.offset, variable.scalar.size, variable.scalar, valueOf(variable)},
             machine_.freshFill(Fill::Unknown));
  for (const auto& [table, like] : tables_) {
    Contents& contents = machine_.edit(*table);
    contents.cells.clear();
    contents.fill = machine_.freshFill(Fill::Data);
    contents.fill.pointsToLike = like;
  }
}

void LoopSummary::findTables() {
  for (const auto& [table, stored] : scattered_) {
    const Contents* before = machine_.contentsIn(entry_.memory, table->id);
    if (stored == nullptr || varies(stored->size) || before == nullptr || !before->cells.empty() ||
        !before->fill.isBlank())
      continue;
    if (llvm::all_of(scattered_, [&](const auto& other) {
          return other.first != table ||
                 (other.second != nullptr && areAlike(*other.second, *stored));
        }))
      tables_.try_emplace(table, stored);
  }
}

bool LoopSummary::trial() {
  enter([&](Variable& variable) {
    variable.placeholder = machine_.unknown(variable.scalar);
    if (variable.scalar.kind == Value::Pointer) {
      variable.placeholder.second = terms_.unknown(kLong);
      if (!variable.changesBuffer) variable.placeholder.term = variable.initial.term;
    }
    return variable.placeholder;
  });
  const Memory start = machine_.state.memory;
  Evaluator::Frame& frame = *evaluator_.frame_;
  const llvm::SaveAndRestore unrecorded(machine_.muted, machine_.muted + 1);
  const llvm::SaveAndRestore returns(frame.returns, {frame.returns.scopeDepth});
  const llvm::SaveAndRestore gotos(frame.gotos, {});
  const llvm::SaveAndRestore gotoCount(frame.gotoCount);
  const llvm::SaveAndRestore deaths(machine_.deaths, 0U);
  const unsigned polls = machine_.polls;
  const size_t scattered = machine_.scattered.size();
  Evaluator::Jumps breaks{machine_.owned.size()};
  {
    const Evaluator::Scope scope(evaluator_);
    test_ = evaluator_.testLoop(loop_);
    if (firstTest_ == nullptr) firstTest_ = test_;
    machine_.assume(test_);
    evaluator_.runIteration(loop_, breaks);
  }
  jumpsOut_ = !breaks.states.empty() || !frame.returns.states.empty() || !frame.gotos.empty();
  dies_ = machine_.deaths != 0;
  polls_ = machine_.polls != polls;
  scattered_.assign(machine_.scattered.begin() + ptrdiff_t(scattered), machine_.scattered.end());
  machine_.scattered.resize(scattered);
  repeats_ = machine_.state.isLive;
  repeatsIf_ = conditionsOf(machine_.state.path, entry_.path);
  return repeats_ && findChanges(start);
}

bool LoopSummary::findChanges(const Memory& start) {
  bool isNew = false;
  const Memory end = machine_.state.memory;
  for (const auto& [id, after] : end.entries()) {
    const Contents* before = machine_.contentsIn(start, id);
    if (before == nullptr || before == after.get()) continue;
    const Buffer& buffer = machine_.program.buffers[id];
    // Each trial has stand-ins of its own, and none holds a value.
    if (buffer.isStandIn && machine_.kernel == nullptr) continue;
    bool isRefilled = before->fill != after->fill;
    for (const Cell& cell : before->cells)
      if (cell.hasValue()) isNew |= noteChange(buffer, cell, *before);
    for (const Cell& cell : after->cells) {
      const Cell* old = before->find(cell.offset, cell.size);
      if (cell.hasValue())
        isNew |= noteChange(buffer, cell, *before);
      else
        isRefilled |= old == nullptr || (!old->hasValue() && old->fill != cell.fill);
    }
    if (isRefilled)
      isNew |=
          overwritten_
              .try_emplace(&buffer, after->fill.kind == Fill::Data ? Fill::Data : Fill::Unknown)
              .second;
  }
  for (Variable& variable : variables_) {
    variable.next = machine_.read(*variable.buffer, *machine_.contentsIn(end, variable.buffer->id),
                                  variable.offset, variable.scalar);
    if (variable.scalar.kind == Value::Pointer && !variable.changesBuffer &&
        variable.next.term->plain != variable.initial.term->plain)
      isNew = variable.changesBuffer = true;
  }
  return isNew;
}

bool LoopSummary::noteChange(const Buffer& buffer, const Cell& cell, const Contents& before) {
  if (llvm::any_of(variables_, [&](const Variable& known) {
        return known.buffer == &buffer && known.offset < cell.end() &&
               cell.offset < known.offset + known.scalar.size;
      }))
    return false;
  auto valueIn = [&](const Contents& contents) {
    return machine_.read(buffer, contents, cell.offset, cell.scalar);
  };
  if (valueIn(before).sameAs(valueIn(*machine_.contentsIn(machine_.state.memory, buffer.id))))
    return false;
  variables_.push_back(
      {&buffer, cell.offset, cell.scalar, valueIn(*machine_.contentsIn(entry_.memory, buffer.id))});
  return true;
}

/// Whether a trial's term may differ between iterations.
bool LoopSummary::varies(Term term) const {
  return llvm::any_of(symbolsOf(term), [&](const Symbol* symbol) {
    return symbol->id > firstSymbol_ && symbol->meaning != Meaning::Parameter;
  });
}

/// What a loop counts as it reads a file, or computes from data, can be any number. One that it
/// rounds or doubles cannot, nor the first entry of a table that it fills.
bool LoopSummary::isForeign(const Variable& variable) const {
  if (machine_.kernel != nullptr || variable.next.kind != Value::Integer) return false;
  const bool endsByItself = llvm::any_of(variables_, [&](const Variable& other) {
    return other.placeholder.kind == Value::Integer &&
           mentions(test_, other.placeholder.term->symbol);
  });
  return (dependsOn(test_, kUnprovable) && !endsByItself) ||
         llvm::any_of(symbolsOf(variable.next.term, Data), [&](const Symbol* symbol) {
           return symbol->buffer != 0 && symbol->buffer != variable.buffer->id;
         });
}

void LoopSummary::findRecurrences() {
  for (Variable& variable : variables_) {
    if (variable.initial.kind != variable.scalar.kind || variable.next.kind != variable.scalar.kind)
      continue;
    if (variable.scalar.kind == Value::Real || variable.changesBuffer ||
        variable.scalar.type.bits < 16)
      continue;
    Term placeholder = Variable::number(variable.placeholder);
    Term next = withoutCasts(Variable::number(variable.next));
    Term step = (Polynomial::of(next) - Polynomial::of(placeholder)).toTerm(terms_);
    if (varies(step)) continue;
    variable.step = step;
    // Keep the step as the program wrote it.
    if (next->op == Op::Add)
      for (Term operand : next->children())
        if (areEquivalent(operand, step) && withoutCasts(operand)->op != Op::Constant)
          variable.step = withoutCasts(operand);
  }
  for (Variable& variable : variables_)
    if (variable.step == nullptr) findCycle(variable);
}

std::optional<std::vector<const LoopSummary::Variable*>>
LoopSummary::sourcesOf(const Variable& variable) const {
  if (variable.initial.kind != variable.scalar.kind || variable.next.kind != variable.scalar.kind)
    return std::nullopt;
  for (const Variable& other : variables_)
    if (variable.next.sameAs(other.placeholder)) return std::vector{&other};
  if (variable.scalar.kind != Value::Integer) return std::nullopt;
  std::vector<const Variable*> sources;
  for (const Symbol* symbol : symbolsOf(variable.next.term)) {
    const auto source = llvm::find_if(variables_, [&](const Variable& other) {
      return other.scalar.kind == Value::Integer && other.placeholder.term->symbol == symbol;
    });
    if (source == variables_.end()) return std::nullopt;
    sources.push_back(&*source);
  }
  return sources;
}

/// Pointers that take turns, a pipeline's stage and its parity all repeat after a few iterations.
void LoopSummary::findCycle(Variable& variable) {
  constexpr size_t kMaxPeriod = 16;
  llvm::MapVector<const Variable*, Value> now;
  now[&variable] = variable.initial;
  for (size_t known = 0; known < now.size(); ++known) {
    const auto sources = sourcesOf(*now.begin()[known].first);
    if (!sources) return;
    for (const Variable* source : *sources) now.try_emplace(source, source->initial);
  }
  std::vector<Value> cycle;
  while (cycle.size() < kMaxPeriod) {
    cycle.push_back(now[&variable]);
    const auto before = now;
    Rewriter advance(terms_, [&](Term node) -> Term {
      for (const auto& [source, value] : before)
        if (value.kind == Value::Integer && node == source->placeholder.term)
          return value.term->plain;
      return nullptr;
    });
    for (auto& [member, value] : now) {
      const auto* const copied = llvm::find_if(before, [&](const auto& source) {
        return member->next.sameAs(source.first->placeholder);
      });
      if (copied != before.end()) {
        value = copied->second;
        continue;
      }
      value = Value::integer(advance(member->next.term->plain)->plain);
      if (!constantOf(value.term)) return;
    }
    if (llvm::all_of(now, [](const auto& one) { return one.second.sameAs(one.first->initial); })) {
      variable.cycle = std::move(cycle);
      return;
    }
  }
}

Value LoopSummary::valueAt(const Variable& variable, Term iteration) {
  if (!variable.cycle.empty()) {
    Term turn = terms_.make(Op::Rem, kExact, {iteration, terms_.constant(variable.cycle.size())});
    Value value = variable.cycle.back();
    for (size_t i = variable.cycle.size() - 1; i-- > 0;)
      value = machine_.select(terms_.equal(turn, Wide(i)), variable.cycle[i], value);
    return value;
  }
  if (variable.step == nullptr && variable.isForeign)
    return Value::integer(
        terms_.fresh({.kind = Unknown, .type = variable.scalar.type, .isForeign = true}));
  if (variable.step == nullptr) {
    Value unknown = machine_.unknown(
        variable.scalar, variable.scalar.kind == Value::Real ? Data : Unknown, variable.basis);
    if (variable.scalar.kind == Value::Pointer && !variable.changesBuffer &&
        variable.initial.kind == Value::Pointer)
      unknown = Value::pointer(variable.initial.term, terms_.unknown(kLong));
    // An object on the heap may still hold the pointer when code out of sight destroys it.
    else if (!variable.buffer->isVariable)
      machine_.forgotten.insert_range(machine_.reachableFrom(variable.initial));
    // Ids rise, so it is no buffer that is older than its first and than those that it is given.
    if (variable.changesBuffer && machine_.kernel == nullptr &&
        variable.initial.kind == Value::Pointer && variable.next.kind == Value::Pointer)
      if (const Wide oldest = std::min(variable.initial.term->plain->range.low,
                                       variable.next.term->plain->range.low);
          oldest > 0)
        unknown.term = terms_.fresh({.type = kLong, .range = Range{oldest, UINT_MAX}});
    return unknown;
  }
  Term grown = terms_.add(Variable::number(variable.initial), terms_.mul(iteration, variable.step));
  if (variable.scalar.kind == Value::Pointer) return Value::pointer(variable.initial.term, grown);
  return Value::integer(terms_.cast(variable.scalar.type, grown));
}

Term LoopSummary::at(Term term, Term iteration) {
  Rewriter rewrite(terms_, [&](Term node) -> Term {
    for (const Variable& variable : variables_)
      if (variable.step != nullptr && node == Variable::number(variable.placeholder))
        return Variable::number(valueAt(variable, iteration))->plain;
    return nullptr;
  });
  return rewrite(term->plain)->plain;
}

/// The steps that close a distance. An unsigned counter that goes down gets to the largest number
/// by wrapping, as in `i != size_t(-1)`.
static Term tripsToReach(Terms& terms, Term distance, Term step) {
  Term trips = terms.div(distance, step);
  Assignment small;
  for (const Symbol* symbol : symbolsOf(trips)) small.set(terms.variable(symbol), 1);
  const Wide example = small.evaluate(trips->plain).value_or(0);
  if (example < Range::of(kInt).low)
    trips = terms.add(trips, Wide(1) << (example < Range::of(kLong).low ? 64 : 32));
  return terms.make(Op::Max, kExact, {trips, terms.constant(0)});
}

Term LoopSummary::tripCount(Term condition) {
  Term general = at(condition, counter_);
  const bool isInequality = general->op == Op::Not;
  if ((general->op != Op::LessEqual && !isInequality) || varies(at(condition, terms_.constant(0))))
    return nullptr;
  const auto [left, right, unused] = (isInequality ? general->operands[0] : general)->operands;
  const Polynomial room = Polynomial::of(right) - Polynomial::of(left);
  const std::optional<Polynomial> slope = room.slopeIn(counter_->symbol);
  if (!slope || slope->asConstant() == 0) return nullptr;
  Term start = (room - *slope * Polynomial::of(counter_)).toTerm(terms_);
  Term used = (Polynomial() - *slope).toTerm(terms_);
  // `i != end` ends when it gets there.
  if (isInequality) return slope->asConstant() ? tripsToReach(terms_, start, used) : nullptr;
  // A step of unknown sign is taken to move towards the bound, if it is a multiple of sizes.
  if (llvm::any_of(slope->monomials(),
                   [](const auto& monomial) { return monomial.coefficient > 0; }))
    return nullptr;
  if (constantOf(used) == 1)
    return terms_.make(Op::Max, kExact, {terms_.add(start, 1), terms_.constant(0)});
  return terms_.select(terms_.less(start, terms_.constant(0)), terms_.constant(0),
                       terms_.add(terms_.div(start, used), 1));
}

} // namespace cudalint
