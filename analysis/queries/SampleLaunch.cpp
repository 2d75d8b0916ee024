#include "analysis/queries/SampleLaunch.h"

#include "analysis/inputs/Traits.h"
#include "analysis/queries/BlockRoom.h"

namespace cudalint {
namespace {

constexpr size_t kWorkPerWalk = 2'000'000;
/// A longer kernel gets this much for each step and thread.
constexpr size_t kWorkPerStep = 12;
constexpr size_t kWalksPerKernel = 8;
constexpr size_t kMaxEdges = 3;

void addDistinct(std::vector<Triple>& blocks, const Triple& block) {
  if (!llvm::is_contained(blocks, block)) blocks.push_back(block);
}

Triple lastOf(const Triple& grid) { return {grid[0] - 1, grid[1] - 1, grid[2] - 1}; }

/// The first launches of each kernel, and those with its least and its most threads and blocks.
std::set<const Launch*> launchesToSample(const Program& program) {
  constexpr size_t kFirstLaunches = 3;
  std::map<Site, std::vector<const Launch*>> byKernel;
  std::set<const KernelRun*> seen;
  for (const HostRun& host : program.runs)
    for (const Launch& launch : host.launches)
      if (seen.insert(launch.run.get()).second) byKernel[launch.run->kernel].push_back(&launch);
  std::set<const Launch*> chosen;
  for (const llvm::ArrayRef<const Launch*> launches : llvm::make_second_range(byKernel)) {
    chosen.insert(launches.begin(), launches.take_front(kFirstLaunches).end());
    for (const Dimensions KernelRun::* part : {&KernelRun::blockDim, &KernelRun::gridDim}) {
      const auto [least, most] = std::ranges::minmax(launches, {}, [&](const Launch* launch) {
        Wide size = 1;
        for (Term extent : *launch->run.*part) size *= constantOf(extent).value_or(1);
        return size;
      });
      chosen.insert({least, most});
    }
  }
  return chosen;
}

/// The work under a cap on the grid, whose sizes have to stay past that.
SymbolSet cappedSizesOf(const KernelRun& run) {
  return sizesIn(
      {run.gridRules[0].cappedWork, run.gridRules[1].cappedWork, run.gridRules[2].cappedWork});
}

} // namespace

SampleLaunch::SampleLaunch(const LaunchView& viewed, const Scenario& scenario)
    : view(viewed), inputs(scenario.inputs),
      isOwn(scenario.kind == Scenario::Own && !isGuessed(viewed.launch)), kind_(scenario.kind),
      kept_(scenario.modes) {
  kept_.insert_range(symbolsOf(view.block(), Input));
  if (scenario.kind == Scenario::Large) kept_.insert_range(cappedSizesOf(view.run));
}

std::optional<SampleLaunch> SampleLaunch::of(const LaunchView& view, const Scenario& scenario) {
  SampleLaunch sample(view, scenario);
  // Of a host loop's launches, take the first that happens.
  std::vector<Term> claims;
  for (Term condition : conditionsOf(view.launch.path))
    for (Term part : conjunctsOf(view.context.solver.substitute(condition, scenario.inputs)))
      if (part->kinds == Counter) claims.push_back(part);
  std::vector<Term> counters;
  for (const Symbol* counter : symbolsOf(conditionsOf(view.launch.path), Counter)) {
    counters.push_back(view.terms.variable(counter));
    sample.inputs.set(counters.back(), 0);
  }
  if (!claims.empty()) {
    const std::optional<Assignment> first = view.context.solver.findWitness({claims, {}, counters});
    if (!first) return std::nullopt;
    sample.inputs.include(*first);
  }
  // A count that the host has fetched from memory may be any number that the host lets through.
  for (const KernelArgument& argument : view.run.arguments) {
    Term given =
        argument.value.kind == Value::Integer ? withoutCasts(argument.value.term->plain) : nullptr;
    if (given == nullptr || given->op != Op::Apply || given->symbol->kind != Data ||
        !given->range.contains(kFetchedCount))
      continue;
    Assignment tried = sample.inputs;
    tried.set(given, kFetchedCount);
    if (llvm::none_of(conditionsOf(view.launch.path),
                      [&](Term condition) { return tried.refutes(condition); }))
      sample.inputs = tried;
  }
  // A caller that chooses the block is taken to fit it to the kernel's tiles.
  for (unsigned axis = 0; axis < 3; ++axis)
    if (Term threads = withoutCasts(view.extent(axis)->plain);
        threads->op == Op::Symbol && !sizesIn(threads, FromCaller).empty())
      sample.inputs.set(
          threads, std::min(sample.inputs.evaluate(threads).value_or(1), roomAlong(view, axis)));
  sample.assumeShape(false);
  return sample.findShape() ? std::optional(sample) : std::nullopt;
}

/// With no launch in sight, a coordinate that the kernel never reads has one value.
void SampleLaunch::assumeShape(bool isSmall) {
  for (unsigned i = 0; isGuessed(view.launch) && i < 6; ++i) {
    if (constantOf(view.extent(i))) continue;
    const Wide usual = guessedExtent(i, view.run.reads, isSmall);
    inputs.set(view.extent(i), i < 3 ? std::min(usual, roomAlong(view, i)) : usual);
  }
}

bool SampleLaunch::findShape() {
  Wide threads = 1;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Wide across = inputs.evaluate(view.extent(axis)->plain).value_or(0);
    // Whatever an unknown grid is, it has a first block.
    const Wide blocks = inputs.evaluate(view.extent(axis + 3)->plain).value_or(1);
    threads *= across;
    if (across < 1 || blocks < 1 || threads > kMaxThreadsPerBlock) return false;
    block[axis] = uint32_t(across);
    grid[axis] = uint32_t(std::min<Wide>(blocks, kMaxGrid[0]));
  }
  return true;
}

SampleLaunch SampleLaunch::shrunk(bool keepsBlock) const {
  SampleLaunch other = *this;
  other.inputs = withSmallSizes(inputs, kept_);
  other.assumeShape(!keepsBlock);
  return other.findShape() ? other : *this;
}

SampleLaunch SampleLaunch::widened() const {
  SampleLaunch other = *this;
  if (isGuessed(view.launch) && !constantOf(view.extent(0)) && view.run.reads[0])
    other.inputs.set(view.extent(0), roomAlong(view, 0));
  if (const Wide rows = roomAlong(view, 1);
      isGuessed(view.launch) && !constantOf(view.extent(1)) && rows <= kWarpSize) {
    other.inputs.set(view.extent(1), rows);
    other.inputs.set(view.extent(0), std::min<Wide>(roomAlong(view, 0), rows));
  }
  return other.findShape() ? other : *this;
}

SampleLaunch SampleLaunch::spread(llvm::ArrayRef<Term> terms, const Occurrence& place) const {
  SampleLaunch other = *this;
  SymbolSet kept = kept_;
  for (Term condition : conditionsOf(place.path))
    for (Term part : conjunctsOf(condition->plain))
      if (part->op == Op::LessEqual && part->operands[0]->op == Op::Symbol &&
          constantOf(part->operands[1]))
        kept.insert(part->operands[0]->symbol);
  other.inputs = withSizesFarApart(view.terms, inputs, terms, kept);
  return other.findShape() ? other : *this;
}

std::vector<Triple> SampleLaunch::cornerBlocks() const {
  std::vector<Triple> blocks{{}};
  for (unsigned axis = 0; axis < 3; ++axis) {
    Triple next = {};
    next[axis] = std::min(1U, grid[axis] - 1);
    addDistinct(blocks, next);
  }
  addDistinct(blocks, {grid[0] / 2, grid[1] / 2, grid[2] / 2});
  addDistinct(blocks, lastOf(grid));
  return blocks;
}

std::vector<Triple> SampleLaunch::edgeBlocks(llvm::ArrayRef<Step> steps) const {
  std::vector<Triple> blocks{{}};
  addDistinct(blocks, lastOf(grid));
  llvm::SetVector<Term> edges;
  for (const Step& step : steps)
    for (Term condition : conditionsOf(placeOf(step).path))
      for (Term part : conjunctsOf(condition->plain))
        if (part->op == Op::LessEqual && !dependsOn(part, kUnprovable) &&
            llvm::any_of(symbolsOf(part, Coordinate),
                         [](const Symbol* axis) { return axis->meaning == Meaning::BlockIdx; }))
          edges.insert(part);
  for (Term edge : edges.getArrayRef().take_front(kMaxEdges)) {
    std::vector<Term> claims = view.threadExists();
    claims.push_back(view.terms.equal(edge->operands[0], edge->operands[1]));
    if (const auto values = view.context.solver.findWitness({claims, {}, {}, &inputs}))
      addDistinct(blocks, view.threadOf(*values).blockIdx);
  }
  return blocks;
}

ThreadValues SampleLaunch::valuesIn(const Triple& blockIdx, ThreadValues::Loads loads) const {
  return {view.run, inputs, threadsOf(block, blockIdx), loads};
}

Thread SampleLaunch::threadOf(const Moment& moment) const {
  const unsigned row = moment.thread / block[0];
  return {{moment.thread % block[0], row % block[1], row / block[1]}, moment.block};
}

ThreadValues SampleLaunch::valuesAt(const Moment& moment, ThreadValues::Loads loads) const {
  ThreadValues values(view.run, inputs, {threadOf(moment)}, loads);
  values.setIteration(moment.iteration);
  return values;
}

Assignment SampleLaunch::coordinatesOf(const Moment& moment) const {
  Assignment values = inputs;
  const Thread thread = threadOf(moment);
  for (unsigned axis = 0; axis < 3; ++axis) {
    values.set(view.context.program.threadIdx[axis], thread.threadIdx[axis]);
    values.set(view.context.program.blockIdx[axis], thread.blockIdx[axis]);
  }
  return values;
}

std::optional<Assignment> SampleLaunch::confirm(const Moment& moment, const Occurrence& place,
                                                Term offset) const {
  std::vector<Term> claims = conditionsOf(place.path);
  if (offset != nullptr)
    claims.push_back(view.terms.equal(
        offset, view.terms.constant(valuesAt(moment, ThreadValues::Loads::Sampled)(offset)[0])));
  std::vector<Term> involved = claims;
  involved.push_back(offset);
  Assignment values = valuesAt(moment, ThreadValues::Loads::Sampled).assignmentOf(0, involved);
  values.include(coordinatesOf(moment));
  if (llvm::any_of(claims, [&](Term claim) { return values.refutes(claim); })) return std::nullopt;
  return values;
}

bool SampleLaunch::restsOnCaller(llvm::ArrayRef<Term> terms) const {
  return (isGuessed(view.launch) && !constantOf(view.extent(0))) ||
         !sizesIn(terms, FromCaller).empty();
}

FaultClass SampleLaunch::classAt(llvm::ArrayRef<const Occurrence*> places, bool needsData) const {
  needsData |= llvm::any_of(places, [](const Occurrence* place) {
    return !symbolsOf(conditionsOf(place->path), Data).empty();
  });
  return classify({.scenario = Scenario{kind_}, .isCertain = isOwn},
                  {.expectsLarge = true, .needsData = needsData});
}

void forEachSample(const LaunchView& view, bool withExamples,
                   llvm::function_ref<bool(const SampleLaunch&)> visitor) {
  Inquiry& context = view.context;
  if (!context.sampled) context.sampled = launchesToSample(context.program);
  if (!view.run.isKernel) return;
  if (!context.sampled->contains(&view.launch)) {
    // The same run may have another launch that is walked.
    if (!context.examination.walked.contains(&view.run))
      context.examination.omissions.emplace(&view.run, "a launch whose threads were not compared");
    return;
  }
  bool isFirst = true;
  for (const Scenario& scenario : view.scenarios()) {
    // Blocks of one thread are none that a kernel for several is written for.
    if (scenario.kind == Scenario::Least && view.scenarios().size() > 1) break;
    // What a host's test most often asks for is round sizes.
    const Scenario::Kind usual = scenario.mayBeRejected ? Scenario::Round : Scenario::Ragged;
    if (scenario.kind == Scenario::Ragged && usual != Scenario::Ragged) continue;
    const bool isWanted = scenario.kind == Scenario::Large
                              ? !cappedSizesOf(view.run).empty()
                              : scenario.kind == usual && (withExamples || scenario.isOtherMode);
    const std::optional<SampleLaunch> sample =
        isFirst || isWanted ? SampleLaunch::of(view, scenario) : std::nullopt;
    isFirst &= !sample;
    if (sample && visitor(*sample)) return;
  }
  if (isFirst) context.examination.omissions.emplace(&view.run, "a block whose shape is not known");
}

bool walkWithinBudget(const SampleLaunch& sample, BlockWalk& walk, llvm::ArrayRef<Step> steps) {
  Inquiry& context = sample.view.context;
  const size_t share = std::max(kWorkPerWalk, kWorkPerStep * steps.size() * sample.block[0] *
                                                  sample.block[1] * sample.block[2]);
  size_t& spent = context.walkWork[sample.view.run.kernel];
  const size_t granted = spent < kWalksPerKernel * share ? share : 0;
  size_t left = granted;
  const bool hasEnded = walk.run(steps, left);
  spent += granted - left;
  if (hasEnded) {
    context.examination.walked.insert(&sample.view.run);
    return true;
  }
  constexpr llvm::StringLiteral kReason = "too many steps to follow each thread";
  context.program.giveUps.insert({sample.view.run.kernel, kReason});
  context.examination.omissions.emplace(&sample.view.run, kReason);
  return false;
}

bool expectsSpareThreads(const SampleLaunch& sample, const Occurrence& place) {
  auto isSetting = [&](const Symbol* load) {
    return isCallersSetting(sample.view.context.program, load);
  };
  for (const Repetition* loop = place.loop; loop != nullptr; loop = loop->outer) {
    const SymbolSet symbols = symbolsOf(loop->trips);
    const SymbolSet loads = symbolsOf(loop->trips, Data);
    auto has = [&](Meaning meaning) {
      return std::ranges::count(symbols, meaning, &Symbol::meaning) > 0;
    };
    if (has(Meaning::ThreadIdx) && !has(Meaning::BlockIdx) && llvm::all_of(loads, isSetting) &&
        (!loads.empty() || sample.restsOnCaller(loop->trips)))
      return false;
  }
  // A setting that a thread's number is divided by is a group's size, which no example can guess.
  return !hasNode(conditionsOf(place.path), [&](Term term) {
    return llvm::is_contained({Op::Div, Op::Rem, Op::Shr}, term->op) &&
           llvm::any_of(symbolsOf(term->operands[1], Data), isSetting);
  });
}

} // namespace cudalint
