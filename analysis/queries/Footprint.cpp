#include "analysis/queries/Footprint.h"

namespace cudalint {

bool doesTheSame(const Access& access, const Access& like) {
  return access.buffer == like.buffer && (like.kind == Access::Read || access.kind != Access::Read);
}

std::vector<const Access*> distinctAccesses(llvm::ArrayRef<Access> accesses) {
  std::vector<const Access*> distinct;
  std::map<AccessKey, size_t> places;
  for (const Access& access : accesses) {
    const auto [place, isNew] = places.try_emplace(keyOf(access), distinct.size());
    if (isNew)
      distinct.push_back(&access);
    else if (access.kind != Access::Read && distinct[place->second]->kind == Access::Read)
      distinct[place->second] = &access;
  }
  return distinct;
}

Term isPastEnd(Terms& terms, const Access& access, Term offset) {
  return terms.less(access.buffer->size, terms.add(offset, access.size));
}

Term isBeforeStart(Terms& terms, Term offset) { return terms.less(offset, terms.constant(0)); }

Term isInside(Terms& terms, const Access& access, Term offset) {
  Term fromStart = terms.negate(isBeforeStart(terms, offset));
  if (access.buffer->size == nullptr) return fromStart;
  return terms.both(fromStart, terms.negate(isPastEnd(terms, access, offset)));
}

const Access* otherBranchOf(const LaunchView& view, const Access& access, const Path* branch) {
  if (branch == nullptr || !dependsOn(branch->condition, Data)) return nullptr;
  const auto twin = llvm::find_if(view.run.accesses, [&](const Access& other) {
    return other.buffer == access.buffer && other.offset->plain == access.offset->plain &&
           other.kind == access.kind && other.path != nullptr &&
           other.path->outer == branch->outer &&
           other.path->condition->plain == view.terms.negate(branch->condition->plain);
  });
  return twin != view.run.accesses.end() ? &*twin : nullptr;
}

/// Data does not decide whether an access happens if both sides of its branch make it.
static Occurrence widestPlace(const LaunchView& view, const Access& access) {
  Occurrence place = access;
  while (otherBranchOf(view, access, place.path) != nullptr) place.path = place.path->outer;
  return place;
}

/// Leaves out the tests of data that have nothing to do with where an access goes. They only say
/// whether its code runs, and some data makes it run.
static std::vector<Term> withoutUnrelatedData(std::vector<Term> claims, const Access& access) {
  auto isOfData = [](Term claim) { return dependsOn(claim, Data); };
  if (isGlobal(*access.buffer) || llvm::none_of(claims, isOfData)) return claims;
  SymbolSet related = symbolsOf({access.offset, access.buffer->size});
  auto isRelated = [&](Term claim) {
    return llvm::any_of(symbolsOf(claim), [&](const Symbol* one) { return related.contains(one); });
  };
  for (size_t known = 0; std::exchange(known, related.size()) < related.size();)
    for (Term claim : claims)
      if (isRelated(claim)) related.insert_range(symbolsOf(claim));
  std::erase_if(claims, [&](Term claim) { return isOfData(claim) && !isRelated(claim); });
  return claims;
}

std::optional<Assignment> findOverrun(const LaunchView& view, const Access& access,
                                      const Scenario& scenario, Rewriter* change) {
  Terms& terms = view.terms;
  if (access.buffer->size == nullptr || dependsOn(access.offset, Data) ||
      view.context.solver.refuses())
    return std::nullopt;
  std::vector<Term> claims = withoutUnrelatedData(view.reaches(widestPlace(view, access)), access);
  Term offset = view.adapt(access.offset);
  if (change != nullptr) {
    claims = (*change)(claims);
    offset = (*change)(offset);
  }
  for (const Subscript* subscript = access.subscript; subscript && subscript->bound;
       subscript = subscript->outer) {
    Term index = view.adapt(subscript->index);
    if (change != nullptr) index = (*change)(index);
    claims.push_back(terms.lessEqual(subscript->bound, index));
    if (auto witness = view.findWitness(claims, scenario, {offset})) return witness;
    claims.pop_back();
  }
  claims.push_back(isPastEnd(terms, access, offset));
  if (auto witness = view.findWitness(claims, scenario, {offset})) return witness;
  claims.back() = isBeforeStart(terms, offset);
  return view.findWitness(claims, scenario, {terms.mul(offset, -1)});
}

bool staysInside(const LaunchView& view, const Access& access) {
  if (access.buffer->size == nullptr || view.context.solver.isSpent()) return false;
  std::vector<Term> claims = view.reaches(access);
  claims.push_back(view.terms.negate(isInside(view.terms, access, access.offset)));
  return llvm::all_of(view.scenarios(), [&](const Scenario& scenario) {
    return view.context.solver.isImpossibleByRanges(
        {claims, conditionsOf(view.launch.path), {}, &scenario.inputs});
  });
}

bool isUntouched(const LaunchView& view, const Access& like, Wide first, Wide last,
                 const Scenario& scenario) {
  Terms& terms = view.terms;
  if (!view.run.isComplete || view.run.handedOver.contains(like.buffer)) return false;
  return llvm::all_of(view.run.accesses, [&](const Access& access) {
    if (!doesTheSame(access, like)) return true;
    std::vector<Term> claims = view.reaches(access);
    Term offset = view.adapt(access.offset);
    claims.push_back(terms.lessEqual(offset, terms.constant(last)));
    claims.push_back(terms.less(terms.constant(first), terms.add(offset, access.size)));
    return view.isImpossible(std::move(claims), scenario);
  });
}

std::pair<Wide, Wide> untouchedAround(const LaunchView& view, const Access& like, Wide element,
                                      Wide limit, const Scenario& scenario) {
  const Wide size = like.buffer->elementSize;
  // The farthest of `count` neighbours on one side up to which all are untouched.
  auto reach = [&](Wide direction, Wide count) {
    Wide low = 0;
    for (Wide high = count; low < high;) {
      const Wide middle = (low + high + 1) / 2;
      const auto [first, last] = std::minmax({element + direction, element + (direction * middle)});
      if (isUntouched(view, like, first * size, ((last + 1) * size) - 1, scenario))
        low = middle;
      else
        high = middle - 1;
    }
    return element + (direction * low);
  };
  return {reach(-1, element), reach(1, limit - element)};
}

OtherThread::OtherThread(Program& program)
    : rename_(program.terms,
              [&terms = program.terms,
               twins = std::map<const Symbol*, Term>()](Term term) mutable -> Term {
                // The host's loop counters are in the arguments, and the same for both threads.
                if (term->op == Op::Alias) return term;
                if (term->op != Op::Symbol || (term->kinds & (Coordinate | Counter)) == 0 ||
                    term->symbol->meaning == Meaning::HostIteration)
                  return nullptr;
                Term& twin = twins[term->symbol];
                if (twin == nullptr) twin = terms.fresh(*term->symbol);
                return twin;
              }) {
  for (unsigned i = 0; i < 6; ++i) coordinates[i] = rename_(program.coordinate(i));
}

} // namespace cudalint
