// The host, another stream, a timer or the program's end does not wait for work that is pending.
#include "analysis/queries/Ordering.h"
#include "checks/Faults.h"
#include "checks/reporting/MissingChecks.h"
#include "checks/reporting/Overruns.h"

namespace cudalint {
namespace {

/// Bounds the pairs of accesses that one run compares.
constexpr size_t kMaxComparisons = 200;

/// The bytes of a buffer that some work reads or writes, when its claims hold.
struct Touch {
  const Buffer* buffer;
  Access::Kind kind;
  Term offset, size;
  std::vector<Term> claims = {};
};

std::string titleOf(const Work& work) {
  return work.launch != nullptr
             ? nameOf(*work.launch->run)
             : (work.call->function->role == ApiFunction::Computes ? "" : "the ") +
                   work.call->function->name.str();
}

/// Whether a kernel goes round a loop until it sees a change in the buffer.
bool polls(const KernelRun& run, const Buffer* buffer) {
  return run.opaqueFrom != ~0U && llvm::any_of(run.accesses, [&](const Access& access) {
           return access.buffer == buffer && access.kind != Access::Write &&
                  access.loop != nullptr && access.loop->trips == nullptr &&
                  !dependsOn(access.offset, Counter | kUnprovable);
         });
}

/// Whether two launches are the same, and read nothing that they write. Any order gives one result.
bool repeatsStores(const Work& first, const Work& second) {
  if (first.launch == nullptr || second.launch == nullptr ||
      first.launch->run != second.launch->run)
    return false;
  const std::vector<Access>& accesses = first.launch->run->accesses;
  std::set<const Buffer*> read;
  for (const Access& access : accesses)
    if (access.kind != Access::Write && isGlobal(*access.buffer)) read.insert(access.buffer);
  return llvm::none_of(accesses, [&](const Access& access) {
    return access.writes() && read.contains(access.buffer);
  });
}

class Pending {
public:
  Pending(Inquiry& context, Faults& faults, const HostRun& host)
      : context_(context), faults_(faults), program_(context.program), terms_(context.terms),
        host_(host), events_(program_, host), ordering_(context, host, events_),
        work_(ordering_.work()) {}

  void run() {
    bool hasOperands = false;
    for (const ApiCall& call : host_.calls) {
      hasOperands |= !llvm::all_of(call.operands, std::mem_fn(&Operand::isQueued));
      if (call.function->role == ApiFunction::Registers)
        registered_.insert(bufferAt(program_, call, 0));
    }
    for (size_t index = 0; index < work_.size(); ++index) {
      checkHostAccesses(index);
      if (hasOperands) checkHostOperands(index);
      const llvm::BitVector& after = work_[index].after;
      // Waiting for the latest work of a stream also waits for all before it.
      for (int earlier = after.find_last_unset(); earlier >= 0;
           earlier = after.find_prev_unset(earlier))
        checkStreams(work_[earlier], work_[index]);
    }
    checkExit();
    for (const ApiCall& call : host_.calls)
      if (call.function->role == ApiFunction::TimesEvents) checkTimer(call);
  }

private:
  void addTouches(const Launch& launch, std::vector<Touch>& touches) {
    const LaunchView view(context_, host_, launch);
    for (const Access* access : distinctAccesses(launch.run->accesses))
      if (isGlobal(*access->buffer))
        touches.push_back({access->buffer, access->kind, access->offset,
                           terms_.constant(access->size), view.reaches(*access)});
  }

  /// Of an operand with gaps, only the first byte is certain.
  std::optional<Touch> touchOf(const Operand& operand) const {
    const Buffer* buffer = bufferOf(program_, operand.start);
    if (buffer == nullptr || operand.bytes == nullptr || operand.kind == Operand::Ignored)
      return std::nullopt;
    return Touch{buffer, operand.kind == Operand::Read ? Access::Read : Access::Write,
                 operand.start.second, operand.isDense ? operand.bytes : terms_.constant(1)};
  }

  void addTouches(const ApiCall& call, std::vector<Touch>& touches) {
    const Buffer* whole =
        call.function->role == ApiFunction::Releases ? bufferAt(program_, call, 0) : call.allocated;
    if (whole != nullptr && whole->size != nullptr)
      touches.push_back({whole, Access::Write, terms_.constant(0), whole->size});
    for (const Operand& operand : call.operands)
      if (const std::optional<Touch> touch = operand.isQueued ? touchOf(operand) : std::nullopt)
        touches.push_back(*touch);
    // Of several rows, the first stands for all: the bytes between them are not touched.
    for (const Transfer::Side* side : sidesOf(call))
      if (const Buffer* buffer = bufferOf(program_, side->start); buffer && call.transfer.width)
        touches.push_back({buffer, side == &call.transfer.target ? Access::Write : Access::Read,
                           side->start.second, call.transfer.width});
  }

  void addCaptured(const ApiCall& graphLaunch, std::vector<Touch>& touches) {
    const Captures::Capture* capture = events_.captures.launchedBy(graphLaunch);
    if (capture == nullptr) return;
    for (const Launch* launch : capture->launches) addTouches(*launch, touches);
    for (const ApiCall* call : capture->calls) addTouches(*call, touches);
  }

  const std::vector<Touch>& touchesOf(const Work& work) {
    const auto [known, isNew] = touches_.try_emplace(&work);
    if (!isNew) return known->second;
    if (work.launch != nullptr)
      addTouches(*work.launch, known->second);
    else if (work.call->function->role == ApiFunction::LaunchesGraph)
      addCaptured(*work.call, known->second);
    else
      addTouches(*work.call, known->second);
    return known->second;
  }

  /// The scenarios in which two touches meet, if their buffer has no finding yet.
  std::optional<Evidence> conflict(const Touch& a, const Touch& b, const Occurrence& place) {
    if (a.buffer != b.buffer || (a.kind == b.kind && a.kind != Access::Write) ||
        reported_.contains(a.buffer) || ++comparisons_ > kMaxComparisons)
      return std::nullopt;
    OtherThread other(program_);
    std::vector<Term> claims = other(b.claims);
    llvm::append_range(claims, a.claims);
    claims.push_back(terms_.less(a.offset, terms_.add(other(b.offset), b.size)));
    claims.push_back(terms_.less(other(b.offset), terms_.add(a.offset, a.size)));
    Evidence evidence = evidenceAt(context_, place, terms_.all(claims));
    if (!evidence) return std::nullopt;
    reported_.insert(a.buffer);
    return evidence;
  }

  bool isReachedByBoth(const Buffer& buffer) const {
    return buffer.space == Space::Managed || buffer.space == Space::Pinned ||
           registered_.contains(&buffer);
  }

  /// What a library does on the host waits for no stream.
  void checkHostOperands(size_t index) {
    const Work& work = work_[index];
    for (const ApiCall& call : host_.calls)
      for (const Operand& operand : call.operands) {
        const std::optional<Touch> byHost = operand.isQueued ? std::nullopt : touchOf(operand);
        if (!byHost ||
            (!isReachedByBoth(*byHost->buffer) &&
             (operand.side != Operand::Either || byHost->buffer->space != Space::Device)) ||
            ordering_.isDoneAt(index, call) || !alwaysFollows(*work.place, call) ||
            llvm::none_of(touchesOf(work), [&](const Touch& touch) {
              return conflict(touch, *byHost, call).has_value();
            }))
          continue;
        Finding finding = describe(call, work,
                                   llvm::formatv("{0} {1} {2} while {3} may still be using it",
                                                 call.function->name,
                                                 byHost->kind == Access::Read ? "reads" : "writes",
                                                 nameOf(*byHost->buffer), titleOf(work)),
                                   byHost->buffer);
        finding.claim = {};
        faults_.add(call.site, std::move(finding));
      }
  }

  void checkHostAccesses(size_t index) {
    const Work& work = work_[index];
    for (const Access& access : host_.accesses) {
      if (!isReachedByBoth(*access.buffer) || ordering_.isDoneAt(index, access) ||
          !alwaysFollows(*work.place, access) ||
          faults_.excuse(Rule::PolledFlag,
                         work.launch != nullptr && polls(*work.launch->run, access.buffer)))
        continue;
      const Touch byHost{access.buffer, access.kind, access.offset, terms_.constant(access.size)};
      if (llvm::none_of(touchesOf(work), [&](const Touch& touch) {
            return conflict(touch, byHost, access).has_value();
          }))
        continue;
      Finding finding =
          describe(access, work,
                   llvm::formatv("the host {0} {1} while {2} may still be using it", verbOf(access),
                                 nameOf(*access.buffer), titleOf(work)),
                   access.buffer);
      finding.claim = claimAbout(program_, Claim::Unfinished, work.place->site);
      finding.claim.pointer = probeSiteOf(program_, access);
      if (!finding.claim.pointer) finding.claim = {};
      faults_.add(access.site, std::move(finding));
    }
  }

  bool worksOnPiece(const Launch& launch, const Buffer& buffer) {
    return llvm::any_of(events_.of(buffer).launches, [&](const Launch* other) {
      return other->run->kernel == launch.run->kernel && other->run != launch.run;
    });
  }

  void checkStreams(const Work& first, const Work& second) {
    if (comparisons_ > kMaxComparisons ||
        faults_.excuse(Rule::RepeatedStores, repeatsStores(first, second)))
      return;
    for (const Touch& a : touchesOf(first))
      for (const Touch& b : touchesOf(second)) {
        if (a.buffer != b.buffer || !alwaysFollows(*first.place, *second.place)) continue;
        const std::optional<Evidence> evidence = conflict(a, b, *second.place);
        if (!evidence) continue;
        const Launch* launch = first.launch != nullptr ? first.launch : second.launch;
        const bool isBySpareThreads = launch != nullptr &&
                                      evidence->scenario->kind == Scenario::Ragged &&
                                      !evidence->showsWhenRound;
        Finding finding = describe(
            *second.place, first,
            llvm::formatv("{0} uses {1} while {2} may still be using it in another stream{3}",
                          titleOf(second), nameOf(*a.buffer), titleOf(first),
                          isBySpareThreads ? ": with sizes that the blocks do not divide, the "
                                             "kernel's guard lets spare threads into another piece"
                                           : ", and no event orders them"),
            a.buffer);
        if (first.call != nullptr && first.call->function->role == ApiFunction::Copies &&
            first.call->function->stream < 0)
          finding.notes.push_back({program_.source.locate(first.call->site),
                                   "it may return before the device has the data, and a "
                                   "non-blocking stream does not wait for it"});
        finding.severity = Severity::Warning;
        finding.claim = claimAbout(program_, Claim::Unordered, first.place->site,
                                   {{&Claim::later, second.place->site}});
        Fault& fault = faults_.add(second.place->site, std::move(finding));
        fault.launch = launch;
        if (isBySpareThreads) fault.causes = {{launch->site}};
        // A kernel that overruns its piece of a buffer needs a guard, and no event.
        for (const Work* work : {&first, &second})
          if (work->launch != nullptr && worksOnPiece(*work->launch, *a.buffer))
            fault.restsOn.push_back(Symptom::ofOverrun(*work->launch->run, *a.buffer));
      }
  }

  void checkExit() {
    const auto printer = llvm::find_if(llvm::reverse(work_), [](const Work& work) {
      return work.launch != nullptr && work.launch->run->prints;
    });
    if (printer == work_.rend() || !isWholeProgram(host_) || !host_.isComplete ||
        host_.runsCodeAtExit || ordering_.isEverDone(&*printer - work_.data()))
      return;
    const Site site = printer->place->site;
    Finding finding =
        findingAt(program_, *printer->place,
                  "the program can end before " + titleOf(*printer) +
                      " prints: device output appears only when the host waits for the kernel",
                  {});
    finding.claim = claimAbout(program_, Claim::Unfinished, site);
    finding.missingCheck = addCheckedCall(context_, site, "cudaDeviceSynchronize()");
    faults_.add(site, std::move(finding));
  }

  void checkTimer(const ApiCall& timer) {
    if (const StatusCall* status = context_.statuses.find(timer.site);
        status != nullptr && status->expectsNotReady)
      return;
    const Buffer* event = bufferAt(program_, timer, timer.function->target);
    for (size_t index = work_.size(); event != nullptr && index-- > 0;) {
      const ApiCall* record = work_[index].call;
      if (record == nullptr || record->order > timer.order ||
          record->function->role != ApiFunction::RecordsEvent ||
          !mayPointTo(program_, record->arguments[0], *event))
        continue;
      if (bufferAt(program_, *record, 0) == event && alwaysFollows(*record, timer) &&
          !ordering_.isDoneAt(index, timer)) {
        Finding finding =
            describe(timer, work_[index],
                     nameOf(*event) + " may not have happened yet, and then there is no time to "
                                      "read; wait with cudaEventSynchronize",
                     event);
        if (const auto recording = context_.source.extent(record->site))
          finding.claim.earlier = {*recording};
        faults_.add(timer.site, std::move(finding));
      }
      return;
    }
  }

  Finding describe(const Occurrence& place, const Work& pending, std::string message,
                   const Buffer* buffer) const {
    std::vector<Note> story{
        {program_.source.locate(pending.place->site), titleOf(pending) + " is only queued here"}};
    addCallNotes(program_, pending.place->stack, story);
    story.push_back(originNote(program_, *buffer));
    return findingAt(program_, place, std::move(message), story);
  }

  Inquiry& context_;
  Faults& faults_;
  Program& program_;
  Terms& terms_;
  const HostRun& host_;
  EventsByBuffer events_;
  const Ordering ordering_;
  llvm::ArrayRef<Work> work_;
  std::map<const Work*, std::vector<Touch>> touches_;
  std::set<const Buffer*> reported_, registered_;
  size_t comparisons_ = 0;
};

} // namespace

static void detect(Inquiry& context, Faults& faults) {
  for (const HostRun& host : context.program.runs) Pending(context, faults, host).run();
}

const Detectors kMissingSync{.inProgram = detect};

} // namespace cudalint
