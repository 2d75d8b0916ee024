// Functions and methods that take or make tensors.
#include "analysis/models/torch/TensorStore.h"
#include "analysis/source/Declarations.h"

using namespace clang;

namespace cudalint {
namespace {

constexpr Wide kInt64 = 4, kFloat = 6;
/// Their results are int64, whatever they are given.
constexpr auto kIndexResults = std::to_array<llvm::StringLiteral>(
    {"argsort", "argmax", "argmin", "nonzero", "argwhere", "count_nonzero"});
/// These add or multiply integers in int64.
constexpr auto kAccumulations =
    std::to_array<llvm::StringLiteral>({"cumsum", "cumprod", "sum", "prod"});
/// These keep the dtype.
constexpr auto kRearrangements = std::to_array<llvm::StringLiteral>(
    {"index", "index_select", "gather", "masked_select", "slice", "narrow", "select", "squeeze",
     "unsqueeze", "flatten", "flip", "roll", "repeat", "permute", "transpose", "expand"});
constexpr auto kFactories =
    std::to_array<llvm::StringLiteral>({"empty", "zeros", "ones", "full", "rand", "randn"});
/// The data decides how many elements their results have.
constexpr auto kSelections = std::to_array<llvm::StringLiteral>(
    {"masked_select", "nonzero", "argwhere", "unique_consecutive"});
/// They change the shape of the tensor that they are called on.
constexpr auto kReshapers = std::to_array<llvm::StringLiteral>(
    {"resize_", "resize_as_", "set_", "squeeze_", "unsqueeze_", "transpose_", "t_", "as_strided_"});

TensorProperties propertiesOf(const Descriptor& tensor) {
  return {tensor.facts->deviceType, tensor.facts->deviceIndex, tensor.facts->dtype};
}

class Operation {
public:
  Operation(TensorStore& store, const Call& call)
      : store_(store), machine_(store.machine), terms_(store.terms), call_(call),
        isMethod_(isTensor(call.selfType)), first_(isMethod_ ? 0 : 1) {}

  std::optional<Value> run() {
    if (isMethod_ && (call_.isConstruction() || call_.overloaded() == OO_Equal)) return assign();
    if (llvm::is_contained(kFactories, call_.name) && isTensor(call_.site->getType()))
      return create(call_.name, store_.extentsFrom(call_.arguments[0].value),
                    {terms_.constant(kOnCpu), terms_.constant(0), terms_.constant(kFloat)},
                    terms_.constant(1));
    const bool hasSubject = isMethod_ || (call_.selfType.isNull() && !call_.arguments.empty() &&
                                          isTensor(call_.arguments[0].type()));
    if (!hasSubject)
      return isTensor(call_.site->getType()) ? std::optional(other(nullptr)) : std::nullopt;
    const Value object = isMethod_ ? call_.self : call_.arguments[0].value;
    if (call_.name == "defined")
      return Value::integer(machine_.isNonZero(machine_.load(object, machine_.ast.VoidPtrTy)));
    return store_.forEach(object, [&](const Descriptor& tensor) {
      for (const auto part :
           {&Operation::measure, &Operation::describe, &Operation::access, &Operation::derive})
        if (const std::optional<Value> result = (this->*part)(tensor)) return *result;
      return other(&tensor);
    });
  }

private:
  Value give(const Descriptor& tensor) {
    machine_.store(call_.slot, machine_.ast.VoidPtrTy, tensor.handle);
    return call_.slot;
  }
  Value number(Term term) { return Value::integer(terms_.at(term, call_.site)); }
  bool hasMemoryFormat() const {
    return llvm::any_of(call_.arguments, [](const Call::Argument& argument) {
      return !argument.isDefault() &&
             llvm::StringRef(argument.type().getAsString()).contains("MemoryFormat");
    });
  }

  std::optional<Value> assign() {
    const QualType pointer = machine_.ast.VoidPtrTy;
    if (call_.arguments.size() > 1 ||
        (!call_.arguments.empty() && !isTensor(call_.arguments[0].type())))
      return std::nullopt;
    // Assigning to a temporary, as in `x[0] = y`, copies the elements.
    if (const auto* method = cast<CXXMethodDecl>(call_.callee);
        method->getRefQualifier() == RQ_RValue)
      store_.markWritten(store_.at(call_.self));
    else
      machine_.store(call_.self, pointer,
                     call_.arguments.empty() ? machine_.zero(machine_.scalarOf(pointer))
                                             : machine_.load(call_.arguments[0].value, pointer));
    return call_.self;
  }

  std::optional<Value> measure(const Descriptor& tensor) {
    const llvm::StringRef name = call_.name;
    Extents& extents = *tensor.extents;
    if (name == "dim" || name == "ndimension") return Value::integer(store_.rankOf(extents));
    if (name == "size") return number(store_.sizeOf(extents, call_.integer(machine_, first_)));
    if (name == "numel") return number(store_.elementsOf(extents));
    if (name == "sizes")
      return giveList(machine_, call_, store_.listOf(extents), store_.rankOf(extents));
    if (name == "is_same_size")
      return Value::integer(
          store_.areEqual(extents, *store_.at(call_.arguments[first_].value).extents));
    if (name == "stride" || name == "strides") return strides(tensor);
    if (name != "element_size" && name != "itemsize" && name != "nbytes") return std::nullopt;
    const Dtype* dtype = store_.knownDtype(tensor.facts->dtype);
    Term size = dtype != nullptr ? terms_.constant(dtype->size)
                                 : terms_.fresh({.type = kLong, .range = Range{1, 16}});
    return Value::integer(name == "nbytes" ? terms_.mul(store_.elementsOf(extents), size) : size);
  }

  /// A witness gives a caller's tensor the dense strides, which any code has to take.
  Value strides(const Descriptor& tensor) {
    machine_.host->torch.stridedLayouts.insert(tensor.facts->isContiguous->plain);
    Extents* strides = tensor.extents->sizes ? store_.extentsOf(store_.stridesOf(tensor))
                                             : store_.unknownExtents();
    if (call_.name == "strides") {
      store_.elementsOf(*tensor.extents);
      return giveList(machine_, call_, store_.listOf(*strides), store_.rankOf(*tensor.extents));
    }
    Term dimension = call_.integer(machine_, first_);
    store_.sizeOf(*tensor.extents, dimension);
    // A stride is the product of the later sizes, so there may be some.
    if (constantOf(dimension) >= 0) store_.elementsOf(*tensor.extents);
    return tensor.extents->sizes ? number(store_.sizeOf(*strides, dimension))
                                 : machine_.unknown(machine_.ast.LongTy);
  }

  std::optional<Value> describe(const Descriptor& tensor) {
    const llvm::StringRef name = call_.name;
    const Tensor& facts = *tensor.facts;
    TorchFacts& torch = machine_.host->torch;
    if (llvm::is_contained({"scalar_type", "dtype", "device", "options", "type"}, name) &&
        call_.arguments.size() == first_)
      return giveProperties(store_, call_, propertiesOf(tensor));
    if (name == "get_device" || name == "get_device_index")
      return Value::integer(facts.deviceIndex);
    if (name == "is_cuda" || name == "is_cpu" || name == "is_meta")
      return Value::integer(terms_.equal(facts.deviceType, name == "is_cuda"  ? kOnCuda
                                                           : name == "is_cpu" ? kOnCpu
                                                                              : kOnMeta));
    if (name == "is_contiguous" || name == "is_non_overlapping_and_dense") {
      (hasMemoryFormat() ? torch.stridedLayouts : torch.ensuredLayouts)
          .insert(facts.isContiguous->plain);
      return Value::integer(
          terms_.truth(hasMemoryFormat() ? store_.property("", kBool, {}) : facts.isContiguous));
    }
    if (name.starts_with("is_") || name == "requires_grad")
      return Value::integer(
          store_.property(facts.name + "." + name.str() + "()", kBool, facts.site));
    return std::nullopt;
  }

  std::optional<Value> access(const Descriptor& tensor) {
    const QualType type = call_.site->getType();
    if (isAccessor(type)) return makeAccessor(store_, call_, tensor);
    // It starts with the pointer. The sizes and strides that follow are not known.
    if (libraryClassName(type) == "TensorInfo") {
      machine_.refill(call_.slot, nullptr, Fill::Data);
      machine_.store(
          call_.slot, machine_.ast.VoidPtrTy,
          store_.dataOf(tensor, TensorUse::Accessor, templateArgument(type, 0), call_.site));
      return call_.slot;
    }
    if (!type->isPointerType() || (call_.name != "data" && !call_.name.ends_with("data_ptr")))
      return std::nullopt;
    return store_.dataOf(tensor, type->isVoidPointerType() ? TensorUse::Untyped : TensorUse::Typed,
                         type->getPointeeType(), call_.site);
  }

  Value create(llvm::StringRef how, Extents* extents, TensorProperties properties,
               Term isContiguous, Site stridedBy = {}) {
    // What `full` makes depends on its value.
    if (how == "full" && call_.name == how) properties.dtype = nullptr;
    properties.override(propertiesIn(store_, call_, first_));
    const Descriptor& made = store_.make(call_.site, Tensor::Made, extents, properties,
                                         hasMemoryFormat() ? nullptr : isContiguous);
    if (!hasMemoryFormat()) made.facts->stridedBy = stridedBy;
    if (how == "empty") store_.markEmpty(made, call_.site);
    return give(made);
  }

  /// PyTorch copies only if the tensor is not already as asked.
  Value convert(const Descriptor& tensor, Extents* extents, const TensorProperties& properties,
                Term isContiguous) {
    const Descriptor& copy = store_.make(call_.site, Tensor::Made, extents, properties,
                                         hasMemoryFormat() ? nullptr : isContiguous);
    copy.storage->buffers.front()->mayBeOriginal = !tensor.facts->stridedBy;
    if (!isTrue(isContiguous) && tensor.facts->pitches.empty())
      copy.facts->stridedBy = tensor.facts->stridedBy;
    // The original may be what is written.
    store_.markWritten(tensor);
    return give(copy);
  }

  std::optional<Value> derive(const Descriptor& tensor) {
    if (!isTensor(call_.site->getType()) || call_.site->isGLValue()) return std::nullopt;
    llvm::StringRef name = call_.name;
    const Tensor& facts = *tensor.facts;
    const bool isDense = store_.knownValue(facts.isContiguous) == 1 && !hasMemoryFormat();
    TensorProperties properties = propertiesOf(tensor);
    if (name == "detach") return give(tensor);
    if (name == "contiguous") {
      machine_.host->torch.ensuredLayouts.insert(facts.isContiguous->plain);
      return isDense ? give(tensor)
                     : convert(tensor, tensor.extents, properties, terms_.constant(1));
    }
    if (llvm::is_contained({"to", "toType", "type_as", "cuda", "cpu"}, name)) {
      if (name == "cuda" || name == "cpu")
        properties.deviceType = terms_.constant(name == "cuda" ? kOnCuda : kOnCpu);
      properties.override(propertiesIn(store_, call_, first_));
      waits();
      return properties.dtype == facts.dtype && properties.deviceType == facts.deviceType
                 ? give(tensor)
                 : convert(tensor, tensor.extents, properties, facts.isContiguous);
    }
    // These keep the strides of a tensor that is a permutation of a dense one.
    if (name == "clone" || (name.consume_back("_like") && llvm::is_contained(kFactories, name)))
      return create(name, tensor.extents, properties, facts.isContiguous,
                    facts.pitches.empty() ? facts.stridedBy : Site());
    if (name.consume_front("new_") && llvm::is_contained(kFactories, name))
      return create(name, store_.extentsFrom(call_.arguments[first_].value), properties,
                    terms_.constant(1));
    const Descriptor* view = makeView(store_, call_, call_.name, tensor, first_);
    if (view == nullptr) return std::nullopt;
    // `reshape` copies where no view can do, and may also give a strided view.
    if (llvm::is_contained({"reshape", "reshape_as", "flatten"}, name) && !isDense)
      return give(store_.make(call_.site, Tensor::Computed, view->extents, properties, nullptr));
    return give(*view);
  }

  /// It may queue any work on the current stream, or wait for that.
  void waits() {
    if (machine_.isRecording()) machine_.recordOtherCall(call_.site);
  }

  /// The dtype of an operation's result. Null if it is not known.
  Term resultType(const Descriptor& subject) {
    if (llvm::is_contained(kIndexResults, call_.name)) return terms_.constant(kInt64);
    if (llvm::is_contained(kRearrangements, call_.name)) return subject.facts->dtype;
    const Dtype* own = store_.knownDtype(subject.facts->dtype);
    // A dtype that is asked for is their last argument.
    if (own == nullptr || !llvm::is_contained(kAccumulations, call_.name) ||
        call_.arguments.size() <= first_ || !call_.arguments.back().isDefault())
      return nullptr;
    return own->kind == Dtype::Real     ? subject.facts->dtype
           : own->kind == Dtype::Signed ? terms_.constant(kInt64)
                                        : nullptr;
  }

  Value other(const Descriptor* subject) {
    waits();
    Call rest = call_;
    rest.self = {};
    llvm::erase_if(rest.arguments, [&](const Call::Argument& argument) {
      if (isTensor(argument.type())) store_.markWritten(store_.at(argument.value));
      return isTensor(argument.type());
    });
    const Value result = modelOutOfSight(machine_, rest);
    if (subject != nullptr) store_.markWritten(*subject);
    if (!isTensor(call_.site->getType())) return result;
    TensorProperties properties;
    if (subject != nullptr)
      properties = {subject->facts->deviceType, subject->facts->deviceIndex, resultType(*subject)};
    if (!call_.site->isGLValue())
      return give(store_.computed(call_.site,
                                  call_.name == "pin_memory" ? TensorProperties() : properties,
                                  llvm::is_contained(kSelections, call_.name)));
    if (subject == nullptr) return result;
    const Value object = isMethod_ ? call_.self : call_.arguments[0].value;
    if (llvm::is_contained(kReshapers, call_.name) || call_.name.ends_with("_out"))
      machine_.store(object, machine_.ast.VoidPtrTy,
                     store_.computed(call_.site, propertiesOf(*subject), false).handle);
    return object;
  }

  TensorStore& store_;
  Machine& machine_;
  Terms& terms_;
  const Call& call_;
  bool isMethod_;
  size_t first_; ///< Of the arguments after the tensor or the sizes that the call is about.
};

} // namespace

std::optional<Value> modelTensorOperation(TensorStore& store, const Call& call) {
  return Operation(store, call).run();
}

std::optional<Value> modelTorch(TensorStore& store, const Call& call) {
  const llvm::StringRef space = outerNamespace(*call.callee);
  if (!llvm::is_contained({"at", "c10", "torch", "caffe2", "detail"}, space) &&
      !(space == "std" && call.name == "emplace"))
    return std::nullopt;
  if (store.machine.kernel != nullptr) return modelAccessor(store, call);
  for (auto* model : {modelAccessor, modelSizeList, modelTorchDevice, modelTensorCheck,
                      modelTensorOptions, modelTensorOperation})
    if (const std::optional<Value> result = model(store, call)) return result;
  return std::nullopt;
}

} // namespace cudalint
