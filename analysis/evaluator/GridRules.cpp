#include "analysis/evaluator/GridRules.h"

namespace cudalint {

/// The two values of `min(a, b)`, however that is written.
static std::optional<std::pair<Term, Term>> minimumOf(Term term) {
  if (term->op == Op::Min) return std::pair(term->operands[0], term->operands[1]);
  if (term->op != Op::Select || term->operands[0]->op != Op::LessEqual) return std::nullopt;
  return std::pair(term->operands[1], term->operands[2]);
}

/// The work and the tile of `(work + tile - 1) / tile`, of `(work - 1) / tile + 1`, or of `work /
/// tile` plus one for a rest.
static std::optional<std::pair<Term, Wide>> ceilingOf(Term term) {
  if (term->op == Op::Add && constantOf(term->operands[1]) == 1 && isQuotient(term->operands[0]))
    if (const auto [less, tile, unused] = term->operands[0]->operands;
        constantOf(tile) > 1 && withoutCasts(less)->op == Op::Add &&
        constantOf(withoutCasts(less)->operands[1]) == -1)
      return std::pair(withoutCasts(less)->operands[0], tile->value);
  const bool addsOne = term->op == Op::Select &&
                       hasNode(term->operands[0], [](Term node) { return node->op == Op::Rem; });
  for (Term quotient : addsOne ? term->children().drop_front() : llvm::ArrayRef(term)) {
    quotient = withoutCasts(quotient);
    const Wide tile = quotient->op == Op::Div ? constantOf(quotient->operands[1]).value_or(0) : 0;
    if (tile < 2) continue;
    Term sum = withoutCasts(quotient->operands[0]);
    if (addsOne) return std::pair(sum, tile);
    if (sum->op == Op::Add && constantOf(sum->operands[1]) == tile - 1)
      return std::pair(sum->operands[0], tile);
  }
  return std::nullopt;
}

static bool growsWithWork(Term term) {
  return llvm::any_of(symbolsOf(term), [](const Symbol* symbol) {
    return symbol->meaning != Meaning::Multiprocessors;
  });
}

GridRule gridRuleOf(Term extent) {
  Term plain = withoutCasts(extent->plain);
  GridRule rule{
      .roundsUp =
          hasNode(plain, [](Term node) { return node->op == Op::Div || node->op == Op::Shr; }) &&
          hasNode(plain, [](Term node) { return node->op == Op::Add; })};
  if (const std::optional<std::pair<Term, Wide>> parts = ceilingOf(plain))
    std::tie(rule.work, rule.tile) = *parts;
  if (const auto sides = minimumOf(plain);
      sides && growsWithWork(sides->first) != growsWithWork(sides->second)) {
    const auto [work, cap] =
        growsWithWork(sides->first) ? *sides : std::pair(sides->second, sides->first);
    // `max(work, 1)` is no cap.
    if (constantOf(cap).value_or(2) > 1) rule.cappedWork = work;
  }
  return rule;
}

} // namespace cudalint
