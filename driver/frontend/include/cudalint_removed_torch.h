// Lets a dispatch on `tensor.type()` parse with a PyTorch that has removed it, marked for the
// removed-api check. As a template, it loses to the overload of a PyTorch that still has one.
#pragma once
#pragma clang system_header

namespace detail {
template <class Type>
__attribute__((annotate("cudalint.removed", "", "scalar_type() in place of type()"))) auto
scalar_type(const Type& type) -> decltype(type.scalarType());
} // namespace detail
