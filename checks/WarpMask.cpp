// The lanes that a warp's collective names are not the lanes that take part in it.
#include "analysis/queries/LaneMasks.h"
#include "analysis/queries/LaunchShape.h"
#include "checks/Faults.h"
#include "checks/reporting/Launches.h"

namespace cudalint {
namespace {

constexpr std::array kClaims{Claim::AbsentLane, Claim::OmittedLane, Claim::AbsentSource,
                             Claim::None, Claim::None};

Claim claimOf(const Program& program, Claim::Kind kind, const SyncPoint& sync) {
  if (kind == Claim::None || !sync.hasProbe) return {};
  return sync.mask != nullptr ? claimAbout(program, kind, sync.site,
                                           {{&Claim::mask, SourceMap::operand(sync.site, 0)}})
                              : claimAbout(program, kind, sync.site);
}

bool report(const SampleLaunch& sample, Faults& faults, const MaskFault& fault) {
  Inquiry& context = sample.view.context;
  const SyncPoint& sync = *fault.sync;
  const std::optional<Assignment> values = sample.confirm(fault.caller, sync);
  if (!values || faults.excuse(Rule::WholeBlocksOfWork, !expectsSpareThreads(sample, sync)) ||
      faults.excuse(Rule::WholeTiles, fault.kind == MaskFault::PartOfWarp &&
                                          !sizesIn(conditionsOf(sync.path), FromCaller).empty() &&
                                          !guardsAStore(sample.view.run)))
    return false;
  Moment absent = fault.caller;
  absent.thread = fault.absentThread;
  const std::string caller = threadText(sample, fault.caller);
  const std::string group =
      sync.mask != nullptr ? llvm::formatv("the mask {0:x8}", fault.mask).str() : "the tile";
  const unsigned lane = absent.thread % kWarpSize;
  Finding finding{.claim = claimOf(context.program, kClaims[fault.kind], sync)};
  if (fault.kind == MaskFault::OmittedLane) {
    finding.message = llvm::formatv("{0} calls {1} as lane {2}, which {3} leaves out", caller,
                                    sync.name, fault.caller.thread % kWarpSize, group);
  } else if (fault.kind == MaskFault::PartOfWarp) {
    finding.message =
        llvm::formatv("{0} gets to {1}, which needs the whole warp, but lane {2} does not", caller,
                      sync.name, lane);
    addPartingNote(sample, sync, absent, finding.notes);
  } else if (fault.kind == MaskFault::OtherMask) {
    finding.message =
        llvm::formatv("{0} calls {1} with {2}, but lane {3}, which that names, gives another mask",
                      caller, sync.name, group, lane);
  } else if (fault.kind == MaskFault::AbsentLane) {
    finding.message = llvm::formatv(
        "{0} calls {1}, and {2} names lane {3}, which does not: the warp {4}", caller, sync.name,
        group, lane, fault.waitsThere ? "can hang" : "has no defined result");
    addPartingNote(sample, sync, absent, finding.notes);
    finding.notes.push_back({context.source.locate(fault.elsewhere->site),
                             threadText(sample, absent) + " is still running, and gets here"});
  } else {
    finding.message = llvm::formatv(
        "{0} shuffles a value from lane {1}, which takes no part, and so gets garbage", caller,
        lane);
    if (absent.thread < sample.block[0] * sample.block[1] * sample.block[2])
      addPartingNote(sample, sync, absent, finding.notes);
    finding.notes.push_back(
        {context.source.locate(fault.elsewhere->site), "a result of it is stored here"});
  }
  addThreadStory(sample, sync, *values,
                 fault.kind == MaskFault::AbsentLane ? std::vector{fault.caller, absent}
                                                     : std::vector{fault.caller},
                 finding);
  Fault& added = faults.add(sync.site, std::move(finding), sample.classAt({&sync}));
  // One test keeps a lane from all the steps of a matrix product.
  if (fault.kind == MaskFault::PartOfWarp) added.causes = {{sample.view.run.kernel}};
  added.repair = {.run = &sample.view.run, .syncPoint = sync.site};
  added.restsOn = {{Symptom::WrongShape, &sample.view.run}};
  return true;
}

bool checkWidths(const SampleLaunch& sample, Faults& faults) {
  Inquiry& context = sample.view.context;
  for (const SyncPoint& sync : sample.view.run.syncPoints) {
    Term width = sync.shuffle.width;
    const std::optional<Wide> value = width == nullptr ? std::nullopt
                                      : sample.isOwn   ? sample.inputs.evaluate(width)
                                                       : constantOf(width);
    if (!value || (Range{1, kWarpSize}.contains(*value) && llvm::isPowerOf2_64(uint64_t(*value))))
      continue;
    Finding finding{
        .severity = Severity::Error,
        .message = llvm::formatv("the width of this {0} is {1}, but must be 1, 2, 4, 8, 16 or 32",
                                 sync.name, toString(*value)),
        .claim = claimAbout(context.program, Claim::BadWidth, SourceMap::operand(sync.site, 3))};
    addThreadStory(sample, sync, sample.inputs, {}, finding);
    faults.add(sync.site, std::move(finding));
    return true;
  }
  return false;
}

/// Lanes have to agree on a mask, and they shuffle a value because they differ in it. Only a
/// broadcast may be of a mask.
void checkValuesAsMasks(const LaunchView& view, Faults& faults) {
  for (const SyncPoint& sync : view.run.syncPoints) {
    if (sync.mask == nullptr || sync.shuffle.given == nullptr ||
        sync.shuffle.kind == SyncPoint::Shuffle::Index || !dependsOn(sync.mask, Data | Unknown) ||
        withoutCasts(sync.mask->plain) != withoutCasts(sync.shuffle.given->plain))
      continue;
    Finding finding{.message = "the mask of this shuffle is the value that it shuffles, and not "
                               "the lanes that take part"};
    addCallNotes(view.context.program, sync.stack, finding.notes);
    faults.add(sync.site, std::move(finding));
    return;
  }
}

void detect(const LaunchView& view, Faults& faults) {
  checkValuesAsMasks(view, faults);
  if (view.run.isComplete && llvm::any_of(view.run.syncPoints, [](const SyncPoint& sync) {
        return sync.scope == SyncPoint::Warp && sync.isExact;
      }))
    forEachSample(view, true, [&](const SampleLaunch& sample) {
      if (checkWidths(sample, faults)) return true;
      const std::optional<MaskFault> fault = findMaskFault(sample);
      return fault && report(sample, faults, *fault);
    });
}

} // namespace

const Detectors kWarpMask{.inLaunch = detect, .stopsAtFirst = true};

} // namespace cudalint
