#include "checks/size-limit/Limit.h"

#include "analysis/queries/Names.h"
#include "analysis/terms/Polynomial.h"

namespace cudalint {
namespace {

constexpr size_t kMaxFormulaLength = 120;

class Printer {
public:
  Printer(const Program& program, bool isCode) : program_(program), isCode_(isCode) {}

  bool isWhole = true;

  /// In parentheses, unless it binds at least as tightly as `outer`.
  std::string print(Term term, int outer = 0) {
    if (const Tensor* tensor = tensorWith(term)) return tensor->name + ".numel()";
    const auto [a, b, c] = term->operands;
    auto infix = [&](const char* sign, int own, const std::string& left, Term right) {
      const std::string text = left + sign + print(right, own + 1);
      return own < outer ? "(" + text + ")" : text;
    };
    switch (term->op) {
    case Op::Constant: return toString(term->value);
    case Op::Symbol: return name(term);
    case Op::Cast:
    case Op::Wrap: return print(a, outer);
    case Op::Add:
      if (constantOf(b) < 0 && constantOf(b)) {
        const std::string text = print(a, 2) + " - " + toString(-b->value);
        return outer > 2 ? "(" + text + ")" : text;
      }
      if (b->op == Op::Mul && constantOf(b->operands[1]) == -1)
        return infix(" - ", 2, print(a, 2), b->operands[0]);
      return infix(" + ", 2, print(a, 2), b);
    case Op::Sub: return infix(" - ", 2, print(a, 2), b);
    case Op::Mul:
      return infix(" * ", 3,
                   isCode_ && a->op != Op::Mul ? "int64_t(" + print(a) + ")" : print(a, 3), b);
    case Op::Div: return infix(" / ", 3, print(a, 3), b);
    case Op::Rem: return infix(" % ", 3, print(a, 3), b);
    case Op::Shl: return infix(" << ", 1, print(a, 3), b);
    case Op::Shr: return infix(" >> ", 1, print(a, 3), b);
    case Op::Min:
    case Op::Max:
      isWhole &= !isCode_;
      return (term->op == Op::Min ? "min(" : "max(") + print(a) + ", " + print(b) + ")";
    default: isWhole = false; return "";
    }
  }

private:
  const Tensor* tensorWith(Term elements) const {
    if (elements->op != Op::Mul) return nullptr;
    const auto found = llvm::find_if(program_.tensors, [&](const Tensor& tensor) {
      return tensor.source == Tensor::Argument && tensor.site.decl != nullptr &&
             tensor.elements != nullptr && areEquivalent(tensor.elements, elements);
    });
    return found != program_.tensors.end() ? &*found : nullptr;
  }

  std::string name(Term input) {
    const std::string text = nameOf(program_, input);
    isWhole &= input->symbol->kind == Input && text != "?";
    return text;
  }

  const Program& program_;
  bool isCode_;
};

/// In order, if a term is a product of named inputs.
std::optional<std::vector<llvm::StringRef>> factorsOf(Term term) {
  const Polynomial product = Polynomial::of(term);
  if (product.monomials().size() != 1 || product.monomials()[0].coefficient != 1)
    return std::nullopt;
  std::vector<llvm::StringRef> names;
  for (Term factor : product.monomials()[0].factors) {
    if (factor->op != Op::Symbol || factor->symbol->name.empty()) return std::nullopt;
    names.emplace_back(factor->symbol->name);
  }
  llvm::sort(names);
  return names;
}

} // namespace

Term elementsIn(Terms& terms, const Buffer& buffer) {
  const Polynomial bytes = Polynomial::of(buffer.size);
  if (bytes.monomials().size() != 1 || bytes.monomials()[0].coefficient % buffer.elementSize != 0)
    return terms.div(buffer.size, terms.constant(buffer.elementSize))->plain;
  Term product = terms.constant(1);
  for (Term factor : bytes.monomials()[0].factors) product = terms.mul(product, factor);
  return terms.mul(product, bytes.monomials()[0].coefficient / buffer.elementSize)->plain;
}

Limit atMost(Terms& terms, Term value, Term bound) {
  value = withoutCasts(value->plain);
  bound = withoutCasts(bound->plain);
  for (std::optional<Wide> most = constantOf(bound); most && value->children().size() == 2;) {
    const Wide operand = constantOf(value->operands[1]).value_or(0);
    if (value->op == Op::Add && operand != 0)
      *most -= operand;
    else if (value->op == Op::Mul && operand > 0)
      most = floorDivide(*most, operand);
    else if (value->op == Op::Div && operand > 0)
      most = (*most * operand) + operand - 1;
    else
      break;
    value = withoutCasts(value->operands[0]);
    bound = terms.constant(*most)->plain;
  }
  return {value, Limit::AtMost, bound};
}

bool implies(const Limit& first, const Limit& second) {
  if (first.value == nullptr || second.value == nullptr)
    return first.value == second.value && first.words == second.words;
  const std::optional<Wide> own = constantOf(first.bound);
  const std::optional<Wide> other = constantOf(second.bound);
  if (first.relation != second.relation) return false;
  if (!own || !other || first.relation == Limit::MultipleOf)
    return areEquivalent(first.value, second.value) &&
           (own && other ? *own % *other == 0 : areEquivalent(first.bound, second.bound));
  if (first.relation == Limit::AtMost ? *own > *other : *own < *other) return false;
  // A product bounds its factors. Each run of a function has inputs of its own, under the same
  // names.
  const std::optional<std::vector<llvm::StringRef>> whole = factorsOf(first.value);
  const std::optional<std::vector<llvm::StringRef>> part = factorsOf(second.value);
  return areEquivalent(first.value, second.value) ||
         (whole && part && (first.relation == Limit::AtMost || *other == 1) &&
          std::ranges::includes(*whole, *part));
}

std::optional<std::string> formulaOf(const Program& program, Term term, bool isCode) {
  if (term->plain->depth > kMaxFormulaLength / 8) return std::nullopt;
  Printer printer(program, isCode);
  const std::string text = printer.print(term->plain);
  return printer.isWhole && text.size() <= kMaxFormulaLength ? std::optional(text) : std::nullopt;
}

std::optional<std::string> formulaOf(const Program& program, const Limit& limit, bool isCode) {
  if (limit.value == nullptr) {
    const std::string& text = isCode ? limit.test : limit.words;
    return !text.empty() ? std::optional(text) : std::nullopt;
  }
  const std::optional<std::string> value = formulaOf(program, limit.value, isCode);
  const std::optional<std::string> bound = formulaOf(program, limit.bound, isCode);
  if (!value || !bound) return std::nullopt;
  const std::optional<Wide> number = constantOf(limit.bound);
  if (limit.relation == Limit::MultipleOf)
    return (llvm::StringRef(*value).contains(" ") ? "(" + *value + ")" : *value) + " % " + *bound +
           " == 0";
  if (limit.relation == Limit::AtLeast) return *value + (number == 1 ? " > 0" : " >= " + *bound);
  return *value + (isCode                 ? " <= " + *bound
                   : number == INT32_MAX  ? " < 2^31"
                   : number == UINT32_MAX ? " < 2^32"
                                          : " <= " + *bound);
}

} // namespace cudalint
