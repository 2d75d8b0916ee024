// Only some of the threads that a barrier waits for come to it.
#include "analysis/queries/Divergences.h"
#include "checks/Faults.h"
#include "checks/reporting/Launches.h"

namespace cudalint {
namespace {

/// Whether a thread may use what another has stored, or the result of a vote.
bool threadsExchange(const KernelRun& run) {
  auto isExchanged = [&](const Access& store) {
    return store.buffer->space == Space::Shared ||
           (store.writes() && llvm::any_of(run.accesses, [&](const Access& read) {
              return read.kind == Access::Read && read.buffer == store.buffer &&
                     read.offset->plain != store.offset->plain && isGlobal(*read.buffer);
            }));
  };
  return !run.handedOver.empty() || llvm::any_of(run.accesses, isExchanged) ||
         llvm::any_of(run.syncPoints, [](const SyncPoint& sync) {
           return sync.scope == SyncPoint::Grid || sync.name.starts_with("__syncthreads_");
         });
}

/// Whether a thread that leaves a barrier's loop has nothing more to do.
bool isInLastLoop(const KernelRun& run, const SyncPoint& barrier) {
  return barrier.loop != nullptr && llvm::none_of(run.accesses, [&](const Access& access) {
           return access.order > barrier.order && access.loop == nullptr;
         });
}

bool report(const SampleLaunch& sample, Faults& faults, const Divergence& divergence) {
  Inquiry& context = sample.view.context;
  const SyncPoint& barrier = *divergence.barrier;
  const std::optional<Assignment> values = sample.confirm(divergence.present, barrier);
  if (!values || faults.excuse(Rule::WholeBlocksOfWork, !expectsSpareThreads(sample, barrier)) ||
      faults.excuse(Rule::IdleBarrier, divergence.other == nullptr &&
                                           isInLastLoop(sample.view.run, barrier) &&
                                           !threadsExchange(sample.view.run)) ||
      faults.excuse(Rule::HelperReturns,
                    divergence.other == nullptr && returnsEarly(sample, divergence)))
    return false;
  const std::string absent = threadText(sample, divergence.absent);
  Finding finding{.message = llvm::formatv("{0} waits at this barrier, but {1} {2}",
                                           threadText(sample, divergence.present), absent,
                                           divergence.other != nullptr ? "goes past it to another"
                                                                       : "never comes to it"),
                  .claim = claimAbout(context.program, Claim::Divergence, barrier.site)};
  addPartingNote(sample, barrier, divergence.absent, finding.notes);
  if (divergence.other != nullptr)
    finding.notes.push_back(
        {context.source.locate(divergence.other->site), absent + " waits here"});
  addThreadStory(sample, barrier, *values, {divergence.present, divergence.absent}, finding);
  // Threads that go on to no other barrier may be taken for exited.
  Fault& fault =
      faults.add(barrier.site, std::move(finding),
                 divergence.other != nullptr ? sample.classAt({&barrier}) : FaultClass::Expected);
  fault.repair = {.run = &sample.view.run, .syncPoint = barrier.site};
  fault.restsOn = {{Symptom::WrongShape, &sample.view.run}};
  return true;
}

void detect(const LaunchView& view, Faults& faults) {
  if (view.run.isComplete && llvm::any_of(view.run.syncPoints, mayDiverge))
    forEachSample(view, true, [&](const SampleLaunch& sample) {
      return findDivergence(sample,
                            [&](const Divergence& found) { return report(sample, faults, found); });
    });
}

} // namespace

const Detectors kDivergentBarrier{.inLaunch = detect, .stopsAtFirst = true};

} // namespace cudalint
