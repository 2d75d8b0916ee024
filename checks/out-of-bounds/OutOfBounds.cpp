// A thread reads or writes outside the buffer that its launch gave it.
#include "analysis/inputs/Traits.h"
#include "analysis/queries/Guards.h"
#include "analysis/queries/LaunchShape.h"
#include "analysis/queries/SampleLaunch.h"
#include "analysis/queries/Timeline.h"
#include "analysis/terms/Polynomial.h"
#include "checks/Faults.h"
#include "checks/out-of-bounds/ImpliedBounds.h"
#include "checks/reporting/Overruns.h"

namespace cudalint {
namespace {

/// Whether an access is in a later round of an unrolled loop, to which only an input lets it come.
bool isInOpenRound(const LaunchView& view, const Access& access) {
  const Access& first = *std::ranges::find(view.run.accesses, access.site, &Access::site);
  const std::vector<Term> always = conditionsOf(first.path);
  return llvm::any_of(conditionsOf(access.path), [&](Term condition) {
    return condition->plain->kinds == Input && !llvm::is_contained(always, condition);
  });
}

/// Whether an input, or nothing at all, says how far the loops of an index go.
bool hasOpenLoop(const Access& access) {
  // In a triangle, an inner loop goes as far as the outer one.
  SymbolSet counters = symbolsOf(access.offset, Counter);
  for (Term condition : conditionsOf(access.path))
    if (llvm::any_of(counters, [&](const Symbol* counter) { return mentions(condition, counter); }))
      counters.insert_range(symbolsOf(condition, Counter));
  return llvm::any_of(counters, [&](const Symbol* counter) {
    return llvm::none_of(conditionsOf(access.path),
                         [&](Term condition) {
                           return mentions(condition, counter) &&
                                  condition->plain->kinds == Counter &&
                                  condition->origin != nullptr;
                         }) ||
           llvm::any_of(guardsOf(access), [&](const Guard& guard) {
             return mentions(guard.index, counter) && !dependsOn(guard.index, Coordinate) &&
                    dependsOn(guard.bound, Input);
           });
  });
}

FaultClass classOfOverrun(const LaunchView& view, const Access& access, const Evidence& evidence) {
  Circumstances circumstances{.need = {access.offset},
                              .room = {access.buffer->size},
                              .conditions = conditionsOf(access.path),
                              .work = view.extents(),
                              .block = view.block(),
                              .expectsRagged = false,
                              .isOpenEnded = hasOpenLoop(access) || isInOpenRound(view, access),
                              .needsData = otherBranchOf(view, access, access.path) == nullptr &&
                                           llvm::any_of(conditionsOf(access.path), [&](Term test) {
                                             return dependsOn(test, Data) &&
                                                    !evidence.values.evaluate(test);
                                           })};
  for (const Symbol* coordinate : symbolsOf(access.offset, Coordinate)) {
    const unsigned index = indexOf(coordinate);
    circumstances.need.push_back(view.extent(index));
    circumstances.expectsRagged |= index >= 3 && view.run.gridRules[index - 3].roundsUp;
  }
  // A grid that is rounded up says nothing of a caller's other sizes, which may have to be round.
  if (const Scenario* round = scenarioOf(view.scenarios(), Scenario::Round);
      round != nullptr && circumstances.expectsRagged && !evidence.isCertain &&
      !evidence.showsWhenRound)
    circumstances.expectsRagged =
        findOverrun(view, access,
                    {evidence.scenario->kind, withRoundSizes(evidence.scenario->inputs, *round,
                                                             symbolsOf(view.grid(), Input))})
            .has_value();
  return classify(evidence, circumstances);
}

/// Whether a kernel is one of a template's several instances, which may not all suit its arrays.
bool isOneInstanceOfSeveral(const LaunchView& view) {
  const Site pattern = SourceMap::patternOf(view.run.kernel);
  return pattern != view.run.kernel &&
         llvm::any_of(view.context.program.runs, [&](const HostRun& host) {
           return llvm::any_of(host.launches, [&](const Launch& other) {
             return other.run->kernel != view.run.kernel &&
                    SourceMap::patternOf(other.run->kernel) == pattern;
           });
         });
}

/// Whether a launch needs one particular input to pick its instance of a template.
bool isPickedByInput(const LaunchView& view) {
  return llvm::any_of(conditionsOf(view.launch.path),
                      [](Term condition) {
                        return llvm::any_of(conjunctsOf(condition->plain), [](Term part) {
                          return part->op == Op::Equal && dependsOn(part, Input | kUnprovable);
                        });
                      }) &&
         isOneInstanceOfSeveral(view);
}

Finding describeOverrun(const LaunchView& view, const Access& access, const Evidence& evidence) {
  const Program& program = view.context.program;
  const Assignment& values = evidence.values;
  const Buffer& buffer = *access.buffer;
  const std::string name = quoted(nameOf(program, access));
  const Wide bytes = values.evaluate(buffer.size).value_or(0);
  const Wide offset = values.evaluate(access.offset).value_or(0);
  const std::string element = elementText(program, access, values);
  const std::string within = toString(floorDivide(offset, buffer.elementSize));

  std::string message = describeAccess(view, access, values);
  const Subscript* past = access.subscript;
  while (past != nullptr && past->bound != nullptr &&
         values.evaluate(past->index) < values.evaluate(past->bound))
    past = past->outer;
  if (past != nullptr && past->bound != nullptr && access.subscript->outer != nullptr) {
    unsigned dimension = 0;
    for (const Subscript* outer = past->outer; outer != nullptr; outer = outer->outer) ++dimension;
    message += llvm::formatv(", but dimension {0} of {1} has {2}", dimension, name,
                             counted(values.evaluate(past->bound).value_or(0), "element"));
  } else if (offset < 0 || llvm::StringRef(element).contains("[-"))
    message += ", before the start of " + name;
  else if (llvm::StringRef(element).ends_with("[" + within + "]") &&
           !llvm::StringRef(element).contains("][") && access.size <= buffer.elementSize &&
           bytes % buffer.elementSize == 0)
    message += ", but " + name + " has " + counted(bytes / buffer.elementSize, "element");
  else
    message += (offset < bytes ? ", whose " + counted(access.size, "byte") + " reach" : ",") +
               " past the end of " +
               quoted(buffer.name.empty() ? nameOf(program, access) : buffer.name) +
               ", which has " + sizeText(program, buffer, bytes);
  Finding finding{.message = message};
  const Access* twin = otherBranchOf(view, access, access.path);
  if (twin != nullptr)
    finding.notes.push_back(
        {program.source.locate(twin->site), "or here, if it takes the other branch"});
  addOverrunStory(view, access, values, finding);
  if (const auto site = twin != nullptr ? probeSiteOf(program, *twin) : std::nullopt)
    finding.claim.accesses.push_back(*site);
  return finding;
}

/// The variable or expression that an access is indexed by, less a constant step to a neighbour.
Site indexSiteOf(const Access& access) {
  Term index = access.subscript != nullptr ? withoutCasts(access.subscript->index) : nullptr;
  while (index != nullptr && (index->op == Op::Add || index->op == Op::Sub) &&
         constantOf(index->operands[1]))
    index = withoutCasts(index->operands[0]);
  return index != nullptr ? Site(index->origin) : Site();
}

/// An index, a loop or an allocation can each make several accesses overrun.
std::vector<Cause> causesOf(const LaunchView& view, const Access& access,
                            const Assignment& values) {
  Terms& terms = view.terms;
  Term isPast = terms.constant(values.evaluate(access.offset) < 0 ? 0 : 1)->plain;
  std::vector<Cause> causes{
      {indexSiteOf(access), isPast},
      {indexSiteOf(access), nullptr, terms.constant(access.buffer->id)->plain}};
  for (const Symbol* counter : symbolsOf(access.offset, Counter))
    if (const Wide trip = values.lookup(terms.variable(counter)).value_or(0); trip > 0)
      causes.push_back({view.run.kernel, terms.variable(counter), terms.constant(trip)->plain});
  const Site allocation = access.buffer->origin.site;
  for (const Guard& guard : guardsOf(access))
    if (access.subscript != nullptr && guard.index->plain == access.subscript->index->plain)
      causes.push_back({allocation, guard.bound->plain, isPast});
  // Kernels that are told no count leave it to the grid.
  if (llvm::none_of(view.run.arguments, [](const KernelArgument& argument) {
        return argument.value.kind == Value::Integer;
      }))
    causes.push_back({allocation, access.offset->plain, view.extent(3)->plain});
  return causes;
}

/// Looks for an overrun, and notes whether the question was answered.
Evidence examineBounds(const LaunchView& view, const Access& access) {
  const Solver& solver = view.context.solver;
  const unsigned inconclusive = solver.counts().inconclusive;
  bool hasWitness = false;
  Evidence evidence = gatherEvidence(view.scenarios(), [&](const Scenario& scenario) {
    std::optional<Assignment> values = findOverrun(view, access, scenario);
    hasWitness |= values.has_value();
    return values;
  });
  const bool isAnswered = access.buffer->size != nullptr && !dependsOn(access.offset, Data) &&
                          solver.counts().inconclusive == inconclusive;
  view.context.examination.bounds[&access] =
      view.scenarios().empty() ? "a launch with no example sizes that fit"
      : !evidence && view.scenarios().back().mayBeRejected
          ? "sizes that pass a test which cannot be read"
      : hasWitness && !evidence ? "bounds that rest on what a caller passes"
      : evidence || isAnswered || staysInside(view, access) ? ""
      : solver.isSpent() ? "the solver's budget for the kernel is spent"
                         : "a question about bounds that got no answer";
  return evidence;
}

/// The buffer has to hold what a guard lets through, if the index is what that guards.
Limit limitOf(const LaunchView& view, const Access& access, const Evidence& evidence) {
  Terms& terms = view.terms;
  const unsigned unit = access.buffer->elementSize;
  for (const Guard& guard : guardsOf(access))
    if (access.size == unit && areEquivalent(access.offset, terms.mul(guard.index, unit)) &&
        evidence.values.evaluate(access.offset) >= 0)
      return atMost(terms, terms.add(guard.bound, guard.isInclusive ? 1 : 0),
                    elementsIn(terms, *access.buffer));
  for (const GridRule* rule : unguardedTiles(view))
    if (!evidence.showsWhenRound &&
        evidence.values.evaluate(rule->work).value_or(0) % rule->tile != 0)
      return {rule->work, Limit::MultipleOf, terms.constant(rule->tile)};
  return {.words = "the index into " + nameOf(*access.buffer) + " stays inside it"};
}

void report(const LaunchView& view, Faults& faults, const Access& access, const Evidence& evidence,
            FaultClass faultClass) {
  const bool mayNotRun = faultClass == FaultClass::Manifest && isPickedByInput(view) &&
                         (!isWholeProgram(view.host) || evidence.scenario->kind != Scenario::Own ||
                          isUnderUnknownTest(view.launch));
  Fault& fault = faults.add(access.subscript != nullptr ? access.subscript->site : access.site,
                            describeOverrun(view, access, evidence),
                            faults.excuse(Rule::PickedInstance, mayNotRun) ? FaultClass::Expected
                                                                           : faultClass);
  if (fault.isLimit) fault.limit = limitOf(view, access, evidence);
  fault.causes = causesOf(view, access, evidence.values);
  fault.restsOn = {{Symptom::WrongShape, &view.run}};
  // One guard or one size mends a kernel's overruns of a buffer at one end, and all that one thread
  // is the first to make.
  fault.standsFor(
      Symptom::ofOverrun(view.run, *access.buffer, evidence.values.evaluate(access.offset) < 0));
  fault.standsFor(Symptom::ofStray(view.run, view.threadOf(evidence.values)));
  fault.ends.push_back(Symptom::ofStray(view.run, view.threadOf(evidence.values),
                                        view.context.source.locate(access.site).line));
  fault.ends.insert(fault.ends.end(), {{Symptom::Collision, &view.run, access.buffer},
                                       {Symptom::Gap, &view.run, access.buffer}});
  // Blocks that are too large for their tile also run into each other.
  if (access.buffer->space == Space::Shared && access.writes() &&
      isWiderThanTile(view, evaluateTriple(view.block(), evidence.values, 1)))
    fault.ends.push_back({Symptom::WrongShape, &view.run, &view.launch});
}

void detect(const LaunchView& view, Faults& faults) {
  if (faults.excuse(Rule::SwitchedOffKernel, view.launch.isSwitchedOff)) return;
  checkImpliedBounds(view, faults);
  for (const Access* access : distinctAccesses(view.run.accesses)) {
    const Evidence evidence = examineBounds(view, *access);
    if (!evidence) continue;
    FaultClass faultClass = classOfOverrun(view, *access, evidence);
    if (faults.excuse(Rule::WholeTiles, faultClass == FaultClass::Expected &&
                                            evidence.scenario->kind == Scenario::Ragged &&
                                            !evidence.showsWhenRound &&
                                            !unguardedTiles(view).empty()))
      faultClass = FaultClass::Limit;
    if (faults.wants(faultClass))
      report(view, faults, *access, evidence, faultClass);
    else
      view.context.examination.bounds[access] = "bounds that rest on what a caller passes";
  }
}

} // namespace

const Detectors kOutOfBounds{.inLaunch = detect, .findsLimits = true};

} // namespace cudalint
