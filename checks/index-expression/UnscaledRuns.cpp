#include "checks/index-expression/UnscaledRuns.h"

#include "analysis/terms/Polynomial.h"
#include "checks/reporting/Overruns.h"

namespace cudalint {
namespace {

bool stepsByOne(const Access& access, const Symbol* symbol) {
  const std::optional<Polynomial> slope = Polynomial::of(access.offset).slopeIn(symbol);
  return slope && slope->asConstant() == access.size;
}

/// How many elements a thread stores from this one on, by a loop or one after another.
Wide runFrom(const KernelRun& run, const Access& first) {
  if (first.loop != nullptr && stepsByOne(first, first.loop->counter))
    return constantOf(first.loop->trips).value_or(1);
  std::set<Wide> distances;
  for (const Access& other : run.accesses)
    if (other.kind == Access::Write && other.buffer == first.buffer && other.path == first.path)
      distances.insert(
          (Polynomial::of(other.offset) - Polynomial::of(first.offset)).asConstant().value_or(0));
  Wide length = 1;
  while (distances.contains(length * first.size)) ++length;
  return length;
}

/// The division that gives the launch one thread for each `length` elements.
Term divisionBy(const LaunchView& view, Wide length) {
  const Wide threads = constantOf(view.extent(0)).value_or(1);
  Term found = nullptr;
  visit({view.extent(0), view.extent(3)}, [&](Term term) {
    const Wide divisor = isQuotient(term) ? constantOf(term->operands[1]).value_or(0) : 0;
    if (term->origin != nullptr && (divisor == length || divisor == length * threads)) found = term;
    return true;
  });
  return found;
}

} // namespace

void checkUnscaledRuns(const LaunchView& view, Faults& faults) {
  const Program& program = view.context.program;
  Term thread = program.threadIdx[0];
  for (const Access* store : distinctAccesses(view.run.accesses)) {
    if (store->kind != Access::Write || !isGlobal(*store->buffer) ||
        !stepsByOne(*store, thread->symbol))
      continue;
    const Wide length = runFrom(view.run, *store);
    Term division = length > 1 ? divisionBy(view, length) : nullptr;
    if (division == nullptr) continue;
    auto storeBy = [&](Wide index, const Scenario& scenario) {
      std::vector<Term> claims = view.reaches(*store);
      claims.push_back(view.terms.equal(thread, index));
      return view.findWitness(claims, scenario, {store->offset});
    };
    const Evidence evidence = gatherEvidence(view.scenarios(), [&](const Scenario& scenario) {
      return storeBy(0, scenario) ? storeBy(1, scenario) : std::nullopt;
    });
    if (!evidence) continue;
    Finding finding{
        .message =
            llvm::formatv("threads overlap: each stores {0} elements of {1}, but starts only "
                          "1 after the thread before it; multiply its index by {0}",
                          toString(length), quoted(nameOf(program, *store))),
        .notes = {{view.context.source.locate(division->origin),
                   "the launch has one thread for each " + toString(length) + " elements"}}};
    addOverrunStory(view, *store, evidence.values, finding);
    finding.claim = {};
    faults.add(store->site, std::move(finding), classify(evidence, {.expectsLarge = true})).ends = {
        {Symptom::Collision, &view.run, store->buffer}, {Symptom::Gap, &view.run}};
    return;
  }
}

} // namespace cudalint
