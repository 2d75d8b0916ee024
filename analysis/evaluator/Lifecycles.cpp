// A class as an entry point. With no caller in sight, a method runs on an object that a constructor
// has made, and the destructor follows. A struct with functions to create and destroy it is alike.
#include "analysis/evaluator/Evaluator.h"
#include "analysis/source/Declarations.h"

#include <llvm/Support/SaveAndRestore.h>

using namespace clang;

namespace cudalint {
namespace {

constexpr size_t kMaxMakers = 3, kMaxSetups = 8;

Lifecycle::Member memberOf(const Buffer& buffer) {
  Lifecycle::Member calls{buffer.origin.site};
  for (const CallStack* stack = buffer.origin.stack; stack != nullptr; stack = stack->outer)
    calls.push_back(stack->call);
  return calls;
}

const Buffer* bufferAt(Program& program, const Value& pointer) {
  const auto targets = program.targetsOf(pointer);
  return targets.size() == 1 && isFalse(pointer.second) ? targets[0].buffer : nullptr;
}

std::set<const Buffer*> releasedIn(Program& program, const HostRun& host) {
  std::set<const Buffer*> released;
  for (const ApiCall& call : host.calls)
    if (call.function->role == ApiFunction::Releases)
      for (const Program::Target& target : program.targetsOf(call.arguments[0]))
        released.insert(target.buffer);
  return released;
}

std::set<const Buffer*> writtenIn(Program& program, const HostRun& host) {
  std::set<const Buffer*> written;
  for (const ApiCall& call : host.calls)
    for (const Program::Target& target : program.targetsOf(call.transfer.target.start))
      written.insert(target.buffer);
  for (const Access& access : host.accesses)
    if (access.writes()) written.insert(access.buffer);
  for (const Escape& escape : host.escapes) written.insert(escape.buffer);
  return written;
}

/// Whether a run's kernels do nothing with a buffer but add to it.
bool isOnlyAccumulated(const HostRun& host, const Buffer& buffer) {
  return llvm::all_of(host.launches,
                      [&](const Launch& launch) {
                        return llvm::all_of(launch.run->accesses, [&](const Access& access) {
                          return access.buffer != &buffer || access.kind == Access::Atomic;
                        });
                      }) &&
         llvm::any_of(host.launches,
                      [&](const Launch& launch) { return launch.run->uses(buffer); });
}

/// A blank field that was left to the caller may be a flag that says whether and how a buffer was
/// allocated. So an allocation or a release that depends on one proves nothing.
void doubtOwnership(Program& program, HostRun& host, llvm::ArrayRef<const Buffer*> parts) {
  auto dependsOnBlank = [&](const ApiCall& call) {
    return llvm::any_of(symbolsOf(conditionsOf(call.path), Input), [&](const Symbol* input) {
      return llvm::is_contained(parts, &program.buffers[input->buffer]);
    });
  };
  for (const ApiCall& call : host.calls)
    if (call.allocated != nullptr && dependsOnBlank(call) &&
        llvm::is_contained(parts, call.allocated->storedIn))
      host.escapes.push_back({call, call.allocated, true});
  std::erase_if(host.calls, [&](const ApiCall& call) {
    if (call.function->role != ApiFunction::Releases ||
        !llvm::all_of(program.targetsOf(call.arguments[0]),
                      [&](const Program::Target& target) {
                        return llvm::is_contained(parts, target.buffer);
                      }) ||
        !dependsOnBlank(call))
      return false;
    for (const Program::Target& target : program.targetsOf(call.arguments[0]))
      host.escapes.push_back({call, target.buffer, true});
    return true;
  });
  std::ranges::sort(host.escapes, {}, &Escape::order);
}

/// What happens while it exists is recorded apart, and then undone.
class Trial {
public:
  explicit Trial(Machine& machine) : state_(machine.state), host_(machine.host, &facts) {}

  void keep() { isKept_ = true; }
  HostRun facts;

  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  ~Trial() {
    if (!isKept_) state_ = std::move(before_);
  }

private:
  State& state_;
  State before_ = state_;
  llvm::SaveAndRestore<HostRun*> host_;
  bool isKept_ = false;
};

} // namespace

std::vector<const Buffer*> Evaluator::buffersOf(const Value& object) {
  std::vector<const Buffer*> buffers = machine_.reachableFrom(object);
  std::erase_if(buffers, [](const Buffer* buffer) {
    return buffer->isVariable || buffer->isStandIn ||
           llvm::is_contained({Space::Host, Space::External, Space::Handle}, buffer->space);
  });
  return buffers;
}

/// A new object is in a state that its users can reach, but they may have to fill in what is blank.
void Evaluator::openBlankFields(const Value& object, Value::Kind kind,
                                llvm::ArrayRef<int64_t> kept) {
  for (const Buffer* part : machine_.reachableFrom(object)) {
    const QualType type = QualType::getFromOpaquePtr(part->elementType);
    if (part->space != Space::Host || type.isNull() || !type->isRecordType() ||
        constantOf(part->size) != machine_.sizeOf(type))
      continue;
    Contents& contents = machine_.edit(*part);
    auto holderOf = [](const Leaf& leaf) {
      return llvm::StringRef(leaf.path).rsplit('.').first.str();
    };
    std::set<std::string> owners;
    for (const Cell& cell : contents.cells)
      if (const auto leaf =
              buffersOf(cell.value).empty() ? std::nullopt : machine_.leafAt(type, cell.offset))
        owners.insert(holderOf(*leaf));
    llvm::erase_if(contents.cells, [&](const Cell& cell) {
      if (!cell.hasValue()) return cell.fill.kind == Fill::Zero;
      if (cell.value.kind != kind || constantOf(cell.value.term).value_or(1) > 0 ||
          llvm::is_contained(kept, cell.offset))
        return false;
      // A member that has its buffer is complete, and a mode was chosen along with the buffers.
      const std::optional<Leaf> leaf = machine_.leafAt(type, cell.offset);
      // A member's own flags say what it holds, which is for its methods to change.
      if (leaf && leaf->type->isBooleanType() && !holderOf(*leaf).empty()) return false;
      return !leaf || !owners.contains(holderOf(*leaf)) ||
             (holderOf(*leaf).empty() && !leaf->type->isEnumeralType());
    });
    if (contents.fill.kind == Fill::Zero || contents.fill.isFirst)
      contents.fill = machine_.freshFill(Fill::Input);
  }
}

Value Evaluator::makeObject(const Lifecycle& life) {
  const FunctionDecl* maker = life.maker;
  Value object;
  if (maker == nullptr || isa<CXXConstructorDecl>(maker)) {
    Buffer& buffer = machine_.declare(life.type, life.type->getAsRecordDecl(), Fill::Input);
    buffer.name = "this";
    object = machine_.pointerTo(buffer);
  }
  if (maker != nullptr) {
    llvm::SmallVector<Value> arguments = entryArguments(*maker, Fill::Input);
    const Value result = callFromOutside(*maker, object, arguments);
    if (const ParmVarDecl* handle = subjectParameterOf(*maker))
      object = machine_.load(arguments[handle->getFunctionScopeIndex()], ast_.VoidPtrTy);
    else if (object.kind == Value::None)
      object = result;
  }
  // A maker that may fail is taken to have succeeded.
  const auto targets = machine_.program.targetsOf(object);
  if (!isLive() || targets.size() != 1 || targets[0].buffer == nullptr || !isFalse(object.second))
    return {};
  machine_.assume(targets[0].condition);
  object = machine_.pointerTo(*targets[0].buffer);
  openBlankFields(object, Value::Integer);
  return object;
}

Value Evaluator::operate(const FunctionDecl& operation, const Lifecycle& life,
                         const Value& object) {
  llvm::SmallVector<Value> arguments = entryArguments(operation, Fill::Input);
  const ParmVarDecl* parameter = subjectParameterOf(operation);
  if (parameter == nullptr) return callFromOutside(operation, object, arguments);
  Value& argument = arguments[parameter->getFunctionScopeIndex()];
  if (parameter->getType()->isRecordType())
    machine_.copyObject(argument, object, life.type);
  else
    argument = object;
  return callFromOutside(operation, {}, arguments);
}

void Evaluator::surveyLaunch(const LaunchRequest& request) {
  for (const auto& [index, argument] : llvm::enumerate(request.arguments)) {
    const QualType pointee = request.kernel != nullptr && index < request.kernel->getNumParams()
                                 ? request.kernel->getParamDecl(index)->getType()->getPointeeType()
                                 : QualType();
    if (!pointee.isNull() && pointee.isConstQualified() && pointee->isArithmeticType()) continue;
    for (const Buffer* buffer : machine_.reachableFrom(argument))
      machine_.recordEscape(*buffer, false);
  }
}

void Evaluator::chooseSetups(Lifecycle& life, llvm::ArrayRef<const FunctionDecl*> operations) {
  const Value object = makeObject(life);
  const Buffer* holder = bufferAt(machine_.program, object);
  if (holder == nullptr) return;
  for (const FunctionDecl* operation : operations) {
    if (life.setups.size() == kMaxSetups || !calls_.reachesCuda(operation)) continue;
    const std::vector<const Buffer*> before = buffersOf(object);
    Trial trial(machine_);
    operate(*operation, life, object);
    if (!isLive()) continue;
    const std::vector<const Buffer*> after = buffersOf(object);
    const std::set<const Buffer*> released = releasedIn(machine_.program, trial.facts);
    if (after.size() <= before.size() ||
        !llvm::all_of(before, [&](const Buffer* old) { return llvm::is_contained(after, old); }) ||
        llvm::any_of(after, [&](const Buffer* buffer) { return released.contains(buffer); }))
      continue;
    std::vector<int64_t> filled;
    for (const Cell& cell : machine_.edit(*holder).cells)
      if (llvm::any_of(machine_.reachableFrom(cell.value), [&](const Buffer* buffer) {
            return llvm::is_contained(after, buffer) && !llvm::is_contained(before, buffer);
          }))
        filled.push_back(cell.offset);
    life.setups.emplace_back(operation, std::move(filled));
    trial.keep();
  }
}

void Evaluator::surveyOperations(Lifecycle& life, llvm::ArrayRef<const FunctionDecl*> operations) {
  const Value object = makeObject(life);
  for (const FunctionDecl* setup : llvm::make_first_range(life.setups))
    operate(*setup, life, object);
  if (object.kind == Value::None || !isLive()) return;
  const std::vector<const Buffer*> owned = buffersOf(object);
  for (const Buffer* buffer : owned) life.writers[memberOf(*buffer)];
  std::set<const Buffer*> cared;
  {
    Trial trial(machine_);
    destroy(object, life.type, {});
    cared = releasedIn(machine_.program, trial.facts);
  }
  for (const FunctionDecl* operation : owned.empty() ? operations.take_front(0) : operations) {
    Trial trial(machine_);
    const std::vector<const Buffer*> given =
        machine_.reachableFrom(operate(*operation, life, object));
    const std::set<const Buffer*> written = writtenIn(machine_.program, trial.facts);
    const std::set<const Buffer*> released = releasedIn(machine_.program, trial.facts);
    const bool onlyReleases = llvm::none_of(
        trial.facts.calls, [](const ApiCall& call) { return call.allocated != nullptr; });
    const std::vector<const Buffer*> kept = buffersOf(object);
    auto isReleased = [&](const Buffer* buffer) { return released.contains(buffer); };
    const bool isTeardown =
        onlyReleases && llvm::any_of(owned, isReleased) && llvm::none_of(cared, isReleased);
    if (isTeardown) {
      life.teardowns.push_back(operation);
      cared.insert(released.begin(), released.end());
    }
    for (const Buffer* buffer : owned) {
      const bool isGone = isLive() && !llvm::is_contained(kept, buffer);
      const bool isGiven =
          llvm::is_contained(given, buffer) || (isGone && onlyReleases && !isReleased(buffer));
      if (isGiven || (isGone && !onlyReleases) || written.contains(buffer))
        life.writers[memberOf(*buffer)].insert(operation);
      // What a destructor releases is its own, whoever may look at it.
      if ((isGiven && cared.empty()) || (onlyReleases && !isTeardown && isReleased(buffer)))
        life.handedOut.insert(memberOf(*buffer));
    }
  }
}

const Lifecycle* Evaluator::lifecycleOf(QualType type, const FunctionDecl& user) {
  const FunctionDecl* given = isMaker(user) ? &user : nullptr;
  const auto [known, isNew] = lifecycles_.try_emplace({type.getTypePtr(), given});
  if (!isNew) return known->second.get();
  llvm::SmallVector<Leaf> leaves;
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if ((machine_.leavesOf(type, leaves) &&
       llvm::none_of(leaves, [](const Leaf& leaf) { return leaf.type->isPointerType(); })) ||
      (record != nullptr && record->isAbstract()))
    return nullptr;

  const Operations operations = operationsOn(type, linker_);
  std::vector<const FunctionDecl*> makers = operations.makers;
  // Many functions that make one struct make different kinds of thing.
  const auto isFree = std::not_fn(llvm::IsaPred<CXXConstructorDecl>);
  const auto free = llvm::count_if(makers, isFree);
  if (free > 1) std::erase_if(makers, isFree);
  if (given != nullptr && (free <= long(kMaxMakers) || !isFree(given))) makers = {given};
  if (operations.makers.empty() && operations.areAll && given == nullptr) makers = {nullptr};

  const llvm::SaveAndRestore surveying(isSurveying_, true);
  const llvm::SaveAndRestore giveUps(machine_.program.giveUps);
  for (const FunctionDecl* maker : llvm::ArrayRef(makers).take_front(kMaxMakers)) {
    auto life = std::make_unique<Lifecycle>(
        Lifecycle{.type = type, .maker = maker, .isWhole = operations.areAll});
    for (const auto step : {&Evaluator::chooseSetups, &Evaluator::surveyOperations}) {
      beginRun(user);
      (this->*step)(*life, operations.others);
      machine_.program.runs.pop_back();
    }
    // Of several constructors, the one that allocates by itself tells most.
    auto rankOf = [](const Lifecycle& one) {
      return std::pair(one.writers.size(), one.setups.empty());
    };
    if (!life->writers.empty() && (!known->second || rankOf(*life) > rankOf(*known->second)))
      known->second = std::move(life);
  }
  return known->second.get();
}

void Evaluator::endLifecycle(const Lifecycle& life, const FunctionDecl& user, const Value& object) {
  HostRun& host = *machine_.host;
  const CXXRecordDecl* record = life.type->getAsCXXRecordDecl();
  if (!life.teardowns.empty()) host.teardown = life.teardowns.back();
  if (record != nullptr && record->hasUserDeclaredDestructor())
    host.teardown = linker_.definitionOf(record->getDestructor());
  const bool isReleasedByUsers = !life.isWhole || (!host.teardown && hasOpenFields(life.type));
  for (const Buffer* buffer : machine_.reachableFrom(object))
    if (isReleasedByUsers || life.handedOut.contains(memberOf(*buffer)) ||
        !life.writers.contains(memberOf(*buffer)))
      heldAtEnd_.insert(buffer);
  // The caller may wait for the work first.
  host.otherCudaCalls.push_back({machine_.occurrence(&user)});
  const bool hasReleased =
      llvm::any_of(releasedIn(machine_.program, host), [&](const Buffer* buffer) {
        return buffer != nullptr && life.handedOut.contains(memberOf(*buffer));
      });
  for (const FunctionDecl* teardown : life.teardowns)
    if (teardown != &user && !hasReleased) operate(*teardown, life, object);
  if (hasReleased) heldAtEnd_.insert_range(machine_.reachableFrom(object));
  destroy(object, life.type, {});
}

bool Evaluator::runInLifecycle(const FunctionDecl& function) {
  const QualType type = subjectOf(function);
  const Lifecycle* life = type.isNull() ? nullptr : lifecycleOf(type, function);
  if (life == nullptr) return false;
  beginRun(function);
  HostRun& host = *machine_.host;
  const bool makes = life->maker == &function;
  isSettingUp_ = !makes;
  const Value object = makeObject(*life);
  isSettingUp_ = true;
  std::vector<int64_t> filledHere;
  for (const auto& [setup, filled] : life->setups) {
    if (setup == &function) {
      filledHere = filled;
      break;
    }
    host.callsOutOfSight.push_back(machine_.occurrence(setup));
    operate(*setup, *life, object);
  }
  isSettingUp_ = false;
  if (object.kind == Value::None || !isLive()) {
    machine_.program.runs.pop_back();
    return false;
  }

  const std::vector<const Buffer*> parts = machine_.reachableFrom(object);
  if (!makes) {
    openBlankFields(object, Value::Pointer, filledHere);
    // The caller may check, wait and call any other operation in between.
    const Occurrence between = machine_.occurrence(&function);
    host.callsOutOfSight.push_back(between);
    const std::vector<const Buffer*> owned = buffersOf(object);
    for (const Buffer* buffer : owned) machine_.scramble(*buffer);
    heldAtEnd_.insert_range(machine_.reachableFrom(operate(function, *life, object)));
    for (const Buffer* buffer : owned) {
      const auto writers = life->writers.find(memberOf(*buffer));
      if (!life->isWhole || writers == life->writers.end() ||
          writers->second.size() > writers->second.count(&function) ||
          (hasOpenFields(type) && !isOnlyAccumulated(host, *buffer)))
        host.escapes.push_back({between, buffer});
    }
  }
  if (isLive()) endLifecycle(*life, function, object);
  doubtOwnership(machine_.program, host, parts);
  // Nothing of the object is left, nor of its copies in arguments.
  for (const Buffer* part : machine_.reachableFrom(object))
    if (part->space == Space::Host) machine_.state.memory.erase(part->id);
  for (const Machine::Owned& variable : machine_.owned)
    if (machine_.program.buffers[variable.buffer].elementSize == machine_.sizeOf(type))
      machine_.state.memory.erase(variable.buffer);
  endRun();
  return true;
}

} // namespace cudalint
