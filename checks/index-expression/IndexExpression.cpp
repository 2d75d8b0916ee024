// A thread index or a stride is not what its use needs. The proof is harm that the usual form
// would not do: threads that collide, elements that no thread reaches, or an overrun.
#include "analysis/queries/Guards.h"
#include "analysis/queries/IndexLeaves.h"
#include "analysis/queries/IndexTypos.h"
#include "analysis/terms/Polynomial.h"
#include "checks/Faults.h"
#include "checks/index-expression/Pitches.h"
#include "checks/index-expression/UnscaledRuns.h"
#include "checks/reporting/Overruns.h"

#include <llvm/Support/Regex.h>

namespace cudalint {
namespace {

std::string otherReadingOf(const Program& program, const Suspect& suspect) {
  if (suspect.otherReading == Suspect::SwappedLaunch)
    return "a block has one thread: if the kernel is meant for one block, the grid comes first in "
           "<<< >>>";
  if (suspect.otherReading == Suspect::OneBlock)
    return "it also indexes shared memory, so the kernel may be meant for one block";
  return llvm::formatv(suspect.otherReading == Suspect::SwappedIndices
                           ? "or else {0} and {1} have changed places, as {2} is the bound of {0}"
                           : "or else {0} and {1} have each other's bounds, as another index also "
                             "takes {2} for the bound of {1}",
                       quoted(suspect.name), quoted(nameOf(program, suspect.column)),
                       quoted(nameOf(program, suspect.stride)));
}

/// One suspect, in one access of one launch.
class Trial {
public:
  Trial(const LaunchView& view, Faults& faults, const Access& access, const Suspect& suspect)
      : view_(view), faults_(faults), program_(view.context.program), terms_(view.terms),
        access_(access), suspect_(suspect), other_(view.context.program),
        offset_(view.adapt(access.offset)),
        repair_(terms_, [&suspect, repaired = view.adapt(suspect.repaired)](Term term) {
          return term->origin == suspect.written->origin && term->op == suspect.written->op
                     ? repaired
                     : nullptr;
        }) {}

  /// Looks for harm, and remembers what it was.
  std::optional<Assignment> findHarm(const Scenario& scenario) {
    Harm harm{findCollision(scenario), std::nullopt, std::nullopt};
    // With no launch in sight, a gap or an overrun says nothing about the real one.
    if (!isGuessed(view_.launch) &&
        (harm.collision || !faults_.excuse(Rule::SettledElsewhere, isSettledElsewhere())))
      harm.gap = findGap(scenario);
    if (!isGuessed(view_.launch) && suspect_.isMalformed &&
        !findOverrun(view_, access_, scenario, &repair_))
      harm.overrun = findOverrun(view_, access_, scenario);
    if (harm.collision && !harm.gap &&
        faults_.excuse(Rule::HarmlessOverlap, !isHarmfulCollision(*harm.collision)))
      harm.collision.reset();
    const std::optional<Assignment> values = harm.collision ? harm.collision
                                             : harm.overrun ? harm.overrun
                                                            : harm.gap;
    if (values && !harm_) harm_ = std::move(harm);
    return values;
  }

  Finding describe(const Evidence& evidence) {
    const Assignment& values = evidence.values;
    Finding finding;
    const Wide offset =
        values.evaluate(harm_->collision || harm_->overrun ? offset_ : repair_(offset_))
            .value_or(0);
    finding.witness = witnessOf(view_, access_, offset, values);
    const std::string gap = harm_->gap ? describeGap(*evidence.scenario) : "";
    if (harm_->collision) {
      finding.message = describeCollision(values) + (gap.empty() ? "" : ", and " + gap);
      finding.witness->threads = {view_.threadOf(values),
                                  view_.threadOf(values, other_.coordinates)};
      finding.claim = isSameThread(values) || sharesByDesign(*evidence.scenario)
                          ? (harm_->gap ? gapClaim(view_, access_) : Claim{})
                          : claimAbout(program_, Claim::Overlap, access_);
    } else if (harm_->overrun) {
      finding.message =
          cause(values) + describeAccess(view_, access_, values) + ", outside the buffer";
      finding.witness->threads = {view_.threadOf(values)};
      finding.claim = claimAbout(program_, Claim::Overrun, access_);
    } else {
      finding.message = cause(values) + gap;
      finding.claim = gapClaim(view_, access_);
    }
    // A replay's buffers hold zeros.
    if (llvm::any_of(conditionsOf(access_.path),
                     [](Term condition) { return dependsOn(condition, Data); }))
      finding.witness->kernelAddress.clear();
    if (finding.claim.kind == Claim::Gap) {
      finding.witness->element =
          int64_t(harm_->gap->evaluate(repair_(offset_)).value_or(0) / access_.buffer->elementSize);
      finding.witness->threads.clear();
    }
    finding.notes.push_back({program_.source.locate(access_.site),
                             llvm::formatv("the kernel {0} {1} with it here", verbOf(access_),
                                           quoted(nameOf(program_, access_)))});
    if (suspect_.otherReading != Suspect::None)
      finding.notes.push_back(
          {program_.source.locate(suspect_.site), otherReadingOf(program_, suspect_)});
    addCallNotes(program_, access_.stack, finding.notes);
    std::vector<Term> involved = conditionsOf(access_.path);
    involved.push_back(access_.offset);
    addLaunchNotes(view_, involved, values, finding.notes);
    if (const auto extent = program_.source.extent(suspect_.site);
        extent && !suspect_.replacement.empty() && suspect_.otherReading == Suspect::None &&
        fitsInPlace() && isRepairCertain(*evidence.scenario))
      finding.fix = Fix{"write " + quoted(suspect_.replacement), {{*extent, suspect_.replacement}}};
    return finding;
  }

private:
  struct Harm {
    std::optional<Assignment> collision, gap, overrun;
  };

  /// Two threads or iterations on one element, which the repaired index keeps apart.
  std::optional<Assignment> findCollision(const Scenario& scenario) {
    std::vector<Term> claims = view_.reaches(access_);
    claims.push_back(isInside(terms_, access_, offset_));
    llvm::append_range(claims, other_(claims));
    claims.push_back(terms_.equal(offset_, other_(offset_)));
    Term repaired = repair_(offset_);
    // A step is wrong if it brings a thread to where another starts.
    Term first = suspect_.kind == Suspect::LoopStep ? rank() : repaired;
    claims.push_back(terms_.less(first, other_(first)));
    if (suspect_.kind == Suspect::LoopStep) {
      Term variable = view_.adapt(suspect_.variable);
      claims.push_back(terms_.less(view_.adapt(suspect_.written), view_.adapt(suspect_.repaired)));
      claims.push_back(terms_.equal(variable, other_(variable)));
    }
    for (unsigned i = 0; i < 6; ++i)
      if (!mentions(repaired, program_.coordinate(i)->symbol) ||
          (i >= 3 && !isGlobal(*access_.buffer)))
        claims.push_back(terms_.equal(program_.coordinate(i), other_.coordinates[i]));
    if (access_.buffer->space == Space::Local) return std::nullopt;
    return view_.findWitnessWithData(std::move(claims), scenario, offset_);
  }

  Term rank() const {
    Term sum = terms_.constant(0);
    for (unsigned i = 6; i-- > 0;)
      sum = terms_.add(terms_.mul(sum, view_.extent(i)), program_.coordinate(i));
    return sum;
  }

  /// Reads may overlap, as in a sliding window, and so may stores of one value, as in a halo.
  bool isHarmfulCollision(const Assignment& values) {
    if (suspect_.kind == Suspect::LoopStep) return isGlobal(*access_.buffer);
    if (access_.kind != Access::Write)
      return suspect_.kind == Suspect::RowStride ||
             (suspect_.isMalformed && isGlobal(*access_.buffer) && poolsAllResults());
    if (suspect_.isMalformed) return true;
    // Other stores collide harmfully if they update the element.
    return !isSameThread(values) && llvm::any_of(view_.run.accesses, [&](const Access& read) {
      return read.kind == Access::Read && read.buffer == access_.buffer &&
             read.offset->plain == access_.offset->plain && read.order < access_.order &&
             isGlobal(*read.buffer);
    });
  }

  /// A window that slides has a block for each place, and not for each share of the elements.
  bool sharesOutElements() const {
    return hasNode(view_.run.gridDim, isQuotient) ||
           llvm::any_of(view_.run.inductions, [&](const Induction& loop) {
             return mentions(offset_, loop.counter) &&
                    llvm::is_contained(Leaves(loop.step).extents, view_.extent(3)->symbol);
           });
  }

  /// Whether the kernel only adds to totals, so that an element read twice is counted twice.
  bool poolsAllResults() const {
    if (!sharesOutElements()) return false;
    bool pools = false;
    for (const Access& other : view_.run.accesses) {
      if (!other.writes() || !isGlobal(*other.buffer)) continue;
      bool hasOwnPlace = other.kind != Access::Atomic;
      visit(other.offset->plain, [&](Term term) {
        hasOwnPlace |= term->op == Op::Symbol && term->symbol->meaning == Meaning::BlockIdx;
        return term->op != Op::Apply;
      });
      if (hasOwnPlace) return false;
      pools = true;
    }
    return pools && view_.run.isComplete;
  }

  /// `blockIdx.x + threadIdx.x` slides a window along its input, unless the launch has a thread for
  /// each element.
  bool isWindow(const Scenario& scenario) const {
    Term sum = suspect_.written;
    if (access_.kind == Access::Write || sum->op != Op::Add || sharesOutElements() ||
        !llvm::all_of(sum->children(),
                      [](Term part) { return withoutCasts(part)->op == Op::Symbol; }))
      return false;
    const Wide window = view_.extentIn(0, scenario).value_or(1) * access_.size;
    const Wide all = window * view_.extentIn(3, scenario).value_or(1);
    const std::optional<Wide> bytes = access_.buffer->size != nullptr
                                          ? scenario.inputs.evaluate(access_.buffer->size)
                                          : std::nullopt;
    return !bytes || *bytes > all || *bytes + window <= all;
  }

  /// An element that the repaired index would reach, and nothing reaches now.
  std::optional<Assignment> findGap(const Scenario& scenario) {
    if (!isGlobal(*access_.buffer) ||
        faults_.excuse(Rule::OnlyLooks, !suspect_.isMalformed && onlyLooks(view_.run)))
      return std::nullopt;
    if (faults_.excuse(Rule::SlidingWindow, isWindow(scenario))) return std::nullopt;
    Term offset = repair_(offset_);
    std::vector<Term> claims = repair_(view_.reaches(access_));
    claims.push_back(isInside(terms_, access_, offset));
    // Try the last element, then the first that each coordinate or loop moves to. With another
    // step, a loop may end elsewhere, and only a known buffer has a last element.
    std::vector<std::pair<Term, Term>> probes;
    if (suspect_.kind != Suspect::LoopStep || access_.buffer->size != nullptr)
      probes.emplace_back(terms_.constant(1), terms_.mul(offset, -1));
    for (const Symbol* symbol : symbolsOf(offset, Coordinate | Counter))
      probes.emplace_back(terms_.less(terms_.constant(0), terms_.variable(symbol)), offset);
    for (const auto& [condition, goal] : probes) {
      claims.push_back(condition);
      std::optional<Assignment> values = view_.findWitness(claims, scenario, {goal});
      claims.pop_back();
      const std::optional<Wide> at = values ? values->evaluate(offset) : std::nullopt;
      if (at && !faults_.excuse(Rule::SlidingWindow, isInSlack(*at, *values, scenario)) &&
          isUntouched(view_, access_, *at, *at + access_.size - 1, scenario))
        return values;
    }
    return std::nullopt;
  }

  /// Windows that slide over a buffer may leave less than one window at its end.
  bool isInSlack(Wide offset, const Assignment& values, const Scenario& scenario) const {
    const std::optional<Wide> bytes =
        access_.buffer->size != nullptr ? values.evaluate(access_.buffer->size) : std::nullopt;
    const Wide window = values.evaluate(view_.extent(0)).value_or(1) * access_.size;
    return access_.kind != Access::Write && suspect_.kind != Suspect::LoopStep && bytes &&
           offset + window > *bytes && offset >= window &&
           !isUntouched(view_, access_, *bytes - window, *bytes - window, scenario);
  }

  /// Whether the rest of the index tells apart the blocks that the suspect would confuse, as in a
  /// band whose row is the block.
  bool isSettledElsewhere() const {
    if (suspect_.kind != Suspect::ThreadIndex || !suspect_.isMalformed) return false;
    Rewriter without(
        terms_, [&](Term term) { return term == suspect_.written ? terms_.constant(0) : nullptr; });
    const SymbolSet rest = symbolsOf(without(access_.offset), Coordinate);
    return llvm::any_of(symbolsOf(suspect_.written, Coordinate), [&](const Symbol* used) {
      return used->meaning == Meaning::BlockIdx && rest.contains(used) &&
             !rest.contains(program_.threadIdx[used->axis]->symbol);
    });
  }

  /// Whether threads would meet here even with the repair, so that seeing them meet proves nothing.
  bool sharesByDesign(const Scenario& scenario) {
    for (unsigned i = 0; i < (isGlobal(*access_.buffer) ? 6 : 3); ++i)
      if (view_.extentIn(i, scenario) != 1 &&
          !mentions(repair_(offset_), program_.coordinate(i)->symbol))
        return true;
    return false;
  }

  /// Whether the replacement means the same wherever the text that it replaces is used.
  bool fitsInPlace() const {
    // A macro's other uses may give its parameters other meanings.
    if (program_.source.macroUse(suspect_.site) &&
        !llvm::Regex("^([ ()*+]|(threadIdx|blockIdx|blockDim|gridDim)\\.[xyz])*$")
             .match(program_.source.text(suspect_.site)))
      return false;
    // A sum needs no parentheses where a sum stood, or as a variable's whole value.
    return suspect_.kind != Suspect::ThreadIndex || suspect_.written->op == Op::Add ||
           program_.variableNames.contains(suspect_.site.stmt);
  }

  bool isRepairCertain(const Scenario& scenario) {
    return !findOverrun(view_, access_, scenario, &repair_) || suspect_.isMalformed;
  }

  bool isSameThread(const Assignment& values) const {
    return threadText(view_, values) == threadText(view_, values, other_.coordinates);
  }

  std::string cause(const Assignment& values) const {
    const std::string written = quoted(program_.source.text(suspect_.site));
    auto valueOf = [&](Term term) {
      return toString(values.evaluate(view_.adapt(term)).value_or(0));
    };
    if (suspect_.kind == Suspect::RowStride && suspect_.otherReading != Suspect::None)
      return llvm::formatv(
          "{0} is multiplied by {1}, which is {2}, but what is added to it takes {3} values: ",
          quoted(suspect_.name), written, valueOf(suspect_.stride), valueOf(suspect_.length));
    if (suspect_.kind == Suspect::RowStride)
      return llvm::formatv(
          "the row stride {0} is {1}, but a row of {2} has {3} elements: ", written,
          valueOf(suspect_.stride), quoted(nameOf(program_, access_)), valueOf(suspect_.length));
    if (suspect_.kind == Suspect::LoopStep)
      return llvm::formatv(
          "{0} steps by {1}, but {2} threads share the loop: ", quoted(suspect_.name),
          valueOf(suspect_.written), valueOf(suspect_.repaired));
    if (suspect_.kind == Suspect::GridWidth)
      return llvm::formatv("{0} is {1}, but the grid is {2} threads wide: ", written,
                           valueOf(suspect_.written), valueOf(suspect_.repaired));
    if (suspect_.kind == Suspect::BlockStart)
      return written + " steps by the number of blocks, not by a block's threads: ";
    return written + " does not number the threads one by one: ";
  }

  std::string describeCollision(const Assignment& values) {
    const Thread first = view_.threadOf(values);
    const Thread second = view_.threadOf(values, other_.coordinates);
    const std::string threads =
        threadText(view_, values) + " and " + threadText(view_, values, other_.coordinates);
    // Different indices also meet where one runs past its row.
    if (Term index = view_.adapt(suspect_.written);
        suspect_.kind == Suspect::ThreadIndex &&
        values.evaluate(index) == values.evaluate(other_(index)))
      return llvm::formatv("{0} overlap: {1} both get {2} = {3}",
                           first.blockIdx != second.blockIdx ? "blocks" : "threads", threads,
                           quoted(suspect_.name),
                           toString(values.evaluate(view_.adapt(suspect_.written)).value_or(0)));
    const std::string element = elementText(program_, access_, values);
    return cause(values) + (isSameThread(values) ? "two rows share " + element
                                                 : threads + " both reach " + element);
  }

  std::string describeGap(const Scenario& scenario) {
    const Buffer& buffer = *access_.buffer;
    const Assignment& values = *harm_->gap;
    const Wide element = values.evaluate(repair_(offset_)).value_or(0) / buffer.elementSize;
    const Wide bytes = buffer.size != nullptr ? values.evaluate(buffer.size).value_or(0) : 0;
    const auto [first, last] = untouchedAround(
        view_, access_, element, std::max(element, (bytes / buffer.elementSize) - 1), scenario);
    return "no thread gets " + elementSpan(first, last);
  }

  const LaunchView& view_;
  Faults& faults_;
  const Program& program_;
  Terms& terms_;
  const Access& access_;
  const Suspect& suspect_;
  OtherThread other_;
  Term offset_;
  Rewriter repair_;
  std::optional<Harm> harm_;
};

bool reportHarm(const LaunchView& view, Faults& faults, const Access& access,
                const Suspect& suspect) {
  Trial trial(view, faults, access, suspect);
  const Evidence evidence = gatherEvidence(
      view.scenarios(), [&](const Scenario& scenario) { return trial.findHarm(scenario); });
  // A form that correct programs also use needs harm with the program's own values.
  if (!evidence || !(suspect.isMalformed || evidence.isCertain || evidence.showsWhenRound))
    return false;
  Fault& fault = faults.add(
      suspect.site, trial.describe(evidence),
      classify(evidence, {.expectsLarge = true,
                          .needsOtherLaunch = view.isChanged() || isGuessed(view.launch)}));
  fault.restsOn = {{Symptom::WrongShape, &view.run}};
  // The launch may be what is wrong, and the right one would fill the kernel's tiles.
  if (suspect.kind == Suspect::ThreadIndex && suspect.otherReading != Suspect::None)
    fault.ends = {{Symptom::Unwritten, &view.run}};
  // One wrong argument is the stride of every array that it is used for.
  if (suspect.kind == Suspect::RowStride)
    fault.causes = {{view.run.kernel, suspect.stride->plain, suspect.length->plain}};
  if (!view.isChanged())
    fault.repair = {.run = &view.run, .replacements = {{suspect.written, suspect.repaired}}};
  return true;
}

/// The launches nearest to today's in which a suspect and its repair part ways.
std::vector<LaunchView> nearbyLaunches(const LaunchView& view, Faults& faults,
                                       const Suspect& suspect) {
  std::vector<LaunchView> nearby;
  if (!suspect.isMalformed || suspect.kind == Suspect::RowStride) return nearby;
  const bool usesShared = llvm::any_of(view.run.accesses, [](const Access& access) {
    return access.buffer->space == Space::Shared;
  });
  // Threads that pool their results in shared memory may need one block to see all the elements.
  if (faults.excuse(Rule::TiledKernel, suspect.kind == Suspect::LoopStep && usesShared))
    return nearby;
  // Kernels with tiles count on square blocks, and so may callers out of sight.
  const bool maySquare = isGuessed(view.launch) || faults.excuse(Rule::TiledKernel, usesShared);
  for (unsigned i = 6; i-- > 0;) {
    bool isUsed = false;
    visit({suspect.written, suspect.repaired}, [&](Term term) {
      isUsed |= term->symbol == extentOf(view.run, i)->symbol ||
                term->symbol == view.context.program.coordinate(i)->symbol;
      return term->op != Op::Alias;
    });
    const bool isOnlyBlock = i >= 3 && constantOf(view.extent(i)) == 1;
    const bool hidesBySquare = i < 3 && !maySquare &&
                               areEquivalent(suspect.written, suspect.repaired) &&
                               constantOf(view.extent(i)) > 1;
    if (isUsed && (isOnlyBlock || hidesBySquare))
      nearby.push_back(view.withExtent(i, view.terms.add(view.extent(i)->plain, 1)));
  }
  return nearby;
}

/// Reports a mistyped index that is so large that its guard lets no thread through.
bool checkClosedGuards(const LaunchView& view, Faults& faults) {
  Inquiry& context = view.context;
  for (const Occurrence& place : view.run.closedBranches)
    for (const Guard& guard : guardsOf(place)) {
      const std::optional<Suspect> typo = typoAt(view, withoutCasts(guard.index));
      const std::optional<Wide> bound = constantOf(guard.bound);
      const Wide least = guard.index->plain->range.low;
      if (!typo || !bound || *bound <= 0 || least < *bound) continue;
      Finding finding{
          .severity = Severity::Error,
          .message = llvm::formatv("{0} does not number the threads one by one: it starts at {1}, "
                                   "and no thread gets an element",
                                   quoted(context.source.text(typo->site)), toString(least)),
          .notes = {{context.source.locate(guard.site()),
                     "this test admits only values below " +
                         toString(*bound + (guard.isInclusive ? 1 : 0))}}};
      addLaunchNotes(view, guard.bound, {}, finding.notes);
      if (const std::optional<Location> extent = context.source.extent(typo->site);
          extent && !context.source.macroUse(typo->site))
        finding.fix = Fix{"write " + quoted(typo->replacement), {{*extent, typo->replacement}}};
      faults.add(typo->site, std::move(finding)).ends = {{Symptom::WrongShape, &view.run}};
      return true;
    }
  return false;
}

/// A loop that is unrolled by hand steps over several rounds of threads, and its body takes each.
bool fillsItsStep(const LaunchView& view, const Access& access, const Suspect& suspect) {
  if (suspect.kind != Suspect::LoopStep || areEquivalent(suspect.written, suspect.repaired))
    return false;
  const Polynomial round = Polynomial::of(view.terms.mul(suspect.repaired, access.size));
  return llvm::any_of(view.run.accesses, [&](const Access& other) {
    if (other.buffer != access.buffer || other.loop != access.loop) return false;
    const Polynomial distance = Polynomial::of(other.offset) - Polynomial::of(access.offset);
    return distance == round || Polynomial() - distance == round;
  });
}

void detect(const LaunchView& view, Faults& faults) {
  if (checkClosedGuards(view, faults)) return;
  checkPitches(view, faults);
  checkUnscaledRuns(view, faults);
  std::vector<std::pair<const Access*, Suspect>> suspects;
  for (const bool wantsReads : {false, true})
    for (const Access* access : distinctAccesses(view.run.accesses))
      if ((access->kind == Access::Read) == wantsReads && !dependsOn(access->offset, kUnprovable))
        for (Suspect& suspect : suspectsIn(view, *access))
          if (!fillsItsStep(view, *access, suspect))
            suspects.emplace_back(access, std::move(suspect));

  std::set<Site> done;
  // A wrong row stride also makes the sum around it suspect.
  auto isDone = [&](const Suspect& suspect) {
    return done.contains(suspect.site) ||
           (suspect.kind == Suspect::ThreadIndex &&
            llvm::any_of(suspect.written->children(),
                         [&](Term part) { return done.contains(withoutCasts(part)->origin); }));
  };
  for (const auto& [access, suspect] : suspects)
    if (!isDone(suspect) && reportHarm(view, faults, *access, suspect)) {
      done.insert(suspect.site);
      if (suspect.kind == Suspect::RowStride) done.insert(suspect.written->origin);
    }
  for (const auto& [access, suspect] : suspects)
    for (const LaunchView& nearby :
         isDone(suspect) ? std::vector<LaunchView>() : nearbyLaunches(view, faults, suspect))
      if (!done.contains(suspect.site) && reportHarm(nearby, faults, *access, suspect))
        done.insert(suspect.site);
}

} // namespace

const Detectors kIndexExpression{.inLaunch = detect};

} // namespace cudalint
