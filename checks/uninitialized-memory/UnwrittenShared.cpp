#include "checks/uninitialized-memory/UnwrittenShared.h"

#include "analysis/queries/Guards.h"
#include "analysis/queries/UndefinedValueFlow.h"
#include "checks/Faults.h"
#include "checks/reporting/Overruns.h"

namespace cudalint {
namespace {

bool isShared(const Access& access) { return access.buffer->space == Space::Shared; }

std::optional<UndefinedValueFlow> findFlow(const SampleLaunch& sample, const Triple& block) {
  return findUndefinedValueFlow(
      sample, block, [](const Step& step) { return std::holds_alternative<const Access*>(step); });
}

/// Whether an index puts threads into groups of a size that is not the hardware's, as in
/// `threadIdx.x / 5 * 5`. Their work then comes in whole groups.
bool formsOwnGroups(Term offset) {
  bool found = false;
  visit(offset, [&](Term term) {
    if (term->op == Op::Div && dependsOn(term, Coordinate))
      found |= !llvm::isPowerOf2_64(uint64_t(constantOf(term->operands[1]).value_or(1)));
    return !found;
  });
  return found;
}

/// As `+=` does.
bool updates(const KernelRun& run, const Access& write) {
  return &write != run.accesses.data() && (&write - 1)->site == write.site;
}

/// Where a caller chooses sizes, they may be such that the writes cover the reads. That does not
/// save a buffer that nothing sets, or a last block that fills less of it than the others.
bool holdsForCallers(const SampleLaunch& sample, const UndefinedValue& source) {
  std::vector<Term> involved{sample.view.extent(0), sample.view.extent(1), sample.view.extent(2)};
  // No size keeps the first thread from the first round, unless it leaves the kernel nothing to do.
  // Nor from a later round that no test compares with a size.
  auto isCertain = [&](const auto& round) {
    return round.second == 0 || !sample.restsOnCaller(loopTestsOf(
                                    *source.read, sample.view.terms.variable(round.first)));
  };
  const bool isFirst = source.moment.thread == 0 && source.moment.block == Triple{} &&
                       llvm::all_of(source.moment.iteration, isCertain);
  bool isSet = false;
  for (const Access& access : sample.view.run.accesses) {
    if (access.buffer != source.read->buffer) continue;
    const bool isEarlier = access.order < source.read->order;
    if (!isFirst || (isEarlier && access.writes() && !updates(sample.view.run, access)))
      llvm::append_range(involved, conditionsOf(access.path));
    if (!isFirst || isEarlier || &access == source.read) involved.push_back(access.offset);
    isSet |= access.kind == Access::Write && access.site != source.read->site;
  }
  if (!isSet || !sample.restsOnCaller(involved)) return true;
  const Triple middle{sample.grid[0] / 2, sample.grid[1] / 2, sample.grid[2] / 2};
  return source.moment.block != Triple{} && !formsOwnGroups(source.read->offset) &&
         (source.moment.block == middle || !findFlow(sample, middle));
}

/// A thread that has returned early has not written its part.
void addReturnNote(const SampleLaunch& sample, const UndefinedValue& source,
                   std::vector<Note>& notes) {
  const KernelRun& run = sample.view.run;
  const Access& first = *run.firstAccessTo(*source.read->buffer);
  ThreadValues values = sample.valuesIn(source.moment.block, ThreadValues::Loads::Undecided);
  for (const Exit& exit : run.exits)
    for (unsigned thread = 0;
         exit.endsThread && exit.order < first.order && thread < values.threads().size(); ++thread)
      if (values.reaches(exit.path).holds(thread))
        return notes.push_back({sample.view.context.source.locate(exit.site),
                                threadText(sample, {source.moment.block, thread}) +
                                    " returns here, before it writes anything there"});
}

bool report(const SampleLaunch& sample, Faults& faults, const UndefinedValueFlow& flow) {
  Inquiry& context = sample.view.context;
  const Access& read = *flow.source.read;
  const std::optional<Assignment> values = sample.confirm(flow.source.moment, {}, read.offset);
  if (!values || faults.excuse(Rule::CallersSizesCover, !holdsForCallers(sample, flow.source)))
    return false;
  Finding finding{
      .message = describeAccess(sample.view, read, *values) + ", which nothing has written",
      .notes = {{context.source.locate(flow.store->site),
                 threadText(sample, flow.storing) + " stores a result of it here"}},
      .witness = witnessOf(sample.view, read, values->evaluate(read.offset).value_or(0), *values),
  };
  if (const auto site = exactSiteOf(context.program, read))
    finding.claim = {
        .kind = Claim::Unwritten, .subject = *site, .elementSize = read.buffer->elementSize};
  for (const Access& write : sample.view.run.accesses) {
    if (write.buffer != read.buffer || write.kind != Access::Write || write.site == read.site)
      continue;
    const std::optional<Claim::Expression> site = exactSiteOf(context.program, write);
    if (!site || finding.claim.kind == Claim::None)
      finding.claim = {};
    else if (*site != finding.claim.subject && !llvm::is_contained(finding.claim.writes, *site))
      finding.claim.writes.push_back(*site);
  }
  addThreadStory(sample, read, *values, {flow.source.moment}, finding);
  finding.notes.push_back(
      {context.source.locate(read.buffer->origin.site),
       quoted(read.buffer->name) + " is declared here, and shared memory starts with garbage"});
  addReturnNote(sample, flow.source, finding.notes);
  const KernelRun* run = &sample.view.run;
  faults.add(read.site, std::move(finding), sample.classAt({})).restsOn = {
      {Symptom::Unwritten, read.buffer},
      {Symptom::Unwritten, read.buffer, run},
      {Symptom::Unwritten, run},
      {Symptom::Gap, run},
      {Symptom::Gap, run, read.buffer},
      {Symptom::WrongShape, run},
      Symptom::ofStray(*run, sample.threadOf(flow.storing))};
  return true;
}

bool checkSample(const SampleLaunch& sample, Faults& faults) {
  const std::vector<Step> writes = stepsOf(sample.view.run, [](const Step& step) {
    const auto* access = std::get_if<const Access*>(&step);
    return access != nullptr && isShared(**access) && (*access)->writes();
  });
  for (const Triple& block : sample.edgeBlocks(writes))
    if (const auto flow = findFlow(sample, block)) return report(sample, faults, *flow);
  return false;
}

} // namespace

void checkUnwrittenShared(const LaunchView& view, Faults& faults) {
  if (view.run.opaqueFrom == ~0U && view.run.barrierSteps.empty() && !view.run.usesUnknownPointer &&
      llvm::any_of(view.run.accesses, isShared))
    forEachSample(view, true,
                  [&](const SampleLaunch& sample) { return checkSample(sample, faults); });
}

} // namespace cudalint
