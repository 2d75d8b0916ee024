// The library's classes that own objects, and so run the user's constructors, destructors and
// deleters.
//
// A smart pointer holds its object's address. Its second word, if it has one, leads to a control
// block with the number of owners, the object, the deleter and that deleter's closure.
#include "analysis/evaluator/Evaluator.h"
#include "analysis/source/Declarations.h"

#include <llvm/Support/SaveAndRestore.h>

using namespace clang;

namespace cudalint {
namespace {

constexpr int64_t kWord = sizeof(void*);
constexpr int64_t kObject = kWord, kDeleter = 2 * kWord, kClosure = 3 * kWord;

/// Whether a library class may run a destructor or a deleter of the user's when it ends.
bool holdsUsersCode(QualType type) {
  const QualType held = libraryClassName(type).empty() ? QualType() : templateArgument(type, 0);
  const CXXRecordDecl* record =
      held.isNull() ? nullptr : held->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return libraryClassName(type) == "shared_ptr" ||
         (record != nullptr && record->hasDefinition() && !record->hasTrivialDestructor() &&
          (!isLibrary(*record) || holdsUsersCode(held)));
}

const FunctionDecl* callOperatorOf(QualType type) {
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (record == nullptr || !record->hasDefinition() || isLibrary(*record)) return nullptr;
  const auto found = llvm::find_if(record->methods(), [](const CXXMethodDecl* method) {
    return method->getOverloadedOperator() == OO_Call;
  });
  return found != record->method_end() ? *found : nullptr;
}

/// A unique_ptr's deleter that has no state goes by its type.
bool hasControlBlock(const Machine& machine, QualType owner) {
  return machine.sizeOf(owner) > kWord;
}

} // namespace

void Evaluator::adopt(const Value& owner, QualType type, const Value& held,
                      const Call::Argument* deleter, Site site) {
  machine_.store(owner, ast_.VoidPtrTy, held);
  if (!hasControlBlock(machine_, type)) return;
  const Value control =
      machine_.pointerTo(machine_.allocate(Space::Host, nullptr, {}, site, Fill::Zero));
  machine_.store(machine_.advance(owner, kWord), ast_.VoidPtrTy, control);
  machine_.store(control, ast_.LongTy, machine_.number(1));
  if (libraryClassName(type) == "shared_ptr")
    machine_.store(machine_.advance(control, kObject), ast_.VoidPtrTy, held);
  if (deleter == nullptr) return;
  Value function = deleter->value;
  if (const FunctionDecl* method = callOperatorOf(deleter->type())) {
    function = constantObject(method, Space::Code, {});
    const Value closure =
        machine_.pointerTo(machine_.allocate(Space::Host, nullptr, {}, site, Fill::Unknown));
    machine_.copyObject(closure, deleter->value, deleter->type());
    machine_.store(machine_.advance(control, kClosure), ast_.VoidPtrTy, closure);
  } else if (deleter->type()->isPointerType() && deleter->expression->isGLValue()) {
    function = machine_.load(deleter->value, deleter->type());
  }
  machine_.store(machine_.advance(control, kDeleter), ast_.VoidPtrTy,
                 functionAt(function) != nullptr ? function : Value());
}

void Evaluator::runDeleter(const FunctionDecl* deleter, const Value& closure, const Value& held,
                           Site site) {
  const ApiFunction* api = deleter == nullptr           ? nullptr
                           : nameOf(*deleter) == "free" ? &kFree
                                                        : findApiFunction(nameOf(*deleter));
  if (api != nullptr && api->role == ApiFunction::Releases && api->stream < 0) {
    machine_.recordCall(*api, {held}, site);
  } else if (deleter != nullptr && !isLibrary(*deleter) && deleter->getNumParams() == 1 &&
             !deleter->getParamDecl(0)->getType()->isReferenceType() && canInline(deleter, site)) {
    inlineCall(deleter, site, closure, held, {});
  } else {
    machine_.escape(held);
    machine_.recordOtherCall(site);
  }
}

void Evaluator::disown(const Value& owner, QualType type, Site site) {
  auto wordAt = [&](const Value& record, int64_t offset) {
    return machine_.load(machine_.advance(record, offset), ast_.VoidPtrTy);
  };
  const bool isShared = libraryClassName(type) == "shared_ptr";
  Value held = wordAt(owner, 0);
  if (isFalse(held.term)) return;
  const Value control = hasControlBlock(machine_, type) ? wordAt(owner, kWord) : Value();
  const Wide owners =
      isShared ? constantOf(machine_.load(control, ast_.LongTy).term).value_or(0) : 1;
  if (owners > 1) {
    machine_.store(control, ast_.LongTy, machine_.number(owners - 1));
    machine_.forgotten.insert_range(machine_.reachableFrom(held));
    return;
  }
  if (owners == 0 || !constantOf(held.term)) {
    machine_.handOver(control, nullptr, true, true);
    machine_.escape(held);
    if (holdsUsersCode(type) || libraryClassName(templateArgument(type, 1)) != "default_delete")
      machine_.recordOtherCall(site);
    return;
  }
  if (isShared) held = wordAt(control, kObject);
  if (control.kind == Value::Pointer && !isFalse(wordAt(control, kDeleter).term))
    return runDeleter(functionAt(wordAt(control, kDeleter)), wordAt(control, kClosure), held, site);
  if (!isShared && libraryClassName(templateArgument(type, 1)) != "default_delete")
    return runDeleter(callOperatorOf(templateArgument(type, 1)), machine_.unknown(ast_.VoidPtrTy),
                      held, site);
  // A shared_ptr destroys the object as what it was made.
  const QualType made = isShared ? dynamicTypeOf(held) : QualType();
  if (!templateArgument(type, 0)->isArrayType())
    destroy(held, made.isNull() ? destroyedType(held, pointeeOf(type)) : made, site);
  if (const std::vector<const Buffer*> parts = machine_.reachableFrom(held);
      !parts.empty() && (templateArgument(type, 0)->isArrayType() || isShared))
    machine_.forgotten.insert_range(llvm::drop_begin(parts));
  if (const Buffer* buffer = machine_.wholeAllocation(held);
      buffer != nullptr && buffer->allocator != nullptr)
    machine_.recordCall(kDelete, {held}, site);
  else
    machine_.escape(held);
}

void Evaluator::destroyOwner(const Value& address, QualType type, Site site) {
  if (isSmartPointer(type)) return disown(address, type, site);
  if (isTensor(type)) tensors_.destroy(address, site);
  if (libraryClassName(type) == "device_vector")
    if (const Value storage = machine_.load(address, ast_.VoidPtrTy);
        machine_.wholeAllocation(storage) != nullptr)
      machine_.recordCall(kVectorRelease, {storage}, site);
  const QualType element = templateArgument(type, libraryClassName(type).ends_with("map") ? 1 : 0);
  if (const auto elements =
          isSmartPointer(element) ? elementsOf(machine_, address, type) : std::nullopt) {
    for (const Value& owner : *elements) disown(owner, element, site);
  } else if (holdsUsersCode(type) || isSmartPointer(element)) {
    machine_.forgotten.insert_range(machine_.reachableFrom(address));
    machine_.recordOtherCall(site);
  }
}

bool Evaluator::constructFrom(const Call& call, const Value& address, QualType type) {
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (record == nullptr || machine_.sizeOf(type) == 0 || isLibrary(*record)) return false;
  const CXXConstructorDecl* chosen = nullptr;
  llvm::SmallVector<Value> arguments;
  for (const CXXConstructorDecl* constructor : record->ctors())
    if (auto given =
            constructor->isUserProvided() ? forward(call, 0, *constructor) : std::nullopt) {
      if (std::exchange(chosen, constructor) != nullptr) return false;
      arguments = std::move(*given);
    }
  if (chosen != nullptr) {
    const FunctionDecl* definition = linker_.definitionOf(chosen);
    if (!canInline(definition, call.site)) return false;
    inlineCall(definition, call.site, address, arguments, {});
    return true;
  }
  // The compiler's own default constructor has no body until something in sight calls it.
  if (!call.arguments.empty() || record->hasUserProvidedDefaultConstructor() ||
      record->getNumBases() > 0 || llvm::any_of(record->fields(), [](const FieldDecl* field) {
        return field->hasInClassInitializer()
                   ? field->getInClassInitializer() == nullptr
                   : !field->getType().isTrivialType(field->getASTContext()) &&
                         libraryClassName(field->getType()) != "vector" &&
                         !isSmartPointer(field->getType());
      }))
    return false;
  machine_.refill(address, terms_.constant(machine_.sizeOf(type)), Fill::Zero);
  const llvm::SaveAndRestore self(frame_->self, address);
  for (const FieldDecl* field : record->fields())
    if (field->hasInClassInitializer())
      initialize(fieldOf(address, field), field->getType(), field->getInClassInitializer());
  return true;
}

std::optional<Value> Evaluator::makeOwned(const Call& call) {
  const QualType type = templateArgument(call.site->getType(), 0);
  const bool isArray = type->isIncompleteArrayType() && !call.arguments.empty();
  const QualType element = pointeeOf(call.site->getType());
  Term size = terms_.mul(isArray ? call.integer(machine_, 0) : terms_.constant(1),
                         machine_.sizeOf(element));
  const Value object = machine_.pointerTo(
      machine_.allocate(Space::Host, size, element, call.site, isArray ? Fill::Data : Fill::Unset));
  if (!isArray && !constructFrom(call, object, type)) return std::nullopt;
  if (isLive()) adopt(call.slot, call.site->getType(), object, nullptr, call.site);
  return call.slot;
}

std::optional<Value> Evaluator::performOwnership(const Call& call) {
  if (machine_.kernel != nullptr) return std::nullopt;
  if ((call.name == "make_unique" || call.name == "make_shared") &&
      isSmartPointer(call.site->getType()))
    return makeOwned(call);
  const QualType type = call.selfType;
  if (!isSmartPointer(type) || call.self.kind != Value::Pointer ||
      !(call.isConstruction() || call.overloaded() == OO_Equal || call.name == "reset"))
    return std::nullopt;
  const bool isEmpty = call.arguments.empty() || call.arguments[0].isDefault() ||
                       call.arguments[0].type()->isNullPtrType();
  const QualType given = isEmpty ? QualType() : call.arguments[0].type();
  const bool isOfOwner = isSmartPointer(given);
  if (isOfOwner ? call.arguments.size() > 1 || libraryClassName(given) != libraryClassName(type) ||
                      machine_.sizeOf(given) != machine_.sizeOf(type)
                : !isEmpty && !given->isPointerType()) {
    if (!call.isConstruction()) machine_.escape(call.self);
    return std::nullopt;
  }
  const Value null = machine_.zero(machine_.scalarOf(ast_.VoidPtrTy));
  // What it held before goes last, since the new value may be reached through that.
  const Value old = machine_.pointerTo(machine_.declare(type, call.site, Fill::Zero));
  if (!call.isConstruction()) copyOwner(machine_, old, call.self, type, true);
  const Value pointer = isEmpty || isOfOwner ? null : call.scalar(machine_, 0);
  if (isOfOwner)
    copyOwner(machine_, call.self, call.arguments[0].value, type,
              call.arguments[0].expression->isXValue());
  else if (call.isConstruction() || libraryClassName(type) == "shared_ptr")
    adopt(call.self, type, pointer, call.arguments.size() > 1 ? &call.arguments[1] : nullptr,
          call.site);
  else
    machine_.store(call.self, ast_.VoidPtrTy, pointer);
  disown(old, type, call.site);
  return call.self;
}

} // namespace cudalint
