// Work goes to the default stream, while the work before and after it is in the caller's stream. Or
// events are recorded in another stream than the work that they time.
#include "analysis/queries/Ordering.h"
#include "checks/Faults.h"
#include "checks/reporting/Insertions.h"

namespace cudalint {
namespace {

constexpr llvm::StringLiteral kCurrentStream = "at::cuda::getCurrentCUDAStream()";

/// A launch, a copy or a fill.
struct Queued {
  const Occurrence* place;
  Value stream;
  std::string name;
  llvm::SmallSetVector<const Buffer*, 4> used = {}, written = {};
  const ApiFunction* function = nullptr;
};

std::vector<Queued> queuedBy(Program& program, const HostRun& host) {
  std::vector<Queued> all;
  auto add = [&](const Value& pointer, bool isWritten) {
    for (const auto [buffer, condition] : program.targetsOf(pointer)) {
      if (buffer != nullptr) all.back().used.insert(buffer);
      if (buffer != nullptr && isWritten) all.back().written.insert(buffer);
    }
  };
  for (const Launch& launch : host.launches) {
    if (isGuessed(launch)) continue;
    all.push_back({&launch, launch.stream, nameOf(*launch.run)});
    // Of a kernel that is out of sight, only its parameters say what it writes.
    for (const KernelArgument& argument : launch.run->arguments)
      add(argument.value,
          launch.run->accesses.empty() && !launch.run->isComplete && !argument.pointsToConstant);
    for (const Access& access : launch.run->accesses)
      if (access.writes() && isGlobal(*access.buffer)) all.back().written.insert(access.buffer);
  }
  for (const ApiCall& call : host.calls) {
    if (sidesOf(call).empty()) continue;
    const auto index = size_t(call.function->stream);
    all.push_back({.place = &call,
                   .stream = index < call.arguments.size() ? call.arguments[index] : Value(),
                   .name = unversionedName(call.function->name).str(),
                   .function = call.function});
    for (const Transfer::Side* side : sidesOf(call))
      add(side->start, side == &call.transfer.target);
  }
  llvm::sort(all, [](const Queued& a, const Queued& b) { return a.place->order < b.place->order; });
  return all;
}

/// Whether the host may wait for a stream or for the device between two points. With `seesWork`, a
/// function out of sight with more arguments than a stream, a file and a line is taken to queue
/// work, and not to wait.
bool waitsBetween(const HostRun& host, unsigned from, unsigned to, bool seesWork = false) {
  auto isBetween = [&](const Occurrence& event) { return from < event.order && event.order < to; };
  return llvm::any_of(host.callsOutOfSight,
                      [&](const Occurrence& call) {
                        return isBetween(call) && !(seesWork && SourceMap::operand(call.site, 3));
                      }) ||
         llvm::any_of(host.calls, [&](const ApiCall& call) {
           return isBetween(call) && (call.function->role == ApiFunction::Synchronizes ||
                                      call.function->role == ApiFunction::WaitsForEvent);
         });
}

/// Whether a caller's buffer comes in a part of a parameter, and not as the parameter itself.
bool isField(const Buffer& given) {
  return given.origin.site.decl != nullptr && SourceMap::nameOf(given.origin.site) != given.name;
}

/// Two stand-ins may be one buffer.
bool hasStandIns(const Queued& work) {
  return llvm::any_of(work.used, std::mem_fn(&Buffer::isStandIn));
}

std::optional<Fix> fixFor(const SourceMap& source, const Queued& work, const std::string& stream) {
  const std::vector<Site> written = SourceMap::configurationOf(work.place->site);
  const bool isLaunch = work.function == nullptr;
  if (isLaunch ? written.size() < 2 : work.function->stream < 0) return std::nullopt;
  const Site given = !isLaunch ? SourceMap::operand(work.place->site, work.function->stream)
                     : written.size() == 4 ? written.back()
                                           : Site();
  const std::string description = "queue it in " + quoted(stream);
  if (const std::optional<Location> extent = given ? source.extent(given) : std::nullopt)
    return llvm::is_contained({"0", "NULL", "nullptr"}, source.text(given))
               ? std::optional(Fix{description, {{*extent, stream}}, false})
               : std::nullopt;
  const std::optional<Location> last = source.extent(
      isLaunch ? written.back() : SourceMap::operand(work.place->site, work.function->stream - 1));
  if (!last) return std::nullopt;
  return Fix{description, {{last->end(), (written.size() == 2 ? ", 0, " : ", ") + stream}}, false};
}

class Streams {
public:
  Streams(Inquiry& context, Faults& faults) : context_(context), faults_(faults) {}

  void check(const HostRun& host) {
    const std::vector<Queued> all = queuedBy(context_.program, host);
    for (const Queued& work : all)
      if (isOnDefaultStream(context_.program, work.stream) && !checkTensors(host, work) &&
          !checkUnusedStream(host, work))
        checkNeighbours(host, work, all);
  }

private:
  bool checkTensors(const HostRun& host, const Queued& work) {
    if (llvm::none_of(work.used, [](const Buffer* buffer) { return buffer->storage != 0; }))
      return false;
    // A blocking copy to the host needs no wait after it.
    const bool blocks = work.function != nullptr && work.function->stream < 0 &&
                        llvm::none_of(work.written, std::mem_fn(&Buffer::storage));
    if (waitsBetween(host, 0, work.place->order) &&
        (blocks || waitsBetween(host, work.place->order, ~0U)))
      return true;
    Finding finding{.message = work.name +
                               " runs on the default stream, and not on PyTorch's current "
                               "one, where its tensors are written and read",
                    .fix = fixFor(context_.source, work, kCurrentStream.str()),
                    .claim = claimAbout(context_.program, Claim::DefaultStream, work.place->site)};
    if (finding.fix)
      addInclude(context_.source, *finding.fix,
                 {"ATen/cuda/CUDAContext.h", "c10/cuda/CUDAStream.h"});
    add(work, std::move(finding));
    return true;
  }

  bool checkUnusedStream(const HostRun& host, const Queued& work) {
    const CallStack* call = work.place->stack;
    while (call != nullptr && call->callee.empty()) call = call->outer;
    const Site stream = SourceMap::unusedStreamOf(call != nullptr ? call->function : host.entry);
    if (!stream || (work.function != nullptr && work.function->stream < 0) ||
        (waitsBetween(host, 0, work.place->order) && waitsBetween(host, work.place->order, ~0U)))
      return false;
    const std::string name = SourceMap::nameOf(stream);
    add(work, {.message = work.name +
                          " runs on the default stream, and its function never uses the stream " +
                          quoted(name) + " that it is given",
               .notes = {{context_.source.locate(stream), "the stream is given here"}},
               .fix = fixFor(context_.source, work, name)});
    return true;
  }

  void checkNeighbours(const HostRun& host, const Queued& work, llvm::ArrayRef<Queued> all) {
    // A call that has no stream to give is how code waits on purpose.
    // Nor is a stream that is named a forgotten one.
    if ((work.function != nullptr && work.function->stream < 0) ||
        bufferOf(context_.program, work.stream) != nullptr)
      return;
    for (const Queued& other : all) {
      const Buffer* stream = bufferOf(context_.program, other.stream);
      const auto [first, second] =
          std::minmax(work.place, other.place,
                      [](const auto* a, const auto* b) { return a->order < b->order; });
      const auto* shared = llvm::find_if(work.used, [&](const Buffer* buffer) {
        return other.used.contains(buffer) &&
               (work.written.contains(buffer) || other.written.contains(buffer));
      });
      // One function's own launches show what it means to do.
      const bool areSiblings =
          work.function == nullptr && other.function == nullptr && first->stack == second->stack;
      if (stream == nullptr || stream->space != Space::External ||
          (shared == work.used.end() &&
           !(areSiblings && hasStandIns(work) && hasStandIns(other))) ||
          !canFollow(context_.terms, *first, *second) ||
          waitsBetween(host, first->order, second->order, areSiblings) ||
          faults_.excuse(Rule::OwnedStream, isField(*stream)))
        continue;
      Finding finding{
          .message = llvm::formatv(
              "{0} runs on the default stream, which nothing orders with the caller's "
              "stream {1} unless that is a blocking one",
              work.name, nameOf(*stream)),
          .notes = {{context_.source.locate(other.place->site),
                     other.name +
                         (shared != work.used.end() ? " uses " + nameOf(**shared) : " runs") +
                         " in that stream"}},
          .claim = claimAbout(context_.program, Claim::Unordered, first->site,
                              {{&Claim::later, second->site}})};
      if (work.place->stack == nullptr) finding.fix = fixFor(context_.source, work, stream->name);
      return add(work, std::move(finding));
    }
  }

  /// A convention that a file ignores is one finding.
  void add(const Queued& work, Finding finding) {
    addCallNotes(context_.program, work.place->stack, finding.notes);
    const Site site = work.place->site;
    faults_.add(site, std::move(finding)).causes = {
        {firstInFile_.try_emplace(context_.source.locate(site).file, site).first->second}};
  }

  Inquiry& context_;
  Faults& faults_;
  std::map<std::string, Site> firstInFile_;
};

/// The latest record of one of a timer's events.
const Work* recordFor(const Program& program, const Ordering& ordering, const ApiCall& timer,
                      int argument) {
  const Buffer* event = bufferAt(program, timer, argument);
  for (const Work& work : llvm::reverse(ordering.work()))
    if (work.call != nullptr && work.call->order < timer.order &&
        work.call->function->role == ApiFunction::RecordsEvent)
      if (const Buffer* recorded = bufferAt(program, *work.call, 0);
          recorded == nullptr || recorded == event)
        return event != nullptr && recorded == event ? &work : nullptr;
  return nullptr;
}

/// Whether an event goes to the default stream, and a launch to the one that a caller gives.
bool leavesCallersStream(const Program& program, const Work& work, const ApiCall& record) {
  const Buffer* stream = work.launch != nullptr ? bufferOf(program, work.launch->stream) : nullptr;
  return stream != nullptr && stream->space == Space::External &&
         streamOf(program, record) == program.defaultStream;
}

/// Two events time nothing if the second comes after none of the work between them.
void checkTimers(Inquiry& context, Faults& faults, const HostRun& host) {
  const EventsByBuffer events(context.program, host);
  const Ordering ordering(context, host, events);
  for (const ApiCall& timer : host.calls) {
    if (timer.function->role != ApiFunction::TimesEvents) continue;
    const Work* start = recordFor(context.program, ordering, timer, timer.function->source);
    const Work* stop = recordFor(context.program, ordering, timer, timer.function->target);
    if (start == nullptr || stop == nullptr || stop < start) continue;
    const Launch* untimed = nullptr;
    bool timesAny = llvm::any_of(host.otherCudaCalls, [&](const Occurrence& other) {
      return start->place->order < other.order && other.order < stop->place->order;
    });
    for (const Work* work = start + 1; work != stop; ++work) {
      const bool isMark =
          work->call != nullptr && work->call->function->role == ApiFunction::RecordsEvent;
      timesAny |= !isMark && stop->after.test(unsigned(work - ordering.work().data())) &&
                  (!leavesCallersStream(context.program, *work, *stop->call) ||
                   waitsBetween(host, work->place->order, stop->place->order));
      if (work->launch != nullptr && alwaysFollows(*work->place, *stop->place))
        untimed = work->launch;
    }
    if (untimed == nullptr || timesAny) continue;
    Finding finding{.message = "this event does not wait for " + nameOf(*untimed->run) +
                               (bufferOf(context.program, untimed->stream) != nullptr &&
                                        streamOf(context.program, untimed->stream) == nullptr
                                    ? " unless the caller's stream is a blocking one, so the time "
                                      "may leave it out"
                                    : ", which is in another stream, so the time leaves it out"),
                    .notes = {{context.source.locate(untimed->site), "it is launched here"},
                              {context.source.locate(timer.site), "the time is read here"}},
                    .claim = claimAbout(context.program, Claim::Unordered, untimed->site,
                                        {{&Claim::later, stop->place->site}})};
    addCallNotes(context.program, stop->place->stack, finding.notes);
    faults.add(stop->place->site, std::move(finding));
  }
}

void detect(Inquiry& context, Faults& faults) {
  Streams streams(context, faults);
  for (const HostRun& host : context.program.runs) {
    streams.check(host);
    if (hasCall(host, ApiFunction::TimesEvents)) checkTimers(context, faults, host);
  }
}

} // namespace

const Detectors kWrongStream{.inProgram = detect};

} // namespace cudalint
