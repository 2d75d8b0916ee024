#include "analysis/queries/LaunchView.h"

namespace cudalint {

Triple evaluateTriple(llvm::ArrayRef<Term> terms, const Assignment& values, uint32_t fallback) {
  Triple result;
  for (size_t axis = 0; axis < 3; ++axis)
    result[axis] = uint32_t(values.evaluate(terms[axis]).value_or(fallback));
  return result;
}

/// A caller who gives a whole `dim3` leaves at 1 the axes that the kernel has no use for.
static bool isIdleAxis(const KernelRun& run, unsigned index) {
  auto givenAt = [&](unsigned i) {
    Term extent = withoutCasts(extentOf(run, i)->plain);
    return extent->op == Op::Symbol && !sizesIn(extent, FromCaller).empty() ? extent->symbol
                                                                            : nullptr;
  };
  const Symbol* given = givenAt(index);
  return !run.reads[index] && given != nullptr &&
         (index % 3 != 0 || givenAt(index + 2) != nullptr) && !isArgument(run, given);
}

LaunchView::LaunchView(Inquiry& inquiry, const HostRun& hostRun, const Launch& viewed)
    : context(inquiry), terms(context.terms), host(hostRun), launch(viewed), run(*viewed.run),
      hostPath_(conditionsOf(viewed.path)) {
  for (unsigned i = 0; i < 6; ++i) extents_[i] = extentOf(run, i);
  if (const auto known = context.scenarios.find(&launch); known != context.scenarios.end()) {
    scenarios_ = known->second;
    return;
  }
  llvm::SetVector<Term> subject;
  for (const KernelArgument& argument : run.arguments)
    subject.insert(argument.value.kind == Value::Pointer ? argument.value.second
                                                         : argument.value.term);
  subject.insert_range(extents_);
  for (const Access& access : run.accesses) {
    subject.insert(access.buffer->size);
    subject.insert(access.offset);
    subject.insert_range(conditionsOf(access.path));
  }
  for (const SyncPoint& sync : run.syncPoints) subject.insert_range(conditionsOf(sync.path));
  std::vector<Term> given = hostPath_;
  for (unsigned i = 0; i < 6; ++i)
    if (isIdleAxis(run, i)) given.push_back(terms.equal(withoutCasts(extents_[i]->plain), Wide(1)));
  std::vector<Scenario>& chosen = context.scenarios[&launch] =
      scenariosFor(terms, context.solver, subject.getArrayRef(), given, extents_);
  for (Scenario& scenario : chosen)
    scenario.mayBeRejected |= host.hasUnknownCallers && scenario.kind != Scenario::Own;
  scenarios_ = chosen;
  if (scenarios_.empty())
    context.program.giveUps.insert({launch.site, "a launch with no example sizes that fit"});
}

LaunchView LaunchView::withExtent(unsigned coordinate, Term extent) const {
  LaunchView other = *this;
  other.extents_[coordinate] = terms.alias(extentOf(run, coordinate)->symbol, extent);
  other.changed_.push_back(coordinate);
  other.threadExists_.clear();
  return other;
}

LaunchView LaunchView::withGridFor(Term count) const {
  if (!dependsOn(extent(3), kUnprovable) || dependsOn(extent(0), kUnprovable)) return *this;
  return withExtent(3, terms.add(terms.div(count->plain, extent(0)->plain), 1))
      .withExtent(4, terms.constant(1))
      .withExtent(5, terms.constant(1));
}

std::optional<Wide> LaunchView::extentIn(unsigned coordinate, const Scenario& scenario) const {
  return constantOf(context.solver.substitute(extents_[coordinate], scenario.inputs));
}

std::vector<Term> LaunchView::adapt(std::vector<Term> list) const {
  for (const unsigned coordinate : changed_)
    list = Rewriter(terms, extentOf(run, coordinate)->symbol, extents_[coordinate])(list);
  return list;
}

std::vector<Term> LaunchView::threadExists(std::optional<unsigned> unbounded) const {
  std::vector<Term>& claims = threadExists_[unbounded];
  if (!claims.empty()) return claims;
  Term threads = terms.constant(1);
  for (unsigned i = 0; i < 6; ++i) {
    Term coordinate = context.program.coordinate(i);
    Term inside = terms.less(coordinate, extents_[i]);
    // Whatever an unknown extent is, it has a first thread.
    if (dependsOn(extents_[i], kUnprovable)) {
      inside = terms.either(terms.equal(coordinate, Wide(0)), inside);
    } else {
      claims.push_back(
          terms.lessEqual(extents_[i], terms.constant(i < 3 ? kMaxBlock[i] : kMaxGrid[i - 3])));
      claims.push_back(terms.less(terms.constant(0), extents_[i]));
      if (i < 3) threads = terms.mul(threads, extents_[i]);
    }
    if (i != unbounded) claims.push_back(inside);
  }
  claims.push_back(terms.lessEqual(threads, terms.constant(kMaxThreadsPerBlock)));
  // A launch that is rejected today hides nothing.
  for (const unsigned coordinate : changed_)
    if (!dependsOn(extentOf(run, coordinate), kUnprovable))
      claims.push_back(terms.less(terms.constant(0), extentOf(run, coordinate)));
  return claims;
}

std::vector<Term> LaunchView::reaches(const Occurrence& place) const {
  std::vector<Term> claims = threadExists();
  llvm::append_range(claims, adapt(conditionsOf(place.path)));
  return claims;
}

std::optional<Assignment> LaunchView::findWitness(std::vector<Term> claims,
                                                  const Scenario& scenario,
                                                  std::vector<Term> goals) const {
  return context.solver.findWitness(
      {std::move(claims), hostPath_, std::move(goals), &scenario.inputs});
}

std::optional<Assignment> LaunchView::findWitnessWithData(std::vector<Term> claims,
                                                          const Scenario& scenario,
                                                          Term goal) const {
  return context.solver.findWitness(
      {std::move(claims), hostPath_, {goal}, &scenario.inputs, Unknown | Unset});
}

bool LaunchView::isImpossible(std::vector<Term> claims, const Scenario& scenario) const {
  return context.solver.isImpossible({std::move(claims), hostPath_, {}, &scenario.inputs});
}

Thread LaunchView::threadOf(const Assignment& values, llvm::ArrayRef<Term> coordinates) const {
  if (coordinates.empty())
    return {evaluateTriple(context.program.threadIdx, values, 0),
            evaluateTriple(context.program.blockIdx, values, 0)};
  return {evaluateTriple(coordinates, values, 0),
          evaluateTriple(coordinates.drop_front(3), values, 0)};
}

static bool hasFacts(const KernelRun& run) {
  return !run.accesses.empty() || !run.closedBranches.empty() || !run.syncPoints.empty() ||
         !run.pointerUses.empty() || !run.children.empty() || !run.barrierSteps.empty();
}

void forEachLaunch(Inquiry& context, llvm::function_ref<void(const LaunchView&)> visitor) {
  std::set<std::pair<const KernelRun*, Site>> seen;
  for (const HostRun& host : context.program.runs)
    for (const Launch& launch : host.launches)
      if (hasFacts(*launch.run) && seen.emplace(launch.run.get(), launch.site).second) {
        const Solver::Account account(context.solver, launch.run->kernel,
                                      SourceMap::patternOf(launch.run->kernel));
        visitor(LaunchView(context, host, launch));
      }
}

} // namespace cudalint
