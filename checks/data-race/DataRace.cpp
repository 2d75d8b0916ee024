// Two threads reach one location, one writing, with no barrier between that both share.
#include "analysis/queries/DataRoles.h"
#include "analysis/queries/HarmlessCollisions.h"
#include "analysis/queries/Timeline.h"
#include "analysis/terms/Polynomial.h"
#include "checks/Faults.h"
#include "checks/data-race/RaceWording.h"
#include "checks/data-race/ReusedStorage.h"

namespace cudalint {
namespace {

/// The search for a race in one launch, in shared memory or in global memory.
class Races {
public:
  Races(const SampleLaunch& sample, Faults& faults, bool inShared)
      : sample_(sample), faults_(faults), run_(sample.view.run), context_(sample.view.context),
        inShared_(inShared) {
    for (const Access& access : run_.accesses) {
      if (access.writes() && isInScope(access)) written_.insert(access.buffer);
      if (access.kind == Access::Atomic || access.buffer->space == Space::Shared)
        electing_.insert(access.buffer->id);
    }
  }

  /// Finds the first race of each buffer.
  bool run() {
    bool hasFound = false;
    while (!written_.empty()) {
      const std::optional<Collision> race = search(sample_, nullptr);
      if (!race) break;
      hasFound |= reportIfRobust(*race);
      written_.erase(race->first.access->buffer);
    }
    return hasFound;
  }

private:
  bool isInScope(const Access& access) const {
    return access.order < run_.opaqueFrom &&
           !(access.buffer->isStandIn && access.buffer->space == Space::Host) &&
           (inShared_ ? access.buffer->space == Space::Shared
                      : isGlobal(*access.buffer) && !run_.hasHandshake);
  }

  /// Whether the kernel's own doings decide who gets here, as when a counter picks one block.
  bool isElected(const Access& access) const {
    return llvm::any_of(symbolsOf(conditionsOf(access.path), Data), [&](const Symbol* load) {
      return load->buffer != access.buffer->id && electing_.contains(load->buffer);
    });
  }

  std::optional<Collision> search(const SampleLaunch& sample, const Buffer* only) const {
    auto mayMatter = [&](const Access& a, const Access& b) {
      return a.kind == Access::Read ? mayRace(b, a) : mayRace(a, b);
    };
    auto matters = [&](const Collision& collision) { return isRace(sample, collision); };
    auto isWanted = [&](const Access& access) {
      return (only != nullptr ? access.buffer == only : written_.contains(access.buffer)) &&
             isInScope(access) && !faults_.excuse(Rule::ElectedThread, isElected(access)) &&
             !dependsOn(access.offset, Unknown | Unset);
    };
    const std::vector<Triple> blocks = sample.cornerBlocks();
    if (!inShared_) return findCollision(sample, blocks, isWanted, {mayMatter, matters});
    // Blocks do alike with their shared memory, unless later ones go round a loop more often.
    std::optional<Collision> found =
        findCollision(sample, blocks.front(), isWanted, {mayMatter, matters});
    const bool differ = llvm::any_of(run_.syncPoints, [](const SyncPoint& sync) {
      return sync.loop != nullptr && std::ranges::count(symbolsOf(sync.loop->trips),
                                                        Meaning::BlockIdx, &Symbol::meaning) > 0;
    });
    return found || !differ || blocks.size() == 1
               ? found
               : findCollision(sample, blocks.back(), isWanted, {mayMatter, matters});
  }

  /// `write` is not a plain read.
  bool mayRace(const Access& write, const Access& other) const {
    if (!write.writes() && !other.writes()) return false;
    if (write.kind == Access::Atomic && other.kind == Access::Atomic)
      return write.isBlockScoped || other.isBlockScoped;
    if (mayRaceByIndex(write, other)) return true;
    if (loadsIn(write.offset) != loadsIn(other.offset)) return false;

    if (other.kind != Access::Read)
      return write.kind != other.kind ||
             !faults_.excuse(
                 Rule::DataSelectsOne,
                 maySelectOne(write) || maySelectOne(other) ||
                     (write.site != other.site && (isUnderData(write) || isUnderData(other))));
    if (write.isAsync) return true;
    if (write.kind == Access::Atomic)
      return !faults_.excuse(Rule::LookBeforeAtomic, isLookBeforeAtomic(other));
    return !faults_.excuse(Rule::IgnoredField,
                           other.size > write.size && ignoresField(run_, other, write)) &&
           !faults_.excuse(Rule::RaisedFlag, storesOneValue(write) && isUnderData(write)) &&
           !faults_.excuse(Rule::DataSelectsOne, isEnclosed(write)) &&
           !faults_.excuse(
               Rule::OwnStore,
               (write.order < other.order && isSameInAllThreads(write)) ||
                   (write.offset->plain == other.offset->plain && alwaysFollows(write, other)));
  }

  /// Indices from data may all differ. They are not taken to where an element is updated, or where
  /// threads gather from the very elements that they replace.
  bool mayRaceByIndex(const Access& write, const Access& read) const {
    if (write.kind != Access::Write || read.kind != Access::Read || read.order > write.order ||
        !isReadFromData(context_.terms, read.offset) || storesOneValue(write))
      return false;
    // A list may have each index once. Counting or summing into it expects repeats.
    if (write.offset->plain == read.offset->plain)
      return uses(write, read) &&
             !faults_.excuse(Rule::DistinctIndices,
                             mayListEachOnce(write, read) && write.site != read.site &&
                                 !isUnderOtherData(context_.program, write) &&
                                 !isDisplaced(write.offset));
    return !dependsOn(write.offset, Data) && !inShared_ &&
           !faults_.excuse(Rule::DataSelectsOne, isSelected(write));
  }

  /// Whether the indices come from a caller out of sight, or are as many as the elements.
  bool mayListEachOnce(const Access& write, const Access& read) const {
    // One statement that reads and writes an element is how code counts.
    const bool isApart =
        context_.source.locate(write.site).line != context_.source.locate(read.site).line;
    return isGuessed(sample_.view.launch) ||
           llvm::any_of(symbolsOf(write.offset, Data), [&](const Symbol* load) {
             const Buffer& list = context_.program.buffers[load->buffer];
             if (list.space == Space::External && (inShared_ || isApart)) return true;
             return list.size != nullptr && write.buffer->size != nullptr &&
                    areEquivalent(context_.terms.mul(list.size, write.buffer->elementSize),
                                  context_.terms.mul(write.buffer->size, list.elementSize));
           });
  }

  bool isByIndex(const Collision& collision) const {
    const auto& [a, b] = collision;
    return mayRaceByIndex(*a.access, *b.access) || mayRaceByIndex(*b.access, *a.access);
  }

  /// Whether only elements of one colour or level are written, which their sources may never have.
  static bool isSelected(const Access& write) {
    return llvm::any_of(conditionsOf(write.path), [&](Term condition) {
      return llvm::any_of(conjunctsOf(condition->plain), [&](Term part) {
        return (part->op == Op::Equal || part->op == Op::Not) &&
               llvm::any_of(symbolsOf(part, Data), [&](const Symbol* load) {
                 return load->buffer != 0 && load->buffer != write.buffer->id;
               });
      });
    });
  }

  /// As in `if (x > *best) atomicMax(best, x)`, where a stale value costs only an atomic. An
  /// exchange would store what it has made of that value.
  bool isLookBeforeAtomic(const Access& read) const {
    return llvm::any_of(run_.accesses, [&](const Access& later) {
      return later.kind == Access::Atomic && later.buffer == read.buffer &&
             later.offset->plain == read.offset->plain && alwaysFollows(read, later) &&
             !(later.effect == Access::Replaces && later.value != nullptr &&
               read.value != nullptr && isMadeFrom(later.value->plain, read.value));
    });
  }

  /// Whether two threads have got a value of an index from one place, which did not change between.
  bool shareLoad(const SampleLaunch& sample, const Collision& collision, Term load) const {
    const auto& [a, b] = collision;
    auto identity = [&](const Moment& moment) {
      return sample.valuesAt(moment, ThreadValues::Loads::Identified)(load)[0];
    };
    const bool isSteady = llvm::none_of(run_.accesses, [&](const Access& access) {
      return access.writes() && llvm::any_of(symbolsOf(load, Data), [&](const Symbol* part) {
               return part->buffer == access.buffer->id;
             });
    });
    return load->symbol->type != kBool && identity(a.moment) != kUndecided &&
           identity(a.moment) == identity(b.moment) &&
           (isSteady ||
            (a.moment.block == b.moment.block && a.moment.iteration == b.moment.iteration));
  }

  bool isRace(const SampleLaunch& sample, const Collision& collision) const {
    const auto& [a, b] = collision;
    if (faults_.excuse(Rule::NarrowBlock, needsWideBlock(sample, collision)) ||
        faults_.excuse(Rule::HarmlessCollision, isHarmless(sample, collision)))
      return false;
    if (dependsOn(a.access->offset, Data) && !isByIndex(collision)) {
      // They must meet whatever the loads give, and not because a sampled stride is small.
      auto place = [&](const Collision::Side& side) {
        return sample.valuesAt(side.moment,
                               ThreadValues::Loads::Identified)(side.access->offset)[0];
      };
      if (place(a) == kUndecided || place(b) == kUndecided ||
          place(a) - place(b) != a.offset - b.offset ||
          !llvm::all_of(loadsIn(a.access->offset),
                        [&](Term load) { return shareLoad(sample, collision, load); }))
        return false;
    }
    return !faults_.excuse(Rule::SameValue, mayStoreAlike(sample, collision));
  }

  /// Whether a test says how far into a tile a block goes, and not just how many tiles there are.
  static bool boundsPlace(Term test, llvm::ArrayRef<Term> offsets) {
    const SymbolSet coordinates = symbolsOf(test, Coordinate);
    if (!coordinates.empty())
      return std::ranges::count(coordinates, Meaning::BlockIdx, &Symbol::meaning) == 0;
    const SymbolSet counters = symbolsOf(test, Counter);
    return llvm::any_of(offsets, [&](Term offset) {
      return llvm::any_of(Polynomial::of(offset).monomials(), [&](const auto& monomial) {
        return llvm::any_of(monomial.factors, [&](Term factor) {
          return factor->op == Op::Symbol && counters.contains(factor->symbol);
        });
      });
    });
  }

  /// Example sizes may break a precondition that callers keep, such as a pitch that is no less than
  /// a row. A race that needs none also shows when they are far apart, and when they are small.
  bool reportIfRobust(const Collision& race) {
    const Buffer* buffer = race.first.access->buffer;
    std::vector<Term> involved{race.first.access->offset, race.second.access->offset};
    if (!sample_.isOwn && !symbolsOf(involved, Input).empty() &&
        faults_.excuse(Rule::CallersPrecondition,
                       !search(sample_.spread(involved, *race.second.access), buffer)))
      return false;
    const std::vector<Term> offsets = involved;
    for (const Access* access : {race.first.access, race.second.access})
      llvm::copy_if(conditionsOf(access->path), std::back_inserter(involved), [&](Term test) {
        return !inShared_ || isGuessed(sample_.view.launch) || boundsPlace(test, offsets);
      });
    if (!sample_.restsOnCaller(involved)) return report(sample_, race);
    // Blocks that are narrower than a kernel's constants expect run into each other.
    if (isGuessed(sample_.view.launch) && race.first.moment.block != race.second.moment.block &&
        faults_.excuse(Rule::NarrowBlock, !search(sample_.widened(), buffer)))
      return false;
    const SampleLaunch small = sample_.shrunk(needsOthersStore(race));
    if (isGuessed(sample_.view.launch) &&
        faults_.excuse(Rule::CallersPrecondition,
                       !search(small.spread(offsets, *race.second.access), buffer)))
      return false;
    const std::optional<Collision> again = search(small, buffer);
    return !faults_.excuse(Rule::CallersPrecondition, !again) &&
           (again && isGuessed(sample_.view.launch) ? report(small, *again)
                                                    : report(sample_, race));
  }

  /// Whether a thread reads shared memory that only other threads store. A block without those
  /// would leave it unwritten, and so is none that a caller passes.
  bool needsOthersStore(const Collision& race) const {
    const Access& read = *(race.first.access->writes() ? race.second : race.first).access;
    return inShared_ && !read.writes() && llvm::none_of(run_.accesses, [&](const Access& store) {
             return store.writes() && store.buffer == read.buffer &&
                    (areEquivalent(store.offset, read.offset) || dependsOn(store.offset, Counter));
           });
  }

  /// A caller out of sight may well pass a block that is one thread wide, where the index counts
  /// threads along another axis only. So may one who chooses a grid's height.
  bool needsWideBlock(const SampleLaunch& sample, const Collision& race) const {
    const std::optional<unsigned> axis = onlyAxisBetween(sample, race);
    const Symbol* extent = axis ? withoutCasts(sample.view.extent(*axis)->plain)->symbol : nullptr;
    if (extent == nullptr || originOf(extent) != FromCaller ||
        (isGuessed(sample.view.launch) ? *axis >= 3 : *axis <= 3 || isArgument(run_, extent)))
      return false;
    const SymbolSet used =
        symbolsOf({race.first.access->offset, race.second.access->offset}, Coordinate);
    return !used.contains(context_.program.coordinate(*axis)->symbol) &&
           std::ranges::count(used, Meaning::ThreadIdx, &Symbol::meaning) > 0;
  }

  bool report(const SampleLaunch& sample, const Collision& race) {
    std::optional<Finding> finding = describeRace(sample, race, isByIndex(race));
    if (!finding) return false;
    const Access& a = *race.first.access;
    const Access& b = *race.second.access;
    Fault& fault = faults_.add(
        b.site, std::move(*finding),
        sample.classAt({&a, &b}, dependsOn(a.offset, Data) || dependsOn(b.offset, Data)));
    fault.ends = {{Symptom::Unwritten, b.buffer, &run_}};
    // The instances of a template have the same race at different steps.
    if (const Site pattern = SourceMap::patternOf(run_.kernel); inShared_ && pattern != run_.kernel)
      fault.causes = {
          {pattern,
           context_.terms.constant(context_.source.locate(b.buffer->origin.site).offset)->plain}};
    fault.restsOn = {{Symptom::WrongShape, &run_}};
    if (!inShared_) fault.restsOn.push_back({Symptom::WrongShape, &run_, &sample.view.launch});
    // A thread that leaves its row lands on another's element, and that is the overrun's doing.
    const std::optional<Wide> bytes =
        b.buffer->size != nullptr ? sample.inputs.evaluate(b.buffer->size) : std::nullopt;
    if (a.offset->plain == b.offset->plain || (a.writes() && b.writes()) ||
        race.second.offset < 0 || race.second.offset >= bytes.value_or(INT64_MAX))
      fault.restsOn.push_back({Symptom::Collision, &run_, b.buffer});
    // The guard of a statement that reads and writes keeps its threads both inside and apart.
    if (isOneStatement(context_.source, race))
      fault.restsOn.push_back(
          Symptom::ofStray(run_, sample.threadOf((a.writes() ? race.first : race.second).moment),
                           context_.source.locate(b.site).line));
    // One barrier, or one guard, mends the races between the same two barriers.
    fault.standsFor({Symptom::Collision, SourceMap::patternOf(run_.kernel).decl, nullptr,
                     (2 * barrierBefore(b)) + inShared_});
    return true;
  }

  /// Its place in the source, which the instances of a template share.
  uint64_t barrierBefore(const Access& access) const {
    const auto barrier = llvm::find_if(llvm::reverse(run_.syncPoints), [&](const SyncPoint& sync) {
      return sync.order < access.order && sync.scope != SyncPoint::Warp;
    });
    return barrier != run_.syncPoints.rend() ? context_.source.locate(barrier->site).offset : 0;
  }

  const SampleLaunch& sample_;
  Faults& faults_;
  const KernelRun& run_;
  Inquiry& context_;
  bool inShared_;
  std::set<const Buffer*> written_;
  std::set<unsigned> electing_; ///< The ids of shared buffers, and of those that atomics update.
};

void detect(const LaunchView& view, Faults& faults) {
  checkReusedStorage(view, faults);
  for (const bool inShared : {true, false})
    if (llvm::any_of(view.run.accesses, [&](const Access& access) {
          return access.writes() &&
                 (inShared ? access.buffer->space == Space::Shared : isGlobal(*access.buffer));
        }))
      forEachSample(view, false, [&](const SampleLaunch& sample) {
        return Races(sample, faults, inShared).run();
      });
}

} // namespace

const Detectors kDataRace{.inLaunch = detect, .stopsAtFirst = true};

} // namespace cudalint
