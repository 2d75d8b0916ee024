#include "analysis/evaluator/ForeignSizes.h"

#include <llvm/ADT/MapVector.h>

namespace cudalint {

static bool isForeign(Term term) {
  return term->symbol != nullptr && term->symbol->isForeign && term->symbol->type.bits >= 16 &&
         llvm::all_of(term->children(), [](Term operand) { return operand->op == Op::Constant; });
}

/// Code that does not compile may have set a variable from a header that is missing. A field of a
/// caller's object was no constant before either.
static bool mayBeConstant(const Program& program, const HostRun& host, const Symbol& size) {
  const Buffer& holder = program.buffers[size.buffer];
  return host.runsBrokenCode &&
         (size.buffer == 0 || (holder.space != Space::External && holder.name != "this"));
}

/// A size is called after the variable that holds it alone, or else as the kernel calls it.
static Symbol inputFor(const Program& program, Term size, const Launch& launch) {
  Symbol input{
      .kind = Input, .meaning = Meaning::Parameter, .type = size->symbol->type, .isForeign = true};
  input.site = launch.site;
  input.range = size->symbol->range;
  if (const Buffer& holder = program.buffers[size->symbol->buffer];
      holder.isVariable && !holder.name.empty() && constantOf(holder.size) == input.type.bits / 8) {
    input.name = holder.name;
    input.site = holder.origin.site;
    return input;
  }
  for (const KernelArgument& argument : launch.run->arguments)
    if (argument.value.kind == Value::Integer &&
        withoutCasts(argument.value.term)->op == Op::Alias &&
        withoutCasts(withoutCasts(argument.value.term)->operands[0])->plain == size) {
      input.name = argument.name;
      break;
    }
  return input;
}

/// Whether a value is a sum or a product with the term in it.
static bool growsWith(Term value, Term size) {
  bool grows = false;
  visit(value->plain, [&](Term term) {
    grows |= term == size;
    return llvm::is_contained({Op::Add, Op::Sub, Op::Mul, Op::Shl, Op::Cast, Op::Wrap}, term->op);
  });
  return grows;
}

/// A number that only shapes the grid may be anything, such as a count of multiprocessors.
static bool measuresWork(Term size, const Launch& launch) {
  return llvm::any_of(launch.run->arguments,
                      [&](const KernelArgument& argument) {
                        return argument.value.kind == Value::Integer &&
                               growsWith(argument.value.term, size);
                      }) ||
         llvm::any_of(launch.run->accesses, [&](const Access& access) {
           return access.buffer->size != nullptr && growsWith(access.buffer->size, size);
         });
}

void adoptForeignSizes(Program& program) {
  llvm::MapVector<Term, Symbol> inputs;
  for (const HostRun& host : program.runs)
    for (const Launch& launch : host.launches)
      for (Term extent : launch.run->gridDim)
        visit(extent->plain, [&](Term term) {
          if (isForeign(term) && !mayBeConstant(program, host, *term->symbol) &&
              !inputs.contains(term) && measuresWork(term, launch))
            inputs.try_emplace(term, inputFor(program, term, launch));
          return term->op != Op::Apply && dependsOn(term, Unknown);
        });
  program.terms.redefine(inputs.getArrayRef());
}

} // namespace cudalint
