// Branching and merging, and the recording of facts under the running path.
#include "analysis/evaluator/Machine.h"
#include "analysis/source/Declarations.h"

namespace cudalint {

/// Past this many accesses of one kernel or one entry point, each site gets only a few more.
static constexpr size_t kMaxAccesses = 4000;
static constexpr unsigned kLateAccessesPerSite = 2;
static constexpr size_t kMaxClosedBranches = 8;
static constexpr size_t kMaxPointerUses = 64;

const Path* Machine::extend(const Path* path, Term condition) {
  if (condition->op == Op::Constant && isTrue(condition)) return path;
  return new (program.arena) Path{condition, path, lengthOf(path) + 1};
}

void Machine::assume(Term condition) {
  if (isFalse(condition))
    state.isLive = false;
  else
    state.path = extend(state.path, condition);
}

const CallStack* Machine::push(Site call, const clang::FunctionDecl& callee) {
  return new (program.arena)
      CallStack{call, nameOf(callee), stack, isa<clang::CXXDestructorDecl>(callee), &callee};
}

void Machine::die() {
  recordExit({}, true);
  if (state.isLive) ++deaths;
  state.isLive = false;
}

std::optional<bool> Machine::decide(Term condition) {
  if (constantOf(condition)) return isTrue(condition);
  Term opposite = terms.negate(condition->plain)->plain;
  for (const Path* path = state.path; path != nullptr; path = path->outer) {
    if (path->condition->plain == condition->plain) return true;
    if (path->condition->plain == opposite) return false;
  }
  return std::nullopt;
}

Value Machine::onPath(Value pointer) {
  while (pointer.term->plain->op == Op::Select) {
    Term condition = pointer.term->plain->operands[0];
    const std::optional<bool> holds = decide(condition);
    if (!holds) break;
    for (Term* part : {&pointer.term, &pointer.second})
      if (Term choice = (*part)->plain;
          choice->op == Op::Select && choice->operands[0] == condition)
        *part = choice->operands[*holds ? 1 : 2];
  }
  return pointer;
}

Value Machine::branch(Term condition, llvm::function_ref<Value()> yes,
                      llvm::function_ref<Value()> no) {
  if (!state.isLive) return {};
  const Path* before = state.path;
  Term opposite = terms.negate(condition);
  // A condition that the path has already decided needs no second side.
  const std::optional<bool> decided = decide(condition);
  if (kernel != nullptr && loop == nullptr && isRecording() && constantOf(condition) &&
      (condition->kinds & Coordinate) != 0 && kernel->closedBranches.size() < kMaxClosedBranches) {
    kernel->closedBranches.push_back(occurrence({}));
    kernel->closedBranches.back().path = extend(before, isTrue(condition) ? opposite : condition);
  }
  if (decided) {
    // It still goes on the path within the branch, where a check may find it to be a cause.
    const Path* within = state.path = extend(before, *decided ? condition : opposite);
    const Value value = *decided ? yes() : no();
    if (state.path == within) state.path = before;
    return value;
  }
  State other = state;
  assume(condition);
  const Value first = yes();
  std::swap(state, other);
  assume(opposite);
  const Value second = no();
  const Value result = !other.isLive   ? second
                       : !state.isLive ? first
                                       : select(condition, first, second);
  state = join(std::move(other), std::move(state));
  return result;
}

State Machine::join(State a, State b) {
  if (!a.isLive) return b;
  if (!b.isLive) return a;
  const Path* common = a.path;
  for (const Path* other = b.path; common != other;) {
    const Path*& longer = lengthOf(common) >= lengthOf(other) ? common : other;
    longer = longer->outer;
  }
  std::vector<Term> onlyA = conditionsOf(a.path, common);
  std::vector<Term> onlyB = conditionsOf(b.path, common);
  std::erase_if(onlyA, isTrue);
  std::erase_if(onlyB, isTrue);
  const bool areSiblings = !onlyA.empty() && !onlyB.empty() &&
                           terms.negate(onlyA.front()->plain) == onlyB.front()->plain;
  Term selector = areSiblings ? onlyA.front() : terms.all(onlyA);
  Term reached = terms.either(terms.all(onlyA), terms.all(onlyB));
  if (areSiblings && onlyA.size() == 1)
    reached = terms.either(selector, terms.all(llvm::ArrayRef(onlyB).drop_front()));
  else if (areSiblings && onlyB.size() == 1)
    reached = terms.either(onlyB.front(), terms.all(llvm::ArrayRef(onlyA).drop_front()));
  return {merge(selector, a.memory, b.memory), isTrue(reached) ? common : extend(common, reached)};
}

void Machine::joinAll(std::vector<State> states) {
  for (State& earlier : llvm::reverse(states)) state = join(std::move(earlier), std::move(state));
}

Memory Machine::merge(Term condition, const Memory& a, const Memory& b) {
  if (a.sharesAllWith(b) || isTrue(condition)) return a;
  if (isFalse(condition)) return b;
  Memory merged = a;
  auto mergeBuffer = [&](unsigned id, const ContentsPointer& present) {
    const Contents* first = contentsIn(a, id);
    const Contents* second = contentsIn(b, id);
    // A buffer that exists on one side only cannot be reached on the other.
    if (first == nullptr)
      merged.set(id, present);
    else if (second != nullptr && first != second)
      merged.set(id, mergeContents(program.buffers[id], condition, *first, *second));
  };
  // Both lists are in order, and nearly all their entries are the same.
  llvm::SmallVector<const Memory::Entry*> onlyInB;
  const Memory::Entry* other = b.entries().begin();
  const Memory::Entry* const end = b.entries().end();
  for (const auto& [id, contents] : a.entries()) {
    while (other != end && other->first < id) onlyInB.push_back(other++);
    const bool isInBoth = other != end && other->first == id;
    if (!isInBoth || other->second != contents) mergeBuffer(id, contents);
    if (isInBoth) ++other;
  }
  while (other != end) onlyInB.push_back(other++);
  for (const Memory::Entry* entry : onlyInB) mergeBuffer(entry->first, entry->second);
  return merged;
}

ContentsPointer Machine::mergeContents(const Buffer& buffer, Term condition, const Contents& a,
                                       const Contents& b) {
  auto mixed = [&](Fill first, Fill second) {
    Fill fill = freshFill(
        first.kind == Fill::Unknown || second.kind == Fill::Unknown ? Fill::Unknown : Fill::Data);
    // A table's entries are not read where nothing has set them.
    if (second.isBlank() || first.pointsToLike == second.pointsToLike)
      fill.pointsToLike = first.pointsToLike;
    else if (first.isBlank())
      fill.pointsToLike = second.pointsToLike;
    return fill;
  };
  auto merged =
      llvm::makeIntrusiveRefCnt<Contents>(a.fill == b.fill ? a.fill : mixed(a.fill, b.fill));
  const Fill remains = freshFill(Fill::Unknown);
  for (const auto& [own, other] : {std::pair(&a, &b), std::pair(&b, &a)})
    for (Cell cell : own->cells) {
      if (cell.hasValue()) continue;
      const Cell* twin = other->find(cell.offset, cell.size);
      if (twin == nullptr || twin->hasValue() || twin->fill != cell.fill ||
          twin->offset != cell.offset || twin->size != cell.size)
        cell.fill = mixed(cell.fill, cell.fill);
      merged->put(cell, remains);
    }
  for (const Contents* side : {&a, &b})
    for (Cell cell : side->cells) {
      const Cell* done = merged->find(cell.offset, cell.size);
      if (!cell.hasValue() || (done != nullptr && done->scalar == cell.scalar)) continue;
      cell.value = select(condition, read(buffer, a, cell.offset, cell.scalar),
                          read(buffer, b, cell.offset, cell.scalar));
      if (cell.value.kind == Value::None) cell.value = unknown(cell.scalar);
      merged->put(cell, remains);
    }
  return merged;
}

std::span<Access> Machine::recordAccess(Access::Kind kind, const Value& address, int64_t size,
                                        Site site, Term stored) {
  if (!site || !isRecording()) return {};
  std::vector<Access>& accesses = kernel != nullptr ? kernel->accesses : host->accesses;
  const size_t first = accesses.size();
  if (kernel != nullptr && address.kind == Value::Pointer &&
      kernel->pointerUses.size() < kMaxPointerUses &&
      (isFalse(address.term) || address.term->plain->kinds == Unset))
    kernel->pointerUses.push_back({occurrence(site), isFalse(address.term)
                                                         ? PointerUse::AccessesNull
                                                         : PointerUse::AccessesUnset});
  for (const auto [buffer, condition] : program.targetsOf(address)) {
    if (buffer == nullptr && kernel != nullptr) kernel->usesUnknownPointer = true;
    if (buffer == nullptr) continue;
    // The plain use of a variable is no fact worth keeping.
    const std::optional<Wide> offset = constantOf(address.second);
    const bool isPrivate = buffer->space == (kernel != nullptr ? Space::Local : Space::Host);
    if (isPrivate && kind != Access::Atomic && buffer->isVariable && offset >= 0 &&
        *offset + size <= constantOf(buffer->size))
      continue;
    if (accesses.size() >= kMaxAccesses && ++lateAccesses[site] > kLateAccessesPerSite) {
      giveUp(site, "too many memory accesses", true);
      break;
    }
    Access access{occurrence(site),  kind,           buffer,
                  address.second,    unsigned(size), address.subscript,
                  isTrue(condition), stored};
    access.path = extend(access.path, condition);
    if (const auto* object = dyn_cast_or_null<clang::Expr>(site.stmt);
        object != nullptr && object->isGLValue() && sizeOf(object->getType()) == size &&
        !isa<clang::MemberExpr>(object))
      access.alignment = astOf(site).getTypeAlignInChars(object->getType()).getQuantity();
    accesses.push_back(access);
  }
  return std::span(accesses).subspan(first);
}

void Machine::recordExit(Site site, bool endsThread) {
  if (kernel != nullptr && isRecording()) kernel->exits.push_back({occurrence(site), endsThread});
}

void Machine::recordFence(Site site) {
  if (isRecording() && !firstFence.site) firstFence = occurrence(site);
}

void Machine::recordOpaqueSync(Site site) {
  if (kernel == nullptr || !isRecording()) return;
  if (site) giveUp(site, "synchronization that is not modelled");
  const SyncPoint opaque{occurrence(site), SyncPoint::Grid, {}, false};
  kernel->syncPoints.push_back(opaque);
  kernel->opaqueFrom = std::min(kernel->opaqueFrom, opaque.order);
}

void Machine::recordCall(const ApiFunction& function, std::vector<Value> arguments, Site site) {
  if (kernel == nullptr && isRecording())
    host->calls.push_back({occurrence(site), &function, std::move(arguments)});
}

void Machine::recordOtherCall(Site site, bool mayWait) {
  if (kernel == nullptr && isRecording())
    host->otherCudaCalls.push_back({occurrence(site), mayWait});
}

void Machine::recordUse(PointerUse::Kind kind, const Value& pointer, Site site) {
  if (const auto targets = program.targetsOf(pointer);
      kernel != nullptr && isRecording() && targets.size() == 1 && targets[0].buffer != nullptr)
    kernel->pointerUses.push_back({occurrence(site), kind, targets[0].buffer});
}

void Machine::recordEscape(const Buffer& buffer, bool isKept, bool mayWrite) {
  if (kernel == nullptr && isRecording() && !buffer.isVariable)
    host->escapes.push_back({occurrence({}), &buffer, isKept, mayWrite});
}

void Machine::giveUp(Site site, llvm::StringRef reason, bool losesFacts) {
  if (!isRecording()) return;
  program.giveUps.insert({site, reason});
  if (losesFacts && kernel != nullptr && kernel->isComplete) {
    kernel->firstGiveUp = reason;
    recordOpaqueSync({});
  }
  if (losesFacts) (kernel != nullptr ? kernel->isComplete : host->isComplete) = false;
}

} // namespace cudalint
