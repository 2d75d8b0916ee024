#include "analysis/inputs/Classes.h"

#include "analysis/inputs/Origins.h"

namespace cudalint {
namespace {

/// The sizes of some origins in `terms` that are no modes, and that none of the `others` has.
SymbolSet loneSizes(const Scenario& scenario, llvm::ArrayRef<Term> terms, unsigned origins,
                    std::initializer_list<llvm::ArrayRef<Term>> others = {}) {
  SymbolSet sizes = sizesIn(terms, origins);
  sizes.set_subtract(scenario.modes);
  for (const llvm::ArrayRef<Term> other : others)
    if (!sizes.empty()) sizes.set_subtract(sizesIn(other));
  return sizes;
}

} // namespace

Evidence gatherEvidence(llvm::ArrayRef<Scenario> scenarios,
                        llvm::function_ref<std::optional<Assignment>(const Scenario&)> search) {
  Evidence evidence;
  size_t shown = 0;
  for (const Scenario& candidate : scenarios) {
    if (candidate.kind == Scenario::Least && (!evidence || shown + 1 < scenarios.size())) break;
    std::optional<Assignment> found = search(candidate);
    if (!found || llvm::any_of(candidate.variants, [&](const Assignment& variant) {
          return !search({candidate.kind, variant});
        }))
      continue;
    ++shown;
    evidence.showsWhenRound |= candidate.kind == Scenario::Round;
    if (!evidence) {
      evidence.scenario = candidate;
      evidence.values = std::move(*found);
    }
    if (candidate.kind == Scenario::Own) break;
  }
  evidence.isCertain =
      evidence && (evidence.scenario->kind == Scenario::Own ||
                   (shown == scenarios.size() && scenarios.back().kind == Scenario::Least));
  return evidence && evidence.scenario->mayBeRejected && !evidence.isCertain ? Evidence()
                                                                             : evidence;
}

FaultClass classify(const Evidence& evidence, const Circumstances& circumstances) {
  const Circumstances& c = circumstances;
  const Scenario& scenario = *evidence.scenario;
  // A caller who sizes the room with a number of its own may well keep that large enough.
  if (!loneSizes(scenario, c.room, FromCaller, {c.need, c.conditions, c.work}).empty())
    return FaultClass::Limit;
  if (evidence.isCertain && loneSizes(scenario, c.need, FromCaller, {c.room, c.work}).empty())
    return c.needsData || c.needsOtherLaunch ? FaultClass::Expected : FaultClass::Manifest;
  if (scenario.kind == Scenario::Large && !c.expectsLarge) return FaultClass::Limit;

  const bool isRoomFixed = loneSizes(scenario, c.room, FromUser | FromCaller).empty();
  // Inputs that only open a branch cannot keep a fixed need within a fixed room.
  SymbolSet inputs = symbolsOf(c.need, Input);
  const bool isChosenByMode =
      inputs.remove_if([&](const Symbol* input) { return scenario.modes.contains(input); });
  const bool isNeedFixed = llvm::all_of(inputs, [](const Symbol* input) {
    return input->type == kBool || (!isSize(input) && originOf(input) != FromCaller);
  });
  if (isRoomFixed && isNeedFixed && (!c.isOpenEnded || isChosenByMode)) return FaultClass::Expected;
  std::vector<Term> deciding = c.need;
  llvm::append_range(deciding, c.conditions);
  SymbolSet unrelated = loneSizes(
      scenario, deciding, isRoomFixed && c.expectsAnyUserSize ? FromCaller : FromUser | FromCaller,
      {c.room, c.block});
  if (!unrelated.empty() || (isRoomFixed && !c.expectsAnyUserSize)) return FaultClass::Limit;
  return evidence.showsWhenRound || scenario.kind == Scenario::Large || c.expectsRagged
             ? FaultClass::Expected
             : FaultClass::Limit;
}

} // namespace cudalint
