// A launch is past the GPU's limits, lacks the shared memory that its kernel uses, or has a shape
// other than the one that was written.
#include "analysis/queries/BreakingInputs.h"
#include "analysis/queries/Feasibility.h"
#include "analysis/queries/Guards.h"
#include "analysis/queries/Timeline.h"
#include "analysis/terms/Polynomial.h"
#include "checks/Faults.h"
#include "checks/launch-config/LaunchForms.h"
#include "checks/reporting/Overruns.h"

namespace cudalint {
namespace {

/// A size that is 0 until an option sets it has no default: the user has to give one.
bool hasZeroForDefault(Term extent) {
  return hasNode(extent->plain, [](Term term) {
    return term->op == Op::Select && dependsOn(term->operands[0], Input) &&
           llvm::any_of(term->children().drop_front(), isFalse) &&
           !(constantOf(term->operands[1]) && constantOf(term->operands[2]));
  });
}

/// A program that launches a kernel with no effects, in several shapes from one place, is trying
/// out the limits.
bool isTrial(const HostRun& host, const Launch& launch) {
  const KernelRun& run = *launch.run;
  return run.isComplete && run.accesses.empty() && !run.prints && !run.usesUnknownPointer &&
         llvm::any_of(host.launches, [&](const Launch& other) {
           return other.site == launch.site && other.run != launch.run;
         });
}

bool isCutBefore(Term extent, const Assignment& values) {
  return hasNode(extent, [&](Term part) {
    return part->op == Op::Cast && part->type == kInt &&
           values.evaluate(withoutCasts(part)->plain) > Wide(UINT32_MAX);
  });
}

/// Whether a block's threads are as many as some work that the grid rounds up to blocks. The code
/// then expects more of it than one block holds.
bool dividesIntoBlocks(const KernelRun& run, Term threads) {
  const GridRule& rule = run.gridRules[0];
  if (rule.work == nullptr || !areEquivalent(rule.work, threads)) return false;
  // A matrix may have a block for some rows, and a thread for each column.
  return llvm::any_of(run.accesses, [&](const Access& access) {
    return llvm::any_of(guardsOf(access), [&](const Guard& guard) {
      return areEquivalent(guard.bound, threads) && symbolsOf(guard.index, Coordinate).size() == 2;
    });
  });
}

class Limits {
public:
  Limits(Inquiry& context, Faults& faults, const HostRun& host, const Launch& launch)
      : context_(context), faults_(faults), terms_(context.terms), host_(host), launch_(launch),
        run_(*launch.run) {}

  bool check() {
    Term threads = terms_.mul(terms_.mul(run_.blockDim[0], run_.blockDim[1]), run_.blockDim[2]);
    for (unsigned i = 0; i < 6; ++i)
      if (!faults_.excuse(Rule::ZeroDefault, hasZeroForDefault(extentOf(run_, i))) &&
          report(terms_.less(extentOf(run_, i), terms_.constant(1)), extentOf(run_, i),
                 extentOf(run_, i)->symbol->name + " is {0}"))
        return true;
    Term blocks = terms_.mul(terms_.mul(run_.gridDim[0], run_.gridDim[1]), run_.gridDim[2]);
    const bool isSwapped = constantOf(blocks).value_or(INT_MAX) <= kMaxThreadsPerBlock &&
                           constantOf(run_.gridDim[0]) >= kWarpSize &&
                           constantOf(run_.gridDim[0]).value_or(1) % kWarpSize == 0;
    if (exceeds(threads, kMaxThreadsPerBlock,
                std::string("a block has {0} threads, and the limit is {1}") +
                    (isSwapped ? "; if the two are swapped, the grid comes first in <<< >>>" : "")))
      return true;
    if (run_.launchBounds &&
        exceeds(threads, *run_.launchBounds,
                "a block has {0} threads, and the kernel's __launch_bounds__ allow {1}"))
      return true;
    for (unsigned i = 2; i < 6; ++i)
      if (exceeds(extentOf(run_, i), i < 3 ? kMaxBlock[i] : kMaxGrid[i - 3],
                  extentOf(run_, i)->symbol->name + " is {0}, and the limit is {1}"))
        return true;
    if (run_.sharedBytes == nullptr || isUnderUnknownTest(launch_)) return false;
    Term shared = terms_.add(run_.sharedBytes, run_.staticSharedBytes);
    if (shared->plain->range.high <= kDefaultSharedBytes) return false;
    // Code for one architecture alone may have larger static arrays, and needs no opt-in for them.
    if (const auto& named = faults_.options.target.named;
        !named.empty() && named.front().suffix == 'a' &&
        run_.staticSharedBytes > kDefaultSharedBytes)
      return exceeds(shared, kMaxSharedBytes,
                     "a block needs {0} bytes of shared memory, and no GPU allows more than {1}");
    if (exceeds(terms_.constant(run_.staticSharedBytes), kDefaultSharedBytes,
                "its __shared__ arrays take {0} bytes, and only dynamic shared memory can go past "
                "{1}") ||
        exceeds(shared, kMaxSharedBytes,
                "a block needs {0} bytes of shared memory, and no GPU allows more than {1}"))
      return true;
    if (const std::optional<unsigned> gpu = faults_.options.target.gpu;
        gpu && exceeds(shared, maxSharedBytes(*gpu),
                       "a block needs {0} bytes of shared memory, and a GPU of sm_" +
                           std::to_string(*gpu) + " has at most {1}"))
      return true;
    const std::optional<Wide> allowed = allowedBytes();
    if (!allowed ||
        faults_.excuse(Rule::MayOptIn, (!isWholeProgram(host_) && host_.torch.uses.empty()) ||
                                           !host_.callsOutOfSight.empty()))
      return false;
    return *allowed + run_.staticSharedBytes > kDefaultSharedBytes
               ? exceeds(run_.sharedBytes, *allowed,
                         "it asks for {0} bytes of dynamic shared memory, and cudaFuncSetAttribute "
                         "has allowed {1}")
               : exceeds(shared, kDefaultSharedBytes,
                         "a block needs {0} bytes of shared memory, and more than {1} need "
                         "cudaFuncSetAttribute");
  }

private:
  /// The most dynamic shared memory that the host has asked for. Nothing if that is not known.
  std::optional<Wide> allowedBytes() const {
    // cudaFuncAttributeMaxDynamicSharedMemorySize, and the driver's name for it.
    constexpr Wide kMaxDynamicShared = 8;
    Wide most = 0;
    for (const ApiCall& call : host_.calls) {
      const ApiFunction& api = *call.function;
      const Buffer* kernel = api.role == ApiFunction::SetsAttribute
                                 ? bufferAt(context_.program, call, api.target)
                                 : nullptr;
      if (api.role != ApiFunction::SetsAttribute ||
          constantOf(integerAt(call, api.kind)).value_or(kMaxDynamicShared) != kMaxDynamicShared ||
          (kernel != nullptr && kernel->space == Space::Code &&
           context_.source.addressOf(kernel->origin.site) !=
               context_.source.addressOf(run_.kernel)))
        continue;
      const std::optional<Wide> bytes = constantOf(integerAt(call, api.size));
      if (!bytes) return std::nullopt;
      most = std::max(most, *bytes);
    }
    return most;
  }

  bool exceeds(Term value, Wide limit, const std::string& wording) {
    return report(terms_.less(terms_.constant(limit), value), value, wording, limit);
  }

  bool report(Term claim, Term value, const std::string& wording, Wide limit = 0) {
    if (isFalse(claim)) return false;
    Evidence evidence = evidenceAt(context_, launch_, claim);
    // The GPU's limits are fixed, so a shape that varies is at fault only with the program's own
    // values.
    FaultClass faultClass =
        evidence ? classify(evidence, {.need = {value}, .isOpenEnded = true}) : FaultClass::Limit;
    Limit needed;
    std::optional<Witness> witness;
    if (faultClass == FaultClass::Limit) {
      const bool isExpected = limit == kMaxThreadsPerBlock && dividesIntoBlocks(run_, value);
      if (!faults_.wants(faultClass) && !isExpected &&
          (limit == 0 || !isBoundedByHost(terms_, launch_, claim)))
        return false;
      const LaunchView view(context_, host_, launch_);
      const auto input = limit == 0 ? findTooSmall(view, claim) : findTooLarge(view, claim);
      if (input && (input->isAdmitted || isExpected)) faultClass = FaultClass::Expected;
      // A size that the host has cut to 32 bits on the way breaks there first.
      if (!input || !faults_.wants(faultClass) || isCutBefore(value, input->values)) return false;
      evidence.values = input->values;
      needed = input->size != nullptr
                   ? Limit{input->size, limit == 0 ? Limit::AtLeast : Limit::AtMost,
                           terms_.constant(input->lastGood)}
                   : atMost(terms_, value, terms_.constant(limit));
      needed.reason = limit == 0 ? ""
                      : llvm::is_contained(run_.gridDim, value)
                          ? "grid." + value->symbol->name.substr(std::size("gridDim"))
                      : limit > kMaxThreadsPerBlock ? "shared memory"
                                                    : "threads in a block";
      needed.bytes = bytesNeeded(view, input->values);
      if (faultClass == FaultClass::Limit) witness = witnessOf(view, input->values);
    }
    const std::string cause = llvm::formatv(
        false, wording.c_str(),
        toString(evidence.values.evaluate(faultClass == FaultClass::Manifest ? value : value->plain)
                     .value_or(0)),
        toString(limit));
    // Several launches may take their shape from one variable.
    const bool isOfGrid = llvm::is_contained(run_.gridDim, value);
    const Cause variable{SourceMap::shapeVariable(launch_.site, !isOfGrid), value->plain};
    Finding finding =
        findingAt(context_.program, launch_,
                  "this launch is rejected, and " + nameOf(run_) + " does not run: " + cause, {});
    finding.witness = std::move(witness);
    // The bounds that count are those of the pass for the device.
    finding.restsOnDeviceCode = run_.launchBounds == limit;
    if (faultClass != FaultClass::Manifest && variable.site &&
        (isOfGrid || limit <= kMaxThreadsPerBlock))
      finding.notes.push_back({context_.source.locate(variable.site), "the shape is set here"});
    addInputNotes(context_.program, value, evidence.values, finding.notes);
    Fault& fault = faults_.add(launch_.site, std::move(finding), faultClass);
    fault.causes = {variable};
    if (fault.isLimit) fault.launch = &launch_;
    fault.limit = std::move(needed);
    for (const KernelArgument& argument : run_.arguments)
      fault.ends.push_back(
          {Symptom::Unwritten, bufferOf(context_.program, argument.value), &host_});
    return !fault.isLimit;
  }

  Inquiry& context_;
  Faults& faults_;
  Terms& terms_;
  const HostRun& host_;
  const Launch& launch_;
  const KernelRun& run_;
};

bool storesFit(const LaunchView& view, const Buffer& buffer) {
  auto stores = llvm::make_filter_range(view.run.accesses, [&](const Access& access) {
    return access.buffer == &buffer && access.writes();
  });
  return !stores.empty() && llvm::none_of(stores, [&](const Access& store) {
    return llvm::any_of(view.scenarios(), [&](const Scenario& scenario) {
      return findOverrun(view, store, scenario).has_value();
    });
  });
}

/// Whether an earlier store fills the buffer to its end, so that the size was made for that. An
/// access that starts at that end and goes on by threads is to a second array, which it leaves out.
bool outrunsExactStore(const LaunchView& view, const Access& access) {
  Terms& terms = view.terms;
  if (view.scenarios().empty()) return false;
  const Scenario& scenario = view.scenarios().front();
  auto canHave = [&](const Access& other, Term claim) {
    std::vector<Term> claims = view.reaches(other);
    claims.push_back(claim);
    return view.findWitness(claims, scenario).has_value();
  };
  const Access& first = *view.run.firstAccessTo(*access.buffer);
  auto fills = [&](const Access& store) {
    return store.buffer == access.buffer && store.writes() && store.order < access.order &&
           store.site != access.site && store.path == first.path &&
           !findOverrun(view, store, scenario) &&
           canHave(store, terms.equal(terms.add(store.offset, store.size), store.buffer->size));
  };
  const Access& firstRound = *std::ranges::find(view.run.accesses, access.site, &Access::site);
  return llvm::any_of(view.run.accesses, fills) &&
         (!dependsOn(access.offset, Coordinate) ||
          canHave(access, isInside(terms, access, access.offset)) ||
          canHave(firstRound, isInside(terms, firstRound, firstRound.offset)));
}

/// A block with too many threads runs past a global buffer in the same way.
bool alsoOverrunsGlobal(const LaunchView& view, const Access& access, const Scenario& scenario) {
  return llvm::any_of(view.run.accesses, [&](const Access& other) {
    return isGlobal(*other.buffer) && other.offset->plain == access.offset->plain &&
           other.buffer->size != nullptr &&
           areEquivalent(other.buffer->size, access.buffer->size) &&
           findOverrun(view, other, scenario);
  });
}

/// Whether something else explains an overrun better than a size that is there but short.
bool hasLikelierCause(const LaunchView& view, const Access& access) {
  // A size that is the kernel's bound for the elements has lost its sizeof.
  if (access.size > 1 && llvm::any_of(guardsOf(access), [&](const Guard& guard) {
        return areEquivalent(guard.bound, access.buffer->size);
      }))
    return false;
  // No size is enough for a loop that may never end.
  if (access.loop != nullptr && access.loop->trips == nullptr) return true;
  // Each block has its own, so an index that grows with the block is at fault itself.
  if (!dependsOn(access.offset, Data) &&
      std::ranges::count(symbolsOf(access.offset), Meaning::BlockIdx, &Symbol::meaning) > 0)
    return true;
  // So is that of a read, if all the stores fit.
  if (access.kind == Access::Read && storesFit(view, *access.buffer)) return true;
  return llvm::any_of(guardsOf(access), [](const Guard& guard) { return guard.isInclusive; });
}

void checkDynamicShared(const LaunchView& view, Faults& faults) {
  Inquiry& context = view.context;
  for (const Access* access : distinctAccesses(view.run.accesses)) {
    if (!access->buffer->isDynamicShared || access->buffer->size == nullptr) continue;
    const Evidence evidence = gatherEvidence(view.scenarios(), [&](const Scenario& scenario) {
      return findOverrun(view, *access, scenario);
    });
    if (!evidence ||
        classify(evidence, {.need = {access->offset},
                            .room = {access->buffer->size},
                            .conditions = conditionsOf(access->path),
                            .work = view.extents()}) != FaultClass::Manifest ||
        evidence.values.evaluate(access->offset) < 0 ||
        faults.excuse(Rule::IndexNotSize,
                      (!isFalse(access->buffer->size) && hasLikelierCause(view, *access)) ||
                          outrunsExactStore(view, *access) ||
                          alsoOverrunsGlobal(view, *access, *evidence.scenario)))
      continue;
    const Wide bytes = evidence.values.evaluate(access->buffer->size).value_or(0);
    const bool countsBytes = bytes != 0 && hasNode(view.run.sharedBytes, [&](Term term) {
                               return context.program.sizeOfs.contains(term->origin);
                             });
    Finding finding{
        .severity = Severity::Error,
        .message = "this launch gives " + nameOf(*access->buffer) +
                   (bytes == 0 ? " no dynamic shared memory" : " only " + counted(bytes, "byte")) +
                   (countsBytes ? ", and the kernel goes past them: either that size or the "
                                  "kernel's index is wrong"
                                : "; the third value in <<< >>> is its size in bytes"),
        .notes = {
            {context.source.locate(access->site), describeAccess(view, *access, evidence.values)}}};
    addOverrunStory(view, *access, evidence.values, finding);
    std::erase_if(finding.notes, [&](const Note& note) {
      return note.location == context.source.locate(view.launch.site);
    });
    Fault& fault = faults.add(view.launch.site, std::move(finding));
    fault.repair = {.sizes = {{access->buffer, view.terms.constant(kMaxSharedBytes)}}};
    fault.ends = {{Symptom::Unwritten, access->buffer},
                  Symptom::ofOverrun(view.run, *access->buffer)};
    return;
  }
}

void reportComma(Inquiry& context, Faults& faults, const SyntaxPitfall& pitfall) {
  const std::string written = context.source.text(pitfall.site);
  Finding finding{.severity = Severity::Error,
                  .message =
                      quoted(written) +
                      " is a comma expression: it gives a flat shape of its last number alone",
                  .claim = claimAbout(context.program, Claim::Comma, pitfall.site)};
  auto isFlat = [](const KernelRun* run) {
    return run->isComplete && !run->reads[1] && !run->reads[4];
  };
  std::vector<const KernelRun*> runs;
  for (const HostRun& host : context.program.runs)
    for (const Launch& launch : host.launches)
      if (const auto place = context.statuses.places.find(launch.site);
          place != context.statuses.places.end() && place->second.function == pitfall.function)
        runs.push_back(launch.run.get());
  // A second axis is no help to kernels that never read it.
  const bool areFlat = !runs.empty() && llvm::all_of(runs, isFlat);
  if (const std::optional<Location> extent = context.source.extent(pitfall.site);
      extent && written.starts_with("(") && !areFlat)
    finding.fix = Fix{"write " + quoted("dim3" + written), {{extent->begin(), "dim3"}}};
  Fault& fault = faults.add(pitfall.site, std::move(finding));
  for (const KernelRun* run : runs) {
    fault.ends.push_back({Symptom::Gap, run});
    if (!isFlat(run)) fault.ends.push_back({Symptom::WrongShape, run});
  }
}

void checkShapes(Inquiry& context, Faults& faults) {
  for (const SyntaxPitfall& pitfall : context.pitfalls)
    if (pitfall.kind == SyntaxPitfall::CommaInDim3) reportComma(context, faults, pitfall);
  checkKernelCalls(context, faults);
  for (const HostRun& host : context.program.runs)
    for (const Launch& launch : host.launches)
      if (!isGuessed(launch) && !faults.excuse(Rule::LimitTrial, isTrial(host, launch)))
        Limits(context, faults, host, launch).check();
}

void detectInLaunch(const LaunchView& view, Faults& faults) {
  checkDynamicShared(view, faults);
  checkLaunchForm(view, faults);
}

} // namespace

const Detectors kLaunchConfig{
    .inProgram = checkShapes, .inLaunch = detectInLaunch, .findsLimits = true};

} // namespace cudalint
