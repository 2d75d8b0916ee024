#pragma once

#include "analysis/evaluator/Machine.h"

#include <clang/AST/ExprCXX.h>

namespace cudalint {

/// A call whose arguments have been evaluated.
struct Call {
  struct Argument {
    /// The address, for a reference or an aggregate.
    Value value;
    const clang::Expr* expression;

    clang::QualType type() const { return expression->getType(); }
    bool isDefault() const { return llvm::isa<clang::CXXDefaultArgExpr>(expression); }
  };

  const clang::Expr* site = nullptr;
  const clang::FunctionDecl* callee = nullptr; ///< Null if it is not known.
  llvm::StringRef name = {};
  Value self = {};
  clang::QualType selfType = {}; ///< As written, before any conversion to a base class.
  llvm::SmallVector<Argument, 4> arguments = {};
  Value slot = {}; ///< Where an aggregate result goes. A constructor's is `self`.

  bool isConstruction() const { return llvm::isa_and_nonnull<clang::CXXConstructorDecl>(callee); }
  clang::OverloadedOperatorKind overloaded() const { return callee->getOverloadedOperator(); }
  /// An argument's scalar, loaded if it was passed by reference.
  Value scalar(Machine& machine, size_t index) const;
  Term integer(Machine& machine, size_t index) const {
    return machine.asInteger(scalar(machine, index));
  }
  /// Stores through the pointer at an index, with the type that it points to.
  void storeAt(Machine& machine, size_t index, const Value& value) const;
  /// Gives back a scalar, in a temporary if the call yields a reference.
  Value yield(Machine& machine, const Value& value) const;
};

// What library functions do. Each gives the call's result, or nothing if the function is not its.
std::optional<Value> modelHostApi(Machine& machine, const Call& call);
std::optional<Value> modelLibraries(Machine& machine, const Call& call);
std::optional<Value> modelWarpLibrary(Machine& machine, const Call& call);
std::optional<Value> modelAsyncLibrary(Machine& machine, const Call& call);
std::optional<Value> modelSynchronization(Machine& machine, const Call& call);
std::optional<Value> modelDeviceLibrary(Machine& machine, const Call& call);
std::optional<Value> modelSmallFloats(Machine& machine, const Call& call);
std::optional<Value> modelStandardLibrary(Machine& machine, const Call& call);
std::optional<Value> modelInputOutput(Machine& machine, const Call& call);
std::optional<Value> modelText(Machine& machine, const Call& call);
std::optional<Value> modelContainer(Machine& machine, const Call& call);
std::optional<Value> modelMap(Machine& machine, const Call& call);
std::optional<Value> modelPointerClass(Machine& machine, const Call& call);
std::optional<Value> modelOptional(Machine& machine, const Call& call);

/// What any code may do with a call's arguments. The result is unknown.
Value modelOutOfSight(Machine& machine, const Call& call);

/// Fills a cudaDeviceProp with the values of a real GPU.
void describeDevice(Machine& machine, const Value& target, clang::QualType type, Site site);
Transfer transferOf(Machine& machine, const Call& call, const ApiFunction& api);
/// An array holds the letters of its literal only if they are no more than this.
inline constexpr int64_t kMaxTextLength = 128;
/// Where a string keeps a number that stands for its literal, after its pointer and its length.
inline constexpr int64_t kTextIdentityOffset = 16;
/// That number, for an expression that is a literal.
std::optional<Wide> identityOfText(Machine& machine, const Value& text);
/// The length of a C string whose letters are known.
std::optional<Wide> lengthOfText(Machine& machine, const Value& text);
/// Whether an optional of the type `held` has a value.
Term isEngaged(Machine& machine, const Value& optional, clang::QualType held);
/// What a pointer or a class like one points to, or null for any other type.
clang::QualType pointeeOf(clang::QualType type);
/// The address that an argument of such a type holds, or nothing.
Value addressIn(Machine& machine, const Call& call, size_t index);
bool isSmartPointer(clang::QualType type);
/// Makes a smart pointer, whose old value does not matter, share or take another's.
void copyOwner(Machine& machine, const Value& target, const Value& source, clang::QualType type,
               bool moves);
/// The addresses of a container's elements, if they are few and known.
std::optional<std::vector<Value>> elementsOf(Machine& machine, const Value& container,
                                             clang::QualType type);
/// Sets the length of a vector or a string.
void setElementCount(Machine& machine, const Value& container, Term count);

/// Whether a type is a half or a bfloat16, or a pair of those.
bool isSmallFloat(clang::QualType type);
void recordSmallRead(Machine& machine, const Value& address, clang::QualType type, Site site);

/// The name of a library class, or nothing for any other type.
llvm::StringRef libraryClassName(clang::QualType type);
/// A class template's argument, if it is a type.
clang::QualType templateArgument(clang::QualType type, unsigned index);
/// The status type that a function of CUDA's libraries returns.
const StatusType* statusTypeOf(clang::QualType type);

/// The value of threadIdx.x to .z, blockIdx, blockDim or gridDim, by index from 0 to 11.
Term builtinVariable(Machine& machine, unsigned index, const clang::Stmt* origin);

} // namespace cudalint
