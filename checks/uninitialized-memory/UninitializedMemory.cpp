// A kernel or a copy reads device memory that nothing has written.
#include "analysis/queries/BufferContents.h"
#include "checks/Faults.h"
#include "checks/reporting/Overruns.h"
#include "checks/uninitialized-memory/UnwrittenShared.h"

namespace cudalint {
namespace {

bool timesEvents(const HostRun& host) {
  return llvm::any_of(host.calls, [](const ApiCall& call) {
    return call.function->role == ApiFunction::TimesEvents;
  });
}

/// A program that times events, or runs kernels on one buffer over and over, measures their speed.
bool measuresSpeed(const HostRun& host, const BufferEvents& story) {
  return timesEvents(host) || story.launches.size() > 1;
}

/// Whether another thread, or an earlier step, sets any element of the buffer.
bool isStoredTo(const KernelRun& run, const Access& read) {
  return llvm::any_of(run.accesses, [&](const Access& other) {
    return other.buffer == read.buffer &&
           (other.kind == Access::Write || other.effect == Access::Replaces) &&
           (other.order < read.order || other.offset->plain != read.offset->plain);
  });
}

bool mayBeWrittenFirst(const LaunchView& view, const Access& read, const Evidence& evidence) {
  const Wide offset = evidence.values.evaluate(read.offset).value_or(0);
  return isStoredTo(view.run, read) &&
         !isUntouched(view, Access{read, Access::Write, read.buffer}, offset,
                      offset + read.size - 1, *evidence.scenario);
}

bool checkRead(Inquiry& context, Faults& faults, const HostRun& host, EventsByBuffer& events,
               const Launch& launch, const Access* first) {
  const KernelRun& run = *launch.run;
  const Buffer& buffer = *first->buffer;
  const auto stretches = writtenBefore(context, events.of(buffer), buffer, launch.order);
  if (!stretches) return false;

  Terms& terms = context.terms;
  const LaunchView view(context, host, launch);
  std::vector<Term> claims = view.reaches(*first);
  // Where nothing has been written, it does not matter which element the data picks.
  const bool isAnywhere = stretches->empty() && dependsOn(first->offset, kUnprovable);
  if (!isAnywhere) claims.push_back(isInside(terms, *first, first->offset));
  for (const auto& [offset, size] : *stretches)
    claims.push_back(terms.either(terms.lessEqual(terms.add(first->offset, first->size), offset),
                                  terms.lessEqual(terms.add(offset, size), first->offset)));
  for (const Symbol* counter : symbolsOf(conditionsOf(launch.path), Counter))
    claims.push_back(terms.equal(terms.variable(counter), Wide(0)));
  const Evidence evidence = gatherEvidence(view.scenarios(), [&](const Scenario& scenario) {
    return view.findWitness(claims, scenario, {first->offset});
  });
  if (!evidence || (!evidence.isCertain && !stretches->empty()) ||
      (isAnywhere ? isStoredTo(run, *first) : mayBeWrittenFirst(view, *first, evidence)))
    return false;
  // A warm-up, or a program that only measures time, may work on whatever is there.
  const Fate fate = isWholeProgram(host) ? fateOf(context.program, events, launch) : Fate::Used;
  if (faults.excuse(Rule::UnusedResult, fate == Fate::Overwritten)) return false;
  if (faults.excuse(Rule::UnusedResult,
                    fate == Fate::Ignored && measuresSpeed(host, events.of(buffer))) ||
      faults.excuse(Rule::Padding, !stretches->empty() && isPadding(context.program, events, launch,
                                                                    *first, evidence.values)))
    return true;
  Finding finding{.message = describeAccess(view, *first, evidence.values) +
                             ", which nothing has written"};
  addOverrunStory(view, *first, evidence.values, finding);
  finding.claim = claimAbout(context.program, Claim::Unwritten, *first);
  // A buffer that nothing has written fails whatever the sizes are.
  Fault& fault =
      faults.add(first->site, std::move(finding),
                 faults.excuse(Rule::UnusedResult, fate == Fate::Ignored) ? FaultClass::Expected
                                                                          : FaultClass::Manifest);
  fault.launch = &launch;
  fault.causes = {{launch.site}};
  fault.restsOn = {{Symptom::Unwritten, &buffer},
                   {Symptom::Unwritten, &buffer, &run},
                   {Symptom::WrongShape, &run}};
  // Threads that overrun the last piece of a buffer also read ahead of the earlier ones.
  if (!stretches->empty()) fault.restsOn.push_back(Symptom::ofOverrun(run, buffer));
  return true;
}

/// The first read of each part of a buffer, as of an arena that holds several arrays.
bool checkKernel(Inquiry& context, Faults& faults, const HostRun& host, EventsByBuffer& events,
                 const Launch& launch, const Buffer& buffer) {
  const KernelRun& run = *launch.run;
  if (!run.isComplete || run.handedOver.contains(&buffer) || run.usesUnknownPointer) return false;
  llvm::SetVector<Term> starts;
  for (const KernelArgument& argument : run.arguments)
    if (bufferOf(context.program, argument.value) == &buffer)
      starts.insert(argument.value.second->plain);
  llvm::SetVector<Term> seen;
  for (const Access& access : run.accesses) {
    if (access.buffer != &buffer || !seen.insert(access.offset->plain)) continue;
    if (access.kind != Access::Write && access.effect != Access::Replaces &&
        checkRead(context, faults, host, events, launch, &access))
      return true;
    if (seen.size() >= starts.size()) break;
  }
  return false;
}

bool checkOperand(Inquiry& context, Faults& faults, const HostRun& host, const BufferEvents& story,
                  const ApiCall& call, const Operand& operand) {
  const Buffer& buffer = *bufferOf(context.program, operand.start);
  const auto stretches = writtenBefore(context, story, buffer, call.order);
  if (!stretches || operand.bytes == nullptr || (!operand.isDense && !stretches->empty()) ||
      dependsOn(operand.start.second, Counter))
    return false;
  // It asks about the last byte, which is what a short copy leaves.
  Terms& terms = context.terms;
  Term last = terms.add(terms.add(operand.start.second, operand.bytes), -1);
  std::vector<Term> claims{terms.less(terms.constant(0), operand.bytes)};
  for (const auto& [offset, size] : *stretches)
    claims.push_back(
        terms.either(terms.less(last, offset), terms.lessEqual(terms.add(offset, size), last)));
  if (!stretches->empty() && buffer.size != nullptr)
    claims.push_back(terms.less(last, buffer.size));
  // A later round of a loop has what the earlier ones wrote.
  for (const Symbol* counter : symbolsOf(conditionsOf(call.path), Counter))
    claims.push_back(terms.equal(terms.variable(counter), Wide(0)));
  const bool isFetched = llvm::any_of(host.calls, [&](const ApiCall& later) {
    return later.order > call.order && later.function->role == ApiFunction::Copies;
  });
  if (!evidenceAt(context, call, terms.all(claims)).isCertain ||
      (!operand.isDense && !operand.isQueued) ||
      faults.excuse(Rule::UnusedResult, timesEvents(host) && !isFetched))
    return false;
  Finding finding =
      findingAt(context.program, call,
                llvm::formatv("{0} reads {1}{2}, which nothing has written", call.function->name,
                              stretches->empty() ? "" : "the end of ", nameOf(buffer)),
                {originNote(context.program, buffer)});
  finding.claim = {};
  finding.severity = Severity::Warning;
  faults.add(call.site, std::move(finding)).restsOn = {{Symptom::Unwritten, &buffer},
                                                       {Symptom::TooShort, &buffer, &call}};
  return true;
}

/// Says where a call that was meant to compute a buffer only asked for a size.
void addQueryNote(const Program& program, const BufferEvents& story, const Buffer& buffer,
                  Finding& finding) {
  for (const ApiCall* call : llvm::reverse(story.calls))
    for (const Operand& operand : call->operands)
      if (operand.kind == Operand::Ignored && bufferOf(program, operand.start) == &buffer)
        return finding.notes.push_back({program.source.locate(call->site),
                                        "with null storage, this only says how much it needs"});
}

void checkBuffer(Inquiry& context, Faults& faults, const HostRun& host, EventsByBuffer& events,
                 const Buffer& buffer) {
  const BufferEvents& story = events.of(buffer);
  for (const Launch& launch : llvm::make_pointee_range(story.launches))
    if (launch.order > buffer.origin.order && !events.isCaptured(launch) &&
        checkKernel(context, faults, host, events, launch, buffer))
      return;
  for (const ApiCall& call : llvm::make_pointee_range(story.calls)) {
    for (const Operand& operand : call.operands)
      if ((operand.kind == Operand::Read || operand.kind == Operand::Update) &&
          bufferOf(context.program, operand.start) == &buffer && !events.isCaptured(call) &&
          checkOperand(context, faults, host, story, call, operand))
        return;
    if (bufferOf(context.program, call.transfer.source.start) != &buffer || events.isCaptured(call))
      continue;
    const auto stretches = writtenBefore(context, story, buffer, call.order);
    // A buffer that no kernel ever uses may be there only to measure copies.
    const bool isInLoop = !symbolsOf(conditionsOf(call.path), Counter).empty();
    const Buffer* target = bufferOf(context.program, call.transfer.target.start);
    const bool staysOnDevice = target != nullptr && target->space == Space::Device;
    if (!stretches || !stretches->empty() ||
        faults.excuse(Rule::UnusedResult, isInLoop || staysOnDevice || timesEvents(host)))
      return;
    Finding finding = findingAt(context.program, call,
                                "this copies " + nameOf(buffer) + ", which nothing has written",
                                {originNote(context.program, buffer)});
    finding.severity = Severity::Warning;
    finding.claim = claimAbout(context.program, Claim::Unwritten,
                               SourceMap::operand(call.site, call.function->source));
    finding.claim.isOnHost = true;
    addQueryNote(context.program, story, buffer, finding);
    faults.add(call.site, std::move(finding)).restsOn = {{Symptom::Unwritten, &buffer},
                                                         {Symptom::Unwritten, &buffer, &host}};
    return;
  }
}

} // namespace

static void detect(Inquiry& context, Faults& faults) {
  for (const HostRun& host : context.program.runs) {
    EventsByBuffer events(context.program, host);
    for (const ApiCall* call : allocationsOf(host))
      if (host.isComplete) checkBuffer(context, faults, host, events, *call->allocated);
  }
}

static void detectInLaunch(const LaunchView& view, Faults& faults) {
  checkUnwrittenShared(view, faults);
  for (const Occurrence& sum : view.run.unfilledSums) {
    Finding finding{
        .message = "this adds to a fragment that nothing has filled; call fill_fragment first"};
    addCallNotes(view.context.program, sum.stack, finding.notes);
    faults.add(sum.site, std::move(finding), FaultClass::Manifest);
  }
}

const Detectors kUninitializedMemory{.inProgram = detect, .inLaunch = detectInLaunch};

} // namespace cudalint
