#include "analysis/queries/Timeline.h"

#include "analysis/queries/Guards.h"
namespace cudalint {

static bool isOnPath(const Path* path, Term plain) {
  for (; path != nullptr; path = path->outer)
    if (path->condition->plain == plain) return true;
  return false;
}

bool canFollow(Terms& terms, const Occurrence& earlier, const Occurrence& later) {
  return later.order > earlier.order &&
         llvm::none_of(conditionsOf(later.path), [&](Term condition) {
           return isOnPath(earlier.path, terms.negate(condition->plain));
         });
}

bool alwaysFollows(const Occurrence& earlier, const Occurrence& later) {
  if (later.order <= earlier.order) return false;
  // What the two paths share needs no search.
  const Path* own = earlier.path;
  for (const Path* other = later.path; own != other;) {
    if (lengthOf(other) > lengthOf(own)) {
      other = other->outer;
      continue;
    }
    if (!isTrue(own->condition) && !isOnPath(later.path, own->condition->plain)) return false;
    own = own->outer;
  }
  return true;
}

bool isSamePlace(const Occurrence& a, const Occurrence& b) {
  const CallStack* one = a.stack;
  const CallStack* other = b.stack;
  for (; one != nullptr && other != nullptr && one->call == other->call; one = one->outer)
    other = other->outer;
  return a.site == b.site && one == other;
}

bool isUnderUnknownTest(const Occurrence& place) {
  return llvm::any_of(conditionsOf(place.path),
                      [](Term condition) { return dependsOn(condition, kUnprovable); });
}

bool repeatsOnFailure(const Program& program, const HostRun& host, const Occurrence& place) {
  return isUnderUnknownTest(place) && llvm::any_of(host.calls, [&](const ApiCall& call) {
           return call.order < place.order && call.stack == place.stack &&
                  call.site != place.site && call.path != place.path &&
                  program.source.locate(call.site) == program.source.locate(place.site);
         });
}

const Buffer* bufferOf(const Program& program, const Value& pointer) {
  const Wide id = pointer.kind == Value::Pointer ? constantOf(pointer.term).value_or(0) : 0;
  return id > 0 ? &program.buffers[size_t(id)] : nullptr;
}

const Buffer* bufferAt(const Program& program, const ApiCall& call, int argument) {
  return argument >= 0 && size_t(argument) < call.arguments.size()
             ? bufferOf(program, call.arguments[argument])
             : nullptr;
}

bool mayPointTo(Program& program, const Value& pointer, const Buffer& buffer) {
  if (pointer.kind == Value::Pointer && !pointer.term->plain->range.contains(buffer.id))
    return false;
  return llvm::any_of(program.targetsOf(pointer), [&](const Program::Target& target) {
    return target.buffer == nullptr || target.buffer == &buffer;
  });
}

bool isUnset(const Value& pointer) {
  return pointer.term != nullptr && pointer.term->plain->kinds == Unset;
}

bool isPointerVariable(const Program& program, const Buffer& buffer) {
  return buffer.isVariable && constantOf(buffer.size) == buffer.elementSize &&
         program.elementName(buffer).ends_with('*');
}

bool mayBeRegistered(Program& program, const HostRun& host, const Buffer& buffer) {
  return llvm::any_of(host.calls, [&](const ApiCall& call) {
    return call.function->role == ApiFunction::Registers &&
           mayPointTo(program, call.arguments[0], buffer);
  });
}

bool isPageable(Program& program, const HostRun& host, const Buffer& buffer) {
  return buffer.space == Space::Host && !mayBeRegistered(program, host, buffer) &&
         llvm::none_of(host.callsOutOfSight, [&](const Occurrence& call) {
           return buffer.isVariable || call.order > buffer.origin.order;
         });
}

std::vector<const ApiCall*> allocationsOf(const HostRun& host) {
  std::vector<const ApiCall*> calls;
  for (const ApiCall& call : host.calls)
    if (call.allocated != nullptr &&
        (call.allocated->space == Space::Device || call.allocated->space == Space::Managed ||
         (call.allocated->space == Space::External && call.allocated->storage != 0)))
      calls.push_back(&call);
  return calls;
}

bool suits(const ApiCall& release, const Buffer& buffer) {
  return release.function->space == (buffer.space == Space::Managed ? Space::Device : buffer.space);
}

bool releases(const Program& program, const ApiCall& call, const Buffer& buffer) {
  return call.function->role == ApiFunction::Releases && !buffer.isVariable &&
         bufferAt(program, call, 0) == &buffer && suits(call, buffer);
}

Wide bytesHeldAt(const Program& program, const HostRun& host, const Occurrence& place,
                 const Assignment& inputs) {
  std::map<const Buffer*, Wide> held;
  for (const ApiCall& call : host.calls) {
    if (call.order > place.order) break;
    if (call.function->role == ApiFunction::Releases) held.erase(bufferAt(program, call, 0));
    if (const Buffer* buffer = call.allocated;
        buffer != nullptr && buffer->size != nullptr && buffer->storage == 0 &&
        buffer->space != Space::Host && buffer->space != Space::Pinned &&
        alwaysFollows(call, place))
      held[buffer] = inputs.evaluate(buffer->size->plain).value_or(0);
  }
  for (const TensorUse& use : host.torch.uses)
    if (use.buffer->size != nullptr && alwaysFollows(use, place))
      held[use.buffer] = inputs.evaluate(use.buffer->size->plain).value_or(0);
  Wide total = 0;
  for (const Wide bytes : llvm::make_second_range(held)) total += bytes;
  return total;
}

llvm::SmallVector<const Transfer::Side*, 2> sidesOf(const ApiCall& call) {
  llvm::SmallVector<const Transfer::Side*, 2> sides;
  for (const Transfer::Side* side : {&call.transfer.target, &call.transfer.source})
    if (side->start.kind != Value::None) sides.push_back(side);
  return sides;
}

bool transfers(const Program& program, const ApiCall& call, const Buffer& buffer) {
  return bufferOf(program, call.transfer.target.start) == &buffer ||
         bufferOf(program, call.transfer.source.start) == &buffer;
}

const Buffer* partnerOf(const Program& program, const ApiCall& call, const Buffer& buffer) {
  const Buffer* target = bufferOf(program, call.transfer.target.start);
  const Buffer* source = bufferOf(program, call.transfer.source.start);
  return target == &buffer ? source : source == &buffer ? target : nullptr;
}

bool isOnDefaultStream(const Program& program, const Value& stream) {
  const Buffer* named = bufferOf(program, stream);
  return named != nullptr ? named->id <= Program::kPerThreadStream
                          : stream.kind == Value::None || isFalse(stream.term);
}

const Buffer* streamOf(const Program& program, const Value& stream) {
  if (stream.kind != Value::None && isFalse(stream.term)) return program.defaultStream;
  const Buffer* buffer = bufferOf(program, stream);
  return buffer != nullptr && buffer->space == Space::Handle ? buffer : nullptr;
}

const Buffer* streamOf(const Program& program, const ApiCall& call) {
  const int argument = call.function->stream;
  return argument < 0 || size_t(argument) >= call.arguments.size()
             ? program.defaultStream
             : streamOf(program, call.arguments[argument]);
}

std::optional<bool> isBlocking(const HostRun& host, const Buffer& stream) {
  // cudaStreamNonBlocking and CU_STREAM_NON_BLOCKING.
  constexpr Wide kNonBlocking = 1;
  if (stream.id == Program::kPerThreadStream) return true;
  const auto made = std::ranges::find(host.calls, &stream, &ApiCall::allocated);
  if (made == host.calls.end()) return std::nullopt;
  if (made->function->flags < 0) return true;
  const std::optional<Wide> flags = constantOf(integerAt(*made, made->function->flags));
  return flags ? std::optional(flags != kNonBlocking) : std::nullopt;
}

bool hasCall(const HostRun& host, ApiFunction::Role role) {
  return llvm::any_of(host.calls, [&](const ApiCall& call) { return call.function->role == role; });
}

bool areOtherDevices(const Program& program, const HostRun& host, Term a, Term b) {
  auto numberOf = [&](Term ordinal) {
    return host.isMain && ordinal != nullptr && ordinal->plain == program.currentDevice
               ? std::optional<Wide>(0)
               : constantOf(ordinal);
  };
  return numberOf(a) && numberOf(b) && numberOf(a) != numberOf(b);
}

Term integerAt(const ApiCall& call, int argument) {
  const bool exists = argument >= 0 && size_t(argument) < call.arguments.size();
  return exists && call.arguments[argument].kind == Value::Integer ? call.arguments[argument].term
                                                                   : nullptr;
}

Evidence evidenceAt(Inquiry& context, const Occurrence& place, Term claim) {
  const std::vector<Term> path = conditionsOf(place.path);
  // Two sizes from out of sight may well be one.
  const SymbolSet inputs = symbolsOf(claim, Input);
  const bool isForeign = llvm::any_of(inputs, isSetOutOfSight);
  if (isFalse(claim) || (isForeign && inputs.size() > 1)) return {};
  // A loop goes as far as the inputs in its bound say.
  std::vector<Term> subject = loopTestsOf(place, claim);
  subject.insert(subject.begin(), claim);
  const std::vector<Scenario> scenarios =
      scenariosFor(context.terms, context.solver, subject, path);
  const Evidence evidence = gatherEvidence(scenarios, [&](const Scenario& scenario) {
    return context.solver.findWitness({{claim}, path, {}, &scenario.inputs});
  });
  // And one may be kept within any limit.
  return isForeign && !evidence.isCertain ? Evidence() : evidence;
}

} // namespace cudalint
