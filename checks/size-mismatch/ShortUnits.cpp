#include "checks/size-mismatch/ShortUnits.h"

#include "analysis/queries/SizeUnits.h"
#include "analysis/terms/Polynomial.h"
#include "checks/reporting/Wording.h"

namespace cudalint {

/// The term of a sum that has its `sizeof`, as in `n + 1 * sizeof(int)`.
static Term scaledPartOf(const Program& program, Term sum, unsigned elementSize) {
  sum = withoutCasts(sum);
  if (sum->op != Op::Add && sum->op != Op::Sub) return sum;
  const auto [first, second, unused] = sum->operands;
  if (unitOf(program, second, elementSize).isBare) return scaledPartOf(program, first, elementSize);
  return sum->op == Op::Add && unitOf(program, first, elementSize).isBare
             ? scaledPartOf(program, second, elementSize)
             : nullptr;
}

std::optional<ShortUnit> shortUnit(Program& program, Term bytes, const Buffer& buffer) {
  Terms& terms = program.terms;
  const unsigned size = buffer.elementSize;
  const SizeUnit unit = unitOf(program, bytes, size);
  const std::string each = "each element of " + nameOf(buffer) + " has " + counted(size, "byte");
  if (unit.isBare && size > 1)
    return ShortUnit{terms.mul(bytes, size), "is a count of elements, not of bytes: " + each};
  if (unit.sizeOf == nullptr) return std::nullopt;
  const std::string written = quoted(program.source.text(unit.sizeOf->origin));
  if (Term scaled = scaledPartOf(program, bytes, size); unit.sizeOf->value == size && size > 1 &&
                                                        scaled != nullptr &&
                                                        !areEquivalent(scaled, withoutCasts(bytes)))
    return ShortUnit{.meant = terms.add(scaled, terms.mul(terms.sub(bytes, scaled), size)),
                     .cause = "multiplies only one of its terms by " + written +
                              ": the sum needs parentheses",
                     .isPartial = true};
  if (!program.sizeOfs.lookup(unit.sizeOf->origin).isOfNumber || unit.sizeOf->value >= size ||
      size % unit.sizeOf->value != 0)
    return std::nullopt;
  return ShortUnit{terms.mul(bytes, size / unit.sizeOf->value), "uses " + written + ", but " + each,
                   unit.sizeOf};
}

} // namespace cudalint
