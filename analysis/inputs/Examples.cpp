#include "analysis/inputs/Examples.h"

#include "analysis/inputs/Origins.h"
#include "analysis/solver/RangeSearch.h"

namespace cudalint {
namespace {

constexpr Wide kMaxArgumentCount = 10;
constexpr Wide kUsualTile = 32;
constexpr size_t kMaxOtherModes = 6;
/// Values that may be tried and taken back, beyond one for each input.
constexpr size_t kMaxRetries = 200;
constexpr unsigned kStepsToSolve = 64;
constexpr std::array kBothWays{false, true};

/// The value to try first for the `rank`th of `count` sizes. Sizes differ from each other, and
/// their product stays within 32 bits.
Wide preferredSize(Scenario::Kind kind, size_t rank, size_t count) {
  using Row = std::array<Wide, 4>;
  // Ragged sizes stay multiples of 8, which vector types ask of their callers. A size that a user
  // types gets one more.
  static constexpr std::array<Row, 3> kFew{
      {{1000, 600, 360, 200}, {15360, 3840, 0, 0}, {100'000'008, 0, 0, 0}}};
  static constexpr std::array<Row, 3> kMany{
      {{200, 120, 72, 40}, {384, 128, 64, 32}, {5000, 3000, 40, 24}}};
  if (kind == Scenario::Least) return 1;
  const size_t row = kind - Scenario::Ragged;
  const bool few = count <= 3 && kFew[row][count - 1] != 0;
  if (few || rank < 4) return (few ? kFew : kMany)[row][rank];
  // Further sizes are small, and differ from these and from their neighbours.
  static constexpr std::array<Row, 3> kRest{
      {{24, 56, 88, 104}, {16, 96, 160, 192}, {16, 56, 88, 104}}};
  return kRest[row][rank % 4];
}

Wide preferredOther(Scenario::Kind kind, const Symbol* input) {
  const bool least = kind == Scenario::Least;
  switch (input->meaning) {
  case Meaning::BlockDim: return least ? 1 : kind == Scenario::Large ? 32 : 16;
  case Meaning::GridDim: return least ? 1 : 3;
  case Meaning::Multiprocessors: return least ? 1 : 132;
  case Meaning::MemorySize: return Wide(8) << 30;
  case Meaning::CurrentDevice: return 0;
  case Meaning::TensorProperty: return 1; // As a device's type, that is CUDA.
  default: return kind == Scenario::Round ? 2 : 1;
  }
}

class Chooser {
public:
  Chooser(Terms& terms, Solver& solver, llvm::ArrayRef<Term> subject, llvm::ArrayRef<Term> context,
          llvm::ArrayRef<Term> extents)
      : terms_(terms), solver_(solver), extents_(extents) {
    for (Term term : subject)
      if (term != nullptr && dependsOn(term, Input)) subject_.push_back(term->plain);
    for (Term condition : context)
      if (dependsOn(condition, Input)) llvm::append_range(context_, conjunctsOf(condition->plain));
  }

  std::vector<Scenario> run() {
    if (subject_.empty()) return {Scenario{}};
    std::vector<Scenario> scenarios;
    Assignment arguments;
    for (const Symbol* input : symbolsOf(subject_, Input))
      if (input->meaning == Meaning::ArgumentCount) {
        arguments.set(terms_.variable(input), 1);
        if (allows(arguments) && remaining(arguments).empty())
          scenarios.push_back({Scenario::Own, arguments});
        arguments = fullestCommandLine(terms_.variable(input));
      }
    const SymbolSet inputs = remaining(arguments);
    if (inputs.empty() && !scenarios.empty()) return scenarios;
    findModes(inputs);
    auto add = [&](Scenario::Kind kind, const Assignment& fixed, bool isOtherMode) {
      Scenario scenario{.kind = kind, .inputs = fixed, .isOtherMode = isOtherMode};
      scenario.modes.insert_range(llvm::make_first_range(modes_));
      if (allows(fixed) && complete(scenario, inputs)) scenarios.push_back(std::move(scenario));
    };
    for (const auto kind : {Scenario::Ragged, Scenario::Round, Scenario::Large})
      add(kind, arguments, false);
    size_t others = 0;
    for (const auto& [mode, values] : modes_)
      for (const Wide value : values) {
        Assignment fixed = arguments;
        fixed.set(terms_.variable(mode), value);
        const Scenario* usual = scenarioOf(scenarios, Scenario::Ragged);
        if ((usual != nullptr && usual->inputs.lookup(terms_.variable(mode)) == value) ||
            ++others > kMaxOtherModes)
          continue;
        add(Scenario::Ragged, fixed, true);
        if (inputs.size() > modes_.size()) add(Scenario::Round, fixed, true);
      }
    add(Scenario::Least, arguments, false);
    return scenarios;
  }

private:
  SymbolSet remaining(const Assignment& fixed) {
    return symbolsOf(solver_.substitute(subject_, fixed), Input);
  }

  /// A flag, or a number that is only tested for being some constant, with the values that it
  /// names.
  void findModes(const SymbolSet& inputs) {
    std::map<const Symbol*, std::set<Wide>> named;
    SymbolSet counted;
    for (Term extent : extents_) counted.insert(withoutCasts(extent->plain)->symbol);
    visit(subject_, [&](Term term) {
      for (Term operand : term->children()) {
        if (operand->op != Op::Symbol || operand->kinds != Input) continue;
        if (const auto value =
                term->op == Op::Equal
                    ? constantOf(term->operands[term->operands[0] == operand ? 1 : 0])
                    : std::nullopt)
          named[operand->symbol].insert(*value);
        else if (operand->symbol->type != kBool)
          counted.insert(operand->symbol);
      }
      return dependsOn(term, Input);
    });
    for (const Symbol* input : inputs)
      if (input->type == kBool)
        modes_[input] = {0, 1};
      else if (isSize(input) && named.contains(input) && !counted.contains(input))
        modes_[input] = named[input];
  }

  bool allows(const Assignment& inputs) {
    return searchRanges(solver_.substitute(context_, inputs), {}, 0).kind != Answer::Impossible;
  }

  /// The argument count that lets the most inputs through.
  Assignment fullestCommandLine(Term argumentCount) {
    Assignment best;
    best.set(argumentCount, 1);
    size_t most = allows(best) ? remaining(best).size() : 0;
    for (Wide count = 2; count <= kMaxArgumentCount; ++count) {
      Assignment candidate;
      candidate.set(argumentCount, count);
      if (const size_t inputs = remaining(candidate).size(); inputs > most && allows(candidate)) {
        most = inputs;
        best = candidate;
      }
    }
    return best;
  }

  /// Values near `preferred` that the constants in the host's conditions suggest.
  std::vector<Wide> candidates(const Symbol* input, Wide preferred,
                               llvm::ArrayRef<Term> conditions) {
    std::vector<Wide> values{preferred};
    visit(conditions, [&](Term term) {
      if (term->op == Op::Constant && term->value > 0)
        values.insert(values.end(), {term->value, term->value + 8, term->value - 8,
                                     ceilDivide(preferred, term->value) * term->value});
      return true;
    });
    values.insert(values.end(), {1024, 256, 32, 8, 2, 1, 0});
    if (input->range && input->range->high < preferred) values.push_back(input->range->high);
    auto distance = [&](Wide value) { return std::max(value - preferred, preferred - value); };
    llvm::sort(values, [&](Wide a, Wide b) {
      return std::pair(distance(a), a) < std::pair(distance(b), b);
    });
    values.erase(llvm::unique(values), values.end());
    const Range range = terms_.variable(input)->range.meet({0, Range::kLimit});
    std::erase_if(values, [&](Wide value) { return !range.contains(value); });
    return values;
  }

  /// Whether a term is an input, or a choice between that and a default.
  static bool isJust(Term term, const Symbol* input) {
    term = withoutCasts(term);
    return term->op == Op::Select
               ? isJust(term->operands[1], input) || isJust(term->operands[2], input)
               : term->symbol == input;
  }

  bool isExponent(const Symbol* input) const {
    bool shifts = false;
    visit(subject_, [&](Term term) {
      shifts |= term->op == Op::Shl && isJust(term->operands[1], input);
      return dependsOn(term, Input);
    });
    return shifts;
  }

  /// As in `n / 2` and `(n - 1) / 2`.
  bool isHalved(const Symbol* input) const {
    bool halves = false;
    visit(subject_, [&](Term term) {
      if (term->op == Op::Div && constantOf(term->operands[1]) == 2) {
        const SymbolSet used = symbolsOf(term->operands[0]);
        halves |= used.size() == 1 && used[0] == input;
      }
      return dependsOn(term, Input);
    });
    return halves;
  }

  bool isFlat() const {
    return !extents_.empty() && constantOf(extents_[1]) == 1 && constantOf(extents_[2]) == 1;
  }

  void addVariant(Scenario& scenario, const SymbolSet& inputs) {
    for (const Symbol* input : inputs) {
      Term size = terms_.variable(input);
      const Wide value = scenario.inputs.lookup(size).value_or(1);
      const bool isBlock = isFlat() && value == kUsualTile && blockSizeFor(input, scenario.kind);
      if (originOf(input) != FromCaller || !isSize(input) ||
          !(isBlock || (value % 2 == 0 && isHalved(input))))
        continue;
      Assignment variant = scenario.variants.empty() ? scenario.inputs : scenario.variants.front();
      variant.set(size, isBlock ? 4 * value : value + 1);
      if (allows(variant)) scenario.variants = {variant};
    }
  }

  void addKindVariants(Scenario& least, const SymbolSet& inputs) {
    constexpr Wide kKindSize = 256;
    Assignment square = least.inputs;
    Assignment roomy = least.inputs;
    llvm::SmallVector<Term> lengths;
    bool choosesBlock = false;
    for (const Symbol* input : inputs) {
      Term size = terms_.variable(input);
      if (!isSize(input) || modes_.contains(input) || isExponent(input) ||
          !size->range.contains(kKindSize))
        continue;
      const bool isBlock = blockSizeFor(input, least.kind).has_value();
      square.set(size, isBlock || isTile(input) ? kUsualTile / 2 : kKindSize);
      if (isBlock) roomy.set(size, isFlat() ? kKindSize : kUsualTile / 2);
      if (!isBlock && !isTile(input)) lengths.push_back(size);
      choosesBlock |= isBlock;
    }
    // A launch that the GPU rejects shows no fault, and so says nothing.
    auto add = [&](const Assignment& variant) {
      Wide threads = 1;
      for (Term extent : extents_.take_front(3)) threads *= variant.evaluate(extent).value_or(1);
      if (threads <= kMaxThreadsPerBlock && allows(variant)) least.variants.push_back(variant);
    };
    add(square);
    if (choosesBlock) add(roomy);
    // A kernel's steps may have other factors than 2.
    for (const Wide length : {kKindSize * kKindSize, kKindSize * kKindSize * 3 * 5})
      if (lengths.size() == 1 && lengths[0]->range.contains(length)) {
        square.set(lengths[0], length);
        add(square);
      }
    for (Term length : lengths) square.set(length, kKindSize / 16 * 3 * 5);
    if (lengths.size() > 1) add(square);
  }

  /// Whether a size is used as the number of threads in a block, or as a divisor, like a tile's.
  bool isTile(const Symbol* input) const {
    bool divides = false;
    visit(subject_, [&](Term term) {
      divides |= term->op == Op::Div && isJust(term->operands[1], input);
      return dependsOn(term, Input);
    });
    return divides;
  }

  /// What to add to a multiple of 8, so that the blocks do not divide it.
  Wide raggedness(const Symbol* input) const {
    if (originOf(input) == FromUser) return 1;
    for (size_t axis = 0; axis < 3 && !extents_.empty(); ++axis)
      if (const Wide threads = constantOf(extents_[axis]).value_or(0);
          (threads == 4 || threads == 8) && mentions(extents_[axis + 3], input))
        return threads / 2;
    return 0;
  }

  /// The threads a block that go with an input which is just that: its default, or a warp.
  std::optional<Wide> blockSizeFor(const Symbol* input, Scenario::Kind kind) const {
    for (size_t axis = 0; axis < 3 && !extents_.empty(); ++axis) {
      Term threads = withoutCasts(extents_[axis]->plain);
      if (!isJust(threads, input)) continue;
      // The threads of an only block are the size of the work, which may also be large.
      const bool isWork = constantOf(extents_[axis + 3]) == 1;
      if (isWork && kind != Scenario::Ragged) return std::nullopt;
      for (Term choice :
           threads->op == Op::Select ? threads->children().drop_front() : llvm::ArrayRef<Term>())
        if (constantOf(choice)) return constantOf(choice);
      if (!isWork) return kUsualTile;
      // Its sides have to multiply to no more than a block holds.
      constexpr std::array<Wide, 3> kSides{8, 6, 4};
      const auto given =
          llvm::count_if(extents_.take_front(3), [](Term side) { return dependsOn(side, Input); });
      return given > 1 ? std::optional(kSides[axis]) : std::nullopt;
    }
    return std::nullopt;
  }

  struct Wish {
    const Symbol* input;
    Wide preferred;
  };

  /// The values to try for an input under its `own` conditions, best first.
  std::vector<Wide> valuesFor(const Wish& wish, llvm::ArrayRef<Term> own) {
    std::vector<Wide> values = candidates(wish.input, wish.preferred, own);
    // Conditions that leave only this input open may have a solution that no constant suggests.
    std::vector<Term> closed;
    llvm::copy_if(own, std::back_inserter(closed),
                  [](Term condition) { return symbolsOf(condition).size() == 1; });
    Term input = terms_.variable(wish.input);
    for (const bool goesUp : closed.empty() ? llvm::ArrayRef<bool>() : llvm::ArrayRef(kBothWays)) {
      std::vector<Term> claims = closed;
      claims.push_back(
          terms_.lessEqual(terms_.constant(goesUp ? wish.preferred : 1), input)->plain);
      if (!goesUp) claims.push_back(terms_.less(input, terms_.constant(wish.preferred))->plain);
      if (const auto value =
              searchRanges(claims, terms_.mul(input, goesUp ? 1 : -1)->plain, kStepsToSolve)
                  .values.lookup(input);
          value && !llvm::is_contained(values, *value))
        values.push_back(*value);
    }
    return values;
  }

  /// Gives each input the nearest value that the `open` conditions allow, and goes back on a choice
  /// that leaves a later input none.
  bool choose(Scenario& scenario, llvm::ArrayRef<Wish> wishes, const std::vector<Term>& open,
              size_t& tries) {
    if (wishes.empty()) return true;
    const Wish& wish = wishes.front();
    std::vector<Term> own;
    llvm::copy_if(open, std::back_inserter(own),
                  [&](Term condition) { return mentions(condition, wish.input); });
    Assignment chosen;
    for (const Wide value : valuesFor(wish, own)) {
      chosen.set(terms_.variable(wish.input), value);
      std::vector<Term> rest = open;
      if (!own.empty()) {
        if (searchRanges(solver_.substitute(own, chosen), {}, 0).kind == Answer::Impossible)
          continue;
        rest = solver_.substitute(open, chosen);
        std::erase_if(rest, isTrue);
        if (searchRanges(rest, {}, 0).kind == Answer::Impossible) continue;
      }
      if (tries == 0) return false;
      --tries;
      scenario.inputs.include(chosen);
      if (choose(scenario, wishes.drop_front(), rest, tries)) return true;
      // Another value for an input that no condition mentions would change nothing.
      if (own.empty()) return false;
    }
    return false;
  }

  /// Whether a condition says that an input equals something else, which then decides it.
  static bool isDefinedBy(Term condition, const Symbol* input) {
    return condition->op == Op::Equal && llvm::any_of(condition->children(), [&](Term side) {
             return side->symbol == input && symbolsOf(condition, Input).size() > 1;
           });
  }

  /// A grid that is rounded down has no block for a small size, and so would show nothing.
  void fillGrid(const Scenario& scenario, std::vector<Wish>& wishes) {
    constexpr unsigned kMaxGrowths = 3;
    const Wide factor = scenario.kind == Scenario::Ragged ? 5 : 8;
    Assignment values = scenario.inputs;
    for (const Wish& wish : wishes) values.set(terms_.variable(wish.input), wish.preferred);
    for (Term extent : extents_.drop_front(std::min<size_t>(3, extents_.size()))) {
      Term blocks = withoutCasts(extent->plain);
      const auto work = llvm::find_if(wishes, [&](const Wish& wish) {
        return isQuotient(blocks) && isSize(wish.input) &&
               mentions(blocks->operands[0], wish.input);
      });
      for (unsigned i = 0; work != wishes.end() && i < kMaxGrowths && values.evaluate(blocks) == 0;
           ++i)
        values.set(terms_.variable(work->input), work->preferred *= factor);
    }
  }

  bool complete(Scenario& scenario, const SymbolSet& inputs) {
    const std::vector<Term> conditions = solver_.substitute(context_, scenario.inputs);
    SymbolSet extents = inputs;
    extents.remove_if([&](const Symbol* input) {
      return !isSize(input) || modes_.contains(input) || isTile(input) || isExponent(input) ||
             blockSizeFor(input, scenario.kind);
    });
    size_t rank = 0;
    std::vector<Wish> wishes;
    std::vector<Wish> defined;
    for (const Symbol* input : inputs) {
      Wide preferred = preferredOther(scenario.kind, input);
      if (scenario.inputs.lookup(terms_.variable(input))) continue;
      if (modes_.contains(input))
        preferred = input->type == kBool ? 1 : *modes_[input].rbegin() + 1;
      else if (extents.contains(input))
        preferred = preferredSize(scenario.kind, rank++, extents.size()) +
                    (scenario.kind == Scenario::Ragged ? raggedness(input) : 0);
      else if (isSize(input) && scenario.kind != Scenario::Least)
        preferred = isExponent(input) ? 14 + (4 * (scenario.kind - Scenario::Ragged))
                                      : blockSizeFor(input, scenario.kind).value_or(kUsualTile);
      const bool isDefined =
          llvm::any_of(conditions, [&](Term condition) { return isDefinedBy(condition, input); });
      (isDefined ? defined : wishes).push_back({input, preferred});
    }
    llvm::append_range(wishes, defined);
    if (scenario.kind != Scenario::Least) fillGrid(scenario, wishes);
    size_t tries = wishes.size() + kMaxRetries;
    if (!choose(scenario, wishes, conditions, tries)) return false;
    addVariant(scenario, inputs);
    if (scenario.kind == Scenario::Least) addKindVariants(scenario, inputs);
    scenario.mayBeRejected = llvm::any_of(conditions, [&](Term condition) {
      return dependsOn(solver_.substitute(condition, scenario.inputs), Unknown) &&
             llvm::any_of(symbolsOf(condition, Input),
                          [&](const Symbol* input) { return inputs.contains(input); });
    });
    return true;
  }

  Terms& terms_;
  Solver& solver_;
  llvm::ArrayRef<Term> extents_;
  std::vector<Term> subject_, context_;
  llvm::MapVector<const Symbol*, std::set<Wide>> modes_;
};

} // namespace

std::vector<Scenario> scenariosFor(Terms& terms, Solver& solver, llvm::ArrayRef<Term> subject,
                                   llvm::ArrayRef<Term> context, llvm::ArrayRef<Term> extents) {
  return Chooser(terms, solver, subject, context, extents).run();
}

} // namespace cudalint
