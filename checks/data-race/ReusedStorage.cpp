#include "checks/data-race/ReusedStorage.h"

#include "analysis/queries/Timeline.h"

namespace cudalint {
namespace {

bool isWithin(const Occurrence& place, const Repetition* loop) {
  const Repetition* around = place.loop;
  while (around != nullptr && around != loop) around = around->outer;
  return around != nullptr;
}

/// The last of its loop, if a collective is the first there and the loop may have a second round.
const SyncPoint* inRoundBefore(const LaunchView& view, llvm::ArrayRef<const SyncPoint*> all,
                               const SyncPoint& sync) {
  auto inLoop = llvm::make_filter_range(
      all, [&](const SyncPoint* other) { return isWithin(*other, sync.loop); });
  if (sync.loop == nullptr || *inLoop.begin() != &sync ||
      mentions(sync.storage, sync.loop->counter))
    return nullptr;
  std::vector<Term> claims = view.reaches(sync);
  claims.push_back(view.terms.equal(view.terms.variable(sync.loop->counter), Wide(1)));
  if (llvm::none_of(view.scenarios(), [&](const Scenario& scenario) {
        return view.findWitness(claims, scenario).has_value();
      }))
    return nullptr;
  const SyncPoint* last = *llvm::reverse(inLoop).begin();
  return last->path == sync.path ? last : nullptr;
}

} // namespace

void checkReusedStorage(const LaunchView& view, Faults& faults) {
  Wide threads = 1;
  for (Term extent : view.block()) threads *= constantOf(extent).value_or(1);
  std::vector<const SyncPoint*> all;
  for (const SyncPoint& sync : view.run.syncPoints)
    if (sync.scope != SyncPoint::Warp && threads > kWarpSize) all.push_back(&sync);
  for (const auto [index, sync] : llvm::enumerate(all)) {
    if (sync->storage == nullptr) continue;
    const bool follows = index > 0 && all[index - 1]->storage == sync->storage &&
                         alwaysFollows(*all[index - 1], *sync);
    const SyncPoint* earlier = follows ? all[index - 1] : inRoundBefore(view, all, *sync);
    if (earlier == nullptr || earlier->storage != sync->storage) continue;
    Finding finding{
        .message = "this " + quoted(sync->name) +
                   " writes its temporary storage while other warps may still read it: "
                   "CUB needs a barrier between two uses",
        .notes = {{view.context.source.locate(earlier->site),
                   follows ? "it was last used here" : "the loop's last round used it here"}}};
    addCallNotes(view.context.program, sync->stack, finding.notes);
    faults.add(sync->site, std::move(finding));
    return;
  }
}

} // namespace cudalint
