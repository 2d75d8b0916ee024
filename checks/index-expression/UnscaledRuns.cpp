#include "checks/index-expression/UnscaledRuns.h"

#include "analysis/terms/Polynomial.h"
#include "checks/reporting/Overruns.h"

namespace cudalint {
namespace {

bool stepsByOne(const Access& access, const Symbol* symbol) {
  const std::optional<Polynomial> slope = Polynomial::of(access.offset).slopeIn(symbol);
  return slope && slope->asConstant() == access.size;
}

/// A launch's stores, grouped by all but the constant part of their offsets.
class Stores {
public:
  explicit Stores(const KernelRun& run) {
    for (const Access& access : run.accesses)
      if (access.kind == Access::Write) {
        const auto [group, constant] = split(access);
        constants_[group].insert(constant);
      }
  }

  /// How many elements a thread stores from this one on, by a loop or one after another.
  Wide runFrom(const Access& first) const {
    if (first.loop != nullptr && stepsByOne(first, first.loop->counter))
      return constantOf(first.loop->trips).value_or(1);
    const auto [group, start] = split(first);
    const std::set<Wide>& constants = constants_.at(group);
    Wide length = 1;
    while (constants.contains(start + (length * first.size))) ++length;
    return length;
  }

private:
  using Monomials = std::map<llvm::SmallVector<Term, 2>, Wide>;
  using Group = std::tuple<const Buffer*, const Path*, Monomials>;

  static std::pair<Group, Wide> split(const Access& store) {
    Monomials varying;
    Wide constant = 0;
    const Polynomial offset = Polynomial::of(store.offset);
    for (const auto& [factors, coefficient] : offset.monomials())
      (factors.empty() ? constant : varying[factors]) = coefficient;
    return {{store.buffer, store.path, std::move(varying)}, constant};
  }

  std::map<Group, std::set<Wide>> constants_;
};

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
  const Stores stores(view.run);
  for (const Access* store : distinctAccesses(view.run.accesses)) {
    if (store->kind != Access::Write || !isGlobal(*store->buffer) ||
        !stepsByOne(*store, thread->symbol))
      continue;
    const Wide length = stores.runFrom(*store);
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
