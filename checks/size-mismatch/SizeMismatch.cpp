// A size, a pitch or a fill value is in the wrong unit, or a copy goes past one of its buffers.
#include "analysis/queries/Dispatch.h"
#include "analysis/queries/SizeUnits.h"
#include "analysis/terms/Polynomial.h"
#include "checks/Faults.h"
#include "checks/reporting/Overruns.h"
#include "checks/size-mismatch/CopyOverruns.h"
#include "checks/size-mismatch/FillValues.h"
#include "checks/size-mismatch/OperandOverruns.h"
#include "checks/size-mismatch/ShortUnits.h"

namespace cudalint {
namespace {

/// The class of a copy that ends at `end`. Nothing shows that the code expects a user to give a
/// size which the buffer's own does not follow.
FaultClass classOfCopy(const Evidence& evidence, Term end, const Buffer& buffer) {
  return classify(
      evidence,
      {.need = {end}, .room = {buffer.size}, .expectsRagged = false, .isOpenEnded = true});
}

class Sizes {
public:
  Sizes(Inquiry& context, Faults& faults, const HostRun& host)
      : context_(context), faults_(faults), program_(context.program), terms_(context.terms),
        host_(host) {}

  void run() {
    for (const ApiCall* call : allocationsOf(host_))
      if (call->allocated->storage == 0) checkAllocation(*call->allocated);
    for (const ApiCall& call : host_.calls) {
      if (call.function->role == ApiFunction::Fills && call.function->unit == 1)
        checkFillValue(context_, faults_, call);
      checkOperandSizes(context_, faults_, call);
      const size_t before = faults_.found.size();
      for (const Transfer::Side* side : sidesOf(call)) {
        const size_t known = faults_.found.size();
        if (known > before && !faults_.found.back().isLimit) break;
        call.function->layout == ApiFunction::Flat ? checkFlat(call, *side)
                                                   : checkRows(call, *side);
        if (const Buffer* buffer = bufferOf(program_, side->start);
            faults_.found.size() > known && buffer != nullptr && buffer->size != nullptr &&
            side->span != nullptr)
          faults_.found.back().limit = atMost(
              context_.terms, context_.terms.add(side->start.second, side->span), buffer->size);
      }
    }
  }

private:
  std::string sizeText(Site call, int argument) const {
    return quoted(context_.source.text(SourceMap::operand(call, argument)));
  }

  /// A size that is computed once may be wrong for several calls.
  static Cause causeOf(Site call, const ApiFunction& api, Term bytes) {
    return api.size < 0
               ? Cause{}
               : Cause{SourceMap::variableOf(SourceMap::operand(call, api.size)), bytes->plain};
  }

  /// Without a claim, the call is claimed to fail.
  Fault& report(const ApiCall& call, const std::string& message, const Buffer* buffer,
                std::optional<Claim> claim = {}, std::optional<Fix> fix = {},
                const Assignment& inputs = {}) {
    Finding finding = findingAt(program_, call, message,
                                buffer != nullptr ? std::vector{originNote(program_, *buffer)}
                                                  : std::vector<Note>());
    if (buffer != nullptr)
      addInputNotes(program_, {call.transfer.target.span, call.transfer.source.span, buffer->size},
                    inputs, finding.notes);
    if (claim) finding.claim = std::move(*claim);
    finding.fix = std::move(fix);
    Fault& fault = faults_.add(call.site, std::move(finding));
    fault.ends = {{Symptom::Unwritten, bufferOf(program_, call.transfer.target.start)}};
    if (buffer == nullptr) return fault;
    fault.causes = {causeOf(call.site, *call.function, call.transfer.width)};
    fault.restsOn = {{Symptom::TooShort, buffer}, {Symptom::TooShort, buffer, &call}};
    return fault;
  }

  Claim shortClaim(const ApiCall& call, const Transfer::Side& side,
                   Claim::Kind kind = Claim::ShortSize) const {
    // The symbol API takes a variable, where the probe needs a pointer.
    if (call.function->offset >= 0 || call.function->unit != 1 ||
        call.function->layout != ApiFunction::Flat)
      return {};
    Claim claim =
        claimAbout(program_, kind, SourceMap::operand(call.site, call.function->size),
                   {{&Claim::pointer, SourceMap::operand(call.site, argumentOf(call, side))}});
    if (const Buffer* buffer = bufferOf(program_, side.start))
      addDeclaration(program_, *buffer, claim);
    return claim;
  }

  /// Whether a buffer is copied to or from one on the host that has the same short size. A longer
  /// copy would overrun that.
  bool hasShortHostTwin(const Buffer& buffer) const {
    return llvm::any_of(host_.calls, [&](const ApiCall& call) {
      const Buffer* twin = partnerOf(program_, call, buffer);
      return twin != nullptr && twin->space == Space::Host && twin->size != nullptr &&
             areEquivalent(twin->size, buffer.size) &&
             unitOf(program_, twin->size, twin->elementSize).isBare && twin->allocator == &kMalloc;
    });
  }

  /// A size that is computed once is best mended there.
  void addSizeNote(const Cause& cause, std::vector<Note>& notes) const {
    if (cause.site)
      notes.push_back({context_.source.locate(cause.site), "the size is declared here"});
  }

  /// Puts the element's size into a size argument, where the call serves only this buffer and its
  /// type has a name that means the same everywhere.
  std::optional<Fix> mend(Site call, int argument, const ShortUnit& unit,
                          const Buffer& buffer) const {
    const std::string element = program_.elementName(buffer);
    const std::optional<Location> size = context_.source.extent(SourceMap::operand(call, argument));
    if (!size || unit.isPartial || context_.source.macroUse(call) || hasShortHostTwin(buffer) ||
        !llvm::is_contained({"float", "double", "int", "unsigned int", "long long", "short"},
                            element) ||
        llvm::count_if(program_.runs,
                       [&](const HostRun& host) {
                         return std::ranges::count(host.calls, call, &ApiCall::site) > 0;
                       }) != 1 ||
        std::ranges::count(host_.calls, call, &ApiCall::site) != 1)
      return std::nullopt;
    const std::string right = "sizeof(" + element + ")";
    if (unit.sizeOf != nullptr) {
      const std::optional<Location> wrong = context_.source.extent(unit.sizeOf->origin);
      if (!wrong || wrong->file != size->file || wrong->offset < size->offset ||
          wrong->offset >= size->offset + size->length)
        return std::nullopt;
      return Fix{"write " + quoted(right), {{*wrong, right}}};
    }
    const llvm::StringRef written = context_.source.text(*size);
    // A macro may expand to a sum.
    const bool isFactor =
        written.find_first_of("+-/%?<>&|^") == llvm::StringRef::npos && written.upper() != written;
    const std::string mended =
        (isFactor ? written.str() : "(" + written.str() + ")") + " * " + right;
    return Fix{"write " + quoted(mended), {{*size, mended}}};
  }

  /// The class of the fault, if an access ends just where a buffer of the `meant` size would.
  std::optional<FaultClass> classOfUse(const LaunchView& view, const Access& access,
                                       Term meant) const {
    Term end = terms_.add(access.offset, access.size);
    const Evidence evidence = gatherEvidence(view.scenarios(), [&](const Scenario& scenario) {
      std::vector<Term> claims = view.reaches(access);
      claims.push_back(terms_.equal(end, meant));
      return view.findWitness(claims, scenario);
    });
    if (!evidence) return std::nullopt;
    // An access that starts past the short buffer's end has a fault of its own.
    std::vector<Term> claims = view.reaches(access);
    claims.push_back(terms_.lessEqual(end, access.buffer->size));
    std::vector<Term> beyond = view.reaches(access);
    beyond.push_back(terms_.less(meant, end));
    if (view.findWitness(beyond, *evidence.scenario) &&
        !view.findWitness(claims, *evidence.scenario))
      return std::nullopt;
    const FaultClass faultClass = classify(evidence, {.need = {end},
                                                      .room = {meant},
                                                      .conditions = conditionsOf(access.path),
                                                      .work = view.extents(),
                                                      .block = view.block()});
    return faultClass != FaultClass::Limit ? std::optional(faultClass) : std::nullopt;
  }

  /// An allocation is in the wrong unit if the program goes on to use exactly what the right one
  /// gives.
  void checkAllocation(const Buffer& buffer) {
    const auto unit = buffer.size != nullptr && buffer.allocator->size >= 0
                          ? shortUnit(program_, buffer.size, buffer)
                          : std::nullopt;
    if (!unit) return;
    Term meant = unit->meant;
    auto isIt = [&](const Buffer* used) {
      return used == &buffer || (used != nullptr && used->isStandIn && areAlike(*used, buffer));
    };
    Claim claim; // The use shows the fault, since the allocation itself succeeds.
    const bool isCopied = llvm::any_of(host_.calls, [&](const ApiCall& call) {
      claim = {};
      if (llvm::any_of(call.operands, [&](const Operand& operand) {
            return isIt(bufferOf(program_, operand.start)) && operand.bytes != nullptr &&
                   areEquivalent(operand.bytes, meant);
          }))
        return true;
      return llvm::any_of(sidesOf(call), [&](const Transfer::Side* side) {
        claim = shortClaim(call, *side, Claim::ShortAllocation);
        return isIt(bufferOf(program_, side->start)) && side->span != nullptr &&
               areEquivalent(side->span, meant);
      });
    });
    Repair repair;
    for (const Buffer& other : program_.buffers)
      if (isIt(&other) && &other != &buffer) repair.sizes.emplace_back(&other, meant);
    repair.sizes.emplace_back(&buffer, meant);
    std::optional<FaultClass> faultClass =
        isCopied ? std::optional(FaultClass::Manifest) : std::nullopt;
    for (const Launch& launch : host_.launches)
      for (const Access& access : launch.run->accesses)
        if (!faultClass && isIt(access.buffer)) {
          faultClass = classOfUse(LaunchView(context_, host_, launch), access, meant);
          claim = claimAbout(program_, Claim::Overrun, access);
        }
    if (!faultClass) return;
    Finding finding{.message = "the size " + sizeText(buffer.origin.site, buffer.allocator->size) +
                               " " + unit->cause,
                    .fix = mend(buffer.origin.site, buffer.allocator->size, *unit, buffer),
                    .claim = claim};
    addCallNotes(program_, buffer.origin.stack, finding.notes);
    addSizeNote(causeOf(buffer.origin.site, *buffer.allocator, buffer.size), finding.notes);
    Fault& fault = faults_.add(buffer.origin.site, std::move(finding), *faultClass);
    fault.causes = {causeOf(buffer.origin.site, *buffer.allocator, buffer.size)};
    for (const Buffer* resized : llvm::make_first_range(repair.sizes))
      fault.ends.insert(fault.ends.end(),
                        {{Symptom::TooShort, resized}, {Symptom::Unwritten, resized}});
    fault.repair = std::move(repair);
  }

  /// Whether a pitch is the one that the buffer's allocation gave.
  bool isOwnPitch(const Buffer* buffer, Term pitch) const {
    return llvm::any_of(host_.calls, [&](const ApiCall& call) {
      return call.function->role == ApiFunction::AllocatesPitch && call.allocated == buffer &&
             integerAt(call, 3) != nullptr &&
             areEquivalent(buffer->size, terms_.mul(pitch, integerAt(call, 3)));
    });
  }

  void reportNarrowRows(const ApiCall& call, const Buffer& buffer) {
    Fault& fault = report(
        call,
        llvm::formatv(
            "a row here is wider than those of {0}, for which {1} got the width {2}, in bytes",
            nameOf(buffer), buffer.allocator->name, sizeText(buffer.origin.site, 2)),
        &buffer);
    fault.ends.push_back({Symptom::TooShort, &buffer});
    fault.repair = {.sizes = {{&buffer, nullptr}}};
  }

  void checkRows(const ApiCall& call, const Transfer::Side& side) {
    const Buffer* buffer = bufferOf(program_, side.start);
    Term width = call.transfer.width;
    if (side.span == nullptr) return;
    // One row needs no pitch.
    if (evidenceAt(context_, call,
                   terms_.both(terms_.less(side.pitch, width), terms_.less(width, side.span)))
            .isCertain) {
      if (isOwnPitch(buffer, side.pitch)) return reportNarrowRows(call, *buffer);
      report(call,
             "the pitch " +
                 (call.function->layout == ApiFunction::Rows
                      ? sizeText(call.site, argumentOf(call, side) + 1)
                      : "of " + (buffer != nullptr ? nameOf(*buffer) : "the buffer")) +
                 " is less than a row's width; both are in bytes",
             buffer);
      return;
    }
    if (buffer == nullptr || buffer->size == nullptr) return;
    // Rows of one element are spread out or gathered, as reals are into complex numbers.
    const std::optional<Wide> each =
        constantOf(unitOf(program_, width, buffer->elementSize).sizeOf);
    const bool takesOneElement = each && each == constantOf(width);
    if (const auto unit = shortUnit(program_, width, *buffer);
        unit && !takesOneElement && constantOf(width) != 1 && isFalse(side.start.second) &&
        areEquivalent(unit->meant, side.pitch)) {
      report(call, "the width " + unit->cause, buffer, Claim{});
      return;
    }
    Term end = terms_.add(side.start.second, side.span);
    const Evidence evidence = evidenceAt(
        context_, call, terms_.both(terms_.less(buffer->size, end), terms_.truth(width)));
    if (!evidence) return;
    report(call, describeRowsOverrun(terms_, {program_, call, side, *buffer, evidence.values}),
           buffer, overrunClaim(call, side, *buffer), {}, evidence.values)
        .setClass(classOfCopy(evidence, end, *buffer));
  }

  /// CUDA rejects a copy past memory that it knows.
  std::optional<Claim> overrunClaim(const ApiCall& call, const Transfer::Side& side,
                                    const Buffer& buffer) const {
    return buffer.space == Space::Host
               ? std::optional(shortClaim(call, side, Claim::ShortAllocation))
               : std::nullopt;
  }

  /// A quarter of a buffer of floats is also its count, but then a second quarter follows.
  bool hasPieceAt(const Buffer& buffer, Term offset) const {
    return llvm::any_of(host_.calls, [&](const ApiCall& call) {
      return llvm::any_of(sidesOf(call), [&](const Transfer::Side* side) {
        return bufferOf(program_, side->start) == &buffer &&
               areEquivalent(side->start.second, offset);
      });
    });
  }

  /// A call that moves ever more bytes of one buffer passes its count of elements on the way.
  bool isInSweep(const ApiCall& call, const Buffer& buffer) const {
    return llvm::any_of(host_.calls, [&](const ApiCall& other) {
      return isSamePlace(other, call) &&
             !areEquivalent(other.transfer.width, call.transfer.width) &&
             transfers(program_, other, buffer);
    });
  }

  /// As when a deep copy sets a struct's member to a buffer on the device.
  bool copiesPointer(const ApiCall& call) const {
    return llvm::all_of(sidesOf(call),
                        [&](const Transfer::Side* side) {
                          return SourceMap::pointsToPointer(
                              SourceMap::operand(call.site, argumentOf(call, *side)));
                        }) ||
           llvm::any_of(sidesOf(call), [&](const Transfer::Side* side) {
             const Buffer* buffer = bufferOf(program_, side->start);
             return buffer != nullptr && isPointerVariable(program_, *buffer);
           });
  }

  /// One mebibyte of a buffer of four is its count only if the buffer's size is written so.
  bool isRoundPart(Term bytes, const Buffer& buffer) const {
    return unitOf(program_, bytes, buffer.elementSize).hasPower && !isMadeFrom(buffer.size, bytes);
  }

  /// A number from elsewhere may be in bytes already, and a buffer may hold four pieces that long.
  /// Only a `sizeof` in the buffer's size says otherwise.
  bool mayBePiece(Term bytes, const Buffer& buffer) const {
    return !constantOf(bytes) && !hasNode(buffer.size, [&](Term term) {
      return program_.sizeOfs.contains(term->origin);
    });
  }

  /// Whether a size says that it counts bytes, and is all of the device's buffer. If that were too
  /// small, its kernels would show it.
  bool movesPackedBytes(const ApiCall& call, const ShortUnit& unit) const {
    return constantOf(unit.sizeOf) == 1 &&
           llvm::any_of(sidesOf(call), [&](const Transfer::Side* side) {
             const Buffer* buffer = bufferOf(program_, side->start);
             return buffer != nullptr && buffer->space == Space::Device &&
                    buffer->size != nullptr && areEquivalent(buffer->size, side->span);
           });
  }

  /// Whether the other side of a copy has room for so many bytes, if that is known. A buffer that
  /// was allocated with a bare count may be as short as the copy.
  std::optional<bool> roomOpposite(const ApiCall& call, const Transfer::Side& side,
                                   Term bytes) const {
    if (call.function->role == ApiFunction::Fills) return true;
    const Value& start =
        (&side == &call.transfer.target ? call.transfer.source : call.transfer.target).start;
    const Buffer* other = bufferOf(program_, start);
    if (other == nullptr || other->size == nullptr) return std::nullopt;
    Term room = terms_.sub(other->size, start.second);
    if (areEquivalent(room, bytes) || isTrue(terms_.lessEqual(bytes, room))) return true;
    const bool isShort = areEquivalent(room, side.span) || isTrue(terms_.less(room, bytes));
    const bool mayBeCount = other->allocator != nullptr && other->allocator != &kNewArray &&
                            shortUnit(program_, other->size, *other);
    return isShort && !mayBeCount ? std::optional(false) : std::nullopt;
  }

  bool hasSizeOfPointer(const ApiCall& call, const Transfer::Side& side, const Buffer& buffer) {
    Term whole = withoutCasts(side.span);
    return whole->op == Op::Constant && program_.sizeOfs.lookup(whole->origin).isOfPointer &&
           buffer.elementSize != whole->value && buffer.elementSize > 1 &&
           constantOf(buffer.size) != whole->value &&
           !llvm::StringRef(program_.elementName(buffer)).contains('*') &&
           isFalse(side.start.second) &&
           (constantOf(buffer.size) != buffer.elementSize ||
            context_.source.text(whole->origin).find('*') == std::string::npos) &&
           !faults_.excuse(Rule::PointerCopy, copiesPointer(call));
  }

  /// The unit of a size that would be all of the buffer in the right one.
  std::optional<ShortUnit> shortUnitOfCopy(const ApiCall& call, const Transfer::Side& side,
                                           const Buffer& buffer) {
    Term bytes = side.span;
    const std::optional<ShortUnit> unit =
        buffer.size != nullptr ? shortUnit(program_, bytes, buffer) : std::nullopt;
    const bool isShort =
        unit && isFalse(side.start.second) && constantOf(bytes) != 1 &&
        constantOf(buffer.size) != buffer.elementSize && areEquivalent(unit->meant, buffer.size) &&
        roomOpposite(call, side, buffer.size) != false &&
        !faults_.excuse(Rule::PiecewiseCopy, hasPieceAt(buffer, bytes) || isInSweep(call, buffer) ||
                                                 isRoundPart(bytes, buffer) ||
                                                 mayBePiece(bytes, buffer)) &&
        !faults_.excuse(Rule::PackedBytes, movesPackedBytes(call, *unit));
    return isShort ? unit : std::nullopt;
  }

  void checkFlat(const ApiCall& call, const Transfer::Side& side) {
    const ApiFunction& api = *call.function;
    const Buffer* buffer = bufferOf(program_, side.start);
    if (buffer == nullptr) return;
    const std::string size = "the size " + sizeText(call.site, api.size);
    // A pointer of another type says what the buffer is used for here.
    const unsigned pointee =
        program_.source.pointeeSize(SourceMap::operand(call.site, argumentOf(call, side)));
    if (hasSizeOfPointer(call, side, *buffer)) {
      report(call, size + " is that of a pointer, 8 bytes, not that of " + nameOf(*buffer), buffer,
             shortClaim(call, side));
    } else if (const std::optional<ShortUnit> unit = pointee > 1 && pointee != buffer->elementSize
                                                         ? std::nullopt
                                                         : shortUnitOfCopy(call, side, *buffer)) {
      std::optional<Fix> fix =
          api.unit == 1 ? mend(call.site, api.size, *unit, *buffer) : std::nullopt;
      if (fix) fix->isSafe = roomOpposite(call, side, buffer->size).has_value();
      report(call, size + " " + unit->cause, buffer, shortClaim(call, side), fix);
    } else if (buffer->size != nullptr) {
      checkOverrun(call, side, *buffer);
    }
  }

  void checkOverrun(const ApiCall& call, const Transfer::Side& side, const Buffer& buffer) {
    Term bytes = side.span;
    Term end = terms_.add(side.start.second, bytes);
    const Evidence evidence =
        evidenceAt(context_, call, terms_.both(terms_.less(buffer.size, end), terms_.truth(bytes)));
    // Example values that make a size negative are none that a caller gives.
    if (!evidence ||
        (dependsOn(bytes, Input) && evidence.scenario->kind != Scenario::Own &&
         evidence.values.evaluate(bytes) > Range::of(kLong).high) ||
        faults_.excuse(Rule::UnreadableDispatch, isUsedOtherwise(context_, host_, call, buffer)))
      return;
    const CopyOverrun overrun{program_, call, side, buffer, evidence.values};
    const Buffer* meant = likelierBuffer(host_, overrun);
    Fault& fault = report(
        call,
        describeFlatOverrun(terms_, overrun) +
            (meant != nullptr ? "; " + nameOf(*meant) + " has just that size, and no copy uses it"
                              : ""),
        &buffer, overrunClaim(call, side, buffer), {}, evidence.values);
    fault.setClass(classOfCopy(evidence, end, buffer));
    // The buffer may be what is too small, or not the one that was meant.
    fault.ends.insert(fault.ends.end(),
                      {{Symptom::TooShort, &buffer}, {Symptom::Unwritten, meant}});
    if (!dependsOn(end, Counter)) fault.repair = {.sizes = {{&buffer, end}}};
  }

  Inquiry& context_;
  Faults& faults_;
  Program& program_;
  Terms& terms_;
  const HostRun& host_;
};

} // namespace

static void detect(Inquiry& context, Faults& faults) {
  for (const HostRun& host : context.program.runs) Sizes(context, faults, host).run();
}

const Detectors kSizeMismatch{.inProgram = detect, .findsLimits = true};

} // namespace cudalint
